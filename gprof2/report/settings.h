/* What the options say to the reports of --report.  */

#ifndef GPROF2_REPORT_SETTINGS_H
#define GPROF2_REPORT_SETTINGS_H

#include "gprof2/program/symspec.h"
#include "gprof2/text/sources.h"

enum color
{
  COLOR_AUTO,
  COLOR_ALWAYS,
  COLOR_NEVER
};

/* Borrows all that it points to.  */
struct report_settings
{
  bool by_line;        /* -l */
  bool full_paths;     /* -L */
  bool all_lines;      /* -x */
  bool shows_assembly; /* --asm */
  bool per_run;        /* --per-run */
  bool writes_file;  /* -o, so the width of a terminal is beside the point. */
  int width;         /* -w, or negative.  */
  int table_length;  /* -t, or negative.  */
  double fail_above; /* In percent, or negative.  */
  double cpu_time;   /* In seconds, or negative.  */
  enum color color;
  unsigned jobs;
  const symspec_vector *symspecs;
  const text_vector *chosen_totals; /* For a diff: the SPEC of each -p.  */
  const struct source_search *sources;
};

#endif
