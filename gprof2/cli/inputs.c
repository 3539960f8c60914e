/* Read a program and its profiles, and check them against each other.  */

#include "gprof2/cli/inputs.h"

#include "gprof2/placement/bias.h"
#include "gprof2/placement/provenance.h"
#include "gprof2/placement/checks.h"

#include <sys/stat.h>

/* Each of hundreds of files may have a shift of its own.  */
#define MOST_SHIFT_NOTES 10

/* More than a line report needs; what is not touched costs nothing.  */
#define HEAP_PER_PROGRAM_BYTE 10

struct input_files
input_files_of (const struct options *options)
{
  return (struct input_files){ options->image_path,
                               &options->profile_paths,
                               options->debug_path,
                               options->symbols_path,
                               options->link_map_path,
                               options->has_load_bias ? &options->load_bias
                                                      : NULL,
                               NULL };
}

/* A BSD profile has no magic number, but the other file gives it away.  */
static void
blame_swapped_arguments (struct input_files files, struct error *error)
{
  const char *second = files.profile_paths->items[0];
  struct error ignored = { 0 };
  struct image *image = image_open (second, NULL, &ignored);
  if (image && !strstr (error->message, "swapped"))
    error_set (error, "%s, but %s is a program: are the arguments swapped?",
               error->message, second);
  image_close (image);
  error_free (&ignored);
}

bool
inputs_open (struct inputs *inputs, struct input_files files,
             struct command *command)
{
  progress_enter (command->progress, "reading symbols");
  inputs->files = files;
  struct stat status;
  if (!files.lender && stat (files.image_path, &status) == 0)
    heap_expect (HEAP_PER_PROGRAM_BYTE * (size_t)status.st_size);
  const struct image *image = inputs->image
      = files.lender
            ? files.lender->image
            : image_open (files.image_path, files.debug_path, &command->error);
  if (!image)
    {
      blame_swapped_arguments (files, &command->error);
      return false;
    }
  inputs->layout
      = (struct profile_layout){ image->address_bytes, image->big_endian,
                                 image->container == CONTAINER_COFF };
  progress_enter (command->progress, "reading profiles");
  for (size_t i = 0; i < files.profile_paths->count; i++)
    if (!profile_read (&inputs->profile, files.profile_paths->items[i],
                       inputs->layout, command->options->format,
                       &command->error))
      return false;
  return true;
}

static bool
read_nm_files (struct inputs *inputs, struct error *error)
{
  const char *symbols = inputs->files.symbols_path,
             *map = inputs->files.link_map_path;
  struct file file = { 0 };
  struct bytes text;
  bool ok = !symbols
            || (file_open_text (&file, symbols, &text, error)
                && symbol_file_parse (&inputs->listed, symbols, text, error));
  file_close (&file);
  ok = ok
       && (!map
           || (file_open_text (&file, map, &text, error)
               && link_map_parse (&inputs->link_map, map, text, error)));
  file_close (&file);
  return ok;
}

/* Take off PROFILE the bias that fits it, if any.  */
static void
remove_found_bias (struct inputs *inputs, struct profile *profile,
                   struct notes *notes)
{
  const struct image *image = inputs->image;
  uint64_t bias;
  /* The addresses of -S may be those of the run, and not of the image.  */
  if ((inputs->files.symbols_path
       && !provenance_matches_nothing (&inputs->code, profile))
      || !bias_find (&inputs->code, profile, &bias))
    return;
  /* A shift down is one that makes the addresses wrap.  */
  uint64_t mask = largest_in (image->address_bytes);
  bool is_down = ((image->code.items[0].address + bias) & mask)
                 < image->code.items[0].address;
  if (inputs->shift_count++ < MOST_SHIFT_NOTES)
    notes_add (notes,
               "%s: its addresses are shifted against %s; applied "
               "--load-bias=%s0x%" PRIx64,
               profile->files.items[0].path, image->path, is_down ? "-" : "",
               is_down ? -bias & mask : bias);
  profile_shift (profile, bias, image->address_bytes);
}

static bool
can_be_read_again (const struct profile *profile)
{
  struct stat status;
  for (size_t i = 0; i < profile->files.count; i++)
    {
      const char *path = profile->files.items[i].path;
      if (strcmp (path, "-") == 0 || stat (path, &status) != 0
          || !S_ISREG (status.st_mode))
        return false;
    }
  return true;
}

/* Each run may have been loaded elsewhere.  The sum no longer tells the
   files apart, so they are read again.  */
static bool
remove_each_bias (struct inputs *inputs, struct command *command)
{
  struct profile sum = { 0 }, part = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < inputs->profile.files.count; i++)
    {
      ok = profile_read (&part, inputs->profile.files.items[i].path,
                         inputs->layout, command->options->format,
                         &command->error);
      if (ok)
        remove_found_bias (inputs, &part, &command->notes);
      profile_add (&sum, &part);
      profile_free (&part);
    }
  if (ok && inputs->shift_count > 0)
    {
      profile_free (&inputs->profile);
      inputs->profile = sum;
    }
  else
    profile_free (&sum);
  return ok;
}

static bool
remove_bias (struct inputs *inputs, struct command *command)
{
  struct profile *profile = &inputs->profile;
  if (inputs->files.load_bias)
    {
      profile_shift (profile, *inputs->files.load_bias,
                     inputs->image->address_bytes);
      inputs->shift_count = *inputs->files.load_bias != 0;
      return true;
    }

  if (profile->files.count > 1 && profile->histograms.count != 1
      && can_be_read_again (profile))
    return remove_each_bias (inputs, command);
  remove_found_bias (inputs, profile, &command->notes);
  return true;
}

bool
inputs_match (struct inputs *inputs, const enum debug_detail *detail,
              struct command *command)
{
  profile_seal (&inputs->profile);
  if (!read_nm_files (inputs, &command->error)
      || !check_symbols (inputs, &command->error))
    return false;
  progress_enter (command->progress, "reading debug data");
  if (inputs->files.lender)
    inputs->debug = inputs->files.lender->debug;
  else if (detail)
    inputs->debug = debug_info_read (inputs->image, *detail,
                                     command->options->jobs, &command->notes);
  progress_enter (command->progress, "finding functions");
  code_open (&inputs->code, inputs->image, inputs->debug,
             inputs->files.symbols_path ? &inputs->listed.table : NULL,
             command->options->symbol_rules.no_statics);
  if (!remove_bias (inputs, command))
    return false;
  note_sampling (&inputs->profile, &command->notes);
  return check_fit (inputs, command);
}

void
inputs_close (struct inputs *inputs)
{
  code_close (&inputs->code);
  link_map_free (&inputs->link_map);
  symbol_file_free (&inputs->listed);
  profile_free (&inputs->profile);
  if (inputs->files.lender)
    return;
  debug_info_free (inputs->debug);
  image_close (inputs->image);
}
