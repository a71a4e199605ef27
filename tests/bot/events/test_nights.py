"""A series of nights, below Discord."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.delivery.presenter import Unavailable, Unreachable
from bot.events import actions, rescheduling, service
from bot.events.actions import EventRequest, Official
from bot.events.standings import standings
from bot.host.orders import Orders
from bot.people import privacy
from bot.records.event import Cut, EventNews, Stage
from bot.records.pace import DAY, HOUR, MINUTE, WEEK, Pace
from bot.records.people import Span
from bot.store import events, operating
from bot.store.operating import Order
from bot.tables import service as table_service
from bot.tables import trouble
from rules.contract import Refusal
from rules.games import game_for
from tests.league import VENUE, League, user
from tests.room import GUILD, START, exported

BERLIN = ZoneInfo("Europe/Berlin")
FIRST = datetime.fromtimestamp(START + 2 * DAY, BERLIN).replace(hour=19, minute=0, second=0)
ORGANISER = Official(user(0).id, False)


def night(weeks):
    return int((FIRST + timedelta(weeks=weeks)).timestamp())


class Nights(League):
    async def found(self, people=3, **terms):
        await self.room.set(user(0).id, zone="Europe/Berlin")
        terms = {"every": 1, "rounds": 1, "starts_at": night(0)} | terms
        request = EventRequest("honk", game_for("honk").options_type(), **terms)
        tables = self.room.tables
        self.id = (await actions.open_event(tables, VENUE, user(0), request, is_moderator=False)).id
        for number in range(1, people):
            await self.do(actions.join, user(number))

    async def until(self, moment):
        await self.wait(moment - self.room.now)

    async def upcoming(self):
        """The one open night, which is now the one in hand; or None."""
        async with self.room.store.reading() as db:
            found = await events.open_in(db, GUILD)
        assert len(found) <= 1
        self.id = found[0].id if found else self.id
        return found[0] if found else None

    async def hold(self, *coming):
        """The next night, played out by those who come. Returns its record."""
        event = await self.upcoming()
        await self.until((event.put_off_to or event.starts_at) - MINUTE)
        for number in coming:
            await self.do(actions.answer_roll_call, user(number))
        await self.wait(MINUTE)
        await self.play()
        return await self.record()

    def asked(self):
        told, self.told[:] = [*self.told], []
        return sorted(id_ - user(0).id for id_, news in told if news is EventNews.ROLL_CALL)

    async def down_until(self, moment):
        await self.room.restart((moment - START) / HOUR)
        await self.wait(0)


@pytest.fixture
def nights(room):
    return Nights(room)


def names(event):
    return sorted(int(event.entrants[number].name[-3:]) for number in event.present)


async def test_all_are_pinged_once_even_in_quiet_hours_and_only_those_who_answer_sit(nights):
    await nights.room.set(user(1).id, quiet=Span(12 * 60, 23 * 60))
    await nights.found()
    await nights.until(night(0) - 15 * MINUTE - 1)
    assert nights.asked() == []
    event = await nights.hold(0, 2)
    assert nights.asked() == [0, 1, 2]
    [table] = await nights.tables()
    assert sorted(table.people.values()) == [user(0).id, user(2).id]
    assert (event.stage, len(standings(event))) == (Stage.FINISHED, 2)
    assert names(await nights.upcoming()) == [0, 1, 2]


@pytest.mark.parametrize("every", [1, 2])
async def test_it_keeps_its_hour_through_both_changes_of_the_clocks(nights, every):
    await nights.found(1, every=every)
    starts = [(await nights.hold(0)).starts_at for _ in range(53 // every)]
    held = [datetime.fromtimestamp(start, BERLIN) for start in starts]
    assert {(at.weekday(), at.hour, at.minute) for at in held} == {(FIRST.weekday(), 19, 0)}
    assert [(at.date() - FIRST.date()).days for at in held] == [
        7 * every * n for n in range(len(held))
    ]
    assert len({at.utcoffset() for at in held}) == 2


async def test_three_misses_drop_a_person_and_three_empty_nights_stop_it(nights):
    await nights.found()
    for coming in ([], [], [0], [], []):
        await nights.hold(*coming)
    assert names(await nights.upcoming()) == [0]
    assert not (await nights.hold()).series.next_at
    assert await nights.upcoming() is None


async def test_whoever_leaves_is_removed_or_is_forgotten_is_not_in_the_next(nights):
    await nights.found(6, rounds=2)
    await nights.do(actions.remove, ORGANISER, user(5).id)
    await nights.hold(0, 1, 2)
    await nights.do(actions.withdraw, user(3).id)  # Who did not come.
    await nights.do(actions.withdraw, user(2).id)
    await privacy.forget(nights.room.tables, user(0).id)
    await nights.wait(HOUR)
    following = await nights.upcoming()
    assert (names(following), following.organiser_id) == ([1, 4], None)
    assert (following.starts_at, following.length) == (night(1), 2)
    assert not await nights.room.rows("SELECT 1 FROM entrants WHERE user_id = ?", user(0).id)
    with pytest.raises(Refusal, match="removed"):
        await nights.do(actions.join, user(5))


async def test_at_the_limit_of_tables_a_regular_is_seated_and_a_newcomer_refused(
    nights, monkeypatch
):
    await nights.found(2)
    monkeypatch.setattr(table_service, "MOST_PER_PERSON", 0)
    assert (await nights.hold(0, 1)).stage is Stage.FINISHED
    await nights.upcoming()
    with pytest.raises(Refusal, match="limit"):
        await nights.do(actions.answer_roll_call, user(2))


async def test_a_night_held_early_is_not_held_again_and_a_skip_counts_once(nights):
    await nights.found()
    await nights.do(rescheduling.move, ORGANISER, night(0) - DAY)
    assert nights.told == [(user(1).id, EventNews.MOVED), (user(2).id, EventNews.MOVED)]
    await nights.hold(0, 1)
    assert (await nights.upcoming()).starts_at == night(1)
    for _ in range(2):
        await nights.do(rescheduling.skip, ORGANISER, night(1))
    assert (await nights.hold(0)).starts_at == night(2)
    await nights.upcoming()
    async with service.change(nights.room.tables, nights.id) as loaded:
        await rescheduling.move(loaded, ORGANISER, night(3) - DAY + HOUR, for_good=True)
    await nights.hold(0)
    assert (await nights.upcoming()).starts_at == night(4) - DAY + HOUR


async def test_only_the_organiser_moves_it_and_not_without_end(nights):
    await nights.found()
    with pytest.raises(Refusal, match="organiser"):
        await nights.do(rescheduling.skip, Official(user(1).id, False), night(0))
    for hours in range(1, 13):
        await nights.do(rescheduling.move, ORGANISER, night(0) + hours * HOUR)
    with pytest.raises(Refusal, match="12 times"):
        await nights.do(rescheduling.move, ORGANISER, night(0))


async def test_an_answer_holds_only_for_the_time_that_was_asked_about(nights):
    await nights.found()
    await nights.until(night(0) - MINUTE)
    await nights.do(actions.answer_roll_call, user(2))
    await nights.do(rescheduling.move, ORGANISER, night(0) + HOUR)
    assert names(await nights.hold(0, 1)) == [0, 1]


async def test_it_starts_early_only_when_all_have_answered_the_roll_call(nights):
    await nights.found()
    with pytest.raises(Refusal, match="waits for its time"):
        await nights.start()
    await nights.until(night(0) - 14 * MINUTE)
    for number in range(3):
        with pytest.raises(Refusal, match="waits for its time"):
            await nights.start()
        await nights.do(actions.answer_roll_call, user(number))
    await nights.start()
    await nights.play()
    assert names(await nights.record()) == [0, 1, 2]
    assert (await nights.upcoming()).starts_at == night(1)


async def test_once_others_have_joined_an_earlier_start_needs_notice(nights):
    await nights.found(1)
    await nights.do(rescheduling.move, ORGANISER, START + HOUR)
    await nights.do(actions.join, user(1))
    for later in (2 * HOUR, DAY):
        await nights.do(rescheduling.move, ORGANISER, START + later)
    with pytest.raises(Refusal, match="12 hours' notice"):
        await nights.do(rescheduling.move, ORGANISER, START + 12 * HOUR - 1)
    await nights.do(rescheduling.move, ORGANISER, START + 12 * HOUR)


async def test_an_outage_in_the_roll_call_leaves_five_minutes_to_answer(nights):
    await nights.found(2)
    await nights.until(night(0) - 14 * MINUTE)
    await nights.down_until(night(0) + 6 * MINUTE)
    await nights.wait(3 * MINUTE)
    for number in (0, 1):
        await nights.do(actions.answer_roll_call, user(number))
    assert (nights.asked(), (await nights.record()).stage) == ([0, 1], Stage.PLAYING)


async def test_a_ping_that_discord_does_not_take_holds_the_start(nights, monkeypatch):
    async def failing(*_given):
        raise Unavailable("503")

    await nights.found(2)
    with monkeypatch.context() as patch:
        patch.setattr(nights.room.wall, "post", failing)
        await nights.until(night(0))
    await nights.wait(2 * MINUTE)
    assert (nights.asked(), (await nights.record()).stage) == ([0, 1], Stage.GATHERING)


async def test_a_long_outage_puts_one_night_off_and_the_next_is_on_its_day(nights):
    await nights.found()
    await nights.down_until(night(4) + HOUR)
    event = await nights.hold(0, 1)
    assert (event.stage, event.ended_at // DAY) == (Stage.FINISHED, night(4) // DAY + 1)
    assert (await nights.upcoming()).starts_at == night(5)


@pytest.mark.parametrize("error", [365 * DAY, -365 * DAY, 3 * DAY])
@pytest.mark.parametrize("lasts", [HOUR / 2, 2 * DAY])
async def test_a_wrong_clock_neither_doubles_nor_loses_a_night(nights, error, lasts):
    await nights.found()
    await nights.hold(0, 1)
    await nights.until(right := night(0) + 4 * DAY + HOUR)
    await nights.down_until(right + error)
    await nights.wait(int(lasts))
    await nights.down_until(right + int(lasts))
    held = [await nights.hold(0, 1) for _ in range(2)]
    assert [event.ended_at for event in held] == [night(1), night(2)]


async def test_a_deleted_channel_or_calling_it_off_stops_it_but_ending_a_night_does_not(nights):
    async def gone(*_given, **_named):
        raise Unreachable(trouble.DELETED)

    await nights.found(rounds=2)
    await nights.hold(0, 1)
    await nights.do(actions.end, ORGANISER)
    assert await nights.upcoming()
    await nights.do(actions.end, ORGANISER)
    assert await nights.upcoming() is None

    await nights.found(starts_at=night(1))
    nights.room.wall.post = nights.room.wall.refresh = gone
    await nights.wait(2 * WEEK)
    assert (await nights.upcoming(), (await nights.record()).cut) == (None, Cut.UNREACHABLE)


async def test_a_slow_one_has_no_roll_call_and_the_next_waits_for_its_end(nights):
    await nights.found(2, pace=Pace.RELAXED)
    await nights.until(night(0))
    for _ in range(4):
        await nights.wait(2 * DAY)
        await nights.play(2)
    await nights.play()
    assert (nights.asked(), (await nights.upcoming()).starts_at) == ([], night(2))


@pytest.mark.parametrize("pace", [Pace.LIVE, Pace.DAILY])
async def test_the_next_night_cannot_be_begun_at_once_to_ping_or_drop_its_regulars(nights, pace):
    await nights.found(rounds=2, pace=pace)
    await nights.hold(0, 1, 2)
    await nights.do(actions.end, ORGANISER)
    await nights.upcoming()
    with pytest.raises(Refusal, match="12 hours"):
        await nights.start()
    with pytest.raises(Refusal, match="12 hours"):
        await nights.do(rescheduling.move, ORGANISER, nights.room.now + HOUR)
    await nights.do(rescheduling.move, ORGANISER, nights.room.now + 12 * HOUR)


async def test_whoever_is_blocked_after_missing_a_night_is_not_in_the_next(nights):
    await nights.found(rounds=2)
    await nights.hold(0, 1)
    async with nights.room.store.transaction() as db:
        await operating.add_order(db, Order.BLOCK_PERSON, user(2).id)
    await Orders(nights.room.tables, set()).do()
    await nights.do(actions.end, ORGANISER)
    assert names(await nights.upcoming()) == [0, 1]


@pytest.mark.parametrize("error", [365 * DAY, 364 * DAY, 2 * DAY])
async def test_a_night_that_was_played_under_a_wrong_clock_is_not_held_again(nights, error):
    await nights.found()
    await nights.hold(0, 1)
    await nights.until(night(0) + 3 * DAY + HOUR)
    await nights.down_until(nights.room.now + error)
    assert (await nights.hold(0, 1)).stage is Stage.FINISHED
    await nights.down_until(nights.room.now - error)
    assert nights.room.now < night(1)
    assert (await nights.upcoming()).starts_at == night(2)


async def test_a_start_that_was_moved_under_a_wrong_clock_comes_back_once(nights):
    await nights.found(every=0)
    for _ in range(2):
        await nights.down_until((right := nights.room.now) + 365 * DAY)
        if right == START:
            await nights.do(rescheduling.move, ORGANISER, nights.room.now + 3 * DAY)
        await nights.down_until(right + HOUR)
        assert (await nights.record()).starts_at == START + 3 * DAY


async def test_the_export_has_the_zone_that_an_organiser_gave_it(nights):
    await nights.found()
    parts = [(await exported(nights.room.tables, user(n).id))["events"][0] for n in (0, 1)]
    assert [part["zone"] for part in parts] == ["Europe/Berlin", None]
