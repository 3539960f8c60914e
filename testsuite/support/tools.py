"""Compilers and binutils.  A test that needs a missing one is skipped."""

import functools
import shutil
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path
from unittest import SkipTest

Symbol = namedtuple("Symbol", "address size kind")

EMPTY_PROGRAMS = {".c": "int main (void) { return 0; }\n", ".cc": "int main () {}\n",
                  ".f90": "end\n"}


def require(tool):
    """The path of TOOL."""
    path = shutil.which(tool)
    if not path:
        raise SkipTest(f"{tool} is not installed")
    return path


def run(command, folder=None):
    """Run COMMAND, which must succeed, and return its standard output."""
    if "/" not in str(command[0]):
        require(command[0])
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8", errors="surrogateescape")
    if done.returncode:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


@functools.lru_cache(maxsize=None)
def _accepts(command, suffix):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"empty{suffix}").write_text(EMPTY_PROGRAMS[suffix])
        return not subprocess.run([*command, f"empty{suffix}"], cwd=folder,
                                  capture_output=True).returncode


def preloading(library):
    """The variables that preload LIBRARY, which ASan would refuse to follow."""
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}


def compile_program(folder, command, *sources, output="prog"):
    """Build SOURCES with COMMAND, such as "gcc -O2 -pg", and return the program's path.

    Skips if the compiler is missing, or cannot build an empty program with these flags.
    """
    command = tuple(command.split())
    try:
        run([*command, "-o", output, *sources], folder)
    except AssertionError:
        if not _accepts(command, Path(sources[0]).suffix):
            raise SkipTest(f"'{' '.join(command)}' does not work here") from None
        raise
    return Path(folder, output)


@functools.lru_cache(maxsize=None)
def _assembles_x86():
    return "x86_64" in run(["as", "--version"])


def require_x86():
    if not _assembles_x86():
        raise SkipTest("the installed binutils are not for x86-64")


def read_symbols(path):
    """Map each defined name in the program at PATH to a Symbol."""
    symbols = {}
    for line in run(["nm", "--portability", "--defined-only", path]).splitlines():
        name, kind, address, *size = line.split()
        symbols[name] = Symbol(int(address, 16), int(size[0], 16) if size else 0, kind)
    return symbols
