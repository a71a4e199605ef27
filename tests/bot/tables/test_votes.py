"""What the others may do about a late player, and what a table decides together."""

import pytest

from bot.records.pace import Pace
from bot.records.table import Question, Status
from bot.tables import votes
from rules.contract import Refusal
from tests.room import ADA, BEN, CY, DEE


@pytest.fixture
async def late(room):
    """Hour 25. Ada, the host, has been overdue for an hour."""
    await room.game([ADA, BEN, CY])
    await room.until(25)
    return room


async def answer(room, user_id, *, agree=True):
    await room.do(votes.vote, user_id, (await room.table()).proposal.number, agree=agree)


async def test_a_missed_deadline_forfeits_nothing(late):
    await late.until(600)
    assert (await late.table()).entries == 1
    await late.move(ADA)
    table = await late.table()
    assert (table.overdue, list(table.waits)) == ([], [1])


async def test_any_one_player_may_wait_another_period(late):
    await late.do(votes.wait_longer, CY)
    assert await late.until(49) == [
        (25, ADA, "turn"),
        (37, ADA, "half time"),
        (47, ADA, "last call"),
        (49, BEN, "overdue"),
        (49, CY, "overdue"),
    ]


async def test_any_one_player_may_let_the_computer_play_one_turn(late):
    await late.do(votes.let_computer_stand_in, CY)
    assert await late.until(26) == [(25, ADA, "stood in"), (25, BEN, "turn")]
    await late.move(BEN)
    await late.move(CY)
    assert await late.until(27) == [(26, CY, "turn"), (26, ADA, "turn")]


@pytest.mark.parametrize("deed", [votes.wait_longer, votes.let_computer_stand_in])
async def test_those_are_for_the_others_and_only_while_someone_is_overdue(late, deed):
    with pytest.raises(Refusal, match="for the others"):
        await late.do(deed, ADA)
    with pytest.raises(Refusal, match="watching"):
        await late.do(deed, DEE)
    await late.move(ADA)
    with pytest.raises(Refusal, match="Nobody is overdue"):
        await late.do(deed, BEN)


@pytest.mark.parametrize(
    ("ask", "is_done"),
    [
        ((votes.ask_to_replace, BEN, Question.COMPUTER), lambda table: 0 not in table.people),
        ((votes.ask_to_replace, BEN, Question.SUBSTITUTE), lambda table: table.players[0].vacant),
        ((votes.ask_to_abandon, BEN), lambda table: table.status is Status.ABANDONED),
    ],
)
async def test_the_rest_need_all_who_are_not_overdue_and_not_the_absent_host(late, ask, is_done):
    await late.do(*ask)
    assert await late.until(26) == [(25, CY, "vote")]
    with pytest.raises(Refusal, match="no vote"):
        await answer(late, ADA, agree=False)
    await answer(late, CY, agree=False)
    assert not is_done(await late.table())
    await late.do(*ask)
    assert not is_done(await late.table())
    await answer(late, CY)
    assert is_done(await late.table())


async def test_a_move_ends_the_vote_on_its_players_seat(late):
    await late.do(votes.ask_to_replace, BEN, Question.COMPUTER)
    number = (await late.table()).proposal.number
    await late.move(ADA)
    with pytest.raises(Refusal, match="no longer open"):
        await late.do(votes.vote, CY, number, agree=True)


async def test_an_overdue_player_cannot_abandon_alone(late):
    await late.do(votes.ask_to_abandon, ADA)
    await answer(late, BEN)
    assert (await late.table()).status is Status.PLAYING


async def test_a_vote_is_settled_when_the_last_voter_falls_overdue(room):
    await room.game([ADA, BEN])
    await room.until(5)
    await room.do(votes.ask_to_abandon, BEN)
    await room.until(23.9)
    assert (await room.table()).status is Status.PLAYING
    await room.until(24)
    assert (await room.table()).status is Status.ABANDONED


async def test_a_proposal_that_a_voter_ignores_for_a_period_is_dropped(late):
    await late.do(votes.ask_to_abandon, BEN)
    await late.until(48.9)
    assert (await late.table()).proposal
    await late.until(49)
    table = await late.table()
    assert (table.proposal, table.status) == (None, Status.PLAYING)


@pytest.mark.parametrize("ada_looks_in", [False, True])
async def test_two_absent_players_cannot_shield_each_other(late, ada_looks_in):
    await late.do(votes.let_computer_stand_in, CY)
    await late.until(50)
    await late.do(votes.ask_to_replace, CY, Question.COMPUTER)
    if ada_looks_in:
        await late.do(lambda *_: None, ADA)
    await late.until(73.9)
    assert (await late.table()).seat_of(BEN) == 1
    await late.until(74)
    assert ((await late.table()).seat_of(BEN) == 1) == ada_looks_in


async def test_a_voter_who_was_just_there_is_pinged_if_they_do_not_answer(room):
    await room.game([ADA, BEN])
    await room.until(1)
    await room.move(ADA)
    await room.do(votes.ask_for_pace, BEN, Pace.RELAXED)
    assert await room.until(2) == [(1, BEN, "turn"), (1 + 1 / 60, ADA, "vote")]


async def test_an_evenings_game_goes_on_during_the_week_by_agreement(room):
    await room.game([ADA, BEN], pace=Pace.LIVE)
    await room.do(votes.ask_for_pace, ADA, Pace.DAILY)
    assert (await room.table()).pace is Pace.LIVE
    await answer(room, BEN)
    assert await room.deadline() == 24
    with pytest.raises(Refusal, match="already has that pace"):
        await room.do(votes.ask_for_pace, ADA, Pace.DAILY)


async def test_a_paused_table_is_silent_and_resumes_with_a_whole_period(room):
    await room.game([ADA, BEN])
    await room.until(13)
    await room.do(votes.ask_for_pace, ADA, None)
    await answer(room, BEN)
    assert await room.until(700) == [(13, BEN, "vote")]
    assert len(room.wall.standing) == 1
    with pytest.raises(Refusal, match="paused"):
        await room.move(ADA)
    await room.do(votes.ask_for_pace, ADA, Pace.DAILY)
    await room.until(701)
    await answer(room, BEN)
    assert await room.until(702) == [(701, ADA, "turn")]
    assert await room.deadline() == 725


async def test_after_thirty_days_nobody_can_refuse_to_resume(room):
    await room.game([ADA, BEN])
    await room.do(votes.ask_for_pace, ADA, None)
    await answer(room, BEN)
    await room.until(30 * 24 - 1)
    await room.do(votes.ask_for_pace, ADA, Pace.DAILY)
    await answer(room, BEN, agree=False)
    await room.until(30 * 24)
    await room.do(votes.ask_for_pace, ADA, Pace.DAILY)
    assert await room.deadline() == 31 * 24


async def test_an_absent_player_cannot_keep_a_table_paused(room):
    await room.game([ADA, BEN])
    await room.do(votes.ask_for_pace, ADA, None)
    await answer(room, BEN)
    await room.until(100)
    await room.do(votes.ask_for_pace, BEN, Pace.DAILY)
    await room.restart(at_hours=150)
    assert await room.until(175) == [(100, ADA, "vote"), (174, ADA, "turn")]
