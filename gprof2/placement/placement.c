/* Place samples and calls at instructions.  */

#include "gprof2/placement/placement.h"

#include "gprof2/profile/gmon/geometry.h"
#include "gprof2/placement/activity.h"
#include "gprof2/placement/call_sites.h"
#include "lib/sort.h"

struct splitter
{
  struct placement *placement;
  struct code_reader reader;
  enum grain grain;
  struct activity activity;
};

/* Until the bin is shared out, a sample's count is its weight.  */
static void
add_weight (struct splitter *splitter, uint64_t address, uint64_t weight)
{
  VECTOR_APPEND (&splitter->placement->samples,
                 (struct placed_sample){ address, (double)weight, 0 });
}

/* A sample is the address of an instruction, and padding seldom runs.  */
static void
weigh_instructions (struct splitter *splitter, uint64_t low, uint64_t high)
{
  struct code_reader *reader = &splitter->reader;
  for (bool more = code_reader_first (reader, low, high); more;
       more = code_reader_next (reader, high))
    if (reader->address >= low
        && reader->instruction.kind != INSTRUCTION_PADDING)
      add_weight (splitter, reader->address, 1);
}

static void
weigh_bytes (struct splitter *splitter, uint64_t low, uint64_t high)
{
  for (struct code_span span; low < high; low = span.high)
    {
      span = code_span_at (splitter->reader.code, low, splitter->grain);
      if (span.function != NO_ID)
        add_weight (splitter, low, min_u64 (span.high, high) - low);
    }
}

/* Drop the weights from FIRST on that are in functions that never ran, unless
   that is all of them.  */
static void
drop_idle_weights (struct splitter *splitter, size_t first)
{
  struct placement *placement = splitter->placement;
  const struct functions *functions = splitter->reader.code->functions;
  struct placed_sample *samples = placement->samples.items;
  size_t kept = first;
  if (VECTOR_LAST (&placement->samples).address
      < functions_span_at (functions, samples[first].address).high)
    return;
  for (size_t i = first; i < placement->samples.count; i++)
    if (!activity_never_ran (&splitter->activity,
                             functions_at (functions, samples[i].address)))
      samples[kept++] = samples[i];
  if (kept > first)
    placement->samples.count = kept;
}

static void
split_bin (struct splitter *splitter, uint64_t low, uint64_t high,
           uint64_t count, uint32_t histogram)
{
  struct placement *placement = splitter->placement;
  const struct code *code = splitter->reader.code;
  size_t first = placement->samples.count;
  if (splitter->grain == GRAIN_INSTRUCTION
      || code_span_at (code, low, splitter->grain).high < high)
    {
      weigh_instructions (splitter, low, high);
      if (placement->samples.count == first)
        weigh_bytes (splitter, low, high);
    }
  if (placement->samples.count == first)
    add_weight (splitter, low, 1);
  else if (placement->samples.count > first + 1)
    drop_idle_weights (splitter, first);

  struct placed_sample *samples = placement->samples.items;
  double total = 0;
  for (size_t i = first; i < placement->samples.count; i++)
    total += samples[i].count;
  for (size_t i = first; i < placement->samples.count; i++)
    samples[i] = (struct placed_sample){
      samples[i].address, (double)count * samples[i].count / total, histogram
    };

  if (high - low > FINE_BIN_BYTES
      && functions_at (code->functions, samples[first].address)
             != functions_at (code->functions,
                              VECTOR_LAST (&placement->samples).address))
    {
      placement->blurred_samples += count;
      placement->blurred_bin_bytes
          = max_u64 (placement->blurred_bin_bytes, high - low);
    }
}

static void
place_samples (struct placement *placement, const struct code *code,
               const struct profile *profile, enum grain grain)
{
  struct splitter splitter
      = { .placement = placement,
          .grain = grain,
          .activity
          = { .code = code, .profile = profile, .calls = &placement->calls } };
  code_reader_open (&splitter.reader, code);
  for (uint32_t id = 0; id < profile->histograms.count; id++)
    {
      const struct histogram *histogram = &profile->histograms.items[id];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, code->image->address_bytes);
      for (size_t i = 0; i < histogram->bins.count; i++)
        {
          struct bin bin = histogram->bins.items[i];
          split_bin (&splitter, bin_start (geometry, bin.index),
                     bin_end (geometry, bin.index), bin.count, id);
          if (placement->blurred_samples > 0 && !placement->blurred_path)
            placement->blurred_path = histogram->path;
        }
    }
  code_reader_close (&splitter.reader);
  activity_close (&splitter.activity);
  SORT_KEYED (&placement->samples);
}

static void
place_calls (struct placement *placement, const struct code *code,
             const struct profile *profile, enum grain grain)
{
  arc_vector arcs = { 0 };
  VECTOR_EXTEND (&arcs, profile->arcs.items, profile->arcs.count);
  SORT_KEYED (&arcs);
  struct site_finder finder;
  site_finder_open (&finder, code, profile, grain);
  for (size_t i = 0; i < arcs.count; i++)
    site_finder_resolve (&finder, arcs.items[i], &placement->calls);
  site_finder_close (&finder);
  free (arcs.items);
}

void
placement_warm_lines (const struct code *code, const struct profile *profile)
{
  for (size_t i = 0; i < profile->arcs.count; i++)
    line_map_warm (code->lines, profile->arcs.items[i].from);
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, code->image->address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        line_map_warm (code->lines,
                       bin_start (geometry, histogram->bins.items[j].index));
    }
}

void
placement_build (struct placement *placement, const struct code *code,
                 const struct profile *profile, enum grain grain,
                 bool finds_static_calls)
{
  *placement = (struct placement){ 0 };
  place_calls (placement, code, profile, grain);
  place_samples (placement, code, profile, grain);
  if (finds_static_calls)
    call_sites_add_static (code, &placement->calls);
  SORT_KEYED (&placement->calls);
}

void
placement_note_blur (const struct placement *placement,
                     const struct profile *profile, struct notes *notes)
{
  if (placement->blurred_samples > 0)
    notes_add (
        notes,
        "%s: bins of up to %" PRIu64
        " bytes are too coarse to tell functions apart: %" PRIu64
        " of %" PRIu64
        " samples were shared out by code size; capture a narrower range",
        placement->blurred_path, placement->blurred_bin_bytes,
        placement->blurred_samples, profile_sample_count (profile));
}

void
placement_free (struct placement *placement)
{
  free (placement->samples.items);
  free (placement->calls.items);
  *placement = (struct placement){ 0 };
}
