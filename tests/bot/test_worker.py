import os
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial

import pytest

from bot.worker import Worker


async def test_a_worker_that_is_stuck_says_where_and_is_replaced(monkeypatch, capfd):
    with closing(Worker()) as worker:
        first = await worker.do(os.getpid)
        monkeypatch.setattr("bot.worker.LONGEST_JOB", 0.1)
        with pytest.raises(BrokenProcessPool):
            await worker.do(partial(time.sleep, 60))
        monkeypatch.undo()
        assert "in _watched" in capfd.readouterr().err
        assert await worker.do(os.getpid) not in (first, os.getpid())
