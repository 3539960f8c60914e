# The manual, the man page and the completion.

dist_man_MANS += docs/gprof2.1
dist_bashcomp_DATA = completion/gprof2

dist_doc_DATA += README.md

# Installed as in the source tree, so that the links work.
nobase_dist_doc_DATA = \
  docs/accuracy.md \
  docs/architecture.md \
  docs/compatibility.md \
  docs/exports.md \
  docs/formats.md \
  docs/images/report.png \
  docs/options.md \
  docs/performance.md \
  docs/recordings.md \
  docs/reports.md \
  docs/run.md \
  docs/usage.md

TESTS += testsuite/cli/test_manual.py
EXTRA_DIST += testsuite/cli/test_manual.py
