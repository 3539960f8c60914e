"""Print a Markdown table one row at a time, since a row can take minutes."""

from __future__ import annotations

MIN_WIDTH = 9


def show_seconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def show_ratio(ratio: float) -> str:
    return f"{ratio:.1f}x" if ratio < 100 else f"{ratio:,.0f}x"


class Table:
    """The first column is text, NAME_WIDTH wide; the others are aligned right."""

    def __init__(self, title: str, name_width: int, *headings: str) -> None:
        self.widths = [max(name_width, len(headings[0])),
                       *(max(MIN_WIDTH, len(heading)) for heading in headings[1:])]
        print(f"\n{title}\n")
        self.row(*headings)
        self.row("-" * self.widths[0], *("-" * (width - 1) + ":" for width in self.widths[1:]))

    def row(self, name: str, *figures: str) -> None:
        cells = [name.ljust(self.widths[0]), *map(str.rjust, figures, self.widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)
