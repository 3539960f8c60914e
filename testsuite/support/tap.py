"""Run a unittest module and print one TAP line for each test."""

import importlib.util
import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    """Prints as it goes.  A test fails if any of its subtests does."""

    def __init__(self):
        super().__init__()
        self.printed = 0
        self.current = None
        self.problems = []
        self.skip_reason = None

    def startTest(self, test):
        super().startTest(test)
        self.current = test

    def stopTest(self, test):
        super().stopTest(test)
        self.current = None
        self._print(test)

    def addError(self, test, err):
        super().addError(test, err)
        self._add_problem(test, self.errors[-1][1])

    def addFailure(self, test, err):
        super().addFailure(test, err)
        self._add_problem(test, self.failures[-1][1])

    def addSubTest(self, test, subtest, err):
        super().addSubTest(test, subtest, err)
        if err:
            kept = self.failures if issubclass(err[0], test.failureException) else self.errors
            self._add_problem(test, f"{subtest}\n{kept[-1][1]}")

    def addUnexpectedSuccess(self, test):
        super().addUnexpectedSuccess(test)
        self._add_problem(test, "passed, but is marked as an expected failure")

    def addSkip(self, test, reason):
        super().addSkip(test, reason)
        self.skip_reason = reason
        self._print_if_fixture(test)

    def _add_problem(self, test, text):
        self.problems.append(text)
        self._print_if_fixture(test)

    def _print_if_fixture(self, test):
        """setUpClass and its kin report outside startTest and stopTest."""
        if self.current is None:
            self._print(test)

    def _print(self, test):
        self.printed += 1
        name = test.id().partition(".")[2] if isinstance(test, unittest.TestCase) else test.id()
        line = f"{self.printed} - {name.replace('#', '')}"
        if self.problems:
            print(f"not ok {line}")
            for detail in "\n".join(self.problems).split("\n"):
                print(f"# {detail}")
        elif self.skip_reason is not None:
            print(f"ok {line} # SKIP {self.skip_reason}")
        else:
            print(f"ok {line}")
        self.problems, self.skip_reason = [], None


def load(path, names):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if names:
        return unittest.defaultTestLoader.loadTestsFromNames(names, module)
    return unittest.defaultTestLoader.loadTestsFromModule(module)


def main(path, *names):
    sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    result = TapResult()
    load(Path(path), names).run(result)
    if not result.printed:
        sys.exit(f"{path} holds no tests")
    print(f"1..{result.printed}")


if __name__ == "__main__":
    main(*sys.argv[1:])
