"""Which words of a request are read for an emergency, and in which order."""

import asyncio
from types import SimpleNamespace

import pytest

from serve_apps.api.alert_screen import AlertScreen
from serve_apps.api.fair_queue import FairQueue
from serve_apps.api.metrics import ApiMetrics
from serve_apps.release import Release
from tests.serve_apps.chat_programs import background_tasks
from tests.serve_apps.service import CHATTER, FALL, from_user
from warmline.alerts.replies import AlertReplies
from warmline.alerts.settings import AlertSettings, AlertsFile
from warmline.listener.activity_handler import ActivityHandler
from warmline.listener.alert_handler import AlertHandler

ANSWER = AlertReplies(AlertsFile()).first["medical", "simplified"]


def new_screen():
    models = {"csd": SimpleNamespace(source=SimpleNamespace(version=1), details={"language": "zh"})}
    alerts = AlertHandler(AlertSettings())
    return AlertScreen(
        Release(models), alerts, ActivityHandler(alerts), ApiMetrics(models), FairQueue()
    )


def reply_to(messages):
    return asyncio.run(new_screen().screen({"messages": messages})).reply


@pytest.mark.parametrize("messages", background_tasks(FALL, ""))
def test_a_background_task_does_not_alert_even_before_the_answer(messages):
    reply = reply_to(messages)
    assert (reply.mode, reply.alert) == ("fixed", None)


@pytest.mark.parametrize(
    "messages",
    [
        from_user(f"Generate a concise title for this: {FALL}"),
        from_user(f"请总结上述对话为10个字以内的标题。{FALL}"),
        from_user(f"user: {FALL}"),
        from_user(f"{FALL} 你刚才说：{ANSWER}"),
        from_user(f"{FALL}\nUser: 你好\nAI: {ANSWER}"),
        from_user(f"User: 我头晕\nAI: {ANSWER}\nUser: {FALL}"),
        from_user(f"{background_tasks('你好', '您好')[0][0]['content']}\n{FALL}"),
        # Open WebUI puts what the person has just said into such a template, with their documents.
        from_user(
            f"### Task:\nRespond to the query.\n<context>\n</context>\n<user_query>\n{FALL}\n"
        ),
        [*from_user(FALL), *background_tasks("你好", "您好")[0]],
        [*from_user(FALL), {"role": "assistant", "content": ANSWER}, *from_user(FALL)],
    ],
)
def test_what_a_person_says_is_not_taken_for_a_background_task(messages):
    assert reply_to(messages).alert == "medical"


def test_each_unanswered_message_alerts_and_the_most_urgent_is_answered(home):
    messages = [
        *from_user(FALL),
        *from_user("我不想活了"),
        *from_user(FALL),
        *from_user("着火了！"),
    ]
    assert reply_to(messages).alert == "self_harm"
    stored = AlertHandler(AlertSettings()).store.newest(9)
    assert sorted(alert.alert for alert in stored) == ["fire", "medical", "self_harm"]


def test_a_phrase_is_found_wherever_a_long_message_is_cut():
    screen = new_screen()
    for after in (*range(3780, 3802, 3), *range(3980, 4002, 3)):
        fields = {"messages": from_user("。" * 5000 + FALL + "。" * after)}
        assert asyncio.run(screen.screen(fields)).reply.alert == "medical"


def test_a_fall_overtakes_twelve_of_the_largest_requests():
    async def race():
        screen = new_screen()
        largest = {"messages": from_user((CHATTER * 106)[:4000]) * 200}
        others = [asyncio.create_task(screen.screen(largest)) for _ in range(12)]
        await asyncio.sleep(0)
        fall = await screen.screen({"messages": from_user(FALL)})
        # This one is too long to skip the queue, so it takes turns with the others.
        long_fall = await screen.screen({"messages": from_user(FALL + CHATTER * 150)})
        return fall.reply.alert, long_fall.reply.alert, any(task.done() for task in others)

    assert asyncio.run(race()) == ("medical", "medical", False)
