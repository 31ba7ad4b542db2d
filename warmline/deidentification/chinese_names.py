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
_SHORT_TITLE = re.compile(
    r"[姐哥叔伯婶姨嫂妹爷婆]|(?P<formal>[太老工总生])(?=\W|$|[当住说话同去今嚟])"
)
_RELATIVE = (
    "(?:儿子|女儿|闺女|孙子|孙女|外孙|重孙|侄[子女]|外甥|老伴儿?|丈夫|妻子|太太|先生|老公|老婆|媳妇"
    "|女婿|[哥姐]{1,2}|[弟妹]{2}|[我你您他她表堂兄细小][弟妹]|叔子|战友|同[事学]|邻居|护[理工]员?|那口子|个[仔女孙])"
)
# No name holds a word of grammar, in Mandarin or Cantonese, or a word for a relative.
_NOT_IN_NAMES = re.compile(
    "[的了是在我你您他她它们这那哪谁不没别也都还就又再很太真跟给把被让叫找问请帮陪看说听想要去"
    "到着过个位些吗呢吧啊呀啦嘛哦嗯么啥得地对从向比上下里前后两几多每各等咱俺当做吃喝"
    f"唔嘅咗喺哋冇嘢佢啲嚟睇咁噉㗎喎喇嗰畀攞乜揾搵系同话仲叔婶姨嫂爷婆妈爸]|^[老弟妹]|伯$"
    # jieba's dictionary takes these everyday words for rare ones.
    f"|[钟中]意|安乐|朝朝|少少|成[日世晚朝班]|小[狗猫]|{TITLE.pattern}|{_RELATIVE}"
)
_TIME = (
    "[今昨明前][天儿晚年]|[上下]个?(?:周|礼拜|月)|去年|刚才?|马上|已经|怎么|从小|以前"
    "|[今听寻琴][日朝]|每个?[天周月年]|[那当]年|那时候?|从前|后来"
)
# These words, before or after a noun, show that it is a person.
_BEFORE_PERSON = re.compile(
    f"(?:{_RELATIVE}[叫是]?|[名我他她]字?叫|叫做|告诉|谢谢|[梦碰遇][见到]|惦记|[认记]得|舍不得"
    "|挂住|想起|多亏了?|[交嫁]给|[娶嫁]了|老[大二三四幺]|我们?家)$"
)
_AFTER_PERSON = re.compile(
    f"(?:{_TIME}|[也又还都不没就该要常]){{0,3}}(?:[他她说讲姓住嫁娶]|媳妇|两口|[这那]孩子|啊,|,[你您]"
    "|[给跟替帮陪对送同和比]过?[我您他她]|[打来的回].?电话|来[看接过吗]|小时候|年轻时|告诉|答应|知道|带着|退休|在.{{1,4}}[上干工读念做当]|脾气|身体"
    f"|[结离]婚|考[上了]|上班|出差|放.?假|回来|家的|的{_RELATIVE}|[是系]我|走了|去世)"
)
# jieba's tags for what may stand beside a subject or an object: verbs, prepositions and the like.
_BEFORE_NOUN, _AFTER_NOUN = ("v", "p", "c", "t", "x"), ("v", "p", "c", "t", "x", "d", "u", "y", "r")
_INTRODUCED = re.compile(
    rf"(?:名字?|{_RELATIVE}|[管喊][我他她]|(?<!\w)我)叫(\w{{2,3}})(?!\w)|(?<![百贵同])姓({SURNAME})"
    rf"|(?<!\w)({PLAIN_SURNAME})家|({DOUBLE_SURNAME}{GIVEN}?\w)"
    rf"|(?<!\w)(\w{{2,3}})[是系](?:[我你您]的?[大小细二三]?{_RELATIVE}(?:的小名)?|老[二三四幺])(?!\w)"
)
# A name follows no adverb of degree or classifier of things, and is not eaten or grown.
_BEFORE_THING = re.compile(
    "[很真太挺最更越好几就也都啲碗杯盆棵朵件张块点吃喝食饮种买煮][了过咗着]?$"
)
_FAMILIAR = re.compile(f"[老小阿]{SURNAME}|[阿小]{GIVEN}|阿{SOMETIMES_GIVEN}")
_CLAUSE_OPENING = re.compile(rf"(?<!\w){SURNAME}?[一-鿿]{{1,2}}$")
_PAIR = re.compile("(?=([一-鿿]{2}))")
# Chosen on benchmarks/data/names_tuning.txt and the sample's training split.
_POINTS_FOR_A_NAME = 5
_RARE_FREQUENCY, _COMMON_FREQUENCY = 200, 500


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

    def follows_person(self, start: int) -> bool:
        return _BEFORE_PERSON.search(self.text, max(0, start - 5), start) is not None

    def context_points(self, start: int, end: int) -> int:
        """Give up to two points for what comes before a word, and two for what follows it."""
        before = self._tag_of_character[start - 1] if start else "x"
        after = self._tag_of_character[end] if end < len(self.text) else "x"
        return (2 if self.follows_person(start) else before.startswith(_BEFORE_NOUN)) + (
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
        (start, end), spelling = match.span(1), _spelling_points(match[1])
        if not spelling or _NOT_IN_NAMES.search(match[1]):
            continue
        surname = re.search(f"{SURNAME}$", text[max(0, start - 2) : start])
        for first in (start - len(surname[0]), start) if surname else (start,):
            points = spelling + (first < start) + words.context_points(first, end)
            if points + _word_points(words, first, end) >= _POINTS_FOR_A_NAME:
                yield first, end
                break


def _spelling_points(pair: str) -> int:
    first, second = map(_character_points, pair)
    if re.match(SURNAME, pair):
        first = 2 if re.match(PLAIN_SURNAME, pair) else max(first, 1)
    # These are far likelier to be words by themselves.
    first *= pair[0] not in "有才可好来先带一刚连"
    second *= pair[1] not in "有可好先带一爱"
    return first + second


def _word_points(words: _Words, start: int, end: int) -> int:
    """Weigh what the dictionary and the tagger say of a name, which ends in two characters."""
    text, tag = words.text, words.tags.get((start, end), "")
    name, pair = text[start:end], text[end - 2 : end]
    frequency = words.frequency(pair)
    # A sentence's subject is more often a person than a rare thing.
    is_rare_subject = frequency < _RARE_FREQUENCY and (start == 0 or text[start - 1] in "。.?!")
    is_common = frequency > _COMMON_FREQUENCY and not words.follows_person(end - 2)
    return (
        tag.startswith("nr")
        + (is_rare_subject or not words.in_dictionary(pair))
        + (pair[0] == pair[1])
        - (2 if _is_everyday(pair) or _is_everyday(name[:2]) else is_common)
        - (words.in_dictionary(name) and not (tag or "n").startswith(("n", "a", "v")))
        - 2 * bool(_BEFORE_THING.search(text, max(0, start - 4), start))
        # This is no veto, since jieba may join half of a name to its neighbour.
        - 3 * (not words.is_whole(start, end))
    )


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
        if not (opening := _CLAUSE_OPENING.search(text, max(0, end - 4), end)):
            continue
        name, called = opening[0], text[opening.start() : title.end()]
        if _NOT_IN_NAMES.search(name) or _is_everyday(called):
            continue
        if is_short and (title["formal"] or TITLE.search(called)):  # 谢谢阿姨 has no 谢谢阿.
            continue
        if len(name) == 1:
            is_name = is_short and _character_points(name) and not words.in_dictionary(called)
        else:
            is_spelt_so = all(map(_character_points, name[-2:])) and not _is_everyday(name)
            is_name = is_spelt_so or not (words.in_dictionary(name) or end in words.inside)
        if is_name:
            yield opening.span()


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
