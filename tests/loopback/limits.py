"""What Discord accepts as a message, a list of choices or a list of commands."""

import regex

from tests.loopback.errors import EMPTY_MESSAGE, TOO_LARGE, Refused, need

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, MENU, SECTION, TEXT, THUMBNAIL, GALLERY, FILE = 1, 2, 3, 9, 10, 11, 12, 13
SEPARATOR, CONTAINER = 14, 17
MENUS = {MENU, 5, 6, 7, 8}
LINK_STYLE = 5
SUBCOMMAND, GROUP = 1, 2
FILE_LIMIT = 10 * 1024 * 1024
LARGEST_COMMAND = 8000
"""Characters in a command's names, descriptions and choices, each in its longest language."""
LOCALES = {
    *("ar", "bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr"),
    *("he", "hi", "hr", "hu", "id", "it", "ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro"),
    *("ru", "sv-SE", "th", "tr", "uk", "vi", "zh-CN", "zh-TW"),
}

_BLOCKS = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
_CHILDREN = {ROW: {BUTTON, *MENUS}, SECTION: {TEXT}, CONTAINER: _BLOCKS}
_EMOJI = regex.compile(r"(?=[#*0-9]\ufe0f?\u20e3|(?![#*0-9])\p{Emoji})\X")
_COMMAND_NAME = regex.compile(r"[-_'\p{L}\p{N}]{1,32}")


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


def media(components):
    """Every component or gallery item that shows a file, with the file's address."""
    for component in walk(components):
        for item in component.get("items", [component]):
            if shown := item.get("media") or item.get("file"):
                yield item, shown["url"]


def check_message(message):
    components = message.components
    parts = list(walk(components))
    if message.flags & V2:
        need(not message.content and not message.embeds, "V2 messages have no content or embeds")
        need(len(parts) <= 40, f"{len(parts)} components; the limit is 40")
        length = sum(len(part["content"]) for part in parts if part["type"] == TEXT)
        need(length <= 4000, f"{length} characters of text; the limit is 4000")
        _check_kinds(components, {*_BLOCKS, CONTAINER})
        if not components:
            raise Refused(*EMPTY_MESSAGE)
    else:
        _check_length("content", message.content, 0, 2000)
        need(len(components) <= 5 and len(message.embeds) <= 10, "too many rows or embeds")
        _check_kinds(components, {ROW})
        if not (message.content or message.embeds or message.files or components):
            raise Refused(*EMPTY_MESSAGE)
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    need(len(ids) == len(set(ids)), "a custom_id is used twice")
    for part in parts:
        _check_component(part)
    _check_files(message)


def _check_files(message):
    need(len(message.files) <= 10, "more than 10 files")
    for file in message.files:
        _check_length("a file's description", file.description, 0, 1024)
        if file.size > FILE_LIMIT:
            raise Refused(*TOO_LARGE)
    attached = {f"attachment://{file.name}" for file in message.files}
    for item, url in media(message.components):
        need(url in attached or url.startswith(("http://", "https://")), f"{url} is not attached")
        _check_length("alt text", item.get("description"), 0, 1024)


def _check_component(part):
    kind, children = part["type"], part.get("components", [])
    _check_kinds(children, _CHILDREN.get(kind, ()))
    if kind == ROW:
        most = 1 if any(child["type"] in MENUS for child in children) else 5
        need(1 <= len(children) <= most, "a row holds 1 to 5 buttons, or one menu")
    elif kind == SECTION:
        need(1 <= len(children) <= 3, "a section holds 1 to 3 texts")
        need(part.get("accessory", {}).get("type") in (BUTTON, THUMBNAIL), "bad accessory")
    elif kind == CONTAINER:
        need(children, "an empty container")
    elif kind == GALLERY:
        need(1 <= len(part["items"]) <= 10, "a gallery holds 1 to 10 items")
    elif kind == TEXT:
        need(part["content"].strip(), "an empty text")
    elif kind == BUTTON:
        _check_button(part)
    elif kind in MENUS:
        _check_menu(part)


def _check_button(button):
    need(button.get("label") or button.get("emoji"), "a button needs a label or an emoji")
    _check_length("a button's label", button.get("label"), 0, 80)
    _check_emoji(button)
    if button["style"] == LINK_STYLE:
        need("custom_id" not in button, "a link has no custom_id")
        _check_length("url", button.get("url"), 1, 512)
    else:
        _check_length("custom_id", button.get("custom_id"), 1, 100)


def _check_menu(menu):
    _check_length("custom_id", menu.get("custom_id"), 1, 100)
    _check_length("placeholder", menu.get("placeholder"), 0, 150)
    if menu["type"] != MENU:
        return
    options = menu.get("options", [])
    need(1 <= len(options) <= 25, f"{len(options)} options; a menu holds 1 to 25")
    need(len({option["value"] for option in options}) == len(options), "a value is used twice")
    need(menu.get("min_values", 1) <= menu.get("max_values", 1) <= len(options), "max_values")
    for option in options:
        _check_length("an option's label", option["label"], 1, 100)
        _check_length("an option's value", option["value"], 1, 100)
        _check_length("an option's description", option.get("description"), 0, 100)
        _check_emoji(option)


def _check_emoji(part):
    if (emoji := part.get("emoji")) and not emoji.get("id"):
        need(_EMOJI.fullmatch(emoji["name"]), f"{emoji['name']!r} is not an emoji")


def _check_kinds(components, allowed):
    for component in components:
        need(component["type"] in allowed, f"component type {component['type']} is out of place")


def _check_length(what, text, least, most):
    length = len(text or "")
    need(least <= length <= most, f"{what} has {length} characters, not {least} to {most}")


def check_choices(choices):
    need(len(choices) <= 25, "more than 25 choices")
    for choice in choices:
        for name in _in_every_language(choice, "name"):
            _check_length("a choice's name", name, 1, 100)
        _check_length("a choice's value", str(choice["value"]), 0, 100)


def check_commands(commands):
    need(len(commands) <= 100, "more than 100 commands")
    _check_options(commands, depth=0)
    for command in commands:
        size = command_size(command)
        need(size <= LARGEST_COMMAND, f"{command['name']} has {size} characters in all")


def command_size(part):
    """Of a command, an option or a choice, with all that is under it."""
    longest = (max(map(len, _in_every_language(part, key))) for key in ("name", "description"))
    inner = (*part.get("options", ()), *part.get("choices", ()))
    return sum(longest) + len(str(part.get("value", ""))) + sum(map(command_size, inner))


def _in_every_language(part, key):
    translations = part.get(f"{key}_localizations") or {}
    for locale in translations:
        need(locale in LOCALES, f"{locale!r} is not one of Discord's locales")
    return [part.get(key) or "", *translations.values()]


def _check_options(options, depth):
    need(len({option["name"] for option in options}) == len(options), "a name is used twice")
    required = [bool(option.get("required")) for option in options]
    need(required == sorted(required, reverse=True), "required options come first")
    for option in options:
        name, inner = option["name"], option.get("options", [])
        for text in _in_every_language(option, "name"):
            need(_COMMAND_NAME.fullmatch(text) and text == text.lower(), f"{text!r} is not a name")
        for text in _in_every_language(option, "description"):
            _check_length(f"the description of {name}", text, 1, 100)
        need(len(inner) <= 25, f"{name} has more than 25 options")
        deepest = {GROUP: 1, SUBCOMMAND: 2}.get(option.get("type"), 3)
        need(depth <= deepest, f"{name} is nested too deep")
        need(not (option.get("choices") and option.get("autocomplete")), f"{name} has both")
        check_choices(option.get("choices", []))
        _check_options(inner, depth + 1)
