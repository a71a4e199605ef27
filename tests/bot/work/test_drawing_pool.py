"""A stalled pool holds up one message, and not each in turn."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from bot.work import drawing_pool
from bot.work.drawing_pool import DrawingPool, Undrawn


async def test_nobody_waits_out_a_stall_twice(monkeypatch):
    thawed, painter = asyncio.Event(), DrawingPool()

    async def do(job):
        await thawed.wait()
        return job()

    monkeypatch.setattr(painter._workers[0], "do", do)
    monkeypatch.setattr(drawing_pool, "PICTURE_TIMEOUT", 0.2)
    with pytest.raises(Undrawn):
        await painter.paint_soon(partial(bytes, 1), urgent=True)

    await asyncio.sleep(0.5)
    second = asyncio.create_task(painter.paint_soon(partial(bytes, 2), urgent=True))
    await asyncio.sleep(0)  # Its wait begins before this test's.
    await asyncio.sleep(0.15)
    thawed.set()
    with pytest.raises(Undrawn):
        await second
    assert await painter.paint(partial(bytes, 2), drawing_pool.Rank.BOARD) == b"\0\0"
    assert await painter.paint_soon(partial(bytes, 3), urgent=True) == b"\0\0\0"


async def test_no_ping_waits_for_a_worker_that_is_catching_up(monkeypatch):
    permits, painter = asyncio.Semaphore(0), DrawingPool()

    async def do(job):
        await permits.acquire()
        return job()

    monkeypatch.setattr(painter._workers[0], "do", do)
    monkeypatch.setattr(drawing_pool, "PICTURE_TIMEOUT", 0.2)
    first = asyncio.create_task(painter.paint(partial(bytes, 1), drawing_pool.Rank.BOARD))
    await asyncio.sleep(0.7)
    second = asyncio.create_task(painter.paint(partial(bytes, 2), drawing_pool.Rank.BOARD))
    await asyncio.sleep(0)
    permits.release()
    await first
    ping = asyncio.create_task(painter.paint_soon(partial(bytes, 3), urgent=True))
    await asyncio.sleep(0)  # Its wait begins before this test's.
    await asyncio.sleep(0.15)
    permits.release()
    permits.release()
    await second
    with pytest.raises(Undrawn):
        await ping


async def test_one_servers_long_line_costs_no_other_its_picture(monkeypatch):
    painter, now = DrawingPool(), [0.0]

    async def do(job):
        await asyncio.sleep(0.06)
        now[0] += 1
        return job()

    monkeypatch.setattr(painter._workers[0], "do", do)
    monkeypatch.setattr(drawing_pool, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(drawing_pool, "PICTURE_TIMEOUT", 3)
    line = [painter.paint(partial(bytes, n), drawing_pool.Rank.BOARD, "busy") for n in range(20)]
    line = [*map(asyncio.ensure_future, line)]
    await line[12]
    assert await painter.paint_soon(partial(bytes, 99), "calm", urgent=True) == bytes(99)
    await line[-1]


async def test_equal_pictures_are_drawn_once_however_their_parts_are_shared(monkeypatch):
    painter, done, part = DrawingPool(), [], [1, 2]

    async def do(job):
        done.append(job)
        return b"picture"

    monkeypatch.setattr(painter._workers[0], "do", do)
    for parts in ([part, part], [[1, 2], [1, 2]]):
        await painter.paint(partial(repr, parts), drawing_pool.Rank.BOARD)
    assert len(done) == 1
