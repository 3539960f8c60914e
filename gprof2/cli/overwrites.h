/* Keep an output from replacing what a command reads.  */

#ifndef GPROF2_CLI_OVERWRITES_H
#define GPROF2_CLI_OVERWRITES_H

#include "gprof2/cli/side_files.h"
#include "lib/string_pool.h"

/* Refuse PATH, which OPTION names for output, if it is a file of OPTIONS,
   SUBJECT or BASE, or any program or debug file.  */
bool overwrites_check_inputs (const char *option, const char *path,
                              const struct options *options,
                              const struct side_files *subject,
                              const struct side_files *base,
                              struct error *error);

/* Refuse the file of -o, if any, where the search for one of the SOURCES
   of PROGRAM, which may be NULL, could lead to it.  */
bool overwrites_check_sources (const struct options *options,
                               const struct string_pool *sources,
                               const char *program, struct error *error);

/* Whether A and B, which need not exist yet, name one file.  */
bool overwrites_each_other (const char *a, const char *b);

#endif
