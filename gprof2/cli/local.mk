gprof2_libgprof2_a_SOURCES += \
  %D%/apply.c %D%/apply.h \
  %D%/classic_reports.c %D%/classic_reports.h \
  %D%/command.c %D%/command.h \
  %D%/gate_checks.c %D%/gate_checks.h \
  %D%/gmon_inputs.c %D%/gmon_inputs.h \
  %D%/model_reports.c %D%/model_reports.h \
  %D%/option_table.c %D%/option_table.h \
  %D%/options.c %D%/options.h \
  %D%/overwrites.c %D%/overwrites.h \
  %D%/progress.c %D%/progress.h \
  %D%/run.c %D%/run.h \
  %D%/side.c %D%/side.h \
  %D%/side_files.c %D%/side_files.h \
  %D%/words.c %D%/words.h
