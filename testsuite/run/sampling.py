"""Build the programs of programs/, run them under --run, and add up their stacks."""

import functools
import shutil
import tempfile
from pathlib import Path
from unittest import SkipTest

from support import tools
from support.case import GPROF2, Case, run, words

PROGRAMS = Path(__file__).resolve().parent / "programs"
_BUILT = tempfile.TemporaryDirectory(prefix="gprof2-programs-")


@functools.lru_cache(maxsize=None)
def _has_sampler():
    return "built without the sampler" not in run([GPROF2, "--run", "true"], _BUILT.name).stderr


@functools.lru_cache(maxsize=None)
def _build(source, flags):
    folder = tempfile.mkdtemp(dir=_BUILT.name)
    return tools.compile_program(folder, f"gcc -O2 -g -pthread {flags}", PROGRAMS / source)


class Stacks:
    """The seconds of each stack in --report=folded."""

    def __init__(self, text):
        lines = (line.rpartition(" ") for line in text.splitlines())
        self.stacks = [(frames.replace("_[i]", "").split(";"), int(weight) / 1e9)
                       for frames, _, weight in lines]

    def total(self, *names):
        """Of the stacks that hold all of NAMES."""
        return sum(seconds for frames, seconds in self.stacks if set(names) <= set(frames))


class RunCase(Case):
    def setUp(self):
        super().setUp()
        if not _has_sampler():
            raise SkipTest("gprof2 was built without the sampler")

    def gprof(self, arguments, status=0, env=None, **options):
        """The user's own build-id cache is left alone."""
        return super().gprof(arguments, status, env={"HOME": str(self.dir), **(env or {})},
                             **options)

    def build(self, source, flags="", name=None):
        shutil.copy(_build(source, flags), self.dir / (name or Path(source).stem))

    def build_jobs(self, flags=""):
        library = _build("plugin.c", "-fPIC -shared -Wl,-soname,libown.so")
        shutil.copy(library, self.dir / "libown.so")
        self.build("jobs.c", f"{flags} -Wl,--no-as-needed,-rpath,$ORIGIN {library} -lm -ldl -lrt")

    def stacks(self, command, options="", **settings):
        """Run COMMAND; self.result then holds its streams."""
        self.result = self.gprof(["--report=folded", "-o", "folded", *words(options), "--run",
                                  *words(command)], **settings)
        return Stacks((self.dir / "folded").read_text())

    def assert_seconds(self, seconds, truth):
        """A few ticks of the kernel may go to a neighbour."""
        self.assertAlmostEqual(seconds, truth, delta=0.03 + truth / 10)
