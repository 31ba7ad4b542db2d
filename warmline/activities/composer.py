"""Making a turn from lines. A session can ask a step, stay, offer to go on, or stop."""

from collections.abc import Callable, Sequence

from warmline.activities.activity import Picture, written_in
from warmline.activities.context import TurnContext
from warmline.activities.cues import Cues
from warmline.activities.echo import Echo
from warmline.activities.lines import BUTTONS, FOLLOW_UPS, LINES, STORIES, choose_line
from warmline.activities.orientation import Today
from warmline.activities.state import GREETING, ORIENTATION, WEARY
from warmline.activities.turn import ActivityTurn
from warmline.language import in_script

_LOW_MOODS = ("sad", "reluctant", "tired")
# A "she" may be someone who was named this many turns ago.
_NAMING_TURNS = 3
# The buttons for yes and no, by how an easier question is put. Chinese has no one word for either.
_YES_AND_NO = {"asks_liking": ("like", "dislike"), "asks_leave": ("agree", "decline")}


class Composer:
    """Texts are joined in the order given, and empty ones are left out."""

    def __init__(self, activity_id: str, now: TurnContext, today: Today) -> None:
        self._id, self._now, self.today = activity_id, now, today
        self.echo = Echo(now)

    def move_on(self, *replies: str) -> ActivityTurn:
        return self.ask(self._now.next, *replies)

    def ask(self, index: int, *before: str, easier: bool = False) -> ActivityTurn:
        now = self._now
        step = now.session.steps[index]
        if easier:
            form = Cues(step.easier).first_of(list(_YES_AND_NO))
            buttons = [*(_YES_AND_NO[form] if form else ("yes", "no")), "unsure", "stop"]
        elif index == GREETING:
            buttons = ["begin", "not_now"]
        else:
            buttons = [*(answer.words[0] for answer in step.answers), "unsure", "stop"]
        day = self._day() if index == ORIENTATION and not easier else ""
        is_goodbye = index == now.last
        aside = self._reminder(ever=is_goodbye) or (self._recollection() if is_goodbye else "")
        texts = [*before, aside, day, step.easier if easier else step.prompt]
        return self.turn(texts, buttons, index, step.picture, finished=is_goodbye)

    def stay(self, *texts: str, picture: Picture | None = None) -> ActivityTurn:
        return self.turn(texts, ["go_on", "stop"], picture=picture, finished=self._now.is_over)

    def offer(self, *replies: str) -> ActivityTurn:
        """Ask whether to go on or, with no question left or in low spirits, whether to finish."""
        now = self._now
        if now.is_last_question and now.is_distressed:
            return self._keep_company(*replies)
        is_low = bool(now.troubles) and now.troubles[-1] in _LOW_MOODS
        is_uneasy = now.troubles or now.has_said(*WEARY, "wait_for_help")
        if is_low or (now.is_last_question and is_uneasy):
            return self.offer_rest(*replies)
        if now.is_last_question:
            offer = "offer_to_end"
        elif now.troubles or now.has_said("concern"):
            offer = "offer_gently"
        else:
            offer = "offer_to_begin" if now.index == GREETING else "offer"
        return self.turn([*replies, self.line(offer)], ["begin", "not_yet", "stop"])

    def offer_rest(self, *replies: str) -> ActivityTurn:
        return self.turn([*replies, self.line("offer_to_rest")], ["stop", "go_on"])

    def stop(self, *texts: str) -> ActivityTurn:
        return self.turn([*texts, self._reminder(ever=True)], [], finished=True)

    def line(self, name: str | None, again: bool = False) -> str:
        """Return one of that name's lines with its blanks filled, or nothing for no name."""
        if not name:
            return ""
        now, today = self._now, self.today
        line = choose_line(LINES[name][now.variety], now.said, again)
        looks_back = again or name in FOLLOW_UPS or now.cues.has("someone")
        blanks: dict[str, Callable[[], str]] = {
            "{today}": lambda: today.describe(now.variety),
            "{date}": lambda: today.describe_date(now.variety),
            "{hour}": lambda: today.describe_hour(now.variety),
            "{days}": lambda: str(today.days_to(now.cues.festival)),
            "{year}": lambda: str(today.day.year),
            "{lunar}": lambda: self._in_script(today.lunar),
            "{choice}": lambda: now.answers[0].words[0],
            "{named}": lambda: self._in_script(now.named(_NAMING_TURNS if looks_back else 1)),
        }
        for blank, fill in blanks.items():
            if blank in line:
                line = line.replace(blank, fill())
        return line

    def turn(
        self,
        texts: Sequence[str],
        buttons: Sequence[str],
        index: int | None = None,
        picture: Picture | None = None,
        finished: bool = False,
    ) -> ActivityTurn:
        """A button is a name in lines.yaml, or else its own label."""
        now = self._now
        language, space = now.language, " " if now.variety == "en" else ""
        labels = (BUTTONS[now.variety].get(button, button) for button in buttons)
        return ActivityTurn(
            text=space.join(written_in(text, language) for text in texts if text),
            language=language,
            id=self._id,
            step=(now.index if index is None else index) + 1,
            steps=now.last + 1,
            finished=finished,
            answers=() if finished else tuple(written_in(label, language) for label in labels),
            picture=picture,
        )

    def _keep_company(self, *replies: str) -> ActivityTurn:
        """Some speakers say yes to anything, so someone in distress is offered no end."""
        now = self._now
        if not now.has_said("stay_on"):
            return self.stay(*replies, self.line("stay_on"))
        if now.just_said("stay_on"):
            return self.stay(*replies, self.line("small_comfort"))
        name = now.first_unsaid("hand_over", "wait_for_help") or "listening"
        return self.turn([*replies, self.line(name)], ["stop"])

    def _reminder(self, ever: bool) -> str:
        """The session cannot tell whether anyone came, so it does not let a need drop."""
        need = self._now.need(ever)
        return self.line(need and f"{need}_reminder")

    def _day(self) -> str:
        """Each session brings up the day in its own way."""
        ways = LINES["orientation"][self._now.variety]
        way = ways[len(self._id) % len(ways)]
        return way.replace("{today}", self.today.describe(self._now.variety))

    def _recollection(self) -> str:
        """Recall a story that the speaker told, which the listener's reaction to it shows."""
        now = self._now
        for subject, story in STORIES[now.variety].items():
            if now.ever_said(subject):
                return self.line("recollection").replace("{story}", story)
        return ""

    def _in_script(self, text: str) -> str:
        return in_script(text, "traditional") if self._now.variety == "yue" else text
