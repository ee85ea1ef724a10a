import pytest

from companion.narration import client
from tests.narrator.helpers import CHAT


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE", 0)


@pytest.fixture
def chat(httpx2_mock):
    yield httpx2_mock.post(CHAT)
    httpx2_mock.clear()  # some tests are about no call being made, or none being finished
