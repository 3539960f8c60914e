# `make bench' and `make bench-accuracy': gprof2 beside GNU gprof and perf.
# They report figures and judge nothing.

# The GNU gprof to compare with.
GPROF = gprof
# More folders to measure, each holding prog and gmon.out.
BENCH_DIRS =
# More recordings of perf to measure.
BENCH_RECORDINGS =
# Seconds after which GNU gprof or perf is stopped.
BENCH_LIMIT = 180

bench_work = testsuite/bench/work
run_bench = \
  if test '$(PYTHON)' = :; then \
    echo 'The benchmarks need Python 3.' >&2; exit 1; \
  fi; \
  PYTHONPATH='$(abs_top_srcdir)/testsuite' $(PYTHON) -B -m
bench_arguments = --gprof2 gprof2/gprof2$(EXEEXT) --gprof '$(GPROF)' \
  --limit $(BENCH_LIMIT) --work $(bench_work)

# gprof2 itself, configured as here but with -pg, is the real program.
$(bench_work)/gprof2/prog: gprof2/gprof2$(EXEEXT)
	$(AM_V_GEN)rm -rf $(@D) && $(MKDIR_P) $(@D)
	$(AM_V_at)$(MAKE) -s distdir distdir=$(@D)/src
	$(AM_V_at)options=`./config.status --config` && cd $(@D)/src \
	  && eval ./configure --quiet "$$options" "CFLAGS='-O2 -g -pg'" \
	  && $(MAKE) -s all >/dev/null
	$(AM_V_at)cp $(@D)/src/gprof2/gprof2$(EXEEXT) $@

.PHONY: bench bench-perf bench-run bench-accuracy clean-bench
bench: all $(bench_work)/gprof2/prog
	@$(run_bench) bench.speed $(bench_arguments) $(BENCH_DIRS)
	@$(MAKE) $(AM_MAKEFLAGS) -s bench-perf
if SAMPLER
	@$(MAKE) $(AM_MAKEFLAGS) -s bench-run
endif

# The parts of `make bench' that measure recordings, and --run.
bench-perf: all
	@$(run_bench) bench.recordings $(bench_arguments) \
	  --recordings $(BENCH_RECORDINGS)

bench-run: all
	@$(run_bench) bench.overhead $(bench_arguments)

bench-accuracy: all
	@$(run_bench) bench.accuracy $(bench_arguments) $(BENCH_DIRS)

clean-local: clean-bench
clean-bench:
	rm -rf $(bench_work)

EXTRA_DIST += \
  testsuite/bench/__init__.py \
  testsuite/bench/accuracy.py \
  testsuite/bench/addresses.py \
  testsuite/bench/generate.py \
  testsuite/bench/measure.py \
  testsuite/bench/overhead.py \
  testsuite/bench/recordings.py \
  testsuite/bench/rival.py \
  testsuite/bench/settings.py \
  testsuite/bench/speed.py \
  testsuite/bench/table.py \
  testsuite/bench/workloads/crowd.c \
  testsuite/bench/workloads/heat.f90 \
  testsuite/bench/workloads/routes.cc \
  testsuite/bench/workloads/squeeze.c
