"""--help is made from the option table; the man page and the completion must agree with it."""

import re
import shutil
import subprocess

from support.case import GPROF2, TESTSUITE, Case

TOP = TESTSUITE.parent
SPELLING = re.compile(r"(?<![\w-])(--[a-z][a-z-]*|-[A-Za-z])(?![\w-])(\[=|=|)")


def spellings(lines):
    """For each of LINES, its option names, and whether a long one takes an argument."""
    return [SPELLING.findall(line) for line in lines]


class Manual(Case):
    def help_lines(self):
        return self.gprof("--help").stdout.splitlines()

    def help_options(self):
        lines = (line[:36] for line in self.help_lines())
        return spellings(line for line in lines if re.match(r"  (-\w|    --)", line))

    def complete(self, *words):
        if not shutil.which("bash"):
            self.skipTest("bash is not installed")
        script = ('. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _gprof2 "$1";'
                  ' echo "${COMPREPLY[@]}"')
        done = subprocess.run(["bash", "-c", script, "bash", TOP / "completion/gprof2", GPROF2,
                               *words], stdout=subprocess.PIPE, text=True, check=True)
        return done.stdout.split()

    def test_the_man_page_has_the_same_options_in_the_same_order(self):
        page = (TOP / "docs/gprof2.1").read_text().replace("\\-", "-")
        tags = re.findall(r"^\.TP\n\.\w+ (-.*)", page, re.MULTILINE)
        self.assertGreater(len(tags), 50)
        self.assertEqual(spellings(re.sub(r" (\[?=)", r"\1", tag) for tag in tags),
                         self.help_options())

    def test_help_fits_a_terminal(self):
        self.assertLess(max(map(len, self.help_lines())), 80)

    def test_the_manual_names_only_options_that_exist(self):
        known = {name for line in self.help_options() for name, _ in line}
        for page in [TOP / "README.md", *(TOP / "docs").glob("*.md")]:
            for command in re.findall(r"\bgprof2 (-[^`|>\n]*)", page.read_text()):
                for name in re.findall(r"(?<!\S)--[a-z-]+", command):
                    self.assertIn(name, known, page.name)

    def test_completion_offers_every_long_option(self):
        expected = [name + ("=" if argument == "=" else "") for line in self.help_options()
                    for name, argument in line if name.startswith("--")]
        self.assertEqual(self.complete("--"), expected)

    def test_completion_offers_the_reports_that_exist(self):
        message = self.gprof("--report=none", status=1).stderr
        self.assertEqual(sorted(self.complete("--report", "=")),
                         sorted(re.split(", | or ", message.partition("expected ")[2].strip())))
        self.assertEqual(self.complete("--report", "=", "s"), ["summary", "source"])
