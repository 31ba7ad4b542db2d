import pytest

from tests.alert_receiver import alert_receiver


@pytest.fixture
def receiver():
    with alert_receiver() as server:
        yield server
