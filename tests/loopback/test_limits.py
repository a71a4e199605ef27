import pytest

from tests.loopback.errors import Refused
from tests.loopback.limits import V2, check_commands
from tests.loopback.world import World


def text(length=1):
    return {"type": 10, "content": "x" * length}


def button(id="b", **fields):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": id} | fields


def row(*children):
    return {"type": 1, "components": list(children)}


def menu(options):
    entries = [{"label": str(n), "value": str(n)} for n in range(options)]
    return {"type": 3, "custom_id": "m", "options": entries}


def gallery(name, alt=""):
    return {"type": 12, "items": [{"media": {"url": f"attachment://{name}"}, "description": alt}]}


def post(components, **body):
    world = World()
    body = {"flags": V2, "components": components} | body
    return world.post(world.channel(), body, {0: ("board.png", b"picture")})


@pytest.mark.parametrize(
    ("limit", "components"),
    [
        (40, lambda n: [text()] * n),
        (4000, lambda n: [text(2000), {"type": 17, "components": [text(n - 2000)]}]),
        (5, lambda n: [row(*(button(str(i)) for i in range(n)))]),
        (80, lambda n: [row(button(label="x" * n))]),
        (100, lambda n: [row(button("x" * n))]),
        (25, lambda n: [row(menu(n))]),
        (1024, lambda n: [gallery("board.png", "x" * n)]),
    ],
)
def test_a_limit_may_be_reached_but_not_passed(limit, components):
    assert post(components(limit)).components == components(limit)
    with pytest.raises(Refused):
        post(components(limit + 1))


@pytest.mark.parametrize(
    ("components", "body", "says"),
    [
        ([text()], {"content": "hello"}, "no content"),
        ([text()], {"flags": 0}, "out of place"),
        ([button()], {}, "out of place"),
        ([row(button()), row(button())], {}, "used twice"),
        ([row(menu(2), button())], {}, "one menu"),
        ([row(button(emoji={"name": "→"}))], {}, "not an emoji"),
        ([gallery("other.png")], {}, "not attached"),
        ([], {}, "empty"),
    ],
)
def test_a_malformed_message_is_refused(components, body, says):
    with pytest.raises(Refused, match=says):
        post(components, **body)


@pytest.mark.parametrize("emoji", ["🐝", "↩️", "1️⃣", "🧑‍🌾"])
def test_real_emoji_are_taken(emoji):
    assert post([row(button(emoji={"name": emoji}))]).controls


def test_an_edit_cannot_drop_a_file_that_is_still_shown():
    message = post([gallery("board.png")])
    with pytest.raises(Refused, match="not attached"):
        World().edit(message, {"attachments": []}, {})
    assert [(file.name, file.size, file.data) for file in message.files] == [("board.png", 7, None)]


def named(name, kind=1, *options, **fields):
    return {"name": name, "type": kind, "description": "d", "options": list(options)} | fields


def choice(value="v", **translations):
    return {"name": "n", "value": value, "name_localizations": translations}


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (named("Honk"), "not a name"),
        (named("honk", description="x" * 101), "101 characters"),
        (named("a", 1, named("b", 2, named("c", 2))), "too deep"),
        (named("a", 1, named("b", 3), named("c", 3, required=True)), "come first"),
        (named("a", name_localizations={"de": "Neu"}), "not a name"),
        (named("a", description_localizations={"de": "x" * 101}), "101 characters"),
        (named("a", description_localizations={"de": ""}), "0 characters"),
        (named("a", description_localizations={"es": "x"}), "not one of Discord's locales"),
        (named("a", 1, named("b", 3, choices=[choice(fr="x" * 101)])), "101 characters"),
    ],
)
def test_a_malformed_command_is_refused(command, says):
    with pytest.raises(Refused, match=says):
        check_commands([command])


def test_a_command_has_8000_characters_and_each_text_counts_in_its_longest_language():
    def command(length):
        """Two options of 2 + 20 * (99 + 100) each, a name of 1, and so long a description."""
        choices = [choice("v" * 100, de="x" * 99, fr="x" * 98)] * 20
        options = (named(name, 3, choices=choices) for name in "bc")
        return named("a", 1, *options, description_localizations={"de": "x" * length})

    check_commands([command(35)])
    with pytest.raises(Refused, match="8001 characters"):
        check_commands([command(36)])
