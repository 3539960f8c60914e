/* Text on a terminal: its width, its colours, and keeping it harmless.  */

#ifndef GPROF2_REPORT_TERMINAL_SCREEN_H
#define GPROF2_REPORT_TERMINAL_SCREEN_H

#include "gprof2/model/folding.h"
#include "gprof2/report/document.h"

#include <locale.h>

#define ELLIPSIS "..."
#define ELLIPSIS_COLUMNS (sizeof ELLIPSIS - 1)

/* The widths that serve where neither --width nor a terminal gives one.  */
#define NARROW_SCREEN 80
#define WIDE_SCREEN 120

enum style
{
  STYLE_PLAIN,
  STYLE_HEADING,
  STYLE_FAINT,
  STYLE_WARM,
  STYLE_HOT,
  STYLE_GOOD
};

struct screen
{
  struct writer *out;
  size_t width; /* In columns.  */
  bool has_color;
  bool shows_paths;   /* Whole, and not only their last part.  */
  locale_t unicode;   /* Knows the width of characters; may be null.  */
  struct arena texts; /* All that these functions return.  */
  char_vector scratch;
};

void screen_open (struct screen *screen, const struct document *document,
                  size_t usual_width);

void screen_close (struct screen *screen);

/* RAW as UTF-8 without tabs or control characters.  Every text of the user's
   must pass through here; the functions below expect that it has.  */
const char *screen_clean (struct screen *screen, const char *raw);

/* FILE's path or base name, cleaned.  */
const char *screen_path (struct screen *screen, const struct folding *folding,
                         uint32_t file);

/* The same, with a colon and LINE.  */
const char *screen_place (struct screen *screen, const struct folding *folding,
                          uint32_t file, uint32_t line);

size_t screen_columns (const struct screen *screen, const char *text);

/* TEXT in at most ROOM columns, with an ellipsis for its end or its start.  */
const char *screen_head (struct screen *screen, const char *text, size_t room);
const char *screen_tail (struct screen *screen, const char *text, size_t room);

/* How many bytes of TEXT go on a line of ROOM columns: all, or up to the end
   of a word, or else as many as fit.  */
size_t screen_break (const struct screen *screen, const char *text,
                     size_t room);

/* Write TEXT and a newline, cut to the width.  */
void screen_line (struct screen *screen, enum style style, const char *text);

/* Write TEXT in bold, after an empty line.  */
void screen_heading (struct screen *screen, const char *text);

/* Clean RAW, and write it as lines that fit.  */
void screen_paragraph (struct screen *screen, enum style style,
                       const char *raw);

/* Write each of WARNINGS as a paragraph.  */
void screen_warnings (struct screen *screen, const struct notes *warnings);

#define SCREEN_FORMAT(screen, ...) arena_format (&(screen)->texts, __VA_ARGS__)

#endif
