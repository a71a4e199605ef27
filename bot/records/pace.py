"""How long a turn may take."""

from enum import StrEnum

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
OVERTIME = 12 * HOUR
"""What a turn may take once a player's bank of time has run out. It outlasts a night."""


class Pace(StrEnum):
    LIVE = "live"
    DAILY = "daily"
    RELAXED = "relaxed"

    @property
    def period(self) -> int:
        return _PERIODS[self]


_PERIODS = {Pace.LIVE: 5 * MINUTE, Pace.DAILY: DAY, Pace.RELAXED: 3 * DAY}
