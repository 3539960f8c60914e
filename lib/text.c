/* Formatted strings on the heap.  */

#include "lib/text.h"

#include <stdio.h>

char *
text_vformat (const char *format, va_list arguments)
{
  char *text;
  if (vasprintf (&text, format, arguments) < 0)
    xmalloc_failed (strlen (format));
  return text;
}

char *
text_format (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *text = text_vformat (format, arguments);
  va_end (arguments);
  return text;
}
