/* What every --report is made from: costs by module, function, call, inline
   path, line, instruction, stack and thread.  Only code that has a cost, or
   makes or takes a call, is in it.  A model never changes.

   Self costs add up.  Totals do not, as two things can be on one stack:
   totals.h gives the total of any other grouping.  */

#ifndef GPROF2_MODEL_MODEL_H
#define GPROF2_MODEL_MODEL_H

#include "gprof2/model/amount.h"
#include "gprof2/profile/recording.h"
#include "gprof2/program/modules.h"

/* Where a dimension's totals come from.  */
enum basis
{
  BASIS_NONE, /* Nowhere: a total takes in inlined code, but no callee.  */
  BASIS_ESTIMATED, /* A callee's cost is shared among its callers by counts. */
  BASIS_MEASURED   /* From stacks.  */
};

struct model_dimension
{
  const char *name;   /* Of its unit, such as "seconds" or "cycles".  */
  struct event event; /* What was sampled.  */
  enum basis basis;
  double total;
  uint64_t samples;
  double per_sample; /* The mean, if they differ.  */
};

struct model_module
{
  const struct module *module;
  /* The first that is the same object to the user, as are two builds at one
     path, two kernels, and the generated code of two processes.  */
  uint32_t object;
  uint32_t first_spot, spot_count; /* In the model's spots...  */
  uint32_t first_call, call_count; /* ...and in its calls.  */
  struct amount self;
};

struct model_thread
{
  struct thread thread;
  struct amount self;
};

enum function_kind
{
  FUNCTION_OWN,
  FUNCTION_STUB,     /* A PLT entry.  */
  FUNCTION_PROFILER, /* mcount, its helpers and its stub.  */
  FUNCTION_UNKNOWN   /* It stands for addresses that no symbol names.  */
};

/* Names are ids in the model's names, as the linker spells them.  A file is
   an id in its files, or NO_ID with line zero.  */
struct model_function
{
  uint32_t module;
  uint32_t name;
  uint32_t origin;     /* NAME without suffixes such as .isra.0 and .cold.  */
  uint32_t file, line; /* Of its first instruction.  */
  uint64_t address, size;
  enum function_kind kind;
  bool is_static;
  uint32_t cycle;      /* Its number in an estimate, from 1; or zero.  */
  uint64_t calls;      /* Counted, from other functions...  */
  uint64_t self_calls; /* ...and from itself.  */
  struct amount self;
  struct amount total; /* An estimate leaves out the rest of its cycle.  */
};

/* An estimate cannot tell the members of a cycle apart, so a call within
   one, or of a function to itself, carries no cost.  */
struct model_cycle
{
  uint64_t calls;       /* From outside.  */
  uint64_t inner_calls; /* Between members.  */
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

/* An address that was sampled, or that makes a call.  */
struct model_spot
{
  uint64_t address;
  uint32_t frame; /* The innermost.  */
  bool is_sampled;
  struct amount self;
};

/* A call instruction and one of its callees.  */
struct model_call
{
  uint64_t address; /* Of its first byte if it was counted, else its last.  */
  uint32_t frame;
  uint32_t callee;
  uint64_t count;
  bool is_counted; /* Otherwise it is known from stacks alone.  */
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
  uint64_t calls;      /* Counted from it, and from what it inlined.  */
  struct amount self;  /* Of the instructions that are on this very line.  */
  struct amount total; /* With what it inlined and what it called.  */
};

struct model_stack
{
  uint32_t caller; /* An earlier stack, or NO_ID.  */
  uint32_t spot;
  uint32_t call; /* By which CALLER reached it, or NO_ID.  */
};

struct model_sample
{
  uint32_t stack, thread, dimension;
  double count;
  double weight; /* As in the recording; see model_sample_cost.  */
};

/* What a model was built from; see model_new.  */
struct model_origin
{
  const struct recording *recording;
  const struct module_address *places;
  const struct module *program;
};

struct model
{
  const char *title;       /* The program that it is about.  */
  uint32_t main_module;    /* That program's, or NO_ID.  */
  const struct image *abi; /* Says how names are mangled; may be NULL.  */
  enum coverage coverage;
  VECTOR (struct recording_run) runs;
  text_vector sources; /* The paths of all its profiles.  */
  text_vector caveats; /* Whole sentences.  */
  uint64_t counted_calls;

  /* There is always one: seconds, if nothing was sampled.  */
  struct model_dimension *dimensions;
  unsigned dimension_count;
  struct amount zero;

  struct string_pool names, files;
  id_vector file_modules; /* By file: the first module that has it.  */

  VECTOR (struct model_module) modules; /* A named program comes first.  */
  VECTOR (struct model_thread) threads;
  VECTOR (struct model_function) functions; /* By module, then by address.  */
  VECTOR (struct model_cycle) cycles;       /* By number, less one.  */
  VECTOR (struct model_frame) frames;
  VECTOR (struct model_spot) spots; /* By module and address.  */
  VECTOR (struct model_call) calls; /* Likewise.  */
  VECTOR (struct model_arc) arcs;   /* By caller, then callee.  */
  VECTOR (struct model_line) lines; /* By function, file and line.  */
  /* Each comes right before all that it leads to.  */
  VECTOR (struct model_stack) stacks;
  VECTOR (struct model_sample) samples;

  struct model_origin origin;
  struct measure *measure;   /* Private to totals.c; may be NULL...  */
  struct estimate *estimate; /* ...and likewise.  */
  struct arena arena;
};

/* Each frame's group, or each call's; NO_ID for one that is in none.  */
struct grouping
{
  const uint32_t *group_of;
  size_t count; /* Of the groups.  */
};

/* A new amount of zero.  */
static inline struct amount
amount_new (const struct model *model, struct arena *arena)
{
  return amounts_at (amounts_new (arena, 1, model->dimension_count), 0);
}

/* For self costs, and others that no sample is in twice.  */
static inline void
amount_add (const struct model *model, struct amount sum, struct amount part)
{
  for (unsigned d = 0; d < model->dimension_count; d++)
    sum.of[d] += part.of[d];
}

/* In the unit of its dimension.  */
static inline double
model_sample_cost (const struct model *model,
                   const struct model_sample *sample)
{
  return sample->weight
         / event_weight_per_unit (&model->dimensions[sample->dimension].event);
}

static inline bool
model_has_basis (const struct model *model, enum basis basis)
{
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (model->dimensions[d].basis == basis)
      return true;
  return false;
}

/* Whether a COUNT of calls is known.  Beside real samples, a call that was
   not counted may well have been made.  */
static inline bool
model_knows_count (const struct model *model, uint64_t count)
{
  return count > 0 || model->coverage != COVERS_PROCESSES;
}

static inline const struct module *
model_module_of (const struct model *model, uint32_t function)
{
  return model->modules.items[model->functions.items[function].module].module;
}

/* Every name of FUNCTION, if it has several.  */
static inline struct aliases
model_aliases_of (const struct model *model, uint32_t function)
{
  const struct model_function *known = &model->functions.items[function];
  return known->kind == FUNCTION_UNKNOWN
             ? (struct aliases){ 0 }
             : functions_aliases (
                 model_module_of (model, function)->code.functions,
                 known->address);
}

/* The image that FILE is a source of.  */
static inline const struct image *
model_image_of_file (const struct model *model, uint32_t file)
{
  return model->modules.items[model->file_modules.items[file]].module->image;
}

/* The innermost frame of STACK.  */
static inline uint32_t
model_stack_frame (const struct model *model, uint32_t stack)
{
  return model->spots.items[model->stacks.items[stack].spot].frame;
}

static inline uint32_t
model_caller_of (const struct model *model, const struct model_call *call)
{
  return model->frames.items[call->frame].function;
}

/* The first frame in GROUP on the inline path from FRAME outwards, or NO_ID.
 */
static inline uint32_t
model_find_on_path (const struct model *model, struct grouping grouping,
                    uint32_t frame, uint32_t group)
{
  while (frame != NO_ID && grouping.group_of[frame] != group)
    frame = model->frames.items[frame].caller;
  return frame;
}

#endif
