"""Leading a session: answer what the speaker said, and then move on or stay.

It moves on when it can account for every word of a turn, or is asked to. Anything more is news,
which it stays with. `TurnContext` reads the conversation, `lead` picks the kind of reply,
a function in `replies/` chooses its lines, and `Composer` makes them a turn.
"""

from collections.abc import Sequence

from corpora.conversation import Turn
from warmline.activities.activity import Activity
from warmline.activities.composer import Composer
from warmline.activities.context import STORY_LENGTH, TurnContext
from warmline.activities.orientation import Today
from warmline.activities.replies import answers, news, pacing, questions, troubles
from warmline.activities.state import GREETING
from warmline.activities.turn import ActivityTurn
from warmline.alerts.replies import AlertReplies
from warmline.language import Language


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
        alerts: AlertReplies,
    ) -> None:
        self._now = TurnContext(activity, turns, language, alerts)
        self._say = Composer(activity.id, self._now, today or Today.in_zone())

    @property
    def step(self) -> int:
        """Where the session stands before this turn."""
        return self._now.index + 1

    def hold(self, text: str) -> ActivityTurn:
        """Say an emergency's reply, and keep the session where it is."""
        return self._say.turn([text], [], finished=self._now.is_over)

    def lead(self) -> ActivityTurn:
        """The first case that fits is answered, so the most pressing come first."""
        now, say, cues = self._now, self._say, self._now.cues
        if now.is_asking and (answer := cues.button(now.step.answers)):
            return say.move_on(answer.reply)
        if cues.asks_to_stop and not now.is_over:
            return pacing.stop(now, say)
        if now.is_eager:
            return say.move_on(say.line("keen" if cues.has("keen") else "eager"))
        if now.trouble:
            return troubles.comfort(now, say, now.trouble)
        if now.presses_for_help:
            return say.stay(say.line("cannot_do"))
        if now.asks_to_go_on:
            return pacing.go_on(now, say)
        if now.after_alert:
            return troubles.follow_alert(now, say)
        if cues.has("searching") and now.position and not now.answers:
            return answers.cue_word(now, say)
        if now.question:
            return questions.answer(now, say, now.question)
        if not now.position:
            return say.ask(GREETING, say.echo.acknowledged())
        if cues.has("again") and cues.length < STORY_LENGTH and not now.is_over:
            return questions.repeat(now, say)
        if now.reflection.news and not now.is_chatty_yes:
            return news.listen(now, say)
        if now.is_over:
            return say.stay(say.line("after_goodbye"))
        if not cues.tokens and (turn := pacing.after_silence(now, say)):
            return turn
        if now.asked_consent:
            return pacing.after_offer(now, say)
        if now.is_asking:
            return answers.accept(now, say)
        return pacing.after_staying(now, say)
