"""The base class of the tests: a scratch folder, and gprof2 run inside it."""

import contextlib
import os
import re
import shlex
import subprocess
import tempfile
import threading
import unittest
from dataclasses import dataclass
from pathlib import Path

from . import report, tools

TESTSUITE = Path(__file__).resolve().parent.parent
FIXTURES = TESTSUITE / "fixtures"
GPROF2 = os.path.abspath(os.environ.get("GPROF2") or TESTSUITE.parent / "gprof2/gprof2")

# A sanitizer exits with 1, as an ordinary error does.
SANITIZER_REPORT = re.compile(r"(ERROR|WARNING): \w+Sanitizer|: runtime error: ")
# A run that hangs or prints without end is killed; no test comes near either limit.
HANG_SECONDS = 300
OUTPUT_LIMIT = 128 << 20


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def flat(self):
        return report.parse_flat(self.stdout)

    @property
    def graph(self):
        return report.parse_graph(self.stdout)


def _capture(command, stdin, stdout=subprocess.PIPE, limit=OUTPUT_LIMIT, **options):
    """The exit status, standard output and standard error of COMMAND, up to LIMIT bytes."""
    with tempfile.TemporaryFile() as errors, subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=stdout, stderr=errors, **options) as process:
        watchdog = threading.Timer(HANG_SECONDS, process.kill)
        watchdog.start()
        try:
            with contextlib.suppress(BrokenPipeError), process.stdin:
                process.stdin.write(stdin)
            output = process.stdout.read(limit) if process.stdout else b""
            if len(output) == limit:
                process.kill()
            process.wait()
        finally:
            watchdog.cancel()
        errors.seek(0)
        return process.returncode, output, errors.read(limit)


def run(command, folder, env=None, stdin=b"", **options):
    """Run COMMAND in FOLDER, free of the user's settings.  STDIN arrives through a pipe."""
    inherited = {name: value for name, value in os.environ.items()
                 if name not in ("GPROF2_OPTIONS", "GPROF_PATH", "NO_COLOR", "POSIXLY_CORRECT")}
    if "preexec_fn" in options:
        # A limit on file size would cut short the counts of "make coverage".
        inherited.update(GCOV_PREFIX=os.devnull, GCOV_ERROR_FILE=os.devnull)
    status, *outputs = _capture(command, stdin, cwd=folder,
                                env={**inherited, "LC_ALL": "C", **(env or {})}, **options)
    result = Result(status, *(data.decode("utf-8", "surrogateescape") for data in outputs))
    if SANITIZER_REPORT.search(result.stderr):
        raise AssertionError(f"{command}:\n{result.stderr}")
    return result


def words(arguments):
    """A command line, given as one string or as a list, as a list of strings."""
    return shlex.split(arguments) if isinstance(arguments, str) else list(map(str, arguments))


class Case(unittest.TestCase):
    """Each test starts with an empty folder, self.dir."""

    maxDiff = 4000

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="gprof2-test-")
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name).resolve()

    def write(self, name, contents):
        """Store text or bytes in the scratch folder, and return the path."""
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def open_terminal(self):
        """The two ends of a new terminal; the caller closes the second."""
        try:
            controller, terminal = os.openpty()
        except OSError as error:
            self.skipTest(f"no terminal can be opened here: {error.strerror}")
        self.addCleanup(os.close, controller)
        return controller, terminal

    def tool(self, command):
        """Run a helper such as objcopy and return its output; skip if it is missing."""
        return tools.run(words(command), self.dir)

    def gprof(self, arguments, status=0, **options):
        """Run gprof2 and require exit STATUS, unless that is None.  OPTIONS are those of run."""
        result = run([GPROF2, *words(arguments)], self.dir, **options)
        if status is not None:
            self.assertEqual(result.status, status, f"gprof2 {arguments}\n{result.stderr}")
        return result

    def assert_refused(self, arguments, *patterns, **options):
        """Require exit 1 and a message that matches each of PATTERNS, in either case."""
        result = self.gprof(arguments, status=1, **options)
        self.assert_mentions(result.stderr, *patterns)
        return result

    def assert_mentions(self, text, *patterns):
        for pattern in patterns:
            self.assertRegex(text, f"(?i){pattern}")
