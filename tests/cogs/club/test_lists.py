"""`/history`, `/stats`, `/leaderboard` and `/tables`."""

import re
from functools import partial
from random import Random

import discord
import pytest
import simcord
from openskill.models import PlackettLuce

from bot.records.log import Mover
from bot.tables import moves, seats
from cogs.club import leaderboard
from cogs.widgets import paging
from rules.contract import Level, Outcome
from rules.games import game_for
from tests.club import Control
from tests.cogs.club.games import change, played, won_by_resignation

SEE, HIDE = (discord.PermissionOverwrite(view_channel=may) for may in (True, False))


async def test_history_pages_newest_first_and_opens_a_replay(club, monkeypatch):
    monkeypatch.setattr(paging, "PER_PAGE", 2)
    assert "not finished a game" in (await club.type(club.ada, "history")).text
    slow = await club.game("honk", 2)
    await played(club, "honigtoepfchen", 1)
    await won_by_resignation(club, club.ada, club.cy)
    await club.game("honk", 2)
    await club.wait(2)
    await change(slow, partial(seats.resign, seat=0))

    page = await club.type(club.gus, "history", player=club.ada)
    assert re.findall(r"#(\d)", page.text) == ["1", "3"]
    assert "Resigned" in page.text
    assert "with Cy" in page.text
    assert f"/{(await slow.board()).id})" in page.text
    assert (await club.tap(club.gus, page, "HONK! #3")).picture
    assert re.findall(r"#(\d)", (await club.tap(club.gus, page, "Next")).text) == ["2"]
    only = await club.type(club.ada, "history", game="honigtoepfchen")
    assert re.findall(r"#(\d)", only.text) == ["2"]
    for arg in ("", "x||0", "1|chess|0", f"{10**19}||0"):
        assert (
            "not know" in (await club.tap(club.ada, only, Control("", f"history:0:0:{arg}"))).text
        )


async def test_history_places_a_team_among_the_teams(club):
    loaded = await (await played(club, "alveola", 4, teams="Teams")).loaded()
    outcome = loaded.game.outcome(loaded.state)
    loser = club.people[outcome.places.index(3)]
    assert "2nd of 2 teams" in (await club.type(loser, "history")).text
    assert "🏆 Won" in (await club.type(club.people[outcome.winners[0]], "history")).text


async def test_history_tells_a_shared_win_even_with_a_computer_or_from_an_older_format(
    club, monkeypatch
):
    rules = type(game_for("honk"))
    real, tie = rules.outcome, Outcome.ranked((7, 7, 3))
    monkeypatch.setattr(rules, "outcome", lambda self, state: real(self, state) and tie)
    await played(club, "honk", 2, computers=1)
    assert "🏆 Shared win, 7 points" in (await club.type(club.ada, "history")).text
    assert "3rd of 3, 3 points" in (await club.type(club.ben, "history")).text
    async with club.bot.store.transaction() as db:
        await db.execute("UPDATE tables SET record = json_remove(record, '$.result')")
    assert "🏆 Shared win, 7 points" in (await club.type(club.ada, "history")).text


async def test_stats_count_games_wins_best_scores_and_rivals(club):
    assert "You have not finished" in (await club.type(club.ada, "stats")).text
    await won_by_resignation(club, club.ada, club.ben)
    await won_by_resignation(club, club.ben, club.ada)
    await won_by_resignation(club, club.ada, club.ben)
    expected = []
    for game, options, label in [
        ("honigtoepfchen", {"difficulty": "Hardest: without two 0s"}, "Hardest difficulty: "),
        ("honigtoepfchen", {}, "Standard difficulty: "),
        ("honeypot", {}, ""),
    ]:
        loaded = await (await played(club, game, [club.ada, club.cy], **options)).loaded()
        outcome = loaded.game.outcome(loaded.state)
        wins = "1 win" if 0 in outcome.winners else "0 wins"
        expected.append(f"{label}{wins} in 1 game, best score **{outcome.scores[0]}**")
    lines = (await club.type(club.gus, "stats", player=club.ada)).text.splitlines()
    for line in [*expected, "2 wins in 3 games", "**Ben**: 2 ahead, 1 behind"]:
        assert line in lines
    assert lines.index(expected[1]) < lines.index(expected[0])


def play_well(loaded):
    while loaded.to_act:
        plan = loaded.game.think(loaded.view(0), Level.NORMAL, Random(0))
        moves.play(loaded, 0, plan, Mover.PERSON)


async def test_the_final_board_and_the_leaderboard_show_the_ratings(club, monkeypatch):
    monkeypatch.setattr(leaderboard, "PODIUM", 1)
    model = PlackettLuce()
    [won], [lost] = model.rate([[model.rating()], [model.rating()]])
    up, down = round(40 * won.mu), round(40 * lost.mu)
    table = await won_by_resignation(club, club.ada, club.ben)
    changes = f"**Ada** {up} (+{up - 1000}), **Ben** {down} (−{1000 - down})"
    assert changes in (await table.board()).text
    await won_by_resignation(club, club.cy, club.dee)
    for person, deed in [(club.eli, play_well), (club.fay, partial(seats.resign, seat=0))]:
        meadow = await club.game("honigtoepfchen", [person], difficulty="Easiest: without two 2s")
        await change(meadow, deed)

    overview = await club.type(club.ben, "leaderboard")
    assert f"🥉 **Ben** (you) · {down} · 1 game" in overview.text
    assert "Dee" not in overview.text
    assert "🥇 **Eli** · 1 win · 1 game" in overview.text
    assert "Fay" not in (await club.type(club.fay, "leaderboard")).text
    top = await club.tap(club.ben, overview, "HONK!")
    assert top.text.count("🥇") == top.text.count("🥉") == 2
    assert (await club.type(club.ben, "leaderboard", game="honk")).text == top.text


async def test_tables_lists_lobbies_first_with_links(club, monkeypatch):
    monkeypatch.setattr(paging, "PER_PAGE", 2)
    assert "No table" in (await club.type(club.gus, "tables")).text
    lobby = await club.lobby("honk", 1)
    older, newer = [await club.game("honk", 2) for _ in range(2)]
    await won_by_resignation(club, club.ada, club.ben)
    # As when it is archived.
    club.bot.get_guild(club.guild.id)._remove_thread(await older.place())

    first = await club.type(club.gus, "tables")
    text = first.text + (await club.tap(club.gus, first, "Next")).text
    boards = [await table.board() for table in (lobby, newer, older)]
    assert re.findall(r"/(\d+)/(\d+)\)", text) == [(str(b.channel_id), str(b.id)) for b in boards]


async def hidden_channel(club):
    allowed = dict.fromkeys((club.guild.me, club.ada, club.ben), SEE)
    overwrites = {club.guild.default_role: HIDE} | allowed
    return club.guild.create_text_channel("staff", overwrites=overwrites), club.ada, club.ben


async def private_thread(club):
    thread = club.env.backend.create_thread(club.channel.id, "us", club.bot.user.id, type=12)
    for person in (club.ada, club.ben):
        club.env.backend.add_thread_member(thread.id, person.id)
    return simcord.ChannelHandle(club.env, club.guild, thread), club.ada, club.ben


async def other_server(club):
    guild = club.env.create_guild("Elsewhere")
    ada, ben, _ = (guild.add_member(person.user) for person in (club.ada, club.ben, club.gus))
    return guild.create_text_channel("games"), ada, ben


@pytest.mark.parametrize("place", [hidden_channel, private_thread, other_server])
async def test_nothing_shows_from_where_the_asker_cannot_see(club, place):
    channel, ada, ben = await place(club)
    await club.env.settle()
    await won_by_resignation(club, ada, ben, channel=channel)
    await club.lobby("honk", [ben], channel=channel)

    for command, options in [
        ("tables", {}),
        ("history", {"player": ada}),
        ("stats", {"player": ada}),
    ]:
        assert "Ben" in (await club.type(ada, command, channel=channel, **options)).text
        options = dict.fromkeys(options, club.ada)
        answer = await club.type(club.gus, command, **options)
        assert not re.search("Ben|HONK|discord.com", answer.text)
    for verb in ("log", "replay"):
        refusal = await club.tap(club.gus, answer, Control("", f"{verb}:1:0:"))
        assert "no longer exists" in refusal.text
    assert ("Ada" in (await club.type(club.gus, "leaderboard")).text) == (place is not other_server)
    assert ("Ben" in (await club.type(club.ada, "tables")).text) == (place is hidden_channel)


async def test_ones_own_game_in_a_deleted_channel_stays_without_link_or_names(club):
    channel = club.guild.create_text_channel("old")
    await won_by_resignation(club, club.ada, club.ben, channel=channel)
    await club.bot.get_channel(channel.id).delete()
    await club.env.settle()
    page = await club.type(club.ada, "history")
    assert not re.search("Ben|discord.com", page.text)
    assert (await club.tap(club.ada, page, "HONK! #1")).picture


async def test_a_dm_shows_its_own_tables_only(club):
    assert await club.type(club.ada.user, "honigtoepfchen new") is None
    await club.lobby("honk", [club.ada])
    own = (await club.type(club.ada.user, "tables")).text
    assert "Honig" in own
    assert "No clock" in own
    assert "HONK" not in own
    assert "No table" in (await club.type(club.ben.user, "tables")).text


async def test_full_pages_of_the_longest_names_are_not_cut_short(club):
    players = [club.guild.add_member(club.env.create_user(c * 32)) for c in "_*"]
    for _ in range(paging.PER_PAGE):
        table = await club.game("honk", players)
    assert (await club.type(club.gus, "tables")).text.endswith("-# 10 open tables")
    for table.id in range(1, paging.PER_PAGE + 1):
        await change(table, partial(seats.resign, seat=0))
    text = (await club.type(players[0], "history")).text
    assert text.endswith("-# 10 games")
    assert "__" not in text
