"""--precise finds the real call behind each arc, and propagates time through it."""

import re
from collections import Counter

from fixtures import small
from fixtures.compiled import Compiled
from support import gmon, graphs, report
from support.case import Case
from support.program import TEXT_ADDRESS, Function, Program, link


def as_glibc_writes(program, samples, calls):
    arcs = [arc._replace(site=gmon.glibc_site(arc.site, program.low, program.layout))
            for arc in program.arcs(calls)]
    return gmon.tagged([gmon.glibc_histogram(program.low, program.high, samples, program.layout),
                        *arcs], program.layout)


class GraphCase(Case):
    def graph(self, options=""):
        return self.gprof(f"--precise -b -q {options} prog").graph

    def caller_lines(self, callee):
        return {(report.place(caller.name).function, report.place(caller.name).line): caller.calls
                for caller in self.graph("-l").entry(callee).callers}


class CallSites(GraphCase):
    def test_site_rounded_into_the_function_before(self):
        for offset in range(1, 6):
            with self.subTest(offset=offset):
                bodies = {"mcount": "ret; .fill 15,1,0xc3", "leaf": "call mcount; .fill 11,1,0xc3",
                          "never_called": f".fill {16 + offset},1,0xc3",
                          "caller": "call mcount; call leaf; .fill 22,1,0xc3"}
                link(self.dir, ["\n".join(
                    f".globl {name}; .type {name},@function; {name}: {body}; .size {name},.-{name}"
                    for name, body in bodies.items())],
                    f".text {TEXT_ADDRESS} : {{ *(.text) . = ALIGN (16); }} etext = .;")
                self.write("gmon.out", gmon.tagged([
                    gmon.glibc_histogram(TEXT_ADDRESS, TEXT_ADDRESS + 96, {}),
                    gmon.Arc(TEXT_ADDRESS + 48, TEXT_ADDRESS + 21, 5)]))
                self.assertEqual(self.graph().arcs, {("caller", "leaf"): 5})

    def test_site_rounded_into_the_line_before(self):
        for bits in (32, 64):
            for gap in range(16):
                with self.subTest(bits=bits, gap=gap):
                    program = Program([Function("leaf", gap=gap), Function("main", ["leaf"])],
                                      bits=bits).build(self.dir)
                    self.write("gmon.out", as_glibc_writes(program, {}, {("main", "leaf"): 5}))
                    self.assertEqual(self.caller_lines("leaf"), {("main", 6): 5})

    def test_a_sum_by_gnu_gprof_names_the_start_of_the_line(self):
        program = Program([Function("leaf"), Function("main", ["leaf"])]).build(self.dir)
        for index, line in ((0, 4), (1, 5), (2, 6)):
            self.write("gmon.out", gmon.tagged([program.histogram({}), gmon.Arc(
                program["main"].at(index), program["leaf"].address, 5),
                gmon.Arc(program["leaf"].address + 1, program["main"].address, 0)]))
            self.assertEqual(self.caller_lines("leaf"), {("main", line): 5})

    def test_a_tail_call_beats_an_indirect_call_beside_it(self):
        bodies = {"mcount": "ret; .fill 15,1,0xc3", "leaf": "call mcount; .fill 11,1,0xc3",
                  "jumper": "jmp leaf; .balign 16,0xc3", "real": "call jumper; ret",
                  "other": "call *%rax; .fill 8,1,0xc3"}
        link(self.dir, ["\n".join(
            f".globl {name}; .type {name},@function; {name}: {body}; .size {name},.-{name}"
            for name, body in bodies.items())], f".text {TEXT_ADDRESS} : {{ *(.text) }} etext = .;")
        self.write("gmon.out", gmon.tagged([
            gmon.glibc_histogram(TEXT_ADDRESS, TEXT_ADDRESS + 64, {}),
            gmon.Arc(TEXT_ADDRESS + 48, TEXT_ADDRESS + 21, 5)]))
        self.assertEqual(self.graph().arcs, {("real", "leaf"): 5})

    def test_call_through_a_pointer(self):
        program = Compiled(self.dir, "gcc -g -O2", "sites.c")
        program.write_profile({}, [program.arc("by_pointer", "target", 3, through=r"call +\*%")])
        self.assertEqual(self.caller_lines("target"), {("by_pointer", 19): 3})

    def test_tail_call_keeps_the_line_of_the_real_call(self):
        program = Compiled(self.dir, "gcc -g -O2", "sites.c")
        program.write_profile({}, [program.arc("main", "target", 3, through="<by_tail_call>")])
        self.assertEqual(self.caller_lines("target"), {("main", 35): 3})

    def test_real_runs(self):
        for command in ("gcc -O0", "gcc -O1", "clang -O0"):
            with self.subTest(command):
                self.tool([Compiled(self.dir, f"{command} -g", "calls.c", "other.c").path])
                self.assertEqual(self.caller_lines("ping"), {("main", 36): 100, ("pong", 10): 400})
                self.assertEqual(self.caller_lines("pong"), {("ping", 20): 400})

    def test_calls_between_sections(self):
        program = Program([Function("main", ["ram"]), Function("leaf"),
                           Function("ram", ["leaf"], section=".ram")],
                          sections={".text": 0x1000, ".ram": 0x2000}).build(self.dir)
        calls = {("main", "ram"): 2, ("ram", "leaf"): 3}
        self.write("gmon.out", program.profile({}, calls))
        self.assertEqual(self.graph().arcs, calls)

    def test_calls_from_outside_the_program_are_kept(self):
        program = small.program().build(self.dir)
        self.write("gmon.out", gmon.tagged([*program.records({"hot": 1}, small.CALLS),
                                            gmon.Arc(0x10, program["hot"].after_mcount, 7)]))
        self.assertEqual(self.gprof("--precise -b -p prog").flat.calls, {"hot": 17, "warm": 3})

    def test_static_call_graph_finds_backward_calls(self):
        program = Program([Function("behind"), Function("main", ["behind", "ahead", "called"]),
                           Function("ahead"), Function("called")]).build(self.dir)
        self.write("gmon.out", program.profile({"main": 1}, {("main", "called"): 1}))
        callees = {callee.name: callee.calls for callee in self.graph("-c").entry("main").callees}
        callees.pop("mcount", None)
        self.assertEqual(callees, {"behind": 0, "ahead": 0, "called": 1})


class Entries(GraphCase):
    def test_a_caller_without_time_has_an_entry(self):
        self.write("gmon.out", small.program().build(self.dir).profile({}, small.CALLS))
        for options in ("", "-l"):
            self.assertEqual(len(self.graph(options).entry("main").callees), 2)

    def test_time_propagates_between_lines(self):
        program = Program([Function("main", ["middle", "leaf"]), Function("middle", ["leaf"]),
                           Function("leaf")]).build(self.dir)
        self.write("gmon.out", program.profile(
            {"leaf": 400, "middle": 100},
            {("main", "middle"): 1, ("main", "leaf"): 1, ("middle", "leaf"): 3}))
        graph = self.graph("-l")
        self.assertEqual([(report.place(entry.name)[:3], entry.seconds, entry.children)
                          for entry in sorted(graph, key=lambda entry: entry.name)],
                         [(("leaf", "prog.c", 10), 4, 0), (("main", "prog.c", 1), 0, 5),
                          (("middle", "prog.c", 6), 1, 3)])
        self.assertEqual([(report.place(caller.name).line, caller.seconds, caller.index)
                          for caller in graph.entry("leaf").callers],
                         [(4, 1, graph.entry("main").index), (8, 3, graph.entry("middle").index)])

    def test_index_10000_keeps_its_bracket(self):
        names = [f"f{number}" for number in range(10000)]
        program = Program([Function("main", names), *(Function(name, work=0) for name in names)])
        self.write("gmon.out", program.build(self.dir).profile(
            {}, {("main", name): 1 for name in names}))
        text = self.gprof("--precise -b -q prog").stdout
        self.assertEqual(re.findall(r"(?m)^\[(?:9999|10000)\]? ", text), ["[9999] ", "[10000] "])


class Conservation(GraphCase):
    def test_random_graphs_keep_every_call(self):
        for seed, rng in graphs.rounds(25):
            program = graphs.random_program(rng).build(self.dir)
            samples, calls = graphs.random_samples(rng, program), graphs.random_calls(rng, program)
            self.write("gmon.out", rng.choice([as_glibc_writes(program, samples, calls),
                                               program.profile(samples, calls)]))
            for options in ("", "-l"):
                with self.subTest(seed=seed, options=options):
                    self.check(self.graph(options), calls, sum(samples.values()) / 100)

    def check(self, graph, calls, seconds):
        self.assertEqual(graph.arcs, calls)
        functions = [entry for entry in graph if not entry.name.startswith("<cycle")]
        self.assertAlmostEqual(sum(entry.seconds for entry in functions), seconds,
                               delta=0.0051 * len(functions))
        made = Counter()
        for entry in functions:
            for callee in entry.callees:
                made[report.place(entry.name).function,
                     report.place(callee.name).function] += callee.calls
            for caller in entry.callers:
                function = report.place(caller.name).function
                self.assertEqual(caller.index, graph.entry(function).index)
        self.assertEqual(made, calls)
