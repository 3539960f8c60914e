/* The stacks of one dimension as a tree, with like frames merged.  */

#ifndef GPROF2_ANALYSIS_CALL_TREE_H
#define GPROF2_ANALYSIS_CALL_TREE_H

#include "gprof2/model/model.h"

struct call_node
{
  uint32_t parent; /* An earlier node; NO_ID for the first, the whole.  */
  uint32_t frame;  /* One of those that it stands for; NO_ID for the whole.  */
  double count;    /* Of the samples that end here...  */
  double weight;   /* ...and their weight, as in the recording.  */
  double total;    /* With all beneath it, in the dimension's unit.  */
};

typedef VECTOR (struct call_node) call_tree;

/* KEYS is by frame.  Siblings with one key are one node, and a frame whose key
   is NO_ID is left out.  The caller frees the items.  */
call_tree call_tree_of (const struct model *model, unsigned dimension,
                        const uint32_t *keys);

#endif
