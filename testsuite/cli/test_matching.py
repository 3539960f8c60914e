"""Whether a profile is its program's, and where it was loaded, when the evidence is thin."""

import shutil

from fixtures import small
from fixtures.compiled import Compiled
from support import gmon
from support.case import FIXTURES, Case
from support.program import Function, Program

MISMATCH = "rebuilt|another"
SOURCES = ("calls.c", "other.c")


class ShiftsWithinALargeImage(Case):
    def setUp(self):
        super().setUp()
        self.program = Program([Function(f"f{i}", work=6) for i in range(200)]).build(self.dir)

    def test_the_ends_of_the_histogram_give_the_shift(self):
        for offset in (0x1000, -0x2000):
            records = self.program.records({"f50": 75, "f120": 25})
            self.write("gmon.out", gmon.tagged(gmon.shifted(records, offset)))
            result = self.gprof("-b -p prog")
            self.assertEqual(result.flat.seconds, {"f50": 0.75, "f120": 0.25})
            self.assertIn(f"--load-bias={offset:#x}", result.stderr)

    def test_arcs_that_fit_many_pages_are_not_guessed_at(self):
        arc = gmon.Arc(self.program["f70"].at(2), self.program["f90"].at(3) + 3, 5)
        self.write("gmon.out", gmon.tagged(gmon.shifted([arc], 0x10000000)))
        self.assert_refused("-b prog", "--load-bias")


class Shifts(small.SmallCase):
    def test_a_caller_outside_the_image(self):
        outside = gmon.Arc(0x7F0000001230, self.program["main"].after_mcount, 1)
        self.write("gmon.out", gmon.tagged(gmon.shifted([*self.records, outside], 0x555555000000)))
        self.assert_right(self.gprof("-b prog"))

    def test_with_a_symbol_table_of_the_image(self):
        self.write("symbols", self.tool("nm prog"))
        self.write("gmon.out", gmon.tagged(gmon.shifted(self.records, 0x555555000000)))
        self.assert_right(self.gprof("-b -S symbols prog"))

    def test_a_listed_symbol_ends_at_the_next_of_any_kind(self):
        hot = self.program["hot"]
        self.write("symbols", f"{hot.address:x} T hot\n{hot.address + hot.size:x} R table\n")
        self.assertEqual(self.gprof("-b -p --precise -S symbols prog").flat.seconds,
                         {"hot": 0.75, "<unknown>": 0.25})


class OtherBuilds(Case):
    def run_real(self, flags):
        program = Compiled(self.dir, f"gcc -g {flags}", *SOURCES)
        self.tool([program.path])
        return program

    def test_a_right_pair_whatever_the_call_to_mcount(self):
        self.run_real("-mcmodel=large -fno-pie -no-pie")
        self.assertNotRegex(self.gprof("-b prog").stderr, MISMATCH)

    def test_a_debug_file_as_the_program(self):
        self.run_real("")
        self.tool("objcopy --only-keep-debug prog prog.debug")
        self.assertNotRegex(self.gprof("-b prog.debug").stderr, MISMATCH)

    def test_bins_of_another_writer(self):
        program = Compiled(self.dir, "gcc -g", *SOURCES)
        for excess in range(64, 80, 4):
            self.write("gmon.out", gmon.tagged([gmon.histogram(
                program.low, program.high + excess, {program.middle("ping"): 50})]))
            self.assertRegex(self.gprof("-b prog").stderr, MISMATCH)

    def test_a_program_loaded_elsewhere_is_not_shifted_onto_this_one(self):
        self.run_real("-O2 -no-pie")
        Compiled(self.dir, "gcc -g -O0 -fpie -pie", *SOURCES)
        result = self.gprof("-b -p prog")
        self.assertEqual(result.flat.seconds, {})
        self.assertRegex(result.stderr, MISMATCH)

    def test_two_builds_are_not_summed(self):
        self.run_real("-O2")
        self.gprof("-s prog")
        before = (self.dir / "gmon.sum").read_bytes()
        self.run_real("-O0")
        self.assert_refused("-s prog gmon.sum gmon.out", "different builds")
        self.assertEqual((self.dir / "gmon.sum").read_bytes(), before)
        self.assertRegex(self.gprof("-s prog gmon.sum").stderr, MISMATCH)

    def test_a_callee_that_follows_no_call_on_another_machine(self):
        for name in ("prog", "gmon.out"):
            shutil.copyfile(FIXTURES / "targets/aarch64" / name, self.dir / name)
        records = gmon.read_tagged((self.dir / "gmon.out").read_bytes())
        self.assertNotRegex(self.gprof("-b prog").stderr, MISMATCH)
        records[-1] = records[-1]._replace(callee=records[-1].callee - 4)
        self.write("gmon.out", gmon.tagged(records))
        self.assertRegex(self.gprof("-b prog").stderr, MISMATCH)


class WhatNotesName(small.SmallCase):
    def test_the_file_with_another_rate(self):
        self.write("fast.out", self.program.profile({"warm": 1000}, rate=1000))
        self.assertRegex(self.gprof("-b prog gmon.out fast.out").stderr, r"fast\.out.*--precise")

    def test_the_file_without_a_rate(self):
        self.write("zero.out", self.program.profile({"warm": 10}, rate=0))
        self.assertRegex(self.gprof("-b prog gmon.out zero.out").stderr, r"zero\.out.*rate of 0")

    def test_coarse_bins_without_precise(self):
        self.write("gmon.out", self.program.profile({"hot": 40}, bins=1))
        self.assert_mentions(self.gprof("-b prog").stderr, "bins")

    def test_a_debug_file_that_is_missing(self):
        self.tool("objcopy --only-keep-debug prog lost.debug")
        self.tool("objcopy --strip-all --add-gnu-debuglink=lost.debug prog")
        (self.dir / "lost.debug").unlink()
        self.assert_refused("prog", r"lost\.debug")

    def test_no_lines_for_the_code_that_ran(self):
        self.write("gmon.out", self.program.profile({"mcount": 10}))
        self.assert_mentions(self.gprof("-b -l prog").stderr, "no debug information")
