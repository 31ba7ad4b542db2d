"""Sending one alert to one address. An address is a secret, so no message here quotes one."""

import json
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import Any
from urllib.parse import unquote, urlsplit

import requests

from corpora.errors import InputError
from warmline.alerts.store import Alert

ADDRESSES = "WARMLINE_ALERT_WEBHOOK"
TRIAL = "test"
_TIMEOUT_SECONDS = 5.0
_ANSWER_BYTES = 4096
_BETWEEN_ADDRESSES = re.compile(r"[\s,;]+(?=[a-z][a-z0-9]*://)", re.IGNORECASE)
# These services show a bot's address in this form, and would reject the JSON body.
_BOT_ADDRESSES = {
    "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=": "wecombot://",
    "https://oapi.dingtalk.com/robot/send?access_token=": "dingtalk://",
    "https://open.feishu.cn/open-apis/bot/v2/hook/": "feishu://",
    "https://open.larksuite.com/open-apis/bot/v2/hook/": "lark://",
    "https://hooks.slack.com/services/": "slack://",
}
_KIND_NAMES = {
    "self_harm": "自我伤害 Self-harm",
    "fire": "火灾或燃气 Fire or gas",
    "medical": "医疗紧急情况 Medical emergency",
    "abuse": "可能受到虐待 Possible abuse",
    "medication": "可能多服药 May take extra medicine",
    "wandering": "独自外出或迷路 Leaving or lost",
    TRIAL: "测试，无需处理 A test: nothing to do",
}
# A name comes from a client, and must not become a mention or a link's markup in a carers' chat.
_AS_PLAIN_TEXT = str.maketrans("<>@[]", "＜＞＠［］")


class DeliveryError(Exception):
    """Its message is safe to log."""


class Channel:
    """A plain web address, which gets the alert as JSON."""

    def __init__(self, address: str, name: str) -> None:
        self._address, self.name = address, name
        # The store knows an address only by this.
        self.key = sha256(address.encode()).hexdigest()[:16]

    def send(self, alert: Alert, reminder: int = 0) -> None:
        """Raise ``DeliveryError`` unless the receiver accepts the alert."""
        _post(self._address, alert.body() | ({"reminder": reminder} if reminder else {}))


class ServiceChannel(Channel):
    """A chat service, a mail server or anything else that Apprise knows. It gets a message."""

    def __init__(self, address: str, name: str) -> None:
        from apprise import Apprise, AppriseAsset  # Loading its plugins takes a second.

        # Its warnings can quote a token.
        logging.getLogger("apprise").propagate = False
        # With a time limit it sends from a thread pool, which takes no work once Python is exiting.
        # Each service still has its sockets' timeouts.
        self._apprise = Apprise(asset=AppriseAsset(service_timeout=0))
        if not self._apprise.add(address):
            raise InputError(
                f"{ADDRESSES}: {name} is neither an http:// or https:// address, nor one that "
                "Apprise can read. See docs/alerts.md."
            )
        self._service: Any = self._apprise[0]
        super().__init__(address, f"{name} ({self._service.service_name})")

    def send(self, alert: Alert, reminder: int = 0) -> None:
        title, body = _message(alert, reminder)
        service = self._service
        # WeCom and DingTalk refuse a message with an error code inside a 200. Apprise checks such
        # codes for Feishu, Lark and Slack, but not for these two.
        text = {"msgtype": "text", "text": {"content": f"{title}\n{body}"}}
        if service.secure_protocol == "wecombot":
            _post(service.api_url, text)
        elif service.secure_protocol == "dingtalk":
            url, signature = service.notify_url.format(token=service.token), {}
            if service.secret:
                now, sign = service.get_signature()
                signature = {"timestamp": now, "sign": unquote(sign)}
            _post(url, text | {"at": {"atMobiles": service.targets}}, signature)
        elif not (result := self._apprise.notify(body, title, "failure", body_format="text")):
            log = " ".join(entry.message for entry in result.logs())
            code = re.search(r"\b(?:code|error)=(-?\d+)\b", log)
            raise DeliveryError(f"error {code[1]}" if code else "refused or not reached")


def open_channels(addresses: str) -> list[Channel]:
    listed = dict.fromkeys(filter(None, _BETWEEN_ADDRESSES.split(addresses.strip())))
    return [_channel(address, f"address {number}") for number, address in enumerate(listed, 1)]


def _channel(address: str, name: str) -> Channel:
    for prefix, scheme in _BOT_ADDRESSES.items():
        if address.startswith(prefix):
            return ServiceChannel(scheme + address.removeprefix(prefix), name)
    if not address.lower().startswith(("http://", "https://")):
        return ServiceChannel(address, name)
    with suppress(ValueError):
        if (parts := urlsplit(address)).hostname and parts.port != 0:
            return Channel(address, f"{name} (webhook)")
    raise InputError(f"{ADDRESSES}: {name} has no usable host and port.")


def _message(alert: Alert, reminder: int) -> tuple[str, str]:
    title = f"Warmline: {_KIND_NAMES.get(alert.alert, alert.alert)}"
    user = " ".join((alert.user or "未提供姓名 No name given").translate(_AS_PLAIN_TEXT).split())
    lines = [user, f"{datetime.fromtimestamp(alert.time).astimezone():%Y-%m-%d %H:%M %Z}"]
    if reminder:
        lines.append("仍无人确认 Nobody has acknowledged this yet")
    return title, "\n".join(lines)


def _post(url: str, body: Mapping[str, Any], query: Mapping[str, str] | None = None) -> None:
    try:
        with requests.post(
            url,
            json=body,
            params=query,
            timeout=_TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,
        ) as response:
            if response.status_code >= 300:
                raise DeliveryError(f"status {response.status_code}")
            answer = next(response.iter_content(_ANSWER_BYTES), b"")
    except (OSError, ValueError) as error:
        raise DeliveryError(type(error).__name__) from None
    with suppress(ValueError, TypeError, KeyError):
        if code := int(json.loads(answer)["errcode"]):
            raise DeliveryError(f"error {code}")
