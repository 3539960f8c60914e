"""Run the terminal reports, and take them apart."""

import re
import textwrap

from support.case import Case
from support.program import Program


def section(text, heading):
    """The rows under HEADING as lists of words, without the titles of the columns."""
    block, = (block for block in text.split("\n\n") if block.startswith(heading))
    return [line.split() for line in block.splitlines()[1:] if re.match(r" +[0-9]", line)]


def prose(text):
    """TEXT without its line breaks."""
    return " ".join(text.split())


class ReportCase(Case):
    def build(self, functions, samples, calls=None, folder="."):
        """Write prog and gmon.out in FOLDER."""
        (self.dir / folder).mkdir(exist_ok=True)
        program = Program(functions).build(self.dir / folder)
        self.write(f"{folder}/gmon.out", program.profile(samples, calls))
        return program

    def report(self, name, arguments="prog", **options):
        return self.gprof(f"--report={name} {arguments}", **options).stdout

    def assert_text(self, text, expected):
        self.assertEqual(text, textwrap.dedent(expected).lstrip("\n"))
