/* What the command line asks for.  */

#ifndef GPROF2_CLI_OPTIONS_H
#define GPROF2_CLI_OPTIONS_H

#include "gprof2/cli/option_table.h"
#include "gprof2/profile/gmon/profile.h"
#include "gprof2/classic/print/page.h"
#include "gprof2/classic/gnu/gnu_symbols.h"
#include "gprof2/report/settings.h"

/* The classic reports, as bits.  */
enum
{
  CLASSIC_FLAT = 1 << 0,
  CLASSIC_GRAPH = 1 << 1,
  CLASSIC_COUNTS = 1 << 2,
  CLASSIC_ANNOTATED = 1 << 3,
  CLASSIC_FUNCTION_ORDER = 1 << 4,
  CLASSIC_FILE_ORDER = 1 << 5,
  CLASSIC_FILE_INFO = 1 << 6,
  CLASSIC_SUM = 1 << 7
};

enum report
{
  REPORT_CLASSIC,
  REPORT_SUMMARY,
  REPORT_SOURCE,
  REPORT_DIFF,
  REPORT_JSON,
  REPORT_CALLGRIND,
  REPORT_PPROF,
  REPORT_DOT,
  REPORT_HTML,
  REPORT_FOLDED,
  REPORT_COUNT
};

enum action
{
  ACTION_REPORT,
  ACTION_HELP,
  ACTION_VERSION
};

struct options
{
  enum action action;
  enum report report;
  const char *output; /* NULL for standard output.  */

  text_vector operands;     /* A program and its profiles, or recordings.  */
  text_vector option_files; /* Each @FILE that was read.  */
  text_vector command;      /* Of --run, ending in NULL; or empty.  */
  const char *save_path;
  unsigned repeats;
  const char *debug_path;
  text_vector events, threads; /* The names to keep; none for all.  */
  enum profile_format format;
  const char *symbols_path, *link_map_path;
  bool has_load_bias;
  uint64_t load_bias;

  unsigned asked;     /* The classic reports that were turned on...  */
  unsigned mentioned; /* ...and those turned on or off.  */
  symspec_vector symspecs;
  struct page_settings page;
  bool has_width, has_table_length;
  struct gnu_symbol_rules symbol_rules;
  struct source_search sources;
  int demangling; /* A style, or NO_DEMANGLING.  */
  bool precise, finds_static_calls;

  const char *base_image_path; /* NULL for the same program.  */
  text_vector base_profile_paths;
  text_vector chosen_totals; /* The SPEC of each -p.  */
  bool per_run;
  bool shows_assembly;
  double fail_above, cpu_time; /* Negative unless given.  */
  enum color color;

  bool no_notes, traces;
  unsigned jobs;
  bool given[OPTION_END]; /* By code: it is on the command line.  */
  struct arena strings;
};

/* Read GPROF2_OPTIONS, then the ARGC words of ARGV, then GPROF_PATH.  Free
   OPTIONS even if this fails.  */
bool options_parse (struct options *options, int argc, char **argv,
                    struct error *error);

/* Refuse the options that mean nothing for inputs which include a gmon.out if
   HAS_GMON, and a recording if HAS_RECORDING.  */
bool options_check_inputs (const struct options *options, bool has_gmon,
                           bool has_recording, struct error *error);

void options_free (struct options *options);

/* As --report spells it.  */
const char *report_name (enum report report);

#endif
