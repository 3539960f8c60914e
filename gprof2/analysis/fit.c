/* Judge whether a profile belongs to a program, and find its load bias.  */

#include "gprof2/analysis/fit.h"

#include "gprof2/profile/geometry.h"
#include "lib/cursor.h"
#include "lib/sort.h"

#define PAGE_BYTES 4096
/* How far writers round the ends of their histograms.  */
#define ROUNDING_BYTES 16
/* A function calls mcount within this many bytes of its start.  */
#define PROLOGUE_BYTES 64
/* A hardware sampler also sees code that is not in the image.  */
#define LEAST_SHARE_IN_CODE 0.95

struct trial
{
  const struct code *code;
  const struct profile *profile;
  uint64_t mask;
  uint64_t most_strays;
  uint64_t bias;    /* One that fits.  */
  unsigned fitting; /* How many different ones do, up to two.  */
};

/* Whether any address from LOW up to HIGH is in code or in a function.  */
static bool
touches_code (const struct code *code, uint64_t low, uint64_t high)
{
  const struct image *image = code->image;
  size_t upto = COUNT_UPTO (image->code.items, image->code.count, high - 1);
  const struct section *section
      = upto > 0 ? &image->code.items[upto - 1] : NULL;
  return (section && low < section->address + section->size)
         || functions_at (code->functions, low) != NO_ID;
}

/* Count the samples outside code, until there are more than MOST.  */
static uint64_t
count_strays (const struct trial *trial, uint64_t bias, uint64_t most)
{
  uint64_t strays = 0;
  for (size_t i = 0; i < trial->profile->histograms.count; i++)
    {
      const struct histogram *histogram = &trial->profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, trial->code->image->address_bytes);
      for (size_t j = 0; j < histogram->bins.count && strays <= most; j++)
        {
          struct bin bin = histogram->bins.items[j];
          uint64_t start = bin_start (geometry, bin.index),
                   low = (start - bias) & trial->mask;
          if (!touches_code (trial->code, low,
                             low + (bin_end (geometry, bin.index) - start)))
            strays += bin.count;
        }
    }
  return strays;
}

/* With IN_PROLOGUES, each callee's address must be near a function's start. */
static void
try_bias (struct trial *trial, uint64_t bias, bool in_prologues)
{
  bias &= trial->mask;
  if (bias == 0 || trial->fitting > 1
      || (trial->fitting == 1 && bias == trial->bias))
    return;
  for (size_t i = 0; i < trial->profile->arcs.count; i++)
    {
      struct arc arc = trial->profile->arcs.items[i];
      uint64_t to = (arc.to - bias) & trial->mask,
               from = (arc.from - bias) & trial->mask;
      struct function_span callee
          = functions_span_at (trial->code->functions, to);
      if (callee.function == NO_ID
          || (in_prologues && to - callee.low > PROLOGUE_BYTES)
          || !touches_code (trial->code, from - 1, from + ROUNDING_BYTES))
        return;
    }
  if (count_strays (trial, bias, trial->most_strays) > trial->most_strays)
    return;
  trial->bias = bias;
  trial->fitting++;
}

static bool
is_near (uint64_t a, uint64_t b)
{
  return a - b + ROUNDING_BYTES <= 2 * (uint64_t)ROUNDING_BYTES;
}

/* Writers sample from the image's base or the start of its code, to etext or
   the end of its code.  Try each shift that matches both ends.  */
static void
try_landmarks (struct trial *trial, bool only_whole_pages)
{
  const struct image *image = trial->code->image;
  const struct histogram *histogram = trial->profile->histograms.items;
  const struct section *first = image->code.items,
                       *last = &VECTOR_LAST (&image->code),
                       *text = image->text ? image->text : first;
  const uint64_t starts[] = { image->base, text->address, first->address };
  const uint64_t ends[] = { image->etext, text->address + text->size,
                            last->address + last->size };
  for (size_t i = 0; trial->profile->histograms.count > 0
                     && i < ARRAY_SIZE (starts) * ARRAY_SIZE (ends);
       i++)
    {
      uint64_t bias = histogram->low - starts[i / ARRAY_SIZE (ends)];
      uint64_t whole_pages = (bias + PAGE_BYTES / 2) / PAGE_BYTES * PAGE_BYTES;
      if (is_near (bias, whole_pages))
        bias = whole_pages;
      if ((bias == whole_pages || !only_whole_pages)
          && is_near ((histogram->high - bias) & trial->mask,
                      ends[i % ARRAY_SIZE (ends)]))
        try_bias (trial, bias, false);
    }
}

/* The address of the first callee, or of the fullest bin.  */
static uint64_t
anchor_of (const struct profile *profile, unsigned address_bytes)
{
  uint64_t anchor = 0, most = 0;
  if (profile->arcs.count > 0)
    return profile->arcs.items[0].to;
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      for (size_t j = 0; j < histogram->bins.count; j++)
        if (histogram->bins.items[j].count > most)
          {
            most = histogram->bins.items[j].count;
            anchor = bin_start (bin_geometry_of (histogram, address_bytes),
                                histogram->bins.items[j].index);
          }
    }
  return anchor;
}

/* Loaders move whole pages: try each that puts the anchor in code.  */
static void
try_pages (struct trial *trial, bool in_prologues)
{
  const struct image *image = trial->code->image;
  uint64_t anchor = anchor_of (trial->profile, image->address_bytes);
  for (size_t i = 0; i < image->code.count; i++)
    {
      const struct section *section = &image->code.items[i];
      for (uint64_t offset = (anchor - section->address) % PAGE_BYTES;
           offset < section->contents.size; offset += PAGE_BYTES)
        try_bias (trial, anchor - section->address - offset, in_prologues);
    }
}

static struct trial
trial_of (const struct code *code, const struct profile *profile)
{
  return (struct trial){ .code = code,
                         .profile = profile,
                         .mask
                         = UINT64_MAX >> (64 - 8 * code->image->address_bytes),
                         .most_strays
                         = (uint64_t)((double)profile_sample_count (profile)
                                      * (1 - LEAST_SHARE_IN_CODE)) };
}

bool
fit_matches_nothing (const struct code *code, const struct profile *profile)
{
  for (size_t i = 0; i < profile->arcs.count; i++)
    if (touches_code (code, profile->arcs.items[i].to,
                      profile->arcs.items[i].to + 1))
      return false;
  struct trial trial = trial_of (code, profile);
  uint64_t samples = profile_sample_count (profile);
  return samples + profile->arcs.count > 0
         && count_strays (&trial, 0, UINT64_MAX) == samples;
}

static bool
has_rounded_callers (const struct image *image, const struct profile *profile)
{
  return profile_call_window (profile, image->address_bytes)
         == 2 * image->address_bytes;
}

/* glibc samples from the image's base to etext, wherever that is loaded, and
   rounds every caller.  */
bool
fit_is_of_other_program (const struct code *code,
                         const struct profile *profile)
{
  const struct image *image = code->image;
  const struct histogram *histogram = profile->histograms.items;
  if (profile->histograms.count == 0)
    return false;
  return histogram->low == image->base
         || (image->etext != 0 && profile->arcs.count > 0
             && histogram->low % PAGE_BYTES == 0
             && histogram_is_from_glibc (histogram, image->address_bytes)
             && has_rounded_callers (image, profile)
             && !is_near (histogram->high - histogram->low,
                          image->etext - image->base));
}

/* The surest evidence is tried first.  A large image can overlap its own
   shifted profile, so matching ends count even if some addresses fit as they
   are.  */
bool
fit_find_bias (const struct code *code, const struct profile *profile,
               uint64_t *bias)
{
  struct trial trial = trial_of (code, profile);
  if (profile->has_library_file)
    return false;
  bool matches_nothing = fit_matches_nothing (code, profile);
  if (matches_nothing
      || (profile->histograms.count > 0
          && histogram_is_from_glibc (profile->histograms.items,
                                      code->image->address_bytes)
          && profile->histograms.items[0].low != code->image->base
          && profile->arcs.count > 0))
    try_landmarks (&trial, true);
  if (matches_nothing && trial.fitting == 0)
    try_landmarks (&trial, false);
  bool may_guess = matches_nothing && !fit_is_of_other_program (code, profile);
  if (may_guess && trial.fitting == 0 && profile->arcs.count > 0)
    try_pages (&trial, true);
  if (may_guess && trial.fitting == 0)
    try_pages (&trial, false);
  *bias = trial.bias;
  return trial.fitting == 1;
}

/* Whether the bytes before ADDRESS could be an x86 call to mcount: direct,
   with or without a padding byte, or through the GOT.  */
static bool
follows_x86_call (const struct image *image, uint64_t address)
{
  struct cursor in = cursor_at (image_code_at (image, address - 6), 0, false);
  uint8_t first = cursor_u8 (&in), second = cursor_u8 (&in);
  return first == 0xe8 || second == 0xe8
         || (first == 0xff && (second >> 3 & 7) == 2);
}

/* In a real run each callee's address follows its call to mcount.  The sums
   that GNU gprof writes use its start instead.  */
static bool
has_impossible_callee (const struct code *code, const struct profile *profile)
{
  const struct image *image = code->image;
  if (image->machine != MACHINE_X86 || !has_rounded_callers (image, profile))
    return false;
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      uint64_t to = profile->arcs.items[i].to;
      if (!follows_x86_call (image, to)
          && functions_span_at (code->functions, to).low != to)
        return true;
    }
  return false;
}

const char *
fit_sign_of_other_build (const struct code *code,
                         const struct profile *profile)
{
  const struct image *image = code->image;
  bool is_from_glibc = false;
  for (size_t i = 0;
       i < profile->histograms.count && !profile->has_library_file; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      if (!histogram_is_from_glibc (histogram, image->address_bytes)
          || histogram->low != image->base)
        continue;
      if (image->etext != 0 && histogram->high != (image->etext + 3) / 4 * 4)
        return "its histogram does not end where the code does";
      is_from_glibc = true;
    }
  return is_from_glibc && has_impossible_callee (code, profile)
             ? "it records calls where the program makes none"
             : NULL;
}
