"""The right source is shown, or none."""

import json
import shutil

from support import gmon, tools
from support.case import Case

SOURCES = {
    "net/util.c": "volatile int net;\nvoid in_net (void) { net++; }\n",
    "disk/util.c": "volatile int disk;\nvoid in_disk (void) { disk++; }\n",
    "util.c": "volatile int top;\nvoid in_top (void) { top++; }\nint main (void) {}\n"}
REPORTS = "--report=source", "--report=html", "--precise -A"


class SourceCase(Case):
    def build(self, flags="", sources=SOURCES, hot="in_disk", names=None, compiler="gcc"):
        """Compile in build/, and move that to tree/."""
        for folder in "build", "tree":
            shutil.rmtree(self.dir / folder, ignore_errors=True)
        for name, text in sources.items():
            self.write(f"build/{name}", text)
        tools.compile_program(self.dir / "build", f"{compiler} -g {flags}", *(names or sources),
                              output="../prog")
        (self.dir / "build").rename(self.dir / "tree")
        self.heat(hot)

    def heat(self, function):
        symbols = tools.read_symbols(self.dir / "prog")
        start, size, _ = symbols[function]
        self.write("gmon.out", gmon.tagged([
            gmon.histogram(start, start + size, {start + size // 2: 500}, bins=size),
            gmon.Arc(symbols["_start"].address + 5, start + 2, 1)]))

    def assert_shows(self, variable, arguments, note=""):
        for report in REPORTS:
            with self.subTest(report, arguments=arguments):
                result = self.gprof(f"{report} {arguments}")
                self.assertEqual([name for name in ("net", "disk", "top")
                                  if f" {name}++" in result.stdout], [variable] if variable else [])
                self.assertRegex(result.stderr, note or r"\A\Z")


class MovedTrees(SourceCase):
    def test_the_top_of_the_tree_or_each_folder(self):
        for flags in "", f"-fdebug-prefix-map={self.dir}/build=.":
            self.build(flags)
            for folders in "tree", "tree/net:tree/disk:tree", "tree:tree/disk":
                for variable in "disk", "net", "top":
                    self.heat(f"in_{variable}")
                    self.assert_shows(variable, f"-I {folders} prog")

    def test_a_namesake_that_never_ran_is_not_shown(self):
        self.build()
        self.assert_shows(None, "-I tree/net prog", "disk/util.c: not shown.*net/util.c")

    def test_a_file_that_could_be_either_is_not_shown(self):
        self.build()
        self.write("flat/util.c", SOURCES["net/util.c"])
        self.assert_shows(None, "-I flat prog", "not shown")
        self.assert_shows("disk", f"-I flat --source-map={self.dir}/build=tree prog")

    def test_the_classic_layout_keeps_its_choice_and_says_so(self):
        self.build()
        wrong, right = (self.gprof(f"-A -I {folders} prog")
                        for folders in ("tree/net:tree/disk", "tree/disk:tree/net"))
        self.assertIn("net++", wrong.stdout)
        self.assertRegex(wrong.stderr, "namesake.*--precise")
        self.assertIn("disk++", right.stdout)
        self.assertEqual(right.stderr, "")

    def test_a_system_header_is_not_the_users_file_of_that_name(self):
        self.build(f"-fdebug-prefix-map={self.dir}/build=/usr/include/absent",
                   {"util.c": SOURCES["util.c"]}, "in_top")
        self.assertNotIn("top++", self.gprof("--report=source -I tree prog").stdout)


class CompilationFolders(SourceCase):
    def paths(self):
        report = json.loads(self.gprof("--report=json prog").stdout)
        return [file["path"] for file in report["files"]]

    def test_an_empty_one(self):
        for compiler in "gcc -gdwarf-4", "clang -gdwarf-4", "clang -gdwarf-5":
            with self.subTest(compiler):
                self.build(f"-fdebug-prefix-map={self.dir}/build=", hot="in_top", compiler=compiler)
                self.assertEqual(self.paths(), ["util.c"])
                self.assert_shows("top", "-I tree prog")

    def test_a_relative_one_is_looked_for_beside_the_program_first(self):
        self.build(f"-fdebug-prefix-map={self.dir}/build=.", hot="in_top")
        (self.dir / "prog").rename(self.dir / "tree/prog")
        self.write("util.c", SOURCES["net/util.c"])
        self.assert_shows("top", "tree/prog")

    def test_a_drive(self):
        for debug in "-gdwarf-4", "-gdwarf-5":
            for drive in "C:/proj", "C:\\proj":
                for names in None, [f"{self.dir}/build/{name}" for name in SOURCES]:
                    with self.subTest(debug, drive=drive, names=names):
                        self.build(f"{debug} -fdebug-prefix-map={self.dir}/build={drive}",
                                   names=names)
                        self.assertEqual(self.paths(), ["C:/proj/disk/util.c"])
        for options in "-I tree", "--source-map=C:/proj=tree", "'--source-map=c:\\proj\\=tree'":
            self.assert_shows("disk", f"{options} prog")


class Contents(SourceCase):
    def test_line_ends_count_as_for_the_compiler(self):
        for end in "\r\r\n", "\n\r", "\r", "\r\n":
            with self.subTest(repr(end)):
                self.build(sources={"a.c": SOURCES["util.c"].replace("\n", end)}, hot="in_top")
                self.assertRegex(self.gprof("--report=source -I tree prog").stdout, "> .*in_top")
                self.assertRegex(self.gprof("--precise -A -I tree prog").stdout, "1 -> .*in_top")
                self.assertEqual("--precise" in self.gprof("-A -I tree prog").stderr, end != "\r\n")

    def test_fortran_counts_only_line_feeds(self):
        self.write("a.f90", "! one\r\r\nsubroutine work\r\r\nend\r\r\ncall work\r\r\nend\r\r\n")
        tools.compile_program(self.dir, "gfortran -g", "a.f90")
        self.heat("work_")
        self.assertRegex(self.gprof("--report=source prog").stdout, r"2 +[|>] subroutine work")

    def test_a_file_that_is_not_text(self):
        self.build()
        self.write("tree/disk/util.c", SOURCES["disk/util.c"].encode("utf-16"))
        self.assert_shows(None, "-I tree prog", r"\A[^\n]*util\.c: .*UTF-16[^\n]*\n\Z")
        self.assertNotIn("^@", self.gprof("--report=source -I tree prog").stdout)

    def test_little_is_read_of_a_long_line(self):
        """It may hold thousands of functions, and is shown for each."""
        self.build(sources={"a.c": SOURCES["util.c"].replace("in_top", "\t" * 9999 + "in_top")
                            .replace("void \t", "void/**/\t")}, hot="in_top")
        self.assertRegex(self.gprof("--report=source -I tree prog").stdout,
                         r"> void/\*\*/\s+(\\\s+)*\.\.\.\n")
