"""Ordinary files that GNU gprof refuses or garbles get their right values."""

import shutil

from fixtures import small
from fixtures.compiled import Compiled
from support import gmon
from support.case import Case
from support.program import Function, Program

BOM = "\ufeff"
TEXT_STYLES = {
    "BOM": lambda text: BOM + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": lambda text: text[:-1],
    "all at once": lambda text: BOM + "\r\n" + text[:-1].replace("\n", "\r\n \r\n"),
}


class NoTextSection(small.SmallCase):
    def test_functions(self):
        self.build(section=".flash.text", sections={".flash.text": 0x42000000}, bits=32)
        self.assert_right(self.gprof("-b prog"))

    def test_lines(self):
        self.build(section="CODE", sections={"CODE": 0x8000})
        self.assertEqual(self.gprof("-b -l -p prog").flat.line_seconds,
                         {("hot", 7): 0.75, ("warm", 12): 0.25})

    def test_the_last_function_keeps_its_samples(self):
        self.build(section="CODE", sections={"CODE": 0x8000}, etext=False)
        self.assert_right(self.gprof("-b prog"))

    def test_several_sections(self):
        program = Program([Function("fast", section=".iram"), Function("slow", section=".flash")],
                          sections={".iram": 0x1000, ".flash": 0x2000}, bits=32).build(self.dir)
        self.write("gmon.out", program.profile({"fast": 30, "slow": 70}))
        self.assertEqual(self.gprof("-b -l prog").flat.line_seconds,
                         {("fast", 2): 0.3, ("slow", 5): 0.7})


class NoRate(small.SmallCase):
    def check(self, data, options=""):
        self.write("gmon.out", data)
        result = self.gprof(f"-b {options} prog")
        self.assertNotRegex(result.stdout, r"\b(nan|inf)\b")
        self.assertEqual(result.graph.arcs, small.CALLS)
        return result

    def test_rate_zero_without_samples(self):
        result = self.check(self.program.profile({}, small.CALLS, rate=0))
        self.assertEqual(result.flat.calls, {"hot": 10, "warm": 3})
        self.assert_mentions(result.stderr, "rate")

    def test_rate_zero_keeps_the_shares(self):
        records = self.program.records(small.SAMPLES, small.CALLS, rate=0)
        for write in (gmon.tagged, gmon.bsd44):
            for options in ("", "--precise"):
                flat = self.check(write(records), options).flat
                self.assertEqual([(row.name, row.percent) for row in flat],
                                 [("hot", 75), ("warm", 25)])

    def test_arcs_without_a_histogram(self):
        self.check(gmon.tagged(self.records[1:]))


class ShiftedAddresses(small.SmallCase):
    def write_shifted(self, offset):
        self.write("gmon.out", gmon.tagged(gmon.shifted(self.records, offset), self.program.layout))

    def check(self, offset):
        self.write_shifted(offset)
        for options in ("", "-l", "--precise"):
            result = self.gprof(f"-b {options} prog")
            self.assert_right(result)
            self.assert_mentions(result.stderr, f"{abs(offset):x}")

    def test_up_by_a_load_address(self):
        self.check(0x555555554000)

    def test_down_by_the_image_base(self):
        self.check(-0x400000)

    def test_32_bits(self):
        self.build(bits=32)
        self.check(0xF7000000)

    def test_position_independent_program(self):
        program = Compiled(self.dir, "gcc -g -fpie -pie", "calls.c", "other.c")
        program.write_profile({"ping": 60, "leaf": 40}, [program.arc("ping", "leaf", 9)])
        self.records = gmon.read_tagged((self.dir / "gmon.out").read_bytes())
        self.write_shifted(0x7F1234567000)
        result = self.gprof("-b prog")
        self.assertEqual(result.flat.seconds, {"ping": 0.6, "leaf": 0.4})
        self.assertEqual(result.graph.arcs, {("ping", "leaf"): 9})
        self.assert_mentions(result.stderr, "7f1234567000")

    def test_each_file_has_its_own_shift(self):
        self.write("other.out", gmon.tagged(gmon.shifted(self.records, 0x7000000)))
        self.write_shifted(0x5000000)
        self.assertEqual(self.gprof("-b prog gmon.out other.out").flat.seconds,
                         {"hot": 1.5, "warm": 0.5})

    def test_no_shift_fits(self):
        self.write("gmon.out", gmon.tagged([gmon.histogram(0x9000124, 0x9008124, {
            0x9000200: 5, 0x9007000: 5}), gmon.Arc(0x9000210, 0x9007010, 1)]))
        self.assert_refused("-b prog", "gmon.out", "no single shift", "--load-bias")

    def test_load_bias_option(self):
        self.write_shifted(0x12344)
        self.assert_right(self.gprof("-b --load-bias=0x12344 prog"))

    def test_a_sum_keeps_the_addresses(self):
        self.write_shifted(0x5000000)
        self.gprof("-s prog")
        self.assertCountEqual(gmon.read_tagged((self.dir / "gmon.sum").read_bytes()),
                              gmon.shifted(self.records, 0x5000000))


class UnequalCaptures(small.SmallCase):
    def check(self, *histograms):
        """Each case holds 1 s in hot and 2 s in warm."""
        names = [self.write(f"{i}.out", gmon.tagged([h])).name for i, h in enumerate(histograms)]
        self.write("all.out", gmon.tagged(histograms))
        self.gprof(["-s", "prog", *names])
        for files in (names, names[::-1], ["all.out"], ["gmon.sum"]):
            for options in ([], ["-l"], ["--precise"]):
                self.assertEqual(self.gprof(["-b", *options, "prog", *files]).flat.seconds,
                                 {"hot": 1, "warm": 2}, (files, options))

    def setUp(self):
        super().setUp()
        self.hot, self.warm = self.program["hot"], self.program["warm"]

    def test_overlapping_ranges(self):
        hot, warm = self.hot, self.warm
        self.check(gmon.histogram(self.program.low, warm.at(2), {hot.at(1): 40, warm.at(1): 50}),
                   gmon.histogram(hot.at(1), self.program.high, {hot.at(1): 60, warm.at(2): 150}))

    def test_one_range_inside_another(self):
        self.check(self.program.histogram({"hot": 30, "warm": 200}),
                   gmon.histogram(self.hot.at(1), self.hot.at(3), {self.hot.at(2): 70}))

    def test_one_range_with_different_bin_widths(self):
        size = self.program.high - self.program.low
        self.check(self.program.histogram({"hot": 50, "warm": 50}, bins=size // 2),
                   self.program.histogram({"hot": 50, "warm": 150}, bins=size // 16))

    def test_separate_ranges_with_different_bin_widths(self):
        hot, warm = self.hot, self.warm
        self.check(gmon.histogram(hot.address, warm.address, {hot.at(1): 100}),
                   gmon.histogram(warm.address, warm.at(4), {warm.at(1): 200}, bins=7))


class TextFiles(small.SmallCase):
    def check(self, text, arguments):
        self.write("list", text)
        plain = self.gprof(arguments).stdout
        for style, restyle in TEXT_STYLES.items():
            with self.subTest(style):
                self.write("list", restyle(text))
                self.assertEqual(self.gprof(arguments).stdout, plain)
        return plain

    def test_response_file(self):
        self.assertIn("hot (prog.c:7", self.check("-b\n-l\nprog\n", "@list"))

    def test_symbol_table(self):
        text = "".join(f"{self.program[name].address:016x} T {name}_listed\n"
                       for name in ("hot", "main", "warm")) + f"{self.program.high:x} T etext\n"
        self.assertIn("hot_listed", self.check(text, "-b -S list prog"))

    def test_object_map(self):
        text = "".join(f"{name}.o:00000000 T {name}\n" for name in ("hot", "main", "warm"))
        self.assertIn("hot.o\n", self.check(text, "-b -R list prog"))


class Paths(Case):
    def test_spaces_and_letters_beyond_ascii(self):
        source, folder = "mes sources/größe 1.c", self.dir / "dossier é"
        program = Program([Function("naïve", file=source)]).build(self.dir, "mon programme")
        self.write("профиль 1.out", program.profile({"naïve": 100}))
        files = ["mon programme", "профиль 1.out"]
        row, = self.gprof(["-b", "-l", *files]).flat
        self.assertRegex(row.name, r"^naïve \(größe 1\.c:2 @")
        shutil.move(str(self.dir / "mes sources"), folder)
        self.gprof(["-b", "-A", "-z", "-y", "-I", folder, *files])
        self.assertIn("naïve", (self.dir / "größe 1.c-ann").read_text(encoding="utf-8"))


class Ordering(small.SmallCase):
    def test_a_deleted_arc_lists_no_function_twice(self):
        self.assertCountEqual(self.gprof("-r -k main/hot prog").stdout.split(),
                              ["main", "hot", "warm", "mcount", "etext"])


class OptimisedCxx(Case):
    def test_lines_and_sums(self):
        Compiled(self.dir, "g++ -g -O2", "shapes.cc").write_profile({"main": 100})
        self.assertAlmostEqual(self.gprof("-b -l -p prog").flat.total, 1, delta=0.011)
        self.gprof("-s prog gmon.out gmon.out")
        self.assertEqual(self.gprof("--precise -b -p prog gmon.sum").flat.seconds, {"main": 2})
