"""A stalled easel holds up one message, and not each in turn."""

import asyncio
from functools import partial

import pytest

from bot import easel
from bot.easel import Easel, Undrawn


async def test_nobody_waits_out_a_stall_twice(monkeypatch):
    thawed, painter = asyncio.Event(), Easel()

    async def do(job):
        await thawed.wait()
        return job()

    monkeypatch.setattr(painter._workers[0], "do", do)
    monkeypatch.setattr(easel, "PATIENCE", 0.2)
    with pytest.raises(Undrawn):
        await painter.paint_soon(partial(bytes, 1), urgent=True)

    await asyncio.sleep(0.5)
    second = asyncio.create_task(painter.paint_soon(partial(bytes, 2), urgent=True))
    await asyncio.sleep(0.15)
    thawed.set()
    with pytest.raises(Undrawn):
        await second
    assert await painter.paint(partial(bytes, 2), easel.Rank.BOARD) == b"\0\0"
    assert await painter.paint_soon(partial(bytes, 3), urgent=True) == b"\0\0\0"


async def test_no_ping_waits_for_a_worker_that_is_catching_up(monkeypatch):
    permits, painter = asyncio.Semaphore(0), Easel()

    async def do(job):
        await permits.acquire()
        return job()

    monkeypatch.setattr(painter._workers[0], "do", do)
    monkeypatch.setattr(easel, "PATIENCE", 0.2)
    first, second = (
        asyncio.create_task(painter.paint(partial(bytes, n), easel.Rank.BOARD)) for n in (1, 2)
    )
    await asyncio.sleep(0.7)
    permits.release()
    await first
    ping = asyncio.create_task(painter.paint_soon(partial(bytes, 3), urgent=True))
    await asyncio.sleep(0.15)
    permits.release()
    permits.release()
    await second
    with pytest.raises(Undrawn):
        await ping
