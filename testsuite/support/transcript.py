"""Expected output, kept as a shell transcript.

A line that starts with "# " is a comment, and one that starts with "$ " is a
command, in which "gprof" is the program under test.  What follows a command is
its standard output, then "[exit N]" unless it succeeded.
"""

import re
import shutil
import tempfile
from collections import namedtuple
from pathlib import Path

from . import case

Step = namedtuple("Step", "comment command output")

_STEP = re.compile(r"((?:# .*\n)*)\$ (.*)\n((?:(?![#$] ).*\n)*)")


def read(path):
    text = path.read_bytes().decode()
    steps = [Step(*fields) for fields in _STEP.findall(text)]
    if not steps or _format(steps) != text:
        raise ValueError(f"{path} is not a transcript")
    return steps


def _format(steps):
    return "".join(f"{step.comment}$ {step.command}\n{step.output}" for step in steps)


def output_of(command, gprof, scene):
    """Run COMMAND on a copy of the files in the folder SCENE."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(scene, Path(scratch, "scene"), copy_function=shutil.copyfile)
        folder.chmod(0o700)
        result = case.run(["sh", "-c", f'gprof () {{ "$0" "$@"; }}; {command}', gprof], folder)
    return result.stdout + (f"[exit {result.status}]\n" if result.status else "")


def record(path, gprof, scene):
    """Replace the outputs in the transcript at PATH with those of GPROF."""
    steps = [step._replace(output=output_of(step.command, gprof, scene)) for step in read(path)]
    path.write_bytes(_format(steps).encode())


class StepTest(case.Case):
    """One command of a transcript.  SCENE is a function that returns the folder."""

    def __init__(self, title, step, scene):
        super().__init__()
        self.title, self.step, self.scene = title, step, scene

    def id(self):
        return f"transcript.{self.title}: {self.step.command}"

    def runTest(self):
        self.assertEqual(self.step.output, output_of(self.step.command, case.GPROF2, self.scene()))


def tests(title, path, scene):
    return [StepTest(title, step, scene) for step in read(path)]
