/* Bind a recording's files to modules.  */

#include "gprof2/program/binding.h"

struct module *
binding_module (struct binding *binding, uint32_t file)
{
  while (binding->by_file.count <= file)
    VECTOR_APPEND (&binding->by_file, NULL);
  if (binding->recording->files.items[file].kind == MAPPED_LINKED)
    binding->by_file.items[file] = binding->program;
  return binding->by_file.items[file];
}

struct module_address
binding_address (struct binding *binding, struct location location)
{
  return (struct module_address){ location.position,
                                  binding_module (binding, location.file) };
}

struct module_address *
binding_touch_all (struct binding *binding)
{
  const struct recording *recording = binding->recording;
  struct module_address *places
      = XNEWVEC (struct module_address, recording->locations.count);
  for (size_t i = 0; i < recording->locations.count; i++)
    {
      places[i] = binding_address (binding, recording->locations.items[i]);
      VECTOR_APPEND (&places[i].module->touched, places[i].address);
    }
  return places;
}

void
binding_free (struct binding *binding)
{
  free ((void *)binding->by_file.items);
}
