/* Symspecs: the patterns that options use to choose functions and lines.  */

#ifndef GPROF2_PROGRAM_SYMSPEC_H
#define GPROF2_PROGRAM_SYMSPEC_H

#include "lib/arena.h"
#include "lib/vector.h"

/* What a symspec chooses for.  */
enum topic
{
  TOPIC_FLAT,
  TOPIC_GRAPH,
  TOPIC_TIME,
  TOPIC_ARCS,
  TOPIC_SOURCE,
  TOPIC_COUNTS,
  TOPIC_COUNT
};

/* As given on the command line.  */
struct symspec
{
  const char *text;
  enum topic topic;
  bool excludes;
};

typedef VECTOR (struct symspec) symspec_vector;

/* A part that is NULL or zero matches anything.  */
struct pattern
{
  const char *file; /* Without directories.  */
  const char *function;
  uint32_t line;
};

struct parsed_symspec
{
  struct pattern caller; /* Or the only pattern.  */
  struct pattern callee;
  bool has_callee;
};

/* Parse "PATTERN[/PATTERN]", where a pattern is FILE:FUNCTION, FILE:LINE,
   or one part: a file if it has a dot, a line if it starts with a digit.
   Every text parses.  The strings go in ARENA.  */
struct parsed_symspec symspec_parse (const char *text, struct arena *arena);

/* The same, but a function may have scopes: only a lone colon ends a file, and
   a single part is never one.  */
struct parsed_symspec symspec_parse_scoped (const char *text,
                                            struct arena *arena);

#define MOST_READINGS 2

/* Fill READINGS with what TEXT may mean as one such pattern, whose file may
   have directories, and return their number.  A single word is also a file,
   since grid.smooth could be either.  A clone's name means its origin.  */
size_t pattern_readings (const char *text, struct arena *arena,
                         struct pattern readings[MOST_READINGS]);

#endif
