"""Time gprof2 beside GNU gprof, and on one thread against two."""

from __future__ import annotations

import os
import platform
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from . import generate
from .measure import Cost, Failed, TooSlow, measure
from .settings import Settings, describe, parse, require
from .table import Table

GENERATED = {"generated-dwarf": "dwarf5", "generated-stabs": "stabs", "generated-nodebug": None}
SUMMED_PROFILES = 200


@dataclass(frozen=True)
class Job:
    folder: Path
    options: str
    profiles: int = 1

    @property
    def title(self) -> str:
        copies = f", {self.profiles} profiles" if self.profiles > 1 else ""
        return f"{self.folder.name} `{self.options}`{copies}"

    def command(self, program: Path, *options: str) -> list[str]:
        return [str(program), *options, *self.options.split(), str(self.folder / "prog"),
                *[str(self.folder / "gmon.out")] * self.profiles]


def generated_jobs(work: Path) -> list[Job]:
    for name, debug in GENERATED.items():
        if not (work / name / "gmon.out").exists():
            print(f"Generating {name}", file=sys.stderr)
            generate.generate(work / name, debug)
    return [Job(work / name, "-b -l" if debug else "-b") for name, debug in GENERATED.items()]


def profile_gprof2(folder: Path, task: Job) -> None:
    """FOLDER holds a gprof2 built with -pg; have it do TASK.  Only one thread can be profiled."""
    subprocess.run(task.command(folder / "prog", "--jobs=1"), cwd=folder, check=True,
                   stdout=subprocess.DEVNULL)


def all_jobs(settings: Settings) -> list[Job]:
    jobs = generated_jobs(settings.work)
    profile_gprof2(settings.work / "gprof2", jobs[0])
    for folder in (settings.work / "gprof2", *settings.folders):
        jobs += [Job(folder, "-b"), Job(folder, "-b -l"), Job(folder, "-s", SUMMED_PROFILES)]
    return jobs


def show_seconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def show_ratio(ratio: float) -> str:
    return f"{ratio:.1f}x" if ratio < 100 else f"{ratio:,.0f}x"


def measure_gprof2(settings: Settings, job: Job, *options: str) -> Cost:
    try:
        return measure(job.command(settings.gprof2, *options), settings.limit)
    except TooSlow:
        raise SystemExit(f"gprof2 passed the time limit on {job.title}") from None
    except Failed as failure:
        raise SystemExit(f"gprof2 failed on {job.title}:\n{failure}") from None


def gnu_cells(settings: Settings, job: Job, ours: Cost) -> tuple[str, str, str]:
    """GNU gprof's time, that time over ours, and its memory."""
    try:
        gnu = measure(job.command(settings.gprof), settings.limit)
    except TooSlow:
        return f"> {settings.limit:g} s", f"> {show_ratio(settings.limit / ours.seconds)}", ""
    except Failed:
        return "fails", "", ""
    return (show_seconds(gnu.seconds), show_ratio(gnu.seconds / ours.seconds),
            f"{gnu.megabytes:.0f} MB")


def compare_with_gnu(settings: Settings, jobs: list[Job]) -> None:
    table = Table("Best wall time, and peak memory", max(len(job.title) for job in jobs),
                  "Input", "gprof2", "GNU gprof", "Speed-up", "gprof2 memory", "GNU memory")
    for job in jobs:
        ours = measure_gprof2(settings, job)
        seconds, ratio, memory = gnu_cells(settings, job, ours)
        table.row(job.title, show_seconds(ours.seconds), seconds, ratio,
                  f"{ours.megabytes:.0f} MB", memory)


def compare_threads(settings: Settings, jobs: list[Job]) -> None:
    table = Table("gprof2 on one thread and on two", max(len(job.title) for job in jobs),
                  "Input", "--jobs=1", "--jobs=2", "Speed-up")
    for job in jobs:
        one, two = (measure_gprof2(settings, job, f"--jobs={count}").seconds for count in (1, 2))
        table.row(job.title, show_seconds(one), show_seconds(two), f"{one / two:.2f}x")


def main() -> None:
    settings = parse(__doc__)
    require("as", "ld", "time")
    if platform.machine() != "x86_64":
        raise SystemExit("This benchmark generates x86-64 programs, and needs binutils for them.")
    jobs = all_jobs(settings)
    print(f"{describe(settings)}; {len(os.sched_getaffinity(0))} processors, "
          f"load {os.getloadavg()[0]:.1f}")
    compare_with_gnu(settings, jobs)
    compare_threads(settings, [job for job in jobs if "-l" in job.options.split()])


if __name__ == "__main__":
    main()
