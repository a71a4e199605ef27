"""A worker that fails. Real ones are killed in tests/process/test_faults_machine.py."""

import asyncio
from concurrent.futures.process import BrokenProcessPool
from unittest.mock import AsyncMock

import pytest

from bot.tables.computers import Computers
from rules.contract import IllegalMove, Level, Refusal
from rules.reasons import advice
from tests.room import ADA, BEN


@pytest.mark.parametrize("failure", [BrokenProcessPool, IllegalMove, ()])
async def test_two_failures_cost_a_simple_legal_move(room, caplog, failure):
    await room.game([ADA, BEN])
    loaded, computers = await room.loaded(), Computers(room.tables)
    computers._worker.do = AsyncMock(side_effect=[failure, failure])
    [move] = await computers.think(loaded, 0, Level.HARD)
    assert move in loaded.game.legal_moves(loaded.view(0))
    assert computers._worker.do.await_count == 2
    caplog.clear()


async def explained(job):
    return job()


async def test_a_run_of_taps_on_hint_queues_one_question(room):
    await room.game([ADA, BEN])
    loaded, computers = await room.loaded(), Computers(room.tables)
    plan = tuple(loaded.game.legal_moves(loaded.view(0))[:1])
    answer = asyncio.Future()
    computers._worker.do = lambda job: answer if job.func is not advice else explained(job)
    first = asyncio.create_task(computers.hint(loaded, 0))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="still thinking"):
        await computers.hint(loaded, 0)
    answer.set_result(plan)
    assert (await first).line.moves == (await computers.hint(loaded, 0)).line.moves == plan
