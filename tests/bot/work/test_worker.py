import asyncio
import os
import signal
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial

import psutil
import pytest

from bot.work.worker import Worker


async def test_a_worker_that_is_stuck_says_where_and_is_replaced(monkeypatch, capfd):
    with closing(Worker()) as worker:
        first = await worker.do(os.getpid)
        monkeypatch.setattr("bot.work.worker.LONGEST_JOB", 0.6)
        with pytest.raises(BrokenProcessPool):
            await worker.do(partial(time.sleep, 60))
        monkeypatch.undo()
        assert "in _watched" in capfd.readouterr().err
        assert await worker.do(os.getpid) not in (first, os.getpid())


async def test_a_crash_fails_one_job_though_some_behind_it_were_given_up():
    with closing(Worker()) as worker:
        jobs = [partial(os._exit, 1), *(partial(abs, -n) for n in range(6))]
        tasks = [asyncio.create_task(worker.do(job)) for job in jobs]
        await asyncio.sleep(0)
        tasks.pop(4).cancel()
        crash, *rest = await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 30)
    assert isinstance(crash, BrokenProcessPool)
    assert rest == [0, 1, 2, 4, 5]


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="nothing can freeze a process here")
async def test_a_frozen_worker_is_replaced_and_does_not_outlive_a_stop(monkeypatch):
    with closing(Worker()) as worker:
        first = psutil.Process(await worker.do(os.getpid))
        first.suspend()
        with monkeypatch.context() as patch:
            patch.setattr("bot.work.worker.LONGEST_JOB", 0.1)
            with pytest.raises(BrokenProcessPool):
                await worker.do(os.getpid)
        second = psutil.Process(await worker.do(os.getpid))
        second.suspend()
    for process in (first, second):
        async with asyncio.timeout(30):
            while process.is_running():  # noqa: ASYNC110
                await asyncio.sleep(0.01)


async def test_a_job_that_is_given_up_halfway_answers_no_other():
    with closing(Worker()) as worker:
        await worker.do(os.getpid)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(worker.do(partial(time.sleep, 0.3)), 0.05)
        assert await worker.do(partial(abs, -7)) == 7
