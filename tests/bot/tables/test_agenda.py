"""Absences, offers that lapse, and expiry. Times are hours from the start of the game."""

import pytest

from bot.records.pace import DAY, Pace
from bot.records.people import Person, Span
from bot.records.table import Question, Status
from bot.tables import lobby, plan_editing, votes
from bot.time import absences
from rules.honeypot.model import Keep, Pass, Phase
from tests.room import ADA, BEN, CY, at, resign

WEEK = 7 * 24


async def pause(room):
    await room.do(votes.ask_for_pace, ADA, None)
    await room.do(votes.ask_for_pace, BEN, None)


async def status_at(room, hours):
    await room.work(at(hours))
    return (await room.table()).status


async def offer(room, people):
    """At hour 1, Ada keeps a pair in Honeypot, and the rest of her folder is on offer."""
    await room.game(people, "honeypot")
    for user_id in people:
        await room.move(user_id)
    await room.until(1)
    await room.move(ADA, Keep())
    assert (await room.loaded()).state.board.phase is Phase.OFFER


def test_extending_an_absence_keeps_its_start_and_ending_it_closes_it():
    person = Person()
    absences.go_away(person, 100, 200)
    absences.go_away(person, 150, 300)
    assert person.away == [Span(100, 300)]
    with pytest.raises(absences.TooLong) as refusal:
        absences.go_away(person, 150, 101 + 90 * DAY)
    assert refusal.value.latest == 100 + 90 * DAY
    absences.come_back(person, 250)
    absences.come_back(person, 260)
    absences.go_away(person, 400, 500)
    assert person.away == [Span(100, 250), Span(400, 500)]
    absences.go_away(person, 500 * DAY, 501 * DAY)
    assert person.away == [Span(500 * DAY, 501 * DAY)]


async def test_the_clock_stands_still_while_someone_is_away_and_the_board_follows(room):
    await room.game([ADA, BEN])
    await room.until(10)
    await room.set(ADA, away_until=110)
    await room.set(BEN, away_until=50)
    assert [player.away_until for player in (await room.table()).players] == [at(110), at(50)]
    assert await room.until(50) == []
    assert [player.away_until for player in (await room.table()).players] == [at(110), 0]
    assert await room.until(300) == [
        (112, ADA, "half time"),
        (122, ADA, "last call"),
        (124, BEN, "overdue"),
    ]


async def test_after_seven_days_away_the_others_may_act(room):
    await room.game([ADA, BEN])
    await room.until(10)
    await room.set(ADA, away_until=100)
    await room.until(90)
    await room.set(ADA, away_until=500)
    assert await room.until(499) == [(10 + WEEK, BEN, "overdue")]


async def test_short_absences_in_one_turn_add_up_to_the_seven_days(room):
    await room.game([ADA, BEN])
    await room.set(ADA, away_until=100)
    await room.until(101)
    await room.set(ADA, away_until=201)
    assert await room.until(200) == [(1 + WEEK, BEN, "overdue")]


async def test_a_planned_absence_stops_no_clock_until_it_begins(room):
    await room.game([ADA, BEN])
    await room.set(ADA, away_from=25, away_until=500)
    assert (await room.until(24.5))[-1] == (24, BEN, "overdue")
    await room.set(ADA, away_from=1, away_until=500)  # Nor can it be dated back.
    assert (await room.table()).overdue == [0]


async def test_planning_again_and_again_gains_no_more_than_the_seven_days(room):
    await room.game([ADA, BEN])
    await room.set(ADA, away_from=1, away_until=100)
    await room.until(99)
    await room.set(ADA, away_from=101, away_until=150)
    await room.until(149)
    await room.set(ADA, away_from=151, away_until=400)
    assert await room.until(399) == [(3 + WEEK, BEN, "overdue")]


def test_a_plan_replaces_the_last_and_joins_an_absence_that_it_touches():
    person = Person()
    absences.go_away(person, 0, 10 * DAY)
    absences.go_away(person, DAY, 30 * DAY, start=20 * DAY)
    absences.go_away(person, DAY, 50 * DAY, start=40 * DAY)
    assert person.away == [Span(0, 10 * DAY), Span(40 * DAY, 50 * DAY)]
    with pytest.raises(absences.TooLong):
        absences.go_away(person, DAY, 91 * DAY, start=10 * DAY)
    absences.come_back(person, 2 * DAY)
    assert person.away == [Span(0, 2 * DAY), Span(40 * DAY, 50 * DAY)]


async def test_waiting_longer_for_someone_long_away_gives_a_whole_period(room):
    await room.set(ADA, away_until=500)
    await room.game([ADA, BEN])
    await room.until(200)
    await room.do(votes.wait_longer, BEN)
    assert not (await room.table()).overdue
    assert await room.until(300) == [(224, BEN, "overdue")]


async def test_going_away_does_not_undo_a_missed_deadline(room):
    await room.game([ADA, BEN])
    await room.until(25)
    await room.set(ADA, away_until=100)
    assert (await room.table()).overdue == [0]


async def test_a_deadline_that_moves_out_again_ends_the_talk_of_replacing_its_player(room):
    await room.set(CY, away_until=30)
    await room.game([ADA, BEN, CY])
    await room.until(25)
    await room.do(votes.ask_to_replace, BEN, Question.COMPUTER)
    await room.set(ADA, quiet=Span(0, 12 * 60))
    table = await room.table()
    assert (table.overdue, table.proposal) == ([], None)
    assert await room.until(40) == []


async def test_an_offer_lapses_as_a_pass_after_a_quarter_of_the_period(room):
    await room.set(CY, quiet=Span(2 * 60, 5 * 60))
    await offer(room, [ADA, BEN, CY])
    assert await room.until(6.9) == [(1, BEN, "turn"), (1, CY, "turn")]
    assert list((await room.table()).waits) == [1, 2]
    await room.until(9.9)
    assert list((await room.table()).waits) == [2]
    assert await room.until(10) == [(10, BEN, "turn")]
    loaded = await room.loaded()
    assert loaded.state.board.phase is Phase.CHOOSE
    assert len({agent.tokens for agent in loaded.state.board.agents}) == 1


async def test_whoever_let_an_offer_lapse_is_pinged_for_the_turn_that_follows(room):
    await offer(room, [ADA, BEN])
    assert await room.until(8) == [(1, BEN, "turn"), (7, BEN, "turn")]
    assert await room.deadline(1) == 31


async def test_an_offer_does_not_wait_for_someone_long_away(room):
    await offer(room, [ADA, BEN, CY])
    await room.set(CY, away_until=1000)
    await room.move(BEN, Pass())
    await room.until(WEEK)
    assert list((await room.table()).waits) == [2]
    assert await room.until(WEEK + 1) == [(WEEK + 1, BEN, "turn")]


async def test_a_standing_order_passes_at_once_and_without_a_ping(room):
    await offer(room, [ADA, BEN, CY])
    await room.do(plan_editing.pass_through, CY, 1)
    await room.move(BEN, Pass())
    await room.until(2)
    await room.move(BEN, Keep())
    assert await room.until(3) == [(2, ADA, "turn")]


async def test_a_lobby_expires_after_seven_days_of_the_bot_being_up(room):
    await room.lobby([ADA, BEN])
    await room.until(10)
    await room.restart(at_hours=210)
    assert await status_at(room, 200 + WEEK - 0.01) is Status.LOBBY
    assert await status_at(room, 200 + WEEK) is Status.EXPIRED
    warnings = [(200 + WEEK - 24, who, "idle") for who in (ADA, BEN)]
    assert await room.until(10_000) == [(200 + 24, BEN, "ready"), *warnings]


async def test_a_lobby_is_deleted_thirty_days_after_it_closes_and_a_game_never(room):
    game = await room.begin([ADA, BEN])
    await room.apply(game, resign, ADA)
    given_up, expiring = await room.lobby([CY]), await room.lobby([CY])
    await room.apply(given_up, lobby.close, CY)

    async def kept_at(hours):
        await room.until(hours)
        return {table_id for (table_id,) in await room.rows("SELECT id FROM tables")}

    assert await kept_at(30 * 24 - 0.01) == {game, given_up, expiring}
    assert await kept_at(30 * 24) == {game, expiring}
    assert await kept_at(37 * 24) == await kept_at(100_000) == {game}
    assert await room.rows("SELECT * FROM members WHERE user_id = ?", CY) == []


async def test_an_outage_is_forgotten_after_four_hundred_days_of_running(room):
    await room.restart(at_hours=24)
    await room.until(400 * 24)
    await room.restart(at_hours=400 * 24 + 1)
    assert len(await room.rows("SELECT * FROM outages")) == 2
    await room.until(402 * 24 + 1)
    await room.tables.clocks.heartbeat(was_down=False)
    assert await room.rows("SELECT * FROM outages") == [(at(400 * 24), at(400 * 24 + 1))]


@pytest.mark.parametrize(("paused", "days"), [(False, 30), (True, 180)])
async def test_an_idle_table_is_warned_and_closed_three_days_later(room, paused, days):
    await room.game([ADA, BEN])
    if paused:
        await pause(room)
    await room.until(100)
    assert await room.until(days * 24) == [(days * 24, ADA, "idle"), (days * 24, BEN, "idle")]
    assert await status_at(room, (days + 3) * 24 - 0.01) is Status.PLAYING
    assert await status_at(room, (days + 3) * 24) is Status.EXPIRED
    assert await room.until(10_000) == []


@pytest.mark.parametrize("traveller", [ADA, BEN])
async def test_time_away_is_not_idle_time(room, traveller):
    await room.game([ADA, BEN])
    await room.until(100)
    await room.set(traveller, away_until=1100)
    assert await room.until(1720) == [(1720, ADA, "idle"), (1720, BEN, "idle")]


async def test_a_move_saves_a_table_that_was_warned(room):
    await room.game([ADA, BEN], pace=Pace.RELAXED)
    await room.until(730)
    await room.move(ADA)
    assert await status_at(room, 730 + 719) is Status.PLAYING
    assert not (await room.table()).warned_at
