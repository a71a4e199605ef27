"""Every module that has a `@tapped` function. Importing one makes its controls work."""

# ruff: noqa: F401

import cogs.club.history
import cogs.club.leaderboard
import cogs.club.log
import cogs.club.open_tables
import cogs.club.puzzle
import cogs.club.replay
import cogs.club.review
import cogs.club.settings
import cogs.club.share
import cogs.events.command
import cogs.events.night_taps
import cogs.events.organising
import cogs.events.taps
import cogs.lobby.companion_taps
import cogs.lobby.lobby_taps
import cogs.lobby.menu
import cogs.me.away
import cogs.me.privacy
import cogs.me.queue
import cogs.me.quiet
import cogs.me.reminders
import cogs.me.turns
import cogs.me.zone_taps
import cogs.table.board_and_help
import cogs.table.more
import cogs.table.ping_taps
import cogs.table.plan_ahead
import cogs.table.play
import cogs.table.rulebook
import cogs.table.seat_taps
import cogs.table.vote_taps
import cogs.widgets.confirm
import cogs.widgets.moment_picker
