"""An a.out program with stabs in its symbol table.

No packaged libbfd reads a.out.  To run these tests, configure binutils with
--enable-targets=i386-bsd, and gprof2 with --with-bfd.
"""

import os
import shutil
import unittest
from pathlib import Path

from support.case import Case

HERE = Path(__file__).resolve().parent


@unittest.skipUnless(os.environ.get("BFD_HAS_AOUT") == "yes", "this libbfd does not read a.out")
class Aout(Case):
    def setUp(self):
        super().setUp()
        for name in ("prog", "gmon.out"):
            shutil.copy(HERE / name, self.dir)

    def assert_same_as_gnu(self, options, name):
        result = self.gprof(f"-b {options} prog gmon.out")
        self.assertEqual(result.stdout, (HERE / "expected" / name).read_text())
        self.assertEqual(result.stderr, "")

    def test_functions(self):
        self.assert_same_as_gnu("", "functions.txt")

    def test_lines(self):
        self.assert_same_as_gnu("-l", "lines.txt")

    def test_paths(self):
        self.assert_same_as_gnu("-l -L -z", "paths.txt")

    def test_without_static_functions(self):
        self.assert_same_as_gnu("-a", "no-static.txt")

    def test_precise_lines(self):
        flat = self.gprof("-b -p -l --precise prog gmon.out").flat
        self.assertEqual(flat.total, 2.30)
        self.assertEqual(flat.line_seconds["compare", 31], 0.58)
        self.assertEqual(flat.line_seconds["split", 3], 0.25)
        self.assertEqual(flat.line_seconds["fill", 4], 0.16)
