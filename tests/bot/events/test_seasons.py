"""A league's seasons, below Discord."""

from collections import Counter

import pytest

from bot.delivery.presenter import Unreachable
from bot.events import actions, seasons
from bot.events.actions import EventRequest, Official
from bot.people import privacy
from bot.records.event import GAVE_UP, Cut, EventNews, Stage
from bot.records.pace import DAY, HOUR, MINUTE, WEEK
from bot.records.people import User
from bot.records.table import Ending
from bot.tables import seats, service, trouble
from rules.contract import Refusal
from rules.games import game_for
from tests.entrants import kinds
from tests.league import (
    VENUE,
    decided,
    first_holders,
    open_league,
    reckoned,
    user,
    users_by_division,
)
from tests.room import GUILD, START, exported, play_on

ORGANISER, MODERATOR = Official(user(0).id, False), Official(5, True)
WEEKS = 5


@pytest.fixture
async def league(tmp_path):
    async with open_league(tmp_path / "tablebee.db") as league:
        yield league


async def begin(league, people, size=2):
    await league.found(people, table_size=size, weeks=WEEKS if size == 2 else 0)
    await league.start()
    await league.wait(10 * MINUTE)


async def to_the_date(league):
    await league.wait((await league.record()).season.ends_at - league.room.now)
    return await league.record()


async def events_stored(league):
    return len(await league.room.rows("SELECT id FROM events"))


@pytest.mark.parametrize(("key", "_options", "size"), [*kinds()])
def test_the_banks_fit_the_season_and_each_outlasts_a_weekend(key, _options, size):
    game = game_for(key)
    fewest = seasons.fewest_weeks(game, size)
    assert fewest <= seasons.usual_weeks(game, size) <= 12
    for weeks in range(fewest, seasons.MOST_WEEKS + 1):
        assert 2 * DAY < seasons.bank(game, size, weeks) < (weeks * 7 - 1) * DAY / size


def test_a_game_that_was_never_measured_has_seasons_too(monkeypatch):
    monkeypatch.setattr(type(game := game_for("honk")), "waits", {})
    assert seasons.bank(game, 2, seasons.fewest_weeks(game, 2)) > 5 * DAY


async def test_a_season_is_seeded_by_rating_and_the_next_by_its_results(league):
    async with league.room.store.transaction() as db:
        rated = [(GUILD, "honk", user(n).id, 10 + n, 1, 9) for n in range(12)]
        await db.executemany("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rated)
    await begin(league, 12, size=3)
    seeded = [[user(n).id for n in each] for each in (range(11, 5, -1), range(5, -1, -1))]
    assert users_by_division(await league.record()) == seeded
    await league.do(actions.join, newcomer := user(12))
    await league.play()
    assert (await league.record()).is_open
    first = await to_the_date(league)
    lines, up, down, dropped = reckoned(seeded, await league.tables())
    assert decided(first) == (lines, up, down, dropped)
    assert (len(up), len(down), first.ended_at) == (2, 2, START + first.season.weeks * WEEK)
    champions = {first.entrants[number].user_id for number in first.final.winners}
    assert champions == {user_id for user_id, rank, _points in lines[0] if rank == 1}
    took_part = await league.room.rows("SELECT user_id FROM entrants WHERE took_part")
    assert (len(took_part), (newcomer.id,) in took_part) == (12, False)

    await league.turn_to_next_season()
    await league.do(actions.withdraw, (by_mistake := User(lines[0][0][0], "Champion")).id)
    await league.do(actions.join, by_mistake)
    await league.wait(3 * DAY - 1)
    assert (await league.record()).stage is Stage.GATHERING
    await league.wait(1)
    top, bottom = users_by_division(await league.record())
    assert {*top[:6]} == {*seeded[0]} - down | up
    assert (bottom[-1], len(top), len(bottom)) == (newcomer.id, 7, 6)


async def test_tables_open_four_at_a_time_and_each_person_is_pinged_once(league):
    await league.found(7, table_size=2)
    await league.start()
    opened = []
    for _ in range(5):
        opened.append(len(await league.tables()))
        await league.wait(30)
    await league.wait(23 * HOUR)
    assert (opened, league.room.wall.pings) == ([4, 8, 12, 14, 14], [])
    assert sorted(league.told) == [(user(n).id, EventNews.BEGUN) for n in range(7)]


async def test_whoever_vanishes_is_dropped_and_told_and_may_come_back(league):
    await begin(league, 3)
    for _day in range(WEEKS * 7 - 1):
        for table in await league.tables():
            async with league.room.tables.change(table.id) as loaded:
                while loaded.table.waits.keys() - {table.seat_of(user(2).id)}:
                    play_on(loaded, 1)
        await league.wait(DAY)
    assert (user(2).id, EventNews.DROPPED) in league.told
    assert (await league.record()).present == [1, 2]
    await league.do(actions.join, user(2))
    event = await to_the_date(league)
    assert event.final.standings[-1][:3] == (3, 3, 0)
    await league.turn_to_next_season()
    assert len((await league.record()).present) == 3


async def test_one_game_lost_on_time_drops_nobody_and_two_of_four_do(league):
    await begin(league, 2)
    present = []
    for table in (await league.tables())[:2]:
        seat = table.seat_of(user(1).id)
        await league.room.apply(table.id, seats.give_to_computer, seat, vacant=False)
        await league.wait(0)
        present.append((await league.record()).present)
    assert present == [[1, 2], [1]]


async def test_what_still_runs_on_the_date_ends_as_it_stands(league):
    """Both sides take the last of their overtime, turn after turn."""
    await begin(league, 2)
    while (event := await league.record()).is_open:
        due = [wait.deadline for table in await league.tables() for wait in table.waits.values()]
        await league.wait(min(min(due) - 1, event.season.ends_at) - league.room.now)
        for table in await league.tables():
            if any(wait.deadline <= league.room.now + 1 for wait in table.waits.values()):
                await league.room.apply(table.id, play_on, 1, table.entries)
    assert event.ended_at == START + WEEKS * WEEK
    assert Ending.AS_IT_STOOD in {table.result.ending for table in await league.tables()}
    assert decided(event) == reckoned(users_by_division(event), await league.tables())


@pytest.mark.parametrize(("hours", "days_later"), [(5, 0), (7, 1), (24 * 60, 60)])
async def test_an_outage_spends_no_bank_and_a_long_one_moves_the_date(league, hours, days_later):
    await begin(league, 2)
    await league.room.restart(hours + 1 / 6)
    await league.play(1)
    assert {sum(p.spent for p in table.players) for table in await league.tables()} == {10 * MINUTE}
    await league.play()
    event = await to_the_date(league)
    assert (event.ended_at, event.cut) == (START + WEEKS * WEEK + days_later * DAY, None)
    assert await events_stored(league) == 2


@pytest.mark.parametrize("wrong_in", ["the season", "the break"])
async def test_a_clock_that_was_a_year_ahead_moves_no_date(league, wrong_in):
    await begin(league, 2)
    await league.play()
    if wrong_in == "the break":
        await to_the_date(league)
    right = (league.room.now - START) / HOUR
    await league.room.restart(right + 365 * 24)
    await league.wait(HOUR)
    await league.room.restart(right + 1)
    await league.wait(0)
    await league.wait(START + WEEKS * WEEK + 3 * DAY - league.room.now)
    assert (await league.record()).ended_at == START + WEEKS * WEEK
    await league.turn_to_next_season()
    began_at = (await league.record()).season.began_at
    assert (began_at, await events_stored(league)) == (league.room.now, 2)


@pytest.mark.parametrize("days_down", [0, 3])
async def test_a_clock_that_was_a_year_behind_moves_no_date(league, days_down):
    await begin(league, 2)
    await league.room.restart(days_down * 24 + 1 / 6)
    await league.play()
    await league.wait(2 * WEEK)
    right = (league.room.now - START) / HOUR
    await league.room.restart(right - 365 * 24)
    await league.wait(HOUR)
    await league.room.restart(right + 1)
    await league.wait(0)
    assert (await to_the_date(league)).ended_at == START + WEEKS * WEEK + days_down * DAY


async def test_a_season_that_began_under_a_wrong_clock_has_its_weeks_from_now(league):
    await league.room.restart(365 * 24)
    await league.found(5, table_size=2, weeks=WEEKS)
    await league.start()
    await league.room.restart(1)
    await league.wait(2 * MINUTE)
    event = await league.record()
    assert (event.season.ends_at, event.unopened) == (START + HOUR + WEEKS * WEEK, [])


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("how", ["withdraws", "deletes their data"])
async def test_someone_goes_while_the_tables_are_opening(league, how, size):
    await league.found(7, table_size=size)
    await league.start()
    event = await league.record()
    gone = next(n for n in event.matches[0].seats if any(n in m.seats for m in event.unopened))
    user_id = event.entrants[gone].user_id
    if how == "withdraws":
        await league.do(actions.withdraw, user_id)
    else:
        [part] = (await exported(league.room.tables, user_id))["events"]
        assert (part["season"], part["division"]) == (1, 1)
        await privacy.forget(league.room.tables, user_id)
    await league.wait(10 * MINUTE)
    tables = await league.tables()
    assert all(table.rated and user_id not in table.people.values() for table in tables)
    await league.play()
    event = await to_the_date(league)
    assert [m.places[m.seats.index(gone)] for m in event.matches_of(gone)] == [GAVE_UP] * 4
    await league.turn_to_next_season()
    following = await league.record()
    assert (len(following.entrants), following.number_of(user_id)) == (6, None)
    stored = str(await league.room.rows("SELECT record FROM events"))
    assert (str(user_id) in stored) == (how == "withdraws")


async def test_the_limit_of_tables_stops_a_join_but_none_of_an_entrants_games(league, monkeypatch):
    await league.found(3, table_size=2)
    monkeypatch.setattr(service, "MOST_PER_PERSON", 1)
    await league.start()
    await league.wait(MINUTE)
    games = Counter(u for table in await league.tables() for u in first_holders(table).values())
    assert [*games.values()] == [4, 4, 4]
    with pytest.raises(Refusal, match="open tables, which is the limit"):
        await league.found(1)


async def test_a_deleted_channel_ends_the_league(league):
    await begin(league, 3)
    await league.play(6)
    league.room.wall.fault = Unreachable(trouble.DELETED)
    await league.wait(2 * DAY)
    event = await league.record()
    assert (event.cut, event.final.winners, await events_stored(league)) == (Cut.UNREACHABLE, [], 1)
    assert not any(table.is_open or table.rated for table in await league.tables())


async def test_it_stops_when_too_few_are_left(league):
    await begin(league, 2)
    await league.play()
    await league.do(actions.withdraw, user(1).id)
    assert (await to_the_date(league)).stage is Stage.FINISHED
    assert await events_stored(league) == 1


@pytest.mark.parametrize(("moves", "has_title"), [(6, False), (10_000, True)])
async def test_an_entrant_who_calls_it_off_gains_nothing(league, moves, has_title):
    await begin(league, 3)
    await league.play(moves)
    await league.do(actions.end, ORGANISER)
    event = await league.record()
    assert (bool(event.final.winners), await events_stored(league)) == (has_title, 1)


async def test_calling_it_off_opens_no_more_tables(league):
    await league.found(7, table_size=2)
    await league.start()
    await league.do(actions.end, MODERATOR)
    await league.wait(HOUR)
    assert (await league.record()).stage is Stage.CALLED_OFF
    assert await league.room.rows("SELECT count(*), sum(is_open) FROM tables") == [(4, 0)]


async def test_a_removal_lasts_and_an_entrant_cannot_make_one_in_the_break(league):
    await begin(league, 3)
    await league.do(actions.remove, MODERATOR, user(2).id)
    await league.play()
    await to_the_date(league)
    await league.turn_to_next_season()
    with pytest.raises(Refusal, match="You were removed"):
        await league.do(actions.join, user(2))
    with pytest.raises(Refusal, match="only a moderator"):
        await league.do(actions.remove, ORGANISER, user(1).id)


async def test_a_moderator_does_not_rise_into_the_gap_that_their_removals_leave(league):
    await begin(league, 21)
    top, middle, _bottom = users_by_division(await league.record())
    moderator = Official(middle[0], True)
    for user_id in top[:3]:
        await league.do(actions.remove, moderator, user_id)
    for table in await league.tables():
        if table.is_open:
            loser = max(seat for seat, id_ in table.people.items() if id_ != moderator.user_id)
            await league.room.apply(table.id, play_on, 1)
            await league.room.apply(table.id, seats.resign, loser)
    await to_the_date(league)
    await league.turn_to_next_season()
    await league.wait(3 * DAY)
    assert moderator.user_id in users_by_division(await league.record())[1]


async def test_the_limits(league):
    with pytest.raises(Refusal, match="At tables of 4, a season takes 6 to 26 weeks"):
        await league.found(1, weeks=5)
    await league.found(128)
    with pytest.raises(Refusal, match="128 entrants"):
        await league.do(actions.join, user(128))
    await league.found(1)
    await league.found(1)
    with pytest.raises(Refusal, match="3 leagues"):
        await league.found(1)
    night = EventRequest("honk", game_for("honk").options_type())
    for _ in range(5):
        await actions.open_event(league.room.tables, VENUE, user(0), night, is_moderator=False)
