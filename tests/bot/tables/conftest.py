import pytest

from tests.bot.tables.room import open_room


@pytest.fixture
async def room(tmp_path, no_logged_errors):
    async with open_room(tmp_path / "tablebee.db") as room:
        yield room
