"""Taking private words out of the dictionaries that a CSD bundle stores."""

from models.csd.lexicon import Lexicon
from warmline.bundle.bundle import Bundle
from warmline.listener.public_text import is_public


def redact_dictionaries(bundle: Bundle) -> None:
    """Keep only public entries, in a bundle that is yet to be sealed.

    No reply changes: the dictionaries guide the masking in training, which builds its own.
    """
    file, language = bundle.model_folder / "dictionaries.json", bundle.family.language
    if bundle.provenance.origin != "private" or not file.exists():
        return
    lexicon = Lexicon.load(file)
    keywords = {word for word in lexicon.keywords if is_public(word, language)}
    emotional = {k: p for k, p in lexicon.entity_sentiment.items() if is_public(k, language)}
    Lexicon(keywords, emotional).save(file, threshold=0)
