/* Expand inlined frames, and merge the stacks that look alike.  */

#include "gprof2/analysis/call_tree.h"

struct growth
{
  const struct model *model;
  const uint32_t *keys;
  call_tree tree;
  struct id_map children;
  id_vector path;
};

/* The node for the inline path of FRAME, under NODE.  */
static uint32_t
descend (struct growth *growth, uint32_t node, uint32_t frame)
{
  for (; frame != NO_ID; frame = growth->model->frames.items[frame].caller)
    if (growth->keys[frame] != NO_ID)
      VECTOR_APPEND (&growth->path, frame);
  while (growth->path.count > 0)
    {
      uint32_t next = growth->path.items[--growth->path.count];
      uint32_t child = id_map_intern (&growth->children, node,
                                      growth->keys[next], growth->tree.count);
      if (child == growth->tree.count)
        VECTOR_APPEND (&growth->tree,
                       (struct call_node){ .parent = node, .frame = next });
      node = child;
    }
  return node;
}

/* By stack: whether it leads to a sample of DIMENSION.  */
static bool *
find_used (const struct model *model, unsigned dimension)
{
  bool *is_used = XCNEWVEC (bool, model->stacks.count);
  for (size_t i = 0; i < model->samples.count; i++)
    if (model->samples.items[i].dimension == dimension)
      for (uint32_t id = model->samples.items[i].stack;
           id != NO_ID && !is_used[id]; id = model->stacks.items[id].caller)
        is_used[id] = true;
  return is_used;
}

call_tree
call_tree_of (const struct model *model, unsigned dimension,
              const uint32_t *keys)
{
  struct growth growth = { .model = model, .keys = keys };
  bool *is_used = find_used (model, dimension);
  uint32_t *node_of = ids_new (model->stacks.count);
  VECTOR_APPEND (&growth.tree,
                 (struct call_node){ .parent = NO_ID, .frame = NO_ID });
  for (uint32_t id = 0; id < model->stacks.count; id++)
    {
      uint32_t caller = model->stacks.items[id].caller;
      if (is_used[id])
        node_of[id] = descend (&growth, caller == NO_ID ? 0 : node_of[caller],
                               model_stack_frame (model, id));
    }
  struct call_node *nodes = growth.tree.items;
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      if (sample->dimension != dimension)
        continue;
      struct call_node *node = &nodes[node_of[sample->stack]];
      node->count += sample->count;
      node->weight += sample->weight;
      node->total += model_sample_cost (model, sample);
    }
  for (size_t id = growth.tree.count; id-- > 1;)
    nodes[nodes[id].parent].total += nodes[id].total;
  free (is_used);
  free (node_of);
  free (growth.path.items);
  id_map_free (&growth.children);
  return growth.tree;
}
