"""`tablebee simulate`: games between computers, with no Discord and no database."""

import argparse
import os

import msgspec
from tqdm import tqdm

from bot.cli.simulate.reading import read_game, read_options, read_players
from bot.cli.simulate.report import as_text
from bot.cli.simulate.series import Series, play_all
from bot.cli.simulate.summary import summarise
from bot.host.data_files import data_folder, use_data_files
from rules.contract import Refusal
from rules.playout import PLAYERS

MOST_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", help="the game's name")
    add(
        "--seats",
        required=True,
        metavar="PLAYER,...",
        help=f"who plays, changing seats after each game: any of {', '.join(PLAYERS)}. "
        "If all are the same, wins by turn order are shown too",
    )
    add("--games", type=int, default=200, metavar="N", help="how many games (default: 200)")
    add("--seed", default="1", help="the same seed gives the same games (default: 1)")
    add(
        "--option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one of the game's options, such as difficulty=harder; may be repeated",
    )
    add("--jobs", type=int, metavar="N", help="use at most N cores (default: all)")
    add("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.games <= MOST_GAMES:
        raise Refusal(f"--games must be from 1 to {MOST_GAMES:,}, not {args.games:,}.")
    if args.jobs is not None and args.jobs < 1:
        raise Refusal(f"--jobs must be 1 or more, not {args.jobs}.")
    use_data_files(folder := data_folder())
    game = read_game(args.game)
    options = read_options(game, args.option)
    players = read_players(args.seats, game.seats_for(options))
    series = Series(game.key, options, players, args.games, args.seed)

    cores = os.cpu_count() or 1
    playing = play_all(series, jobs=min(args.jobs or cores, cores, series.games), data_files=folder)
    # `disable=None` shows the bar on a terminal only.
    records = list(tqdm(playing, total=series.games, unit="game", leave=False, disable=None))
    summary = summarise(series, records)
    print(msgspec.json.encode(summary).decode() if args.json else as_text(summary))
    return 0
