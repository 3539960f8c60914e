/* The reports that are made from a model.  */

#ifndef GPROF2_CLI_MODEL_REPORTS_H
#define GPROF2_CLI_MODEL_REPORTS_H

#include "gprof2/cli/command.h"

/* The one that --report names.  */
bool model_reports_write (struct command *command);

/* The flat profile and the call graph of a recording.  */
bool model_reports_write_classic (struct command *command);

#endif
