/* One side of a report, on its way from files to a model.  */

#ifndef GPROF2_CLI_SIDE_H
#define GPROF2_CLI_SIDE_H

#include "gprof2/cli/command.h"
#include "gprof2/model/model.h"
#include "gprof2/program/binding.h"

/* Starts zeroed, and must not move; close it even after a failure.  */
struct side
{
  struct recording recording;
  struct binding binding;
  struct module_address *places; /* By location.  */
  bool is_mismatched; /* A note says that a gmon.out is another program's.  */
  struct model *model;
};

/* Read FILES into one recording, keep the chosen events and threads, and open
   the modules that it names.  With ONE_EVENT, the report can show no more.  */
bool side_read (struct side *side, const struct side_files *files,
                bool one_event, struct command *command);

/* Build the model, once the modules of every side are decoded.  */
bool side_build (struct side *side, struct command *command);

void side_close (struct side *side);

#endif
