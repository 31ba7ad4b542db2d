"""`api:NAME`: a model at an address that speaks OpenAI's protocol."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import openai
from pydantic import HttpUrl, ValidationError

from corpora.errors import InputError
from warmline.errors import Fault
from warmline.llm.completion import Answer, ChatRequest, Completion, Refused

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
        if not name or name == model:
            raise InputError(f"Give the model as {PREFIX}NAME, spelt as the service spells it.")
        try:
            HttpUrl(url)
        except ValidationError:
            raise InputError(
                f"{model} needs OPENAI_BASE_URL, the service's address, such as "
                "http://127.0.0.1:8080/v1. OPENAI_API_KEY holds its key."
            ) from None
        # The client insists on a key, although a local server may need none.
        return cls(name, url, os.environ.get("OPENAI_API_KEY", "").strip() or "none")

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]


class ApiModel:
    """Sends a batch's requests side by side, and at most ``per_minute`` of them, if that is set."""

    def __init__(
        self, endpoint: Endpoint, per_minute: float | None = None, timeout: float | None = None
    ) -> None:
        """A request that has a ``timeout``, in seconds, is not tried again."""
        self._endpoint, self._interval = endpoint, 60 / per_minute if per_minute else 0.0
        limits: Any = (
            {"timeout": timeout, "max_retries": 0} if timeout else {"max_retries": _RETRIES}
        )
        self._client = openai.OpenAI(base_url=endpoint.base_url, api_key=endpoint.key, **limits)
        self._timeout = timeout
        self._turnstile, self._takes_schema = threading.Lock(), True

    def complete(self, requests: Sequence[ChatRequest]) -> Iterator[Answer]:
        pool = ThreadPoolExecutor(len(requests))
        asked = {pool.submit(self._complete, request): request for request in requests}
        pool.shutdown(wait=False)
        # The client's own timeout begins again with each byte that it receives.
        with suppress(TimeoutError):
            for future in as_completed(list(asked), self._timeout):
                error = future.exception()
                yield asked.pop(future), self._explain(error) if error else future.result()
        for request in asked.values():
            yield request, Fault(f"{self._endpoint.host} took over {self._timeout:g} s.")

    def _complete(self, request: ChatRequest) -> Completion:
        response = self._create(request)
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

    def _explain(self, error: BaseException) -> Exception:
        """A service's own message is left out, since it may quote the key or the conversation."""
        host = self._endpoint.host
        if isinstance(error, openai.APIConnectionError):
            return Fault(f"{host} did not answer ({type(error).__name__}).")
        if not isinstance(error, openai.APIStatusError):
            return Fault(f"{host} sent no chat completion. OPENAI_BASE_URL usually ends in /v1.")
        status = f"{host} answered {error.status_code}" + (f" ({error.code})" if error.code else "")
        if error.status_code in (401, 403):
            return InputError(f"{status}. Check OPENAI_API_KEY.")
        if error.status_code == 429:
            return Fault(f"{status}. Check your quota, or lower --concurrency or --rpm.")
        if error.status_code >= 500:
            return Fault(f"{status}.")
        kind = Refused if isinstance(error, _BAD_REQUEST) else InputError
        return kind(f"{status}. Check that it has the model {self._endpoint.name!r}, and credit.")
