"""Which words before a colon are people, as against a form's field or the start of a sentence."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from corpora.formats.markup import is_front_matter
from corpora.roles import bare_name, person, role_word, titled_role
from corpora.spelling import simplified

_RELATIVE = re.compile(
    r"(\b(daughter|son|wife|husband|sister|brother|friend|visitor|member)"
    r"|女[儿兒]|[儿兒]子|家[属屬]|老伴)$"
)
_CHINESE_PHRASE = re.compile(
    r"[一-鿿]{5}|[我你您]|^([还還]有|比如|例如|另外|记住|第[一二三]|[后後]来)"
)


def find_people(
    split: Sequence[tuple[str | None, str]], named: Collection[str]
) -> tuple[set[str], set[str]]:
    """From each line's ``split_name``: the people, and the phrases that only look like them."""
    lines = [
        (name, said)
        for name, said in split
        if name and (person(name) in named or not is_front_matter(name))
    ]
    counts = Counter(person(bare_name(name)) for name, _ in lines)
    sure = {
        person(name)
        for name, _ in lines
        if person(name) in named or person(bare_name(name)) in named or role_word(name)
    }
    recurring = len(counts) < len(lines) or any(titled_role(name) for name, _ in lines)
    # A name on a line of its own shares its turn with the next line.
    share = len(lines) / max(1, len(split) - sum(not said for _, said in lines))
    people = {person(name) for name, _ in lines}
    if len(people) < 2 or not (share > 0.6 or (recurring and (sure or share > 0.3))):
        return sure, set()
    capitals = sum(said[:1].islower() for _, said in lines) < len(lines) / 2
    phrases = {
        person(name)
        for name, said in lines
        if said and _is_phrase(bare_name(name), capitals and said[0].islower(), counts)
    } - sure
    return (people - phrases, phrases) if len(people - phrases) > 1 else (people, set())


def _is_phrase(name: str, runs_on: bool, counts: Counter[str]) -> bool:
    """``runs_on`` says that a small letter follows the colon, in a file where few do."""
    if titled_role(name) or _RELATIVE.search(name.lower()):
        return False
    wordy = any(map(str.islower, name.split()[1:])) or _CHINESE_PHRASE.search(simplified(name))
    return bool(wordy or runs_on) if counts[person(name)] == 1 else bool(wordy and runs_on)
