"""Large inputs: no recursion as deep as the call graph, and no effect of threads."""

import re
import resource
import signal

from support import gmon, graphs, mishaps, tools
from support.case import Case
from support.program import TEXT_ADDRESS, Function, Program, link

DEPTH = 200000
DEFAULT_STACK = 8 << 20

# Preloaded, this reports the most threads that had been started and not yet joined.
# A sanitizer's own thread is never joined, and does not count.
THREAD_CENSUS = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#define NEXT(function) ((__typeof__ (&function))dlsym (RTLD_NEXT, #function))

static _Atomic int threads = 1, most = 1;

int pthread_create (pthread_t *thread, const pthread_attr_t *how, void *run (void *), void *data) {
  int count = ++threads;
  if (count > most)
    most = count;
  return NEXT (pthread_create) (thread, how, run, data);
}

int pthread_join (pthread_t thread, void **result) {
  int failure = NEXT (pthread_join) (thread, result);
  threads--;
  return failure;
}

__attribute__ ((destructor)) static void report (void) {
  fprintf (stderr, "most threads: %d\n", most - (threads - 1));
}
"""


def default_stack():
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if hard == resource.RLIM_INFINITY or hard >= DEFAULT_STACK:
        resource.setrlimit(resource.RLIMIT_STACK, (DEFAULT_STACK, hard))


class DeepGraphs(Case):
    def test_chain_and_ring(self):
        """Each function of 16 bytes calls the next, and only the last has samples."""
        link(self.dir, [f""".macro function
                            .globl f\\@; .type f\\@,@function; .size f\\@,16
                            f\\@: call .+16; .fill 11,1,0xc3
                            .endm
                            .rept {DEPTH}; function; .endr"""],
             f".text {TEXT_ADDRESS} : {{ *(.text) }} etext = .;")
        last = TEXT_ADDRESS + 16 * (DEPTH - 1)
        self.write("chain.out", gmon.tagged([
            gmon.histogram(TEXT_ADDRESS, last + 16, {last: 100}),
            *(gmon.Arc(start + 5, start + 16, 1) for start in range(TEXT_ADDRESS, last, 16))]))
        self.write("ring.out", gmon.tagged([gmon.Arc(last + 5, TEXT_ADDRESS + 16, 1)]))

        chain = self.gprof("-b -q prog chain.out", preexec_fn=default_stack).stdout
        self.assertEqual(chain.count("\n["), DEPTH)
        self.assertTrue(re.search(r"\n\[\d+\]? *100\.0 +0\.00 +1\.00 +f0 \[", chain))

        ring = self.gprof("-b -q prog chain.out ring.out", preexec_fn=default_stack).stdout
        self.assertTrue(re.search(rf" 1\+{DEPTH - 1} +<cycle 1 as a whole>", ring))


class ManySymspecs(Case):
    COUNT = 3000

    def setUp(self):
        super().setUp()
        self.names = [f"f{number}" for number in range(self.COUNT)]
        self.write("a.c", " ".join(f"void {name} (void) {{}}" for name in self.names))
        link(self.dir, ['.file 1 "a.c"\n' + "".join(
            f".globl {name}; .type {name},@function; .size {name},16\n"
            f"{name}: .loc 1 1\nnop; .fill 15,1,0xc3\n" for name in self.names)],
            f".text {TEXT_ADDRESS} : {{ *(.text) }} etext = .;")
        end = TEXT_ADDRESS + 16 * self.COUNT
        self.write("gmon.out", gmon.tagged([gmon.histogram(
            TEXT_ADDRESS, end, dict.fromkeys(range(TEXT_ADDRESS, end, 16), 1))]))

    def chosen(self, options):
        self.write("options", "\n".join(options))
        result = self.gprof("--report=source @options prog")
        self.assertNotIn("matches no", result.stderr)
        return result.stdout, set(re.findall(r"^== (\w+)", result.stdout, re.M))

    def test_each_chooses_its_function_of_a_shared_line(self):
        text, chosen = self.chosen(f"-p{name}" for name in self.names[::2])
        self.assertEqual(chosen, set(self.names[::2]))
        self.assertLess(len(text), 1000 * len(chosen), "each shows only the start of the line")

    def test_equal_ones_all_count_as_used(self):
        _, chosen = self.chosen(["-pa.c", "-pa.c:1", "-Pf0"] * self.COUNT)
        self.assertEqual(chosen, set(self.names[1:]))


class Jobs(Case):
    def setUp(self):
        super().setUp()
        _, rng = next(graphs.rounds(1))
        # Enough that every stage which can use threads does.
        names = [f"f{number}" for number in range(4500)]
        program = Program([Function(name, rng.sample(names, 2), work=6, file=f"u{number % 40}.c")
                           for number, name in enumerate(names)], "dwarf5").build(self.dir)
        self.write("gmon.out", program.profile(graphs.random_samples(rng, program),
                                               graphs.random_calls(rng, program)))

    def test_the_output_is_the_same_for_any_number(self):
        for options in ("-b -l", "-b -l --precise"):
            outputs = {self.gprof(f"{options} {jobs} prog").stdout
                       for jobs in ("", "--jobs=1", "--jobs=2", "--jobs=7", "--jobs=64")}
            self.assertEqual(len(outputs), 1, options)
            self.assertIn("(u39.c:", outputs.pop())

    def test_as_many_threads_as_jobs_and_no_more(self):
        self.write("census.c", THREAD_CENSUS)
        library = tools.compile_program(self.dir, "gcc -shared -fPIC", "census.c", output="c.so")
        preload = tools.preloading(library)
        for options in ("-b", "-b -l", "-b -l --precise", "--report=html"):
            for jobs in 1, 2:
                notes = self.gprof(f"{options} --jobs={jobs} prog", env=preload).stderr
                self.assertEqual(notes.splitlines()[-1], f"most threads: {jobs}", options)


class LongTables(Case):
    def test_a_signal_while_threads_write_leaves_no_temporary_file(self):
        functions = [Function(f"f{number}_{'x' * 1000}") for number in range(8000)]
        program = Program(functions).build(self.dir)
        self.write("gmon.out", program.profile({function.name: 1 for function in functions}))
        (self.dir / "tmp").mkdir()
        self.gprof("-b -p --jobs=3 prog", status=-signal.SIGTERM,
                   env={**mishaps.preload(self), "TMPDIR": str(self.dir / "tmp"),
                        "NO_TMPFILE": "1", "AT_UNLINK": str(int(signal.SIGTERM))})
        self.assertEqual(list((self.dir / "tmp").iterdir()), [])
