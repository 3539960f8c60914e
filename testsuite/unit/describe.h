/* Decoded debug data as text, for comparing.  Addresses are in hex, and each
   result lasts until the next call.  */

#ifndef TESTSUITE_UNIT_DESCRIBE_H
#define TESTSUITE_UNIT_DESCRIBE_H

#include "bfd-shim/debug_info.h"

/* "ADDRESS=FILE:LINE " for each row, and "END; " after each sequence.  */
const char *describe_lines (const struct debug_unit *unit);

/* "NAME LOW-HIGH...; " for each scope.  An inlined one also has
   " in CALLER at FILE:LINE", where CALLER is a number.  */
const char *describe_scopes (const struct debug_unit *unit);

/* "NAME FILE:LINE", or NULL: the answer of a new gnu_locator.  */
const char *describe_gnu_answer (const struct image *image,
                                 const struct debug_info *debug,
                                 uint64_t address);

#endif
