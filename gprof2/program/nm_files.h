/* The two kinds of nm output that options name: a symbol table for -S, and
   a map from functions to object files for -R.  */

#ifndef GPROF2_PROGRAM_NM_FILES_H
#define GPROF2_PROGRAM_NM_FILES_H

#include "bfd-shim/image.h"
#include "lib/arena.h"

/* Starts zeroed.  */
struct symbol_file
{
  struct symbol_table table;
  struct arena names;
};

struct link_entry
{
  const char *function, *object;
  bool starts_object; /* The line before named another object.  */
};

/* Starts zeroed.  */
struct link_map
{
  VECTOR (struct link_entry) entries; /* Sorted by function.  */
  struct arena names;
};

/* Read the code symbols in TEXT, which came from PATH.  Its lines are
   "ADDRESS [SIZE] TYPE NAME"; any others are passed over.  */
bool symbol_file_parse (struct symbol_file *file, const char *path,
                        struct bytes text, struct error *error);

void symbol_file_free (struct symbol_file *file);

/* Read TEXT, which came from PATH.  Its lines are "OBJECT:... NAME".  */
bool link_map_parse (struct link_map *map, const char *path, struct bytes text,
                     struct error *error);

/* The entry for FUNCTION, or NULL.  */
const struct link_entry *link_map_find (const struct link_map *map,
                                        const char *function);

void link_map_free (struct link_map *map);

#endif
