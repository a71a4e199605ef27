"""How the bot and the demo stop."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


async def until_stopped(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run the jobs until one ends or fails, or until SIGTERM or Ctrl+C, then cancel the rest."""
    stop = asyncio.Event()
    # Windows has no such handlers. There, Ctrl+C cancels this task, which does as well.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    tasks = [asyncio.create_task(job) for job in (*jobs, stop.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        # Python 3.11's `wait_for` loses a cancellation that comes together with its result.
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=1)
    for task in done:
        task.result()
