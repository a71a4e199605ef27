"""`/privacy`: what is stored about a person, and their export and deletion of it."""

import asyncio
import gzip

import msgspec

from bot.records.pace import DAY
from bot.records.people import KEPT_AFTER_REMOVAL
from bot.store import tables as stored
from bot.tables import privacy
from cogs.kit.screen import Button, Download, Route, Screen
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import counted
from rules.contract import Refusal

FILE_NAME = "tablebee-data.json"
_SURE = "sure"
_STORED = f"""## Your data
Tablebee stores, so that it can run your games:
- your Discord id, and your display name at each table
- your tables, with their server and channel, and every move and its time
- your results and ratings
- your reminder settings, time zone, quiet hours and absences

It reads no messages, and passes nothing on. It keeps your data until you delete it. If a server \
removes the bot, that server's games are deleted {KEPT_AFTER_REMOVAL // DAY} days later."""


@tapped("privacy")
async def show(tap: Tap) -> None:
    buttons = [
        Button("Export my data", Route("export"), emoji="📦"),
        Button("Delete my data…", Route("forget"), "danger"),
    ]
    await tap.reply(Screen(f"{_STORED}\n\n{_where_to_report(tap)}", controls=[buttons]))


@tapped("export")
async def export(tap: Tap) -> None:
    data = await privacy.export(tap.bot.tables, tap.user.id)
    limit = tap.interaction.filesize_limit
    download = await asyncio.to_thread(_as_file, data, limit)
    if len(download.data) > limit:
        raise Refusal(f"Your data is too large a file for Discord. {_where_to_report(tap)}")
    text = "Here is your data, from every server. Of a running game, it has only your own view."
    await tap.add(Screen(text, download=download))


@tapped("forget")
async def forget(tap: Tap) -> None:
    if tap.route.arg != _SURE:
        await _ask_if_sure(tap)
        return
    await privacy.forget(tap.bot.tables, tap.user.id)
    await tap.reply(Screen("Your data is deleted. If you play again, you start afresh."))


async def _ask_if_sure(tap: Tap) -> None:
    async with tap.bot.store.reading() as db:
        seats = await stored.count_for(db, tap.user.id)
    lines = [
        "## Delete your data?",
        "This covers every server, and cannot be undone.",
        "- Your results, ratings, settings and games in DMs are deleted.",
        f"- Other games stay, with you as “{privacy.FORMER_PLAYER}”.",
        "- Old messages and threads in Discord keep your name. Moderators can remove them.",
    ]
    if seats:
        lines.append(f"- You leave {counted(seats, 'open table')}, where the others play on.")
    buttons = [
        Button("Delete everything", Route("forget", arg=_SURE), "danger"),
        Button("Keep my data", Route("privacy")),
    ]
    await tap.reply(Screen("\n".join(lines), controls=[buttons]))


def _where_to_report(tap: Tap) -> str:
    contact = tap.bot.settings.contact or "ask this server's moderators who runs the bot."
    return f"**To report a problem:** {contact}"


def _as_file(data: object, limit: int) -> Download:
    json = msgspec.json.format(msgspec.json.encode(data))
    if len(json) <= limit:
        return Download(FILE_NAME, json)
    return Download(f"{FILE_NAME}.gz", gzip.compress(json))
