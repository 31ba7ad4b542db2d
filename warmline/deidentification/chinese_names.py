"""Finding Chinese names in Simplified text, from jieba's tags and from how names are made and used.

jieba alone finds about half: it learnt from newspapers, which call nobody 秀兰 or 莲婶.
"""

import re
from collections.abc import Iterator
from functools import cache

from warmline.deidentification.name_characters import (
    DOUBLE_SURNAME,
    GIVEN,
    PLAIN_SURNAME,
    SOMETIMES_GIVEN,
    SURNAME,
    TRANSLITERATED,
)
from warmline.everyday_lines import everyday_lines

Span = tuple[int, int]

TITLE = re.compile(
    "先生|太太|女士|小姐|夫人|医生|医师|大夫|护士|护理师|姑娘|老师|师傅|教授|经理|主任"
    "|[院校厂科处局队村]长|书记|会计|律师|同志|社工|奶奶|爷爷|婆婆|公公|姥姥|阿[姨婆伯公嬷叔]|叔叔"
    "|伯[伯母父]|婶[婶子]|嫂子|姨[婆妈]|姐姐|哥哥|妈妈|大[爷妈娘姐哥叔婶嫂伯]|老(?:太|伯|爷子|先生|板|汉|弟|哥)"
)
_SHORT_TITLE = re.compile(r"[姐哥叔伯婶姨嫂妹爷婆]|(?P<formal>[太老工总生])(?=\W|$|[当住说话])")
_RELATIVE = (
    "(?:儿子|女儿|闺女|孙子|孙女|外孙|重孙|侄[子女]|外甥|老伴儿?|丈夫|妻子|太太|先生|老公|老婆|媳妇"
    "|女婿|[哥姐弟妹]{1,2}|叔子|战友|同[事学]|邻居|护[理工]员?|那口子|个[仔女孙])"
)
# No name holds a word of grammar, in Mandarin or Cantonese, or a word for a relative.
_NOT_IN_NAMES = re.compile(
    "[的了是在我你您他她它们这那哪谁不没别也都还就又再很太真跟给把被让叫找问请帮陪看说听想要去"
    "到着过个位些吗呢吧啊呀啦嘛哦嗯么啥得地对从向比上下里前后两几多每各等咱俺当做吃喝"
    f"唔嘅咗喺哋冇嘢佢啲嚟睇咁噉㗎喎喇嗰畀攞乜揾搵系同话仲叔伯婶姨嫂爷婆妈爸]|^老|{TITLE.pattern}|{_RELATIVE}"
)
_TIME = "[今昨明前][天儿晚年]|[上下]个?(?:周|礼拜|月)|去年|刚才?|马上|已经|怎么|从小|以前"
# These words, before or after a noun, show that it is a person.
_BEFORE_PERSON = re.compile(
    f"(?:{_RELATIVE}[叫是]?|[名我他她]字?叫|叫做|告诉|谢谢|梦见|惦记|认得|舍不得|[交嫁]给|[娶嫁]了|老[大二三四幺])$"
)
_AFTER_PERSON = re.compile(
    f"(?:{_TIME}|[也又还都不没就该要常]){{0,3}}(?:[他她说讲姓住嫁娶]|媳妇|两口|[这那]孩子|啊,|,[你您]"
    "|[给跟替帮陪对送同]过?[我您]|[打来的回].?电话|来[看接过吗]|小时候|年轻时|告诉|答应|知道|带着|退休"
    f"|[结离]婚|考[上了]|上班|出差|放.?假|回来|家的|的{_RELATIVE}|是我)"
)
# jieba's tags for what may stand beside a subject or an object: verbs, prepositions and the like.
_BEFORE_NOUN, _AFTER_NOUN = ("v", "p", "c", "t", "x"), ("v", "p", "c", "t", "x", "d", "u", "y")
_INTRODUCED = re.compile(
    rf"(?:名字?|{_RELATIVE}|[管喊][我他她]|(?<!\w)我)叫(\w{{2,3}})(?!\w)|(?<![百贵同])姓({SURNAME})"
    rf"|(?<!\w)({PLAIN_SURNAME})家|({DOUBLE_SURNAME}{GIVEN}?\w)"
)
_FAMILIAR = re.compile(f"[老小阿]{SURNAME}|[阿小]{GIVEN}")
_PAIR = re.compile("(?=([一-鿿]{2}))")
# Chosen on benchmarks/data/names_tuning.txt and the sample's training split.
_POINTS_FOR_A_NAME = 5
_COMMON_FREQUENCY = 500


def chinese_names(text: str) -> Iterator[Span]:
    if not text.isascii():
        words = _Words(text)
        for find in (_titled, _familiar, _tagged, _likely, _introduced):
            yield from find(words)


class _Words:
    """A text, with jieba's tag for each word by its span. A person's tag starts with ``nr``."""

    def __init__(self, text: str) -> None:
        import rjieba

        self.text, self.in_dictionary, self.frequency = text, rjieba.has_word, rjieba.suggest_freq
        self.tags: dict[Span, str] = {}
        # These are the positions inside dictionary words, other than names.
        self.inside: set[int] = set()
        self._tag_of_character: list[str] = []
        start = 0
        for word, tag in rjieba.tag(text):
            self.tags[start, start + len(word)] = tag
            if self.in_dictionary(word) and (not tag.startswith("nr") or _is_everyday(word)):
                self.inside.update(range(start + 1, start + len(word)))
            self._tag_of_character += [tag] * len(word)
            start += len(word)

    def is_whole(self, start: int, end: int) -> bool:
        return start not in self.inside and end not in self.inside

    def context_points(self, start: int, end: int) -> int:
        """Give up to two points for what comes before a word, and two for what follows it."""
        before = self._tag_of_character[start - 1] if start else "x"
        after = self._tag_of_character[end] if end < len(self.text) else "x"
        is_person_before = _BEFORE_PERSON.search(self.text[max(0, start - 5) : start])
        return (2 if is_person_before else before.startswith(_BEFORE_NOUN)) + (
            2 if _AFTER_PERSON.match(self.text, end) else after.startswith(_AFTER_NOUN)
        )


@cache
def _everyday_text() -> str:
    return "\n".join(everyday_lines())


@cache
def _is_everyday(word: str) -> bool:
    return word in _everyday_text()


@cache
def _character_points(character: str) -> int:
    return 2 if re.match(GIVEN, character) else 1 if re.match(SOMETIMES_GIVEN, character) else 0


def _likely(words: _Words) -> Iterator[Span]:
    """Two characters, with any surname, that score enough by their spelling and their context."""
    text = words.text
    for match in _PAIR.finditer(text):
        (start, end), pair = match.span(1), match[1]
        first, second = map(_character_points, pair)
        if re.match(SURNAME, pair):
            first = 2 if re.match(PLAIN_SURNAME, pair) else max(first, 1)
        if pair[0] in "有才可好来先带一刚":  # These are far likelier to be words by themselves.
            first = 0
        if not first + second or _NOT_IN_NAMES.search(pair):
            continue
        surname = re.search(f"{SURNAME}$", text[max(0, start - 2) : start])
        for length in (len(surname[0]), 0) if surname else (0,):
            name, tag = text[start - length : end], words.tags.get((start - length, end), "")
            points = first + second + bool(length) + words.context_points(start - length, end)
            points += tag.startswith("nr") + (not words.in_dictionary(pair))
            is_common = not tag.startswith("nr") and words.frequency(pair) > _COMMON_FREQUENCY
            points -= 2 if _is_everyday(pair) or _is_everyday(name[:2]) else is_common
            points += pair[0] == pair[1]
            points -= words.in_dictionary(name) and not tag.startswith(("n", "a", "v"))
            if points >= _POINTS_FOR_A_NAME and words.is_whole(start - length, end):
                yield start - length, end
                break


def _titled(words: _Words) -> Iterator[Span]:
    """秀英阿姨, 陈奶奶, 凤姐: the title stays."""
    text = words.text
    for title in [*TITLE.finditer(text), *_SHORT_TITLE.finditer(text)]:
        end, is_short = title.start(), len(title[0]) == 1
        if is_short and title.end() in words.inside:
            continue
        before = text[max(0, end - 4) : end]
        last = f"{SURNAME}|{GIVEN}" if is_short and not title["formal"] else SURNAME
        shape = f"{SURNAME}?{GIVEN}{{2}}|{SURNAME}{GIVEN}|{last}"
        for start in range(end - len(before), end):
            is_word = is_short and _is_everyday(text[start : title.end()])
            if re.fullmatch(shape, text[start:end]) and not is_word and start not in words.inside:
                yield start, end
        # Characters that open a clause, and are no everyday word, can hardly be anything else.
        name = re.search(rf"(?<!\w){SURNAME}?[一-鿿]{{2}}$", before)
        if name and not _NOT_IN_NAMES.search(name[0]) and not _is_everyday(name[0]):
            is_rare = not words.in_dictionary(name[0]) and not is_short
            if (is_rare or all(map(_character_points, name[0][-2:]))) and end not in words.inside:
                yield end - len(name[0]), end


def _familiar(words: _Words) -> Iterator[Span]:
    """老赵, 小周, 阿莲, but not 小米 or 老花镜."""
    for match in _FAMILIAR.finditer(words.text):
        is_tagged = words.tags.get(match.span(), "nr").startswith("nr")
        is_person = is_tagged or words.context_points(*match.span()) > 1
        if is_person and words.is_whole(*match.span()) and not _is_everyday(match[0]):
            yield match.start() + 1, match.end()


def _tagged(words: _Words) -> Iterator[Span]:
    """What jieba tags as a person, if it is a full name or a foreign one. It also tags 高铁."""
    for (start, end), tag in words.tags.items():
        word = words.text[start:end]
        if not tag.startswith("nr") or _is_everyday(word) or _NOT_IN_NAMES.search(word):
            continue
        surname = PLAIN_SURNAME if words.in_dictionary(word) else SURNAME
        is_foreign = tag == "nrt" and re.fullmatch(f"{TRANSLITERATED}+", word)
        if is_foreign or re.fullmatch(f"{surname}.{{2}}", word):
            yield start, end


def _introduced(words: _Words) -> Iterator[Span]:
    for match in _INTRODUCED.finditer(words.text):
        group = match.lastindex or 0
        if not _NOT_IN_NAMES.search(match[group]):
            yield match.span(group)
