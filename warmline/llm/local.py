"""A chat model from the Hugging Face hub or a folder, run by transformers."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from corpora.errors import InputError
from models.hub import locate, quiet_loading
from models.pretrained import load_config, load_tokenizer
from warmline.llm.completion import Answer, ChatRequest, Completion


def check_chat_model(name: str) -> None:
    folder = locate(name)
    if not load_tokenizer(folder, load_config(folder)).chat_template:
        raise InputError(f"{name} has no chat template. Choose a chat or instruct model.")


class LocalModel:
    def __init__(self, name: str, device: str, threads: int) -> None:
        torch.set_num_threads(threads)
        folder, dtype = locate(name), "auto" if device == "cuda" else torch.float32
        with quiet_loading():
            self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, padding_side="left")
            model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
        self._model = model.to(device)
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token

    def complete(self, requests: Sequence[ChatRequest]) -> Iterator[Answer]:
        batch = self._tokenizer.apply_chat_template(
            [request.messages for request in requests],
            add_generation_prompt=True,
            enable_thinking=False,
            padding=True,
            return_tensors="pt",
        ).to(self._model.device)
        limit, pad = max(r.max_tokens for r in requests), self._tokenizer.pad_token_id
        torch.manual_seed(requests[0].seed)
        with quiet_loading():
            output = self._model.generate(
                **batch, do_sample=True, max_new_tokens=limit, pad_token_id=pad
            )
        for request, mask, ids in zip(requests, batch.attention_mask, output, strict=True):
            text = self._tokenizer.decode(ids[len(mask) :], skip_special_tokens=True)
            length = int((ids[len(mask) :] != pad).sum())
            yield request, Completion(text, int(mask.sum()), length, length == limit)
