"""--report=callgrind, as callgrind_annotate reads it."""

import re

from exports import known
from fixtures.compiled import Compiled
from support import case, tools

ROW = re.compile(r"^((?: *(?:[\d,]+|\.)(?: \( *[\d.]+%\))? +)+)(\S.*?)(?: \[.*\])?$", re.M)


class Callgrind(known.KnownCase):
    def annotate(self, arguments="prog gmon.out", options="--auto=no"):
        command = [tools.require("callgrind_annotate"), "--threshold=100", *options.split(),
                   self.export("callgrind", arguments)]
        result = case.run(command, self.dir)
        self.assertEqual(result.status, 0, result.stderr)
        self.assertNotIn("malformed", result.stderr)
        return result.stdout

    def costs(self, *arguments):
        """The figures of each row that has any, by its text, in the order printed."""
        rows = {text: [int(n.replace(",", "")) for n in re.findall(r"[\d,]+(?= |$)", figures)]
                for figures, text in ROW.findall(self.annotate(*arguments))}
        return {text: figures for text, figures in rows.items() if any(figures)}

    def test_total_and_functions(self):
        self.assertEqual(self.costs(), {
            "PROGRAM TOTALS": [2000000], "./mix.h:hot": [700000], "./known.c:hot": [300000],
            f"./known.c:{known.SHIFT}": [600000], "./known.c:ping": [250000],
            "./known.c:walk.isra.0": [150000]})

    def test_lines_and_calls(self):
        costs = self.costs("prog gmon.out", "--auto=yes")
        self.assertEqual(costs["step (21);"], [300000])
        self.assertEqual(costs["mixing (3);"], [700000])
        self.assertEqual(costs[f"=> ./known.c:{known.SHIFT} (300x)"], [450000])
        self.assertEqual(costs["=> ./known.c:hot (10x)"], [1450000])

    def test_inclusive_cost_of_main_is_the_total(self):
        costs = self.costs("prog gmon.out", "--auto=no --inclusive=yes")
        self.assertEqual(costs["./known.c:main"], [2000000])

    def test_one_row_for_a_callee_when_run_in_the_source_folder(self):
        self.write("main.c", "void work (void); int main (void) { work (); }")
        self.write("work.c", "void work (void) {}")
        Compiled(self.dir, "gcc -g", "main.c", "work.c").write_even_profile()
        rows = self.costs("prog gmon.out", "--auto=no --inclusive=yes")
        self.assertEqual(sum(row.endswith(":work") for row in rows), 1, rows)

    def test_every_dimension(self):
        self.assertEqual(self.costs("prog gmon.out misses.out")["PROGRAM TOTALS"], [2000000, 1007])

    def test_rounding_loses_nothing(self):
        self.write_profile("thirds.out", dict.fromkeys(list(known.SAMPLES)[:3], 1), {}, rate=3)
        total, *parts = (figures[0] for figures in self.costs("prog thirds.out").values())
        self.assertEqual((total, sorted(parts)), (1000000, [333333, 333333, 333334]))

    def test_namesakes_stay_apart(self):
        self.tool("objcopy --redefine-sym ping=_ZN1AD0Ev --redefine-sym walk.isra.0=_ZN1AD2Ev prog")
        self.assertRegex(self.annotate(), r"250,000 .*A::~A\(\) \[prog\]\n.*150,000 .*\(\) \[0x")

    def test_hostile_text(self):
        text = self.annotate(self.make_hostile())
        self.assertIn(f"./sources/{known.HOSTILE_LINE}:{known.HOSTILE_LINE}", text)
        self.assertRegex(text, r"2,000,000 \S+ +1,007 \S+ +PROGRAM TOTALS")

    def test_sparse_inputs(self):
        for arguments, seconds in self.sparse_inputs():
            with self.subTest(arguments):
                self.assertEqual(self.costs(arguments).get("PROGRAM TOTALS", [0]),
                                 [seconds * 10**6])
