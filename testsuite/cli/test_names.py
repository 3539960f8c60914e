"""In the precise reports, a function has the name that its author gave it."""

import itertools
import re

from support import gmon, tools
from support.case import Case
from support.program import TEXT_ADDRESS, Function, Program, link
from support.rust import rust_symbol


class NamesCase(Case):
    def seconds(self, options="--precise"):
        return self.gprof(f"-b -p {options} prog").flat.seconds

    def build(self, samples):
        """A function for each name in SAMPLES."""
        program = Program([Function(name) for name in samples]).build(self.dir)
        self.write("gmon.out", program.profile(samples))

    def build_one(self, function):
        self.write("gmon.out", Program([function]).build(self.dir).profile({function.name: 100}))

    def compile(self, command, name, text):
        self.write(name, text)
        return tools.read_symbols(tools.compile_program(self.dir, command, name))

    def sample(self, *addresses, arcs=()):
        """Write a profile with a second at each of ADDRESSES."""
        self.write("gmon.out", gmon.tagged([gmon.histogram(
            min(addresses) & ~3, (max(addresses) & ~3) + 4, dict.fromkeys(addresses, 100)), *arcs]))


class LongNames(NamesCase):
    def test_only_gnu_leaves_them_mangled(self):
        for count in (50, 900):
            tags = [f"boundary_condition_{number:04}" for number in range(count)]
            mangled = "_Z5solveI" + "".join(f"{len(tag)}{tag}" for tag in tags) + "Evv"
            self.build({mangled: 100})
            self.assertEqual(self.seconds(), {f"void solve<{', '.join(tags)}>()": 1})
            self.assertEqual(self.seconds(""), {mangled: 1})
            self.assertEqual(self.seconds("--precise --no-demangle"), {mangled: 1})

    def test_one_too_deep_or_too_large_to_print_stays_mangled(self):
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        doubling = "_Z2000" + "f" * 2000 + "1a1pIS_S_E" + "".join(
            f"S0_IS{digit}_S{digit}_E" for digit in digits[1:])
        for mangled in ("_Z1f" + "P" * 200000 + "i", doubling):
            self.build({mangled: 100})
            self.assertEqual(self.seconds(), {mangled: 1})


TWINS = """volatile long sink;
{linkage} __attribute__ ((noinline)) void audit (long n) {{ while (n--) sink += n; }}
{linkage} __attribute__ ((noinline)) void hash (long n) {{ while (n--) sink += n; }}
int main (int count, char **words) {{ if (count > 5) audit (count); hash (count); return 0; }}
"""


class Twins(NamesCase):
    def test_those_of_each_linker_are_shown_together(self):
        for linker, debug, linkage in itertools.product(("gold", "lld", "mold"), ("-g", ""),
                                                        ("", "static")):
            with self.subTest(f"{linker} {debug} {linkage}"):
                symbols = self.compile(
                    f"gcc -O1 {debug} -ffunction-sections -fuse-ld={linker} -Wl,--icf=all",
                    "prog.c", TWINS.format(linkage=linkage))
                self.sample(symbols["audit"].address + 8)
                if (linker, debug, linkage) == ("gold", "", "static"):
                    continue  # Nothing is left of the second name.
                name, = self.seconds("--precise -l")
                self.assertEqual(sorted(name.split(" = ")), ["audit", "hash"])
                self.assertIn(name, self.gprof("--report=summary prog").stdout)
                for twin in ("audit", "hash"):
                    self.assertEqual(self.seconds(f"--precise -p{twin}"), {name: 1})

    def test_those_whose_symbols_went_with_the_discarded_code(self):
        head, audit, twin, main = TWINS.format(linkage="").splitlines()
        self.write("audit.cc", f"extern {head}\n{audit}\nvoid unused () {{ sink++; }}")
        apart = f"{head}\nvoid audit (long);\n{twin}\n{main}"
        together = "\n".join((head, audit, twin, main))
        for linker in "gold", "lld", "mold":
            for text, other in (apart, "audit.cc"), (together, ""):
                with self.subTest(linker, other=other):
                    symbols = self.compile(
                        f"g++ -O1 -g -ffunction-sections -fuse-ld={linker} {other} "
                        "-Wl,--icf=all,--gc-sections", "prog.cc", text)
                    self.sample((symbols.get("_Z5auditl") or symbols["_Z4hashl"]).address + 8)
                    name, = self.seconds("--precise -l")
                    self.assertEqual(sorted(name.split(" = ")), ["audit(long)", "hash(long)"])

    def test_discarded_code_of_the_same_size_is_no_twin(self):
        symbols = self.compile(
            "gcc -O1 -g -ffunction-sections -fuse-ld=mold -Wl,--icf=all,--gc-sections", "prog.c",
            TWINS.format(linkage="") + "void unused (long n) { while (n--) sink ^= n; }")
        self.sample(symbols["audit"].address + 8)
        name, = self.seconds("--precise -l")
        self.assertNotIn("unused", name)

    def test_those_of_the_compiler(self):
        symbols = self.compile("gcc -g -O2", "prog.c", TWINS.format(linkage="static"))
        self.sample(symbols["audit"].address + 8)
        self.assertEqual(sorted(next(iter(self.seconds())).split(" = ")), ["audit", "hash"])

    def test_of_many_a_few_are_shown_and_each_can_be_chosen(self):
        names = [f"_Z1{letter}v" for letter in "abcde"]
        self.build_one(Function(names[0], aliases=[(name, "weak") for name in names[1:]]))
        self.assertRegex(next(iter(self.seconds())), r"^a\(\) = \w\(\) = \w\(\) = 2 more$")
        for letter in "abcde":
            self.assertIn("work++", self.gprof(f"--report=source -p{letter} prog").stdout)

    def test_the_variants_of_a_constructor_are_one_name(self):
        self.build_one(Function("_ZN3BoxC2Ev", aliases=[("_ZN3BoxC1Ev", "global")]))
        self.assertEqual(self.seconds(), {"Box::Box()": 1})


class Aliases(NamesCase):
    def test_the_debug_data_chooses(self):
        for own, other in (("global", "global"), ("global", "weak"), ("local", "global")):
            self.build_one(Function("written", binding=own, aliases=[
                (name, other) for name in ("a", "borrowed", "zz")]))
            self.assertEqual(self.seconds(), {"written": 1})
            self.assertEqual(self.seconds("--precise -pborrowed"), {"written": 1})

    def test_without_it_a_weak_name_gives_way(self):
        self.build_one(Function("uart_handler", binding="weak", file=None, aliases=[
            ("default_handler", "global"), ("timer_handler", "weak")]))
        self.assertEqual(self.seconds(), {"default_handler": 1})


STATICS = """volatile long sink;
__attribute__ ((noinline)) void before (void) { sink = 1; }
static __attribute__ ((noinline)) void first (long n) { while (n--) sink += n; }
static __attribute__ ((noinline)) void second (long n) { while (n--) sink ^= n; first (n); }
int main (int count, char **words) { second (count); return 0; }
void __main (void) {}
"""


class Discarded(NamesCase):
    def test_static_functions_are_named_from_the_debug_data(self):
        for debug in ("-gdwarf-4", "-gdwarf-5", "-g -gsplit-dwarf"):
            with self.subTest(debug):
                symbols = self.compile(f"gcc -O0 {debug}", "prog.c", STATICS)
                first, second = symbols["first"], symbols["second"]
                self.sample(first.address + 16, second.address + 16, second.address + 24,
                            arcs=[gmon.Arc(second.address + 32, first.address + 12, 7)])
                whole = [self.gprof(f"{options} prog").stdout
                         for options in ("--precise -b", "--report=summary", "--report=source")]
                self.tool("objcopy --discard-all --keep-section=.debug_* prog")
                self.assertNotIn("first", tools.read_symbols(self.dir / "prog"))
                self.assertEqual(self.seconds(), {"first": 1, "second": 2})
                self.assertEqual(whole[1:], [self.gprof(f"--report={name} prog").stdout
                                             for name in ("summary", "source")])

    def test_their_lines_are_not_said_to_be_missing(self):
        self.sample(self.compile("gcc -O0 -g", "prog.c", STATICS)["first"].address + 16)
        self.tool("objcopy --discard-all --keep-section=.debug_* prog")
        self.assertNotIn("no debug information", self.gprof("--report=source prog").stderr)

    def test_in_stabs(self):
        program = Program([Function("a"), Function("b", binding="local"), Function("c")],
                          debug="stabs").build(self.dir)
        self.write("gmon.out", program.profile({"a": 100, "b": 200}))
        self.tool("objcopy --strip-symbol=b prog")
        self.assertEqual(self.seconds(), {"a": 1, "b": 2})

    def test_in_a_pe_file_whose_symbols_have_no_size(self):
        self.write("prog.c", STATICS)
        self.tool("clang --target=x86_64-w64-mingw32 -g -c prog.c")
        self.tool("ld -m i386pep -e main -o prog prog.o")
        symbols = tools.read_symbols(self.dir / "prog")
        self.sample(*(symbols[name].address + 8 for name in ("before", "first", "second")))
        self.tool("objcopy --strip-symbol=first --strip-symbol=second prog")
        self.assertEqual(self.seconds(), {"before": 1, "first": 1, "second": 1})


class Labels(NamesCase):
    def assemble(self, *labels, calls=""):
        """After a function without a size, 16 bytes and a second for each of LABELS."""
        link(self.dir, [f".globl f; .type f,@function\nf: {calls}\n" + "".join(
            f'.p2align 4\n"{label}": .rept 4; add $1,%ax; .endr\n' for label in labels)
            + ".globl last; last: ret"],
            f". = {TEXT_ADDRESS}; .text : {{ *(.text) }}")
        symbols = tools.read_symbols(self.dir / "prog")
        self.sample(*(symbols[label].address + 4 for label in labels))

    def test_those_of_nasm_and_mingw_cause_no_note(self):
        self.assemble("f.rows", "f.columns", calls="ret")
        self.assertEqual(self.seconds(), {"f": 2})
        self.assertEqual(self.gprof("-b -p prog").stderr, "")
        self.assemble("_fu0__cout", "__fu12___ZSt4cerr", calls="call _fu0__cout")
        self.assertEqual(self.seconds(), {"f": 2})

    def test_one_is_a_function_only_if_it_is_called(self):
        self.assemble("again", "helper", "done", calls="call helper")
        self.assertEqual(self.seconds(), {"f": 1, "helper": 2})
        self.assertEqual(self.seconds("--precise -D"), {"f": 3})

    def test_a_counted_call_makes_one_a_function(self):
        self.assemble("again", "callback", calls="call *%rax")
        self.sample(TEXT_ADDRESS + 20, TEXT_ADDRESS + 36,
                    arcs=[gmon.Arc(TEXT_ADDRESS + 2, TEXT_ADDRESS + 40, 3)])
        self.assertEqual(self.seconds(), {"f": 1, "callback": 1})


class NeverRan(NamesCase):
    def shares(self, flags="", attribute="", is_called=False, has_own_sample=False):
        """The seconds of a bin that holds the end of hot and the start of next."""
        symbols = self.compile(f"gcc -O0 -pg {flags}", "prog.c", f"""volatile int v;
            void hot (void) {{ v++; }}
            {attribute} void next (void) {{ v++; v++; v++; }}
            int main (void) {{ hot (); }}""")
        code = self.tool("objdump -d --no-show-raw-insn prog")
        called = [re.search(rf"<{name}>:(?s:.*?)call +(?!.*get_pc).*\n *(\w+):", code)[1]
                  for name in ("hot", "next")[:1 + is_called]]
        low = symbols["next"].address - 1
        self.write("gmon.out", gmon.tagged([
            gmon.Histogram(low, low + 32, [100] + [0] * 14 + [has_own_sample]),
            *(gmon.Arc(symbols["main"].address + 16, int(to, 16), 9) for to in called)]))
        return self.seconds("--precise --load-bias=0")

    def test_it_gets_no_share_of_a_bin(self):
        for flags in ("-fpie -pie", "-fno-pie -no-pie", "-static", "-mfentry"):
            self.assertEqual(self.shares(flags), {"hot": 1}, flags)

    def test_any_sign_of_life_keeps_the_share(self):
        self.assertEqual(self.shares(is_called=True), {"hot": 0.5, "next": 0.5})
        self.assertEqual(self.shares(has_own_sample=True), {"hot": 0.5, "next": 0.51})

    def test_one_that_counts_no_calls_may_have_run(self):
        self.assertEqual(self.shares(attribute="__attribute__ ((no_instrument_function))"),
                         {"hot": 0.5, "next": 0.5})


class Rust(NamesCase):
    def test_hashes_do_not_split_a_diff(self):
        for side, marks, crate in (("old", ("0123456789abcdef", "1123456789abcdef"), "s1aB_"),
                                   ("prog", ("fedcba9876543210", "eedcba9876543210"), "s9zY_")):
            samples = {rust_symbol("app", "sum", mark=marks[0]): 100,
                       rust_symbol("app", "sum", mark=marks[1]) + ".llvm.77": 200,
                       f"_RNvC{crate}3app4scan": 400}
            program = Program([Function(name) for name in samples]).build(self.dir, side)
            self.write(f"{side}.out", program.profile(samples))
        text = self.gprof(
            "--report=diff --base-image=old --base-profile=old.out prog prog.out").stdout
        self.assertRegex(text, r"3\.00 +3\.00 .*app::sum\n")
        self.assertRegex(text, r"4\.00 +4\.00 .*app::scan\n")

    def test_short_names_are_well_formed(self):
        long = "some::rather::long::path::to::a::Type"
        for symbol, short in (
                (rust_symbol("std", "rustc_entry", f"<impl map::HashMap<{long},{long}>>",
                             "rustc_entry"), "map::HashMap<...>::rustc_entry"),
                (rust_symbol(f"<vec::Vec<{long}> as {long}>", "extend"), "vec::Vec<...>::extend"),
                (rust_symbol(f"<&[{long}] as fmt::Debug>", "fmt"), "fmt::Debug::fmt"),
                (rust_symbol("core", "slice", f"<impl [{long}]>", "sort"), "core::slice::sort"),
                ("_RINvNtNtC4core5slice25sort_unstable_by_keys_too9quicksortmE",
                 "...::quicksort")):
            self.build({symbol: 100})
            self.assertRegex(self.gprof("--report=source -w40 prog").stdout,
                             f"\n== {re.escape(short)}\n")
