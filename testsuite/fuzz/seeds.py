"""Make the fuzzers' first inputs from the fixtures.

usage: seeds.py FOLDER
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import SkipTest

from support import gmon, perf, tools
from support.case import FIXTURES

# The order and the separator that debug_data.c expects.
DWARF_SECTIONS = "info abbrev line str line_str str_offsets addr ranges rnglists".split()
SEPARATOR = b"@@@@"

# Target, name, compiler and sources.
BUILDS = [
    ("dwarf", "gcc-2", "gcc -O2 -gdwarf-2", "calls.c other.c"),
    ("dwarf", "gcc-4", "gcc -O2 -gdwarf-4", "other.c calls.c"),
    ("dwarf", "gcc-64", "gcc -O2 -gdwarf-5 -gdwarf64", "calls.c other.c"),
    ("dwarf", "gcc-lto", "gcc -O2 -g -flto", "calls.c other.c"),
    ("dwarf", "gcc-split-4", "g++ -O2 -gdwarf-4 -gsplit-dwarf", "shapes.cc"),
    ("dwarf", "gcc-split-5", "g++ -O2 -gdwarf-5 -gsplit-dwarf", "shapes.cc"),
    ("dwarf", "gcc-types", "g++ -O1 -gdwarf-5 -fdebug-types-section", "shapes.cc"),
    ("dwarf", "clang-5", "clang -O2 -gdwarf-5 -ffunction-sections", "calls.c other.c"),
    ("dwarf", "discarded", "gcc -g -ffunction-sections -Wl,--gc-sections", "discarded.c"),
    ("dwarf", "fortran", "gfortran -O2 -g", "solver.f90"),
    ("stabs", "gcc-O0", "gcc -O0 -gstabs", "sites.c"),
    ("stabs", "gcc-O2", "gcc -O2 -gstabs", "calls.c other.c"),
]


def sections(path, names):
    """The contents of each section of PATH in NAMES, or nothing for a missing one."""
    data, places = path.read_bytes(), {}
    for line in tools.run(["objdump", "-h", path]).splitlines():
        if len(fields := line.split()) == 7 and fields[0].isdigit():
            places[fields[1]] = slice(int(fields[5], 16), int(fields[5], 16) + int(fields[2], 16))
    return [data[places.get(name, slice(0))] for name in names]


def dwarf(path, suffix=""):
    return sections(path, [f".debug_{name}{suffix}" for name in DWARF_SECTIONS])


def compiled_seed(folder, target, compiler, sources):
    shutil.copytree(FIXTURES / "sources", folder, dirs_exist_ok=True,
                    copy_function=shutil.copyfile)
    folder.chmod(0o700)
    program = tools.compile_program(
        folder, f"{compiler} -gno-record-gcc-switches -fdebug-prefix-map={folder}=/src",
        *sources.split())
    parts = sections(program, [".stab", ".stabstr"]) if target == "stabs" else dwarf(program)
    for split in folder.glob("*.dwo"):
        parts += dwarf(split, ".dwo")
    return b"\0" + SEPARATOR.join(parts)


def profile_seeds():
    for flags, layout in enumerate([gmon.LITTLE_64, gmon.BIG_64, gmon.LITTLE_32, gmon.BIG_32]):
        histogram = gmon.glibc_histogram(0x1000, 0x1040, {0x1008: 3, 0x1030: 65535}, layout)
        records = [histogram, gmon.Arc(0x1010, 0x1024, 7), gmon.Arc(0x1010, 0x1024, 2**32 - 1)]
        for write in gmon.old_bsd, gmon.bsd44, gmon.ld_profile:
            yield f"{write.__name__}-{flags}", bytes([flags]) + write(records, layout)
        yield f"tagged-{flags}", bytes([flags]) + gmon.tagged(
            [*records, histogram, gmon.Blocks({0x1004: 5})], layout)


def recording_seeds():
    plain = perf.USUAL | perf.CALLCHAIN | perf.IDENTIFIER
    rich = plain | perf.READ | perf.RAW | perf.BRANCHES | perf.REGISTERS | perf.STACK
    for name, order in ("little", "<"), ("big", ">"):
        made = perf.Recording([
            perf.counter("cycles", 0, 1, rich, read_format=perf.READ_ID | perf.READ_GROUP,
                         register_mask=perf.X86_64_MASK),
            perf.counter("branches", 4, 2, plain)], order, build_ids={"/prog": b"p" * 20})
        made.load_kernel(1 << 63)
        made.comm("prog", is_exec=True)
        made.mmap("/prog", 0x1000, 0x2000)
        made.mmap("//anon", 0x1800, 0x100)
        made.fork(7)
        made.sample(0x1100, counters=[(1, 5), (2, 9)], branches=[0x1200], registers=[0x1100] * 20,
                    stack=made.words(0x1300, 0))
        made.end_round()
        made.sample(1 << 63, 0x1100, event=1, pid=7, mode=perf.KERNEL,
                    chain=[perf.IN_KERNEL, 1 << 63, perf.DEFERRED, 3])
        made.deferred(3, [0x1100, 0x1810], pid=7)
        made.lost(2)
        yield f"file-{name}", made.file()
        yield f"pipe-{name}", made.pipe()
        made.compress(300)
        yield f"zstd-{name}", made.file(killed=True)


def seeds():
    """The target, name and contents of each seed."""
    for name, data in profile_seeds():
        yield "profile", name, data
    for name, data in recording_seeds():
        yield "recording", name, data
    rng = random.Random(1)
    yield "unwinder", "stack", bytes(4) + b"\2\0\1\0" + bytes(128) + bytes(
        rng.getrandbits(8) | 2 for _ in range(400))
    for target, name, compiler, sources in BUILDS:
        with tempfile.TemporaryDirectory() as folder:
            try:
                yield target, name, compiled_seed(Path(folder).resolve(), target, compiler, sources)
            except SkipTest as reason:
                print(f"no seed {target}/{name}: {reason}")
    for machine, flags in ("i386", 0), ("mips", 1), ("s390x", 1):
        yield "dwarf", machine, bytes([flags]) + SEPARATOR.join(
            dwarf(FIXTURES / "targets" / machine / "prog"))


def main(folder):
    for target, name, data in seeds():
        Path(folder, target).mkdir(parents=True, exist_ok=True)
        Path(folder, target, name).write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
