"""Taking a move back."""

import pytest

from bot.records.log import Mover
from bot.records.pace import HOUR
from bot.records.table import Happening, News, Question
from bot.tables import moves, seats, votes
from bot.tables.undo import replay
from rules.contract import Refusal
from tests.room import ADA, BEN, CY, play_on


async def move(room, table, *, reveals):
    """Play on until a move does or does not reveal. Returns its maker, and the game before it."""
    for seed in range(500):
        before = await room.tables.read(table)
        [entry] = (await room.apply(table, play_on, 1, seed)).new_entries
        if entry.reveals == reveals:
            return before.table.people[entry.seat], before
    raise AssertionError("no such move")


@pytest.mark.parametrize("game", ["honk", "honeypot", "alveola"])
async def test_it_is_immediate_if_nothing_was_revealed(room, game):
    table = await room.begin([ADA, BEN], game)
    user_id, before = await move(room, table, reveals=False)
    after = await room.undo(table, user_id)
    assert (after.state, after.table.entries) == (before.state, before.table.entries)
    assert after.table.rated
    assert after.table.revision > before.table.revision
    assert after.table.recent_news == [News(Happening.UNDONE, after.table.seat_of(user_id))]


@pytest.mark.parametrize("game", ["honigtoepfchen", "honk", "honeypot", "alveola"])
async def test_after_a_revelation_all_must_agree_and_the_game_is_unrated(room, game):
    table = await room.begin([ADA, BEN, CY], game)
    user_id, before = await move(room, table, reveals=True)
    moved = await room.tables.read(table)
    loaded = await room.undo(table, user_id)
    assert loaded.table.proposal.question is Question.UNDO
    number = loaded.table.proposal.number
    for other in {ADA, BEN, CY} - {user_id}:
        assert loaded.state == moved.state
        loaded = await room.apply(table, votes.vote, other, number, agree=True)
    assert loaded.state == before.state
    assert not loaded.table.rated
    ended = await room.apply(table, play_on)
    async with room.store.reading() as db:
        history = await room.tables.history(db, ended)
    assert list(replay(ended, history))[-1] == ended.state
    assert await room.rows("SELECT * FROM ratings") == []


async def is_offered(room, table, user_id):
    async with room.store.reading() as db:
        loaded = await room.tables.load(db, table)
        history = await room.tables.history(db, loaded)
    return votes.may_undo(loaded, loaded.seat_of(user_id), history)


async def test_it_is_not_offered_for_a_move_that_the_computer_made_as_a_stand_in(room):
    await room.game([ADA, BEN])
    await room.until(25)
    await room.do(votes.let_computer_stand_in, BEN)
    assert list((await room.table()).waits) == [1]
    assert not await is_offered(room, room.table_id, ADA)


async def test_it_is_not_offered_while_the_others_are_being_asked_or_after_a_correction(room):
    table = await room.begin([ADA, BEN], "honeypot")
    user_id, _ = await move(room, table, reveals=True)
    [other] = {ADA, BEN} - {user_id}
    assert await is_offered(room, table, user_id)
    asked = await room.undo(table, user_id)
    assert not await is_offered(room, table, user_id)
    await room.apply(table, votes.vote, other, asked.table.proposal.number, agree=False)
    assert await is_offered(room, table, user_id)
    async with room.store.transaction() as db:
        await db.execute("UPDATE openings SET rules_version = 0")
    assert not await is_offered(room, table, user_id)


async def test_moving_and_taking_back_cannot_stall_a_game(room):
    table = await room.begin([ADA, BEN])
    user_id, before = await move(room, table, reveals=False)
    seat = before.table.seat_of(user_id)
    take = before.game.legal_moves(before.view(seat))[-1:]
    for _ in range(2):
        assert (await room.undo(table, user_id)).state == before.state
        room.now += 23 * HOUR
        await room.apply(table, moves.play, seat, take, Mover.PERSON)
    assert not await is_offered(room, table, user_id)
    with pytest.raises(Refusal, match="now it stands"):
        await room.undo(table, user_id)
    later, before = await move(room, table, reveals=False)
    assert (await room.undo(table, later)).state == before.state


async def test_a_refusal_or_another_move_lets_the_move_stand(room):
    table = await room.begin([ADA, BEN], "honeypot")
    user_id, _ = await move(room, table, reveals=True)
    [other] = {ADA, BEN} - {user_id}
    asked = await room.undo(table, user_id)
    after = await room.apply(table, votes.vote, other, asked.table.proposal.number, agree=False)
    assert (after.state, after.table.rated, after.table.proposal) == (asked.state, True, None)
    assert (await room.undo(table, user_id)).table.proposal
    assert (await room.apply(table, play_on, 1)).table.proposal is None


async def test_it_is_only_for_ones_own_last_move(room):
    table = await room.begin([ADA, BEN], "honigtoepfchen")
    with pytest.raises(Refusal, match="no move"):
        await room.undo(table, ADA)
    first, _ = await move(room, table, reveals=True)
    while (await move(room, table, reveals=True))[0] == first:
        pass
    with pytest.raises(Refusal, match="Someone else has moved"):
        await room.undo(table, first)
    with pytest.raises(Refusal, match="watching"):
        await room.undo(table, CY)


async def test_the_only_person_takes_back_the_computers_replies_too_and_meets_the_same_luck(
    room,
):
    table = await room.begin([ADA], "honigtoepfchen", computers=2)

    def until_adas_turn(loaded):
        while loaded.to_act != (0,):
            play_on(loaded, 1)

    before = await room.apply(table, until_adas_turn)
    rolls = []
    for bee in before.game.legal_moves(before.view(0)):
        moved = await room.apply(table, moves.play, 0, [bee], Mover.PERSON)
        rolls.append((moved.state.roll, moved.state.leaves, moved.state.active))
        assert (await room.apply(table, until_adas_turn)).new_entries
        assert (await room.undo(table, ADA)).state == before.state
    assert len(rolls) > 1
    assert len(set(rolls)) == 1


async def test_in_a_simultaneous_phase_the_others_keep_their_drafts(room):
    table = await room.begin([ADA, BEN, CY], "honeypot")
    async with room.tables.change(table) as before:
        before.table.players[1].draft = ("half built",)
        play_on(before, 1)
    after = await room.undo(table, ADA)
    assert after.to_act == (0, 1, 2)
    assert after.table.players[1].draft == ("half built",)
    assert after.table.decision == before.table.decision


async def test_leaving_instead_of_answering_does_not_unrate_the_game(room):
    table = await room.begin([ADA, BEN], "honeypot")
    user_id, before = await move(room, table, reveals=True)
    asked = await room.undo(table, user_id)
    other = 1 - asked.table.seat_of(user_id)
    after = await room.apply(table, seats.give_to_computer, other, vacant=True)
    assert after.state == before.state
    assert after.table.rated


async def test_being_left_alone_in_a_rated_game_brings_no_hints_and_no_second_guess(room):
    table = await room.begin([ADA, BEN], "honeypot")
    user, before = await move(room, table, reveals=True)
    other = 1 - before.table.seat_of(user)
    loaded = await room.apply(table, seats.give_to_computer, other, vacant=False)
    assert not loaded.hints_allowed
    with pytest.raises(Refusal, match="nobody is left to agree"):
        await room.undo(table, user)
