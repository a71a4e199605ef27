"""A measurement as a row of a Markdown table."""

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

HEADING = "| What | Measured | Target | Holds |\n|---|---|---|---|"


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    holds: bool | None = None
    """None if there is no target, or the peer that sets it is missing."""

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: "unknown" if self.target else ""}
        return f"| {self.what} | {self.measured} | {self.target} | {verdict[self.holds]} |"


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank. Of no values it is infinite, so that an empty run meets no target."""
    return sorted(values)[ceil(len(values) * percent / 100) - 1] if values else inf


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"
