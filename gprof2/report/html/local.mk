gprof2_libgprof2_a_SOURCES += \
  %D%/embedded_sources.c %D%/embedded_sources.h \
  %D%/html.c \
  %D%/html_page.h

html_sources = \
  %D%/diff.js \
  %D%/embed.sh \
  %D%/flame.js \
  %D%/function.js \
  %D%/functions.js \
  %D%/main.js \
  %D%/page.html \
  %D%/profile.js \
  %D%/source.js \
  %D%/style.css \
  %D%/summary.js \
  %D%/widgets.js

nodist_gprof2_libgprof2_a_SOURCES = gprof2/report/html/html_page.c
EXTRA_DIST += $(html_sources)
CLEANFILES += gprof2/report/html/html_page.c

gprof2/report/html/html_page.c: $(html_sources)
	$(AM_V_at)$(MKDIR_P) gprof2/report/html
	$(AM_V_GEN)AWK='$(AWK)' $(SHELL) $(srcdir)/gprof2/report/html/embed.sh \
	  $(srcdir)/gprof2/report/html/page.html >$@.tmp && mv $@.tmp $@
