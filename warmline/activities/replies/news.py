"""Replying to news: a story, a reason, an answer of the speaker's own, or any other remark."""

from warmline.activities.composer import Composer
from warmline.activities.context import REMARK_LENGTH, STORY_LENGTH, TurnContext
from warmline.activities.cues import REACTIONS, Cues
from warmline.activities.lines import FOLLOW_UPS, OPENINGS
from warmline.activities.position import Wording
from warmline.activities.replies.questions import only_talk
from warmline.activities.turn import ActivityTurn

# An untroubled story is asked for more this often, before the session offers to go on.
_STORY_TURNS = 2
# A written reply that has this share of its bigrams from the speaker's turn would only repeat it.
_REPEATING_SHARE = 0.1
# These lines suit any news, so only the speaker's own words can show that it was heard.
_GENERAL = ("story", "aside", "more", "anything_more", "on_mind", "trouble_more", "concern")
# These drop the step, so an offer follows.
_DROPPING = ("not_keen", "never_did", "not_for_them", "gave_up")


def listen(now: TurnContext, say: Composer) -> ActivityTurn:
    """Stay with the news, unless it is an answer with a few light words."""
    cues, echo = now.cues, say.echo
    if now.is_light_remark and now.is_at_question:
        if cues.has("preference") and not now.answers:
            return say.move_on(echo.retold(), now.step.other)
        is_own = now.subject or now.is_memory or Cues(now.reflection.statement).has("speaker")
        if now.has_answered and not is_own and (retold := echo.retold()):
            reply = now.answers[0].reply
            repeats = Wording(now.whole.statement).share_of(reply) >= _REPEATING_SHARE
            return say.move_on(retold, say.line("well_put") if repeats else reply)
    if now.is_over and now.subject in (None, "kind", *REACTIONS):
        return say.stay(echo.retold(), say.line("after_goodbye"))
    name = _line_for(now)
    if name == "kind":
        return say.stay(say.line(name))
    if name == "just_talk":
        return only_talk(now, say)
    if name in _DROPPING:
        return say.offer(say.line(name))
    if name in ("concern", "on_mind") and now.topic:
        return say.stay(say.line(name if name == "concern" else None), say.line(now.topic))
    said_back = echo.with_reply()
    if name in _GENERAL and not said_back:
        said_back = echo.acknowledged() or say.line(None if name == "concern" else "i_see")
    elif name in FOLLOW_UPS:
        said_back = echo.acknowledged()
    is_long = now.just_said("more") and now.times_said("more") >= _STORY_TURNS
    if name == "more" and is_long and not (now.has_declined or now.is_over):
        return say.offer(said_back, say.line("story_thanks"))
    return say.stay(said_back, say.line(name))


def _line_for(now: TurnContext) -> str:
    return _by_subject(now) or _for_objection(now) or _invitation(now)


def _by_subject(now: TurnContext) -> str | None:
    """A trouble or a hardship colours what comes after it, so that gets no cheery reaction."""
    # Once they were asked for a comfort, the trouble is not brought back.
    if now.has_said("stay_on") and not now.just_said(*now.troubles):
        return now.subject
    if now.troubles and now.subject not in ("glad", "concern", "hardship"):
        more = f"{now.troubles[-1]}_more"
        return more if more in FOLLOW_UPS and not now.just_said(more) else "trouble_more"
    is_cheery = now.subject in REACTIONS and now.subject not in ("glad", "cherished")
    if now.is_heavy and not now.just_said("glad") and (is_cheery or not now.subject):
        return "trouble_more"
    return now.subject


def _for_objection(now: TurnContext) -> str | None:
    """Name the line for words against the theme, or against the step that was just asked."""
    cues = now.cues
    is_curt = cues.is_negative and cues.length < REMARK_LENGTH
    if now.is_greeting and (is_curt or cues.has("not_keen")):
        return "not_keen"
    if not (now.is_at_question and cues.is_negative):
        return None
    if now.step.movement:
        return "no_strain"
    if now.answers:
        if cues.first_of(["chewing", "walking"]):
            return "suits_them"
        return None if now.is_memory or cues.has("personal") else "good_reason"
    if cues.length >= STORY_LENGTH:
        return None
    if limit := cues.first_of(["chewing", "walking", "unable"]):
        return limit
    if now.is_unsettled:
        return "just_talk"
    if now.reflection.news < REMARK_LENGTH:
        return cues.first_of(["never_did", "gave_up"]) or "not_for_them"
    return None


def _invitation(now: TurnContext) -> str:
    """Name a line that asks to hear more, for news whose subject is not known."""
    cues, is_short = now.cues, now.reflection.news < REMARK_LENGTH
    is_chat = now.answers or cues.has("preference") or now.has_said("drawing", "story", *REACTIONS)
    if now.is_unsettled and not (now.is_memory or is_chat):
        return "on_mind"
    if now.just_said(*OPENINGS, "more", "anything_more", "all_clear"):
        return "anything_more" if is_short or cues.is_negative else "more"
    if not is_short:
        return "story"
    is_about_them = cues.is_negative or cues.first_of(["speaker", "personal"])
    is_own = now.is_at_question and not (now.answers or is_about_them)
    return "own_answer" if is_own and cues.length < REMARK_LENGTH else "aside"
