/* Keep the sampler in the environment of a program that builds its own.  */

#include "sampler/environment.h"

#include "sampler/outbox.h"

#include <dlfcn.h>

#define PRELOAD "LD_PRELOAD="
#define CHANNEL CHANNEL_VARIABLE "="

/* A copy, since a program may write over its environment.  */
static char channel_entry[sizeof CHANNEL + 10];
static const char *library;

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

int
environment_read (char *const *environment)
{
  const char *value = value_of (environment, CHANNEL);
  Dl_info self;
  if (!value || !*value || put (NULL, value) > 10 || !dladdr (&library, &self))
    return -1;
  library = self.dli_fname;
  put (channel_entry + put (channel_entry, CHANNEL), value);
  unsigned id = 0;
  for (; *value; value++)
    id = id * 10 + (unsigned)(*value - '0');
  return (int)id;
}

static bool
preloads_sampler (const char *list)
{
  for (; list && *list; list++)
    if (after (list, library))
      return true;
  return false;
}

static bool
is_whole (char *const *environment)
{
  return !outbox_channel ()
         || (value_of (environment, CHANNEL)
             && preloads_sampler (value_of (environment, PRELOAD)));
}

/* Its entries, two more and the end; then the text of one.  */
size_t
environment_room (char *const *environment)
{
  if (is_whole (environment))
    return 1;
  const char *list = value_of (environment, PRELOAD);
  size_t bytes = sizeof PRELOAD + put (NULL, list ? list : "") + 1
                 + put (NULL, library);
  return environment_count (environment) + 3 + bytes / sizeof (char *) + 1;
}

char *const *
environment_mend (char *const *environment, char **room)
{
  if (is_whole (environment))
    return environment;
  const char *list = value_of (environment, PRELOAD);
  size_t count = environment_count (environment), kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!after (environment[i], PRELOAD))
      room[kept++] = environment[i];
  if (!value_of (environment, CHANNEL))
    room[kept++] = channel_entry;

  char *text = (char *)(room + count + 3);
  room[kept++] = text;
  room[kept] = NULL;
  text += put (text, PRELOAD);
  text += put (text, list ? list : "");
  if (!preloads_sampler (list))
    {
      text += put (text, list && *list ? ":" : "");
      text += put (text, library);
    }
  *text = '\0';
  return room;
}
