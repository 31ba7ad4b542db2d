"""Choosing which of the speaker's words a turn says back, and how."""

import re

from warmline.activities.cues import REACTIONS, Cues
from warmline.activities.lines import FRAMES, LINES
from warmline.activities.position import Wording, recognise
from warmline.activities.reflection import retell
from warmline.activities.situation import STORY_LENGTH, Situation

# It would hurt to hear these said back, and the next ones' lines already do it.
_NOT_SAID_BACK = ("ashamed", "unheard", "unwanted")
_SAID_BY_LINE = ("home", "leave", "reluctant", "tired", "sleepless", "waiting", "appetite")
_HEAVY = ("hardship", "permission", "concern", "weary")
# Words of this length have some detail, which a written line would miss.
_DETAIL_LENGTH = 12
_CLAUSE_BREAK = re.compile("[,.;，。；]")


class Echo:
    """Each method returns a sentence, or nothing if there are no such words."""

    def __init__(self, now: Situation) -> None:
        self._now = now

    def news(self) -> str:
        """Only a memory or light talk is told as a fact. A report of the rest confirms nothing."""
        now = self._now
        if not (now.reflection.news and now.reflection.statement):
            return ""
        if recalled := self._recalled():
            return recalled
        # A short turn keeps the words that answered the step, so that no fragment is left.
        text = (now.whole if now.cues.length < 2 * STORY_LENGTH else now.reflection).statement
        # Turned round, "I'm no use" would be the listener's own verdict, "I must go" its order,
        # and a second clause its own claim.
        is_belief = now.cues.first_of(["concern", "duty", "taken", "strange"])
        is_risky = now.cues.is_negative or is_belief or _CLAUSE_BREAK.search(text)
        retold = Cues(text).has("speaker") and not is_risky and retell(text, now.variety)
        return self._frame("reported", retold) if retold else self.quote(text)

    def with_reply(self) -> str:
        """Say the news, and the reply to a likely answer that came with it."""
        texts = [self.news(), self._reply()]
        space = " " if self._now.variety == "en" else ""
        return space.join(filter(None, reversed(texts) if self._recalled() else texts))

    def of_trouble(self, trouble: str | None) -> str:
        now = self._now
        is_plain = trouble in _SAID_BY_LINE and now.cues.length < _DETAIL_LENGTH
        return "" if is_plain or trouble in _NOT_SAID_BACK else self.news()

    def question(self, words: str = "") -> str:
        return self._frame("asked", words or self._now.reflection.question)

    def quote(self, words: str) -> str:
        """Quotation marks cannot be heard, so only light words go without a "you say"."""
        now, cues = self._now, Cues(words)
        is_worry = now.trouble or now.troubles or now.question or now.is_unsettled or now.is_heavy
        is_light = not (is_worry or now.subject in _HEAVY or cues.is_negative)
        is_bare = is_light and not cues.first_of(["speaker", "listener"])
        return self._frame("echoed" if is_bare else "quoted", words)

    def _recalled(self) -> str:
        now = self._now
        if now.trouble or now.troubles or now.subject in ("permission", "concern", "weary"):
            return ""
        is_chat = now.answers or now.subject in REACTIONS or now.cues.has("preference")
        is_chat = is_chat or now.reflection.plain.has("yes")
        is_chat = is_chat or now.just_said("story", "more", "aside", "prize", *REACTIONS)
        told = now.reflection.statement
        # A brief denial needs the words around it: "Kindness. It costs nothing."
        is_clipped = Cues(told).is_negative and Cues(told).length < _DETAIL_LENGTH
        is_chat = is_chat and not (now.is_unsettled or is_clipped)
        if not (now.reflection.news and (now.is_memory or is_chat)):
            return ""
        return self._frame("recalled", retell(told, now.variety) or "")

    def _reply(self) -> str:
        """An answer's cheerful reply is kept back if the rest of the turn may go against it."""
        now = self._now
        if len(now.answers) != 1 or now.subject in _HEAVY:
            return ""
        if now.question and not now.has_answered:
            return ""
        if not Cues(now.whole.statement).is_negative:
            return now.answers[0].reply
        chosen = LINES["chosen"][now.variety][0].replace("{choice}", now.answers[0].words[0])
        return chosen if self._recalled() else ""

    def _frame(self, name: str, words: str) -> str:
        now = self._now
        # Words that pass for a prompt would move the session's place.
        if not words or recognise(Wording(words), now.session.steps):
            return ""
        if name not in ("recalled", "reported"):
            words = words[0].upper() + words[1:]
        frames = FRAMES[name][now.variety]
        return str(frames[len(now.said) % len(frames)]).replace("{words}", words)
