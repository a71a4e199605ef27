"""A bank of time, at a table of two. Tests count in hours."""

from random import Random

import pytest

from bot.records.log import Mover
from bot.records.pace import HOUR
from bot.records.people import Span
from bot.records.table import Exit, PingReason
from bot.tables import banks, moves
from rules.contract import Refusal
from tests.room import ADA, BEN

BANK = 240


async def begin(room, game="honk", bank=BANK):
    await room.game([ADA, BEN], game)
    async with room.change() as loaded:
        loaded.table.bank = bank * HOUR


async def turn(room, user_id):
    while (table := await room.table()).seat_of(user_id) in table.waits:
        await room.move(user_id)


async def left(room):
    loaded = await room.loaded()
    return [banks.left(loaded, seat) / HOUR for seat in (0, 1)]


async def test_it_runs_only_for_whoever_is_waited_for_and_through_nights_and_absences(room):
    await room.set(ADA, quiet=Span(23 * 60, 7 * 60), away_until=50)
    await begin(room)
    await room.until(60)
    await turn(room, ADA)
    await room.until(65)
    assert await left(room) == [180, 235]
    await turn(room, BEN)
    assert await room.deadline() == 65 + 180


async def test_each_warning_comes_once_and_then_the_computer_plays_late_turns(room):
    await begin(room)
    assert [(p.hours, p.why) for p in await room.until(130)] == [
        (0, PingReason.TURN),
        (24, PingReason.STILL_WAITING),
        (120, PingReason.HALF_TIME),
    ]
    await turn(room, ADA)
    await turn(room, BEN)
    pings = [(p.hours, p.why) for p in await room.until(241) if p.user_id == ADA]
    assert pings[1:] == [
        (154, PingReason.STILL_WAITING),
        (216, PingReason.LAST_CALL),
        (240, PingReason.STOOD_IN),
    ]
    await turn(room, BEN)
    assert (await room.deadline(), await left(room)) == (241 + 12, [0, 239])
    await room.until(254)
    await turn(room, BEN)
    assert (266, ADA, PingReason.SEAT_LOST) in await room.until(267)
    assert (await room.table()).leaver(ADA).how is Exit.REPLACED


async def test_a_table_is_not_closed_as_idle_while_a_bank_lasts(room):
    await begin(room, bank=24 * 60)
    await room.until(24 * 59)
    assert (await room.table()).is_open


async def test_an_offer_spends_none(room):
    await begin(room, "honeypot")
    async with room.change() as loaded:
        while not loaded.table.has_offer_open:
            seat = loaded.to_act[0]
            moves.play(loaded, seat, loaded.game.greedy(loaded.view(seat), Random(0)), Mover.PERSON)
    await room.until(5)
    assert await left(room) == [BANK, BANK]
    await room.until(6)
    assert await left(room) == [BANK, BANK]


@pytest.mark.parametrize(("moved_at", "undone_at"), [(1, 1.1), (BANK - 7, BANK - 7)])
async def test_an_undo_neither_wastes_anothers_bank_nor_renews_overtime(room, moved_at, undone_at):
    await begin(room)
    await room.until(moved_at)
    await room.move(ADA)
    await room.until(undone_at)
    with pytest.raises(Refusal, match="only within 5 minutes"):
        await room.undo(room.table_id, ADA)
