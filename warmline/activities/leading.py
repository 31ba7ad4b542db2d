"""Leading a session: answer what the speaker said, and then move on or stay.

It moves on when it can account for every word of a turn, or is asked to. Anything more is news,
which it says back and stays with.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from corpora.conversation import Turn
from warmline.activities.activity import Activity, Picture, written_in
from warmline.activities.cues import FESTIVALS, QUESTIONS, REACTIONS, SUBJECTS, TROUBLES, Cues
from warmline.activities.echo import Echo
from warmline.activities.lines import BUTTONS, FOLLOW_UPS, LINES, choose_line
from warmline.activities.orientation import MAX_DAYS_TO_FESTIVAL, Today
from warmline.activities.situation import GREETING, OFFERS, ORIENTATION, STORY_LENGTH, Situation
from warmline.language import Language, in_script

_OFFER_BUTTONS = ("begin", "not_yet", "stop")
_LOW_MOODS = ("sad", "reluctant", "tired")
# These lines send the speaker to a carer for something that a program cannot do.
_REFERRALS = (
    *("ring", "taken", "taken_more", "lost", "not_mine_more"),
    *("pain", "need", "strange", "sad"),
)
# After these, "go on then" asks the session to do what it cannot.
_UNDOABLE = ("ring", "ring_more", "need", "request", "cannot_do")
# These lines ask to hear a story, and the next ones to hear more of anything.
_OPENINGS = (
    *(*SUBJECTS, "story", "aside", "own_answer", "good_reason", "unable"),
    *("mistaken", "other_year", "drawing", "heard_of"),
)
_INVITATIONS = (
    *TROUBLES,
    *FOLLOW_UPS,
    *_OPENINGS,
    "more",
    "anything_more",
    "trouble_more",
    "on_mind",
)
# News that is shorter than this is a remark, and not yet a story.
_REMARK_LENGTH = 7
# Someone who declined to go on is kept company this often, and then offered a rest.
_QUIET_TURNS = 2
# A festival's season lasts this many days after it.
_FESTIVE_DAYS = 12
# An untroubled story is asked for more this often, before the session offers to go on.
_STORY_TURNS = 2
# A "she" may be someone who was named this many turns ago.
_NAMING_TURNS = 3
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
        self._echo = Echo(self._now)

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
        trouble = now.trouble
        if cues.asks_to_stop and not now.is_over:
            return self._hear_stop(trouble)
        is_eager = now.is_greeting and cues.has("yes") and cues.has("eager")
        if is_eager and trouble in (None, "lonely"):
            return self._move_on(self._echo.news(), self._line("eager"))
        if trouble:
            return self._hear_trouble(trouble)
        is_urging = cues.has("urging") and not now.just_said(*OFFERS, "stay_on")
        if is_urging and now.just_said(*_UNDOABLE):
            take_turn = self._offer if now.just_said("cannot_do") else self._stay
            return take_turn(self._line("cannot_do"))
        if now.asks_to_go_on:
            return self._hear_go_on()
        if now.is_all_clear:
            return self._stay(self._line("all_clear"))
        if now.after_alert:
            return self._stay(self._echo.news(), self._line("after_alert"))
        if cues.has("searching") and now.position and not now.answers:
            if now.is_fresh and now.step.answers:
                return self._ask(now.index, self._line("searching"))
            return self._stay(self._line("searching_alone"))
        if question := now.question:
            return self._hear_question(question)
        if not now.position:
            return self._ask(GREETING, self._echo.news())
        if cues.has("again") and cues.length < STORY_LENGTH and not now.is_over:
            return self._repeat()
        if now.reflection.news:
            return self._hear_news()
        if now.is_over:
            return self._stay(self._line("after_goodbye"))
        if not cues.tokens and (turn := self._hear_silence()):
            return turn
        if now.is_asking and not now.is_greeting:
            return self._hear_answer()
        if now.just_said(*OFFERS) or now.is_greeting:
            return self._hear_consent()
        return self._hear_more()

    # What to do about each kind of turn.

    def _hear_stop(self, trouble: str | None) -> ActivityTurn:
        now = self._now
        said_back = self._echo.of_trouble(trouble)
        if now.after_alert or {trouble, *now.troubles} - {None, "tired", "reluctant"}:
            return self._stop(said_back, self._line("stop_troubled"))
        if now.just_said("chat_on", "offer_to_end"):
            return self._move_on(said_back or self._line("go_on"))
        return self._stop(said_back, self._line("stop"))

    def _hear_trouble(self, trouble: str) -> ActivityTurn:
        now, echo = self._now, self._echo
        # "Are we writing? Where's my pen?" needs to hear that no pen is needed.
        if trouble == "lost" and now.is_fresh and len(now.reflection.questions) > 1:
            return self._stay(self._line("nothing_needed"))
        # A question that comes with a trouble is still answered.
        if name := now.cues.first_of(["who", "day"]):
            return self._stay(echo.of_trouble(trouble), self._line(name), self._line(trouble))
        asked = echo.question() if trouble in ("need", "strange", "lost") else ""
        return self._stay(echo.of_trouble(trouble), asked, self._line(trouble))

    def _hear_question(self, name: str) -> ActivityTurn:
        now, echo = self._now, self._echo
        if name in ("drawing", "picture"):
            return self._hear_picture(name)
        if name == "about_step":
            reply = now.asked_about[0].reply
            return self._stay(echo.news(), echo.question(), reply, self._line(name))
        if name in ("day", "festival"):
            answer = self._line(self._nearness() if name == "festival" else name)
            comfort = self._line("thoughtful") if now.subject == "concern" else ""
            return self._stay(answer, echo.news(), comfort)
        is_open = name in ("question", "only_chat", "wonder", "heard_of")
        if name == "question" and now.troubles:
            name = "question_troubled"
        # The line for `test` is all the answer that a fear of failing needs.
        said_back = "" if name == "test" and not now.has_answered else echo.with_reply()
        return self._stay(said_back, echo.question() if is_open else "", self._line(name))

    def _hear_picture(self, name: str) -> ActivityTurn:
        """A drawing was taken for a place or person that they know, or for a thing in the room."""
        now, picture = self._now, self._now.step.picture
        if name == "drawing" or not picture:
            # Only someone who asks is told that it is not what they think.
            answer = self._line("picture") if now.cues.is_question else ""
            reminded = self._line("reminded") if now.cues.named else ""
            texts = [self._echo.news(), answer, reminded, self._line(name)]
        else:
            texts = [self._line(name), picture.description]
            if others := [q for q in now.reflection.questions if not Cues(q).has("pointing")]:
                texts += [self._echo.question(others[-1]), self._line("unknown")]
        return self._turn(texts, ["go_on", "stop"], picture=picture)

    def _nearness(self) -> str:
        """Name the line for the festival that was asked about."""
        days = self._days_to_festival()
        if days == 0:
            return "festival_today"
        if 1 < days <= MAX_DAYS_TO_FESTIVAL:
            return "festival_soon"
        return "festival_past" if -_FESTIVE_DAYS <= days < 0 else "festival"

    def _days_to_festival(self) -> int:
        return self._today.days_to(str(self._now.cues.first_of(FESTIVALS)))

    def _hear_go_on(self) -> ActivityTurn:
        """Just after a wish to go home, a spoken "oh, go on" may be giving in, so it is checked."""
        now = self._now
        if not now.position:
            return self._ask(GREETING)
        is_homesick = "home" in now.troubles and now.just_said("home", "home_more", "dread", "wait")
        if is_homesick and not now.pressed_go_on:
            return self._offer(self._line("check"))
        is_handed_back = now.cues.has("your_turn") and now.just_said(*_INVITATIONS)
        return self._go_on("my_turn" if is_handed_back else "go_on")

    def _hear_answer(self) -> ActivityTurn:
        """Hear a turn with no news in it."""
        now = self._now
        cues, answers = now.cues, now.answers
        if len(answers) == 1:
            # "Go on then" gives no opinion, and only asks the session to speak.
            name = "chosen" if cues.has("first") else "invited" if cues.has("go_on") else None
            return self._move_on(self._line(name) if name else "", answers[0].reply)
        if answers or (cues.has("all") and not (cues.is_negative or cues.stuck)):
            return self._move_on(self._echo.quote(now.reflection.statement), now.step.other)
        was_easier = now.position and now.position.easier
        # The easier question offers the first answer, so it is not for someone who dislikes that.
        if cues.stuck and not cues.rejects(now.step.answers[:1]):
            stuck = cues.stuck
        elif cues.has("no") and not was_easier and now.next < now.last:
            return self._offer(self._line("refused"))
        elif cues.has("closing"):
            return self._move_on(self._line("let_go"))
        elif cues.is_negative or cues.has("no"):
            said_back = "" if cues.has("no") else self._echo.quote(now.reflection.statement)
            return self._move_on(said_back, self._line("declined"))
        else:
            stuck = "silence" if cues.is_empty and not cues.agrees else "brief"
        if not was_easier:
            return self._ask(now.index, self._line(stuck), easier=True)
        replies = {"no_preference": "let_be", "lukewarm": "lukewarm"}
        return self._move_on(self._line(replies.get(stuck, "let_go")))

    def _hear_consent(self) -> ActivityTurn:
        """The greeting asks whether to begin, and an offer whether to go on or to finish."""
        now, cues = self._now, self._now.cues
        if cues.yes_or_no == "no" and now.is_fresh:
            return self._stop(self._line("stop"))
        is_willing = cues.agrees or cues.has("yes")
        if cues.yes_or_no == "no" or (cues.is_negative and not (cues.stuck or is_willing)):
            return self._stay(self._line("pause" if now.next < now.last else "chat_on"))
        if now.just_said("offer_to_rest", "offer_to_end"):
            return self._hear_stop(None)
        # "Whatever" leaves it to the session, which goes on unless there is distress.
        if cues.stuck == "no_preference":
            if now.is_distressed:
                return self._stay(self._line("let_be"), self._line("pause"))
        elif now.troubles and not is_willing:
            return self._stay(self._line("pause"))
        if cues.stuck == "daunted":
            return self._go_on("daunted")
        if not is_willing and (cues.stuck or cues.is_empty):
            return self._go_on("reassure")
        return self._go_on("on_we_go" if now.reflection.news else "go_on")

    def _hear_news(self) -> ActivityTurn:
        """Say it back and stay, unless it is a few light words with a yes or a liking."""
        now, cues, subject = self._now, self._now.cues, self._now.subject
        is_short = now.reflection.news < _REMARK_LENGTH
        is_answer = now.is_fresh and bool(now.step.answers)
        is_light = subject in (None, *REACTIONS) and not (cues.has("personal") or cues.is_negative)
        if is_short and is_light:
            if (now.is_greeting or now.just_said(*OFFERS)) and now.reflection.plain.has("yes"):
                return self._hear_consent()
            if is_answer and cues.has("preference") and not now.answers:
                return self._move_on(self._echo.news(), now.step.other)
        if now.is_over and subject in (None, "kind", *REACTIONS):
            return self._stay(self._echo.news(), self._line("after_goodbye"))
        if subject == "kind":
            return self._stay(self._line(subject))
        name = self._invitation(is_short, is_answer)
        if name in ("not_keen", "never_did", "not_for_them"):
            return self._offer(self._echo.news(), self._line(name))
        is_long = now.just_said("more") and now.times_said("more") >= _STORY_TURNS
        if name == "more" and is_long and not (now.has_declined or now.is_over):
            return self._offer(self._echo.news(), self._line("story_thanks"))
        return self._stay(self._echo.with_reply(), self._line(name))

    def _invitation(self, is_short: bool, is_answer: bool) -> str:
        """Name the line that follows news. A worry or a hardship colours what comes after it."""
        now = self._now
        if now.troubles and now.subject not in ("glad", "concern", "hardship"):
            more = f"{now.troubles[-1]}_more"
            return more if more in FOLLOW_UPS and not now.just_said(more) else "trouble_more"
        is_heavy = now.is_heavy and not now.just_said("glad")
        if now.subject and not (is_heavy and now.subject in REACTIONS[1:]):
            return now.subject
        if is_heavy:
            return "trouble_more"
        cues = now.cues
        if now.is_greeting and cues.has("not_keen"):
            return "not_keen"
        if is_answer and cues.is_negative and now.step.movement:
            return "no_strain"
        if is_answer and cues.is_negative and not now.answers and cues.length < STORY_LENGTH:
            if cues.has("unable"):
                return "unable"
            if now.is_unsettled:
                return "just_talk"
            if is_short:
                return "never_did" if cues.has("never_did") else "not_for_them"
        is_chat = (
            now.answers or cues.has("preference") or now.has_said("drawing", "story", *REACTIONS)
        )
        if now.is_unsettled and not (now.is_memory or is_chat):
            return "on_mind"
        if now.just_said(*_OPENINGS, "more", "anything_more", "all_clear"):
            return "anything_more" if is_short or cues.is_negative else "more"
        if now.answers and cues.is_negative and not (now.is_memory or cues.has("personal")):
            return "good_reason"
        if not is_short:
            return "story"
        is_about_them = cues.is_negative or cues.first_of(["speaker", "personal"])
        is_own = is_answer and not (now.answers or is_about_them)
        return "own_answer" if is_own and cues.length < _REMARK_LENGTH else "aside"

    def _hear_more(self) -> ActivityTurn:
        """Hear a turn with no news while staying, or one in another language than the prompt's."""
        now, cues = self._now, self._now.cues
        if now.is_fresh:
            return self._move_on(self._line("thanks"))
        if now.has_declined:
            is_spent = now.just_said("listening") and now.times_said("listening") >= _QUIET_TURNS
            if is_spent and not now.is_distressed:
                return self._turn([self._line("offer_to_rest")], ["stop", "go_on"])
            return self._stay(self._line("listening"))
        if cues.agrees and now.just_said(*_REFERRALS):
            return self._stay(self._line("wait_for_help"))
        if cues.has("closing"):
            reply = self._line("enough_said" if cues.is_negative else "thanks")
            is_light = not (now.troubles or now.is_heavy or now.index == GREETING)
            return self._move_on(reply) if is_light else self._offer(reply)
        if cues.yes_or_no == "no" or cues.stuck:
            return self._offer(self._line("enough_said"))
        if now.may_ask_again:
            return self._go_on()
        # A yes to "tell me more" may be the start of it. A story is waited for only once.
        may_wait = now.troubles or (cues.has("yes") and not now.has_said("wait"))
        is_hesitant = now.just_said("tired", "reluctant", "permission")
        if may_wait and now.just_said(*_INVITATIONS) and not is_hesitant:
            return self._stay(self._line("wait"))
        has_waited = now.just_said("wait", "wait_for_help", "cannot_do", "stay_on", "comfort")
        return self._offer("" if has_waited else self._line("no_hurry"))

    def _hear_silence(self) -> ActivityTurn | None:
        """The first silences after a prompt are left to be heard as answers."""
        now = self._now
        if now.silences > _SILENCES_BEFORE_ASKING:
            return self._stop(self._line("stop_troubled" if now.is_distressed else "stop_quiet"))
        if now.silences == _SILENCES_BEFORE_ASKING and not now.has_declined:
            return self._offer(self._line("no_hurry"))
        if now.is_greeting:
            return self._offer(self._line("no_hurry"))
        return None if now.is_fresh else self._stay(self._line("listening"))

    def _repeat(self) -> ActivityTurn:
        now = self._now
        again = (self._echo.news(), self._line("again"))
        if now.position and now.is_fresh:
            picture = now.step.picture
            description = picture.description if picture and now.index != GREETING else ""
            return self._ask(now.index, *again, description, easier=now.position.easier)
        if now.just_said(*OFFERS):
            return self._offer(*again)
        # The client wrote the history, so the last turn is said again from the written lines.
        names = filter(
            now.just_said,
            (*_INVITATIONS, *QUESTIONS, "question", "only_chat", "pause", "listening"),
        )
        return self._stay(*again, self._line(next(names, "aside"), again=True))

    # The turns that the leader can take.

    def _move_on(self, *replies: str) -> ActivityTurn:
        return self._ask(self._now.next, *replies)

    def _go_on(self, name: str = "go_on") -> ActivityTurn:
        """Someone who asks for more is never told goodbye."""
        now = self._now
        is_heavy = (now.troubles or now.is_heavy) and name != "my_turn"
        replies = (self._echo.news(), self._line("resume" if is_heavy else name))
        if now.may_ask_again and not now.cues.has("skip"):
            return self._ask(now.index, *replies, easier=True)
        if now.next < now.last:
            return self._move_on(*replies)
        if now.just_said("stay_on"):
            return self._stay(self._line("comfort"))
        if now.has_said("no_more") or now.just_said("offer_to_end", "offer_to_rest"):
            return self._turn([self._echo.news(), self._line("chat_on")], ["stop"])
        return self._offer(self._echo.news(), self._line("no_more"))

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

    def _offer(self, *replies: str) -> ActivityTurn:
        """Low spirits are offered a rest. A yes is no proof that distress has passed."""
        now = self._now
        if now.next == now.last and now.is_distressed:
            if not now.has_said("stay_on"):
                return self._stay(*replies, self._line("stay_on"))
            replies = (*replies, self._line("hand_over"))
        if now.troubles and now.troubles[-1] in _LOW_MOODS:
            return self._turn([*replies, self._line("offer_to_rest")], ["stop", "go_on"])
        if now.next == now.last:
            offer = "offer_to_end"
        elif now.troubles or now.has_said("concern"):
            offer = "offer_gently"
        else:
            offer = "offer_to_begin" if now.index == GREETING else "offer"
        return self._turn([*replies, self._line(offer)], _OFFER_BUTTONS)

    def _stop(self, *texts: str) -> ActivityTurn:
        return self._turn(texts, [], finished=True)

    def _line(self, name: str, again: bool = False) -> str:
        now = self._now
        line = choose_line(LINES[name][now.variety], now.said, again)
        looks_back = again or name in FOLLOW_UPS or now.cues.has("someone")
        blanks: dict[str, Callable[[], str]] = {
            "{today}": lambda: self._today.describe(now.variety),
            "{days}": lambda: str(self._days_to_festival()),
            "{year}": lambda: str(self._today.day.year),
            "{lunar}": lambda: self._in_script(self._today.lunar),
            "{choice}": lambda: now.answers[0].words[0],
            "{named}": lambda: self._in_script(now.named(_NAMING_TURNS if looks_back else 1)),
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
