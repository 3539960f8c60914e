"""The PLT stubs of each linker, on each target, have their targets' names."""

import json
import re

from support import gmon, tools
from support.case import FIXTURES, Case

LIBRARY = "int one (void) { return 1; } int _Z3twov (void) { return 2; }\n"
INDIRECT = """static int chosen (void) { return 3; }
static void *choose (void) { return chosen; }
int three (void) __attribute__ ((ifunc ("choose")));
"""
DYNAMIC = INDIRECT + """int one (void), _Z3twov (void);
int _start (void) { return one () + _Z3twov () + three () + 1; }
"""
STATIC = INDIRECT + "int _start (void) { return three () + 1; }\n"

CALL = re.compile(r"\t(?:call[lq]?|blx?|jal|brasl)\s+(?:%r14, )?0x([0-9a-f]+)")

EVERY_LINKER = ("ld.bfd", "ld.gold", "ld.lld", "mold")
# The target, its profiles' layout, and its linkers, with their options.
TARGETS = [
    ("x86_64-linux-gnu", gmon.LITTLE_64,
     (*EVERY_LINKER, "ld.bfd -z now", "ld.bfd -z ibtplt", "ld.lld -z force-ibt", "mold -z now",
      "ld.lld -z retpolineplt", "ld.lld -z retpolineplt -z now")),
    ("i386-linux-gnu", gmon.LITTLE_32,
     (*(f"{linker} -m elf_i386" for linker in EVERY_LINKER), "ld.bfd -m elf_i386 -z now",
      "ld.bfd -m elf_i386 -z ibtplt", "ld.lld -z retpolineplt")),
    ("aarch64-linux-gnu", gmon.LITTLE_64, ("ld.lld", "ld.lld -z force-bti -z pac-plt", "mold")),
    ("armv7-linux-gnueabihf", gmon.LITTLE_32, ("ld.lld", "mold")),
    ("riscv32-linux-gnu -mno-relax", gmon.LITTLE_32, ("ld.lld",)),
    ("riscv64-linux-gnu", gmon.LITTLE_64, ("mold",)),
    ("s390x-linux-gnu", gmon.BIG_64, ("mold",)),
    ("powerpc64le-linux-gnu", gmon.LITTLE_64, ("ld.lld", "mold")),
    ("powerpc-linux-gnu", gmon.BIG_32, ("ld.lld", "mold")),
]


class Stubs(Case):
    def compile(self, target, **sources):
        for name, text in sources.items():
            self.write(f"{name}.c", text)
            self.tool(f"clang --target={target} -O1 -fPIC -c {name}.c")

    def call_targets(self):
        """Where the calls of _start lead, in their order."""
        text = self.tool("llvm-objdump -d --no-show-raw-insn --disassemble-symbols=_start prog")
        targets = [int(address, 16) for address in CALL.findall(text)]
        # RISC-V's long call.
        for address, pages, offset in re.findall(
                r"(\w+):\s+auipc\s+ra, (\d+)\n.*jalr\s+(-?\d+)\(ra\)", text):
            targets.append((int(address, 16) + (int(pages) << 12) + int(offset)) % 2**32)
        start = tools.read_symbols(self.dir / "prog")["_start"]
        return [target for target in targets if not 0 <= target - start.address < start.size]

    def functions_at(self, addresses, layout):
        """The name and the kind of the function at each of ADDRESSES."""
        low = min(addresses) & ~3
        self.write("gmon.out", gmon.tagged([gmon.histogram(
            low, (max(addresses) & ~3) + 8,
            {address: 10 * number for number, address in enumerate(addresses, 1)})], layout))
        functions = json.loads(self.gprof("--report=json --load-bias=0 prog").stdout)["functions"]
        return [(f["name"], f["kind"]) for f in sorted(functions, key=lambda f: f["self"])]

    def test_dynamic_programs(self):
        for target, layout, linkers in TARGETS:
            self.compile(target, library=LIBRARY, main=DYNAMIC)
            for linker in linkers:
                for kind in ("", "-pie"):
                    with self.subTest(f"{target} {linker} {kind}"):
                        self.tool(f"{linker} -shared -o library.so library.o")
                        self.tool(f"{linker} {kind} -o prog main.o library.so")
                        self.assertEqual(
                            self.functions_at(self.call_targets(), layout),
                            [("one@plt", "stub"), ("two()@plt", "stub"), ("three@plt", "stub")])

    def test_static_programs(self):
        for target, layout, linkers in TARGETS:
            self.compile(target, main=STATIC)
            for linker in linkers:
                with self.subTest(f"{target} {linker}"):
                    self.tool(f"{linker} -static -o prog main.o")
                    self.assertEqual(self.functions_at(self.call_targets(), layout),
                                     [("three@plt", "stub")])

    def test_mips(self):
        self.compile("mipsel-linux-gnu", library=LIBRARY)
        self.write("main.c", "int one (void); int _start (void) { return one () + 1; }\n")
        self.tool("clang --target=mipsel-linux-gnu -O1 -fno-pic -c main.c")
        self.tool("ld.lld -shared -o library.so library.o")
        self.tool("ld.lld -e _start -o prog main.o library.so")
        target = re.search(r"jal\s+(\w+)", self.tool("llvm-objdump -d prog"))[1]
        self.assertEqual(self.functions_at([int(target, 0)], gmon.LITTLE_32),
                         [("one@plt", "stub")])

    def test_no_byte_of_a_table_is_left_to_another_function(self):
        for linker in ("bfd", "gold", "lld", "mold"):
            for kind in ("-pie", "-static"):
                with self.subTest(f"{linker} {kind}"):
                    tools.compile_program(self.dir, f"gcc -O2 {kind} -fuse-ld={linker}",
                                          FIXTURES / "sources/sites.c")
                    tables = re.findall(r" \.i?plt\S* +\w+ +(\w+) \w+ (\w+)",
                                        self.tool("readelf -SW prog"))
                    found = self.functions_at(
                        [int(start, 16) + offset for start, size in tables
                         for offset in range(0, int(size, 16), 8)], gmon.LITTLE_64)
                    self.assertIn(("strlen@plt", "stub"), found)
                    self.assertEqual([name for name, kind in found
                                      if kind not in ("stub", "profiler") or "*" in name], [])

    def test_a_static_call_to_a_local_entry_point(self):
        self.write("main.c", """volatile int s;
            __attribute__ ((noinline)) void never (void) { s++; }
            void _start (void) { if (s) never (); s++; }""")
        self.tool("clang --target=powerpc64le-linux-gnu -O1 -fPIE -c main.c")
        self.tool("ld.lld -pie -o prog main.o")
        symbols = tools.read_symbols(self.dir / "prog")
        start = symbols["_start"].address
        self.assertEqual(self.call_targets(), [symbols["never"].address + 8])
        self.write("gmon.out", gmon.tagged([gmon.histogram(start, start + 32, {start + 16: 9}),
                                            gmon.Arc(start + 16, start + 8, 1)]))
        self.assertRegex(self.gprof("--precise -b -q -c prog").stdout, r" 0/0 +never")
