/* Errors and notes, as values.  */

#include "lib/diagnostics.h"

#include "lib/text.h"

#include <stdarg.h>

/* Messages quote names from the input, which must neither break the line
   nor drive the terminal.  */
static char *
format_line (const char *format, va_list arguments)
{
  char *line = text_vformat (format, arguments);
  for (char *c = line; *c; c++)
    if ((unsigned char)*c < ' ' || *c == '\177')
      *c = '?';
  return line;
}

bool
error_set (struct error *error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *message = format_line (format, arguments);
  va_end (arguments);
  free (error->message);
  *error = (struct error){ message, ERROR_OTHER };
  return false;
}

void
error_free (struct error *error)
{
  free (error->message);
  *error = (struct error){ 0 };
}

void
notes_add (struct notes *notes, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  VECTOR_APPEND (&notes->lines, format_line (format, arguments));
  va_end (arguments);
}

void
notes_add_all (struct notes *notes, const struct notes *more)
{
  for (size_t i = 0; i < more->lines.count; i++)
    notes_add (notes, "%s", more->lines.items[i]);
}

void
notes_truncate (struct notes *notes, size_t count)
{
  while (notes->lines.count > count)
    free (notes->lines.items[--notes->lines.count]);
}

void
notes_free (struct notes *notes)
{
  notes_truncate (notes, 0);
  free (notes->lines.items);
  *notes = (struct notes){ 0 };
}
