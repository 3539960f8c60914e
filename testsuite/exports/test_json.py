"""--report=json."""

import json
import re

from exports import known
from support.case import TESTSUITE

VERSION_1 = known.HERE / "version-1.json"


class Json(known.KnownCase):
    def read(self, arguments):
        return json.loads(self.export("json", arguments).read_text(encoding="utf-8"),
                          parse_constant=self.fail)

    def assert_extends(self, new, old, path="the report"):
        """Require all of OLD in NEW, which may have more members."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, path)
                self.assert_extends(new[key], value, f"{path}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), path)
            for index, pair in enumerate(zip(new, old)):
                self.assert_extends(*pair, f"{path}[{index}]")
        else:
            self.assertEqual((type(new), new), (type(old), old), path)

    def test_keeps_all_of_version_1(self):
        """That file is a promise to readers: it is never written again."""
        self.assert_extends(self.read("prog gmon.out misses.out"),
                            json.loads(VERSION_1.read_text()))

    def test_every_member_is_documented(self):
        text = self.export("json", "prog gmon.out").read_text()
        manual = (TESTSUITE.parent / "docs/exports.md").read_text(encoding="utf-8")
        self.assertEqual({key for key in re.findall(r'"(\w+)":', text) if f"`{key}`" not in manual},
                         set())

    def test_agrees_with_the_flat_profile(self):
        functions = self.read("prog gmon.out")["functions"]
        flat = self.gprof("--precise -b -p prog gmon.out").flat
        self.assertEqual({f["name"]: f["self"][0] for f in functions if f["self"][0]},
                         known.SECONDS)
        self.assertEqual(flat.seconds, known.SECONDS)

    def test_each_table_adds_up_to_the_totals(self):
        report = self.read("prog gmon.out misses.out")
        self.assertEqual([d["total"] for d in report["dimensions"]], [2, 1007])
        for table in "functions", "lines", "frames", "instructions":
            sums = [round(sum(row["self"][d] for row in report[table]), 9) for d in range(2)]
            self.assertEqual(sums, [2, 1007], table)
        for table in "arcs", "call_sites":
            self.assertEqual(sum(row["calls"] for row in report[table]), sum(known.CALLS.values()))

    def test_counts_pass_32_bits(self):
        report = self.read("prog gmon.out gmon.out gmon.out")
        self.assertEqual(report["functions"][-1]["self_calls"], 12000000000)

    def test_small_costs_keep_their_digits(self):
        self.write_profile("fast.out", {("hot", 1): 1}, {}, rate=3000000000)
        self.assertEqual(self.read("prog fast.out")["functions"][0]["self"], [3.33333333333e-10])

    def test_hostile_text(self):
        report = self.read(self.make_hostile())
        self.assertEqual(report["program"], known.HOSTILE_TEXT)
        self.assertEqual(report["functions"][1]["name"], known.HOSTILE_TEXT)
        self.assertEqual(report["files"][0]["path"], f"./sources/{known.HOSTILE_TEXT}")
        self.assertEqual(report["dimensions"][1]["name"], known.HOSTILE_DIMENSION)

    def test_sparse_inputs(self):
        for arguments, seconds in self.sparse_inputs():
            with self.subTest(arguments):
                report = self.read(arguments)
                self.assertEqual(report["dimensions"][0]["total"], seconds)
                self.assertEqual(report.keys(), self.read("prog gmon.out").keys())
