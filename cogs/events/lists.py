"""Events as `/tables`, `/history` and `/stats` tell of them."""

from bot.events import actions
from bot.events.standings import by_division, winners
from bot.records.people import Viewer
from bot.tables.service import Tables
from cogs.discord_io.verbs import Verb
from cogs.events.league import division_name
from cogs.events.message import label, link, progress, title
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
    choices = [Choice(label(e), Verb.EVENT(e.id), progress(e)) for e in events]
    return ["### " + _("Events"), *lines], [Menu(_("Open an event…"), choices)]


async def finished_menu(tables: Tables, sight: Viewer, user_id: int, game: str) -> list[Control]:
    choices = []
    for event in await actions.finished(tables, sight, user_id, game or None, MOST_CHOICES):
        number = event.number_of(user_id)
        places = [
            _("{place} of {players}", place=ordinal(line.rank), players=len(table))
            for table in by_division(event)
            for line in table
            if line.number == number
        ]
        if event.season and (index := event.season.division_of(number)) is not None:
            places.insert(0, division_name(index))
        emoji = "🏆" if number in winners(event) else FACES[event.game].emoji
        choices.append(
            Choice(label(event), Verb.EVENT(event.id), " · ".join(places) or None, emoji)
        )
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
