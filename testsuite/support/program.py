"""Generate x86 programs whose every address and source line is known.

Each line of a function is 16 bytes of code: first the entry line, which calls
mcount, then the plain lines, one line for each call, and the return.  The
programs are for reading, not for running.
"""

from dataclasses import dataclass
from pathlib import Path

from . import gmon, tools

TEXT_ADDRESS = 0x401000
LINE_SIZE = 16
RETURN_OFFSET = 8  # of the return address in a line that calls

_THREE_BYTES = "add $1,%eax"
_FOUR_BYTES = "add $1,%ax"
_ABBREVIATIONS = """\
.section .debug_abbrev
.Labbrev:
.byte 1,0x11,1, 0x13,0x0b, 0x03,0x08, 0x1b,0x08, 0x10,0x17, 0x11,0x01, 0x12,0x06, 0,0
.byte 2,0x11,1, 0x13,0x0b, 0x03,0x08, 0x1b,0x08, 0x10,0x17, 0,0
.byte 3,0x2e,0, 0x03,0x08, 0x3a,0x0b, 0x3b,0x06, 0x11,0x01, 0x12,0x06, 0,0
.byte 0"""
_UNIT_WITH_RANGE, _UNIT_WITHOUT_RANGE, _SUBPROGRAM = 1, 2, 3
_LANG_C99 = 0x0C
_N_FUN, _N_SLINE, _N_SO = 0x24, 0x44, 0x64


@dataclass
class Function:
    name: str
    calls: tuple = ()  # names of functions, one for each line
    work: int = 1  # plain lines
    binding: str = "global"  # or "local" or "weak"
    file: str = "prog.c"  # None: no debug information
    section: str = ".text"
    typed: bool = True  # whether the symbol is marked as a function
    aliases: tuple = ()  # further (name, binding) pairs, defined after the name
    gap: int = 0  # bytes after the function that are not part of it
    counted: bool = True  # whether it calls mcount
    # Set by Program:
    address: int = 0
    line: int = 0

    @property
    def lines(self):
        return 2 + self.work + len(self.calls)

    @property
    def size(self):
        return self.lines * LINE_SIZE

    @property
    def after_mcount(self):
        """The callee address that a profile records."""
        return self.address + RETURN_OFFSET

    def at(self, index):
        """The address of the function's line INDEX; 0 is the entry line."""
        return self.address + index * LINE_SIZE

    def call_index(self, callee):
        return 1 + self.work + list(self.calls).index(callee)

    def return_address(self, callee):
        return self.at(self.call_index(callee)) + RETURN_OFFSET


class Program:
    """FUNCTIONS, grouped by file, after an mcount that has no debug information.

    DEBUG is "dwarf4", "dwarf5", "stabs" or None.  SECTIONS maps each section
    to its address, in rising order.  ETEXT ends the code with that symbol.
    """

    def __init__(self, functions, debug="dwarf4", bits=64, sections=None, etext=True):
        self.debug, self.bits, self.etext = debug, bits, etext
        self.sections = sections or {".text": TEXT_ADDRESS}
        self.layout = gmon.Layout(bits // 8)
        mcount = Function("mcount", work=0, file=None, section=next(iter(self.sections)))
        self.functions = {function.name: function for function in (mcount, *functions)}
        self.units = {}
        for function in self.functions.values():
            self.units.setdefault(function.file, []).append(function)
        ends = dict(self.sections)
        for unit in self.units.values():
            line = 1
            for function in unit:
                function.address, function.line = ends[function.section], line
                ends[function.section] += function.size + function.gap
                line += function.lines
        self.low, self.high = min(self.sections.values()), -(-max(ends.values()) // 4) * 4

    def __getitem__(self, name):
        return self.functions[name]

    def histogram(self, samples, **fields):
        """Bins over all the code.  A key of SAMPLES is an address, or a function's name,
        which stands for its second line."""
        return gmon.histogram(self.low, self.high, {
            self[key].at(1) + 4 if isinstance(key, str) else key: ticks
            for key, ticks in samples.items()}, **fields)

    def arcs(self, calls):
        """CALLS maps (caller, callee) to a count."""
        return [gmon.Arc(self[caller].return_address(callee), self[callee].after_mcount, count)
                for (caller, callee), count in calls.items()]

    def records(self, samples, calls=None, **fields):
        return [self.histogram(samples, **fields), *self.arcs(calls or {})]

    def profile(self, samples, calls=None, **fields):
        """The bytes of a gmon.out."""
        return gmon.tagged(self.records(samples, calls, **fields), self.layout)

    def build(self, folder, name="prog"):
        """Write the program and its source files into FOLDER."""
        for file, unit in self.units.items():
            if file:
                Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, file).write_text("".join(map(_source, unit)), encoding="utf-8")
        script = "".join(f"{section} {address:#x} : {{ *({section}) }}\n"
                         for section, address in self.sections.items())
        link(folder, ["\n".join(self._unit(*item)) for item in self.units.items()],
             script + ("etext = .;" if self.etext else ""), self.bits, name,
             ["--gdwarf-5"] if self.debug == "dwarf5" else [])
        return self

    def _unit(self, file, unit):
        debug = self.debug if file else None
        dwarf = debug in ("dwarf4", "dwarf5")
        yield f'.file "{file or "runtime.s"}"'
        if debug == "dwarf5":
            yield f'.file 0 "." "{file}"'
        if dwarf:
            yield f'.file 1 "{file}"'
        if debug == "stabs":
            yield f'.stabs "{file}",{_N_SO},0,2,.Lstart0'
        for number, function in enumerate(unit):
            yield from self._function(function, number, debug)
        if dwarf:
            yield from self._debug_info(file, unit)
        if debug == "stabs":
            yield f'.stabs "",{_N_SO},0,0,.Lend{len(unit) - 1}'

    def _function(self, function, number, debug):
        names = [(function.name, function.binding), *function.aliases]
        yield f'.section {function.section},"ax"\n.Lstart{number}:'
        for name, binding in names:
            yield f'.{binding} "{name}"\n"{name}":'
            if function.typed:
                yield f'.type "{name}",@function'
        if debug == "stabs":
            yield f'.stabs "{function.name}:F1",{_N_FUN},0,0,.Lstart{number}'
        for index, code in enumerate(self._code(function)):
            if debug == "stabs":
                yield f".stabn {_N_SLINE},0,{function.line + index},{index * LINE_SIZE}"
            elif debug:
                yield f".loc 1 {function.line + index}"
            yield code
        yield f".Lend{number}:"
        for name, _ in names:
            yield f'.size "{name}",{function.size}'
        yield f".fill {function.gap},1,0x90"

    def _code(self, function):
        """The instructions of each line.  Calls go by distance, to reach any local symbol."""
        callees = ["mcount" if function.counted else None, *[None] * function.work, *function.calls]
        for index, callee in enumerate(callees):
            if callee is None or function.name == "mcount":
                yield "; ".join([_FOUR_BYTES] * 4)
            else:
                distance = self[callee].address - function.at(index) - RETURN_OFFSET
                yield f"{_THREE_BYTES}; .byte 0xe8; .long {distance}; {_FOUR_BYTES}; {_FOUR_BYTES}"
        yield "; ".join([_FOUR_BYTES] * 3 + [_THREE_BYTES, "ret"])

    def _debug_info(self, file, unit):
        pointer = self.layout.pointer_size
        contiguous = len({function.section for function in unit}) == 1
        yield _ABBREVIATIONS
        yield ".section .debug_line\n.Llines:"
        yield ".section .debug_info\n.long 2f-1f\n1:"
        if self.debug == "dwarf5":
            yield f".short 5; .byte 1,{pointer}; .long .Labbrev"
        else:
            yield f".short 4; .long .Labbrev; .byte {pointer}"
        yield f".byte {_UNIT_WITH_RANGE if contiguous else _UNIT_WITHOUT_RANGE},{_LANG_C99}"
        yield f'.asciz "{file}","."; .long .Llines'
        if contiguous:
            yield f".dc.a .Lstart0; .long .Lend{len(unit) - 1}-.Lstart0"
        for number, function in enumerate(unit):
            yield f'.byte {_SUBPROGRAM}; .asciz "{function.name}"; .byte 1; .long {function.line}'
            yield f".dc.a .Lstart{number}; .long {function.size}"
        yield ".byte 0\n2:"


def _source(function):
    body = ["work++;"] * function.work + [f"{callee} ();" for callee in function.calls]
    return f"void {function.name} (void) {{\n" + "".join(f"  {s}\n" for s in body) + "}\n"


def link(folder, units, sections, bits=64, name="prog", assembler_options=()):
    """Assemble each text in UNITS, and link them with SECTIONS as the linker script."""
    tools.require_x86()
    objects = [f"unit{number}.o" for number in range(len(units))]
    for text, output in zip(units, objects):
        Path(folder, "unit.s").write_text(text + "\n", encoding="utf-8")
        tools.run(["as", f"--{bits}", *assembler_options, "-o", output, "unit.s"], folder)
    Path(folder, "link.ld").write_text(f"SECTIONS {{ {sections} /DISCARD/ : {{ *(.note*) }} }}")
    tools.run(["ld", "-m", "elf_x86_64" if bits == 64 else "elf_i386", "-e", "0", "-T", "link.ld",
               "-o", name, *objects], folder)
    for litter in ("unit.s", "link.ld", *objects):
        Path(folder, litter).unlink()
