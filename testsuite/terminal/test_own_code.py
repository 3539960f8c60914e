"""The user's code and library code are told apart, wherever the compiler put them."""

import re
import textwrap

from fixtures.compiled import Compiled
from support.case import Case
from terminal.reading import section

LAMBDA = """#include <functional>
volatile double sink;
__attribute__ ((noinline)) void run (const std::function<void (int)> &f) { f (9); f (7); }
int main () {
  run ([] (int k) {
    for (int i = 0; i < k; i++) sink = sink / 3;
  });
}
"""

# The call and the comparison share line 4.
SORT = """#include <algorithm>
int v[1000];
int main () {
  std::sort (v, v + 1000, [] (int a, int b) { return a % 77 < b % 77; });
}
"""

LIBRARY_LINES = "Library code, inlined or called, by your own line"


class OwnCode(Case):
    def compile(self, text):
        self.write("own.cc", text)
        return Compiled(self.dir, "g++ -g -O2", "own.cc")

    def addresses(self, program, function, place):
        """The instructions of FUNCTION whose innermost line is at PLACE."""
        addresses = [i.address for i in program.code if i.function == function]
        lines = self.tool(["addr2line", "-e", "prog", *map(hex, addresses)]).splitlines()
        return [address for address, line in zip(addresses, lines) if place in line]

    def summary(self):
        return self.gprof("--report=summary -w200 prog").stdout

    def test_a_lambda_in_an_invoker_is_the_users(self):
        program = self.compile(LAMBDA)
        invoker = program.find(".*_M_invoke.*")
        division = next(i.address for i in program.code
                        if i.function == invoker and "divsd" in i.text)
        program.write_profile({division + 2: 100}, [program.arc(
            program.find("_Z3run.*"), invoker, 1, through=r"call.*\(%r[^i]")])
        text = self.summary()
        self.assertEqual(section(text, "Hottest lines")[0][-2:],
                         ["own.cc:6", "main::{lambda(int)#1}"])
        self.assertNotIn(LIBRARY_LINES, text)
        self.assertRegex(self.gprof("--report=source -pmain prog").stdout, r" 6 +> .*sink / 3")

    def test_a_row_names_the_function_that_holds_the_call(self):
        program = self.compile(SORT)
        loop = program.find(".*introsort_loop.*")
        own, library = (self.addresses(program, loop, place) for place in ("own.cc", "stl_"))
        program.write_profile({**dict.fromkeys(own, 10), **dict.fromkeys(library, 10)},
                              [program.arc("main", loop, 1)])
        row, = section(self.summary(), LIBRARY_LINES)
        self.assertEqual((row[2], row[-1]), ("own.cc:4", "main"))

    def test_a_lambda_is_listed_without_the_library_around_it(self):
        program = self.compile(SORT)
        loop = program.find(".*introsort_loop.*")
        own, library = (self.addresses(program, loop, place) for place in ("own.cc", "stl_"))
        program.write_profile({**dict.fromkeys(own, 10), **dict.fromkeys(library, 10)},
                              [program.arc("main", loop, 1)])
        text = self.gprof("--report=source prog").stdout
        listing, = (part for part in text.split("\n\n") if "== std::__introsort_loop" in part)
        self.assertIn(": inlined main::{lambda(int, int)#1}\n", listing)
        self.assertLessEqual(set(re.findall(r"(\d+) +[|>] ", listing)), set("2345"))
        self.assertRegex(listing, r"% +\+ library code$")

    def test_whose_files(self):
        for path, is_library in (("/rust/deps/hashbrown-0.15.2/src/map.rs", True),
                                 ("/rustc/0123abcd/library/core/src/ptr.rs", True),
                                 ("/home/u/.cargo/registry/src/index/rand/src/lib.rs", True),
                                 ("/usr/x86_64-w64-mingw32/include/math.h", True),
                                 ("/home/u/rust/deps/own.rs", False),
                                 ("/usr/src/app/main.c", False)):
            self.write("prog.c", f"""void callee (void);
                int main (void) {{ callee (); }}
                #line 1 "{path}"
                volatile int v; void callee (void) {{ v++; v++; v++; }}""")
            program = Compiled(self.dir, "gcc -g -O0", "prog.c")
            program.write_profile({"callee": 100}, [program.arc("main", "callee", 1)])
            self.assertEqual(LIBRARY_LINES in self.summary(), is_library, path)


class Order(Case):
    """A library's function is the hottest, and one line of the user's asked for all of it."""

    def setUp(self):
        super().setUp()
        self.write("include/c++/far.h", "volatile int v;\nvoid far (void) { v++; v++; v++; }\n")
        self.write("own.c", textwrap.dedent("""\
            #include "include/c++/far.h"
            static inline __attribute__ ((always_inline)) void scale (void)
            {
              v *= 77777;
            }
            void near (void)
            {
              scale ();
            }
            void asker (void) { far (); }
            int main (void) { asker (); near (); }
            """))
        program = Compiled(self.dir, "gcc -g -O0", "own.c")
        product = next(i.address for i in program.code if "imul" in i.text and i.function == "near")
        program.write_profile({"far": 300, product + 2: 100}, [
            program.arc("main", "asker", 1), program.arc("asker", "far", 1),
            program.arc("main", "near", 1)])

    def source(self, options=""):
        return self.gprof(f"--report=source {options} prog").stdout

    def listed(self, options=""):
        return re.findall(r"^== (\S+)", self.source(options), re.M)

    def test_the_users_lines_lead(self):
        text = self.source()
        self.assertTrue(text.split("\n\n")[1].startswith(LIBRARY_LINES), text)
        self.assertRegex(self.gprof("--report=summary prog").stdout,
                         f"(?s){LIBRARY_LINES}.*Hottest lines")
        self.assertEqual(self.listed(), ["asker", "near", "main"])
        self.assertRegex(text, r"3\.00 +1 +10 +> +void asker")
        self.assertEqual(section(text, "Functions of libraries, or without lines"),
                         [["3.00", "0.17", "75.0%", "3.00", "1", "far"]])
        self.assertEqual(self.listed("-x"), ["own.c:", "far.h:"])

    def test_a_line_names_the_function_that_it_is_written_in(self):
        rows = section(self.gprof("--report=summary prog").stdout,
                       "Hottest lines")
        self.assertEqual(rows[1][3:], ["own.c:4", "scale", "(in", "near)"])

    def test_a_library_is_listed_when_asked_for(self):
        self.assertEqual(self.listed("-pfar"), ["far"])
        self.assertIn("far", self.listed("--asm"))
        self.assertEqual(self.listed("-Pown.c"), ["far"])

    def test_a_function_comes_before_what_it_inlined(self):
        self.assertEqual(re.findall(r"(\d+) +[|>] ", self.source("-pnear")), list("67892345"))
