/* The bytes that BFD's index of units loses.  */

#include "gprof2/classic/gnu/gnu_trie.h"

#define LEAF_BYTES 256
#define FIRST_LEAF_ROOM 16

struct trie_leaf
{
  uint64_t count, room;
  bool has_edge, is_split;
};

void
gnu_trie_open (struct gnu_trie *trie, const struct section *section)
{
  trie->first_leaf = section->address / LEAF_BYTES;
  trie->leaf_count = (section->address + section->contents.size) / LEAF_BYTES
                     - trie->first_leaf;
  trie->leaves = XCNEWVEC (struct trie_leaf, trie->leaf_count);
}

/* A full leaf that a split would not help doubles its room instead.  */
static void
bfd_splits_full_leaf (struct trie_leaf *leaf, bool is_edge, uint32_t copies)
{
  leaf->room = max_u64 (leaf->room, FIRST_LEAF_ROOM);
  leaf->is_split |= leaf->has_edge && leaf->count == leaf->room;
  if (leaf->count == leaf->room)
    leaf->room *= 2;
  leaf->has_edge |= is_edge;
  leaf->count += copies;
  for (; leaf->count > leaf->room; leaf->room *= 2)
    leaf->is_split |= leaf->has_edge;
}

void
gnu_trie_add (struct gnu_trie *trie, struct address_range range,
              uint32_t copies)
{
  uint64_t end = min_u64 ((range.high - 1) / LEAF_BYTES + 1,
                          trie->first_leaf + trie->leaf_count);
  for (uint64_t leaf = max_u64 (range.low / LEAF_BYTES, trie->first_leaf);
       leaf < end; leaf++)
    bfd_splits_full_leaf (&trie->leaves[leaf - trie->first_leaf],
                          range.low > leaf * LEAF_BYTES
                              || range.high < (leaf + 1) * LEAF_BYTES,
                          copies);
}

void
gnu_trie_close (struct gnu_trie *trie, interval_vector *lost)
{
  for (uint64_t i = 0; i < trie->leaf_count; i++)
    {
      uint64_t end = (trie->first_leaf + i + 1) * LEAF_BYTES;
      if (trie->leaves[i].is_split)
        VECTOR_APPEND (lost, (struct interval){ end - 1, end, 0, NO_ID });
    }
  free (trie->leaves);
}
