# "make fuzz" runs each target under libFuzzer; "make check" replays inputs/.
# To keep a finding, copy it from work/ to inputs/TARGET/.

FUZZ_CC = clang
FUZZ_SECONDS = 300
FUZZ_TARGETS = dwarf link-map profile recording stabs symbols symspec \
  unwinder

fuzz_sources = \
  testsuite/fuzz/debug_data.c \
  testsuite/fuzz/profile.c \
  testsuite/fuzz/recording.c \
  testsuite/fuzz/targets.c testsuite/fuzz/targets.h \
  testsuite/fuzz/text.c

check_PROGRAMS += testsuite/fuzz/replay
TESTS += testsuite/fuzz/replay
testsuite_fuzz_replay_SOURCES = testsuite/fuzz/replay.c $(fuzz_sources)

# The fuzzer has instrumented objects of its own.
EXTRA_PROGRAMS += testsuite/fuzz/fuzzer
CLEANFILES += testsuite/fuzz/fuzzer$(EXEEXT)
testsuite_fuzz_fuzzer_SOURCES = testsuite/fuzz/libfuzzer.c $(fuzz_sources) \
  testsuite/unit/fake_image.c $(gprof2_libgprof2_a_SOURCES) \
  $(bfd_shim_libshim_a_SOURCES) $(lib_libbase_a_SOURCES)
nodist_testsuite_fuzz_fuzzer_SOURCES = $(nodist_gprof2_libgprof2_a_SOURCES)
testsuite_fuzz_fuzzer_CFLAGS = $(AM_CFLAGS) \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
testsuite_fuzz_fuzzer_LDADD = $(BFD_LIBS) -lm
testsuite_fuzz_fuzzer_DEPENDENCIES = $(compat_library)

fuzz_work = testsuite/fuzz/work

.PHONY: fuzz
fuzz: $(BUILT_SOURCES) $(compat_library)
	$(MAKE) $(AM_MAKEFLAGS) CC='$(FUZZ_CC)' CFLAGS='-O1 -g' \
	  testsuite/fuzz/fuzzer$(EXEEXT)
	PYTHONPATH=$(top_srcdir)/testsuite $(PYTHON) -B \
	  $(top_srcdir)/testsuite/fuzz/seeds.py $(fuzz_work)
	for target in $(FUZZ_TARGETS); do \
	  $(MKDIR_P) $(fuzz_work)/$$target \
	  && FUZZ_TARGET=$$target testsuite/fuzz/fuzzer$(EXEEXT) \
	    -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=10 \
	    -malloc_limit_mb=256 -print_final_stats=1 \
	    -artifact_prefix=$(fuzz_work)/$$target- $(fuzz_work)/$$target \
	    $(top_srcdir)/testsuite/fuzz/inputs/$$target || exit; \
	done

EXTRA_DIST += testsuite/fuzz/inputs testsuite/fuzz/seeds.py
