# The reports that other programs read, and the HTML report.

gprof2_libgprof2_a_SOURCES += \
  gprof2/analysis/flame.c gprof2/analysis/flame.h \
  gprof2/analysis/folded_calls.c gprof2/analysis/folded_calls.h \
  gprof2/analysis/pruning.c gprof2/analysis/pruning.h \
  gprof2/report/export/callgrind.c \
  gprof2/report/export/counters.c gprof2/report/export/counters.h \
  gprof2/report/export/dot.c \
  gprof2/report/export/escapes.c gprof2/report/export/escapes.h \
  gprof2/report/export/gzip.c gprof2/report/export/gzip.h \
  gprof2/report/export/json.c \
  gprof2/report/export/json_writer.c gprof2/report/export/json_writer.h \
  gprof2/report/export/pprof.c \
  gprof2/report/export/protobuf.c gprof2/report/export/protobuf.h \
  gprof2/report/html/embedded_sources.c \
  gprof2/report/html/embedded_sources.h \
  gprof2/report/html/html.c \
  gprof2/report/html/html_page.h

html_sources = \
  gprof2/report/html/diff.js \
  gprof2/report/html/embed.sh \
  gprof2/report/html/flame.js \
  gprof2/report/html/function.js \
  gprof2/report/html/functions.js \
  gprof2/report/html/main.js \
  gprof2/report/html/page.html \
  gprof2/report/html/profile.js \
  gprof2/report/html/source.js \
  gprof2/report/html/style.css \
  gprof2/report/html/summary.js \
  gprof2/report/html/widgets.js

nodist_gprof2_libgprof2_a_SOURCES = gprof2/report/html/html_page.c
EXTRA_DIST += $(html_sources)
CLEANFILES += gprof2/report/html/html_page.c

gprof2/report/html/html_page.c: $(html_sources)
	$(AM_V_at)$(MKDIR_P) gprof2/report/html
	$(AM_V_GEN)AWK='$(AWK)' $(SHELL) $(srcdir)/gprof2/report/html/embed.sh \
	  $(srcdir)/gprof2/report/html/page.html >$@.tmp && mv $@.tmp $@
