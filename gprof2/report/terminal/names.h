/* Shorten function names to fit, and keep them distinct.  */

#ifndef GPROF2_REPORT_TERMINAL_NAMES_H
#define GPROF2_REPORT_TERMINAL_NAMES_H

#include "gprof2/report/terminal/screen.h"

/* Two are the same function if their symbols and paths are equal.  */
struct shown_name
{
  const char *text; /* Clean.  */
  const char *path; /* Clean, and empty if there is none.  */
  const char *symbol;
  const char *holder; /* Clean: what it was inlined in.  Or NULL.  */
};

struct shown_name shown_name_of (struct screen *screen,
                                 const struct subject *subject,
                                 const struct folding *folding,
                                 uint32_t function);

/* The name of the function that holds the folded line ID; for the user's code
   in a library's function, that of the user's.  */
struct shown_name shown_name_of_line (struct screen *screen,
                                      const struct subject *subject,
                                      const struct folding *folding,
                                      uint32_t id);

/* The name of the function that the folded line ID is written in.  */
struct shown_name shown_name_of_author (struct screen *screen,
                                        const struct subject *subject,
                                        const struct folding *folding,
                                        uint32_t id);

/* NAME in at most ROOM columns, with as much of its meaning as fits.  */
const char *name_shorten (struct screen *screen, const char *name,
                          size_t room);

/* Shorten the text of each of NAMES.  Where different functions would then
   look alike, add the word in which they differ, or a number.  */
void names_fit (struct screen *screen, struct shown_name *names, size_t count,
                size_t room);

#endif
