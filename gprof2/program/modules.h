/* The table of modules: the programs, libraries and kernels that profiles
   name.  One table serves both sides of a diff, so each is read once.  */

#ifndef GPROF2_PROGRAM_MODULES_H
#define GPROF2_PROGRAM_MODULES_H

#include "gprof2/program/code.h"
#include "gprof2/program/naming.h"
#include "gprof2/program/nm_files.h"
#include "lib/string_pool.h"

enum module_kind
{
  MODULE_OWN,    /* A program or a library of the user's.  */
  MODULE_SYSTEM, /* One that the system installed, or the vdso.  */
  MODULE_KERNEL,
  MODULE_ANONYMOUS /* Code in no file: generated, or in no known mapping.  */
};

/* A program that the command line names.  All but IMAGE may be NULL.  */
struct program_files
{
  const char *image;
  const char *debug;   /* --debug-file */
  const char *symbols; /* -S */
};

struct module
{
  const char *path; /* As the user or the recording gave it.  */
  const char *name; /* Short, such as libc.so.6 or [kernel].  */
  enum module_kind kind;
  struct image *image;        /* NULL if it is missing.  */
  struct program_files named; /* Zeroed unless the command line names it.  */

  /* Set by module_open_code.  */
  bool has_code;
  struct symbol_file listed; /* Stands in for the image's symbols, if any.  */
  struct debug_info *debug;  /* NULL unless it was asked for.  */
  struct code code;

  /* The addresses that profiles name; sorted by modules_decode.  */
  VECTOR (uint64_t) touched;
  struct debug_info *scopes;
  struct scope_ref *innermost; /* By index in TOUCHED.  */
};

/* Set JOBS and NOTES; the rest starts zeroed.  */
struct modules
{
  unsigned jobs;
  struct notes *notes;
  VECTOR (struct module *) list;
  struct arena strings;
  struct string_pool keys;
  VECTOR (struct module *) by_key;
  const char *vdso_path; /* Of a copy of our own; NULL until it is needed.  */
};

/* The module of FILES, whose paths must outlive MODULES; or NULL if it cannot
   be opened.  */
struct module *modules_open_program (struct modules *modules,
                                     struct program_files files,
                                     struct error *error);

/* The same, but its image may be bare until module_open_code.  */
struct module *modules_open_bare_program (struct modules *modules,
                                          struct program_files files,
                                          struct error *error);

/* Add a copy of MODULE, whose texts must outlive MODULES, under a new KEY;
   or under none, if that is NULL.  */
struct module *modules_add (struct modules *modules, const char *key,
                            struct module module);

/* The module that was added under KEY, or NULL.  */
struct module *modules_find (const struct modules *modules, const char *key);

/* Give MODULE, which has no image, the functions of its listed symbols.  */
void module_open_listed (struct module *module);

/* Read the file of -S, if MODULE has one that is still unread.  */
bool module_read_listed (struct module *module, struct error *error);

/* Find the functions of MODULE, which has an image, and its debug data unless
   DETAIL is NULL.  NO_STATICS is -a.  A second call does nothing.  Only a bare
   image can fail.  */
bool module_open_code (struct module *module, const struct modules *modules,
                       const enum debug_detail *detail, bool no_statics,
                       struct error *error);

/* Settle the names of MODULE's functions at the COUNT sorted ADDRESSES.  It
   has its code.  NAMING has what is known of calls, and is released.  */
void module_name_functions (struct module *module,
                            const struct modules *modules,
                            struct naming *naming, const uint64_t *addresses,
                            size_t count);

/* The jobs that are left, as some modules may be unpacking on a thread.  */
unsigned modules_idle_jobs (const struct modules *modules);

/* Give every module that has an image and touched addresses its code, with
   lines.  WITH_SCOPES, also find what was inlined at those addresses.  */
void modules_decode (struct modules *modules, bool with_scopes,
                     bool no_statics);

/* The innermost scope at a touched ADDRESS, after modules_decode.  */
struct scope_ref module_scope_at (const struct module *module,
                                  uint64_t address);

void modules_free (struct modules *modules);

#endif
