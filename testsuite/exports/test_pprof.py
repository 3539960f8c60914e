"""--report=pprof, as "go tool pprof" reads it."""

import gzip
import os
import random
import re

from exports import known
from support import tools
from support.program import Function, Program


class Pprof(known.KnownCase):
    def pprof(self, options, arguments="prog gmon.out"):
        return tools.run(["go", "tool", "pprof", "-nodefraction=0", *options.split(),
                          self.export("pprof", arguments)], self.dir)

    def flat(self, options, arguments="prog gmon.out"):
        """Each function's own figure, in the order printed."""
        rows = re.findall(r"^ *(-?[1-9]\d*)(?:ms)? +\S+% +\S+% +\S+ +\S+% +(.*)",
                          self.pprof(f"-top {options}", arguments), re.M)
        return {name: int(figure) for figure, name in rows}

    def test_total_and_functions(self):
        self.assertIn("of 2000ms total", self.pprof("-top -unit=ms"))
        self.assertEqual(list(self.flat("-unit=ms -noinlines").items()),
                         [(name, 1000 * seconds) for name, seconds in known.SECONDS.items()])

    def test_inline_frames_and_lines(self):
        flat = self.flat("-unit=ms")
        self.assertEqual((flat["mix (inline)"], flat["hot"]), (700, 300))
        self.assert_mentions(self.pprof("-unit=ms -list=^hot$"),
                             r"300ms +300ms +21:step \(21\);", r"\. +700ms +22:step \(22\);")

    def test_samples_have_no_callers(self):
        self.assertNotIn("main", self.pprof("-top"))

    def test_calls(self):
        self.assertEqual(self.flat("-sample_index=calls"), {
            "walk.isra.0": 4000000005, known.SHIFT: 400, "ping": 50, "pong": 50, "hot": 10})

    def test_second_dimension(self):
        self.assertEqual(self.flat("-sample_index=1", "prog gmon.out misses.out"),
                         {known.SHIFT: 1000, "hot": 7})

    def test_diff_base(self):
        self.write_profile("old.out", {**known.SAMPLES, ("ping", 1): 5}, known.CALLS)
        self.export("pprof", "prog old.out", "old.pprof")
        self.assertEqual(self.flat("-unit=ms -diff_base=old.pprof"), {"ping": 200})

    def test_hostile_text(self):
        self.assertEqual(self.flat("-unit=ms -noinlines", self.make_hostile())[known.HOSTILE_LINE],
                         1000)

    def test_sparse_inputs(self):
        for arguments, seconds in self.sparse_inputs():
            with self.subTest(arguments):
                self.assertEqual(sum(self.flat("-unit=ms", arguments).values()), 1000 * seconds)

    def test_large_output_is_the_same_on_any_number_of_threads(self):
        rng = random.Random(1)
        names = [f"f{rng.getrandbits(4000):x}" for _ in range(600)]
        program = Program([Function(name) for name in names]).build(self.dir, "large")
        self.write("large.out", program.profile(dict.fromkeys(names, 1)))
        one, many = (self.export("pprof", f"{jobs} large large.out").read_bytes()
                     for jobs in ("--jobs=1", "--jobs=3"))
        self.assertEqual(one, many)
        self.assertIn(names[-1].encode(), gzip.decompress(many))

    def test_not_written_to_a_terminal(self):
        _, terminal = self.open_terminal()
        self.addCleanup(os.close, terminal)
        self.assert_refused("--report=pprof prog gmon.out", "terminal", "-o", stdout=terminal)
