"""Measure the wall time and the peak memory of a command."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

# A command is repeated until it has run this often, or for this long.
MOST_RUNS = 20
ENOUGH_SECONDS = 3.0


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


class TooSlow(Exception):
    """The command was stopped at the time limit."""


class Failed(Exception):
    """The command failed; the argument is its standard error."""


def _run(command: list[str], folder: str, limit: float) -> float:
    """Return the seconds that COMMAND takes."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, start_new_session=True) as child:
        def stop() -> None:
            os.killpg(child.pid, signal.SIGKILL)

        # A wait with a timeout polls, which would blur a short time.
        timer = threading.Timer(limit, stop)
        timer.start()
        try:
            errors = child.communicate()[1]
        except KeyboardInterrupt:
            stop()
            raise
        finally:
            seconds = time.perf_counter() - start
            timer.cancel()
    if child.returncode:
        raise TooSlow() if seconds >= limit else Failed(errors.decode(errors="replace"))
    return seconds


def measure(command: list[str], limit: float) -> Cost:
    """Run COMMAND in an empty folder, discarding its output, and keep the best time."""
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts at its parent's, so Python cannot be that parent.
        times = [_run(["time", "--format=%M", "--output=peak", *command], folder, limit)]
        kilobytes = int(Path(folder, "peak").read_text())
        while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
            times.append(_run(command, folder, limit))
    return Cost(min(times), kilobytes / 1024)
