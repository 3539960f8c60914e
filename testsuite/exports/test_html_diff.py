"""Comparisons in --report=html."""

from exports import browsing, known
from exports.browsing import SOURCE
from support.program import Function, Program

BUILDS = "--base-image=old --base-profile=old.out prog gmon.out"


class Comparison(browsing.BrowserCase):
    def open_runs(self, view=""):
        self.write_profile("old.out", {("hot", 1): 100, ("ping", 1): 24, ("mcount", 0): 9},
                           {("main", 1, "hot"): 4})
        self.open(view, "--base-profile=old.out prog gmon.out")

    def open_builds(self):
        """The newer build has a function above work, and has no samples in work or in dead."""
        old = Program([Function("main", ("work",), file="v1/p.c"),
                       Function("work", work=3, file="v1/p.c"), Function("dead", file="v1/p.c")])
        new = Program([Function("main", ("work",), file="v2/p.c"), Function("pad", file="v2/p.c"),
                       Function("work", work=3, file="v2/p.c")])
        old.build(self.dir, "old")
        new.build(self.dir)
        self.write("old.out", old.profile(
            {"main": 50, old["work"].at(2): 120, "dead": 30}, {("main", "work"): 5}))
        self.write("gmon.out", new.profile({"main": 110}, {("main", "work"): 5}))
        self.open("function?name=work", BUILDS)

    def test_opens_on_the_diff(self):
        self.open_runs()
        self.assertEqual(self.text("[aria-current]"), "Diff")
        self.assert_mentions(self.text(".tiles"), r"1\.33 s", r"\+0\.67 s \+50\.4%")
        rows = self.do("rows", "tbody tr")
        self.assertEqual([(row[0], row[-1]) for row in rows[:4]], [
            ("+0.60 s", f"new{known.SHIFT}"), ("+0.15 s", "newwalk"), ("−0.09 s", "gonemcount"),
            ("+0.01 s", "ping")])

    def test_function_has_both_sides_line_by_line(self):
        self.open_runs()
        self.do("click", "td >> text=hot")
        self.assertEqual(self.do("texts", "dd")[:3],
                         ["1.00 s → 1.00 s 0.0%", "1.00 s → 1.45 s +45.0%", "4 → 10 "])
        rows = self.do("rows", SOURCE)
        self.assertIn(["1.00 s", "0.30 s", "1.00 s", "0.30 s", "", "", "21", "step (21);"], rows)
        self.assertIn(["", "0.70 s", "", "0.70 s", "", "", "3", "mixing (3);"], rows)

    def test_means_of_runs(self):
        self.write_profile("old.out", {("hot", 1): 100}, {("main", 1, "hot"): 4})
        self.open("", f"--per-run {'--base-profile=old.out ' * 3} prog gmon.out gmon.out")
        self.assertEqual(self.do("texts", "dd")[:2], ["1.00 s ", "2.00 s "])
        self.do("click", "td >> text=hot")
        self.assertEqual(self.do("texts", "dd")[:3],
                         ["1.00 s → 1.00 s 0.0%", "1.00 s → 1.45 s +45.0%", "4 → 10 "])
        self.assertIn(["1.00 s", "0.30 s", "1.00 s", "0.30 s", "", "", "21", "step (21);"],
                      self.do("rows", SOURCE))
        self.assertIn("the means of each side's runs", self.text())

    def test_totals_of_another_basis_get_a_warning(self):
        self.write_profile("old.out", {("hot", 1): 100}, {})
        self.open("function?name=hot", "--base-profile=old.out prog gmon.out")
        self.assertIn("without callees before, and estimated after", self.text(".warning"))

    def test_line_that_lost_its_samples_keeps_its_place(self):
        self.write_profile("old.out", {("walk", 1): 100, ("ping", 1): 50}, {})
        self.write_profile("gmon.out", {("ping", 1): 50}, {})
        self.open("", "--base-profile=old.out prog gmon.out")
        self.do("click", "td >> text=walk")
        self.assertEqual(self.text("h1"), "walkgone")
        self.assertIn(["1.00 s", "", "1.00 s", "", "61", "step (61);"], self.do("rows", SOURCE))

    def test_function_sped_up_to_nothing_in_another_build(self):
        self.open_builds()
        rows = self.do("rows", SOURCE)
        self.assertEqual(rows[0][-2:], ["8", "void work (void) {"])
        self.assertEqual([row[-2] for row in rows if row[0] == "1.20 s"], ["10"])
        self.do("visit", "functions")
        self.assertNotIn("dead", self.text())

    def test_old_lines_stay_within_a_function_that_shrank(self):
        for name, work in ("old", 9), ("prog", 1):
            program = Program([Function("work", work=work), Function("next")]).build(self.dir, name)
            self.write(f"{name}.out", program.profile({program["work"].at((work + 1) // 2): 100}))
        self.open("function?name=work", "--base-image=old --base-profile=old.out prog prog.out")
        self.assertEqual(self.do("texts", "td.line"), ["1", "2", "was 6", "3"])

    def test_line_is_not_placed_without_the_older_source(self):
        self.open_builds()
        (self.dir / "v1/p.c").unlink()
        self.open("function?name=work", BUILDS)
        self.assertEqual([row[-2] for row in self.do("rows", SOURCE)],
                         ["8", "9", "10", "was 7", "11", "12"])
