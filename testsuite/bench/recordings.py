"""Time gprof2's reports by line from recordings, beside perf's by function and by line."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from .measure import measure
from .rival import rival_cells
from .settings import parse, require
from .table import Table, show_seconds

WAYS_TO_RECORD = {
    "flat": "-F 10000",
    "frames": "-F 10000 -g",
    "dwarf": "-F 4000 --call-graph dwarf",
}


def record_workload(folder: Path) -> list[Path]:
    """The recordings that perf is allowed to make here."""
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["g++", "-O2", "-g", "-fno-omit-frame-pointer", "-o", "routes",
                    Path(__file__).parent / "workloads/routes.cc"], cwd=folder, check=True)
    recordings = []
    for way, options in WAYS_TO_RECORD.items():
        path = folder / f"routes-{way}.data"
        done = subprocess.run(["perf", "record", "--quiet", "--no-buildid-cache", "-e", "cpu-clock",
                               *options.split(), "-o", path, "./routes"],
                              cwd=folder, stdout=subprocess.DEVNULL, check=False)
        if done.returncode:
            print(f"perf may not record here, so there is no {path.name}", file=sys.stderr)
        else:
            recordings.append(path)
    return recordings


def perf_report(recording: Path, key: str) -> list[str]:
    return ["perf", "report", "--stdio", "--no-inline", f"--sort={key}", "-i", str(recording)]


def main() -> None:
    settings = parse(__doc__)
    require("g++", "perf", "time")
    recordings = [*record_workload(settings.work / "recordings"), *settings.recordings]
    table = Table("`gprof2 -b -l` beside `perf report`: best wall time, and peak memory",
                  max((len(path.stem) for path in recordings), default=0),
                  "Recording", "gprof2", "Memory", "--sort sym", "Speed-up", "Memory",
                  "--sort srcline", "Speed-up", "Memory")
    for path in recordings:
        ours = measure([str(settings.gprof2), "-b", "-l", str(path)], settings.limit)
        table.row(path.stem, show_seconds(ours.seconds), f"{ours.megabytes:.0f} MB",
                  *rival_cells(perf_report(path, "sym"), settings.limit, ours),
                  *rival_cells(perf_report(path, "srcline"), settings.limit, ours))


if __name__ == "__main__":
    main()
