"""The reply path that `warmline chat`, the endpoint and the MLflow model share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from corpora.errors import InputError
from models.responder import Responder, Response
from warmline.alerts.settings import AlertSettings
from warmline.bundle.bundle import Bundle
from warmline.bundle.precision import load_responder
from warmline.language import Language, in_script, normalize
from warmline.listener.activity_handler import ActivityHandler
from warmline.listener.alert_handler import AlertHandler
from warmline.listener.bank import SLOT
from warmline.listener.bank_building import with_sample
from warmline.listener.bank_migration import open_bank
from warmline.listener.checks import ReplyChecker
from warmline.listener.embeddings import BankEmbeddings
from warmline.listener.fixed_lines import THEMES, fallback, opening
from warmline.listener.gist import needs_gist, with_words
from warmline.listener.overreach import overreaches
from warmline.listener.ranking import Ranker, Ranking
from warmline.listener.reply import MODES, History, Prompt, Reply, ReplyMode, as_turns, check_choice
from warmline.listener.situation_classifier import open_classifier, searches_by_situation

if TYPE_CHECKING:
    from warmline.listener.writer import Writer

_GENERATION_ATTEMPTS = 3


class Listener:
    """Wraps a bundle's model in alerts, checks and retrieval. Use it from one thread at a time.

    It says a private reply only once a person has kept it, and uses a generator of private text
    only where a person chose that mode. ``unrestricted`` lifts both rules, for the operator's use.
    Without ``alert_settings``, it reads them from the environment. A ``writer`` words the
    generated replies, in place of the bundle's decoder.
    """

    def __init__(
        self,
        bundle: Bundle,
        *,
        device: str = "cpu",
        precision: str = "fp32",
        unrestricted: bool = False,
        alert_settings: AlertSettings | None = None,
        writer: "Writer | None" = None,
    ) -> None:
        if not bundle.family.replies:
            raise InputError(f"{bundle.family.name} is a knowledge model, and does not converse.")
        self.bundle = bundle
        self._alert_handler = AlertHandler(
            alert_settings or AlertSettings().updated_from_environment()
        )
        self.alerts = self._alert_handler.detector
        self._activity_handler = ActivityHandler(self._alert_handler)
        self.bank = stored = open_bank(bundle)
        # Format 1 did not store the sample's replies beside private ones.
        if stored.format_version == 1 and (stored.held_back or not stored.entries):
            self.bank = with_sample(stored)
        self._writer = writer
        self.default_mode = "generated" if writer else self.bank.default_mode
        is_private = bundle.provenance.origin == "private"
        self._may_generate = unrestricted or not is_private or self.bank.default_mode == "generated"
        self.modes: tuple[str, ...] = MODES if self._may_generate or writer else ("retrieved",)
        self.responder: Responder = load_responder(bundle, device, precision)
        entries = [entry for entry in self.bank.entries if unrestricted or not entry.held_back]
        if searches_by_situation(bundle, self.bank.entries):
            self.ranker = Ranker(self.responder, entries, classifier=open_classifier(bundle))
        else:
            embeddings = BankEmbeddings.load(bundle.folder, stored.entries, entries)
            self.ranker = Ranker(self.responder, entries, embeddings)
        self.themes = list(THEMES)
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
        activity: str | None = None,
        language: str | None = None,
        time_zone: str | None = None,
        user: str | None = None,
        conversation: str | None = None,
    ) -> Reply:
        """Answer a text, or a conversation that ends with the speaker's turn.

        With ``theme`` the listener raises one, and with ``activity`` it leads a guided session.
        """
        labels = {"therapy": therapy, "strategy": strategy}
        prompt = Prompt(
            as_turns(history),
            seed=seed,
            temperature=temperature,
            top_p=top_p,
            max_tokens=max_tokens,
            plan={name: value for name, value in labels.items() if value is not None},
            mode=mode,
            theme=theme,
            activity=activity,
            language=language,
            time_zone=time_zone,
            user=user,
            conversation=conversation,
        )
        return self.answer([prompt])[0]

    def answer(self, prompts: Sequence[Prompt]) -> list[Reply]:
        """Answer a batch: with a fixed line, else a generated reply, else a retrieved one."""
        for prompt in prompts:
            self.check(prompt)
        replies = {i: reply for i, p in enumerate(prompts) if (reply := self._fixed_reply(p))}
        pending = {i: prompt for i, prompt in enumerate(prompts) if i not in replies}
        asked = {i: p for i, p in pending.items() if (p.mode or self.default_mode) == "generated"}
        replies |= self._write(self._writer, asked) if self._writer else self._generate(asked)
        replies |= self._retrieve({i: p for i, p in pending.items() if i not in replies})
        return [replies[i] for i in range(len(prompts))]

    def check(self, prompt: Prompt) -> None:
        """Raise ``InputError`` for a prompt that ``answer`` would refuse. Any thread may call this.

        An emergency is never refused, whatever else is wrong with its prompt.
        """
        try:
            self._validate(prompt)
        except InputError:
            if not self._find_alerts(prompt):
                raise

    def _validate(self, prompt: Prompt) -> None:
        if prompt.activity is not None:
            self._activity_handler.check(prompt)
            return
        check_choice("mode", prompt.mode, MODES)
        check_choice("theme", prompt.theme, THEMES)
        if prompt.mode is not None and prompt.mode not in self.modes:
            raise InputError(
                "This model learnt from private conversations, so mode cannot be 'generated' "
                "unless its operator chooses that with `warmline bank import --mode generated`."
            )
        if not prompt.theme and not prompt.unanswered:
            raise InputError("There is nothing to answer: end with something the speaker said.")
        for name, value, most in ("temperature", prompt.temperature, 2), ("top_p", prompt.top_p, 1):
            if value is not None and not 0 <= value <= most:
                raise InputError(f"{name} is {value}, but must be from 0 to {most}.")
        if prompt.max_tokens is not None and prompt.max_tokens < 1:
            raise InputError(f"max_tokens is {prompt.max_tokens}, but must be at least 1.")
        for name, label in prompt.plan.items():
            if name not in self.responder.plans:
                raise InputError(f"This model was not trained to plan a reply's {name}.")
            check_choice(name, label, self.responder.labels[name])

    def _find_alerts(self, prompt: Prompt) -> dict[str, str]:
        """Return each kind of alert in the unanswered turns, with its newest turn's text."""
        found: dict[str, str] = {}
        for turn in () if prompt.screened else prompt.unanswered:
            if kind := self.alerts.find(turn.text, prompt.last_question):
                found.setdefault(kind, turn.text)
        return found

    def _emergency_reply(self, prompt: Prompt) -> Reply | None:
        handler, model = self._alert_handler, (self.bundle.family.name, self.bundle.version)
        replies = {
            kind: handler.raise_alert(kind, text, prompt, *model, self.bank.script)
            for kind, text in self._find_alerts(prompt).items()
        }
        if most_urgent := self.alerts.most_urgent(replies):
            return replies[most_urgent]
        if not prompt.screened and (ongoing := handler.ongoing(prompt)):
            return handler.follow_up(ongoing, prompt, *model)
        return None

    def _fixed_reply(self, prompt: Prompt) -> Reply | None:
        """Return an emergency's reply, a session's turn or a theme's opening, with no model."""
        if reply := self._emergency_reply(prompt):
            return self._activity_handler.hold(prompt, reply)
        if prompt.activity:
            language: Language = "english" if self.bank.language == "en" else self.bank.script
            model = self.bundle.family.name, self.bundle.version
            return self._activity_handler.lead(prompt, *model, language)
        if prompt.theme:
            return self._to_reply(prompt, Response(opening(prompt, self.bank.language)), "fixed")
        return None

    def _generate(self, prompts: dict[int, Prompt]) -> dict[int, Reply]:
        """A prompt whose every sample fails a check is left out of the result."""
        replies, requests = {}, {i: self._in_model_script(prompt) for i, prompt in prompts.items()}
        for _ in range(_GENERATION_ATTEMPTS):
            if not requests:
                break
            responses, retries = self.responder.respond(list(requests.values())), {}
            for (i, request), response in zip(requests.items(), responses, strict=True):
                if self._may_say_unread(response.text, request):
                    replies[i] = self._to_reply(prompts[i], response, "generated")
                elif not _is_cancelled(request):
                    seed = None if request.seed is None else request.seed + 1_000_003
                    # Under a narrow top-p, a second sample would often be the first again.
                    retries[i] = replace(request, seed=seed, temperature=0.9, top_p=0.9)
            requests = retries
        return replies

    def _write(self, writer: "Writer", prompts: dict[int, Prompt]) -> dict[int, Reply]:
        """The bundle hears and plans. A prompt that gets no fit text is left out of the result."""
        requests = [replace(self._in_model_script(p), generate=False) for p in prompts.values()]
        responses = self.responder.respond(requests) if requests else []
        writer.write(list(prompts.values()), responses)
        return {
            i: replace(self._to_reply(prompt, response, "generated"), writer=writer.name)
            for (i, prompt), response in zip(prompts.items(), responses, strict=True)
            if self._may_say_unread(response.text, prompt)
        }

    def _retrieve(self, prompts: dict[int, Prompt]) -> dict[int, Reply]:
        """Where nothing in the bank fits, the reply is a fixed line."""
        requests = {i: self._in_model_script(p) for i, p in prompts.items() if not _is_cancelled(p)}
        cantonese = [prompts[i].is_cantonese for i in requests]
        rankings = self.ranker.rank(list(requests.values()), cantonese) if requests else []
        ranking_of, none = dict(zip(requests, rankings, strict=True)), Ranking(Response(), [])
        return {i: self._best_reply(p, ranking_of.get(i, none)) for i, p in prompts.items()}

    def _best_reply(self, prompt: Prompt, ranking: Ranking) -> Reply:
        response, candidates, gist = ranking
        # The gist was found in the model's script, but converting back would change the speaker's
        # words. A conversion keeps each character's place, so they are taken from the original.
        words = gist.retold(prompt.turns[-1].text, prompt.is_cantonese) if gist else ""
        script = prompt.speaker_script or self.bank.script
        texts = {
            with_words(in_script(candidate.entry.text, script), words): candidate
            for candidate in candidates
            if words or not needs_gist(candidate.entry.text)
        }
        # The checks let a reply be repeated only where its question is, and then it is best.
        given = {normalize(turn.text) for turn in prompt.turns if turn.role == "listener"}
        ordered = sorted(texts, key=lambda text: normalize(text) not in given)
        checker = ReplyChecker(prompt.turns)
        if not (text := next((text for text in ordered if self._may_say(text, checker)), None)):
            line = fallback(prompt, self.bank.language)
            return self._to_reply(prompt, replace(response, text=line, plan={}), "fixed")
        entry = texts[text].entry
        response.completion_tokens = texts[text].tokens - 1 + len(words) * entry.text.count(SLOT)
        # The plan that is shown describes the reply that was chosen.
        response.plan = {name: entry.labels.get(name, v) for name, v in response.plan.items()}
        return replace(self._to_reply(prompt, response, "retrieved"), text=text)

    def _may_say(self, text: str, checker: ReplyChecker) -> bool:
        return not checker.failed_check(text) and self.alerts.find(text) != "self_harm"

    def _may_say_unread(self, text: str, prompt: Prompt) -> bool:
        """Generated text is held to more than the bank's, which a person can review."""
        return self._may_say(text, ReplyChecker(prompt.turns)) and not overreaches(
            text, prompt.turns
        )

    def _in_model_script(self, prompt: Prompt) -> Prompt:
        if self.bank.language != "zh":
            return prompt
        turns = (replace(t, text=in_script(t.text, self.bank.script)) for t in prompt.turns)
        return replace(prompt, turns=tuple(turns))

    def _to_reply(self, prompt: Prompt, response: Response, mode: ReplyMode) -> Reply:
        return Reply(
            text=in_script(response.text, prompt.speaker_script or self.bank.script),
            model=self.bundle.family.name,
            version=self.bundle.version,
            mode=mode,
            heard=response.heard,
            plan=response.plan,
            # Inferences are generated text too, and their model may know private words.
            knowledge=response.knowledge if self._may_generate else None,
            finish_reason=response.finish_reason,
            prompt_tokens=response.prompt_tokens,
            completion_tokens=response.completion_tokens,
        )


def _is_cancelled(prompt: Prompt) -> bool:
    return bool(prompt.cancelled and prompt.cancelled())
