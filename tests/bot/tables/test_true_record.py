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


def stand_in(sitting, user_id):
    if (seat := sitting.seat_of(user_id)) in sitting.table.waits:
        seats.stand_in(sitting, seat)


def replace(sitting, user_id):
    seats.give_to_computer(sitting, sitting.seat_of(user_id), vacant=False)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", KEYS)
async def test_the_log_agrees_with_a_record_kept_apart(room, game, seed):
    rng, table_id = Random(seed), await room.begin([ADA, BEN, CY][: seats_near(game, 3)], game)
    actors, lines = [None], {}  # For each entry, the person who made it, or None for a computer.
    for _ in range(70):
        user_id, luck = rng.choice([*NAMES]), rng.random()
        history = await history_of(room, table_id)
        with suppress(Refusal):
            async with room.tables.change(table_id) as sitting:
                if not sitting.table.is_open:
                    break
                if luck < 0.08:
                    seat = sitting.seat_of(user_id)
                    number, _ = undo.last_move(sitting, history, seat)
                    undo.take_back(sitting, seat, undo.before_entry(sitting, history, number))
                    del actors[number:]
                    lines = {n: line for n, line in lines.items() if n < number}
                elif luck < 0.45 and len(sitting.table.people) > 1:
                    deeds = [leave, take, take, take, stand_in, replace, resign]
                    rng.choices(deeds, [3, 3, 3, 3, 4, 2, 0.5])[0](sitting, user_id)
                else:
                    computer = agenda.computer_to_act(sitting)
                    seat = sitting.to_act[0] if computer is None else computer
                    move = rng.choice(sitting.game.legal_moves(sitting.view(seat))[:8])
                    moves.play(
                        sitting, seat, [move], Mover.PERSON if computer is None else Mover.COMPUTER
                    )
                    actors.append(sitting.table.people[seat] if computer is None else None)
        sitting = await room.tables.read(table_id)
        for entry, actor in zip((await history_of(room, table_id)).entries, actors, strict=True):
            assert lines.setdefault(entry.number, told(sitting, entry)) == told(sitting, entry)
            if entry.seat is not None:
                name = names_for(sitting.table, entry)[entry.seat].split("**")[1]
                assert name == NAMES[actor] if actor else name.startswith("Computer for ")
    for user_id in NAMES:
        parts = (await exported(room.tables, user_id))["tables"]
        assert sum(len(part["moves"]) for part in parts) == actors.count(user_id)


async def history_of(room, table_id):
    async with room.store.reading() as db:
        return await room.tables.history(db, await room.tables.load(db, table_id))
