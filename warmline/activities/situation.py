"""Reading a session's conversation: where it stands, and what the speaker's turn follows."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile

from corpora.conversation import Turn
from warmline.activities.activity import VARIETY_OF, Activity, Answer, Picture, Step
from warmline.activities.cues import QUESTIONS, REACTIONS, SUBJECTS, TOPICS, TROUBLES, Cues
from warmline.activities.lines import BUTTONS, NAMED, OFFERS, OPENINGS, has_line
from warmline.activities.position import Position, Wording, find_position
from warmline.activities.reflection import Reflection
from warmline.alerts.replies import is_all_clear
from warmline.language import HAN, Language, is_cantonese, language_of, script_of, tokenize

GREETING, ORIENTATION = 0, 1
# A turn of this length is a story, whatever else it holds.
STORY_LENGTH = 24
# News that is shorter than this is a remark, and not yet a story.
REMARK_LENGTH = 7
_SURPRISE_LENGTH = 4
# After these lines, the speaker may be unsure of where or when they are.
_UNSETTLED = (
    *("waiting", "seek", "home", "leave", "duty", "lost", "strange", "only_chat", "just_talk"),
    *("mistaken", "errand", "other_year", "how_here", "clinic", "where", "pretend", "picture"),
    *("nothing_needed", "permission", "taken", "dread", "likeness", "way", "strangers"),
)
# After these, "go on then" may ask the session to do what it cannot.
_UNDOABLE = ("ring", "ring_more", "thirsty", "need", "request")
# These lines answer low spirits that are short of a trouble.
WEARY = ("weary", "resigned", "unheeded", "on_own")
# With one of these, the last step keeps them company before it offers a rest.
_DISTRESS = {"waiting", "seek", "unwanted", "ring", "home", "duty", "strange", "afraid", "dread"}

# In a memory, these are over.
_PASSING = ("afraid", "dread", "sad", "angry", "tired", "sleepless", "taken", "lost")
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


class Situation:
    """`index` is the present step's, `last` the goodbye's, and `cues` the speaker's new words."""

    def __init__(
        self,
        activity: Activity,
        turns: Sequence[Turn],
        language: Language,
        is_alert_reply: Callable[[str], bool],
    ) -> None:
        self._turns, self._is_alert_reply = turns, is_alert_reply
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
        text = "\n".join(turn.text for turn in reversed(unanswered))
        self.cues = Cues(text)
        said = {i: Wording(turn.text) for i, turn in enumerate(turns) if turn.role == "listener"}
        self.said = list(said.values())
        # What the listener has said while it stayed, since the prompt.
        since = [i for i in said if position and i > position.turn]
        self._since = [said[i] for i in since]
        recent = reversed(since if position else list(said)[-1:])
        self.after_alert = any(
            is_alert_reply(turns[i].text) or has_line(said[i], "after_alert")
            for i in takewhile(lambda i: not has_line(said[i], "all_clear"), recent)
        )
        self.is_all_clear = self.after_alert and is_all_clear(text)
        self._stopped = self.has_said("stop", "stop_troubled", "stop_quiet")
        self.troubles = [name for turn in self._since for name in TROUBLES if has_line(turn, name)]
        # The first leaves out what answers the step, and the second does not.
        self.reflection = Reflection(text, self.step if self.is_asking else None)
        self.whole = Reflection(text, None)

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

    @property
    def asked_consent(self) -> bool:
        return self.is_greeting or self.just_said(*OFFERS)

    @property
    def is_eager(self) -> bool:
        """Whether the greeting was welcomed, if only because nobody else has been in."""
        cues = self.cues
        is_glad = cues.has("keen") or (cues.has("yes") and cues.has("eager"))
        return self.is_greeting and is_glad and self.trouble in (None, "lonely")

    @property
    def is_light_remark(self) -> bool:
        is_light = not (self.cues.has("personal") or self.cues.is_negative)
        is_short = self.reflection.news < REMARK_LENGTH
        return is_light and is_short and self.subject in (None, *REACTIONS)

    @property
    def is_chatty_yes(self) -> bool:
        return self.asked_consent and self.is_light_remark and self.reflection.plain.has("yes")

    @property
    def presses_for_help(self) -> bool:
        """Only once: some speakers say "go on then" to everything."""
        is_urging = self.cues.has("urging") and self.just_said(*_UNDOABLE)
        return is_urging and not self.has_said("cannot_do")

    @property
    def story_before_alert(self) -> str:
        """The speaker's last words before the alerting ones, if the session had asked for more."""
        turns = self._turns
        for index in range(self.position.turn if self.position else 0, len(turns) - 3):
            told, asked, _, reply = turns[index : index + 4]
            is_story = told.role == "speaker" and has_line(Wording(asked.text), *OPENINGS)
            if is_story and reply.role == "listener" and self._is_alert_reply(reply.text):
                return told.text
        return ""

    @cached_property
    def is_asking(self) -> bool:
        """Whether the turn may answer the step, perhaps after a question of the speaker's own."""
        if not self.position or self.position.variety != self.variety or self.is_over:
            return False
        if self.is_fresh:
            return True
        cues = self.cues
        return self.is_unanswered and not cues.yes_or_no and bool(cues.mentioned(self.step.answers))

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

    @cached_property
    def answers(self) -> list[Answer]:
        """The likely answers that the turn gives."""
        if not self.is_asking:
            return []
        cues = self.reflection.plain
        if mentioned := cues.mentioned(self.step.answers):
            return mentioned
        # "That's nice" is a yes too.
        likes = cues.first_of(["liking", "opinion"]) and not (
            cues.is_negative or cues.stuck or cues.is_question
        )
        agrees = self.was_easier and (cues.agrees or likes)
        return [*self.step.answers[:1]] if agrees or cues.has("first") else []

    @cached_property
    def trouble(self) -> str | None:
        """A feeling of long ago needs no carer. Any question after a person seeks them."""
        cues = self.cues
        unlikely = {"pain": self.answers and cues.has("remedy"), "not_mine": self._disowns_picture}
        names = [
            name for name in TROUBLES if not (name in self._old_feelings or unlikely.get(name))
        ]
        if name := cues.first_of(names):
            return name
        asked = Cues(self.reflection.question)
        is_seeking = self.question in ("question", "only_chat") and not (
            self.is_memory or self.troubles
        )
        return "seek" if is_seeking and (asked.named or asked.has("someone")) else None

    @cached_property
    def subject(self) -> str | None:
        """A memory is no present concern, and a negation may undo a glad word."""
        cues = self.cues
        if cues.first_of(self._old_feelings):
            return "hardship"
        unlikely = {name: not cues.affirms(name) or self.has_said(name) for name in REACTIONS}
        unlikely |= dict.fromkeys(("permission", "concern"), self.is_memory)
        unlikely["glad"] = cues.is_negative
        return cues.first_of([name for name in SUBJECTS if not unlikely.get(name)])

    @property
    def topic(self) -> str | None:
        """Name what a worry or a question is about, unless that was already taken up."""
        # "I haven't fed the hens" is about hens all the same.
        return next((n for n in TOPICS if self.cues.mentions(n) and not self.has_said(n)), None)

    @property
    def is_memory(self) -> bool:
        return self.cues.has("past") and not (self.troubles or self.cues.has("present"))

    @property
    def _old_feelings(self) -> tuple[str, ...]:
        old = _PASSING if self.is_memory else ()
        return (*old, "grief") if self.cues.has("public") and not self.cues.named else old

    @property
    def is_heavy(self) -> bool:
        """Whether the news since the prompt was hard, though it was no trouble."""
        return self.has_said(
            "concern", "hardship", "far_away", *WEARY, "unable", "chewing", "walking"
        )

    @property
    def is_distressed(self) -> bool:
        return bool(_DISTRESS.intersection(self.troubles))

    @property
    def shown_picture(self) -> Picture | None:
        """The step's picture. The greeting's is only a cover."""
        return None if self.index == GREETING else self.step.picture

    @property
    def _points_at_picture(self) -> bool:
        questions = map(Cues, self.reflection.questions)
        return bool(self.shown_picture) and any(asked.has("pointing") for asked in questions)

    @property
    def _disowns_picture(self) -> bool:
        """Whether "that isn't my…" ends with a thing that is drawn, or names none."""
        if not (self.shown_picture and self.cues.has("disowning")):
            return False
        drawn = {*tokenize(self.shown_picture.description), "mine", "的", "嘅"}
        return any(word in drawn for word in tokenize(self.whole.statement)[-1:])

    @property
    def pressed_go_on(self) -> bool:
        return bool(self.cues.button([Answer((BUTTONS[self.variety]["go_on"],), "")]))

    @property
    def asks_to_go_on(self) -> bool:
        """Straight after a question, "go on then" only assents to being asked."""
        cues = self.cues
        if self.index == self.last or self.answers or (cues.is_negative and self.reflection.news):
            return False
        if self.is_fresh and self.index != GREETING:
            return self.pressed_go_on or cues.has("skip")
        if cues.has("yes") and self.just_said("offer_to_rest", "offer_to_end"):
            return False
        return bool(cues.first_of(["go_on", "skip"]))

    @cached_property
    def question(self) -> str | None:
        """Name the question that the speaker put. "Is it tea?" is an answer, given shyly."""
        cues = self.cues
        fits = {"drawing": self.shown_picture, "like_this": self.step.movement}
        names = [name for name in QUESTIONS if fits.get(name, True)]
        name = cues.first_of(names)
        if name and not (name == "pretend" and self._points_at_picture):
            return name
        if name or self._disowns_picture:
            return "picture"
        is_formula = self.answers or cues.is_empty or cues.stuck or cues.has("yes")
        if not cues.is_question or ((is_formula or cues.has("again")) and not self.reflection.news):
            return None
        if cues.has("what_is") and self.asked_about:
            return "about_step"
        if self._points_at_picture:
            return "picture"
        if self.has_answered:
            return "wonder"
        # "A quiz? I'm not ready" only repeats a word, in surprise.
        if Cues(self.reflection.question).length <= _SURPRISE_LENGTH and self.reflection.statement:
            return None if self.reflection.plain.has("yes") else "just_talk"
        asked = Cues(self.reflection.question)
        if Cues(self.step.prompt).has("make_believe") and asked.has("where_is"):
            return "imagined" if asked.news(self.step) < asked.news(None) else "only_chat"
        # A question in place of an answer may have taken the step for a real plan.
        return "only_chat" if self.is_fresh else "question"

    @property
    def has_answered(self) -> bool:
        """Whether the turn gives one likely answer, and does not merely wonder at its word."""
        return len(self.answers) == 1 and bool(self.reflection.asserted.mentioned(self.answers))

    @cached_property
    def is_unsettled(self) -> bool:
        """Whether the speaker has seemed unsure of where they are, or anxious, in this session."""
        return any(has_line(turn, *_UNSETTLED) for turn in self.said)

    @property
    def asked_about(self) -> list[Answer]:
        return Cues(self.reflection.question).mentioned(self.step.answers)

    def just_said(self, *names: str) -> bool:
        return any(has_line(turn, *names) for turn in self._since[-1:])

    def has_said(self, *names: str) -> bool:
        """Whether the listener has said one of those lines while it stayed."""
        return any(has_line(turn, *names) for turn in self._since)

    def first_unsaid(self, *names: str) -> str | None:
        return next((name for name in names if not self.has_said(name)), None)

    def times_said(self, name: str) -> int:
        return sum(has_line(turn, name) for turn in self._since)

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

    @cached_property
    def next(self) -> int:
        """The next step's index."""
        spoken = [Cues(turn.text) for turn in self._turns if turn.role == "speaker"]
        raised = {name for name in (*_SORE_SPOTS, "pain") if any(c.has(name) for c in spoken)}
        sore = [_SORE_SPOTS[name] for name in raised - {"pain"}]

        def is_spared(step: Step) -> bool:
            return (step.movement and "pain" in raised) or any(
                map(Cues(step.prompt).mentions, sore)
            )

        later = range(self.index + 1, self.last)
        return next((i for i in later if not is_spared(self.session.steps[i])), self.last)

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
