/* A model's functions and lines as their author thinks of them: each clone
   (.isra, .part, .cold) is folded into its origin, and each line knows the
   cost of the library code that was inlined there.  */

#ifndef GPROF2_MODEL_FOLDING_H
#define GPROF2_MODEL_FOLDING_H

#include "gprof2/model/model.h"
#include "lib/path.h"

/* Names and files are the model's.  Of several spellings of a path, such as
   a/../b.h and b.h, only the first is used.  */
struct folded_function
{
  uint32_t module; /* The first of its object.  */
  uint32_t name;   /* Without a clone's suffix.  */
  /* The same in every build.  Rust's instances of one function share it, and
     are folded too.  */
  const char *lasting_name;
  uint32_t file, line; /* Where it is defined, or NO_ID and zero.  */
  enum function_kind kind;
  bool has_users_code; /* Some line of it is the user's, even if inlined.  */
  uint64_t calls;      /* With recursion, without calls into its own parts.  */
  struct amount self, total;
  uint32_t first_part; /* In the model's functions; see NEXT_PART.  */
  uint32_t first_line, line_count; /* In the folding's lines.  */
};

struct folded_line
{
  uint32_t function;   /* A folded one.  */
  uint32_t file, line; /* NO_ID and zero for code that has no line.  */
  bool is_inlined;     /* It belongs to a function that was inlined here.  */
  /* For a line of the user's in a library's function, such as an invoker: the
     name of the user's function that was inlined there.  Otherwise NO_ID.  */
  uint32_t guest;
  /* For an inlined line of the user's: the name of the function that it is
     written in, which is not a lambda without a name.  Otherwise NO_ID.  */
  uint32_t author;
  uint64_t calls;     /* Made from it, and from what it inlined.  */
  struct amount self; /* Of the instructions on this very line.  */
  /* SELF, with the cost of code inlined from system headers moved to the
     user's line that asked for it.  It adds up to the total, as SELF does.  */
  struct amount charged;
  struct amount total; /* With all that it inlined and called.  */
  /* For a line of the user's, the part of TOTAL that is in library code or the
     kernel, inlined or called, with no other line of the user's between.  */
  struct amount library;
};

struct folding
{
  const struct model *model;
  VECTOR (struct folded_function) functions; /* As in the model.  */
  VECTOR (struct folded_line) lines;         /* By function, file and line.  */
  uint32_t *function_of;                     /* By the model's function.  */
  uint32_t *next_part;      /* Likewise: its next sibling, or NO_ID.  */
  uint32_t *line_of;        /* By the model's frame.  */
  uint32_t *payer_of;       /* Likewise: the line that it is charged to.  */
  uint32_t *file_of;        /* By file: its first spelling.  */
  struct string_pool paths; /* Without . and .. steps.  */
  uint32_t *path_of;        /* By file: its id in PATHS.  */
  bool *is_system; /* By path: it is the system's or the compiler's.  */
  struct arena arena;
};

/* The result borrows MODEL.  */
struct folding *folding_new (const struct model *model);

void folding_free (struct folding *folding);

/* The file of SPAN, or NO_ID if it has no line or the model lacks it.  */
uint32_t folding_file_of_span (const struct folding *folding,
                               struct code_span span);

/* The last line up to LIMIT that is known to be the function ID's own.  */
uint32_t folding_last_own_line (const struct folding *folding, uint32_t id,
                                uint32_t limit);

/* FILE's path without . and .. steps; empty for NO_ID.  */
static inline const char *
folding_path (const struct folding *folding, uint32_t file)
{
  return file == NO_ID
             ? ""
             : string_pool_text (&folding->paths, folding->path_of[file]);
}

static inline bool
folding_is_system (const struct folding *folding, uint32_t file)
{
  return file != NO_ID && folding->is_system[folding->path_of[file]];
}

static inline bool
folding_is_users (const struct folding *folding, uint32_t file)
{
  return file != NO_ID && !folding_is_system (folding, file);
}

#endif
