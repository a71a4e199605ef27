import gc
import logging
import os
from itertools import count

import pytest

from bot.tables import computers, lobby
from bot.work import drawing_pool
from bot.work.worker import Worker
from tests import rasters
from tests.club import open_club
from tests.loopback.hurry import PICTURE_TIMEOUT_SETTING
from tests.room import open_room

pytest.register_assert_rewrite("tests.rules.conformance", "tests.transcripts.recorded")


@pytest.fixture(autouse=True, scope="session")
def quicker(tmp_path_factory):
    gc.freeze()  # All that collecting the tests has imported.
    gc.set_threshold(10_000)
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "rasters"
    shared.mkdir(exist_ok=True)
    os.environ[rasters.FOLDER] = str(shared)
    rasters.share_rasters()


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """A test's games get the seeds "1", "2" and so on."""
    seeds = map(str, count(1))
    monkeypatch.setattr(lobby, "new_seed", lambda: next(seeds))


@pytest.fixture(autouse=True, scope="session")
def boards_wait_for_pictures():
    """Here and in a bot's own process. Or a busy machine would show some without."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(drawing_pool, "PICTURE_TIMEOUT", 60)
        patch.setenv(PICTURE_TIMEOUT_SETTING, "60")
        yield


@pytest.fixture(autouse=True, scope="session")
def computers_give_way_to_nobody():
    """Or the other tests would starve them. In a bot's own process they still do give way."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(computers, "Worker", lambda niceness: Worker())
        yield


@pytest.fixture
def nothing_is_drawn(monkeypatch):
    async def draw(self, job):
        return b"picture"

    monkeypatch.setattr(drawing_pool.DrawingPool, "_draw", draw)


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
