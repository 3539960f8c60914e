/* Say whether a program and a profile go together.  */

#include "gprof2/placement/checks.h"

#include "gprof2/placement/provenance.h"

/* A stripped library still has its exports, which are better than nothing.  */
bool
check_symbols (const struct inputs *inputs, struct error *error)
{
  const struct image *image = inputs->image;
  if (inputs->files.symbols_path
      || image_best_symbols (image)->symbols.count > 0
      || (inputs->profile.has_library_file
          && image->dynamic.symbols.count > 0))
    return true;
  if (image->missing_debug_file)
    return error_set (error,
                      "%s: has no symbols, and its debug file %s is missing "
                      "or from another build; give --debug-file=FILE",
                      image->path, image->missing_debug_file);
  return error_set (error,
                    "%s: has no symbols; name the program as it was before it "
                    "was stripped, or give --debug-file=FILE",
                    image->path);
}

static bool
note_other_build (const struct inputs *inputs, const struct code *code,
                  struct notes *notes)
{
  const struct profile *profile = &inputs->profile;
  const char *sign = inputs->files.symbols_path
                         ? NULL
                         : provenance_sign_of_other_build (code, profile);
  if (sign)
    notes_add (notes,
               "%s: seems to come from another program than %s, or from "
               "before it was rebuilt: %s",
               profile->files.count == 1 ? profile->files.items[0].path
                                         : "one of the profiles",
               inputs->image->path, sign);
  return sign != NULL;
}

bool
check_fit (struct inputs *inputs, struct command *command)
{
  const struct profile *profile = &inputs->profile;
  const char *path = profile->files.items[0].path,
             *program = inputs->image->path;
  if (!provenance_matches_nothing (&inputs->code, profile))
    {
      inputs->is_mismatched
          = note_other_build (inputs, &inputs->code, &command->notes);
      return true;
    }
  if (!provenance_is_of_other_program (&inputs->code, profile))
    return error_set (
        &command->error,
        "%s: nothing in it matches an address in %s, and no single shift "
        "fits; name the program that wrote it, or give --load-bias=ADDRESS",
        path, program);
  notes_add (&command->notes,
             "%s: nothing in it matches an address in %s; is it from another "
             "or a rebuilt program, or does it need --load-bias?",
             path, program);
  inputs->is_mismatched = true;
  return true;
}

/* A sum of two builds could never be taken apart again.  */
bool
check_fit_for_sum (const struct inputs *inputs, struct command *command)
{
  struct code code;
  code_open (&code, inputs->image, NULL, NULL, false);
  bool is_mixed = provenance_mixes_builds (&code, &inputs->profile);
  if (!is_mixed && command->options->asked == CLASSIC_SUM
      && image_best_symbols (inputs->image)->symbols.count > 0)
    note_other_build (inputs, &code, &command->notes);
  code_close (&code);
  return !is_mixed
         || error_set (&command->error,
                       "%s: these profiles come from different builds, so "
                       "their sum would be meaningless; if the program was "
                       "rebuilt, start a new sum",
                       inputs->profile.files.items[0].path);
}

void
note_sampling (const struct profile *profile, struct notes *notes)
{
  size_t rated = 0;
  while (rated < profile->histograms.count
         && profile->histograms.items[rated].rate > 0)
    rated++;
  if (rated < profile->histograms.count)
    notes_add (
        notes,
        "%s: gives a sampling rate of 0; times assume %d samples a second",
        profile->histograms.items[rated].path, DEFAULT_RATE);
  if (profile_sample_count (profile) == 0)
    notes_add (notes,
               "%s: has no samples, so every time is zero; the run was too "
               "short, or spent its time waiting or in shared libraries",
               profile->files.items[0].path);
}

void
note_no_lines (const struct inputs *inputs, struct notes *notes)
{
  const struct image *image = inputs->image;
  bool has_none = inputs->debug->format == DEBUG_NONE;
  if (has_none && image->missing_debug_file)
    notes_add (notes,
               "%s: has no debug information, and its debug file %s is "
               "missing or from another build; give --debug-file=FILE",
               image->path, image->missing_debug_file);
  else if (has_none
           || (!inputs->is_mismatched
               && provenance_lacks_lines (&inputs->code, &inputs->profile)))
    notes_add (notes,
               "%s: has no debug information%s, so there are no source lines; "
               "compile with -g, or give --debug-file=FILE",
               image->path, has_none ? "" : " for the code that ran");
}
