"""Profiles that glibc itself wrote: after fork, and under LD_PROFILE.

The programs spin for a set CPU time, so they have samples on any machine.
"""

import platform
import unittest

from support import case, tools
from terminal.reading import ReportCase, prose, section

SPIN = """
#include <time.h>
void spin (void) {
  for (clock_t start = clock (); clock () - start < CLOCKS_PER_SEC / 10;)
    for (volatile int i = 0; i < 3000000; i++);
}
"""

FORKER = """
#include <sys/wait.h>
#include <unistd.h>
void after (void) {}
int main (int count, char **words) {
  spin ();
  if (count > 1 && fork () == 0) after (); else wait (0);
}
"""


@unittest.skipUnless(platform.libc_ver()[0] == "glibc", "the C library is not glibc")
class RealRuns(ReportCase):
    def execute(self, *arguments, **env):
        self.assertEqual(case.run(["./prog", *arguments], self.dir, env).status, 0)

    def test_fork(self):
        self.write("prog.c", SPIN + FORKER)
        tools.compile_program(self.dir, "gcc -g -pg", "prog.c")
        self.execute("fork", GMON_OUT_PREFIX="gmon")
        files = " ".join(path.name for path in self.dir.glob("gmon.*"))
        self.assertIn("seems to repeat data of", prose(self.report("summary", f"prog {files}")))

    def test_ld_profile(self):
        self.write("spin.c", SPIN + "void outer (void) { spin (); spin (); }\n")
        self.write("prog.c", "void outer (void); int main (void) { outer (); }\n")
        tools.compile_program(self.dir, "gcc -g -shared -fPIC -Wl,-soname,libspin.so", "spin.c",
                              output="libspin.so")
        tools.compile_program(self.dir, "gcc", "prog.c", "libspin.so")
        self.execute(LD_LIBRARY_PATH=".", LD_PROFILE="libspin.so", LD_PROFILE_OUTPUT=".")
        files = "libspin.so libspin.so.profile"
        for options in ("", "--precise"):
            classic = self.gprof(f"-b {options} {files}")
            self.assertEqual(classic.graph.arcs[("outer", "spin")], 2)
            self.assertEqual(classic.flat[0].name, "spin")
        summary = self.report("summary", files)
        self.assertEqual(section(summary, "Hottest functions")[0][-2:], ["2", "spin"])
        self.assertNotIn("Estimate", summary)
        self.assertEqual(section(self.report("source", files), "Hottest lines")[0][-2], "spin.c:5")
        self.assertIn("No clear change",
                      self.report("diff", f"--base-profile=libspin.so.profile {files}"))
