/* Add records to a profile.  */

#include "gprof2/profile/gmon/profile.h"

#include "lib/string_pool.h"

void
bins_add (bin_vector *into, const bin_vector *from)
{
  bin_vector sum = { 0 };
  size_t a = 0, b = 0;
  VECTOR_RESERVE (&sum, into->count + from->count);
  while (a < into->count || b < from->count)
    {
      struct bin bin
          = { min_u64 (a < into->count ? into->items[a].index : UINT64_MAX,
                       b < from->count ? from->items[b].index : UINT64_MAX),
              0 };
      if (a < into->count && into->items[a].index == bin.index)
        bin.count += into->items[a++].count;
      if (b < from->count && from->items[b].index == bin.index)
        bin.count += from->items[b++].count;
      VECTOR_APPEND (&sum, bin);
    }
  free (into->items);
  *into = sum;
}

static bool
have_same_header (const struct histogram *a, const struct histogram *b)
{
  return a->low == b->low && a->high == b->high && a->bin_count == b->bin_count
         && a->rate == b->rate
         && dimension_equal (&a->dimension, &b->dimension);
}

void
profile_add_histogram (struct profile *profile, struct histogram histogram)
{
  uint64_t shape = hash_mix (
      hash_mix (hash_mix (hashed_text_of (histogram.dimension.name).hash,
                          histogram.high),
                histogram.bin_count),
      histogram.rate);
  uint32_t id = id_map_intern (&profile->histogram_ids, histogram.low, shape,
                               profile->histograms.count);
  if (id == profile->histograms.count
      || !have_same_header (&profile->histograms.items[id], &histogram))
    {
      VECTOR_APPEND (&profile->histograms, histogram);
      return;
    }
  bins_add (&profile->histograms.items[id].bins, &histogram.bins);
  free (histogram.bins.items);
}

void
profile_add_arc (struct profile *profile, struct arc arc)
{
  uint32_t id = id_map_intern (&profile->arc_ids, arc.from, arc.to,
                               profile->arcs.count);
  if (id == profile->arcs.count)
    VECTOR_APPEND (&profile->arcs, arc);
  else
    profile->arcs.items[id].count += arc.count;
}

void
profile_add_block (struct profile *profile, struct block block)
{
  uint32_t id = id_map_intern (&profile->block_ids, block.address, 0,
                               profile->blocks.count);
  if (id == profile->blocks.count)
    VECTOR_APPEND (&profile->blocks, block);
  else
    profile->blocks.items[id].count += block.count;
}

void
profile_add (struct profile *profile, const struct profile *part)
{
  for (size_t i = 0; i < part->histograms.count; i++)
    {
      struct histogram copy = part->histograms.items[i];
      copy.bins = (bin_vector){ 0 };
      bins_add (&copy.bins, &part->histograms.items[i].bins);
      profile_add_histogram (profile, copy);
    }
  for (size_t i = 0; i < part->arcs.count; i++)
    profile_add_arc (profile, part->arcs.items[i]);
  for (size_t i = 0; i < part->blocks.count; i++)
    profile_add_block (profile, part->blocks.items[i]);
  VECTOR_EXTEND (&profile->files, part->files.items, part->files.count);
  profile->has_arcs |= part->has_arcs;
  profile->has_blocks |= part->has_blocks;
  profile->has_library_file |= part->has_library_file;
}

void
profile_shift (struct profile *profile, uint64_t bias, unsigned address_bytes)
{
  uint64_t mask = largest_in (address_bytes);
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      struct histogram *histogram = &profile->histograms.items[i];
      uint64_t size = histogram->high - histogram->low;
      histogram->low = (histogram->low - bias) & mask;
      histogram->high = histogram->low + size;
    }
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      struct arc *arc = &profile->arcs.items[i];
      arc->from = (arc->from - bias) & mask;
      arc->to = (arc->to - bias) & mask;
    }
  for (size_t i = 0; i < profile->blocks.count; i++)
    profile->blocks.items[i].address
        = (profile->blocks.items[i].address - bias) & mask;
}

void
profile_seal (struct profile *profile)
{
  id_map_free (&profile->histogram_ids);
  id_map_free (&profile->arc_ids);
  id_map_free (&profile->block_ids);
}

uint64_t
profile_sample_count (const struct profile *profile)
{
  uint64_t total = 0;
  for (size_t i = 0; i < profile->histograms.count; i++)
    for (size_t j = 0; j < profile->histograms.items[i].bins.count; j++)
      total += profile->histograms.items[i].bins.items[j].count;
  return total;
}

void
profile_free (struct profile *profile)
{
  for (size_t i = 0; i < profile->histograms.count; i++)
    free (profile->histograms.items[i].bins.items);
  free (profile->histograms.items);
  free (profile->arcs.items);
  free (profile->blocks.items);
  free (profile->files.items);
  profile_seal (profile);
  *profile = (struct profile){ 0 };
}
