"""The picture in a private panel."""

from collections.abc import Sequence

from PIL import Image

from locales import _
from render.honeypot.agents import MARGIN, ROW, draw_agent, draw_tabs
from render.honeypot.labels import suit_of
from render.honeypot.pieces import MANILA, art, card, den, draw_depth, tag
from render.kit.canvas import WIDTH, Canvas
from render.kit.figures import signed
from render.kit.palette import PAPER, SAND
from render.kit.sprites import badge, plate
from rules.honeypot import scoring
from rules.honeypot.arranging import pair_at
from rules.honeypot.components import HAND
from rules.honeypot.model import DEPTHS, Phase, Places, View

_DEN_HEIGHT, _DESK, _COLUMN = 800, 72, 354


def hand_in_folder(view: View, layers: Sequence[Places], *, sealed: bool) -> Image.Image:
    """A seat's six cards: the pairs placed so far in the folder, and the others beside it."""
    assert view.seat is not None
    board, receiver = view.board, view.board.after(view.seat)
    canvas = Canvas.blank(_DEN_HEIGHT + ROW + 2 * MARGIN, SAND, game=__package__)
    canvas.put(den(_DEN_HEIGHT, _DESK), 0, 0, "corner")
    loose = [place for place in range(HAND) if not any(place in pair for pair in layers)]
    columns = len(DEPTHS) - len(layers)
    if loose:
        heading, x = (
            _("Still to place") if layers else _("Your six cards"),
            _COLUMN * len(layers) / 2,
        )
        canvas.write(heading, WIDTH / 2 + x, 50, 46, colour=PAPER, within=columns * _COLUMN)
    seen = sum(len(folder.shown) for folder in board.opened() if folder.author == view.seat)
    for depth in DEPTHS:
        x = WIDTH / 2 + (depth - 1) * _COLUMN
        placed = depth < len(layers)
        places = layers[depth] if placed else loose[depth - len(layers) :: columns]
        if placed:
            canvas.put(plate(_COLUMN - 12, 722, MANILA, edge_width=4), x, 371)
            draw_depth(canvas, depth, x, 50, 46, within=250)
        for nth, place in enumerate(places):
            face, y = view.hand[place], 198 + nth * 290
            canvas.put(card(face, 164), x, y)
            canvas.put(tag(_(suit_of(face).name), within=_COLUMN - 24), x, y + 137)
        if sealed and depth and not seen:
            canvas.put(art("wax", 96), x - _COLUMN / 2, 440)
        if placed and board.phase is Phase.ARRANGE:
            swing = scoring.swing(board.agents, receiver, pair_at(view.hand, layers[depth]))
            width = canvas.write(signed(swing), x + 30, 695, 50)
            canvas.put(badge(receiver, 48), x - width / 2 - 4, 695)
        elif placed:
            canvas.write(
                _("Seen") if depth < seen else _("Unseen"), x, 695, 46, within=_COLUMN - 40
            )
    canvas.write(_("Receiver"), 20, _DEN_HEIGHT - 32, colour=PAPER, anchor="left", within=560)
    draw_tabs(canvas, _DEN_HEIGHT)
    draw_agent(canvas, board, receiver, _DEN_HEIGHT + MARGIN)
    return canvas.image
