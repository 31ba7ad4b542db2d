"""`api:NAME`: a model at an address that speaks OpenAI's protocol."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import openai

from corpora.errors import InputError
from warmline.errors import Fault
from warmline.llm.completion import ChatRequest, Completion

PREFIX = "api:"
# The client waits as long as a Retry-After header says, and otherwise backs off up to 8 s.
_RETRIES = 8
_BAD_REQUEST = (openai.BadRequestError, openai.UnprocessableEntityError)


@dataclass(frozen=True)
class Endpoint:
    name: str
    # An address may hold a secret too.
    base_url: str = field(repr=False)
    key: str = field(repr=False)

    @classmethod
    def from_environment(cls, model: str) -> "Endpoint":
        """There is no default address, so that nothing is sent where the user did not say."""
        name, url = model.removeprefix(PREFIX), os.environ.get("OPENAI_BASE_URL", "").strip()
        if not name:
            raise InputError(f"Give the model's name after {PREFIX}, as the service spells it.")
        if not url.startswith(("http://", "https://")):
            raise InputError(
                f"{model} needs OPENAI_BASE_URL, the service's address, such as "
                "http://127.0.0.1:8080/v1. OPENAI_API_KEY holds its key."
            )
        # The client insists on a key, although a local server may need none.
        return cls(name, url, os.environ.get("OPENAI_API_KEY", "").strip() or "none")

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]


class ApiModel:
    """Sends a batch's requests side by side, and at most ``per_minute`` of them, if that is set."""

    def __init__(self, endpoint: Endpoint, per_minute: float | None = None) -> None:
        self._endpoint, self._interval = endpoint, 60 / per_minute if per_minute else 0.0
        self._client = openai.OpenAI(
            base_url=endpoint.base_url, api_key=endpoint.key, max_retries=_RETRIES
        )
        self._turnstile, self._takes_schema, self._has_answered = threading.Lock(), True, False

    def complete(self, requests: Sequence[ChatRequest]) -> list[Completion | Exception]:
        with ThreadPoolExecutor(len(requests)) as pool:
            results = list(pool.map(self._complete, requests))
        self._has_answered |= any(isinstance(result, Completion) for result in results)
        return [self._explain(r) if isinstance(r, openai.OpenAIError) else r for r in results]

    def _complete(self, request: ChatRequest) -> Completion | Exception:
        try:
            response = self._create(request)
        except openai.OpenAIError as error:
            return error
        if not getattr(response, "choices", None):
            return InputError(
                f"{self._endpoint.host} did not answer with a chat completion. "
                "OPENAI_BASE_URL usually ends in /v1."
            )
        choice, usage = response.choices[0], response.usage
        tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        return Completion(choice.message.content or "", *tokens, choice.finish_reason == "length")

    def _create(self, request: ChatRequest) -> Any:
        with self._turnstile:
            time.sleep(self._interval)
        arguments: dict[str, Any] = {
            "model": self._endpoint.name,
            "messages": request.messages,
            "max_completion_tokens": request.max_tokens,
        }
        create = partial(self._client.chat.completions.create, **arguments)
        if self._takes_schema:
            schema = {"name": "answer", "schema": request.schema, "strict": True}
            with suppress(*_BAD_REQUEST):
                return create(response_format={"type": "json_schema", "json_schema": schema})
        # Some services take no schema. If that was not the cause, this try fails too.
        response = create()
        self._takes_schema = False
        return response

    def _explain(self, error: openai.OpenAIError) -> Completion | Exception:
        """A service's own message is left out, since it may quote the key or the conversation."""
        if isinstance(error, _BAD_REQUEST) and self._has_answered:
            return Completion("")  # A content filter refused this one, and must not stop the rest.
        host = self._endpoint.host
        if not isinstance(error, openai.APIStatusError):
            return Fault(f"{host} did not answer ({type(error).__name__}).")
        status = f"{host} answered {error.status_code}" + (f" ({error.code})" if error.code else "")
        if error.status_code in (401, 403):
            return InputError(f"{status}. Check OPENAI_API_KEY.")
        if error.status_code == 429:
            return Fault(f"{status}. Check your quota, or lower --concurrency or --rpm.")
        if error.status_code >= 500:
            return Fault(f"{status}.")
        return InputError(f"{status}. Check that it has the model {self._endpoint.name!r}.")
