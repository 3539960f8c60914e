"""Copies of stacks are unwound by the rules that the assembler wrote."""

import struct

from recordings import known
from support import perf, tools

SP = 0x7FFF0000
COPIES = perf.USUAL | perf.CALLCHAIN | perf.REGISTERS | perf.STACK

# A label is a place to sample, or to return to.
X86_64 = """
    function _start; .cfi_undefined rip; call main; from_main: hlt; end _start
    function main
    push %rbp; .cfi_def_cfa_offset 16; .cfi_offset rbp, -16
    mov %rsp, %rbp; .cfi_def_cfa_register rbp
    call middle; from_middle: leave; ret
    end main
    function middle
    push %rbp; .cfi_def_cfa_offset 16; .cfi_offset rbp, -16
    call leaf
    from_leaf: pop %rbp; .cfi_def_cfa_offset 8
    epilogue: ret
    end middle
    function leaf; nop; ret; end leaf
    # The frame's address is rsp + 8, or rsp + 16 from the eleventh byte on.
    .p2align 4
    function stub
    .cfi_escape 0x0f, 11, 0x77, 8, 0x80, 0, 0x3f, 0x1a, 0x3b, 0x2a, 0x33, 0x24, 0x22
    .fill 16, 1, 0x90
    end stub
    # The interrupted rsp and rip are at rsp and rsp + 8.
    function restorer; .cfi_signal_frame
    .cfi_escape 0x0f, 3, 0x77, 0, 0x06, 0x10, 7, 2, 0x77, 0, 0x10, 16, 2, 0x77, 8
    nop; from_handler: nop
    end restorer
    .fill 200, 1, 0x90
    .type bare, @function; bare: nop; .size bare, 1
"""
AARCH64 = """
    function _start; .cfi_undefined x30; bl main; from_main: nop; end _start
    function main
    .cfi_negate_ra_state
    stp x29, x30, [sp, -32]!; .cfi_def_cfa_offset 32; .cfi_offset x29, -32; .cfi_offset x30, -24
    bl leaf; from_leaf: ret
    end main
    function leaf; nop; ret; end leaf
"""
MACROS = r"""
    .macro function name
    .globl \name; .type \name, @function; \name: .cfi_startproc
    .endm
    .macro end name
    .cfi_endproc; .size \name, . - \name
    .endm
"""


class Unwinding(known.RecordingCase):
    def assemble(self, text, target="x86_64", machine="x86_64"):
        self.write("code.s", MACROS + text)
        tools.require("ld.lld")
        self.tool(f"clang --target={target}-linux-gnu -nostdlib -static -fuse-ld=lld "
                  "-Wl,--build-id=0x1234567812345678 -o code code.s")
        self.at = {name: symbol.address
                   for name, symbol in tools.read_symbols(self.dir / "code").items()}
        mask = perf.X86_64_MASK if target == "x86_64" else perf.AARCH64_MASK
        self.made = perf.Recording([perf.Event(fields=COPIES, register_mask=mask)], machine=machine)
        self.made.build_ids[str(self.dir / "code")] = bytes.fromhex("1234567812345678")
        self.made.load(self.dir / "code")

    def add(self, pc, registers, words, **options):
        stack = struct.pack(f"<{len(words)}Q", *(self.at.get(word, word) for word in words))
        self.made.sample(options.pop("ip", pc), registers=registers, stack=stack,
                         **{"chain": [], **options})

    def add_x86(self, pc, words, rbp=0, **options):
        pc = self.at.get(pc, pc)
        self.add(pc, [0] * 6 + [rbp, SP, pc] + [0] * 11, words, **options)

    def add_whole_x86(self, **options):
        self.add_x86("leaf", ["from_leaf", SP + 32, "from_middle", 0, 0, "from_main"], **options)

    def test_saved_registers_and_either_table(self):
        for tables in ".eh_frame", ".debug_frame":
            self.assemble(f".cfi_sections {tables}\n{X86_64}")
            self.add_whole_x86()
            self.assert_folded(self.made, {"_start;main;middle;leaf": 1})

    def test_a_pipe_names_no_machine_in_time(self):
        self.assemble(X86_64)
        self.add_whole_x86()
        self.assert_folded(None, {"_start;main;middle;leaf": 1}, "-", stdin=self.made.file())

    def test_an_epilogue_keeps_what_it_restored(self):
        self.assemble(X86_64)
        self.add_x86("epilogue", ["from_middle", 0, "from_main"], rbp=SP + 8)
        self.assert_folded(self.made, {"_start;main;middle": 1})

    def test_the_expression_of_a_plt(self):
        self.assemble(X86_64)
        self.add_x86("stub", ["from_main"])
        self.add_x86(self.at["stub"] + 11, [0, "from_main"])
        self.assert_folded(self.made, {"_start;stub": 2})

    def test_beneath_a_signal_the_address_is_exact(self):
        self.assemble(X86_64)
        self.add_x86("leaf", ["from_handler", SP + 24, "middle", "from_main"])
        self.assert_folded(self.made, {"_start;middle;restorer;leaf": 1})

    def test_kernel_frames_come_first(self):
        self.assemble(X86_64)
        self.add_whole_x86(ip=known.KERNEL_TEXT, mode=perf.KERNEL,
                           chain=[perf.IN_KERNEL, known.KERNEL_TEXT])
        self.assertEqual(self.folded(self.made), {"_start;main;middle;leaf;[kernel]": 1})

    def test_generated_code_by_its_frame_pointer(self):
        self.assemble(X86_64)
        self.made.mmap("//anon", 0x9000, 4096)
        self.add_x86(0x9000, [0, 0, "from_main"], rbp=SP + 8)
        self.assert_folded(self.made, {"_start;[anonymous]": 1})

    def test_short_stacks_are_counted_by_cause(self):
        self.assemble(X86_64)
        self.add_x86("leaf", ["from_leaf", SP + 32])
        self.add_x86("bare", ["from_main"])
        self.add_x86("leaf", [0x1234])
        self.assertEqual(self.folded(self.made), {"middle;leaf": 1, "bare": 1, "leaf": 1})
        self.assert_mentions(self.notes, "1 of 3 stacks were cut short by the size of the copy",
                             "2 of 3 stacks end early")

    def test_a_loop_of_frames_ends(self):
        self.assemble(X86_64)
        self.add_x86("from_middle", [SP, "from_middle"], rbp=SP)
        self.assertEqual(self.folded(self.made), {"main;main": 1})

    def test_rules_of_another_build_are_noted(self):
        self.assemble(X86_64)
        self.add_whole_x86()
        self.made.build_ids[str(self.dir / "code")] = b"other"
        self.assertEqual(self.folded(None, "-", stdin=self.made.file()), {"[code]": 1})
        self.assertIn("callers of its code may be wrong", self.notes)

    def test_aarch64_with_a_signed_return_address(self):
        self.assemble(AARCH64, "aarch64", "aarch64")
        self.add(self.at["leaf"], [0] * 30 + [self.at["from_leaf"], SP, self.at["leaf"]],
                 [0, self.at["from_main"] | 0x2A << 48, 0, 0])
        self.assert_folded(self.made, {"_start;main;leaf": 1})

    def test_other_machines_keep_the_sampled_address(self):
        self.assemble(X86_64, machine="riscv64")
        self.add_whole_x86()
        self.assertEqual(self.folded(self.made), {"leaf": 1})
        self.assertIn("1 of 1 stacks were not unwound", self.notes)
