"""Games that are played below Discord, for speed, and then looked at through it."""

import asyncio

from bot.tables import seats
from tests.room import all_move, play_on


async def change(table, deed):
    """Do something to the stored table, and bring its board up to date."""
    club = table.club
    with club.env.time_context():
        async with club.bot.tables.change(table.id) as loaded:
            result = deed(loaded)
        await club.bot.scheduler.follow_up(table.id, None)
        while tasks := club.bot.scheduler._tasks:  # simcord waits only for those that it began.
            await asyncio.wait(tasks)
    await club.env.settle()
    return result


async def played(club, game, players, **options):
    table = await club.game(game, players, **options)
    await change(table, play_on)
    return table


async def won_by_resignation(club, winner, loser, **options):
    table = await club.game("honk", [winner, loser], **options)
    await change(table, lambda loaded: (all_move(loaded), seats.resign(loaded, 1)))
    return table
