"""How many taps the daily loop takes, through the real controls."""

from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import taps_alveola
from bench.report import Row
from rules.games import KEYS
from tests.club import open_club
from tests.playing import play_the_queue, waiting_for


async def measure() -> AsyncIterator[Row]:
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "tablebee.db") as club:
            for game in KEYS * 3:
                await waiting_for(club, club.ada, game)
            listing = await club.type(club.ada, "turns")
            taps, channels = await play_the_queue(club, club.ada, listing)
            changes = len(channels - {listing.channel_id})
            yield Row(
                "12 waiting turns: taps beyond the moves",
                f"{taps}, with {changes} changes of channel",
                "13, with none",
                taps <= 13 and not changes,
            )
            manager = club.member("Hal", manage_guild=True)
            await club.tap(manager, await club.type(manager, "settings"), "Post the game menu")
            menu = club.messages()[-1]
            most = max([await _to_first_move(club, menu, game) for game in KEYS])
            yield Row(
                "From the game menu to a move against the computer", f"{most} taps", "3", most <= 3
            )
    yield taps_alveola.row()


async def _to_first_move(club, menu, game: str) -> int:
    """Up to and with the first tap of the move. A link counts as one."""
    solo = next(c for c in menu.controls if c.verb == "solo" and game in c.custom_id)
    note = await club.tap(club.gus, menu, solo)
    table = await club.newest_table()
    assert await table.to_act() == [club.gus]
    assert note.links[0].endswith(str((await table.board()).id))
    return 1 + len(note.links) + 1
