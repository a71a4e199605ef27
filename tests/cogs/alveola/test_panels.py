from dataclasses import replace

import pytest

from cogs.alveola.draft import Asking, Draft, spot_step
from cogs.discord_io.ids import Stamp
from cogs.discord_io.message import layout
from cogs.kit.screen import TURN, Menu, Pick, Play
from rules.alveola import GAME
from rules.alveola.components import Power
from rules.alveola.hive import Hive
from rules.alveola.model import Hornet, Look, NoBee, Place, Player, Step, Use, Worker
from rules.alveola.tiles import Laid, Shape, Tile
from rules.contract import Refusal
from tests.cogs.alveola.tapping import FACE, NAMES, flat, labels, panel, picked, reader_of, tapped
from tests.rules.alveola.positions import (
    PLAIN,
    STINGING,
    after,
    legal,
    on_row,
    states,
    table,
    view_of,
)

RICH = Player(3, ((2, 1),), 1, flowers=3)


def assert_fits(screen):
    menus = [group for group in screen.controls if isinstance(group, Menu)]
    rows = [group for group in screen.controls if not isinstance(group, Menu)]
    controls = flat(screen.controls)
    assert 2 * len(menus) + sum(len(row) + (len(row) + 4) // 5 for row in rows) <= 36
    assert all(0 < len(menu.choices) <= 25 for menu in menus)
    assert len({control.does for control in controls}) == len(controls)
    assert all(len(c.label) <= 80 and len(c.does.step) <= 60 for c in controls)
    assert len(screen.picture.alt) <= 1024


def reachable(reader):
    """Every move that taps lead to next, by way of any number of narrowing taps."""
    drafted, found, queue, met = Draft.of(reader.view, reader.draft), set(), [reader], set()
    while queue:
        reader = queue.pop()
        assert_fits(screen := panel(reader))
        for control in flat(screen.controls):
            step = control.does.step
            place = reader.draft[:1], step
            if control.label == "Back" or place in met:
                continue
            met.add(place)
            result = picked(reader, control.does)
            moves = (
                result if isinstance(result, Play) else Draft.of(reader.view, result.draft)
            ).moves
            if len(moves) > len(drafted.moves):
                found.add(moves[len(drafted.moves)])
            else:
                queue.append(result)
    return found


def test_every_legal_move_of_a_played_game_can_be_tapped():
    game = states(4, 3, "normal", introductory=False)[:-1]
    for step in (Step.TILE, Step.BEE, Step.HORNET):
        with_choice = [s for s in game if s.board.turn.step is step and len(legal(s)) > 1]
        for state in with_choice[-1:] if step is Step.TILE else with_choice:
            assert reachable(reader_of(state)) == set(legal(state))


def test_every_place_can_be_tapped_on_the_longest_hive_that_the_box_allows():
    line = [(q, 0) for q in range(153)]
    tiles = [Laid(Tile(Shape.STRAIGHT, "EFF"), tuple(line[n : n + 3]), 1) for n in range(0, 153, 3)]
    state = table(piles=[[PLAIN]], hornet_tile=0, hive=Hive(tuple(tiles)))
    reader = reader_of(state)
    draft = Draft.of(reader.view)
    offered = set()
    for page in range(draft.pages):
        reader = picked(reader, Pick(f"page {page}"))
        assert_fits(screen := panel(reader))
        offered |= {
            c.does.step for c in flat(screen.controls) if c.does.step[:4] not in ("page", "back")
        }
        turns = [c.does.step for c in flat(screen.controls)]
        assert page + 1 == draft.pages or f"page {page + 1}" in turns
    assert len(reader.draft) == 1
    moves = set()
    for step in offered:
        chosen = draft.then(step)
        moves |= set(chosen.moves[:1] or draft.spots[chosen.spot])
    assert moves == set(legal(state))
    assert len(moves) > 600


@pytest.mark.parametrize("power", [Power.CHOICE, Power.HORNET, Power.THEFT])
def test_the_choices_that_a_power_opens_all_fit_and_are_offered(power):
    icons = [Laid(STINGING, ((0, r), (1, r), (2, r)), 1) for r in range(14)]
    state = after(table(RICH, hive=Hive(tuple(icons))), Use(power))
    assert_fits(panel(reader_of(state)))
    if power is Power.CHOICE:
        assert [label.split(" ·")[0] for label in labels(reader_of(state))] == [
            f"Tile {n}" for n in range(1, 13)
        ]
    else:
        assert reachable(reader_of(state)) == set(legal(state, Hornet))


def test_tiles_say_whether_they_raise_and_whether_they_bring_hornets():
    piles = [[PLAIN], [Tile(Shape.STRAIGHT, "FEF")], [STINGING]]
    assert labels(reader_of(table(piles=piles, hornet_tile=1))) == [
        "Tile 1 · up to level 5",
        "Tile 2 · ground only · hornet",
        "Tile 3 · up to level 5 · hornet ×2",
    ]


def test_a_turn_is_played_whole_at_confirm_and_back_undoes_each_tap():
    start = reader_of(table(RICH))
    steps = ["Recover honey", "Tile 2", "A · level 5, +2 honey", "New worker"]
    reader = tapped(start, *steps)
    assert "Your points: 1 → **9**" in panel(reader).text
    assert tapped(reader, "Confirm") == Play((Use(Power.HONEY), on_row(4, 1), Worker((0, 4))))
    for count in reversed(range(4)):
        reader = tapped(reader, "Back")
        assert reader == tapped(start, *steps[:count])
    assert "Back" not in labels(reader)


def test_a_button_on_the_board_keeps_the_power_or_tells_of_its_loss():
    state = table(RICH, piles=[[PLAIN] * 2] * 12)
    first = flat(FACE.controls(GAME.view(state, None), NAMES))[0].does
    kept = picked(tapped(reader_of(state), "Recover honey", "Tile 2"), first)
    assert kept == tapped(reader_of(state), "Recover honey", "Tile 1")
    lost = picked(tapped(reader_of(state), "4th tile"), first)
    assert Draft.of(lost.view, lost.draft).moves == ()
    assert "replaces the turn" in panel(lost).text
    assert "replaces" not in panel(tapped(lost, "A ·")).text


def test_a_replay_that_the_queen_cancels_is_warned_of_and_an_extra_turn_is_named():
    start = reader_of(table(Player(0, eaten=4, flowers=3)))
    assert "lose the extra turn" in panel(tapped(start, "Replay", "Tile 1", "A ·", "Queen")).text
    extra = after(table(RICH), Use(Power.REPLAY), on_row(4), NoBee())
    assert "your extra turn" in panel(reader_of(extra)).text


def test_confirm_names_the_spot_that_was_chosen():
    reader = tapped(reader_of(table()), "Tile 1", "Enlarge instead")
    spot = labels(reader)[0]
    reader = tapped(reader, spot)
    reader = tapped(reader, "A") if "A" in labels(reader) else reader
    assert spot in panel(tapped(reader, "No bee")).text


def test_steps_without_a_choice_are_taken_for_the_player():
    state = table(Player(0, eaten=4), piles=[[PLAIN]], hornet_tile=0, hornets=((0, 0), (1, 0)))
    assert Draft.of(reader_of(state).view).asking is Asking.PLACE
    assert "Move a hornet" in panel(tapped(reader_of(state), "D · level 2")).text
    for spot, ways in Draft.of(reader_of(state).view).spots.items():
        draft = Draft.of(reader_of(state).view, [spot_step(spot)])
        assert draft.moves == (tuple(ways) if len(ways) == 1 else ())


def test_only_the_hornet_moves_that_eat_are_coloured():
    players = Player(3, ((0, 1),), flowers=2), Player(3, ((1, 0),))
    reader = tapped(reader_of(table(*players, hornets=((0, 0), (2, 4)))), "Move a hornet")
    assert {b.label: b.style for b in flat(panel(reader).controls) if b.style != "secondary"} == {
        "M11 · eats YOUR worker · threatens 🟦": "danger",
        "N10 · eats 🟦 · threatens 🔴": "primary",
    }


def test_hornet_moves_say_whom_they_eat_and_confirm_warns():
    players = Player(3, ((0, 1),)), Player(3, ((2, 1),))
    reader = tapped(reader_of(table(*players, piles=[[STINGING]] * 12)), "Tile 1", "A ·", "No bee")
    assert {"M11 · eats YOUR worker", "P12 · eats 🟦"} <= set(labels(reader))
    assert "eats your own worker" in panel(tapped(reader, "M11")).text
    assert "⚠️" not in panel(tapped(reader, "P12")).text


def test_confirm_says_that_the_queen_starts_the_last_round():
    reader = tapped(reader_of(table(Player(0, eaten=4))), "Tile 1", "A ·", "Queen")
    assert "starts the last round" in panel(reader).text


def test_a_look_is_played_at_once_after_a_warning_and_cannot_be_taken_back():
    state = table(RICH, piles=[[PLAIN, STINGING]] * 12)
    reader = tapped(reader_of(state), "Look")
    assert "no going back" in panel(reader).text
    assert tapped(reader, "Look through pile 2") == Play((Look(1),), then=TURN)
    looked = after(state, Look(1))
    assert labels(reader_of(looked)) == [
        "Tile 1 · up to level 5",
        "Tile 2 · up to level 5 · hornet",
    ]
    assert [c.label for c in flat(FACE.controls(GAME.view(looked, None), NAMES))] == [
        "Continue",
        "Piles",
    ]
    play = tapped(reader_of(looked), "Tile 1", "A ·", "No bee", "Confirm")
    assert play.moves == (Place(1, (1, 4), 3), NoBee())


def test_a_replay_reopens_the_panel():
    play = tapped(reader_of(table(RICH)), "Replay", "Tile 1", "A ·", "No bee", "Confirm")
    assert play.then == TURN


@pytest.mark.parametrize(
    "step", ["confirm", "tile 5 0", "spot 0 -1", "page 1", "look", '["nobee"]', '["look",0]', "[1]"]
)
def test_a_step_that_is_not_open_is_refused(step):
    with pytest.raises(Refusal):
        picked(reader_of(table()), Pick(step))


def test_only_the_player_whose_turn_it_is_has_a_panel():
    other = replace(reader_of(table()), seat=1, view=GAME.view(table(), 1))
    with pytest.raises(Refusal, match="Ada"):
        panel(other)
    with pytest.raises(Refusal, match="not your turn"):
        picked(other, Pick("anew tile 0 0"))


@pytest.mark.parametrize(
    ("tile", "hornet_tile", "said"),
    [
        (STINGING, 11, ["your tile has a hornet icon"]),
        (PLAIN, 0, ["the spoon went by the hornet tile"]),
        (STINGING, 0, ["1 of 2", "2 of 2"]),
    ],
)
def test_each_hornet_move_says_why_it_is_due(tile, hornet_tile, said):
    reader = reader_of(table(piles=[[tile] * 2] * 12, hornet_tile=hornet_tile))
    reader = tapped(reader, "Tile 1", "A ·", "No bee")
    for words in said:
        assert words in panel(reader).text
        reader = tapped(reader, labels(reader)[0])
    assert labels(reader) == ["Confirm", "Back"]


def test_a_draft_says_that_it_is_not_yet_played_below_what_to_do():
    lines = panel(tapped(reader_of(table(RICH)), "Recover honey", "Tile 2")).text.splitlines()
    assert lines[0] == "### Raise the hive with tile 2?"
    assert lines[-1] == "-# To be confirmed: Pay 3 🌸 for 2 🍯."


def test_each_hornets_buttons_stand_under_their_own_heading_and_back_apart():
    screen = panel(tapped(reader_of(table(RICH)), "Move a hornet"))
    parts = layout(replace(screen, picture=None), Stamp(1, 1)).to_components()[1:]
    said = [p.get("content") or [b["label"].split(" ·")[0] for b in p["components"]] for p in parts]
    assert said == [
        "**The hornet on M10** goes to:",
        ["M10 → N10", "M11"],
        "**The hornet on P11** goes to:",
        ["P12", "N11", "P11 → N10"],
        ["Back"],
    ]


def test_anyone_can_see_every_pile_while_there_are_any():
    state = table(piles=[[PLAIN]] * 11 + [[STINGING, PLAIN]])
    [opens] = [c.does for c in flat(FACE.controls(view_of(state), NAMES)) if c.label == "Piles"]
    watcher = replace(reader_of(state), seat=None, view=GAME.view(state, None), worded=True)
    screen = FACE.panel(watcher, opens.panel)
    assert "Pile 12 has 2 tiles. On top: straight full-empty-empty, hornet icon." in screen.text
    emptied = after(table(piles=[[PLAIN]], hornet_tile=0), on_row(2))
    with pytest.raises(Refusal, match="no more tiles"):
        FACE.panel(reader_of(emptied), opens.panel)
