"""Measure the share of samples that are credited to the wrong function or line.

perf gives the exact address of each sample.  Those are put in bins as glibc
would, each gprof reports on the result, and its flat profiles are compared
with what nm and llvm-symbolizer say about the exact addresses.  A figure is
the total variation distance: the least share of the samples that must be
moved to make the report right.

A folder that you name needs perf.data, from `perf record -e cpu-clock:u
./prog`, or pcs.txt, the sampled addresses in hex.
"""

from __future__ import annotations

import bisect
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Mapping

from support import gmon, report

from . import addresses
from .settings import Settings, describe, parse, require
from .table import Table

WORKLOADS = {
    "c": ("gcc", "squeeze.c"),
    "c++": ("g++", "routes.cc"),
    "c++-lto": ("g++ -flto", "routes.cc"),
    "fortran": ("gfortran", "heat.f90"),
}
NO_LINE = "?"
MOST_TICKS_IN_A_BIN = 0xFFFF


@dataclass(frozen=True)
class Subject:
    """A program, a profile of it, and where the samples really were."""

    program: Path
    profile: Path
    starts: dict[str, str]  # each function's address, so that aliases count as one
    functions: Counter[str]  # samples by function address
    lines: Counter[str]  # samples by "file:line"


def build_and_run(work: Path, name: str) -> Path:
    compiler, source = WORKLOADS[name]
    folder = work / name
    folder.mkdir(parents=True, exist_ok=True)
    print(f"Building and running {name}", file=sys.stderr)
    subprocess.run([*compiler.split(), "-O2", "-g", "-pg", "-o", "prog",
                    str(Path(__file__).parent / "workloads" / source)], cwd=folder, check=True)
    addresses.record(folder)
    return folder


def function_starts(program: Path) -> dict[str, str]:
    """The addresses are all of one length, so they sort as text."""
    symbols = subprocess.check_output(["nm", "--defined-only", "--synthetic", program], text=True)
    rows = (line.split(maxsplit=2) for line in symbols.splitlines())
    return {name: address for address, kind, name in rows if kind in "tTWi"}


def true_functions(starts: dict[str, str], samples: list[int]) -> Counter[str]:
    ordered = sorted(starts.values())
    numbers = [int(address, 16) for address in ordered]
    return Counter(ordered[bisect.bisect_right(numbers, sample) - 1] for sample in samples)


def true_lines(program: Path, samples: list[int]) -> Counter[str]:
    answers = subprocess.check_output(
        ["llvm-symbolizer", f"--obj={program}", "--output-style=GNU", "--no-inlines",
         "--functions=none", "--basenames"], input="\n".join(map(hex, samples)), text=True)
    places = (answer.partition(" (discriminator")[0] for answer in answers.splitlines())
    return Counter(NO_LINE if place.endswith(":0") else place for place in places)


def prepare(folder: Path, samples: list[int], profile: Path) -> Subject:
    """Write PROFILE: FOLDER's gmon.out, with SAMPLES in place of its own."""
    old, *arcs = gmon.read_tagged((folder / "gmon.out").read_bytes())
    samples = [sample for sample in samples if old.low <= sample < old.high]
    new = gmon.glibc_histogram(old.low, old.high, Counter(samples))
    if len(new.bins) != len(old.bins) or max(new.bins) > MOST_TICKS_IN_A_BIN:
        raise SystemExit(f"{folder}: the samples do not fit in the bins of a 64-bit glibc")
    new.rate = 1  # so that a second in the report is a sample, with two decimals
    profile.write_bytes(gmon.tagged([new, *arcs]))
    program = folder / "prog"
    starts = function_starts(program)
    return Subject(program, profile, starts, true_functions(starts, samples),
                   true_lines(program, samples))


def line_of(name: str) -> str:
    place = report.place(name)
    return f"{place.file}:{place.line}" if place.line else NO_LINE


def wrong_share(command: list[str], limit: float, truth: Mapping[str, int],
                key: Callable[[str], str]) -> str:
    """Compare COMMAND's flat profile with TRUTH.  KEY turns a row's name into a key of TRUTH."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return f"> {limit:g} s"
    if done.returncode:
        return "fails"
    excess = defaultdict(float, {place: -float(count) for place, count in truth.items()})
    for row in report.parse_flat(done.stdout):
        excess[key(row.name)] += row.seconds
    misplaced = sum(abs(samples) for samples in excess.values()) / 2
    return f"{misplaced / sum(truth.values()):.1%}"


def errors(subject: Subject, limit: float, *gprof: str) -> tuple[str, str]:
    """The shares in the wrong function and on the wrong line."""
    flat = [*gprof, "-b", "-p", "--no-demangle"]
    files = [str(subject.program), str(subject.profile)]
    return (wrong_share([*flat, *files], limit, subject.functions,
                        lambda name: subject.starts.get(name, name)),
            wrong_share([*flat, "-l", *files], limit, subject.lines, line_of))


def figures(settings: Settings, folder: Path) -> list[str]:
    samples = addresses.read(folder)
    if not samples:
        raise SystemExit(f"{folder}: no samples of prog in perf.data or pcs.txt.  "
                         "Run `perf record -e cpu-clock:u ./prog` there.")
    with tempfile.TemporaryDirectory() as scratch:
        subject = prepare(folder, samples, Path(scratch, "gmon.out"))
        gnu = errors(subject, settings.limit, str(settings.gprof))
        ours = errors(subject, settings.limit, str(settings.gprof2), "--precise")
    return [str(sum(subject.lines.values())), gnu[0], ours[0], gnu[1], ours[1]]


def main() -> None:
    settings = parse(__doc__)
    require("gcc", "g++", "gfortran", "llvm-symbolizer", "nm", "perf", "readelf")
    folders = [*(build_and_run(settings.work, name) for name in WORKLOADS), *settings.folders]
    print(describe(settings))
    table = Table("Samples in the wrong function, and on the wrong line",
                  max(len(folder.name) for folder in folders), "Program", "Samples",
                  "Function: GNU", "Function: --precise", "Line: GNU", "Line: --precise")
    for folder in folders:
        table.row(folder.name, *figures(settings, folder))


if __name__ == "__main__":
    main()
