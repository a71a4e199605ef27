"""Further seats on one person's phone. Ada has the first seat, and her child the second."""

import json
from random import Random

import pytest

from bot.people import privacy
from bot.records.log import Mover
from bot.records.people import User
from bot.records.table import PingReason, Status
from bot.tables import lobby, moves, votes
from rules.contract import Level, Refusal
from rules.games import game_for
from tests.room import ADA, BEN, CY, NAMES, leave, play_on, take

KEY = "honigtoepfchen"


def add(loaded, user_id):
    lobby.change_companions(loaded, user_id, len(loaded.table.players), add=True)


async def family(room, *others):
    """With the child to move."""
    table_id = await room.lobby([ADA], KEY, difficulty="children")
    async with room.change() as loaded:
        add(loaded, ADA)
        for user_id in others:
            lobby.join(loaded, User(user_id, NAMES[user_id]))
        lobby.start(loaded, ADA)
    await until_turn(room, 1)
    return table_id


async def until_turn(room, seat):
    async with room.change() as loaded:
        play_on(loaded, 1)
        while loaded.to_act != (seat,):
            play_on(loaded, 1)


async def log(room):
    return await room.rows("SELECT seat, mover FROM log ORDER BY number")


async def test_only_the_phones_owner_moves_for_a_companion_and_no_computer_does(room):
    await family(room, BEN)
    assert [*(await room.table()).waits] == [0]
    with pytest.raises(Refusal, match="not your turn"):
        await room.move(BEN)
    await room.move(ADA)
    assert tuple((await log(room))[-1]) == (1, Mover.PERSON)


async def test_the_owner_is_pinged_for_a_companions_turn_and_is_late_for_it(room):
    await family(room, BEN)
    pings = await room.until(25)
    assert {ping.user_id for ping in pings if ping.why is PingReason.LAST_CALL} == {ADA}
    assert [ping.user_id for ping in pings if ping.why is PingReason.OVERDUE] == [BEN]
    entries = (await room.table()).entries
    await room.do(votes.let_computer_stand_in, BEN)
    assert [tuple(row) for row in (await log(room))[entries:]] == [(1, Mover.COMPUTER)]


async def test_a_companion_has_no_vote_of_their_own(room):
    await family(room, BEN)
    await room.do(votes.ask_to_abandon, BEN)
    await room.do(votes.ask_to_abandon, ADA)
    assert (await room.table()).status is Status.ABANDONED


async def test_a_family_alone_takes_a_companions_move_back_without_asking(room):
    table_id = await family(room)
    before = await room.loaded()
    await room.move(ADA)
    moved = await room.table()
    after = await room.undo(table_id, ADA)
    assert (after.state, after.table.proposal) == (before.state, None)
    assert after.table.decision > moved.decision


async def test_the_computer_plays_for_a_companion_only_while_the_owner_is_gone(room):
    await family(room, BEN)
    entries = (await room.table()).entries
    await room.do(leave, ADA)
    assert tuple((await log(room))[entries]) == (1, Mover.COMPUTER)
    await room.do(take, ADA)
    await until_turn(room, 1)
    assert ((await room.loaded()).to_act, [*(await room.table()).waits]) == ((1,), [0])


async def test_a_substitute_gets_no_companion_and_one_who_has_left_does_not_win(room):
    await family(room, BEN)
    await room.do(leave, ADA)
    await room.do(take, CY)
    async with room.change() as loaded:
        while loaded.to_act:
            [seat] = loaded.to_act
            assert seat != 1 or not loaded.table.waits
            plan = loaded.game.think(loaded.view(seat), Level.NORMAL, Random(1))
            moves.play(loaded, seat, plan, Mover.COMPUTER)
    assert (await room.table()).result.outcome.winners == (0, 2)


async def test_an_account_has_one_result_and_its_export_and_deletion_cover_the_companion(room):
    table_id = await family(room, BEN)
    async with room.change() as loaded:
        play_on(loaded)
    assert {u: r.seat for u, r in (await room.results(table_id)).items()} == {ADA: 0, BEN: 2}
    [piece] = [p async for p in privacy.export_in_pieces(room.tables, ADA, 10**6)]
    [part] = json.loads(piece)["tables"]
    assert part["seats_on_your_phone"] == [1]
    assert len(part["moves"]) == sum(seat in (0, 1) for seat, _mover in await log(room))
    await privacy.forget(room.tables, ADA)
    assert str(ADA) not in str([tuple(row) for row in await room.rows("SELECT * FROM tables")])


async def test_a_companion_leaves_the_lobby_with_the_phone(room):
    await room.lobby([ADA, BEN], KEY)
    await room.do(add, BEN)
    await room.do(add, ADA)
    with pytest.raises(Refusal, match="no room"):
        await room.do(add, ADA)
    await room.do(lobby.leave, BEN)
    assert [(p.user_id, p.phone_of) for p in (await room.table()).players] == [
        (ADA, None),
        (None, ADA),
    ]


async def test_who_may_not_add_or_remove_a_seat(room):
    await room.lobby([ADA], "honk")
    with pytest.raises(Refusal, match="co-operative"):
        await room.do(add, ADA)
    await room.lobby([ADA, BEN], KEY)
    with pytest.raises(Refusal, match="no seat"):
        await room.do(add, CY)
    await room.do(add, ADA)
    with pytest.raises(Refusal, match="just changed"):
        await room.do(lobby.change_companions, ADA, 2, add=True)
    with pytest.raises(Refusal, match="Nobody else"):
        await room.do(lobby.change_companions, BEN, 3, add=False)
    await room.do(lobby.start, ADA)
    with pytest.raises(Refusal, match="before it begins"):
        await room.do(add, ADA)


async def test_a_game_alone_is_dealt_again_for_a_companion_until_its_first_move(room):
    table_id = await room.begin([ADA], KEY)
    await room.do(add, ADA)
    loaded = await room.loaded()
    assert (loaded.state.seats, len(await log(room))) == (2, 1)
    await room.move(ADA)
    with pytest.raises(Refusal, match="before it begins"):
        await room.do(add, ADA)
    assert (await room.undo(table_id, ADA)).state == loaded.state


async def test_a_new_deal_tells_nothing_of_the_old_one(room):
    table_id = await room.begin([ADA], KEY)
    await room.move(ADA)
    await room.undo(table_id, ADA)
    await room.do(add, ADA)
    assert (await room.table()).recent_news == []


async def test_a_game_that_has_begun_keeps_the_seats_that_it_needs(room, monkeypatch):
    monkeypatch.setattr(type(game_for(KEY)), "seat_counts", range(2, 5))
    await room.lobby([ADA], KEY)
    await room.do(add, ADA)
    await room.do(lobby.start, ADA)
    with pytest.raises(Refusal, match="fewer seats"):
        await room.do(lobby.change_companions, ADA, 2, add=False)
    assert (await room.table()).companions(ADA) == [1]
