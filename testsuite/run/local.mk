# --run, on programs that spend a known CPU time.

run_tests = \
  %D%/test_manners.py \
  %D%/test_save.py \
  %D%/test_truth.py

TESTS += $(run_tests)
EXTRA_DIST += $(run_tests) \
  %D%/__init__.py \
  %D%/programs/jobs.c \
  %D%/programs/manners.c \
  %D%/programs/plugin.c \
  %D%/programs/spend.h \
  %D%/sampling.py
