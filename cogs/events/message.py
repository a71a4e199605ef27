"""An event's public message: first who has joined, then the live standings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.delivery.contents import EventContent, EventNewsContent
from bot.delivery.event_messages import MOST_WINNERS_NAMED
from bot.events import roll_call
from bot.events.seating import options_of
from bot.events.standings import standings, winners
from bot.records.event import Cut, Event, EventNews, Match, Presence, Season, Stage, Standing
from bot.records.table import table_number
from bot.tables.agenda import MOST_TURNS_MISSED
from cogs.discord_io.verbs import Verb
from cogs.events.nights import REPEATS, here_button, timing_terms, what_follows
from cogs.kit.screen import Button, Link, Picture, Screen
from cogs.kit.text import literal, one_line, shorten
from cogs.widgets.buttons import play_my_turns
from cogs.wording.tables import FACES, PACES, when
from locales import N_, _, decimal, listing, ngettext
from render.kit.charts import MOST_PLACES, Placed, podium

ROOM = 1900
CUTS = {
    Cut.TOO_FEW: N_("It has closed, as too few players are in it."),
    Cut.NEVER_STARTED: N_("It has closed, as nobody started it."),
    Cut.BY_HAND: N_("It was ended early."),
    Cut.BY_ENTRANT: N_("It was ended early by an entrant, so it awards no title."),
    Cut.UNREACHABLE: N_("It has closed, as its channel is gone."),
}


_WORDS = {
    EventNews.OPENED: N_("{event} is looking for players"),
    EventNews.ROLL_CALL: N_("{event} is about to begin. Are you here?"),
    EventNews.MOVED: N_("{event} has a new time: {time}"),
    EventNews.CALLED_OFF: N_("{event} is called off"),
    EventNews.BEGUN: N_("{event} has begun, and your games are ready"),
    EventNews.DROPPED: N_("You ran out of time in {event}. Join again to play the next season"),
    EventNews.REMOVED_BY_ORGANISER: N_("The organiser removed you from {event}"),
    EventNews.REMOVED_BY_MODERATOR: N_("A moderator removed you from {event}"),
}


def news_screen(content: EventNewsContent) -> Screen:
    event, time = content.event, when(content.next_step_at or 0, "F")
    mentions = " ".join(f"<@{user_id}>" for user_id in content.mentioned)
    text = f"{_(_WORDS[content.news], event=title(event), time=time)} · {mentions}"
    if content.news is EventNews.BEGUN:
        own = Button(_("My games"), Verb.EVENT_TABLE(event.id))
        return Screen(text, controls=[[play_my_turns(), own]])
    if content.news is EventNews.ROLL_CALL:
        terms = _("Answer by {time} to be seated.", time=when(content.next_step_at or 0, "t"))
        return Screen(f"{text}\n{terms}", controls=[[here_button(event)]])
    if content.news in (EventNews.DROPPED, EventNews.OPENED):
        return Screen(text, controls=[[Button(_("Join"), Verb.EVENT_JOIN(event.id), "primary")]])
    return Screen(text, controls=[[Button(_("Go to the event"), Link(link(event)))]])


def event_screen(content: EventContent) -> Screen:
    event, face = content.event, FACES[content.event.game]
    heading = f"## {face.emoji} {title(event)}"
    if event.stage is Stage.CALLED_OFF:
        why = _(CUTS[event.cut or Cut.BY_HAND])
        if event.rounds:
            why = _("It is called off, as nothing was played.")
        elif event.series and event.cut is Cut.TOO_FEW:
            why = _("Too few players came to this night.")
        return Screen("\n".join([heading, why, *what_follows(event)]))
    if event.stage is Stage.GATHERING:
        lines = [heading, *invitation(content), _terms(event)]
        return Screen("\n".join(lines), face.cover(), controls(event))
    table = standings(event)
    lines = [*verdict(content), heading, progress(event), *what_follows(event)]
    if event.cut:
        lines.append(_(CUTS[event.cut]))
    if event.is_open and content.next_step_at:
        lines.append(_("The next round begins {when}.", when=when(content.next_step_at)))
        lines += [_("It was put off, because I was not there at its time.")] * bool(
            event.put_off_to
        )
    has_points = any(line.points for line in table)
    lines += [standing(event, line, table) for line in table[:MOST_PLACES] if has_points]
    lines += fitting(interventions(event), 400)
    if event.is_open:
        playing = [match_line(event, match) for match in event.matches if not match.places]
        terms = _terms(event)
        lines += [*fitting(playing, ROOM - len("\n".join([*lines, terms]))), terms]
    picture = picture_of(event, table) if has_points else face.cover()
    return Screen("\n".join(lines), picture, controls(event))


def title(event: Event) -> str:
    game = FACES[event.game].title
    if event.season:
        league = f"{literal(event.name)} · {game}" if event.name else _("{game} league", game=game)
        return f"{league} · {season_name(event.season)}"
    if event.name:
        return f"{literal(event.name)} · {game}"
    if event.is_game_night or event.series:
        return _("{game} game night", game=game)
    return _("{game} tournament", game=game) if event.length else _("{game} event", game=game)


def label(event: Event) -> str:
    """For a menu, where Discord reads no markdown."""
    if event.name and event.season:
        return f"{event.name} · {season_name(event.season)}"
    return event.name or title(event)


def season_name(season: Season) -> str:
    return _("Season {number}", number=season.number)


def progress(event: Event) -> str:
    if event.stage is Stage.GATHERING:
        return ngettext("{count} has joined", "{count} have joined", len(event.present))
    if not event.is_open:
        return _("Final standings")
    if event.season:
        over = sum(bool(match.places) for match in event.matches)
        return _("Games over: {over} of {games}", over=over, games=len(event.matches))
    return _("Round {number} of {rounds}", number=len(event.rounds), rounds=event.length)


def standing(event: Event, line: Standing, table: Sequence[Standing]) -> str:
    """With the reason, where it stands apart from someone on the same points."""
    parts = [f"`{line.rank}.` {name(event, line.number)}", decimal(line.points)]
    level = [other for other in table if other.points == line.points and other.rank != line.rank]
    is_playing = event.is_playing(line.number)
    alike = [other for other in level if event.is_playing(other.number) == is_playing]
    if any(other.opposition != line.opposition for other in alike):
        parts.append(_("opponents {points}", points=decimal(line.opposition, "0.##")))
    # For most of a season everyone is playing, so it is said only where it decides.
    if event.is_open and is_playing and (not event.season or alike != level):
        parts.append(_("still playing"))
    is_out = event.entrants[line.number].presence is Presence.WITHDRAWN
    return _("{standing} (withdrawn)", standing=" · ".join(parts)) if is_out else " · ".join(parts)


def interventions(event: Event) -> Iterator[str]:
    for act in event.interventions:
        who = name(event, act.by)
        if act.table_id:
            text = _(
                "{name} ended table #{number}, as a moderator.",
                name=who,
                number=table_number(act.table_id),
            )
        else:
            text = _(
                "{name} removed {other}, as a moderator.", name=who, other=name(event, act.removed)
            )
        yield f"-# ⚖️ {text}"


def name(event: Event, number: int) -> str:
    return f"**{literal(plain_name(event, number))}**"


def plain_name(event: Event, number: int) -> str:
    entrant = event.entrants[number]
    return shorten(one_line(entrant.name) if entrant.user_id else _(entrant.name), 20)


def link(event: Event, place_id: int = 0) -> str:
    """To a table's place, or else to the event's message."""
    message = event.notice.live
    path = place_id or "/".join(map(str, message or [event.place.place_id]))
    return f"https://discord.com/channels/{event.guild_id}/{path}"


def match_line(event: Event, match: Match) -> str:
    table = _("Table #{number}", number=table_number(match.table_id))
    names = ", ".join(name(event, number) for number in match.seats)
    return f"[{table}]({link(event, match.place_id)}) {names}" if match.table_id else names


def picture_of(event: Event, table: Sequence[Standing]) -> Picture:
    champions, best = [] if event.is_game_night else winners(event), table[:MOST_PLACES]
    places = [Placed(line.rank, line.points, line.number in champions) for line in best]
    said = [
        f"{line.rank}. {plain_name(event, line.number)}, {decimal(line.points)}" for line in best
    ]
    draw = partial(podium, FACES[event.game].title, progress(event), places)
    return Picture(draw, f"{progress(event)}: {'; '.join(said)}")


def absence_terms() -> str:
    return _(
        "When your time is up, the computer plays that turn. After {count} in a row you are "
        "withdrawn. Quiet hours stop your clock, except at live pace; being away does not.",
        count=MOST_TURNS_MISSED,
    )


def verdict(content: EventContent) -> Iterator[str]:
    """It opens the message, for a lock screen. Whoever it pings is named by that mention."""
    event = content.event
    if not (won := winners(event)):
        return
    game, names = FACES[event.game].title, []
    for number in won[:MOST_WINNERS_NAMED]:
        user_id = event.entrants[number].user_id
        names.append(f"<@{user_id}>" if user_id in content.mentioned else name(event, number))
    facts = {"game": game, "names": listing([*names, *["…"][: len(won) - len(names)]])}
    if event.is_game_night:
        text = ngettext(
            "Winner of the {game} night: {names}",
            "Winners of the {game} night: {names}",
            len(won),
            **facts,
        )
    else:
        text = ngettext(
            "Champion of {game}: {names}", "Champions of {game}: {names}", len(won), **facts
        )
    yield f"🏆 {text}"


def invitation(content: EventContent) -> Iterator[str]:
    event = content.event
    if at := event.put_off_to or event.starts_at:
        yield _("Starts {time} ({when}).", time=when(at, "F"), when=when(at))
        if event.put_off_to:
            yield _("It was put off, because I was not there at its time.")
    elif event.organiser_id:
        yield _("Starts when {name} taps **Start**.", name=f"<@{event.organiser_id}>")
    else:
        yield _("Starts when a moderator taps **Start**.")
    here = event.roll_call.here if event.roll_call else []
    if event.roll_call:
        yield _("Tap **I'm here**: only those with a ✅ are seated.")
    names = [name(event, number) + " ✅" * (number in here) for number in event.present]
    shown = [*fitting(names, 900)]
    joined = _("{joined}: {names}", joined=progress(event), names=", ".join(shown))
    yield joined if shown else _("Nobody has joined yet.")


def fitting(lines: Iterable[str], room: int) -> Iterator[str]:
    for line in lines:
        room -= len(line) + 2
        yield line if room > 0 else "…"
        if room <= 0:
            return


def _terms(event: Event) -> str:
    rounds = ngettext("{count} round", "{count} rounds", event.length)
    facts = [
        rounds if event.length else _("Rounds to suit the turnout"),
        _("Tables of {count}", count=event.table_size),
        FACES[event.game].variant(options_of(event)),
        _(PACES[event.pace]),
        _(REPEATS[event.series.weeks]) if event.series else "",
    ]
    timing = " ".join(timing_terms(event)) if event.stage is Stage.GATHERING else ""
    lines = [" · ".join(filter(None, facts)), timing, absence_terms()]
    return "\n".join(f"-# {line}" for line in lines if line)


def controls(event: Event) -> list[list[Button]]:
    everyone = Button(_("Standings"), Verb.EVENT(event.id))
    rules = Button(_("How it works"), Verb.EVENT_RULES(event.id, *["league"] * bool(event.season)))
    if not event.is_open:
        return [[everyone, rules]]
    entering = [
        Button(_("Join"), Verb.EVENT_JOIN(event.id), "primary"),
        Button(_("Leave"), Verb.EVENT_LEAVE(event.id)),
    ]
    organise = Button(_("Organise…"), Verb.EVENT_RUN(event.id))
    if event.stage is Stage.GATHERING:
        if event.roll_call:  # Whoever joins now is here.
            entering[0] = here_button(event)
        if not roll_call.is_needed(event) or roll_call.is_complete(event):
            entering.append(Button(_("Start"), Verb.EVENT_START(event.id), "success"))
        return [
            entering,
            [Button(_("Rules"), Verb.RULES(event.game, 0)), rules, organise],
        ]
    own = Button(
        _("My games") if event.season else _("My table"), Verb.EVENT_TABLE(event.id), "success"
    )
    return [[own, *entering], [everyone, rules, organise]]
