"""How much this machine, or its container, has to draw pictures with."""

import os
from contextlib import suppress
from pathlib import Path

_MOST_WORKERS = 4
"""More would outrun Discord's rate limit."""
_WITH_ONE, _EACH_MORE = 400_000_000, 200_000_000
"""Bytes of memory."""


def suited_workers(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """A core is left to the bot itself."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [_MOST_WORKERS, (cores or 1) - 1]
    # Each is missing, or "max", where it sets no limit.
    with suppress(OSError, ValueError):
        quota, period = (cgroup / "cpu.max").read_text().split()
        limits.append(int(quota) // int(period) - 1)
    with suppress(OSError, ValueError):
        limits.append(_fitting(int((cgroup / "memory.max").read_text())))
    with suppress(AttributeError, ValueError):
        limits.append(_fitting(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2))
    return max(1, min(limits))


def _fitting(memory: int) -> int:
    return 1 + (memory - _WITH_ONE) // _EACH_MORE
