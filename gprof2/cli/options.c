/* Parse the command line.  getopt_long knows GNU's long options alone, so
   that every abbreviation keeps its meaning; what it does not recognise is
   then tried against the new ones.  */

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
  bool given[OPTION_END]; /* By code.  */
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
      if (row->name && !row->is_new)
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
fail_on (const struct parser *parser, const struct option_row *row,
         const char *complaint)
{
  if (row->name)
    return error_set (parser->error, "option --%s %s" TRY_HELP, row->name,
                      complaint);
  return error_set (parser->error, "option -%c %s" TRY_HELP, row->code,
                    complaint);
}

static bool
apply (struct parser *parser, const struct option_row *row, const char *value)
{
  parser->given[row->code] = true;
  return option_apply (parser->options, row, value, parser->error);
}

/* WORD starts with two dashes, and is none of GNU's options, or several.  */
static bool
parse_new_option (struct parser *parser, const char *word,
                  const word_vector *words)
{
  struct option_rows rows = option_table ();
  const struct option_row *row = NULL;
  size_t length = strcspn (word + 2, "="), matches = 0;
  for (size_t i = 0; i < rows.count; i++)
    if (rows.items[i].name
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
  if (value && row->argument == ARGUMENT_NONE)
    return fail_on (parser, row, "takes no argument");
  if (!value && row->argument == ARGUMENT_REQUIRED)
    {
      if ((size_t)optind == words->count)
        return fail_on (parser, row, "needs an argument");
      value = words->items[optind++];
    }
  return apply (parser, row, value);
}

static bool
parse_option (struct parser *parser, int code, const word_vector *words)
{
  if (code != '?' && code != ':')
    return apply (parser, row_for (code), optarg);
  if (optopt == 0)
    return parse_new_option (parser, words->items[optind - 1], words);
  const struct option_row *row = row_for (optopt);
  if (!row)
    return error_set (parser->error, "option -%c is unrecognized" TRY_HELP,
                      optopt);
  return fail_on (parser, row,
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
  bool ok
      = words_expand (&words, given, count, &options->strings, parser->error);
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
  bool ok = parse_words (parser, words.items, words.count, &operands)
            && (operands.count == 0
                || error_set (parser->error, "%s is not an option",
                              operands.items[0]));
  memset (parser->given, 0, sizeof parser->given);
  free ((void *)words.items);
  free ((void *)operands.items);
  return ok
         || error_set (parser->error, "GPROF2_OPTIONS: %s",
                       parser->error->message);
}

static bool
check_combination (const struct parser *parser)
{
  const struct options *options = parser->options;
  struct option_rows rows = option_table ();
  for (size_t i = 0; i < rows.count; i++)
    {
      const struct option_row *row = &rows.items[i];
      if (!parser->given[row->code] || row->reports >> options->report & 1)
        continue;
      char *complaint = options->report == REPORT_CLASSIC
                            ? xstrdup ("does not apply without --report")
                            : text_format ("does not apply to --report=%s",
                                           report_name (options->report));
      fail_on (parser, row, complaint);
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
  if (options->base_profile_paths.count == 0
      && (options->report == REPORT_DIFF || parser->given[OPTION_BASE_IMAGE]))
    return error_set (parser->error,
                      "a diff needs its older side: give --base-profile=FILE");
  return true;
}

static void
take_operands (struct options *options, const text_vector *operands)
{
  const char *directories = getenv ("GPROF_PATH");
  options->image_path = operands->count > 0 ? operands->items[0] : "a.out";
  for (size_t i = 1; i < operands->count; i++)
    VECTOR_APPEND (&options->profile_paths, operands->items[i]);
  if (operands->count < 2)
    VECTOR_APPEND (&options->profile_paths, "gmon.out");
  if (directories)
    options_add_directories (options, directories);
}

bool
options_parse (struct options *options, int argc, char **argv,
               struct error *error)
{
  *options
      = (struct options){ .page
                          = { .width = 80, .top_lines = 10, .least_count = 1 },
                          .fail_above = -1,
                          .cpu_time = -1,
                          .jobs = parallel_processors () };
  struct parser parser = { .options = options, .error = error };
  text_vector operands = { 0 };
  describe_to_getopt (&parser);
  bool ok
      = parse_environment (&parser)
        && parse_words (&parser, argv + 1, argc > 0 ? (size_t)argc - 1 : 0,
                        &operands)
        && (options->action != ACTION_REPORT || check_combination (&parser));
  take_operands (options, &operands);
  free ((void *)operands.items);
  free (parser.letters.items);
  free (parser.gnu_names.items);
  return ok;
}

void
options_free (struct options *options)
{
  free ((void *)options->profile_paths.items);
  free ((void *)options->base_profile_paths.items);
  free ((void *)options->sources.directories.items);
  free ((void *)options->sources.mappings.items);
  free (options->symspecs.items);
  arena_free (&options->strings);
}
