"""Turns a typed moment into facts. Every way to take the words is tried, and each must be used."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any, TypeAlias

from cogs.when.time_words import Words
from cogs.when.zones import zones_called
from locales import ENGLISH, language, locale

Facts: TypeAlias = dict[str, Any]
_Rule: TypeAlias = Callable[[re.Match[str], Words, Facts], Iterable[Facts]]

UNITS = ("years", "months", "fortnights", "weeks", "days", "hours", "minutes")
ROLES = frozenset({"from", "until", "back", "away", "including", "after", "all"})
"""These facts say what the moment is for, and not when it is."""


def parses(text: str, words: Words) -> list[Facts]:
    """From left to right, with the facts that each way has gathered at each position."""
    chart: dict[int, list[Facts]] = {0: [{}]}
    for at in range(len(text)):
        if at not in chart:
            continue
        for template, rule in _RULES:
            if match := words.pattern(template).match(text, at):
                end = match.end() + text.startswith(" ", match.end())
                for facts in chart[at]:
                    for new in rule(match, words, facts):
                        if not new.keys() & facts.keys() and facts | new not in chart.get(end, ()):
                            chart.setdefault(end, []).append(facts | new)
    return chart.get(len(text), [])


def _named(kind: str, fact: str) -> _Rule:
    return lambda match, words, _facts: ({fact: v} for v in words.values(kind, match[kind]))


def _constant(**facts: object) -> _Rule:
    return lambda *_given: [facts]


def _opening(role: str) -> _Rule:
    """A word such as "from" has this meaning only before the moment."""
    return lambda _match, _words, facts: [] if facts.keys() - ROLES else [{role: True}]


def _from_a_time(_match: re.Match[str], _words: Words, facts: Facts) -> Iterable[Facts]:
    """As in "Friday from 19:00"."""
    return [{"from": True, "needs_clock": True}] if facts and "clock" not in facts else []


def _joining(_match: re.Match[str], _words: Words, facts: Facts) -> Iterable[Facts]:
    """A word such as "of" is filler only within the moment: French "du" also means "from"."""
    return [{}] if facts.keys() - ROLES else []


def _period(match: re.Match[str], words: Words, _facts: Facts) -> Iterator[Facts]:
    """A week, month or year of the calendar. Which one is a fact of its own."""
    for unit in words.values("unit", match["unit"]):
        if unit in ("weeks", "months", "years") and len(match["unit"]) > 1:
            yield {"period": unit}


def _this_period(match: re.Match[str], words: Words, facts: Facts) -> Iterable[Facts]:
    return (found | {"next": 0} for found in _period(match, words, facts))


def _length(match: re.Match[str], words: Words, facts: Facts) -> Iterator[Facts]:
    said = match.groupdict()
    amounts: list[Any] = [1]
    if said.get("figure"):
        amounts = [float(said["figure"].replace(",", "."))]
    elif said.get("number"):
        amounts = words.values("number", said["number"])
    for amount, unit in product(amounts, words.values("unit", match["unit"])):
        # The larger unit comes first, so the "m" of "1h30m" is no month.
        if not facts.keys() & UNITS[UNITS.index(str(unit)) :]:
            yield {str(unit): amount + (0.5 if said.get("and_half") else 0)}


def _minutes_after_hours(match: re.Match[str], _words: Words, facts: Facts) -> Iterator[Facts]:
    if [*facts][-1:] == ["hours"]:
        yield {"minutes": int(match[0])}


def _clock(match: re.Match[str], words: Words, facts: Facts) -> Iterator[Facts]:
    said = match.groupdict()
    figure, half = said.get("h") or "", said.get("half")
    hour = int(figure) if figure else words.values("count", said["count"])[0]
    minute = int(said.get("m") or 0)
    for kind in ("before_hour", "after_hour"):
        minute += words.values(kind, said[kind])[0] if said.get(kind) else 0
    if minute < 0:
        hour, minute = hour - 1 or 12, minute + 60
    if half and 1 <= hour <= 12:
        yield {"clock": (hour % 12 + 12 * (half == "p"), minute), "is_fixed": True}
    elif not half and (0, 0) <= (hour, minute) <= (24, 0):
        # Our own "5 January 2027, 10:00" is on the 24-hour clock, as is any "07:30".
        is_plain = figure.startswith("0") or (len(figure) == 2 and "year" in facts)
        yield {"clock": (hour, minute), "may_be_evening": 1 <= hour <= 11 and not is_plain}


def _four_figures(match: re.Match[str], words: Words, facts: Facts) -> Iterable[Facts]:
    return ({**f, "needs_day": True, "may_be_evening": False} for f in _clock(match, words, facts))


def _marked_clock(match: re.Match[str], words: Words, facts: Facts) -> Iterable[Facts]:
    """To someone who speaks English, "18h" alone is a length of time."""
    is_bare = (
        match["oclock"].startswith("h") and not match["m"] and not facts.keys() - {*UNITS} - ROLES
    )
    found = _clock(match, words, facts)
    return ({**f, "needs_day": True} for f in found) if is_bare and language() == ENGLISH else found


def _bare_hour(match: re.Match[str], words: Words, facts: Facts) -> Iterable[Facts]:
    """Only where it cannot be a day."""
    follows_day = "offset" in facts or "part" in facts or {"day", "month"} <= facts.keys()
    return _clock(match, words, facts) if follows_day else ()


def _after_weekday(match: re.Match[str], words: Words, facts: Facts) -> Iterable[Facts]:
    """A number after a weekday is a question: the 18th, or at 18:00?"""
    if [*facts][-1:] != ["weekday"]:
        return ()
    if match.end() < len(match.string):
        return [
            {"day": int(match["h"]), "needs_clock": True},
            *({**found, "needs_part": True} for found in _clock(match, words, facts)),
        ]
    hours = ({**found, "may_be_day": True} for found in _clock(match, words, facts))
    return [{"day": int(match["h"])}, *hours]


def _spelt_clock(match: re.Match[str], words: Words, facts: Facts) -> Iterable[Facts]:
    return () if match["oclock"] in ("h", "hrs") else _clock(match, words, facts)


def _day_of_month(match: re.Match[str], words: Words, _facts: Facts) -> Iterator[Facts]:
    said = match.groupdict()
    if said.get("month"):
        yield from (
            {"day": int(said["d"]), "month": m} for m in words.values("month", said["month"])
        )
    else:
        yield {"day": int(said["d"])}


def _day_as(role: str) -> _Rule:
    """French "du 15" and German "vom 15" have the role and the article in one word."""
    return lambda match, _words, facts: (
        [] if facts.keys() - ROLES else [{role: True, "day": int(match["d"])}]
    )


def _figures(match: re.Match[str], _words: Words, _facts: Facts) -> Iterator[Facts]:
    """Day and month either way round, unless it is written as the person's language does it."""
    one, other = int(match["one"]), int(match["other"])
    orders, usual = [(one, other), (other, one)], locale().date_formats["short"].pattern
    if language() != ENGLISH and match["sign"] in usual and max(one, other) <= 12:
        orders = orders[:1] if usual.index("d") < usual.index("M") else orders[1:]
    year = {"year": 2000 + int(match["y"][-2:])} if match["y"] else {}
    return ({"day": d, "month": m, "may_swap": len(orders) > 1, **year} for d, m in orders)


def _year(match: re.Match[str], _words: Words, facts: Facts) -> Iterator[Facts]:
    if "month" in facts and (len(match[0]) == 4 or ("day" in facts and "clock" not in facts)):
        yield {"year": int(match[0]) + (2000 if len(match[0]) == 2 else 0)}


def _zone(match: re.Match[str], _words: Words, facts: Facts) -> Iterable[Facts]:
    """In "10:00-12:00" the end of a range looks like an offset, which only ISO dates may have."""
    is_iso = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}t[0-9:]+$", match.string[: match.start()])
    if "clock" not in facts or (match[0].startswith("-") and not is_iso):
        return ()
    return ({"zone": zone} for zone in zones_called(match[0]))


_HOUR = r"(?P<h>[0-9]{1,2})"
_MINUTE = r"(?P<m>[0-5][0-9])"
_ANY_HOUR = rf"(?:{_HOUR}|{{count}})"
_HALF_OF_DAY = r" ?(?P<half>[ap])\.?m\b\.?"
_ENDS = r"(?![0-9])"
_DAY_NUMBER = rf" (?P<d>[0-9]{{1,2}}){_ENDS}(?![.:/-]? ?[0-9])"
_RULES: list[tuple[str, _Rule]] = [
    (r"[,;!()]|\.(?![0-9])|{polite}|{filler}(?= ?\w)|{this}(?= ?\w)", _constant()),
    (r"{of}(?= ?\w)", _joining),
    *((f"{{{role}}}", _opening(role)) for role in ("from", "until", "after")),
    *((f"{{{role}}}", _constant(**{role: True})) for role in ("back", "away", "including", "all")),
    (r"{from}(?= [0-9])", _from_a_time),
    (r"{through}", _constant(until=True, including=True)),
    (r"{onwards}", _constant(**{"from": True})),
    (r"{now}", _constant(minutes=0)),
    (r"{within}(?= ?\w)", _constant(within=True)),
    (r"{in}(?= ?\w)", _constant(within=True, is_ahead=True)),
    (r"{hence}", _constant(hence=True)),
    (r"{next}", _named("next", "next")),
    (r"<t:([0-9]{1,11})(:[a-z])?>", lambda match, *_: [{"stamp": int(match[1])}]),
    (r"(?:(?P<figure>[0-9]{1,4}([.,][0-9]{1,2})?)|{number}) ?{unit}", _length),
    (r"(?:(?P<figure>[0-9]{1,4})|{number}) ?{unit} {and_half}", _length),
    (r"(?:(?P<figure>[0-9]{1,4})|{number}) {and_half} {unit}", _length),
    (r"(?:(?P<figure>[0-9]{1,4})|{number}) {next} {unit}", _length),
    (r"{unit}", _period),
    (r"{this} {unit}", _this_period),
    (r"{weekend}", _constant(period="weekend")),
    (r"{edge}-?", _named("edge", "edge")),
    (r"{months_end}", _constant(edge="end", period="months")),
    (r"(?<=h)[0-5][0-9]" + _ENDS, _minutes_after_hours),
    (r"{day}", _named("day", "offset")),
    (r"{weekday}", _named("weekday", "weekday")),
    (r"{month}", _named("month", "month")),
    (r"{part}", _named("part", "part")),
    (r"{weekday_part}", lambda m, words, _: map(dict, words.values("weekday_part", m[0]))),
    (r"{tonight}", _constant(offset=0, part=18)),
    (
        r"({at} ?)?{hour}",
        lambda m, words, _: ({"clock": (h, 0)} for h in words.values("hour", m["hour"])),
    ),
    (
        r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})(t(?=[0-9])|(?![0-9]))",
        lambda m, *_: [{"year": int(m[1]), "month": int(m[2]), "day": int(m[3])}],
    ),
    (
        r"(?P<one>[0-9]{1,2})(?P<sign>[-./]) ?(?P<other>[0-9]{1,2})"
        r"((?P=sign) ?(?P<y>(20)?[0-9]{2})(?![0-9:h]| ?[^\W\d]*(uhr|[ap]m)))?" + _ENDS,
        _figures,
    ),
    (
        r"(?P<one>[0-9]{1,2})(?P<sign>\.) ?(?P<other>[0-9]{1,2})\. (?P<y>)(?=[0-9]{1,2}\b)",
        _figures,
    ),
    (r"(?P<d>[0-9]{1,2})(\.|{th})?( {filler})?[ -]?{month}(-(?=[0-9]{4}))?", _day_of_month),
    (r"{month}\.?( {the})? ?(?P<d>[0-9]{1,2})({th}|(?![0-9:]))", _day_of_month),
    (r"(?P<d>[0-9]{1,2})({th}|\.(?! ?[0-9]))", _day_of_month),
    (_HOUR + r"(?![0-9]|[.:/-] ?[0-9])", _after_weekday),
    (r"({at} )?{count} {oclock}", _spelt_clock),
    (r"{at} {count}", _clock),
    (r"({at} )?{count}" + _HALF_OF_DAY, _clock),
    (rf"({{at}} )?{{before_hour}} {_ANY_HOUR}{_ENDS}( {{oclock}}|{_HALF_OF_DAY})?", _clock),
    (rf"({{at}} )?{_ANY_HOUR}( ?{{oclock}})? {{after_hour}}({_HALF_OF_DAY})?", _clock),
    (rf"(?!202)(?P<h>[0-9]{{2}}){_MINUTE}{_ENDS}( ?{{oclock}})?", _four_figures),
    (r"{the}" + _DAY_NUMBER, _day_of_month),
    (r"{from_the}" + _DAY_NUMBER, _day_as("from")),
    (r"{until_the}" + _DAY_NUMBER, _day_as("until")),
    (r"(20[2-9][0-9]|2[5-9]|3[0-9])" + _ENDS, _year),
    (r"({at} ?)?" + _HOUR + rf"([:.]?{_MINUTE})?" + _HALF_OF_DAY, _clock),
    (r"({at} ?)?" + _HOUR + rf"[:.]{_MINUTE}(:00)?{_ENDS}( ?{{oclock}}|(?!\.[0-9 ]|\.$))", _clock),
    (_HOUR + rf" ?{{oclock}}( ?{_MINUTE}{_ENDS})?", _marked_clock),
    (r"{at} ?" + _HOUR + rf"( ?{{oclock}} ?)?{_MINUTE}?{_ENDS}", _clock),
    (r"{at} ?" + _HOUR + r" ?{oclock}", _clock),
    (_HOUR + _ENDS + r"(?![.:/-][0-9])", _bare_hour),
    (_ANY_HOUR + r"(?= ({tonight}|{day}|({this} )?{part}))", _clock),
    (r"(utc|gmt)? ?[-+] ?[0-9]{1,2}([:.]?[0-9]{2})?|[a-z]+(/[a-z_-]+)*(?![^\W\d])", _zone),
]
