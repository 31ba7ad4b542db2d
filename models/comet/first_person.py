"""ATOMIC's "PersonX loses PersonX's keys" as a speaker would say it: "I lose my keys."."""

import re

_IRREGULAR = {"is": "am", "has": "have", "does": "do", "doesn't": "don't", "hasn't": "haven't"}
_IRREGULAR |= {"isn't": "am not", "was": "was", "goes": "go", "focuses": "focus", "aches": "ache"}
_ADVERBS = (
    "always",
    "never",
    "often",
    "also",
    "just",
    "still",
    "soon",
    "then",
    "even",
    "sometimes",
)
_OTHERS = {
    r"\bPersonX's self\b": "myself",
    r"\bPersonX's\b": "my",
    r"\bPersonX\b": "me",
    r"\bPersonY\b": "my friend",
    r"\bPersonZ\b": "someone",
    r"\b(?:the|an?|some) _{2,}": "something",
    r"_{2,}": "things",
}


def first_person(head: str) -> str:
    """A few rules, which are right for most heads. One not about PersonX is left as it is."""
    if not head.startswith("PersonX"):
        return head
    subject, *words = head.split()
    if subject == "PersonX":
        verb = next((at for at, word in enumerate(words) if not _is_adverb(word)), None)
        if verb is not None:
            words[verb] = _plain(words[verb])
        subject = "I"
    text = " ".join([subject, *words])
    for pattern, replacement in _OTHERS.items():
        text = re.sub(pattern, replacement, text)
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or word.endswith("ly")


def _plain(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.fullmatch(r"\w{2,}ies", verb) and verb != "unties":
        return f"{verb[:-3]}y"
    if re.search(r"(ss|sh|ch|x|zz|[^aeiouh]o)es$", verb):
        return verb[:-2]
    return verb[:-1] if re.search(r"[^s]s$", verb) else verb
