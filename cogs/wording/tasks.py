"""What a table wants of a person, in a line."""

from bot.people.queue import Task, Waiting
from cogs.kit.text import literal, shorten
from cogs.wording.tables import when
from locales import _, listing


def task_line(waiting: Waiting, user_id: int) -> str:
    table, until = waiting.loaded.table, when(waiting.until)
    match waiting.task:
        case _ if waiting.is_alone:
            return _("Your turn, whenever you like")
        case Task.TURN if table.seat_of(user_id) in table.overdue:
            return "⏰ " + _("Your turn was due {when}", when=until)
        case Task.TURN:
            return _("Your turn, due {when}", when=until)
        case Task.OFFER:
            return _("An offer to you, which lapses {when}", when=until)
        case Task.PROPOSAL:
            return "🗳️ " + _("A proposal to answer, which lapses {when}", when=until)
        case Task.LATE_PLAYER:
            names = listing(literal(shorten(table.players[s].name, 20)) for s in table.overdue)
            return "⏰ " + _("Time is up for {names}: you may choose what happens", names=names)
        case Task.INVITATION:
            return _("You are invited")
        case Task.START:
            return _("Ready for you to start")
        case Task.FIND_PLAYERS:
            return _("Short of players: invite someone, or fill it with computers")
