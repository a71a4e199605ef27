"""The loopback Discord itself: the way of a request, and the record of them all."""

import asyncio
import json
import re
import time
from collections import OrderedDict
from functools import partial

from aiohttp import web

from tests.loopback import answers, errors, openapi  # noqa: F401 (answers registers its routes)
from tests.loopback.errors import Refused
from tests.loopback.faults import Faults
from tests.loopback.model import ADMINISTRATOR, USUAL, Request, User
from tests.loopback.people import Person
from tests.loopback.rest import ROUTES
from tests.loopback.world import World

API = "/api/v10"
_FILE = re.compile(r'name="files\[(\d+)]"; filename="(.*)"')


class Discord(World):
    """Serves while it is entered. Leaving it fails if the bot sent anything malformed."""

    def __init__(self, keep_pictures=False, keep_bodies=True, seed=0):
        super().__init__(keep_pictures)
        self.keep_bodies = keep_bodies
        self.faults = Faults(seed)
        self.requests = []
        self.mistakes = []
        self.dms = {}
        self.nonces = OrderedDict()
        self._samples = {}
        self._unanswered = set()

    async def __aenter__(self):
        app = web.Application(client_max_size=100 * 1024 * 1024)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/", self.gateway.serve)
        for name in ROUTES:
            method, path = name.split()
            app.router.add_route(method, API + path, partial(self._serve, name))
        app.router.add_route("*", "/{path:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, kind, error, traceback):
        await self.gateway.drop()
        await self._runner.cleanup()
        self.mistakes += filter(None, (openapi.problem(*s) for s in self._samples.values()))
        if error and self.mistakes:
            error.add_note("\n".join(self.mistakes))
        assert error or not self.mistakes, "\n".join(self.mistakes)

    def person(self, name, moderator=False):
        user = User(self.new_id(), name, ADMINISTRATOR if moderator else USUAL)
        self.users[user.id] = user
        return Person(self, user)

    def expire_tokens(self):
        """As if a quarter of an hour had passed since every command and tap so far."""
        for interaction in self.interactions.values():
            interaction.expired = True

    def calls(self, route):
        """The requests whose route starts like this."""
        return [request for request in self.requests if request.route.startswith(route)]

    async def _unknown(self, request):
        self.mistakes.append(f"The loopback has no route for {request.method} {request.path}")
        return _response({"code": 0, "message": "404: Not Found"}, 404)

    async def _serve(self, route, request):
        record = Request(time.monotonic(), route, request.path.removeprefix(API))
        arguments = dict(request.match_info)
        if request.method not in ("GET", "DELETE"):
            try:
                body, uploads = await _read(request)
            except ConnectionError:  # The bot was killed halfway through an upload.
                return web.Response(status=400)
            arguments |= {"body": body, "uploads": uploads}
            self._note(record, body, uploads)
        self.requests.append(record)
        fault = self.faults.strike(request.method, record.path)
        if fault.hang_up and request.transport:
            request.transport.abort()
            return web.Response()

        await asyncio.sleep(self.faults.latency / 2 + record.uploaded / self.faults.upload_rate)
        headers = {}
        try:
            if record.limited:
                if request.headers.get("Authorization") != f"Bot {self.gateway.token}":
                    raise Refused(*errors.UNAUTHORISED)
                self.faults.count(now := time.monotonic())
                if route.endswith(("/messages", "/messages/{message_id}")):
                    headers = self.faults.count_in_channel(route, int(arguments["channel_id"]), now)
            if fault.lose_reply or not fault.refusal:
                answer = ROUTES[route](self, **arguments)
            if fault.refusal:
                raise fault.refusal.with_traceback(None)
            response = web.Response(status=204) if answer is None else _response(answer)
            response.headers.update(headers | fault.headers)
        except Refused as refusal:
            record.code = refusal.code
            # Whoever never heard that an acknowledgement arrived may send it again.
            excused = refusal is fault.refusal or record.path in self._unanswered
            if refusal.code in errors.MISTAKES and not excused:
                self.mistakes.append(f"{route}: {refusal}")
            response = _response(refusal.body, refusal.status, refusal.headers)
        except Exception as error:
            self.mistakes.append(f"The loopback could not serve {route}: {error!r}")
            raise
        await asyncio.sleep(self.faults.latency / 2 + fault.delay)

        record.status, record.answered_at = response.status, time.monotonic()
        self.notify()
        if fault.lose_reply and record.path.endswith("/callback"):
            self._unanswered.add(record.path)
        if fault.lose_reply and not fault.refusal and request.transport:
            request.transport.abort()
        return response

    def _note(self, record, body, uploads):
        record.uploaded = sum(len(data) for _, data in uploads.values())
        if self.keep_bodies:
            record.body = body
        if body is not None and openapi.description():
            self._samples.setdefault(openapi.kind_of(record.route, body), (record.route, body))


async def _read(request):
    """The JSON of a request, and its files as {index: (name, bytes)}."""
    whole = await request.read()
    _, _, boundary = request.headers.get("Content-Type", "").partition("form-data; boundary=")
    if not boundary:
        return json.loads(whole or "null"), {}
    # Split by hand: aiohttp's reader is slow, and the benchmarks share their cores with this.
    body, uploads = {}, {}
    for part in (b"\r\n" + whole).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        if file := _FILE.search(head.decode()):
            uploads[int(file[1])] = file[2], data
        elif b'name="payload_json"' in head:
            body = json.loads(data)
    return body, uploads


def _response(data, status=200, headers=None):
    # discord.py takes an answer for text if its content type names a charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")
