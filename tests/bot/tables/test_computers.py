"""A worker that fails. Real ones are killed in tests/process/test_faults_machine.py."""

import asyncio
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from unittest.mock import AsyncMock

import pytest

from bot.tables.computers import Computers
from rules.contract import IllegalMove, Level, Refusal
from tests.loopback.process import ROOT
from tests.room import ADA, BEN

STUCK = """
import time
from bot.tables import worker
worker.LONGEST_THOUGHT = 0.1
worker.game_for = lambda key: time.sleep(60)
worker.think("", None, None, 0)
"""


@pytest.mark.parametrize("failure", [BrokenProcessPool, IllegalMove, ()])
async def test_two_failures_cost_a_simple_legal_move(room, caplog, failure):
    await room.game([ADA, BEN])
    sitting, computers = await room.sitting(), Computers(room.tables)
    computers._ask_worker = AsyncMock(side_effect=[failure, failure])
    [move] = await computers.think(sitting, 0, Level.HARD)
    assert move in sitting.game.legal_moves(sitting.view(0))
    assert computers._ask_worker.await_count == 2
    caplog.clear()


async def test_a_run_of_taps_on_hint_queues_one_question(room):
    await room.game([ADA, BEN])
    sitting, computers = await room.sitting(), Computers(room.tables)
    plan = tuple(sitting.game.legal_moves(sitting.view(0))[:1])
    computers._ask_worker = AsyncMock(return_value=plan)
    async with computers._turn:
        first = asyncio.create_task(computers.hint(sitting, 0))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="still thinking"):
            await computers.hint(sitting, 0)
    assert await first == await computers.hint(sitting, 0) == plan


def test_a_worker_that_is_stuck_says_where_and_ends():
    ended = subprocess.run(
        [sys.executable, "-c", STUCK], cwd=ROOT, capture_output=True, text=True, timeout=30
    )
    assert ended.returncode == 1
    assert "in think" in ended.stderr
