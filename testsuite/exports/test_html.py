"""--report=html, as a user meets it in Chromium.  NODE_PATH must lead to playwright-core."""

import json
import os
import subprocess
from unittest import SkipTest

from exports import known
from support import tools
from support.program import Function, Program

NAMES = "tbody td.text a"
WIDTHS = """[...document.querySelectorAll(".box")].map((box) =>
    [box.textContent, Math.round(10 * parseFloat(box.style.width)) / 10])"""


class Contents(known.KnownCase):
    def test_holds_only_source_with_a_cost(self):
        self.write_profile("gmon.out", {("shift", 1): 100}, {("pong", 3, "walk"): 1})
        page = self.export("html").read_text(encoding="utf-8")
        self.assertIn("step (31);", page)
        for text in "step (53);", "step (61);", "step (99);", "mixing":
            self.assertNotIn(text, page)

    def test_diff_needs_a_common_dimension(self):
        self.gprof("--report=html -o report.html --base-profile=misses.out prog gmon.out", status=1)
        self.assertFalse((self.dir / "report.html").exists())


class Browser(known.KnownCase):
    @classmethod
    def setUpClass(cls):
        node, chromium = tools.require("node"), tools.require("chromium")
        if subprocess.run([node, "-e", "require.resolve('playwright-core')"],
                          capture_output=True).returncode:
            raise SkipTest("playwright-core is not installed")
        cls.driver = subprocess.Popen([node, known.HERE / "browser.js", chromium], encoding="utf-8",
                                      stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        cls.addClassCleanup(cls.driver.communicate)

    def do(self, *action):
        """Run an action of browser.js, which must cause no error, log line or request."""
        print(json.dumps(action), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        self.assertEqual(answer["problems"], [], action)
        return answer["result"]

    def open(self, view="", arguments="prog gmon.out"):
        """Each report has a name of its own, or the browser would not load it."""
        report = self.export("html", arguments, f"{len(os.listdir(self.dir))}.html")
        self.do("open", f"{report.as_uri()}#{view}")

    def text(self, selector="main"):
        return "\n".join(self.do("texts", selector))

    def test_summary(self):
        self.open("", "--cpu-time=3 prog gmon.out")
        self.assertEqual(self.do("rows", "tbody tr")[0],
                         ["50.0%", "1.00 s ± 0.10 s", "hot", "72.5%", "10"])
        self.assert_mentions(self.text(), r"sampled2\.00 s", r"further 1\.00 s")
        self.do("click", "text=mix.h:3")
        self.assertEqual(self.do("rows", ".chosen"), [["35.0%", "35.0%", "", "3", "mixing (3);"]])

    def test_sort_search_open_and_go_back(self):
        self.open()
        self.do("click", "nav >> text=Functions")
        self.assertEqual(self.do("texts", NAMES)[:3], ["hot", known.SHIFT, "ping"])
        self.do("click", "[data-sort=name]")
        self.do("click", "[data-sort=name]")
        self.do("press", "/", "p", "Space", "N", "G")
        self.assertEqual(self.do("texts", NAMES), ["pong", "ping"])
        self.do("click", NAMES)
        self.assertEqual(self.text("h1"), "pongcycle 1")
        self.do("back")
        self.assertEqual(self.do("texts", NAMES), ["pong", "ping"])

    def test_function(self):
        self.open()
        self.do("click", NAMES)
        self.assertEqual(self.do("rows", ".pair tbody tr"),
                         [["72.5%", "10", "main"], ["22.5%", "300", known.SHIFT]])
        lines = self.do("rows", ".source tbody tr")
        self.assertIn(["15.0%", "15.0%", "", "21", "step (21);"], lines)
        self.assertIn(["", "57.5%", "300", "22", f"step (22);→ {known.SHIFT}"], lines)
        self.do("click", ".callees a")
        self.assertEqual(self.text("h1"), known.SHIFT)

    def test_cold_lines_unfold(self):
        program = Program([Function("long", work=80)]).build(self.dir)
        self.write("gmon.out", program.profile({program["long"].at(70): 9}))
        self.open("function")
        before = len(self.do("rows", ".source tbody tr"))
        self.do("click", "text=Show 63 lines")
        self.assertEqual(len(self.do("rows", ".source tbody tr")), before + 62)

    def test_missing_and_stale_sources(self):
        (self.dir / "mix.h").unlink()
        later = (self.dir / "prog").stat().st_mtime + 100
        os.utime(self.dir / "known.c", (later, later))
        self.open()
        self.do("click", NAMES)
        self.assert_mentions(self.text("h3"), "known.cchanged since", "mix.hsource not found")
        self.assertIn(["35.0%", "35.0%", "", "3", ""], self.do("rows", ".source tbody tr"))

    def test_flame_graph(self):
        self.open("flame")
        self.assert_mentions(self.text(".warning"), "estimate")
        whole = self.do("evaluate", WIDTHS)
        self.assertEqual(whole, [
            ["all", 100], ["main", 100], ["hot", 72.5], ["cycle 1", 27.5], [known.SHIFT, 22.5],
            ["pong", 15], ["ping", 12.5], ["operator<<", 7.5], ["walk", 7.5]])
        self.do("click", ".box >> text=pong")
        self.assertEqual(self.do("evaluate", WIDTHS)[:3],
                         [["pong", 100], [known.SHIFT, 50], ["walk", 50]])
        self.do("back")
        self.assertEqual(self.do("evaluate", WIDTHS), whole)

    def test_keyboard(self):
        self.open("flame")
        self.do("press", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "Enter")
        self.assertEqual(self.text(".details"), "15.0%, 0.30 s pong")
        self.do("press", "Shift+Tab", "Enter")
        self.assertEqual(self.text("h1"), "pongcycle 1")
        self.do("press", "/", "w", "a", "l", "k")
        self.assertEqual(self.do("texts", NAMES), ["walk"])

    def test_dimensions(self):
        self.open("", "prog gmon.out misses.out")
        self.do("choose", "select", "cache misses")
        self.do("click", "nav >> text=Functions")
        self.assertEqual(self.do("rows", "tbody tr")[0][:2], ["99.3%", "1,000"])

    def test_diff(self):
        self.write_profile("old.out", {("hot", 1): 100, ("ping", 1): 24, ("mcount", 0): 9}, {})
        self.open("diff", "--base-profile=old.out prog gmon.out")
        self.assert_mentions(self.text(".tiles"), r"1\.33 s", r"\+0\.67 s \+50\.4%")
        rows = self.do("rows", "tbody tr")
        self.assertEqual([(row[0], row[-1]) for row in rows[:4]], [
            ("+0.60 s", f"new{known.SHIFT}"), ("+0.15 s", "newwalk"), ("−0.09 s", "gonemcount"),
            ("+0.01 s", "ping")])

    def test_follows_the_colour_scheme(self):
        self.open()
        reds = []
        for scheme in "dark", "light":
            self.do("scheme", scheme)
            reds.append(self.do("evaluate", "+getComputedStyle(document.body).color.match(/\\d+/)"))
        self.assertGreater(reds[0], reds[1] + 128)

    def test_hostile_text(self):
        self.open("", self.make_hostile())
        self.assertEqual(self.do("texts", "option")[1], known.HOSTILE_DIMENSION)
        self.assertIn(known.HOSTILE_TEXT, self.text("footer"))
        self.do("click", NAMES)
        self.assertEqual(self.text(".signature"), known.HOSTILE_TEXT)
        self.assertIn(known.HOSTILE_TEXT, self.text("h3"))
        self.assertIn("step (21);a</script><!--<script>\"'\\n\\&lt;{|}fn=^[\xff\xe9", self.text())

    def test_sparse_inputs_and_wrong_addresses(self):
        views = "function?id=1&line=-1", "functions?sort=x", "flame?box=999", "diff", "constructor"
        for arguments, seconds in self.sparse_inputs():
            with self.subTest(arguments):
                self.open("", f"--base-profile={arguments.split()[1]} {arguments}")
                for view in views:
                    self.do("visit", view)
                    self.assertNotRegex(self.text(), "NaN|undefined|null|Infinity")
                self.assertIn(f"Time sampled{seconds}.00 s", self.text())
