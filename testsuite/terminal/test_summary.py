"""--report=summary: rankings, the account and warnings."""

from fixtures.compiled import Compiled
from support import gmon
from support.program import Function, Program
from terminal.reading import ReportCase, prose, section


def three_functions():
    return [Function("main", ["hot", "warm"]), Function("hot", work=3), Function("warm", gap=64)]


class Rankings(ReportCase):
    def test_the_whole_report(self):
        program = Program(three_functions()).build(self.dir)
        self.write("gmon.out", program.profile(
            {"hot": 400, "warm": 100, "mcount": 75, program.high - 8: 25},
            {("main", "hot"): 10, ("main", "warm"): 90_000_000}))
        self.assert_text(self.report("summary", "--cpu-time=8 prog"), """
            prog: 6.00 seconds in 600 samples
            Totals are estimated from call counts.

            Hottest functions
             self  +/- share total    calls  function
             4.00 0.20 66.7%  4.00       10  hot
             1.00 0.10 16.7%  1.00 90000000  warm
             0.75 0.09 12.5%  0.75           mcount
             0.25 0.05  4.2%  0.25           <unknown>

            Hottest lines
             self  +/- share  line       function
             4.00 0.20 66.7%  prog.c:7   hot
             1.00 0.10 16.7%  prog.c:12  warm

            Account
             seconds  share
                5.00  62.5%  the program's own code
                0.75   9.4%  the profiler (mcount)
                0.25   3.1%  unidentified addresses
                6.00  75.0%  = total sampled
                2.00  25.0%  outside the histogram: shared libraries, kernel
                8.00 100.0%  = CPU time

            The cost of profiling
            mcount counted 90000010 calls.
            Small, much-called functions cause 100.0% of it:
                calls  share  function
             90000000 100.0%  warm
            """)

    def test_clones_fold_into_their_origin(self):
        self.build([Function("main", ["f", "f.isra.0"]), Function("f", ["f.part.0"]),
                    *(Function(f"f.{suffix}", binding="local")
                      for suffix in ("part.0", "isra.0", "cold"))],
                   {"f": 100, "f.part.0": 200, "f.isra.0": 50, "f.cold": 50},
                   {("main", "f"): 7, ("main", "f.isra.0"): 2, ("f", "f.part.0"): 5})
        self.assertEqual(section(self.report("summary"), "Hottest functions"),
                         [["4.00", "0.20", "100.0%", "4.00", "9", "f"]])

    def test_the_plt_and_an_unsampled_mcount(self):
        program = Compiled(self.dir, "gcc -g -O2", "sites.c")
        stub = next(i.address for i in program.code if i.function == "strlen@plt")
        call = next(i for i in program.code if "call" in i.text and "mcount" in i.text)
        program.write_profile({stub + 2: 60, "main": 40},
                              [gmon.Arc(program.middle("main"), call.address + 6, 200_000_000)])
        text = self.report("summary")
        self.assertEqual([row[0] for row in section(text, "Account")],
                         ["0.40", "0.60", "1.00"])
        self.assertIn("Estimate: 1.00 to 2.00 seconds, for 200000000 calls", prose(text))
        program.write_profile({"main": 40},
                              [gmon.Arc(program.middle("main"), call.address + 6, 1_200_000)])
        self.assertIn("Estimate: about 0.01 seconds", prose(self.report("summary")))
        program.write_profile({"main": 40}, [gmon.Arc(program.middle("main"), call.address + 6, 9)])
        self.assertNotIn("mcount", self.report("summary"))

    def test_lines_of_mcount_are_not_ranked(self):
        self.build([Function("main"), Function("__mcount_internal", counted=False)],
                   {"main": 20, "__mcount_internal": 80})
        self.assertEqual([row[-1] for row in section(self.report("summary"), "Hottest lines")],
                         ["main"])

    def test_dimensions_stand_side_by_side(self):
        program = self.build(three_functions(), {"hot": 400})
        self.write("refs.out", program.profile({"warm": 100}, rate=1, dimension="mem refs",
                                               abbreviation="m"))
        text = self.report("summary", "prog gmon.out refs.out")
        self.assertRegex(text, "-seconds-+ +-+mem refs-")
        self.assertRegex(text, r"\n 4\.00 +0\.20 +100\.0% {15,}hot\n {15,}100 +10 +100\.0% +warm\n")

    def test_one_screen_with_every_warning(self):
        names = [f"f{number}" for number in range(80)]
        program = self.build([Function("main", [*names, "pthread_create"]), *map(Function, names),
                              Function("pthread_create", counted=False)], {})
        self.write("gmon.out", program.profile({**dict.fromkeys(names, 9), "f0": 65535},
                                               {("main", name): 10 ** (9 if name < "f2" else 1)
                                                for name in names}))
        self.write("refs.out", program.profile({"f1": 1}, dimension="refs"))
        for width in (40, 80, 200):
            with self.subTest(width):
                text = self.report("summary",
                                   f"-w{width} --cpu-time=1 prog gmon.out gmon.out refs.out")
                self.assertEqual(text.count("Warning:"), 5)
                self.assertLessEqual(len(text.splitlines()), 60)
                self.assertLessEqual(max(map(len, text.splitlines())), width)
                self.assertEqual(section(text, "Hottest lines")[0][-1], "f1")


class Warnings(ReportCase):
    def setUp(self):
        super().setUp()
        self.program = self.build(three_functions(), {"hot": 100})

    def summary(self, *profiles, options=""):
        """The summary of PROFILES, each the arguments of Program.profile."""
        names = [self.write(f"gmon.{700 + number}", self.program.profile(*profile)).name
                 for number, profile in enumerate(profiles)]
        return prose(self.report("summary", f"{options} prog {' '.join(names)}"))

    def test_too_few_samples(self):
        self.assertIn("Too few samples (99)", self.summary([{"hot": 99}]))
        self.assertNotIn("Warning", self.summary([{"hot": 100}]))

    def test_a_saturated_bin(self):
        self.assertIn("1 bin is saturated at 65535 samples (in gmon.701)",
                      self.summary([{"warm": 9}], [{"hot": 65535}]))

    def test_a_sum_is_not_saturated(self):
        self.assertNotIn("Warning", self.summary([{"hot": 40000}], [{"hot": 25535}]))
        self.gprof("-s prog gmon.700 gmon.700")
        text = self.report("summary", "prog gmon.sum")
        self.assertIn("80000 samples", text)
        self.assertNotIn("Warning", text)

    def build_forker(self):
        self.program = self.build([Function("main", ["hot", "warm", "fork"]), Function("hot"),
                                   Function("warm"), Function("fork", counted=False)], {})

    def test_a_child_repeats_its_parent(self):
        self.build_forker()
        parent = {"hot": 100, "warm": 50}, {("main", "hot"): 1, ("main", "warm"): 1}
        child = {"hot": 100}, {("main", "hot"): 2}
        self.assertIn("gmon.701 seems to repeat data of gmon.700", self.summary(parent, child))
        self.assertIn("gmon.700 seems to repeat data of gmon.701", self.summary(child, parent))

    def test_two_runs_are_no_fork(self):
        self.build_forker()
        calls = {("main", "hot"): 1}
        for other in (100, 104):
            with self.subTest(other):
                self.assertNotIn("repeat", self.summary([{"hot": 100, "warm": 50}, calls],
                                                        [{"hot": other, "warm": 50}, calls]))

    def test_a_short_and_a_long_run_are_no_fork(self):
        self.assertNotIn("Warning", self.summary([{"hot": 100}, {("main", "hot"): 1}],
                                                 [{"hot": 300}, {("main", "hot"): 3}]))

    def test_no_shares_of_a_time_that_is_unknown(self):
        self.assertRegex(self.summary([{"hot": 400}]), "Account seconds 4.00 the program's own "
                                                       "code [^%]* unknown outside the histogram")

    def test_too_little_cpu_time(self):
        text = self.summary([{"hot": 400}], options="--cpu-time=2")
        self.assertIn("4.00 seconds, more than the 2 of --cpu-time", text)
        self.assertNotIn("= CPU time", text)

    def test_a_profile_of_calls_alone(self):
        self.write("gmon.out", gmon.tagged(self.program.arcs({("main", "hot"): 5})))
        self.assertIn("Too few samples (0)", self.report("summary"))
        self.assertRegex(self.report("source"), r"5 +3 +\| +hot \(\);")
