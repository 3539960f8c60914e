/* Add to a recording, keeping one of each entry.  */

#include "gprof2/profile/recording.h"

#include <stdio.h>

const char *
recording_text (struct recording *recording, const char *text)
{
  struct string_pool *strings = &recording->strings;
  return string_pool_text (strings,
                           string_pool_copy (strings, text, strlen (text)));
}

/* perf's modifiers that choose what to count, and those that say how.  */
#define SCOPE_MODIFIERS "ukhGI"
#define MANNER_MODIFIERS "pPHSDWebR"

struct event_name
{
  size_t length;  /* Without the modifiers.  */
  unsigned scope; /* A bit for each of SCOPE_MODIFIERS.  */
};

/* Modifiers follow a colon, or the slash that ends a PMU's event.  */
static struct event_name
parse_event_name (const char *name)
{
  size_t length = strlen (name), start = length;
  while (start > 0
         && strchr (SCOPE_MODIFIERS MANNER_MODIFIERS, name[start - 1]))
    start--;
  if (start == 0 || !strchr (":/", name[start - 1]))
    return (struct event_name){ length, 0 };
  struct event_name parsed = { start - (name[start - 1] == ':'), 0 };
  for (unsigned i = 0; i < strlen (SCOPE_MODIFIERS); i++)
    if (strchr (name + start, SCOPE_MODIFIERS[i]))
      parsed.scope |= 1U << i;
  return parsed;
}

bool
event_names_agree (const char *a, const char *b)
{
  struct event_name x = parse_event_name (a), y = parse_event_name (b);
  return x.length == y.length && x.scope == y.scope
         && memcmp (a, b, x.length) == 0;
}

bool
event_scopes_agree (const char *a, const char *b)
{
  return parse_event_name (a).scope == parse_event_name (b).scope;
}

uint32_t
recording_add_event (struct recording *recording, struct event event)
{
  event.name = recording_text (recording, event.name);
  for (uint32_t id = 0; id < recording->events.count; id++)
    {
      struct event *known = &recording->events.items[id];
      if (known->name == event.name
          && known->abbreviation == event.abbreviation)
        {
          known->lacks_some_stacks |= known->has_stacks != event.has_stacks;
          known->has_stacks |= event.has_stacks;
          return id;
        }
    }
  VECTOR_APPEND (&recording->events, event);
  return (uint32_t)recording->events.count - 1;
}

uint32_t
recording_add_run (struct recording *recording, const char *path)
{
  VECTOR_APPEND (
      &recording->runs,
      (struct recording_run){ .path = recording_text (recording, path),
                              .cpu_seconds = -1,
                              .wall_seconds = -1 });
  return (uint32_t)recording->runs.count - 1;
}

uint32_t
recording_add_thread (struct recording *recording, struct thread thread)
{
  thread.name = recording_text (recording, thread.name);
  VECTOR_APPEND (&recording->threads, thread);
  return (uint32_t)recording->threads.count - 1;
}

static uint32_t
text_id (struct recording *recording, const void *text, size_t size)
{
  return string_pool_copy (&recording->strings, text, size);
}

struct build_id_text
build_id_text (const struct build_id *id)
{
  struct build_id_text text = { 0 };
  for (size_t i = 0; i < 2 * (size_t)id->size; i++)
    text.hex[i] = "0123456789abcdef"[id->bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
  return text;
}

/* Two runs' files of one path may differ, unless build ids say otherwise.  */
static uint32_t
build_key (struct recording *recording, const struct mapped_file *file)
{
  struct build_id_text text = build_id_text (&file->build_id);
  if (file->build_id.size == 0)
    snprintf (text.hex, sizeof text.hex, "run %" PRIu32, file->run);
  return text_id (recording, text.hex, strlen (text.hex));
}

uint32_t
recording_add_file (struct recording *recording, struct mapped_file file)
{
  uint64_t names = id_pair (text_id (recording, file.path, strlen (file.path)),
                            build_key (recording, &file));
  uint64_t place = file.kind == MAPPED_KERNEL
                       ? file.anchor_address
                       : id_pair (file.kind, (uint32_t)file.pid);
  uint32_t id = id_map_intern (&recording->file_ids, names, place,
                               recording->files.count);
  if (id == recording->files.count)
    {
      file.path = recording_text (recording, file.path);
      if (file.anchor)
        file.anchor = recording_text (recording, file.anchor);
      VECTOR_APPEND (&recording->files, file);
    }
  return id;
}

uint32_t
recording_add_location (struct recording *recording, struct location location)
{
  uint32_t id = id_map_intern (&recording->location_ids, location.position,
                               location.file, recording->locations.count);
  if (id == recording->locations.count)
    VECTOR_APPEND (&recording->locations, location);
  return id;
}

static uint32_t
add_stack (struct recording *recording, struct stack stack)
{
  uint32_t id = id_map_intern (&recording->stack_ids, stack.caller,
                               stack.location, recording->stacks.count);
  if (id == recording->stacks.count)
    VECTOR_APPEND (&recording->stacks, stack);
  return id;
}

/* Neighbouring samples share most of their outer frames, which then need no
   look-up.  */
uint32_t
recording_add_chain (struct recording *recording,
                     const struct location *locations, size_t count)
{
  const struct known_frame *known = recording->last_chain.items;
  size_t shared = 0, most = min_u64 (count, recording->last_chain.count);
  while (shared < most
         && known[shared].location.position
                == locations[count - 1 - shared].position
         && known[shared].location.file == locations[count - 1 - shared].file)
    shared++;
  uint32_t stack = shared > 0 ? known[shared - 1].stack : NO_ID;
  recording->last_chain.count = shared;
  for (size_t i = count - shared; i-- > 0;)
    {
      stack = add_stack (
          recording, (struct stack){ stack, recording_add_location (
                                                recording, locations[i]) });
      VECTOR_APPEND (&recording->last_chain,
                     (struct known_frame){ locations[i], stack });
    }
  return stack;
}

void
recording_add_sample (struct recording *recording, struct sample sample)
{
  uint32_t id = id_map_intern (&recording->sample_ids, sample.stack,
                               id_pair (sample.thread, sample.event),
                               recording->samples.count);
  if (id == recording->samples.count)
    VECTOR_APPEND (&recording->samples, sample);
  else
    {
      recording->samples.items[id].count += sample.count;
      recording->samples.items[id].weight += sample.weight;
    }
}

struct run_times
recording_run_times (const struct recording *recording)
{
  double measured = 0, sampled = 0;
  for (size_t i = 0; i < recording->runs.count; i++)
    {
      if (recording->runs.items[i].cpu_seconds < 0)
        return (struct run_times){ 0 };
      measured += recording->runs.items[i].cpu_seconds;
    }
  for (size_t i = 0; i < recording->samples.count; i++)
    sampled += recording->samples.items[i].weight / 1e9;
  return (struct run_times){ measured,
                             measured > sampled ? measured - sampled : 0 };
}

void
recording_free (struct recording *recording)
{
  free (recording->events.items);
  free (recording->runs.items);
  free (recording->threads.items);
  free (recording->files.items);
  free (recording->locations.items);
  free (recording->stacks.items);
  free (recording->samples.items);
  free (recording->calls.items);
  free (recording->last_chain.items);
  free ((void *)recording->joined_paths.items);
  notes_free (&recording->caveats);
  notes_free (&recording->run_caveats);
  string_pool_free (&recording->strings);
  id_map_free (&recording->file_ids);
  id_map_free (&recording->location_ids);
  id_map_free (&recording->stack_ids);
  id_map_free (&recording->sample_ids);
  *recording = (struct recording){ 0 };
}
