"""Links, the history, search and zoom in --report=html."""

from exports import browsing, known
from exports.browsing import NAMES, SOURCE
from support import gmon
from support.program import Function, Program

FOCUS = "document.activeElement.textContent"


class Links(browsing.BrowserCase):
    def test_link_means_the_same_after_another_run(self):
        self.open("function?name=ping")
        self.do("click", ".line >> text=41")
        link = self.location()
        self.assertEqual(link, "function?name=ping&file=known.c&line=41")
        self.write_profile("gmon.out", {("ping", 1): 150, ("walk", 1): 50}, {})
        self.open(link)
        self.assertEqual(self.do("rows", ".chosen"), [["75.0%", "75.0%", "41", "step (41);"]])

    def test_every_line_number_is_a_link(self):
        self.open("function?name=hot")
        self.assertEqual(self.do("texts", "td.line a"), self.do("texts", "td.line"))
        self.do("click", ".line >> text=/^5$/")
        self.assertEqual(self.location(), "function?name=hot&file=known.c&in=mix.h&line=5")
        self.assertEqual(self.do("rows", ".chosen"), [["", "", "", "5", "mixing (5);"]])

    def test_what_the_report_lacks_is_said(self):
        self.open()
        for view, what in {
                "function?name=gone": "The function gone",
                "function?name=hot&file=other.c": "The function hot of other.c",
                "function?id=3": "The function of this link",
                "function?name=hot&file=known.c&line=90": "Line 90 of known.c",
                "flame?zoom=main&zoom=cold": "The box cold under main",
                "summary?event=cycles": "The event cycles",
                "summary?thread=worker": "The thread worker",
                "diff": "The view diff"}.items():
            self.do("visit", view)
            self.assertRegex(self.text(".lacking"), f"^{what}.* is not in this report")
            self.assertNotIn("main", self.do("texts", "h1"))

    def test_namesakes_have_addresses_of_their_own(self):
        program = Program([
            Function("one", binding="local", file="a/util.c"), Function("_ZN1AD1Ev", file="a.cc"),
            Function("_ZN1AD2Ev", file="a.cc"), Function("two", binding="local", file="b/util.c"),
        ]).build(self.dir)
        for name in "one", "two":
            self.tool(f"objcopy --redefine-sym {name}=init prog")
        self.write("gmon.out", program.profile(
            {"one": 40, "two": 30, "_ZN1AD1Ev": 20, "_ZN1AD2Ev": 10}))
        self.open("functions")
        for row, share in enumerate(["40.0%", "30.0%", "20.0%", "10.0%"]):
            self.do("click", f"{NAMES} >> nth={row}")
            self.assertIn(share, self.do("texts", "dd")[0])
            self.do("back")

    def test_caller_leads_to_the_call(self):
        self.open("function?name=operator<<(A, int)")
        self.do("click", ".pair >> text=hot")
        self.assertEqual(self.do("rows", ".chosen")[0][2:],
                         ["300", "4", f"mixing (4);→ {known.SHIFT}"])

    def test_search_finds_inlined_functions_and_folders(self):
        self.open("functions?search=mix")
        self.assertEqual(self.do("rows", "tbody tr"), [
            ["35.0%", "0.70 s", "57.5%", "1.15 s", "–", "mix inlined in hot", "mix.h:3"]])
        self.do("click", NAMES)
        self.assertEqual(self.do("rows", ".chosen")[0][-1], "mixing (3);")
        program = Program([Function("parse", file="front/end.c"),
                           Function("emit", file="back/end.c")]).build(self.dir)
        self.write("gmon.out", program.profile({"parse": 5, "emit": 7}))
        self.open("functions?search=front/")
        self.assertEqual(self.do("texts", NAMES), ["parse"])


class History(browsing.BrowserCase):
    def open_hub(self, view):
        """A long function, which calls 250 others; one of its lines calls three."""
        leaves = [f"leaf{n}" for n in range(250)]
        hub = Function("hub", work=80, calls=tuple(leaves))
        program = Program([hub, *map(Function, leaves)]).build(self.dir)
        arcs = [gmon.Arc(hub.return_address(leaf if n > 2 else "leaf0"),
                         program[leaf].after_mcount, 1) for n, leaf in enumerate(leaves)]
        self.write("gmon.out", gmon.tagged(
            [program.histogram({hub.at(70): 900, "leaf0": 30, "leaf1": 20, "leaf2": 10}), *arcs]))
        self.open(view)

    def assert_back_restores(self, link):
        """Follow LINK, and come back."""
        state = f"[document.querySelector('main').textContent, {FOCUS}]"
        text = self.do("evaluate", state)[0]
        name = self.do("texts", link)[0]
        self.do("click", link)
        self.assertEqual(self.text("h1"), name)
        self.do("back")
        self.assertEqual(self.do("evaluate", state), [text, name])
        (edges,) = self.do("edges", ":focus")
        self.assertTrue(0 < edges["top"] < 720, edges)

    def test_back_keeps_further_rows(self):
        self.open_hub("functions")
        self.do("click", "text=Show more")
        self.assertEqual(len(self.do("texts", NAMES)), 251)
        self.assert_back_restores(f"{NAMES} >> nth=230")

    def test_back_keeps_what_was_unfolded(self):
        self.open_hub("function?name=hub")
        before = len(self.do("rows", SOURCE))
        self.do("click", "text=Show 63 lines")
        self.assertEqual(len(self.do("rows", SOURCE)), before + 62)
        self.do("click", ".pair >> text=Show more (242")
        self.do("click", "text=and 2 more")
        self.assertEqual(self.do("texts", ".callees.all span"),
                         ["→ leaf0 3.1%", "→ leaf1 2.1%", "→ leaf2 1.0%"])
        self.assert_back_restores(".callees.all >> text=leaf2")

    def test_choosing_a_line_moves_nothing(self):
        self.open_hub("function?name=hub")
        self.do("click", "text=Show 63 lines")
        rows, edges = self.do("rows", SOURCE), self.do("edges", ".line >> text=/^6$/")
        self.do("evaluate", "document.querySelectorAll('.line a')[5].click()")
        self.assertEqual(self.do("rows", SOURCE), rows)
        (chosen,) = self.do("edges", ".chosen .line a")
        self.assertAlmostEqual(chosen["top"], edges[0]["top"], delta=1)


class Zoom(browsing.BrowserCase):
    def test_search_stays_and_escape_works_anywhere(self):
        self.open("flame")
        self.do("press", "/", "o", "p", "e", "r")
        self.assertEqual(self.text("[role=status]"), "30.0% found")
        self.do("click", ".box >> text=pong")
        self.assertEqual(self.boxes(".box:not(.faded)"), [[known.SHIFT, 50]])
        self.do("click", "footer")
        self.do("press", "Escape")
        self.assertEqual(self.location(), "flame?search=oper")

    def test_deep_box_is_on_the_screen(self):
        names = [f"f{n}" for n in range(80)]
        program = Program([Function(name, calls=tuple(names[n + 1:n + 2]))
                           for n, name in enumerate(names)]).build(self.dir)
        self.write("gmon.out", program.profile(
            {"f79": 100}, {pair: 1 for pair in zip(names, names[1:])}))
        self.open("flame")
        self.do("click", ".box >> text=f60")
        self.assertEqual(self.do("evaluate", FOCUS), "f60")
        (box,), (controls,) = self.do("edges", ":focus"), self.do("edges", ".controls")
        self.assertTrue(0 <= controls["top"] < controls["bottom"] < box["top"] < 500, box)
