/* Gabow's path-based search, with an explicit stack.  */

#include "lib/components.h"

#include "lib/vector.h"

struct frame
{
  uint32_t vertex, edges_left;
};

struct search
{
  struct id_lists out;
  const uint32_t *targets;
  uint32_t *visits;     /* By vertex: its place in VISITED, or NO_ID.  */
  uint32_t *components; /* By vertex; NO_ID until it is complete.  */
  bool *starts_cycle;   /* By vertex.  */
  uint32_t component_count;
  id_vector visited;
  id_vector open;  /* The vertices of incomplete components.  */
  id_vector roots; /* The first vertex of each of those.  */
  VECTOR (struct frame) path;
};

/* Most vertices lead nowhere, and are complete at once.  */
static void
enter (struct search *search, uint32_t vertex)
{
  search->visits[vertex] = (uint32_t)search->visited.count;
  VECTOR_APPEND (&search->visited, vertex);
  if (id_lists_at (search->out, vertex).count == 0)
    {
      search->components[vertex] = search->component_count++;
      return;
    }
  VECTOR_APPEND (&search->open, vertex);
  VECTOR_APPEND (&search->roots, vertex);
  VECTOR_APPEND (
      &search->path,
      (struct frame){ vertex, id_lists_at (search->out, vertex).count });
}

static void
leave (struct search *search)
{
  uint32_t vertex = search->path.items[--search->path.count].vertex;
  if (VECTOR_LAST (&search->roots) != vertex)
    return;
  search->roots.count--;
  search->starts_cycle[vertex] = VECTOR_LAST (&search->open) != vertex;
  while (search->components[vertex] == NO_ID)
    search->components[search->open.items[--search->open.count]]
        = search->component_count;
  search->component_count++;
}

static void
search_from (struct search *search, uint32_t start)
{
  enter (search, start);
  while (search->path.count > 0)
    {
      struct frame *frame = &VECTOR_LAST (&search->path);
      if (frame->edges_left == 0)
        {
          leave (search);
          continue;
        }
      uint32_t target
          = search->targets[id_lists_at (search->out, frame->vertex)
                                .ids[--frame->edges_left]];
      if (search->visits[target] == NO_ID)
        enter (search, target);
      else if (search->components[target] == NO_ID)
        while (search->visits[VECTOR_LAST (&search->roots)]
               > search->visits[target])
          search->roots.count--;
    }
}

static void
number_cycles (struct components *found, const bool *starts_cycle,
               uint32_t count)
{
  uint32_t *numbers = ids_new (found->count);
  for (uint32_t vertex = 0; vertex < count; vertex++)
    if (starts_cycle[vertex])
      numbers[found->of[vertex]] = ++found->cycle_count;
  for (uint32_t vertex = 0; vertex < count; vertex++)
    found->cycle_of[vertex] = numbers[found->of[vertex]];
  free (numbers);
}

struct components
components_find (struct id_lists out, const uint32_t *targets, uint32_t count)
{
  struct search search = { .out = out,
                           .targets = targets,
                           .visits = ids_new (count),
                           .components = ids_new (count),
                           .starts_cycle = XCNEWVEC (bool, count) };
  VECTOR_RESERVE (&search.visited, count);
  for (uint32_t vertex = 0; vertex < count; vertex++)
    if (search.visits[vertex] == NO_ID)
      search_from (&search, vertex);
  /* The visits are done with, and their table serves again.  */
  struct components found = { .of = search.components,
                              .count = search.component_count,
                              .cycle_of = search.visits,
                              .visited = search.visited.items };
  number_cycles (&found, search.starts_cycle, count);
  free (search.starts_cycle);
  free (search.open.items);
  free (search.roots.items);
  free (search.path.items);
  return found;
}

void
components_free (struct components *components)
{
  free (components->of);
  free (components->cycle_of);
  free (components->visited);
}
