/* Compare an output with the inputs, by identity and not by name.  */

#include "gprof2/cli/overwrites.h"

#include "lib/text.h"

#include <elf.h>
#include <sys/stat.h>

static bool
is_same (const struct stat *a, const struct stat *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool
is_at (const struct stat *output, const char *path)
{
  struct stat input;
  return path && stat (path, &input) == 0 && is_same (output, &input);
}

static bool
is_at_any (const struct stat *output, const text_vector *paths)
{
  for (size_t i = 0; i < paths->count; i++)
    if (is_at (output, paths->items[i]))
      return true;
  return false;
}

static bool
is_among (const struct stat *output, const input_vector *inputs)
{
  for (size_t i = 0; i < inputs->count; i++)
    {
      const struct profile_input *input = &inputs->items[i];
      struct stat status;
      if (input->descriptor < 0 ? is_at (output, input->path)
                                : fstat (input->descriptor, &status) == 0
                                      && is_same (output, &status))
        return true;
    }
  return false;
}

static bool
is_of_side (const struct stat *output, const struct side_files *files)
{
  return is_at (output, files->program.image)
         || is_at (output, files->program.debug)
         || is_at (output, files->program.symbols)
         || is_among (output, &files->gmon_files)
         || is_among (output, &files->recordings);
}

/* Libraries and debug files are found along the way, and some only when they
   are needed.  No earlier output looks like one.  */
static bool
is_object (const char *path)
{
  struct file file;
  bool result = file_try_open (&file, path)
                && (bytes_start_with (file.bytes, ELFMAG)
                    || bytes_start_with (file.bytes, "MZ\x90"));
  file_close (&file);
  return result;
}

static bool
would_be_replaced (const char *path, struct stat *status)
{
  return path && stat (path, status) == 0 && S_ISREG (status->st_mode);
}

static bool
refuse (const char *option, const char *path, const char *what,
        struct error *error)
{
  return error_set (error,
                    "%s: is %s, and would be replaced; give %s another file",
                    path, what, option);
}

bool
overwrites_check_inputs (const char *option, const char *path,
                         const struct options *options,
                         const struct side_files *subject,
                         const struct side_files *base, struct error *error)
{
  struct stat output;
  if (!would_be_replaced (path, &output))
    return true;
  if (is_of_side (&output, subject) || is_of_side (&output, base)
      || is_at (&output, options->link_map_path)
      || is_at_any (&output, &options->option_files))
    return refuse (option, path, "an input", error);
  return !is_object (path)
         || refuse (option, path, "a program or a debug file", error);
}

bool
overwrites_check_sources (const struct options *options,
                          const struct string_pool *sources,
                          const char *program, struct error *error)
{
  struct stat output;
  struct arena strings = { 0 };
  source_places places = { 0 };
  if (!would_be_replaced (options->output, &output))
    return true;
  for (uint32_t id = 0; id < sources->entries.count; id++)
    source_list_places (&places, &options->sources,
                        string_pool_text (sources, id), program, &strings);
  bool is_source = false;
  for (size_t i = 0; !is_source && i < places.count; i++)
    is_source = is_at (&output, places.items[i].path);
  free (places.items);
  arena_free (&strings);
  return !is_source
         || refuse ("-o", options->output, "an input, as a source", error);
}

/* With no link in it, though only its folder may exist.  The caller frees it.
 */
static char *
whole_path (const char *path)
{
  const char *name = lbasename (path);
  char *folder = text_format ("%.*s.", (int)(name - path), path);
  char *real_folder = lrealpath (folder);
  char *joined = concat (real_folder, "/", name, NULL);
  char *whole = lrealpath (joined);
  free (joined);
  free (real_folder);
  free (folder);
  return whole;
}

bool
overwrites_each_other (const char *a, const char *b)
{
  char *first = whole_path (a), *second = whole_path (b);
  bool result = strcmp (first, second) == 0;
  free (first);
  free (second);
  return result;
}
