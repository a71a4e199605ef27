"""Playing any game through the club's controls, without knowing the game."""

from random import Random


async def move(table, rng=None, person=None):
    """Have `person`, or the first who is waited for, tap until a move of theirs is stored."""
    club, rng = table.club, rng or Random(0)
    person = person or (await table.to_act())[0]
    entries = (await table.loaded()).table.entries
    shown = await table.board()
    for _ in range(200):
        # Games list their weightiest moves first, so favouring those keeps a game short.
        choices = shown.moves[:3] or [c for c in shown.controls if c.custom_id.endswith(":turn")]
        shown = await club.tap(person, shown, rng.choice(choices))
        if (await table.loaded()).table.entries != entries:
            return
        assert shown, "a tap neither moved nor answered"
    raise AssertionError(f"no move came of {shown.labels}")


async def play_out(table, rng):
    while await table.to_act():
        await move(table, rng)


async def waiting_for(club, person, game, channel=None):
    """A game of two, in which it is now that person's move."""
    other = next(p for p in club.people if p is not person)
    table = await club.lobby(game, [person, other], channel=channel)
    seats = await club.tap(person, await table.board(), "Seats")
    await club.tap(person, seats, f"{person.name} starts")
    await club.tap(person, await table.board(), "Start")
    return table


async def play_the_queue(club, person, shown):
    """Returns how many taps were not part of a move, and the channels that answered."""
    beyond, channels = 0, set()
    while "Nothing waits" not in shown.text:
        forward = [control for control in shown.moves if control.label != "Back"]
        panels = [c for c in shown.controls if c.verb == "open" and c.custom_id.endswith(":turn")]
        control = [*forward, *panels, None][0] or next(
            c for c in shown.controls if c.verb == "queue"
        )
        beyond += control.verb == "queue"
        shown = await club.tap(person, shown, control)
        channels.add(shown.channel_id)
        assert beyond < 50
    return beyond, channels
