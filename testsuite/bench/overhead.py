"""Measure what --run adds to a program's CPU time, and gprof2's memory over a long run."""

from __future__ import annotations

import os
import resource
import statistics
import subprocess
from pathlib import Path

from .measure import measure
from .settings import Settings, parse, require
from .table import Table

PAIRS = 7
CROWD_ROUNDS = 400

QUERIES = """
create table t (id integer primary key, name text, score integer);
with recursive n (i) as (select 1 union all select i + 1 from n where i < 2000000)
insert into t select i, hex (i * 2654435761 % 1000003), i * 7919 % 10007 from n;
create index by_name on t (name);
select count (*), sum (a.score) from t a join t b on a.name = b.name;
select score, count (distinct name) from t group by score order by 2 limit 1;
"""


def cpu_seconds(*commands: list[str]) -> list[float]:
    """The user and system time of each command and all that it starts.  They run at once on one
    processor, so that a change in the machine's speed meets them all."""
    pinned = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    processes = [subprocess.Popen(pinned + command, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.DEVNULL) for command in commands]
    return [reap(process) for process in processes]


def reap(process: subprocess.Popen[bytes]) -> float:
    """Wait for PROCESS, and return its CPU time."""
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return spent() - before


def build_crowd(settings: Settings) -> str:
    program = settings.work / "crowd"
    settings.work.mkdir(parents=True, exist_ok=True)
    subprocess.run(["gcc", "-O2", "-g", "-pthread", "-o", program,
                    Path(__file__).parent / "workloads/crowd.c"], check=True)
    return str(program)


def main() -> None:
    settings = parse(__doc__)
    require("gcc", "sqlite3", "taskset", "time")
    crowd = build_crowd(settings)
    under_run = [str(settings.gprof2), "--run"]

    table = Table(f"CPU time with gprof2's own and its summary; medians of {PAIRS} pairs", 10,
                  "program", "alone", "--run", "added", "least", "most")
    for name, command in (("SQLite", ["sqlite3", ":memory:", QUERIES]),
                          ("64 threads", [crowd, str(CROWD_ROUNDS)])):
        pairs = [cpu_seconds(command, under_run + command) for _ in range(PAIRS)]
        added = [sampled / alone - 1 for alone, sampled in pairs]
        table.row(name, *(f"{statistics.median(times):.2f} s" for times in zip(*pairs)),
                  f"{statistics.median(added):+.1%}", f"{min(added):+.1%}", f"{max(added):+.1%}")

    table = Table("Peak memory under --run", 10, "program", "wall time", "memory")
    for factor in 1, 10:
        cost = measure([*under_run, crowd, str(factor * CROWD_ROUNDS)], settings.limit)
        table.row("64 threads", f"{cost.seconds:.1f} s", f"{cost.megabytes:.1f} MB")


if __name__ == "__main__":
    main()
