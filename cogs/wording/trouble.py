"""Why a table cannot be shown, in words."""

from collections.abc import Iterable

from bot.records.messages import LiveMessage
from bot.records.table import Table
from bot.tables.trouble import DELETED, LACKING, LOCKED, PRIVATE, REFUSED
from locales import N_, _, listing

# Translators: As Discord's settings spell them.
_PERMISSIONS = {
    "read_messages": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
}


def permissions_named(flags: Iterable[str]) -> str:
    return listing(f"**{_(_PERMISSIONS.get(f, f.replace('_', ' ').title()))}**" for f in flags)


def explained(table: Table) -> str:
    return explained_at(table.messages, table.messages.place_id)


def explained_at(shown: LiveMessage, place_id: int) -> str:
    cause, *details = shown.trouble.split(" ")
    place = f"<#{place_id}>"
    if cause == DELETED:
        return _("Its channel or thread has been deleted.")
    if cause == LOCKED:
        return _("Its thread is locked, and a moderator would have to unlock it.")
    if cause == PRIVATE:
        return _(
            "I am not in the private thread {place}. Mention me there to let me in.", place=place
        )
    if cause == REFUSED:
        return _(
            "Discord refuses my messages in {place} (error {code}).", place=place, code=details[0]
        )
    if cause == LACKING:
        return _(
            "I need {permissions} in {place}.", permissions=permissions_named(details), place=place
        )
    return shown.trouble  # Format 1 stored the sentence.
