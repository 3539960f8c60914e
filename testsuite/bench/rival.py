"""Measure another tool on a job that gprof2 has done."""

from __future__ import annotations

from .measure import Cost, Failed, TooSlow, measure
from .table import show_ratio, show_seconds


def rival_cells(command: list[str], limit: float, ours: Cost) -> tuple[str, str, str]:
    """COMMAND's time, that time over ours, and its memory."""
    try:
        theirs = measure(command, limit)
    except TooSlow:
        return f"> {limit:g} s", f"> {show_ratio(limit / ours.seconds)}", ""
    except Failed:
        return "fails", "", ""
    return (show_seconds(theirs.seconds), show_ratio(theirs.seconds / ours.seconds),
            f"{theirs.megabytes:.0f} MB")
