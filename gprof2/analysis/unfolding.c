/* Unfold the call graph, breadth first.  */

#include "gprof2/analysis/unfolding.h"

#include "lib/id_lists.h"
#include "lib/sort.h"

/* Vertices are the functions, then the cycles, then the whole.  */
struct branch
{
  uint32_t from, to;
  double cost;
};

struct unfolding
{
  const struct folding *folding;
  const struct model *model;
  unsigned dimension;
  uint32_t first_cycle, whole;
  VECTOR (struct branch) branches;
  struct id_lists by_vertex; /* The branches, the widest first.  */
};

static double
total_of (const struct unfolding *unfolding, uint32_t vertex)
{
  const struct model *model = unfolding->model;
  if (vertex == unfolding->whole)
    return model->dimensions[unfolding->dimension].total;
  const struct amount *total
      = vertex < unfolding->first_cycle
            ? &model->functions.items[vertex].total
            : &model->cycles.items[vertex - unfolding->first_cycle].total;
  return total->of[unfolding->dimension];
}

/* The cycle that holds FUNCTION, or else FUNCTION itself.  */
static uint32_t
outer_vertex (const struct unfolding *unfolding, uint32_t function)
{
  uint32_t cycle = unfolding->model->functions.items[function].cycle;
  return cycle ? unfolding->first_cycle + cycle - 1 : function;
}

/* Calls to several members of one cycle make one branch.  */
static void
add_call_branches (struct unfolding *unfolding)
{
  const struct model *model = unfolding->model;
  uint32_t *latest = ids_new (unfolding->whole); /* By callee.  */
  for (size_t i = 0; i < model->arcs.count; i++)
    {
      const struct model_arc *arc = &model->arcs.items[i];
      uint32_t to = outer_vertex (unfolding, arc->callee);
      double cost = arc->total.of[unfolding->dimension];
      if (cost <= 0)
        continue;
      if (latest[to] >= unfolding->branches.count
          || unfolding->branches.items[latest[to]].from != arc->caller)
        {
          latest[to] = (uint32_t)unfolding->branches.count;
          VECTOR_APPEND (&unfolding->branches,
                         (struct branch){ arc->caller, to, 0 });
        }
      unfolding->branches.items[latest[to]].cost += cost;
    }
  free (latest);
}

/* Put each member under its cycle, and what nothing calls under the whole. */
static void
add_holding_branches (struct unfolding *unfolding)
{
  const struct model *model = unfolding->model;
  for (uint32_t id = 0; id < unfolding->whole; id++)
    {
      bool is_function = id < unfolding->first_cycle;
      uint32_t outer = is_function ? outer_vertex (unfolding, id) : id;
      uint64_t calls
          = is_function
                ? model->functions.items[id].calls
                : model->cycles.items[id - unfolding->first_cycle].calls;
      if ((outer != id || calls == 0) && total_of (unfolding, id) > 0)
        VECTOR_APPEND (&unfolding->branches,
                       (struct branch){ outer != id ? outer : unfolding->whole,
                                        id, total_of (unfolding, id) });
    }
}

static uint64_t
cost_key (const void *context, uint32_t id)
{
  return sort_key_falling (((const struct branch *)context)[id].cost);
}

static struct id_lists
widest_first_by_vertex (const struct unfolding *unfolding)
{
  size_t count = unfolding->branches.count;
  uint32_t *order = ids_in_order (count), *sources = ids_new (count);
  sort_ids_by_key (order, count, cost_key, unfolding->branches.items);
  for (size_t i = 0; i < count; i++)
    sources[i] = unfolding->branches.items[i].from;
  struct id_lists lists
      = id_lists_new (sources, order, count, unfolding->whole + 1);
  free (order);
  free (sources);
  return lists;
}

/* VERTICES gives each of BOXES its vertex.  */
static void
add_children (const struct unfolding *unfolding, flame_vector *boxes,
              id_vector *vertices, uint32_t parent, double least)
{
  uint32_t vertex = vertices->items[parent];
  double whole = boxes->items[parent].cost;
  struct id_list list = id_lists_at (unfolding->by_vertex, vertex);
  for (uint32_t i = 0; i < list.count; i++)
    {
      struct branch branch = unfolding->branches.items[list.ids[i]];
      struct flame_box box = flame_box_under (
          parent, whole * (branch.cost / total_of (unfolding, vertex)));
      if (box.cost < least)
        break;
      if (branch.to < unfolding->first_cycle)
        box.function = unfolding->folding->function_of[branch.to];
      else
        box.cycle = branch.to - unfolding->first_cycle + 1;
      VECTOR_APPEND (boxes, box);
      VECTOR_APPEND (vertices, branch.to);
    }
}

static void
lay_out (const void *context, flame_vector *boxes, double least)
{
  const struct unfolding *unfolding = context;
  id_vector vertices = { 0 };
  VECTOR_APPEND (&vertices, unfolding->whole);
  for (uint32_t id = 0; id < vertices.count && !flame_is_full (boxes); id++)
    add_children (unfolding, boxes, &vertices, id, least);
  free (vertices.items);
}

flame_vector
unfolding_of (const struct folding *folding, unsigned dimension)
{
  const struct model *model = folding->model;
  struct unfolding unfolding
      = { .folding = folding,
          .model = model,
          .dimension = dimension,
          .first_cycle = (uint32_t)model->functions.count,
          .whole = (uint32_t)(model->functions.count + model->cycles.count) };
  add_call_branches (&unfolding);
  add_holding_branches (&unfolding);
  unfolding.by_vertex = widest_first_by_vertex (&unfolding);
  flame_vector boxes
      = flame_fit (lay_out, &unfolding, model->dimensions[dimension].total);
  id_lists_free (unfolding.by_vertex);
  free (unfolding.branches.items);
  return boxes;
}
