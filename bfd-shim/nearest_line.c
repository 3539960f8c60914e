/* Ask BFD for lines, byte by byte.  */

#include "bfd-shim/nearest_line.h"

#include "bfd-shim/object.h"

bool
nearest_line_ask (const struct image *image, const struct section *section,
                  uint64_t address, struct nearest_line *answer)
{
  struct object *program = &image->files->program;
  struct error ignored = { 0 };
  *answer = (struct nearest_line){ 0 };
  if (!program->symbols)
    object_read_symbols (program, &ignored);
  error_free (&ignored);
  return bfd_find_nearest_line (
             program->bfd,
             bfd_get_section_by_name (program->bfd, section->name),
             program->symbols, address - section->address, &answer->file,
             &answer->function, &answer->line)
         && answer->file && answer->function && answer->line != 0;
}

/* Let the last function grow over ADDRESS if it is NAME, or start one.  */
static void
cover (struct builder *builder, struct arena *arena, const char *name,
       uint64_t address)
{
  if (builder->scopes.count > 0
      && VECTOR_LAST (&builder->ranges).high == address
      && strcmp (VECTOR_LAST (&builder->names).name.text, name) == 0)
    VECTOR_LAST (&builder->ranges).high++;
  else
    builder_add_function (builder, arena_text (arena, name, strlen (name)),
                          address, address + 1);
}

static void
sweep_section (const struct image *image, const struct section *section,
               struct builder *builder, struct arena *arena)
{
  struct line_row last = { .file = NO_ID };
  uint64_t end = section->address + section->contents.size;
  for (uint64_t address = section->address; address < end; address++)
    {
      struct nearest_line answer;
      if (!nearest_line_ask (image, section, address, &answer))
        {
          builder_end_sequence (builder, address);
          last.line = 0;
          continue;
        }
      bool is_new_file
          = last.file == NO_ID
            || strcmp (builder->files.items[last.file].path.text, answer.file)
                   != 0;
      if (is_new_file)
        last.file = builder_add_file (
            builder, arena_text (arena, answer.file, strlen (answer.file)));
      if (is_new_file || answer.line != last.line)
        builder_add_row (builder, address, last.file, answer.line);
      last.line = answer.line;
      cover (builder, arena, answer.function, address);
    }
  builder_end_sequence (builder, end);
}

void
nearest_line_sweep (const struct image *image, struct builder *builder,
                    struct arena *arena)
{
  for (size_t i = 0; i < image->code.count; i++)
    sweep_section (image, &image->code.items[i], builder, arena);
}
