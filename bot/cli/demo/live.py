"""simcord, made to run in real time.

It is built for tests: its clock stands still, it waits until the bot has nothing left to do, and
its page changes only when asked. These subclasses reach into it, so its version is pinned.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any, NamedTuple

import discord
from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer
from tzlocal import get_localzone_name

from bot.records.pace import DAY, HOUR
from locales import N_, _, speaking, spoken

TAP_TIMEOUT = 3
"""How long a tap waits for the bot. What the bot does later shows up by itself."""

_STEPS = {HOUR: N_("Let an hour pass"), DAY: N_("Let a day pass")}
_ADDITIONS = {"/app.js": ("scroll.js", "clock.js"), "/preview.css": ("page.css",)}


class LiveEnv(Env):
    def __init__(self, bot: discord.Client, name: str, language: str = "en") -> None:
        super().__init__(bot, shard_count=1, settle_timeout=600)
        self._ahead = timedelta()
        self.locale = "en-GB" if language == "en" else language.replace("_", "-")
        emit, visible_commands = self.backend.emit, self.backend.visible_commands

        def in_language(event: str, payload: Any, *rest: Any, **options: Any) -> Any:
            """simcord's people all speak English."""
            if event == "INTERACTION_CREATE" and language != "en":
                payload = payload | {"locale": self.locale}
            return emit(event, payload, *rest, **options)

        def in_picker(**asker: Any) -> Any:
            """And its picker shows no translations."""
            return _translated(visible_commands(**asker), self.locale)

        vars(self.backend).update(emit=in_language, visible_commands=in_picker)
        self.backend.bot_user.name = name
        self._catch_up()

    async def tick(self) -> None:
        """Move the clock to the present, and start whatever is due by then."""
        self._catch_up()
        await self._settle_internal(timeout=0)

    async def let_pass(self, seconds: int) -> None:
        """The bot does all that falls due on the way, and the clock runs on from there."""
        await self.advance_time(seconds)
        self._ahead = self.now() - datetime.now(UTC)

    def _catch_up(self) -> None:
        behind = datetime.now(UTC) + self._ahead - self.now()
        self.backend.advance_clock(max(0, behind.total_seconds()))

    async def _settle_internal(self, *, timeout: float | None = None, **_rest: Any) -> None:  # noqa: ASYNC109
        with suppress(TimeoutError):
            await super()._settle_internal(timeout=TAP_TIMEOUT if timeout is None else timeout)


def _translated(part: Any, locale: str) -> Any:
    if isinstance(part, list):
        return [_translated(each, locale) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        key: (part.get(f"{key}_localizations") or {}).get(locale) or _translated(value, locale)
        for key, value in part.items()
    }


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for addition in _ADDITIONS.get(request.path, ()):
            response.text += (files("bot.cli.demo") / addition).read_text(encoding="utf-8")
        return response


class _Shown(NamedTuple):
    components: str
    since: int
    """The page's revision from which the message has looked like this."""


class LivePage(Preview):
    def __init__(
        self,
        env: LiveEnv,
        channel: ChannelHandle,
        players: tuple[MemberActor, ...],
        port: int,
        locale: str = "en-GB",
    ) -> None:
        super().__init__(
            env,
            channel,
            players,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale if locale in self._LOCALES else "en-GB",
            timezone=_local_zone(),
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._live_env, self._server = env, _Server(self, port)
        self._one_action = asyncio.Lock()
        self._heard: dict[str, int] = {}
        self._shown: dict[str, dict[str, _Shown]] = {}

    def follow(self) -> None:
        """Bring each open page up to date, if anything has happened since it was drawn."""
        for page in list(self._pages.values()):
            behind = self._heard.get(page.id) != len(self.env.backend.transcript)
            if behind and page is not self._python and page.id in self._pages:
                self._publish(page, reason="refresh")

    def viewer_ids(self) -> set[int]:
        """Of those whom an open page shows, or else of whom the first one will."""
        pages = [page for page in self._pages.values() if page is not self._python]
        return {page.viewer.id for page in pages} or {self.viewers[0].id}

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
            if isinstance(body, Mapping) and body.get("kind") == "clock":
                return await self._clock(body.get("seconds"))
            if isinstance(body, Mapping) and isinstance(
                seen := body.get("published_revision"), int
            ):
                tapped = self._shown[page.id].get(str(body.get("target_id")))
                if tapped is None or tapped.since <= seen:
                    body = {**body, "published_revision": page.revision}
            return await super()._action(context_id, body)

    async def _clock(self, seconds: object) -> dict[str, Any]:
        """For `clock.js`, which is answered with its buttons."""
        if isinstance(seconds, int) and seconds in _STEPS:
            await self._live_env.let_pass(seconds)
            self._heard.clear()  # The times that a page shows have moved, if nothing else has.
            self.follow()
        with speaking(spoken(self.locale)):
            return {str(step): _(label) for step, label in _STEPS.items()}


def _local_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"
