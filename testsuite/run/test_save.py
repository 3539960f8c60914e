"""--save keeps all that the report was made from, in a file that perf opens."""

import json
import re
import shutil

from run.sampling import RunCase, Stacks
from support import tools
from support.case import FIXTURES, Case, run
from terminal.reading import prose


class Save(RunCase):
    def setUp(self):
        super().setUp()
        self.build_jobs()

    def test_the_saved_file_gives_the_same_stacks(self):
        self.stacks(["sh", "-c", "./jobs blocked-threads; exec ./jobs libraries"], "--save=saved")
        result = self.gprof("--report=folded saved")
        self.assertEqual((result.stdout, result.stderr), ((self.dir / "folded").read_text(), ""))

    def test_the_saved_file_gives_the_same_summary(self):
        """With its runs, their times, and the threads before and after an exec."""
        live = self.gprof(["--repeat=2", "--save=saved", "--run", "sh", "-c",
                           "./jobs workers; exec ./jobs too-deep"]).stdout
        self.assert_mentions(prose(live), "from 2 runs", "deeper than", "= CPU time")
        self.assertEqual(self.gprof("--report=summary saved").stdout, live)

    def test_its_size(self):
        report = json.loads(self.gprof("--report=json --save=saved --run ./jobs callers").stdout)
        self.assertLess((self.dir / "saved").stat().st_size,
                        300 * report["dimensions"][0]["samples"])

    def test_it_outlives_a_rebuild(self):
        self.gprof("--save=saved --run ./jobs libraries")
        self.build_jobs("-O1")
        (self.dir / "libown.so").unlink()
        result = self.gprof("--report=folded saved")
        self.assertEqual(result.stderr, "")
        self.assert_seconds(Stacks(result.stdout).total("main", "library_work"), 0.26)
        kept = [path.parent.parent.name for path in (self.dir / ".debug").rglob("elf")
                if ".build-id" not in path.parts]
        self.assertEqual(sorted(kept), ["jobs", "libown.so"])

    def test_the_cache_is_where_perf_is_told_to_look(self):
        env = {"PERF_BUILDID_DIR": str(self.dir / "cache")}
        self.gprof("--save=saved --run ./jobs handle", env=env)
        (self.dir / "jobs").unlink()
        self.assertIn("main;", self.gprof("--report=folded saved", env=env).stdout)
        self.assertFalse((self.dir / ".debug").exists())

    def test_the_gate_needs_the_build_that_ran(self):
        self.gprof("--save=saved --run ./jobs handle")
        self.build_jobs("-O1")
        gate = "--base-profile=saved --fail-above=200"
        self.assertIn("PASS", self.gprof(f"{gate} -phandle --run ./jobs handle").stdout)
        shutil.rmtree(self.dir / ".debug")
        self.assert_refused(f"{gate} --run touch ran", "saved: does not fit .*jobs")
        (self.dir / "jobs").unlink()
        self.assert_refused(f"{gate} -phandle --run touch ran", "saved: needs the missing .*jobs")
        self.assertFalse((self.dir / "ran").exists())
        self.assertIn("PASS", self.gprof(f"{gate} --run true").stdout)

    def test_a_diff_keeps_namesakes_in_their_programs(self):
        self.build_jobs("-g0 -O1")
        (self.dir / "jobs").rename(self.dir / "other")
        self.build_jobs("-g0")
        both = "--run sh -c './jobs handle; ./other handle'"
        self.gprof(f"--save=saved {both}")
        diff = json.loads(self.gprof(f"--report=json --base-profile=saved {both}").stdout)["diff"]
        self.assertEqual(sorted((row["module"], row["only"]) for row in diff["rows"]
                                if row["name"] == "handle"), [("jobs", None), ("other", None)])

    def test_a_diff_calls_nothing_gone_that_chance_may_have_missed(self):
        text = self.gprof([f"--base-profile={FIXTURES}/saved/manners.data", "--run", "true"]).stdout
        self.assertRegex(text, r"(?m)^ \* .* - gone +work$")
        unclear = re.findall(r"(?m)^   -\d.* - .*", text)
        self.assertTrue(unclear)
        self.assertNotIn("gone", "".join(unclear))

    def test_a_program_without_a_build_id_gets_a_note(self):
        self.build_jobs("-Wl,--build-id=none")
        self.assert_mentions(self.gprof("--save=saved --run ./jobs handle").stderr,
                             "jobs: no copy is kept.*--build-id")

    def test_a_run_that_cannot_start_leaves_the_old_file(self):
        self.write("saved", "old")
        self.assert_refused("--save=saved --run ./absent", "absent")
        self.assertEqual((self.dir / "saved").read_text(), "old")

    def test_perf_reads_it(self):
        stacks = self.stacks("./jobs libraries", "--save=saved --repeat=2")
        (self.dir / "jobs").unlink()
        result = run([tools.require("perf"), "report", "-i", "saved", "--stdio", "--children",
                      "-g", "none", "--sort=sym"], self.dir, env={"HOME": str(self.dir)})
        self.assertEqual(result.status, 0, result.stderr)
        self.assertNotIn("Warning", result.stderr)
        for name in "own_loop", "use_libm", "library_work":
            share = float(re.search(rf"([\d.]+)% .* {name}\b", result.stdout)[1])
            self.assertAlmostEqual(share, 100 * stacks.total(name) / stacks.total(), delta=0.02)


class Stored(Case):
    """fixtures/saved/ has a file of the first release that wrote any, and is never remade:

    gprof2 --repeat=2 --save=manners.data --run sh -c 'exec ./manners stop'
    """

    def report(self, name):
        return self.gprof([f"--report={name}", FIXTURES / "saved/manners.data"]).stdout

    def test_its_stacks(self):
        stacks = Stacks(self.report("folded"))
        self.assertAlmostEqual(stacks.total(), 0.279668458, places=9)
        self.assertAlmostEqual(stacks.total("main", "work"), 0.207131907, places=9)

    def test_its_runs_times_and_warnings(self):
        self.assert_mentions(prose(self.report("summary")), "in 69 samples, from 2 runs",
                             "110 of 179 samples were lost", "0.685 100.0% = CPU time",
                             "2.49 seconds passed", "Threads: 4 in 2 processes")

    def test_other_reports_get_the_warnings_as_notes(self):
        self.assertIn("note: 110 of 179 samples were lost",
                      self.gprof(["-b", FIXTURES / "saved/manners.data"]).stderr)

    def test_a_mark_that_is_cut_short_is_refused(self):
        data = bytearray((FIXTURES / "saved/manners.data").read_bytes())
        size = data.index(b"GPROF2R1") - 2
        data[size:size + 2] = (24).to_bytes(2, "little")
        self.write("saved", data)
        self.assert_refused("--report=summary saved", "saved: .*too short for its fields")
