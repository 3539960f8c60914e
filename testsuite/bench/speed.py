"""Time gprof2 beside GNU gprof, in its own reports, and on one thread against two."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from . import generate
from .measure import Cost, Failed, TooSlow, measure
from .rival import rival_cells
from .settings import Settings, describe, parse, require
from .table import Table, show_seconds

GENERATED = {"generated-dwarf": "dwarf5", "generated-stabs": "stabs", "generated-nodebug": None}
SUMMED_PROFILES = 200
OWN_REPORTS = {
    "-l": "-b -l",
    "-l --precise": "-b -l --precise",
    "summary": "--report=summary",
    "html": "--report=html",
    "diff": "--report=diff --base-profile={}",
}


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


def compressed_job(folder: Path, work: Path) -> Job:
    """FOLDER's program again, with its debug data as distributions ship it."""
    copy = work / f"{folder.name}-compressed"
    copy.mkdir(exist_ok=True)
    shutil.copy(folder / "gmon.out", copy)
    subprocess.run(["objcopy", "--compress-debug-sections=zlib", folder / "prog", copy / "prog"],
                   check=True)
    return Job(copy, "-b -l")


def all_jobs(settings: Settings) -> list[Job]:
    jobs = generated_jobs(settings.work)
    profile_gprof2(settings.work / "gprof2", jobs[0])
    for folder in (settings.work / "gprof2", *settings.folders):
        jobs += [Job(folder, "-b"), Job(folder, "-b -l"), Job(folder, "-s", SUMMED_PROFILES),
                 compressed_job(folder, settings.work)]
    return jobs


def measure_gprof2(settings: Settings, job: Job, *options: str) -> Cost:
    try:
        return measure(job.command(settings.gprof2, *options), settings.limit)
    except TooSlow:
        raise SystemExit(f"gprof2 passed the time limit on {job.title}") from None
    except Failed as failure:
        raise SystemExit(f"gprof2 failed on {job.title}:\n{failure}") from None


def compare_with_gnu(settings: Settings, jobs: list[Job]) -> None:
    table = Table("Best wall time, and peak memory", max(len(job.title) for job in jobs),
                  "Input", "gprof2", "GNU gprof", "Speed-up", "gprof2 memory", "GNU memory")
    for job in jobs:
        ours = measure_gprof2(settings, job)
        seconds, ratio, memory = rival_cells(job.command(settings.gprof), settings.limit, ours)
        table.row(job.title, show_seconds(ours.seconds), seconds, ratio,
                  f"{ours.megabytes:.0f} MB", memory)


def compare_threads(settings: Settings, jobs: list[Job]) -> None:
    table = Table("gprof2 on one thread and on two", max(len(job.title) for job in jobs),
                  "Input", "--jobs=1", "--jobs=2", "Speed-up")
    for job in jobs:
        one, two = (measure_gprof2(settings, job, f"--jobs={count}").seconds for count in (1, 2))
        table.row(job.title, show_seconds(one), show_seconds(two), f"{one / two:.2f}x")


def compare_reports(settings: Settings, folders: list[Path]) -> None:
    table = Table("gprof2's own reports", max(len(folder.name) for folder in folders),
                  "Input", *OWN_REPORTS)
    for folder in folders:
        costs = [measure_gprof2(settings, Job(folder, options.format(folder / "gmon.out")))
                 for options in OWN_REPORTS.values()]
        table.row(folder.name, *(show_seconds(cost.seconds) for cost in costs))


def main() -> None:
    settings = parse(__doc__)
    require("as", "ld", "objcopy", "time")
    if platform.machine() != "x86_64":
        raise SystemExit("This benchmark generates x86-64 programs, and needs binutils for them.")
    jobs = all_jobs(settings)
    print(f"{describe(settings)}; {len(os.sched_getaffinity(0))} processors, "
          f"load {os.getloadavg()[0]:.1f}")
    compare_with_gnu(settings, jobs)
    by_line = [job for job in jobs if "-l" in job.options.split()]
    compare_reports(settings, [job.folder for job in by_line])
    compare_threads(settings, by_line)


if __name__ == "__main__":
    main()
