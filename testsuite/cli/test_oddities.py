"""GNU gprof's oddities, which the default output keeps.  GNU gprof 2.46.1 passes these."""

import re

from fixtures import small
from fixtures.compiled import Compiled
from support import gmon, report, tools
from support.case import Case
from support.program import TEXT_ADDRESS, Function, Program, link


class OddityCase(Case):
    def build(self, functions, samples, calls=None, **options):
        program = Program(functions, **options).build(self.dir)
        self.write("gmon.out", program.profile(samples, calls))
        return program

    def seconds(self, options=""):
        return self.gprof(f"-b -p {options} prog").flat.seconds


class Symbols(OddityCase):
    def credited(self, name, binding="local", following="after", **fields):
        """The function that gets the samples of NAME."""
        self.build([Function("before"), Function(name, binding=binding, **fields),
                    Function(following, binding="local")], {name: 100})
        credited, = self.seconds()
        return credited

    def test_local_names_with_a_dot_or_a_dollar_are_skipped(self):
        for name in ("f.isra.0", "f.part.1", "f.cold", "f.lto_priv.0", "f.1x", "f$1", ".f",
                     "f.constprop.0.isra.0", "__gnu_compiled_c"):
            self.assertEqual(self.credited(name), "before", name)

    def test_numbered_clones_are_kept(self):
        for name in ("f.12", "f.clone.3", "f.constprop.0", "f.1.clone.2"):
            self.assertEqual(self.credited(name), name)

    def test_global_and_weak_names_are_never_skipped(self):
        for binding in ("global", "weak"):
            self.assertEqual(self.credited("f.isra.0", binding), "f.isra.0")

    def test_scan_past_the_terminator_judges_the_next_name(self):
        self.assertEqual(self.credited("f.constprop.0", following="g.cold"), "before")

    def test_scan_past_the_terminator_in_a_pe_file(self):
        for following, credited in (("another.part.0", "first"),
                                    ("another_helper", "helper.constprop.0")):
            self.write("prog.s", ".globl first, last\n" + "".join(
                f"{name}: .fill 32,1,0x90\n"
                for name in ("first", "helper.constprop.0", following, "last")))
            self.tool("clang --target=x86_64-w64-mingw32 -c prog.s")
            self.tool("ld -m i386pep -e first -o prog prog.o")
            low = tools.read_symbols(self.dir / "prog")["first"].address
            self.write("gmon.out", gmon.tagged([gmon.histogram(low, low + 128, {low + 40: 100})]))
            self.assertEqual(self.seconds(), {credited: 1})

    def test_d_names_are_demangled_by_default(self):
        self.assertEqual(self.credited("_D3net4openFiZv"), "net.open(int)")

    def test_alias_preference(self):
        for first, second, winner in [
                (("a", "local"), ("b", "global"), "b"),
                (("a", "local"), ("_b", "weak"), "_b"),
                (("_a", "local"), ("b", "local"), "b"),
                (("__a", "local"), ("_b", "local"), "_b"),
                (("b", "local"), ("a", "local"), "b")]:
            self.assertEqual(self.credited(*first, aliases=[second]), winner)

    def test_the_last_symbol_gets_no_samples(self):
        self.build([Function("first"), Function("last")], {"first": 25, "last": 75}, etext=False)
        row, = self.gprof("-b -p prog").flat
        self.assertEqual((row.name, row.percent), ("first", 25))

    def test_a_function_reaches_to_the_next_symbol(self):
        program = Program([Function("short", gap=64), Function("next")]).build(self.dir)
        self.write("gmon.out", program.profile({program["next"].address - 8: 100}))
        self.assertEqual(self.seconds(), {"short": 1})

    def test_calls_to_a_label_go_to_the_function_before(self):
        self.build([Function("main", ["label"]), Function("before"),
                    Function("label", typed=False)], {}, {("main", "label"): 7})
        self.assertEqual(self.gprof("-b -p prog").flat.calls, {"before": 7})

    def test_ignore_non_functions_spares_global_labels(self):
        self.build([Function("before"), Function("inner", binding="local", typed=False),
                    Function("outer", typed=False)], {"inner": 100, "outer": 200})
        self.assertEqual(self.seconds("-D"), {"before": 1, "outer": 2})

    def test_mcount_is_hidden(self):
        self.build([Function("main")], {"main": 10, "mcount": 90})
        row, = self.gprof("-b -p prog").flat
        self.assertEqual((row.name, row.percent), ("main", 100))


class Symspecs(OddityCase):
    def test_overlapping_ranges_shadow_each_other(self):
        self.build([Function(name) for name in "abc"], dict.fromkeys("abc", 100))
        self.assertEqual(self.seconds("-pprog.c"), {"a": 1, "b": 1, "c": 1})
        self.assertEqual(self.seconds("-pprog.c -pb"), {"a": 1, "b": 1})

    def test_only_the_last_deleted_arc_of_a_caller_counts(self):
        self.build([Function("main", ["a", "b"]), Function("a"), Function("b")], {},
                   {("main", "a"): 1, ("main", "b"): 2})
        self.assertEqual(self.gprof("-b -p -k main/a -k main/b prog").flat.calls, {"a": 1})
        self.assertEqual(self.gprof("-b -p -k main/b -k main/a prog").flat.calls, {"b": 2})

    def test_a_symspec_that_matches_nothing_selects_everything(self):
        self.build([Function("a"), Function("b")], {"a": 100, "b": 200})
        self.assertEqual(self.seconds("-pabsent"), {"a": 1, "b": 2})

    def test_no_symspec_holds_a_symbol_at_the_end_of_the_text(self):
        """Stabs give etext the last line of the file."""
        self.build([Function("a")], {"a": 100}, debug="stabs")
        self.assertEqual(self.gprof("-b -z -pprog.c prog").flat.names, ["a"])
        self.assertEqual(self.seconds("-petext"), {"a": 1})


class Lines(small.SmallCase):
    def test_sum_implies_line(self):
        self.assertEqual(self.gprof("-b -s -p prog").stdout, self.gprof("-b -l -p prog").stdout)

    def test_a_line_holds_ten_blocks(self):
        start = self.program["hot"].at(1)
        blocks = gmon.Blocks({start + i: 100 + i for i in range(12)})
        self.write("blocks.out", gmon.tagged([blocks]))
        text = self.gprof("-b -l -C prog blocks.out").stdout
        self.assertEqual(re.findall(r"(\d+) executions", text), list(map(str, range(100, 110))))

    def test_no_time_propagates_between_lines(self):
        graph = self.gprof("-b -l -q prog").graph
        self.assertEqual({(entry.calls, entry.children) for entry in graph}, {(10, 0), (3, 0)})

    def test_line_entries_exist_only_inside_the_histograms(self):
        hot = self.program["hot"]
        self.write("gmon.out", gmon.tagged([gmon.histogram(hot.address, hot.at(hot.lines), {})]))
        names = self.gprof("-b -l -p -z prog").flat.names
        functions = [report.place(name).function for name in names]
        self.assertEqual([functions.count(name) for name in ("main", "hot", "warm")],
                         [1, hot.lines, 1])

    def test_the_last_line_of_the_text_gets_no_samples(self):
        self.write("gmon.out", self.program.profile({"hot": 25, self.program.high - 4: 75}))
        row, = self.gprof("-b -l -p prog").flat
        self.assertEqual((report.place(row.name).function, row.percent), ("hot", 25))

    def test_all_lines_repeats_the_call_count(self):
        text = self.gprof("-b -l -x -Ahot prog").stdout
        self.assertEqual(text.count(" 10 -> "), self.program["hot"].lines)


class DebugData(Case):
    def test_discarded_code_supplies_the_lines_of_live_code(self):
        Compiled(self.dir, "gcc -gdwarf-4 -ffunction-sections -fpie -pie -Wl,--gc-sections",
                 "discarded.c").write_profile({"live": 100})
        (function, line), = self.gprof("-b -l -p prog").flat.line_seconds
        self.assertEqual(function, "live")
        self.assertIn(line, range(7, 11))

    def test_the_first_byte_of_inlined_cxx_has_the_name_of_the_symbol(self):
        Compiled(self.dir, "g++ -O2 -g", "shapes.cc").write_profile({})
        places = map(report.place, self.gprof("-b -l -p -z prog").flat.names)
        first, second, *_ = sorted((p.address, p.function) for p in places if p.line == 28)
        self.assertEqual((first[1], second), ("main", (first[0] + 1, "step")))

    def test_stabs_main_in_text_startup_has_no_lines(self):
        def function(name, section, line):
            return f"""
                .section {section},"ax"; .globl {name}; .type {name},@function
                .stabs "{name}:F1",36,0,0,{name}
                {name}: .stabn 68,0,{line},0; .fill 16,1,0x90
                .stabn 68,0,{line + 1},16; .fill 16,1,0x90; .size {name},32"""

        link(self.dir, [f""".stabs "prog.c",100,0,2,.Lstart; .text; .Lstart:
                            {function("helper", ".text", 10)}
                            {function("main", ".text.startup", 20)}
                            .text; .stabs "",100,0,0,.Lend; .Lend:"""],
             f".text {TEXT_ADDRESS} : {{ *(.text.startup) *(.text) }} etext = .;")
        self.write("gmon.out", gmon.tagged([gmon.histogram(
            TEXT_ADDRESS, TEXT_ADDRESS + 64, {TEXT_ADDRESS + 20: 100, TEXT_ADDRESS + 36: 200})]))
        self.assertEqual(self.gprof("-b -l -p prog").flat.line_seconds,
                         {("main", None): 1, ("helper", 10): 2})


class Graph(OddityCase):
    def test_static_call_graph_misses_backward_calls(self):
        self.build([Function("behind"), Function("main", ["behind", "ahead", "called"]),
                    Function("ahead"), Function("called")], {"main": 1}, {("main", "called"): 1})
        callees = self.gprof("-b -q -c prog").graph.entry("main").callees
        self.assertEqual({callee.name for callee in callees}, {"ahead", "called"})

    def test_a_caller_without_time_has_no_entry(self):
        self.build([Function("main", ["leaf"]), Function("leaf")], {}, {("main", "leaf"): 1})
        self.assertEqual([entry.name for entry in self.gprof("-b -q prog").graph], ["leaf"])

    def test_index_10000_loses_its_bracket(self):
        names = [f"f{number}" for number in range(10000)]
        self.build([Function("main", names), *(Function(name, work=0) for name in names)], {},
                   {("main", name): 1 for name in names})
        text = self.gprof("-b -q prog").stdout
        self.assertEqual(re.findall(r"(?m)^\[(?:9999|10000)\]?", text), ["[9999]", "[10000"])


class CopiesOfOneFunction(Case):
    """Its second line starts at the last byte of a 256-byte leaf of BFD's index."""

    def second_line(self, copies):
        unit = ('.file 1 "copy.c"; .section .text.f,"axG",@progbits,f,comdat\n'
                ".weak f; .type f,@function; f:\n.loc 1 1\nnop\n.fill 238,1,0x90\n"
                ".loc 1 2\nnop\n.fill 16,1,0x90\n.size f,.-f\n")
        link(self.dir, [unit] * copies, f".text {TEXT_ADDRESS + 16} : {{ *(.text*) }} etext = .;",
             assembler_options=["--gdwarf-4"])
        self.write("gmon.out", gmon.tagged([gmon.histogram(TEXT_ADDRESS, TEXT_ADDRESS + 512, {})]))
        return re.search(r"copy\.c:2 @ (\w+)", self.gprof("-b -l -z -p prog").stdout)[1]

    def test_sixteen_fit_in_the_leaf(self):
        self.assertEqual(self.second_line(16), f"{TEXT_ADDRESS + 255:x}")

    def test_seventeen_split_it_and_lose_its_last_byte(self):
        self.assertEqual(self.second_line(17), f"{TEXT_ADDRESS + 256:x}")
