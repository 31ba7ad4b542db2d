"""DCKS's settings. The defaults are the paper's, and so the `full` preset."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from models.config import SamplingSettings, require, require_choices, require_ranges
from models.knowledge import PROMPTS, QuerySettings
from models.schedule import Schedule

# This model name stands for a small random BART with a vocabulary made from the corpus.
RANDOM_BART = "random-bart"
PUBLISHED_COMET = "mismayil/comet-bart-ai2"
MAX_KNOWLEDGE_TURNS = 8
_CHOICES: dict[str, tuple[object, ...]] = {
    "knowledge.prompt": ("auto", *PROMPTS),
    "knowledge.encoders": (1, 5),
    "knowledge.attend": ("winner", "all"),
    "emotion.inputs": ("both", "context", "knowledge"),
    "emotion.knowledge": ("mean", "winner"),
    "emotion.pooling": ("first", "mean"),
    "workspace.solver": ("batched", "cvxpy"),
}
_RANGES = {
    "decoder_layers": (0, 96),
    "knowledge.layers": (0, 96),
    "knowledge.turns": (1, MAX_KNOWLEDGE_TURNS),
    "knowledge.max_tokens": (4, 256),
    "knowledge.gate_bias": (-20, 20),
    "emotion.gamma": (0, 100),
    "emotion.rate_multiple": (0, 1000),
    "decoding.beams": (0, 20),
    "decoding.repetition_penalty": (1, 10),
    "decoding.length_penalty": (-5, 5),
    "sampling.max_tokens": (1, 256),
    "max_history_tokens": (8, 1024),
    "max_reply_tokens": (2, 256),
    "dropout": (0, 0.9),
}


@dataclass
class KnowledgeSettings:
    enabled: bool = True  # false gives plain BART
    model: str = PUBLISHED_COMET
    # `auto` gives a BART the published COMET's prompts, and any other model questions.
    prompt: str = "auto"
    query: QuerySettings = field(default_factory=QuerySettings)
    turns: int = 1  # how many of the speaker's latest utterances are asked about
    encoders: int = 1  # one shared, or one for each relation
    layers: int = 0  # how many of the first layers of BART's encoder to copy; 0 for all
    max_tokens: int = 64  # of one relation's joined inferences
    attend: str = "winner"
    gate_bias: float = -5.0
    # Whether the knowledge attention keeps its residual, so that an open gate starts harmless.
    residual: bool = False


@dataclass
class EmotionSettings:
    enabled: bool = True
    # A frozen sentence encoder that names the emotion and selects a relation before BART runs.
    # The winner is then added to BART's input, so there is no knowledge encoder or refiner.
    encoder: str = ""
    inputs: str = "both"
    knowledge: str = "mean"  # z_k: equation 3's mean, or section 3.3.2's winner
    pooling: str = "first"  # how an encoder's states become z
    gamma: float = 1.0
    rate_multiple: float = 1.0  # the head's learning rate, as a multiple of the rest's


@dataclass
class WorkspaceSettings:
    selection: bool = True
    solver: str = "batched"


@dataclass
class DecodingSettings:
    beams: int = 5  # 0 samples, as does any request with a temperature above 0
    repetition_penalty: float = 1.5
    length_penalty: float = 1.0


@dataclass
class DcksConfig:
    model: str = "facebook/bart-base"
    decoder_layers: int = 0  # how many of the first layers to keep; 0 for all
    knowledge: KnowledgeSettings = field(default_factory=KnowledgeSettings)
    emotion: EmotionSettings = field(default_factory=EmotionSettings)
    workspace: WorkspaceSettings = field(default_factory=WorkspaceSettings)
    schedule: Schedule = field(
        default_factory=lambda: Schedule(epochs=5, weight_decay=0.0, warmup=0.0, decay="constant")
    )
    decoding: DecodingSettings = field(default_factory=DecodingSettings)
    sampling: SamplingSettings = field(
        default_factory=lambda: SamplingSettings(top_k=50, top_p=0.9)
    )
    max_history_tokens: int = 256
    max_reply_tokens: int = 64
    freeze_embeddings: bool = False
    dropout: float = 0.1

    def check(self) -> None:
        require_choices(self, _CHOICES)
        require_ranges(self, _RANGES)
        possible = self.knowledge.enabled or self.emotion.inputs != "knowledge"
        require(possible, "emotion.inputs", self.emotion.inputs, "context when knowledge is off")
        self.knowledge.query.check("knowledge.query")
        self.sampling.check("sampling")
        self.schedule.check("schedule")

    @property
    def selects_knowledge(self) -> bool:
        """Whether relations compete, which needs an emotion head over context and knowledge."""
        needed = self.knowledge.enabled and self.emotion.enabled and self.emotion.inputs == "both"
        return needed and self.workspace.selection

    @property
    def base_models(self) -> dict[str, str]:
        """The knowledge model is left out, since it may be a registered one that a job finds."""
        names = {"model": self.model, "emotion.encoder": self.emotion.encoder}
        return {key: name for key, name in names.items() if name not in (RANDOM_BART, "")}

    def substitute(self, setting: str) -> str | None:
        """Neither base model has a substitute."""
        return None

    @property
    def ablations(self) -> list[str]:
        """The parts of the paper's model that are switched off."""
        switches = {
            "knowledge": self.knowledge.enabled,
            "emotion": self.emotion.enabled,
            "knowledge in the emotion head": self.emotion.inputs != "context",
            "context in the emotion head": self.emotion.inputs != "knowledge",
            "workspace.selection": self.selects_knowledge,
        }
        return [name for name, on in switches.items() if not on]


# The settings that fix the network's shape, which `--init` takes from the model it continues.
SHAPE_SETTINGS = (
    "model",
    "decoder_layers",
    "knowledge.enabled",
    "knowledge.encoders",
    "knowledge.layers",
    "knowledge.residual",
    "emotion.encoder",
    "emotion.pooling",
)


def decoder_depth(folder: Path) -> int:
    """The number of decoder layers in a saved model."""
    return int(json.loads((folder / "bart.json").read_text(encoding="utf-8"))["decoder_layers"])
