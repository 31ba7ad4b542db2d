"""DCKS's settings. The defaults are the paper's, and so the `full` preset."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from models.knowledge import PROMPTS, QuerySettings
from models.sampling_settings import Sampling
from models.schedule import Schedule, require

# As a model's name: small random layers over a vocabulary made from the corpus.
RANDOM_BART = "random-bart"
PUBLISHED_COMET = "mismayil/comet-bart-ai2"


@dataclass
class KnowledgeSettings:
    enabled: bool = True  # off: plain BART
    model: str = PUBLISHED_COMET
    # `auto` asks a BART as the published COMET is asked, and any other model in questions.
    prompt: str = "auto"
    query: QuerySettings = field(default_factory=QuerySettings)
    encoders: int = 1  # one shared, or one for each relation
    layers: int = 0  # keep the first so many of BART's encoder; 0 for all
    max_tokens: int = 64  # of one relation's joined inferences
    attend: str = "winner"
    gate_bias: float = -5.0
    # On: the knowledge attention keeps its residual, so an open gate does no harm at the start.
    residual: bool = False


@dataclass
class EmotionSettings:
    enabled: bool = True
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
    decoder_layers: int = 0  # keep the first so many; 0 for all
    knowledge: KnowledgeSettings = field(default_factory=KnowledgeSettings)
    emotion: EmotionSettings = field(default_factory=EmotionSettings)
    workspace: WorkspaceSettings = field(default_factory=WorkspaceSettings)
    schedule: Schedule = field(
        default_factory=lambda: Schedule(epochs=5, weight_decay=0.0, warmup=0.0, decay="constant")
    )
    decoding: DecodingSettings = field(default_factory=DecodingSettings)
    sampling: Sampling = field(default_factory=lambda: Sampling(top_k=50, top_p=0.9))
    max_history_tokens: int = 256
    max_reply_tokens: int = 64
    freeze_embeddings: bool = False
    dropout: float = 0.1

    def check(self) -> None:
        knowledge, emotion, decoding = self.knowledge, self.emotion, self.decoding
        for name, choice, known in (
            ("knowledge.prompt", knowledge.prompt, ("auto", *PROMPTS)),
            ("knowledge.encoders", knowledge.encoders, (1, 5)),
            ("knowledge.attend", knowledge.attend, ("winner", "all")),
            ("emotion.inputs", emotion.inputs, ("both", "context", "knowledge")),
            ("emotion.knowledge", emotion.knowledge, ("mean", "winner")),
            ("emotion.pooling", emotion.pooling, ("first", "mean")),
            ("workspace.solver", self.workspace.solver, ("batched", "cvxpy")),
        ):
            require(choice in known, name, choice, " or ".join(map(str, known)))
        for name, value, low, high in (
            ("decoder_layers", self.decoder_layers, 0, 96),
            ("knowledge.layers", knowledge.layers, 0, 96),
            ("knowledge.max_tokens", knowledge.max_tokens, 4, 256),
            ("knowledge.gate_bias", knowledge.gate_bias, -20, 20),
            ("emotion.gamma", emotion.gamma, 0, 100),
            ("emotion.rate_multiple", emotion.rate_multiple, 0, 1000),
            ("decoding.beams", decoding.beams, 0, 20),
            ("decoding.repetition_penalty", decoding.repetition_penalty, 1, 10),
            ("decoding.length_penalty", decoding.length_penalty, -5, 5),
            ("sampling.max_tokens", self.sampling.max_tokens, 1, 256),
            ("max_history_tokens", self.max_history_tokens, 8, 1024),
            ("max_reply_tokens", self.max_reply_tokens, 2, 256),
            ("dropout", self.dropout, 0, 0.9),
        ):
            require(low <= value <= high, name, value, f"from {low} to {high}")
        possible = knowledge.enabled or emotion.inputs != "knowledge"
        require(possible, "emotion.inputs", emotion.inputs, "context when knowledge is off")
        knowledge.query.check("knowledge.query")
        self.sampling.check("sampling")
        self.schedule.check("schedule")

    @property
    def selects(self) -> bool:
        """Relations compete through the emotion head, which must read both them and the context."""
        needed = self.knowledge.enabled and self.emotion.enabled and self.emotion.inputs == "both"
        return needed and self.workspace.selection

    @property
    def base_models(self) -> dict[str, str]:
        """The knowledge model is not among them: it may be a registered one, so a job finds it."""
        return {} if self.model == RANDOM_BART else {"model": self.model}

    def substitute(self, setting: str) -> str | None:
        """BART has no stand-in."""
        return None

    @property
    def ablations(self) -> list[str]:
        """The parts of the paper's model that are switched off."""
        switches = {
            "knowledge": self.knowledge.enabled,
            "emotion": self.emotion.enabled,
            "knowledge in the emotion head": self.emotion.inputs != "context",
            "context in the emotion head": self.emotion.inputs != "knowledge",
            "workspace.selection": self.selects,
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
    "emotion.pooling",
)


def decoder_depth(folder: Path) -> int:
    """Of a saved model."""
    return int(json.loads((folder / "bart.json").read_text(encoding="utf-8"))["decoder_layers"])
