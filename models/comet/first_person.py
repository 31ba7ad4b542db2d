"""Rewriting ATOMIC's "PersonX loses PersonX's keys" in the first person: "I lose my keys"."""

import re

_IRREGULAR = {"is": "am", "has": "have", "does": "do", "doesn't": "don't", "hasn't": "haven't"}
_IRREGULAR |= {"isn't": "am not", "was": "was", "goes": "go", "focuses": "focus", "aches": "ache"}
_ADVERB = re.compile("always|never|often|also|just|still|soon|then|even|sometimes|.*ly")
_REPLACEMENTS = {
    r"\bPersonX's self\b": "myself",
    r"\bPersonX's\b": "my",
    r"\bPersonX\b": "me",
    r"\bPersonY\b": "my friend",
    r"\bPersonZ\b": "someone",
    r"\b(?:the|an?|some) _{2,}": "something",
    r"_{2,}": "things",
}


def first_person(head: str) -> str:
    """Apply a few rules that suit most heads. A head that is not about PersonX is unchanged."""
    if not head.startswith("PersonX"):
        return head
    subject, *words = head.split()
    if subject == "PersonX":
        for index, word in enumerate(words):
            if not _ADVERB.fullmatch(word):
                words[index] = _first_person_verb(word)
                break
        subject = "I"
    text = " ".join([subject, *words])
    for pattern, replacement in _REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def _first_person_verb(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.fullmatch(r"\w{2,}ies", verb) and verb != "unties":
        return f"{verb[:-3]}y"
    if re.search(r"(ss|sh|ch|x|zz|[^aeiouh]o)es$", verb):
        return verb[:-2]
    return verb[:-1] if re.search(r"[^s]s$", verb) else verb
