/* A file is the more likely to be a source, the more of the two paths agree
   at their ends.  It is never taken if another source of the program has as
   good a claim to it.  */

#include "gprof2/text/source_finder.h"

#include "gprof2/program/system_paths.h"
#include "lib/id_lists.h"
#include "lib/path.h"
#include "lib/sort.h"
#include "lib/text.h"

#include <sys/stat.h>

#define MOST_COMPLAINTS 5

/* The likeness of a sure place, and that of one where only the name agrees. */
#define SURE UINT32_MAX
#define NAME_ALONE 2

/* A module's sources, whether they ran or not.  */
struct census
{
  const struct image *image;
  struct string_pool paths, names; /* The latter are base names.  */
  struct id_lists namesakes;       /* By name: paths.  */
};

struct source_finder
{
  const struct modules *modules;
  VECTOR (struct census) censuses; /* Each is taken when first needed.  */
  unsigned complaints;
  struct arena strings;
};

struct candidate
{
  uint64_t key; /* The best first.  */
  const char *path;
  const char *simple, *real; /* With its links kept, and resolved.  */
  uint32_t likeness;
};

typedef VECTOR (struct candidate) candidate_vector;

struct source_search
source_finder_open (const struct source_search *given,
                    const struct modules *modules)
{
  struct source_search search = *given;
  search.finder = XCNEW (struct source_finder);
  search.finder->modules = modules;
  return search;
}

/* Move TEXT, from malloc, to STRINGS.  */
static const char *
keep (struct arena *strings, char *text)
{
  const char *kept = arena_text (strings, text, strlen (text));
  free (text);
  return kept;
}

/* Two for each component, and one more if that is all that SOURCE has.  */
static uint32_t
likeness_to (const char *source, const struct candidate *candidate)
{
  char *simple = path_simplified (source);
  const char *tail = simple;
  while (starts_with (tail, "../"))
    tail += strlen ("../");
  size_t common = max_u64 (path_common_tail (tail, candidate->simple),
                           path_common_tail (tail, candidate->real));
  bool is_whole = common == path_common_tail (tail, tail);
  free (simple);
  return (uint32_t)(2 * common + is_whole);
}

static candidate_vector
list_candidates (const struct source_search *search, const char *source,
                 const struct image *image)
{
  struct arena *strings = &search->finder->strings;
  source_places places = { 0 };
  candidate_vector candidates = { 0 };
  struct stat status;
  source_list_places (&places, search, source, image->path, strings);
  for (uint32_t i = 0; i < places.count; i++)
    {
      struct source_place place = places.items[i];
      if (stat (place.path, &status) != 0 || !S_ISREG (status.st_mode))
        continue;
      struct candidate candidate
          = { .path = place.path,
              .simple = keep (strings, path_simplified (place.path)),
              .real = keep (strings, lrealpath (place.path)) };
      candidate.likeness
          = place.is_sure ? SURE : likeness_to (source, &candidate);
      candidate.key = id_pair (~candidate.likeness, i);
      VECTOR_APPEND (&candidates, candidate);
      if (place.is_sure)
        break;
    }
  free (places.items);
  SORT_KEYED (&candidates);
  return candidates;
}

static const struct module *
module_of (const struct source_finder *finder, const struct image *image)
{
  size_t i = 0;
  while (finder->modules->list.items[i]->image != image)
    i++;
  return finder->modules->list.items[i];
}

static void
enroll (struct census *census, const struct code *code, uint64_t address)
{
  struct code_span span = code_span_at (code, address, GRAIN_LINE);
  if (span.file)
    string_pool_intern_hashed (&census->paths, *span.file);
}

static const struct census *
census_of (struct source_finder *finder, const struct module *module)
{
  for (size_t i = 0; i < finder->censuses.count; i++)
    if (finder->censuses.items[i].image == module->image)
      return &finder->censuses.items[i];
  struct census census = { .image = module->image };
  const struct code *code = &module->code;
  for (size_t i = 0; i < code->functions->list.count; i++)
    enroll (&census, code, code->functions->list.items[i].address);
  for (size_t i = 0; i < module->touched.count; i++)
    enroll (&census, code, module->touched.items[i]);
  uint32_t *names = ids_new (census.paths.entries.count);
  for (uint32_t id = 0; id < census.paths.entries.count; id++)
    names[id] = string_pool_intern (
        &census.names, lbasename (string_pool_text (&census.paths, id)));
  census.namesakes = id_lists_new (names, NULL, census.paths.entries.count,
                                   census.names.entries.count);
  free (names);
  VECTOR_APPEND (&finder->censuses, census);
  return &VECTOR_LAST (&finder->censuses);
}

/* One unit may name a file from the root, and another from its own folder.  */
static bool
is_same_source (const char *a, const char *b)
{
  char *first = path_simplified (a), *second = path_simplified (b);
  const char *relative = path_is_absolute (first) ? second : first;
  bool is_same = strcmp (first, second) == 0
                 || (path_is_absolute (first) != path_is_absolute (second)
                     && path_common_tail (first, second)
                            == path_common_tail (relative, relative));
  free (first);
  free (second);
  return is_same;
}

/* Whether SOURCE has no better place than CANDIDATE.  */
static bool
would_settle_for (const struct source_search *search, const char *source,
                  const struct image *image, const struct candidate *candidate)
{
  candidate_vector own = list_candidates (search, source, image);
  bool result = false;
  for (size_t i = 0;
       i < own.count && own.items[i].likeness == own.items[0].likeness; i++)
    result |= strcmp (own.items[i].real, candidate->real) == 0;
  free (own.items);
  return result;
}

/* Another source of MODULE that CANDIDATE is at least as likely to be.  */
static const char *
find_rival (const struct source_search *search, const char *source,
            const struct module *module, const struct candidate *candidate)
{
  const struct census *census = census_of (search->finder, module);
  uint32_t name = string_pool_find (&census->names, lbasename (source));
  if (name == NO_ID)
    return NULL;
  struct id_list namesakes = id_lists_at (census->namesakes, name);
  for (uint32_t i = 0; i < namesakes.count; i++)
    {
      const char *other = string_pool_text (&census->paths, namesakes.ids[i]);
      if (likeness_to (other, candidate) >= candidate->likeness
          && !is_same_source (source, other)
          && would_settle_for (search, other, module->image, candidate))
        return other;
    }
  return NULL;
}

/* The user's folders hold many a string.h and sort.c of their own.  */
static bool
is_foreign (const char *source, const struct module *module)
{
  return module->kind != MODULE_OWN || is_system_source (source);
}

struct found_source
source_find (const struct source_search *search, const char *path,
             const struct image *image)
{
  const struct module *module = module_of (search->finder, image);
  candidate_vector candidates = list_candidates (search, path, image);
  struct found_source found = { 0 };
  for (size_t i = 0; !found.path && i < candidates.count; i++)
    {
      const struct candidate *candidate = &candidates.items[i];
      if (candidate->likeness <= NAME_ALONE && is_foreign (path, module))
        break;
      const char *rival = candidate->likeness == SURE
                              ? NULL
                              : find_rival (search, path, module, candidate);
      if (!rival)
        found = (struct found_source){ .path = candidate->path };
      else if (!found.rival)
        found = (struct found_source){ NULL, candidate->path, rival };
    }
  free (candidates.items);
  return found;
}

bool
source_is_mistaken (const struct source_search *search, const char *path,
                    const struct image *image, const char *taken)
{
  struct arena *strings = &search->finder->strings;
  struct found_source found = source_find (search, path, image);
  if (!found.path)
    return found.rival && !strstr (path, found.rival);
  return strcmp (keep (strings, lrealpath (found.path)),
                 keep (strings, lrealpath (taken)))
         != 0;
}

void
source_complain (const struct source_search *search, const char *path,
                 const char *complaint, ...)
{
  if (search->finder->complaints++ >= MOST_COMPLAINTS)
    return;
  va_list arguments;
  va_start (arguments, complaint);
  char *text = text_vformat (complaint, arguments);
  va_end (arguments);
  notes_add (search->finder->modules->notes, "%s: %s", path, text);
  free (text);
}

void
source_finder_close (struct source_search *search)
{
  struct source_finder *finder = search->finder;
  for (size_t i = 0; i < finder->censuses.count; i++)
    {
      string_pool_free (&finder->censuses.items[i].paths);
      string_pool_free (&finder->censuses.items[i].names);
      id_lists_free (finder->censuses.items[i].namesakes);
    }
  free (finder->censuses.items);
  arena_free (&finder->strings);
  free (finder);
  search->finder = NULL;
}
