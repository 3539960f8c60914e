/* Errors and notes, as values.  Only main prints them.  */

#ifndef LIB_DIAGNOSTICS_H
#define LIB_DIAGNOSTICS_H

#include "lib/vector.h"

/* The failures that some caller tells apart.  */
enum error_code
{
  ERROR_OTHER,
  ERROR_NO_SUCH_FILE,
  ERROR_IS_PROFILE /* It was named as a program.  */
};

/* Zeroed until something fails.  */
struct error
{
  char *message;
  enum error_code code;
};

/* Remarks for standard error, one line each.  Starts zeroed.  */
struct notes
{
  VECTOR (char *) lines;
};

/* Record a failure of ERROR_OTHER, replacing any earlier one, and return
   false.  By convention the message is "FILE: cause; what to do".  */
bool error_set (struct error *error, const char *format,
                ...) ATTRIBUTE_PRINTF_2;

void error_free (struct error *error);

void notes_add (struct notes *notes, const char *format,
                ...) ATTRIBUTE_PRINTF_2;

void notes_add_all (struct notes *notes, const struct notes *more);

/* Keep only the first COUNT.  */
void notes_truncate (struct notes *notes, size_t count);

void notes_free (struct notes *notes);

#endif
