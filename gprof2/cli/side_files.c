/* Tell programs, gmon.out files and recordings apart by their contents.  */

#include "gprof2/cli/side_files.h"

#include <sys/stat.h>

static void
add_input (struct side_files *files, struct profile_input input)
{
  VECTOR_APPEND (input.is_perf ? &files->recordings : &files->gmon_files,
                 input);
}

/* A look into a pipe can block.  One that stands before a profile is taken
   for a program, and refused as that.  */
static bool
may_be_recording (const text_vector *operands)
{
  struct stat status;
  return operands->count == 1 || stat (operands->items[0], &status) != 0
         || S_ISREG (status.st_mode) || S_ISDIR (status.st_mode);
}

struct side_files
side_files_of_subject (const struct options *options)
{
  const text_vector *operands = &options->operands;
  struct side_files files
      = { .program = { "a.out", options->debug_path, options->symbols_path },
          .load_bias = options->has_load_bias ? &options->load_bias : NULL };
  if (options->command.count > 0)
    {
      /* Otherwise the run names its own programs, as any recording does.  */
      files.program.image
          = options->debug_path ? options->command.items[0] : NULL;
      files.is_run = true;
      return files;
    }
  if (operands->count > 0)
    files.program.image = operands->items[0];
  if (operands->count > 0 && may_be_recording (operands))
    {
      struct profile_input first = profile_input_open (operands->items[0]);
      if (first.is_perf)
        {
          files.program.image = NULL;
          add_input (&files, first);
        }
      else
        profile_input_close (&first);
    }
  for (size_t i = 1; i < operands->count; i++)
    add_input (&files, profile_input_open (operands->items[i]));
  if (files.gmon_files.count + files.recordings.count == 0)
    add_input (&files, profile_input_open ("gmon.out"));
  return files;
}

/* What options say of the program holds for the base only if it is the same.
   A recording names its own.  */
struct side_files
side_files_of_base (const struct options *options,
                    const struct side_files *subject)
{
  struct side_files files = { .program.image = options->base_image_path };
  for (size_t i = 0; i < options->base_profile_paths.count; i++)
    add_input (&files,
               profile_input_open (options->base_profile_paths.items[i]));
  if (!files.program.image && files.gmon_files.count > 0)
    {
      files.program = subject->program;
      files.load_bias = subject->load_bias;
    }
  return files;
}

bool
side_files_check (const struct side_files *files, struct error *error)
{
  if (files->program.image)
    return true;
  if (files->gmon_files.count > 0)
    {
      const struct profile_input *input = files->gmon_files.items;
      struct file file;
      if (!profile_input_load (input, &file, error))
        return false;
      file_close (&file);
      return error_set (error,
                        "%s: is not a recording; a program comes first, and a "
                        "gmon.out needs one",
                        input->name);
    }
  return !files->program.debug
         || error_set (error,
                       "%s: --debug-file needs its program; name that before "
                       "the recording",
                       files->program.debug);
}

static void
close_all (input_vector *inputs)
{
  for (size_t i = 0; i < inputs->count; i++)
    profile_input_close (&inputs->items[i]);
  free (inputs->items);
}

void
side_files_close (struct side_files *files)
{
  close_all (&files->gmon_files);
  close_all (&files->recordings);
}
