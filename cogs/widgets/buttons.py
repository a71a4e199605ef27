"""Buttons that several features offer."""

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
