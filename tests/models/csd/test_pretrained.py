"""Real base models. These download, and skip where the hub refuses."""

import pytest

from corpora.errors import InputError
from models.csd.lexicon import Analysis
from models.csd.vocabulary import Vocabulary
from models.hub import ModelUnavailable, locate
from models.pretrained import load_config, load_tokenizer
from models.responder import Request
from tests.tiny_csd import CONVERSATIONS, tiny_recipe, without

pytestmark = pytest.mark.slow
BERT, GPT2 = "google-bert/bert-base-chinese", "distilbert/distilgpt2"


def folder_of(name):
    try:
        return locate(name)
    except ModelUnavailable as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.of(load_tokenizer(folder_of(BERT), load_config(folder_of(BERT))))


def test_chinese_punctuation_survives_and_no_space_is_added(vocabulary):
    text = "她说：“好啊……”我看tv show，走了3000步——真远！"
    ids = vocabulary.encode(text.replace("tv", "TV")).ids
    assert vocabulary.unknown not in ids
    assert vocabulary.decode(ids) == text


def test_a_typed_special_token_is_text(vocabulary):
    assert not {vocabulary.end, vocabulary.mask} & set(vocabulary.encode("[SEP][MASK]").ids)


def test_placeholders_cannot_be_written(vocabulary):
    banned = set(vocabulary.table.values()) - vocabulary.generable_ids()
    assert {vocabulary.table[t] for t in ("[UNK]", "[CLS]", "[unused7]", "<S>", "#")} <= banned
    assert not {vocabulary.end, vocabulary.table["好"]} & banned


def test_tokens_are_aligned_to_words_by_offset(vocabulary):
    words = ["看", " ", "iPhone", "“", "照片", "”"]
    starts = vocabulary.encode("".join(words)).starts
    assert Analysis(words, (), ()).word_indices(starts) == [0, 2, 3, 4, 4, 5]


def test_the_plain_decoder_runs_over_a_model_with_its_own_vocabulary():
    folder_of(GPT2)
    bare = without(CONVERSATIONS, "therapy", "emotion", "strategy")
    with pytest.raises(InputError, match="cross_attention=false"):
        tiny_recipe(bare, decoder__model=GPT2)
    recipe = tiny_recipe(bare, decoder__model=GPT2, decoder__cross_attention=False)
    request = Request(bare[0].turns[:1], max_tokens=4, candidates=(" the end.", " end. the"))
    fluent, jumbled = recipe.assemble({}).respond([request])[0].likelihoods
    assert fluent.nll < jumbled.nll
