"""What the speaker's new turn means, given where the session stands."""

from functools import cached_property
from itertools import takewhile

from warmline.activities.activity import Answer
from warmline.activities.cues import QUESTIONS, REACTIONS, SUBJECTS, TOPICS, TROUBLES, Cues
from warmline.activities.lines import BUTTONS
from warmline.activities.reflection import Reflection
from warmline.activities.state import GREETING, SessionState
from warmline.alerts.replies import is_all_clear
from warmline.language import tokenize

# A turn of this length is a story, whatever else it holds.
STORY_LENGTH = 24
# News that is shorter than this is a remark, and not yet a story.
REMARK_LENGTH = 7
_SURPRISE_LENGTH = 4
# After these, "go on then" may ask the session to do what it cannot.
_UNDOABLE = ("ring", "ring_more", "thirsty", "need", "request", "fire")
# In a memory, these are over.
_PASSING = ("afraid", "dread", "sad", "angry", "tired", "sleepless", "taken", "lost")


class TurnContext(SessionState):
    """`cues` and `reflection` read the words that the listener has not yet answered."""

    @cached_property
    def _text(self) -> str:
        unanswered = list(takewhile(lambda turn: turn.role == "speaker", reversed(self._turns)))
        return "\n".join(turn.text for turn in reversed(unanswered))

    @cached_property
    def cues(self) -> Cues:
        return Cues(self._text)

    @cached_property
    def reflection(self) -> Reflection:
        """It leaves out what answers the step, and `whole` does not."""
        return Reflection(self._text, self.step if self.is_asking else None)

    @cached_property
    def whole(self) -> Reflection:
        return Reflection(self._text, None)

    @cached_property
    def _asked(self) -> Cues:
        return Cues(self.reflection.question)

    @property
    def is_all_clear(self) -> bool:
        return self.after_alert and is_all_clear(self._text)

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

    @cached_property
    def is_asking(self) -> bool:
        """Whether the turn may answer the step, perhaps after a question of the speaker's own."""
        if not self.position or self.position.variety != self.variety or self.is_over:
            return False
        if self.is_fresh:
            return True
        cues = self.cues
        return self.is_unanswered and not cues.yes_or_no and bool(cues.mentioned(self.step.answers))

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
        unlikely = {"pain": self.answers and cues.has("remedy"), "not_mine": self.disowns_picture}
        names = [
            name for name in TROUBLES if not (name in self._old_feelings or unlikely.get(name))
        ]
        if name := cues.first_of(names):
            return name
        is_seeking = self.question in ("question", "only_chat") and not (
            self.is_memory or self.troubles or self.has_answered
        )
        return "seek" if is_seeking and (self._asked.named or self._asked.has("someone")) else None

    @cached_property
    def subject(self) -> str | None:
        """A memory is no present concern, and a negation may undo a glad word."""
        cues = self.cues
        if cues.first_of(self._old_feelings):
            return "hardship"
        unlikely = {
            name: not cues.affirms(name) or self.has_said(name) or self.is_used_up(name)
            for name in REACTIONS
        }
        unlikely |= dict.fromkeys(("permission", "concern"), self.is_memory)
        unlikely["glad"] = cues.is_negative
        return cues.first_of([name for name in SUBJECTS if not unlikely.get(name)])

    @property
    def topic(self) -> str | None:
        """Name what a worry or a question is about, unless that was already taken up."""
        # "I haven't fed the hens" is about hens all the same.
        names = filter(self.cues.mentions, TOPICS)
        return next((name for name in names if not self.ever_said(name)), None)

    @property
    def is_memory(self) -> bool:
        return self.cues.has("past") and not (self.troubles or self.cues.has("present"))

    @property
    def _old_feelings(self) -> tuple[str, ...]:
        old = _PASSING if self.is_memory else ()
        return (*old, "grief") if self.cues.has("public") and not self.cues.named else old

    @property
    def _points_at_picture(self) -> bool:
        questions = map(Cues, self.reflection.questions)
        return bool(self.shown_picture) and any(asked.has("pointing") for asked in questions)

    @property
    def disowns_picture(self) -> bool:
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
        # The offer of a rest has a button to go on, so there "go on then" is no sure yes.
        if cues.has("yes") and self.just_said("offer_to_end"):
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
        if name or self.disowns_picture:
            return "picture"
        is_formula = self.answers or cues.is_empty or cues.stuck or cues.has("yes")
        if not cues.is_question or ((is_formula or cues.has("again")) and not self.reflection.news):
            return None
        if cues.has("what_is") and self.asked_about:
            return "about_step"
        if self._points_at_picture:
            return "picture"
        if self.has_answered:
            return "question"
        # "A quiz? I'm not ready" only repeats a word, in surprise.
        asked = self._asked
        if asked.length <= _SURPRISE_LENGTH and self.reflection.statement:
            return None if self.reflection.plain.has("yes") else "just_talk"
        if Cues(self.step.prompt).has("make_believe") and asked.has("where_is"):
            return "imagined" if asked.news(self.step) < asked.news(None) else "only_chat"
        # A question in place of an answer may have taken the step for a real plan.
        return "only_chat" if self.is_fresh else "question"

    @property
    def has_answered(self) -> bool:
        """Whether the turn gives one likely answer, and does not merely wonder at its word."""
        return len(self.answers) == 1 and bool(self.reflection.asserted.mentioned(self.answers))

    @property
    def asked_about(self) -> list[Answer]:
        return self._asked.mentioned(self.step.answers)
