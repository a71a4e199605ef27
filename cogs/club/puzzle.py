"""`/puzzle`: the day's puzzle and those for practice, and the post that a server can have."""

from dataclasses import replace
from functools import partial
from typing import Literal

from bot.delivery.contents import PuzzleContent
from bot.puzzles import choosing, tries
from bot.records.pace import DAY
from bot.records.puzzles import PRACTICE, StoredPuzzle
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import GameKey, Number, Verb
from cogs.kit.screen import Button, Screen
from cogs.kit.text import Names
from cogs.widgets.exercise import SHOW, Exercise, follow
from cogs.wording.tables import FACES, when
from locales import _, ngettext
from render.kit.palette import SEATS


@tapped(Verb.PUZZLE, leisure=True)
async def open_puzzle(tap: Tap, which: Literal["", "another"] = "", easy: GameKey = "") -> None:
    tables = tap.bot.tables
    if easy:
        stored = await choosing.easy(tables, easy)
    else:
        stored = await (choosing.another(tables, tap.user.id) if which else choosing.todays(tables))
    await _show(tap, stored, "")


@tapped(Verb.PUZZLE_TRY, leisure=True)
async def try_puzzle(tap: Tap, puzzle_id: Number, step: str) -> None:
    await _show(tap, await choosing.by_id(tap.bot.tables, puzzle_id), step)


def post_screen(content: PuzzleContent) -> Screen:
    today, yesterday, solvers = content.today, content.yesterday, content.solvers
    exercise = exercise_of(today)
    date = when(content.day * DAY + DAY // 2, "D")  # At noon, nearly every zone has the same.
    heading = _("Puzzle of {date}: {game}", date=date, game=exercise.face.title)
    lines = [f"### 🧩 {heading}", exercise.task]
    if solvers:
        text = ngettext(
            "{count} person here has solved it.", "{count} people here have solved it.", solvers
        )
        lines.append(f"✅ {text}")
    buttons = [Button(_("Try it"), exercise.route(""), "primary", "🧩")]
    if yesterday and yesterday.id != today.id:
        old = exercise_of(yesterday)
        label = _("Yesterday's answer, in {game}:", game=old.face.title)
        lines.append(f"-# {label} ||{old.face.hint(old.reader, old.best)}||")
        buttons.append(Button(_("Explain yesterday's"), old.route(SHOW), emoji="💡"))
    picture = exercise.face.picture(exercise.face.game.view(exercise.state, None))
    return Screen("\n".join(lines), picture, [buttons])


async def streak_lines(tap: Tap, user_id: int) -> list[str]:
    """For `/stats`."""
    record = await tries.record_of(tap.bot.tables, user_id)
    text = _(
        "Daily puzzles: {solved} of {tried} solved. Streak: **{streak}**, and {longest} at best.",
        **record._asdict(),
    )
    return [f"🧩 {text}"] if record.tried else []


async def _show(tap: Tap, stored: StoredPuzzle, step: str) -> None:
    tables, user_id = tap.bot.tables, tap.user.id
    day, counts = await tries.stakes_of(tables, user_id, stored.id)
    exercise = exercise_of(stored)
    if counts:
        terms = _("Only your first try counts for your streak, and **Show me** ends the streak.")
    elif day != PRACTICE:
        terms = _("You have had today's try, so this one is for practice.")
    else:
        terms = _("It counts for no streak.")
    exercise = replace(
        exercise,
        heading=_heading(stored, is_daily=day != PRACTICE),
        task=f"{exercise.task}\n-# {terms}",
        worded=(await tables.person(user_id)).worded,
    )
    rules = Button(_("Rules"), Verb.RULES(stored.game, 0))
    screen, answer = await follow(tap, exercise, step, [rules])
    if answer:
        guild_id, solved = tap.interaction.guild_id, answer.is_solved
        streak = await tries.note(tables, user_id, guild_id, stored.id, solved=solved)
        buttons = [Button(_("Another"), Verb.PUZZLE("another"), "primary", "🧩")]
        if day == PRACTICE:
            buttons.append(Button(_("Today's puzzle"), Verb.PUZZLE()))
        lines = [screen.text, *([] if streak is None else [_streak_told(streak, day)])]
        screen = replace(screen, text="\n".join(lines), controls=[buttons])
    await tap.reply(screen)


def _streak_told(streak: int, day: int) -> str:
    following = _("The next puzzle comes {when}.", when=when((day + 1) * DAY))
    if not streak:
        return f"-# {following}"
    text = ngettext("Your streak is {count} day.", "Your streak is {count} days.", streak)
    return f"🔥 {text} {following}"


def _heading(stored: StoredPuzzle, *, is_daily: bool) -> str:
    game = FACES[stored.game].title
    if is_daily:
        return "### 🧩 " + _("Today's puzzle: {game}", game=game)
    return "### 🧩 " + _("Practice puzzle: {game}", game=game)


def exercise_of(stored: StoredPuzzle) -> Exercise:
    puzzle, names = stored.puzzle, Names([_(seat.name) for seat in SEATS])
    face, side = FACES[stored.game], _("You play {name}.", name=names[puzzle.seat])
    question = _("One turn is clearly best: can you find it?")
    return Exercise(
        face=face,
        state=puzzle.state,
        seat=puzzle.seat,
        names=names,
        best=puzzle.best,
        foil=puzzle.tempting,
        route=partial(Verb.PUZZLE_TRY, stored.id),
        heading="",
        task=question if face.game.cooperative else f"{side} {question}",
        foil_label=_("**Tempting:**"),
        best_label=_("**Best:**"),
        loss=puzzle.loss,
    )
