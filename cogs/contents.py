"""The words for each kind of message that the bot sends by itself."""

from dataclasses import replace

from bot.delivery import contents
from cogs.board.live_board import board_screen
from cogs.board.pings import digest_screen, ping_lines, reminder_screen, reminders_screen
from cogs.discord_io.message import MOST_CONTENT
from cogs.events.message import event_screen, news_screen
from cogs.kit.screen import Screen
from cogs.lobby.lobby_message import lobby_screen


def screen_for(content: contents.Content) -> Screen:
    match content:
        case contents.BoardContent(scene=scene):
            pings = "".join(f"{line}\n" for line in ping_lines(scene.sitting, content.pings))
            if scene.sitting.table.entries:
                screen = board_screen(scene, MOST_CONTENT - len(pings))
            else:
                screen = lobby_screen(scene.sitting)
            return replace(screen, text=pings + screen.text)
        case contents.LobbyContent():
            return lobby_screen(content.sitting)
        case contents.ReminderContent():
            return reminder_screen(content.sitting, content.ping, dms_closed=content.dms_closed)
        case contents.RemindersContent(mentioned=[user_id]):
            return reminders_screen(user_id, content.due)
        case contents.DigestContent(mentioned=[user_id]):
            return digest_screen(user_id, content.waiting)
        case contents.EventNewsContent():
            return news_screen(content)
        case contents.EventContent():
            return event_screen(content)
    raise TypeError(content)
