gprof2_libgprof2_a_SOURCES += \
  %D%/columns.c %D%/columns.h \
  %D%/comparison.c %D%/comparison.h \
  %D%/embedded_sources.c %D%/embedded_sources.h \
  %D%/html.c \
  %D%/html_page.h \
  %D%/page_tables.c %D%/page_tables.h \
  %D%/slices.c %D%/slices.h

html_sources = \
  %D%/address.js \
  %D%/data.js \
  %D%/diff.js \
  %D%/embed.sh \
  %D%/figures.js \
  %D%/flame.js \
  %D%/flame_boxes.js \
  %D%/function.js \
  %D%/functions.js \
  %D%/listing.js \
  %D%/main.js \
  %D%/page.html \
  %D%/source.js \
  %D%/steps.js \
  %D%/style.css \
  %D%/summary.js \
  %D%/tables.js \
  %D%/warnings.js \
  %D%/widgets.js

nodist_gprof2_libgprof2_a_SOURCES = gprof2/report/html/html_page.c
EXTRA_DIST += $(html_sources)
CLEANFILES += gprof2/report/html/html_page.c

gprof2/report/html/html_page.c: $(html_sources)
	$(AM_V_at)$(MKDIR_P) gprof2/report/html
	$(AM_V_GEN)AWK='$(AWK)' $(SHELL) $(srcdir)/gprof2/report/html/embed.sh \
	  $(srcdir)/gprof2/report/html/page.html >$@.tmp && mv $@.tmp $@
