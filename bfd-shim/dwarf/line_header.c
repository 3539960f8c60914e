/* Read the header of a line table, and name its files.  */

#include "bfd-shim/dwarf/lines.h"

static void
add_path (listed_paths *paths, const char *name, uint64_t directory)
{
  VECTOR_APPEND (paths, (struct listed_path){ name, directory, NO_ID });
}

/* Before DWARF 5 both lists count from one.  */
static void
read_old_lists (struct line_table *table, struct cursor *in)
{
  add_path (&table->directories, NULL, 0);
  for (const char *name; *(name = cursor_string (in));)
    add_path (&table->directories, name, 0);
  add_path (&table->files, NULL, 0);
  for (const char *name; *(name = cursor_string (in));)
    {
      add_path (&table->files, name, cursor_uleb (in));
      cursor_uleb (in); /* Time.  */
      cursor_uleb (in); /* Size.  */
    }
}

static void
read_formatted_list (listed_paths *paths, struct cursor *in,
                     const struct dwarf_unit *unit,
                     struct dwarf_encoding encoding)
{
  unsigned field_count = cursor_u8 (in);
  const struct cursor fields = *in;
  for (unsigned i = 0; i < 2 * field_count; i++)
    cursor_uleb (in);
  uint64_t count = cursor_uleb (in);
  if (count > cursor_left (in))
    cursor_fail (in);
  for (; count > 0 && !in->failed; count--)
    {
      struct cursor field = fields;
      add_path (paths, NULL, 0);
      for (unsigned i = 0; i < field_count; i++)
        {
          uint64_t content = cursor_uleb (&field);
          struct dwarf_value value = dwarf_read_value (
              in, (uint16_t)cursor_uleb (&field), encoding);
          if (content == DW_LNCT_path)
            VECTOR_LAST (paths).name = dwarf_string (unit, value);
          else if (content == DW_LNCT_directory_index)
            VECTOR_LAST (paths).directory = value.number;
        }
    }
}

const char *
line_table_open (struct line_table *table, const struct dwarf_unit *unit)
{
  const struct dwarf_sections *sections = &unit->file->sections;
  struct dwarf_encoding encoding = unit->encoding;
  table->directories.count = table->files.count = 0;
  table->unknown_file = NO_ID;
  table->file = unit->file;
  table->compilation_directory
      = dwarf_entry_string (unit, &unit->root, ROLE_DIRECTORY);

  struct cursor section
      = cursor_at (sections->line, entry_number (&unit->root, ROLE_LINES),
                   sections->big_endian);
  table->program = dwarf_take_unit (&section, &encoding.offset_bytes);
  table->version = cursor_u16 (&table->program);
  if (table->program.failed)
    return "its line table passes the end of the section";
  if (table->version < 2 || table->version > 5)
    return "unknown line table version";
  if (table->version >= 5)
    cursor_skip (&table->program, 2); /* Address and selector sizes.  */

  struct cursor in = cursor_take (
      &table->program, cursor_uint (&table->program, encoding.offset_bytes));
  dwarf_spend (unit->file, cursor_left (&in));
  table->instruction_bytes = cursor_u8 (&in);
  table->operations_per_instruction
      = table->version >= 4 ? cursor_u8 (&in) : 1;
  cursor_skip (&in, 1); /* Whether rows start as statements.  */
  table->line_base = (cursor_u8 (&in) ^ 0x80) - 0x80;
  table->line_range = cursor_u8 (&in);
  table->opcode_base = cursor_u8 (&in);
  table->operand_counts = in.next;
  cursor_skip (&in, (uint64_t)table->opcode_base - 1);
  if (table->version < 5)
    read_old_lists (table, &in);
  else
    {
      read_formatted_list (&table->directories, &in, unit, encoding);
      read_formatted_list (&table->files, &in, unit, encoding);
    }
  return in.failed || table->line_range == 0
                 || table->operations_per_instruction == 0
             ? "bad line table header"
             : NULL;
}

/* Join those of the three PARTS that are not NULL.  */
static const char *
join (struct arena *arena, const char *const parts[3])
{
  size_t size = 0;
  for (int i = 0; i < 3; i++)
    size += parts[i] ? strlen (parts[i]) + 1 : 0;
  char *path = arena_alloc (arena, size), *end = path;
  for (int i = 0; i < 3; i++)
    if (parts[i])
      {
        end = stpcpy (end, parts[i]);
        *end++ = '/';
      }
  end[-1] = '\0';
  return path;
}

static uint32_t
add_file (struct line_table *table, const struct listed_path *file)
{
  if (file->name[0] == '/')
    return builder_add_file (table->builder, file->name);
  const char *base = table->compilation_directory;
  const char *directory = file->directory < table->directories.count
                              ? table->directories.items[file->directory].name
                              : NULL;
  bool is_base = directory && file->directory == 0;
  bool is_absolute = directory && directory[0] == '/';
  const char *const parts[]
      = { is_absolute || is_base ? NULL : base, directory, file->name };
  uint32_t id = builder_add_file (table->builder, join (table->arena, parts));
  table->builder->files.items[id].in_relative_base = is_base && !is_absolute;
  return id;
}

uint32_t
line_table_file (struct line_table *table, uint64_t number)
{
  if (number < table->files.count && table->files.items[number].name)
    {
      struct listed_path *file = &table->files.items[number];
      if (file->id == NO_ID && dwarf_spend (table->file, 0))
        {
          file->id = add_file (table, file);
          dwarf_spend (table->file,
                       table->builder->files.items[file->id].path.length);
        }
      if (file->id != NO_ID)
        return file->id;
    }
  if (table->unknown_file == NO_ID)
    table->unknown_file = builder_add_file (table->builder, "<unknown>");
  return table->unknown_file;
}

void
line_table_free (struct line_table *table)
{
  free (table->directories.items);
  free (table->files.items);
}
