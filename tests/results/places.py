"""Every place that shows a result, read as a person would and held against the manual."""

import json
import re
from collections import Counter
from itertools import product

from tests.results.manual import End, Exit

COLOURS = ("Red", "Blue", "Green", "Purple", "Orange", "Yellow")
SYMBOLS = ("🔴", "🟦", "🍀", "💜", "🔶", "⭐")
TITLES = {"honk": "HONK!", "honeypot": "Honeypot", "alveola": "Alveola"}
EXITS = {
    Exit.LEFT: "**{}** left the game.",
    Exit.RESIGNED: "**{}** resigned.",
    Exit.LATE: "**{}** ran out of time, and was replaced.",
    Exit.FREED: "A moderator freed the seat of **{}**.",
    Exit.REMOVED: "**{}** was removed from the event.",
}
MOST_MOVES_REVIEWED = 3
"""Each takes the computer a tenth of a second or more to judge."""


async def check_game(evening, game):
    """The final board, Replay, Share and Review."""
    club, pictures = evening.club, evening.pictures
    board = await evening.tables[game].board()
    _check_verdict(game, board.text)
    whole = await evening.tables[game].whole_text()
    _check_verdict(game, whole)
    _check_scores(game, whole)
    _check_picture(game, board, pictures)
    _check_ratings(game, whole)
    was_stopped = game.in_event and game.end in (End.AS_IT_STOOD, End.ABANDONED)
    assert ("as it stood" in board.text) == was_stopped, board.text
    exits = [EXITS[part.exit].format(part.member.name) for part in game.parts if part.exit]
    assert all(line in board.text.splitlines() for line in exits), board.text

    replay = await club.tap(club.ada, board, "Replay")
    if "Last" in replay.labels and not replay.control("Last").disabled:
        replay = await club.tap(club.ada, replay, "Last")
    _check_verdict(game, replay.text)
    _check_scores(game, replay.text)
    _check_picture(game, replay, pictures)

    if not (players := [part for part in game.parts if not part.member.deleted]):
        return
    await club.tap(evening.person(evening.rng.choice(players).member), board, "Share")
    shared = [shown for shown in club.messages() if shown.labels == ["Replay"]][-1]
    _check_verdict(game, shared.text)
    _check_picture(game, shared, pictures)

    moves = {part: evening.movers(game).count(part.seat) for part in players if part.moved}
    if short := [part for part in moves if moves[part] <= MOST_MOVES_REVIEWED]:
        reviewer = evening.person(min(short, key=moves.get).member)
        _check_verdict(game, (await club.tap(reviewer, board, "Review")).text)


def _winners(game):
    names = {part.seat: part.member.name for part in game.seated}
    return [(SYMBOLS[seat], names.get(seat, f"{COLOURS[seat]} bot")) for seat in game.winners]


def _check_verdict(game, text):
    crowning = "".join(line for line in text.splitlines() if "🏆" in line)
    winners = _winners(game)
    assert re.findall(r"(\S) \*\*(.+?)\*\*", crowning) == winners, text
    without_winner = {
        End.ABANDONED: "ended as it stood" if game.in_event else "was abandoned",
        End.EXPIRED: "nobody had played for a long time",
    }
    assert winners or without_winner.get(game.end, "nobody wins") in text, text


def _check_scores(game, text):
    """A side's score follows the name of its last seat, and comes before any of its members'."""
    scores = re.findall(r"(\S) \*\*[^*]+\*\*: \*\*(-?\d+)\*\*", text.replace("−", "-"))
    if not game.by_rules:
        assert not scores, text
        return
    for *_, seat in game.sides:
        shown = next(int(score) for symbol, score in scores if symbol == SYMBOLS[seat])
        assert shown == game.by_rules.scores[seat], text


def _check_picture(game, shown, pictures):
    said = re.search(r"The game is over(, won by [^.]+)?\.", shown.alt)
    named = re.split(r",? and |, ", said[1].removeprefix(", won by ")) if said[1] else []
    assert named == [name for _symbol, name in _winners(game)], shown.alt
    assert "to play" not in shown.alt
    told = pictures.outcome(shown)
    assert list(told.winners) == game.winners
    for a, b in product(game.seats, repeat=2):
        assert (told.places[a] < told.places[b]) == (game.seat_rank(a) < game.seat_rank(b)), told
    assert not game.by_rules or told.scores == game.by_rules.scores


def _check_ratings(game, text):
    line = next((line for line in text.splitlines() if line.startswith("📈")), "")
    shown = {
        name: (int(after) - int(change), int(after))
        for name, after, change in re.findall(r"\*\*(\w+)\*\* (\d+) \((.+?)\)", _signs(line))
    }
    # These two hold whatever the sums say.
    for part in game.parts:
        before, after = shown.get(part.member.name, (0, 0))
        assert part.may_gain or after <= before, f"{part.member.name} gained by a power"
        assert part.moved or part.member.name not in shown, f"{part.member.name} never moved"
    assert shown == {part.member.name: part.change for part in game.parts if part.change}, text


def _signs(text):
    return text.replace("−", "-").replace("±", "")


def message_of(club, event):
    heading = re.compile(rf"^## .* {event.name} · ", re.MULTILINE)
    [message] = [shown for shown in club.messages() if heading.search(shown.text)]
    return message


async def check_event(evening, event):
    """Its message, the podium and the full standings. Ranks are checked once it is over."""
    message = message_of(evening.club, event)
    assert ("Join" not in message.labels) == event.is_over, message.text
    crowning = "".join(line for line in message.text.splitlines() if "🏆" in line)
    for member in evening.club.people:
        crowning = crowning.replace(member.mention, f"**{member.name}**")
    holders = sorted(member.name for member in event.title_holders)
    assert sorted(re.findall(r"\*\*(.+?)\*\*", crowning)) == holders, message.text
    assert ("called off" in message.text) == event.is_called_off, message.text
    if event.is_called_off:
        return
    assert ("awards no title" in message.text) == event.ended_by_entrant, message.text
    page = await evening.club.tap(evening.club.ada, message, "Standings")
    expected = [
        (event.rank(member) if event.is_over else 0, member.name, event.points(member))
        for member in event.ranked
    ]
    assert sorted(_standings(event, page.text)) == sorted(expected), page.text
    top = _standings(event, message.text)
    assert top == _standings(event, page.text)[: len(top)]
    named = {*re.findall(r"⚖️ \*\*(.+?)\*\*", page.text)}
    assert named == {member.name for member in event.judges if member in event.entrants}
    if event.is_over and top:
        champions = event.title_holders if event.length > 1 else []
        podium = evening.pictures.podium(message)
        assert [place[:2] for place in podium] == [(rank, points) for rank, _name, points in top]
        assert sum(is_crowned for *_, is_crowned in podium) == len(champions)
        assert all(f"{rank}. {name}, {points:g}" in message.alt for rank, name, points in top)


def _standings(event, text):
    lines = re.findall(r"`(\d+)\.` \*\*(.+?)\*\* · ([\d.]+)", text)
    return [(int(rank) * event.is_over, name, float(points)) for rank, name, points in lines]


async def check_records(evening):
    """Everyone's /history, /stats and export, and the leaderboards."""
    for person in evening.club.people:
        member = evening.member(person)
        played = [(g, part) for g in evening.games if g.counts and (part := g.part_of(member))]
        await _check_history(evening, person, played)
        await _check_stats(evening, person, played)
        await _check_export(evening, person, played)
    await _check_leaderboards(evening)


async def _check_history(evening, person, played):
    club, member = evening.club, evening.member(person)
    pages = [await club.type(person, "history")]
    while "Next" in pages[-1].labels and not pages[-1].control("Next").disabled:
        pages.append(await club.tap(person, pages[-1], "Next"))
    text = _signs("\n".join(page.text for page in pages))
    expected = {str(game.number): _history_line(game, part) for game, part in played}
    assert dict(re.findall(r"#(\d+)\*\* · (.*)", text)) == expected, person.name
    events = {c.label: c.description for c in pages[0].controls if c.verb == "event"}
    for event in evening.events:
        if played and member in event.ranked and not event.is_called_off:
            place = f"{_ordinal(event.rank(member))} of {len(event.ranked)}"
            assert events[event.name] == place, person.name
        elif event.is_called_off or not event.took_part(member):
            assert event.name not in events, person.name


def _history_line(game, part):
    if part.exit:
        line = part.exit.value
    elif not game.is_decided:
        line = "Not played out"
    elif game.won(part):
        winning_sides = [side for side in game.sides if {*side} & {*game.winners}]
        line = "🏆 Won" if len(winning_sides) == 1 else "🏆 Shared win"
    else:
        teams = " teams" * (len(game.sides) < len(game.seats))
        line = f"{_ordinal(game.place(part))} of {len(game.sides)}{teams}"
    if (score := game.score(part)) is not None:
        line += f", {_counted(score, 'point')}"
    if part.change:
        before, after = part.change
        line += f" · {after} ({after - before:+})".replace("(+0)", "(0)")
    return line


async def _check_stats(evening, person, played):
    member = evening.member(person)
    text = _signs((await evening.club.type(person, "stats")).text)
    if not played:
        assert text == "You have not finished a game here yet."
        return
    head, *sections = text.split("\n### ")
    assert head.splitlines()[1] == _record(played), text
    won = Counter(event.length > 1 for event in evening.events if member in event.title_holders)
    for is_tournament, pattern in [(True, r"(\d+) titles? as"), (False, r"(\d+) game nights? won")]:
        assert sum(map(int, re.findall(pattern, head))) == won[is_tournament], text
    for key in {game.key for game, _part in played}:
        own = [(game, part) for game, part in played if game.key == key]
        [section] = [section for section in sections if TITLES[key] in section]
        heading, line = section.splitlines()
        assert heading.endswith(f"rating {member.rating(key)}") == (key in member.skills), text
        scores = [score for game, part in own if (score := game.score(part)) is not None]
        best = f", best score **{max(scores)}**" if scores else ""
        assert line.rpartition(": ")[2] == _record(own) + best, text
    rivals = _head_to_head(played)
    shown = re.findall(r"\*\*(\w+)\*\*: (\d+) ahead, (\d+) behind(?:, (\d+) level)?", text)
    assert len(shown) == min(5, len(rivals)), text
    for name, *counts in shown:
        assert [int(count or 0) for count in counts] == rivals[name], text


def _head_to_head(played):
    """By rival: how often they were behind, ahead and level."""
    rivals = {}
    for game, part in played:
        for other in game.opponents(part):
            if not other.member.deleted:
                own, theirs = game.rank(part), game.rank(other)
                counts = rivals.setdefault(other.member.name, [0, 0, 0])
                counts[[own < theirs, own > theirs, own == theirs].index(True)] += 1
    return rivals


async def _check_export(evening, person, played):
    club, member = evening.club, evening.member(person)
    answer = await club.tap(person, await club.type(person, "privacy"), "Export")
    [file] = answer.payload["attachments"]
    data = json.loads(club.env.backend.cdn.get(file["url"]))
    tables = {table["table"]: table for table in data["tables"] if table["result"]}
    assert {*tables} == {game.number for game, _part in played}
    for game, part in played:
        ending, result = tables[game.number]["ending"], tables[game.number]["result"]
        assert (ending, result["won"], result["score"]) == (
            game.end,
            game.won(part),
            game.score(part),
        )
        assert (result["rating_before"], result["rating_after"]) == (part.change or (None, None))
        if part.exit:
            assert result["place"] >= len(game.seats)
        else:  # It counts seats, not sides.
            assert result["place"] == 1 + (game.place(part) - 1) * len(game.sides[0])
    ratings = {rating["game"]: round(40 * rating["mu"]) for rating in data["ratings"]}
    assert ratings == {key: member.rating(key) for key in member.skills}
    won = [event.name for event in evening.events if member in event.title_holders]
    assert sorted(event["name"] for event in data["events"] if event["won"]) == won


async def _check_leaderboards(evening):
    club = evening.club
    members, overview = (
        [*map(evening.member, club.people)],
        await club.type(club.ada, "leaderboard"),
    )
    for key in sorted({game.key for game in evening.games}):
        overview = await club.tap(club.ada, overview, TITLES[key])
        shown = re.findall(r"\*\*(\w+)\*\*(?: \(you\))? · (\d+)", overview.text)
        ratings = {
            member.name: str(member.rating(key)) for member in members if key in member.skills
        }
        assert dict(shown) == ratings, overview.text
        assert [int(r) for _, r in shown] == sorted(map(int, ratings.values()), reverse=True)


def _record(played):
    wins = sum(game.won(part) for game, part in played)
    return f"{_counted(wins, 'win')} in {_counted(len(played), 'game')}"


def _counted(number, noun):
    return f"{number} {noun}{'s' * (abs(number) != 1)}"


def _ordinal(place):
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"
