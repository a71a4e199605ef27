"""The gateway: hello, identify, heartbeats, events and resuming."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
TOKEN = "loopback.test.token"


class Session:
    def __init__(self, id):
        self.id = id
        self.sequence = 0
        self.recent = deque(maxlen=1000)
        self.socket = None
        self.outbox = None

    def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.socket is not None:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, world):
        self.world = world
        self.token = TOKEN
        self.shards = 1
        self.logins_left = 1000
        self.logins_reset_after = 86_400.0
        self.identified = []
        """The body of each login."""
        self.resumes = 0
        self.closed_with = []
        """The code with which each connection ended."""
        self.reachable = True
        self.holding = None
        """An `asyncio.Event` that new connections wait for. `held` counts them."""
        self.held = 0
        self._sessions = {}

    @property
    def connected(self):
        return sum(s.socket is not None for s in self._sessions.values()) == self.shards

    def shard_of(self, guild):
        return (guild.id >> 22) % self.shards if guild else 0

    def send(self, guild, event, data):
        """An event waits for a dropped session to resume, and is lost if there is no session."""
        if session := self._sessions.get(self.shard_of(guild)):
            session.send(event, data)

    async def drop(self, code=4000, resumable=True):
        sockets = [s.socket for s in self._sessions.values() if s.socket is not None]
        for session in self._sessions.values():
            session.socket = None
        if not resumable:
            self._sessions.clear()
        await asyncio.gather(*(socket.close(code=code) for socket in sockets))

    async def serve(self, request):
        if not self.reachable:
            raise web.HTTPServiceUnavailable
        if self.holding:
            self.held += 1
            self.world.notify()
            await self.holding.wait()
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        outbox = asyncio.Queue()
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(frame.json(), socket, outbox, f"ws://{request.host}/gateway")
        finally:
            writer.cancel()
            for session in self._sessions.values():
                if session.socket is socket:
                    session.socket = None
            self.closed_with.append(socket.close_code)
            self.world.notify()
        return socket

    async def _hear(self, frame, socket, outbox, url):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": ACK, "d": None}))
        elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
            await socket.close(code=4004)
        elif op == IDENTIFY and data["intents"] & PRIVILEGED:
            await socket.close(code=4014)
        elif op == IDENTIFY:
            self._identify(data, socket, outbox, url)
        elif op == RESUME:
            self._resume(data, socket, outbox)
        self.world.notify()

    def _identify(self, data, socket, outbox, url):
        self.identified.append(data)
        self.logins_left -= 1
        shard, bot = data.get("shard", [0, 1]), self.world.bot
        session = self._sessions[shard[0]] = Session(str(self.world.new_id()))
        session.socket, session.outbox = socket, outbox
        guilds = [g for g in self.world.guilds.values() if self.shard_of(g) == shard[0]]
        ready = {
            "v": 10,
            "user": payloads.user(bot),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": url,
            "shard": shard,
            "application": {"id": str(bot.id), "flags": 0},
        }
        session.send("READY", ready)
        for guild in guilds:
            session.send("GUILD_CREATE", payloads.guild(guild, bot))

    def _resume(self, data, socket, outbox):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.recent[0][0] > data["seq"] + 1:
            outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return
        self.resumes += 1
        session.socket, session.outbox = socket, outbox
        for sequence, frame in session.recent:
            if sequence > data["seq"]:
                outbox.put_nowait(frame)
        session.send("RESUMED", {})


async def _write(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
