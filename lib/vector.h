/* Growable arrays.  A zeroed vector is empty; free its items when done.
   Growing moves the items, so hold indexes rather than pointers.  */

#ifndef LIB_VECTOR_H
#define LIB_VECTOR_H

#include "lib/base.h"

#define VECTOR(type)                                                          \
  struct                                                                      \
  {                                                                           \
    type *items;                                                              \
    size_t count, capacity;                                                   \
  }

typedef VECTOR (uint32_t) id_vector;
typedef VECTOR (char) char_vector;
typedef VECTOR (const char *) text_vector;

/* Make room for EXTRA more items.  */
#define VECTOR_RESERVE(v, extra)                                              \
  ((v)->capacity - (v)->count >= (extra)                                      \
       ? (void)0                                                              \
       : (void)((v)->items                                                    \
                = vector_grow ((v)->items, &(v)->capacity,                    \
                               (v)->count + (extra), sizeof *(v)->items)))

#define VECTOR_APPEND(v, ...)                                                 \
  (VECTOR_RESERVE (v, 1), (v)->items[(v)->count] = (__VA_ARGS__),             \
   (void)(v)->count++)

/* Append N items, copied from FROM.  */
#define VECTOR_EXTEND(v, from, n)                                             \
  ((n) == 0                                                                   \
       ? (void)0                                                              \
       : (VECTOR_RESERVE (v, n),                                              \
          memcpy ((v)->items + (v)->count, from, (n) * sizeof *(v)->items),   \
          (void)((v)->count += (n))))

#define VECTOR_LAST(v) ((v)->items[(v)->count - 1])

/* The items from FIRST on.  An empty vector has no array to point into.  */
#define VECTOR_FROM(v, first) ((v)->items ? (v)->items + (first) : NULL)

/* Put the item at ORDER[I] in place I, for all of them.  */
#define VECTOR_REORDER(v, order)                                              \
  vector_reorder ((v)->items, (v)->count, sizeof *(v)->items, order)

void vector_reorder (void *items, size_t count, size_t size,
                     const uint32_t *order);

/* Reallocate ITEMS to hold at least NEEDED of SIZE bytes each.  */
void *vector_grow (void *items, size_t *capacity, size_t needed,
                   size_t size) ATTRIBUTE_RETURNS_NONNULL;

#endif
