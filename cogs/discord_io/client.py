"""The client as the cogs see it: with what they remember between taps, which a restart may lose."""

from collections.abc import Awaitable, Callable

from bot.client import Tablebee
from bot.delivery.contents import Content
from bot.settings import Settings
from bot.store import Store
from bot.work.drawing_pool import DrawingPool
from bot.work.fair_queue import FairQueue
from cogs.discord_io.limits import Limits
from cogs.discord_io.notes import Notes
from cogs.discord_io.presenter import DiscordPresenter
from cogs.kit.screen import Screen

_MOST_LANGUAGES = 10_000


class Client(Tablebee):
    def __init__(
        self,
        settings: Settings,
        store: Store,
        drawing_pool: DrawingPool | None,
        word: Callable[[Content], Screen],
        add_cogs: Callable[["Client"], Awaitable[None]],
    ) -> None:
        self.notes = Notes(self.now, self.meanwhile)
        super().__init__(settings, store, DiscordPresenter(self, word, self.notes), drawing_pool)
        self.limits = Limits(self.now)
        self.exports, self.reviews = FairQueue(), FairQueue()
        self._add_cogs = add_cogs
        self._languages: dict[int, str] = {}

    async def add_commands(self) -> None:
        await self._add_cogs(self)

    def now(self) -> int:
        return self.tables.clocks.now()

    async def hear(self, user_id: int, language: str) -> None:
        """DMs are in the language that a person last used."""
        if self._languages.get(user_id) != language:
            await self.tables.note_language(user_id, language)
            if len(self._languages) >= _MOST_LANGUAGES:
                self._languages.clear()
            self._languages[user_id] = language
