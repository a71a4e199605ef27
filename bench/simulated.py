"""The figures that `tablebee simulate` gives, with its default seed."""

import os
from collections.abc import Sequence

from bot.cli.simulate.reading import read_options
from bot.cli.simulate.series import Series, play_all
from bot.cli.simulate.summary import Summary, summarise
from rules.games import game_for


def simulated(key: str, players: Sequence[str], games: int, *options: str) -> Summary:
    series = Series(key, read_options(game_for(key), options), tuple(players), games, "1")
    return summarise(series, list(play_all(series, os.cpu_count() or 1)))
