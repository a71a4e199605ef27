"""A summary as tables for a terminal."""

from collections.abc import Sequence

from bot.cli.simulate.summary import Interval, Spread, Summary, TurnOrder


def as_text(summary: Summary) -> str:
    options = "".join(f", {name}={value}" for name, value in summary.options.items())
    games = f"{summary.games:,} game{'' if summary.games == 1 else 's'}"
    parts = [f"{summary.game}{options}: {games}, seed {summary.seed}", _players(summary)]
    if summary.turn_order:
        parts.append(_turn_order(summary.turn_order))
    parts.append(f"Game length: {_spread(summary.turns)} turns, {_spread(summary.moves)} moves")
    return "\n\n".join(parts)


def _players(summary: Summary) -> str:
    rows = [("Player", "Wins", "95% interval", "Score (range)", "CPU/turn", "Worst turn")]
    for index, player in enumerate(summary.seats):
        thinking = summary.thinking[index]
        rows.append(
            (
                player,
                f"{summary.win_rate[index]:.1%}",
                _interval(summary.interval[index]),
                _spread(summary.score[index]),
                f"{thinking.mean_ms:.2f} ms",
                f"{thinking.worst_ms:.1f} ms",
            )
        )
    return _table(rows)


def _turn_order(order: TurnOrder) -> str:
    rows = [("Turn order", "Wins", "95% interval", f"Against a fair {order.fair_share:.1%}")]
    for index, rate in enumerate(order.win_rate):
        position = str(index + 1) if index else "1 (first player)"
        advantage = f"{100 * (rate - order.fair_share):+.1f} points"
        rows.append((position, f"{rate:.1%}", _interval(order.interval[index]), advantage))
    return _table(rows)


def _interval(interval: Interval) -> str:
    return "{:.1%} to {:.1%}".format(*interval)


def _spread(spread: Spread) -> str:
    return f"{spread.mean:.1f} ({spread.least} to {spread.most})"


def _table(rows: Sequence[Sequence[str]]) -> str:
    """Names to the left, figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([name.ljust(first), *map(str.rjust, figures, widths)]) for name, *figures in rows
    )
