/* Choose events and threads by name, and drop the rest.  */

#include "gprof2/profile/filter.h"

#include "lib/writer.h"

#include <stdio.h>

#define MOST_LISTED_NAMES 30

/* NAME is EVENT[:MODIFIERS], or PMU/EVENT[:MODIFIERS][,TERMS]/[MODIFIERS].  A
   tracepoint's has a colon of its own.  */
static bool
is_event_called (const char *name, const char *wanted)
{
  size_t length = strlen (wanted);
  const char *slash = strchr (name, '/');
  if (length == 0)
    return false;
  if (starts_with (name, wanted)
      && (strchr (":/", name[length]) || wanted[length - 1] == '/'))
    return true;
  if (!slash)
    return false;
  if (starts_with (slash + 1, wanted) && strchr (":,/", slash[1 + length]))
    return true;
  /* The PMU and the event, but not the modifiers between the slashes.  */
  return wanted[length - 1] == '/' && strncmp (name, wanted, length - 1) == 0
         && name[length - 1] == ':';
}

static bool
refuse (const struct recording *recording, const char *noun,
        const char *wanted, const text_vector *known, struct error *error)
{
  struct writer list;
  writer_open_memory (&list);
  for (size_t i = 0; i < min_u64 (known->count, MOST_LISTED_NAMES); i++)
    write_format (&list, "%s%s", i > 0 ? ", " : "", known->items[i]);
  if (known->count > MOST_LISTED_NAMES)
    write_format (&list, " and %zu more", known->count - MOST_LISTED_NAMES);
  write_text (&list, known->count > 0 ? "" : "none");
  write_char (&list, '\0');
  error_set (error, "%s: has no %s %s; it has %s",
             VECTOR_LAST (&recording->runs).path, noun, wanted,
             list.buffer.items);
  writer_abandon (&list);
  return false;
}

static void
keep_events (struct recording *recording, const id_vector *kept)
{
  uint32_t *new_ids = ids_new (recording->events.count);
  struct event *events = XNEWVEC (struct event, kept->count);
  for (uint32_t i = 0; i < kept->count; i++)
    {
      new_ids[kept->items[i]] = i;
      events[i] = recording->events.items[kept->items[i]];
    }
  free (recording->events.items);
  recording->events.items = events;
  recording->events.count = kept->count;
  recording->events.capacity = kept->count;
  size_t count = 0;
  for (size_t i = 0; i < recording->samples.count; i++)
    {
      struct sample sample = recording->samples.items[i];
      sample.event = new_ids[sample.event];
      if (sample.event != NO_ID)
        recording->samples.items[count++] = sample;
    }
  recording->samples.count = count;
  free (new_ids);
}

/* A whole name wins over a shortened one, and an event with samples over its
   empty twin on another kind of core.  */
static unsigned
match_rank (const struct event *event, bool has_samples, const char *wanted)
{
  if (strcmp (event->name, wanted) == 0)
    return 3;
  return is_event_called (event->name, wanted) ? 1 + has_samples : 0;
}

static bool
find_events (const struct recording *recording, const bool *has_samples,
             const char *wanted, bool *is_kept, id_vector *kept)
{
  const struct event *events = recording->events.items;
  unsigned best = 0;
  for (size_t id = 0; id < recording->events.count; id++)
    best = (unsigned)max_u64 (
        best, match_rank (&events[id], has_samples[id], wanted));
  for (uint32_t id = 0; best > 0 && id < recording->events.count; id++)
    if (match_rank (&events[id], has_samples[id], wanted) == best
        && !is_kept[id])
      {
        is_kept[id] = true;
        VECTOR_APPEND (kept, id);
      }
  return best > 0;
}

static bool
refuse_event (const struct recording *recording, const char *wanted,
              struct error *error)
{
  text_vector known = { 0 };
  for (size_t id = 0; id < recording->events.count; id++)
    VECTOR_APPEND (&known, recording->events.items[id].name);
  refuse (recording, "event", wanted, &known, error);
  free ((void *)known.items);
  return false;
}

/* gmon.out's dimensions all stay, since each was asked for by its file.  */
bool
filter_events (struct recording *recording, const text_vector *names,
               struct error *error)
{
  size_t count = recording->events.count;
  bool *has_samples = XCNEWVEC (bool, count),
       *is_kept = XCNEWVEC (bool, count);
  id_vector kept = { 0 };
  bool ok = true;
  for (size_t i = 0; i < recording->samples.count; i++)
    has_samples[recording->samples.items[i].event] = true;
  for (size_t i = 0; ok && i < names->count; i++)
    ok = find_events (recording, has_samples, names->items[i], is_kept, &kept)
         || refuse_event (recording, names->items[i], error);
  for (uint32_t id = 0; names->count == 0 && id < count; id++)
    if (has_samples[id] || recording->coverage != COVERS_PROCESSES)
      VECTOR_APPEND (&kept, id);
  if (kept.count == 0 && count > 0)
    VECTOR_APPEND (&kept, 0);
  if (ok)
    keep_events (recording, &kept);
  free (has_samples);
  free (is_kept);
  free (kept.items);
  return ok;
}

void
filter_first_event (struct recording *recording)
{
  uint32_t first = 0;
  if (recording->events.count > 1)
    keep_events (recording, &(id_vector){ &first, 1, 1 });
}

static bool
is_thread_called (const struct thread *thread, const char *wanted)
{
  char ids[sizeof "-2147483648/-2147483648"];
  snprintf (ids, sizeof ids, "%" PRId32 "/%" PRId32, thread->pid, thread->tid);
  const char *slash = strchr (ids, '/');
  return strcmp (thread->name, wanted) == 0 || strcmp (ids, wanted) == 0
         || strcmp (slash + 1, wanted) == 0
         || (starts_with (ids, wanted) && ids + strlen (wanted) == slash);
}

static bool
refuse_thread (const struct recording *recording, const char *wanted,
               struct error *error)
{
  struct arena arena = { 0 };
  text_vector known = { 0 };
  for (size_t id = 0; id < recording->threads.count; id++)
    {
      const struct thread *thread = &recording->threads.items[id];
      VECTOR_APPEND (&known,
                     arena_format (&arena, "%s (%" PRId32 "/%" PRId32 ")",
                                   thread->name, thread->pid, thread->tid));
    }
  refuse (recording, "thread", wanted, &known, error);
  free ((void *)known.items);
  arena_free (&arena);
  return false;
}

/* A run's CPU time is that of all its threads.  */
static void
keep_threads (struct recording *recording, const bool *is_kept)
{
  size_t count = 0;
  for (size_t i = 0; i < recording->samples.count; i++)
    if (is_kept[recording->samples.items[i].thread])
      recording->samples.items[count++] = recording->samples.items[i];
  for (size_t i = 0;
       count < recording->samples.count && i < recording->runs.count; i++)
    recording->runs.items[i].cpu_seconds = -1;
  recording->samples.count = count;
}

bool
filter_threads (struct recording *recording, const text_vector *names,
                struct error *error)
{
  bool *is_kept = XCNEWVEC (bool, recording->threads.count);
  bool ok = true;
  for (size_t i = 0; ok && i < names->count; i++)
    {
      bool is_found = false;
      for (size_t id = 0; id < recording->threads.count; id++)
        if (is_thread_called (&recording->threads.items[id], names->items[i]))
          {
            is_kept[id] = true;
            is_found = true;
          }
      ok = is_found || refuse_thread (recording, names->items[i], error);
    }
  if (ok && names->count > 0)
    keep_threads (recording, is_kept);
  free (is_kept);
  return ok;
}

static void
drop_stacks (struct recording *recording)
{
  struct stack *stacks = recording->stacks.items;
  uint32_t *new_ids = ids_new (recording->stacks.count), count = 0;
  for (size_t i = 0; i < recording->samples.count; i++)
    for (uint32_t id = recording->samples.items[i].stack;
         id != NO_ID && new_ids[id] == NO_ID; id = stacks[id].caller)
      new_ids[id] = 0;
  for (size_t id = 0; id < recording->stacks.count; id++)
    if (new_ids[id] != NO_ID)
      {
        struct stack stack = stacks[id];
        if (stack.caller != NO_ID)
          stack.caller = new_ids[stack.caller];
        new_ids[id] = count;
        stacks[count++] = stack;
      }
  recording->stacks.count = count;
  for (size_t i = 0; i < recording->samples.count; i++)
    recording->samples.items[i].stack
        = new_ids[recording->samples.items[i].stack];
  free (new_ids);
}

static void
drop_locations (struct recording *recording)
{
  struct stack *stacks = recording->stacks.items;
  struct counted_call *calls = recording->calls.items;
  uint32_t *new_ids = ids_new (recording->locations.count), count = 0;
  for (size_t i = 0; i < recording->stacks.count; i++)
    new_ids[stacks[i].location] = 0;
  for (size_t i = 0; i < recording->calls.count; i++)
    {
      new_ids[calls[i].from] = 0;
      new_ids[calls[i].to] = 0;
    }
  for (size_t id = 0; id < recording->locations.count; id++)
    if (new_ids[id] != NO_ID)
      {
        new_ids[id] = count;
        recording->locations.items[count++] = recording->locations.items[id];
      }
  recording->locations.count = count;
  for (size_t i = 0; i < recording->stacks.count; i++)
    stacks[i].location = new_ids[stacks[i].location];
  for (size_t i = 0; i < recording->calls.count; i++)
    {
      calls[i].from = new_ids[calls[i].from];
      calls[i].to = new_ids[calls[i].to];
    }
  free (new_ids);
}

void
filter_finish (struct recording *recording)
{
  id_map_free (&recording->location_ids);
  id_map_free (&recording->stack_ids);
  recording->last_chain.count = 0;
  id_map_free (&recording->sample_ids);
  drop_stacks (recording);
  drop_locations (recording);
}
