/* Names for code that has no file: the kernel's kallsyms, and the maps that
   JIT compilers write.  */

#ifndef GPROF2_PROGRAM_NAME_LISTS_H
#define GPROF2_PROGRAM_NAME_LISTS_H

#include "gprof2/program/nm_files.h"
#include "lib/file.h"

struct listed_name
{
  uint64_t address;
  uint64_t size;
  struct bytes name;
  char nm_class;
  bool is_in_module; /* Of the kernel's, and so placed anew at each boot.  */
};

/* Starts zeroed.  */
struct name_list
{
  struct file file;
  VECTOR (struct listed_name) names; /* In the order of the file.  */
};

/* Each returns false, and leaves LIST empty, if PATH gives no name.  */

bool name_list_read_kallsyms (struct name_list *list, const char *path);

bool name_list_read_jit_map (struct name_list *list, const char *path);

/* The address of NAME, or zero.  */
uint64_t name_list_find (const struct name_list *list, const char *name);

void name_list_drop_modules (struct name_list *list);

/* Add to SYMBOLS the names that hold any of the COUNT sorted ADDRESSES.  Of
   those that overlap, the later in the file wins.  */
void name_list_select (const struct name_list *list, const uint64_t *addresses,
                       size_t count, struct symbol_file *symbols);

void name_list_free (struct name_list *list);

#endif
