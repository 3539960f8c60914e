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
would_replace_input (const struct options *options)
{
  struct stat output;
  if (stat (options->output, &output) != 0 || !S_ISREG (output.st_mode))
    return false;
  bool found = is_same_file (&output, options->image_path)
               || is_same_file (&output, options->base_image_path)
               || is_same_file (&output, options->debug_path)
               || is_same_file (&output, options->symbols_path)
               || is_same_file (&output, options->link_map_path);
  for (size_t i = 0; i < options->profile_paths.count; i++)
    found |= is_same_file (&output, options->profile_paths.items[i]);
  for (size_t i = 0; i < options->base_profile_paths.count; i++)
    found |= is_same_file (&output, options->base_profile_paths.items[i]);
  return found;
}

bool
command_open_output (struct command *command, struct writer *out)
{
  if (!command->options->output)
    writer_open_stdout (out);
  else if (would_replace_input (command->options))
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
