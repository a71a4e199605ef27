"""A league as people meet it."""

import pytest

from bot.delivery.contents import EventContent
from bot.events.fixtures import division_sizes, fixtures
from bot.events.standings import decide
from bot.records.event import Match, Round, Season, Stage
from bot.records.pace import DAY, MINUTE, WEEK
from cogs.contents import screen_for
from cogs.discord_io.message import MOST_CONTENT
from cogs.events.league import division_page, my_games
from cogs.games import load_games
from locales import LANGUAGES, speaking
from tests import entrants
from tests.cogs.events.night import Night


async def found(club, people, game="honk", **options):
    await club.type(club.ada, f"{game} league", **options)
    league = Night(club)
    for person in club.people[1:people]:
        assert "You are in" in (await league.tap(person, "Join")).text
    return league


async def test_a_season_runs_to_its_champion_and_the_next_opens(club):
    league = await found(club, 5, "alveola", name="**Hive** @everyone", weeks=3)
    assert "you have a bank of 4 days" in (await league.message()).text
    await league.tap(club.ada, "Start")
    await club.wait(MINUTE)
    assert "Games over: 0 of 5" in club.messages()[-2].text
    pinged = sorted(name for ping in club.pings() for name in ping.names)
    assert pinged == [person.name for person in club.people[:5]]
    assert not [r for r in club.env.http_requests if "thread-members" in r.path]
    board = await (await league.tables())[0].board()
    assert "⏳ The bank runs out" in board.text
    banks = (await club.tap(club.gus, board, "Recap")).text
    assert (banks.count("⏳ 3 days"), banks.count("⏳ 4 days")) == (1, 3)
    mine = await league.tap(club.ben, "My games")
    assert (mine.text.count("Under way"), mine.labels) == (4, ["Play my turns"])
    assert "from the next" in (await league.tap(club.gus, "Join")).text
    assert "Season 1" in (await club.type(club.gus, "tables")).text
    assert "go up" in (await league.tap(club.gus, "How it works")).text
    assert "Alveola league" in (await club.type(club.gus, "reminders", away="1 day")).text
    await league.play_round()
    await club.restart()
    assert "Games over: 5 of 5" in (await league.message()).text

    earlier = await league.message()
    await club.wait(3 * WEEK + MINUTE)
    final, following = club.messages()[-2:]
    assert (final.text.startswith("🏆 Champion"), "@everyone" in final.text) == (True, False)
    assert all(words in following.text for words in ("Season 2", "6 have joined", "Gus"))
    champion = next(person for person in club.people if person.mention in final.text)
    assert "1 title as Champion" in (await club.type(champion, "stats")).text
    past = await club.tap(club.ben, await club.type(club.ben, "history"), "Season 1")
    assert "Division 1" in past.text
    assert past.picture
    assert "You are in" in (await club.tap(club.fay, earlier, "Join")).text
    await club.wait(3 * DAY)
    assert any("Games over: 0 of 7" in shown.text for shown in club.messages())


async def test_the_controls_of_a_ping_by_dm_work_for_whoever_can_see_the_league(club):
    await club.type(club.ben, "reminders", where="dm")
    league = await found(club, 2)
    await league.tap(club.ada, "Start")
    await club.wait(MINUTE)
    [by_dm] = [ping for ping in club.pings() if ping.names == ("Ben",)]
    ping = club.messages(by_dm.channel_id)[-1]
    assert "Under way" in (await club.tap(club.ben.user, ping, "My games")).text
    stranger = club.env.create_user("Zed")
    menu = await club.type(stranger, "help")
    assert "no longer exists" in (await club.tap(stranger, menu, ping.control("My games"))).text


async def test_a_private_panel_offers_join_or_leave_but_not_both(club):
    league = await found(club, 2)
    await league.tap(club.ada, "Start")
    await club.wait(MINUTE)
    panels = [await league.tap(person, "Standings") for person in (club.ben, club.cy)]
    assert [{"Join", "Leave"} & {*panel.labels} for panel in panels] == [{"Leave"}, {"Join"}]


async def test_too_few_weeks_are_refused_with_the_reason(club):
    refusal = await club.type(club.ada, "honk league", weeks=2)
    assert "6 to 26 weeks" in refusal.text
    assert club.messages() == []


async def test_it_begins_at_its_time_and_leaving_asks_first(club):
    league = await found(club, 2, starts="in 2 days")
    await club.wait(2 * DAY + MINUTE)
    assert "resigns all your games" in (await league.tap(club.ben, "Leave")).text
    await league.tap(club.ben, "Leave", "Withdraw")
    assert (await league.tap(club.ben, "My games")).text.count("Given up") == 4


def test_on_level_points_the_table_gives_the_reason_that_decides():
    event = entrants.event_of(5, "honk", size=2, season=Season(weeks=9))
    a, b, c, d, e = event.entrants
    event.season.divisions = [[a, b, c, d, e]]
    games = [([a, c], [1, 2]), ([b, d], [1, 2]), ([d, c], [1, 2]), ([a, e], None)]
    event.rounds = [Round(matches=[Match(seats=s, teams=[0, 1], places=p) for s, p in games])]
    lines, _picture = division_page(event, event.season, 0)
    assert [line.split(" · ", 1)[1] for line in lines[1:]] == [
        "12 · still playing",
        "12 · opponents 12",
        "12 · opponents 6",
        "0 · still playing",
        "0",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("people", [11, 128])
def test_the_largest_league_with_the_longest_names_fits_its_messages(language, people):
    load_games()
    event = entrants.event_of(people, "honeypot", size=6, name="*" * 60, season=Season(weeks=9))
    numbers, matches = iter(event.entrants), []
    for size in division_sizes(people, 6):
        event.season.divisions.append([next(numbers) for _ in range(size)])
        matches += fixtures(event.season.divisions[-1], range(6))
    event.rounds, event.season.next_id = [Round(matches=matches)], 2
    for entrant in event.entrants.values():
        entrant.name, entrant.user_id = "_" * 32, entrant.user_id + 10**18
    for match in matches:
        match.table_id, match.place_id, match.places = 999_999, 10**18, [1, 1, 1, 1, 1, 6]
    with speaking(language):
        screens = [screen_for(EventContent(event=event, next_step_at=None))]
        event.stage = Stage.FINISHED
        event.final = decide(event)
        screens.append(screen_for(EventContent(event=event, next_step_at=None)))
        assert len(my_games(event, event.season, event.entrants[0].user_id).text) < 3900
    assert all(len(s.text) <= MOST_CONTENT and len(s.picture.alt) <= 1024 for s in screens)
