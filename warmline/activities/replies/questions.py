"""Answering the speaker's own questions, truly."""

from warmline.activities.composer import Composer
from warmline.activities.context import TurnContext
from warmline.activities.cues import PLANS, QUESTIONS, Cues
from warmline.activities.lines import INVITATIONS, OFFERS
from warmline.activities.orientation import MAX_DAYS_TO_FESTIVAL
from warmline.activities.turn import ActivityTurn

# A festival's season lasts this many days after it.
_FESTIVE_DAYS = 12
# These lines have no answer to give, so the question's topic is taken up instead.
_UNANSWERED = ("question", "only_chat")
_REPEATABLE = (
    *(*INVITATIONS, *QUESTIONS, *_UNANSWERED, "just_talk", "pause", "listening", "wait"),
    *("wait_for_help", "cannot_do", "stay_on", "small_comfort", "hand_over", "comfort", "chat_on"),
    *("all_clear", "fire", "hour", "picture", "imagined", "nothing_needed", "no_strain"),
    *("question_troubled", "festival_today", "festival_past", "searching_alone"),
)


def answer(now: TurnContext, say: Composer, name: str) -> ActivityTurn:
    """``name`` is the question's, from `TurnContext.question`."""
    if name in ("drawing", "picture"):
        return _about_picture(now, say, name)
    if name == "about_step":
        return say.stay(say.echo.retold(), now.asked_about[0].reply, say.line(name))
    if name == "time":
        return say.stay(say.echo.with_reply(), about_time(say))
    if name == "just_talk":
        return only_talk(now, say)
    if name == "question" and now.troubles:
        return say.stay(say.line("question_troubled"))
    reply = say.line(_nearness(now, say) if name == "festival" else name)
    # "Is it Christmas? I haven't done my cards" brings a worry too.
    is_worried = now.subject == "concern" and name in ("day", "festival", "weather")
    if now.topic and (is_worried or name in _UNANSWERED):
        return say.stay(reply, say.line(now.topic))
    return say.stay(say.echo.with_reply(), reply, say.line("thoughtful" if is_worried else None))


def about_time(say: Composer) -> str:
    return say.line("time" if say.today.hour is None else "hour")


def only_talk(now: TurnContext, say: Composer) -> ActivityTurn:
    """Reassure someone who took a step for a real plan, first about the plan that they name."""
    plan = next(filter(now.cues.mentions, PLANS), None)
    return say.stay(say.line(plan), say.line("just_talk"))


def repeat(now: TurnContext, say: Composer) -> ActivityTurn:
    again = say.line("louder" if now.cues.has("louder") else "again")
    if now.is_fresh:
        picture = now.shown_picture
        description = picture.description if picture and now.cues.mentions("unseen") else ""
        return say.ask(now.index, again, description, easier=now.was_easier)
    if now.just_said(*OFFERS):
        return say.offer(again)
    # The client wrote the history, so the last turn is said again from the written lines.
    name = next(filter(now.just_said, _REPEATABLE), "aside")
    return say.stay(again, say.line(name, again=True))


def _about_picture(now: TurnContext, say: Composer, name: str) -> ActivityTurn:
    """A `drawing` was taken for a place or person that they know, a `picture` for a real thing."""
    picture = now.step.picture
    if name == "drawing" or not picture:
        # Only someone who asks is told that it is not what they think.
        texts = [
            say.echo.retold(),
            say.line("reminded" if now.cues.named else None),
            say.line("likeness" if now.cues.is_question else "drawing"),
        ]
    elif now.disowns_picture:
        texts = [say.line("not_yours"), say.line("picture")]
    else:
        texts = [say.line("picture"), picture.description]
        if others := [q for q in now.reflection.questions if not Cues(q).has("pointing")]:
            texts += [say.echo.question(others[-1]), say.line("unknown")]
    return say.stay(*texts, picture=picture)


def _nearness(now: TurnContext, say: Composer) -> str:
    """Name the line for the festival that was asked about."""
    days = say.today.days_to(now.cues.festival)
    if days == 0:
        return "festival_today"
    if 1 < days <= MAX_DAYS_TO_FESTIVAL:
        return "festival_soon"
    return "festival_past" if -_FESTIVE_DAYS <= days < 0 else "festival"
