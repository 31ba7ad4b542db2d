"""The reply path that `warmline chat`, the endpoint and the MLflow model share."""

from collections.abc import Sequence

from corpora.errors import InputError, did_you_mean
from models.responder import Request, Responder
from warmline.bundle.bundle import Bundle
from warmline.listener.bank import Bank
from warmline.listener.reply import MODES, History, Prompt, Reply, as_turns
from warmline.listener.wording import THEMES, opening


class Listener:
    """Use one from one thread at a time."""

    def __init__(self, bundle: Bundle, *, device: str = "cpu") -> None:
        if not bundle.family.replies:
            raise InputError(f"{bundle.family.name} is a knowledge model, and does not converse.")
        self.bundle = bundle
        self.responder: Responder = bundle.load_model(device)
        self.bank = Bank.load(bundle.folder, bundle.family.language)
        self.themes = list(THEMES)
        self.warnings = self.bank.warnings

    def reply(
        self,
        history: History,
        *,
        seed: int | None = None,
        temperature: float | None = None,
        top_p: float | None = None,
        max_tokens: int | None = None,
        therapy: str | None = None,
        strategy: str | None = None,
    ) -> Reply:
        """Answer a text, or a conversation that ends with the speaker's turn."""
        plan = {k: v for k, v in (("therapy", therapy), ("strategy", strategy)) if v is not None}
        prompt = Prompt(as_turns(history), seed, temperature, top_p, max_tokens, plan)
        return self.answer([prompt])[0]

    def check(self, prompt: Prompt) -> None:
        """Raise ``InputError`` for a prompt that ``answer`` would refuse. Any thread may call."""
        for name, chosen, choices in (
            ("mode", prompt.mode, MODES),
            ("theme", prompt.theme, THEMES),
        ):
            if chosen is not None and chosen not in choices:
                raise InputError(f"{chosen!r} is not a {name}: choose from {', '.join(choices)}.")
        if not prompt.theme and (not prompt.turns or prompt.turns[-1].role != "speaker"):
            raise InputError("There is nothing to answer: end with something the speaker said.")
        for name, value, low, high in (
            ("temperature", prompt.temperature, 0, 2),
            ("top_p", prompt.top_p, 0, 1),
        ):
            if value is not None and not low <= value <= high:
                raise InputError(f"{name} is {value}, but must be from {low} to {high}.")
        if prompt.max_tokens is not None and prompt.max_tokens < 1:
            raise InputError(f"max_tokens is {prompt.max_tokens}, but must be at least 1.")
        for name, wanted in prompt.plan.items():
            if name not in self.responder.plans:
                raise InputError(f"This model was not trained to plan a reply's {name}.")
            if wanted not in (values := self.responder.labels[name]):
                raise InputError(
                    f"{wanted!r} is not a {name}: choose from {', '.join(values)}."
                    + did_you_mean(wanted, values)
                )

    def answer(self, prompts: Sequence[Prompt]) -> list[Reply]:
        """Answer a batch."""
        for prompt in prompts:
            self.check(prompt)
        requests = [
            Request(
                p.turns, p.seed, p.temperature, p.top_p, p.max_tokens, p.plan, cancelled=p.cancelled
            )
            for p in prompts
        ]
        return [
            Reply(
                opening(p, self.bank.language),
                self.bundle.family.name,
                self.bundle.version,
                "fixed",
            )
            if p.theme
            else Reply(
                response.text,
                self.bundle.family.name,
                self.bundle.version,
                heard=response.heard,
                plan=response.plan,
                knowledge=response.knowledge,
                finish_reason=response.finish_reason,
                prompt_tokens=response.prompt_tokens,
                completion_tokens=response.completion_tokens,
            )
            for p, response in zip(prompts, self.responder.respond(requests), strict=True)
        ]
