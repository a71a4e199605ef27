"""What one bot remembers between taps. None of it is owed to anyone, so a restart may lose it."""

import asyncio
import pkgutil
from collections.abc import Awaitable, Callable
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from bot.client import Tablebee
from bot.line import Line
from cogs.kit.limits import Limits
from cogs.kit.notes import Notes

_MOST_LANGUAGES = 10_000


class Handling(NamedTuple):
    """What `@tapped` puts on a function."""

    verb: str
    handler: Callable[[Any], Awaitable[None]]
    leisure: bool
    guarded: bool


class Desk:
    def __init__(self, bot: Tablebee) -> None:
        self._bot = bot
        self.handlers: dict[str, Handling] = {}
        self.notes = Notes(bot.tables.clocks.now, self.meanwhile)
        self.limits = Limits(bot.tables.clocks.now)
        self.exports = Line()
        self.reviews = Line()
        self.plans: dict[tuple[int, int], object] = {}
        """By user and interaction, commands that wait for the answer to a question."""
        self._languages: dict[int, str] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def learn(self, package: ModuleType) -> None:
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for value in vars(import_module(module.name)).values():
                if isinstance(handling := getattr(value, "handling", None), Handling):
                    known = self.handlers.setdefault(handling.verb, handling)
                    assert known is handling, f"two functions handle {handling.verb}"

    async def hear(self, user_id: int, language: str) -> None:
        """DMs are in the language that a person last used."""
        if self._languages.get(user_id) != language:
            await self._bot.tables.note_language(user_id, language)
            if len(self._languages) >= _MOST_LANGUAGES:
                self._languages.clear()
            self._languages[user_id] = language

    def meanwhile(self, work: Awaitable[None]) -> None:
        """Do something that nobody need wait for."""

        async def do() -> None:
            self._bot.see_through()
            await work

        self._tasks.add(task := asyncio.create_task(do()))
        task.add_done_callback(self._tasks.discard)
