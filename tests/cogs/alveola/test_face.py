from dataclasses import replace
from random import Random

import pytest

from cogs.alveola import words
from locales import LANGUAGES, speaking
from render.alveola.labels import cell_label
from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.model import HornetMoved, Player, PowerUsed, Queen, Step, Turn, Use, Worker
from rules.contract import Level
from tests.cogs.alveola.tapping import FACE, NAMES, reader_of, tapped
from tests.rules.alveola.positions import on_row, states, table
from tests.specimens import hint_for


def test_the_ending_itemises_each_score_and_explains_a_tie():
    players = Player(2, ((1, 2), (1, 4)), honey=1, flowers=5), Player(0, queen=(2, 4), honey=3)
    view = GAME.view(table(*players, turn=Turn(0, 9, Step.OVER)), None)
    assert FACE.ending(view, NAMES).splitlines() == [
        "🟦 **Ben**: **7** (🐝 0, 🍯 3, 👑 4) · 0 🌸",
        "🔴 **Ada**: **7** (🐝 4+2, 🍯 1) · 5 🌸",
        "The tie-breaks are the queen, and then flowers.",
    ]


def test_a_tie_with_no_queen_names_the_flowers_of_only_those_in_it():
    players = Player(honey=3, flowers=1), Player(honey=3, flowers=2), Player(flowers=9)
    view = GAME.view(table(*players, seats=3, turn=Turn(0, 9, Step.OVER)), None)
    *scores, _tie_breaks = FACE.ending(view, NAMES).splitlines()
    assert [line.partition(" · ")[2] for line in scores] == ["2 🌸", "1 🌸", ""]


def test_a_meal_names_its_victim():
    assert FACE.tell(HornetMoved(0, (0, 0), (0, 1), 1), NAMES) == (
        "🔴 **Ada** had a hornet eat a worker of 🟦 **Ben** on M11."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_power_has_a_sentence_of_its_own(language):
    with speaking(language):
        for say in (FACE.tell, words.planned):
            assert len({say(PowerUsed(0, power), NAMES) for power in Power}) == len(Power)
    with speaking("fr"):
        assert FACE.tell(PowerUsed(0, Power.HORNET), NAMES).endswith("pour déplacer un frelon.")


def test_a_hint_gives_the_turn_as_it_is_typed_and_a_reason_from_the_position():
    assert hint_for("alveola", reader_of(table()).view, [on_row(3), Worker((0, 3))]).startswith(
        "💡 Raise the hive with tile **1** on M13 N13 P14. Put a worker on M13.\n"
        "> It scores 6 points: 2 for honey and 4 for your bee.\n"
        "> The best reply in sight lets 🟦 **Two** build level "
    )
    ready = reader_of(table(Player(0, eaten=4), Player(honey=2))).view
    assert "last round starts at 6 to 2" in hint_for("alveola", ready, [on_row(3), Queen((0, 3))])


def test_a_hint_goes_on_from_the_draft_and_do_that_leaves_one_tap():
    for state in states(3, 6, "normal", introductory=False)[:-1:3]:
        reader = reader_of(state)
        moves = GAME.think(reader.view, Level.NORMAL, Random(0))
        if (draft := FACE.draft_for(reader, moves)) is not None:
            assert tapped(replace(reader, draft=draft), "Confirm").moves == moves
    begun = tapped(reader_of(table(Player(flowers=3))), "Recover honey", "Tile 2")
    assert FACE.drafted(begun) == (Use(Power.HONEY),)


def test_a_game_that_is_ended_early_does_not_say_that_the_tiles_ran_out():
    ended = GAME.end_early(table(Player(honey=3)))
    assert FACE.ending(GAME.view(ended, None), NAMES).splitlines() == [
        "🔴 **Ada**: **3** (🐝 0, 🍯 3)",
        "🟦 **Ben**: **0** (🐝 0, 🍯 0)",
    ]


def test_there_is_a_hint_at_every_step_of_a_game():
    for state in states(3, 6, "normal", introductory=False)[:-1]:
        reader = reader_of(state)
        moves = GAME.think(reader.view, Level.NORMAL, Random(0))
        assert "\n> " in hint_for("alveola", reader.view, moves)


def test_a_new_table_starts_mid_alphabet_and_says_what_is_random():
    start = GAME.setup(2, FACE.new_options(), "new").state.board.hive.tiles[0].cells[0]
    assert cell_label(start) == "N21"
    assert FACE.variant(FACE.new_options(powers="random", teams=True)) == "random powers · teams"
    assert FACE.variant(FACE.new_options(introductory=False, powers="introductory")) == (
        "random layout"
    )
