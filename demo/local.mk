# `make demo': profile a small program, from gmon.out and then under --run.

EXTRA_DIST += demo/primes.c
CLEANFILES += demo/primes demo/primes-fast demo/gmon.out

demo/primes: demo/primes.c
	$(AM_V_at)$(MKDIR_P) demo
	$(AM_V_CCLD)$(CC) -g -pg -o $@ $(srcdir)/demo/primes.c

demo/primes-fast: demo/primes.c
	$(AM_V_at)$(MKDIR_P) demo
	$(AM_V_CCLD)$(CC) -O2 -g -o $@ $(srcdir)/demo/primes.c

.PHONY: demo
demo: all demo/primes demo/primes-fast
	@echo '$$ ./primes'
	@cd demo && ./primes
	@echo
	@echo '$$ gprof2 --line --brief primes gmon.out'
	@cd demo && ../gprof2/gprof2$(EXEEXT) --line --brief primes gmon.out
if SAMPLER
	@echo
	@echo '$$ gprof2 --run ./primes-fast    # built with -O2, and without -pg'
	@cd demo && ../gprof2/gprof2$(EXEEXT) --run ./primes-fast
endif
