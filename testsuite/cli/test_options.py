"""How the command line is read.  fixtures/expected/ shows what each option prints."""

import shutil
import subprocess

from fixtures import sample, small
from support.case import GPROF2, Case

# Each long option, the short one that it stands for, and options under which it matters.
LONG_OPTIONS = [
    ("--all-lines", "-x", "-A -l"),
    ("--annotated-source", "-A", ""),
    ("--annotated-source=walk", "-Awalk", ""),
    ("--directory-path=moved", "-I moved", "-A"),
    ("--display-unused-functions", "-z", ""),
    ("--exec-counts", "-C", ""),
    ("--exec-counts=walk", "-Cwalk", ""),
    ("--external-symbol-table symbols.txt", "-Ssymbols.txt", ""),
    ("--file-format=4.4bsd", "-O 4", ""),
    ("--file-info", "-i", ""),
    ("--file-ordering objects.txt", "-R objects.txt", ""),
    ("--flat-profile", "-p", ""),
    ("--flat-profile=walk", "-pwalk", ""),
    ("--function-ordering", "-r", ""),
    ("--graph", "-q", ""),
    ("--graph=walk", "-qwalk", ""),
    ("--ignore-non-functions", "-D", ""),
    ("--line", "-l", ""),
    ("--min-count=60", "-m 60", "-A"),
    ("--no-annotated-source", "-J", "-A"),
    ("--no-annotated-source=walk", "-Jwalk", ""),
    ("--no-exec-counts", "-Z", "-C"),
    ("--no-exec-counts=walk", "-Zwalk", ""),
    ("--no-flat-profile", "-P", ""),
    ("--no-flat-profile=walk", "-Pwalk", ""),
    ("--no-graph", "-Q", ""),
    ("--no-graph=walk", "-Qwalk", ""),
    ("--no-static", "-a", ""),
    ("--no-time walk", "-N walk", ""),
    ("--print-path", "-L", "-l"),
    ("--separate-files", "-y", "-A"),
    ("--static-call-graph", "-c", ""),
    ("--sum", "-s", ""),
    ("--table-length=1", "-t1", "-A"),
    ("--time=walk", "-nwalk", ""),
    ("--traditional", "-T", ""),
    ("--width 30", "-w30", ""),
]


class Options(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(sample.scene(), self.dir, dirs_exist_ok=True)

    def outcome(self, arguments, **options):
        result = self.gprof(arguments, status=None, **options)
        return result.status, result.stdout

    def assert_same(self, arguments, plain, **options):
        self.assertEqual(self.gprof(arguments, **options).stdout, self.gprof(plain).stdout)

    def test_long_options_equal_short_ones(self):
        (self.dir / "moved").mkdir()
        (self.dir / "shape.cc").rename(self.dir / "moved/shape.cc")
        for long, short, context in LONG_OPTIONS:
            with self.subTest(long):
                outcome = self.outcome(f"--brief {context} {long}")
                self.assertEqual(outcome, self.outcome(f"-b {context} {short}"))
                self.assertNotEqual(outcome, self.outcome(f"-b {context}"))

    def test_abbreviations(self):
        self.assert_same("--br --fl=walk --disp --no-dem", "-b -pwalk -z --no-demangle")

    def test_abbreviations_resolve_against_gnu_options_first(self):
        for short in ("--b --l --p", "--br --li --pr"):
            self.assert_same(short, "-b -l -L")
        self.assert_same("-b --no-s --su", "-b -a -s")
        self.gprof("-b --deb")

    def test_ambiguous_abbreviation(self):
        for option in ("--fi", "--no-", "--e"):
            self.assert_refused(f"-b {option}", option)

    def test_unknown_option(self):
        self.assert_refused("--colour-me", "colour-me")
        self.assertEqual(self.assert_refused("-Y", "Y").stdout, "")

    def test_missing_argument(self):
        self.assert_refused("--width", "width", "argument")

    def test_optional_argument_must_be_attached(self):
        self.assert_refused("-b -p walk", "walk")
        self.assert_refused("-b --graph walk", "walk")

    def test_bundled_short_options(self):
        self.assert_same("-blzpwalk", "-b -l -z -pwalk")

    def test_options_after_the_files(self):
        self.assert_same("a.out -b gmon.out -l", "-b -l a.out gmon.out")

    def test_double_dash_ends_the_options(self):
        shutil.copy(self.dir / "second.out", self.dir / "-l")
        self.assert_same("-b -- a.out -l", "-b a.out second.out")

    def test_numbers_are_read_leniently(self):
        self.assert_same("-b -w 40columns", "-b -w 40")
        self.assert_same("-b -w none", "-b -w 1")
        self.assert_same("-b -A -t -3", "-b -A -t 0")

    def test_response_file(self):
        shutil.copy(self.dir / "second.out", self.dir / "two words.out")
        self.write("outer", "-b\n@inner  a.out 'two words.out'\ttwo\\ words.out\n")
        self.write("inner", '"-l" -z\n')
        self.assert_same("@outer gmon.out", "-b -l -z a.out second.out second.out gmon.out")

    def test_empty_response_file(self):
        self.write("empty", "")
        self.assert_same("-b @empty", "-b")

    def test_absent_response_file_is_a_file_name(self):
        shutil.copy(self.dir / "second.out", self.dir / "@run")
        self.assert_same("-b a.out @run", "-b a.out second.out")

    def test_help(self):
        text = self.gprof("--help").stdout
        self.assertRegex(text, r"\AUsage: ")
        self.assertEqual(self.gprof("-h").stdout, text)

    def test_version(self):
        text = self.gprof("--version").stdout
        self.assertRegex(text, r"\A.*gprof2.* \d+\.\d+")
        self.assertEqual(self.gprof("-v").stdout, text)

    def test_debug_option_keeps_the_report(self):
        plain = self.gprof("-b -p").flat
        for option in ("-d", "-d4", "--debug=4"):
            self.assertEqual(self.gprof(f"-b -p {option}").flat, plain)

    def test_environment_options(self):
        self.assert_same("-p", "-b -l -p", env={"GPROF2_OPTIONS": " -b  --line "})

    def test_empty_environment_options(self):
        self.assert_same("-b", "-b", env={"GPROF2_OPTIONS": ""})

    def test_the_command_line_overrides_the_environment(self):
        self.assert_same("-b -w 120", "-b -w 120", env={"GPROF2_OPTIONS": "-w 20"})

    def test_bad_environment_option(self):
        self.assert_refused("-b", "colour-me", env={"GPROF2_OPTIONS": "--colour-me"})

    def test_bad_values_of_new_options(self):
        for option in ("--jobs=many", "--jobs=-1", "--load-bias=high"):
            self.assert_refused(f"-b {option}", option.partition("=")[2])


class Output(small.SmallCase):
    def test_it_never_replaces_an_input(self):
        before = (self.dir / "gmon.out").read_bytes()
        self.assert_refused("-o ./gmon.out prog", r"gmon\.out", "input")
        self.assertEqual((self.dir / "gmon.out").read_bytes(), before)

    def test_standard_output_by_name_is_appended_to(self):
        with self.write("log", "earlier\n").open("a") as log:
            subprocess.run([GPROF2, "-b", "-o", "/dev/stdout", "prog"], cwd=self.dir, stdout=log,
                           check=True)
        self.assertEqual((self.dir / "log").read_text(), "earlier\n" + self.gprof("-b prog").stdout)
