"""Events as people meet them. The simulated clock starts on Thursday 1 January 2026."""

import pytest

from bot.events import actions
from bot.people import privacy
from bot.records.event import GAVE_UP, Cut, Presence, Stage
from bot.records.pace import DAY, HOUR, MINUTE
from bot.store import events, upkeep
from bot.tables import service
from tests.club import TableAt
from tests.cogs.club.games import change
from tests.cogs.events.night import Night, open_night
from tests.playing import move
from tests.room import exported, play_on


@pytest.mark.parametrize("game", ["honk", "honeypot", "alveola"])
async def test_a_tournament_runs_itself_to_its_champion(club, game):
    night = await open_night(club, 7, game, rounds=2, name="**Cup** @everyone")
    assert sorted(len(m.seats) for m in (await night.record()).matches) == [3, 4]
    assert sorted(n for ping in club.pings() for n in ping.names) == [p.name for p in club.people]
    assert "Play my turns" in (await night.tap(club.gus, "My table")).labels
    assert "Cup" in (await club.type(club.gus, "tables")).text
    await night.play_round()
    await club.restart()
    assert "Round 2 of 2" in (await night.message()).text
    await night.play_round()
    final = await night.message()
    assert final.text.startswith("🏆 Champion")
    assert "@everyone" not in final.text
    assert [m.id for m in club.messages() if "Cup" in m.text] == [final.id]
    champion = next(person for person in club.people if person.mention in final.text)
    assert "1 title as Champion" in (await club.type(champion, "stats")).text
    history = await club.type(club.ben, "history")
    assert "Final standings" in (await club.tap(club.ben, history, "Cup")).text


async def test_people_read_a_tables_number_and_never_its_long_id(club):
    async with club.bot.store.transaction() as db:
        await upkeep.move_ids(db, 987_654_000_000)
    await club.type(club.ada, "honk event", rounds=1)
    await club.tap(club.ben, club.messages()[-1], "Join")
    await club.tap(club.ada, club.messages()[0], "Start")
    notice = next(shown for shown in club.messages() if "Organise…" in shown.labels)
    shown = [notice, await club.tap(club.member("Mo", manage_messages=True), notice, "Organise")]
    shown.append(await club.type(club.ben, "turns"))
    await change(TableAt(club, 987_654_000_001), play_on)
    shown.append(await club.type(club.ben, "history"))
    for words in (" ".join([each.text, *each.labels]) for each in shown):
        assert ("#1" in words, "987654" in words) == (True, False), words


async def test_only_competitive_games_have_events(club):
    groups = [c for c in club.bot.tree.get_commands() if hasattr(c, "commands")]
    with_events = [group.name for group in groups if group.get_command("event")]
    assert {"honk", "honeypot", "alveola"} <= set(with_events)
    assert "honigtoepfchen" not in with_events


async def test_it_starts_at_its_time_in_the_organisers_zone_and_breaks_between_live_rounds(club):
    await club.type(club.ada, "reminders", zone="Berlin")
    began = club.now
    question = await club.type(club.ada, "honk event", starts="friday", pace="live", rounds=2)
    assert club.messages() == []
    assert "19:00" in (await club.tap(club.ada, question, "19:00")).text
    night = Night(club)
    await night.tap(club.ben, "Join")
    await club.wait(began + DAY + 18 * HOUR - MINUTE - club.now)
    assert (await night.record()).stage is Stage.GATHERING
    for person in (club.ada, club.ben):
        await night.tap(person, "I'm here")
    await club.wait(2 * MINUTE)
    await night.play_round()
    assert "next round begins" in (await night.message()).text
    await night.tap(club.cy, "Join")
    await club.wait(3 * MINUTE)
    assert len((await night.record()).rounds) == 2


@pytest.mark.parametrize(
    ("options", "wait", "says"),
    [({"starts": "2 hours"}, 3 * HOUR, "too few"), ({}, 15 * DAY, "nobody")],
)
async def test_one_that_cannot_begin_says_so_and_closes(club, options, wait, says):
    night = await open_night(club, 1, start=False, **options)
    await club.wait(wait)
    assert says in (await night.message()).text
    assert not (await night.record()).is_open


async def test_an_absentee_is_played_for_three_times_and_then_withdrawn(club):
    await club.type(club.ben, "reminders", away="30 days")
    night = await open_night(club, 2, rounds=1)
    [table] = await night.tables()
    for _ in range(3):
        while await table.to_act() == [club.ada]:
            await move(table)
        await club.wait(DAY + MINUTE)
    heard = [ping.text for ping in club.pings() if ping.names == ("Ben",)]
    assert sum("computer played your turn" in text for text in heard) == 2
    assert "lost your seat" in heard[-1]
    await night.play_round()
    event = await night.record()
    assert event.entrants[2].presence is Presence.WITHDRAWN
    assert event.matches[0].places[event.matches[0].seats.index(2)] == GAVE_UP
    shown = (await night.message()).text
    assert ("`1.` **Ada** · 12" in shown, "🏆" in shown) == (True, False)  # Ben never moved.


async def test_nothing_at_its_tables_can_hold_it_up(club):
    night = await open_night(club, 2)
    [table] = await night.tables()
    assert "Hint" not in (await table.board()).labels
    assert "cannot be paused" in (await club.type(club.ada, "table pace", to="pause")).text
    assert "cannot be abandoned" in (await club.type(club.ada, "table abandon")).text


async def test_people_withdraw_and_join_between_rounds_and_the_organiser_may_leave(club):
    night = await open_night(club, 3, rounds=2)
    await night.tap(club.ada, "Leave", "Withdraw")
    assert "next round" in (await night.tap(club.dee, "Join")).text
    await night.play_round()
    [table] = await night.tables()
    assert {p.name for p in (await table.loaded()).table.players} == {"Ben", "Cy", "Dee"}
    assert "too late" in (await night.tap(club.eli, "Join")).text
    await night.tap(club.ada, "Organise", "End the event", "End the event")
    assert ((await night.record()).cut, await table.to_act()) == (Cut.BY_ENTRANT, [])


async def test_an_entrants_data_is_exported_and_deleted_and_the_rest_play_on(club):
    night = await open_night(club, 3, rounds=2)
    with club.env.time_context():
        [part] = (await exported(club.bot.tables, club.ada.id))["events"]
        await privacy.forget(club.bot.tables, club.ada.id)
    assert (part["organiser"], len(part["games"])) == (True, 1)
    await night.play_round()
    await night.play_round()
    text = (await night.message()).text
    assert ("Champion" in text, "Former player" in text, "Ada" in text) == (True, True, False)
    async with club.bot.store.reading() as db:
        assert await events.ids_naming(db, club.ada.id) == []


async def test_a_deleted_message_comes_back_and_a_deleted_threads_game_moves_to_the_channel(club):
    night = await open_night(club, 2, rounds=2)
    old, [table] = await night.message(), await night.tables()
    club.env.backend.delete_message(old.channel_id, old.id)
    listed = await club.tap(club.cy, await club.type(club.cy, "tables"), "tournament")
    await club.tap(club.cy, listed, "Join")
    assert (await night.message()).id != old.id
    club.env.backend.delete_channel((await table.place()).id)
    await club.wait(13 * HOUR)
    assert (await table.board()).channel_id == club.channel.id
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(DAY)
    assert (await night.record()).cut is Cut.UNREACHABLE
    assert not (await table.loaded()).table.is_open


async def test_limits_are_stated_and_a_full_server_still_gets_its_rounds(club, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ENTRANTS", 2)
    monkeypatch.setattr(service, "MOST_PER_SERVER", 0)
    night = await open_night(club, 2, start=False)
    assert "2 entrants, which is the limit" in (await night.tap(club.cy, "Join")).text
    await night.tap(club.ada, "Start")
    assert len(await night.tables()) == 1
    assert "2 to 4 players" in (await club.type(club.ada, "alveola event", table_size=5)).text
    assert (
        "within the next"
        in (await club.type(club.ada, "honk event", starts="2020-01-01 9:00")).text
    )
    answers = [await club.type(club.ada, "honk event") for _ in range(5)]
    assert [a and "5 open events" in a.text for a in answers] == [None] * 4 + [True]
    manager = club.member("Hal", manage_guild=True)
    await club.tap(manager, await club.type(manager, "settings"), "moderators only")
    assert "only moderators" in (await club.type(club.ben, "honk event")).text


async def test_a_start_is_asked_about_without_a_zone_or_with_a_bare_hour(club):
    assert "UTC" in (await club.type(club.ada, "honk event", starts="Friday 19:00")).text
    await club.type(club.ada, "reminders", zone="Berlin")
    question = await club.type(club.ada, "honk event", starts="Friday at 7")
    assert [label[-5:] for label in question.labels[:2]] == ["07:00", "19:00"]
    assert club.messages() == []


@pytest.mark.parametrize("starts", ["after dinner", "?", "2020-01-01 19:00"])
async def test_a_start_is_chosen_by_taps_and_the_rest_is_kept_through_a_restart(club, starts):
    await club.type(club.ada, "reminders", zone="Berlin")
    start = club.now + 8 * DAY + 18 * HOUR + 45 * MINUTE
    days = await club.type(club.ada, "honk event", starts=starts, name="Goose Cup", table_size=3)
    await club.restart()
    times = await club.tap(club.ada, days, "Friday, 9 January")
    await club.tap_together((club.ada, times, "19:45"), (club.ada, times, "19:45"))
    [message] = club.messages()
    for fact in ("Goose Cup", f"<t:{start}:", "of 3"):
        assert fact in message.text


async def test_a_typed_start_is_read_again_once_the_zone_is_known(club):
    start = club.now + DAY + 18 * HOUR
    shown = await club.type(club.ada, "honk event", starts="Friday 19:00")
    for label in ("Time zone", "01:00", "Berlin"):
        shown = await club.tap(club.ada, shown, label)
    assert f"<t:{start}:" in club.messages()[0].text


async def test_a_refusal_that_passes_holds_it_up_for_an_hour(club):
    await club.type(club.ben, "reminders", where="digest")
    night = await open_night(club, 2, start=False)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=2)
    await night.tap(club.ada, "Start")
    club.pings()
    await club.wait(HOUR + MINUTE)
    assert sorted(name for ping in club.pings() for name in ping.names) == ["Ada", "Ben"]
    assert "Round 1" in (await night.message()).text


async def test_ending_it_early_gives_no_title_for_nothing_and_erases_no_loss(club):
    night = await open_night(club, 2, rounds=2)
    moderator = club.member("Hal", manage_messages=True)
    await night.tap(moderator, "Organise", "End the event", "End the event")
    assert "Champion" not in (await night.message()).text
    await club.type(club.ada, "honk event")
    await club.tap(club.ben, club.messages()[-1], "Join")
    await club.tap(club.ada, club.messages()[-1], "Start")
    panel = next(m for m in club.messages() if "Organise…" in m.labels)
    for label in ("Organise", "End the event", "End the event"):
        panel = await club.tap(club.ada, panel, label)
    assert "Resigned" in (await club.type(club.ada, "history")).text
