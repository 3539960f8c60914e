/* One command: what it was asked, what it has read, and what it has to say. */

#ifndef GPROF2_CLI_COMMAND_H
#define GPROF2_CLI_COMMAND_H

#include "gprof2/cli/progress.h"
#include "gprof2/cli/side_files.h"
#include "gprof2/record/record.h"
#include "lib/writer.h"

#define EXIT_SLOWDOWN 3

struct command
{
  const struct options *options;
  struct progress *progress;
  struct side_files subject, base;
  struct record_outcome outcome; /* Of --run.  */
  bool ignores_file_limit;       /* It was started with SIGXFSZ ignored.  */
  struct modules modules;
  struct notes notes;
  struct error error;
  struct writer held_report;
  int status; /* To exit with, if nothing fails.  */
};

/* Make notes of WARNINGS, unless the report opens with them.  */
void command_note_warnings (struct command *command,
                            const struct notes *warnings);

/* Open the file of -o, or standard output.  */
bool command_open_output (struct command *command, struct writer *out);

/* Close OUT, and return whether all went well.  Unless OK, a file is left as
   it was.  */
bool command_close_output (struct command *command, struct writer *out,
                           bool ok);

/* Write out a report that is bound for a pipe or a terminal.  This comes last:
   after the notes and the files, which a reader that leaves early would cost,
   and with the inputs closed, which may change while a pager waits.  */
bool command_deliver_output (struct command *command);

#endif
