/* Find a profile's load bias, from the surest evidence that there is.  */

#include "gprof2/placement/bias.h"

#include "gprof2/placement/provenance.h"
#include "gprof2/profile/gmon/geometry.h"

/* Nearly every function calls mcount within this many bytes of its start.  */
#define EARLY_CALL_BYTES 64
/* How far below its call a rounded return address can be.  */
#define CALLER_SLACK 16
/* A hardware sampler also sees code that is not in the image.  */
#define MOST_STRAY_SHARE 0.05

/* What a shift must explain, given what suggested it.  */
enum demand
{
  DEMAND_CALLEES, /* They are in functions, and the first histogram in code. */
  DEMAND_ALL,     /* So are all callers and histograms.  */
  DEMAND_REAL_RUN /* And each callee's address follows its call to mcount.  */
};

struct trial
{
  const struct code *code;
  const struct profile *profile;
  struct code_reader reader;
  uint64_t mask, most_strays;
  uint64_t bias;    /* One that fits, which may be zero.  */
  unsigned fitting; /* How many different ones do, up to two.  */
};

static bool
arc_fits (struct trial *trial, struct arc arc, uint64_t bias,
          enum demand demand)
{
  uint64_t to = (arc.to - bias) & trial->mask,
           from = (arc.from - bias) & trial->mask;
  struct function_span callee = functions_span_at (trial->code->functions, to);
  /* A callee in a library says nothing, where the histogram's ends agree.  */
  if (demand == DEMAND_CALLEES && callee.function == NO_ID
      && arc.to >= trial->profile->histograms.items[0].high)
    return true;
  return callee.function != NO_ID
         && (demand < DEMAND_ALL
             || provenance_touches_code (trial->code, from - 1,
                                         from + CALLER_SLACK))
         && (demand < DEMAND_REAL_RUN
             || (to - callee.low <= EARLY_CALL_BYTES
                 && provenance_is_callee_address (&trial->reader, to)));
}

static void
try_bias (struct trial *trial, uint64_t bias, enum demand demand)
{
  const struct profile *profile = trial->profile;
  uint64_t strays = 0;
  bias &= trial->mask;
  if (trial->fitting > 1 || (trial->fitting == 1 && bias == trial->bias))
    return;
  for (size_t i = 0; i < profile->arcs.count; i++)
    if (!arc_fits (trial, profile->arcs.items[i], bias, demand))
      return;
  for (size_t i = 0;
       i < (demand == DEMAND_CALLEES ? 1 : profile->histograms.count); i++)
    if ((strays += provenance_count_strays (trial->code,
                                            &profile->histograms.items[i],
                                            bias, trial->most_strays))
        > trial->most_strays)
      return;
  trial->bias = bias;
  trial->fitting++;
}

/* Writers sample from where their start-up code says, or from the start of
   the code, to etext or the end of the code.  Try each shift that matches
   both ends, unless they match as they are.  */
static void
try_landmarks (struct trial *trial, bool only_whole_pages)
{
  const struct image *image = trial->code->image;
  const struct histogram *histogram = trial->profile->histograms.items;
  const struct section *first = image->code.items,
                       *last = &VECTOR_LAST (&image->code),
                       *text = image->text ? image->text : first;
  uint64_t end = image->etext ? image->etext : last->address + last->size;
  const struct address_range ranges[]
      = { { image->has_sampled_start ? image->sampled_start : image->base,
            end },
          { first->address, end },
          { text->address, end },
          { text->address, text->address + text->size } };
  if (trial->profile->histograms.count == 0)
    return;
  for (size_t i = 0; i < ARRAY_SIZE (ranges); i++)
    if (provenance_is_near (histogram->low, ranges[i].low)
        && provenance_is_near (histogram->high, ranges[i].high))
      return;
  for (size_t i = 0; i < ARRAY_SIZE (ranges); i++)
    {
      uint64_t bias = histogram->low - ranges[i].low,
               whole_pages = provenance_nearest_pages (bias);
      if (provenance_is_near (bias, whole_pages))
        bias = whole_pages;
      if ((bias == whole_pages || !only_whole_pages)
          && provenance_is_near ((histogram->high - bias) & trial->mask,
                                 ranges[i].high))
        try_bias (trial, bias, DEMAND_CALLEES);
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
try_pages (struct trial *trial, enum demand demand)
{
  const struct image *image = trial->code->image;
  uint64_t anchor = anchor_of (trial->profile, image->address_bytes);
  for (size_t i = 0; i < image->code.count; i++)
    {
      const struct section *section = &image->code.items[i];
      for (uint64_t offset = (anchor - section->address) % PAGE_BYTES;
           offset < section->contents.size; offset += PAGE_BYTES)
        try_bias (trial, anchor - section->address - offset, demand);
    }
}

static void
guess (struct trial *trial)
{
  try_landmarks (trial, false);
  code_reader_open (&trial->reader, trial->code);
  if (trial->fitting == 0 && trial->profile->arcs.count > 0)
    try_pages (trial, DEMAND_REAL_RUN);
  if (trial->fitting == 0)
    try_pages (trial, DEMAND_ALL);
  code_reader_close (&trial->reader);
}

/* A large image can overlap its own shifted profile, so matching ends count
   even if some addresses fit as they are.  */
bool
bias_find (const struct code *code, const struct profile *profile,
           uint64_t *bias)
{
  struct trial trial
      = { .code = code,
          .profile = profile,
          .mask = largest_in (code->image->address_bytes),
          .most_strays = (uint64_t)((double)profile_sample_count (profile)
                                    * MOST_STRAY_SHARE) };
  if (profile->has_library_file)
    return false;
  try_landmarks (&trial, true);
  if (trial.fitting == 0 && provenance_matches_nothing (code, profile)
      && !provenance_is_of_other_program (code, profile))
    guess (&trial);
  *bias = trial.bias;
  return trial.fitting == 1 && trial.bias != 0;
}
