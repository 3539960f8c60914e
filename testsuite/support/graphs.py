"""Random programs and profiles for the property tests.

GPROF2_TEST_SEED and GPROF2_TEST_ROUNDS choose another or a longer run.
"""

import os
import random

from .program import Function, Program

# Few distinct values, so that the reports have ties to break.
_COUNTS = (1, 1, 1, 2, 2, 3, 10, 10, 100, 12345)
_TICKS = (1, 1, 1, 2, 2, 5, 10, 100, 999)


def rounds(default):
    """Yield a (seed, generator) pair for each round.  A seed alone repeats its round."""
    first = int(os.environ.get("GPROF2_TEST_SEED", 1))
    for seed in range(first, first + int(os.environ.get("GPROF2_TEST_ROUNDS", default))):
        yield seed, random.Random(seed)


def random_program(rng, debug=("dwarf4", "dwarf5", "stabs", None)):
    """Up to 16 functions in up to 3 files, with cycles, self calls and static functions."""
    count = rng.randint(2, 16)
    names = ["main"] + [f"{rng.choice(('f', 'g', '_h', 'a_rather_long_name_'))}{number}"
                        for number in rng.sample(range(100), count - 1)]
    files = ["one.c", "two.c", "lib/three.c"][:rng.randint(1, 3)]
    backward = rng.choice((0, 0.1, 0.4))
    functions = []
    for position, name in enumerate(names):
        callees = [rng.choice(names if rng.random() < backward else names[position + 1:] or names)
                   for _ in range(rng.randint(position == 0, 4))]
        functions.append(Function(
            name, list(dict.fromkeys(callees)), work=rng.randint(0, 3), file=rng.choice(files),
            binding=rng.choice(("global", "global", "local")), gap=rng.choice((0, 0, 1, 6, 16))))
    rng.shuffle(functions)
    # For a bin that reaches past etext, GNU gprof reads beyond its symbol table.
    functions[0].gap += -sum(function.gap for function in functions) % 4
    return Program(functions, rng.choice(debug), rng.choice((32, 64)))


def random_samples(rng, program):
    """Ticks by address, within functions."""
    functions = list(program.functions.values())
    return {function.address + rng.randrange(0, function.size, 4): rng.choice(_TICKS)
            for function in rng.choices(functions, k=rng.randint(0, 2 * len(functions)))}


def random_calls(rng, program):
    """Counts by (caller, callee) for most of the program's calls, in random order."""
    pairs = [(function.name, callee) for function in program.functions.values()
             for callee in function.calls]
    return {pair: rng.choice(_COUNTS) for pair in rng.sample(pairs, len(pairs) - len(pairs) // 8)}
