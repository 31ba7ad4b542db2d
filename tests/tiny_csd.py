"""A tiny CSD and four model-written conversations, needing neither Ray, Jiagu nor a download."""

from dataclasses import replace
from functools import cache, reduce

import torch

from corpora.conversation import Conversation, Turn
from models.csd.config import RANDOM_BERT, RANDOM_GPT2, CsdConfig
from models.csd.lexicon import Analysis, Lexicon
from models.csd.recipe import CsdRecipe
from models.schedule import Schedule
from warmline.training.loop import Loop
from warmline.training.settings import LoopSettings

_SCRIPT = """
我小时候住在海边。 Reminiscence None Self-disclosure
您常去游泳吗？ Inquiry None Question
天天去，可开心了。 Reminiscence Happiness Self-disclosure
听着就让人高兴。 Enjoyment Happiness Others

今天没人来看我。 Expression Sadness Information
我在这儿陪着您呢。 Comfort Like Others

我最爱吃饺子。 Enjoyment Like Self-disclosure
什么馅的最香？ Inquiry None Question
白菜猪肉的。 None None Information
咱们周末一起包吧。 Enjoyment Happiness Others

夜里打雷，吓死人。 Expression Fear Information
别怕，雨已经停了。 Comfort None Information
好 None None None
您真勇敢。 Respect Like Others
"""
CONVERSATIONS = [
    Conversation(
        str(number),
        tuple(
            Turn("listener" if at % 2 else "speaker", *line.split())
            for at, line in enumerate(block.splitlines())
        ),
    )
    for number, block in enumerate(_SCRIPT.strip().split("\n\n"))
]


def without(conversations, *labels):
    blank = dict.fromkeys(labels)
    return [replace(c, turns=tuple(replace(t, **blank) for t in c.turns)) for c in conversations]


def tiny_config(**changes):
    """Keys are dotted settings, with `__` for the dot."""
    config = CsdConfig(dropout=0.0)
    config.encoder.model, config.decoder.model = RANDOM_BERT, RANDOM_GPT2
    for part in (config.encoder, config.classifier, config.decoder):
        part.schedule = Schedule(epochs=1, batch_size=4, learning_rate=3e-3, patience=0)
    for key, value in changes.items():
        *path, name = key.split("__")
        setattr(reduce(getattr, path, config), name, value)
    return config


def tiny_recipe(conversations=CONVERSATIONS, init=None, distil=False, **changes):
    """Words are pairs of characters, with made-up scores."""
    analyses = {}
    for text in (turn.text for each in conversations for turn in each.turns):
        words = tuple(text[at : at + 2] for at in range(0, len(text), 2))
        etas = [tuple(ord(word[0]) % base / base for word in words) for base in (3, 7)]
        analyses[text] = Analysis(words, *etas)
    words = sorted({word for each in analyses.values() for word in each.words})
    lexicon = Lexicon(set(words[::2]), dict.fromkeys(words[::3], 0.9))
    config = tiny_config(**changes)
    return CsdRecipe(config, conversations, conversations, analyses, lexicon, init, distil)


def fp32_loop(**arguments):
    return Loop(LoopSettings(precision="fp32"), seed=0, **arguments)


def trained(recipe):
    return recipe.assemble(fp32_loop().run(recipe).finished)


def scrambled(module):
    """Random weights throughout, so that no path is hidden behind one that starts at zero."""
    generator = torch.Generator().manual_seed(0)
    with torch.no_grad():
        for parameter in module.parameters():
            parameter.add_(0.1 * torch.randn(parameter.shape, generator=generator))
    return module.eval()


@cache
def memorised():
    """A model that knows `CONVERSATIONS` by heart. Tests share it, so none may change it."""
    return trained(
        tiny_recipe(classifier__schedule__min_steps=60, decoder__schedule__min_steps=150)
    )
