"""Recognising the requests that chat programs send by themselves, for a title or follow-ups.

They quote what a person has already said in a request of its own, so they must not alert again.
A person who asks for a title is not mistaken for a program: the request must be a lone message
with a program's whole prompt template around a transcript.
"""

import re
from collections.abc import Iterable

# Each row holds how a default prompt begins, what introduces its transcript, and how it ends.
_TEMPLATES = [
    (re.compile(start), marker, re.compile(rf"(?:{end})\Z", re.DOTALL))
    for start, marker, end in (
        # Open WebUI: titles, tags, follow-ups, search queries, image prompts and autocompletion.
        ("### Task:\n", "\n<chat_history>\n", r"\n</chat_history>|</text>\s*#### Output:"),
        # LibreChat: a title as text, and a title as JSON.
        ("Provide a concise, 5-word-or-less title for the conversation", "\nUser: ", ""),
        ("Analyze this conversation and provide:\n1. The detected language", "\nUser: ", ""),
        # Lobe Chat, whose prompt has changed between versions.
        ("<task>\nGenerate a concise title", "\n<conversation>\n", "\n</conversation>"),
        (
            "(?:user|assistant|system): ",
            "user: ",
            "\n\n(?:请总结上述对话为|Please summarize the above conversation into a title)[^\n]*",
        ),
    )
]
_LOBE_INSTRUCTION = "You are a professional conversation summarizer."
_END_CHARACTERS = 300
_USER_LABEL = re.compile(r"^<?(?:user|human)[:>]", re.IGNORECASE | re.MULTILINE)


def is_background_task(text: str, instructions: str) -> bool:
    """``text`` is the request's only message, apart from the system's ``instructions``."""
    if instructions.startswith(_LOBE_INSTRUCTION) and text.startswith(("user: ", "assistant: ")):
        return True
    return any(
        start.match(text) and marker in text and end.search(text[-_END_CHARACTERS:])
        for start, marker, end in _TEMPLATES
    )


def background_task_answer(text: str, wants_json: bool) -> str:
    """The models cannot write titles or follow-ups, so return a neutral title, or nothing."""
    if text.startswith("### Task:"):
        return "{}"
    return '{"title": "Warmline"}' if wants_json else "Warmline"


def without_answered_quote(text: str, alert_replies: Iterable[str]) -> str:
    """Remove a quoted transcript, as far as the last alert that Warmline answered in it.

    This covers the prompts that an operator has rewritten. What comes before the transcript, or
    after that answer, is still read.
    """
    if not (first := _USER_LABEL.search(text)):
        return text
    replies = "|".join(map(re.escape, alert_replies))
    answer = re.compile(rf"\n<?(?:assistant|ai)[:>]\s*(?:{replies})", re.IGNORECASE)
    ends = [match.end() for match in answer.finditer(text, first.end())]
    return text[: first.start()] + text[ends[-1] :] if ends else text
