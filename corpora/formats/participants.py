"""Telling participants' names from other words before a colon, such as a form's fields."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from corpora.formats.line_patterns import is_front_matter
from corpora.roles import bare_name, name_key, role_from_title, role_word
from corpora.spelling import simplified

_RELATIVE = re.compile(
    r"(\b(daughter|son|wife|husband|sister|brother|friend|visitor|member)"
    r"|女[儿兒]|[儿兒]子|家[属屬]|老伴)$"
)
_CHINESE_PHRASE = re.compile(
    r"[一-鿿]{5}|[我你您]|^([还還]有|比如|例如|另外|记住|第[一二三]|[后後]来)"
)


def find_participants(
    split: Sequence[tuple[str | None, str]], named: Collection[str]
) -> tuple[set[str], set[str]]:
    """Given each line's ``split_name``, return the names and the phrases that look like names."""
    lines = [
        (name, speech)
        for name, speech in split
        if name and (name_key(name) in named or not is_front_matter(name))
    ]
    counts = Counter(name_key(bare_name(name)) for name, _ in lines)
    certain = {
        name_key(name)
        for name, _ in lines
        if name_key(name) in named or name_key(bare_name(name)) in named or role_word(name)
    }
    recurring = len(counts) < len(lines) or any(role_from_title(name) for name, _ in lines)
    # A name on a line of its own shares its turn with the next line.
    share = len(lines) / max(1, len(split) - sum(not speech for _, speech in lines))
    people = {name_key(name) for name, _ in lines}
    if len(people) < 2 or not (share > 0.6 or (recurring and (certain or share > 0.3))):
        return certain, set()
    capitals = sum(speech[:1].islower() for _, speech in lines) < len(lines) / 2
    phrases = {
        name_key(name)
        for name, speech in lines
        if speech and _is_phrase(bare_name(name), capitals and speech[0].islower(), counts)
    } - certain
    return (people - phrases, phrases) if len(people - phrases) > 1 else (people, set())


def _is_phrase(name: str, lower_case: bool, counts: Counter[str]) -> bool:
    """``lower_case`` is set when a small letter follows the colon, in a file where few do."""
    if role_from_title(name) or _RELATIVE.search(name.lower()):
        return False
    wordy = any(map(str.islower, name.split()[1:])) or _CHINESE_PHRASE.search(simplified(name))
    return bool(wordy or lower_case) if counts[name_key(name)] == 1 else bool(wordy and lower_case)
