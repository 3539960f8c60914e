"""Recorded output: GNU gprof's in fixtures/expected/, and gprof2's own in fixtures/reports/."""

from fixtures import sample
from support import transcript
from support.case import FIXTURES


def load_tests(loader, suite, pattern):
    for folder in ("expected", "reports"):
        for path in sorted(FIXTURES.glob(f"{folder}/*.txt")):
            suite.addTests(transcript.tests(path.stem, path, sample.scene))
    return suite
