"""Nothing is lost and nothing is left behind, however a run ends."""

import os
import resource
import signal
import subprocess

from fixtures import small
from support import mishaps
from support.case import GPROF2, Case
from support.program import Function, Program

WRITERS = "-s prog gmon.sum gmon.out", "-o report prog", "--report=html -o report prog"
FILE_SYSTEMS = {}, {"NO_TMPFILE": "1"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Mishaps(small.SmallCase):
    def setUp(self):
        super().setUp()
        self.preload = mishaps.preload(self)
        self.gprof("-s prog")
        self.write("report", "old").chmod(0o640)
        self.before = contents(self.dir)

    def assert_harmless(self, status, **variables):
        for arguments in WRITERS:
            with self.subTest(arguments, **variables):
                self.gprof(arguments, status=status, env={**self.preload, **variables})
                self.assertEqual(contents(self.dir), self.before)

    def test_death_while_writing_keeps_the_old_file_and_leaves_no_other(self):
        for system in FILE_SYSTEMS:
            for number in signal.SIGTERM, signal.SIGKILL:
                self.assert_harmless(-number, AT_WRITE=str(int(number)), **system)

    def test_an_exit_while_writing_as_when_memory_runs_out(self):
        for system in FILE_SYSTEMS:
            self.assert_harmless(1, AT_WRITE="0", **system)

    def test_a_signal_while_the_draft_is_copied(self):
        self.assert_harmless(-signal.SIGTERM, AT_NAMED_SYNC=str(int(signal.SIGTERM)),
                             NO_TMPFILE="1")

    def test_a_file_system_without_nameless_files(self):
        self.gprof("-o report prog", env={**self.preload, "NO_TMPFILE": "1"})
        self.assertEqual(contents(self.dir),
                         {**self.before, "report": self.gprof("prog").stdout.encode()})
        self.assertEqual((self.dir / "report").stat().st_mode & 0o777, 0o640)


class Destinations(small.SmallCase):
    def assert_spared(self, name, arguments, cause="input"):
        before = contents(self.dir)
        self.assert_refused(f"-o {name} {arguments}", f"{name}: .*{cause}")
        self.assertEqual(contents(self.dir), before)

    def test_a_source(self):
        (self.dir / "link.c").symlink_to("prog.c")
        for report in "--report=source", "--report=html", "--report=json", "-A", "-b":
            for name in "prog.c", "link.c":
                with self.subTest(report, name=name):
                    self.assert_spared(name, f"{report} prog")

    def test_an_option_file(self):
        self.write("inner", "-b")
        self.write("outer", "@inner")
        self.assert_spared("inner", "@outer prog")

    def test_a_debug_file_that_was_not_named(self):
        self.tool("objcopy --only-keep-debug prog prog.debug")
        self.tool("objcopy --strip-debug --add-gnu-debuglink=prog.debug prog")
        self.assert_spared("prog.debug", "-l prog", "debug file")

    def test_the_file_behind_standard_input(self):
        before = contents(self.dir)
        with open(self.dir / "gmon.out") as profile:
            done = subprocess.run([GPROF2, "-o", "gmon.out", "prog", "-"], cwd=self.dir,
                                  stdin=profile, capture_output=True)
        self.assertIn(b"is an input", done.stderr)
        self.assertEqual(contents(self.dir), before)

    def test_the_sum(self):
        self.assert_spared("./gmon.sum", "-s -p prog", "-s writes")

    def test_links_that_lead_nowhere_yet(self):
        (self.dir / "out").mkdir()
        (self.dir / "first").symlink_to("out/second")
        (self.dir / "out/second").symlink_to("report")
        self.gprof("-o first prog")
        self.assertEqual((self.dir / "out/report").read_text(), self.gprof("prog").stdout)
        self.assertTrue((self.dir / "first").is_symlink())
        self.assertTrue((self.dir / "out/second").is_symlink())

    def test_a_loop_of_links(self):
        (self.dir / "loop").symlink_to("loop")
        self.assert_refused("-o loop prog", "loop: cannot write")
        self.assertTrue((self.dir / "loop").is_symlink())

    def test_the_longest_name(self):
        self.gprof(["-o", "x" * 255, "prog"])
        self.assertEqual((self.dir / ("x" * 255)).read_text(), self.gprof("prog").stdout)


class Readers(Case):
    """The reports are longer than a pipe holds."""

    def setUp(self):
        super().setUp()
        functions = [Function(f"f{number}_{'x' * 1000}") for number in range(1500)]
        program = Program(functions).build(self.dir)
        self.write("gmon.out", program.profile({function.name: 1 for function in functions}))

    def start(self, arguments, stderr=subprocess.PIPE):
        process = subprocess.Popen([GPROF2, *arguments.split()], cwd=self.dir, bufsize=0,
                                   stdout=subprocess.PIPE, stderr=stderr)
        self.addCleanup(process.kill)
        return process

    def leave_early(self, arguments):
        """Read a byte, as head might, and return standard error."""
        with self.start(arguments) as process:
            process.stdout.read(1)
            process.stdout.close()
            errors = process.stderr.read().decode()
        self.assertEqual(process.returncode, -signal.SIGPIPE, errors)
        return errors

    def test_a_closed_pipe_loses_no_note(self):
        (self.dir / "prog.c").unlink()
        self.assertIn("source not found", self.leave_early("--report=source -t 1500 prog"))

    def test_a_closed_pipe_costs_no_file(self):
        self.leave_early("-s -p -A -y -z prog")
        self.assertEqual((self.dir / "gmon.sum").read_bytes(), (self.dir / "gmon.out").read_bytes())
        self.assertIn("f1499", (self.dir / "prog.c-ann").read_text())

    def test_notes_come_first_in_a_shared_file(self):
        (self.dir / "prog.c").unlink()
        with open(self.dir / "log", "w") as log:
            subprocess.run([GPROF2, "--report=source", "prog"], cwd=self.dir, stdout=log,
                           stderr=log, check=True)
        self.assertRegex((self.dir / "log").read_text(), r"\Agprof2: note: .*source not found")

    def test_inputs_that_change_while_a_pager_waits(self):
        saved = contents(self.dir)
        for arguments in "-p -z -A prog", "--report=source -x --asm prog", "--report=html prog":
            with self.subTest(arguments):
                for name, data in saved.items():
                    os.utime(self.write(name, data), (0, 0))
                whole = self.gprof(arguments).stdout.encode()
                with self.start(arguments, subprocess.DEVNULL) as process:
                    first = process.stdout.read(1)
                    for name in saved:
                        self.write(name, "")
                    self.assertTrue(first + process.stdout.read() == whole)
                self.assertEqual(process.returncode, 0)

    def test_a_long_report_arrives_whole_with_or_without_room_on_disk(self):
        arguments = "-p -z -l -C prog"
        self.gprof(f"-o report {arguments}")
        whole = (self.dir / "report").read_text()
        self.assertGreater(len(whole), 5 << 20)
        for limit in None, 0, 100001:
            with self.subTest(limit):
                self.assertTrue(self.gprof(arguments, preexec_fn=lambda: limit is None or (
                    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))).stdout == whole)
