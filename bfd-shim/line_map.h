/* The sorted map from addresses to source lines, as the debug data means
   it: discarded code is left out, and duplicates are resolved.  */

#ifndef BFD_SHIM_LINE_MAP_H
#define BFD_SHIM_LINE_MAP_H

#include "bfd-shim/debug_info.h"

/* Code from LOW up to HIGH, all on one line.  */
struct line_span
{
  uint64_t low, high;
  const struct hashed_text *file; /* NULL for code without a line.  */
  uint32_t line;
};

/* An inlined copy or a function.  UNIT is NULL if there is none.  */
struct scope_ref
{
  const struct debug_unit *unit;
  uint32_t scope;
};

/* The map borrows both arguments.  DEBUG may be NULL.  A sequence of an
   outline is decoded when an address in it is first asked about, by whichever
   thread asks.  */
struct line_map *line_map_new (const struct image *image,
                               const struct debug_info *debug);

/* The span that holds ADDRESS, in the function that starts at START.  Its
   LOW is the start of an instruction, and no less than START.  */
struct line_span line_map_find (const struct line_map *map, uint64_t address,
                                uint64_t start);

/* Decode now what finding ADDRESS will need.  */
void line_map_warm (const struct line_map *map, uint64_t address);

/* Decode the scopes that may hold the COUNT sorted ADDRESSES.  The result
   borrows the map's debug data, and is NULL if there is none.  */
struct debug_info *line_map_read_scopes (const struct line_map *map,
                                         const uint64_t *addresses,
                                         size_t count);

/* The innermost of SCOPES, which may be NULL, at each of the COUNT sorted
   ADDRESSES.  The caller frees the array.  */
struct scope_ref *line_map_find_scopes (const struct line_map *map,
                                        const struct debug_info *scopes,
                                        const uint64_t *addresses,
                                        size_t count);

void line_map_free (struct line_map *map);

#endif
