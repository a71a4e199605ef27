"""The kit's cache, and its encoder as Pillow's own decoder reads it."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from render.kit import palette
from render.kit.cache import Cache
from render.kit.canvas import Canvas
from render.kit.encoding import png
from render.kit.figures import figure, signed
from render.kit.sprites import badge, silhouette, stretched, turned


def decoded(data):
    Image.open(BytesIO(data)).verify()  # Checks every chunk's checksum.
    return Image.open(BytesIO(data)).convert("RGB")


def worst_error(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def badges():
    canvas = Canvas.blank(301, palette.CREAM)
    for seat in range(len(palette.SEATS)):
        canvas.put(badge(seat, 120), 90 + 180 * seat, 100)
        canvas.write(palette.SEATS[seat].name, 90 + 180 * seat, 230)
    return canvas.image


@pytest.mark.parametrize("size", [(1080, 1350), (341, 77), (5, 5)])
def test_a_plain_picture_of_any_size_comes_back_exactly(size):
    image = Image.new("RGB", size, palette.HONEY)
    back = decoded(png(image))
    assert back.size == size
    assert worst_error(image, back) == 0


def test_all_but_one_pixel_in_a_thousand_keep_their_colour_closely():
    errors = ImageChops.difference(badges(), decoded(png(badges()))).convert("L").histogram()
    assert sum(errors[16:]) < sum(errors) / 1000
    assert sum(errors[64:]) == 0


def test_the_same_picture_gives_the_same_bytes_whatever_came_between():
    first = png(badges())
    png(Image.new("RGB", (64, 64), palette.ALARM))
    assert png(badges()) == first


def test_drawing_leaves_a_backdrop_as_it_was():
    backdrop = Image.new("RGB", (64, 64), palette.SKY)
    Canvas(backdrop).put(badge(0, 40), 32, 32)
    assert len(backdrop.getcolors()) == 1


def counting(cache, drawn):
    @cache
    def square(side, colour="red"):
        drawn.append((side, colour))
        return Image.new("RGBA", (side, side), colour)

    return square


def test_the_cache_draws_each_sprite_once_and_tells_functions_and_keywords_apart():
    cache, drawn = Cache(10_000), []
    one, other = counting(cache, drawn), counting(cache, drawn)
    assert one(10) is one(10)
    assert one(10, colour="blue") is one(10, colour="blue")
    other(10)
    assert drawn == [(10, "red"), (10, "blue"), (10, "red")]


def test_a_full_cache_keeps_what_is_slow_to_draw_or_often_used():
    seconds, drawn = {"red": 100, "blue": 1, "green": 2}, []

    def clock():
        return sum(seconds.get(colour, 1) for _, colour in drawn)

    square = counting(Cache(3 * 4 * 10 * 10, clock), drawn)
    for colour in ("red", *["blue"] * 9, "green", "gold", "pink", "grey"):
        square(10, colour)
    before = len(drawn)
    for colour in ("red", "blue", "green"):
        square(10, colour)
    assert drawn[before:] == [(10, "green")]


def test_another_form_of_a_sprite_is_made_once_counts_against_the_budget_and_goes_with_it():
    cache, drawn, made = Cache(1000), [], []

    def convert(image):
        made.append(image.width)
        return memoryview(bytes(400))

    square = counting(cache, drawn)
    assert cache.converted(square(10), convert) is cache.converted(square(10), convert)
    cache.converted(square(10).copy(), convert)
    assert (made, len(drawn)) == ([10, 10], 1)
    cache.converted(square(10), lambda image: memoryview(bytes(400)))
    cache.converted(square(10), convert)
    assert (made, len(drawn)) == ([10, 10, 10], 2)


def test_a_decal_gives_up_its_true_colours_once_converted_and_can_still_show_them():
    cache, drawn = Cache(600), []
    square = counting(cache.decal, drawn)
    for colour in ("red", "blue", "green", "red", "blue"):
        cache.converted(square(10, colour), memoryview_of_ten)
    assert len(drawn) == 3, "in true colour, only one would fit"
    assert square(10, "blue").image.getpixel((0, 0)) == (0, 0, 255, 255)


def memoryview_of_ten(image):
    return memoryview(bytes(10))


def test_a_sprite_larger_than_the_whole_cache_is_still_drawn():
    assert counting(Cache(100), [])(50).size == (50, 50)


def test_numbers_have_a_real_minus_and_a_change_has_its_sign():
    assert [figure(number) for number in (-12, 0, 3)] == ["−12", "0", "3"]
    assert [signed(number) for number in (-12, 0, 3)] == ["−12", "0", "+3"]


def test_white_that_is_turned_or_stretched_leaves_no_specks_on_white():
    white = silhouette(badge(5, 120), "white")
    canvas = Canvas.blank(200, "white")
    canvas.put(turned(white, 50), 100, 100)
    canvas.put(stretched(white, 150, 70), 400, 100)
    assert min(low for low, _ in canvas.image.getextrema()) >= 250


def test_a_picture_too_busy_for_the_quick_way_still_keeps_to_the_size_limit():
    # 192 equally likely colours need 7.6 bits a pixel, or 161,000 bytes here; 96 need 140,000.
    noise = Image.frombytes("RGB", (412, 412), Random(0).randbytes(3 * 412 * 412))
    data = png(noise)
    assert len(data) <= 150_000
    assert decoded(data).size == noise.size
