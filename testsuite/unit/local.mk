# The unit tests, and what every test program links by default.

check_LIBRARIES += testsuite/unit/libsupport.a
testsuite_unit_libsupport_a_SOURCES = \
  testsuite/unit/describe.c testsuite/unit/describe.h \
  testsuite/unit/dwarf_writer.c testsuite/unit/dwarf_writer.h \
  testsuite/unit/fake_image.c testsuite/unit/fake_image.h \
  testsuite/unit/tap.c testsuite/unit/tap.h

LDADD = testsuite/unit/libsupport.a $(GPROF2_LIBS)

# Each is built from the C file of its name.
unit_tests = \
  testsuite/unit/bfd_rules \
  testsuite/unit/call_search \
  testsuite/unit/cursor \
  testsuite/unit/dwarf_damage \
  testsuite/unit/dwarf_lines \
  testsuite/unit/dwarf_scopes \
  testsuite/unit/geometry \
  testsuite/unit/gnu_rules \
  testsuite/unit/gnu_thinning \
  testsuite/unit/instructions \
  testsuite/unit/model \
  testsuite/unit/numbers \
  testsuite/unit/parallel \
  testsuite/unit/parsers \
  testsuite/unit/sort \
  testsuite/unit/stabs \
  testsuite/unit/tables \
  testsuite/unit/writer

check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests) testsuite/unit/test_rare_input.py
EXTRA_DIST += testsuite/unit/test_rare_input.py
