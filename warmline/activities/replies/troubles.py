"""Replying to distress or a need, and after an alert."""

from warmline.activities.composer import Composer
from warmline.activities.context import TurnContext
from warmline.activities.replies.questions import about_time
from warmline.activities.turn import ActivityTurn


def comfort(now: TurnContext, say: Composer, trouble: str) -> ActivityTurn:
    """The trouble's line names the feeling, so the speaker's words are not said back."""
    # "Are we writing? Where's my pen?" needs to hear that no pen is needed.
    if trouble == "lost" and now.is_fresh and len(now.reflection.questions) > 1:
        return say.stay(say.line("nothing_needed"))
    # A question that comes with a trouble is still answered, but the feeling comes first.
    late = now.cues.first_of(["late"])
    if now.cues.has("time") and not late:
        answer = about_time(say)
    else:
        answer = say.line("date" if now.cues.has("day") else now.cues.first_of(["who"]))
    # The lines for seeking and for waiting are much alike.
    if trouble == "waiting" and now.just_said("seek"):
        trouble = "waiting_more"
    opening = now.topic if trouble == "duty" else None
    return say.stay(say.line(late), say.line(trouble), answer, say.line(opening))


def follow_alert(now: TurnContext, say: Composer) -> ActivityTurn:
    """Wait until all is well, and then return to any story that the alert broke into."""
    if not now.is_all_clear:
        return say.stay(say.line("after_alert"))
    if now.need() == "fire":
        return say.stay(say.line("fire"))
    if story := say.echo.interrupted():
        return say.stay(say.line("all_clear"), story, say.line("back_to_story"))
    return say.stay(say.line("all_clear"), say.line("pick_up"))
