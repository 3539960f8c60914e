/* Which module each file of a recording is, and where its positions lie.  */

#ifndef GPROF2_PROGRAM_BINDING_H
#define GPROF2_PROGRAM_BINDING_H

#include "gprof2/program/name_lists.h"
#include "gprof2/program/objects.h"

struct bound_file
{
  struct found_file found; /* Its module is NULL until it is needed.  */
  bool had_build_id;       /* When it was bound.  */
  bool was_mistaken; /* Another build stood in for it until its id came.  */
};

/* A module that takes its names from a list, once its addresses are known.  */
struct listed_module
{
  struct module *module;
  struct name_list list;
};

/* Set the first three; the rest starts zeroed.  RECORDING may still grow.  */
struct binding
{
  struct modules *modules;
  const struct recording *recording;
  struct module *program; /* The one that the user named for it, or NULL.  */
  VECTOR (struct bound_file) by_file;
  VECTOR (struct listed_module) listed;
  struct string_pool listed_keys; /* One for each of those.  */
};

/* An address in MODULE as the linker gave it; zero if that has no image.  */
struct module_address
{
  uint64_t address;
  struct module *module;
};

/* The module of FILE, opened at the first call.  One that is missing or of
   another build has no image.  */
struct module *binding_module (struct binding *binding, uint32_t file);

struct module_address binding_address (struct binding *binding,
                                       struct location location);

/* The address of each of the recording's locations, which the caller frees.
   Their modules count them as touched, and missing ones get a note.  */
struct module_address *binding_touch_all (struct binding *binding);

void binding_free (struct binding *binding);

#endif
