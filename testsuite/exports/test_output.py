"""What all exports share: where they go, and what a failed write leaves."""

import resource

from exports import known

REPORTS = "json", "callgrind", "pprof", "dot", "html"


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


class Output(known.KnownCase):
    def test_standard_output_gets_the_same(self):
        for report in REPORTS:
            with self.subTest(report):
                printed = self.gprof(f"--report={report} prog gmon.out").stdout
                self.assertEqual(printed.encode("utf-8", "surrogateescape"),
                                 self.export(report).read_bytes())

    def test_failed_write_leaves_the_old_file(self):
        old = self.write("folder/report", "old")
        for report in REPORTS:
            with self.subTest(report):
                self.assert_refused(f"--report={report} -o folder/report prog gmon.out",
                                    "folder/report: cannot write", preexec_fn=limit_file_size)
                self.assertEqual(list(old.parent.iterdir()), [old])
                self.assertEqual(old.read_text(), "old")
