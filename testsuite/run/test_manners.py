"""Under --run a program behaves as it does alone, or is refused with the cause."""

import fcntl
import os
import shutil
import signal
import subprocess
import termios
from pathlib import Path

from run.sampling import RunCase, Stacks
from support import tools
from support.case import GPROF2, run
from terminal.reading import prose

NOBODY = 65534


class Manners(RunCase):
    def setUp(self):
        super().setUp()
        self.build("manners.c")

    def test_scenes_that_check_themselves(self):
        for scene in "errno signals close small-stack signal-stacks cancel".split():
            with self.subTest(scene):
                self.assert_seconds(self.stacks(f"./manners {scene}").total("work"), 0.1)
                self.assertRegex(self.result.stderr, r"\A(.* in another stack.*\n)?\Z"
                                 if scene == "signal-stacks" else r"\A\Z")

    def test_no_tick_interrupts_a_wait(self):
        """On a busy machine the short waits may meet no tick, and leave their time to work."""
        self.assert_seconds(self.stacks("./manners wait").total("main"), 0.15)
        self.assertEqual(self.result.stderr, "")

    def test_it_inherits_what_gprof2_was_given(self):
        def unusual():
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM, signal.SIGPROF})
            for number in signal.SIGCHLD, signal.SIGINT, signal.SIGXFSZ:
                signal.signal(number, signal.SIG_IGN)

        for options in {}, {"preexec_fn": unusual}:
            alone = run(["./manners", "inheritance"], self.dir, **options)
            self.stacks("./manners inheritance", "--repeat=2", **options)
            self.assertEqual(self.result.stdout, 2 * alone.stdout)

    def test_its_streams_arguments_and_status(self):
        self.write("words", "--help")
        result = self.gprof(["-o", "report", "--run", "sh", "-c", 'cat; echo "$@" >&2; exit 7',
                             "sh", "@words", "-o", "--", "--run"], stdin=b"given", status=7)
        self.assertEqual(result.stdout, "given")
        self.assertEqual(result.stderr.splitlines(),
                         ["@words -o -- --run", "gprof2: note: sh: exited with status 7"])
        self.assertIn("Account", (self.dir / "report").read_text())

    def test_each_repeat_reads_the_same_file(self):
        self.write("input", "taken\ngiven\n")
        result = run(["sh", "-c", '{ read first; "$@"; } <input', "sh", GPROF2, "--repeat=3",
                      "--report=folded", "-o", "folded", "--run", "cat"], self.dir)
        self.assertEqual((result.stdout, result.stderr), (3 * "given\n", ""))

    def test_repeats_that_share_a_pipe_get_a_warning(self):
        for command, runs, is_shared in ("cat", 2, True), ("cat", 1, False), ("true", 2, False):
            reader, writer = os.pipe()
            os.write(writer, b"given")
            os.close(writer)
            with open(reader, "rb") as pipe:
                notes = subprocess.run([GPROF2, f"--repeat={runs}", "-p", "--run", command],
                                       stdin=pipe, capture_output=True, check=True).stderr
            self.assertEqual(b"The runs shared one pipe" in notes, is_shared)

    def test_its_own_preloads_stay_first(self):
        self.build("plugin.c", "-fPIC -shared", "own.so")
        self.stacks("printenv LD_PRELOAD", env=tools.preloading("./own.so"))
        self.assertRegex(self.result.stdout, r"^\./own\.so:/\S*sampler\.so$")

    def test_every_way_to_run_a_program_in_a_new_environment(self):
        self.assert_seconds(self.stacks("./manners exec").total("work"), 0.6)

    def test_system_popen_and_vfork(self):
        self.assert_seconds(self.stacks("./manners children").total("work"), 0.4)

    def test_a_daemon_that_nobody_waits_for(self):
        self.assert_seconds(self.stacks("./manners daemon").total("work"), 0.1)

    def test_ctrl_c_reaches_it_once_and_ends_the_repeats(self):
        controller, terminal = self.open_terminal()

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        with subprocess.Popen([GPROF2, "--report=folded", "--repeat=2", "--run", "./manners",
                               "interrupt"], cwd=self.dir, stdin=terminal, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, text=True, start_new_session=True,
                              preexec_fn=take_terminal) as gprof2:
            os.close(terminal)
            self.assertEqual(gprof2.stdout.readline(), "ready\n")
            os.write(controller, b"\3")
            report, notes = gprof2.communicate()
        self.assertEqual(notes, "gprof2: note: ./manners: stopped after run 1 of 2\n")
        self.assertEqual(gprof2.returncode, 128 + signal.SIGINT)
        self.assert_seconds(Stacks(report).total("work"), 0.1)

    def test_gprof2_falls_behind(self):
        stacks = self.stacks("./manners stop", "--save=saved")
        self.assert_seconds(stacks.total("work"), 0.1)
        self.assertIn("samples were lost because gprof2 fell behind",
                      prose(self.gprof("--report=summary saved").stdout))

    def test_gprof2_dies(self):
        result = self.gprof("--run ./manners kill", status=-signal.SIGKILL)
        self.assertEqual((result.stdout, result.stderr), ("finished\n", ""))

    def test_a_program_under_address_sanitizer(self):
        self.build("manners.c", "-fsanitize=address")
        self.assert_seconds(self.stacks("./manners errno").total("work"), 0.1)

    def test_a_process_that_outlives_it(self):
        os.mkfifo(self.dir / "gate")
        self.stacks(["sh", "-c", "read line <gate >/dev/null 2>&1 &"], stdout=None)
        (self.dir / "gate").write_text("\n")
        self.assertIn("left 1 process running", self.result.stderr)


class Refusals(RunCase):
    def test_a_static_program(self):
        for flag in "-static", "-static-pie":
            self.build("manners.c", flag)
            result = self.assert_refused("--run ./manners inheritance",
                                         "manners: is statically linked.*without -static")
            self.assertEqual(result.stdout, "")

    def test_a_static_interpreter_or_child(self):
        self.build("manners.c", "-static")
        self.write("script", f"#! {self.dir}/manners errno\n").chmod(0o755)
        self.assert_refused("--run ./script", "manners: is statically linked")
        self.assert_mentions(self.gprof("--run sh -c './manners errno'").stderr,
                             "note: .*manners: is statically linked")

    def test_a_32_bit_program(self):
        tools.require_x86()
        self.write("old.s", ".globl _start\n_start: hlt\n")
        self.tool("as --32 -o old.o old.s")
        self.tool("ld -m elf_i386 -o old old.o")
        self.assert_refused("--run ./old", "old: is a 32-bit program.*64 bits")

    def test_a_setuid_program(self):
        if os.geteuid() == 0:
            self.build("manners.c")
            program = self.dir / "manners"
            os.chown(program, 1, 1)
            program.chmod(0o4755)
        else:
            program = Path(tools.require("su"))
        if os.statvfs(program).f_flag & os.ST_NOSUID or not program.stat().st_mode & 0o4000:
            self.skipTest("there is no setuid program here")
        self.assert_refused(["--run", program, "--version"], "is setuid.*plain copy")

    def test_the_gate_does_not_pass_a_program_that_never_started(self):
        self.build_jobs()
        self.gprof("--save=saved --run true")
        (self.dir / "libown.so").unlink()
        self.assert_refused("--base-profile=saved --fail-above=10 --run ./jobs",
                            "the sampler did not start", "jobs: was not sampled")

    def test_the_gate_does_not_pass_a_run_that_is_mostly_unseen(self):
        self.build_jobs()
        self.gprof("--save=seen --run ./jobs handle")
        gate = "--report=diff --fail-above=10 --base-profile"
        self.assert_refused(f"{gate}=seen --save=unseen --run ./jobs unseen-thread",
                            r"jobs: 0\.1\d of its 0\.1\d CPU seconds are in no sample")
        self.assert_refused(f"{gate}=unseen seen", "unseen: .* no verdict")
        self.assertIn("PASS", self.gprof(f"{gate}=seen -phandle unseen").stdout)

    def test_what_cannot_be_run(self):
        self.assert_refused("--run ./absent", "absent: cannot be run: No such file")
        self.write("text", "")
        self.assert_refused("--run ./text", "text: cannot be run: Permission denied")
        self.assert_refused("--run text", r"not on the PATH; write \./text")

    def test_outputs_are_checked_before_the_run(self):
        self.build("manners.c")
        (self.dir / "here").symlink_to(".")
        for options, cause in (("-o no/where", "no/where"), ("--save=no/where", "no/where"),
                               ("--save=manners", "is a program"), ("-o x --save=x", "both"),
                               ("-o x --save=./x", "both"), ("-o here/x --save=x", "both"),
                               ("--base-profile=absent", "absent")):
            self.assert_refused(f"{options} --run touch ran", cause)
            self.assertFalse((self.dir / "ran").exists())

    def test_the_command_line(self):
        for arguments, cause in (("--run", "needs a program"), ("--run -b true", "comes last"),
                                 ("prog --run true", "prog: --run takes no other"),
                                 ("--save=x prog", "without --run"),
                                 ("--repeat=2 prog", "without --run"),
                                 ("--repeat=0 --run true", "a whole number"),
                                 ("--save=- --run true", "standard output"),
                                 ("-s --run true", "does not apply to a recording")):
            self.assert_refused(arguments, cause)
        self.assert_refused("prog", "GPROF2_OPTIONS: --run", env={"GPROF2_OPTIONS": "--run true"})

    def test_the_other_options_choose_the_report(self):
        for options, heading in (("-w100 --ru", "Account"), ("-b --run --", "Flat profile"),
                                 ("-l --run", "Flat profile"), ("--rep=json --run", '"format"')):
            self.assertIn(heading, self.gprof(f"{options} true").stdout)


class Places(RunCase):
    def move_tree(self, name):
        """Copy gprof2 and its sampler to the folder NAME."""
        self.stacks("printenv LD_PRELOAD")
        for file, folder in (GPROF2, "gprof2"), (self.result.stdout.strip(), "sampler"):
            (self.dir / name / folder).mkdir(parents=True)
            shutil.copy(file, self.dir / name / folder)
        self.build("manners.c")

    def run_moved(self, name, *command, **options):
        return run([f"{name}/gprof2/gprof2", "--report=folded", "--run", *command], self.dir,
                   **options)

    def test_a_tree_that_was_moved_uses_its_own_sampler(self):
        self.move_tree("moved")
        self.assertIn(f"{self.dir}/moved/sampler/",
                      self.run_moved("moved", "printenv", "LD_PRELOAD").stdout)

    def test_a_path_with_a_space(self):
        self.move_tree("my tools")
        result = self.run_moved("my tools", "./manners", "exec")
        self.assertEqual((result.status, result.stderr), (0, ""))
        self.assert_seconds(Stacks(result.stdout).total("work"), 0.6)
        result = self.run_moved("my tools", "env", "LD_LIBRARY_PATH=own", "printenv",
                                "LD_LIBRARY_PATH")
        self.assertIn(f"own:{self.dir}/my tools/sampler\n", result.stdout)

    def test_a_path_with_a_colon_is_refused(self):
        self.move_tree("a:b")
        result = self.run_moved("a:b", "true")
        self.assertEqual(result.status, 1)
        self.assertIn("colon", result.stderr)

    def test_it_needs_no_privilege(self):
        def drop_root():
            if os.geteuid() == 0:
                os.setgroups([])
                os.setgid(NOBODY)
                os.setuid(NOBODY)

        self.move_tree("moved")
        for path in self.dir, *self.dir.rglob("*"):
            path.chmod(0o755)
        result = self.run_moved("moved", "./manners", "children", preexec_fn=drop_root)
        self.assertEqual((result.status, result.stderr), (0, ""))
        self.assert_seconds(Stacks(result.stdout).total("work"), 0.4)
