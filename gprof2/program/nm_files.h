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
  struct symbol_table cut; /* Kept for symbol_file_cut_names.  */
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
   "ADDRESS [SIZE] TYPE NAME"; any others are passed over.  The numbers are
   hexadecimal unless IMAGE, which may be NULL, shows otherwise.  */
bool symbol_file_parse (struct symbol_file *file, const char *path,
                        struct bytes text, const struct image *image,
                        struct error *error);

/* FILE's symbols with each name cut at its first blank: FILE's own table if
   none has one.  */
const struct symbol_table *symbol_file_cut_names (struct symbol_file *file);

void symbol_file_free (struct symbol_file *file);

/* Read TEXT, which came from PATH.  Its lines are "OBJECT:... NAME".  */
bool link_map_parse (struct link_map *map, const char *path, struct bytes text,
                     struct error *error);

/* The entry for FUNCTION, or NULL.  */
const struct link_entry *link_map_find (const struct link_map *map,
                                        const char *function);

void link_map_free (struct link_map *map);

#endif
