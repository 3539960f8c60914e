/* Every option, once, and the help that is made from them.  */

#include "gprof2/cli/option_table.h"

#include "gprof2/cli/options.h"
#include "lib/text.h"

#define HELP_COLUMN 34

enum
{
  CLASSIC = 1 << REPORT_CLASSIC,
  SUMMARY = 1 << REPORT_SUMMARY,
  SOURCE = 1 << REPORT_SOURCE,
  DIFF = 1 << REPORT_DIFF,
  HTML = 1 << REPORT_HTML,
  JSON = 1 << REPORT_JSON,
  FOLDED = 1 << REPORT_FOLDED,
  OF_GMON = CLASSIC | CLASSIC_NEEDS_GMON_ALONE,
  TERMINAL = SUMMARY | SOURCE | DIFF,
  EVERY = (1 << REPORT_COUNT) - 1
};

#define FLAG ARGUMENT_NONE, NULL
#define TAKES(value) ARGUMENT_REQUIRED, value
#define MAY_TAKE(value) ARGUMENT_OPTIONAL, value
#define GNU RELEASE_GNU
#define V1_0 RELEASE_1_0
#define V1_1 RELEASE_1_1

/* clang-format off */
static const struct option_row rows[] = {
  { "Classic reports (by default -p and -q; a SPEC chooses what they cover)",
    'l', "line", FLAG, GNU, CLASSIC | DIFF | JSON | FOLDED,
    "by source line, not by function" },
  { NULL, OPTION_PRECISE, "precise", FLAG, V1_0, EVERY,
    "right numbers, where GNU gprof's are wrong" },
  { NULL, 'p', "flat-profile", MAY_TAKE ("SPEC"), GNU,
    CLASSIC | SOURCE | DIFF | JSON,
    "the flat profile; in a diff, SPEC's total" },
  { NULL, 'P', "no-flat-profile", MAY_TAKE ("SPEC"), GNU, CLASSIC | SOURCE,
    "omit it, or SPEC from it" },
  { NULL, 'q', "graph", MAY_TAKE ("SPEC"), GNU, CLASSIC,
    "the call graph" },
  { NULL, 'Q', "no-graph", MAY_TAKE ("SPEC"), GNU, CLASSIC,
    "omit it, or SPEC from it" },
  { NULL, 'A', "annotated-source", MAY_TAKE ("SPEC"), GNU, OF_GMON | SOURCE,
    "source with call counts" },
  { NULL, 'J', "no-annotated-source", MAY_TAKE ("SPEC"), GNU, OF_GMON | SOURCE,
    "omit it, or SPEC from it" },
  { NULL, 'C', "exec-counts", MAY_TAKE ("SPEC"), GNU, OF_GMON,
    "execution counts" },
  { NULL, 'Z', "no-exec-counts", MAY_TAKE ("SPEC"), GNU, OF_GMON,
    "omit them, or SPEC from them" },
  { NULL, 'r', "function-ordering", FLAG, GNU, OF_GMON,
    "a link order for functions" },
  { NULL, 'R', "file-ordering", TAKES ("MAP"), GNU, OF_GMON,
    "a link order for object files" },
  { NULL, 'i', "file-info", FLAG, GNU, OF_GMON,
    "count the records of each profile" },
  { NULL, 's', "sum", FLAG, GNU, OF_GMON,
    "add the profiles up, into gmon.sum" },

  { "Other reports (always precise)",
    OPTION_REPORT, "report", TAKES ("NAME"), V1_0, EVERY,
    "summary, source, diff, html, json,\ncallgrind, pprof, dot or folded" },
  { NULL, OPTION_CPU_TIME, "cpu-time", TAKES ("SECONDS"), V1_0, SUMMARY | HTML,
    "what `time' measured, for the summary" },
  { NULL, OPTION_ASM, "asm", FLAG, V1_0, SOURCE,
    "instructions in the source report" },
  { NULL, OPTION_BASE_PROFILE, "base-profile", TAKES ("FILE"), V1_0,
    DIFF | HTML | JSON,
    "the older side of a diff; repeatable" },
  { NULL, OPTION_BASE_IMAGE, "base-image", TAKES ("FILE"), V1_0,
    DIFF | HTML | JSON,
    "its program, if that is another" },
  { NULL, OPTION_FAIL_ABOVE, "fail-above", TAKES ("PERCENT"), V1_0,
    DIFF | JSON,
    "exit 3 on a real slowdown past this" },
  { NULL, OPTION_PER_RUN, "per-run", FLAG, V1_1, DIFF | HTML | JSON,
    "compare the means of runs, not their sums" },
  { NULL, OPTION_COLOR, "color", MAY_TAKE ("WHEN"), V1_0, TERMINAL,
    "auto, always or never" },

  { "Layout",
    'o', "output", TAKES ("FILE"), V1_0, EVERY,
    "write to FILE, atomically" },
  { NULL, 'b', "brief", FLAG, GNU, CLASSIC,
    "no explanations" },
  { NULL, 'z', "display-unused-functions", FLAG, GNU, OF_GMON,
    "list what has no time and no calls" },
  { NULL, 'L', "print-path", FLAG, GNU, CLASSIC | TERMINAL | FOLDED,
    "whole paths of source files" },
  { NULL, OPTION_INLINE_FILE_NAMES, "inline-file-names", FLAG, GNU, CLASSIC,
    "the file and line after each function" },
  { NULL, OPTION_DEMANGLE, "demangle", MAY_TAKE ("STYLE"), GNU, EVERY,
    "demangle names (the default)" },
  { NULL, OPTION_NO_DEMANGLE, "no-demangle", FLAG, GNU, EVERY,
    "show names as the linker does" },
  { NULL, 'w', "width", TAKES ("N"), GNU, CLASSIC | TERMINAL,
    "the width of the index or the terminal" },
  { NULL, 'T', "traditional", FLAG, GNU, CLASSIC,
    "BSD's layout" },
  { NULL, 'x', "all-lines", FLAG, GNU, OF_GMON | SOURCE,
    "every line of the source" },
  { NULL, 'y', "separate-files", FLAG, GNU, OF_GMON,
    "write each source of -A to NAME-ann" },
  { NULL, 't', "table-length", TAKES ("N"), GNU, CLASSIC | SOURCE | DIFF,
    "top lines of -A; entries of source or diff" },
  { NULL, 'm', "min-count", TAKES ("N"), GNU, OF_GMON,
    "-A marks lower counts with #####" },

  { "Analysis",
    'a', "no-static", FLAG, GNU, CLASSIC,
    "charge a static function to the one before" },
  { NULL, 'D', "ignore-non-functions", FLAG, GNU, OF_GMON,
    "skip local labels that are not functions" },
  { NULL, 'c', "static-call-graph", FLAG, GNU, OF_GMON,
    "add calls that were never made" },
  { NULL, 'n', "time", TAKES ("SPEC"), GNU, OF_GMON,
    "propagate only SPEC's time" },
  { NULL, 'N', "no-time", TAKES ("SPEC"), GNU, OF_GMON,
    "do not propagate SPEC's time" },
  { NULL, 'k', NULL, TAKES ("FROM/TO"), GNU, CLASSIC,
    "drop the calls from FROM to TO" },
  { NULL, 'e', NULL, TAKES ("SPEC"), GNU, CLASSIC,
    "omit SPEC from the call graph" },
  { NULL, 'E', NULL, TAKES ("SPEC"), GNU, OF_GMON,
    "-e and -N" },
  { NULL, 'f', NULL, TAKES ("SPEC"), GNU, CLASSIC,
    "only SPEC and its callees in the call graph" },
  { NULL, 'F', NULL, TAKES ("SPEC"), GNU, OF_GMON,
    "-f and -n" },
  { NULL, 'B', NULL, FLAG, GNU, CLASSIC,
    "the same as -q" },

  { "Input",
    'I', "directory-path", TAKES ("DIRS"), GNU, CLASSIC | SOURCE | HTML,
    "where to look for sources" },
  { NULL, OPTION_SOURCE_MAP, "source-map", TAKES ("OLD=NEW"), V1_0,
    CLASSIC | SOURCE | HTML,
    "sources have moved from OLD to NEW" },
  { NULL, OPTION_DEBUG_FILE, "debug-file", TAKES ("FILE"), V1_0, EVERY,
    "symbols and debug data are in FILE" },
  { NULL, 'S', "external-symbol-table", TAKES ("FILE"), GNU,
    EVERY | NEEDS_GMON,
    "take symbols from nm's output" },
  { NULL, OPTION_LOAD_BIAS, "load-bias", TAKES ("ADDRESS"), V1_0,
    EVERY | NEEDS_GMON,
    "subtract this from the profile's addresses" },
  { NULL, 'O', "file-format", TAKES ("NAME"), GNU,
    EVERY | NEEDS_GMON,
    "auto, magic, bsd or 4.4bsd" },

  { "Recordings",
    OPTION_RUN, "run", ARGUMENT_COMMAND, "PROGRAM [ARG...]", V1_1, EVERY,
    "run and sample it; this ends the options" },
  { NULL, OPTION_SAVE, "save", TAKES ("FILE"), V1_1, EVERY,
    "keep the samples of --run, as a perf.data" },
  { NULL, OPTION_REPEAT, "repeat", TAKES ("N"), V1_1, EVERY,
    "run it N times" },
  { NULL, OPTION_EVENT, "event", TAKES ("NAME,..."), V1_1, EVERY,
    "only these events" },
  { NULL, OPTION_THREAD, "thread", TAKES ("ID_OR_NAME"), V1_1,
    EVERY | NEEDS_RECORDING,
    "only these threads or processes" },

  { "General",
    OPTION_JOBS, "jobs", TAKES ("N"), V1_0, EVERY,
    "threads; by default, one for each processor" },
  { NULL, OPTION_NO_NOTES, "no-notes", FLAG, V1_0, EVERY,
    "no notes on standard error" },
  { NULL, 'd', "debug", MAY_TAKE ("N"), GNU, EVERY,
    "time each stage, on standard error" },
  { NULL, 'h', "help", FLAG, GNU, EVERY,
    "this help" },
  { NULL, 'v', "version", FLAG, GNU, EVERY,
    "the version" },
};
/* clang-format on */

struct option_rows
option_table (void)
{
  return (struct option_rows){ rows, ARRAY_SIZE (rows) };
}

/* The caller frees the result.  */
static char *
spell (const struct option_row *row)
{
  bool has_letter = row->code < OPTION_FIRST_LONG;
  if (!row->name)
    return text_format ("  -%c %s", row->code, row->value ? row->value : "");
  const char *before = row->argument == ARGUMENT_NONE       ? ""
                       : row->argument == ARGUMENT_COMMAND  ? " "
                       : row->argument == ARGUMENT_OPTIONAL ? "[="
                                                            : "=";
  return text_format ("  %c%c%c --%s%s%s%s", has_letter ? '-' : ' ',
                      has_letter ? row->code : ' ', has_letter ? ',' : ' ',
                      row->name, before, row->value ? row->value : "",
                      row->argument == ARGUMENT_OPTIONAL ? "]" : "");
}

void
write_help (struct writer *out)
{
  write_text (out,
              "Usage: gprof2 [OPTION...] [PROGRAM [PROFILE...]]\n"
              "       gprof2 [OPTION...] RECORDING...\n"
              "       gprof2 [OPTION...] --run PROGRAM [ARG...]\n"
              "Show where a program spent its time.  A PROFILE is the "
              "gmon.out of a program\n"
              "built with -pg, or a RECORDING, such as a perf.data; - is "
              "standard input.\n"
              "The defaults are a.out and gmon.out.  --run needs no -pg.\n");
  for (size_t i = 0; i < ARRAY_SIZE (rows); i++)
    {
      char *spelling = spell (&rows[i]);
      if (rows[i].heading)
        write_format (out, "\n%s:\n", rows[i].heading);
      write_format (out, "%-*s  ", HELP_COLUMN, spelling);
      for (const char *c = rows[i].help; *c; c++)
        {
          write_char (out, *c);
          if (*c == '\n')
            write_spaces (out, HELP_COLUMN + 2);
        }
      write_char (out, '\n');
      free (spelling);
    }
  write_text (
      out, "\nA SPEC is FILE, FUNCTION, FILE:FUNCTION or FILE:LINE.  @FILE "
           "reads options\n"
           "from FILE, and GPROF2_OPTIONS is read first.  See gprof2(1).\n");
}

void
write_version (struct writer *out)
{
  write_text (out, PACKAGE_STRING "\nA replacement for GNU gprof 2.46.1.\n"
                                  "Free software under the GNU GPL, version 3 "
                                  "or later, with no warranty.\n");
}
