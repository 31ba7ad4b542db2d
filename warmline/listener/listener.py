"""The reply path that `warmline chat`, the endpoint and the MLflow model share."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from corpora.errors import InputError, did_you_mean
from models.responder import Request, Responder, Response
from warmline.bundle.bundle import Bundle
from warmline.bundle.precision import load_responder
from warmline.language import in_script
from warmline.listener.alert_handler import AlertHandler, speakers_script
from warmline.listener.bank_building import with_sample
from warmline.listener.bank_migration import open_bank
from warmline.listener.checks import Checker
from warmline.listener.embeddings import BankEmbeddings
from warmline.listener.ranking import Ranker
from warmline.listener.reply import MODES, History, Prompt, Reply, Source, as_turns
from warmline.listener.wording import THEMES, invitation, opening

_ATTEMPTS = 3


class Listener:
    """Use one from one thread at a time.

    It says a private reply only once a person has kept it, and uses a generator of private text
    only where a person chose that mode. ``unrestricted`` lifts both rules, for the operator's use.
    """

    def __init__(
        self,
        bundle: Bundle,
        *,
        device: str = "cpu",
        precision: str = "fp32",
        unrestricted: bool = False,
    ) -> None:
        if not bundle.family.replies:
            raise InputError(f"{bundle.family.name} is a knowledge model, and does not converse.")
        self.bundle = bundle
        self._sentinel = AlertHandler()
        self.alerts = self._sentinel.alerts
        self.bank = stored = open_bank(bundle)
        # Format 1 did not store the sample's replies beside private ones.
        if stored.format_version == 1 and (stored.held_back or not stored.entries):
            self.bank = with_sample(stored)
        self.default_mode = self.bank.default_mode
        public = bundle.provenance.origin != "private"
        # The modes that a prompt may ask for.
        self.modes: tuple[str, ...] = (
            MODES if unrestricted or public or self.default_mode == "generated" else ("retrieved",)
        )
        self.responder: Responder = load_responder(bundle, device, precision)
        entries = [entry for entry in self.bank.entries if unrestricted or not entry.held_back]
        meanings = BankEmbeddings.load(bundle.folder, stored.entries, entries)
        self.ranker = Ranker(self.responder, entries, meanings)
        self.themes = list(THEMES)
        # Lines to show once to whoever runs the model.
        self.warnings = self.bank.warnings

    def reply(
        self,
        history: History = (),
        *,
        seed: int | None = None,
        temperature: float | None = None,
        top_p: float | None = None,
        max_tokens: int | None = None,
        therapy: str | None = None,
        strategy: str | None = None,
        mode: str | None = None,
        theme: str | None = None,
    ) -> Reply:
        """Answer a text, or a conversation that ends with the speaker's turn, or raise a theme."""
        plan = {k: v for k, v in (("therapy", therapy), ("strategy", strategy)) if v is not None}
        turns = as_turns(history)
        prompt = Prompt(turns, seed, temperature, top_p, max_tokens, plan, mode=mode, theme=theme)
        return self.answer([prompt])[0]

    def check(self, prompt: Prompt) -> None:
        """Raise ``InputError`` for a prompt that ``answer`` would refuse. Any thread may call.

        An emergency is never refused, whatever else is wrong with its prompt.
        """
        try:
            self._validate(prompt)
        except InputError:
            unanswered = takewhile(lambda turn: turn.role == "speaker", reversed(prompt.turns))
            if not any(self.alerts.find(turn.text) for turn in unanswered):
                raise

    def _validate(self, prompt: Prompt) -> None:
        for name, chosen, choices in (
            ("mode", prompt.mode, MODES),
            ("theme", prompt.theme, THEMES),
        ):
            if chosen is not None:
                _require_choice(name, chosen, choices)
        if prompt.mode is not None and prompt.mode not in self.modes:
            raise InputError(
                "This model learnt from private conversations, so mode cannot be 'generated' "
                "unless its operator chooses that with `warmline bank import --mode generated`."
            )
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
            _require_choice(name, wanted, self.responder.labels[name])

    def answer(self, prompts: Sequence[Prompt]) -> list[Reply]:
        """Answer a batch: with a fixed line, else a generated reply, else a retrieved one."""
        for prompt in prompts:
            self.check(prompt)
        replies = {at: reply for at, p in enumerate(prompts) if (reply := self._fixed(p))}
        waiting = {at: prompt for at, prompt in enumerate(prompts) if at not in replies}
        replies |= self._generated(
            {at: p for at, p in waiting.items() if (p.mode or self.default_mode) == "generated"}
        )
        replies |= self._retrieved({at: p for at, p in waiting.items() if at not in replies})
        return [replies[at] for at in range(len(prompts))]

    def _fixed(self, prompt: Prompt) -> Reply | None:
        """An alert's reply or a theme's opening. Neither waits for the model."""
        family, version = self.bundle.family.name, self.bundle.version
        if alert := self._sentinel.reply(prompt, family, version, self.bank.script):
            return alert
        # ``check`` passes an invalid prompt only for its alert's sake, so none may go further.
        self._validate(prompt)
        if prompt.theme:
            return self._reply(prompt, Response(opening(prompt, self.bank.language)), "fixed")
        return None

    def _generated(self, prompts: dict[int, Prompt]) -> dict[int, Reply]:
        """Leaves out the prompts whose every sample failed a check."""
        replies, requests = {}, {at: self._request(prompt) for at, prompt in prompts.items()}
        for _ in range(_ATTEMPTS):
            if not requests:
                break
            responses, again = self.responder.respond(list(requests.values())), {}
            for (at, request), response in zip(requests.items(), responses, strict=True):
                if self._is_fit(response.text, Checker(request.turns)):
                    replies[at] = self._reply(prompts[at], response, "generated")
                elif not _is_cancelled(prompts[at]):
                    seed = None if request.seed is None else request.seed + 1_000_003
                    # Under a narrow top-p, a second sample would often be the first again.
                    again[at] = replace(request, seed=seed, temperature=0.9, top_p=0.9)
            requests = again
        return replies

    def _retrieved(self, prompts: dict[int, Prompt]) -> dict[int, Reply]:
        """Where nothing in the bank fits, the reply asks to hear more."""
        live = {at: self._request(p) for at, p in prompts.items() if not _is_cancelled(p)}
        ranked = dict(zip(live, self.ranker.rank(list(live.values())), strict=True)) if live else {}
        replies = {}
        for at, prompt in prompts.items():
            response, choices = ranked.get(at, (Response(), []))
            checker = Checker(prompt.turns)
            fit = (c for c in choices if self._is_fit(c.entry.text, checker))
            if best := next(fit, None):
                response.text, response.completion_tokens = best.entry.text, best.tokens - 1
                # The plan that is shown describes the reply that was chosen.
                response.plan = {n: best.entry.labels.get(n, v) for n, v in response.plan.items()}
            else:
                response.text, response.plan = invitation(prompt, self.bank.language), {}
            replies[at] = self._reply(prompt, response, "retrieved" if best else "fixed")
        return replies

    def _is_fit(self, text: str, checker: Checker) -> bool:
        return not checker.fault(text) and self.alerts.find(text) != "self_harm"

    def _request(self, prompt: Prompt) -> Request:
        turns = prompt.turns
        if self.bank.language == "zh":
            turns = tuple(replace(t, text=in_script(t.text, self.bank.script)) for t in turns)
        sampling = prompt.seed, prompt.temperature, prompt.top_p, prompt.max_tokens
        return Request(turns, *sampling, prompt.plan, cancelled=prompt.cancelled)

    def _reply(self, prompt: Prompt, response: Response, mode: Source) -> Reply:
        return Reply(
            in_script(response.text, speakers_script(prompt, self.bank.script)),
            self.bundle.family.name,
            self.bundle.version,
            mode,
            response.heard,
            response.plan,
            # Inferences are generated text too, and their model may know private words.
            response.knowledge if "generated" in self.modes else None,
            finish_reason=response.finish_reason,
            prompt_tokens=response.prompt_tokens,
            completion_tokens=response.completion_tokens,
        )


def _is_cancelled(prompt: Prompt) -> bool:
    return bool(prompt.cancelled and prompt.cancelled())


def _require_choice(name: str, chosen: str, choices: Sequence[str]) -> None:
    if chosen not in choices:
        raise InputError(
            f"{chosen!r} is not a {name}: choose from {', '.join(choices)}."
            + did_you_mean(str(chosen), choices)
        )
