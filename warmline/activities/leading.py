"""Leading a session: answer what the speaker said, and then move on or stay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from corpora.conversation import Turn
from warmline.activities.activity import VARIETY_OF, Activity, Answer, Picture, written_in
from warmline.activities.cues import QUESTIONS, TROUBLES, Cues
from warmline.activities.lines import BUTTONS, freshest, has_line
from warmline.activities.orientation import Today
from warmline.activities.position import Position, Wording, find_position
from warmline.language import HAN, Language, is_cantonese, language_of, script_of, tokenize

_GREETING, _ORIENTATION = 0, 1
_OFFERS = ("offer", "offer_to_end")
# A turn of this length is a story, and so is a shorter one that gives no likely answer.
_STORY_LENGTH, _UNEXPECTED_STORY_LENGTH = 24, 12
# After this many silences in a row the session asks whether to go on, and after one more it ends.
_SILENCES_BEFORE_ASKING = 3
# A yes that is shorter than this says nothing else.
_BARE_YES_LENGTH = 5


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
        # What the listener has said since the prompt, while it stayed.
        since = [i for i in said if position and i > position.turn]
        self._since = [said[i] for i in since]
        self._after_alert = any(
            is_alert_reply(turns[i].text) or has_line(said[i], "after_alert")
            for i in (since if position else list(said)[-1:])
        )
        self._stopped = any(has_line(t, "stop", "stop_troubled", "stop_quiet") for t in self._since)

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
            is_troubled = self._after_alert or trouble not in (None, "tired")
            return self._stop("stop_troubled" if is_troubled else "stop")
        if trouble:
            return self._stay(self._line(trouble))
        if cues.has("go_on") and self._index < self._last:
            return self._move_on(self._line("go_on")) if self._position else self._ask(_GREETING)
        if self._after_alert:
            return self._stay(self._line("after_alert"))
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
        if self._just_said(*_OFFERS) or (self._index == _GREETING and self._is_fresh):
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
        agrees = self._position.easier and self._cues.yes_or_no == "yes"
        wants_first = agrees or self._cues.has("first")
        mentioned = self._cues.mentioned(self._step.answers)
        return [*self._step.answers[:1]] if wants_first and not mentioned else mentioned

    @property
    def _is_story(self) -> bool:
        cues = self._cues
        if self._answers and cues.has("personal"):
            return True
        if self._answers or cues.yes_or_no or cues.first_of(["unsure", "again"]):
            return cues.length >= _STORY_LENGTH
        return cues.length >= _UNEXPECTED_STORY_LENGTH or cues.is_aside

    def _question(self) -> str | None:
        """Name the question that the speaker put. "Is it tea?" is an answer, given shyly."""
        cues = self._cues
        if name := cues.first_of(QUESTIONS):
            return name
        is_other = self._answers or cues.is_empty or cues.first_of(["again", "unsure"])
        is_other = is_other or (cues.has("yes") and cues.length < _UNEXPECTED_STORY_LENGTH)
        return "question" if cues.is_question and not is_other else None

    def _just_said(self, *names: str) -> bool:
        titles = [session.title for session in self._activity.sessions.values()]
        return any(has_line(turn, *names, titles=titles) for turn in self._since[-1:])

    @property
    def _has_declined(self) -> bool:
        """Someone who said no to going on is not asked again."""
        return any(has_line(turn, "pause") for turn in self._since)

    # What to do about each.

    def _hear_answer(self) -> ActivityTurn:
        cues, answers = self._cues, self._answers
        if answers:
            return self._move_on(answers[0].reply if len(answers) == 1 else self._step.other)
        if cues.has("unsure"):
            stuck = "unsure"
        elif cues.is_negative or cues.has("no"):
            return self._move_on(self._line("declined"))
        elif cues.is_empty or (cues.has("yes") and cues.length < _BARE_YES_LENGTH):
            stuck = "brief" if cues.tokens else "silence"
        else:
            return self._move_on(self._step.other)
        if self._position and self._position.easier:
            return self._move_on(self._line("let_go"))
        return self._ask(self._index, self._line(stuck), easier=True)

    def _hear_consent(self) -> ActivityTurn:
        """The greeting asks whether to begin, and an offer whether to go on."""
        cues = self._cues
        if cues.yes_or_no == "no" and self._is_fresh:
            return self._stop("stop")
        if cues.has("unsure") or cues.is_empty:
            return self._move_on(self._line("reassure" if self._next < self._last else "go_on"))
        if cues.has("no") or cues.is_negative:
            return self._stay(self._line("pause"))
        is_bare = cues.has("yes") and cues.length < _UNEXPECTED_STORY_LENGTH
        return self._move_on(self._line("go_on" if is_bare else "thanks"))

    def _hear_story(self) -> ActivityTurn:
        """Ask for more of a story once, and after that offer to go on."""
        is_new = not self._since or self._just_said(*_OFFERS, *TROUBLES, *QUESTIONS)
        is_short = self._cues.length < _UNEXPECTED_STORY_LENGTH and not self._answers
        if is_new or self._has_declined or self._is_over:
            return self._stay(
                self._answer_in_passing(), self._line("aside" if is_short else "story")
            )
        return self._offer(self._line("thanks" if is_short else "story_thanks"))

    def _hear_more(self) -> ActivityTurn:
        """Hear a short turn while staying, or one in another language than the prompt's."""
        if self._is_fresh:
            return self._move_on(self._line("thanks"))
        if self._has_declined:
            return self._stay(self._line("listening"))
        cues = self._cues
        is_bare = cues.is_empty or cues.yes_or_no or cues.has("unsure")
        return self._offer(self._line("no_hurry" if is_bare else "thanks"))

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
        return None if self._is_fresh else self._stay(self._line("listening"))

    def _repeat(self) -> ActivityTurn:
        again = self._line("again")
        if self._position and self._is_fresh:
            description = self._step.picture.description if self._step.picture else ""
            return self._ask(self._index, again, description, easier=self._position.easier)
        if self._just_said(*_OFFERS):
            return self._offer(again)
        # The client wrote the history, so only the gist of the last turn is said again.
        names = filter(self._just_said, (*TROUBLES, *QUESTIONS, "question", "pause", "listening"))
        return self._stay(again, self._line(next(names, "aside")))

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

    def _offer(self, reply: str) -> ActivityTurn:
        offer = self._line("offer" if self._next < self._last else "offer_to_end")
        return self._turn([reply, offer], ["begin", "not_yet", "stop"])

    def _stop(self, name: str) -> ActivityTurn:
        return self._turn([self._line(name)], [], finished=True)

    def _line(self, name: str) -> str:
        line = freshest(name, self._variety, self._said, self._session.title)
        if "{today}" in line:
            line = line.replace("{today}", self._today.describe(self._variety))
        return line.replace("{year}", str(self._today.day.year))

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
