"""What --report=html shows, as a user meets it in Chromium."""

import os
import re

from exports import browsing, known
from exports.browsing import NAMES, SOURCE
from support.program import Function, Program


class Contents(known.KnownCase):
    def test_holds_only_the_source_of_what_ran(self):
        self.write_profile("gmon.out", {("shift", 1): 100}, {("ping", 2, "pong"): 1})
        page = self.export("html").read_text(encoding="utf-8")
        for text in "step (31);", "step (42);", "step (53);":
            self.assertIn(text, page)
        for text in "step (11);", "step (61);", "step (99);", "mixing":
            self.assertNotIn(text, page)

    def test_diff_needs_a_common_dimension(self):
        self.gprof("--report=html -o report.html --base-profile=misses.out prog gmon.out", status=1)
        self.assertFalse((self.dir / "report.html").exists())


class MainPaths(browsing.BrowserCase):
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
                         [["72.5%", "10", "main known.c:11"], ["22.5%", "300", known.SHIFT]])
        lines = self.do("rows", SOURCE)
        self.assertIn(["15.0%", "15.0%", "", "21", "step (21);"], lines)
        self.assertIn(["", "57.5%", "300", "22", "step (22);→ inlined mix"], lines)
        self.assertIn(["", "22.5%", "300", "4", f"mixing (4);→ {known.SHIFT}"], lines)
        self.do("click", ".callees >> text=operator")
        self.assertEqual(self.text("h1"), known.SHIFT)

    def test_flame_graph(self):
        self.open("flame")
        self.assert_mentions(self.text(".warning"), "estimate")
        whole = self.boxes()
        self.assertEqual(whole, [
            ["all", 100], ["main", 100], ["hot", 72.5], ["cycle 1", 27.5], [known.SHIFT, 22.5],
            ["pong", 15], ["ping", 12.5], ["operator<<", 7.5], ["walk", 7.5]])
        self.do("click", ".box >> text=pong")
        self.assertEqual(self.boxes()[:3],
                         [["pong", 100], [known.SHIFT, 50], ["walk", 50]])
        self.do("back")
        self.assertEqual(self.boxes(), whole)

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
        self.do("choose", "#event", "cache misses")
        self.do("click", "nav >> text=Functions")
        self.assertEqual(self.do("rows", "tbody tr")[0][:2], ["99.3%", "1,000"])

    def test_large_profile_is_small_and_whole(self):
        count = 9000
        names = [f"f{n}" for n in range(count)]
        program = Program([Function(name, calls=tuple(names[2 * n + 1:2 * n + 3]))
                           for n, name in enumerate(names)]).build(self.dir)
        (self.dir / "prog.c").unlink()
        self.write("gmon.out", program.profile(
            {name: 1 + n % 7 + 900 * (n == 8765) for n, name in enumerate(names)},
            {(names[(n - 1) // 2], names[n]): n for n in range(1, count)}))
        self.assertLess(self.open().stat().st_size, 150 * count)
        self.assertEqual(self.do("rows", "tbody tr")[0][1:],
                         ["9.02 s ± 0.30 s", "f8765", "2.4%", "8,765"])


class Warnings(browsing.BrowserCase):
    def test_notes_are_on_every_view(self):
        Program([Function("other", work=3, gap=4096)]).build(self.dir)
        arguments = "--base-profile=gmon.out prog gmon.out"
        notes = re.findall("gprof2: note: (.*)", self.gprof(f"--report=html {arguments}").stderr)
        self.assertTrue(notes)
        self.open("", arguments)
        for view in "diff", "summary", "functions", "flame":
            self.do("visit", view)
            self.assertLessEqual(set(notes), set(self.do("texts", ".warning")))
        self.assert_mentions(self.text(".warnings summary"), r"\d warnings? about these figures")

    def test_missing_and_stale_sources(self):
        (self.dir / "mix.h").unlink()
        later = (self.dir / "prog").stat().st_mtime + 100
        os.utime(self.dir / "known.c", (later, later))
        self.open()
        self.assertIn("known.c:21changed since the program was builtstep (21);",
                      self.do("texts", ".quote"))
        self.do("click", NAMES)
        self.assert_mentions(self.text("h3"), "known.cchanged since", "mix.hsource not found")
        self.assertIn(["35.0%", "35.0%", "", "3", ""], self.do("rows", SOURCE))


class Figures(browsing.BrowserCase):
    def test_rounding_is_the_terminals(self):
        """Each of these shares of 400 samples ends in a half."""
        self.write_profile(
            "gmon.out", {("hot", 1): 245, ("shift", 1): 125, ("ping", 1): 29, ("walk", 1): 1}, {})
        printed = self.gprof("--report=summary prog gmon.out").stdout
        self.open()
        rows = self.do("rows", "section:first-of-type tbody tr")
        self.assertEqual(rows[1][0], "31.2%")
        for share, cost, name in rows:
            self.assertRegex(printed, r" +".join(
                map(re.escape, [*re.findall(r"[\d.]+", cost), share, name])))

    def test_line_keeps_the_library_code_that_it_inlined(self):
        self.link((known.HERE / "known.s").read_text(encoding="utf-8").replace(
            '"mix.h"', '"/usr/include/c++/mix.h"'))
        self.open()
        self.assertEqual(self.do("rows", "tr:has(.quote)")[0][::2],
                         ["35.0%", "known.c:22step (22);"])
        self.do("click", ".quote a")
        self.assertEqual(self.do("rows", ".chosen")[0][:4], ["35.0%", "57.5%", "300", "22"])
        self.assertIn(["(35.0%)", "35.0%", "", "3", ""], self.do("rows", SOURCE))

    def test_copies_of_a_line_are_told(self):
        self.link((known.HERE / "known.s").read_text(encoding="utf-8").replace(
            "work 1, 41", "work 2, 3"))
        self.open()
        self.assertEqual(self.do("rows", "tr:has(.quote)")[0],
                         ["47.5%", "0.95 s ± 0.10 s", "mix.h:3mixing (3);", "2", "hot"])
        self.do("click", ".quote a")
        self.assertEqual(self.text(".remark"), "Self: 35.0% here, of 47.5% in all copies of this "
                         "line. The others are in ping 12.5%.")
        self.do("click", ".remark a")
        self.assertEqual(self.do("rows", ".chosen")[0][0], "12.5%")

    def test_hottest_line_counts_calls(self):
        self.open("function?name=main")
        self.assertEqual(self.do("texts", ".tiles > div")[2:],
                         ["Calls– none counted", "Hottest lineknown.c:11 72.5% total"])

    def test_function_with_calls_and_no_samples_has_its_source(self):
        program = Program([Function("top", ("idle",)), Function("idle", work=5),
                           Function("next")]).build(self.dir)
        self.write("gmon.out", program.profile({"top": 200}, {("top", "idle"): 7}))
        self.open("function?name=idle")
        self.assertEqual([row[-1] for row in self.do("rows", SOURCE)],
                         ["void idle (void) {", *["  work++;"] * 5, "}"])

    def test_brace_in_the_first_column_does_not_cut_a_function_short(self):
        program = Program([Function("machine", work=20)]).build(self.dir)
        self.write("prog.c", "void machine (void) {\ncase 1: {\n}\n" + "work++;\n" * 18 + "}\n")
        self.write("gmon.out", program.profile({program["machine"].at(15): 200}))
        self.open("function?name=machine")
        self.assertEqual(self.do("texts", "td.line"), [str(n) for n in range(1, 23)])

    def test_without_counts_there_are_no_totals_or_calls(self):
        self.write_profile("gmon.out", known.SAMPLES, {})
        self.open("functions")
        self.assertEqual(self.do("texts", "th"), ["Self", "", "Function", "File"])
        self.do("click", NAMES)
        self.assertEqual(self.do("texts", "dt"), ["Self", "Hottest line"])
        self.assertIn("callers, callees and totals are unknown", self.text())


class Looks(browsing.BrowserCase):
    def test_minor_columns_give_way_to_names(self):
        self.open("", "--base-profile=gmon.out prog gmon.out")
        for width in 700, 400:
            self.do("resize", width)
            for view in "summary", "functions", "diff", "function?name=hot":
                with self.subTest(width=width, view=view):
                    self.do("visit", view)
                    cells = self.do("edges", "td.text, td.code")
                    self.assertGreater(min(cell["width"] for cell in cells), 0.4 * width)
                    self.assertLess(max(cell["right"] for cell in self.do("edges", "td")), width)
        self.do("visit", "functions")
        self.assertEqual(self.do("edges", ".bar"), [])
        self.do("resize", 1280)
        self.assertEqual(len(self.do("edges", "th")), 7)

    def test_a_narrow_box_keeps_the_functions_own_name(self):
        self.open("flame")
        for name, label in {"sort<ns::iterator<...>, run(...)::<...>>": "sort",
                            "ns::Box<int>::operator<< <char>(char)": "operator<< ",
                            "core::ptr::drop::<Box>": "ptr::drop"}.items():
            self.assertEqual(self.do("evaluate", f"shortened('{name}', 11)"), label)

    def test_follows_the_colour_scheme(self):
        self.open()
        reds = []
        for scheme in "dark", "light":
            self.do("scheme", scheme)
            reds.append(self.do("evaluate", "+getComputedStyle(document.body).color.match(/\\d+/)"))
        self.assertGreater(reds[0], reds[1] + 128)

    def test_hostile_text(self):
        self.open("", self.make_hostile())
        self.assertEqual(self.do("texts", "#event option")[1], known.HOSTILE_DIMENSION)
        self.assertIn(known.HOSTILE_TEXT, self.text("footer"))
        self.do("click", NAMES)
        self.assertEqual(self.text(".signature"), known.HOSTILE_TEXT)
        self.assertIn(known.HOSTILE_TEXT, self.text("h3"))
        self.assertEqual(self.do("texts", ".lacking"), [])
        self.assertIn("step (21);a</script><!--<script>\"'\\n\\&lt;{|}fn=^[\xff\xe9", self.text())

    def test_sparse_inputs_and_wrong_addresses(self):
        views = ("function?name=hot&line=-1", "function?name=main&in=x&line=y", "function?id=1",
                 "functions?sort=x", "flame?zoom=9&inverted", "diff", "constructor", "summary")
        for arguments, seconds in self.sparse_inputs():
            with self.subTest(arguments):
                self.open("", f"--base-profile={arguments.split()[1]} {arguments}")
                for view in views:
                    self.do("visit", view)
                    self.assertNotRegex(self.text(), "NaN|undefined|null|Infinity")
                self.assertIn(f"Time sampled{seconds}.00 s", self.text())
