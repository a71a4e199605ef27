"""Draws every kind of picture of every game, to be looked over: `python -m bench.gallery`.

Each game gets its pictures at full size, and sheets of them as a phone shows them, in colour and in
grey, and as a desktop does. `--readme` redraws the pictures that the README shows instead.
"""

import argparse
import asyncio
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from bench.sharing import animation
from locales import speak
from render.kit.encoding import drawn
from rules.games import KEYS
from tests.specimens import face_of, pictures

PHONE = (300, 1000)
DESKTOP = (600, 350)
GAP = 12
SHEET = 1600
DISCORD_GREY = "#313338"


def sheet(images: Sequence[Image.Image], box: tuple[int, int] = PHONE) -> Image.Image:
    small = [ImageOps.contain(image, box, Image.Resampling.LANCZOS) for image in images]
    pitch = GAP + max(image.width for image in small)
    columns = SHEET // pitch
    rows = [small[first : first + columns] for first in range(0, len(small), columns)]
    heights = [GAP + max(image.height for image in row) for row in rows]
    page = Image.new("RGB", (GAP + columns * pitch, GAP + sum(heights)), DISCORD_GREY)
    for number, row in enumerate(rows):
        for column, image in enumerate(row):
            page.paste(image, (GAP + column * pitch, GAP + sum(heights[:number])))
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=KEYS)
    parser.add_argument("--language", default="en")
    parser.add_argument("--readme", action="store_true")
    parser.add_argument("--to", type=Path, default=Path("gallery"))
    args = parser.parse_args()
    folder = Path("docs/pictures") if args.readme else args.to
    folder.mkdir(parents=True, exist_ok=True)
    for key in args.games:
        speak(args.language)
        files = {
            name: drawn(picture.draw, picture.language) for name, picture in pictures(face_of(key))
        }
        if args.readme:
            (folder / f"{key}.png").write_bytes(files["crowded"])
            continue
        for name, data in files.items():
            (folder / f"{key}-{name}.png").write_bytes(data)
        images = [Image.open(BytesIO(data)).convert("RGB") for data in files.values()]
        sheet(images).save(folder / f"{key}-sheet.png")
        sheet(images).convert("L").save(folder / f"{key}-sheet-grey.png")
        sheet(images, DESKTOP).save(folder / f"{key}-sheet-desktop.png")
    if args.readme:
        (folder / "game.gif").write_bytes(asyncio.run(animation(face_of("honk"), 3)))
    print(f"The pictures are in {folder}")


if __name__ == "__main__":
    main()
