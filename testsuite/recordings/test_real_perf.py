"""Recordings that perf itself makes, where it may run."""

import shutil
from pathlib import Path

from recordings import known
from support import case, tools

SOURCE = Path(__file__).with_name("work.c")


class RealPerf(known.RecordingCase):
    def record(self, options, compiler="gcc -O2 -g"):
        probe = [tools.require("perf"), *"record -N -e cpu-clock -o probe true".split()]
        if case.run(probe, self.dir).status:
            self.skipTest("perf may not record here")
        tools.compile_program(self.dir, compiler, SOURCE, output="work")
        done = case.run(["sh", "-c", f"perf record -q -e cpu-clock -F 1000 -o perf.data "
                         f"{options} ./work"],
                        self.dir, {"HOME": str(self.dir)})
        self.assertEqual(done.status, 0, done.stderr)

    def share(self, stacks, part):
        return sum(total for stack, total in stacks.items() if part in stack) / sum(stacks.values())

    def assert_truth(self, stacks):
        self.assertAlmostEqual(self.share(stacks, "main;costly;helper"), 0.625, delta=0.12)
        self.assertAlmostEqual(self.share(stacks, "main;cheap;helper"), 0.125, delta=0.08)
        self.assertGreater(self.share(stacks, "helper;mix_[i]"), 0)

    def test_stack_copies(self):
        self.record("--call-graph dwarf -z")
        stacks = self.folded()
        self.assert_truth(stacks)
        self.assertAlmostEqual(self.share(stacks, "main;watch"), 0.25, delta=0.1)
        periods = self.tool("perf script -G -F period").split()
        self.assertEqual(sum(stacks.values()), sum(map(int, periods)))

    def test_frame_pointers_through_a_pipe(self):
        self.record("-g -o - >perf.data", "gcc -O2 -g -fno-omit-frame-pointer")
        self.assert_truth(self.folded())
        self.assertNotIn("-fno-omit-frame-pointer", self.notes)

    def test_the_vdso_without_a_cache(self):
        self.record("-N --call-graph dwarf")
        self.assertGreater(self.share(self.folded(), "clock_gettime;"), 0.05)
        self.assertNotIn("vdso", self.notes)

    def test_a_rebuilt_program_comes_from_the_cache(self):
        self.record("--call-graph dwarf")
        (self.dir / "work").unlink()
        shutil.copy(self.dir / "prog", self.dir / "work")
        self.assert_truth(self.folded())

    def test_a_folder_of_threads(self):
        self.record("--threads --call-graph dwarf")
        self.assert_truth(self.folded())
