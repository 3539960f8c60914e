/* Source files, and any other text of the user's, as clean UTF-8.  */

#ifndef GPROF2_TEXT_SOURCE_TEXT_H
#define GPROF2_TEXT_SOURCE_TEXT_H

#include "gprof2/text/source_finder.h"

struct source_text
{
  struct file file;
  VECTOR (struct bytes) lines; /* As in the file, without BOM or line ends.  */
  bool is_stale;   /* It was changed after the program was built.  */
  bool is_refused; /* A file was found, and a note says why it will not do.  */
  size_t longest_line; /* In bytes; source_text_line cuts the rest.  */
  char_vector clean;
};

/* Find and load PATH, a source of IMAGE.  If it is missing or refused, return
   false and leave TEXT with no lines.  */
bool source_text_open (struct source_text *text,
                       const struct source_search *search, const char *path,
                       const struct image *image);

/* Line NUMBER, from 1, as text_clean gives it; or "" if there is none.  The
   result lasts until the next call.  */
const char *source_text_line (struct source_text *text, uint32_t number);

/* Whether a CR alone ends a line of TEXT, the source PATH, for its compiler.
 */
bool source_has_stray_returns (const char *path, struct bytes text);

/* Whether TEXT, which came from PATH, is text; if not, note that.  */
bool source_check_text (const struct source_search *search, const char *path,
                        struct bytes text);

void source_text_close (struct source_text *text);

/* Replace CLEAN with RAW as terminated UTF-8, and return its text.  A byte
   that is not UTF-8 is read as Latin-1.  Tabs stay; any other character that
   controls a display is spelled out, as ^[ or <U+202E>.  */
const char *text_clean (char_vector *clean, struct bytes raw);

/* Remove the first character from *TEXT, which is not empty, and return its
   code point.  */
uint32_t text_next_character (struct bytes *text);

/* How many bytes of TEXT to keep, MOST at most, so as to split no character.
 */
size_t text_cut_length (struct bytes text, size_t most);

#endif
