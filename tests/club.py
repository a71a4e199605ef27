"""The real bot in a simulated server, driven as people would: by commands and taps."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.components import walk_components

from bot.app import build
from bot.settings import Settings
from bot.store import Store
from bot.work.drawing_pool import DrawingPool
from bot.work.worker import Worker

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus")
BUTTON, MENU, PEOPLE, TEXT, GALLERY = 2, 3, 5, 10, 12


@dataclass(frozen=True)
class Control:
    """A button, or one choice of a menu."""

    label: str
    custom_id: str
    value: str | None = None
    description: str = ""
    disabled: bool = False
    people: tuple = ()
    """Those chosen in a menu of people."""

    @property
    def verb(self):
        return (self.value or self.custom_id).split(":")[0]


class Shown:
    """A message as it looked at one moment."""

    def __init__(self, env, message):
        self.id, self.channel_id = message.id, message.channel_id
        self.payload = serializers.message_payload(env.backend, message)
        self.message, self.private = message, bool(message.flags & 64)
        parts = list(walk_components(message.components))
        texts = [part["content"] for part in parts if part["type"] == TEXT]
        self.text = message.content or "\n".join(texts)
        self.links = [part["url"] for part in parts if part["type"] == BUTTON and "url" in part]
        self.prompts = [part["placeholder"] for part in parts if "placeholder" in part]
        self.controls = []
        for part in parts:
            if part["type"] == BUTTON and "custom_id" in part:
                disabled = bool(part.get("disabled"))
                self.controls.append(Control(part["label"], part["custom_id"], disabled=disabled))
            elif part["type"] == PEOPLE:
                self.people_menu = Control(part["placeholder"], part["custom_id"])
            elif part["type"] == MENU:
                self.controls += [
                    Control(o["label"], part["custom_id"], o["value"], o.get("description") or "")
                    for o in part["options"]
                ]
        items = [item for part in parts if part["type"] == GALLERY for item in part["items"]]
        items = items or (self.payload["attachments"] if message.content else [])
        self.alt = items[0]["description"] if items else None
        self.picture = env.backend.cdn.get(self.payload["attachments"][0]["url"]) if items else None

    @property
    def labels(self):
        return [control.label for control in self.controls]

    @property
    def moves(self):
        """The controls that play or build a move."""
        return [control for control in self.controls if control.verb in ("play", "pick")]

    def control(self, label):
        """The control with this label, or else the first whose label has it."""
        found = [c for c in self.controls if c.label == label]
        found += [c for c in self.controls if label in c.label]
        assert found, f"no {label!r} among {self.labels}"
        return found[0]


@dataclass(frozen=True)
class Ping:
    """A new message that notified someone. An edit never does."""

    names: tuple[str, ...]
    text: str
    channel_id: int


class Club:
    """One server, its #games channel, and seven members: `club.people`, or `club.ada` and so on."""

    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.guild.add_member(env.create_user(name)) for name in NAMES]
        self.ada, self.ben, self.cy, self.dee, self.eli, self.fay, self.gus = self.people
        self._requests_read = 0
        self.languages = {}
        """By user id, or None for everyone else: the language of their Discord."""
        emit = env.backend.emit

        def in_language(event, payload, *rest, **options):
            if event == "INTERACTION_CREATE":
                user_id = int(payload.get("member", payload)["user"]["id"])
                code = self.languages.get(user_id) or self.languages.get(None, "en-US")
                payload = payload | {"locale": code}
            return emit(event, payload, *rest, **options)

        env.backend.emit = in_language

    def member(self, name, **permissions):
        role = self.guild.create_role("staff", permissions=discord.Permissions(**permissions))
        return self.guild.add_member(self.env.create_user(name), roles=[role])

    async def newest_table(self):
        async with self.bot.store.reading() as db:
            [(table_id,)] = await db.execute_fetchall("SELECT max(id) FROM tables")
        return TableAt(self, table_id)

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        return int(self.env.now().timestamp())

    async def wait(self, seconds):
        """Let simulated time pass."""
        await self.env.advance_time(seconds)

    async def stop(self):
        with self.env.time_context():
            await self.bot.stop_work()
        await self.bot.store.close()

    async def restart(self, downtime=0):
        """Stop the bot, and start a new one that has only the database to go by."""
        await self.stop()
        await self.env.advance_time(downtime)
        await self.start()

    async def start(self):
        await self.env.restart_bot(
            build(self.settings, await Store.open(self.settings.database), _drawing_pool())
        )

    async def channel_where_bot_has(self, overwrite):
        channel = self.guild.create_text_channel("other", overwrites={self.guild.me: overwrite})
        await self.env.settle()
        return channel

    async def lobby(self, game, players, *, channel=None, **options):
        """Opened by the first of `players` and joined by the rest. A number means so many."""
        host, *others = self.people[:players] if isinstance(players, int) else players
        assert await self.type(host, f"{game} new", channel=channel, **options) is None
        table = await self.newest_table()
        for person in others:
            assert await self.tap(person, await table.board(), "Join") is None
        return table

    async def game(self, game, players, **options):
        """As `lobby`, and started."""
        table = await self.lobby(game, players, **options)
        host = self.people[0] if isinstance(players, int) else players[0]
        if not isinstance(host, simcord.UserHandle):  # In a DM it has begun already.
            assert await self.tap(host, await table.board(), "Start") is None
        return table

    async def type(self, person, command, /, *, channel=None, **options):
        """Type a command. Returns the private answer, or None if there is none left to see."""
        if isinstance(person, simcord.UserHandle):
            result = await person.slash(command, **options)
        else:
            result = await person.slash(channel or self.channel, command, **options)
        return self._answer(result._interaction)

    async def suggestions(self, person, command, option, typed="", **filled):
        choices = await person.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["value"]: choice["name"] for choice in choices}

    async def tap(self, person, shown, control):
        """Tap a Control, or the one with a label. Returns the private answer, or None.

        `shown` may be out of date, as it is on a phone that lags.
        """
        [answer] = await self.tap_together((person, shown, control))
        return answer

    async def choose(self, person, shown, *chosen):
        """Pick people from a message's menu of them."""
        return await self.tap(person, shown, replace(shown.people_menu, people=chosen))

    async def tap_together(self, *taps):
        """Send several taps before the bot has seen any of them."""
        records = []
        for person, shown, wanted in taps:
            control = shown.control(wanted) if isinstance(wanted, str) else wanted
            data = {"custom_id": control.custom_id, "component_type": BUTTON}
            if control.value is not None:
                data |= {"component_type": MENU, "values": [control.value]}
            if control.people:
                resolved = {}
                for chosen in control.people:
                    interactions.resolve_handle(
                        person, chosen, resolved, channel_id=shown.channel_id
                    )
                values = [str(chosen.id) for chosen in control.people]
                data |= {"component_type": PEOPLE, "values": values, "resolved": resolved}
            record, payload = interactions.base_payload(
                self.env.backend,
                type=3,
                channel_id=shown.channel_id,
                guild_id=self.env.backend.channels[shown.channel_id].guild_id,
                user_id=person.id,
                data=data,
            )
            record.source_message_id = shown.id
            self.env.backend.emit("INTERACTION_CREATE", payload | {"message": shown.payload})
            records.append((record, shown))
        await self.env.settle(idle=0.005)
        return [self._answer(record, shown) for record, shown in records]

    def messages(self, channel_id=None):
        """What everyone can see in a channel or thread, oldest first."""
        stored = self.env.backend.messages.get(channel_id or self.channel.id, {})
        ours = (m for m in stored.values() if m.components or m.content)
        return [Shown(self.env, m) for m in ours if m.visible_to(None) and not m.type]

    def pings(self):
        """Who has been notified since this was last asked, by the requests that were sent."""
        requests = self.env.http_requests[self._requests_read :]
        self._requests_read += len(requests)
        pings = []
        for request in requests:
            kind, channel_id, *rest = request.path.strip("/").split("/")
            if (request.method, kind, rest) == ("POST", "channels", ["messages"]):
                text, allowed = request.json.get("content") or "", request.json["allowed_mentions"]
                assert not allowed["parse"]
                users = {int(user_id) for user_id in allowed.get("users", ())}
                names = tuple(p.name for p in self.people if p.id in users and p.mention in text)
                pings += [Ping(names, text, int(channel_id))] if names else []
        return pings

    def _answer(self, record, tapped=None):
        assert record.responded, "the bot did not answer"
        stored = self.env.backend.messages.get(record.channel_id, {})
        own = (
            [record.message_id]
            if tapped is None or record.message_id != tapped.id or tapped.private
            else []
        )
        answers = [stored[id_] for id_ in (*own, *record.followup_ids) if id_ in stored]
        if not answers:
            return None
        answer = Shown(self.env, answers[-1])
        assert answer.private
        assert answer.text, "the bot is still shown as thinking"
        return answer


@dataclass
class TableAt:
    club: Club
    id: int

    async def loaded(self):
        """What is stored: `.table` and `.state`."""
        with self.club.env.time_context():
            return await self.club.bot.tables.read(self.id)

    async def board(self):
        """The live message: the lobby, and then the board."""
        channel_id, message_id = (await self.loaded()).table.messages.live
        return Shown(self.club.env, self.club.env.backend.get_message(channel_id, message_id))

    async def whole_text(self):
        """The board's words, with those that it had no room for."""
        board = await self.board()
        rest = [control for control in board.controls if control.verb == "recap"]
        return (await self.club.tap(self.club.ada, board, rest[0]) if rest else board).text

    async def place(self):
        """The channel or thread that the board is in."""
        channel = self.club.env.backend.channels[(await self.loaded()).table.messages.place_id]
        guild = self.club.guild if channel.guild_id else None
        return simcord.ChannelHandle(self.club.env, guild, channel)

    async def to_act(self):
        """The people who are waited for; none once the game is over."""
        table = (await self.loaded()).table
        by_id = {person.id: person for person in self.club.people}
        return [by_id[table.people[seat]] for seat in table.waits]


@cache
def _worker():
    return Worker()


def _drawing_pool():
    """All tests' easels draw in one process, which takes a second to start."""
    drawing_pool = DrawingPool()
    drawing_pool._workers, drawing_pool._idle = [_worker()], [_worker()]
    return drawing_pool


@asynccontextmanager
async def open_club(database, **settings):
    settings = Settings(database=database, **{"makes_puzzles": False} | settings)
    bot = build(settings, await Store.open(database), _drawing_pool())
    # A timer that is due within `settle_timeout` is waited for in real time.
    env = simcord.Env(bot, shard_count=1, settle_timeout=14)
    await env.start()
    club = Club(env, settings)
    try:
        await env.settle()
        yield club
    finally:
        await club.stop()
        await env.shutdown()
    assert all(record.responded for record in env.backend.interactions.values())
    assert not env.errors
