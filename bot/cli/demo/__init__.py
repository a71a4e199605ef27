"""`tablebee demo`: the real bot on simcord's imitation of Discord, in a browser."""

import asyncio
import tempfile
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path

import discord
from simcord import ChannelHandle, GuildHandle, SetupError

from bot.app import build
from bot.cli.demo.club import Members, Past
from bot.cli.demo.live import LiveEnv, LivePage
from bot.cli.logs import start_logging
from bot.cli.stopping import until_stopped
from bot.host.open_database import open_store
from bot.problem import Problem
from bot.records.messages import Place
from bot.records.people import User
from bot.settings import Settings
from bot.tables.opening import Venue
from cogs.discord_io import ids
from cogs.discord_io.verbs import Verb
from cogs.games import load_games
from locales import ENGLISH, LANGUAGES, N_, _, speaking, spoken

_BOARDS_TIMEOUT = 20

PLAYERS = ("Ada", "Ben", "Cleo", "Dev", "Elif", "Finn")
WELCOME = N_(
    "This is the real Tablebee, on an imitation of Discord. `/turns` has your waiting turns, "
    "`/tables` a league, `/history` a game to review and `/puzzle` today's puzzle. The others "
    "move as time passes, or change **Viewing as**."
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
        bot = build(settings, store)
        env = LiveEnv(bot, name="Tablebee", language=code)

        # The first player owns the server, so that the moderators' commands can be tried too.
        people = [env.create_user(name) for name in PLAYERS]
        guild = env.create_guild("Tablebee demo", owner=people[0])
        players = tuple(guild.add_member(person) for person in people)
        channel = guild.create_text_channel("games")
        load_games()
        venue = Venue(guild.id, Place(channel.id, channel.id), frozenset([channel.id]), False, code)
        members = [User(person.id, name) for person, name in zip(people, PLAYERS, strict=True)]
        await Past(store, venue, members, int(env.now().timestamp())).play()

        page = LivePage(env, channel, players, port, env.locale)
        bot.scheduler.chores.append(Members(bot.tables, venue, members, page.viewer_ids))
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        with speaking(code):
            await _welcome(env, guild, channel)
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


async def _welcome(env: LiveEnv, guild: GuildHandle, channel: ChannelHandle) -> None:
    """Below the boards, which the bot posts as it starts. Nobody sees the host's own panel."""
    await env.settle(timeout=_BOARDS_TIMEOUT)
    moderator = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True))
    host = guild.add_member(env.create_user("Demo"), roles=[moderator])
    panel = (await host.slash(channel, "settings")).response
    assert panel is not None
    await host.click(panel, custom_id=ids.write(Verb.SETTINGS("menu")))
    await env.settle(timeout=_BOARDS_TIMEOUT)
    await host.send(channel, _(WELCOME))


async def _keep_up(env: LiveEnv, page: LivePage) -> None:
    while True:
        await env.tick()
        page.follow()
        await asyncio.sleep(0.1)
