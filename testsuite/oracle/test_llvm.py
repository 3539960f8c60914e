"""The precise line map agrees with llvm-symbolizer at every address: lines and inlined calls."""

import os.path

from oracle.builds import (C, CXX, CXX_WITH_LIBRARY, FORTRAN, GC_SECTIONS, LARGER_C, OracleCase,
                           for_each)
from support import tools
from support.case import run

UNKNOWN = "??"

BUILDS = {
    "gcc_O0": ("g++ -O0 -gdwarf-5", CXX),
    "gcc_4": ("gcc -O3 -gdwarf-4", LARGER_C),
    "gcc_5": ("g++ -O2 -gdwarf-5", CXX),
    "gcc_64": ("gcc -O2 -gdwarf-5 -gdwarf64 -gno-as-loc-support", C),
    "gcc_fortran": ("gfortran -O2 -g", FORTRAN),
    "gcc_lto": ("g++ -O2 -g -flto", CXX),
    "gcc_split_4": ("g++ -O2 -gdwarf-4 -gsplit-dwarf", CXX),
    "gcc_split_5": ("g++ -O2 -gdwarf-5 -gsplit-dwarf", CXX),
    "gcc_discarded": (f"g++ -O2 -g -no-pie {GC_SECTIONS}", CXX),
    "clang_4": ("clang++ -O2 -gdwarf-4", CXX),
    "clang_5": ("clang++ -O2 -gdwarf-5", CXX_WITH_LIBRARY),
    "clang_64": ("clang++ -O2 -gdwarf-5 -gdwarf64", CXX),
    "clang_lines_only": ("clang -O2 -gline-tables-only", LARGER_C),
    "clang_block_sections": ("clang -O2 -g -fbasic-block-sections=all", LARGER_C),
    "clang_lto": ("clang++ -O2 -g -flto -fuse-ld=lld", CXX),
    "clang_thin_lto": ("clang++ -O2 -g -flto=thin -fuse-ld=lld", CXX),
    "clang_split_4": ("clang++ -O2 -gdwarf-4 -gsplit-dwarf", CXX),
    "clang_split_5": ("clang++ -O2 -gdwarf-5 -gsplit-dwarf", CXX),
    "clang_discarded": (f"clang++ -O2 -g -no-pie -fuse-ld=lld {GC_SECTIONS}", CXX),
}


def frames(fields):
    """Pairs of a function and a place.  Line 0 has no file, and a path has one spelling."""
    return [(name, UNKNOWN if place.endswith(":0") else os.path.normpath(place))
            for name, place in zip(fields[::2], fields[1::2])]


def is_padding_between_functions(ours, theirs):
    """A sequence can run over padding that the unit's ranges omit; LLVM goes by the ranges."""
    return theirs == [(UNKNOWN, UNKNOWN)] and [name for name, _ in ours] == [UNKNOWN]


class Comparison(OracleCase):
    def symbolize(self, program, addresses):
        """LLVM's frames.  It gets no symbol table, which it would prefer for the last name."""
        self.tool(["objcopy", "--strip-all", "--keep-section=.debug_*", program, "bare"])
        self.write("addresses", " ".join(addresses))
        result = run([tools.require("llvm-symbolizer"), "--obj=bare", "--no-demangle",
                      "@addresses"], self.dir)
        self.assertEqual(result.status, 0, result.stderr)
        answers = [block.splitlines() for block in result.stdout.strip().split("\n\n")]
        for answer in answers:
            answer[1::2] = [place.rpartition(":")[0] for place in answer[1::2]]
        return map(frames, answers)

    def compare(self, program, reference):
        """Require agreement, and return the frames at each address."""
        rows = [line.split("\t") for line in self.helper("print-frames", program)]
        addresses, ours = [row[0] for row in rows], [frames(row[1:]) for row in rows]
        theirs = list(self.symbolize(reference, addresses))
        self.assertEqual(len(theirs), len(ours))
        self.assertEqual([(address, a, b) for address, a, b in zip(addresses, ours, theirs)
                          if a != b and not is_padding_between_functions(a, b)][:5], [])
        self.assertGreater(sum(UNKNOWN not in answer[0] for answer in ours), 50)
        return ours


@for_each(BUILDS)
class Compiled(Comparison):
    def check(self, command, sources):
        program = self.build(command, sources)
        answers = self.compare(program, program)
        if "-O0" not in command:
            self.assertTrue(any(len(answer) > 1 for answer in answers), "nothing was inlined")


class Discarded(Comparison):
    def test_leftovers_at_zero_that_overlap_live_code(self):
        """LLVM is misled too, so it is asked about a twin with the leftovers out of the way."""
        command = f"gcc -gdwarf-5 -fpie -pie -fuse-ld=lld {GC_SECTIONS}"
        away = "-Wl,-z,dead-reloc-in-nonalloc=.debug_*=0x10000000"
        self.compare(self.build(command, "discarded.c"),
                     self.build(f"{command} {away}", "discarded.c", output="twin"))
