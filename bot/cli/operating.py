"""The commands for running a bot from day to day: `status`, `forget`, `leave` and blocking."""

import argparse
import asyncio
import re

from bot.problem import Problem
from bot.settings import load_settings

_CONSEQUENCES = {
    "forget": "This deletes all data of the person {id}, as /privacy would. They leave their open "
    'tables and events, and are "Former player" in others\' games. It cannot be undone.',
    "leave": "The bot leaves the server {id}. Its games are deleted 30 days later, unless it is "
    "invited back.",
    "block person": "The person {id} leaves their open tables and events, and can use nothing but "
    "/privacy until you unblock them.",
    "block server": "The bot leaves the server {id}, now and whenever it is invited, until you "
    "unblock it. Its games are deleted after 30 days.",
    "unblock": "{id} may use the bot again.",
}


def add_order_arguments(parser: argparse.ArgumentParser, order: str) -> None:
    if order in ("block", "unblock"):
        parser.add_argument("kind", choices=["person", "server"], type=_kind)
    parser.add_argument("id", type=_snowflake, help="Discord shows Copy ID in Developer Mode")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    parser.set_defaults(order=order)


def give_order(args: argparse.Namespace) -> int:
    from bot.host.orders import give
    from bot.store.operating import Order

    order = Order(f"block {args.kind}" if args.order == "block" else args.order)
    database = load_settings().database
    print(_CONSEQUENCES[order].format(id=args.id))
    if not (args.yes or _agrees()):
        raise Problem("Nothing was changed.")
    if asyncio.run(give(database, order, args.id)):
        print("Done.")
    else:
        print("It is noted, and the bot will do it as soon as it is connected.")
    return 0


def show_status(args: argparse.Namespace) -> int:
    import msgspec

    from bot.cli.status import as_lines, read_status

    status = asyncio.run(read_status(load_settings().database))
    print(msgspec.json.encode(status).decode() if args.json else "\n".join(as_lines(status)))
    return 0


def _agrees() -> bool:
    try:
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        raise Problem("\nNothing was changed. With nobody to ask, add --yes.") from None


def _kind(typed: str) -> str:
    return {"user": "person", "guild": "server"}.get(typed.lower(), typed.lower())


def _snowflake(typed: str) -> int:
    match = re.fullmatch(r"(?:<@!?)?([0-9]{15,19})>?", typed.strip())
    if match is None or int(match[1]).bit_length() > 63:
        raise argparse.ArgumentTypeError(f"{typed} is not a Discord id, which has about 18 digits")
    return int(match[1])
