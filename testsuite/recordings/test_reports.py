"""Each report shows the measured totals of a recording, and says that they are."""

import json
import re

from recordings import known
from support import case, perf, tools
from terminal.reading import prose

SECONDS = {"main;cheap;helper": 0.1, "main;costly;helper": 5, "main;costly": 0.9,
           "main;walk;walk;walk": 1, "main;walk;walk;helper": 1, "main;sort;checksum": 2}
TOTALS = {"main": 10, "helper": 6.1, "costly": 5.9, "walk": 2, "sort": 2, "checksum": 2,
          "cheap": 0.1}


class ReportCase(known.RecordingCase):
    """A sample stands for a tenth of a second."""

    def setUp(self):
        super().setUp()
        self.made = self.recording()
        for path, seconds in SECONDS.items():
            for _ in range(round(10 * seconds)):
                self.made.sample(*self.stack(path), period=10**8)
        self.write("perf.data", self.made.file())

    def report(self, name, arguments="perf.data"):
        return self.gprof(f"--report={name} {arguments}").stdout


class Classic(ReportCase):
    def test_flat_profile_has_blank_calls(self):
        flat = self.gprof("-b perf.data").flat
        self.assertEqual(flat.seconds, {"helper": 6.1, "checksum": 2, "walk": 1, "costly": 0.9})
        self.assertEqual(flat.calls, {})

    def test_callers_hold_samples(self):
        result = self.gprof("-b perf.data")
        self.assertEqual({entry.name: round(entry.seconds + entry.children, 2)
                          for entry in result.graph}, TOTALS)
        self.assertEqual([(link.name, link.seconds, link.calls, link.total)
                          for link in result.graph.entry("helper").callers],
                         [("cheap", 0.1, 1, 61), ("walk", 1, 10, 61), ("costly", 5, 50, 61)])
        self.assertIn("holds samples, not calls", result.stderr)

    def test_lines_and_symspecs(self):
        self.assertEqual(self.gprof("-b -l -pchecksum perf.data").flat.line_seconds,
                         {("checksum", 2): 2})
        self.assertEqual({entry.name for entry in self.gprof("-b -qsort perf.data").graph},
                         {"sort", "checksum"})

    def test_static_functions_merge(self):
        self.assertNotIn("sort", self.gprof("-b -a perf.data").stdout)

    def test_options_without_a_meaning_are_refused_by_name(self):
        for option in "-A", "-C", "-s", "-c", "-z", "-i", "-r", "--load-bias=0":
            self.assert_refused(f"{option} perf.data", f"{option.split('=')[0]} .*recording")

    def test_without_stacks_there_is_no_graph(self):
        made = self.sampled({"walk": 5}, perf.counter("stalled-cycles-frontend", 7, 1, perf.USUAL))
        self.write("flat", made.file())
        text = self.gprof("-b flat").stdout
        self.assertIn("counts as 5 stalled-cycles-frontend.\n", text)
        self.assertNotIn("Call graph", text)
        self.assert_refused("-q flat", "flat: has no stacks")

    def test_gprof2dot_draws_the_measured_shares(self):
        self.write("report", self.gprof("perf.data").stdout)
        picture = self.tool("gprof2dot -n0 -e0 report")
        self.assertEqual({name: float(share) / 10 for name, share in
                          re.findall(r'label="(\w+)\\n([\d.]+)%', picture)}, TOTALS)

    def test_counts_join_the_times(self):
        self.made.sample(self.program["mcount"].at(1), *self.stack("main;cheap"), period=10**9)
        self.write("perf.data", self.made.file())
        self.write("gmon.out", self.program.profile(
            {"walk": 999}, {("cheap", "helper"): 9000, ("costly", "helper"): 1}))
        result = self.gprof("-b prog gmon.out perf.data")
        self.assertEqual((result.flat.calls, result.flat.seconds["walk"]), ({"helper": 9001}, 1))
        self.assertRegex(result.stdout, r"5\.00 +0\.00 +1/9001 +costly")
        self.assertRegex(self.report("summary", "prog gmon.out perf.data"),
                         r"1\.0+ +9\.1% +the profiler \(mcount\)")


class Terminal(ReportCase):
    def test_summary(self):
        self.assert_mentions(
            self.report("summary"), "Totals are measured",
            r"by total.*\n.*\n +10\.0+ +100\.0% +main\n +6\.10* +61\.0% +6\.10* +helper",
            r"8\.0+ +80\.0% +prog\n +2\.0+ +20\.0% +libsum\.so\n")

    def test_own_lines_bear_what_they_asked_of_the_system(self):
        self.made.mmap("/usr/lib/absent/libc.so.6", 0x9000, 4096)
        self.made.sample(0x9000, self.program["sort"].return_address("helper"), period=10**10)
        self.write("perf.data", self.made.file())
        line = self.program["sort"].line + self.program["sort"].call_index("helper")
        self.assertRegex(self.report("summary"),
                         rf"Your own lines.*\n.*\n +10\.0+ +50\.0% +prog\.c:{line} +sort\n")

    def test_summary_lists_threads_only_if_there_are_several(self):
        self.assertNotIn("Threads", self.report("summary"))
        self.made.fork(12)
        self.made.comm("worker", 12)
        self.made.sample(*self.stack("main;cheap"), pid=12, period=10**10)
        self.write("perf.data", self.made.file())
        self.assert_mentions(self.report("summary"), "Threads: 2 in 2 processes",
                             r"10\.0+ +50\.0% +12 +12 +worker")

    def test_a_recursive_line_counts_once(self):
        self.assertRegex(self.report("source", "-pwalk perf.data"), r" 2\.0+ +\d+ +\| +walk \(\);")

    def test_instructions_of_a_library_beside_nameless_code(self):
        self.write(f"perf-{perf.PID}.map", "9000 100 generated\n")
        self.made.mmap("//anon", 0x9000, 4096)
        self.made.sample(0x9000, period=10**9)
        self.write("perf.data", self.made.file())
        address = self.inside("checksum") - known.LIBRARY_BIAS
        self.assertRegex(self.report("source", "--asm perf.data"), rf"2\.0+ .* {address:x}: add")


class UnlikeSides(ReportCase):
    def assert_biased(self, arguments, cause):
        self.assertIn(cause, prose(self.report("diff", arguments)))
        self.assert_refused(f"--report=diff --fail-above=5 {arguments}",
                            f"no verdict.*{cause}")

    def test_a_gmon_out_and_a_recording(self):
        self.write("old", self.program.profile({"helper": 100}))
        self.assert_biased("--base-profile=old prog perf.data",
                           "sees no library")

    def test_with_and_without_the_kernel(self):
        event = perf.Event("cpu-clock:u")
        self.write("old", self.sampled({"walk": 10**9}, event).file())
        self.assert_biased("--base-profile=old perf.data",
                           "different modifiers")

    def test_only_a_total_needs_stacks_on_both_sides(self):
        event = perf.Event(fields=perf.USUAL)
        self.write("old", self.sampled({"walk": 10**10}, event).file())
        arguments = "--base-profile=old perf.data"
        self.assert_biased(f"-pwalk {arguments}", "needs stacks")
        self.assertIn("PASS",
                      self.report("diff", f"--fail-above=5 {arguments}"))

    def test_a_stripped_build_may_hide_the_chosen_function(self):
        self.write("old", self.sampled({"main;cheap": 10**9}).file())
        self.write("new", self.sampled({"main;costly": 10**9}).file())
        arguments = "-pcheap --base-image=prog --base-profile=old"
        self.assertRegex(prose(self.report("diff", f"--fail-above=5 {arguments} prog new")),
                         "PASS.*counts as zero|counts as zero.*PASS")
        self.write("new", self.sampled({"main;cheap": 2 * 10**9}).file())
        self.tool("strip -o bare prog")
        self.assert_biased(f"{arguments} bare new", "without -g may hide")

    def test_the_counts_of_one_run_beside_the_times_of_two(self):
        self.write("gmon.out",
                   self.program.profile({}, {("cheap", "helper"): 9}))
        for names, is_noted in ("", False), ("perf.data", True):
            notes = self.gprof(f"prog gmon.out perf.data {names}").stderr
            self.assertEqual("times are of 2 runs" in notes, is_noted)


class Exports(ReportCase):
    def test_json_keeps_its_types(self):
        data = json.loads(self.report("json"))
        self.assertEqual({row["name"]: row["total"][0] for row in data["functions"]}, TOTALS)
        self.assertEqual({(row["calls"], row["calls_known"]) for row in data["functions"]},
                         {(0, False)})
        self.assertEqual(data["dimensions"][0]["basis"], "measured")
        self.assertEqual({row["name"]: row["self"] for row in data["modules"]},
                         {"prog": [8], "libsum.so": [2]})
        self.assertAlmostEqual(sum(row["cost"] for row in data["samples"]), 10)

    def test_json_members_are_documented(self):
        manual = (case.TESTSUITE.parent / "docs/exports.md").read_text()
        self.assertEqual({key for key in re.findall(r'"(\w+)":', self.report("json"))
                          if f"`{key}`" not in manual}, set())

    def test_pprof_has_stacks_and_mappings(self):
        self.gprof("--report=pprof -o out perf.data")
        rows = re.findall(r"% +(\d+)ms +\S+% +(\w+)", self.tool("go tool pprof -top -unit=ms out"))
        self.assertEqual({name: int(total) / 1000 for total, name in rows}, TOTALS)
        self.assertRegex(self.tool("go tool pprof -raw out"),
                         rf"/libsum\.so {known.LIBRARY_ID.hex()}")

    def test_callgrind_has_objects_and_inclusive_costs(self):
        self.gprof("--report=callgrind -o out perf.data")
        text = tools.run(["callgrind_annotate", "--inclusive=yes", "--auto=no", "--threshold=100",
                          "out"], self.dir)
        rows = re.findall(r"^ *([\d,]+) .*:(\w+) \[.*/(\S+)\]", text, re.M)
        self.assertEqual({name: int(total.replace(",", "")) / 1e6 for total, name, _ in rows},
                         TOTALS)
        self.assertIn(("2,000,000", "checksum", "libsum.so"), rows)

    def test_dot_shows_no_counts(self):
        text = self.report("dot")
        self.assertIn("measured", text)
        self.assertNotRegex(text, r"\b0(×|x| calls)")

    def test_output_does_not_depend_on_jobs(self):
        for name in "json", "folded", "callgrind":
            self.assertEqual(self.report(name, "--jobs=1 perf.data"),
                             self.report(name, "--jobs=3 perf.data"))
