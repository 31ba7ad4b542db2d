"""A tiny DCKS and four model-written conversations, needing neither Ray nor a download."""

import tempfile
from functools import cache, reduce
from pathlib import Path
from zlib import crc32

from corpora.conversation import Conversation, Turn
from models.dcks.config import RANDOM_BART, DcksConfig
from models.dcks.exchanges import exchanges, utterances_of
from models.dcks.recipe import DcksRecipe
from models.knowledge import PROMPTS, RELATIONS, QuerySettings
from models.schedule import Schedule
from tests.tiny_csd import trained

_SCRIPT = """
proud
My daughter won her first race today.
That is wonderful news! How old is she?
She just turned nine.
You must be so proud of her.

lonely
Nobody has called me all week.
I am sorry. That sounds very lonely.

afraid
I heard a noise downstairs last night.
How frightening! What was it?
Only the cat, but I could not sleep.
I hope tonight is quieter.

grateful
My neighbour fixed my fence for free.
What a kind thing to do.
"""
CONVERSATIONS = [
    Conversation(
        emotion,
        tuple(Turn("listener" if at % 2 else "speaker", text) for at, text in enumerate(lines)),
        emotion,
    )
    for emotion, *lines in (block.splitlines() for block in _SCRIPT.strip().split("\n\n"))
]
TEXTS = [turn.text for each in CONVERSATIONS for turn in each.turns]


class WordSource:
    """Knowledge that needs no model: words of the script, chosen by a hash of the query."""

    def infer(self, utterances):
        return [{name: self._words(text, name) for name in RELATIONS} for text in utterances]

    def save(self, folder):
        """There is nothing to store."""

    def _words(self, text, relation):
        words, at = " ".join(TEXTS).split(), crc32(f"{text}/{relation}".encode())
        chosen = [words[(at + 7 * n) % len(words)] for n in range(1 + at % 4)] if text else []
        return list(dict.fromkeys(chosen))


def tiny_config(changes=None):
    """``changes`` has dotted keys, as `--set` does."""
    config = DcksConfig(model=RANDOM_BART, dropout=0.0)
    config.schedule = Schedule(epochs=1, batch_size=6, learning_rate=5e-3, patience=0)
    config.sampling.max_tokens = 16
    for key, value in (changes or {}).items():
        *path, name = key.split(".")
        setattr(reduce(getattr, path, config), name, value)
    config.check()
    return config


def tiny_recipe(changes=None, conversations=CONVERSATIONS, source=None, init=None, distil=False):
    config, examples, source = (
        tiny_config(changes),
        exchanges(conversations),
        source or WordSource(),
    )
    utterances = utterances_of(examples)
    inferences = dict(zip(utterances, source.infer(utterances), strict=True))
    kept = source if config.knowledge.enabled else None
    return DcksRecipe(config, examples, examples, inferences, kept, init, distil)


@cache
def memorised():
    """A model that knows `CONVERSATIONS` by heart. Tests share it, so none may change it."""
    return trained(tiny_recipe({"schedule.min_steps": 80}))


def tiny_engine(cache, **query):
    """The real knowledge engine over a small random model."""
    from models.comet.config import RANDOM_T5
    from models.comet.network import Seq2Seq
    from warmline.knowledge.building import build_random_source
    from warmline.knowledge.engine import KnowledgeEngine

    prompts = PROMPTS["questions"]
    model = Seq2Seq.from_name(RANDOM_T5, [*TEXTS, *prompts.values()])
    settings = QuerySettings(**{"max_tokens": 2} | query)
    return KnowledgeEngine(build_random_source(model, prompts, settings, Path(cache)))


def dcks_bundle(folder):
    """Write into ``folder``, which must be new, a DCKS that knows `CONVERSATIONS` by heart."""
    from warmline.bundle.bundle import Bundle
    from warmline.bundle.families import FAMILIES
    from warmline.bundle.provenance import Provenance
    from warmline.listener.bank import Bank

    with tempfile.TemporaryDirectory() as cache:
        model = trained(tiny_recipe({"schedule.min_steps": 80}, source=tiny_engine(cache)))

        def fill(partial):
            model.save(partial / "model")
            Bank("en", "generated", mode_chosen=True).save(partial)

        return Bundle.write(
            Path(folder),
            FAMILIES["dcks"],
            Provenance(preset="tiny", data="four test conversations"),
            fill,
        )
