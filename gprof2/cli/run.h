/* --run, --repeat and --save.  */

#ifndef GPROF2_CLI_RUN_H
#define GPROF2_CLI_RUN_H

#include "gprof2/cli/command.h"
#include "gprof2/program/binding.h"

/* Run the program into RECORDING, which is BINDING's, and save that if asked.
   If it was built with -pg, COUNTS then names it and its gmon.out files, which
   last as long as COMMAND; close COUNTS in any case.  */
bool run_record (struct recording *recording, struct binding *binding,
                 struct side_files *counts, struct command *command);

#endif
