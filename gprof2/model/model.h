/* What every --report is made from: the precise costs of a program, by
   function, call, inline path, line and instruction.  Only code that has a
   cost, or makes or takes a call, is in it.  A model never changes.

   Inclusive costs are estimates: a profile has call counts but no stacks, so
   a callee's cost is shared among its callers by their counts.  A call within
   a cycle, or of a function to itself, carries none.  */

#ifndef GPROF2_MODEL_MODEL_H
#define GPROF2_MODEL_MODEL_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/code.h"

#define MOST_DIMENSIONS 4

/* A cost in each of the model's dimensions, in that dimension's unit.  */
struct amount
{
  double of[MOST_DIMENSIONS];
};

struct model_dimension
{
  struct dimension dimension;
  double total;
  uint64_t samples;
  double per_sample; /* The mean, if the files' rates differ.  */
};

enum function_kind
{
  FUNCTION_OWN,
  FUNCTION_STUB,     /* A PLT entry.  */
  FUNCTION_PROFILER, /* mcount, its helpers and its stub.  */
  FUNCTION_UNKNOWN   /* The one that stands for addresses in no function.  */
};

/* Names are ids in the model's names, as the linker spells them.  A file is
   an id in its files, or NO_ID with line zero.  */
struct model_function
{
  uint32_t name;
  uint32_t origin;     /* NAME without suffixes such as .isra.0 and .cold.  */
  uint32_t file, line; /* Of its first instruction.  */
  uint64_t address, size;
  enum function_kind kind;
  bool is_static, is_thumb;
  uint32_t cycle;             /* Its number, from 1; or zero.  */
  uint64_t calls, self_calls; /* From other functions, and from itself.  */
  struct amount self, total; /* TOTAL adds what it calls outside its cycle.  */
};

struct model_cycle
{
  uint64_t calls, inner_calls; /* From outside, and between members.  */
  struct amount self, total;
};

/* A source line in one inlined copy, or in a function itself.  Following
   CALLER gives the inline path, out to the function.  */
struct model_frame
{
  uint32_t function; /* That holds the code.  */
  uint32_t name;     /* Of the inlined function, or of FUNCTION.  */
  uint32_t file, line;
  uint32_t caller; /* An earlier frame: where this was inlined; or NO_ID.  */
  struct amount self;
};

/* An instruction with samples.  */
struct model_spot
{
  uint64_t address;
  uint32_t frame;
  struct amount self;
};

/* A call instruction and one of its callees.  */
struct model_call
{
  uint64_t address;
  uint32_t frame;
  uint32_t callee;
  uint64_t count;
  struct amount total;
};

/* All the calls from one function to another.  */
struct model_arc
{
  uint32_t caller, callee;
  uint64_t count;
  struct amount total;
};

/* A source line within one function, whether inlined there or its own.  */
struct model_line
{
  uint32_t function, file, line;
  uint64_t calls;      /* Made from it, and from what it inlined.  */
  struct amount self;  /* Of the instructions that are on this very line.  */
  struct amount total; /* With what it inlined and what it called.  */
};

struct model
{
  const struct code *code;
  const struct profile *profile;
  struct string_pool names, files;
  struct debug_info *scopes; /* Holds some of those strings.  */

  /* In the order met.  There is always one: seconds, if nothing was sampled.
   */
  struct model_dimension dimensions[MOST_DIMENSIONS];
  unsigned dimension_count;

  VECTOR (struct model_function) functions; /* By address; unknown last.  */
  VECTOR (struct model_cycle) cycles;       /* By number, less one.  */
  VECTOR (struct model_frame) frames;
  VECTOR (struct model_spot) spots; /* By address.  */
  VECTOR (struct model_call) calls; /* By address.  */
  VECTOR (struct model_arc) arcs;   /* By caller, then callee.  */
  VECTOR (struct model_line) lines; /* By function, file and line.  */
};

/* The model borrows CODE and PROFILE.  Return NULL if PROFILE has too many
   dimensions.  */
struct model *model_new (const struct code *code,
                         const struct profile *profile, struct notes *notes,
                         struct error *error);

void model_free (struct model *model);

static inline void
amount_add (struct amount *sum, struct amount part)
{
  for (int i = 0; i < MOST_DIMENSIONS; i++)
    sum->of[i] += part.of[i];
}

/* The length of NAME without the suffixes that compilers give to clones.  */
size_t origin_length (const char *name);

/* A stage of model_new: fill the arcs and the lines.  */
void model_summarize (struct model *model);

#endif
