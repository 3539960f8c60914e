/* Turn placed samples and calls into a recording's.  */

#include "gprof2/placement/gmon_recording.h"

#include "gprof2/placement/placement.h"

static uint32_t
add_program (struct recording *recording, const struct module *program)
{
  return recording_add_file (
      recording,
      (struct mapped_file){ .kind = MAPPED_LINKED, .path = program->path });
}

static void
add_calls (struct recording *recording, uint32_t file, const arc_vector *calls)
{
  for (size_t i = 0; i < calls->count; i++)
    {
      struct arc arc = calls->items[i];
      struct counted_call call = { .count = arc.count };
      call.from = recording_add_location (recording,
                                          (struct location){ arc.from, file });
      call.to = recording_add_location (recording,
                                        (struct location){ arc.to, file });
      VECTOR_APPEND (&recording->calls, call);
    }
}

static void
add_samples (struct recording *recording, uint32_t run, uint32_t file,
             const struct profile *profile, const struct placement *placement)
{
  const struct histogram *histograms = profile->histograms.items;
  uint32_t *events = XNEWVEC (uint32_t, profile->histograms.count);
  uint32_t thread = recording_add_thread (
      recording, (struct thread){ .run = run, .name = "" });
  for (size_t i = 0; i < profile->histograms.count; i++)
    events[i] = recording_add_event (
        recording,
        (struct event){
            .name = histograms[i].dimension.name,
            .abbreviation = histograms[i].dimension.abbreviation,
            .is_time = strcmp (histograms[i].dimension.name, "seconds") == 0,
            .idle_weight = 1 / histogram_rate (&histograms[i]) });
  for (size_t i = 0; i < placement->samples.count; i++)
    {
      struct placed_sample placed = placement->samples.items[i];
      struct location location = { placed.address, file };
      recording_add_sample (
          recording,
          (struct sample){
              recording_add_chain (recording, &location, 1), thread,
              events[placed.histogram], placed.count,
              placed.count / histogram_rate (&histograms[placed.histogram]) });
    }
  free (events);
}

void
gmon_record (struct recording *recording, const struct module *program,
             const struct profile *profile, const struct profile *runs,
             struct notes *notes)
{
  struct placement placement;
  uint32_t file = add_program (recording, program);
  placement_build (&placement, &program->code, profile, GRAIN_INSTRUCTION,
                   false);
  placement_note_blur (&placement, profile, notes);
  recording->coverage
      = profile->has_library_file ? COVERS_LIBRARY : COVERS_PROGRAM;
  for (size_t i = 0; i < profile->files.count; i++)
    recording_add_run (recording, profile->files.items[i].path);
  if (!runs)
    add_samples (recording, 0, file, profile, &placement);
  for (uint32_t run = 0; runs && run < profile->files.count; run++)
    {
      struct placement own;
      placement_build (&own, &program->code, &runs[run], GRAIN_INSTRUCTION,
                       false);
      add_samples (recording, run, file, &runs[run], &own);
      placement_free (&own);
    }
  add_calls (recording, file, &placement.calls);
  placement_free (&placement);
}

void
gmon_join_calls (struct recording *recording, const struct module *program,
                 const struct profile *profile)
{
  struct placement placement;
  placement_build (&placement, &program->code, profile, GRAIN_INSTRUCTION,
                   false);
  for (size_t i = 0; i < profile->files.count; i++)
    VECTOR_APPEND (&recording->joined_paths,
                   recording_text (recording, profile->files.items[i].path));
  add_calls (recording, add_program (recording, program), &placement.calls);
  placement_free (&placement);
}
