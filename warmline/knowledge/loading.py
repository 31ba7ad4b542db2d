"""The loaders of the families whose bundles hold a knowledge model."""

import json
from pathlib import Path

import torch

from models.comet.network import PROMPTS_FILE
from models.config import config_from
from models.dcks.responder import DcksResponder
from models.knowledge import KNOWLEDGE_FOLDER, QuerySettings
from warmline.knowledge.backends import ctranslate2_runs_on
from warmline.knowledge.building import build_source
from warmline.knowledge.engine import KnowledgeEngine


def load_dcks(folder: Path, device: str = "cpu") -> DcksResponder:
    source = None
    if (folder / KNOWLEDGE_FOLDER).is_dir():
        source = KnowledgeEngine(folder / KNOWLEDGE_FOLDER, device, torch.get_num_threads())
        # Load it now, so that a broken model fails its deployment and not its first request.
        _ = source.backend
    return DcksResponder.load(folder, source, device)


def load_comet(folder: Path, device: str = "cpu") -> KnowledgeEngine:
    """A comet bundle keeps its full weights for `--init`, so they are converted into the cache."""
    record = json.loads((folder / PROMPTS_FILE).read_text(encoding="utf-8"))
    query = config_from(QuerySettings, record["query"])
    source = build_source(
        folder, record["prompts"], query, both_forms=not ctranslate2_runs_on(device)
    )
    return KnowledgeEngine(source, device, torch.get_num_threads())
