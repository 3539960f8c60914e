/* A command's output.  */

#include "gprof2/cli/command.h"

#include <sys/stat.h>

static bool
is_same_file (const struct stat *output, const char *path)
{
  struct stat input;
  return path && stat (path, &input) == 0 && input.st_dev == output->st_dev
         && input.st_ino == output->st_ino;
}

static bool
is_among (const struct stat *output, const input_vector *inputs)
{
  for (size_t i = 0; i < inputs->count; i++)
    if (is_same_file (output, inputs->items[i].path))
      return true;
  return false;
}

static bool
is_of_side (const struct stat *output, const struct side_files *files)
{
  return is_same_file (output, files->program.image)
         || is_same_file (output, files->program.debug)
         || is_same_file (output, files->program.symbols)
         || is_among (output, &files->gmon_files)
         || is_among (output, &files->recordings);
}

static bool
would_replace_input (const struct command *command)
{
  const struct options *options = command->options;
  struct stat output;
  return stat (options->output, &output) == 0 && S_ISREG (output.st_mode)
         && (is_of_side (&output, &command->subject)
             || is_of_side (&output, &command->base)
             || is_same_file (&output, options->link_map_path));
}

bool
command_open_output (struct command *command, struct writer *out)
{
  if (!command->options->output)
    writer_open_stdout (out);
  else if (would_replace_input (command))
    return error_set (&command->error,
                      "%s: is an input, and the report would replace it; give "
                      "-o another file",
                      command->options->output);
  else if (!writer_open_file (out, command->options->output, &command->error))
    return false;
  progress_enter (command->progress, "writing the report");
  if (writer_is_terminal (out))
    progress_hide (command->progress);
  return true;
}

bool
command_close_output (struct command *command, struct writer *out, bool ok)
{
  if (ok)
    ok = writer_close (out, &command->error);
  else
    writer_abandon (out);
  progress_enter (command->progress, "releasing memory");
  return ok;
}
