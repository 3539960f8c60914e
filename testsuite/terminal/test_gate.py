"""The gate: chosen functions, the means of runs, profiles that do not fit, and its JSON."""

import json
import math
import re
import statistics

from support import gmon
from support.case import TESTSUITE
from support.program import Function, Program
from terminal.reading import ReportCase, prose

CALLS = {("main", "parse"): 1, ("main", "emit"): 1, ("parse", "lex"): 30, ("emit", "lex"): 10}


class GateCase(ReportCase):
    def setUp(self):
        super().setUp()
        self.program = Program([
            Function("main", ["parse", "emit"]), Function("parse", ["lex"], file="front.c"),
            Function("lex", file="front.c"), Function("emit", ["lex"], file="back.c")
        ]).build(self.dir)

    def sides(self, before, after):
        """The arguments that compare two lists of profiles, each the samples by function."""
        for side, runs in ("old", before), ("new", after):
            for number, samples in enumerate(runs):
                self.write(f"{side}{number}", self.program.profile(samples, CALLS))
        return " ".join([*(f"--base-profile=old{number}" for number in range(len(before))), "prog",
                         *(f"new{number}" for number in range(len(after)))])

    def diff(self, arguments, status=0):
        return json.loads(self.report("json", arguments, status=status))["diff"]


class ChosenFunctions(GateCase):
    def setUp(self):
        super().setUp()
        self.arguments = self.sides([{"parse": 700, "lex": 400, "emit": 9000}],
                                    [{"parse": 1090, "lex": 400, "emit": 9000}])

    def test_a_slower_function_fails_where_the_total_passes(self):
        self.assertIn("PASS", self.report("diff", f"--fail-above=10 {self.arguments}"))
        text = prose(self.report("diff", f"--fail-above=10 -pparse -pemit {self.arguments}",
                                 status=3))
        self.assertIn("Slower in the total of parse, from 10.00 to 13.90: +3.90 seconds (+39.0%)",
                      text)
        self.assertIn("FAIL: the total of parse grew", text)
        self.assertIn("PASS: the total of emit did not grow", text)

    def test_a_file_counts_each_sample_once(self):
        chosen, = self.diff(f"-pfront.c {self.arguments}")["chosen"]
        self.assertEqual((chosen["before"], chosen["after"]), (11, 14.9))

    def test_a_spec_that_matches_nothing_cannot_pass(self):
        self.assert_refused(f"--report=diff --fail-above=10 -pprase {self.arguments}",
                            "prase: matches no function")
        self.assert_refused(f"--report=diff -p {self.arguments}", "needs the SPEC")

    def test_a_default_does_not_narrow_the_gate(self):
        self.report("diff", "--fail-above=10 " + self.sides([{"emit": 900}], [{"emit": 2000}]),
                    env={"GPROF2_OPTIONS": "-pparse"}, status=3)


class PerRun(GateCase):
    def runs(self, before, after, name="lex"):
        return self.sides(*([{name: ticks} for ticks in side] for side in (before, after)))

    def test_unequal_numbers_of_runs(self):
        arguments = "--fail-above=10 " + self.runs([1000, 1000], [1000] * 3)
        self.assertIn("--per-run compares their means",
                      prose(self.report("diff", arguments, status=3)))
        text = prose(self.report("diff", f"--per-run {arguments}"))
        self.assertIn("No clear change: 0.00 seconds a run", text)
        self.assertNotIn("differ in number", text)
        self.assertIn("10.00 10.00 40 40 lex", text)

    def test_the_spread_is_in_the_noise(self):
        before, after = [8000, 10000, 12000], [9000, 12000, 15000]
        arguments = "--fail-above=10 " + self.runs(before, after)
        self.assertTrue(self.diff(arguments, status=3)["failed"])
        noise = 2.87 * math.sqrt(sum(statistics.variance(side) / 3 for side in (before, after)))
        for option in "", "-l":
            diff = self.diff(f"--per-run {option} -pparse {arguments}")
            for change in diff["total"], diff["rows"][0]:
                self.assertEqual((change["before"], change["after"]), (100, 120))
                self.assertAlmostEqual(change["noise"], noise / 100)
            # Three of each four calls of lex are its.
            self.assertAlmostEqual(diff["chosen"][0]["noise"], 0.75 * noise / 100)

    def test_a_run_from_a_pipe(self):
        arguments = "--per-run " + self.runs([800, 1000], [900, 1500])
        piped = self.report("json", arguments.replace("new1", "-"),
                            stdin=(self.dir / "new1").read_bytes())
        self.assertEqual(json.loads(piped)["diff"]["total"], self.diff(arguments)["total"])

    def test_runs_that_were_loaded_elsewhere(self):
        arguments = "--per-run " + self.runs([800, 1000], [900, 1500])
        rows = self.diff(arguments)["rows"]
        for offsets in (0x5000000, 0x5000000), (0x5000000, 0x7000000):
            for number, ticks in enumerate((900, 1500)):
                records = gmon.shifted(self.program.records({"lex": ticks}, CALLS), offsets[number])
                self.write(f"new{number}", gmon.tagged(records, self.program.layout))
            self.assertEqual(self.diff(arguments)["rows"], rows)

    def test_steady_runs_show_a_slowdown(self):
        self.report("diff", "--per-run --fail-above=10 "
                    + self.runs([990, 1000, 1010], [1290, 1310]), status=3)

    def test_runs_that_agree_keep_the_sampling_noise(self):
        total = self.diff("--per-run " + self.runs([8] * 4, [8] * 4))["total"]
        self.assertAlmostEqual(total["noise"], 2 * math.sqrt(8 / 4 + 8 / 4) / 100)

    def test_a_single_run_varies_as_the_other_side(self):
        total = self.diff("--per-run " + self.runs([8000, 10000, 12000], [13000]))["total"]
        self.assertAlmostEqual(total["noise"], 4.53 * 20 * math.sqrt(1 / 3 + 1))


class Misfits(GateCase):
    def test_a_profile_of_another_build_is_an_error_only_for_the_gate(self):
        self.build([Function("main", ["lex"], work=40), Function("lex", work=90)], {"lex": 900},
                   {("main", "lex"): 5}, "other")
        self.sides([], [{"lex": 900}])
        for sides in "--base-profile=other/gmon.out prog new0", \
                     "--base-profile=new0 prog other/gmon.out":
            self.assertIn("note: other/gmon.out", self.gprof(f"--report=diff {sides}").stderr)
            result = self.assert_refused(f"--report=diff --fail-above=10 {sides}",
                                         "other/gmon.out: does not fit prog")
            self.assertEqual(result.stdout, "")


class Json(GateCase):
    def test_the_member(self):
        diff = self.diff("--fail-above=10 " + self.sides([{"lex": 100}], [{"lex": 300}]), status=3)
        change = {"before": 1, "after": 3, "change": 2, "noise": 0.4, "significant": True}
        row = diff["rows"][0]
        self.assertTrue(row["path"].endswith("front.c"))
        self.assertEqual(diff, {
            "base": {"program": "prog", "profiles": ["old0"], "runs": 1}, "runs": 1,
            "dimension": 0, "per_run": False, "by_line": False, "fail_above": 10, "failed": True,
            "total": {**change, "calls_before": 42, "calls_after": 42}, "chosen": [],
            "rows": [{"name": "lex", "symbol": "lex", "module": "prog", "path": row["path"],
                      "line": row["line"], "only": None, **change, "calls_before": 40,
                      "calls_after": 40}],
            "warnings": []})

    def test_every_member_is_documented(self):
        text = json.dumps(self.diff("-plex " + self.sides([{"lex": 100}], [{"lex": 300}])))
        manual = (TESTSUITE.parent / "docs/exports.md").read_text(encoding="utf-8")
        self.assertEqual([key for key in re.findall(r'"(\w+)":', text)
                          if f"`{key}`" not in manual.partition("### The diff")[2]], [])

    def test_it_needs_a_base(self):
        self.sides([], [{"lex": 1}])
        self.assertNotIn("diff", json.loads(self.report("json", "prog new0")))
        for option in "-l", "-plex", "--per-run", "--fail-above=1":
            self.assert_refused(f"--report=json {option} prog new0", "--base-profile")
