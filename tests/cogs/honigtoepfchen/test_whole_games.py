"""Whole games in a simulated Discord."""

from random import Random

from rules.contract import Level
from rules.honigtoepfchen import GAME

KEY = "honigtoepfchen"
FLY = f"{KEY} fly"


async def good_bee(table):
    state = (await table.loaded()).state
    return GAME.think(GAME.view(state, state.active), Level.NORMAL, Random(1))[0].bee


async def test_one_person_wins_with_a_tap_a_turn(club):
    table = await club.game(KEY, 1, difficulty="Easiest: without two 2s")
    while await table.to_act():
        board = await table.board()
        assert len(board.moves) == 4
        assert await club.tap(club.ada, board, (await good_bee(table)).title()) is None
    final = await table.board()
    assert "**Ada** filled all 14 flowers" in final.text
    assert "14 of 14" in final.alt
    assert not final.moves
    assert "Rematch" in final.labels


async def test_four_people_lose_together_by_commands_and_hear_of_every_leaf(club):
    table = await club.game(KEY, 4, difficulty="Hardest: without two 0s")
    movers = set()
    while waited_for := await table.to_act():
        movers.add(waited_for[0].name)
        assert "pink" in (await club.type(waited_for[0], FLY, bee="Pink bee")).text
        text = (await table.board()).text
        for leaf in (await table.loaded()).state.fallen:
            name = club.people[leaf.seat].name
            fall = ("holds on", "falls 1", "falls 2")[leaf.steps]
            assert f"**{name}** rolled 🍃: the leaf {fall}" in text
    assert len(movers) == 4
    final = await table.board()
    assert "filled 2 of 14 flowers" in final.text
    assert "The autumn leaf has landed" in final.alt


async def test_a_wrong_player_or_bee_is_refused_and_changes_nothing(club):
    table = await club.game(KEY, 2)
    before = (await table.loaded()).state
    [roller] = await table.to_act()
    other = club.ben if roller is club.ada else club.ada
    assert roller.name in (await club.tap(other, await table.board(), "Blue")).text
    assert roller.name in (await club.type(other, FLY, bee="red")).text
    question = await club.type(roller, FLY, bee="first")
    assert "“first”" in question.text
    assert (await table.loaded()).state == before
    await club.tap(roller, question, "Pink")
    assert (await table.loaded()).state.flight.bee == "pink"


async def test_autocomplete_offers_what_the_buttons_say(club):
    table = await club.game(KEY, 1)
    offered = await club.suggestions(club.ada, FLY, "bee")
    assert list(offered) == ["yellow", "green", "blue", "pink"]
    assert list(offered.values()) == [move.label for move in (await table.board()).moves]
    assert next(iter(await club.suggestions(club.ada, FLY, "bee", "GR"))) == "green"


async def test_a_hint_names_a_bee_and_a_reason(club):
    table = await club.game(KEY, 1)
    hint = await club.tap(club.ada, await table.board(), "Hint")
    assert "Fly " in hint.text
    assert "bee to flower" in hint.text
