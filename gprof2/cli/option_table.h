/* Every option, once: how it is spelled, where it applies, and its help.  */

#ifndef GPROF2_CLI_OPTION_TABLE_H
#define GPROF2_CLI_OPTION_TABLE_H

#include "lib/writer.h"

/* An option's code is its letter, or one of these.  */
enum
{
  OPTION_FIRST_LONG = 256,
  OPTION_DEMANGLE = OPTION_FIRST_LONG,
  OPTION_NO_DEMANGLE,
  OPTION_INLINE_FILE_NAMES,
  OPTION_PRECISE,
  OPTION_NO_NOTES,
  OPTION_REPORT,
  OPTION_ASM,
  OPTION_BASE_IMAGE,
  OPTION_BASE_PROFILE,
  OPTION_FAIL_ABOVE,
  OPTION_CPU_TIME,
  OPTION_DEBUG_FILE,
  OPTION_SOURCE_MAP,
  OPTION_LOAD_BIAS,
  OPTION_JOBS,
  OPTION_COLOR,
  OPTION_EVENT,
  OPTION_THREAD,
  OPTION_PER_RUN,
  OPTION_RUN,
  OPTION_SAVE,
  OPTION_REPEAT,
  OPTION_END
};

enum argument
{
  ARGUMENT_NONE,
  ARGUMENT_REQUIRED,
  ARGUMENT_OPTIONAL,
  ARGUMENT_COMMAND /* All the words that follow.  */
};

/* An abbreviation is tried against each of these in turn, so that a later
   option never takes one from an earlier.  */
enum release
{
  RELEASE_GNU,
  RELEASE_1_0,
  RELEASE_1_1,
  RELEASE_COUNT
};

/* Beside the bits for reports, those for the inputs that an option needs.  */
enum
{
  NEEDS_GMON = 1 << 16,
  NEEDS_RECORDING = 1 << 17,
  CLASSIC_NEEDS_GMON_ALONE = 1 << 18
};

struct option_row
{
  const char *heading; /* Starts a group in the help, unless NULL.  */
  int code;
  const char *name; /* NULL for a letter alone.  */
  enum argument argument;
  const char *value; /* What the help calls the argument.  */
  enum release release;
  unsigned reports; /* A bit for each report that it applies to.  */
  const char *help;
};

struct option_rows
{
  const struct option_row *items;
  size_t count;
};

struct option_rows option_table (void);

void write_help (struct writer *out);

void write_version (struct writer *out);

#endif
