/* What each option does.  GNU's options read their numbers as loosely as GNU
   gprof does; the new ones are strict.  */

#include "gprof2/cli/apply.h"

#include "lib/parallel.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <safe-ctype.h>

/* Far past any terminal, and it bounds the blanks in the index.  */
#define MOST_WIDTH 1000000

#define MOST_REPEATS 1000000

const char *
report_name (enum report report)
{
  static const char *const names[REPORT_COUNT]
      = { "classic",   "summary", "source", "diff", "json",
          "callgrind", "pprof",   "dot",    "html", "folded" };
  return names[report];
}

static void
add_symspec (struct options *options, const char *text, enum topic topic,
             bool excludes)
{
  if (text)
    VECTOR_APPEND (&options->symspecs,
                   (struct symspec){ text,
                                     topic == TOPIC_GRAPH && strchr (text, '/')
                                         ? TOPIC_ARCS
                                         : topic,
                                     excludes });
}

static void
ask (struct options *options, unsigned report)
{
  options->asked |= report;
  options->mentioned |= report;
}

/* The negative form with a symspec still turns its report on.  */
static void
choose (struct options *options, unsigned report, enum topic topic,
        bool excludes, const char *symspec)
{
  ask (options, report);
  if (excludes && !symspec)
    options->asked &= ~report;
  add_symspec (options, symspec, topic, excludes);
}

/* These older options know no arcs, and turn no report on.  */
static void
choose_in_graph (struct options *options, const char *symspec, bool excludes,
                 bool with_time)
{
  VECTOR_APPEND (&options->symspecs,
                 (struct symspec){ symspec, TOPIC_GRAPH, excludes });
  if (with_time)
    add_symspec (options, symspec, TOPIC_TIME, excludes);
}

void
options_add_directories (struct options *options, const char *directories)
{
  for (const char *start = directories;; start++)
    {
      size_t length = strcspn (start, ":");
      VECTOR_APPEND (&options->sources.directories,
                     arena_text (&options->strings, start, length));
      start += length;
      if (!*start)
        return;
    }
}

/* Commas part the names in LIST, but not between an event's two slashes.  */
static void
add_names (struct options *options, text_vector *names, const char *list)
{
  bool is_event = names == &options->events, is_in_terms = false;
  for (const char *start = list, *end = list;; end++)
    {
      is_in_terms ^= is_event && *end == '/';
      if (*end && (*end != ',' || is_in_terms))
        continue;
      VECTOR_APPEND (
          names, arena_text (&options->strings, start, (size_t)(end - start)));
      if (!*end)
        return;
      start = end + 1;
    }
}

static int
clamped (const char *text, long least, long most)
{
  long value = strtol (text, NULL, 10);
  return (int)(value < least ? least : value > most ? most : value);
}

static bool
reject (const struct option_row *row, const char *value, const char *expected,
        struct error *error)
{
  return error_set (error, "--%s=%s: expected %s", row->name, value, expected);
}

/* Only the first letter counts.  */
static bool
set_format (struct options *options, const struct option_row *row,
            const char *value, struct error *error)
{
  switch (value[0])
    {
    case 'a':
      options->format = FORMAT_AUTO;
      return true;
    case 'm':
      options->format = FORMAT_TAGGED;
      return true;
    case 'b':
      options->format = FORMAT_BSD;
      return true;
    case '4':
      options->format = FORMAT_BSD44;
      return true;
    default:
      return reject (row, value, "auto, magic, bsd or 4.4bsd", error);
    }
}

static bool
set_report (struct options *options, const struct option_row *row,
            const char *value, struct error *error)
{
  for (options->report = REPORT_SUMMARY; options->report < REPORT_COUNT;
       options->report++)
    if (strcmp (value, report_name (options->report)) == 0)
      return true;
  return reject (
      row, value,
      "summary, source, diff, html, json, callgrind, pprof, dot or folded",
      error);
}

static bool
set_color (struct options *options, const struct option_row *row,
           const char *value, struct error *error)
{
  static const char *const names[] = {
    [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never"
  };
  for (options->color = COLOR_AUTO; options->color <= COLOR_NEVER;
       options->color++)
    if (strcmp (value ? value : "always", names[options->color]) == 0)
      return true;
  return reject (row, value, "auto, always or never", error);
}

/* SUFFIX may follow the number.  */
static bool
set_quantity (double *quantity, const char *suffix,
              const struct option_row *row, const char *value,
              struct error *error)
{
  char *end;
  *quantity = strtod (value, &end);
  return (end > value && (!*end || strcmp (end, suffix) == 0)
          && isfinite (*quantity) && *quantity >= 0)
         || reject (row, value, "a number, zero or more", error);
}

/* Addresses are in hex, with or without 0x.  */
static bool
set_load_bias (struct options *options, const struct option_row *row,
               const char *value, struct error *error)
{
  char *end;
  errno = 0;
  options->load_bias = strtoull (value, &end, 16);
  options->has_load_bias = true;
  return (end > value && !*end && errno == 0)
         || reject (row, value,
                    "an address in hex, such as 0x555555554000 or -0x400000",
                    error);
}

static bool
set_jobs (struct options *options, const struct option_row *row,
          const char *value, struct error *error)
{
  options->jobs = (unsigned)clamped (value, 0, PARALLEL_MOST_JOBS);
  return (options->jobs > 0 && value[strspn (value, "0123456789")] == '\0')
         || reject (row, value, "a whole number, one or more", error);
}

static bool
set_repeats (struct options *options, const struct option_row *row,
             const char *value, struct error *error)
{
  options->repeats = (unsigned)clamped (value, 0, MOST_REPEATS + 1);
  return (options->repeats > 0 && options->repeats <= MOST_REPEATS
          && value[strspn (value, "0123456789")] == '\0')
         || reject (row, value, "a whole number, from one to a million",
                    error);
}

static bool
apply_checked (struct options *options, const struct option_row *row,
               const char *value, struct error *error)
{
  switch (row->code)
    {
    case 'O':
      return set_format (options, row, value, error);
    case OPTION_REPORT:
      return set_report (options, row, value, error);
    case OPTION_COLOR:
      return set_color (options, row, value, error);
    case OPTION_FAIL_ABOVE:
      return set_quantity (&options->fail_above, "%", row, value, error);
    case OPTION_CPU_TIME:
      return set_quantity (&options->cpu_time, "s", row, value, error);
    case OPTION_LOAD_BIAS:
      return set_load_bias (options, row, value, error);
    case OPTION_JOBS:
      return set_jobs (options, row, value, error);
    case OPTION_REPEAT:
      return set_repeats (options, row, value, error);
    case OPTION_SAVE:
      options->save_path = value;
      return (*value && strcmp (value, "-") != 0)
             || reject (row, value, "a file; standard output is the program's",
                        error);
    case OPTION_SOURCE_MAP:
      VECTOR_APPEND (&options->sources.mappings, value);
      return (strchr (value, '=') && value[0] != '=')
             || reject (row, value, "OLD=NEW", error);
    default:
      options->demangling = value ? demangling_style_named (value) : 0;
      return options->demangling >= 0
             || reject (row, value,
                        "a demangling style: auto, none, gnu-v3, java, gnat, "
                        "dlang or rust",
                        error);
    }
}

/* Each of these passes on what it does not know.  */

static bool
apply_setting (struct options *options, const struct option_row *row,
               const char *value, struct error *error)
{
  switch (row->code)
    {
    case 'a':
      options->symbol_rules.no_statics = true;
      break;
    case 'D':
      options->symbol_rules.only_functions = true;
      break;
    case 'c':
      options->finds_static_calls = true;
      break;
    case 'I':
      options_add_directories (options, value);
      break;
    case 'S':
      options->symbols_path = value;
      break;
    case 'o':
      options->output = strcmp (value, "-") == 0 ? NULL : value;
      break;
    case 'd':
      options->traces = true;
      break;
    case 'h':
      options->action = ACTION_HELP;
      break;
    case 'v':
      options->action = ACTION_VERSION;
      break;
    case OPTION_NO_DEMANGLE:
      options->demangling = NO_DEMANGLING;
      break;
    case OPTION_PRECISE:
      options->precise = true;
      break;
    case OPTION_NO_NOTES:
      options->no_notes = true;
      break;
    case OPTION_PER_RUN:
      options->per_run = true;
      break;
    case OPTION_ASM:
      options->shows_assembly = true;
      break;
    case OPTION_BASE_IMAGE:
      options->base_image_path = value;
      break;
    case OPTION_BASE_PROFILE:
      VECTOR_APPEND (&options->base_profile_paths, value);
      break;
    case OPTION_EVENT:
      add_names (options, &options->events, value);
      break;
    case OPTION_THREAD:
      add_names (options, &options->threads, value);
      break;
    case OPTION_DEBUG_FILE:
      options->debug_path = value;
      break;
    default:
      return apply_checked (options, row, value, error);
    }
  return true;
}

static bool
apply_layout (struct options *options, const struct option_row *row,
              const char *value, struct error *error)
{
  struct page_settings *page = &options->page;
  switch (row->code)
    {
    case 'l':
      page->by_line = true;
      break;
    case 'b':
      page->brief = true;
      break;
    case 'z':
      page->lists_idle = true;
      break;
    case 'L':
      page->full_paths = true;
      break;
    case 'T':
      page->traditional = true;
      break;
    case 'x':
      page->all_lines = true;
      break;
    case 'y':
      page->separate_files = true;
      break;
    case OPTION_INLINE_FILE_NAMES:
      page->names_files = true;
      break;
    case 'w':
      page->width = clamped (value, 1, MOST_WIDTH);
      options->has_width = true;
      break;
    case 't':
      page->top_lines = clamped (value, 0, INT_MAX);
      options->has_table_length = true;
      break;
    case 'm':
      page->least_count = strtoull (value, NULL, 10);
      break;
    default:
      return apply_setting (options, row, value, error);
    }
  return true;
}

bool
option_apply (struct options *options, const struct option_row *row,
              const char *value, struct error *error)
{
  int code = row->code;
  switch (row->code)
    {
    case 'p':
    case 'P':
      choose (options, CLASSIC_FLAT, TOPIC_FLAT, code == 'P', value);
      if (code == 'p' && value)
        VECTOR_APPEND (&options->chosen_totals, value);
      break;
    case 'q':
    case 'Q':
    case 'B':
      choose (options, CLASSIC_GRAPH, TOPIC_GRAPH, code == 'Q', value);
      break;
    case 'A':
    case 'J':
      choose (options, CLASSIC_ANNOTATED, TOPIC_SOURCE, code == 'J', value);
      break;
    case 'C':
    case 'Z':
      choose (options, CLASSIC_COUNTS, TOPIC_COUNTS, code == 'Z', value);
      break;
    case 'e':
    case 'E':
    case 'f':
    case 'F':
      choose_in_graph (options, value, TOLOWER (code) == 'e', ISUPPER (code));
      break;
    case 'n':
    case 'N':
      add_symspec (options, value, TOPIC_TIME, code == 'N');
      break;
    case 'k':
      add_symspec (options, value, TOPIC_ARCS, true);
      break;
    case 'r':
      ask (options, CLASSIC_FUNCTION_ORDER);
      break;
    case 'R':
      ask (options, CLASSIC_FILE_ORDER);
      options->link_map_path = value;
      break;
    case 'i':
      ask (options, CLASSIC_FILE_INFO);
      break;
    case 's':
      ask (options, CLASSIC_SUM);
      options->page.by_line = true;
      break;
    default:
      return apply_layout (options, row, value, error);
    }
  return true;
}
