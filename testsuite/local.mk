# The test harness, and the black-box tests.  Every test prints TAP: a C
# program by itself, a Python module through support/tap.py.

TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) \
  $(top_srcdir)/build-aux/tap-driver.sh

TEST_EXTENSIONS = .py
LOG_DRIVER = $(TAP_DRIVER)
PY_LOG_DRIVER = $(TAP_DRIVER)
PY_LOG_COMPILER = $(SHELL) $(top_srcdir)/testsuite/support/run-python

AM_TESTS_ENVIRONMENT = \
  : $${GPROF2:='$(abs_top_builddir)/gprof2/gprof2$(EXEEXT)'}; \
  PYTHON='$(PYTHON)'; \
  export GPROF2 PYTHON;

cli_tests = \
  testsuite/cli/test_formats.py

TESTS += $(cli_tests)

EXTRA_DIST += $(cli_tests) \
  testsuite/support/__init__.py \
  testsuite/support/case.py \
  testsuite/support/gmon.py \
  testsuite/support/graphs.py \
  testsuite/support/program.py \
  testsuite/support/report.py \
  testsuite/support/run-python \
  testsuite/support/tap.py \
  testsuite/support/tools.py
