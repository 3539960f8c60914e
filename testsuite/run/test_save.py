"""--save keeps all that the report was made from, in a file that perf opens."""

import json
import re

from run.sampling import RunCase, Stacks
from support import tools
from support.case import run


class Save(RunCase):
    def setUp(self):
        super().setUp()
        self.build_jobs()

    def test_the_saved_file_gives_the_same_stacks(self):
        self.stacks(["sh", "-c", "./jobs blocked-threads; exec ./jobs libraries"], "--save=saved")
        result = self.gprof("--report=folded saved")
        self.assertEqual((result.stdout, result.stderr), ((self.dir / "folded").read_text(), ""))

    def test_it_keeps_runs_and_their_times(self):
        live = self.gprof("--repeat=3 --save=saved --run ./jobs handle").stdout
        saved = self.gprof("--report=summary saved").stdout
        self.assertIn("from 3 runs", saved)
        self.assertEqual(saved.partition("Account")[2], live.partition("Account")[2])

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
        for name in "own_loop", "use_libm", "library_work":
            share = float(re.search(rf"([\d.]+)% .* {name}\b", result.stdout)[1])
            self.assertAlmostEqual(share, 100 * stacks.total(name) / stacks.total(), delta=0.02)
