"""The programs that the oracles are asked about, and the tools that ask."""

import os
import shutil
from pathlib import Path

from support import tools
from support.case import FIXTURES, TESTSUITE, Case, run

HELPERS = Path(os.environ.get("ORACLE_HELPERS") or TESTSUITE / "oracle").resolve()

C = "calls.c other.c"
LARGER_C = "squeeze.c"
CXX = "first.cc second.cc"
CXX_WITH_LIBRARY = "routes.cc"
FORTRAN = "solver.f90"
LARGER_FORTRAN = "heat.f90"

GC_SECTIONS = "-ffunction-sections -Wl,--gc-sections"


class OracleCase(Case):
    def build(self, command, sources, output="prog"):
        for folder in FIXTURES / "sources", TESTSUITE / "oracle/sources", \
                TESTSUITE / "bench/workloads":
            for source in folder.iterdir():
                shutil.copyfile(source, self.dir / source.name)
        return tools.compile_program(self.dir, command, *sources.split(), output=output)

    def helper(self, name, program):
        """The lines that the helper NAME prints about PROGRAM."""
        # bfd_find_nearest_line leaks some of the sections that it reads.
        leaks = self.write("leaks", "leak:bfd_malloc\n")
        result = run([HELPERS / name, program], self.dir, {"LSAN_OPTIONS": f"suppressions={leaks}"})
        self.assertEqual(result.status, 0, result.stderr)
        return result.stdout.splitlines()


def for_each(builds):
    """Give a class one test for each name in BUILDS, which calls check with its value."""
    def decorate(case):
        for name, arguments in builds.items():
            setattr(case, f"test_{name}", lambda self, given=arguments: self.check(*given))
        return case
    return decorate
