from itertools import islice

import pytest

from corpora.errors import InputError
from tests.chat_service import written
from warmline.llm.completion import Completion
from warmline.simulation.filtering import ConversationFilter
from warmline.simulation.grid import Grid, Scenario

SCENARIO = Scenario(0, "a farmer", "food", "mandarin", 1)
GOOD = ("我最爱吃饺子，白菜馅的。", "您喜欢蘸点什么吃？")


def test_every_pair_comes_once_before_any_comes_again():
    grid = Grid.read(None)
    size = len(grid.personas) * len(grid.themes)
    scenarios = list(islice(grid.scenarios(0), size))
    assert len({(each.persona, each.theme) for each in scenarios}) == size
    assert 0.05 < sum(each.language == "cantonese" for each in scenarios) / size < 0.15
    assert next(grid.scenarios(0)) == scenarios[0] != next(grid.scenarios(1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_users_grid_replaces_what_it_names(tmp_path, encoding):
    text = "themes:\r\n  - 小时候在河边钓鱼的日子\r\n  - 过年的时候一家人包饺子\r\n"
    (tmp_path / "grid.yaml").write_bytes(text.encode(encoding))
    grid = Grid.read(tmp_path / "grid.yaml")
    assert grid.themes == ["小时候在河边钓鱼的日子", "过年的时候一家人包饺子"]
    assert grid.personas == Grid.read(None).personas


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("theme: [food]", "theme: Extra inputs"),
        ("themes:\n- food\n- songs: old ones", "themes item 2: .* needs quotes"),
        ("personas: []", "personas: List should have at least 1"),
        ("languages: {french: 1}", "'mandarin', 'cantonese' or 'english'"),
        ("languages: {english: 0}", "a share above 0"),
    ],
)
def test_a_bad_grid_is_refused_by_place(tmp_path, text, cause):
    (tmp_path / "grid.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        Grid.read(tmp_path / "grid.yaml")


def test_each_dropped_conversation_is_counted_under_its_reason():
    reasons = {
        "near duplicate": Completion(written("我最爱吃饺子，白菜馅的！", "您喜欢蘸点什么呢？")),
        "cut off": Completion(written(*GOOD)[:60], cut_off=True),
        "not the JSON asked for": Completion("I cannot help with that."),
        "refused": Completion(""),
        "unknown label": Completion(written(*GOOD, emotion="Hungry")),
        "wrong language": Completion(written("I like noodles.", "Which kind?")),
        "empty": Completion(written("……", "您慢慢说。")),
        "personal": Completion(written("王奶奶来了。", "有人作伴真好。")),
        "alert": Completion(written("我摔倒了，起不来。", "今天天气不错。")),
        "dose": Completion(written("我睡不着。", "每次服用两片。")),
        "parroting": Completion(written("今天的粥很好喝。", "今天的粥很好喝。")),
    }
    corpus = ConversationFilter()
    for completion in (Completion(written(*GOOD)), *reasons.values()):
        corpus.add(SCENARIO, completion)
    assert [tuple(turn.text for turn in each.turns) for each in corpus.kept] == [GOOD]
    assert corpus.dropped == dict.fromkeys(reasons, 1)
