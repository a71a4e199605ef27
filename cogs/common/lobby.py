"""The lobby's message and its controls."""

from collections.abc import Iterator

from bot.records.table import Status
from bot.tables import agenda
from bot.tables.presenter import Scene
from bot.tables.sitting import Sitting
from cogs.common.board import result_line
from cogs.common.rulebook import rules_button
from cogs.kit.screen import Button, Choice, Control, Link, Menu, Route, Screen
from cogs.kit.tables import FACES, PACES, link_to_place, names_at, when
from cogs.kit.text import counted, listed
from rules.contract import Level

_LEVELS = {
    Level.EASY: "Makes mistakes",
    Level.NORMAL: "Plays a sound game",
    Level.HARD: "Thinks ahead",
}


def lobby_screen(scene: Scene) -> Screen:
    sitting = scene.sitting
    table, face = sitting.table, FACES[sitting.table.game]
    lines = [f"## {face.emoji} {face.title}"]
    if table.status is Status.LOBBY:
        lines += [face.pitch, *_seats(sitting), *_terms(sitting)]
        return Screen("\n".join(lines), face.cover(), list(_controls(sitting)))
    if not table.entries:
        cause = "nobody started it" if table.status is Status.EXPIRED else "it was given up"
        return Screen(f"{face.emoji} This **{face.title}** lobby is closed: {cause}.")
    names = names_at(table)
    lines.append(listed(names[seat] for seat in range(len(table.players))))
    lines.append("The game is under way." if table.is_open else result_line(sitting))
    buttons = []
    if table.messages.lobby and table.messages.lobby.channel_id != table.messages.place_id:
        buttons.append(Button("Go to the game", Link(link_to_place(table))))
    elif table.is_open:
        buttons.append(Button("Bring the board down", Route("board", table.id)))
    return Screen("\n".join(lines), face.cover(), [buttons])


def _seats(sitting: Sitting) -> Iterator[str]:
    table, names = sitting.table, names_at(sitting.table)
    counts, taken = sitting.game.seats_for(sitting.options), len(table.players)
    teams = sitting.game.teams(counts[-1], sitting.options)
    for seat, player in enumerate(table.players):
        notes = ["host"] if player.user_id == table.host_id else []
        notes += [f"{player.level} computer"] * player.is_computer
        if 1 < len(teams) < counts[-1]:
            notes += [f"team {number}" for number, team in enumerate(teams, 1) if seat in team]
        yield " · ".join([names[seat], *notes])
    if table.invited:
        yield f"Invited: {listed(f'<@{user_id}>' for user_id in table.invited)}"
    if taken < counts[0]:
        yield f"Needs {counted(counts[0] - taken, 'more player')}: join, or add a computer."
    elif taken < counts[-1]:
        yield f"Ready for the host to start, with room for {counts[-1] - taken} more."
    else:
        yield "Every seat is taken. The host can start."


def _terms(sitting: Sitting) -> Iterator[str]:
    table, game = sitting.table, sitting.game
    if game.cooperative:
        rated = ""
    elif table.hints or len(table.people) < len(table.players):
        rated = f"Unrated: {'hints are on' if table.hints else 'a computer plays'}"
    else:
        rated = "Rated"
    variant = FACES[table.game].variant(sitting.options)
    closes = f"Closes {when(agenda.closes_at(sitting))} unless started"
    yield "-# " + " · ".join(filter(None, [variant, PACES[table.pace], rated, closes]))


def _controls(sitting: Sitting) -> Iterator[Control]:
    table = sitting.table
    yield [
        Button("Join", Route("join", table.id), "primary"),
        Button("Leave", Route("leave-lobby", table.id)),
        Button("Start", Route("start", table.id), "success"),
        rules_button(table.game, table.id),
    ]

    def route(verb: str, level: Level) -> Route:
        # New values clear the menu's last choice, so that the same level can be chosen again.
        return Route(verb, table.id, level, len(table.players))

    choices = []
    if len(table.players) < sitting.game.seats_for(sitting.options)[-1]:
        choices += [
            Choice(f"Add computer: {level}", route("add-computer", level), about, "🤖")
            for level, about in _LEVELS.items()
        ]
    prompt = "Add computer" if choices else "Remove computer"
    choices += [
        Choice(f"Remove computer: {level}", route("remove-computer", level), emoji="✖️")
        for level in dict.fromkeys(p.level for p in table.players if p.user_id is None)
    ]
    if choices:
        yield Menu(prompt, choices)
