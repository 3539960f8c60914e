/* Names as reports show them: demangled, once each.  */

#ifndef GPROF2_TEXT_LABELS_H
#define GPROF2_TEXT_LABELS_H

#include "bfd-shim/image.h"
#include "lib/string_pool.h"

/* As a demangling style: leave names as the linker spells them.  */
#define NO_DEMANGLING (-1)

struct labels
{
  const struct image *image;
  const struct string_pool *names;
  int style;
  const char **texts; /* By name; NULL until it is needed.  */
};

/* NAME demangled in STYLE, which the caller frees; or NULL if it stays as it
   is.  Each of several twins is demangled.  IMAGE may be NULL.  */
char *label_of (const struct image *image, const char *name, int style);

/* LABELS borrows IMAGE and NAMES, which must not grow.  */
void labels_open (struct labels *labels, const struct image *image,
                  const struct string_pool *names, int style);

/* Demangle ahead, on JOBS threads, each name that is WANTED, or all of them
   if that is NULL.  */
void labels_prepare (const struct labels *labels, const bool *wanted,
                     unsigned jobs);

/* The text lasts until labels_close.  */
const char *labels_text (const struct labels *labels, uint32_t name);

void labels_close (struct labels *labels);

#endif
