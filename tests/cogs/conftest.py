import pytest

from bot.tables import lobby
from tests.room import FIRST_SEAT_BEGINS


@pytest.fixture
def host_begins(seeded_games, monkeypatch):
    monkeypatch.setattr(lobby, "new_seed", lambda: FIRST_SEAT_BEGINS)
