"""`tablebee demo`: the real bot on simcord's imitation of Discord, in a browser."""

import asyncio
import tempfile
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path

from simcord import SetupError

from bot.app import build
from bot.cli.demo.live import LiveEnv, LivePage
from bot.cli.logs import start_logging
from bot.cli.stopping import until_stopped
from bot.host.opening import open_store
from bot.problem import Problem
from bot.settings import Settings
from locales import ENGLISH, LANGUAGES, N_, _, speaking, spoken
from rules.games import KEYS

PLAYERS = ("Ada", "Ben", "Cleo", "Dev", "Elif", "Finn")
WELCOME = N_(
    "This is the real Tablebee, on an imitation of Discord.\n"
    "- `/help` shows the games. To open a table, type one of these below: {commands}.\n"
    "- Add a computer in the lobby, or change **Viewing as** above and join as someone else.\n"
    "- `/settings` posts the game menu, `/turns` plays all your turns, and `/honk event` holds "
    "a tournament."
)


async def run_demo(port: int, open_browser: bool, language: str = ENGLISH) -> None:
    code = spoken(language.lower())
    if code == ENGLISH and not language.lower().startswith(ENGLISH):
        raise Problem(f"There is no language {language}. Choose one of: {', '.join(LANGUAGES)}.")
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablebee-")))
        # The page cannot show the inside of a thread.
        settings = Settings(
            database=folder / "demo.db", threads=False, makes_puzzles=False, log_level="WARNING"
        )
        start_logging(settings)
        store = await stack.enter_async_context(open_store(settings.database))
        env = LiveEnv(build(settings, store), name="Tablebee", language=code)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(env.bot.close)

        # The first player owns the server, so that the moderators' commands can be tried too.
        people = [env.create_user(name) for name in PLAYERS]
        guild = env.create_guild("Tablebee demo", owner=people[0])
        players = tuple(guild.add_member(person) for person in people)
        channel = guild.create_text_channel("games")
        commands = ", ".join(f"`/{key} new`" for key in KEYS)
        guide = guild.add_member(env.create_user("Demo", bot=True))
        with speaking(code):
            await guide.send(channel, _(WELCOME, commands=commands))
        page = LivePage(env, channel, players, port)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            raise Problem(f"The demo cannot start: {error.__cause__ or error}") from None

        print("This is the real bot on an imitation of Discord. Its games end when you stop it.")
        print(f"Play at {page.url}")
        print("Press Ctrl+C to stop.")
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await until_stopped(_keep_up(env, page), page.wait_closed())


async def _keep_up(env: LiveEnv, page: LivePage) -> None:
    while True:
        await env.tick()
        page.follow()
        await asyncio.sleep(0.1)
