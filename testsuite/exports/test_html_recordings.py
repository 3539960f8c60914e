"""Recordings in --report=html: real stacks, objects, events and threads."""

import shutil

from exports import browsing, known
from exports.browsing import NAMES, SOURCE
from support import perf, program
from support.program import Function, Program

LIBRARY_BIAS = 0x7F0000000000
MILLISECOND = 10**6
WORKERS = perf.PID + 1, perf.PID + 2

# Stacks, from the outermost, as (function, index of a line); then a thread and a sample count.
# Counts of calls would give hot three quarters of shift, but it asked for a third.
HOT, PONG = [("main", 1), ("hot", 3)], [("main", 2), ("ping", 2), ("pong", 2)]
STACKS = [([("main", 1), ("hot", 2)], perf.PID, 80), ([*HOT, ("shift", 1)], perf.PID, 20),
          ([*PONG, ("shift", 1)], WORKERS[0], 40), ([*PONG, ("checksum", 1)], WORKERS[0], 50),
          ([("main", 2), ("ping", 2), ("pong", 1), ("ping", 1)], WORKERS[1], 10)]


class Recordings(browsing.BrowserCase):
    def setUp(self):
        super().setUp()
        self.library = Program([Function("checksum", file="sum.c")]).build(self.dir, "libsum.so")

    def place(self, function, index):
        return (self.library[function].at(index) + LIBRARY_BIAS if function == "checksum"
                else self.address(function, index)) + program.RETURN_OFFSET

    def record(self, name="perf.data", stacks=STACKS, events=(perf.Event(),)):
        """The second event, if there is one, has only the last stack."""
        made = perf.Recording(list(events))
        made.comm("prog", is_exec=True)
        made.load(self.dir / "prog")
        made.load(self.dir / "libsum.so", LIBRARY_BIAS)
        for tid in {tid for _, tid, _ in stacks} - {perf.PID}:
            made.comm("worker", tid=tid)
        for event in range(len(events)):
            for path, tid, count in stacks[-event:]:
                for _ in range(count):
                    made.sample(*(self.place(*frame) for frame in reversed(path)), tid=tid,
                                period=MILLISECOND, event=event)
        self.write(name, made.file())

    def test_callers_are_measured_and_no_count_is_claimed(self):
        self.record()
        self.open(f"function?name={known.SHIFT}", "perf.data")
        self.assertEqual(self.do("texts", ".tiles > div")[:2],
                         ["Self30.0% 0.060 s", "Total, measured30.0% 0.060 s"])
        self.assertEqual(self.do("rows", ".pair tbody tr"),
                         [["20.0%", "pong known.c:52"], ["10.0%", "hot mix.h:4"]])
        for view in "summary", "functions", "function?name=main", "flame":
            self.do("visit", view)
            self.assertNotRegex(self.text(), r"Calls|estimate")

    def test_recursion_is_counted_once(self):
        self.record()
        self.open("function?name=ping", "perf.data")
        self.assertEqual(self.do("texts", "dd")[1], "50.0% 0.100 s")
        self.assertEqual(self.text("h1"), "pingprog")
        self.assertIn(["", "50.0%", "42", "step (42);→ pong"], self.do("rows", SOURCE))

    def test_counts_beside_a_recording_are_not_zero_where_unknown(self):
        self.record()
        self.open("functions?sort=name", "prog perf.data gmon.out")
        calls = {row[5]: row[4] for row in self.do("rows", "tbody tr")}
        self.assertEqual((calls["hot"], calls["checksum"], calls["main"]), ("10", "–", "–"))
        self.do("choose", "#thread", "prog")
        self.assertIn("Call counts are those of all threads.", self.do("texts", ".warning"))

    def test_flame_graph_has_inlined_frames_and_a_colour_for_each_object(self):
        self.record()
        self.open("flame", "perf.data")
        self.assertCountEqual(self.boxes(), [
            ["all", 100], ["main", 100], ["hot", 50], ["mix", 50], ["operator<<", 10],
            ["ping", 50], ["pong", 50], ["checksum", 25], [known.SHIFT, 20], ["ping", 5]])
        self.assertEqual(self.boxes(".box.inlined"), [["mix", 50]])
        colours = self.do("evaluate", """Object.fromEntries(
            [...document.querySelectorAll(".object")].map((node) =>
                [node.textContent, getComputedStyle(node).backgroundColor]))""")
        self.assertEqual([colours["hot"], colours["checksum"]],
                         [colours["prog"], colours["libsum.so"]])
        self.assertEqual(len({colours["hot"], colours["mix"], colours["checksum"]}), 3)
        self.do("click", ".box >> text=mix")
        self.assertEqual(self.location(), "flame?zoom=main&zoom=hot&zoom=mix_%5Bi%5D")
        self.do("click", "text=Open function")
        self.assertEqual(self.do("rows", ".chosen")[0][-1], "mixing (3);")

    def test_flame_graph_inverts(self):
        self.record()
        self.open("flame", "perf.data")
        self.do("click", "text=Invert")
        self.assertEqual(self.boxes()[:5], [
            ["all", 100], ["mix", 40], [known.SHIFT, 30], ["checksum", 25], ["ping", 5]])
        self.do("click", ".box >> text=operator")
        self.assertEqual(self.boxes(".box:not(.above)"), [
            [known.SHIFT, 100], ["pong", 66.7], ["mix", 33.3], ["ping", 66.7], ["hot", 33.3],
            ["main", 66.7], ["main", 33.3]])
        self.do("press", "Escape")
        self.assertEqual(self.location(), "flame?inverted=1")

    def test_thread_menu_gives_what_the_option_does(self):
        self.record()
        self.open("functions", "perf.data")
        self.assertEqual(self.do("texts", "#thread option"), [
            "All threads", "prog", "worker (2 threads)", *(f"worker {tid}" for tid in WORKERS)])
        chosen = {}
        for label, option in ("worker (2 threads)", "worker"), (f"worker {WORKERS[1]}", WORKERS[1]):
            self.do("choose", "#thread", label)
            chosen[option] = self.do("rows", "tbody tr")
        self.do("click", NAMES)
        self.assertEqual(self.do("texts", "dd")[0], "100.0% 0.010 s")
        for option, rows in chosen.items():
            self.open("functions", f"--thread={option} perf.data")
            self.assertEqual(self.do("rows", "tbody tr"), rows)

    def test_many_threads_leave_the_least_out_of_the_menu(self):
        self.record(stacks=[([("hot", 1)], perf.PID + n, n) for n in range(1, 31)])
        self.open("", "perf.data")
        self.assertEqual(self.do("texts", "#thread option")[1::19],
                         [f"worker {perf.PID + 30}", f"worker {perf.PID + 11}"])
        self.assertIn("10 lesser threads", self.text())

    def test_event_and_thread_menus_combine(self):
        self.record(events=[perf.counter("cycles", 0, 1), perf.counter("instructions", 1, 2)])
        self.open("", "perf.data")
        self.do("choose", "#thread", "worker (2 threads)")
        self.assertEqual(self.do("texts", ".tiles > div")[0], "cycles100,000,000 ")
        self.do("choose", "#event", "instructions")
        self.do("click", "nav >> text=Flame")
        self.assertEqual(self.location(), "flame?event=instructions&thread=worker")
        self.assertEqual([name for name, _ in self.boxes()], "all main ping pong ping".split())
        self.do("choose", "#thread", "prog")
        self.assertIn("no samples", self.text())

    def test_without_stacks_there_are_no_totals(self):
        self.record(events=[perf.Event(fields=perf.USUAL)])
        self.open("functions", "perf.data")
        self.assertEqual(self.do("texts", "th"), ["Self", "", "Function", "Object", "File"])
        self.do("click", "nav >> text=Flame")
        self.assertIn("no call stacks", self.text())
        self.assertNotIn("Invert", self.text())

    def test_each_warning_is_given_once_and_many_are_folded(self):
        made = perf.Recording([perf.Event()])
        for n in range(1, 7):
            shutil.copy(self.dir / "libsum.so", self.dir / f"lib{n}.so")
            made.load(self.dir / f"lib{n}.so", LIBRARY_BIAS + (n << 32))
            made.sample(self.place("checksum", 1) + (n << 32), period=MILLISECOND)
            (self.dir / f"lib{n}.so").unlink()
        made.lost(50)
        self.write("perf.data", made.file())
        self.open("", "perf.data")
        self.assertEqual(self.text().count("50 samples were lost"), 1)
        self.assertEqual(self.text().count("was not found"), 6)
        self.assertEqual(len(self.do("edges", ".warning")), 3)
        self.do("click", "text=more warnings")
        self.assertEqual(len(self.do("edges", ".warning")), len(self.do("texts", ".warning")))

    def test_hostile_names_of_threads_events_and_objects(self):
        name = "<img src=x>&a=#"
        shutil.copy(self.dir / "libsum.so", self.dir / name)
        made = perf.Recording([perf.counter("cycles", 0, 1), perf.counter(name, 1, 2)])
        made.load(self.dir / name, LIBRARY_BIAS)
        for tid, thread in zip(WORKERS, ["</script><b>", name]):
            made.comm(thread, tid=tid)
            for event in 0, 1:
                made.sample(self.place("checksum", 1), tid=tid, event=event)
        self.write("perf.data", made.file())
        self.open("", "perf.data")
        self.assertIn("</script><b>", self.do("texts", NAMES))
        for menu in "#event", "#thread":
            self.do("choose", menu, name)
        self.do("click", NAMES)
        self.assertEqual(self.text("h1"), f"checksum{name}")
        self.do("click", "nav >> text=Flame")
        self.assertEqual(self.do("texts", "option:checked, .legend .object"), [name] * 3)
        self.assertEqual(self.do("texts", "img, b, .lacking"), [])

    def test_comparison_of_recordings_with_threads(self):
        self.record()
        self.record("old.data", STACKS[2:] * 2)
        self.open("", "--base-profile=old.data perf.data")
        self.assertEqual([(row[0], row[-2]) for row in self.do("rows", "tbody tr")][:2],
                         [("+0.080 s", "newhot"), ("−0.050 s", "checksum")])
        self.do("click", "td >> text=checksum")
        self.assertIn(["0.100 s", "0.050 s", "0.100 s", "0.050 s", "2", "  work++;"],
                      self.do("rows", SOURCE))
