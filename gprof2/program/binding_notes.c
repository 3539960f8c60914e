/* One note for each object that was not found, up to a screenful.  */

#include "gprof2/program/binding_notes.h"

/* A recording of another machine lacks every object.  */
#define MOST_NOTED_OBJECTS 8

static void
note_file (const struct found_file *found, const char *recording,
           struct notes *notes)
{
  const struct module *module = found->module;
  if (module->kind == MODULE_KERNEL)
    notes_add (
        notes,
        "%s: no kallsyms or vmlinux fits its kernel, so that is one row",
        recording);
  else if (found->finding == FINDING_UNSURE)
    notes_add (notes,
               "%s: is newer than %s, which has no build id for it; if it was "
               "rebuilt, its names are wrong",
               module->path, recording);
  else if (found->finding == FINDING_UNREADABLE)
    notes_add (notes, "%s; so its samples are one row", found->failure);
  else
    notes_add (notes, "%s: %s, so its samples are one row%s", module->path,
               found->finding == FINDING_MISSING ? "was not found"
               : found->finding == FINDING_DELETED
                   ? "was deleted or replaced while it ran"
                   : "is not the build that was recorded",
               module->kind == MODULE_OWN
                   ? "; name the right file before the recording"
                   : "");
}

static void
note_unused_program (const struct recording *recording,
                     const struct found_file *used,
                     const struct module *program, struct notes *notes)
{
  bool has_namesake = false;
  for (size_t i = 0; i < recording->files.count; i++)
    if (used[i].module && recording->files.items[i].kind != MAPPED_LINKED)
      {
        if (used[i].module == program)
          return;
        has_namesake |= strcmp (used[i].module->name, program->name) == 0;
      }
  notes_add (notes, "%s: %s, so %s", program->path,
             has_namesake ? "is not the build that was recorded"
                          : "is in no sample",
             recording->calls.count > 0
                 ? "its call counts stand apart from the samples"
                 : "it is not used");
}

/* The user's own files and the kernel come first.  */
void
binding_notes_add (const struct recording *recording,
                   const struct found_file *used, const struct module *program,
                   struct notes *notes)
{
  struct id_map noted = { 0 };
  if (program && recording->coverage == COVERS_PROCESSES
      && recording->samples.count > 0)
    note_unused_program (recording, used, program, notes);
  for (int wants_own = 1; wants_own >= 0; wants_own--)
    for (size_t i = 0; i < recording->files.count; i++)
      {
        const struct found_file *found = &used[i];
        size_t count = noted.count;
        if (found->finding == FINDING_FOUND
            || found->finding == FINDING_NAMELESS
            || (found->module->kind != MODULE_SYSTEM) != wants_own)
          continue;
        if (id_map_intern (&noted, (uintptr_t)found->module, 0, count) == count
            && count < MOST_NOTED_OBJECTS)
          note_file (found,
                     recording->runs.items[recording->files.items[i].run].path,
                     notes);
      }
  if (noted.count > MOST_NOTED_OBJECTS)
    notes_add (
        notes, "%s: objects that are missing or in doubt, beside those: %zu",
        VECTOR_LAST (&recording->runs).path, noted.count - MOST_NOTED_OBJECTS);
  id_map_free (&noted);
}
