"""The `tablebee` command.

Each subcommand imports what it needs when it runs: the health check starts twice a minute, and
every worker process loads this module again.
"""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot.cli import operating, simulate
from bot.host import health
from bot.host.data_files import data_folder, use_data_files
from bot.problem import Problem
from bot.settings import load_settings, why_no_token
from locales.reading import BadCatalogue
from rules.components import BadComponents
from rules.contract import Refusal

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe cannot take every character, and a container's log should not lag.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    os.umask(0o077)  # Every file and folder that Tablebee makes is private to its owner.
    parser = _parser()
    args = parser.parse_args(arguments)
    if "command" not in args:
        parser.print_help()
        return 0
    try:
        status: int = args.command(args)
    except (Problem, Refusal, BadComponents, BadCatalogue) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tablebee",
        description="A Discord bot for tabletop games.",
        epilog="Settings come from the environment, or from .env in the current folder.",
    )
    parser.add_argument("--version", action="version", version=f"tablebee {version('tablebee')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(
        name: str, command: Callable[[argparse.Namespace], int], purpose: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(command=command)
        return added

    run = add("run", _run, "connect to Discord and run games until stopped")
    run.add_argument("--or-demo", action="store_true", help="start the demo if no token is set")
    run.set_defaults(port=0, browser=True, language="en")

    demo = add("demo", _demo, "play in a browser, on an imitation of Discord, with no token")
    demo.add_argument("--port", type=_port, default=0, help="default: any free port")
    demo.add_argument("--language", default="en", metavar="CODE", help="such as de or fr")
    demo.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the page's address"
    )

    backup = add("backup", _backup, "copy the database, even while the bot runs")
    backup.add_argument(
        "target",
        nargs="?",
        help="a new file, or a folder for a dated one (default: the database's folder)",
    )

    restore = add("restore", _restore, "put a backup in the database's place; stop the bot first")
    restore.add_argument("backup", type=Path)
    restore.add_argument(
        "--anyway", action="store_true", help="even if it is so old that it undoes deletions"
    )

    add("doctor", _doctor, "check the settings, the data files, the database and every game in it")
    add("health", _health, "exit with 0 if the bot is connected and at work, otherwise 1")
    status = add("status", operating.show_status, "say how things stand, even while the bot runs")
    status.add_argument("--json", action="store_true", help="print it as JSON")
    for order, purpose in {
        "forget": "delete a person's data, as /privacy would",
        "leave": "make the bot leave a server",
        "block": "keep a person or a server from using the bot",
        "unblock": "lift a block",
    }.items():
        operating.add_order_arguments(add(order, operating.give_order, purpose), order)
    simulate.add_arguments(add("simulate", simulate.run, "let computers play a series of games"))
    return parser


def _port(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError(f"{typed} is not a number from 0 to 65535")
    return int(typed)


def _run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        if not args.or_demo:
            raise Problem(f"{_no_token()}\n\nTo play without one, run: tablebee demo")
        print(f"{_no_token()}\n\nMeanwhile, here is the demo.\n")
        return _demo(args)

    from bot.cli.run import run_quickly

    run_quickly(settings)
    return 0


def _no_token() -> str:
    return f"No token is set. {why_no_token()}"


def _demo(args: argparse.Namespace) -> int:
    if not find_spec("simcord"):
        raise Problem('The demo is an extra. In Tablebee\'s folder, run: pip install ".[demo]"')

    from bot.cli.demo import run_demo

    use_data_files(data_folder())
    asyncio.run(run_demo(args.port, args.browser, args.language))
    return 0


def _backup(args: argparse.Namespace) -> int:
    from bot.host.backup import back_up

    print(back_up(load_settings().database, args.target))
    return 0


def _restore(args: argparse.Namespace) -> int:
    from bot.host.backup import restore
    from bot.host.copies import make_private
    from bot.store.ledger import Ledger

    settings = load_settings()
    make_private(settings)
    aside, predates_ledger = restore(settings.database, args.backup, anyway=args.anyway)
    print(f"Restored. The database that it replaced is now {aside}" if aside else "Restored.")
    if predates_ledger:
        print(
            f"Warning: {Ledger(settings.database).path} does not reach back to this backup. "
            "Data that was deleted in between is back, and blocks may have changed. If you have "
            "the ledger that was kept at the time, put it there and restore again.",
            file=sys.stderr,
        )
    return 0


def _doctor(args: argparse.Namespace) -> int:
    from bot.cli.doctor import examine

    return 0 if asyncio.run(examine()) else 1


def _health(args: argparse.Namespace) -> int:
    health.check(load_settings().database)
    print("Healthy.")
    return 0
