/* Collect one debug unit.  */

#include "bfd-shim/builder.h"

#include "lib/path.h"

#include "lib/sort.h"

/* Of the sorted ROWS at one address, keep the last.  Return how many are left.
 */
static size_t
drop_overruled_rows (struct line_row *rows, size_t count)
{
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (i + 1 == count || rows[i + 1].address != rows[i].address)
      rows[kept++] = rows[i];
  return kept;
}

/* Drop the rows that change nothing or start at or past HIGH, and return
   how many are left.  Which those are is past predicting, so this does not
   branch on it.  */
static size_t
compact_rows (struct line_row *rows, size_t count, uint64_t high)
{
  size_t kept = 0;
  uint64_t previous = ~id_pair (rows[0].file, rows[0].line);
  for (size_t i = 0; i < count && rows[i].address < high; i++)
    {
      uint64_t place = id_pair (rows[i].file, rows[i].line);
      rows[kept] = rows[i];
      kept += place != previous;
      previous = place;
    }
  return kept;
}

bool
builder_end_sequence (struct builder *builder, uint64_t high)
{
  size_t first = builder->sequence_start, count = builder->rows.count - first;
  if (count == 0)
    return false;
  struct line_row *rows = builder->rows.items + first;
  if (builder->is_unsorted)
    {
      sort_keyed (rows, count, sizeof *rows);
      count = drop_overruled_rows (rows, count);
    }
  count = compact_rows (rows, count, high);
  if (count > 0)
    VECTOR_APPEND (&builder->sequences,
                   (struct line_sequence){ rows[0].address, high,
                                           (uint32_t)first, (uint32_t)count,
                                           false });
  builder->rows.count = builder->sequence_start = first + count;
  builder->is_unsorted = false;
  return count > 0;
}

uint32_t
builder_add_file (struct builder *builder, const char *path)
{
  VECTOR_APPEND (&builder->files,
                 (struct source_path){ .path = hashed_text_of (path) });
  return (uint32_t)builder->files.count - 1;
}

uint32_t
builder_add_joined_file (struct builder *builder, const char *joined,
                         const char *const *parts, size_t count,
                         struct arena *arena)
{
  size_t first = 0;
  bool has_empty = false;
  for (size_t i = 0; i < count; i++)
    {
      first = parts[i] && path_is_absolute (parts[i]) ? i : first;
      has_empty |= parts[i] && !parts[i][0];
    }
  bool is_of_windows = parts[first] && path_is_of_windows (parts[first]);
  if (!has_empty && !is_of_windows)
    return builder_add_file (builder, joined);
  char *path = arena_format (arena, "%s", "");
  for (size_t i = first; i < count; i++)
    if (parts[i] && parts[i][0])
      path = arena_format (
          arena, "%s%s%s", path,
          path[0] && !strchr ("/\\", path[strlen (path) - 1]) ? "/" : "",
          parts[i]);
  uint32_t id = builder_add_file (
      builder, is_of_windows ? path_use_slashes (path) : path);
  builder->files.items[id].as_joined = joined;
  return id;
}

void
builder_add_function (struct builder *builder, const char *name, uint64_t low,
                      uint64_t high)
{
  VECTOR_APPEND (
      &builder->scopes,
      (struct scope){ .name = (uint32_t)builder->names.count,
                      .caller = NO_ID,
                      .call_file = NO_ID,
                      .first_range = (uint32_t)builder->ranges.count,
                      .range_count = 1 });
  VECTOR_APPEND (&builder->names,
                 (struct scope_name){ .name = hashed_text_of (name),
                                      .is_linkage = true });
  VECTOR_APPEND (&builder->ranges, (struct address_range){ low, high });
}

static void
count_tables (const struct builder *builder, struct debug_unit *unit)
{
  unit->sequence_count = (uint32_t)builder->sequences.count;
  unit->file_count = (uint32_t)builder->files.count;
  unit->scope_count = (uint32_t)builder->scopes.count;
  unit->name_count = (uint32_t)builder->names.count;
}

void
builder_finish (struct builder *builder, struct arena *arena,
                struct debug_unit *unit)
{
  unit->rows = ARENA_COPY_VECTOR (arena, &builder->rows);
  unit->sequences = ARENA_COPY_VECTOR (arena, &builder->sequences);
  unit->files = ARENA_COPY_VECTOR (arena, &builder->files);
  unit->scopes = ARENA_COPY_VECTOR (arena, &builder->scopes);
  unit->names = ARENA_COPY_VECTOR (arena, &builder->names);
  unit->ranges = ARENA_COPY_VECTOR (arena, &builder->ranges);
  count_tables (builder, unit);
  builder_reset (builder);
}

void
builder_hand_over (struct builder *builder, struct arena *arena,
                   struct debug_unit *unit)
{
  unit->rows = arena_adopt (arena, builder->rows.items);
  unit->sequences = arena_adopt (arena, builder->sequences.items);
  unit->files = arena_adopt (arena, builder->files.items);
  unit->scopes = arena_adopt (arena, builder->scopes.items);
  unit->names = arena_adopt (arena, builder->names.items);
  unit->ranges = arena_adopt (arena, builder->ranges.items);
  count_tables (builder, unit);
  *builder = (struct builder){ 0 };
}

void
builder_reset (struct builder *builder)
{
  builder->rows.count = builder->sequences.count = builder->files.count = 0;
  builder->scopes.count = builder->names.count = builder->ranges.count = 0;
  builder->sequence_start = 0;
  builder->is_unsorted = false;
}

void
builder_free (struct builder *builder)
{
  free (builder->rows.items);
  free (builder->sequences.items);
  free (builder->files.items);
  free (builder->scopes.items);
  free (builder->names.items);
  free (builder->ranges.items);
  *builder = (struct builder){ 0 };
}
