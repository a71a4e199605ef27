"""The path of a move, which is the same for every game."""

import re
from functools import partial
from random import Random

import pytest

from bot.records.pace import HOUR, MINUTE
from bot.records.table import Status
from bot.store import tables as stored
from cogs.kit.screen import Picture, Screen
from cogs.wording.tables import FACES
from render.kit.sprites import sprite
from rules.games import KEYS
from tests.club import Control
from tests.loopback.process import ROOT
from tests.playing import move, play_out


@pytest.fixture
async def table(club):
    return await club.game("honk", 2)


async def test_a_move_is_stored_and_the_board_redrawn(club, table):
    before = await table.board()
    await move(table)
    after = await table.board()
    assert (await table.loaded()).table.entries == 2
    assert after.picture != before.picture
    assert [m.id for m in club.messages(after.channel_id)] == [after.id]


async def test_a_tap_out_of_turn_names_who_is_waited_for(club, table):
    board, [mover] = await table.board(), await table.to_act()
    answer = await club.tap(club.ben if mover is club.ada else club.ada, board, board.moves[0])
    assert "not your turn" in answer.text
    assert mover.name in answer.text
    assert (await table.loaded()).table.entries == 1


async def test_a_spectator_cannot_move(club, table):
    board = await table.board()
    assert "watching" in (await club.tap(club.gus, board, board.moves[0])).text
    assert (await table.loaded()).table.entries == 1


async def test_twenty_taps_at_once_play_one_move(club, table):
    board, [mover] = await table.board(), await table.to_act()
    answers = await club.tap_together(*[(mover, board, board.moves[0])] * 20)
    # Ten are let in at once, and each note replaces the last.
    assert sum(answer is not None and "out of date" in answer.text for answer in answers) == 1
    assert sum(answer is not None and "too busy" in answer.text for answer in answers) == 10
    assert (await table.loaded()).table.entries == 2


async def test_a_tap_on_an_old_board_gets_fresh_controls(club, table):
    old, [first] = await table.board(), await table.to_act()
    await move(table)
    await move(table)
    answer = await club.tap(first, old, old.moves[0])
    assert "out of date" in answer.text
    assert (await table.loaded()).table.entries == 3
    assert "Plan ahead" in (await club.tap(first, answer, answer.moves[0])).labels
    assert (await table.loaded()).table.entries == 4


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "play",
        "nonsense:1:1:",
        "play:1:1:|[]",
        "play:1:1:|{",
        'play:1:1:|[["nonsense",1]]',
        "play:99:1:|[]",
        "play:99999999999999999999999:1:|[]",
        "pick:1:1:|x",
        "open:1:1:nonsense",
        "decline:1:1:|²",
        "rules:0:0:honk|99",
        "rules:0:0:chess|0",
        "pace:1:0:fast",
        "replace:1:0:abandon",
        "add-computer:1:0:genius",
        "rematch:1:0:",
        "free:1:0:1",
        "abandon:1:0:moderator",
    ],
)
async def test_a_malformed_id_changes_nothing(club, table, custom_id):
    before, [mover] = (await table.loaded()).table, await table.to_act()
    assert await club.tap(mover, await table.board(), Control("", custom_id))
    after = (await table.loaded()).table
    assert (after.revision, after.entries) == (before.revision, before.entries)


async def test_an_id_with_several_moves_cannot_probe_what_is_hidden(club):
    table = await club.game("honigtoepfchen", 1)
    board, before = await table.board(), await table.loaded()
    stem = f"play:{table.id}:{before.table.decision}:|"
    answer = await club.tap(club.ada, board, Control("", stem + '[["fly","blue"],["fly","pink"]]'))
    assert "I do not know" in answer.text
    assert (await table.loaded()).state == before.state
    await club.tap(club.ada, board, Control("", stem + '[["fly","blue"]]'))
    assert (await table.loaded()).state != before.state


async def test_a_menu_takes_only_the_values_that_it_offers(club, table):
    board, [mover] = await table.board(), await table.to_act()
    menu = next(control for control in board.moves if control.value)
    answer = await club.tap(mover, board, Control("", menu.custom_id, "resign:1:0:sure"))
    assert "no longer on offer" in answer.text
    assert (await table.loaded()).table.status is Status.PLAYING


async def test_old_buttons_work_after_a_restart(club, table):
    board, [mover] = await table.board(), await table.to_act()
    await club.restart()
    assert (await club.tap(mover, board, board.moves[0])).labels == ["Plan ahead"]
    assert (await table.loaded()).table.entries == 2


async def test_a_board_that_fell_behind_is_brought_up_to_date(club, table):
    before = await table.board()
    for path in ("/webhooks/*", "/channels/*"):
        club.env.inject_error("PATCH", path)
    await move(table)
    assert (await table.board()).picture == before.picture
    await club.restart(downtime=MINUTE)
    assert (await table.board()).picture != before.picture


async def test_commands_are_synced_only_when_they_have_changed(club):
    await club.restart()
    assert sum(r.method == "PUT" for r in club.env.http_requests) == 1


async def test_someone_at_the_table_gets_an_edit_and_a_ping_only_after_a_minute(club, table):
    board = await table.board()
    await move(table)
    [waited_for] = await table.to_act()
    await club.wait(MINUTE - 20)
    assert (await table.board()).id == board.id
    assert club.pings() == []
    await club.wait(20)
    assert [ping.names for ping in club.pings()] == [(waited_for.name,)]
    assert [m.id for m in club.messages(board.channel_id)] == [(await table.board()).id]
    await club.wait(HOUR)
    assert club.pings() == []


async def test_someone_who_is_not_there_is_pinged_at_once_by_a_new_board(club, table):
    await club.wait(HOUR)
    club.pings()
    await move(table)
    [waited_for] = await table.to_act()
    [ping] = club.pings()
    assert ping.names == (waited_for.name,)
    assert len(club.messages(ping.channel_id)) == 1


async def test_board_brings_the_board_down_from_the_parent_channel_too(club, table):
    old = await table.board()
    assert await club.type(club.gus, "board", channel=await table.place()) is None
    answer = await club.type(club.ada, "board")
    [board] = club.messages(old.channel_id)
    assert board.id != old.id
    assert answer.links[0].endswith(f"/{board.channel_id}/{board.id}")


async def test_a_command_asks_when_there_are_several_tables(club, table):
    second = await club.game("honk", [club.ada, club.cy])
    question = await club.type(club.ada, "table pace", to="relaxed")
    assert question.labels == ["HONK! #1: Ada, Ben", "HONK! #2: Ada, Cy"]
    await club.tap(club.ada, question, "Cy")
    assert (await second.loaded()).table.proposal
    assert not (await table.loaded()).table.proposal


async def test_a_deleted_board_is_posted_again(club, table):
    board, [mover] = await table.board(), await table.to_act()
    club.env.backend.delete_message(board.channel_id, board.id)
    await club.tap(mover, board, board.moves[0])
    assert len(club.messages(board.channel_id)) == 1


async def test_a_table_whose_thread_is_gone_rests_until_board_moves_it(club, table):
    await club.bot.get_channel((await table.place()).id).delete()
    await club.wait(HOUR)
    requests = len(club.env.http_requests)
    await club.wait(10 * 24 * HOUR)
    assert len(club.env.http_requests) == requests
    assert await club.type(club.ada, "board") is None
    assert (await table.board()).channel_id == club.channel.id
    assert not (await table.loaded()).table.overdue
    await move(table)


async def test_one_unreadable_table_harms_no_other(club, table, caplog):
    other = await club.game("honk", [club.cy, club.dee])
    board = await table.board()
    async with club.bot.store.transaction() as db:
        await db.execute("UPDATE tables SET record = '{' WHERE id = ?", (table.id,))
        await stored.postpone(db, table.id, club.now)
    assert "went wrong" in (await club.tap(club.ada, board, board.moves[0])).text
    await move(other)
    assert await club.type(club.cy, "board")
    assert f"table {table.id}" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("game", KEYS)
async def test_rules_turn_page_by_page_and_name_the_house_rules(club, game):
    page = await club.type(club.gus, f"{game} rules")
    pages = [page]
    while not re.search(r"Page (\d) of \1", page.text):
        page = await club.tap(club.gus, page, "Next")
        pages.append(page)
    assert all(page.labels[:2] == ["Back", "Next"] for page in pages), "Next must not move"
    assert any(page.picture for page in pages)
    manual = (ROOT / "docs" / f"{game}.md").read_text(encoding="utf-8").lower()
    assert any("house rule" in page.text.lower() for page in pages) == ("house rule" in manual)


async def test_help_lists_every_game_and_command(club):
    text = (await club.type(club.gus, "help")).text
    for command in club.bot.tree.get_commands():
        assert f"</{command.name}" in text or command.name == "help"


async def test_a_rematch_invites_the_others_and_their_rematch_joins_it(club, table):
    await play_out(table, Random(1))
    final = await table.board()
    assert "🏆" in final.text
    assert "🏆" in club.messages()[0].text
    assert "those who played" in (await club.tap(club.gus, final, "Rematch")).text
    await club.tap(club.ben, final, "Rematch")
    assert club.pings()[-1].names == ("Ada",)
    await club.tap(club.ada, final, "Rematch")
    assert "🔴 **Ada** · 🟦 **Ben**" in club.messages(final.channel_id)[-1].text


async def test_a_picture_that_cannot_be_drawn_is_our_fault_and_is_told(club, monkeypatch, caplog):
    missing_art = Picture(partial(sprite, "render.kit", "missing", 100), "Nothing.")
    monkeypatch.setattr(FACES["honk"], "rules", lambda: [Screen("Rules", missing_art)])
    assert "went wrong on my side" in (await club.type(club.ada, "honk rules")).text
    assert "could not be drawn" in caplog.text
    caplog.clear()
