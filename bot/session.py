"""The HTTP session beneath discord.py, made for five requests and two pictures a move."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf
from typing import Any

import aiohttp
import discord

from bot import pacing
from bot.store.database import as_json

_OWN = "_HTTPClient__session"
_QUOTED = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


def lighten_requests(client: discord.Client) -> None:
    """Once it has logged in. A simulated Discord has no session."""
    if session := vars(client.http)[_OWN]:
        vars(client.http)[_OWN] = _Session(session)
        vars(discord.utils)["_to_json"] = as_json  # Several times as fast as its own.


class _Session:
    """It keeps the limits of `pacing.paced` without aiohttp's tracing, which is slow.

    All but `request` is left to discord.py's own session, which also owns the connections.
    """

    def __init__(self, own: aiohttp.ClientSession) -> None:
        self._own, self._pacer = own, pacing.Pacer()
        self._untraced = aiohttp.ClientSession(
            connector=own.connector,
            connector_owner=False,
            cookie_jar=own.cookie_jar,
            timeout=aiohttp.ClientTimeout(pacing.PATIENCE, ceil_threshold=inf),
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)

    @asynccontextmanager
    async def request(
        self, method: str, url: str, *, data: object = None, **options: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        await self._pacer.wait(url)
        body = _in_one_piece(data) if isinstance(data, aiohttp.FormData) else data
        async with self._untraced.request(method, url, data=body, **options) as answer:
            self._pacer.heed(answer)
            yield answer


def _in_one_piece(form: aiohttp.FormData) -> aiohttp.BytesPayload:
    """aiohttp would make an object of each part, and write to the socket three times for it."""
    boundary = secrets.token_hex(16)
    pieces: list[bytes] = []
    for names, headers, value in form._fields:
        named = "".join(f'; {key}="{name.translate(_QUOTED)}"' for key, name in names.items())
        head = [f"--{boundary}", f"Content-Disposition: form-data{named}"]
        head += [f"{key}: {header}" for key, header in headers.items()]
        content = value.encode() if isinstance(value, str) else value.read()
        pieces += "\r\n".join([*head, ""]).encode(), content
    body = b"\r\n".join([*pieces, f"--{boundary}--\r\n".encode()])
    return aiohttp.BytesPayload(body, content_type=f"multipart/form-data; boundary={boundary}")
