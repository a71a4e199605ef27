"""A player's review of a finished game: worked out on demand, and then kept."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import msgspec

from bot.club import lists
from bot.records.log import Entry, Mover
from bot.records.mentions import Label
from bot.records.people import User, Viewer
from bot.store import results
from bot.store import tables as stored
from bot.tables import opening
from bot.tables.computers import Computers
from bot.tables.loaded import LoadedTable
from bot.tables.lobby import new_seed
from bot.tables.opening import Practice
from bot.tables.service import NoSuchTable, Tables
from bot.tables.undo import History
from rules import review
from rules.contract import AnyGame, IllegalMove, Refusal, Seat
from rules.phrase import Phrase
from rules.review import PlayedTurn, Verdict


class Finding(msgspec.Struct, frozen=True):
    """A turning point, or the best move."""

    decision: int
    """Its index among the player's."""
    worth: float
    preferred: msgspec.Raw = msgspec.Raw(b"[]")
    lesser: msgspec.Raw = msgspec.Raw(b"[]")
    """What the best move is compared with. Reviews that 0.2 stored have none."""
    gave_up: bool = False


class Review(msgspec.Struct, frozen=True):
    leads: list[float]
    """At each decision, and at the end. Empty for a game that has no critic."""
    turning_points: list[Finding]
    best: Finding | None


class Study(NamedTuple):
    """A finished game as one of its players met it."""

    loaded: LoadedTable
    history: History
    user_id: int
    seat: Seat
    decisions: Sequence[PlayedTurn[Any, Any]]

    def before(self, decision: PlayedTurn[Any, Any]) -> tuple[Entry, Any]:
        """The entry in which it was made, and the state, which holds everyone's secrets."""
        state = self.history.opening
        for at, (entry, seat, move) in enumerate(_moves(self.loaded, self.history)):
            if at == decision.at:
                return entry, state
            state = self.loaded.game.play(state, seat, move).state
        raise LookupError(decision.at)


async def reviewed_seat(tables: Tables, viewer: Viewer, table_id: int) -> tuple[LoadedTable, Seat]:
    """Or a refusal. It is quick, unlike `study`."""
    loaded, user_id = await tables.read(table_id), viewer.user_id
    table = loaded.table
    leaver, seat = table.leaver(user_id), table.seat_of(user_id)
    if (seat := leaver.seat if leaver else seat) is None or not table.entries:
        raise Refusal(
            "A review is for those who played. {button} is for everyone.",
            button=Label(Phrase("Replay")),
        )
    if table.is_open:
        raise Refusal("A game can be reviewed once it is over.")
    if table.guild_id != viewer.guild_id:
        raise NoSuchTable
    return loaded, seat


async def study(tables: Tables, viewer: Viewer, table_id: int) -> Study:
    loaded, seat = await reviewed_seat(tables, viewer, table_id)
    table, user_id = loaded.table, viewer.user_id
    history = await lists.history_to_replay(tables, loaded)
    log = [
        (s, move, e.mover is Mover.PERSON and table.holder(s, e.number).user_id == user_id)
        for e, s, move in _moves(loaded, history)
    ]
    outdated = Refusal("The rules have been corrected since this game, so it cannot be reviewed.")
    if not lists.can_replay(loaded, history):
        raise outdated
    try:
        decisions = review.played_turns(loaded.game, history.opening, log)
    except IllegalMove:
        raise outdated from None
    if not decisions:
        raise Refusal("You made no move in this game, so there is nothing to review.")
    return Study(loaded, history, user_id, seat, decisions)


async def kept(tables: Tables, table_id: int, user_id: int) -> Review | None:
    async with tables.store.reading() as db:
        record = await results.review(db, table_id, user_id)
    return msgspec.json.decode(record, type=Review) if record else None


async def work_out(
    tables: Tables,
    computers: Computers,
    of: Study,
    progress: Callable[[list[float], int], Awaitable[None]],
) -> Review:
    """`progress` is told the leads, which take no time, and how many decisions are done."""
    game, table, verdicts = of.loaded.game, of.loaded.table, []
    whose = table.guild_id, of.user_id
    views = [*(decision.view for decision in of.decisions), of.loaded.view(of.seat)]
    leads = await computers.ponder(partial(_leads, game, views), *whose)
    for done, decision in enumerate(of.decisions):
        await progress(leads, done)
        verdicts.append(await computers.ponder(partial(review.judge, game, decision), *whose))

    def finding(verdict: Verdict[Any]) -> Finding:
        turns = verdict.preferred, verdict.lesser
        preferred, lesser = (msgspec.Raw(msgspec.json.encode(turn)) for turn in turns)
        worth = verdict.loss or verdict.edge
        return Finding(verdicts.index(verdict), worth, preferred, lesser, verdict.gave_up)

    best = review.best_move(verdicts)
    made = Review(
        leads, [*map(finding, review.turning_points(verdicts))], finding(best) if best else None
    )
    async with tables.store.transaction() as db:
        await results.save_review(db, table.id, of.user_id, made)
    return made


async def try_again(
    tables: Tables, venue: opening.Venue, user: User, of: Study, decision: PlayedTurn[Any, Any]
) -> LoadedTable:
    """Against computers, with whatever was hidden from the player dealt afresh."""
    game, table, options = of.loaded.game, of.loaded.table, of.loaded.options
    if game.critic is None:
        raise Refusal("This game cannot be played on from a position.")
    position = game.critic.imagine(decision.view, options, Random(new_seed()))
    seats, origin = range(len(table.players)), (table.id, decision.at)
    request = opening.TableRequest(
        table.game,
        options,
        None,
        hints=True,
        computers=[table.players[seat].level for seat in seats if seat != of.seat],
        invited=(),
        seating=[user.id if seat == of.seat else None for seat in seats],
    )
    async with tables.store.transaction() as db:
        for own in await stored.open_for(db, user.id):  # Asking twice opens no second table.
            if own.practice_of == origin and own.guild_id == venue.guild_id:
                return await tables.load(db, own.id)
        return await opening.open_in(tables, db, venue, user, request, Practice(position, origin))


def _leads(game: AnyGame, views: Sequence[Any]) -> list[float]:
    return [round(game.critic.lead(view), 1) for view in views] if game.critic else []


def _moves(loaded: LoadedTable, history: History) -> Iterator[tuple[Entry, Seat, Any]]:
    for entry in history.entries:
        if entry.seat is not None:
            yield from ((entry, entry.seat, move) for move in loaded.moves(entry.moves))
