"""Everything that a player reads or taps."""

from importlib import import_module

from bot.client import Tablebee
from cogs.kit.desk import Desk
from rules.games import KEYS


async def setup(bot: Tablebee) -> None:
    """Each package brings its commands, and the functions that it marks with `@tapped`."""
    bot.desk = Desk(bot)
    for name in ("common", *KEYS, "club", "events"):
        package = import_module(f"cogs.{name}")
        bot.desk.learn(package)
        await package.setup(bot)
