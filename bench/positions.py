"""A few hundred tables in mid-game, played through the real services, to be copied many times."""

import json
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from bot.delivery.contents import BoardFacts
from bot.records.log import Mover
from bot.records.pace import Pace
from bot.records.people import User
from bot.records.table import Messages, PingReason, Status, Table
from bot.store import Store
from bot.tables import agenda, lobby, moves
from bot.tables.loaded import LoadedTable
from bot.tables.service import Tables
from cogs.board.live_board import board_screen
from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import plain
from rules.contract import Level
from rules.games import KEYS
from rules.playout import playout
from tests.loopback.driver import NAMES
from tests.specimens import face_of

COMPUTER_EVERY = 5
"""One table in so many is a person against the hard computer."""


class Position(NamedTuple):
    table: Table
    board: str
    """Its message's components, as JSON."""


async def play_some(database: Path, per_game: int) -> list[Position]:
    """Make a database of such tables, the games taking turns. Every run deals the same ones."""
    store, seeds = await Store.open(database), map(str, count())
    try:
        tables = Tables(store, time.time)
        with patch.object(lobby, "new_seed", lambda: next(seeds)):
            return [await _play_one(tables, key, n) for n in range(per_game) for key in KEYS]
    finally:
        await store.close()


async def _play_one(tables: Tables, key: str, number: int) -> Position:
    game, rng = face_of(key).game, Random(number)
    alone = number % COMPUTER_EVERY == 0
    seats = 1 if alone else rng.choice([n for n in game.seat_counts if n > 1])
    people = [User(number * len(NAMES) + seat + 1, NAMES[seat]) for seat in range(seats)]
    table = Table(
        game=key,
        options=msgspec.Raw(msgspec.json.encode(game.options_type())),
        pace=Pace.DAILY,
        guild_id=1,
        channel_id=1,
        messages=Messages(place_id=1, lobby_status=Status.PLAYING, plain_from=1),
        host_id=people[0].id,
        idle_since=tables.clocks.now(),
    )
    async with tables.store.transaction() as db, tables.create_in(db, table) as loaded:
        for person in people:
            lobby.join(loaded, person)
        if alone:
            lobby.add_computer(loaded, people[0].id, Level.HARD)
        lobby.start(loaded, people[0].id)
        _play_into(loaded, rng)
    async with tables.change(table.id) as loaded:
        table = loaded.table
        _leave_for_now(table)
    assert (agenda.due_at(loaded) or 0) > loaded.now, "Nothing may be owed at the start"
    view = plain(board_screen(BoardFacts(loaded, [], [])), Stamp(table.id, table.decision)).view
    return Position(table, json.dumps(view.to_components()))


def _play_into(loaded: LoadedTable, rng: Random) -> None:
    """To somewhere in the middle of the game, where only people are waited for."""
    people, game = loaded.table.people, loaded.game
    players: Sequence[str] = ["greedy"] * len(loaded.table.players)
    steps = list(playout(game, loaded.state, players, rng))
    stops = [n for n, step in enumerate(steps) if people.keys() >= set(game.to_act(step.before))]
    for step in steps[: stops[int(len(stops) * rng.uniform(0.25, 0.75))]]:
        mover = Mover.PERSON if step.seat in people else Mover.COMPUTER
        moves.play(loaded, step.seat, [step.move], mover)


def _leave_for_now(table: Table) -> None:
    """The board is up, its ping has been sent, and everyone has gone off."""
    for player in table.players:
        player.active_at = 0
        if player.wait:
            player.wait.told = [PingReason.TURN]
    table.messages.revision = table.revision
