/* What each option does to the options.  */

#ifndef GPROF2_CLI_APPLY_H
#define GPROF2_CLI_APPLY_H

#include "gprof2/cli/option_table.h"
#include "gprof2/cli/options.h"

/* VALUE is NULL if none was given, and must outlive OPTIONS.  */
bool option_apply (struct options *options, const struct option_row *row,
                   const char *value, struct error *error);

/* Add the colon-separated DIRECTORIES to those searched for sources.  */
void options_add_directories (struct options *options,
                              const char *directories);

#endif
