"""Profiles from OpenOCD and from LD_PROFILE, with the oddities of each."""

import struct

from fixtures import small
from support import gmon, tools
from support.case import FIXTURES, Case


def capture(low, high, samples, layout=gmon.LITTLE_32):
    """As OpenOCD writes: 32-bit addresses, and little-endian bins of two bytes."""
    histogram = gmon.histogram(low & 0xffffffff, high & 0xffffffff,
                               {address & 0xffffffff: ticks for address, ticks in samples.items()},
                               bins=(high - low) // 2)
    count = len(histogram.bins)
    header = gmon.tagged([histogram], layout)[:-2 * count]
    return header + struct.pack(f"<{count}H", *histogram.bins)


class OpenOcd(small.SmallCase):
    def test_a_64_bit_target(self):
        for address in 0x80000000, 0x4080000000:
            with self.subTest(hex(address)):
                self.build(sections={".text": address})
                self.write("gmon.out", capture(self.program.low, self.program.high, {
                    self.program[name].at(1): ticks for name, ticks in small.SAMPLES.items()}))
                result = self.gprof("-b prog")
                self.assertEqual((result.flat.seconds, result.stderr), (small.SECONDS, ""))


class BigEndianOpenOcd(Case):
    def setUp(self):
        super().setUp()
        self.write("prog", (FIXTURES / "targets/mips/prog").read_bytes())
        self.leaf = tools.read_symbols(self.dir / "prog")["leaf"].address

    def test_bins_are_little_endian(self):
        self.write("gmon.out", capture(self.leaf, self.leaf + 16, {self.leaf + 4: 50}, gmon.BIG_32))
        self.assertEqual(self.gprof("-b --precise prog").flat.seconds, {"leaf": 0.5})
        as_gnu = self.gprof("-b prog")
        self.assertEqual(as_gnu.flat.seconds, {"leaf": 128})
        self.assertRegex(as_gnu.stderr, "OpenOCD.*--precise")
        self.gprof("-s prog gmon.out gmon.out")
        self.assertEqual(self.gprof("-b prog gmon.sum").flat.seconds, {"leaf": 1})

    def test_another_writer_with_such_bins_is_believed(self):
        self.write("gmon.out", gmon.tagged(
            [gmon.histogram(self.leaf, self.leaf + 16, {self.leaf + 4: 50}, bins=8)], gmon.BIG_32))
        result = self.gprof("-b --precise prog")
        self.assertEqual((result.flat.seconds, result.stderr), ({"leaf": 0.5}, ""))


class LibraryTable(small.SmallCase):
    def profile(self, claimed, spare):
        histogram, *arcs = self.records
        low = histogram.low
        data = gmon.ld_profile([histogram, *(
            gmon.Arc(arc.site - low, arc.callee - low, arc.count) for arc in arcs)])
        table = len(data) - 20 * len(arcs)
        self.write("gmon.out", data[:table - 4] + struct.pack("<I", claimed) + data[table:]
                   + bytes(20 * spare))

    def test_room_to_spare(self):
        self.profile(claimed=2, spare=30)
        self.assertEqual(self.gprof("-b prog").stderr, "")

    def test_the_count_runs_on_past_a_full_table(self):
        for claimed in 10, 100000:
            with self.subTest(claimed):
                self.profile(claimed, spare=30)
                result = self.gprof("-b prog")
                self.assert_right(result)
                self.assertIn("is full", result.stderr)

    def test_a_cut_table_is_still_refused(self):
        self.profile(claimed=3, spare=0)
        self.assert_refused("prog", "truncated")
