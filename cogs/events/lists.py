"""Events as `/tables`, `/history` and `/stats` tell of them."""

from bot.events import actions
from bot.events.standings import standings, winners
from bot.records.people import Viewer
from bot.tables.service import Tables
from cogs.discord_io.verbs import Verb
from cogs.events.message import link, progress, title
from cogs.kit.screen import MOST_CHOICES, Choice, Control, Menu
from cogs.kit.text import ordinal
from cogs.wording.tables import FACES
from locales import _, ngettext


async def running(tables: Tables, sight: Viewer) -> tuple[list[str], list[Control]]:
    """Lines, and a menu."""
    if not (events := await actions.running(tables, sight)):
        return [], []
    lines = [
        f"{FACES[event.game].emoji} **{title(event)}**\n-# "
        + " · ".join([_("[Go to the event]({link})", link=link(event)), progress(event)])
        for event in events
    ]
    choices = [Choice(e.name or title(e), Verb.EVENT(e.id), progress(e)) for e in events]
    return ["### " + _("Events"), *lines], [Menu(_("Open an event…"), choices)]


async def finished_menu(tables: Tables, sight: Viewer, user_id: int, game: str) -> list[Control]:
    choices = []
    for event in await actions.finished(tables, sight, user_id, game or None, MOST_CHOICES):
        number, table = event.number_of(user_id), standings(event)
        places = [
            _("{place} of {players}", place=ordinal(line.rank), players=len(table))
            for line in table
            if line.number == number
        ]
        label = event.name or title(event)
        emoji = "🏆" if number in winners(event) else FACES[event.game].emoji
        choices.append(Choice(label, Verb.EVENT(event.id), "".join(places) or None, emoji))
    return [Menu(_("Finished events…"), choices)] if choices else []


async def title_lines(tables: Tables, sight: Viewer, user_id: int) -> list[str]:
    titles, nights = await actions.titles(tables, sight, user_id)
    lines = []
    if titles:
        lines.append(
            ngettext("🏆 {count} title as Champion", "🏆 {count} titles as Champion", titles)
        )
    if nights:
        lines.append(ngettext("🌙 {count} game night won", "🌙 {count} game nights won", nights))
    return lines
