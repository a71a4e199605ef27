"""A file beside the database that the bot touches for as long as it is connected and at work."""

import time
from pathlib import Path

from bot.problem import Problem

INTERVAL = 30
STALE_AFTER = 3 * INTERVAL


def mark(database: Path, healthy: bool) -> None:
    if healthy:
        _file(database).touch()
    else:
        _file(database).unlink(missing_ok=True)


def check(database: Path) -> None:
    try:
        silence = time.time() - _file(database).stat().st_mtime
    except OSError:
        raise Problem(f"No bot that uses {database.absolute()} is connected and at work.") from None
    if silence > STALE_AFTER:
        raise Problem(f"The bot has given no sign of life for {silence:.0f} seconds.")


def _file(database: Path) -> Path:
    return Path(f"{database}.alive")
