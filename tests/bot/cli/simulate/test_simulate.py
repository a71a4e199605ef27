import argparse
import json

import pytest
from msgspec import Struct

from bot.cli.simulate import add_arguments, run
from bot.cli.simulate.reading import read_options
from bot.cli.simulate.report import as_text
from bot.cli.simulate.series import Effort, Record, Series, efforts, first_player, play_one, shares
from bot.cli.simulate.summary import summarise, wilson
from rules.contract import Outcome, Refusal
from rules.games import game_for


@pytest.fixture
def simulate(capsys):
    def simulate(*words):
        parser = argparse.ArgumentParser()
        add_arguments(parser)
        assert run(parser.parse_args(["--jobs=1", "--games=6", *words])) == 0
        printed = capsys.readouterr()
        assert not printed.err, "a progress bar belongs on a terminal only"
        return json.loads(printed.out) if "--json" in words else printed.out

    return simulate


def without_timings(figures):
    return {name: value for name, value in figures.items() if name != "thinking"}


def test_win_rates_follow_the_players_round_the_table(simulate):
    figures = simulate("honk", "--seats=random,normal", "--games=20", "--json")
    weak, strong = figures["win_rate"]
    assert weak + strong == pytest.approx(1)
    assert strong > 0.7
    assert figures["score"][1]["mean"] > figures["score"][0]["mean"]


def test_everyone_takes_every_seat():
    series = Series("honk", game_for("honk").options_type(), ("random",) * 3, 3, "1")
    seatings = [play_one(series, number).seating for number in range(3)]
    assert seatings == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]


def test_the_seed_decides_the_games_and_the_cores_do_not(simulate):
    words = "honigtoepfchen", "--seats=greedy,easy", "--json"
    alone = without_timings(simulate(*words))
    assert without_timings(simulate(*words, "--jobs=2")) == alone
    assert simulate(*words, "--seed=2")["moves"] != alone["moves"]


def test_partners_share_one_win_rate_and_have_no_turn_order(simulate):
    figures = simulate("honigtoepfchen", "--seats=normal,normal", "--json")
    assert figures["win_rate"][0] == figures["win_rate"][1] > 0
    assert figures["turn_order"] is None


def test_turn_order_is_shown_only_for_equal_players(simulate):
    assert "Turn order" in simulate("honk", "--seats=easy,easy")
    assert "Turn order" not in simulate("honk", "--seats=random,easy")


@pytest.mark.parametrize(
    "name", ["Honigtöpfchen", "HONIGTOEPFCHEN!", "honigtopfchen", "honigto\u0308pfchen"]
)
def test_ordinary_spellings_work(simulate, name):
    text = simulate(name, "--seats= Easy, NORMAL", "--option=Difficulty = Harder")
    assert text.startswith("honigtoepfchen, difficulty=harder: 6 games, seed 1\n")


@pytest.mark.parametrize(
    ("word", "complaint"),
    [
        ("--seats=clever", "'clever' is not a player. Choose from: random, greedy, easy"),
        ("--seats=", "takes 1 to 4 players, but --seats names 0"),
        ("--seats=easy,easy,easy,easy,easy", "names 5"),
        ("--games=0", "from 1 to 1,000,000, not 0"),
        ("--games=1000001", "from 1 to 1,000,000"),
        ("--jobs=0", "--jobs must be 1 or more"),
        ("--option=speed=3", "not an option of this game. Choose from: difficulty"),
        ("--option=difficulty", "difficulty=VALUE"),
        ("--option=difficulty=brutal", "Choose from: children, easiest, easier, standard"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(simulate, word, complaint):
    with pytest.raises(Refusal, match=complaint):
        simulate("honigtoepfchen", "--seats=easy", word)


def test_a_fixed_number_of_players_is_not_called_a_range(simulate):
    with pytest.raises(Refusal, match="takes 4 players"):
        simulate("alveola", "--seats=easy,easy", "--option=teams=yes")


def test_an_unknown_game_is_refused(simulate):
    with pytest.raises(Refusal, match=r"'chess' is not a game.*honk"):
        simulate("chess", "--seats=easy")


def test_switches_and_numbers_are_read():
    class Options(Struct):
        teams: bool = False
        rounds: int = 5

    class Game:
        options_type = Options

    assert read_options(Game, ["teams=Yes", "rounds=3"]) == Options(True, 3)
    with pytest.raises(Refusal, match="'many' is not a value of rounds"):
        read_options(Game, ["rounds=many"])


@pytest.mark.parametrize(
    ("winners", "teams", "expected"),
    [
        ((1,), [[0], [1], [2], [3]], (0, 1, 0, 0)),
        ((0, 3), [[0], [1], [2], [3]], (0.5, 0, 0, 0.5)),
        ((1, 3), [[0, 2], [1, 3]], (0, 1, 0, 1)),
        ((0, 1, 2, 3), [[0, 2], [1, 3]], (0.5,) * 4),
        ((0, 1, 2, 3), [[0, 1, 2, 3]], (1,) * 4),
        ((), [[0, 1, 2, 3]], (0,) * 4),
    ],
)
def test_ties_split_a_win_and_teammates_do_not(winners, teams, expected):
    assert shares(Outcome((0,) * 4, (1,) * 4, winners), teams) == expected


def test_the_first_player_is_found_after_a_simultaneous_opening():
    assert first_player([(2,), (0,), (1,)]) == 2
    assert first_player([(0, 1, 2), (1, 2), (2,), (1,), (0, 2)]) == 1


def test_a_turn_is_a_seats_moves_in_a_row():
    assert efforts([(0, 1), (0, 2), (1, 5), (0, 2)], 2) == (Effort(2, 5, 3), Effort(1, 5, 5))
    assert efforts([(0, 1), (0, 2)], 1) == (Effort(2, 3, 2),)


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (81, 263, 0.2553, 0.3662)],
)
def test_wilson_intervals(wins, games, low, high):
    assert wilson(wins / games, games) == pytest.approx((low, high), abs=1e-4)


def test_turn_order_counts_from_whoever_began():
    quick, slow = Effort(10, 0.01, 0.002), Effort(10, 0.5, 0.08)
    records = [
        Record((0, 1), first=0, wins=(1, 0), scores=(9, 1), efforts=(slow, quick), moves=30),
        Record((1, 0), first=1, wins=(0, 1), scores=(2, 7), efforts=(quick, slow), moves=30),
        Record((0, 1), first=1, wins=(0, 1), scores=(5, 6), efforts=(slow, quick), moves=20),
        Record((1, 0), first=0, wins=(0, 1), scores=(3, 7), efforts=(quick, slow), moves=20),
    ]
    series = Series("honk", game_for("honk").options_type(), ("hard", "hard"), 4, "1")
    lines = [" ".join(line.split()) for line in as_text(summarise(series, records)).splitlines()]
    assert "hard 75.0% 30.1% to 95.4% 7.0 (5 to 9) 50.00 ms 80.0 ms" in lines
    assert "1 (first player) 75.0% 30.1% to 95.4% +25.0 points" in lines
    assert lines[-1] == "Game length: 20.0 (20 to 20) turns, 25.0 (20 to 30) moves"
