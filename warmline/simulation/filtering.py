"""Deciding which written conversations to keep, and counting why the others are dropped."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from corpora.conversation import Conversation, Turn
from warmline.alerts.detector import AlertDetector
from warmline.language import language_of, tokenize
from warmline.listener.bank_building import MAX_CHARACTERS
from warmline.listener.checks import ReplyChecker
from warmline.listener.personal_details import personal_details
from warmline.llm.completion import Completion
from warmline.simulation.grid import Scenario
from warmline.simulation.writing import Dropped, read_turns

_SHINGLE_TOKENS = 4
# A conversation is a near duplicate if one that was kept has this share of its shingles.
_DUPLICATE_SHARE = 0.5


class ConversationFilter:
    """What is kept depends on the order, so it is given completions in the scenarios' order."""

    def __init__(self) -> None:
        self.kept: list[Conversation] = []
        self.dropped: Counter[str] = Counter()
        self._alerts = AlertDetector()
        self._holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)

    def add(self, scenario: Scenario, completion: Completion) -> None:
        try:
            turns = read_turns(completion)
            self._check_lines(turns, scenario)
            self._index(turns)
        except Dropped as reason:
            self.dropped[str(reason)] += 1
        else:
            self.kept.append(Conversation(f"simulated-{len(self.kept) + 1}", turns))

    def _check_lines(self, turns: Sequence[Turn], scenario: Scenario) -> None:
        language = language_of(" ".join(turn.text for turn in turns), "simplified")
        if language.replace("simplified", "mandarin") != scenario.language:
            raise Dropped("wrong language")
        longest = MAX_CHARACTERS["en" if language == "english" else "zh"]
        for position, turn in enumerate(turns):
            if not tokenize(turn.text):
                raise Dropped("empty")
            if personal_details(turn.text):
                raise Dropped("personal")
            # An emergency gets a fixed reply, and no model should learn small talk for one.
            if self._alerts.find(turn.text):
                raise Dropped("alert")
            if turn.role == "listener":
                failed = ReplyChecker(turns[:position]).failed_check(turn.text)
                if failed or len(turn.text) > longest:
                    raise Dropped(failed or "long")

    def _index(self, turns: Sequence[Turn]) -> None:
        tokens = [token for turn in turns for token in tokenize(turn.text)]
        starts = range(max(1, len(tokens) - _SHINGLE_TOKENS + 1))
        shingles = {tuple(tokens[at : at + _SHINGLE_TOKENS]) for at in starts}
        shared = Counter(holder for each in shingles for holder in self._holders.get(each, ()))
        if max(shared.values(), default=0) >= _DUPLICATE_SHARE * len(shingles):
            raise Dropped("near duplicate")
        for shingle in shingles:
            self._holders[shingle].append(len(self.kept))
