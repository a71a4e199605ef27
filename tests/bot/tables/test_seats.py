"""Leaving, resigning, coming back and standing in."""

import pytest

from bot.records.table import Question, Status
from bot.tables import lobby, plan_editing, seats, votes
from rules.contract import Refusal
from tests.room import ADA, BEN, CY, DEE, ELI, leave, resign, take


async def test_the_game_goes_on_when_someone_leaves_and_they_are_pinged_no_more(room):
    await room.game([ADA, BEN, CY])
    await room.until(13)
    await room.do(leave, ADA)
    assert len(room.wall.standing) == 1
    assert {ping.user_id for ping in await room.until(800)} == {BEN, CY}


async def test_a_player_takes_back_the_seat_that_was_voted_to_the_computer(room):
    await room.game([ADA, BEN])
    await room.until(25)
    await room.do(votes.ask_to_replace, BEN, Question.COMPUTER)
    with pytest.raises(Refusal, match="No seat"):
        await room.do(take, DEE)
    await room.do(take, ADA)
    table = await room.table()
    assert (table.people, table.leavers) == ({0: ADA, 1: BEN}, [])
    assert not table.players[0].substitute


async def test_an_opened_seat_is_its_players_until_a_substitute_comes(room):
    await room.game([ADA, BEN])
    await room.until(25)
    await room.do(votes.ask_to_replace, BEN, Question.SUBSTITUTE)
    await room.move(ADA)
    with pytest.raises(Refusal, match="No seat"):
        await room.do(take, DEE)


async def test_a_substitute_gets_a_whole_period_and_none_of_the_leavers_orders(room):
    await room.game([ADA, BEN], "honeypot")
    await room.do(plan_editing.pass_through, ADA, 3)
    await room.move(BEN)
    await room.until(25)
    await room.do(votes.ask_to_replace, BEN, Question.SUBSTITUTE)
    await room.do(take, DEE)
    player = (await room.table()).players[0]
    assert (player.user_id, player.declines_through, await room.deadline()) == (DEE, 0, 49)
    with pytest.raises(Refusal, match="no longer hold"):
        await room.move(ADA)


async def test_nobody_holds_two_seats_or_moves_to_another(room):
    await room.game([ADA, BEN, CY])
    await room.do(leave, ADA)
    await room.do(leave, BEN)
    with pytest.raises(Refusal, match="already have a seat"):
        await room.do(take, CY)
    await room.do(take, DEE)
    with pytest.raises(Refusal, match="nobody may move"):
        await room.do(take, ADA)
    await room.do(leave, DEE)
    await room.do(take, BEN)
    await room.do(take, DEE)
    assert (await room.table()).people == {0: DEE, 1: BEN, 2: CY}


async def test_whoever_resigns_is_last_for_good_and_the_others_play_on(room):
    await room.game([ADA, BEN, CY])
    await room.do(resign, ADA)
    assert list((await room.table()).waits) == [1]
    for user_id in (ADA, ELI):
        with pytest.raises(Refusal):
            await room.do(take, user_id)
    while (table := await room.table()).is_open:
        await room.move(table.people[min(table.waits)])
    assert (await room.loaded()).result.outcome.places[0] == 3


async def test_a_resignation_that_leaves_no_contest_ends_the_game(room):
    await room.game([ADA, BEN])
    await room.until(1)
    await room.do(resign, ADA)
    loaded = await room.loaded()
    assert (loaded.table.status, (loaded).result.outcome.winners) == (Status.FINISHED, (1,))
    assert await room.until(1000) == [(1, BEN, "end")]


async def test_computers_do_not_play_on_by_themselves(room):
    await room.game([ADA, BEN])
    await room.do(leave, BEN)
    await room.do(leave, ADA)
    table = await room.table()
    assert (table.is_open, table.entries) == (False, 1)


async def test_leaving_and_coming_back_over_and_over_pings_the_other_once(room):
    await room.game([ADA, BEN])
    await room.until(7)
    for _time in range(3):
        await room.do(leave, BEN)
        await room.do(take, BEN)
    assert await room.until(8) == [(7, ADA, "turn")]
    assert await room.deadline() == 7 + 24


async def test_whoever_a_moderator_put_out_of_a_lobby_cannot_be_invited_back(room):
    await room.lobby([ADA, BEN])
    await room.do(seats.free_as_moderator, CY, BEN)
    with pytest.raises(Refusal, match="cannot be invited"):
        await room.do(lobby.invite_as, ADA, [BEN])
    assert (await room.table()).invited == []
