# The summary, source and diff reports.

terminal_tests = \
  testsuite/terminal/test_diff.py \
  testsuite/terminal/test_display.py \
  testsuite/terminal/test_own_code.py \
  testsuite/terminal/test_gate.py \
  testsuite/terminal/test_real_runs.py \
  testsuite/terminal/test_source.py \
  testsuite/terminal/test_source_files.py \
  testsuite/terminal/test_summary.py

TESTS += $(terminal_tests)
EXTRA_DIST += $(terminal_tests) testsuite/terminal/reading.py
