"""The words and controls that every game's table shares."""

import discord
import pytest

from bot.records.table import Ping, PingReason
from cogs.board.pings import ping_lines
from cogs.wording.tables import FACES
from rules.games import KEYS
from tests.club import Control
from tests.cogs.club.games import change, won_by_resignation
from tests.playing import move
from tests.room import play_on, resign

pytestmark = pytest.mark.usefixtures("host_begins")


@pytest.mark.parametrize("game", KEYS)
async def test_a_lock_screen_says_who_is_wanted_for_what_and_in_which_game(club, game):
    loaded, user_id = await (await club.game(game, 2)).loaded(), 10**19
    seen = {ping_lines(loaded, [Ping(user_id, why, 0)] * 5)[0][:80] for why in PingReason}
    assert len(seen) == len(PingReason)
    for words in seen:
        assert FACES[game].title in words
        assert f"<@{user_id}>" in words
        assert "*" not in words


async def test_a_blank_line_ends_the_quote_on_the_board_and_in_a_replay(club):
    table = await club.game("honk", 2)
    assert "goes first.\n\n🔴 **Ada**, take" in (await table.board()).text
    await change(table, play_on)
    replay = await club.tap(club.ada, await table.board(), "Replay")
    assert "goes first.\n\n🔴 **Ada** · 0 eggs" in replay.text


@pytest.mark.parametrize("game", ["honk", "honeypot"])
async def test_a_tap_after_the_end_tells_the_result_and_links_to_the_final_board(club, game):
    table = await club.game(game, 2)
    stale = await table.board()
    await change(table, lambda loaded: resign(loaded, club.ada.id))
    final = await table.board()
    for person in (club.ada, club.gus):
        answer = await club.tap(person, stale, stale.controls[0])
        assert answer.text == "This game is over. 🏆 🟦 **Ben** wins!"
        assert answer.links[0].endswith(f"/{final.channel_id}/{final.id}")


async def test_the_result_is_not_told_to_a_stranger_in_another_channel(club):
    table = await won_by_resignation(club, club.ada, club.ben)
    answer = await club.tap(
        club.gus, await club.type(club.gus, "help"), Control("", f"more:{table.id}:0:")
    )
    assert (answer.text, answer.links) == ("This game is over.", [])


async def test_players_without_scores_share_a_line(club):
    table = await club.game("honigtoepfchen", 3)
    assert (await table.board()).text.startswith("-# 🔴 **Ada** · 🟦 **Ben** · 🍀 **Cy**\n")


async def test_more_offers_undo_to_whoever_moved_last_and_nudge_while_another_must(club):
    table = await club.game("honk", 2)

    async def offered(person):
        panel = await club.tap(person, await table.board(), "More")
        return {"Undo my move", "Nudge"} & set(panel.labels)

    assert (await offered(club.ada), await offered(club.ben)) == (set(), {"Nudge"})
    await move(table)
    assert (await offered(club.ada), await offered(club.ben)) == ({"Undo my move", "Nudge"}, set())
    await move(table)
    assert (await offered(club.ada), await offered(club.ben)) == (set(), {"Undo my move", "Nudge"})


async def test_a_moderator_who_plays_alone_has_one_way_to_abandon(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    moderator = club.guild.add_member(club.env.create_user("Hal"), roles=[role])
    await club.lobby("honigtoepfchen", [moderator])
    assert (await club.type(moderator, "table abandon")).labels == ["Abandon", "Cancel"]


@pytest.mark.parametrize("way_out", ["Leave", "Resign", "Abandon"])
async def test_a_way_out_can_be_cancelled(club, way_out):
    table = await club.game("honigtoepfchen", 2)
    before = (await table.loaded()).table.players
    question = await club.tap(
        club.ada, await club.tap(club.ada, await table.board(), "More"), way_out
    )
    assert await club.tap(club.ada, question, "Cancel") is None
    after = (await table.loaded()).table
    assert (after.players, after.proposal, after.is_open) == (before, None, True)


@pytest.mark.parametrize(("people", "cost"), [(1, "ends the game"), (2, "computer will play")])
async def test_leaving_says_what_will_happen_at_this_table(club, people, cost):
    await club.game("honigtoepfchen", people)
    assert cost in (await club.type(club.ada, "table leave")).text


async def test_a_proposal_names_the_pace_as_the_menu_does(club):
    table = await club.game("honigtoepfchen", 2)
    panel = await club.tap(club.ada, await table.board(), "More")
    await club.tap(club.ada, panel, "Live")
    assert "proposes to change the pace (Live: 5 minutes a turn)." in (await table.board()).text


async def test_a_lobby_beside_a_game_raises_no_question_about_its_log_or_its_moves(club):
    await club.game("honigtoepfchen", 2)
    await club.type(club.ada, "honk new")
    for command in ("log", "undo", "nudge", "resign"):
        assert "Which table" not in (await club.type(club.ada, f"table {command}")).text
    assert "Which table" in (await club.type(club.ada, "table leave")).text


async def test_a_rematch_with_nobody_to_wait_for_starts_at_once(club):
    table = await club.game("honigtoepfchen", 1)
    await change(table, play_on)
    final = await table.board()
    await club.tap(club.ada, final, "Rematch")
    assert "Which bee flies?" in club.messages(final.channel_id)[-1].text
    assert "already" in (await club.tap(club.ada, final, "Rematch")).text


async def test_the_recap_credits_a_move_to_whoever_made_it_though_they_have_left(club):
    table = await club.game("honk", 3)
    await move(table)
    await change(table, lambda loaded: resign(loaded, club.ada.id))
    assert (
        "> 🔴 **Ada** honks loudest and goes first.\n> 🔴 **Ada** took"
        in (await table.board()).text
    )
