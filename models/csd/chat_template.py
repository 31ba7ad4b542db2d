"""A chat model's template, and the tokens that it puts around the turns."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from jinja2 import TemplateError

from corpora.conversation import Role
from corpora.errors import InputError

# These lines go before the model's own template, so an exported model behaves as it was trained to.
_NO_THINKING = "{%- set enable_thinking = false %}"
_DEFAULT_SYSTEM = (
    "{%- if messages[0]['role'] != 'system' %}"
    "{%- set messages = [{'role': 'system', 'content': PROMPT}] + messages %}{%- endif %}"
)
_TURN = "\ue000"  # a private-use character, which stands for each turn's text


@dataclass(frozen=True)
class ChatTemplate:
    source: str  # Jinja
    special_tokens: dict[str, str]  # those that the source may name, such as `bos_token`
    start: list[int]  # up to the speaker's first words
    before_reply: list[int]
    end: int  # the token that ends a reply
    after_reply: list[int]  # from there up to the speaker's next words
    newline: list[int]

    @classmethod
    def of(cls, tokenizer: Any, name: str, system_prompt: str) -> "ChatTemplate":
        """Find the tokens by rendering a conversation.

        Every reply is given the generation prompt, although a template such as Qwen3's writes past
        replies differently. One pass then trains each reply as it will be asked for.
        """
        if not tokenizer.chat_template:
            raise InputError(
                f"{name} has no chat template. Give --base a chat or instruct model, "
                "or train this one with --preset cpu or full."
            )
        system = _DEFAULT_SYSTEM.replace("PROMPT", json.dumps(system_prompt, ensure_ascii=False))
        source = _NO_THINKING + (system if system_prompt else "") + tokenizer.get_chat_template()
        messages = [{"role": role, "content": _TURN} for role in ("user", "assistant", "user")]
        try:
            text = tokenizer.apply_chat_template(
                messages, chat_template=source, add_generation_prompt=True, tokenize=False
            )
        except TemplateError as error:
            raise InputError(
                f"The chat template of {name} failed: {error}. If it takes no system message, "
                "add --set decoder.system_prompt='\"\"'."
            ) from None
        if len(parts := text.split(_TURN)) == len(messages) + 1:
            texts = parts[0], parts[3], parts[2].lstrip(), "\n"
            start, before, after, newline = tokenizer(texts, add_special_tokens=False).input_ids
            if after and after[0] in tokenizer.added_tokens_decoder:
                special = {k: v for k, v in tokenizer.special_tokens_map.items() if type(v) is str}
                return cls(source, special, start, before, after[0], after[1:], newline)
        raise InputError(
            f"The chat template of {name} does not end a reply with a special token. "
            "Give --base another model."
        )

    def between(self, previous: Role | None, role: Role) -> list[int]:
        """The tokens before a turn. Templates insist that the roles alternate, from the speaker."""
        if role == "speaker":
            return {None: [], "speaker": self.newline, "listener": self.after_reply}[previous]
        # With no speaker's turn before it, a reply follows an empty one.
        return (self.after_reply if previous == "listener" else []) + self.before_reply

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), ensure_ascii=False), encoding="utf-8")

    @classmethod
    def load(cls, file: Path) -> "ChatTemplate":
        return cls(**json.loads(file.read_text(encoding="utf-8")))
