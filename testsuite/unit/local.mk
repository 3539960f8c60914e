# The unit tests, and what every test program links by default.

check_LIBRARIES += testsuite/unit/libsupport.a
testsuite_unit_libsupport_a_SOURCES = \
  testsuite/unit/fake_image.c testsuite/unit/fake_image.h \
  testsuite/unit/tap.c testsuite/unit/tap.h

LDADD = testsuite/unit/libsupport.a $(GPROF2_LIBS)
