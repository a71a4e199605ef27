import asyncio
from functools import partial
from unittest.mock import AsyncMock

from bot.work import drawing_pool as pools
from bot.work.drawing_pool import DrawingPool, Rank


def sketching():
    """A pool that does its jobs in this process."""

    async def draw(job):
        await asyncio.sleep(0)
        done.append(file := job())
        return file

    done, made = [], DrawingPool()
    made._draw = AsyncMock(side_effect=draw)
    return made, done


async def test_a_recent_picture_is_drawn_once_and_never_stands_in_for_another(monkeypatch):
    monkeypatch.setattr(pools, "KEPT", 2)
    made, done = sketching()
    files = [await made.paint(partial(bytes, n), Rank.PANEL) for n in (1, 2, 1, 3, 1, 2)]
    assert [len(file) for file in files] == [1, 2, 1, 3, 1, 2]
    assert [len(file) for file in done] == [1, 2, 3, 2]


async def test_identical_requests_are_joined_and_boards_go_before_panels_and_leisure():
    made, done = sketching()
    asked = [
        (1, Rank.LEISURE),
        (2, Rank.LEISURE),
        (2, Rank.LEISURE),
        (3, Rank.PANEL),
        (4, Rank.BOARD),
    ]
    await asyncio.gather(*(made.paint(partial(bytes, n), rank) for n, rank in asked))
    assert [len(file) for file in done] == [1, 4, 3, 2]
