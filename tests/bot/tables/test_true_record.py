"""Whatever becomes of the seats, each line of the log names whoever really moved, for ever."""

from contextlib import suppress
from random import Random

import pytest

from bot.records.log import Mover
from bot.tables import agenda, moves, seats, undo
from cogs.wording.tables import names_for
from cogs.wording.telling import told
from rules.contract import Refusal
from rules.games import KEYS
from tests.room import ADA, BEN, CY, NAMES, exported, leave, resign, take
from tests.specimens import seats_near


def stand_in(loaded, user_id):
    if (seat := loaded.seat_of(user_id)) in loaded.table.waits:
        seats.stand_in(loaded, seat)


def replace(loaded, user_id):
    seats.give_to_computer(loaded, loaded.seat_of(user_id), vacant=False)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", KEYS)
async def test_the_log_agrees_with_a_record_kept_apart(room, game, seed):
    rng, table_id = Random(seed), await room.begin([ADA, BEN, CY][: seats_near(game, 3)], game)
    actors, lines = [None], {}  # For each entry, the person who made it, or None for a computer.
    for _ in range(70):
        user_id, luck = rng.choice([*NAMES]), rng.random()
        history = await history_of(room, table_id)
        with suppress(Refusal):
            async with room.tables.change(table_id) as loaded:
                if not loaded.table.is_open:
                    break
                if luck < 0.08:
                    seat = loaded.seat_of(user_id)
                    number, _ = undo.last_move(loaded, history, seat)
                    undo.take_back(loaded, seat, undo.before_entry(loaded, history, number))
                    del actors[number:]
                    lines = {n: line for n, line in lines.items() if n < number}
                elif luck < 0.45 and len(loaded.table.people) > 1:
                    deeds = [leave, take, take, take, stand_in, replace, resign]
                    rng.choices(deeds, [3, 3, 3, 3, 4, 2, 0.5])[0](loaded, user_id)
                else:
                    computer = agenda.computer_to_act(loaded)
                    seat = loaded.to_act[0] if computer is None else computer
                    move = rng.choice(loaded.game.legal_moves(loaded.view(seat))[:8])
                    moves.play(
                        loaded, seat, [move], Mover.PERSON if computer is None else Mover.COMPUTER
                    )
                    actors.append(loaded.table.people[seat] if computer is None else None)
        loaded = await room.tables.read(table_id)
        for entry, actor in zip((await history_of(room, table_id)).entries, actors, strict=True):
            assert lines.setdefault(entry.number, told(loaded, entry)) == told(loaded, entry)
            if entry.seat is not None:
                name = names_for(loaded.table, entry)[entry.seat].split("**")[1]
                assert name == NAMES[actor] if actor else name.startswith("Computer for ")
    for user_id in NAMES:
        parts = (await exported(room.tables, user_id))["tables"]
        assert sum(len(part["moves"]) for part in parts) == actors.count(user_id)


async def history_of(room, table_id):
    async with room.store.reading() as db:
        return await room.tables.history(db, await room.tables.load(db, table_id))
