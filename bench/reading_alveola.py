"""Can Alveola be read on a phone, and played without sight? `python -m bench.reading_alveola`.

`write FOLDER` leaves twenty crowded boards at 300 px and ten positions in Describe's words, each
with its questions, for readers who see nothing else. `score FOLDER` marks their `answers.json`.
The key is never written down: it is worked out again from the same seeded games.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from bench.gallery import PHONE
from cogs.alveola import typed
from cogs.alveola.draft import Asking, Draft
from cogs.alveola.face import AlveolaFace
from cogs.kit.face import Reader
from cogs.kit.screen import Pick, Play
from render.alveola.labels import cell_label, column_label, ring_order
from render.kit.encoding import drawn
from render.kit.palette import SEATS
from rules.alveola import GAME
from rules.alveola.model import Board, Hornet, State, Step, View
from rules.alveola.scoring import score
from rules.alveola.tiles import distance
from rules.contract import Refusal
from tests.specimens import board_of, crowded, reader_of, states

FACE = AlveolaFace()
BOARDS, TURNS = 20, 10

BOARD_QUESTIONS = """
Look at each board as it is, without enlarging it. Write `answers.json` in this form:

    {"01": {"hornets": ["L23", "P19"], "threatened": ["Red", "Red", "Blue"], "top level": 4,
            "highest": ["L", "L", "M"], "tile 1": "bent FEE", "tile 2": "straight EFE icon",
            "tile 3": "triangle FFE", "leader": ["Red"]}, "02": ...}

- hornets: the cells of the two hornets, each by its column's letter and its row's number. Every
  other column hangs half a cell lower.
- threatened: the colour (Red, Blue, Green or Purple) of each worker that is next to a hornet.
- top level: the highest level in the hive.
- highest: the column of each cell on that level, including those under a bee or a hornet.
- tile 1 to 3: straight, bent or triangle; its cells from either end, F for full and E for empty;
  and "icon" if one of its cells has a hornet icon.
- leader: the colour with the most points, or all that are level.
"""
TURN_QUESTIONS = """
Each text describes a position in which it is your turn. Plan a whole turn with no power. Raise the
hive in the odd positions if you can, and enlarge it in the even ones. Write `answers.json`:

    {"01": {"place": "2 M8 N8 P9", "bee": "M8", "hornets": ["N10 N9"]}, "02": ...}

- place: the tile's number and its three cells, the full ones first.
- bee: a cell for a new worker, two cells to move one, or "none".
- hornets: each hornet move that the turn brings, from a cell to a cell.
"""


def turn_starts(seed: int) -> list[State]:
    """From a game of four normal computers. Every other game has a random set-up."""
    game = states(FACE, 4, seed, FACE.new_options(introductory=seed % 2 == 1))
    return [s for s in game if s.board.turn.step is Step.TILE and not s.board.turn.power]


def boards() -> Iterator[tuple[str, State]]:
    for seed in range(1, BOARDS + 1):
        game = turn_starts(seed)
        yield f"{seed:02}", game[crowded(FACE, game)]


def positions() -> Iterator[tuple[str, Reader[View]]]:
    """From ever later in their games."""
    for seed in range(1, TURNS + 1):
        game = turn_starts(seed)
        state = game[len(game) * (seed + 1) // (TURNS + 2)]
        yield f"{seed:02}", reader_of(GAME.view(state, state.board.turn.seat))


def key(board: Board) -> dict[str, object]:
    top = max(each.level for each in board.hive.tops.values())
    points = [score(board, seat).total for seat in range(len(board.players))]
    answers: dict[str, object] = {
        "hornets": [cell_label(cell) for cell in board.hornets],
        "threatened": [
            SEATS[seat].name
            for seat, player in enumerate(board.players)
            for cell in player.workers
            if any(distance(cell, hornet) == 1 for hornet in board.hornets)
        ],
        "top level": top,
        "highest": [column_label(c[0]) for c in board.hive.tops if board.hive.level(c) == top],
        "leader": [SEATS[seat].name for seat, own in enumerate(points) if own == max(points)],
    }
    for number, pile in enumerate(ring_order(board)[:3], 1):
        if tile := board.piles[pile].top:
            answers[f"tile {number}"] = f"{tile.shape} {tile.pattern}" + " icon" * bool(tile.icon)
    return answers


def canonical(answer: object) -> object:
    """The same for answers that differ only in order, or in the end from which a tile is read."""
    if isinstance(answer, list):
        return sorted(answer)
    if isinstance(answer, str) and len(parts := answer.split()) > 1:
        shape, cells, *icon = parts
        return shape, sorted(cells) if shape == "triangle" else min(cells, cells[::-1]), icon
    return answer


def fault(reader: Reader[View], place: str, bee: str, hornets: list[str]) -> str:
    """Why a planned turn is not a whole and legal one, or nothing if it is."""

    def then(reader: Reader[View], pick: Pick) -> Reader[View]:
        steps = FACE.pick(reader, pick.step)
        assert not isinstance(steps, Play)
        return replace(reader, draft=steps)

    def hornet_moves(reader: Reader[View]) -> int:
        return sum(isinstance(move, Hornet) for move in Draft.of(reader.view, reader.draft).moves)

    try:
        reader = then(reader, typed.read_place(reader, place))
        if bee != "none" or Draft.of(reader.view, reader.draft).asking is Asking.BEE:
            reader = then(reader, typed.read_bee(reader, bee))
        for made, move in enumerate(hornets):
            if hornet_moves(reader) <= made:  # With only one way to go, it has gone by itself.
                reader = then(reader, typed.read_hornet(reader, move))
    except Refusal as refusal:
        return str(refusal)
    is_whole = Draft.of(reader.view, reader.draft).asking is Asking.CONFIRM
    return "" if is_whole and hornet_moves(reader) == len(hornets) else "The steps do not add up."


def write(folder: Path) -> None:
    pictures, texts = folder / "boards", folder / "describe"
    pages = FACE.rules()[:3]
    rules = "\n\n".join(f"{page.text}\n{page.picture and page.picture.alt}" for page in pages)
    for each, questions in ((pictures, BOARD_QUESTIONS), (texts, TURN_QUESTIONS)):
        each.mkdir(parents=True, exist_ok=True)
        (each / "README.md").write_text(f"{rules}\n\n### Questions\n{questions}", encoding="utf-8")
    files = {name: board_of(FACE, state) for name, state in boards()}
    files |= {f"rules-{n}": page.picture for n, page in enumerate(pages, 1) if page.picture}
    for name, picture in files.items():
        image = Image.open(BytesIO(drawn(picture.draw))).convert("RGB")
        ImageOps.contain(image, PHONE, Image.Resampling.LANCZOS).save(pictures / f"{name}.png")
    for name, reader in positions():
        you = f"You are {reader.names.plain(reader.view.board.turn.seat)}."
        (texts / f"{name}.txt").write_text(f"{you}\n{FACE.describe(reader)}\n", encoding="utf-8")


def score_boards(file: Path) -> None:
    given, right, asked = json.loads(file.read_text()), Counter[str](), Counter[str]()
    for name, state in boards():
        for question, truth in key(state.board).items():
            asked[question] += 1
            right[question] += canonical(given.get(name, {}).get(question)) == canonical(truth)
    for question in asked:
        print(f"{question}: {right[question]} of {asked[question]}")
    print(f"Right: {right.total()} of {asked.total()}, {right.total() / asked.total():.0%}")


def score_turns(file: Path) -> None:
    given = json.loads(file.read_text())
    faults = {name: fault(reader, **given[name]) for name, reader in positions()}
    for name, why in faults.items():
        print(f"{name}: {why or 'legal'}")
    print(f"Legal: {sum(not why for why in faults.values())} of {len(faults)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["write", "score"])
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.job == "write":
        write(args.folder)
        return
    for part, marking in (("boards", score_boards), ("describe", score_turns)):
        if (file := args.folder / part / "answers.json").exists():
            marking(file)
        else:
            print(f"There is no {file}.")


if __name__ == "__main__":
    main()
