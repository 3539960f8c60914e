/* The string table of a PE file, which BFD's public interface withholds.
   Private to bfd-shim.  */

#ifndef BFD_SHIM_COFF_H
#define BFD_SHIM_COFF_H

#include "lib/vector.h"

struct coff_names
{
  struct bytes strings;
  text_vector names; /* By symbol: its name in STRINGS, or NULL if short.  */
};

/* Empty unless FILE is a PE file with COUNT symbols.  The caller frees the
   items of NAMES.  */
struct coff_names coff_names_read (struct bytes file, size_t count);

#endif
