"""Leading a session: answer what the speaker said, and then move on or stay.

It moves on when it can account for every word of a turn, or is asked to. Anything more is news,
which it says back and stays with.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from corpora.conversation import Turn
from warmline.activities.activity import Activity, Picture, written_in
from warmline.activities.cues import QUESTIONS, SUBJECTS, TROUBLES
from warmline.activities.lines import BUTTONS, FOLLOW_UPS, FRAMES, LINES, choose_line
from warmline.activities.orientation import Today
from warmline.activities.position import Wording, recognise
from warmline.activities.reflection import retell
from warmline.activities.situation import GREETING, ORIENTATION, STORY_LENGTH, Situation
from warmline.language import Language, in_script

_OFFERS = ("offer", "offer_to_begin", "offer_gently", "offer_to_rest", "offer_to_end")
_LOW_MOODS = ("sad", "reluctant", "tired")
# It would hurt to hear these said back, and the next ones' lines already do it.
_NOT_SAID_BACK = ("ashamed", "unheard")
_SAID_BY_LINE = ("home", "leave", "reluctant", "tired")
# These lines send the speaker to a carer for something that a program cannot do.
_REFERRALS = ("ring", "lost", "lost_more", "not_mine_more", "pain", "need", "strange", "sad")
# These lines ask to hear a story, and the next ones to hear more of anything.
_OPENINGS = (*SUBJECTS, "story", "aside", "not_for_them", "unable", "mistaken", "other_year")
_INVITATIONS = (*TROUBLES, *FOLLOW_UPS, *_OPENINGS, "more", "trouble_more", "on_mind")
# News that is shorter than this is a remark, and not yet a story.
_REMARK_LENGTH = 7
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
            return self._move_on(self._said_back(), self._line("eager"))
        if trouble:
            return self._hear_trouble(trouble)
        if now.asks_to_go_on:
            return self._hear_go_on()
        if now.after_alert:
            return self._stay(self._line("after_alert"))
        if cues.has("searching") and now.position and not now.answers:
            if now.is_fresh and now.step.answers:
                return self._ask(now.index, self._said_back(), self._line("searching"))
            return self._stay(self._said_back(), self._line("searching_alone"))
        if question := now.question:
            return self._hear_question(question)
        if not now.position:
            return self._ask(GREETING, self._said_back())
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
        if now.just_said(*_OFFERS) or now.is_greeting:
            return self._hear_consent()
        return self._hear_more()

    # What to do about each kind of turn.

    def _hear_stop(self, trouble: str | None) -> ActivityTurn:
        now = self._now
        said_back = "" if trouble in _NOT_SAID_BACK else self._said_back()
        if now.after_alert or {trouble, *now.troubles} - {None, "tired", "reluctant"}:
            return self._stop(said_back, self._line("stop_troubled"))
        if now.just_said("chat_on", "offer_to_end"):
            return self._move_on(said_back or self._line("go_on"))
        return self._stop(said_back, self._line("stop"))

    def _hear_trouble(self, trouble: str) -> ActivityTurn:
        now = self._now
        is_plain = trouble in _SAID_BY_LINE and now.cues.length < _REMARK_LENGTH
        said_back = "" if is_plain or trouble in _NOT_SAID_BACK else self._said_back()
        # A question that comes with a trouble is still answered.
        if name := now.cues.first_of(["who", "day"]):
            return self._stay(said_back, self._line(name), self._line(trouble))
        is_asked = trouble in ("waiting", "seek", "need", "strange") and now.cues.is_question
        asked = self._frame("asked", now.reflection.question) if is_asked else ""
        return self._stay(said_back, asked, self._line(trouble))

    def _hear_question(self, name: str) -> ActivityTurn:
        now = self._now
        said_back = self._said_back()
        asked = self._frame("asked", now.reflection.question)
        if name == "about_step":
            return self._stay(said_back, asked, now.asked_about[0].reply, self._line(name))
        if name == "drawing":
            frame = "asked" if now.cues.is_question else "quoted"
            texts = [self._frame(frame, now.reflection.question), said_back, self._line(name)]
            return self._turn(texts, ["go_on", "stop"], picture=now.step.picture)
        asked = asked if name in ("question", "only_chat", "wonder") else ""
        if name == "question" and now.troubles:
            return self._stay(said_back, asked, self._line("question_troubled"))
        if now.has_answered and name in ("wonder", "yours", "test"):
            reply = self._answer_in_passing()
            said_back = self._retold(now.reflection.statement) if reply and said_back else said_back
            return self._stay(reply, said_back, asked, self._line(name))
        return self._stay(said_back, asked, self._line(name))

    def _hear_go_on(self) -> ActivityTurn:
        """Just after a wish to go home, a spoken "oh, go on" may be giving in, so it is checked."""
        now = self._now
        if not now.position:
            return self._ask(GREETING)
        is_homesick = now.troubles[-1:] == ["home"]
        if is_homesick and now.just_said("home", "home_more", "wait") and not now.pressed_go_on:
            return self._offer(self._line("check"))
        return self._go_on()

    def _hear_answer(self) -> ActivityTurn:
        """Hear a turn with no news in it."""
        now = self._now
        cues, answers = now.cues, now.answers
        if len(answers) == 1:
            # "Go on then" gives no opinion, and only asks the session to speak.
            name = "chosen" if cues.has("first") else "invited" if cues.has("go_on") else None
            return self._move_on(self._line(name) if name else "", answers[0].reply)
        if answers or (cues.has("all") and not (cues.is_negative or cues.stuck)):
            return self._move_on(self._frame("quoted", now.reflection.statement), now.step.other)
        was_easier = now.position and now.position.easier
        # The easier question offers the first answer, so it is not for someone who dislikes that.
        if cues.stuck and not cues.rejects(now.step.answers[:1]):
            stuck = cues.stuck
        elif cues.has("no") and not was_easier and now.next < now.last:
            return self._offer(self._line("refused"))
        elif cues.has("closing"):
            return self._move_on(self._line("let_go"))
        elif cues.is_negative or cues.has("no"):
            said_back = "" if cues.has("no") else self._retold(now.reflection.statement)
            return self._move_on(said_back, self._line("declined"))
        else:
            stuck = "silence" if cues.is_empty and not cues.agrees else "brief"
        if not was_easier:
            return self._ask(now.index, self._line(stuck), easier=True)
        return self._move_on(self._line("let_be" if stuck == "no_preference" else "let_go"))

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
        if now.troubles and not is_willing:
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
        is_light = subject in (None, "glad") and not (cues.has("personal") or cues.is_negative)
        if is_short and is_light:
            if (now.is_greeting or now.just_said(*_OFFERS)) and now.reflection.plain.has("yes"):
                return self._hear_consent()
            if is_answer and cues.has("preference") and not now.answers:
                return self._move_on(self._said_back(), now.step.other)
        if now.is_over and subject in (None, "glad", "kind"):
            return self._stay(self._said_back(), self._line("after_goodbye"))
        if subject == "kind":
            return self._stay(self._line(subject))
        name = self._invitation(is_short, is_answer)
        is_long = now.just_said("more") and now.times_said("more") >= _STORY_TURNS
        may_offer = not (is_short or cues.is_negative or now.has_declined or now.is_over)
        if name == "more" and is_long and may_offer:
            return self._offer(self._said_back(), self._line("story_thanks"))
        if (reply := self._answer_in_passing()) and not is_short:
            return self._stay(reply, self._retold(now.reflection.statement), self._line(name))
        return self._stay(self._said_back(), reply, self._line(name))

    def _invitation(self, is_short: bool, is_answer: bool) -> str:
        """Name the line that follows news. A worry or a hardship colours what comes after it."""
        now = self._now
        if now.troubles and now.subject not in ("glad", "concern"):
            more = f"{now.troubles[-1]}_more"
            return more if more in FOLLOW_UPS and not now.just_said(more) else "trouble_more"
        if now.subject:
            return now.subject
        if now.has_said("concern", "hardship") and not now.just_said("glad"):
            return "trouble_more"
        cues = now.cues
        if is_answer and cues.is_negative and now.step.movement:
            return "no_strain"
        if is_answer and cues.is_negative and not now.answers and cues.length < STORY_LENGTH:
            if cues.has("unable"):
                return "unable"
            if now.is_unsettled or is_short:
                return "just_talk" if now.is_unsettled else "not_for_them"
        is_chat = now.answers or cues.has("preference") or now.has_said("drawing", "glad", "story")
        if now.is_unsettled and not (now.is_memory or is_chat):
            return "on_mind"
        return "more" if now.just_said(*_OPENINGS, "more") else "aside" if is_short else "story"

    def _hear_more(self) -> ActivityTurn:
        """Hear a turn with no news while staying, or one in another language than the prompt's."""
        now, cues = self._now, self._now.cues
        if now.is_fresh:
            return self._move_on(self._line("thanks"))
        if now.has_declined:
            return self._stay(self._line("listening"))
        if cues.agrees and now.just_said(*_REFERRALS):
            return self._stay(self._line("wait_for_help"))
        if cues.yes_or_no == "no" or cues.has("closing") or cues.stuck:
            return self._offer(self._line("enough_said"))
        # A yes to "tell me more" may be the start of it. A story is waited for only once.
        may_wait = now.troubles or (cues.has("yes") and not now.has_said("wait"))
        if may_wait and now.just_said(*_INVITATIONS) and not now.just_said("tired", "reluctant"):
            return self._stay(self._line("wait"))
        return self._offer(self._line("no_hurry"))

    def _hear_silence(self) -> ActivityTurn | None:
        """The first silences after a prompt are left to be heard as answers."""
        now = self._now
        if now.silences > _SILENCES_BEFORE_ASKING:
            return self._stop(self._line("stop_quiet"))
        if now.silences == _SILENCES_BEFORE_ASKING and not now.has_declined:
            return self._offer(self._line("no_hurry"))
        if now.is_greeting:
            return self._offer(self._line("no_hurry"))
        return None if now.is_fresh else self._stay(self._line("listening"))

    def _repeat(self) -> ActivityTurn:
        now = self._now
        again = (self._said_back(), self._line("again"))
        if now.position and now.is_fresh:
            picture = now.step.picture
            description = picture.description if picture and now.index != GREETING else ""
            return self._ask(now.index, *again, description, easier=now.position.easier)
        if now.just_said(*_OFFERS):
            return self._offer(*again)
        # The client wrote the history, so the last turn is said again from the written lines.
        names = filter(
            now.just_said,
            (*_INVITATIONS, *QUESTIONS, "question", "only_chat", "pause", "listening"),
        )
        return self._stay(*again, self._line(next(names, "aside"), again=True))

    # What a turn may say of the speaker's words.

    def _answer_in_passing(self) -> str:
        """An answer's cheerful reply is kept back if the rest of the turn may go against it."""
        now = self._now
        if len(now.answers) != 1 or now.subject in ("hardship", "concern"):
            return ""
        if now.cues.is_negative:
            return "" if now.cues.length < STORY_LENGTH else self._line("chosen")
        return now.answers[0].reply

    def _said_back(self) -> str:
        """Say the turn's news back. A short turn keeps the words that answered the step."""
        now = self._now
        reflection = now.whole if now.cues.length < STORY_LENGTH else now.reflection
        return self._retold(reflection.statement) if now.reflection.news else ""

    def _retold(self, text: str) -> str:
        """Only a memory or light talk is told as a fact. A report of the rest confirms nothing."""
        now = self._now
        if not (retold := retell(text, now.variety)):
            return self._frame("quoted", text)
        is_chat = now.is_memory or now.answers or now.subject == "glad"
        is_chat = is_chat or (now.just_said("story", "more", "glad") and not now.is_unsettled)
        is_safe = is_chat and not (now.trouble or now.troubles or now.subject == "concern")
        return self._frame("recalled" if is_safe else "reported", retold)

    def _frame(self, name: str, words: str) -> str:
        now = self._now
        # Words that pass for a prompt would move the session's place.
        if not words or recognise(Wording(words), now.session.steps):
            return ""
        if name in ("quoted", "asked"):
            words = words[0].upper() + words[1:]
        frames = FRAMES[name][now.variety]
        return str(frames[len(now.said) % len(frames)]).replace("{words}", words)

    # The turns that the leader can take.

    def _move_on(self, *replies: str) -> ActivityTurn:
        return self._ask(self._now.next, *replies)

    def _go_on(self, name: str = "go_on") -> ActivityTurn:
        """Someone who asks for more is never told goodbye."""
        now = self._now
        is_heavy = now.troubles or now.has_said("hardship", "concern")
        replies = (self._said_back(), self._line("resume" if is_heavy else name))
        may_return = now.position and not (now.is_fresh or now.position.easier)
        if may_return and now.step.answers and now.is_unanswered and not now.cues.has("skip"):
            return self._ask(now.index, *replies, easier=True)
        if now.next < now.last:
            return self._move_on(*replies)
        if now.has_said("no_more") or now.just_said("offer_to_end", "offer_to_rest"):
            return self._turn([self._said_back(), self._line("chat_on")], ["stop"])
        return self._offer(self._said_back(), self._line("no_more"))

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
        """Someone in low spirits is offered a rest, so that a weary yes does not start more."""
        now = self._now
        if now.troubles and now.troubles[-1] in _LOW_MOODS:
            return self._turn([*replies, self._line("offer_to_rest")], ["stop", "go_on"])
        if now.next == now.last:
            offer = "offer_to_end"
        elif now.troubles or now.has_said("concern"):
            offer = "offer_gently"
        else:
            offer = "offer_to_begin" if now.index == GREETING else "offer"
        return self._turn([*replies, self._line(offer)], ["begin", "not_yet", "stop"])

    def _stop(self, *texts: str) -> ActivityTurn:
        return self._turn(texts, [], finished=True)

    def _line(self, name: str, again: bool = False) -> str:
        now = self._now
        line = choose_line(LINES[name][now.variety], now.said, again)
        looks_back = again or name in FOLLOW_UPS or now.cues.has("someone")
        blanks: dict[str, Callable[[], str]] = {
            "{today}": lambda: self._today.describe(now.variety),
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
