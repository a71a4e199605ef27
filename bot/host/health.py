"""A file beside the database that the bot writes for as long as it is connected and at work."""

import time
from pathlib import Path

from bot.problem import Problem

INTERVAL = 30
STALE_AFTER = 3 * INTERVAL
_LATEST = 60


def mark(database: Path, healthy: bool, late: float = 0) -> None:
    """`late` is how many seconds due work has waited for the bot."""
    if healthy:
        _file(database).write_text(f"{late:.0f}")
    else:
        _file(database).unlink(missing_ok=True)


def check(database: Path) -> None:
    try:
        silence = time.time() - _file(database).stat().st_mtime
        late = int(_file(database).read_text() or 0)
    except OSError:
        raise Problem(f"No bot that uses {database.absolute()} is connected and at work.") from None
    if silence > STALE_AFTER:
        raise Problem(f"The bot has given no sign of life for {silence:.0f} seconds.")
    if late > _LATEST:
        raise Problem(
            f"The bot is {late} seconds late with a ping, a picture or a computer's turn. "
            "The machine may be overloaded: see the log."
        )


def _file(database: Path) -> Path:
    return Path(f"{database}.alive")
