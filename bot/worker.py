"""A process for slow work, so that no tap waits for it and its crash harms no table."""

import asyncio
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")

LONGEST_JOB = 60
"""Seconds. A worker that is stuck prints where, and ends, which counts as a crash."""


class Worker:
    """Does one job at a time. It knows only what it is sent, which must bear pickling."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    def start(self) -> None:
        """Start the process now, and not with the first job."""
        self._running().submit(int)

    async def do(self, job: Callable[[], T]) -> T:
        """A job that ends the process raises BrokenProcessPool. Those behind it get a new one."""
        while True:
            pool = self._running()
            try:
                # Python 3.11's pool hangs if it breaks while it holds a job that was cancelled.
                result = asyncio.wrap_future(pool.submit(_watched, job, LONGEST_JOB))
                result.add_done_callback(lambda done: done.cancelled() or done.exception())
                return await asyncio.shield(result)
            except BrokenProcessPool:
                if self._pool is pool:  # The first to hear of it is the job that was in hand.
                    self._pool = None
                    raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _running(self) -> ProcessPoolExecutor:
        # Started afresh, not forked: it must not inherit the database, its lock or any game.
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _begin, (self._niceness,)
        )
        return self._pool


def _begin(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _watched(job: Callable[[], T], seconds: float) -> T:
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()


def _leave_with_parent() -> None:
    """A bot that is killed cannot tell its workers to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
