"""`tablebee demo`: the real bot on simcord's imitation of Discord, in a browser."""

import asyncio
import tempfile
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path

from bot.client import Tablebee
from bot.demo.live import LiveEnv, LivePage
from bot.logs import start_logging
from bot.problem import Problem
from bot.service import open_store, until_stopped
from bot.settings import Settings

PLAYERS = ("Ada", "Ben", "Cleo", "Dev", "Elif", "Finn")
HINT = "Type /help below. Change player with “Viewing as” above."


async def run_demo(port: int, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablebee-")))
        # The page cannot show the inside of a thread.
        settings = Settings(database=folder / "demo.db", threads=False, log_level="WARNING")
        start_logging(settings)
        store = await stack.enter_async_context(open_store(settings.database))
        env = LiveEnv(Tablebee(settings, store), name="Tablebee")
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(env.bot.close)

        # The first player owns the server, so that the moderators' commands can be tried too.
        people = [env.create_user(name) for name in PLAYERS]
        guild = env.create_guild("Tablebee demo", owner=people[0])
        players = tuple(guild.add_member(person) for person in people)
        channel = guild.create_text_channel("games", topic=HINT)
        await env.settle()
        page = LivePage(env, channel, players, port)
        try:
            await stack.enter_async_context(page)
        except OSError as error:
            raise Problem(f"Port {port} cannot be used: {error.strerror}") from None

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
