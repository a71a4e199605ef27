"""A worker that fails. Real ones are killed in tests/process/test_faults_machine.py."""

import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from unittest.mock import AsyncMock

import pytest

from bot.tables.computers import Computers
from rules.contract import IllegalMove, Level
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


def test_a_worker_that_is_stuck_says_where_and_ends():
    ended = subprocess.run(
        [sys.executable, "-c", STUCK], cwd=ROOT, capture_output=True, text=True, timeout=30
    )
    assert ended.returncode == 1
    assert "in think" in ended.stderr
