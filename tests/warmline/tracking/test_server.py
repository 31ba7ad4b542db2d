"""The token in front of MLflow. The cluster drill meets it from another host."""

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from warmline.tracking.server import require_token


@pytest.fixture
def client():
    return TestClient(require_token(PlainTextResponse("a run"), "secret"))


def test_mlflows_client_and_a_browser_get_in_with_the_token(client):
    assert client.get("/", headers={"Authorization": "Bearer secret"}).text == "a run"
    assert client.get("/", auth=("anyone", "secret")).text == "a run"


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer secre", "Basic x", "Basic c2VjcmV0Og=="])
def test_anything_else_is_asked_for_a_password(client, header):
    answer = client.get("/", headers={"Authorization": header} if header else {})
    assert (answer.status_code, answer.headers["WWW-Authenticate"][:5]) == (401, "Basic")
