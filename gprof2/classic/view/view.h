/* A view divides the program into the nodes that the classic reports list.
   There are four: GNU's functions and lines, and the precise functions and
   lines.  Code that uses a view does not ask which it is.  */

#ifndef GPROF2_CLASSIC_VIEW_VIEW_H
#define GPROF2_CLASSIC_VIEW_VIEW_H

#include "gprof2/program/functions.h"
#include "lib/string_pool.h"

/* How many nodes view_finish adds.  */
#define VIEW_CODELESS_NODES 2

struct node
{
  uint64_t address;     /* Its lowest.  */
  uint32_t name : 28;   /* In the view's names.  */
  bool is_function : 1; /* Calls arrive here.  */
  bool is_static : 1;
  bool is_symbol : 1;      /* It comes from a symbol, not from a line.  */
  bool is_object_file : 1; /* -R put its file's name in place of its own.  */
  uint32_t file;           /* In the view's files, or NO_ID.  */
  uint32_t line;           /* Zero if there is no file.  */
  uint32_t function;       /* The node that takes calls into it, or NO_ID.  */
};

typedef VECTOR (struct node) node_vector;

/* COUNT lines with one name, which have no nodes but take up indexes.  No node
   lies between them and ADDRESS.  */
struct omission
{
  uint64_t address;
  uint32_t name, count;
};

typedef VECTOR (struct omission) omission_vector;

/* Where GNU gprof's reports depart from what one would expect.  All are
   false in a precise view.  */
struct oddities
{
  bool lines_stand_alone;    /* No time passes from a line to its function.  */
  bool hides_profiler;       /* mcount is left out.  */
  bool hides_idle_callers;   /* No entry without time or calls received.  */
  bool orphans_root_cycles;  /* A cycle that nothing calls has no entry.  */
  bool cuts_long_indexes;    /* From 10000, the bracket is lost.  */
  bool limits_demangling;    /* A long C++ name stays mangled.  */
  bool symspecs_are_symbols; /* A function is chosen by no other name.  */
  bool symspecs_shadow;      /* See selection.c.  */
  bool keeps_ten_blocks;     /* For each line.  */
  bool forgets_last_hub;     /* -r leaves one much-called function out.  */
  bool sign_extends_addresses; /* On 32-bit MIPS.  */
};

struct node_alias
{
  uint64_t node; /* Wide, to serve as a key.  */
  const char *name;
};

struct view
{
  const struct image *image; /* Says how names are mangled; may be NULL.  */
  struct oddities oddities;
  struct string_pool names;
  struct string_pool files; /* In the order of their first use.  */
  uint32_t *name_ranks;     /* By name: its place in strcmp order.  */
  uint32_t first_reserved,
      reserved_count; /* The ranks of those that start with _.  */

  node_vector nodes;
  uint32_t code_nodes; /* The first nodes, which stand for code.  */
  uint32_t unknown;    /* The node for addresses that no other holds.  */
  uint32_t indirect;   /* The callee of a static call through a register.  */

  /* Addresses to nodes.  If this is empty, the nodes are sorted and each
     runs up to the next, or through LAST_ADDRESS.  */
  segment_vector spans;
  uint64_t last_address;
  VECTOR (uint64_t) signposts; /* The addresses of evenly spaced nodes.  */

  /* Precise views only: more names that choose a node, sorted by node.  */
  VECTOR (struct node_alias) aliases;

  /* GNU's lines only: where each symbol starts, for view_last_covered.  */
  VECTOR (uint64_t) symbol_starts;

  /* GNU's lines only, and sorted.  If there are any, the view is right only
     about the addresses in its profile.  */
  omission_vector omissions;
};

/* In a view without spans: how many nodes start at or before ADDRESS.  */
size_t view_count_upto (const struct view *view, uint64_t address);

/* The same, but quick if the answer is at or a little above HINT.  */
size_t view_count_near (const struct view *view, uint64_t address,
                        size_t hint);

/* Start loading what a search for ADDRESS will need.  */
void view_warm (const struct view *view, uint64_t address);

/* The node that holds ADDRESS, or NO_ID.  */
uint32_t view_node_at (const struct view *view, uint64_t address);

/* The last node that NODE's extent takes in.  Among GNU's lines, a symbol's
   node extends over the lines after it; any other is its own last.  */
uint32_t view_last_covered (const struct view *view, uint32_t node);

static inline const char *
view_name (const struct view *view, uint32_t node)
{
  return string_pool_text (&view->names, view->nodes.items[node].name);
}

static inline uint32_t
view_name_rank (const struct view *view, uint32_t node)
{
  return view->name_ranks[view->nodes.items[node].name];
}

/* The node whose entry in the call graph accounts for NODE.  */
static inline uint32_t
view_owner (const struct view *view, uint32_t node)
{
  return view->oddities.lines_stand_alone ? node
                                          : view->nodes.items[node].function;
}

/* ADDRESS as the reports print it.  */
static inline uint64_t
view_printed_address (const struct view *view, uint64_t address)
{
  return view->oddities.sign_extends_addresses ? (uint64_t)(int32_t)address
                                               : address;
}

/* For the builders of views: let ALIASES choose the next node.  */
void view_add_aliases (struct view *view, struct aliases aliases);

/* For the builders of views: add the nodes that stand for no code, and rank
   the names.  */
void view_finish (struct view *view);

void view_free (struct view *view);

#endif
