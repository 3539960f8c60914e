"""The classic reports are GNU gprof's, byte for byte: see fixtures/expected/."""

from fixtures import sample
from support import transcript
from support.case import FIXTURES


def load_tests(loader, suite, pattern):
    for path in sorted(FIXTURES.glob("expected/*.txt")):
        suite.addTests(transcript.tests(path.stem, path, sample.scene))
    return suite
