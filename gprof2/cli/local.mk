gprof2_libgprof2_a_SOURCES += \
  %D%/apply.c %D%/apply.h \
  %D%/classic_reports.c \
  %D%/command.c %D%/command.h \
  %D%/inputs.c %D%/inputs.h \
  %D%/model_reports.c \
  %D%/option_table.c %D%/option_table.h \
  %D%/options.c %D%/options.h \
  %D%/progress.c %D%/progress.h \
  %D%/words.c %D%/words.h
