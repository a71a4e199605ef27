"""When a table is next attended to, and what becomes of times that a wrong clock stored."""

from bot.records.pace import DAY, HOUR
from bot.records.people import Span
from bot.records.table import Ping, PingReason, Status
from bot.tables import agenda, votes
from tests.room import ADA, BEN, CY, play_on


async def test_no_time_stays_ahead_once_the_clock_is_set_right(room):
    loaded = await room.apply(await room.begin([ADA, BEN]), votes.ask_to_abandon, ADA)
    table, now, ahead = loaded.table, room.now, room.now + 400 * DAY
    [wait] = table.waits.values()
    table.proposal.at = table.messages.retry_at = table.messages.redraw_at = ahead
    table.calls = table.pinged = [Ping(BEN, PingReason.VOTE, ahead)]
    wait.again = Ping(ADA, PingReason.SNOOZE, ahead)
    agenda.bring_back(table, now)
    assert table.calls == table.pinged == [Ping(BEN, PingReason.VOTE, now)]
    assert (table.proposal.at, wait.again) == (now, Ping(ADA, PingReason.SNOOZE, now))
    assert (table.messages.retry_at, table.messages.redraw_at) == (0, now)

    table.messages.retry_at = now + HOUR
    agenda.bring_back(table, now)
    assert table.messages.retry_at == now + HOUR


async def test_a_lobbys_end_comes_back_but_a_games_is_history(room):
    for table_id, kept in ((await room.lobby([ADA]), 0), (await room.begin([ADA, BEN]), DAY)):
        table = (await room.tables.read(table_id)).table
        table.status, table.ended_at = Status.ABANDONED, room.now + DAY
        agenda.bring_back(table, room.now)
        assert table.ended_at == room.now + kept


async def test_a_board_waits_a_moment_for_a_computer_and_a_shelved_table_for_a_month(room):
    loaded = await room.tables.read(await room.begin([ADA], computers=1))
    while agenda.computer_to_act(loaded) is None:
        play_on(loaded, 1)
    assert agenda.due_at(loaded) == room.now + 2
    loaded.shelved = True
    assert agenda.due_at(loaded) == room.now + 30 * DAY


async def test_at_an_event_two_late_turns_are_played_and_the_third_costs_the_seat(room):
    loaded = await room.tables.read(await room.begin([ADA, BEN, CY]))
    table, [late] = loaded.table, loaded.to_act
    table.event_id, player = 1, loaded.table.players[late]
    loaded.settings = {player.user_id: loaded.person(0)}
    loaded.settings[player.user_id].away = [Span(room.now, room.now + 9 * DAY)]
    for missed in (1, 2, 3):
        loaded.now += DAY
        agenda.catch_up(loaded)
        assert (player.turns_missed, player.stand_in, player.away_until) == (missed, missed < 3, 0)
        assert (late in table.people) == (missed < 3)
        player.stand_in = False
        loaded.update_waits()
    assert not table.players[late].vacant


async def test_an_offer_stands_for_a_quarter_of_a_turn_from_its_start(room):
    loaded = await room.tables.read(await room.begin([ADA, BEN, CY], "honeypot"))
    while not loaded.table.has_offer_open:
        play_on(loaded, 1, seed=loaded.table.entries)
    loaded.now += HOUR
    assert agenda.offer_stands_until(loaded) == room.now + 6 * HOUR
