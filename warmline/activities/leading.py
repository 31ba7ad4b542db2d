"""Leading a session: answer what the speaker said, and then move on or stay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from corpora.conversation import Turn
from warmline.activities.activity import VARIETY_OF, Activity, Answer, Picture, written_in
from warmline.activities.cues import QUESTIONS, SUBJECTS, TROUBLES, Cues
from warmline.activities.lines import BUTTONS, FOLLOW_UPS, LINES, NAMED, choose_line, has_line
from warmline.activities.orientation import Today
from warmline.activities.position import Position, Wording, find_position
from warmline.language import (
    HAN,
    Language,
    in_script,
    is_cantonese,
    language_of,
    script_of,
    tokenize,
)

_GREETING, _ORIENTATION = 0, 1
_OFFERS = ("offer", "offer_to_begin", "offer_gently", "offer_to_rest", "offer_to_end")
_LOW_MOODS = ("sad", "reluctant", "tired")
_CONFUSIONS = ("where", "mistaken", "other_year")
# These lines send the speaker to a carer for something that a program cannot do.
_REFERRALS = ("lost", "lost_more", "not_mine_more", "pain", "need", "strange")
# These lines ask to hear a story, and the next ones to hear more of anything.
_OPENINGS = (*SUBJECTS, "story", "aside", "about", "mistaken", "other_year")
_INVITATIONS = (*TROUBLES, *FOLLOW_UPS, *_OPENINGS, "more", "trouble_more", "extra")
# A turn of this length is a story, and so is a shorter one that gives no likely answer.
_STORY_LENGTH, _UNEXPECTED_STORY_LENGTH = 24, 12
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
        self._activity, self._turns, self._today = activity, turns, today or Today.in_zone()
        self._position = position = find_position(activity, turns)
        self._language = _choose_language(activity, turns, position, language)
        self._variety = VARIETY_OF[self._language]
        self._session = activity.sessions[self._variety]
        self._last = len(self._session.steps) - 1
        self._index = _GREETING
        if position:
            # The session may be of another length in the language that the speaker has turned to.
            is_goodbye = position.step == len(activity.sessions[position.variety].steps) - 1
            self._index = self._last if is_goodbye else min(position.step, self._last - 1)
        self._step = self._session.steps[self._index]

        unanswered = list(takewhile(lambda turn: turn.role == "speaker", reversed(turns)))
        self._cues = Cues("\n".join(turn.text for turn in reversed(unanswered)))
        said = {i: Wording(turn.text) for i, turn in enumerate(turns) if turn.role == "listener"}
        self._said = list(said.values())
        # What the listener has said while it stayed, since the prompt or an extra question.
        since = [i for i in said if position and i > position.turn]
        extras = [i for i in since if has_line(said[i], "extra", "chat_on")]
        since = [i for i in since if i >= max(extras, default=0)]
        self._since = [said[i] for i in since]
        self._after_alert = any(
            is_alert_reply(turns[i].text) or has_line(said[i], "after_alert")
            for i in (since if position else list(said)[-1:])
        )
        self._stopped = any(has_line(t, "stop", "stop_troubled", "stop_quiet") for t in self._since)
        self._troubles = [name for turn in self._since for name in TROUBLES if has_line(turn, name)]

    @property
    def step(self) -> int:
        """Where the session stands before this turn."""
        return self._index + 1

    def hold(self, text: str) -> ActivityTurn:
        """Say an emergency's reply, and keep the session where it is."""
        return self._turn([text], [], finished=self._is_over)

    def lead(self) -> ActivityTurn:
        cues = self._cues
        if self._is_asking and (answer := cues.button(self._step.answers)):
            return self._move_on(answer.reply)
        trouble = cues.first_of(TROUBLES)
        if cues.asks_to_stop and not self._is_over:
            return self._hear_stop(trouble)
        is_willing = self._is_greeting and cues.first_of(["yes", "go_on"])
        if is_willing and cues.has("eager") and trouble in (None, "lonely"):
            return self._move_on(self._line("eager"))
        if trouble:
            return self._stay(self._line(trouble))
        if self._asks_to_go_on:
            return self._hear_go_on()
        if self._after_alert:
            return self._stay(self._line("after_alert"))
        if cues.has("searching") and self._position and not self._answers:
            if self._is_fresh and self._step.answers:
                return self._ask(self._index, self._line("searching"))
            return self._stay(self._line("searching_alone"))
        if question := self._question():
            return self._stay(self._answer_in_passing(), self._line(question))
        if not self._position:
            return self._ask(_GREETING, self._line("thanks") if self._is_story else "")
        if self._is_over and cues.length < _STORY_LENGTH:
            return self._stay(self._line("after_goodbye"))
        if self._is_story:
            return self._hear_story()
        if cues.has("again"):
            return self._repeat()
        if not cues.tokens and (turn := self._hear_silence()):
            return turn
        if self._just_said(*_OFFERS) or self._is_greeting:
            return self._hear_consent()
        return self._hear_answer() if self._is_asking else self._hear_more()

    # What the speaker's turn is, and what it follows.

    @property
    def _is_over(self) -> bool:
        return self._stopped or self._index == self._last

    @property
    def _is_fresh(self) -> bool:
        """Whether the prompt is the last thing that the listener said."""
        return bool(self._position) and not self._since

    @property
    def _is_greeting(self) -> bool:
        return self._index == _GREETING and self._is_fresh

    @property
    def _is_asking(self) -> bool:
        """Whether the turn may answer the step, perhaps after a question of the speaker's own."""
        if not self._position or self._position.variety != self._variety or self._is_over:
            return False
        if self._is_fresh:
            return True
        was_asked = self._just_said(*QUESTIONS, "question") and not self._after_alert
        return was_asked and bool(self._cues.mentioned(self._step.answers))

    @property
    def _answers(self) -> list[Answer]:
        """The likely answers that the turn gives."""
        if not self._position or not self._is_asking:
            return []
        agrees = self._position.easier and self._cues.agrees
        wants_first = agrees or self._cues.has("first")
        mentioned = self._cues.mentioned(self._step.answers)
        return [*self._step.answers[:1]] if wants_first and not mentioned else mentioned

    @property
    def _asks_to_go_on(self) -> bool:
        """An "oh, go on" is a yes if a yes would answer, or if the speaker is seeking a word."""
        cues = self._cues
        is_seeking = self._is_fresh and has_line(self._said[-1], "searching")
        if self._index == self._last or self._answers or (is_seeking and cues.is_bare_yes):
            return False
        return cues.has("go_on") and cues.length < _STORY_LENGTH

    @property
    def _is_story(self) -> bool:
        cues = self._cues
        if (self._answers or cues.yes_or_no) and (cues.has("personal") or cues.named):
            return True
        if self._answers or cues.yes_or_no or cues.stuck or cues.has("again"):
            return cues.length >= _STORY_LENGTH
        return cues.length >= _UNEXPECTED_STORY_LENGTH or cues.is_aside

    def _question(self) -> str | None:
        """Name the question that the speaker put. "Is it tea?" is an answer, given shyly."""
        cues = self._cues
        if name := cues.first_of(QUESTIONS):
            return name
        is_yes = cues.has("yes") and cues.length < _UNEXPECTED_STORY_LENGTH
        is_other = self._answers or cues.is_empty or cues.stuck or cues.has("again") or is_yes
        return "question" if cues.is_question and not is_other else None

    def _just_said(self, *names: str) -> bool:
        titles = [session.title for session in self._activity.sessions.values()]
        return any(has_line(turn, *names, titles=titles) for turn in self._since[-1:])

    @property
    def _has_declined(self) -> bool:
        """Someone who said no to going on is not asked again."""
        return any(has_line(turn, "pause") for turn in self._since)

    # What to do about each.

    def _hear_stop(self, trouble: str | None) -> ActivityTurn:
        if self._after_alert or {trouble, *self._troubles} - {None, "tired", "reluctant"}:
            return self._stop("stop_troubled")
        if self._just_said("extra", "chat_on", "offer_to_end"):
            return self._move_on(self._line("go_on"))
        return self._stop("stop")

    def _hear_go_on(self) -> ActivityTurn:
        """In the middle of a trouble "oh, go on" may be giving in, so only the button is enough."""
        if not self._position:
            return self._ask(_GREETING)
        is_button = self._cues.button([Answer((BUTTONS[self._variety]["go_on"],), "")])
        is_unsettled = self._troubles or any(has_line(turn, *_CONFUSIONS) for turn in self._since)
        was_staying = self._just_said(*_INVITATIONS, "where", "wait", "wait_for_help")
        if is_unsettled and was_staying and not is_button:
            return self._offer(self._line("check"), is_asked_for=True)
        return self._go_on()

    def _hear_answer(self) -> ActivityTurn:
        cues, answers = self._cues, self._answers
        if len(answers) == 1 and cues.has("first"):
            return self._ask(self._next, self._line("first"), answers[0].reply)
        if answers:
            return self._move_on(answers[0].reply if len(answers) == 1 else self._step.other)
        if cues.stuck:
            stuck = cues.stuck
        elif cues.is_negative or cues.has("no"):
            return self._move_on(self._line("declined"))
        elif cues.is_empty or cues.is_bare_yes:
            stuck = "brief" if cues.tokens else "silence"
        else:
            return self._move_on(self._step.other)
        if self._position and self._position.easier:
            return self._move_on(self._line("let_go"))
        return self._ask(self._index, self._line(stuck), easier=True)

    def _hear_consent(self) -> ActivityTurn:
        """The greeting asks whether to begin, and an offer whether to go on or to finish."""
        cues = self._cues
        is_vague = not cues.has("yes") and (cues.is_empty or cues.stuck)
        if cues.yes_or_no == "no" and self._is_fresh:
            return self._stop("stop")
        if cues.yes_or_no == "no" or (cues.is_negative and not is_vague and not cues.has("yes")):
            return self._stay(self._line("pause" if self._next < self._last else "chat_on"))
        if not is_vague and not cues.has("yes"):
            return self._hear_story()
        if self._just_said("offer_to_rest", "offer_to_end"):
            return self._hear_stop(None)
        if is_vague and self._troubles:
            return self._stay(self._line("pause"))
        if is_vague:
            return self._go_on("reassure")
        return self._go_on("go_on" if cues.length < _UNEXPECTED_STORY_LENGTH else "thanks")

    def _hear_story(self) -> ActivityTurn:
        """Stay with it. Only a long, untroubled story gets an offer, at its third turn."""
        cues = self._cues
        for name in FOLLOW_UPS:
            if self._just_said(name.removesuffix("_more")):
                return self._stay(self._line(name))
        if self._troubles:
            return self._stay(self._line("trouble_more"))
        if subject := cues.first_of(SUBJECTS):
            return self._stay(self._answer_in_passing(), self._line(subject))
        is_short = cues.length < _UNEXPECTED_STORY_LENGTH and not self._answers
        if not is_short and self._just_said(*_OPENINGS):
            return self._stay(self._line("story_thanks"), self._line("more"))
        may_offer = not (is_short or self._has_declined or self._is_over)
        if may_offer and self._just_said("more", *FOLLOW_UPS):
            return self._offer(self._line("story_thanks"))
        name = "about" if cues.named else "aside" if is_short else "story"
        return self._stay(self._answer_in_passing(), self._line(name))

    def _hear_more(self) -> ActivityTurn:
        """Hear a short turn while staying, or one in another language than the prompt's."""
        cues = self._cues
        if self._is_fresh:
            return self._move_on(self._line("thanks"))
        if not (cues.is_empty or cues.yes_or_no or cues.stuck):
            return self._hear_story()
        if self._has_declined:
            return self._stay(self._line("listening"))
        if cues.yes_or_no == "yes" and self._just_said(*_REFERRALS):
            return self._stay(self._line("wait_for_help"))
        # A yes to "tell me more" may be the start of it. A story is waited for only once.
        may_wait = self._troubles or not any(has_line(turn, "wait") for turn in self._since)
        if may_wait and cues.yes_or_no != "no" and self._just_said(*_INVITATIONS):
            return self._stay(self._line("wait"))
        return self._offer(self._line("no_hurry"))

    def _hear_silence(self) -> ActivityTurn | None:
        """The first silences after a prompt are left to be heard as answers."""
        quiet = takewhile(
            lambda turn: turn.role == "listener" or not tokenize(turn.text), reversed(self._turns)
        )
        silences = sum(turn.role == "listener" for turn in quiet)
        if silences > _SILENCES_BEFORE_ASKING:
            return self._stop("stop_quiet")
        if silences == _SILENCES_BEFORE_ASKING and not self._has_declined:
            return self._offer(self._line("no_hurry"))
        if self._is_greeting:
            return self._offer(self._line("no_hurry"))
        return None if self._is_fresh else self._stay(self._line("listening"))

    def _repeat(self) -> ActivityTurn:
        again = self._line("again")
        if self._position and self._is_fresh:
            description = self._step.picture.description if self._step.picture else ""
            return self._ask(self._index, again, description, easier=self._position.easier)
        if self._just_said(*_OFFERS):
            return self._offer(again)
        # The client wrote the history, so the last turn is said again from the written lines.
        names = filter(
            self._just_said, (*_INVITATIONS, *QUESTIONS, "question", "pause", "listening")
        )
        return self._stay(again, self._line(next(names, "aside"), again=True))

    def _answer_in_passing(self) -> str:
        answers = self._answers
        return answers[0].reply if len(answers) == 1 else ""

    # The turns that the leader can take.

    @property
    def _next(self) -> int:
        """The next step's index. Someone who has spoken of pain is asked for no movement."""
        steps, later = self._session.steps, range(self._index + 1, self._last + 1)
        if steps[later[0]].movement and any(
            Cues(turn.text).has("pain") for turn in self._turns if turn.role == "speaker"
        ):
            return next(index for index in later if not steps[index].movement)
        return later[0]

    def _move_on(self, reply: str) -> ActivityTurn:
        return self._ask(self._next, reply)

    def _go_on(self, name: str = "go_on") -> ActivityTurn:
        """Someone who asks for more is never told goodbye."""
        reply = self._line("resume" if self._troubles else name)
        if self._next < self._last:
            return self._move_on(reply)
        if sum(has_line(turn, "extra") for turn in self._said) < len(LINES["extra"][self._variety]):
            return self._turn([reply, self._line("extra")], ["stop", "go_on"])
        return self._turn([self._line("chat_on")], ["stop"])

    def _ask(self, index: int, *before: str, easier: bool = False) -> ActivityTurn:
        step = self._session.steps[index]
        if easier or index == _GREETING:
            buttons = ["yes", "no", "unsure", "stop"] if easier else ["begin", "not_now"]
        else:
            buttons = [*(answer.words[0] for answer in step.answers), "unsure", "stop"]
        today = self._today.describe(self._variety) if index == _ORIENTATION and not easier else ""
        texts = [*before, today, step.easier if easier else step.prompt]
        return self._turn(texts, buttons, index, step.picture, finished=index == self._last)

    def _stay(self, *texts: str) -> ActivityTurn:
        return self._turn(texts, ["go_on", "stop"], finished=self._is_over)

    def _offer(self, reply: str, is_asked_for: bool = False) -> ActivityTurn:
        """Someone in low spirits is offered a rest, so that a weary yes does not start more."""
        if self._troubles and self._troubles[-1] in _LOW_MOODS and not is_asked_for:
            return self._turn([reply, self._line("offer_to_rest")], ["stop", "go_on"])
        if self._troubles:
            offer = "offer_gently"
        elif self._index == _GREETING:
            offer = "offer_to_begin"
        else:
            offer = "offer" if self._next < self._last or is_asked_for else "offer_to_end"
        return self._turn([reply, self._line(offer)], ["begin", "not_yet", "stop"])

    def _stop(self, name: str) -> ActivityTurn:
        return self._turn([self._line(name)], [], finished=True)

    def _line(self, name: str, again: bool = False) -> str:
        title = self._session.title
        lines = [line.replace("{title}", title) for line in LINES[name][self._variety]]
        line = choose_line(lines, self._said, again)
        blanks: dict[str, Callable[[], str]] = {
            "{today}": lambda: self._today.describe(self._variety),
            "{year}": lambda: str(self._today.day.year),
            "{lunar}": lambda: self._in_script(self._today.lunar),
            "{first}": lambda: self._step.answers[0].words[0],
            "{named}": lambda: self._in_script(self._named(1 + again + (name in FOLLOW_UPS))),
        }
        for blank, fill in blanks.items():
            if blank in line:
                line = line.replace(blank, fill())
        return line

    def _named(self, turns: int) -> str:
        """Say who was named in the speaker's last ``turns``, as the listener would call them."""
        words = NAMED[self._variety]
        for turn in [turn for turn in self._turns if turn.role == "speaker"][-turns:]:
            if named := Cues(turn.text).named:
                kind, word = named
                return words["kin"].format(word.lower()) if kind == "kin" else word
        return words["nobody"]

    def _in_script(self, text: str) -> str:
        return in_script(text, "traditional") if self._variety == "yue" else text

    def _turn(
        self,
        texts: Sequence[str],
        buttons: Sequence[str],
        index: int | None = None,
        picture: Picture | None = None,
        finished: bool = False,
    ) -> ActivityTurn:
        language, space = self._language, " " if self._variety == "en" else ""
        labels = (BUTTONS[self._variety].get(button, button) for button in buttons)
        return ActivityTurn(
            text=space.join(written_in(text, language) for text in texts if text),
            language=language,
            id=self._activity.id,
            step=(self._index if index is None else index) + 1,
            steps=self._last + 1,
            finished=finished,
            answers=() if finished else tuple(written_in(label, language) for label in labels),
            picture=picture,
        )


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
