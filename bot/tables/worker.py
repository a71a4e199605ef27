"""What runs in the computers' process. It is sent a view, and nothing else of the game."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from random import Random
from typing import Any

from rules.contract import Level
from rules.games import game_for

LONGEST_THOUGHT = 60
"""Seconds. A worker that is stuck prints where, and ends, which counts as a crash."""


def begin() -> None:
    if sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def think(key: str, view: Any, level: Level, seed: int) -> tuple[Any, ...]:
    faulthandler.dump_traceback_later(LONGEST_THOUGHT, exit=True)
    try:
        return game_for(key).think(view, level, Random(seed))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _leave_with_parent() -> None:
    """A bot that is killed cannot tell its worker to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
