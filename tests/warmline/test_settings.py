import pytest

from corpora.errors import InputError
from warmline.bundle.families import FAMILIES
from warmline.settings import flatten, read_overrides, resolve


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
        ("seed=true", "seed cannot be True"),
        ("dropout=yes", "dropout cannot be True"),
        ("decoder.gamma=[1,true,1]", "does not take true or false"),
        ("seed=1.5", "seed cannot be 1.5"),
        ("decoder.planning=maybe", "it must be a valid boolean"),
        ("seed=", "seed cannot be None"),
        ("seed", "has no '='"),
        ("decoder.gamma=[1,", "is not a number, word or"),
    ],
)
def test_a_bad_setting_is_named(assignment, message):
    with pytest.raises(InputError, match=message):
        csd(assignment)


def test_values_take_the_types_of_their_settings():
    model = csd(
        "dropout=0", "decoder.gamma=[1,1e-1,0]", "decoder.model=2024", "decoder.planning=0"
    ).model
    decoder = model.decoder
    values = [model.dropout, decoder.gamma, decoder.model, decoder.planning]
    assert repr(values) == "[0.0, [1.0, 0.1, 0.0], '2024', False]"


def test_a_bad_file_or_preset_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        csd(file=tmp_path / "absent.yaml")
    (tmp_path / "list.yaml").write_text("- 1")
    with pytest.raises(InputError, match="must hold settings"):
        csd(file=tmp_path / "list.yaml")
    with pytest.raises(InputError, match="Did you mean 'tiny'"):
        csd(preset="tny")


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_pretrained_model_under_the_tiny_preset_has_the_default_rate(family):
    def settings(preset, overrides):
        return dict(flatten(resolve(family, preset, overrides).to_dict()))

    rates = {key for key in settings("full", {}) if key.endswith("learning_rate")}
    assert rates == family.learning_rates.keys()
    for rate, model in family.learning_rates.items():
        named = {model: "a/model"}
        assert settings("tiny", named)[rate] == settings("full", {})[rate]
        assert settings("tiny", {})[rate] > settings("full", {})[rate]
        assert settings("cpu", named)[rate] == settings("cpu", {})[rate]
