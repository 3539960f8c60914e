# "make coverage" runs every test in an instrumented copy of the sources, and
# leaves it in coverage/ for gcov.

GCOV = gcov

.PHONY: coverage
coverage:
	$(MAKE) $(AM_MAKEFLAGS) distdir distdir=coverage
	cd coverage && ./configure --quiet CFLAGS='-O0 --coverage' \
	  && $(MAKE) $(AM_MAKEFLAGS) check \
	  && testsuite/support/coverage '$(GCOV)'

EXTRA_DIST += testsuite/support/coverage

.PHONY: clean-coverage
clean-local: clean-coverage
clean-coverage:
	rm -rf coverage
