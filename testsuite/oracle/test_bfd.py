"""gnu_locate answers as bfd_find_nearest_line does, at every address of .text.

rules.c names and explains the tolerated differences.  With libbfd 2.46.1 or later, set
BFD_IS_CURRENT=1 to withdraw those that concern older versions.
"""

import os

from oracle.builds import (C, CXX, CXX_WITH_LIBRARY, FORTRAN, GC_SECTIONS, LARGER_C,
                           LARGER_FORTRAN, OracleCase, for_each)
from support import tools
from support.case import FIXTURES

FILE_ZERO = "old-file-zero"

MATRIX = {
    f"{language}_{level}_{name}": (f"{compiler} -{level} {flag}", sources, *rules)
    for language, compiler, sources in [("c", "gcc", C), ("cxx", "g++", CXX),
                                        ("fortran", "gfortran", FORTRAN)]
    for level in ("O0", "O2")
    for name, flag, *rules in [("dwarf4", "-gdwarf-4"), ("dwarf5", "-gdwarf-5", FILE_ZERO),
                               ("stabs", "-gstabs")]
}

OTHERS = {
    "larger_c": ("gcc -O3 -gdwarf-4", LARGER_C),
    "larger_c_stabs": ("gcc -O2 -gstabs+", LARGER_C),
    "larger_fortran": ("gfortran -O3 -gdwarf-4", LARGER_FORTRAN),
    "cxx_with_library": ("g++ -O2 -gdwarf-5", CXX_WITH_LIBRARY, FILE_ZERO),
    "dwarf2": ("g++ -O2 -gdwarf-2", CXX),
    "dwarf2_strict": ("gcc -O2 -gdwarf-2 -gstrict-dwarf -fno-reorder-functions", LARGER_C),
    "dwarf3": ("g++ -O2 -gdwarf-3", CXX),
    "dwarf64_4": ("g++ -O2 -gdwarf-4 -gdwarf64", CXX),
    "dwarf64_5": ("g++ -O2 -gdwarf-5 -gdwarf64 -gno-as-loc-support", CXX, FILE_ZERO),
    "minimal": ("g++ -O2 -gdwarf-4 -g1", CXX),
    "fixed_address": ("g++ -O2 -gdwarf-4 -no-pie", CXX),
    "relative_directory": ("gcc -O2 -gdwarf-5 -fdebug-prefix-map={dir}=./rel", C),
    "lto_4": ("g++ -O2 -gdwarf-4 -flto", CXX),
    "lto_5": ("gcc -O2 -gdwarf-5 -flto -flto-partition=max", C, FILE_ZERO),
    "gc_sections_O0": (f"g++ -O0 -gdwarf-4 {GC_SECTIONS}", CXX),
    "gc_sections_O2": (f"g++ -O2 -gdwarf-5 {GC_SECTIONS}", CXX, FILE_ZERO),
    "gc_sections_over_live_code": (f"gcc -gdwarf-4 -fpie -pie {GC_SECTIONS}", "discarded.c",
                                   "old-unread-unit"),
    "gc_sections_gold": (f"g++ -O1 -gdwarf-4 -fuse-ld=gold {GC_SECTIONS}", CXX),
    "compressed": ("gcc -O2 -gdwarf-4 -gz", C),
    "type_units_4": ("g++ -O2 -gdwarf-4 -fdebug-types-section", CXX),
    "type_units_5": ("g++ -O2 -gdwarf-5 -fdebug-types-section", CXX, FILE_ZERO),
    "split_4": ("g++ -O2 -gdwarf-4 -gsplit-dwarf", CXX),
    "split_5": ("gcc -O0 -gdwarf-5 -gsplit-dwarf", C, FILE_ZERO),
    "clang_c": ("clang -O2 -gdwarf-5", LARGER_C),
    "clang_O0": ("clang++ -O0 -gdwarf-5", CXX, FILE_ZERO),
    "clang_4": ("clang++ -O2 -gdwarf-4", CXX),
    "clang_5": ("clang++ -O2 -gdwarf-5", CXX, FILE_ZERO),
    "clang_lto": ("clang++ -O2 -gdwarf-4 -flto -fuse-ld=lld", CXX),
    "clang_gc_sections": (f"clang++ -O1 -gdwarf-4 -fuse-ld=lld {GC_SECTIONS}", CXX),
}


class Comparison(OracleCase):
    def compare(self, program, *old_rules):
        """Require agreement but for heap order and OLD_RULES; return BFD's answer count."""
        tolerated = {"heap-order", *(() if os.environ.get("BFD_IS_CURRENT") else old_rules)}
        *differences, answered = self.helper("ask-bfd", program)
        self.assertEqual([line for line in differences if line.split()[0] not in tolerated][:10],
                         [])
        return int(answered)


@for_each({**MATRIX, **OTHERS})
class Compiled(Comparison):
    def check(self, command, sources, *old_rules):
        program = self.build(command.format(dir=self.dir), sources)
        self.assertGreater(self.compare(program, *old_rules), 50)


class Special(Comparison):
    def test_labels_and_aliases(self):
        tools.require_x86()
        program = self.build("gcc", "labels.s")
        self.assertGreater(self.compare(program, "old-largest-alias", "old-hidden-label"), 30)

    def test_split_dwarf_5_with_range_lists(self):
        self.compare(self.build("g++ -O2 -gdwarf-5 -gsplit-dwarf", CXX), FILE_ZERO)

    def test_a_format_that_only_bfd_decodes(self):
        tools.require_x86()
        program = self.build("gcc -no-pie", "dwarf1.s")
        self.assertEqual(self.compare(program), 2 + 8)
        places = [line.split()[-1] for line in self.helper("print-frames", program)]
        self.assertEqual([place for place in places if place != "??:0"],
                         ["old.c:3"] + 3 * ["old.c:4"] + 4 * ["old.c:9"])

    def test_more_copies_than_a_leaf_of_the_trie_holds(self):
        self.write("copy.cc", 'inline void a () { asm (".fill 200, 1, 0x90"); }\n'
                              'inline void b () { asm (".fill 200, 1, 0x90"); }\n'
                              "__attribute__ ((weak)) void (*table[]) () = { a, b };\n"
                              "__attribute__ ((weak)) int main () {}\n")
        tools.compile_program(self.dir, "g++ -c -gdwarf-4", "copy.cc", output="copy.o")
        for copies in 4, 20:
            with self.subTest(copies):
                self.tool(["g++", "-o", "prog", *copies * ["copy.o"]])
                self.assertGreater(self.compare(self.dir / "prog"), 400)

    def test_dwz(self):
        program = self.build("g++ -O2 -gdwarf-4", CXX)
        self.tool("dwz prog")
        self.assertGreater(self.compare(program), 50)

    def test_dwz_with_a_common_file(self):
        program = self.build("g++ -O2 -gdwarf-4", CXX)
        self.write("twin", program.read_bytes())
        self.tool("dwz -m common prog twin")
        self.assertGreater(self.compare(program), 50)

    def test_separate_debug_file(self):
        program = self.build("g++ -O2 -gdwarf-4", CXX)
        self.tool("objcopy --only-keep-debug prog prog.debug")
        self.tool("objcopy --strip-debug --add-gnu-debuglink=prog.debug prog")
        self.assertGreater(self.compare(program), 50)


@for_each({name: (name,) for name in ("aarch64", "i386", "mips", "riscv64", "s390x")})
class OtherMachines(Comparison):
    def check(self, machine):
        self.assertGreater(self.compare(FIXTURES / "targets" / machine / "prog"), 50)
