"""The demo's real-time additions to simcord, under a bot that only counts taps."""

import asyncio
from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.cli.demo.live import LiveEnv, LivePage


def button(label):
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    return view


class Counter(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))
        self.taps = []

    async def on_interaction(self, interaction):
        self.taps.append(interaction.data["custom_id"])
        await interaction.response.defer()


class Tab:
    """A browser tab, which knows only what it saw when it last looked."""

    def __init__(self, env, live, channel):
        self.env, self.live, self.channel = env, live, channel
        self.page = live._open_page(None, None)

    def look(self):
        self.live.follow()
        self.seen = self.live._page_payload(self.page)
        return [self.seen["messages"][id] for id in self.seen["timeline"]]

    async def tap(self, message):
        body = {
            "protocol_version": 3,
            "sequence": 1,
            "request_id": "tap",
            "generation": self.seen["context"]["generation"],
            "bot_generation": self.seen["botGeneration"],
            "published_revision": self.seen["publishedRevision"],
            "kind": "click",
            "target_id": message["id"],
            "control_key": message["components"][0]["components"][0]["control_key"],
        }
        await self.live._action(self.page.id, body)


@pytest.fixture
async def tab():
    env = LiveEnv(Counter(), "Counter")
    await env.start()
    guild = env.create_guild()
    channel = guild.create_text_channel("games")
    async with LivePage(env, channel, (guild.add_member(env.create_user("Ada")),), 0) as live:
        yield Tab(env, live, env.bot.get_partial_messageable(channel.id))
    await env.shutdown()


async def test_the_clock_shows_the_present(tab):
    await asyncio.sleep(0.05)
    before = datetime.now(UTC)
    await tab.env.tick()
    assert before - timedelta(milliseconds=1) <= tab.env.now() <= datetime.now(UTC)


async def test_what_the_bot_posts_by_itself_shows_up_and_costs_no_tap(tab):
    await tab.channel.send("board", view=button("Feed"))
    (board,) = tab.look()
    await tab.channel.send("ping")
    await tab.tap(board)
    assert tab.env.bot.taps == ["Feed"]
    assert [message["content"] for message in tab.look()] == ["board", "ping"]


async def test_a_tap_never_lands_on_a_button_that_was_not_seen(tab):
    sent = await tab.channel.send("board", view=button("Feed"))
    (board,) = tab.look()
    await sent.edit(view=button("Resign"))
    await tab.tap(board)
    assert tab.env.bot.taps == []


async def test_a_page_is_not_redrawn_while_nothing_happens(tab):
    tab.look()
    revision = tab.page.revision
    await tab.env.tick()
    tab.look()
    assert tab.page.revision == revision


async def test_the_clock_runs_on_from_where_it_was_moved_to(tab):
    await tab.env.let_pass(3600)
    moved_to = tab.env.now()
    await asyncio.sleep(0.05)
    await tab.env.tick()
    assert tab.env.now() > moved_to > datetime.now(UTC) + timedelta(minutes=59)
