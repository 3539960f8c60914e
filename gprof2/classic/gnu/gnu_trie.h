/* The bytes that BFD's index of units loses.

   BFD keeps the units' ranges in a trie.  It splits a leaf of 256 bytes that
   is full, if some range in it starts or ends there, and in doing so clamps
   every range one byte short.  No unit then answers for the leaf's last byte.
   COMDAT copies fill leaves in large C++ programs.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_TRIE_H
#define GPROF2_CLASSIC_GNU_GNU_TRIE_H

#include "bfd-shim/debug_info.h"
#include "lib/intervals.h"

struct gnu_trie
{
  uint64_t first_leaf, leaf_count;
  struct trie_leaf *leaves;
};

/* Only the leaves over SECTION are followed.  */
void gnu_trie_open (struct gnu_trie *trie, const struct section *section);

/* Add RANGE for each of COPIES units.  Units come in the file's order.  */
void gnu_trie_add (struct gnu_trie *trie, struct address_range range,
                   uint32_t copies);

/* Append a gap of rank zero to LOST for each lost byte, and release TRIE.  */
void gnu_trie_close (struct gnu_trie *trie, interval_vector *lost);

#endif
