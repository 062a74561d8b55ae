"""The two kinds of chart that only the models need, drawn as `kohera.charts` draws."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, floor

from django.utils.safestring import SafeString, mark_safe

from kohera.charts import COLOURS, svg_text

WIDTH = 360
GREY = COLOURS[-1]


def lines(
    labels: Sequence[str], series: Mapping[str, Sequence[float | None]], title: str
) -> SafeString:
    """A line for each series over evenly spaced labels, with a legend."""
    left, top, bottom = 38, 10, 170
    ticks = _ticks([value for values in series.values() for value in values if value is not None])

    def x(place: int) -> float:
        return left + (WIDTH - left) * (place + 0.5) / len(labels)

    def y(value: float) -> float:
        return bottom - (bottom - top) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    parts = [svg_text(x(place), bottom + 17, label) for place, label in enumerate(labels)]
    for tick in ticks:
        parts += [
            _grid(left, y(tick), WIDTH, y(tick)),
            svg_text(32, y(tick) + 4, f"{tick:.2f}", "end"),
        ]
    described = []
    for index, (name, values) in enumerate(series.items()):
        known = [(place, value) for place, value in enumerate(values) if value is not None]
        path = " ".join(f"{x(place):.1f},{y(value):.1f}" for place, value in known)
        colour, row = COLOURS[index], bottom + 40 + 18 * index
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [
            _dot(x(place), y(value), colour, f"{name}: {value:.3f}") for place, value in known
        ]
        parts += [_dot(left, row - 4, colour, name), svg_text(left + 10, row, name[:48], "start")]
        described.append(f"{name}: " + ", ".join(f"{v:.2f} at {labels[p]}" for p, v in known))
    return _svg(parts, bottom + 30 + 18 * len(series), f"{title}. {'; '.join(described)}")


def intervals(
    rows: Mapping[str, tuple[float, float, float]], reference: tuple[str, float] | None, title: str
) -> SafeString:
    """A value with its interval for each row, against a dashed line at the reference."""
    left, right, top = 104, WIDTH - 16, 22
    bottom = top + 20 * len(rows) + 6
    shown = [value for row in rows.values() for value in row]
    ticks = _ticks([*shown, reference[1]] if reference else shown)

    def x(value: float) -> float:
        return left + (right - left) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    parts = []
    for tick in ticks:
        parts += [
            _grid(x(tick), top, x(tick), bottom),
            svg_text(x(tick), bottom + 15, f"{tick:.2f}"),
        ]
    for index, (name, (value, low, high)) in enumerate(rows.items()):
        y = top + 13 + 20 * index
        parts += [
            svg_text(left - 8, y + 4, name, "end"),
            f'<path d="M{x(low):.1f} {y}H{x(high):.1f}" stroke="{COLOURS[0]}" stroke-width="2"/>',
            _dot(x(value), y, COLOURS[0], f"{name}: {value:.3f}"),
        ]
    described = [f"{name}: {value:.2f}" for name, (value, _, _) in rows.items()]
    if reference:
        at = x(reference[1])
        described.append(f"{reference[0]}: {reference[1]:.2f}")
        parts += [
            f'<path d="M{at:.1f} {top - 4}V{bottom}" stroke="{COLOURS[1]}" stroke-width="2" '
            'stroke-dasharray="5 3"/>',
            svg_text(at + 12, top - 9, described[-1], "end"),
        ]
    return _svg(parts, bottom + 22, f"{title}. {'; '.join(described)}")


def _ticks(values: Sequence[float]) -> list[float]:
    low, high = min(values), max(values)
    step = next((step for step in (0.02, 0.05, 0.1, 0.2) if high - low <= 4 * step), 0.5)
    last = ceil(high / step)
    return [number * step for number in range(min(floor(low / step), last - 1), last + 1)]


def _grid(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{GREY}" opacity=".3"/>'


def _dot(x: float, y: float, colour: str, title: str) -> str:
    circle = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}">'
    return f"{circle}<title>{escape(title)}</title></circle>"


def _svg(parts: Sequence[str], height: int, description: str) -> SafeString:
    return mark_safe(
        f'<svg class="chart" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-size="12" '
        f'fill="currentColor" role="img" aria-label="{escape(description)}">{"".join(parts)}</svg>'
    )
