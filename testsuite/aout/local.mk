# The a.out test, which skips unless libbfd reads that format.

AM_TESTS_ENVIRONMENT += BFD_HAS_AOUT=$(BFD_HAS_AOUT); export BFD_HAS_AOUT;

TESTS += testsuite/aout/test_aout.py

EXTRA_DIST += \
  testsuite/aout/expected/functions.txt \
  testsuite/aout/expected/lines.txt \
  testsuite/aout/expected/no-static.txt \
  testsuite/aout/expected/paths.txt \
  testsuite/aout/gmon.out \
  testsuite/aout/macros.s \
  testsuite/aout/prog \
  testsuite/aout/prog.s \
  testsuite/aout/recipe \
  testsuite/aout/test_aout.py
