"""The lobby's message and its controls."""

from collections.abc import Iterator

from bot.records.pace import Pace
from bot.records.table import Status, Table
from bot.tables import agenda, lengths, lobby, lobby_seats
from bot.tables.loaded import LoadedTable
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Choice, Control, Link, Menu, PeopleMenu, Route, Screen
from cogs.widgets.buttons import companion_buttons, rules_button
from cogs.wording.results import result_line
from cogs.wording.tables import FACES, LEVELS, PACES, link_to_place, names_at, on_whose_phone, when
from locales import N_, _, listing, ngettext
from rules.contract import Level, Seat

_ADD = {
    Level.EASY: (N_("Add computer: easy"), N_("Makes mistakes")),
    Level.NORMAL: (N_("Add computer: normal"), N_("Plays a sound game")),
    Level.HARD: (N_("Add computer: hard"), N_("Thinks ahead")),
}
_COMPUTERS = {
    Level.EASY: N_("easy computer"),
    Level.NORMAL: N_("normal computer"),
    Level.HARD: N_("hard computer"),
}


def lobby_screen(loaded: LoadedTable) -> Screen:
    table, face = loaded.table, FACES[loaded.table.game]
    lines = [f"## {face.emoji} {face.title}"]
    if table.status is Status.LOBBY:
        lines += [_(face.pitch), *seat_lines(loaded), *_state(loaded), _terms(loaded)]
        lines += [f"-# {length}"] if (length := _length(loaded)) else []
        controls = [_buttons(loaded), companion_buttons(loaded), *computer_menu(loaded)]
        return Screen("\n".join(lines), face.cover(), controls, people=_invitations(loaded))
    if not table.entries:
        if table.status is Status.EXPIRED:
            text = _("This **{game}** lobby is closed: nobody started it.", game=face.title)
        else:
            text = _("This **{game}** lobby is closed: it was given up.", game=face.title)
        return Screen(f"{face.emoji} {text}")
    names = names_at(table)
    lines.append(listing(names[seat] for seat in range(len(table.players))))
    lines.append(_("The game is under way.") if table.is_open else result_line(loaded))
    buttons = []
    if table.messages.lobby and table.messages.lobby.channel_id != table.messages.place_id:
        buttons.append(Button(_("Go to the game"), Link(link_to_place(table))))
    elif table.is_open:
        buttons.append(Button(_("Bring the board down"), Verb.BOARD(table=table.id)))
    return Screen("\n".join(lines), face.cover(), [buttons])


def teams_in(loaded: LoadedTable) -> dict[Seat, int]:
    """Each seat's team, counted from 1; nothing if there are none."""
    seats = lobby_seats.size(loaded)
    teams = loaded.game.teams(seats, loaded.options)
    numbered = {seat: number for number, team in enumerate(teams, 1) for seat in team}
    return numbered if 1 < len(teams) < seats else {}


def seat_lines(loaded: LoadedTable) -> Iterator[str]:
    table, names = loaded.table, names_at(loaded.table)
    teams = teams_in(loaded)
    for seat, player in lobby_seats.seated(table).items():
        notes = [names[seat]]
        if player.user_id == table.host_id:
            notes.append(_("host"))
        if player.is_computer:
            notes.append(_(_COMPUTERS[player.level]))
        if player.phone_of:
            notes.append(on_whose_phone(table, player.phone_of))
        if seat in teams:
            notes.append(_("team {number}", number=teams[seat]))
        if seat == table.first:
            notes.append(_("starts"))
        yield " · ".join(notes)


def computer_menu(loaded: LoadedTable) -> list[Control]:
    table = loaded.table

    def route(verb: Verb, level: Level) -> Route:
        # New values clear the menu's last choice, so that the same level can be chosen again.
        return verb(level, table=table.id, decision=len(table.players))

    choices = []
    if lobby_seats.free_seats(loaded) > 0:
        choices += [
            Choice(_(label), route(Verb.ADD_COMPUTER, level), _(about), "🤖")
            for level, (label, about) in _ADD.items()
        ]
    prompt = _("Add computer") if choices else _("Remove computer")
    choices += [
        Choice(
            _("Remove computer: {level}", level=_(LEVELS[level])),
            route(Verb.REMOVE_COMPUTER, level),
            emoji="✖️",
        )
        for level in dict.fromkeys(p.level for p in table.players if p.is_computer)
    ]
    return [Menu(prompt, choices)] if choices else []


def decline_button(table: Table) -> Button:
    return Button(_("Decline"), Verb.LEAVE_LOBBY("invitation", table=table.id))


def fill_button(table: Table) -> Button:
    return Button(_("Fill with computers and start"), Verb.FILL(table=table.id), emoji="🤖")


def _state(loaded: LoadedTable) -> Iterator[str]:
    table = loaded.table
    fewest, taken = loaded.game.seats_for(loaded.options)[0], len(table.players)
    if table.invited:
        yield _("Invited: {names}", names=listing(f"<@{user_id}>" for user_id in table.invited))
    if table.seating:
        yield _("A rematch: colours and teams stay, and the first move passes on.")
    if table.wanted:
        yield ngettext(
            "Starts by itself when {count} more player joins.",
            "Starts by itself when {count} more players join.",
            table.wanted - taken,
        )
    elif taken < fewest:
        yield ngettext(
            "Needs {count} more player: join, or add a computer.",
            "Needs {count} more players: join, or add a computer.",
            fewest - taken,
        )
    elif room := lobby_seats.size(loaded) - taken:
        yield _("Ready for the host to start, with room for {count} more.", count=room)
    else:
        yield _("Every seat is taken. The host can start.")
    if (
        len(table.people) > 1
        and (at := lobby_seats.anyone_starts_at(loaded))
        and not table.warned_at
    ):
        yield "-# " + _("From {time}, anyone seated can start it.", time=when(at, "f"))


def _terms(loaded: LoadedTable) -> str:
    table = loaded.table
    if loaded.game.cooperative:
        rated = ""
    elif table.hints:
        rated = _("Unrated: hints are on")
    else:
        rated = _("Rated") if lobby.all_are_people(table) else _("Unrated: a computer plays")
    variant = FACES[table.game].variant(loaded.options)
    closes = _("Closes {when} unless started", when=when(agenda.closes_at(loaded)))
    return "-# " + " · ".join(filter(None, [variant, _(PACES[table.pace]), rated, closes]))


def _length(loaded: LoadedTable) -> str:
    """At the size that it would start with, if people take the seats that are needed."""
    table, game = loaded.table, loaded.game
    fewest = max(2, game.seats_for(loaded.options)[0])
    seats = table.wanted or max(fewest, len(table.players) + len(lobby_seats.held(loaded)))
    computers = len(table.players) - len(table.people)
    if seats not in game.waits:
        return ""
    if table.pace is Pace.LIVE:
        count = lengths.minutes(game, seats, FACES[table.game].minutes)
        text = _("A game of {seats} takes about {count} minutes.", seats=seats, count=count)
        return text if count else ""
    days = lengths.days(game, seats, table.pace, computers)
    if days is None or seats - computers < 2:
        return ""
    count = max(2, round(days))
    if table.pace is Pace.DAILY:
        text = N_("A game of {seats} takes about {count} days, if all look in three times a day.")
    else:
        text = N_("A game of {seats} takes about {count} days, if all look in once a day.")
    return _(text, seats=seats, count=count)


def _buttons(loaded: LoadedTable) -> list[Button]:
    table = loaded.table
    buttons = [
        Button(_("Join"), Verb.JOIN(table=table.id), "primary"),
        *([decline_button(table)] if table.invited else []),
        Button(_("Leave"), Verb.LEAVE_LOBBY(table=table.id)),
        Button(_("Start"), Verb.START(table=table.id), "success"),
        Button(_("Seats…"), Verb.SEATS(table=table.id)),
        rules_button(table.game, table.id),
    ]
    if (table.warned_at or table.host_called) and (table.wanted or not table.ready_since):
        buttons.append(fill_button(table))
    return buttons


def _invitations(loaded: LoadedTable) -> PeopleMenu | None:
    table, free = loaded.table, lobby_seats.free_seats(loaded)
    if table.guild_id is None or free < 1:
        return None
    # A new id clears the menu's last choice.
    return PeopleMenu(
        _("Invite people"), Verb.INVITE(table=table.id, decision=table.revision), free
    )
