/* Say when GNU gprof's report is plausible but wrong.  */

#include "gprof2/classic/gnu/gnu_notes.h"

#include "gprof2/placement/placement.h"
#include "gprof2/text/labels.h"
#include "gprof2/text/plain_names.h"

#include <math.h>

/* A longer C++ name loses its template arguments and parameters.  */
#define LONGEST_QUOTED_NAME 60

static void
note_other_rate (const struct profile *profile, struct notes *notes)
{
  const struct histogram *first = profile->histograms.items;
  for (size_t i = 1; i < profile->histograms.count; i++)
    if (first[i].bins.count > 0
        && fabs (histogram_rate (&first[i]) / histogram_rate (first) - 1)
               >= LEAST_NOTED_SHARE)
      {
        notes_add (
            notes,
            "%s: has a sampling rate of %g, but GNU gprof's rules count it at "
            "the first one, %g; --precise gives the right numbers",
            first[i].path, histogram_rate (&first[i]), histogram_rate (first));
        return;
      }
}

static void
note_swapped_bins (const struct profile *profile, struct notes *notes)
{
  for (size_t i = 0; i < profile->files.count; i++)
    if (profile->files.items[i].has_misread_bins)
      {
        notes_add (
            notes,
            "%s: has little-endian bins, as OpenOCD writes them, but GNU "
            "gprof's rules read them as big-endian; --precise gives the "
            "right numbers",
            profile->files.items[i].path);
        return;
      }
}

static void
note_coarse_bins (const struct code *code, const struct profile *profile,
                  struct notes *notes)
{
  bool is_coarse = false;
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      is_coarse |= histogram->high - histogram->low
                   > (uint64_t)FINE_BIN_BYTES * histogram->bin_count;
    }
  if (!is_coarse)
    return;
  struct placement placement;
  placement_build (&placement, code, profile, GRAIN_FUNCTION, false);
  placement_note_blur (&placement, profile, notes);
  placement_free (&placement);
}

static void
note_misplacement (const struct misplacement_request *request, int style,
                   struct notes *notes)
{
  struct misplaced worst = misplaced_samples (request);
  bool is_time = misplaced_matters (worst);
  if (!is_time)
    worst = misplaced_calls (request);
  if (!misplaced_matters (worst))
    return;
  char *demangled
      = style == NO_DEMANGLING
            ? NULL
            : image_demangle (request->code->image, worst.victim, style);
  const char *victim = demangled ? demangled : worst.victim;
  struct arena arena = { 0 };
  if (demangled && strlen (demangled) > LONGEST_QUOTED_NAME)
    victim = name_plain (&arena, demangled);
  notes_add (notes,
             "GNU gprof's rules misplace %.0f%% of the %s, most of all those "
             "of %s; --precise gives the right numbers",
             100 * worst.share, is_time ? "samples" : "calls", victim);
  arena_free (&arena);
  free (demangled);
}

void
note_gnu_errors (const struct misplacement_request *request, int style,
                 struct notes *notes)
{
  if (!request->conserves)
    note_other_rate (request->profile, notes);
  note_swapped_bins (request->profile, notes);
  note_coarse_bins (request->code, request->profile, notes);
  note_misplacement (request, style, notes);
}
