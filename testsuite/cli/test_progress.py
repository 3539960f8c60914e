"""The progress display.  A profile that is slow to arrive makes the run last."""

import contextlib
import os
import select
import subprocess

from support.case import GPROF2, HANG_SECONDS, Case
from support.program import Function, Program

CLEAR_LINE = b"\r\033[K"


class Progress(Case):
    def setUp(self):
        super().setUp()
        program = Program([Function("main")], "dwarf5").build(self.dir)
        self.profile = program.profile({"main": 100}, {})

    def start(self, stderr):
        process = subprocess.Popen([GPROF2, "-b", "-p", "prog", "-"], cwd=self.dir, stderr=stderr,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(process.kill)
        return process

    def read_until(self, terminal, text):
        shown = b""
        while text not in shown:
            self.assertTrue(select.select([terminal], [], [], HANG_SECONDS)[0], shown)
            shown += os.read(terminal, 4096)
        return shown

    def test_only_a_terminal_sees_it_and_it_is_cleared(self):
        master, slave = self.open_terminal()
        piped, watched = self.start(subprocess.PIPE), self.start(slave)
        os.close(slave)

        # By the second update, the piped run has also lasted over a second.
        shown = self.read_until(master, b"... 2 s")
        self.assertEqual(os.listdir(f"/proc/{watched.pid}/task"), [str(watched.pid)])
        report, _ = watched.communicate(self.profile)
        with contextlib.suppress(OSError):
            while more := os.read(master, 4096):
                shown += more

        self.assertIn(CLEAR_LINE + b"gprof2: reading profiles... 2 s", shown)
        self.assertTrue(shown.endswith(CLEAR_LINE), shown)
        self.assertIn(b"main", report)
        self.assertEqual(piped.communicate(self.profile), (report, b""))
