/* Turn symspecs into sorted runs of nodes.  */

#include "gprof2/classic/view/selection.h"

#include "lib/sort.h"

struct choice
{
  const char *text;
  run_vector *runs;
  uint32_t caller, callee; /* Matches, or NO_ID.  */
};

typedef VECTOR (struct choice) choice_vector;

/* GNU looks only at the last run that starts at or before a node, so a run
   inside another hides the rest of it.  */
bool
runs_hold (const run_vector *runs, uint32_t node)
{
  size_t upto = COUNT_UPTO (runs->items, runs->count, node);
  return upto > 0 && node <= runs->items[upto - 1].last;
}

/* Of the runs that start at one node, GNU keeps that of the last symspec.  */
static void
gnu_keeps_one_run_per_start (run_vector *runs)
{
  size_t count = 0;
  for (size_t i = 0; i < runs->count; i++)
    {
      count
          -= count > 0 && runs->items[count - 1].first == runs->items[i].first;
      runs->items[count++] = runs->items[i];
    }
  runs->count = count;
}

static void
extend_inner_runs (run_vector *runs)
{
  for (size_t i = 1; i < runs->count; i++)
    runs->items[i].last
        = (uint32_t)max_u64 (runs->items[i].last, runs->items[i - 1].last);
}

static void
tidy (const struct view *view, run_vector *runs, enum topic topic)
{
  SORT_KEYED (runs);
  if (view->oddities.symspecs_shadow)
    gnu_keeps_one_run_per_start (runs);
  else if (topic != TOPIC_ARCS)
    extend_inner_runs (runs);
}

static void
add_reading (struct selection *selection, choice_vector *choices,
             struct symspec symspec, struct parsed_symspec parsed)
{
  run_vector *runs = symspec.excludes ? &selection->excluded[symspec.topic]
                                      : &selection->included[symspec.topic];
  struct choice choice
      = { symspec.text, runs, matcher_add (&selection->matcher, parsed.caller),
          NO_ID };
  if (parsed.has_callee && symspec.topic == TOPIC_ARCS)
    choice.callee = matcher_add (&selection->matcher, parsed.callee);
  if (choice.caller != NO_ID)
    VECTOR_APPEND (choices, choice);
}

/* A precise view also takes a name with scopes, such as ns::f or grid.smooth,
   which GNU reads as a file, and one with a slash, such as operator/.  */
static void
add_choice (struct selection *selection, choice_vector *choices,
            struct symspec symspec, struct arena *arena)
{
  add_reading (selection, choices, symspec,
               symspec_parse (symspec.text, arena));
  if (!selection->matcher.view->oddities.symspecs_are_symbols
      && strpbrk (symspec.text, ":./"))
    add_reading (selection, choices, symspec,
                 symspec_parse_scoped (symspec.text, arena));
}

/* gnu_touches.c counts on is_profiler_name to know each of these.  */
static void
gnu_hides_profiler (struct selection *selection, choice_vector *choices,
                    struct arena *arena)
{
  static const char *const names[]
      = { "_gprof_mcount",     "mcount",    "_mcount", "__mcount",
          "__mcount_internal", "__mcleanup" };
  static const enum topic topics[] = { TOPIC_TIME, TOPIC_GRAPH, TOPIC_FLAT };
  for (size_t i = 0; i < ARRAY_SIZE (names); i++)
    for (size_t j = 0; j < ARRAY_SIZE (topics); j++)
      add_choice (selection, choices,
                  (struct symspec){ names[i], topics[j], true }, arena);
}

/* One option, such as -f, can give one text to several topics.  */
static void
find_misses (struct selection *selection, const choice_vector *choices,
             const struct symspec *symspecs, size_t count)
{
  struct string_pool settled = { 0 };
  for (size_t i = 0; i < choices->count; i++)
    if (selection->matcher.matches.items[choices->items[i].caller].runs.count
        > 0)
      string_pool_intern (&settled, choices->items[i].text);
  for (size_t i = 0; i < count; i++)
    if (!symspecs[i].excludes
        && string_pool_find (&settled, symspecs[i].text) == NO_ID)
      {
        string_pool_intern (&settled, symspecs[i].text);
        VECTOR_APPEND (&selection->misses, symspecs[i].text);
      }
  string_pool_free (&settled);
}

struct selection *
selection_new (const struct view *view, const struct symspec *symspecs,
               size_t count)
{
  struct selection *selection = XCNEW (struct selection);
  struct arena arena = { 0 };
  choice_vector choices = { 0 };
  selection->matcher.view = view;
  for (size_t i = 0; i < count; i++)
    add_choice (selection, &choices, symspecs[i], &arena);
  if (view->oddities.hides_profiler)
    gnu_hides_profiler (selection, &choices, &arena);
  matcher_run (&selection->matcher);
  find_misses (selection, &choices, symspecs, count);

  for (size_t i = 0; i < choices.count; i++)
    {
      struct choice choice = choices.items[i];
      const run_vector *runs
          = &selection->matcher.matches.items[choice.caller].runs;
      for (size_t j = 0; j < runs->count; j++)
        VECTOR_APPEND (choice.runs, (struct node_run){ runs->items[j].first,
                                                       runs->items[j].last,
                                                       choice.callee });
    }
  for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
    {
      tidy (view, &selection->included[topic], topic);
      tidy (view, &selection->excluded[topic], topic);
    }
  free (choices.items);
  arena_free (&arena);
  return selection;
}

void
selection_note_misses (const struct selection *selection, struct notes *notes)
{
  for (size_t i = 0; i < selection->misses.count; i++)
    notes_add (notes, "%s: matches nothing in this report, and is ignored",
               selection->misses.items[i]);
}

/* A run of callees must take in the whole extent of CALLEE.  */
static bool
holds_callee (const struct selection *selection, uint32_t match,
              uint32_t callee)
{
  if (match == NO_ID)
    return false;
  const run_vector *runs = &selection->matcher.matches.items[match].runs;
  size_t upto = COUNT_UPTO (runs->items, runs->count, callee);
  return upto > 0
         && view_last_covered (selection->matcher.view, callee)
                <= runs->items[upto - 1].last;
}

void
selection_filter_calls (const struct selection *selection, call_vector *calls)
{
  bool includes = selection->included[TOPIC_ARCS].count > 0;
  const run_vector *runs = includes ? &selection->included[TOPIC_ARCS]
                                    : &selection->excluded[TOPIC_ARCS];
  if (runs->count == 0)
    return;

  struct keyed_id *by_site = XNEWVEC (struct keyed_id, calls->count);
  bool *named = XCNEWVEC (bool, calls->count);
  for (uint32_t id = 0; id < calls->count; id++)
    by_site[id] = (struct keyed_id){ calls->items[id].site, id };
  sort_keyed (by_site, calls->count, sizeof *by_site);
  for (size_t i = 0; i < runs->count; i++)
    {
      struct node_run run = runs->items[i];
      for (size_t at = COUNT_UPTO (by_site, calls->count, run.last);
           at > 0 && by_site[at - 1].key >= run.first; at--)
        named[by_site[at - 1].id] |= holds_callee (
            selection, run.owner, calls->items[by_site[at - 1].id].callee);
    }

  size_t kept = 0;
  for (size_t i = 0; i < calls->count; i++)
    if (named[i] == includes)
      calls->items[kept++] = calls->items[i];
  calls->count = kept;
  free (named);
  free (by_site);
}

void
selection_free (struct selection *selection)
{
  if (!selection)
    return;
  for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
    {
      free (selection->included[topic].items);
      free (selection->excluded[topic].items);
    }
  free ((void *)selection->misses.items);
  matcher_free (&selection->matcher);
  free (selection);
}
