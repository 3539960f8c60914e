"""What the three reports share: width, names and colour."""

import contextlib
import fcntl
import os
import re
import struct
import termios

from support.program import Function
from terminal.reading import ReportCase, section

REPORTS = ("summary", "source", "diff --base-profile=gmon.out")
STYLE = re.compile("\033\\[[0-9;]*m")


def sorter(element):
    """The mangled name of a long function template, for the class ELEMENT."""
    return ("_ZSt16__introsort_loopIN9__gnu_cxx17__normal_iteratorIP"
            f"{len(element)}{element}"
            "St6vectorIS2_SaIS2_EEEElNS0_5__ops15_Iter_less_iterEEvT_SA_T0_T1_")


class Names(ReportCase):
    def shown(self, names, options):
        self.build(list(map(Function, names)),
                   {name: 900 - number for number, name in enumerate(names)})
        rows = section(self.report("summary", f"{options} prog"), "Hottest functions")
        return [" ".join(row[3:]) for row in rows]

    def test_shortened_names_stay_distinct(self):
        self.assertEqual(self.shown([sorter("Edge"), sorter("Node")], "-w80"),
                         ["std::__introsort_loop<...>(...) [Edge]",
                          "std::__introsort_loop<...>(...) [Node]"])

    def test_equal_names_are_numbered(self):
        self.assertEqual(self.shown(["_ZN3BoxD0Ev", "_ZN3BoxD2Ev"], ""),
                         ["Box::~Box() #1", "Box::~Box() #2"])

    def test_operators_are_not_brackets(self):
        name = "_ZN3LoglsERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
        self.assertEqual(self.shown([name], "-w80"), ["Log::operator<<(std::string const&)"])
        self.assertEqual(self.shown([name], "-w50"), ["Log::operator<<(...)"])
        name = "_ZN2nsmiINS_27an_argument_of_a_great_sizeEEEiRKT_S4_"
        self.assertEqual(self.shown([name], "-w60"), ["ns::operator-<...>(...)"])

    def test_no_demangle(self):
        self.assertEqual(self.shown([sorter("Edge")], "--no-demangle -w200"), [sorter("Edge")])

    def test_every_line_fits(self):
        names = [sorter("Edge"), sorter("Node"), "x" * 300]
        self.build([Function(name, names, file="y" * 99 + ".c") for name in names],
                   dict.fromkeys(names, 100), {(names[0], names[1]): 4_000_000_000})
        for report in (*REPORTS, "source --asm -L", "source -x", f"{REPORTS[2]} -l"):
            for width in (40, 61, 80, 132):
                with self.subTest(report=report, width=width):
                    text = self.report(report, f"-w{width} prog")
                    self.assertLessEqual(max(map(len, text.splitlines())), width)

    def test_control_characters_stay_text(self):
        program = self.build([Function("a\033[2Jb", file="c\007.c")], {})
        self.write("gmon.out", program.profile({"a\033[2Jb": 100}, dimension="d\033\n"))
        (self.dir / "c\007.c").unlink()
        (self.dir / "prog").rename(self.dir / "e\033")
        for report in (*REPORTS, "source --asm", "source -x", f"{REPORTS[2]} -l"):
            with self.subTest(report):
                result = self.gprof(f"--report={report} e\033")
                self.assertIn("a^[[2Jb", result.stdout)
                self.assertNotRegex(result.stdout + result.stderr, "[\0-\t\v-\037]")


class Terminal(ReportCase):
    def setUp(self):
        super().setUp()
        self.build([Function("f" * 200)], {"f" * 200: 100})

    def on_terminal(self, options="", columns=80, **env):
        master, slave = self.open_terminal()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.gprof(f"--report=summary {options} prog", env={"TERM": "xterm", **env}, stdout=slave)
        os.close(slave)
        data = b""
        with contextlib.suppress(OSError):
            while more := os.read(master, 4096):
                data += more
        return data.decode()

    def test_colour_on_a_terminal(self):
        self.assertRegex(self.on_terminal(), "\033\\[1;31m 1.00")
        self.assertRegex(self.on_terminal("--color=always", NO_COLOR="1"), STYLE)
        for text in (self.on_terminal("--color=never"), self.on_terminal(NO_COLOR="1"),
                     self.on_terminal(TERM="dumb")):
            self.assertNotRegex(text, STYLE)

    def test_colour_changes_no_text(self):
        for report in REPORTS:
            with self.subTest(report):
                coloured = self.report(report, "--color prog")
                self.assertRegex(coloured, STYLE)
                self.assertEqual(STYLE.sub("", coloured), self.report(report))

    def test_the_width_is_the_terminals(self):
        self.assertEqual(max(map(len, self.on_terminal("--color=never", 133).splitlines())), 133)
