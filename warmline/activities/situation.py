"""Reading a session's conversation: where it stands, and what the speaker's turn follows."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from corpora.conversation import Turn
from warmline.activities.activity import VARIETY_OF, Activity, Answer
from warmline.activities.cues import QUESTIONS, TROUBLES, Cues
from warmline.activities.lines import NAMED, has_line
from warmline.activities.position import Position, Wording, find_position
from warmline.language import HAN, Language, is_cantonese, language_of, script_of, tokenize

GREETING, ORIENTATION = 0, 1
# A turn of this length is a story, and so is a shorter one that gives no likely answer.
STORY_LENGTH, UNEXPECTED_STORY_LENGTH = 24, 12


class Situation:
    """`index` is the present step's, `last` the goodbye's, and `cues` the speaker's new words."""

    def __init__(
        self,
        activity: Activity,
        turns: Sequence[Turn],
        language: Language,
        is_alert_reply: Callable[[str], bool],
    ) -> None:
        self._turns = turns
        self.position = position = find_position(activity, turns)
        self.language = _choose_language(activity, turns, position, language)
        self.variety = VARIETY_OF[self.language]
        self.session = activity.sessions[self.variety]
        self.last = len(self.session.steps) - 1
        self.index = GREETING
        if position:
            # The session may be of another length in the language that the speaker has turned to.
            is_goodbye = position.step == len(activity.sessions[position.variety].steps) - 1
            self.index = self.last if is_goodbye else min(position.step, self.last - 1)
        self.step = self.session.steps[self.index]

        unanswered = list(takewhile(lambda turn: turn.role == "speaker", reversed(turns)))
        self.cues = Cues("\n".join(turn.text for turn in reversed(unanswered)))
        said = {i: Wording(turn.text) for i, turn in enumerate(turns) if turn.role == "listener"}
        self.said = list(said.values())
        # What the listener has said while it stayed, since the prompt or an extra question.
        since = [i for i in said if position and i > position.turn]
        extras = [i for i in since if has_line(said[i], "extra", "chat_on")]
        since = [i for i in since if i >= max(extras, default=0)]
        self._since = [said[i] for i in since]
        self.after_alert = any(
            is_alert_reply(turns[i].text) or has_line(said[i], "after_alert")
            for i in (since if position else list(said)[-1:])
        )
        self._stopped = self.has_said("stop", "stop_troubled", "stop_quiet")
        self.troubles = [name for turn in self._since for name in TROUBLES if has_line(turn, name)]

    @property
    def is_over(self) -> bool:
        return self._stopped or self.index == self.last

    @property
    def is_fresh(self) -> bool:
        """Whether the prompt is the last thing that the listener said."""
        return bool(self.position) and not self._since

    @property
    def is_greeting(self) -> bool:
        return self.index == GREETING and self.is_fresh

    @property
    def is_asking(self) -> bool:
        """Whether the turn may answer the step, perhaps after a question of the speaker's own."""
        if not self.position or self.position.variety != self.variety or self.is_over:
            return False
        if self.is_fresh:
            return True
        was_asked = self.just_said(*QUESTIONS, "question") and not self.after_alert
        return was_asked and bool(self.cues.mentioned(self.step.answers))

    @property
    def answers(self) -> list[Answer]:
        """The likely answers that the turn gives."""
        if not self.position or not self.is_asking:
            return []
        agrees = self.position.easier and self.cues.agrees
        wants_first = agrees or self.cues.has("first")
        mentioned = self.cues.mentioned(self.step.answers)
        return [*self.step.answers[:1]] if wants_first and not mentioned else mentioned

    @property
    def asks_to_go_on(self) -> bool:
        """An "oh, go on" is a yes if a yes would answer, or if the speaker is seeking a word."""
        cues = self.cues
        is_seeking = self.is_fresh and has_line(self.said[-1], "searching")
        if self.index == self.last or self.answers or (is_seeking and cues.is_bare_yes):
            return False
        return cues.has("go_on") and cues.length < STORY_LENGTH

    @property
    def is_story(self) -> bool:
        cues = self.cues
        if (self.answers or cues.yes_or_no) and (cues.has("personal") or cues.named):
            return True
        if self.answers or cues.yes_or_no or cues.stuck or cues.has("again"):
            return cues.length >= STORY_LENGTH
        return cues.length >= UNEXPECTED_STORY_LENGTH or cues.is_aside

    @property
    def question(self) -> str | None:
        """Name the question that the speaker put. "Is it tea?" is an answer, given shyly."""
        cues = self.cues
        if name := cues.first_of(QUESTIONS):
            return name
        is_yes = cues.has("yes") and cues.length < UNEXPECTED_STORY_LENGTH
        is_other = self.answers or cues.is_empty or cues.stuck or cues.has("again") or is_yes
        return "question" if cues.is_question and not is_other else None

    def just_said(self, *names: str) -> bool:
        return any(has_line(turn, *names) for turn in self._since[-1:])

    def has_said(self, *names: str) -> bool:
        """Whether the listener has said one of those lines while it stayed."""
        return any(has_line(turn, *names) for turn in self._since)

    @property
    def has_declined(self) -> bool:
        """Someone who said no to going on is not asked again."""
        return self.has_said("pause")

    @property
    def silences(self) -> int:
        """How many of the listener's turns in a row have been met with silence."""
        quiet = takewhile(
            lambda turn: turn.role == "listener" or not tokenize(turn.text), reversed(self._turns)
        )
        return sum(turn.role == "listener" for turn in quiet)

    @property
    def next(self) -> int:
        """The next step's index. Someone who has spoken of pain is asked for no movement."""
        steps, later = self.session.steps, range(self.index + 1, self.last + 1)
        if steps[later[0]].movement and any(
            Cues(turn.text).has("pain") for turn in self._turns if turn.role == "speaker"
        ):
            return next(index for index in later if not steps[index].movement)
        return later[0]

    def named(self, turns: int) -> str:
        """Say who was named in the speaker's last ``turns``, as the listener would call them."""
        words = NAMED[self.variety]
        for turn in [turn for turn in self._turns if turn.role == "speaker"][-turns:]:
            if named := Cues(turn.text).named:
                kind, word = named
                return words["kin"].format(word.lower()) if kind == "kin" else word
        return words["nobody"]


def _choose_language(
    activity: Activity, turns: Sequence[Turn], position: Position | None, first: Language
) -> Language:
    """Keep the last prompt's language, unless the speaker has clearly used another since.

    Cantonese speakers often write standard Chinese, so that does not turn a session to Mandarin.
    """
    language = first
    if position:
        script = script_of([turns[position.turn].text]) or "simplified"
        by_variety: dict[str, Language] = {"zh": script, "yue": "cantonese", "en": "english"}
        language = by_variety[position.variety]
    for turn in turns[position.turn if position else 0 :]:
        if turn.role == "listener":
            continue
        spoken = language
        if not HAN.search(turn.text):
            if sum(token.isalpha() for token in tokenize(turn.text)) >= 3:
                spoken = "english"
        elif is_cantonese(turn.text):
            spoken = "cantonese"
        elif language != "cantonese":
            script = script_of([turn.text]) or ("simplified" if language == "english" else language)
            spoken = language_of(turn.text, script)
        if spoken in activity.languages:
            language = spoken
    return language if language in activity.languages else activity.languages[0]
