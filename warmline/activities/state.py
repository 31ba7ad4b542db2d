"""Where a session stands, and what the listener has said. It is read from the conversation."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from corpora.conversation import Turn
from warmline.activities.activity import VARIETY_OF, Activity, Picture, Step
from warmline.activities.cues import QUESTIONS, TOPICS, TROUBLES, Cues
from warmline.activities.lines import LINES, NAMED, OFFERS, OPENINGS, has_line
from warmline.activities.position import Position, Wording, find_position
from warmline.activities.reflection import Reflection
from warmline.alerts.replies import AlertReplies
from warmline.language import HAN, Language, is_cantonese, language_of, script_of, tokenize

GREETING, ORIENTATION = 0, 1
# After these lines, the speaker may be unsure of where or when they are.
_UNSETTLED = (
    *("waiting", "seek", "home", "leave", "duty", "lost", "strange", "only_chat", "just_talk"),
    *("mistaken", "errand", "other_year", "how_here", "clinic", "where", "pretend", "picture"),
    *("nothing_needed", "permission", "taken", "dread", "likeness", "way", "strangers"),
    "unfound",
)
# These lines answer low spirits that are short of a trouble.
WEARY = ("weary", "resigned", "unheeded", "on_own")
# With one of these, the last step keeps them company and offers no end.
_DISTRESS = {
    *("waiting", "seek", "unwanted", "unfound", "ring"),
    *("home", "duty", "strange", "afraid", "dread"),
}
# Someone who has spoken of the first is asked no step whose question has the second.
_SORE_SPOTS = {
    "appetite": "food",
    "chewing": "dishes",
    "lonely": "visiting",
    "far_away": "visiting",
    "on_own": "visiting",
    "weary": "cheer",
    "sad": "cheer",
    "unlettered": "writing",
}


class SessionState:
    """`index` is the present step's, `last` the goodbye's, and `troubles` those of this step."""

    def __init__(
        self,
        activity: Activity,
        turns: Sequence[Turn],
        language: Language,
        alerts: AlertReplies,
    ) -> None:
        self._turns, self._alerts = turns, alerts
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

        said = {i: Wording(turn.text) for i, turn in enumerate(turns) if turn.role == "listener"}
        self.said = list(said.values())
        # What the listener has said while it stayed, since the prompt.
        since = [i for i in said if position and i > position.turn]
        self._since = [said[i] for i in since]
        recent = reversed(since if position else list(said)[-1:])
        self.after_alert = any(
            alerts.is_emergency_reply(turns[i].text) or has_line(said[i], "after_alert")
            for i in takewhile(lambda i: not has_line(said[i], "all_clear", "fire"), recent)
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
    def is_at_question(self) -> bool:
        """Whether a step's question is the last thing that the listener said."""
        return self.is_fresh and bool(self.step.answers)

    @property
    def was_easier(self) -> bool:
        return bool(self.position and self.position.easier)

    @property
    def is_last_question(self) -> bool:
        return self.next == self.last

    @cached_property
    def next(self) -> int:
        """The index of the next step that touches no sore spot."""
        spoken = [Cues(turn.text) for turn in self._turns if turn.role == "speaker"]
        sore = [spot for name, spot in _SORE_SPOTS.items() if any(c.has(name) for c in spoken)]
        is_in_pain = any(cues.has("pain") for cues in spoken)

        def is_spared(step: Step) -> bool:
            return (step.movement and is_in_pain) or any(map(Cues(step.prompt).mentions, sore))

        later = range(self.index + 1, self.last)
        return next((i for i in later if not is_spared(self.session.steps[i])), self.last)

    @property
    def shown_picture(self) -> Picture | None:
        """The step's picture. The greeting's is only a cover."""
        return None if self.index == GREETING else self.step.picture

    def just_said(self, *names: str) -> bool:
        return any(has_line(turn, *names) for turn in self._since[-1:])

    def has_said(self, *names: str) -> bool:
        """Whether the listener has said one of those lines while it stayed."""
        return any(has_line(turn, *names) for turn in self._since)

    def ever_said(self, *names: str) -> bool:
        """Whether it has said one of them at any step."""
        return any(has_line(turn, *names) for turn in self.said)

    def is_used_up(self, name: str) -> bool:
        return all(any(turn.says(line) for turn in self.said) for line in LINES[name][self.variety])

    def first_unsaid(self, *names: str) -> str | None:
        return next((name for name in names if not self.has_said(name)), None)

    def times_said(self, name: str) -> int:
        return sum(has_line(turn, name) for turn in self._since)

    @property
    def asked_consent(self) -> bool:
        return self.is_greeting or self.just_said(*OFFERS)

    @property
    def has_declined(self) -> bool:
        """Someone who said no to going on is not asked again."""
        return self.has_said("pause")

    @property
    def is_heavy(self) -> bool:
        """Whether the news since the prompt was hard, though it was no trouble."""
        return self.has_said(
            "concern", "hardship", "far_away", *WEARY, "unable", "chewing", "walking"
        )

    @property
    def is_distressed(self) -> bool:
        return bool(_DISTRESS.intersection(self.troubles))

    @cached_property
    def is_unsettled(self) -> bool:
        """Whether the speaker has seemed unsure of where they are, or anxious, in this session."""
        return self.ever_said(*_UNSETTLED)

    @property
    def is_unanswered(self) -> bool:
        """Whether the speaker has only put questions of their own since the prompt."""
        asides = (
            *(*QUESTIONS, "question", "only_chat", "just_talk", "picture", "imagined", *OFFERS),
            *("festival_today", "festival_soon", "festival_past", "hour"),
        )
        replies = [answer.reply for answer in self.step.answers]
        return not self.after_alert and all(
            has_line(turn, "about_step")
            or (has_line(turn, *asides) and not any(map(turn.says, replies)))
            for turn in self._since
        )

    @property
    def may_ask_again(self) -> bool:
        """A step is not returned to once it was answered, objected to, or offered to be left."""
        if not self.position or self.is_fresh or self.was_easier or not self.step.answers:
            return False
        spoken = (t.text for t in self._turns[self.position.turn :] if t.role == "speaker")
        was_answered = any(
            Reflection(text, self.step).asserted.mentioned(self.step.answers)
            for text in spoken
            if not Cues(text).yes_or_no
        )
        was_left = self.has_said(
            *OFFERS, "just_talk", "request", "drawing", "likeness", "way", *TOPICS
        )
        return self.is_unanswered and not (was_answered or was_left or self.troubles)

    @property
    def silences(self) -> int:
        """How many of the listener's turns in a row have been met with silence."""
        quiet = takewhile(
            lambda turn: turn.role == "listener" or not tokenize(turn.text), reversed(self._turns)
        )
        return sum(turn.role == "listener" for turn in quiet)

    @property
    def story_before_alert(self) -> str:
        """The speaker's last words before the alerting ones, if the session had asked for more."""
        turns = self._turns
        for index in reversed(range(self.position.turn if self.position else 0, len(turns) - 3)):
            told, asked, _, reply = turns[index : index + 4]
            is_story = told.role == "speaker" and has_line(Wording(asked.text), *OPENINGS)
            is_alert = reply.role == "listener" and self._alerts.is_emergency_reply(reply.text)
            if is_story and is_alert:
                return told.text
        return ""

    def need(self, ever: bool = False) -> str | None:
        """Name what came up at this step, or ``ever``, that only a person can see to."""
        turns = self._turns[0 if ever or not self.position else self.position.turn :]
        if any(t.role == "listener" and self._alerts.answers("fire", t.text) for t in turns):
            return "fire"
        return next(filter(self.ever_said if ever else self.has_said, ("thirsty", "need")), None)

    def named(self, turns: int) -> str:
        """Say who was named in the speaker's last ``turns``, as the listener would call them."""
        words = NAMED[self.variety]
        for turn in [turn for turn in self._turns if turn.role == "speaker"][: -turns - 1 : -1]:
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
