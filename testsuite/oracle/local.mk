# Our answers against those of libbfd, llvm-symbolizer and GNU gprof.

check_PROGRAMS += testsuite/oracle/ask-bfd testsuite/oracle/compare-lazy \
  testsuite/oracle/print-frames
testsuite_oracle_ask_bfd_SOURCES = testsuite/oracle/ask_bfd.c \
  testsuite/oracle/argument.h \
  testsuite/oracle/rules.c testsuite/oracle/rules.h
testsuite_oracle_compare_lazy_SOURCES = testsuite/oracle/compare_lazy.c
testsuite_oracle_print_frames_SOURCES = testsuite/oracle/print_frames.c

AM_TESTS_ENVIRONMENT += \
  ORACLE_HELPERS='$(abs_top_builddir)/testsuite/oracle'; export ORACLE_HELPERS;

oracle_tests = \
  testsuite/oracle/test_bfd.py \
  testsuite/oracle/test_lazy.py \
  testsuite/oracle/test_leftovers.py \
  testsuite/oracle/test_link_order.py \
  testsuite/oracle/test_llvm.py
TESTS += $(oracle_tests)
EXTRA_DIST += $(oracle_tests) testsuite/oracle/builds.py \
  testsuite/oracle/sources
