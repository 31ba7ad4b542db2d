"""A chat decoder as a stock transformers folder."""

from pathlib import Path

import torch
from transformers import GenerationConfig, PreTrainedTokenizerFast

from models.csd.responder import CsdResponder
from models.hub import quiet_loading


def save_pretrained(model: CsdResponder, folder: Path) -> None:
    """Write the decoder without its plans and labels. This converts ``model`` in place."""
    template = model.bases[1].template
    assert template, "Other decoders cannot reply without their control tokens."
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=model.vocabulary.tokenizer,
        chat_template=template.source,
        **template.special_tokens
        | {"eos_token": model.vocabulary.tokenizer.id_to_token(template.end)},
    )
    sampling, lm = model.config.sampling, model.decoder.lm
    lm.config.eos_token_id = template.end
    settings = {
        "temperature": sampling.temperature,
        "top_k": sampling.top_k,
        "top_p": sampling.top_p,
    }
    lm.generation_config = GenerationConfig(
        eos_token_id=template.end,
        pad_token_id=template.end,
        max_new_tokens=sampling.max_tokens,
        **settings | {"do_sample": True} if sampling.temperature else {},
    )
    with quiet_loading():
        tokenizer.save_pretrained(folder)
        lm.to(torch.float16).save_pretrained(folder)
    if lm.config.model_type == "granitemoehybrid":
        # transformers renames Granite's layers, and llama.cpp takes the new name for Mamba's.
        file = folder / "config.json"
        text = file.read_text(encoding="utf-8").replace('"full_attention"', '"attention"')
        file.write_text(text, encoding="utf-8")
