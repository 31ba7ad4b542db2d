"""Leading a session: answer what the speaker said, and then move on or stay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from corpora.conversation import Turn
from warmline.activities.activity import Activity, Answer, Picture, written_in
from warmline.activities.cues import QUESTIONS, SUBJECTS, TROUBLES
from warmline.activities.lines import BUTTONS, FOLLOW_UPS, LINES, choose_line, has_line
from warmline.activities.orientation import Today
from warmline.activities.situation import (
    GREETING,
    ORIENTATION,
    STORY_LENGTH,
    UNEXPECTED_STORY_LENGTH,
    Situation,
)
from warmline.language import Language, in_script

_OFFERS = ("offer", "offer_to_begin", "offer_gently", "offer_to_rest", "offer_to_end")
_LOW_MOODS = ("sad", "reluctant", "tired")
# These lines send the speaker to a carer for something that a program cannot do.
_REFERRALS = ("lost", "lost_more", "not_mine_more", "pain", "need", "strange", "sad")
# These lines ask to hear a story, and the next ones to hear more of anything.
_OPENINGS = (*SUBJECTS, "story", "aside", "about", "mistaken", "other_year")
_INVITATIONS = (*TROUBLES, *FOLLOW_UPS, *_OPENINGS, "more", "trouble_more", "extra")
# After this many silences in a row the session asks whether to go on, and after one more it ends.
_SILENCES_BEFORE_ASKING = 3


@dataclass(frozen=True)
class ActivityTurn:
    text: str
    language: Language
    id: str
    # From 1, the greeting, to ``steps``, the goodbye. A session that was stopped keeps its step.
    step: int
    steps: int
    finished: bool
    # Likely answers, for buttons. A client sends one back as the speaker's words.
    answers: tuple[str, ...]
    picture: Picture | None

    def to_dict(self) -> dict[str, Any]:
        """Return a reply's `activity`."""
        return {
            "id": self.id,
            "step": self.step,
            "steps": self.steps,
            "finished": self.finished,
            "language": self.language,
            "answers": list(self.answers),
            "picture": self.picture and self.picture.to_dict(self.language),
        }


class Leader:
    """Chooses the next turn of an activity, from the conversation so far.

    A conversation that ends with the listener's turn was met with silence. ``language`` is the one
    to begin in. After an alert's reply, the session waits until it is asked to go on.
    """

    def __init__(
        self,
        activity: Activity,
        turns: Sequence[Turn],
        *,
        language: Language = "simplified",
        today: Today | None = None,
        is_alert_reply: Callable[[str], bool] = lambda text: False,
    ) -> None:
        self._activity, self._today = activity, today or Today.in_zone()
        self._now = Situation(activity, turns, language, is_alert_reply)

    @property
    def step(self) -> int:
        """Where the session stands before this turn."""
        return self._now.index + 1

    def hold(self, text: str) -> ActivityTurn:
        """Say an emergency's reply, and keep the session where it is."""
        return self._turn([text], [], finished=self._now.is_over)

    def lead(self) -> ActivityTurn:
        now, cues = self._now, self._now.cues
        if now.is_asking and (answer := cues.button(now.step.answers)):
            return self._move_on(answer.reply)
        trouble = cues.first_of(TROUBLES)
        if cues.asks_to_stop and not now.is_over:
            return self._hear_stop(trouble)
        is_willing = now.is_greeting and cues.first_of(["yes", "go_on"])
        if is_willing and cues.has("eager") and trouble in (None, "lonely"):
            return self._move_on(self._line("eager"))
        if trouble:
            return self._stay(self._line(trouble))
        if now.asks_to_go_on:
            return self._hear_go_on()
        if now.after_alert:
            return self._stay(self._line("after_alert"))
        if cues.has("searching") and now.position and not now.answers:
            if now.is_fresh and now.step.answers:
                return self._ask(now.index, self._line("searching"))
            return self._stay(self._line("searching_alone"))
        if question := now.question:
            return self._stay(self._answer_in_passing(), self._line(question))
        if not now.position:
            return self._ask(GREETING, self._line("thanks") if now.is_story else "")
        if now.is_over and cues.length < STORY_LENGTH:
            return self._stay(self._line("after_goodbye"))
        if now.is_story:
            return self._hear_story()
        if cues.has("again"):
            return self._repeat()
        if not cues.tokens and (turn := self._hear_silence()):
            return turn
        if now.just_said(*_OFFERS) or now.is_greeting:
            return self._hear_consent()
        return self._hear_answer() if now.is_asking else self._hear_more()

    # What to do about each kind of turn.

    def _hear_stop(self, trouble: str | None) -> ActivityTurn:
        now = self._now
        if now.after_alert or {trouble, *now.troubles} - {None, "tired", "reluctant"}:
            return self._stop("stop_troubled")
        if now.just_said("extra", "chat_on", "offer_to_end"):
            return self._move_on(self._line("go_on"))
        return self._stop("stop")

    def _hear_go_on(self) -> ActivityTurn:
        """Just after a wish to go home, a spoken "oh, go on" may be giving in, so it is checked."""
        now = self._now
        if not now.position:
            return self._ask(GREETING)
        is_button = now.cues.button([Answer((BUTTONS[now.variety]["go_on"],), "")])
        is_homesick = now.troubles[-1:] == ["home"]
        if is_homesick and now.just_said("home", "home_more", "wait") and not is_button:
            return self._offer(self._line("check"))
        return self._go_on()

    def _hear_answer(self) -> ActivityTurn:
        now = self._now
        cues, answers = now.cues, now.answers
        if len(answers) == 1 and cues.has("first"):
            return self._ask(now.next, self._line("first"), answers[0].reply)
        if answers:
            return self._move_on(answers[0].reply if len(answers) == 1 else now.step.other)
        was_easier = now.position and now.position.easier
        # The easier question offers the first answer, so it is not for someone who dislikes that.
        if cues.stuck and not cues.rejects(now.step.answers[:1]):
            stuck = cues.stuck
        elif cues.has("no") and not was_easier and now.next < now.last:
            return self._offer(self._line("refused"))
        elif cues.is_negative or cues.has("no"):
            return self._move_on(self._line("declined"))
        elif cues.is_empty or cues.is_bare_yes:
            stuck = "brief" if cues.tokens else "silence"
        else:
            return self._move_on(now.step.other)
        if was_easier:
            return self._move_on(self._line("let_go"))
        return self._ask(now.index, self._line(stuck), easier=True)

    def _hear_consent(self) -> ActivityTurn:
        """The greeting asks whether to begin, and an offer whether to go on or to finish."""
        now, cues = self._now, self._now.cues
        is_vague = not cues.has("yes") and (cues.is_empty or cues.stuck)
        if cues.yes_or_no == "no" and now.is_fresh:
            return self._stop("stop")
        if cues.yes_or_no == "no" or (cues.is_negative and not is_vague and not cues.has("yes")):
            return self._stay(self._line("pause" if now.next < now.last else "chat_on"))
        if not is_vague and not cues.has("yes"):
            return self._hear_story()
        if now.just_said("offer_to_rest", "offer_to_end"):
            return self._hear_stop(None)
        if is_vague and now.troubles:
            return self._stay(self._line("pause"))
        if is_vague:
            return self._go_on("reassure")
        return self._go_on("go_on" if cues.length < UNEXPECTED_STORY_LENGTH else "thanks")

    def _hear_story(self) -> ActivityTurn:
        """Stay with it. Only a long, untroubled story gets an offer, at its third turn."""
        now, cues = self._now, self._now.cues
        for name in FOLLOW_UPS:
            if now.just_said(name.removesuffix("_more")):
                return self._stay(self._line(name))
        if now.troubles:
            return self._stay(self._line("trouble_more"))
        if subject := cues.first_of(SUBJECTS):
            return self._stay(self._answer_in_passing(), self._line(subject))
        is_short = cues.length < UNEXPECTED_STORY_LENGTH and not now.answers
        if not is_short and now.just_said(*_OPENINGS):
            return self._stay(self._line("story_thanks"), self._line("more"))
        may_offer = not (is_short or now.has_declined or now.is_over)
        if may_offer and now.just_said("more", *FOLLOW_UPS):
            return self._offer(self._line("story_thanks"))
        name = "about" if cues.named else "aside" if is_short else "story"
        return self._stay(self._answer_in_passing(), self._line(name))

    def _hear_more(self) -> ActivityTurn:
        """Hear a short turn while staying, or one in another language than the prompt's."""
        now, cues = self._now, self._now.cues
        if now.is_fresh:
            return self._move_on(self._line("thanks"))
        if not (cues.is_empty or cues.yes_or_no or cues.stuck):
            return self._hear_story()
        if now.has_declined:
            return self._stay(self._line("listening"))
        if cues.agrees and now.just_said(*_REFERRALS):
            return self._stay(self._line("wait_for_help"))
        # A yes to "tell me more" may be the start of it. A story is waited for only once.
        may_wait = now.troubles or not now.has_said("wait")
        if may_wait and cues.yes_or_no != "no" and now.just_said(*_INVITATIONS):
            return self._stay(self._line("wait"))
        return self._offer(self._line("no_hurry"))

    def _hear_silence(self) -> ActivityTurn | None:
        """The first silences after a prompt are left to be heard as answers."""
        now = self._now
        if now.silences > _SILENCES_BEFORE_ASKING:
            return self._stop("stop_quiet")
        if now.silences == _SILENCES_BEFORE_ASKING and not now.has_declined:
            return self._offer(self._line("no_hurry"))
        if now.is_greeting:
            return self._offer(self._line("no_hurry"))
        return None if now.is_fresh else self._stay(self._line("listening"))

    def _repeat(self) -> ActivityTurn:
        now = self._now
        again = self._line("again")
        if now.position and now.is_fresh:
            description = now.step.picture.description if now.step.picture else ""
            return self._ask(now.index, again, description, easier=now.position.easier)
        if now.just_said(*_OFFERS):
            return self._offer(again)
        # The client wrote the history, so the last turn is said again from the written lines.
        names = filter(now.just_said, (*_INVITATIONS, *QUESTIONS, "question", "pause", "listening"))
        return self._stay(again, self._line(next(names, "aside"), again=True))

    def _answer_in_passing(self) -> str:
        answers = self._now.answers
        return answers[0].reply if len(answers) == 1 else ""

    # The turns that the leader can take.

    def _move_on(self, reply: str) -> ActivityTurn:
        return self._ask(self._now.next, reply)

    def _go_on(self, name: str = "go_on") -> ActivityTurn:
        """Someone who asks for more is never told goodbye."""
        now = self._now
        reply = self._line("resume" if now.troubles else name)
        if now.next < now.last:
            return self._move_on(reply)
        if sum(has_line(turn, "extra") for turn in now.said) < len(LINES["extra"][now.variety]):
            return self._turn([reply, self._line("extra")], ["stop", "go_on"])
        return self._turn([self._line("chat_on")], ["stop"])

    def _ask(self, index: int, *before: str, easier: bool = False) -> ActivityTurn:
        now = self._now
        step = now.session.steps[index]
        if easier or index == GREETING:
            buttons = ["yes", "no", "unsure", "stop"] if easier else ["begin", "not_now"]
        else:
            buttons = [*(answer.words[0] for answer in step.answers), "unsure", "stop"]
        today = self._today.describe(now.variety) if index == ORIENTATION and not easier else ""
        texts = [*before, today, step.easier if easier else step.prompt]
        return self._turn(texts, buttons, index, step.picture, finished=index == now.last)

    def _stay(self, *texts: str) -> ActivityTurn:
        return self._turn(texts, ["go_on", "stop"], finished=self._now.is_over)

    def _offer(self, reply: str) -> ActivityTurn:
        """Someone in low spirits is offered a rest, so that a weary yes does not start more."""
        now = self._now
        if now.troubles and now.troubles[-1] in _LOW_MOODS:
            return self._turn([reply, self._line("offer_to_rest")], ["stop", "go_on"])
        if now.troubles:
            offer = "offer_gently"
        elif now.index == GREETING:
            offer = "offer_to_begin"
        else:
            offer = "offer" if now.next < now.last else "offer_to_end"
        return self._turn([reply, self._line(offer)], ["begin", "not_yet", "stop"])

    def _stop(self, name: str) -> ActivityTurn:
        return self._turn([self._line(name)], [], finished=True)

    def _line(self, name: str, again: bool = False) -> str:
        now = self._now
        line = choose_line(LINES[name][now.variety], now.said, again)
        blanks: dict[str, Callable[[], str]] = {
            "{today}": lambda: self._today.describe(now.variety),
            "{year}": lambda: str(self._today.day.year),
            "{lunar}": lambda: self._in_script(self._today.lunar),
            "{first}": lambda: now.step.answers[0].words[0],
            "{named}": lambda: self._in_script(now.named(1 + again + (name in FOLLOW_UPS))),
        }
        for blank, fill in blanks.items():
            if blank in line:
                line = line.replace(blank, fill())
        return line

    def _in_script(self, text: str) -> str:
        return in_script(text, "traditional") if self._now.variety == "yue" else text

    def _turn(
        self,
        texts: Sequence[str],
        buttons: Sequence[str],
        index: int | None = None,
        picture: Picture | None = None,
        finished: bool = False,
    ) -> ActivityTurn:
        now = self._now
        language, space = now.language, " " if now.variety == "en" else ""
        labels = (BUTTONS[now.variety].get(button, button) for button in buttons)
        return ActivityTurn(
            text=space.join(written_in(text, language) for text in texts if text),
            language=language,
            id=self._activity.id,
            step=(now.index if index is None else index) + 1,
            steps=now.last + 1,
            finished=finished,
            answers=() if finished else tuple(written_in(label, language) for label in labels),
            picture=picture,
        )
