# `make demo': profile one small program from gmon.out, and another under --run.

EXTRA_DIST += demo/primes.c demo/table.c
CLEANFILES += demo/primes demo/table demo/gmon.out

demo/primes: demo/primes.c
	$(AM_V_at)$(MKDIR_P) demo
	$(AM_V_CCLD)$(CC) -g -pg -o $@ $(srcdir)/demo/primes.c

demo/table: demo/table.c
	$(AM_V_at)$(MKDIR_P) demo
	$(AM_V_CCLD)$(CC) -O2 -g -o $@ $(srcdir)/demo/table.c

.PHONY: demo
demo: all demo/primes demo/table
	@echo '$$ ./primes'
	@cd demo && ./primes
	@echo
	@echo '$$ gprof2 --line --brief primes gmon.out'
	@cd demo && ../gprof2/gprof2$(EXEEXT) --line --brief primes gmon.out
if SAMPLER
	@echo
	@echo '$$ gprof2 --run ./table    # built with -O2, and without -pg'
	@cd demo && ../gprof2/gprof2$(EXEEXT) --run ./table
endif
