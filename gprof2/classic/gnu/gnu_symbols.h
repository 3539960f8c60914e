/* Which symbols GNU gprof takes for functions.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_SYMBOLS_H
#define GPROF2_CLASSIC_GNU_GNU_SYMBOLS_H

#include "bfd-shim/image.h"

struct gnu_symbol_rules
{
  bool no_statics;     /* -a */
  bool only_functions; /* -D */
};

/* The program's own table, or its debug file's if it was stripped.  */
static inline const struct symbol_table *
gnu_symbol_table (const struct image *image)
{
  return image->own.symbols.count > 0 ? &image->own : &image->separate;
}

/* The indexes of the accepted symbols of IMAGE's table, in its order.  */
id_vector gnu_accepted_symbols (const struct image *image,
                                struct gnu_symbol_rules rules);

/* Whether SYMBOL counts in the file of -S.  */
bool gnu_accepts_listed_symbol (const struct symbol *symbol);

#endif
