"""Playing with computers, and asking one for a hint."""

from random import Random

import pytest

from bot.records.log import Mover
from bot.records.pace import HOUR
from bot.store import tables as stored
from rules.games import KEYS
from tests.playing import move, play_out


async def test_computers_reply_in_the_one_board_and_what_they_did_can_be_read(club):
    table = await club.game("honk", 1, computers=3, level="easy")
    board = await table.board()
    await move(table)
    assert await table.to_act() == [club.ada]
    [after] = club.messages(board.channel_id)
    assert after.id == board.id
    told = [line for line in after.text.splitlines() if line.startswith(">")]
    assert sum(" bot**" in line for line in told) >= 3
    assert club.pings() == []


@pytest.mark.parametrize("game", KEYS)
async def test_one_person_can_play_any_game_in_a_dm(club, game):
    user = club.env.create_user("Hal")
    table = await club.game(game, [user])
    for _ in range(2):
        await move(table, person=user)
    assert (await table.board()).channel_id == user.dm_channel.id
    assert "💡" in (await club.tap(user, await table.board(), "Hint")).text


async def test_a_game_against_a_computer_ends_unrated(club):
    table = await club.game("honk", 1, level="easy")
    assert "Unrated" in (await table.board()).text
    await play_out(table, Random(1))
    assert "This game was unrated" in (await table.board()).text
    async with club.bot.store.reading() as db:
        movers = {(entry.seat, entry.mover) for entry in await stored.entries(db, table.id)}
    assert movers == {(None, Mover.TABLE), (0, Mover.PERSON), (1, Mover.COMPUTER)}


async def test_only_the_person_is_pinged_after_a_computers_turn(club):
    table = await club.game("honk", 2, computers=1)
    for _ in range(4):
        await club.wait(HOUR)
        club.pings()
        await move(table)
        [waited_for] = await table.to_act()
        assert [ping.names for ping in club.pings()] == [(waited_for.name,)]


async def test_hints_are_off_between_people_unless_the_table_has_them(club):
    assert "Hint" not in (await (await club.game("honk", 2)).board()).labels
    table = await club.game("honk", 2, hints=True)
    board, [mover] = await table.board(), await table.to_act()
    assert "Unrated" in board.text
    assert "💡" in (await club.tap(mover, board, "Hint")).text
    other = club.ben if mover is club.ada else club.ada
    assert "not your turn" in (await club.tap(other, board, "Hint")).text
    assert (await table.loaded()).table.entries == 1


async def test_a_cooperative_table_always_has_hints(club):
    assert "Hint" in (await (await club.game("honigtoepfchen", 2)).board()).labels


async def test_a_hint_is_played_with_one_tap_and_only_once(club):
    table = await club.game("honigtoepfchen", 2)
    [mover] = await table.to_act()
    hint = await club.tap(mover, await table.board(), "Hint")
    await club.tap_together(*[(mover, hint, "Do that")] * 2)
    assert (await table.loaded()).table.entries == 2
