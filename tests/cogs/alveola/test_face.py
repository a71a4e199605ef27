import re
from random import Random

from cogs.alveola.draft import Draft
from render.alveola.labels import cell_label
from rules.alveola import GAME
from rules.alveola.model import HornetMoved, Place, Player, Queen, Step, Turn, Worker
from rules.contract import Level
from tests.cogs.alveola.tapping import FACE, NAMES, flat, panel, picked, reader_of
from tests.rules.alveola.tables import legal, on_row, states, table


def test_the_ending_itemises_each_score_and_explains_a_tie():
    players = Player(2, ((1, 2), (1, 4)), honey=1, flowers=5), Player(0, queen=(2, 4), honey=3)
    view = GAME.view(table(*players, turn=Turn(0, 9, Step.OVER)), None)
    assert FACE.ending(view, NAMES).splitlines() == [
        "🟦 **Ben**: **7** (🐝 0, 🍯 3, 👑 4)",
        "🔴 **Ada**: **7** (🐝 4+2, 🍯 1)",
        "The queen wins the tie at 7.",
    ]


def test_a_tie_with_no_queen_names_the_flowers_of_only_those_in_it():
    players = Player(honey=3, flowers=1), Player(honey=3, flowers=2), Player(flowers=9)
    view = GAME.view(table(*players, seats=3, turn=Turn(0, 9, Step.OVER)), None)
    assert FACE.ending(view, NAMES).endswith("most flowers: 🔴 **Ada** 1, 🟦 **Ben** 2.")


def test_a_meal_names_its_victim():
    assert FACE.tell(HornetMoved(0, (0, 0), (0, 1), 1), NAMES) == (
        "🔴 **Ada** sent a hornet to M11, where it ate a worker of 🟦 **Ben**."
    )


def test_a_hint_gives_the_turn_as_it_is_typed_and_a_reason_from_the_position():
    assert FACE.hint(reader_of(table()), [on_row(3), Worker((0, 3))]) == (
        "Raise the hive with tile **1**, preview **B** (`1 M13 N13 P14`), "
        "then put a worker on M13.\n"
        "That gains 6 points, and the next tiles on show reach level 5 at most."
    )
    ready = reader_of(table(Player(0, eaten=4), Player(honey=2)))
    assert FACE.hint(ready, [on_row(3), Queen((0, 3))]).endswith("last round at 6 to 2.")


def test_tapping_what_a_hint_puts_in_bold_lays_its_tile():
    for move in [on_row(3), *legal(table(), Place)[::23]]:
        reader = reader_of(table())
        number, *names = re.findall(r"\*\*(\w+)\*\*", FACE.hint(reader, [move]).splitlines()[0])
        for name in (f"Tile {number}", *names):
            controls = flat(panel(reader).controls)
            reader = picked(
                reader, next(c for c in controls if c.label.split(" ·")[0] == name).does
            )
        assert Draft.of(reader.view, reader.draft).moves[0] == move


def test_there_is_a_hint_at_every_step_of_a_game():
    for state in states(3, 6, "normal", introductory=False)[:-1]:
        reader = reader_of(state)
        assert FACE.hint(reader, GAME.think(reader.view, Level.NORMAL, Random(0))).count("\n") == 1


def test_a_new_table_starts_on_n20_and_says_what_is_random():
    start = GAME.setup(2, FACE.new_options(), "new").state.board.hive.tiles[0].cells[0]
    assert cell_label(start) == "N20"
    assert FACE.variant(FACE.new_options(powers="random", teams=True)) == "random powers · teams"
    assert FACE.variant(FACE.new_options(introductory=False, powers="introductory")) == (
        "random layout"
    )
