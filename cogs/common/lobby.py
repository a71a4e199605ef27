"""The lobby's message and its controls, and Rematch."""

from collections.abc import Iterator

from bot.records.table import Status
from bot.tables import agenda, lobby
from bot.tables.presenter import Scene
from bot.tables.sitting import Sitting
from cogs.common.board import result_line
from cogs.common.rulebook import rules_button
from cogs.kit.opening import Wish, open_lobby
from cogs.kit.screen import Button, Choice, Control, Link, Menu, Route, Screen
from cogs.kit.tables import FACES, PACES, link_to_place, names_at, when
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import counted, listed
from rules.contract import Level, Refusal

_LEVELS = {
    Level.EASY: "A child can beat it",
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


@tapped("join")
async def join(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.join(sitting, tap.user)
    await tap.finish("You have a seat in the lobby.")


@tapped("leave-lobby")
async def leave(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.leave(sitting, tap.user.id)
    await tap.finish("You have left the lobby.")


@tapped("start")
async def start(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.start(sitting, tap.user.id)
    await tap.show()


@tapped("add-computer")
async def add_computer(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.add_computer(sitting, tap.user.id, _level(tap))
    await tap.show()


@tapped("remove-computer")
async def remove_computer(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.remove_computer(sitting, tap.user.id, _level(tap))
    await tap.show()


@tapped("rematch")
async def rematch(tap: Tap) -> None:
    """The first tap opens a lobby and invites the others. Their taps join it."""
    tables = tap.bot.tables
    async with tap.bot.store.transaction() as db, tables.change_in(db, tap.route.table_id) as old:
        table = old.table
        if table.is_open:
            raise UnknownControl
        if table.seat_of(tap.user.id) is None and not table.leaver(tap.user.id):
            raise Refusal(f"A rematch is for those who played. `/{table.game} new` opens a table.")
        waiting = table.rematch_id and (await tables.load(db, table.rematch_id)).table
        if waiting and waiting.is_open:
            async with tables.change_in(db, waiting.id) as sitting:
                lobby.join(sitting, tap.user)
            rematch_id = waiting.id
        else:
            rematch_id = table.rematch_id = await open_lobby(tap, db, _same_again(old))
    await tap.at(rematch_id).show()


def _same_again(sitting: Sitting) -> Wish:
    table = sitting.table
    computers = [p.level for p in table.players if p.is_computer and not p.substitute]
    return Wish(
        table.game, sitting.options, table.pace, table.hints, computers, table.people.values()
    )


def _level(tap: Tap) -> Level:
    if tap.route.arg not in list(Level):
        raise UnknownControl
    return Level(tap.route.arg)
