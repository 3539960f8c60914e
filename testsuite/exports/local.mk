# The exports, read by the programs that they are for.

export_tests = \
  testsuite/exports/test_callgrind.py \
  testsuite/exports/test_dot.py \
  testsuite/exports/test_html.py \
  testsuite/exports/test_html_diff.py \
  testsuite/exports/test_html_firefox.py \
  testsuite/exports/test_html_navigation.py \
  testsuite/exports/test_html_recordings.py \
  testsuite/exports/test_json.py \
  testsuite/exports/test_output.py \
  testsuite/exports/test_pprof.py

TESTS += $(export_tests)

EXTRA_DIST += $(export_tests) \
  testsuite/exports/__init__.py \
  testsuite/exports/browser.js \
  testsuite/exports/browsing.py \
  testsuite/exports/known.py \
  testsuite/exports/known.s \
  testsuite/exports/version-1.json
