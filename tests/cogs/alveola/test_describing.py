import re
from dataclasses import replace

import pytest

from cogs.alveola import typed
from cogs.alveola.draft import move_in
from render.alveola.labels import cell_label, cell_named
from rules.alveola import GAME
from rules.alveola.model import Place, Player, Step
from rules.alveola.tiles import Shape, Tile, neighbours
from tests.cogs.alveola.tapping import FACE, reader_of, tapped
from tests.rules.alveola.positions import STINGING, legal, states, table


def places_in(reader):
    said = re.findall(r"\b\d+(?: [A-Z]+\d+){3}", FACE.describe(reader))
    return {move_in(typed.read_place(reader, place).step) for place in said}


def test_the_places_that_are_said_are_legal_and_hold_every_raise_and_each_tiles_enlargements():
    game = [s for s in states(3, 2, "greedy") if s.board.turn.step is Step.TILE]
    for state in game[::9]:
        said, moves = places_in(reader_of(state)), set(legal(state, Place))
        raises = {move for move in moves if state.board.hive.level(move.middle)}
        assert raises <= said <= moves
        assert {move.pile for move in said - raises} == {move.pile for move in moves}


def test_once_a_tile_is_chosen_all_of_its_places_are_said():
    state = table(piles=[[Tile(Shape.BENT, "FEE")]] * 12)
    chosen = tapped(reader_of(state), "Tile 2")
    assert places_in(chosen) == {move for move in legal(state, Place) if move.pile == 1}


def test_the_examples_of_a_bend_and_of_neighbours_are_true():
    text = FACE.describe(reader_of(table()))
    bend = tuple(map(cell_named, re.search(r"as (\w+) (\w+) (\w+) does", text).groups()))
    assert bend in [Tile(Shape.BENT, "FEE").cells(bend[1], way) for way in range(6)]
    examples = re.findall(r"(\w+) touches ((?:\w+, ){4}\w+ and \w+)", text)
    assert len(examples) == 2
    for cell, around in examples:
        assert {*re.findall(r"[A-Z]\d+", around)} == {
            *map(cell_label, neighbours(cell_named(cell)))
        }


def test_in_mid_turn_it_describes_the_turn_so_far_and_only_to_its_player():
    state = table(piles=[[STINGING] * 2] * 12)
    start = reader_of(state)
    assert "so far" not in FACE.describe(start)
    assert "M14 level 4 empty" in FACE.describe(start)
    begun = tapped(start, "Tile 1", "A ·")
    text = FACE.describe(begun)
    assert text.startswith("Your turn so far, not yet confirmed: Build level 5 at M14")
    for words in ("M14 level 5 full", "A bee can go on M14.", "1 hornet move is still"):
        assert words in text
    assert "The top of pile 12 shows when this turn is over." in text
    rival = replace(begun, seat=1, view=GAME.view(state, 1))
    assert "level 5 full" not in FACE.describe(rival)
    done = FACE.describe(tapped(begun, "No bee", "M11"))
    assert "All that is left is to confirm." in done
    assert "It raises" not in done


@pytest.mark.parametrize(("cell", "is_said"), [((0, 1), True), ((0, 2), False)])
def test_it_says_whom_a_hornet_threatens_and_where_each_can_go(cell, is_said):
    text = FACE.describe(reader_of(table(Player(3, (cell,)))))
    assert ("A hornet threatens 🔴 **Ada** on M11." in text) == is_said
    assert "The hornet on M10 can go to M11 or N10." in text
