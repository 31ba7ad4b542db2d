"""Each service's plugin is pointed at a server on 127.0.0.1, which answers as its docs say."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from apprise.plugins import dingtalk, feishu, lark, slack, wecombot

from corpora.errors import InputError
from warmline.alerts.channels import DeliveryError, open_channels
from warmline.alerts.store import Alert

ALERT = Alert("medical", "房间 4 <!channel>", "cantonese", "csd", 3)
TOKEN = "SecretToken1"
ERRCODE = (b'{"errcode": 0, "errmsg": "ok"}', b'{"errcode": 45009, "errmsg": "too many"}')
CODE = (b'{"code": 0}', b'{"code": 45009, "msg": "too many"}')


@pytest.fixture
def services(receiver, monkeypatch):
    for plugin, name, path in (
        (wecombot.NotifyWeComBot, "notify_url", "?key={key}"),
        (dingtalk.NotifyDingTalk, "notify_url", "?access_token={token}"),
        (feishu.NotifyFeishu, "notify_url", "/{token}"),
        (lark.NotifyLark, "notify_url", "/"),
        (slack.NotifySlack, "webhook_url", ""),
    ):
        monkeypatch.setattr(plugin, name, receiver.url + path)
        monkeypatch.setattr(plugin, "request_rate_per_sec", 0)
    return receiver


def test_a_plain_address_gets_the_documented_body(receiver):
    (channel,) = open_channels(receiver.url)
    channel.send(ALERT)
    (body,) = receiver.received
    assert body.pop("time").endswith("+00:00")
    assert body == {
        "format_version": 1, "id": ALERT.id, "alert": "medical", "user": ALERT.user,
        "language": "cantonese", "model": "csd", "version": 3,
    }  # fmt: skip


@pytest.mark.parametrize(("status", "answer"), [(500, b""), (302, b""), (200, ERRCODE[1])])
def test_a_refusal_is_an_error(receiver, status, answer):
    receiver.status, receiver.answer = status, answer
    with pytest.raises(DeliveryError, match=r"^(status|error) \d+$"):
        open_channels(receiver.url)[0].send(ALERT)


@pytest.mark.parametrize(
    ("address", "answers"),
    [
        (f"https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key={TOKEN}", ERRCODE),
        (f"https://oapi.dingtalk.com/robot/send?access_token={TOKEN}", ERRCODE),
        (f"https://open.feishu.cn/open-apis/bot/v2/hook/{TOKEN}", CODE),
        (f"https://open.larksuite.com/open-apis/bot/v2/hook/{TOKEN}", CODE),
        (f"https://hooks.slack.com/services/T1/B1/{TOKEN}", (b"ok", b"invalid_payload")),
    ],
)
def test_a_service_gets_a_message_and_its_error_inside_a_200_is_noticed(services, address, answers):
    (channel,) = open_channels(address)
    assert "webhook" not in channel.name, "it would be sent to the real service"
    services.answer = answers[0]
    channel.send(ALERT)
    message = json.dumps(services.received[0], ensure_ascii=False)
    assert "医疗紧急情况" in message and "房间 4" in message and "<!channel>" not in message
    assert TOKEN in services.paths[0]
    services.answer = answers[1]
    with pytest.raises(DeliveryError) as refusal:
        channel.send(ALERT)
    assert TOKEN not in f"{refusal.value} {channel.name}"


def test_dingtalk_is_signed(services):
    open_channels(f"dingtalk://SECabc@{TOKEN}")[0].send(ALERT)
    query = parse_qs(urlsplit(services.paths[0]).query)
    assert query["access_token"] == [TOKEN] and query["sign"][0].endswith("=")


@pytest.mark.parametrize("address", [TOKEN, f"http:///{TOKEN}", f"wecombot://{TOKEN}!", "a://b"])
def test_a_bad_address_is_refused_without_quoting_it(receiver, address):
    with pytest.raises(InputError, match="address 1") as refusal:
        open_channels(f"{address} {receiver.url}")
    assert TOKEN not in str(refusal.value)


def test_the_command_sends_a_trial_to_each_address(command, receiver):
    assert "not set" in command("alerts", "test", status=2).stderr
    variables = {"WARMLINE_ALERT_WEBHOOK": f"{receiver.url}/a, {receiver.url}/b"}
    assert command("alerts", "test", env=variables).stdout.count("accepted") == 2
    assert [body["alert"] for body in receiver.received] == ["test", "test"]
    receiver.status = 403
    done = command("alerts", "test", env=variables, status=1)
    assert "address 2 (webhook): failed, status 403" in done.stdout
    assert "secret" not in done.stdout + done.stderr
