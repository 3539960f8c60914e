# The reports of perf's recordings: generated ones, and perf's own.

recording_tests = \
  testsuite/recordings/test_container.py \
  testsuite/recordings/test_objects.py \
  testsuite/recordings/test_real_perf.py \
  testsuite/recordings/test_reports.py \
  testsuite/recordings/test_samples.py \
  testsuite/recordings/test_unwinding.py

TESTS += $(recording_tests)

EXTRA_DIST += $(recording_tests) \
  testsuite/recordings/__init__.py \
  testsuite/recordings/known.py \
  testsuite/recordings/work.c \
  testsuite/support/perf.py
