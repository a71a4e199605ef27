"""Who came where when a game ends, and what that does to their ratings."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.records.log import Result, Skill
from bot.records.table import Status
from bot.store import results as stored
from bot.store.database import Db
from bot.tables.sitting import Sitting
from rules.contract import Outcome

_MODEL = PlackettLuce()


class _Side(NamedTuple):
    """People who are rated as one. None is someone whose data has been deleted."""

    place: int
    user_ids: list[int | None]


def verdict(sitting: Sitting) -> Outcome:
    """The game's outcome, with the seats that were given up to the computer ranked last.

    Where the game was not played out, all the others share first place and scores mean nothing.
    """
    table, game = sitting.table, sitting.game
    seats = len(table.players)
    played = game.outcome(sitting.state)
    if game.cooperative:
        return played or Outcome((0,) * seats, (1,) * seats, ())
    stayed = [False] * seats
    for team in game.teams(seats, sitting.options):
        holders = [table.players[seat] for seat in team]
        for seat in team:
            stayed[seat] = any(not (p.is_computer and p.substitute) for p in holders)
    ranked = Outcome.ranked(stayed, [-place for place in played.places] if played else [0] * seats)
    return Outcome(
        played.scores if played else (0,) * seats,
        ranked.places,
        tuple(s for s in ranked.winners if stayed[s] and table.status is Status.FINISHED),
    )


async def record(db: Db, sitting: Sitting) -> None:
    """Store the results, in the transaction that ends the game: so, exactly once."""
    table = sitting.table
    # A game that is given up counts only so that a leaver's loss cannot be erased that way.
    someone_left = table.leavers or table.rated_last
    if table.status is not Status.FINISHED and not (table.rated and someone_left):
        return
    outcome = verdict(sitting)
    played_out = sitting.game.outcome(sitting.state) is not None
    last = max([len(table.players), *(outcome.places[seat] + 1 for seat in table.people)])
    teams = sitting.game.teams(len(table.players), sitting.options)
    team_of = {seat: number for number, team in enumerate(teams) for seat in team}
    results = {
        user_id: Result(
            table_id=table.id,
            user_id=user_id,
            seat=seat,
            place=outcome.places[seat],
            won=seat in outcome.winners,
            score=outcome.scores[seat] if played_out else None,
            name=table.players[seat].name,
            team=team_of[seat],
        )
        for seat, user_id in table.people.items()
    }
    for leaver in table.leavers:
        if (user_id := leaver.user_id) is not None:
            results[user_id] = Result(
                table_id=table.id,
                user_id=user_id,
                seat=leaver.seat,
                place=last,
                won=False,
                score=None,
                name=leaver.name,
                team=team_of[leaver.seat],
            )
    if table.rated:
        await _rate(db, sitting, _sides(sitting, outcome, last), results)
    await stored.add(db, table, results.values())


def _sides(sitting: Sitting, outcome: Outcome, last: int) -> list[_Side]:
    """Substitutes are left out: they did not play the whole game."""
    table = sitting.table
    sides = []
    for team in sitting.game.teams(len(table.players), sitting.options):
        holders = [table.players[seat] for seat in team if seat not in table.rated_last]
        if stayed := [player.user_id for player in holders if not player.substitute]:
            sides.append(_Side(outcome.places[team[0]], stayed))
    sides += [_Side(last, [player.user_id]) for player in table.back_too_late]
    gone = [leaver.user_id for leaver in table.leavers if not leaver.substitute]
    return sides + [_Side(last + 1, [user_id]) for user_id in gone]


async def _rate(db: Db, sitting: Sitting, sides: list[_Side], results: dict[int, Result]) -> None:
    table = sitting.table
    before = [[await stored.skill(db, table, user) for user in side.user_ids] for side in sides]
    # OpenSkill adds a side's members up. Doubling those of a side that is short of a partner
    # keeps it from looking like an underdog.
    size = max(len(side) for side in before)
    teams = [[_MODEL.rating(s.mu, s.sigma) for s in (side * size)[:size]] for side in before]
    after = _MODEL.rate(teams, ranks=[side.place for side in sides])
    for side, old_skills, ratings in zip(sides, before, after, strict=True):
        for user_id, old, rating in zip(side.user_ids, old_skills, ratings, strict=False):
            if user_id is not None:
                new = Skill(rating.mu, rating.sigma, old.games + 1)
                await stored.save_skill(db, table, user_id, new)
                results[user_id].rating_before = old.rating
                results[user_id].rating_after = new.rating
