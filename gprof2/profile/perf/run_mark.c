/* Read the marks between the runs of a saved recording.  */

#include "gprof2/profile/perf/run_mark.h"

bool
run_mark_is (const struct perf_record *record)
{
  struct cursor in = record->body;
  return record->kind == RECORD_FINISHED_ROUND
         && cursor_uint (&in, 8) == RUN_MARK_MAGIC;
}

/* Ids recur between runs, so nothing is known of a new run's threads.  */
static void
begin_next_run (struct tasks *tasks)
{
  struct recording *recording = tasks->recording;
  struct recording_run next = recording->runs.items[tasks->run];
  const struct tasks fresh = { .recording = recording,
                               .facts = tasks->facts,
                               .run = (uint32_t)recording->runs.count };
  VECTOR_APPEND (&recording->runs, next);
  tasks_free (tasks);
  *tasks = fresh;
}

bool
run_mark_apply (struct tasks *tasks, const struct perf_record *record)
{
  struct recording *recording = tasks->recording;
  struct cursor in = record->body;
  if (tasks->is_saved_run)
    begin_next_run (tasks);
  tasks->is_saved_run = true;
  struct recording_run *run = &recording->runs.items[tasks->run];
  cursor_skip (&in, 8);
  run->cpu_seconds = (double)cursor_uint (&in, 8) / 1e9;
  run->wall_seconds = (double)cursor_uint (&in, 8) / 1e9;
  for (const char *caveat; *(caveat = cursor_string (&in));)
    notes_add (&recording->run_caveats, "%s", caveat);
  return !in.failed;
}
