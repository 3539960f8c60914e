/* A command's output.  */

#include "gprof2/cli/command.h"

#include "gprof2/cli/overwrites.h"

void
command_note_warnings (struct command *command, const struct notes *warnings)
{
  enum report report = command->options->report;
  if (report != REPORT_SUMMARY && report != REPORT_DIFF)
    notes_add_all (&command->notes, warnings);
}

bool
command_open_output (struct command *command, struct writer *out)
{
  const char *path = command->options->output;
  if (!path)
    writer_open_stdout (out);
  else if (!overwrites_check_inputs ("-o", path, command->options,
                                     &command->subject, &command->base,
                                     &command->error)
           || !writer_open_file (out, path, &command->error))
    return false;
  writer_hold (out);
  progress_enter (command->progress, "writing the report");
  return true;
}

bool
command_close_output (struct command *command, struct writer *out, bool ok)
{
  if (!ok)
    writer_abandon (out);
  else if (out->is_held)
    command->held_report = *out;
  else
    ok = writer_close (out, &command->error);
  progress_enter (command->progress, "releasing memory");
  return ok;
}

bool
command_deliver_output (struct command *command)
{
  return !command->held_report.is_held
         || writer_close (&command->held_report, &command->error);
}
