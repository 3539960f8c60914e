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
  testsuite/cli/test_bad_input.py \
  testsuite/cli/test_caveats.py \
  testsuite/cli/test_companions.py \
  testsuite/cli/test_choosing.py \
  testsuite/cli/test_debug_data.py \
  testsuite/cli/test_expected.py \
  testsuite/cli/test_formats.py \
  testsuite/cli/test_layout.py \
  testsuite/cli/test_matching.py \
  testsuite/cli/test_names.py \
  testsuite/cli/test_notes.py \
  testsuite/cli/test_oddities.py \
  testsuite/cli/test_options.py \
  testsuite/cli/test_ordinary_files.py \
  testsuite/cli/test_other_writers.py \
  testsuite/cli/test_output_safety.py \
  testsuite/cli/test_precise_calls.py \
  testsuite/cli/test_precise_samples.py \
  testsuite/cli/test_progress.py \
  testsuite/cli/test_reference.py \
  testsuite/cli/test_scale.py \
  testsuite/cli/test_structure.py \
  testsuite/cli/test_stubs.py \
  testsuite/cli/test_sum.py \
  testsuite/cli/test_symbol_lists.py \
  testsuite/cli/test_targets.py

TESTS += $(cli_tests)

EXTRA_DIST += $(cli_tests) \
  testsuite/fixtures \
  testsuite/support/__init__.py \
  testsuite/support/case.py \
  testsuite/support/gmon.py \
  testsuite/support/graphs.py \
  testsuite/support/mishaps.py \
  testsuite/support/program.py \
  testsuite/support/report.py \
  testsuite/support/run-python \
  testsuite/support/rust.py \
  testsuite/support/tap.py \
  testsuite/support/tools.py \
  testsuite/support/transcript.py
