/* Lay out the stacks, or unfold the call graph, breadth first.  */

#include "gprof2/analysis/flame.h"

#include "gprof2/analysis/call_tree.h"
#include "lib/id_lists.h"
#include "lib/sort.h"

/* Unfolding is exponential, so it has to stop somewhere.  */
#define LEAST_SHARE 1e-4
#define MOST_BOXES 30000

/* Vertices are the functions, then the cycles, then the whole.  */
struct branch
{
  uint32_t from, to;
  double cost;
};

struct unfolding
{
  const struct model *model;
  unsigned dimension;
  uint32_t first_cycle, whole;
  VECTOR (struct branch) branches;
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

static void
add_children (const struct unfolding *unfolding, struct id_lists branches,
              flame_vector *boxes, uint32_t parent)
{
  struct flame_box box = boxes->items[parent];
  uint32_t vertex = parent == 0 ? unfolding->whole
                    : box.cycle ? unfolding->first_cycle + box.cycle - 1
                                : box.function;
  struct id_list list = id_lists_at (branches, vertex);
  for (uint32_t i = 0; i < list.count && boxes->count < MOST_BOXES; i++)
    {
      struct branch branch = unfolding->branches.items[list.ids[i]];
      bool is_cycle = branch.to >= unfolding->first_cycle;
      double cost = box.cost * (branch.cost / total_of (unfolding, vertex));
      if (cost < boxes->items[0].cost * LEAST_SHARE)
        break;
      VECTOR_APPEND (boxes,
                     (struct flame_box){
                         parent, is_cycle ? NO_ID : branch.to,
                         is_cycle ? branch.to - unfolding->first_cycle + 1 : 0,
                         cost });
    }
}

static flame_vector
unfold (const struct model *model, unsigned dimension)
{
  struct unfolding unfolding
      = { .model = model,
          .dimension = dimension,
          .first_cycle = (uint32_t)model->functions.count,
          .whole = (uint32_t)(model->functions.count + model->cycles.count) };
  flame_vector boxes = { 0 };
  add_call_branches (&unfolding);
  add_holding_branches (&unfolding);
  struct id_lists branches = widest_first_by_vertex (&unfolding);
  VECTOR_APPEND (&boxes,
                 (struct flame_box){ NO_ID, NO_ID, 0,
                                     total_of (&unfolding, unfolding.whole) });
  for (uint32_t id = 0; unfolding.branches.count > 0 && id < boxes.count; id++)
    add_children (&unfolding, branches, &boxes, id);
  free (branches.starts);
  free (branches.ids);
  free (unfolding.branches.items);
  return boxes;
}

static uint64_t
node_key (const void *context, uint32_t id)
{
  return sort_key_falling (((const struct call_node *)context)[id].total);
}

static flame_vector
lay_out_stacks (const struct model *model, unsigned dimension)
{
  uint32_t *keys = ids_new (model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    if (model->frames.items[id].caller == NO_ID)
      keys[id] = model->frames.items[id].function;
  call_tree tree = call_tree_of (model, dimension, keys);
  uint32_t *order = ids_in_order (tree.count), *parents = ids_new (tree.count);
  sort_ids_by_key (order, tree.count, node_key, tree.items);
  for (size_t id = 0; id < tree.count; id++)
    if (tree.items[id].total >= tree.items[0].total * LEAST_SHARE)
      parents[id] = tree.items[id].parent;
  struct id_lists children
      = id_lists_new (parents, order, tree.count, tree.count);
  flame_vector boxes = { 0 };
  id_vector nodes = { 0 };
  VECTOR_APPEND (&boxes,
                 (struct flame_box){ NO_ID, NO_ID, 0, tree.items[0].total });
  VECTOR_APPEND (&nodes, 0);
  for (uint32_t box = 0; box < nodes.count; box++)
    {
      struct id_list list = id_lists_at (children, nodes.items[box]);
      for (uint32_t i = 0; i < list.count && boxes.count < MOST_BOXES; i++)
        {
          const struct call_node *node = &tree.items[list.ids[i]];
          VECTOR_APPEND (&boxes, (struct flame_box){ box, keys[node->frame], 0,
                                                     node->total });
          VECTOR_APPEND (&nodes, list.ids[i]);
        }
    }
  id_lists_free (children);
  free (nodes.items);
  free (order);
  free (parents);
  free (tree.items);
  free (keys);
  return boxes;
}

flame_vector
flame_of (const struct model *model, unsigned dimension)
{
  return model->dimensions[dimension].basis == BASIS_ESTIMATED
             ? unfold (model, dimension)
             : lay_out_stacks (model, dimension);
}
