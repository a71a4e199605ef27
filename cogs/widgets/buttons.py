"""Buttons that several features offer."""

from functools import partial

from bot.tables import lobby, lobby_seats
from bot.tables.loaded import LoadedTable
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button
from locales import _


def rules_button(key: str, table_id: int) -> Button:
    return Button(_("Rules"), Verb.RULES(key, 0, table=table_id))


def play_my_turns() -> Button:
    return Button(_("Play my turns"), Verb.QUEUE(), "primary", "▶️")


def to_do_button() -> Button:
    return Button(_("To do"), Verb.QUEUE())


def skip_button(table_id: int) -> Button:
    return Button(_("Skip"), Verb.SKIP(table=table_id), emoji="⏭️")


def companion_buttons(loaded: LoadedTable) -> list[Button]:
    table, buttons = loaded.table, []
    if not lobby.may_change_companions(loaded):
        return []
    route = partial(Verb.COMPANION, table=table.id, decision=len(table.players))
    most = loaded.game.seats_for(loaded.options)[-1]
    if len(table.players) < most if table.entries else lobby_seats.free_seats(loaded) > 0:
        buttons.append(Button(_("Add someone on this phone"), route("add"), emoji="👪"))
    if table.companions():
        buttons.append(Button(_("Remove an added seat"), route("remove")))
    return buttons


def plan_button(table_id: int) -> Button:
    return Button(_("Plan ahead"), Verb.PLAN(table=table_id))
