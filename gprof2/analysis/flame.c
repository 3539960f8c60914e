/* Lay out the stacks from either end, breadth first.  */

#include "gprof2/analysis/flame.h"

#include "gprof2/analysis/call_tree.h"
#include "gprof2/analysis/unfolding.h"
#include "lib/id_lists.h"
#include "lib/sort.h"

struct stacks
{
  const struct folding *folding;
  const struct inlined_copies *copies;
  uint32_t *keys; /* By frame.  */
  call_tree tree;
  double weight_per_unit;
};

/* The samples that end at one node, on their way up the tree.  */
struct strand
{
  uint64_t key; /* Of NODE's frame, or NO_ID at the top.  */
  uint32_t node;
  double cost;
};

/* The strands that pass through one inverted box.  */
struct bundle
{
  uint64_t key; /* Falls as the cost rises.  */
  size_t first, count;
  double cost;
};

typedef VECTOR (struct bundle) bundle_vector;

/* All the inlined copies of a function are alike.  */
static uint32_t *
keys_new (const struct folding *folding, const struct inlined_copies *copies)
{
  const struct model *model = folding->model;
  uint32_t *keys = ids_new (model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      if (frame->caller == NO_ID)
        keys[id] = folding->function_of[frame->function];
      else if (copies->copy_of[id] != NO_ID)
        keys[id] = (uint32_t)folding->functions.count + frame->name;
    }
  return keys;
}

static struct flame_box
box_of (const struct stacks *stacks, uint32_t parent, uint32_t node,
        double cost)
{
  uint32_t frame = stacks->tree.items[node].frame;
  struct flame_box box = flame_box_under (parent, cost);
  box.copy = stacks->copies->copy_of[frame];
  if (box.copy == NO_ID)
    box.function = stacks->keys[frame];
  return box;
}

static uint64_t
node_key (const void *context, uint32_t id)
{
  return sort_key_falling (((const struct call_node *)context)[id].total);
}

static void
lay_out_forward (const void *context, flame_vector *boxes, double least)
{
  const struct stacks *stacks = context;
  const call_tree *tree = &stacks->tree;
  uint32_t *order = ids_in_order (tree->count),
           *parents = ids_new (tree->count);
  sort_ids_by_key (order, tree->count, node_key, tree->items);
  for (size_t id = 0; id < tree->count; id++)
    if (tree->items[id].total >= least)
      parents[id] = tree->items[id].parent;
  struct id_lists children
      = id_lists_new (parents, order, tree->count, tree->count);
  id_vector nodes = { 0 }; /* By box.  */
  VECTOR_APPEND (&nodes, 0);
  for (uint32_t box = 0; box < nodes.count && !flame_is_full (boxes); box++)
    {
      struct id_list list = id_lists_at (children, nodes.items[box]);
      for (uint32_t i = 0; i < list.count; i++)
        VECTOR_APPEND (boxes, box_of (stacks, box, list.ids[i],
                                      tree->items[list.ids[i]].total));
      VECTOR_EXTEND (&nodes, list.ids, list.count);
    }
  id_lists_free (children);
  free (nodes.items);
  free (order);
  free (parents);
}

static struct strand
strand_at (const struct stacks *stacks, uint32_t node, double cost)
{
  uint32_t frame = stacks->tree.items[node].frame;
  return (struct strand){ frame == NO_ID ? NO_ID : stacks->keys[frame], node,
                          cost };
}

/* Divide WHOLE by the frame that each strand has reached, and add the parts
   that cost at least LEAST to BUNDLES, the widest first.  */
static void
split_bundle (struct strand *strands, struct bundle whole, double least,
              bundle_vector *bundles)
{
  size_t known = bundles->count, end = whole.first + whole.count;
  sort_keyed (strands + whole.first, whole.count, sizeof *strands);
  for (size_t i = whole.first; i < end && strands[i].key != NO_ID;)
    {
      struct bundle part = { .first = i };
      for (; i < end && strands[i].key == strands[part.first].key; i++)
        part.cost += strands[i].cost;
      part.count = i - part.first;
      part.key = sort_key_falling (part.cost);
      if (part.cost >= least)
        VECTOR_APPEND (bundles, part);
    }
  sort_keyed (VECTOR_FROM (bundles, known), bundles->count - known,
              sizeof *bundles->items);
}

static void
lay_out_inverted (const void *context, flame_vector *boxes, double least)
{
  const struct stacks *stacks = context;
  const struct call_node *nodes = stacks->tree.items;
  struct strand *strands = XNEWVEC (struct strand, stacks->tree.count);
  struct bundle all = { 0 };
  for (uint32_t id = 0; id < stacks->tree.count; id++)
    if (nodes[id].weight > 0)
      strands[all.count++]
          = strand_at (stacks, id, nodes[id].weight / stacks->weight_per_unit);
  bundle_vector bundles = { 0 }; /* By box.  */
  VECTOR_APPEND (&bundles, all);
  for (uint32_t box = 0; box < bundles.count && !flame_is_full (boxes); box++)
    {
      split_bundle (strands, bundles.items[box], least, &bundles);
      while (boxes->count < bundles.count)
        {
          struct bundle part = bundles.items[boxes->count];
          VECTOR_APPEND (boxes, box_of (stacks, box, strands[part.first].node,
                                        part.cost));
          for (size_t i = part.first; i < part.first + part.count; i++)
            strands[i] = strand_at (stacks, nodes[strands[i].node].parent,
                                    strands[i].cost);
        }
    }
  free (bundles.items);
  free (strands);
}

struct flames
flames_of (const struct folding *folding, const struct inlined_copies *copies,
           unsigned dimension)
{
  const struct model_dimension *unit = &folding->model->dimensions[dimension];
  if (unit->basis == BASIS_ESTIMATED)
    return (struct flames){ .forward = unfolding_of (folding, dimension) };
  struct stacks stacks
      = { .folding = folding,
          .copies = copies,
          .keys = keys_new (folding, copies),
          .weight_per_unit = event_weight_per_unit (&unit->event) };
  stacks.tree = call_tree_of (folding->model, dimension, stacks.keys);
  struct flames flames
      = { .forward = flame_fit (lay_out_forward, &stacks, unit->total) };
  if (unit->basis == BASIS_MEASURED)
    flames.inverted = flame_fit (lay_out_inverted, &stacks, unit->total);
  free (stacks.tree.items);
  free (stacks.keys);
  return flames;
}

void
flames_free (struct flames *flames)
{
  free (flames->forward.items);
  free (flames->inverted.items);
}
