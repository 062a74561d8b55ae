"""Charts as plain markup: no script, no inline style, and readable in light and dark."""

from collections.abc import Mapping, Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe

COLOURS = ["#3b7dd8", "#d9822b", "#2f9e77", "#a763c9", "#d1495b", "#7c8794"]


def bars(counts: Mapping[str, int], caption: str, highlight: str | None = None) -> SafeString:
    """A bar for each label, as a table that a screen reader can read too."""
    most = max([1, *counts.values()])
    rows = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td class="number">{count:,}</td><td>'
        f'<svg aria-hidden="true"><rect width="{100 * count / most:.1f}%" height="100%" rx="2" '
        f'fill="{COLOURS[0 if highlight in (None, label) else -1]}"/></svg></td></tr>'
        for label, count in counts.items()
    )
    return mark_safe(f'<table class="bars"><caption>{escape(caption)}</caption>{rows}</table>')


def columns(labels: Sequence[str], series: Mapping[str, Sequence[int]], title: str) -> SafeString:
    """Grouped columns with a legend, as an SVG that also stands alone as a file."""
    series = _fold(series)
    width, top, floor = 420, 22, 190
    across = 2 if all(len(name) <= 28 for name in series) else 1  # entries in a row of the legend
    height = floor + 40 + 18 * -(-len(series) // across)
    most = max([1, *(count for counts in series.values() for count in counts)])
    slot = width / len(labels)
    bar = min(56, 0.8 * slot / max(1, len(series)))
    parts = [f'<line x2="{width}" y1="{floor}" y2="{floor}" stroke="{COLOURS[-1]}"/>']
    for place, label in enumerate(labels):
        parts.append(svg_text(slot * (place + 0.5), floor + 17, _shorten(label, int(slot / 7))))
    for index, (name, counts) in enumerate(series.items()):
        for place, count in enumerate(counts):
            x = slot * (place + 0.5) + bar * (index - len(series) / 2)
            y = floor - (floor - top) * count / most
            parts.append(
                f'<rect x="{x + 1:.1f}" y="{y:.1f}" width="{max(1, bar - 2):.1f}" '
                f'height="{floor - y:.1f}" fill="{COLOURS[index]}">'
                f"<title>{escape(name)}, {escape(labels[place])}: {count:,}</title></rect>"
            )
            if bar >= 6.5 * len(f"{most:,}"):
                parts.append(svg_text(x + bar / 2, y - 5, f"{count:,}"))
        x, y = 10 + 210 * (index % across), floor + 42 + 18 * (index // across)
        parts.append(f'<rect x="{x}" y="{y - 10}" width="11" height="11" fill="{COLOURS[index]}"/>')
        parts.append(svg_text(x + 16, y, _shorten(name, 56), "start"))
    described = "; ".join(
        f"{name}: {', '.join(map(str, counts))}" for name, counts in series.items()
    )
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {width} {height}" '
        f'width="{width}" font-size="12" font-family="sans-serif" fill="currentColor" role="img" '
        f'aria-label="{escape(f"{title}. {described}")}">{"".join(parts)}</svg>'
    )


def matrix(labels: Sequence[str], counts: Sequence[Sequence[int]], caption: str) -> SafeString:
    """A confusion matrix, shaded by count."""
    most = max([1, *(count for row in counts for count in row)])
    head = "".join(f'<th scope="col">{escape(label)}</th>' for label in labels)
    body = "".join(
        f'<tr><th scope="row">{escape(label)}</th>'
        + "".join(f'<td class="heat-{-(-4 * count // most)}">{count:,}</td>' for count in row)
        + "</tr>"
        for label, row in zip(labels, counts, strict=True)
    )
    return mark_safe(
        f'<table class="matrix"><caption>{escape(caption)}</caption>'
        f"<tr><td></td>{head}</tr>{body}</table>"
    )


def _fold(series: Mapping[str, Sequence[int]]) -> Mapping[str, Sequence[int]]:
    """There are only so many colours: the smallest series are summed into one."""
    if len(series) <= len(COLOURS):
        return series
    ranked = sorted(series.items(), key=lambda entry: -sum(entry[1]))
    shown, rest = ranked[: len(COLOURS) - 1], ranked[len(COLOURS) - 1 :]
    totals = [sum(column) for column in zip(*(counts for _, counts in rest), strict=True)]
    return dict(shown) | {f"{len(rest)} others": totals}


def svg_text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
