"""A process for slow work, so that no tap waits for it and its crash harms no table."""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from bot.work.fair_queue import FairQueue

T = TypeVar("T")
log = logging.getLogger(__name__)

LONGEST_JOB = 20
"""Seconds. A worker that is stuck or frozen for so long is killed, which counts as a crash."""
_HEAD = 4
"""Bytes that say how long an answer is."""
_PIECE = 160_000
"""Enough to read a picture at once."""


class Worker:
    """Does one job at a time. It knows only what it is sent, which must bear pickling.

    It is no ProcessPoolExecutor because that cannot kill a process.
    """

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._line = FairQueue()
        self._process: _Process | None = None

    def start(self) -> None:
        """Start the process now, and not with the first job."""
        self._running()

    async def do(self, job: Callable[[], T]) -> T:
        """A job that ends the process raises BrokenProcessPool. Those behind it get a new one."""
        async with self._line.turn():
            try:
                async with asyncio.timeout(LONGEST_JOB):
                    result, error = await self._running().ask(job)
            except (EOFError, OSError) as fault:
                if isinstance(fault, TimeoutError):
                    log.warning("A worker gave no answer in %s s, and is replaced", LONGEST_JOB)
                self.close()
                raise BrokenProcessPool(f"The worker was lost: {fault!r}") from None
            except asyncio.CancelledError:  # Its answer would be taken for the next job's.
                self.close()
                raise
        if error:
            raise error
        return result

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None

    def _running(self) -> "_Process":
        self._process = self._process or _Process(self._niceness)
        return self._process


class _Process:
    """It is reached by a socket, which the event loop can wait on with no thread between."""

    def __init__(self, niceness: int) -> None:
        # Started afresh, not forked: it must not inherit the database, its lock or any game.
        context = multiprocessing.get_context("spawn")
        self._socket, far_end = socket.socketpair()
        self._socket.setblocking(False)
        self._process = context.Process(target=_serve, args=(far_end, niceness), daemon=True)
        # Not closed by `kill`, since whoever waits on it must still learn that it has ended.
        weakref.finalize(self, self._socket.close)
        with far_end:
            self._process.start()

    async def ask(self, job: Callable[[], T]) -> tuple[T, Exception | None]:
        loop = asyncio.get_running_loop()
        await loop.sock_sendall(self._socket, pickle.dumps((job, LONGEST_JOB)))
        received = bytearray()
        while len(received) < _HEAD + int.from_bytes(received[:_HEAD]):
            if not (piece := await loop.sock_recv(self._socket, _PIECE)):
                raise EOFError
            received += piece
        answer: tuple[T, Exception | None] = pickle.loads(memoryview(received)[_HEAD:])
        return answer

    def kill(self) -> None:
        self._process.kill()
        threading.Thread(target=self._process.join).start()


def _serve(line: socket.socket, niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
        faulthandler.register(signal.SIGALRM)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or numpy starts an idle thread for every core.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError), line.makefile("rb") as questions:
        while True:
            answer = pickle.dumps(_watched(*pickle.load(questions)))
            line.sendall(len(answer).to_bytes(_HEAD) + answer)


def _watched(job: Callable[[], T], seconds: float) -> tuple[T | None, Exception | None]:
    _alarm(seconds / 2)
    try:
        return job(), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not survive pickling.
        return None, error
    finally:
        _alarm(0)


def _alarm(seconds: float) -> None:
    """When it rings, the log shows where the job is stuck. 0 turns it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _leave_with_parent() -> None:
    """A bot that is killed cannot tell its workers to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
