"""The program of known.s, with profiles whose every figure is known."""

import os
from pathlib import Path

from support import gmon, program, tools
from support.case import Case

HERE = Path(__file__).resolve().parent
SYMBOLS = {"shift": "_Zls1Ai", "walk": "walk.isra.0"}
SHIFT = "operator<<(A, int)"

# By function, and the index of a line in it.
SAMPLES = {("hot", 1): 30, ("hot", 2): 70, ("shift", 1): 60, ("ping", 1): 25, ("walk", 1): 15}
MISSES = {("hot", 1): 7, ("shift", 1): 1000}
CALLS = {("main", 1, "hot"): 10, ("main", 2, "ping"): 1, ("hot", 3, "shift"): 300,
         ("ping", 2, "pong"): 50, ("pong", 1, "ping"): 49, ("pong", 2, "shift"): 100,
         ("pong", 3, "walk"): 5, ("walk", 2, "walk"): 4000000000}
SECONDS = {"hot": 1.0, SHIFT: 0.6, "ping": 0.25, "walk.isra.0": 0.15}

# Hostile bytes; as text; and as text with its control characters spelled out.
HOSTILE = b"a</script><!--<script>\"'\\n\\&lt;{|}\nfn=\x1b\xff\xc3\xa9\xed\xa0\x80\\"
HOSTILE_TEXT = "a</script><!--<script>\"'\\n\\&lt;{|}\nfn=\x1b\xff\xe9\xed\xa0\x80\\"
HOSTILE_LINE = "a</script><!--<script>\"'\\n\\&lt;{|}\\x0afn=\\x1b\xff\xe9\xed\xa0\\x80\\"
HOSTILE_DIMENSION = "</script>\"\\\n :"


class KnownCase(Case):
    """Starts with prog, its sources, gmon.out, and misses.out in a second dimension."""

    def setUp(self):
        super().setUp()
        self.write_sources("known.c", b"")
        self.link((HERE / "known.s").read_text(encoding="utf-8"))
        self.symbols = tools.read_symbols(self.dir / "prog")
        self.write_profile("gmon.out", SAMPLES, CALLS)
        self.write_profile("misses.out", MISSES, {}, rate=1, dimension="cache misses")

    def write_sources(self, name, suffix):
        self.write(name, b"".join(b"step (%d);%s\n" % (n, suffix) for n in range(1, 100)))
        self.write("mix.h", "".join(f"mixing ({n});\n" for n in range(1, 6)))

    def link(self, text):
        program.link(self.dir, [text],
                     f".text {program.TEXT_ADDRESS:#x} : {{ *(.text) }} etext = .;")

    def address(self, function, index):
        return self.symbols[SYMBOLS.get(function, function)].address + index * program.LINE_SIZE

    def write_profile(self, name, samples, calls, **fields):
        ticks = {self.address(*place): count for place, count in samples.items()}
        arcs = [gmon.Arc(self.address(caller, index) + program.RETURN_OFFSET,
                         self.address(callee, 0) + program.RETURN_OFFSET, count)
                for (caller, index, callee), count in calls.items()]
        self.write(name, gmon.tagged([gmon.histogram(
            program.TEXT_ADDRESS, self.symbols["etext"].address, ticks, **fields), *arcs]))

    def make_hostile(self):
        """Put HOSTILE in the names of the program, of hot and of its file, and in the source.

        Returns the arguments that name the program and two profiles.
        """
        name = os.fsdecode(HOSTILE)
        escaped = "".join(f"\\{byte:03o}" for byte in HOSTILE)
        self.write_sources(f"sources/{name}", HOSTILE.replace(b"\n", b""))
        self.link((HERE / "known.s").read_text(encoding="utf-8").replace(
            '.file 1 "known.c"', f'.file 1 "sources/{escaped}"'))
        placeholder = b"x" * len(HOSTILE)
        self.tool(["objcopy", "--redefine-sym", f"hot={placeholder.decode()}", "prog"])
        self.write(name, (self.dir / "prog").read_bytes().replace(placeholder, HOSTILE))
        self.write_profile("misses.out", MISSES, {}, rate=1, dimension=HOSTILE_DIMENSION)
        return [name, "gmon.out", "misses.out"]

    def sparse_inputs(self):
        """Pairs of arguments and their seconds, for inputs that lack something."""
        self.write_profile("idle.out", {}, CALLS)
        self.write_profile("alone.out", SAMPLES, {})
        self.write_profile("blank.out", {}, {})
        _, *arcs = gmon.read_tagged((self.dir / "gmon.out").read_bytes())
        self.write("arcs.out", gmon.tagged(arcs))
        self.tool("objcopy --strip-debug prog bare")
        return {"prog idle.out": 0, "prog alone.out": 2, "prog blank.out": 0, "prog arcs.out": 0,
                "bare gmon.out": 2}.items()

    def export(self, report, arguments="prog gmon.out", output=None):
        """Write REPORT to a file in the scratch folder, and return its path."""
        output = output or f"report.{report}"
        words = arguments.split() if isinstance(arguments, str) else arguments
        self.gprof([f"--report={report}", "-o", output, *words])
        return self.dir / output
