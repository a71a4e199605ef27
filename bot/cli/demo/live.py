"""simcord, made to run in real time.

It is built for tests: its clock stands still, it waits until the bot has nothing left to do, and
its page changes only when asked. These subclasses reach into it, so its version is pinned.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any, NamedTuple

import discord
from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer
from tzlocal import get_localzone_name

TAP_TIMEOUT = 3
"""How long a tap waits for the bot. What the bot does later shows up by itself."""

_ADDITIONS = {"/app.js": "scroll.js", "/preview.css": "page.css"}


class LiveEnv(Env):
    def __init__(self, bot: discord.Client, name: str, language: str = "en") -> None:
        super().__init__(bot, shard_count=1, settle_timeout=600)
        emit = self.backend.emit

        def in_language(event: str, payload: Any, *rest: Any, **options: Any) -> Any:
            """simcord's people all speak English."""
            if event == "INTERACTION_CREATE" and language != "en":
                payload = payload | {"locale": language.replace("_", "-")}
            return emit(event, payload, *rest, **options)

        vars(self.backend)["emit"] = in_language
        self.backend.bot_user.name = name
        self._catch_up()

    async def tick(self) -> None:
        """Move the clock to the present, and start whatever is due by then."""
        self._catch_up()
        await self._settle_internal(timeout=0)

    def _catch_up(self) -> None:
        self.backend.advance_clock(max(0, (datetime.now(UTC) - self.now()).total_seconds()))

    async def _settle_internal(self, *, timeout: float | None = None, **_: Any) -> None:  # noqa: ASYNC109
        with suppress(TimeoutError):
            await super()._settle_internal(timeout=TAP_TIMEOUT if timeout is None else timeout)


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text += (files("bot.cli.demo") / addition).read_text(encoding="utf-8")
        return response


class _Shown(NamedTuple):
    components: str
    since: int
    """The page's revision from which the message has looked like this."""


class LivePage(Preview):
    def __init__(
        self, env: Env, channel: ChannelHandle, players: tuple[MemberActor, ...], port: int
    ) -> None:
        super().__init__(
            env,
            channel,
            players,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-GB",
            timezone=_local_zone(),
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._one_action = asyncio.Lock()
        self._heard: dict[str, int] = {}
        self._shown: dict[str, dict[str, _Shown]] = {}

    def follow(self) -> None:
        """Bring each open page up to date, if anything has happened since it was drawn."""
        for page in list(self._pages.values()):
            behind = self._heard.get(page.id) != len(self.env.backend.transcript)
            if behind and page is not self._python and page.id in self._pages:
                self._publish(page, reason="refresh")

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Put no message in focus: the page would scroll to its top, away from the controls."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._advance_presentation_time()
        super()._publish(page, reason=reason)
        self._heard[page.id] = len(self.env.backend.transcript)
        before, shown = self._shown.get(page.id, {}), {}
        for message in self.env.backend.messages.get(self.channel.id, {}).values():
            now = _Shown(repr(message.components), page.revision)
            was = before.get(str(message.id), now)
            shown[str(message.id)] = was if was.components == now.components else now
        self._shown[page.id] = shown

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """simcord drops a tap if anything on the page has changed. Only its own message counts."""
        async with self._one_action:
            self.follow()
            page = self._get_page(context_id)
            if isinstance(body, Mapping) and isinstance(
                seen := body.get("published_revision"), int
            ):
                tapped = self._shown[page.id].get(str(body.get("target_id")))
                if tapped is None or tapped.since <= seen:
                    body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)


def _local_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"
