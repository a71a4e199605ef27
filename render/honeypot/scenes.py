"""The pictures away from the board: a private hand, the cover and the pages of the rules."""

from collections.abc import Sequence

from PIL import Image, ImageOps

from render.honeypot.agents import MARGIN, ROW, draw_agent
from render.honeypot.labels import DEPTH_NAMES
from render.honeypot.pieces import (
    MANILA,
    art,
    bear,
    card,
    card_back,
    den,
    fan,
    tag,
)
from render.kit.canvas import WIDTH, Canvas
from render.kit.figures import figure, signed
from render.kit.palette import CREAM, PAPER, SAND
from render.kit.sprites import badge, plate
from rules.honeypot import scoring
from rules.honeypot.arranging import pair_at
from rules.honeypot.components import BAD_INTEL, GOOD_INTEL, HAND, Card, Kind
from rules.honeypot.model import DEPTHS, Phase, Places, View

_HAND_SCENE = 840


def draw_hand(view: View, layers: Sequence[Places], *, sealed: bool) -> Image.Image:
    """A seat's six cards: the pairs placed so far in the folder, and the others beside it."""
    assert view.seat is not None
    board, receiver = view.board, view.board.after(view.seat)
    canvas = Canvas.blank(_HAND_SCENE + ROW + 2 * MARGIN, CREAM)
    canvas.put(den(_HAND_SCENE, 60), 0, 0, "corner")
    loose = [place for place in range(HAND) if not any(place in pair for pair in layers)]
    columns = len(DEPTHS) - len(layers)
    if loose:
        heading = "Still to place" if layers else "Your six cards"
        canvas.write(heading, WIDTH / 2 + 170 * len(layers), 58, 46, colour=PAPER)
    seen = sum(len(folder.shown) for folder in board.opened() if folder.author == view.seat)
    for depth in DEPTHS:
        x = WIDTH / 2 + (depth - 1) * 340
        placed = depth < len(layers)
        places = layers[depth] if placed else loose[depth - len(layers) :: columns]
        if placed:
            canvas.put(plate(310, 806, MANILA, edge_width=4), x, 420)
            canvas.write(DEPTH_NAMES[depth], x, 58, 46)
        for nth, place in enumerate(places):
            canvas.put(card(view.hand[place], 220), x, 256 + nth * 322)
        if sealed and depth and not seen:
            canvas.put(art("wax", 96), x - 170, 416)
        if placed and board.phase is Phase.ARRANGE:
            swing = scoring.swing(board.agents, receiver, pair_at(view.hand, layers[depth]))
            width = canvas.write(f"{signed(swing)} for", x - 28, 780, 46)
            canvas.put(badge(receiver, 48), x + width / 2 + 6, 780)
        elif placed:
            canvas.write("Seen" if depth < seen else "Unseen", x, 780, 46)
    draw_agent(canvas, board, receiver, _HAND_SCENE + MARGIN)
    return canvas.image


def draw_cover() -> Image.Image:
    canvas = Canvas(den(540, 90, lit=True))
    for seat, x, size in ((4, 96, 190), (5, 984, 190), (2, 236, 220), (3, 844, 220)):
        canvas.put(bear(seat, size), x, 454 - size / 2)
    for seat, x in ((0, 414), (1, 666)):
        canvas.put(bear(seat, 264), x, 322)
    canvas.put(fan((Card(Kind.BERRY), Card(Kind.GOOD_3)), 84), 250, 468)
    canvas.put(art("folder", 140), 830, 472)
    canvas.put(art("wax", 56), 830, 488)
    canvas.put(art("pot", 170), 540, 446)
    for name, x, y, size in (
        ("ruby", 404, 502, 50),
        ("token", 682, 500, 54),
        ("disguise", 72, 494, 76),
        ("honeycomb", 1000, 496, 70),
        ("bees", 972, 110, 92),
        ("bees", 1030, 196, 56),
    ):
        canvas.put(art(name, size), x, y)
    canvas.put(ImageOps.mirror(art("bees", 84)), 106, 140)
    canvas.title("Honeypot", WIDTH / 2, 92, 148)
    return canvas.image


def draw_folder_lesson() -> Image.Image:
    canvas = Canvas(den(480, 50))
    canvas.put(plate(1040, 440, MANILA, edge_width=4), WIDTH / 2, 240)
    pairs = (
        (Card(Kind.GOOD_2), Card(Kind.BAD_1)),
        (Card(Kind.BERRY), Card(Kind.HONEYCOMB)),
        (None, None),
    )
    marks = (("discarded", "Dig deeper…"), ("kept", "…or keep it"), ("token", "Others may swipe"))
    for depth, pair, (mark, caption) in zip(DEPTHS, pairs, marks, strict=True):
        x = WIDTH / 2 + (depth - 1) * 340
        canvas.write(DEPTH_NAMES[depth], x, 64, 46)
        for face, side in zip(pair, (-1, 1), strict=True):
            canvas.put(card(face, 144) if face else card_back(144), x + side * 76, 210)
        canvas.put(art(mark, 64), x, 354)
        canvas.write(caption, x, 416, 36)
    return canvas.image


def draw_scoring_lesson() -> Image.Image:
    def run(points: Sequence[int]) -> str:
        return " · ".join(map(figure, points))

    entries = (
        (GOOD_INTEL, "Good Intel", "1, 2 or 3 each", f"{signed(scoring.INTEL_SET)} for a set"),
        (BAD_INTEL, "Bad Intel", "−1, −2 or −3", "a set vanishes"),
        ([Kind.BERRY], "Berries", run((*scoring.BERRIES[1:], 0)), "for 1 to 5, then anew"),
        (
            [Kind.HONEYDIPPER],
            "Honeydippers",
            run((*scoring.HONEYDIPPERS[1:], 0)),
            "for 1 to 3, then anew",
        ),
        ([Kind.DISGUISE_A], "Disguises", run(scoring.DISGUISE_SET[1:]), "for 1 to 5 letters"),
        ([Kind.CODEBOOK], "Codebooks", f"{scoring.CODEBOOK_PAIR} a pair", "one alone is 0"),
        ([Kind.HONEYCOMB], "Honeycombs", f"{scoring.HONEYCOMB} each", "always"),
        ([Kind.RUBIES], "Rubies", run(scoring.RUBY_PLACES), "most, second, third"),
    )
    canvas = Canvas.blank(860, CREAM)
    for nth, (kinds, title, points, note) in enumerate(entries):
        left, y = 14 + nth % 2 * 532, 112 + nth // 2 * 212
        canvas.put(plate(520, 200, PAPER, edge=SAND, edge_width=3), left, y, "left")
        canvas.put(card(Card(kinds[-1], 2 * (Kind.RUBIES in kinds)), 120), left + 76, y + 2)
        canvas.write(title, left + 152, y - 56, 42, anchor="left")
        canvas.write(points, left + 152, y + 2, 40, colour="#a85a00", anchor="left")
        canvas.write(note, left + 152, y + 56, anchor="left")
    return canvas.image


def draw_action_lesson() -> Image.Image:
    canvas = Canvas(den(440, 104))
    captions = {
        Kind.BEES: f"{figure(scoring.BEES)} while held",
        Kind.SPARE_KEY: "Take a token",
        Kind.SHREDDER: "Lose one card",
    }
    for nth, (kind, caption) in enumerate(captions.items()):
        x = WIDTH / 2 + (nth - 1) * 340
        canvas.put(card(Card(kind), 220), x, 184)
        canvas.put(tag(caption, size=38), x, 390)
    return canvas.image
