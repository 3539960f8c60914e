# `make demo': profile a small program, line by line.

EXTRA_DIST += demo/primes.c
CLEANFILES += demo/primes demo/gmon.out

demo/primes: demo/primes.c
	$(AM_V_at)$(MKDIR_P) demo
	$(AM_V_CCLD)$(CC) -g -pg -o $@ $(srcdir)/demo/primes.c

.PHONY: demo
demo: all demo/primes
	@echo '$$ ./primes'
	@cd demo && ./primes
	@echo
	@echo '$$ gprof2 --line --brief primes gmon.out'
	@cd demo && ../gprof2/gprof2$(EXEEXT) --line --brief primes gmon.out
