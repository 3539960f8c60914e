/* Say whether a program and a profile go together.  */

#include "gprof2/placement/checks.h"

#include "gprof2/placement/provenance.h"

/* A stripped library still has its exports, which are better than nothing.  */
bool
check_symbols (struct checks checks)
{
  const struct image *image = checks.program->image;
  if (checks.program->named.symbols
      || image_best_symbols (image)->symbols.count > 0
      || (checks.profile->has_library_file
          && image->dynamic.symbols.count > 0))
    return true;
  if (image->missing_debug_file)
    return error_set (checks.error,
                      "%s: has no symbols, and its debug file %s is missing "
                      "or from another build; give --debug-file=FILE",
                      image->path, image->missing_debug_file);
  return error_set (checks.error,
                    "%s: has no symbols; name the program as it was before it "
                    "was stripped, or give --debug-file=FILE",
                    image->path);
}

static bool
note_other_list (struct checks checks)
{
  bool is_other
      = checks.program->has_code
        && provenance_lacks_symbols (&checks.program->code, checks.profile);
  if (is_other)
    notes_add (
        checks.notes,
        "%s: none of its functions has a sample or a call; does it hold "
        "the addresses of %s, as plain nm prints them?",
        checks.program->named.symbols, checks.program->image->path);
  return is_other;
}

static bool
note_other_build (struct checks checks, const struct code *code)
{
  const struct profile *profile = checks.profile;
  if (checks.program->named.symbols)
    return note_other_list (checks);
  const char *sign = provenance_sign_of_other_build (code, profile);
  if (sign)
    notes_add (checks.notes,
               "%s: seems to come from another program than %s, or from "
               "before it was rebuilt: %s",
               profile->files.count == 1 ? profile->files.items[0].path
                                         : "one of the profiles",
               checks.program->image->path, sign);
  return sign != NULL;
}

bool
check_fit (struct checks checks, bool *is_mismatched)
{
  const struct profile *profile = checks.profile;
  const char *path = profile->files.items[0].path,
             *program = checks.program->image->path;
  if (provenance_has_damaged_range (&checks.program->code, profile))
    {
      notes_add (checks.notes,
                 "%s: seems damaged, so its samples are misplaced: it has the "
                 "bins of %s, but not its range of addresses",
                 profile->files.count == 1 ? path : "one of the profiles",
                 program);
      *is_mismatched = true;
      return true;
    }
  if (!provenance_matches_nothing (&checks.program->code, profile))
    {
      *is_mismatched = note_other_build (checks, &checks.program->code);
      return true;
    }
  if (!provenance_is_of_other_program (&checks.program->code, profile))
    return error_set (
        checks.error,
        "%s: nothing in it matches an address in %s, and no single shift "
        "fits; name the program that wrote it, or give --load-bias=ADDRESS",
        path, program);
  notes_add (checks.notes,
             "%s: nothing in it matches an address in %s; is it from another "
             "or a rebuilt program, or does it need --load-bias?",
             path, program);
  *is_mismatched = true;
  return true;
}

/* A sum of two builds could never be taken apart again.  */
bool
check_fit_for_sum (struct checks checks, bool is_only_check)
{
  struct code code;
  code_open (&code, checks.program->image, NULL, NULL, false);
  bool is_mixed = provenance_mixes_builds (&code, checks.profile);
  if (!is_mixed && is_only_check
      && image_best_symbols (checks.program->image)->symbols.count > 0)
    note_other_build (checks, &code);
  code_close (&code);
  return !is_mixed
         || error_set (checks.error,
                       "%s: these profiles come from different builds, so "
                       "their sum would be meaningless; if the program was "
                       "rebuilt, start a new sum",
                       checks.profile->files.items[0].path);
}

void
note_no_lines (struct checks checks, bool is_mismatched)
{
  const struct image *image = checks.program->image;
  bool has_none = checks.program->debug->format == DEBUG_NONE;
  if (has_none && image->missing_debug_file)
    notes_add (checks.notes,
               "%s: has no debug information, and its debug file %s is "
               "missing or from another build; give --debug-file=FILE",
               image->path, image->missing_debug_file);
  else if (has_none
           || (!is_mismatched
               && provenance_lacks_lines (&checks.program->code,
                                          checks.profile)))
    notes_add (checks.notes,
               "%s: has no debug information%s, so there are no source lines; "
               "compile with -g, or give --debug-file=FILE",
               image->path, has_none ? "" : " for the code that ran");
}
