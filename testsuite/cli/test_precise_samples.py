"""--precise credits each sample to the right function and line."""

import re
from collections import Counter

from fixtures import small
from fixtures.compiled import Compiled
from support import gmon, graphs, report
from support.case import Case
from support.program import TEXT_ADDRESS, Function, Program, link


class PreciseCase(Case):
    def flat(self, options="", files=""):
        return self.gprof(f"--precise -b -p {options} prog {files}").flat

    def build(self, functions, samples, **options):
        program = Program(functions, **options).build(self.dir)
        self.write("gmon.out", program.profile(samples))
        return program


class Symbols(PreciseCase):
    def test_every_local_name_counts(self):
        names = ["f.isra.0", "f.part.1", "f.cold", "f.lto_priv.0", "f.llvm.123", "f.constprop.0",
                 "f._omp_fn.0", "f$nested", "OUTLINED_FUNCTION_0", "_ZN3a$b1c17h0123456789abcdefE"]
        samples = {name: 100 * number for number, name in enumerate(names, 1)}
        self.build([Function(name, binding="local") for name in names], samples)
        self.assertEqual(self.flat("--no-demangle").seconds,
                         {name: ticks / 100 for name, ticks in samples.items()})

    def test_a_compiler_clone(self):
        program = Compiled(self.dir, "gcc -g -O2", "calls.c", "other.c")
        clone = program.find(r"leaf\..*")
        program.write_profile({clone: 100}, [program.arc("ping", clone, 10)])
        row, = self.flat()
        self.assertEqual((row.name, row.seconds, row.calls), (clone, 1, 10))

    def test_fortran_procedures(self):
        program = Compiled(self.dir, "gfortran -g -O0", "solver.f90")
        fill = program.find(r"fill\..*")
        program.write_profile({fill: 100, "__grid_MOD_relax": 200})
        self.assertEqual(self.flat().seconds, {fill: 1, "__grid_MOD_relax": 2})

    def test_plt_stub(self):
        for flags in ("-no-pie", "-pie -fpie -Wl,-z,now", "-fcf-protection -Wl,-z,ibtplt"):
            with self.subTest(flags):
                program = Compiled(self.dir, f"gcc -g -O2 {flags}", "sites.c")
                stub = next(i.address for i in program.code if i.function == "strlen@plt")
                program.write_profile({stub + 2: 60, "main": 40})
                self.assertEqual(self.flat().seconds, {"strlen@plt": 0.6, "main": 0.4})

    def test_stub_of_an_indirect_function(self):
        program = Compiled(self.dir, "gcc -g -O2 -static", "sites.c")
        call = next(i for i in program.code
                    if i.function == "main" and re.search(r"call.*<(\.plt|_init|\*ABS)", i.text))
        program.write_profile({int(call.text.split()[1], 16) + 2: 60})
        self.assertEqual(self.flat().seconds, {"strlen@plt": 0.6})

    def test_the_last_function_counts(self):
        self.build([Function("first"), Function("last")], {"first": 25, "last": 75}, etext=False)
        self.assertEqual(self.flat().seconds, {"first": 0.25, "last": 0.75})

    def test_samples_between_functions_share_one_unknown_row(self):
        program = Program([Function("a", gap=64), Function("b", gap=64), Function("c")])
        self.write("gmon.out", program.build(self.dir).profile(
            {"a": 50, program["b"].address - 32: 20, program["c"].address - 32: 10, "mcount": 20}))
        for options in ("", "-l"):
            self.assertEqual([(report.place(row.name).function, row.percent)
                              for row in self.flat(options)],
                             [("a", 50), ("<unknown>", 30), ("mcount", 20)])

    def test_weak_functions_in_a_symbol_table(self):
        program = self.build([Function("a"), Function("b"), Function("c")], {"b": 100, "c": 200})
        self.write("table", "".join(f"{program[name].address:016x} {kind} {name}.listed\n"
                                    for name, kind in zip("abc", "TWt")))
        self.assertEqual(self.flat("-S table").seconds, {"b.listed": 1, "c.listed": 2})

    def test_code_in_other_sections(self):
        sections = {".ramfunc": 0x1000, ".text": 0x2000, ".overlay": 0x3000}
        for debug in ("dwarf4", "dwarf5", "stabs"):
            with self.subTest(debug):
                self.build([Function(name[1:], section=name) for name in sections],
                           {"ramfunc": 100, "text": 200, "overlay": 300}, sections=sections,
                           debug=debug, bits=32)
                self.assertEqual(self.flat("-l").line_seconds,
                                 {("ramfunc", 2): 1, ("text", 5): 2, ("overlay", 8): 3})


class Bins(PreciseCase):
    def test_glibc_bins_drift_from_uniform_ones(self):
        """The last instruction of each line has samples, which a drift moves to the next."""
        program = Program([Function("long", work=1500, gap=4)]).build(self.dir)
        samples = {program["long"].at(index) + 8: 100 for index in range(1, 1500, 7)}
        self.write("gmon.out", gmon.tagged([
            gmon.glibc_histogram(program.low, program.high, samples)]))
        self.assertEqual(self.flat("-l").line_seconds,
                         {("long", index + 1): 1 for index in range(1, 1500, 7)})

    def test_percentages_add_up_to_100(self):
        program = small.program().build(self.dir)
        for extra in (1, 2, 5):
            bins = (program.high - program.low) // 4 + extra
            self.write("gmon.out", program.profile({"hot": 1000}, bins=bins))
            row, = self.flat()
            self.assertEqual((row.name, row.percent, row.seconds), ("hot", 100, 10))

    def split(self, first, second, between=""):
        """The ticks of FIRST and SECOND, from 600 in the bin that holds their bytes 8 to 15."""
        link(self.dir, ["".join(
            f".globl {name}; .type {name},@function; {name}: {code}; .size {name},.-{name}; {gap}\n"
            for name, code, gap in (("a", f".fill 8,1,0x50; {first}", between),
                                    ("b", f"{second}; .fill 24,1,0x50", "")))],
             f".text {TEXT_ADDRESS} : {{ *(.text) }} etext = .;")
        self.write("gmon.out", gmon.tagged([
            gmon.Histogram(TEXT_ADDRESS, TEXT_ADDRESS + 24, [0, 600, 0], rate=1)]))
        return self.flat().seconds

    def test_a_bin_is_split_among_its_instructions(self):
        self.assertEqual(self.split("push %rax; ret", "add $1000,%ecx"), {"a": 400, "b": 200})

    def test_an_instruction_belongs_to_the_bin_where_it_starts(self):
        self.assertEqual(self.split("add $1000,%ecx; ret", "movabs $1,%rax"), {"a": 400, "b": 200})

    def test_padding_gets_no_share(self):
        self.assertEqual(self.split("ret", "push %rax", between=".nops 6"), {"a": 300, "b": 300})

    def test_a_bin_where_no_instruction_starts_keeps_its_samples(self):
        link(self.dir, [".globl a; .type a,@function; a: movabs $1,%rax; ret; ret; .size a,.-a"],
             f".text {TEXT_ADDRESS} : {{ *(.text) }} etext = .;")
        self.write("gmon.out", gmon.tagged([
            gmon.Histogram(TEXT_ADDRESS, TEXT_ADDRESS + 12, [0, 100, 0])]))
        self.assertEqual(self.flat().seconds, {"a": 1})

    def test_each_file_keeps_its_rate(self):
        program = small.program().build(self.dir)
        self.write("slow.out", program.profile({"hot": 100}, rate=100))
        self.write("fast.out", program.profile({"warm": 1000, "hot": 500}, rate=1000))
        for files in ("slow.out fast.out", "fast.out slow.out"):
            self.assertEqual(self.flat(files=files).seconds, {"hot": 1.5, "warm": 1})

    def test_coarse_bins_get_a_note(self):
        program = Program([Function("flash"), Function("idle"), Function("ram", section=".ram")],
                          sections={".text": 0x8000000, ".ram": 0x20000000}, bits=32)
        samples = {program["flash"].at(1): 50, program["ram"].at(1): 50}
        program.build(self.dir)
        self.write("gmon.out", gmon.tagged([
            gmon.histogram(min(samples), max(samples) + 1, samples, bins=128 * 1024)],
            program.layout))
        result = self.gprof("--precise -b -p prog")
        seconds = result.flat.seconds
        self.assertEqual(seconds.pop("ram"), 0.5)
        self.assertEqual(seconds.keys(), {"flash", "idle"})
        self.assertAlmostEqual(sum(seconds.values()), 0.5, delta=0.011)
        self.assert_mentions(result.stderr, r"\bbins?\b")


class Lines(PreciseCase):
    def check_against_llvm_symbolizer(self, command, oracle_flags=""):
        """Sample each instruction that has its bin to itself, but for others of its line."""
        program = Compiled(self.dir, f"{command} {oracle_flags}", "calls.c", "other.c")
        code = [i for i in program.code if i.function in ("main", "ping", "pong", "descend")
                and "nop" not in i.text and "xchg" not in i.text]
        answers = self.tool(["llvm-symbolizer", "--no-inlines", "--basenames", "--functions=none",
                             "--obj=prog", *(hex(i.address) for i in code)]).split()
        self.assertEqual(len(answers), len(code))
        if oracle_flags:
            self.assertEqual(Compiled(self.dir, command, "calls.c", "other.c").code, program.code)
        lines = {i.address: tuple(answer.split(":")[:2]) for i, answer in zip(code, answers)}
        every = {i.address for i in program.code}
        samples = {address: 100 for address, line in lines.items() if line[1] != "0" and all(
            lines.get(near) == line for near in range(address - 5, address + 6) if near in every)}
        self.assertGreater(len(samples), 10)
        program.write_profile(samples)
        found = Counter()
        for row in self.flat("-l"):
            place = report.place(row.name)
            found[place.file, str(place.line)] += row.seconds
        self.assertEqual(found, Counter(lines[address] for address in samples))

    def test_gcc(self):
        self.check_against_llvm_symbolizer("gcc -O2 -gdwarf-5")

    def test_gcc_lto(self):
        self.check_against_llvm_symbolizer("gcc -O1 -g -flto")

    def test_gcc_split_dwarf(self):
        self.check_against_llvm_symbolizer("gcc -O2 -g -gsplit-dwarf", "-gno-split-dwarf")

    def test_clang_dwarf_5(self):
        self.check_against_llvm_symbolizer("clang -O2 -gdwarf-5 -ffunction-sections")

    def test_clang_split_dwarf(self):
        self.check_against_llvm_symbolizer("clang -O2 -g -gsplit-dwarf", "-gno-split-dwarf")

    def test_inlined_code_is_named_alike_in_every_kind_of_dwarf(self):
        for compiler in ("gcc", "clang"):
            reports = set()
            for flags in ("-gdwarf-4", "-gdwarf-5", "-gdwarf-4 -gsplit-dwarf",
                          "-gdwarf-5 -gsplit-dwarf"):
                Compiled(self.dir, f"{compiler} -O2 {flags}", "calls.c", "other.c"
                         ).write_even_profile()
                reports.add(tuple(self.flat("-l")))
            self.assertEqual(len(reports), 1, compiler)
            self.assertTrue(any("(shared.h:" in row.name for row in reports.pop()))

    def test_discarded_code_supplies_no_lines(self):
        program = Compiled(self.dir, "gcc -g -ffunction-sections -fpie -pie -Wl,--gc-sections",
                           "discarded.c")
        program.write_profile({"live": 100, "_start": 200})
        self.assertEqual(self.flat("-l").line_seconds, {("live", 15): 1, ("_start", None): 2})

    def test_a_line_has_one_row_at_its_lowest_address(self):
        """The head of the loop in main is in two pieces, around its body."""
        program = Compiled(self.dir, "gcc -g -O0", "calls.c", "other.c")
        program.write_even_profile()
        places = [report.place(name) for name in self.flat("-l").names]
        self.assertEqual([place.line for place in sorted(places, key=lambda p: p.address or 0)
                          if place.function == "main"], list(range(34, 40)))


class Conservation(PreciseCase):
    def test_random_profiles_keep_every_sample(self):
        for seed, rng in graphs.rounds(25):
            program = graphs.random_program(rng).build(self.dir)
            histograms = []
            for _ in range(rng.randint(1, 3)):
                low = program.low - 4 * rng.randint(0, 9)
                high = program.high + 4 * rng.randint(0, 9)
                samples = {rng.randrange(low, high): rng.randint(1, 500) for _ in range(20)}
                histograms.append(rng.choice([
                    gmon.glibc_histogram(low, high, samples, program.layout),
                    gmon.histogram(low, high, samples, bins=rng.randint(1, high - low))]))
                histograms[-1].rate = rng.choice((1, 2, 10))
            self.write("gmon.out", gmon.tagged(histograms, program.layout))
            seconds = sum(sum(h.bins) / h.rate for h in histograms)
            for options in ("", "-l"):
                with self.subTest(seed=seed, options=options):
                    flat = self.flat(options)
                    self.assertAlmostEqual(flat.total, seconds, delta=0.011)
                    self.assertAlmostEqual(sum(row.percent for row in flat), 100,
                                           delta=0.0051 * len(flat))
