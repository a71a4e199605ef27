"""Games that are played below Discord, for speed, and then looked at through it."""

from random import Random

from bot.records.log import Mover
from bot.tables import moves, seats


def play_on(sitting, count=10_000, seed=0):
    """Make so many moves, and return the state after each."""
    rng, states = Random(seed), []
    while sitting.to_act and len(states) < count:
        seat = sitting.to_act[0]
        move = rng.choice(sitting.game.legal_moves(sitting.view(seat))[:8])
        by_person = seat in sitting.table.people
        moves.play(sitting, seat, [move], Mover.PERSON if by_person else Mover.COMPUTER)
        states.append(sitting.state)
    return states


async def change(table, deed):
    """Do something to the stored table, and bring its board up to date."""
    club = table.club
    with club.env.time_context():
        async with club.bot.tables.change(table.id) as sitting:
            result = deed(sitting)
        await club.bot.scheduler.follow_up(table.id, None)
    await club.env.settle()
    return result


async def played(club, game, players, **options):
    table = await club.game(game, players, **options)
    await change(table, play_on)
    return table


async def won_by_resignation(club, winner, loser, **options):
    table = await club.game("honk", [winner, loser], **options)
    await change(table, lambda sitting: seats.resign(sitting, 1))
    return table
