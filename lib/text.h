/* Formatted strings on the heap.  libiberty's xasprintf guesses the length
   from the format, and misreads its arguments after "%zu".  */

#ifndef LIB_TEXT_H
#define LIB_TEXT_H

#include "lib/base.h"

#include <stdarg.h>

/* The caller frees the result.  */
char *text_format (const char *format, ...) ATTRIBUTE_PRINTF_1;

char *text_vformat (const char *format, va_list arguments)
    ATTRIBUTE_PRINTF (1, 0);

#endif
