/* Keep the sampler in the environment of a program that builds its own.  */

#include "sampler/environment.h"

#include "sampler/outbox.h"

#include <dlfcn.h>

#define CHANNEL CHANNEL_VARIABLE "="

/* A copy, since a program may write over its environment.  */
static char channel_entry[sizeof CHANNEL + 10];

/* The loader's lists, and what each must hold.  */
static struct need
{
  const char *prefix, *item;
} needs[] = { { "LD_PRELOAD=", NULL }, { "LD_LIBRARY_PATH=", NULL } };
static size_t need_count;

/* What follows PREFIX in TEXT, or NULL.  A sanitizer's string functions cannot
   be called as early as this runs.  */
static const char *
after (const char *text, const char *prefix)
{
  for (; *prefix; text++, prefix++)
    if (*text != *prefix)
      return NULL;
  return text;
}

/* Copy TEXT to TO, unless that is NULL, and return its length.  */
static size_t
put (char *to, const char *text)
{
  size_t length = 0;
  for (; text[length]; length++)
    if (to)
      to[length] = text[length];
  return length;
}

size_t
environment_count (char *const *environment)
{
  size_t count = 0;
  while (environment && environment[count])
    count++;
  return count;
}

/* The loader goes by the last entry of a name.  */
static const char *
value_of (char *const *environment, const char *prefix)
{
  const char *value = NULL;
  for (size_t i = environment_count (environment); !value && i-- > 0;)
    value = after (environment[i], prefix);
  return value;
}

static void
find_needs (const char *library)
{
  static char folder[MESSAGE_PATH_BYTES];
  size_t slash = put (NULL, library);
  needs[0].item = library;
  need_count = 1;
  if (!sampler_is_sought (library) || slash >= sizeof folder)
    return;
  put (folder, library);
  while (slash > 0 && folder[slash] != '/')
    slash--;
  folder[slash] = '\0';
  needs[0].item = library + slash + 1;
  needs[need_count++].item = folder;
}

int
environment_read (char *const *environment)
{
  const char *value = value_of (environment, CHANNEL);
  Dl_info self;
  if (!value || !*value || put (NULL, value) > 10 || !dladdr (needs, &self))
    return -1;
  find_needs (self.dli_fname);
  put (channel_entry + put (channel_entry, CHANNEL), value);
  unsigned id = 0;
  for (; *value; value++)
    id = id * 10 + (unsigned)(*value - '0');
  return (int)id;
}

static bool
is_met (struct need need, char *const *environment)
{
  for (const char *list = value_of (environment, need.prefix); list && *list;
       list++)
    if (after (list, need.item))
      return true;
  return false;
}

static bool
is_whole (char *const *environment)
{
  if (!outbox_channel ())
    return true;
  for (size_t i = 0; i < need_count; i++)
    if (!is_met (needs[i], environment))
      return false;
  return value_of (environment, CHANNEL) != NULL;
}

/* Store the entry that meets NEED at TO, unless that is NULL, and return its
 * size.  */
static size_t
put_entry (char *to, struct need need, char *const *environment)
{
  const char *list = value_of (environment, need.prefix);
  const char *parts[]
      = { need.prefix, list ? list : "", list && *list ? ":" : "", need.item };
  size_t length = 0;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    length += put (to ? to + length : NULL, parts[i]);
  if (to)
    to[length] = '\0';
  return length + 1;
}

/* Its entries, the channel's, those of the needs, and the end.  */
static size_t
most_entries (char *const *environment)
{
  return environment_count (environment) + 1 + need_count + 1;
}

/* The text of the new entries follows the list.  */
size_t
environment_room (char *const *environment)
{
  if (is_whole (environment))
    return 1;
  size_t bytes = 0;
  for (size_t i = 0; i < need_count; i++)
    bytes += put_entry (NULL, needs[i], environment);
  return most_entries (environment) + bytes / sizeof (char *) + 1;
}

/* Put ENTRY in place of those of the COUNT ENTRIES that start with PREFIX, and
   return their new count.  */
static size_t
replace (char **entries, size_t count, const char *prefix, char *entry)
{
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!after (entries[i], prefix))
      entries[kept++] = entries[i];
  entries[kept] = entry;
  return kept + 1;
}

char *const *
environment_mend (char *const *environment, char **room)
{
  if (is_whole (environment))
    return environment;
  size_t count = environment_count (environment);
  char *text = (char *)(room + most_entries (environment));
  for (size_t i = 0; i < count; i++)
    room[i] = environment[i];
  if (!value_of (environment, CHANNEL))
    room[count++] = channel_entry;
  for (size_t i = 0; i < need_count; i++)
    if (!is_met (needs[i], environment))
      {
        count = replace (room, count, needs[i].prefix, text);
        text += put_entry (text, needs[i], environment);
      }
  room[count] = NULL;
  return room;
}
