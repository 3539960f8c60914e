"""What gmon.out could not hold is said, in every layout, and only when it is so."""

import dataclasses

from fixtures.compiled import Compiled
from support import case, gmon, tools
from support.case import Case
from support.program import Function, Program

MISMATCH = "rebuilt|another program"
LAYOUTS = ("-b", "-b -p --precise", "-b -l", "-A", *(f"--report={report}" for report in (
    "source", "json", "callgrind", "pprof", "dot", "html", "folded")))

HABITS = """
#include <pthread.h>
#include <signal.h>
#include <unistd.h>
volatile int sink;
void *work (void *unused) { sink++; return 0; }
__attribute__ ((noinline)) void risky (void) { pthread_t thread; sigset_t set; %s; sink++; }
int main (int count, char **words) { work (0); if (count > 1) risky (); return 0; }
"""
START = "pthread_create (&thread, 0, work, 0); pthread_join (thread, 0)"


class RunCase(Case):
    def execute(self, *arguments, **env):
        self.assertEqual(case.run(["./prog", *arguments], self.dir, env).status, 0)

    def notes(self, arguments="prog"):
        return self.gprof(f"-b --precise {arguments}").stderr


class ThreadsAndForks(RunCase):
    def build(self, body, flags=""):
        self.write("prog.c", HABITS % body)
        tools.compile_program(self.dir, f"gcc -g -pg -pthread {flags}", "prog.c")

    def test_only_if_the_function_that_starts_them_ran(self):
        for flags in "-O0", "-O2 -fno-plt", "-static", "-fno-pie -no-pie -fno-plt":
            for body, warning in ((START, "risky calls pthread_create"),
                                  ("if (!fork ()) _exit (0)", "risky calls fork")):
                with self.subTest(flags, body=body):
                    self.build(body, flags)
                    self.execute()
                    self.assertNotRegex(self.notes(), "thread|fork")
                    self.execute("risky")
                    self.assertIn(warning, self.notes())

    def test_in_every_layout_and_once(self):
        self.build(START)
        self.execute("risky")
        for layout in LAYOUTS:
            with self.subTest(layout):
                self.assertEqual(self.gprof(f"{layout} prog").stderr.count("start threads"), 1)
        summary = self.gprof("--report=summary prog")
        self.assertEqual((summary.stdout + summary.stderr).count("start threads"), 1)

    def test_runtimes_that_start_them(self):
        for name, command, source, shown in (
                ("a.cc", "g++", "#include <thread>\nint main () { std::thread ([] {}).join (); }",
                 "std::thread"),
                ("a.c", "gcc -fopenmp",
                 "void f () {} int main () { f ();\n#pragma omp parallel\nf (); }", "OpenMP")):
            with self.subTest(shown):
                self.write(name, source)
                tools.compile_program(self.dir, f"{command} -pg -pthread", name)
                self.execute()
                self.assertIn(f"calls {shown}", self.notes())

    def synthetic_notes(self, *functions):
        program = Program([*functions, Function("hot")]).build(self.dir)
        self.write("gmon.out", program.profile({"hot": 100}, {("main", "hot"): 1}))
        return self.notes()

    def test_through_a_helper_without_pg(self):
        rest = Function("main", ["hot", "spawn"]), Function("pthread_create", counted=False)
        self.assertIn("start threads", self.synthetic_notes(
            *rest, Function("spawn", ["pthread_create"], counted=False)))
        self.assertEqual(self.synthetic_notes(*rest, Function("spawn", ["pthread_create"])), "")

    def test_by_a_weak_alias(self):
        self.write("libc.c", "int make_child (void) { return 1; }\n"
                             'int fork (void) __attribute__ ((weak, alias ("make_child")));')
        self.tool("gcc -c libc.c")
        self.build("if (!fork ()) _exit (0)", "libc.o")
        self.execute("risky")
        self.assertIn("risky calls fork", self.notes())

    def test_through_a_slot_of_the_programs_own_as_in_rust(self):
        for symbol in ("_RNvMs0_NtNtNtCs1_3std3sys6thread4unixNtB5_6Thread3new",
                       "_ZN3std3sys6thread4unix6Thread3new17h0123456789abcdefE"):
            with self.subTest(symbol):
                self.write("std.c", f"void {symbol} (void) {{}}")
                self.tool("gcc -c std.c")
                self.build(f"void {symbol} (void); {symbol} ()",
                           "-fPIC -pie -fno-plt -Wa,-mrelax-relocations=no std.o")
                self.execute()
                self.assertNotIn("thread", self.notes())
                self.execute("risky")
                self.assertIn("risky calls std::thread", self.notes())

    def test_a_namesake_of_the_programs_own(self):
        self.assertEqual(self.synthetic_notes(Function("main", ["hot", "daemon"]),
                                              Function("daemon")), "")

    def test_other_targets(self):
        for target, linker, callee, source in (
                ("aarch64-linux-gnu", "ld.lld", "fork", "int fork (void) { return 0; }"
                 "int main (void) { return fork (); }"),
                ("x86_64-w64-mingw32", "ld -m i386pep", "CreateThread",
                 "int (*__imp_CreateThread) (void); void __main (void) {}"
                 "int main (void) { return __imp_CreateThread (); }")):
            with self.subTest(target):
                self.write("a.c", source)
                self.tool(f"clang --target={target} -c a.c")
                self.tool(f"{linker} -e main -o prog.exe a.o")
                main = tools.read_symbols(self.dir / "prog.exe")["main"].address
                self.write("gmon.out", gmon.tagged([
                    gmon.histogram(main, main + 16, {main: 9}), gmon.Arc(main + 4, main, 1)]))
                self.assertIn(f"main calls {callee}", self.notes("prog.exe"))


class NoSamples(Case):
    def cause(self, callee, calls=1):
        program = Program([Function("main", ["hot", callee]), Function("hot"),
                           Function(callee, counted=False)]).build(self.dir)
        self.write("gmon.out", program.profile({}, {("main", "hot"): calls}))
        note, = self.gprof("-b prog").stderr.splitlines()
        self.assertIn("--run", note)
        return note

    def test_a_child(self):
        self.assertRegex(self.cause("daemon"), "main calls daemon.*child of fork")

    def test_blocked_signals(self):
        self.assertRegex(self.cause("pthread_sigmask"), "main calls pthread_sigmask.*SIGPROF")

    def test_a_run_of_many_calls_was_not_short(self):
        self.assertIn("too short", self.cause("puts"))
        self.assertNotIn("too short", self.cause("puts", calls=10**9))

    def test_a_library_whose_program_took_the_timer(self):
        program = Program([Function("hot")]).build(self.dir)
        self.write("gmon.out", gmon.ld_profile(program.records({})))
        self.assertIn("built with -pg", self.gprof("-b prog").stderr)


class FreshProfiles(RunCase):
    def test_a_library_built_with_pg(self):
        self.write("part.c", "void part (void) {}")
        tools.compile_program(self.dir, "gcc -pg -shared -fPIC", "part.c", output="libpart.so")
        for flags in "-pie -fpie", "-no-pie":
            for body in "part (); part ();", "own (); part (); part ();":
                with self.subTest(flags, body=body):
                    self.write("a.c", "void part (void); void own (void) {}\n"
                                      f"int main (void) {{ {body} }}")
                    tools.compile_program(self.dir, f"gcc -pg {flags}", "a.c", "libpart.so")
                    self.execute(LD_LIBRARY_PATH=".")
                    self.assertIn("2 of its calls went into a shared library", self.notes())
                    self.assertNotRegex(self.notes(), MISMATCH)

    def test_local_symbols_discarded(self):
        Compiled(self.dir, "gcc -O0 -Wl,-x", "calls.c", "other.c")
        self.execute()
        self.assertNotRegex(self.notes(), MISMATCH)


class OldGlibc(RunCase):
    """Before 2.35, the histogram started at _start."""

    def profile(self, flags, sources=("calls.c", "other.c")):
        program = Compiled(self.dir, f"gcc -g -fno-inline {flags}", *sources)
        program.low = program.symbols["_start"].address & ~3
        program.write_profile({"ping": 100}, [program.arc("ping", "pong", 9, "(call|jmp).*<pong>")])

    def test_a_fresh_profile(self):
        self.profile("-O0")
        self.assertEqual(self.notes(), "")

    def test_a_stale_profile_whether_or_not_the_start_moved(self):
        for old, new in ("-O0", "-O1"), ("-O0", "-O2"), ("-O2", "-O0"):
            with self.subTest(old=old, new=new):
                self.profile(old)
                self.assertNotRegex(self.notes(), MISMATCH)
                Compiled(self.dir, f"gcc -g {new}", "calls.c", "other.c")
                self.assertRegex(self.notes(), MISMATCH)

    def test_main_below_the_start(self):
        self.profile("-O2")
        self.assertRegex(self.notes(), "2.35.* main")
        self.profile("-O2 -fno-reorder-functions")
        self.assertEqual(self.notes(), "")


class Damage(Case):
    def test_either_end_of_the_range(self):
        program = Compiled(self.dir, "gcc -g -no-pie", "calls.c", "other.c")
        right = gmon.glibc_histogram(program.low, program.high, {program.middle("ping"): 50})
        for change in {"high": right.high + (1 << 24)}, {"low": right.low - 256}:
            with self.subTest(change):
                self.write("gmon.out", gmon.tagged([dataclasses.replace(right, **change)]))
                self.assertIn("seems damaged", self.gprof("-b -p prog").stderr)
