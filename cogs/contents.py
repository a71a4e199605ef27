"""The words for each kind of message that the bot sends by itself."""

from dataclasses import replace

from bot.delivery import contents
from bot.records.event import Stage
from cogs.board.live_board import board_screen
from cogs.board.pings import digest_screen, ping_lines, reminder_screen, reminders_screen
from cogs.club.puzzle import post_screen
from cogs.events.league import league_screen
from cogs.events.message import event_screen, news_screen
from cogs.kit.screen import Screen
from cogs.lobby.lobby_message import lobby_screen


def screen_for(content: contents.Content) -> Screen:
    match content:
        case contents.BoardContent(facts=facts):
            pings = "".join(f"{line}\n" for line in ping_lines(facts.loaded, content.pings))
            if facts.loaded.table.entries:
                return board_screen(facts, pings)
            screen = lobby_screen(facts.loaded)
            return replace(screen, text=pings + screen.text)
        case contents.LobbyContent():
            return lobby_screen(content.loaded)
        case contents.ReminderContent():
            return reminder_screen(content.loaded, content.ping, dms_closed=content.dms_closed)
        case contents.RemindersContent(mentioned=[user_id]):
            return reminders_screen(user_id, content.due)
        case contents.DigestContent(mentioned=[user_id]):
            return digest_screen(user_id, content.waiting)
        case contents.EventNewsContent():
            return news_screen(content)
        case contents.EventContent(event=e) if e.season and e.stage is not Stage.CALLED_OFF:
            return league_screen(content, e.season)
        case contents.EventContent():
            return event_screen(content)
        case contents.PuzzleContent():
            return post_screen(content)
    raise TypeError(content)
