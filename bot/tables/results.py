"""Each person's result when a game ends, and what it does to their rating."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.records.log import Result, Skill
from bot.records.table import Status, Table
from bot.store import results as stored
from bot.store import tables as stored_tables
from bot.store.database import Db
from bot.tables.loaded import LoadedTable
from bot.tables.outcomes import last_place
from rules.contract import Seat

_MODEL = PlackettLuce()


class _Side(NamedTuple):
    """People who are rated as one. None is someone whose data has been deleted."""

    team: int
    place: int
    user_ids: list[int | None]
    gave_up: bool = False


async def record(db: Db, loaded: LoadedTable) -> None:
    """Store each person's result, in the transaction that ends the game: so, exactly once."""
    table, result = loaded.table, loaded.result
    outcome, last = result.outcome, last_place(result.outcome, result.given_up)
    sides = _sides(loaded, last, await who_has_moved(db, table)) if table.rated else []
    # A game that is given up counts only so that a leaver's loss cannot be erased that way.
    if table.status is not Status.FINISHED and not any(side.gave_up for side in sides):
        return
    teams = loaded.game.teams(len(table.players), loaded.options)
    team_of = {seat: number for number, team in enumerate(teams) for seat in team}
    results = {
        user_id: Result(
            table_id=table.id,
            user_id=user_id,
            seat=seat,
            place=outcome.places[seat],
            won=seat in outcome.winners,
            score=outcome.scores[seat] if result.has_scores else None,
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
    if len({side.team for side in sides}) > 1:
        await _rate(db, loaded, sides, results)
    await stored.add(db, table, results.values())


async def who_has_moved(db: Db, table: Table) -> set[tuple[Seat, int | None]]:
    """Each person who has made a move, with their seat."""
    moves = await stored_tables.moves_by_people(db, table.id)
    return {(seat, table.holder(seat, number).user_id) for seat, number in moves}


def _sides(loaded: LoadedTable, last: int, moved: set[tuple[Seat, int | None]]) -> list[_Side]:
    """Left out are substitutes, whoever never moved, and whoever had no time to come back."""
    table, places, sides = loaded.table, loaded.result.outcome.places, []
    for number, team in enumerate(loaded.game.teams(len(table.players), loaded.options)):
        holders = {seat: table.players[seat] for seat in team}
        began = {s: p.user_id for s, p in holders.items() if not p.substitute}
        began = {seat: user_id for seat, user_id in began.items() if (seat, user_id) in moved}
        if stayed := [seat for seat in began if seat not in table.rated_last]:
            sides.append(_Side(number, places[stayed[0]], [began[seat] for seat in stayed]))
        sides += [_Side(number, last, [began[s]], True) for s in began if s in table.rated_last]
        sides += [
            _Side(number, last + 1, [leaver.user_id], True)
            for leaver in table.leavers
            if leaver.seat in team and not leaver.substitute
            if (leaver.seat, leaver.user_id) in moved and not loaded.excused_until(leaver)
        ]
    return sides


async def _rate(
    db: Db, loaded: LoadedTable, sides: list[_Side], results: dict[int, Result]
) -> None:
    table = loaded.table
    where = table.guild_id, table.game
    before = [[await stored.skill(db, *where, user) for user in side.user_ids] for side in sides]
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
