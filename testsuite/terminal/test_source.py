"""--report=source: costs beside the source."""

import os
import re

from fixtures.compiled import Compiled
from support.program import Function, Program
from terminal.reading import ReportCase, section


class SourceCase(ReportCase):
    def setUp(self):
        super().setUp()
        self.program = Program([
            Function("main", ["hot", "warm"]), Function("hot", work=12),
            Function("warm", file="lib/other.c"),
            Function("warm.cold", file="lib/other.c", binding="local")]).build(self.dir)
        hot = self.program["hot"]
        self.write("gmon.out", self.program.profile(
            {hot.at(3): 297, hot.at(11): 3, "warm": 100},
            {("main", "hot"): 10, ("main", "warm"): 3}))

    def chosen(self, options):
        return re.findall(r"^== (\S+)", self.report("source", f"{options} prog"), re.M)


class Layout(SourceCase):
    def test_the_whole_report(self):
        self.assert_text(self.report("source", "-w80 prog"), """
            prog: 4.00 seconds in 400 samples
            Totals are estimated from call counts.

            Hottest lines
             self  +/- share  line       function
             2.97 0.17 74.2%  prog.c:9   hot
             1.00 0.10 25.0%  other.c:2  warm
             0.03 0.02  0.8%  prog.c:17  hot

            == hot
            prog.c:6: self 3.00 seconds (75.0%), total 3.00 (75.0%), 10 calls
             self share total line
                                 7  | work++;
                                 8  | work++;
             2.97 74.2%  2.97    9  > work++;
                                10  | work++;
                                11  | work++;
                                    :
                                15  |   work++;
                                16  |   work++;
             0.03  0.8%  0.03   17  |   work++;
                                18  |   work++;
                                19  | }

            == warm
            other.c:1: self 1.00 seconds (25.0%), total 1.00 (25.0%), 3 calls
             self share total line
                                 1  | void warm (void) {
             1.00 25.0%  1.00    2  >   work++;
                                 3  | }

            == main
            prog.c:1: self 0.00 seconds (0.0%), total 4.00 (100.0%)
             total calls line
                            1  | void main (void) {
                            2  |   work++;
              3.00    10    3  |   hot ();
                               |   `- 75% in hot
              1.00     3    4  |   warm ();
                               |   `- 25% in warm
                            5  | }
            """)

    def test_all_lines(self):
        self.assertEqual(self.chosen("-x"), ["prog.c:", "other.c:"])
        numbers = re.findall(r"(\d+) +[|>]", self.report("source", "--all-lines -pprog.c prog"))
        self.assertEqual(list(map(int, numbers)), list(range(1, 20)))

    def test_dimensions_stand_side_by_side(self):
        self.write("refs.out", self.program.profile({"warm": 80, "hot": 20}, rate=1,
                                                    dimension="mem refs"))
        text = self.report("source", "-pwarm prog gmon.out refs.out")
        self.assertRegex(text, r"1\.00 +25\.0% +1\.00 +80 +80\.0% +80 +2 +> +work")

    def test_instructions_stand_under_their_line(self):
        text = self.report("source", "--asm prog")
        hot, main = self.program["hot"], self.program["main"]
        self.assertRegex(text, rf" 9 +> +work\+\+;\n 2\.97 .*\| +{hot.at(3):x}: add +\$0x1,%ax\n")
        self.assertRegex(text, rf"3\.00 +10 +\| +{main.at(2) + 3:x}: call +{hot.address:#x} <hot>")

    def test_trifles_of_a_long_function_wait_to_be_asked_for(self):
        long = Function("long", work=60)
        program = Program([long]).build(self.dir)
        self.write("gmon.out", program.profile(
            {**{long.at(n): 1 for n in range(1, 60)}, long.at(30): 9000}))
        for options, count in ("", 5), ("-plong", 62):
            self.assertEqual(
                len(re.findall(r"\d +[|>] ", self.report("source", f"{options} prog"))), count)

    def test_functions_without_lines_are_one_table(self):
        self.build([Function("one", file=None), Function("two", file=None)], {"one": 75, "two": 25})
        self.assertEqual(section(self.report("source"), "Functions with no debug data"),
                         [["0.75", "0.09", "75.0%", "one"], ["0.25", "0.05", "25.0%", "two"]])
        self.assertEqual((self.chosen(""), self.chosen("--asm")), ([], ["one", "two"]))

    def test_a_limit(self):
        self.assertEqual(self.chosen("-t1"), ["hot"])
        self.assertIn("Not shown: 2 functions with 1.00 seconds", self.report("source", "-t1 prog"))


class Choice(SourceCase):
    def test_symspecs(self):
        for options, names in {
                "-phot": ["hot"], "-Amain -Awarm": ["warm", "main"], "-pother.c": ["warm"],
                "-plib/other.c": ["warm"], "-pprog.c:main": ["main"], "-pprog.c:8": ["hot"],
                "-pwarm.cold": ["warm"], "-Phot": ["warm", "main"], "-Jprog.c": ["warm"],
                "-Pmain -pprog.c": ["hot"], "-pother.c:hot": [], "-pther.c": []}.items():
            with self.subTest(options):
                self.assertEqual(self.chosen(options), names)

    def test_a_symspec_that_matches_nothing(self):
        self.assertIn("cold: matches no function", self.gprof("--report=source -pcold prog").stderr)

    def test_plain_cxx_names(self):
        names = ["_ZN2ns3BoxIiE4growEi", "_ZNK2ns3BoxIdE4sizeEv", "_Z4growIcEPT_v"]
        self.build(list(map(Function, names)), dict(zip(names, (30, 20, 10))))
        for options, count in {"-pgrow": 2, "-pBox::grow": 1, "-pns::Box::size": 1, "-prow": 0,
                               "-pprog.c:Box::size": 1, f"-p{names[0]}": 1,
                               "'-pns::Box<int>::grow(int)'": 1, "--no-demangle -psize": 1}.items():
            with self.subTest(options):
                self.assertEqual(len(self.chosen(options)), count)

    def test_options_that_do_not_apply(self):
        for report, option in (("source", "-P"), ("source", "-l"), ("summary", "--asm"),
                               ("summary", "-phot"), ("source", "--cpu-time=1"),
                               ("summary", "--fail-above=1"), ("source", "--base-profile=x")):
            with self.subTest(option):
                self.assert_refused(f"--report={report} {option} prog", f"--report={report}")


class Files(SourceCase):
    def warm(self, options=""):
        return self.gprof(f"--report=source -pwarm {options} prog")

    def replace_source(self, contents, age=10):
        stamp = (self.dir / "prog").stat().st_mtime - age
        os.utime(self.write("lib/other.c", contents), (stamp, stamp))

    def test_a_moved_source(self):
        (self.dir / "lib").rename(self.dir / "moved")
        result = self.warm()
        self.assertRegex(result.stdout, r"not found\)\n 1\.00 +25\.0% +1\.00 +2 +>\n")
        self.assertIn("lib/other.c: source not found; give -I", result.stderr)
        for options in ("-I moved", "--source-map=./lib=moved"):
            with self.subTest(options):
                self.assertRegex(self.warm(options).stdout, r"2 +> +work\+\+;")

    def test_a_newer_and_shorter_source(self):
        self.assertEqual(self.warm().stderr, "")
        self.replace_source("int x;\n", age=-10)
        for options in ("", "-x"):
            result = self.warm(options)
            self.assertIn("source is newer than the program", result.stdout)
            self.assertIn("lib/other.c: is newer than the program", result.stderr)
            self.assertRegex(result.stdout, r"1\.00 +2 +>\n")

    def test_encodings_and_line_ends(self):
        text = "café {\n\tx;\ty;\n}\n"
        for data in (text.encode(), text.encode("utf-8-sig"), text.encode("latin-1"),
                     text.replace("\n", "\r\n").encode(), text.replace("\n", "\r").encode(),
                     text.rstrip().encode()):
            with self.subTest(data):
                self.replace_source(data)
                self.assertEqual(re.findall(r"\d +[|>] (.*)", self.warm().stdout),
                                 ["café {", "        x;      y;", "}"])

    def test_control_characters_are_spelled_out(self):
        self.replace_source(b"{\na\x1b[2J\x7f\xc2\x9b\x9b\xe2\x80\xaez\n")
        self.assertIn("> a^[[2J^?<U+009B><U+009B><U+202E>z\n", self.warm().stdout)

    def test_a_long_line_wraps_and_is_cut_by_columns(self):
        self.replace_source("{\n" + "漢" * 100000 + "\n")
        margin = " " * 24
        self.assertIn(f" 1.00 25.0%  1.00    2  > {'漢' * 17}\n{margin}\\ {'漢' * 17}\n"
                      f"{margin}\\ {'漢' * 15}...\n", self.warm("-w60").stdout)


class Inlining(ReportCase):
    def test_library_code_belongs_to_the_users_line(self):
        self.write("include/c++/box.h", """\
            static inline __attribute__ ((always_inline)) int mix (int x)
            { return x * x * 77777; }
            static __attribute__ ((noinline)) int far (int x) { return x / 3; }
            """)
        self.write("user.c", """\
            #include "include/c++/box.h"
            int main (int count, char **words) {
              volatile int a = mix (count);
              volatile int b = far (count);
            }
            """)
        program = Compiled(self.dir, "gcc -g -O0", "user.c")
        product = next(i.address for i in program.code if "imul" in i.text and i.function == "main")
        program.write_profile({product: 300, "far": 100}, [program.arc("main", "far", 1)])
        text = self.report("source", "-pmain prog")
        self.assertEqual(section(text, "Hottest lines"),
                         [["3.00", "0.17", "75.0%", "user.c:3", "main"]])
        self.assertEqual(section(text, "Library code"), [["3.00", "75.0%", "user.c:3", "main"],
                                                         ["1.00", "25.0%", "user.c:4", "main"]])
        self.assertRegex(text, r"\n +3\.00 +3 +> +volatile int a.*\n.*`- 75% inlined mix\n")
        self.assertRegex(self.report("source", "-pmix prog"), r"3\.00 +75\.0% +3\.00 +2 +>")
