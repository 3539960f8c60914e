/* Parse the command line.  getopt_long knows GNU's long options alone, so
   that every abbreviation keeps its meaning; what it does not recognise is
   then tried against those of each release.  */

#include "gprof2/cli/options.h"

#include "gprof2/cli/apply.h"
#include "gprof2/cli/words.h"
#include "lib/parallel.h"
#include "lib/text.h"

#include <getopt.h>

#define TRY_HELP "; try --help"

struct parser
{
  struct options *options;
  struct error *error;
  char_vector letters;
  VECTOR (struct option) gnu_names;
};

static void
describe_to_getopt (struct parser *parser)
{
  struct option_rows rows = option_table ();
  VECTOR_APPEND (&parser->letters, ':');
  for (size_t i = 0; i < rows.count; i++)
    {
      const struct option_row *row = &rows.items[i];
      int colons = row->argument == ARGUMENT_NONE       ? no_argument
                   : row->argument == ARGUMENT_REQUIRED ? required_argument
                                                        : optional_argument;
      if (row->name && row->release == RELEASE_GNU)
        VECTOR_APPEND (&parser->gnu_names,
                       (struct option){ row->name, colons, NULL, row->code });
      if (row->code >= OPTION_FIRST_LONG)
        continue;
      VECTOR_APPEND (&parser->letters, (char)row->code);
      VECTOR_EXTEND (&parser->letters, "::", (size_t)colons);
    }
  VECTOR_APPEND (&parser->letters, '\0');
  VECTOR_APPEND (&parser->gnu_names, (struct option){ 0 });
}

static const struct option_row *
row_for (int code)
{
  struct option_rows rows = option_table ();
  for (size_t i = 0; i < rows.count; i++)
    if (rows.items[i].code == code)
      return &rows.items[i];
  return NULL;
}

static bool
fail_on (struct error *error, const struct option_row *row,
         const char *complaint)
{
  if (row->name)
    return error_set (error, "option --%s %s" TRY_HELP, row->name, complaint);
  return error_set (error, "option -%c %s" TRY_HELP, row->code, complaint);
}

static bool
apply (struct parser *parser, const struct option_row *row, const char *value)
{
  parser->options->given[row->code] = true;
  return option_apply (parser->options, row, value, parser->error);
}

/* Move the rest of WORDS to the command, after FIRST unless that is NULL.  */
static bool
take_command (struct parser *parser, const struct option_row *row,
              const char *first, word_vector *words)
{
  text_vector *command = &parser->options->command;
  size_t next = (size_t)optind;
  if (first)
    VECTOR_APPEND (command, first);
  else if (next < words->count && strcmp (words->items[next], "--") == 0)
    next++;
  for (; next < words->count; next++)
    VECTOR_APPEND (command, words->items[next]);
  words->count = (size_t)optind;
  parser->options->given[row->code] = true;
  if (command->count == 0)
    return fail_on (parser->error, row, "needs a program");
  if (command->items[0][0] == '-')
    return fail_on (parser->error, row,
                    "comes last, with the program right after it");
  VECTOR_APPEND (command, NULL);
  return true;
}

/* WORD starts with two dashes, and is none of GNU's options, or several.  */
static bool
parse_new_option (struct parser *parser, const char *word, word_vector *words)
{
  struct option_rows rows = option_table ();
  const struct option_row *row = NULL;
  size_t length = strcspn (word + 2, "="), matches = 0;
  for (int release = RELEASE_GNU; release < RELEASE_COUNT && matches == 0;
       release++)
    for (size_t i = 0; i < rows.count; i++)
      if (rows.items[i].name && (int)rows.items[i].release == release
          && strncmp (rows.items[i].name, word + 2, length) == 0)
        {
          row = &rows.items[i];
          matches++;
        }
  if (matches != 1)
    return error_set (parser->error, "option --%.*s is %s" TRY_HELP,
                      (int)length, word + 2,
                      matches ? "ambiguous" : "unrecognized");

  const char *value = word[2 + length] == '=' ? word + 3 + length : NULL;
  if (row->argument == ARGUMENT_COMMAND)
    return take_command (parser, row, value, words);
  if (value && row->argument == ARGUMENT_NONE)
    return fail_on (parser->error, row, "takes no argument");
  if (!value && row->argument == ARGUMENT_REQUIRED)
    {
      if ((size_t)optind == words->count)
        return fail_on (parser->error, row, "needs an argument");
      value = words->items[optind++];
    }
  return apply (parser, row, value);
}

static bool
parse_option (struct parser *parser, int code, word_vector *words)
{
  if (code != '?' && code != ':')
    return apply (parser, row_for (code), optarg);
  if (optopt == 0)
    return parse_new_option (parser, words->items[optind - 1], words);
  const struct option_row *row = row_for (optopt);
  if (!row)
    return error_set (parser->error, "option -%c is unrecognized" TRY_HELP,
                      optopt);
  return fail_on (parser->error, row,
                  code == ':' ? "needs an argument" : "takes no argument");
}

/* The words that are no options go to OPERANDS.  */
static bool
parse_words (struct parser *parser, char *const *given, size_t count,
             text_vector *operands)
{
  struct options *options = parser->options;
  word_vector words = { 0 };
  VECTOR_APPEND (&words, arena_format (&options->strings, PACKAGE));
  bool ok = words_expand (&words, given, count, &options->option_files,
                          &options->strings, parser->error);
  VECTOR_RESERVE (&words, 1);
  words.items[words.count] = NULL;
  optind = 0;
  for (int code; ok && options->action == ACTION_REPORT
                 && (code = getopt_long ((int)words.count, words.items,
                                         parser->letters.items,
                                         parser->gnu_names.items, NULL))
                        != -1;)
    ok = parse_option (parser, code, &words);
  for (size_t i = (size_t)optind;
       ok && options->action == ACTION_REPORT && i < words.count; i++)
    VECTOR_APPEND (operands, words.items[i]);
  free ((void *)words.items);
  return ok;
}

/* These are defaults, so they need not apply to the chosen report.  */
static bool
parse_environment (struct parser *parser)
{
  const char *text = getenv ("GPROF2_OPTIONS");
  word_vector words
      = words_split (text ? text : "", &parser->options->strings);
  text_vector operands = { 0 };
  bool ok
      = parse_words (parser, words.items, words.count, &operands)
        && (operands.count == 0
            || error_set (parser->error, "%s is not an option",
                          operands.items[0]))
        && (parser->options->command.count == 0
            || error_set (parser->error, "--run belongs on the command line"));
  memset (parser->options->given, 0, sizeof parser->options->given);
  /* A default for the flat profile must not narrow what a gate judges.  */
  parser->options->chosen_totals.count = 0;
  free ((void *)words.items);
  free ((void *)operands.items);
  return ok
         || error_set (parser->error, "GPROF2_OPTIONS: %s",
                       parser->error->message);
}

static bool
check_diff (const struct options *options, struct error *error)
{
  const bool *given = options->given;
  bool is_json = options->report == REPORT_JSON;
  if (options->base_profile_paths.count == 0 && is_json
      && (given['l'] || given['p']))
    return fail_on (error, row_for (given['l'] ? 'l' : 'p'),
                    "does not apply to --report=json without --base-profile");
  if (options->base_profile_paths.count == 0
      && (options->report == REPORT_DIFF || given[OPTION_BASE_IMAGE]
          || given[OPTION_FAIL_ABOVE] || given[OPTION_PER_RUN]))
    return error_set (error,
                      "a diff needs its older side: give --base-profile=FILE");
  if ((options->report == REPORT_DIFF || is_json) && given['p']
      && options->chosen_totals.count == 0)
    return error_set (
        error,
        "in a diff, -p needs the SPEC to compare, with no space before it");
  return true;
}

static bool
check_run (const struct options *options, struct error *error)
{
  const bool *given = options->given;
  if (given[OPTION_RUN] && options->operands.count > 0)
    return error_set (error,
                      "%s: --run takes no other program or profile; an older "
                      "one goes in --base-profile",
                      options->operands.items[0]);
  if (!given[OPTION_RUN] && (given[OPTION_SAVE] || given[OPTION_REPEAT]))
    return fail_on (error,
                    row_for (given[OPTION_SAVE] ? OPTION_SAVE : OPTION_REPEAT),
                    "does not apply without --run");
  return true;
}

static const struct option_row *
first_unsuited (const struct options *options, enum report report)
{
  struct option_rows rows = option_table ();
  for (size_t i = 0; i < rows.count; i++)
    if (options->given[rows.items[i].code]
        && !(rows.items[i].reports >> report & 1))
      return &rows.items[i];
  return NULL;
}

/* --run prints the summary, unless other options ask for something else.  */
static void
choose_report_of_run (struct options *options)
{
  if (!options->given[OPTION_RUN] || options->report != REPORT_CLASSIC)
    return;
  if (options->given[OPTION_BASE_PROFILE] || options->given[OPTION_FAIL_ABOVE]
      || options->given[OPTION_PER_RUN])
    options->report = REPORT_DIFF;
  else if (!first_unsuited (options, REPORT_SUMMARY))
    options->report = REPORT_SUMMARY;
}

static bool
check_combination (const struct parser *parser)
{
  const struct options *options = parser->options;
  const struct option_row *row = first_unsuited (options, options->report);
  if (row)
    {
      char *complaint = options->report == REPORT_CLASSIC
                            ? xstrdup ("does not apply without --report")
                            : text_format ("does not apply to --report=%s",
                                           report_name (options->report));
      fail_on (parser->error, row, complaint);
      free (complaint);
      return false;
    }
  if ((options->mentioned & CLASSIC_FUNCTION_ORDER)
      && (options->mentioned & CLASSIC_FILE_ORDER))
    return error_set (
        parser->error,
        "give only one of --function-ordering and --file-ordering");
  if (options->report == REPORT_SOURCE
      && (options->mentioned & ~options->asked))
    return error_set (parser->error,
                      "with --report=source, -P and -J need the SPEC to leave "
                      "out, with no space before it");
  return check_run (options, parser->error)
         && check_diff (options, parser->error);
}

static const char *
why_meaningless (const struct options *options, const struct option_row *row,
                 bool has_gmon, bool has_recording)
{
  bool is_classic = options->report == REPORT_CLASSIC;
  if ((row->reports & NEEDS_GMON) && !has_gmon)
    return "applies to gmon.out, and not to a recording";
  if ((row->reports & CLASSIC_NEEDS_GMON_ALONE) && is_classic && has_recording)
    return row->reports >> REPORT_SOURCE & 1
               ? "does not apply to a recording without --report=source"
               : "does not apply to a recording";
  if (!has_recording
      && ((row->reports & NEEDS_RECORDING)
          || (row->code == OPTION_EVENT && is_classic)))
    return "applies to a recording, and not to gmon.out";
  return NULL;
}

bool
options_check_inputs (const struct options *options, bool has_gmon,
                      bool has_recording, struct error *error)
{
  struct option_rows rows = option_table ();
  for (size_t i = 0; i < rows.count; i++)
    {
      const struct option_row *row = &rows.items[i];
      const char *why
          = why_meaningless (options, row, has_gmon, has_recording);
      if (!options->given[row->code] || !why)
        continue;
      return row->name && row->code < OPTION_FIRST_LONG
                 ? error_set (error, "option -%c (--%s) %s" TRY_HELP,
                              row->code, row->name, why)
                 : fail_on (error, row, why);
    }
  return true;
}

bool
options_parse (struct options *options, int argc, char **argv,
               struct error *error)
{
  *options
      = (struct options){ .page
                          = { .width = 80, .top_lines = 10, .least_count = 1 },
                          .repeats = 1,
                          .fail_above = -1,
                          .cpu_time = -1,
                          .jobs = parallel_processors () };
  struct parser parser = { .options = options, .error = error };
  const char *directories = getenv ("GPROF_PATH");
  describe_to_getopt (&parser);
  bool ok = parse_environment (&parser)
            && parse_words (&parser, argv + 1, argc > 0 ? (size_t)argc - 1 : 0,
                            &options->operands);
  choose_report_of_run (options);
  ok = ok && (options->action != ACTION_REPORT || check_combination (&parser));
  if (directories)
    options_add_directories (options, directories);
  free (parser.letters.items);
  free (parser.gnu_names.items);
  return ok;
}

void
options_free (struct options *options)
{
  free ((void *)options->operands.items);
  free ((void *)options->option_files.items);
  free ((void *)options->chosen_totals.items);
  free ((void *)options->command.items);
  free ((void *)options->events.items);
  free ((void *)options->threads.items);
  free ((void *)options->base_profile_paths.items);
  free ((void *)options->sources.directories.items);
  free ((void *)options->sources.mappings.items);
  free (options->symspecs.items);
  arena_free (&options->strings);
}
