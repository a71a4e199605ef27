"""A position, a try at it with the game's own controls or Show me, and an answer that teaches.

Whoever sets an exercise has a verb whose last argument is a `step` of plain `str`. Its function
builds the `Exercise` anew at each tap, and replies with the screen that `follow` returns.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from cogs.discord_io.tap import Tap
from cogs.kit.alt_text import naming
from cogs.kit.face import AnyFace, Reader
from cogs.kit.screen import Button, Route, Screen
from cogs.kit.text import Names, quoted
from cogs.widgets.attempt import Attempt
from cogs.wording.advice import amount, with_reasons
from locales import _
from rules.contract import Seat
from rules.exercise import Answer, Grade, answer
from rules.reasons import Line

SHOW = "|show"
"""The step that goes straight to the answer. The empty step is the question."""


@dataclass(frozen=True)
class Exercise:
    face: AnyFace
    state: Any
    """Only the seat's view of it is shown, or sent to be judged."""
    seat: Seat
    names: Names
    best: tuple[Any, ...]
    foil: tuple[Any, ...]
    """The worse turn that the answer sets against the best: the one played, or a tempting one."""
    route: Callable[[str], Route]
    """For the control that takes a step."""
    heading: str
    """It opens every page."""
    task: str
    """It goes with the question, until the first choice is made."""
    foil_label: str
    best_label: str
    loss: float = 0.0
    """How far the foil falls short, if that is known."""
    worded: bool = False

    @property
    def reader(self) -> Reader[Any]:
        view = self.face.game.view(self.state, self.seat)
        return Reader(view, self.seat, self.names, worded=self.worded)


class Shown(NamedTuple):
    screen: Screen
    answer: Answer[Any] | None = None
    """Set once the answer is on the screen. Its `grade` is None if there was no try."""


async def follow(tap: Tap, exercise: Exercise, step: str, beside: Sequence[Button] = ()) -> Shown:
    """The page that a step leads to. `beside` are buttons to go with the question."""
    path, _bar, page = step.partition("|")
    attempt = Attempt(exercise.face, exercise.state, exercise.reader).along(path)
    if step == SHOW or attempt.is_whole:
        game, view = exercise.face.game, exercise.reader.view
        turns = exercise.best, exercise.foil, attempt.moves
        job = partial(answer, game, view, *turns)
        found = await tap.bot.computers.ponder(job, tap.interaction.guild_id, tap.user.id)
        if found.grade is not Grade.UNKNOWN:
            return Shown(answer_screen(exercise, found), found)
        # It was no try, so it neither costs a streak nor gives the answer away.
        task = _("I cannot judge that turn, so it does not count. Try another.")
        return await follow(tap, replace(exercise, task=f"{exercise.task}\n⚠️ {task}"), "", beside)
    if (number := page.partition("|")[0]).isdecimal():
        return Shown(attempt.described(exercise.route, int(number)))
    return Shown(_question(exercise, attempt, beside))


def answer_screen(exercise: Exercise, found: Answer[Any]) -> Screen:
    """It has no controls, so that whoever set the exercise can add the ways onward."""
    face, reader, picture = exercise.face, exercise.reader, None
    if found.worse.moves:
        with naming(exercise.names):
            picture = face.marked(reader, found.worse, found.better)
    picture = picture or Attempt(face, exercise.state, reader).screen(exercise.route).picture
    return Screen("\n".join(filter(None, _answer_lines(exercise, found))).strip(), picture)


def labelled(exercise: Exercise, line: Line[Any], label: str) -> str:
    """A turn, with any facts. Without them a game's hint would praise it, so events tell it."""
    face, state, told = exercise.face, exercise.state, []
    if face.explains or line.moves == exercise.best:
        return with_reasons(face, exercise.reader, line, label)
    for move in line.moves:
        played = face.game.play(state, exercise.seat, move)
        state = played.state
        told += [face.tell(event, exercise.names) for event in played.events]
    text = face.recall(exercise.reader, line.moves) or "\n".join(filter(None, told))
    return f"{label}\n{quoted(text.splitlines())}"


def _question(exercise: Exercise, attempt: Attempt, beside: Sequence[Button]) -> Screen:
    screen = attempt.screen(exercise.route)
    row = [Button(_("Show me"), exercise.route(SHOW), emoji="💡")]
    if exercise.worded:
        row.append(attempt.describe_button(exercise.route))
    lines = [exercise.heading, "" if attempt.path else exercise.task, screen.text]
    controls = [*screen.controls, row if attempt.path else [*row, *beside]]
    return replace(screen, text="\n".join(filter(None, lines)), controls=controls)


def _answer_lines(exercise: Exercise, found: Answer[Any]) -> Iterator[str]:
    """Never cut to fit a screen: without one of its facts, the comparison would be false."""
    your_try = _("**Your try:**")
    yield exercise.heading
    yield _verdict(found.grade)
    worse, better = found.worse.unlike(found.better), found.better.unlike(found.worse)
    is_worse = found.grade is Grade.WORSE
    if found.worse.moves:
        yield labelled(exercise, worse, f"❌ {your_try if is_worse else exercise.foil_label}")
    if found.worse.facts and not worse.facts:
        yield quoted([_("The other move does all that this one does, and more.")])
    yield labelled(exercise, better, f"✅ {your_try if found.is_solved else exercise.best_label}")
    if found.grade is Grade.GOOD:
        yield labelled(exercise, Line(exercise.best), _("**As good:**"))
    elif loss := exercise.loss if found.worse.moves == exercise.foil else found.loss:
        worth = amount(exercise.face.game, loss)
        yield _("By the end of the game, the difference is about {worth}.", worth=worth)


def _verdict(grade: Grade | None) -> str:
    match grade:
        case Grade.BEST:
            return "🎉 " + _("You found it: that is the best move.")
        case Grade.GOOD:
            return "🎉 " + _("Well found: that is about as good as the computer's choice.")
        case Grade.WORSE:
            return _("Not quite: there is a better move.")
        case _:
            return ""
