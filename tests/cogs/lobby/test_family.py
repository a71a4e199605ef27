"""A family on one phone, as they see it."""

from tests.cogs.club.games import change
from tests.room import play_on

KEY, ADD = "honigtoepfchen", "Add someone on this phone"


async def test_a_child_plays_on_a_parents_phone_and_keeps_their_colour_in_a_rematch(club):
    table = await club.lobby(KEY, 1, computers=1)
    await club.tap_together(*[(club.ada, await table.board(), ADD)] * 2)
    lobby = await table.board()
    assert "🍀 **Player 3** · with Ada" in lobby.text
    assert "💜" not in lobby.text
    await club.tap(club.ben, lobby, "Join")
    await club.tap(club.ada, await table.board(), "Start")
    while "🍀 **Player 3** rolled 🎲" not in (board := await table.board()).text:
        await club.tap((await table.to_act())[0], board, board.moves[0])

    others = [control for control in board.controls if control not in board.moves]
    assert [(c.label, c.disabled) for c in others] == [
        ("🍀 Player 3 to play.", True),
        ("More…", False),
    ]
    assert "Player 3 to play." in board.alt
    more = await club.tap(club.ada, board, "More…")
    assert {"Hint", "Rules", "Recap", "To do"} <= {*more.labels}
    await club.restart()
    await club.tap(club.ada, await club.tap(club.ada, more, "Hint"), "Do that")
    log = await club.tap(club.ada, await club.tap(club.ada, await table.board(), "More…"), "Log")
    assert "🍀 **Player 3** rolled" in log.text

    await change(table, play_on)
    await club.tap(club.ben, await table.board(), "Rematch")
    again = await club.newest_table()
    assert await club.tap(club.cy, await again.board(), "Join")  # The child's seat is held too.
    await club.tap(club.ada, await again.board(), "Join")
    key = "🔴 **Ada** · 🟦 **Blue bot** (normal) · 🍀 **Player 3** (with Ada) · 💜 **Ben**"
    more = await club.tap(club.ada, await again.board(), "More…")
    assert key in (await club.tap(club.ada, more, "Recap")).text


async def test_the_first_board_of_a_game_alone_offers_the_seat_and_more_takes_it_back(club):
    table = await club.game(KEY, 1)
    await club.tap(club.ada, await table.board(), ADD)
    board = await table.board()
    assert "🟦 **Player 2** (with Ada)" in board.text
    await club.tap(club.ada, await club.tap(club.ada, board, "More…"), "Remove an added seat")
    board = await table.board()
    assert "🟦" not in board.text
    await club.tap(club.ada, board, board.moves[0])
    assert ADD not in (await table.board()).labels


async def test_a_family_plays_and_plays_again_in_a_dm(club):
    parent = club.env.create_user("Pat")
    await club.type(parent, f"{KEY} new", difficulty="Children: one pot a flower (house rule)")
    table = await club.newest_table()
    await club.tap(parent, await table.board(), ADD)
    await change(table, play_on)
    assert "with Player 2" in (await club.type(parent, "history")).text
    await club.tap(parent, await table.board(), "Rematch")
    again = await club.newest_table()
    assert again.id != table.id
    assert "🔴 **Pat** · 🟦 **Player 2** (with Pat)" in (await again.board()).text
