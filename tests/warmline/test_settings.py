import pytest

from corpora.errors import InputError
from warmline.bundle.families import FAMILIES
from warmline.settings import read_overrides, resolve


def csd(*assignments, file=None, preset="cpu"):
    return resolve(FAMILIES["csd"], preset, read_overrides(file, assignments))


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
@pytest.mark.parametrize("preset", ["full", "cpu", "tiny"])
def test_every_preset_resolves_and_is_no_ablation(family, preset):
    assert resolve(family, preset, {}).model.ablations == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_set_wins_over_the_file_and_the_file_over_the_preset(tmp_path, encoding):
    file = tmp_path / "settings.yaml"
    text = (
        "# 养老院的设置\r\nseed: 4\r\nencoder:\r\n  layers: 5\r\n  schedule.learning_rate: 1e-3\r\n"
    )
    file.write_bytes(text.encode(encoding))
    settings = csd("seed=7", file=file)
    assert (settings.run.seed, settings.model.encoder.layers) == (7, 5)
    assert settings.model.encoder.schedule.learning_rate == 0.001
    assert settings.model.encoder.schedule.epochs == 1


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("decoder.gama=[1,1,1]", "Did you mean 'decoder.gamma'"),
        ("planning=false", "Did you mean decoder.planning"),
        ("mask.keyword.0=0.5", "Give a list whole"),
        ("encoder.layers=many", "encoder.layers cannot be 'many'"),
        ("decoder.gamma=[1,1]", "three weights"),
        ("decoder.gamma=3", "decoder.gamma cannot be 3"),
        ("mask.keyword=[2,1,1,1,1]", "five ratios from 0 to 1"),
        ("decoder.schedule.batch_size=0", "decoder.schedule.batch_size is 0"),
        ("decoder.schedule.learning_rate=.nan", "learning_rate is nan"),
        ("seed=", "seed cannot be None"),
        ("seed", "has no '='"),
        ("decoder.gamma=[1,", "is not a number, word or"),
    ],
)
def test_a_bad_setting_is_named(assignment, message):
    with pytest.raises(InputError, match=message):
        csd(assignment)


def test_a_bad_file_or_preset_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        csd(file=tmp_path / "absent.yaml")
    (tmp_path / "list.yaml").write_text("- 1")
    with pytest.raises(InputError, match="must hold settings"):
        csd(file=tmp_path / "list.yaml")
    with pytest.raises(InputError, match="Did you mean 'tiny'"):
        csd(preset="tny")


@pytest.mark.parametrize("name", ["dcks", "comet"])
def test_a_pretrained_model_under_the_tiny_preset_has_the_default_rate(name):
    def rate(preset, overrides):
        return resolve(FAMILIES[name], preset, overrides).model.schedule.learning_rate

    assert rate("tiny", {"model": "a/model"}) == rate("full", {}) < rate("tiny", {})
    assert rate("cpu", {"model": "a/model"}) == rate("cpu", {})
