"""Discarded code lends no lines or frames: a program reads as a twin that never had it."""

from oracle.builds import OracleCase, for_each

PRELUDE = """\
volatile int s;
static inline __attribute__ ((always_inline)) void dead (int k) { s += k; s *= k; }
static inline __attribute__ ((always_inline)) void live (int k) { s -= k; s |= k; }
#define KEPT __attribute__ ((noinline)) void
"""
UNUSED = "".join(f"UNUSED void unused{i} (int k) {{ {'dead (k++); ' * i}}}\n"
                 for i in range(1, 40))
USED = "KEPT work (int k) { for (int i = 0; i < k; i++) live (i); }\n" + "".join(
    f"KEPT used{i} (int k) {{ live (k * {i}); }}\n" for i in range(12))
START = "void _start (void) { work (s); " + "".join(f"used{i} (s); " for i in range(12)) + "}\n"
VECTORS = '__attribute__ ((section (".vectors"), used)) void *const vectors[8] = { _start };\n'
SCRIPT = """SECTIONS { .text 0 : { KEEP (*(.vectors)) *(.text*) } .bss 0x20000 : { *(.bss*) }
                       /DISCARD/ : { *(.eh_frame*) } }"""

ONE_SECTION = """__attribute__((section(".text.unused")))"""
TOMBSTONE = "lld -Wl,-z,dead-reloc-in-nonalloc=.debug_*=0xffffffffffffffff"
BUILDS = {
    f"{name}_{layout}_{sections}": (linker, vectors, attribute)
    for name, linker in (("bfd", "bfd"), ("gold", "gold"), ("lld", "lld"), ("tombstone", TOMBSTONE))
    for layout, vectors in (("vectors_at_zero", VECTORS), ("code_at_zero", ""))
    for sections, attribute in (("apart", ""), ("together", ONE_SECTION))
}


@for_each(BUILDS)
class Firmware(OracleCase):
    def frames(self, linker, text, attribute=""):
        self.write("firmware.c", text)
        self.write("firmware.ld", SCRIPT)
        self.tool(f"gcc -O2 -g -fno-pic -fno-ipa-icf -ffunction-sections '-DUNUSED={attribute}' "
                  "-nostdlib -static -Wl,--gc-sections,--build-id=none,-e,_start -T firmware.ld "
                  f"-fuse-ld={linker} firmware.c -o prog")
        return self.helper("print-frames", "prog")

    def check(self, linker, vectors, attribute):
        rest = USED + START + vectors
        clean = self.frames(linker, PRELUDE + "\n" * UNUSED.count("\n") + rest)
        self.assertGreater(sum("\tlive\t" in line for line in clean), 100)
        found = self.frames(linker, PRELUDE + UNUSED + rest, attribute)
        self.assertEqual([pair for pair in zip(found, clean) if pair[0] != pair[1]][:3], [])


class Undescribed(OracleCase):
    def test_code_outside_the_extents_of_its_unit_has_no_line(self):
        self.write("gap.s", """
            .file 1 "gap.c"
            .globl _start
            _start: .loc 1 3
            nop
            thunk: nop
            after: .loc 1 9
            nop
            .section .debug_aranges
            .long 2f - 1f
            1: .short 2
            .long 0
            .byte 8, 0, 0, 0, 0, 0
            .quad _start, 1, after, 1, 0, 0
            2: .section .debug_info
            .long 0
            """)
        self.tool("gcc -nostdlib -static gap.s -o prog")
        lines = [line.rpartition(":")[2] for line in self.helper("print-frames", "prog")]
        self.assertEqual(lines, ["3", "0", "9"])
