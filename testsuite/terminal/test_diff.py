"""--report=diff: matching, noise and the exit status."""

import re

from fixtures.compiled import Compiled
from support.program import Function, Program
from terminal.reading import ReportCase, prose

SIDES = "--base-image=old/prog --base-profile=old/gmon.out new/prog new/gmon.out"


class DiffCase(ReportCase):
    def rows(self, options=""):
        text = self.report("diff", f"{options} {SIDES}")
        return [prose(line) for line in text.splitlines() if re.match(r" [ *]+[-+]?\d", line)]


class Matching(DiffCase):
    def test_the_whole_report(self):
        self.build([Function("main", ["slow", "same", "old"]), Function("slow"), Function("same"),
                    Function("old")], {"slow": 100, "same": 200, "old": 100},
                   {("main", "slow"): 5, ("main", "same"): 7, ("main", "old"): 1}, "old")
        self.build([Function("young", work=9), Function("same"), Function("slow.isra.0"),
                    Function("main", ["slow.isra.0", "same", "young"])],
                   {"slow.isra.0": 300, "same": 200, "young": 1},
                   {("main", "slow.isra.0"): 15, ("main", "same"): 7, ("main", "young"): 2}, "new")
        self.assert_text(self.report("diff", f"--fail-above=10 {SIDES}", status=3), """
            Before: old/prog: 4.00 seconds in 400 samples
            After:  new/prog: 5.01 seconds in 501 samples
            Slower: +1.01 seconds (+25.2%), beyond the sampling noise of 0.60.
            FAIL: the total grew by more than both 10% and the noise.

               ---------seconds--------- ---calls----
               change noise before after before after       function
             *  +2.00  0.40   1.00  3.00      5    15       slow
             *  -1.00  0.20   1.00     -      1     - gone  old
                +0.01  0.02      -  0.01      -     2  new  young
                 0.00  0.40   2.00  2.00      7     7       same

            * exceeds the noise, which is two standard deviations of the sampling.
            """)

    def namesakes(self, folder, samples):
        """SAMPLES maps a source file to the ticks of its static function, helper."""
        names = {file: f"helper.lto_priv.{number}" for number, file in enumerate(samples)}
        self.build([Function(name, file=file, binding="local") for file, name in names.items()],
                   {names[file]: ticks for file, ticks in samples.items()}, folder=folder)

    def test_namesakes_match_by_file_across_build_directories(self):
        self.namesakes("old", {"v1/a/util.c": 100, "v1/b/util.c": 800})
        self.namesakes("new", {"work/v2/b/util.c": 800, "work/v2/a/util.c": 300})
        self.assertEqual(self.rows(), ["* +2.00 0.40 1.00 3.00 helper [a]",
                                       "0.00 0.80 8.00 8.00 helper [b]"])

    def test_statics_of_other_files_do_not_match(self):
        self.namesakes("old", {"a.c": 100})
        self.namesakes("new", {"b.c": 400})
        self.assertEqual(self.rows(), ["* +4.00 0.40 - 4.00 new helper [b.c]",
                                       "* -1.00 0.20 1.00 - gone helper [a.c]"])

    def test_a_global_function_may_move(self):
        self.build([Function("f", file="a.c")], {"f": 200}, folder="old")
        self.build([Function("f", file="b.c")], {"f": 200}, folder="new")
        self.assertEqual(self.rows(), ["0.00 0.40 2.00 2.00 f"])

    def test_a_function_keeps_its_file_whichever_part_was_sampled(self):
        self.write("head.h", "static inline double cut (double x) { return x / 7; }\n")
        self.write("body.inc", "sink = sink * 3;\n")
        self.write("own.c", """#include "head.h"
            volatile double sink;
            __attribute__ ((noinline, no_instrument_function)) static void f (double x) {
              sink = cut (x);
              #include "body.inc"
              sink = sink - 5; }
            int main (void) { f (sink); }""")
        for compiler in "gcc", "clang":
            program = Compiled(self.dir, f"{compiler} -g -O2", "own.c")
            for step in "divsd", "mulsd", "(add|sub)sd":
                program.write_profile({program.after("f", step) - 2: 100})
                self.assertRegex(self.report("source"), r"== f\nown\.c:[34]: self 1\.00")

    def test_lines_follow_their_function(self):
        for folder, above, ticks in (("old", 1, 100), ("new", 2, 300)):
            program = self.build([Function("above", work=above), Function("f", work=4)], {},
                                 folder=folder)
            self.write(f"{folder}/gmon.out",
                       program.profile({program["f"].at(2): ticks, program["f"].at(3): 800}))
        self.assertEqual(self.rows("-l"), ["* +2.00 0.40 1.00 3.00 prog.c:7 f",
                                           "0.00 0.80 8.00 8.00 prog.c:8 f"])

    def test_the_limit_hides_only_noise(self):
        names = [f"f{number}" for number in range(30)]
        self.build(list(map(Function, names)), dict.fromkeys(names, 100), folder="old")
        self.build(list(map(Function, names)),
                   {**dict.fromkeys(names, 101), **dict.fromkeys(names[:3], 200)}, folder="new")
        self.assertEqual([len(self.rows(options)) for options in ("", "-t1", "-t99")], [20, 3, 30])
        self.assertIn("10 rows within the noise, +0.10 in all", self.report("diff", SIDES))


class Gate(ReportCase):
    def setUp(self):
        super().setUp()
        self.program = Program([Function("f")]).build(self.dir)

    def compare(self, before, after, options="", **fields):
        self.write("before", self.program.profile({"f": before}, **fields))
        self.write("gmon.out", self.program.profile({"f": after}))
        return self.gprof(f"--report=diff --base-profile=before {options} prog", status=None)

    def test_exit_status(self):
        for before, after, status in ((10000, 11001, 3), (10000, 11000, 0), (100, 130, 0),
                                      (100, 131, 3), (1000, 500, 0), (0, 100, 3), (0, 0, 0)):
            with self.subTest(before=before, after=after):
                self.assertEqual(self.compare(before, after, "--fail-above=10").status, status)

    def test_no_gate_no_failure(self):
        self.assertEqual(self.compare(100, 900).status, 0)

    def test_a_failure_still_writes_its_file(self):
        self.assertEqual(self.compare(100, 900, "--fail-above=0 -o diff.txt").status, 3)
        self.assertIn("FAIL", (self.dir / "diff.txt").read_text())

    def test_base_profiles_add_up(self):
        text = prose(self.compare(100, 200, "--base-profile=before").stdout)
        self.assertIn("No clear change: 0.00 seconds", text)
        self.assertIn("differ in number: 2 before, 1 after", text)

    def test_rates_may_differ(self):
        self.assertIn("No clear change: 0.00 seconds", self.compare(2000, 200, rate=1000).stdout)

    def test_dimensions_may_not(self):
        result = self.compare(100, 100, dimension="mem refs")
        self.assertEqual(result.status, 1)
        self.assertIn("before: measures another dimension", result.stderr)
