"""`/privacy`: what is stored about a person, and their export and deletion of it."""

from bot.host import orders
from bot.people import privacy
from bot.records.pace import DAY
from bot.records.people import KEPT_AFTER_REMOVAL
from cogs.discord_io.limits import EXPORTS
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Sure, Verb
from cogs.kit.screen import Button, Download, Screen
from cogs.widgets.confirm import SURE, confirm
from locales import _, ngettext
from rules.contract import Refusal

FILE_NAME = "tablebee-data.json"
_PIECE = 4_000_000
"""Bytes of an export that are held at once."""


@tapped(Verb.PRIVACY)
async def show(tap: Tap) -> None:
    stored = _(
        "## Your data\n"
        "Tablebee stores, so that it can run your games:\n"
        "- your Discord id, and your display name at each table and event\n"
        "- your tables, with their server and channel, and every move and its time\n"
        "- your results, ratings, reviews and tries at puzzles\n"
        "- your reminder settings, language, time zone, quiet hours and absences\n\n"
        "It reads no messages, and passes nothing on. It keeps your data until you delete it. "
        "If a server removes the bot, that server's games are deleted {days} days later.",
        days=KEPT_AFTER_REMOVAL // DAY,
    )
    backups = _(
        "Once you delete your data, the bot's own backups may hold it for up to {copies} days. "
        "Your id alone is kept for {days} days, so that restoring a backup does not bring it back.",
        copies=tap.bot.settings.copies_kept_for // DAY,
        days=tap.bot.settings.deletions_remembered_for // DAY,
    )
    buttons = [
        Button(_("Export my data"), Verb.EXPORT(), emoji="📦"),
        Button(_("Delete my data…"), Verb.FORGET(), "danger"),
    ]
    contact = tap.bot.settings.contact or _("ask this server's moderators who runs the bot.")
    report = _("**To report a problem:** {contact}", contact=contact)
    await tap.reply(Screen(f"{stored}\n\n{backups}\n\n{report}", controls=[buttons]))


@tapped(Verb.EXPORT, leisure=True)
async def export(tap: Tap) -> None:
    tap.bot.limits.spend(tap.user.id, EXPORTS)
    text = _("Here is your data, from every server. Of a running game, it has only your own view.")
    size, name, number = min(_PIECE, tap.interaction.filesize_limit), FILE_NAME, 1
    async with tap.bot.exports.turn(tap.interaction.guild_id, tap.user.id):
        async for piece in privacy.export_in_pieces(tap.bot.tables, tap.user.id, size):
            if await tap.add(Screen(text, download=Download(name, piece))) is None:
                raise Refusal(
                    "Discord did not take the file {name}. Try again later, or type `/privacy` "
                    "in a DM with me.",
                    name=name,
                )
            number += 1
            name = FILE_NAME.replace(".", f"-{number}.")
            text = _("Your data, part {number}.", number=number)


@tapped(Verb.FORGET, leisure=True)
async def forget(tap: Tap, sure: Sure = None) -> None:
    if not sure:
        await _ask_if_sure(tap)
        return
    await orders.forget(tap.bot.tables, tap.user.id)
    await tap.reply(Screen(_("Your data is deleted. If you play again, you start afresh.")))


async def _ask_if_sure(tap: Tap) -> None:
    text = _(
        "## Delete your data?\n"
        "This covers every server, and cannot be undone.\n"
        "- Your results, ratings, settings and games in DMs are deleted.\n"
        "- Other games and events stay, with you as “{name}”.\n"
        "- Old messages and threads in Discord keep your name. Moderators can remove them.",
        name=_(privacy.FORMER_PLAYER),
    )
    if seats := await privacy.seats_held(tap.bot.tables, tap.user.id):
        text += "\n- " + ngettext(
            "You leave {count} open table, where the others play on.",
            "You leave {count} open tables, where the others play on.",
            seats,
        )
    keep = Button(_("Keep my data"), Verb.PRIVACY())
    await confirm(tap, text, (_("Delete everything"), Verb.FORGET(SURE)), back=keep)
