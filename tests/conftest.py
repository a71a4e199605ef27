import logging
from itertools import count

import pytest

from bot import easel
from bot.tables import lobby
from tests.club import open_club
from tests.room import open_room

pytest.register_assert_rewrite("tests.rules.conformance")


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """A test's games get the seeds "1", "2" and so on."""
    seeds = map(str, count(1))
    monkeypatch.setattr(lobby, "new_seed", lambda: next(seeds))


@pytest.fixture(autouse=True)
def boards_wait_for_pictures(monkeypatch):
    """Or a busy machine would show some without."""
    monkeypatch.setattr(easel, "PATIENCE", 60)


@pytest.fixture
def no_logged_errors(caplog):
    """Fails a test in which an error is logged. One that expects it calls `caplog.clear()`."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
async def club(tmp_path, no_logged_errors):
    async with open_club(tmp_path / "tablebee.db") as club:
        yield club


@pytest.fixture
async def room(tmp_path, no_logged_errors):
    async with open_room(tmp_path / "tablebee.db") as room:
        yield room
