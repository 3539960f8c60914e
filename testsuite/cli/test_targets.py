"""Programs of other targets, from the files in fixtures/targets/."""

import shutil
import struct
from collections import Counter

from fixtures.targets.facts import CALLS, SAMPLES, TARGETS
from support import gmon, report, transcript
from support.case import FIXTURES, Case


def undotted(name):
    """ppc64 names a function's code with a leading dot."""
    return report.place(name).function.lstrip(".")


class TargetCase(Case):
    target = None

    def setUp(self):
        super().setUp()
        for name in ("prog", "gmon.out"):
            shutil.copyfile(FIXTURES / "targets" / self.target / name, self.dir / name)


class EveryTarget:
    def test_a_right_pair_gets_no_note(self):
        for options in ("-b", "-b --precise", "-b -l --precise"):
            self.assertEqual(self.gprof(f"{options} prog").stderr, "", options)
        # Rounded call sites do land on wrong lines here.
        self.assertRegex(self.gprof("-b -l prog").stderr, r"\A(.* calls.*--precise.*\n)?\Z")

    def test_precise_functions(self):
        flat = self.gprof("--precise -b -p prog").flat
        calls = Counter()
        for (_, _, callee), count in CALLS.items():
            calls[callee] += count
        self.assertEqual({undotted(row.name): (row.seconds, row.calls) for row in flat},
                         {name: (ticks / 100, calls[name]) for (name, _), ticks in SAMPLES.items()})

    def test_precise_lines(self):
        seconds = self.gprof("--precise -b -p -l prog").flat.line_seconds
        self.assertEqual({(undotted(name), line): time for (name, line), time in seconds.items()},
                         {place: ticks / 100 for place, ticks in SAMPLES.items()})

    def test_precise_call_sites(self):
        graph = self.gprof("--precise -b -q -l prog").graph
        self.assertEqual({(undotted(caller.name), report.place(caller.name).line,
                           undotted(entry.name)): caller.calls
                          for entry in graph if not entry.name.startswith("<cycle")
                          for caller in entry.callers}, CALLS)

    def test_a_sum_reads_like_its_parts(self):
        self.gprof("-s prog gmon.out gmon.out")
        self.assertEqual(self.gprof("-b -p prog gmon.sum").stdout,
                         self.gprof("-b -p prog gmon.out gmon.out").stdout)


class Win64(TargetCase):
    target = "mingw64"

    def test_padding_after_a_count_is_ignored(self):
        clean = self.gprof("-b prog").stdout
        data = bytearray((self.dir / "gmon.out").read_bytes())
        for number in range(len(CALLS)):
            struct.pack_into("<I", data, len(data) - 24 * number - 4, 0x7FF6 + number)
        self.write("gmon.out", data)
        self.assertEqual(self.gprof("-b prog").stdout, clean)

    def test_addresses_relative_to_the_image_base(self):
        base = 0x140000000
        clean = self.gprof("-b prog").stdout
        data = bytearray((self.dir / "gmon.out").read_bytes())
        for offset in (0, *range(len(data) - 24 * len(CALLS), len(data), 24)):
            pair = struct.unpack_from("<QQ", data, offset)
            struct.pack_into("<QQ", data, offset, *(address - base for address in pair))
        self.write("gmon.out", data)
        result = self.gprof("-b prog")
        self.assertEqual(result.stdout, clean)
        self.assert_mentions(result.stderr, f"{base:x}")


class Mips(TargetCase):
    target = "mips"

    def test_block_counts_in_big_endian(self):
        arc = gmon.read_tagged((self.dir / "gmon.out").read_bytes(), gmon.BIG_32)[1]
        self.write("blocks.out", gmon.tagged([gmon.Blocks({arc.callee: 77})], gmon.BIG_32))
        self.assertRegex(self.gprof("-b -l -C prog blocks.out").stdout,
                         rf"\(ping:{arc.callee:#x}\) 77 executions")


def load_tests(loader, suite, pattern):
    for name in TARGETS:
        folder = FIXTURES / "targets" / name
        suite.addTests(transcript.tests(name, folder / "expected.txt", folder.resolve))
        suite.addTests(loader.loadTestsFromTestCase(
            type(name, (EveryTarget, TargetCase), {"target": name, "__module__": __name__})))
    return suite
