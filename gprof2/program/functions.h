/* Every function of a program, with its true extent.  */

#ifndef GPROF2_PROGRAM_FUNCTIONS_H
#define GPROF2_PROGRAM_FUNCTIONS_H

#include "bfd-shim/image.h"
#include "lib/arena.h"
#include "lib/id_map.h"
#include "lib/intervals.h"

/* What stands for code that no symbol names.  */
#define UNKNOWN_NAME "<unknown>"

struct function
{
  uint64_t address, end;
  const struct symbol *symbol; /* The best of its aliases.  */
};

typedef VECTOR (struct function) function_vector;
typedef VECTOR (uint64_t) address_vector;

/* One of the names of the function at ADDRESS.  */
struct alias
{
  uint64_t address;
  const struct symbol *symbol;
};

typedef VECTOR (struct alias) alias_vector;

struct aliases
{
  const struct alias *items;
  size_t count;
};

struct functions
{
  function_vector list; /* Sorted by address.  */
  segment_vector spans; /* Addresses to functions; an inner one wins.  */
  alias_vector aliases; /* Sorted; of those with several names.  */
  bool is_as_given;     /* By -S or -a, so naming leaves it alone.  */
  struct id_map judged; /* The addresses of those that naming has seen.  */
  struct arena made_up; /* Its symbols and their names.  */
};

/* Addresses from LOW up to HIGH, all in FUNCTION or all in none (NO_ID).  */
struct function_span
{
  uint64_t low, high;
  uint32_t function;
};

/* Find the functions of IMAGE, or those of LISTED unless that is NULL.  The
   result borrows both.  NO_STATICS merges each static function into the one
   before it.  */
struct functions *functions_new (const struct image *image,
                                 const struct symbol_table *listed,
                                 bool no_statics);

struct function_span functions_span_at (const struct functions *functions,
                                        uint64_t address);

static inline uint32_t
functions_at (const struct functions *functions, uint64_t address)
{
  return functions_span_at (functions, address).function;
}

/* Every name of the function that starts at ADDRESS, if it has several.  */
struct aliases functions_aliases (const struct functions *functions,
                                  uint64_t address);

/* A copy of SYMBOL that lasts as long as FUNCTIONS.  */
const struct symbol *functions_make_up (struct functions *functions,
                                        struct symbol symbol);

/* Put each of CHANGED in place of the function at its address, if there is
   one.  One without a symbol only removes.  This renumbers the functions.  */
void functions_amend (struct functions *functions,
                      const function_vector *changed);

/* Whether NAME is part of the profiling runtime, or a stub for it.  */
bool is_profiler_name (const char *name);

/* A function calls mcount this soon, after saving its registers.  */
#define PROLOGUE_BYTES 128

/* Whether NAME is main, after the target's prefix.  */
static inline bool
is_main_name (const char *name)
{
  return strcmp (name + strspn (name, "._"), "main") == 0;
}

void functions_free (struct functions *functions);

#endif
