"""Choosing which of the speaker's words a turn says back, and how."""

from warmline.activities.context import REMARK_LENGTH, TurnContext
from warmline.activities.cues import REACTIONS, Cues
from warmline.activities.lines import FRAMES
from warmline.activities.position import Wording, recognise
from warmline.activities.reflection import Reflection, is_clause, retell

# The lines for these subjects name the feeling, and it would hurt or mislead to hear the words.
_NOT_SAID_BACK = (
    *("permission", "weary", "resigned", "far_away", "unheeded", "on_own"),
    *("unlettered", "owed", "strict", "noisy"),
)
# Anything shorter is a bare word.
_MIN_LENGTH = 4


class Echo:
    """Each method returns a sentence or two, or nothing if there are no fit words."""

    def __init__(self, now: TurnContext) -> None:
        self._now = now

    def retold(self) -> str:
        """Tell a memory or light talk as a fact: "Marbles! So you had a big green one"."""
        now = self._now
        if not (self._may_say_back and self._is_harmless):
            return ""
        told = now.reflection.statement
        # A story's point may be retold though the words before it cannot.
        last = now.reflection.last_clause
        if (
            now.subject in REACTIONS
            and not retell(told, now.variety)
            and Cues(last).has(now.subject)
        ):
            told = last
        is_personal = now.is_memory or now.cues.first_of(["speaker", "personal"])
        # A reason for an answer is an opinion, which "so" would turn into news.
        if (now.answers and not is_personal) or not is_clause(told, now.variety):
            return self._frame("echoed", retell(now.whole.statement or told, now.variety))
        if not (recalled := self._frame("recalled", retell(told, now.variety))):
            return ""
        choice = now.reflection.opening
        is_glad = now.has_answered and now.subject != "hardship"
        if is_glad and choice not in told and not Cues(choice).has("speaker"):
            return self._join(self._frame("exclaimed", choice), recalled)
        return recalled

    def acknowledged(self) -> str:
        """What cannot be retold may be a false belief, so a "you say" leaves it the speaker's."""
        now = self._now
        if (retold := self.retold()) or not self._may_say_back:
            return retold
        told = now.whole.statement
        if Cues(told).length < _MIN_LENGTH:
            return ""
        # Turned round, a second clause would be heard as the listener's own claim.
        is_single = is_clause(told, now.variety) and now.whole.is_one_clause
        reported = self._frame("reported", retell(told, now.variety)) if is_single else ""
        return reported or self._frame("quoted", told)

    def with_reply(self) -> str:
        """Retell the news, or else give the written reply to a likely answer that came with it."""
        return self.retold() or self._reply()

    def question(self, words: str) -> str:
        return self._frame("asked", words)

    def interrupted(self) -> str:
        """Say what the speaker was telling when an alert broke in."""
        told = Reflection(self._now.story_before_alert, None)
        return self._frame("interrupted", told.statement or told.question)

    @property
    def _may_say_back(self) -> bool:
        now = self._now
        if not (now.reflection.news and now.reflection.statement):
            return False
        if now.trouble or now.subject in _NOT_SAID_BACK or now.question in ("test", "just_talk"):
            return False
        if now.is_at_question and now.cues.first_of(["chewing", "walking"]):
            return False
        is_curt = now.cues.is_negative and now.cues.length < REMARK_LENGTH
        return bool(now.answers) or not is_curt

    @property
    def _is_harmless(self) -> bool:
        """Whether the news can be agreed with, since it is no belief about the present."""
        now, cues = self._now, self._now.cues
        if now.troubles:
            return now.troubles[-1] == "grief" and cues.has("past")
        if now.is_memory:
            return True
        is_worried = now.subject == "concern" or now.has_said("concern")
        if is_worried or now.is_unsettled or (now.question and not now.has_answered):
            return False
        is_story = now.just_said("story", "more", "anything_more", "aside", "hardship", "prize")
        is_story = is_story or now.subject in REACTIONS or now.just_said(*REACTIONS)
        is_opinion = now.answers or cues.has("preference") or now.reflection.plain.has("yes")
        is_phrase = not (is_clause(now.whole.statement, now.variety) or cues.is_negative)
        return bool(is_story or is_opinion or is_phrase)

    def _reply(self) -> str:
        """An answer's cheerful reply is kept back if the rest of the turn may go against it."""
        now = self._now
        if len(now.answers) != 1 or now.subject in ("hardship", "concern", *_NOT_SAID_BACK):
            return ""
        is_doubted = now.question and not now.has_answered
        return "" if is_doubted or Cues(now.whole.statement).is_negative else now.answers[0].reply

    def _frame(self, name: str, words: str | None) -> str:
        now = self._now
        # Words that pass for a prompt would move the session's place.
        if not words or recognise(Wording(words), now.session.steps):
            return ""
        first = words[0].lower() if name in ("recalled", "reported") else words[0].upper()
        frames = FRAMES[name][now.variety]
        return str(frames[len(now.said) % len(frames)]).replace("{words}", first + words[1:])

    def _join(self, *texts: str) -> str:
        return (" " if self._now.variety == "en" else "").join(filter(None, texts))
