"""Standard output and exit status equal those of the installed GNU gprof.

GPROF2_TEST_REFERENCE names another gprof.  Nothing here depends on the points
in which 2.40 differs from 2.46.1.
"""

import os

from fixtures.compiled import Compiled
from support import case, gmon, graphs, tools
from support.program import Function, Program

COMPILED_OPTIONS = ("", "-l", "-l -z -L", "-a -T", "-A", "-l -A -x", "-C", "-r", "--no-demangle",
                    "--inline-file-names")

FLAGS = ("-a -c -D -l -l -l -L -T -x -z -z --inline-file-names -p -q -P -Q -A -C -r -i -B "
         "-w30 -w132 -m3 -t2").split()
SYMSPEC_OPTIONS = "-p -P -q -Q -A -J -C -Z -n -N -e -E -f -F".split()
ARC_OPTIONS = ("-k", "-k", "-q", "-Q")


def random_symspec(rng, program):
    function = rng.choice([f for f in program.functions.values() if f.file])
    file = os.path.basename(function.file)
    line = function.line + rng.randrange(function.lines)
    return rng.choice([function.name] * 4 + [file, f"{file}:{function.name}", f"{file}:{line}",
                                             str(line), "absent"])


def random_options(rng, program):
    options = rng.sample(FLAGS, rng.randint(0, 4))
    for _ in range(rng.choice((0, 0, 1, 1, 2, 3))):
        if rng.random() < 0.75:
            options.append(rng.choice(SYMSPEC_OPTIONS) + random_symspec(rng, program))
        else:
            options.append(f"{rng.choice(ARC_OPTIONS)}{random_symspec(rng, program)}"
                           f"/{random_symspec(rng, program)}")
    if "-r" in options and any("/" in option for option in options):
        options.remove("-r")  # GNU gprof would list functions twice
    rng.shuffle(options)
    return options


def random_profile(rng, program, **fields):
    records = program.records(graphs.random_samples(rng, program),
                              graphs.random_calls(rng, program), **fields)
    if rng.random() < 0.3:
        records.append(gmon.Blocks({address: rng.randint(0, 5)
                                    for address in graphs.random_samples(rng, program)}))
    return gmon.tagged(records, program.layout)


class ReferenceCase(case.Case):
    uncompared = most_uncompared = 0

    def setUp(self):
        super().setUp()
        self.reference = os.path.abspath(
            tools.require(os.environ.get("GPROF2_TEST_REFERENCE", "gprof")))
        if not tools.run([self.reference, "--version"]).startswith("GNU gprof "):
            self.skipTest(f"{self.reference} is not GNU gprof")

    def compare(self, arguments):
        arguments = ["-b", *case.words(arguments)]
        theirs = case.run([self.reference, *arguments], self.dir, limit=1 << 20)
        if theirs.status < 0 and "-r" in arguments:
            # It prints without end on some graphs.
            self.uncompared += 1
            self.assertLessEqual(self.uncompared, self.most_uncompared, "GNU gprof fails too often")
            self.gprof(arguments)
            return
        ours = self.gprof(arguments, status=theirs.status)
        self.assertEqual(theirs.stdout, ours.stdout, " ".join(arguments))


class RandomGraphs(ReferenceCase):
    most_uncompared = 2

    def test_random_graphs_and_options(self):
        for seed, rng in graphs.rounds(60):
            self.most_uncompared += 0.1  # of its five command lines
            program = graphs.random_program(rng).build(self.dir)
            fields = {"bins": rng.choice((None, None, rng.randint(3, 200))),
                      "rate": rng.choice((100, 100, 1, 1024))}
            files = ["first.out", "second.out"][:rng.choice((1, 1, 2))]
            for name in files:
                self.write(name, random_profile(rng, program, **fields))
            for options in ([], *(random_options(rng, program) for _ in range(4))):
                with self.subTest(seed=seed, options=options):
                    self.compare([*options, "prog", *files])


class Consumers(ReferenceCase):
    def test_gprof2dot_draws_the_same_graph_from_the_full_report(self):
        draw = [tools.require("gprof2dot"), "-n0", "-e0"]
        Compiled(self.dir, "gcc -O0 -gdwarf-4", "calls.c", "other.c").write_even_profile()
        ours, theirs = (case.run(draw, self.dir, stdin=report.stdout.encode()).stdout for report in
                        (self.gprof("prog"), case.run([self.reference, "prog"], self.dir)))
        self.assertIn(" -> ", ours)
        self.assertEqual(ours, theirs)


class Demangling(ReferenceCase):
    def test_each_style(self):
        names = ["_ZN3Box4areaEv", "_ZN3BoxIiEltERKS0_.constprop.0", "_Znot_mangled",
                 "_ZN3net4send17h0123456789abcdefE", "_RNvC3net4recv", "_ada_main", "net__close"]
        program = Program(list(map(Function, names))).build(self.dir)
        self.write("gmon.out", program.profile(dict.fromkeys(names, 1)))
        for style in ("auto", "gnu-v3", "rust", "dlang", "gnat", "java", "none"):
            with self.subTest(style):
                self.compare(f"--demangle={style} prog")


class CompiledPrograms(ReferenceCase):
    def check(self, command, sources=("calls.c", "other.c"), option_sets=COMPILED_OPTIONS):
        Compiled(self.dir, command, *sources).write_even_profile()
        for options in option_sets:
            with self.subTest(options):
                self.compare(f"{options} prog")

    def test_gcc_unoptimised(self):
        self.check("gcc -O0 -gdwarf-4")

    def test_gcc_optimised(self):
        self.check("gcc -O2 -gdwarf-4 -no-pie")

    def test_gcc_dwarf_2(self):
        self.check("gcc -O1 -gdwarf-2")

    def test_gcc_dwarf_5_without_header_code(self):
        self.check("gcc -O0 -gdwarf-5", ["sites.c"])

    def test_gcc_64_bit_dwarf(self):
        self.check("gcc -O0 -gdwarf-4 -gdwarf64")

    def test_gcc_stabs(self):
        self.check("gcc -O0 -gstabs")

    def test_gcc_optimised_stabs(self):
        self.check("gcc -O2 -gstabs")

    def test_gcc_without_debug_information(self):
        self.check("gcc -O2")

    def test_clang(self):
        self.check("clang -O1 -gdwarf-4")

    def test_cxx(self):
        self.check("g++ -O0 -gdwarf-4", ["shapes.cc"], ["", "-z", "--no-demangle", "-A", "-C"])

    def test_fortran(self):
        self.check("gfortran -O0 -gdwarf-4", ["solver.f90"], ["", "-z", "-A", "-C"])

    def test_real_run(self):
        self.tool([Compiled(self.dir, "gcc -O0 -gdwarf-4", "calls.c", "other.c").path])
        self.compare("prog")
        self.compare("-l prog")
        self.assertEqual(self.gprof("-b -p prog").flat.calls["pong"], 400)

    def test_gnu_gprof_reads_our_sum(self):
        Compiled(self.dir, "gcc -O0 -gdwarf-4", "calls.c", "other.c").write_even_profile()
        self.gprof("-s prog gmon.out gmon.out")
        self.assertEqual(tools.run([self.reference, "-b", "-p", "prog", "gmon.sum"], self.dir),
                         self.gprof("-b -p prog gmon.out gmon.out").stdout)
