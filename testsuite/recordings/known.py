"""A program and a library whose every address is known, to make recordings of."""

import struct

from support import perf
from support.case import Case
from support.program import Function, Program

LIBRARY_BIAS = 0x7F0000000000
KERNEL_TEXT = 0xFFFFFFFF81000000
PROGRAM_ID, LIBRARY_ID, KERNEL_ID = b"p" * 20, b"l" * 16, b"k" * 20
MILLISECOND = 10**6


def functions(padding=0):
    return [Function("main", ("cheap", "costly", "walk", "sort"), gap=padding),
            Function("cheap", ("helper",)), Function("costly", ("helper",)),
            Function("helper", work=2), Function("walk", ("walk", "helper")),
            Function("sort", ("helper",), binding="local")]


class RecordingCase(Case):
    """HOME is the scratch folder, so that perf's cache is the test's own."""

    def setUp(self):
        super().setUp()
        self.program = self.build("prog", functions(), PROGRAM_ID)
        self.library = self.build("libsum.so", [Function("checksum", work=3, file="sum.c")],
                                  LIBRARY_ID)

    def build(self, name, parts, build_id):
        program = Program(parts).build(self.dir, name)
        self.write("id", struct.pack("<3I", 4, len(build_id), 3) + b"GNU\0" + build_id)
        self.tool(f"objcopy --add-section .note.gnu.build-id=id {name}")
        return program

    def recording(self, *events, **settings):
        """A recording of a process that has mapped both."""
        made = perf.Recording(list(events) or [perf.Event()], **settings, build_ids={
            str(self.dir / "prog"): PROGRAM_ID, str(self.dir / "libsum.so"): LIBRARY_ID})
        made.comm("prog", is_exec=True)
        made.load(self.dir / "prog")
        made.load(self.dir / "libsum.so", LIBRARY_BIAS)
        return made

    def inside(self, name):
        """An address on the second line of a function."""
        if name == "checksum":
            return self.library[name].at(1) + 4 + LIBRARY_BIAS
        return self.program[name].at(1) + 4

    def stack(self, path):
        """The addresses of PATH, such as "main;cheap;helper", from the innermost."""
        names = path.split(";")
        calls = [self.program[caller].return_address("helper" if callee == "checksum" else callee)
                 for caller, callee in zip(names, names[1:])]
        return [self.inside(names[-1]), *reversed(calls)]

    def sampled(self, periods, *events, **settings):
        """A recording with a sample for each path in PERIODS."""
        made = self.recording(*events, **settings)
        for path, period in periods.items():
            made.sample(*self.stack(path), period=period)
        return made

    def gprof(self, arguments, status=0, env=None, **options):
        own = {"HOME": str(self.dir), "PERF_BUILDID_DIR": str(self.dir / ".debug"),
               "TMPDIR": str(self.dir)}
        return super().gprof(arguments, status, env={**own, **(env or {})}, **options)

    def folded(self, data=None, arguments="perf.data", **options):
        """The stacks of DATA, a recording or its bytes.  The notes are then in self.notes."""
        if data is not None:
            self.write("perf.data", data if isinstance(data, bytes) else data.file())
        result = self.gprof(f"--report=folded {arguments}", **options)
        self.notes = result.stderr
        return {stack: int(figure) for stack, _, figure in
                (line.rpartition(" ") for line in result.stdout.splitlines())}

    def assert_folded(self, data, expected, arguments="perf.data", **options):
        """Require these stacks, and no note."""
        self.assertEqual(self.folded(data, arguments, **options), expected)
        self.assertEqual(self.notes, "")
