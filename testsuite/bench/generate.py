"""Generate a large x86-64 program and a profile of it.  The result is always the same."""

from __future__ import annotations

import random
from pathlib import Path

from support.program import Function, Program

FUNCTIONS = 76_000
UNITS = 1000
LINES_PER_FUNCTION = 10
SAMPLED_ADDRESSES = 200_000


def _callees(rng: random.Random) -> list[list[int]]:
    """A random tree: each function but the first is called by an earlier one."""
    callees: list[list[int]] = [[] for _ in range(FUNCTIONS)]
    for callee in range(1, FUNCTIONS):
        callees[rng.randrange(callee)].append(callee)
    return callees


def generate(folder: Path, debug: str | None) -> None:
    """Write prog, then gmon.out.  DEBUG is "dwarf4", "dwarf5", "stabs" or None."""
    rng = random.Random(1)
    entry_and_return = 2
    functions = [Function(f"f{number}", calls=[f"f{callee}" for callee in callees],
                          work=max(0, LINES_PER_FUNCTION - entry_and_return - len(callees)),
                          file=f"src/unit{number * UNITS // FUNCTIONS}.c")
                 for number, callees in enumerate(_callees(rng))]
    folder.mkdir(parents=True, exist_ok=True)
    program = Program(functions, debug).build(folder)
    samples = {address: rng.randint(1, 20)
               for address in rng.sample(range(program.low, program.high, 4), SAMPLED_ADDRESSES)}
    calls = {(function.name, callee): rng.randint(1, 1000)
             for function in functions for callee in function.calls}
    (folder / "gmon.out").write_bytes(program.profile(samples, calls))
