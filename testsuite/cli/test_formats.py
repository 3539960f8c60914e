"""Each profile format gives the values that were written into it."""

from fixtures import small
from support import gmon


class Formats(small.SmallCase):
    def check(self, write):
        for bits in (32, 64):
            with self.subTest(bits=bits):
                self.build(bits=bits)
                data = write(self.records, self.program.layout)
                self.write("gmon.out", data)
                self.assert_right(self.gprof("-b prog"))
                self.assert_right(self.gprof("-b prog -", stdin=data))

    def test_tagged(self):
        self.check(gmon.tagged)

    def test_tagged_with_the_histogram_last(self):
        self.check(lambda records, layout: gmon.tagged(records[::-1], layout))

    def test_old_bsd(self):
        self.check(gmon.old_bsd)

    def test_bsd44(self):
        self.check(gmon.bsd44)

    def test_ld_profile(self):
        low = self.program.low
        histogram, *arcs = self.records
        self.write("gmon.out", gmon.ld_profile([histogram, *gmon.shifted(arcs, -low)]))
        self.assert_right(self.gprof("-b prog"))

    def test_bsd44_count_above_32_bits_is_not_padding_in_elf(self):
        self.write("gmon.out", gmon.bsd44(self.program.records({}, {("main", "hot"): 5 << 32})))
        self.assertEqual(self.gprof("-b -p prog").flat.calls, {"hot": 5 << 32})

    def test_files_of_different_formats_add_up(self):
        self.write("bsd.out", gmon.bsd44(self.records))
        result = self.gprof("-b prog gmon.out bsd.out")
        self.assertEqual(result.flat.seconds, {"hot": 1.5, "warm": 0.5})
        self.assertEqual(result.flat.calls, {"hot": 20, "warm": 6})
