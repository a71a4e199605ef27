"""The cover, and the pictures that teach the rules."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from PIL import Image, ImageOps

from locales import _
from render.honeypot.agents import MARGIN, ROW, draw_agent, draw_tabs
from render.honeypot.labels import suit_of
from render.honeypot.pieces import (
    MANILA,
    NIGHT,
    art,
    bear,
    card,
    card_back,
    den,
    draw_depth,
    fan,
    tag,
)
from render.kit.cache import Drawable
from render.kit.canvas import TALLEST, WIDTH, Canvas
from render.kit.figures import figure, signed
from render.kit.palette import CREAM, HONEY, INK, PAPER, SAND
from render.kit.sprites import lettering, plate, stamp
from rules.honeypot import scoring
from rules.honeypot.components import BAD_INTEL, GOOD_INTEL, Card, Components, Kind
from rules.honeypot.model import DEPTHS, Agent, Board, Haul

_HEIGHT, _COLUMN = 700, 354
"""If a picture were any lower, Discord's layout would jump as it loads."""
_POINTS = "#a85a00"


def cover() -> Image.Image:
    canvas = Canvas.over(den(700, 120, lit=True), game=__package__)
    for seat, x, size in ((4, 96, 220), (5, 984, 220), (2, 226, 270), (3, 854, 270)):
        canvas.put(bear(seat, size), x, 584 - size / 2)
    for seat, x in ((0, 408), (1, 672)):
        canvas.put(bear(seat, 330), x, 419)
    canvas.put(fan((Card(Kind.BERRY), Card(Kind.GOOD_3)), 104), 240, 604)
    canvas.put(art("folder", 170), 840, 610)
    canvas.put(art("wax", 66), 840, 630)
    canvas.put(art("pot", 210), 540, 580)
    for name, x, y, size in (
        ("ruby", 396, 650, 58),
        ("token", 696, 646, 62),
        ("disguise", 66, 640, 88),
        ("honeycomb", 1008, 642, 84),
        ("bees", 950, 250, 96),
        ("bees", 1028, 320, 60),
    ):
        canvas.put(art(name, size), x, y)
    canvas.put(ImageOps.mirror(art("bees", 92)), 100, 280)
    canvas.title("Honeypot", WIDTH / 2, 122, 184)
    return canvas.image


def folder_example() -> Image.Image:
    canvas = Canvas.over(den(_HEIGHT, 100), game=__package__)
    pairs = (
        (Card(Kind.GOOD_2), Card(Kind.BAD_1)),
        (Card(Kind.BERRY), Card(Kind.HONEYCOMB)),
        (None, None),
    )
    marks = (("discarded", _("Dug past")), ("kept", _("Kept")), ("token", _("Left to swipe")))
    for depth, pair, (mark, caption) in zip(DEPTHS, pairs, marks, strict=True):
        x = WIDTH / 2 + (depth - 1) * _COLUMN
        canvas.put(bear(1 if mark == "token" else 0, 230), x, 489)
        canvas.put(plate(_COLUMN - 12, 330, MANILA, edge_width=4), x, 181)
        draw_depth(canvas, depth, x, 58, 46, within=250)
        for face, side in zip(pair, (-1, 1), strict=True):
            canvas.put(card(face, 152) if face else card_back(152), x + side * 80, 206)
        canvas.put(art(mark, 76), x, 336)
        canvas.put(tag(caption, size=42, within=_COLUMN), x, 650)
    return canvas.image


def scoring_example() -> Image.Image:
    """Under each card stands the set's score with that card added."""

    def run(icon: str, points: Sequence[int]) -> list[tuple[Drawable, str]]:
        return [(art(icon, 72), figure(total)) for total in points]

    def cards(kinds: Sequence[Kind], points: Sequence[str]) -> list[tuple[Drawable, str]]:
        return [(card(Card(kind), 66), text) for kind, text in zip(kinds, points, strict=True)]

    bonus, full = signed(scoring.INTEL_SET), _full_set()
    places: list[tuple[Drawable, str]] = [
        (_place(n), figure(points)) for n, points in enumerate(scoring.RUBY_PLACES, 1)
    ]
    entries = (
        (_("Good Intel"), [*cards(GOOD_INTEL, ("1", "2", "3")), (full, bonus)]),
        (_("Bad Intel"), [*cards(BAD_INTEL, ("−1", "−2", "−3")), (full, "0")]),
        (_("Berries"), run("berry", (*scoring.BERRIES[1:], 0))),
        (_("Honeydippers"), run("honeydipper", (*scoring.HONEYDIPPERS[1:], 0))),
        (_("Different Disguises"), run("disguise", scoring.DISGUISE_SET[1:])),
        (_("Codebooks"), run("codebook", [scoring.codebooks(count) for count in (1, 2, 3, 4)])),
        (_("Honeycombs"), run("honeycomb", [scoring.HONEYCOMB * count for count in (1, 2, 3)])),
        (_("Most rubies"), places),
        (_("Tokens"), run("token", [scoring.TOKEN * count for count in (1, 2, 3)])),
        (_("The Bees"), run("bees", [scoring.BEES])),
    )
    canvas = Canvas.blank(1100, CREAM, game=__package__)
    for nth, (title, steps) in enumerate(entries):
        middle, top = WIDTH / 2 + (nth % 2 - 0.5) * 534, 8 + nth // 2 * 218
        canvas.put(plate(524, 212, PAPER, edge=SAND, edge_width=3), middle, top + 106)
        canvas.write(title, middle, top + 30, 42, within=500)
        for index, (sign, points) in enumerate(steps):
            x = middle + (index - (len(steps) - 1) / 2) * (98 if len(steps) > 4 else 116)
            canvas.put(sign, x, top + 108)
            canvas.write(points, x, top + 182, 46, colour=_POINTS)
    return canvas.image


def _full_set() -> Image.Image:
    image = plate(128, 64, HONEY, edge_width=3).copy()
    stamp(image, lettering("1·2·3", 42), 64, 32)
    return image


def _place(place: int) -> Image.Image:
    image = art("ruby", 92).copy()
    stamp(image, lettering(str(place), 46, PAPER, INK), 46, 42)
    return image


def action_example() -> Image.Image:
    canvas = Canvas.over(den(_HEIGHT, 120), game=__package__)
    effects = {
        Kind.BEES: (art("bees", 84), figure(scoring.BEES)),
        Kind.SPARE_KEY: (art("token", 76), "+1"),
        Kind.SHREDDER: (card_back(58), "−1"),
    }
    for nth, (kind, (sign, change)) in enumerate(effects.items()):
        x = WIDTH / 2 + (nth - 1) * _COLUMN
        canvas.put(card(Card(kind), 290), x, 250)
        canvas.put(tag(_(suit_of(Card(kind)).name), size=48, within=_COLUMN - 12), x, 470)
        canvas.put(plate(220, 104, PAPER, edge_width=3), x, 620)
        canvas.write(change, x - 48, 620, 64)
        canvas.put(sign, x + 50, 620)
    return canvas.image


def row_example() -> Image.Image:
    """One row of the ledger, under the very cards and tokens that it stands for."""
    kinds = (Kind.GOOD_3, Kind.BAD_1, Kind.DISGUISE_B, Kind.CODEBOOK, Kind.CODEBOOK, Kind.BERRY)
    held = [Card(kind, rubies=int(kind is Kind.DISGUISE_B)) for kind in kinds]
    agents = (Agent(tuple(sorted(held)), tokens=1),)
    board = Board(agents, 1, 0, held[0], hauls=(Haul(0, (held[0], held[-1])),))
    den_height = _HEIGHT - ROW - 2 * MARGIN
    canvas = Canvas.blank(_HEIGHT, SAND, game=__package__)
    canvas.put(den(den_height, 72), 0, 0, "corner")
    trays = ((12, 456, _("Card by card"), held[:3]), (480, 588, _("Counted"), held[3:]))
    for left, width, title, faces in trays:
        canvas.put(plate(width, 340, MANILA, edge_width=4), left, 50, "corner")
        canvas.write(title, left + width / 2, 106, 48, within=width - 30)
        for nth, face in enumerate(faces):
            canvas.put(card(face, 134), left + 84 + 144 * nth, 260)
    canvas.put(art("token", 110), 996, 260)
    for x in (220, 780):
        canvas.put(art("arrow", 96).transpose(Image.Transpose.ROTATE_270), x, 460)
    draw_tabs(canvas, den_height)
    draw_agent(canvas, board, 0, den_height + MARGIN, lit=True)
    return canvas.image


def deck_chart(box: Components) -> Image.Image:
    """Every different card with its number of copies: the deck, and below it the bonus cards."""
    piles = {_("Deck"): Counter(box.cards()), _("Bonus cards"): Counter(box.bonus_cards())}
    # The fewer across, the larger the cards. A data file can list some seventy different ones.
    for across in range(7, 30):
        step = (WIDTH - 20) // across
        pitch = round((step - 12) * 1.4) + 58
        height = sum(70 + pitch * ceil(len(pile) / across) for pile in piles.values()) + 10
        if height <= TALLEST:
            break
    canvas, top = Canvas.blank(max(height, _HEIGHT), NIGHT, game=__package__), 0
    for title, pile in piles.items():
        canvas.write(title, 18, top + 38, 46, colour=HONEY, anchor="left", within=WIDTH - 36)
        for nth, (face, count) in enumerate(pile.items()):
            x, y = 10 + (nth % across + 0.5) * step, top + 70 + nth // across * pitch
            canvas.put(card(face, step - 12), x, y + (pitch - 54) / 2)
            canvas.write(f"×{count}", x, y + pitch - 30, colour=PAPER)
        top += 70 + pitch * ceil(len(pile) / across)
    return canvas.image
