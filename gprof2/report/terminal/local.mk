gprof2_libgprof2_a_SOURCES += \
  %D%/account.c %D%/account.h \
  %D%/assembly.c %D%/assembly.h \
  %D%/chosen_lines.c %D%/chosen_lines.h \
  %D%/diff_report.c \
  %D%/excerpts.c %D%/excerpts.h \
  %D%/figures.c %D%/figures.h \
  %D%/function_tables.c %D%/function_tables.h \
  %D%/names.c %D%/names.h \
  %D%/rankings.c %D%/rankings.h \
  %D%/screen.c %D%/screen.h \
  %D%/source_report.c \
  %D%/summary_report.c \
  %D%/table.c %D%/table.h
