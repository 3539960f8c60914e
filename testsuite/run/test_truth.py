"""--run finds the time that gmon.out misses.  Each program spends a known CPU time."""

import json
import os
import re
import shutil
import signal
import subprocess

from run.sampling import PROGRAMS, RunCase, Stacks
from support import tools
from support.case import GPROF2, HANG_SECONDS, TESTSUITE
from terminal.reading import prose, section


class Truth(RunCase):
    def setUp(self):
        super().setUp()
        self.build_jobs()

    def test_the_costly_caller_of_a_helper(self):
        stacks = self.stacks("./jobs callers")
        self.assert_seconds(stacks.total("main", "costly_caller", "helper"), 0.4)
        self.assert_seconds(stacks.total("cheap_caller"), 0)
        self.assertEqual(self.result.stderr, "")

    def test_libm_and_a_library_of_its_own(self):
        stacks = self.stacks("./jobs libraries")
        self.assert_seconds(stacks.total("own_loop"), 0.09)
        self.assert_seconds(stacks.total("main", "use_libm"), 0.25)
        self.assert_seconds(stacks.total("main", "enter_library", "library_work"), 0.26)

    def test_a_function_with_two_versions_has_its_plain_name(self):
        """As pthread_create has.  The linker's hash decides which symbol comes first."""
        self.write("versions", "OLD { }; NEW { local: *_body; } OLD;")
        names = [f"step{number}" for number in range(6)]
        self.write("steps.c", "".join(
            f'void {name}_body (void (*work) (void)) {{ work (); }}\n'
            f'__asm__ (".symver {name}_body, {name}@OLD; .symver {name}_body, {name}@@NEW");\n'
            for name in names))
        self.write("main.c", '#include "spend.h"\nstatic void work (void) { spend (40); }\n'
                   + "".join(f"void {name} (void (*) (void));\n" for name in names)
                   + "int main (void) {" + "".join(f"{name} (work);" for name in names) + "}")
        tools.compile_program(self.dir, "gcc -fPIC -shared -Wl,--version-script=versions",
                              "steps.c", output="steps.so")
        tools.compile_program(self.dir, "gcc", "main.c", "./steps.so", f"-I{PROGRAMS}")
        stacks = self.stacks("./prog")
        self.assert_seconds(sum(stacks.total(name) for name in names), 0.24)
        self.assertNotIn("@OLD", (self.dir / "folded").read_text())

    def test_the_summary_names_inlined_functions(self):
        self.build(TESTSUITE.parent / "demo/table.c")
        text = self.gprof("--run ./table").stdout
        for heading in "Functions by total", "Your own lines":
            names = [row[-3:] for row in section(text, heading)]
            for name in "fill_table", "count_squares":
                self.assertIn([name, "(in", "main)"], names)

    def test_forked_workers(self):
        stacks = self.stacks("./jobs workers")
        self.assert_seconds(stacks.total("set_up"), 0.1)
        self.assert_seconds(stacks.total("main", "handle"), 0.45)

    def test_threads_that_block_every_signal(self):
        stacks = self.stacks("./jobs blocked-threads")
        self.assert_seconds(stacks.total("set_up"), 0.1)
        self.assert_seconds(stacks.total("handle"), 0.45)
        chosen = self.stacks("./jobs blocked-threads", "--thread=worker")
        self.assert_seconds(chosen.total(), 0.45)

    def test_threads_that_are_shorter_than_a_tick(self):
        self.assertGreater(self.stacks("./jobs brief-threads").total("brief_task"), 0.25)

    def test_the_destructor_of_a_threads_data(self):
        self.assert_seconds(self.stacks("./jobs thread-destructor").total("release_cache"), 0.15)
        self.assertEqual(self.result.stderr, "")

    def test_eighty_threads(self):
        self.assert_seconds(self.stacks("./jobs crowd").total("member_of_crowd"), 0.96)

    def end_server(self, number, is_for_gprof2):
        def heed_signals():
            """nohup and a shell's & leave these ignored."""
            for inherited in signal.SIGINT, signal.SIGHUP:
                signal.signal(inherited, signal.SIG_DFL)

        with subprocess.Popen([GPROF2, "--report=folded", "--repeat=3", "--run", "./jobs",
                               "server"], cwd=self.dir, stdout=subprocess.PIPE, text=True,
                              stderr=subprocess.PIPE, preexec_fn=heed_signals) as gprof2:
            server = int(gprof2.stdout.readline())
            os.kill(gprof2.pid if is_for_gprof2 else server, number)
            try:
                report, notes = gprof2.communicate(timeout=HANG_SECONDS)
            except subprocess.TimeoutExpired:
                os.kill(server, signal.SIGKILL)
                raise
        self.assertEqual(gprof2.returncode, 128 + number)
        self.assert_seconds(Stacks(report).total("main", "handle"), 0.3)
        self.assert_mentions(notes, f"ended by signal {number:d}", "stopped after run 1 of 3")

    def test_a_server_that_is_killed(self):
        self.end_server(signal.SIGKILL, False)

    def test_a_server_that_is_ended_through_gprof2(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with self.subTest(signal=number):
                self.end_server(number, True)

    def test_a_crash(self):
        stacks = self.stacks("./jobs crash", status=128 + signal.SIGSEGV)
        self.assert_seconds(stacks.total("handle"), 0.15)

    def test_a_slowdown_in_memcpy_fails_the_gate(self):
        self.gprof("--save=base.data --repeat=3 --run ./jobs copier", env={"COPY": "50"})
        gate = "--base-profile=base.data --per-run --fail-above=30 --repeat=3 --run ./jobs copier"
        self.assertIn("FAIL", self.gprof(gate, env={"COPY": "155"}, status=3).stdout)
        self.assertIn("PASS", self.gprof(gate, env={"COPY": "50"}).stdout)
        self.assertIn("FAIL: the total of copy_blocks",
                      self.gprof(f"-pcopy_blocks {gate}", env={"COPY": "300"}, status=3).stdout)

    def test_the_kernel_is_charged_to_the_call(self):
        stacks = self.stacks("./jobs kernel")
        self.assert_seconds(stacks.total("main", "ask_kernel"), 0.3)
        self.assert_seconds(stacks.total("set_up"), 0.1)

    def test_libraries_that_come_and_go(self):
        for name in "one", "two":
            self.build("plugin.c", f"-fPIC -shared -DWORK=work_{name}", f"{name}.so")
        stacks = self.stacks("./jobs plugins", status=128 + signal.SIGKILL)
        self.assert_seconds(stacks.total("main", "work_one"), 0.1)
        self.assert_seconds(stacks.total("main", "work_two"), 0.2)

    def test_more_libraries_than_the_channel_has_slots(self):
        self.build("plugin.c", "-fPIC -shared -DWORK=work_last", "1499.so")
        self.build("plugin.c", "-fPIC -shared -s", "0.so")
        for number in range(1, 1499):
            shutil.copy(self.dir / "0.so", self.dir / f"{number}.so")
        self.assert_seconds(self.stacks("./jobs many-plugins").total("main", "work_last"), 0.2)

    def test_a_pipeline_with_a_cleared_environment(self):
        stacks = self.stacks(["sh", "-c", "./jobs handle | env -i ./jobs handle"])
        self.assert_seconds(stacks.total("main", "handle"), 0.3)

    def test_a_deep_stack(self):
        self.assert_seconds(self.stacks("./jobs deep").total("main", "deep", "handle"), 0.15)

    def test_a_stack_that_is_too_deep_is_owned_up_to(self):
        self.assertIn("stacks were deeper than the sampler copies",
                      prose(self.gprof("--run ./jobs too-deep").stdout))

    def test_a_coroutine_on_a_small_stack(self):
        self.assert_seconds(self.stacks("./jobs coroutine").total("costly_caller", "helper"), 0.4)

    def test_a_handler_on_a_higher_stack_gets_no_invented_callers(self):
        stacks = self.stacks("./jobs handler-above")
        self.assert_seconds(stacks.total("handle_signal", "handle"), 0.15)
        self.assertLess(max(len(frames) for frames, _ in stacks.stacks), 30)
        self.assertIn("went on in another stack", self.result.stderr)

    def test_a_handler_that_has_not_begun_takes_no_time(self):
        stacks = self.stacks("./jobs signal-with-tick")
        self.assert_seconds(stacks.total("main", "take_signal_with_tick"), 0.15)
        self.assertEqual(stacks.total("ignore_signal"), 0)

    def test_the_account_closes(self):
        text = self.gprof("--run ./jobs workers").stdout
        sampled, measured = (float(re.search(rf"([\d.]+) +[\d.]+% += {title}", text)[1])
                             for title in ("total sampled", "CPU time"))
        self.assert_seconds(measured, 0.55)
        self.assertAlmostEqual(sampled, measured, delta=0.03)

    def test_time_that_is_in_no_sample_is_owned_up_to_in_every_report(self):
        for options in "", "-b -q", "--report=folded":
            result = self.gprof(f"{options} --run ./jobs unseen-thread")
            self.assertRegex(prose(result.stdout + result.stderr),
                             r"0\.1\d of 0\.\d\d CPU seconds are in no sample")

    def test_waiting_is_pointed_out(self):
        self.assertIn("spent waiting", self.gprof("--run ./jobs sleeper").stdout)

    def test_repeats_add_up(self):
        self.assert_seconds(self.stacks("./jobs handle", "--repeat=3").total("handle"), 0.45)

    def test_too_few_samples_say_how_many_runs_would_do(self):
        for options in "", "--thread=jobs":
            text = prose(self.gprof(f"{options} --repeat=2 --run sh -c 'exec ./jobs sleeper'")
                         .stdout)
            samples, runs = map(int, re.search(r"Too few samples \((\d+)\).*? --repeat=(\d+)",
                                               text).groups())
            self.assertEqual(runs, -(-200 // samples))


class Counts(RunCase):
    def calls(self, arguments):
        self.result = self.gprof(f"--report=json {arguments}")
        report = json.loads(self.result.stdout)
        return {function["name"]: function["calls"] for function in report["functions"]}

    def test_a_pg_build_adds_its_counts_and_writes_its_file(self):
        self.build_jobs("-pg")
        self.assertEqual(self.calls("--repeat=2 --run ./jobs callers")["helper"], 2002)
        self.assertEqual(self.calls("jobs gmon.out")["helper"], 1001)

    def test_a_child_does_not_repeat_its_parent(self):
        self.build_jobs("-pg")
        calls = self.calls("--run ./jobs workers")
        # One of the three workers ends by _exit, which writes no counts.
        self.assertEqual((calls["set_up"], calls["handle"]), (1, 2))
        self.assertIn("the call counts of 1 process are missing", self.result.stderr)

    def test_children_without_a_sample_are_among_the_uncounted(self):
        self.build_jobs("-pg")
        self.calls("--run ./jobs brief-workers")
        self.assertIn("the call counts of 20 processes are missing", self.result.stderr)

    def test_its_files_of_counts_are_not_shown_as_profiles(self):
        self.build_jobs("-pg")
        result = self.gprof("--repeat=3 --run ./jobs handle")
        self.assertIn("samples, from 3 runs", prose(result.stdout))
        self.assertNotIn("gprof2-", result.stdout.replace(str(self.dir), ""))
        self.assertEqual(result.stderr, "")

    def test_the_counts_of_a_second_program_are_owned_up_to(self):
        self.build_jobs("-pg")
        self.build("manners.c", "-pg")
        self.assertEqual(self.calls("--run sh -c './jobs handle; ./manners errno'")["handle"], 1)
        self.assertIn("manners: its call counts are left out", self.result.stderr)

    def test_a_program_that_is_gone_costs_only_the_counts(self):
        self.build_jobs("-pg")
        result = self.gprof("--run sh -c './jobs handle; rm jobs'")
        self.assertIn("Account", result.stdout)
        self.assert_mentions(result.stderr, "note: .*jobs: .*the report has no call counts")

    def test_a_stale_file_is_not_taken(self):
        self.build_jobs("-pg")
        self.tool("./jobs callers")
        result = self.gprof("-b -p --run ./jobs crash", status=128 + signal.SIGSEGV)
        self.assertIn("handle", result.stdout)
        self.assertNotIn("cheap_caller", result.stdout)

    def test_nothing_is_left_behind(self):
        self.build_jobs("-pg")
        (self.dir / "tmp").mkdir()
        result = self.gprof("-b -p --run sh -c './jobs handle'",
                            env={"TMPDIR": str(self.dir / "tmp")})
        self.assertRegex(result.stdout, r"(?m) 1 .* handle$")
        self.assertEqual(list((self.dir / "tmp").iterdir()), [])
