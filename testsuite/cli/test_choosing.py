"""A function can be chosen by the name in its source, with the parts that were split off."""

import re

from support import gmon, tools
from support.case import Case
from support.program import Function, Program
from support.rust import rust_symbol

PUSH = "_ZN2ns5StackIiE4pushEi"
RUN = rust_symbol("<app::Job<T> as app::Task>", "run")

# For each source file: its symbols, and for each the names that choose it and no other.
LANGUAGES = {
    "prog.cc": {
        PUSH: ["Stack<int>::push", "ns::Stack<int>::push(int)", "push(int)", PUSH],
        "_ZN2ns5StackIcE4pushEc": ["Stack<char>::push"],
        "_Z3maxIdET_S0_": ["max", "max<double>", "max<double>(double)", "prog.cc:max"],
        "_Z3addIiEDTplfp_fp_ET_": ["add"],
        "_ZNK3Box4nameB5cxx11Ev": ["name", "Box::name()", "Box::name() const",
                                   "Box::name[abi:cxx11]() const"],
        "_ZN12_GLOBAL__N_14hideEv": ["hide"],
        "_ZltIiEbRK3BoxIT_ES4_": ["operator<"],
        "_ZN3BoxdvEi": ["operator/", "Box::operator/(int)", "::Box::operator/"],
    },
    "prog.rs": {
        RUN: ["run", "Job::run", "app::Job::run", "Task::run", "<app::Job<T> as app::Task>::run"],
        rust_symbol("core", "slice", "<impl [T]>", "sort"): ["sort", "slice::sort"],
        rust_symbol("m", "<impl app::Show for app::Map<K>>", "show"): ["Map::show", "Show::show"],
        "_RINvC3app9quicksortmE": ["quicksort", "app::quicksort", "quicksort::<u32>",
                                   "quicksort<u32>", "crate::quicksort"],
    },
    "prog.f90": {
        "__grid_MOD_smooth": ["smooth", "SMOOTH", "grid::smooth", "grid.smooth", "grid%smooth"],
        "dgemm_": ["dgemm", "DGEMM"],
        "inner.0": ["inner", "Inner"],
        "mesh_mp_refine_": ["refine", "mesh::refine"],
        "_QMmeshPcoarsen": ["coarsen", "mesh::coarsen"],
    },
    "prog.adb": {
        "_ada_driver": ["Driver"],
        "pkg__ints__push.6": ["Push", "Ints.Push", "Pkg.Ints.Push"],
        "pkg__swap_int__2": ["Swap_Int"],
        "pkg__workerTKB": ["Worker"],
        "pkg__B_1__local.3": ["Pkg.Local"],
        "pkg__Oadd__2": ['"+"', 'Pkg."+"'],
        "pkg__One": ['"/="'],
        "pkg__Oand.4": ['"AND"'],
    },
    "prog.pas": {
        "P$PROG_$$_SMOOTH_IT$LONGINT": ["Smooth_It", "prog.smooth_it"],
        "SHAPES$_$TSHAPE_$__$$_AREA$LONGINT$$LONGINT": ["Area", "TShape.Area"],
        "P$PROG$_$TSTACK$1$CRC9F312717_$__$$_PUSH$LONGINT": ["Push", "TStack.Push"],
        "P$PROG_$$_LARGEST$1$CRC9F312717$LONGINT$$LONGINT": ["Largest"],
        "P$PROG$_$OUTER$LONGINT_$$_DEEP": ["Deep", "Outer.Deep"],
    },
}

# For each source file and name: what it chooses, and what it must not.
PARTS = [
    ("prog.c", "f", ["f", "f.part.0", "f.isra.0.cold", "f._omp_fn.1", "f.omp_outlined", "f.avx2",
                     "_ZGVbN4v_f"], ["f_", "ff", "g__f", "F"]),
    ("prog.cc", "S::gen", ["_ZN1S3genEv", "_ZN1S3genEv._omp_fn.0", "_ZN1S3genEv.resume",
                           "_ZN1S3genEPZNS_3genEvE17_ZN1S3genEv.Frame.actor",
                           "_ZZNK1S3genEvENKUlvE_clEv"], ["_ZN1T3genEv", "_ZN1S3gen4nextEv"]),
    ("prog.cc", "tg<int>", ["_Z2tgIiE1GT_", "_Z2tgPZ2tgIiE1GT_E18_Z2tgIiE1GT_.Frame.actor"],
     ["_Z2tgPZ2tgIcE1GT_E18_Z2tgIcE1GT_.Frame.actor"]),
    ("prog.cc", "push", [PUSH, "_ZN2ns5StackIcE4pushEc"], ["_Z5spushv"]),
    ("prog.rs", "fetch", [rust_symbol("app", "fetch"), rust_symbol("app", "fetch", "{{closure}}"),
                          "_RNCNvC3app5fetch0"], [rust_symbol("app", "fetch", "inner")]),
    ("prog.f90", "smooth", ["__grid_MOD_smooth._omp_fn.0", "smooth_._omp_fn.1",
                            "smooth.0.constprop.0"], ["__smooth_MOD_other"]),
]


class Choosing(Case):
    def build(self, file, symbols):
        """Each symbol gets twice the time of the one before, so a sum names a set."""
        self.ticks = {symbol: 1 << number for number, symbol in enumerate(symbols)}
        program = Program([Function(symbol, file=file) for symbol in symbols]).build(self.dir)
        self.write("gmon.out", program.profile(self.ticks))

    def assert_chooses(self, name, symbols):
        expected = sum(self.ticks[symbol] for symbol in symbols)
        result = self.gprof(["--report=source", f"-p{name}", "prog"])
        self.assertEqual((result.stderr, round(100 * sum(
            float(seconds) for seconds in re.findall(r": self (\S+)", result.stdout)))),
            ("", expected), name)
        flat = self.gprof(["--precise", "-b", f"-p{name}", "prog"]).flat
        self.assertEqual(round(100 * sum(flat.seconds.values())), expected, name)

    def test_in_each_language(self):
        for file, names in LANGUAGES.items():
            self.build(file, names)
            for symbol in names:
                for name in names[symbol]:
                    with self.subTest(name):
                        self.assert_chooses(name, [symbol])

    def test_the_parts_come_along(self):
        for file, name, chosen, others in PARTS:
            with self.subTest(f"{file} {name}"):
                self.build(file, chosen + others)
                self.assert_chooses(name, chosen)

    def test_gnu_takes_only_the_symbol(self):
        self.build("prog.f90", ["__grid_MOD_smooth", "smooth"])
        self.assertEqual(self.gprof("-b -psmooth prog").flat.seconds, {"smooth": 0.02})

    def test_a_name_that_chooses_nothing_is_noted_once(self):
        self.build("prog.c", ["f", "g"])
        result = self.gprof("--precise -b -pf -ph -Ch -Pabsent prog")
        self.assertEqual(result.flat.seconds, {"f": 0.01})
        self.assertRegex(result.stderr, r"\Agprof2: note: h: matches nothing[^\n]*\n\Z")

    def sample(self, pattern):
        """Give time to each function of prog that matches PATTERN, and return those."""
        symbols = {name: symbol for name, symbol in tools.read_symbols(self.dir / "prog").items()
                   if re.search(pattern, name) and symbol.kind in "tT"}
        self.ticks = {name: 1 << number for number, name in enumerate(symbols)}
        low = min(symbol.address for symbol in symbols.values()) & ~3
        self.write("gmon.out", gmon.tagged([gmon.histogram(low, low + 4096, {
            symbols[name].address + 8: ticks for name, ticks in self.ticks.items()})]))
        return list(symbols)

    def test_a_fortran_program_and_its_regions(self):
        self.write("heat.f90",
                   "program heat\n!$omp parallel\nprint *, 1\n!$omp end parallel\nend\n")
        tools.compile_program(self.dir, "gfortran -g -fopenmp", "heat.f90")
        for pattern in ("^MAIN__", "_omp_fn"):
            self.assert_chooses("Heat", self.sample(pattern))

    def test_the_nameless_regions_of_clang(self):
        self.write("prog.c", "volatile int v;\n" + "".join(
            f"void {name} (void) {{\n#pragma omp parallel\nv++;\n}}\n" for name in ("one", "two")))
        self.tool("clang -g -fopenmp=libomp -fpic -c prog.c")
        self.tool("ld -shared -o prog prog.o")
        regions = self.sample("omp_outlined")
        symbols = tools.read_symbols(self.dir / "prog")
        self.assert_chooses("two", [name for name in regions
                                    if symbols[name].address > symbols["two"].address])
