/* The files of one side of a report, sorted by what they hold.  */

#ifndef GPROF2_CLI_SIDE_FILES_H
#define GPROF2_CLI_SIDE_FILES_H

#include "gprof2/cli/options.h"
#include "gprof2/program/modules.h"

typedef VECTOR (struct profile_input) input_vector;

struct side_files
{
  struct program_files program; /* Its image is NULL if none is named.  */
  const uint64_t *load_bias;    /* NULL to look for one.  */
  input_vector gmon_files, recordings;
  bool is_run; /* Its recording comes from --run.  */
};

static inline bool
side_files_have_recording (const struct side_files *files)
{
  return files->is_run || files->recordings.count > 0;
}

/* Sort out the operands.  The result borrows OPTIONS.  */
struct side_files side_files_of_subject (const struct options *options);

/* The same for the older side of a diff; empty if there is none.  */
struct side_files side_files_of_base (const struct options *options,
                                      const struct side_files *subject);

/* Refuse FILES if they need a program and name none.  */
bool side_files_check (const struct side_files *files, struct error *error);

void side_files_close (struct side_files *files);

#endif
