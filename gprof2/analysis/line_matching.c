/* Pair the lines of two builds.  An edit renumbers the lines after it, and
   the older source may be gone, so the two line tables are aligned instead.

   The lines of a function's file fall into three bands: those that kept their
   numbers, those that moved as its first line did, and those that moved as
   its last did.  The bands are chosen so that most lines find a partner with
   as much code as their own.  */

#include "gprof2/analysis/matching.h"

#include "gprof2/analysis/outline.h"
#include "lib/file.h"
#include "lib/sort.h"

#define BANDS 3

struct alignment
{
  outline before, after;
  uint32_t shifts[BANDS]; /* From a newer number to the older, modulo 2^32.  */
  uint64_t starts[BANDS]; /* The newer number at which each band starts.  */
};

struct line_pairing
{
  const struct folding *before, *after;
  struct string_pool bases;
  struct id_map places; /* Older function and place, to an older line.  */
  uint32_t *partners;
  bool *is_taken;
};

static uint64_t
bytes_on (const outline *lines, uint32_t number)
{
  size_t count = COUNT_UPTO (lines->items, lines->count, number);
  return count > 0 && lines->items[count - 1].number == number
             ? lines->items[count - 1].bytes
             : 0;
}

/* The best way to have reached one band so far.  */
struct course
{
  size_t score;
  uint64_t starts[BANDS];
};

static void
choose_bands (struct alignment *alignment)
{
  struct course courses[BANDS] = { 0 };
  for (size_t i = 0; i < alignment->after.count; i++)
    {
      struct coded_line line = alignment->after.items[i];
      for (int band = 1; band < BANDS; band++)
        if (courses[band - 1].score > courses[band].score)
          {
            courses[band] = courses[band - 1];
            courses[band].starts[band] = line.number;
          }
      for (int band = 0; band < BANDS; band++)
        {
          uint64_t bytes
              = bytes_on (&alignment->before,
                          (uint32_t)line.number + alignment->shifts[band]);
          courses[band].score += (bytes > 0) + 2 * (bytes == line.bytes);
        }
    }
  int best = 0;
  for (int band = 1; band < BANDS; band++)
    if (courses[band].score >= courses[best].score)
      best = band;
  for (int band = 0; band < BANDS; band++)
    alignment->starts[band]
        = band <= best ? courses[best].starts[band] : UINT64_MAX;
}

static uint32_t
older_number (const struct alignment *alignment, uint32_t number)
{
  int band = BANDS - 1;
  while (band > 0 && number < alignment->starts[band])
    band--;
  return number + alignment->shifts[band];
}

/* Within a function a base name is enough, and its own file needs none.  */
static uint64_t
place_of (struct line_pairing *pairing, const struct folding *folding,
          const struct folded_line *line, uint32_t number)
{
  bool is_home = line->file == folding->functions.items[line->function].file;
  const char *base = lbasename (folding_path (folding, line->file));
  return id_pair (is_home ? NO_ID : string_pool_intern (&pairing->bases, base),
                  number);
}

/* A line that was inserted can claim the partner of one that it displaced, so
   those whose code has kept its size choose first.  */
static void
pair_lines (struct line_pairing *pairing, const struct alignment *alignment,
            const struct folded_function *function, uint32_t old_function)
{
  for (int is_strict = 1; is_strict >= 0; is_strict--)
    for (uint32_t id = function->first_line;
         id < function->first_line + function->line_count; id++)
      {
        const struct folded_line *line = &pairing->after->lines.items[id];
        uint32_t number = line->file == function->file && line->line > 0
                              ? older_number (alignment, line->line)
                              : line->line;
        uint32_t old
            = id_map_find (&pairing->places, old_function,
                           place_of (pairing, pairing->after, line, number));
        if (old == NO_ID || pairing->is_taken[old]
            || (is_strict
                && bytes_on (&alignment->before, number)
                       != bytes_on (&alignment->after, line->line)))
          continue;
        pairing->partners[id] = old;
        pairing->is_taken[old] = true;
      }
}

static void
pair_function (struct line_pairing *pairing, uint32_t old, uint32_t young)
{
  const struct folded_function *function
      = &pairing->after->functions.items[young];
  struct alignment alignment = { .before = outline_of (pairing->before, old),
                                 .after = outline_of (pairing->after, young) };
  alignment.shifts[1]
      = pairing->before->functions.items[old].line - function->line;
  if (alignment.before.count > 0 && alignment.after.count > 0)
    alignment.shifts[2] = (uint32_t)(VECTOR_LAST (&alignment.before).number
                                     - VECTOR_LAST (&alignment.after).number);
  choose_bands (&alignment);
  pair_lines (pairing, &alignment, function, old);
  free (alignment.before.items);
  free (alignment.after.items);
}

uint32_t *
match_lines (const struct folding *before, const struct folding *after,
             const uint32_t *functions)
{
  struct line_pairing pairing
      = { .before = before,
          .after = after,
          .partners = ids_new (after->lines.count),
          .is_taken = XCNEWVEC (bool, before->lines.count) };
  for (uint32_t id = 0; id < before->lines.count; id++)
    {
      const struct folded_line *line = &before->lines.items[id];
      id_map_intern (&pairing.places, line->function,
                     place_of (&pairing, before, line, line->line), id);
    }
  for (uint32_t id = 0; id < after->functions.count; id++)
    if (functions[id] != NO_ID && after->functions.items[id].line_count > 0)
      pair_function (&pairing, functions[id], id);
  id_map_free (&pairing.places);
  string_pool_free (&pairing.bases);
  free (pairing.is_taken);
  return pairing.partners;
}
