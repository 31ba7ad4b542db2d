"""Replying to an answer to the step's question, or to the lack of one."""

from warmline.activities.composer import Composer
from warmline.activities.context import TurnContext
from warmline.activities.turn import ActivityTurn

# For someone who is still stuck at the easier question. The default is `let_go`.
_LETTING_GO = {"no_preference": "let_be", "lukewarm": "lukewarm"}


def accept(now: TurnContext, say: Composer) -> ActivityTurn:
    """Reply to a turn with no news in it."""
    cues, answers = now.cues, now.answers
    if len(answers) == 1:
        # "Go on then" gives no opinion, and only asks the session to speak.
        opening = "chosen" if cues.has("first") else "invited" if cues.has("go_on") else None
        return say.move_on(say.line(opening), answers[0].reply)
    if answers or (cues.has("all") and not (cues.is_negative or cues.stuck)):
        return say.move_on(now.step.other)
    if cues.stuck and cues.has("never_did"):
        return say.offer(say.line("never_did"))
    # The easier question offers the first answer, so it is not for someone who dislikes that.
    if cues.stuck and not cues.rejects(now.step.answers[:1]):
        return _make_easier(now, say, cues.stuck)
    if cues.has("no") and not (now.was_easier or now.is_last_question):
        return say.offer(say.line("refused"))
    if cues.has("closing"):
        return say.move_on(say.line("let_go"))
    if cues.is_negative or cues.has("no"):
        return say.move_on(say.line("declined"))
    return _make_easier(now, say, "silence" if cues.is_empty and not cues.agrees else "brief")


def cue_word(now: TurnContext, say: Composer) -> ActivityTurn:
    """Help someone who is searching for a word. The question names its likely answers."""
    if now.is_fresh and now.step.answers:
        return say.ask(now.index, say.line("searching"))
    return say.stay(say.line("searching_alone"))


def _make_easier(now: TurnContext, say: Composer, reason: str) -> ActivityTurn:
    if now.was_easier:
        return say.move_on(say.line(_LETTING_GO.get(reason, "let_go")))
    return say.ask(now.index, say.line(reason), easier=True)
