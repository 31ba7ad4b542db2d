"""Deciding whether to go on, wait or stop, when the speaker has brought nothing new."""

from warmline.activities.composer import Composer
from warmline.activities.context import TurnContext
from warmline.activities.lines import INVITATIONS, OPENINGS
from warmline.activities.state import GREETING
from warmline.activities.turn import ActivityTurn

# These lines send the speaker to a carer for something that a program cannot do.
_REFERRALS = (
    *("ring", "taken", "taken_more", "lost", "not_mine_more"),
    *("pain", "thirsty", "need", "strange", "sad", "request", "fire"),
)
# Someone who declined to go on is kept company this often, and then offered a rest.
_QUIET_TURNS = 2
# After this many silences in a row the session asks whether to go on, and after one more it ends.
_SILENCES_BEFORE_ASKING = 3


def stop(now: TurnContext, say: Composer) -> ActivityTurn:
    said_back = say.echo.retold()
    if now.after_alert or {now.trouble, *now.troubles} - {None, "tired", "reluctant"}:
        return say.stop(said_back, say.line("stop_troubled"))
    is_done = now.is_last_question and now.just_said("offer_to_rest") and not now.troubles
    if is_done or now.just_said("chat_on", "offer_to_end"):
        return say.move_on(said_back or say.line("go_on"))
    return say.stop(said_back, say.line("stop"))


def go_on(now: TurnContext, say: Composer) -> ActivityTurn:
    """Just after a wish to go home, a spoken "oh, go on" may be giving in, so it is checked."""
    if not now.position:
        return say.ask(GREETING)
    is_homesick = "home" in now.troubles and now.just_said("home", "home_more", "dread", "wait")
    if is_homesick and not now.pressed_go_on:
        return say.offer(say.line("check"))
    was_invited = now.just_said(*INVITATIONS) and not now.just_said(*_REFERRALS, "noisy")
    if was_invited and now.cues.has("your_turn"):
        return _proceed(now, say, "my_turn")
    return _proceed(now, say, "thanks" if was_invited and now.cues.has("closing") else "go_on")


def after_offer(now: TurnContext, say: Composer) -> ActivityTurn:
    """The greeting asks whether to begin, and an offer whether to go on or to finish."""
    cues = now.cues
    if cues.yes_or_no == "no" and now.is_greeting:
        return say.stop(say.line("stop"))
    is_willing = cues.agrees or cues.has("yes")
    if now.is_greeting and cues.has("not_keen") and not is_willing:
        return say.offer(say.line("not_keen"))
    if cues.yes_or_no == "no" or (cues.is_negative and not (cues.stuck or is_willing)):
        return say.stay(say.line("chat_on" if now.is_last_question else "pause"))
    if now.just_said("offer_to_rest", "offer_to_end"):
        return stop(now, say)
    # "Whatever" leaves it to the session, which goes on unless there is distress.
    if cues.stuck == "no_preference":
        if now.is_distressed:
            return say.stay(say.line("let_be"), say.line("pause"))
    elif now.troubles and not is_willing:
        return say.stay(say.line("pause"))
    if cues.stuck == "daunted":
        # Doubting oneself is no yes.
        return say.offer(say.line("daunted"))
    if not is_willing and (cues.stuck or cues.is_empty):
        return _proceed(now, say, "reassure")
    return _proceed(now, say, "on_we_go" if now.reflection.news else "go_on")


def after_staying(now: TurnContext, say: Composer) -> ActivityTurn:
    """Reply to a turn with no news while staying, or in another language than the prompt's."""
    cues = now.cues
    if now.is_fresh:
        return say.move_on(say.line("thanks"))
    if now.has_declined:
        is_spent = now.just_said("listening") and now.times_said("listening") >= _QUIET_TURNS
        if is_spent and not now.is_distressed:
            return say.offer_rest()
        return say.stay(say.line("listening"))
    if cues.agrees and now.just_said(*_REFERRALS):
        return say.stay(say.line("wait_for_help"))
    is_light = not (now.troubles or now.is_heavy)
    if cues.has("closing"):
        reply = say.line("enough_said" if cues.is_negative else "thanks")
        is_unbegun = now.index == GREETING and cues.is_negative
        return say.move_on(reply) if is_light and not is_unbegun else say.offer(reply)
    if cues.yes_or_no == "no" or cues.stuck:
        return say.offer(say.line("enough_said"))
    # The greeting has already asked whether to begin.
    if now.may_ask_again or (now.index == GREETING and cues.agrees and is_light):
        return _proceed(now, say, "go_on")
    # A trouble is given one turn of quiet, unless they have already gone on to talk about it.
    is_hesitant = now.just_said("tired", "reluctant")
    if now.troubles and now.just_said(*now.troubles) and not (is_hesitant or now.has_said("wait")):
        return say.stay(say.line("wait"))
    # A sigh is no time to propose an end.
    if now.is_last_question and now.is_heavy and not (now.troubles or now.has_said("comfort")):
        return say.stay(say.line("comfort"))
    if now.is_last_question or now.just_said("wait", "wait_for_help"):
        return say.offer()
    return say.offer(say.line("any_time" if is_light and now.just_said(*OPENINGS) else "no_hurry"))


def after_silence(now: TurnContext, say: Composer) -> ActivityTurn | None:
    """Return None for the first silences after a prompt, which are taken as answers."""
    if now.silences > _SILENCES_BEFORE_ASKING:
        return say.stop(say.line("stop_troubled" if now.is_distressed else "stop_quiet"))
    if now.is_greeting or (now.silences == _SILENCES_BEFORE_ASKING and not now.has_declined):
        return say.offer(say.line("no_hurry"))
    return None if now.is_fresh else say.stay(say.line("listening"))


def _proceed(now: TurnContext, say: Composer, name: str) -> ActivityTurn:
    """Ask the next question. Someone who asks for more is never told goodbye."""
    said_back = say.echo.retold()
    is_heavy = (now.troubles or now.is_heavy) and name != "my_turn"
    caveat = "can_talk" if now.just_said("cannot_do", "wait_for_help") else None
    reply = say.line(caveat or ("resume" if is_heavy else name))
    if now.may_ask_again and not now.cues.has("skip"):
        return say.ask(now.index, said_back, reply, easier=True)
    if not now.is_last_question:
        return say.move_on(said_back, reply)
    if now.has_said("no_more") or now.just_said("offer_to_end", "offer_to_rest"):
        return say.turn([said_back, say.line("chat_on")], ["stop"])
    return say.offer(said_back, say.line(caveat if now.is_distressed else "no_more"))
