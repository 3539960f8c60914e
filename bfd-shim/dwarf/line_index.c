/* Outline every line table, and decode the sequences that are asked for.  */

#include "bfd-shim/dwarf/line_index.h"

#include "bfd-shim/dwarf/lines.h"
#include "bfd-shim/dwarf/roots.h"

#define LEAST_BYTES_PER_JOB ((size_t)256 << 10)

struct worker
{
  struct arena arena;
  struct builder builder;
  struct line_table table;
  bool found_damage;
};

/* A table whose header has been read, and is kept for its other sequences.  */
struct open_table
{
  struct line_table table;
  source_paths files; /* With room for all, so that they never move.  */
  const char *fault;
};

struct line_index
{
  struct line_index_request request;
  struct dwarf_file lines; /* Has no units.  */
  struct worker *decoder; /* Lends its builder and automaton to each table.  */
  VECTOR (struct open_table) tables;
  struct id_map opened; /* A table's offset to its index in TABLES.  */

  bool has_units; /* What follows has been fetched.  */
  struct dwarf_file file, supplement;
  struct dwarf_unit unit;
  bool has_bad_roots;
  struct id_map owners; /* A table's offset to the first unit that names it. */
};

struct outlining
{
  const struct dwarf_file *file;
  struct debug_unit *units;
  struct worker *workers[PARALLEL_MOST_JOBS];
};

static struct worker *
worker_new (void)
{
  struct worker *worker = XCNEW (struct worker);
  worker->table.builder = &worker->builder;
  worker->table.arena = &worker->arena;
  return worker;
}

/* Its arena is left to the caller.  */
static void
worker_free (struct worker *worker)
{
  builder_free (&worker->builder);
  line_table_free (&worker->table);
  free (worker);
}

/* Tables follow one another, with perhaps some zeros between.  */
static void
list_tables (struct dwarf_sections sections, struct debug_info *debug)
{
  struct cursor in = cursor_at (sections.line, 0, sections.big_endian);
  while (!cursor_at_end (&in))
    {
      uint64_t offset = sections.line.size - cursor_left (&in);
      uint8_t offset_bytes;
      struct cursor table = dwarf_take_unit (&in, &offset_bytes);
      if (table.failed || !cursor_at_end (&table))
        VECTOR_APPEND (&debug->units, (struct debug_unit){
                                          .lines_offset = offset,
                                          .is_outline = true,
                                      });
    }
}

static void
outline_table (void *context, unsigned number, size_t task)
{
  struct outlining *outlining = context;
  struct worker *worker = outlining->workers[number];
  struct debug_unit *unit = &outlining->units[task];
  if (line_table_open_alone (&worker->table, outlining->file,
                             unit->lines_offset)
      || !line_table_outline (&worker->table))
    worker->found_damage = true;
  builder_finish (&worker->builder, &worker->arena, unit);
}

/* Do the request's errand too, and return false if any table is damaged.  */
static bool
outline_tables (const struct line_index *index, struct debug_info *debug)
{
  struct outlining outlining
      = { .file = &index->lines, .units = debug->units.items };
  unsigned jobs = parallel_jobs_for (
      min_u64 (index->request.jobs, PARALLEL_MOST_JOBS),
      index->lines.sections.line.size, LEAST_BYTES_PER_JOB);
  for (unsigned i = 0; i < jobs; i++)
    outlining.workers[i] = worker_new ();
  parallel_run_beside (jobs, debug->units.count, outline_table, &outlining,
                       index->request.beside);
  bool is_sound = true;
  for (unsigned i = 0; i < jobs; i++)
    {
      is_sound &= !outlining.workers[i]->found_damage;
      VECTOR_APPEND (&debug->arenas, outlining.workers[i]->arena);
      worker_free (outlining.workers[i]);
    }
  return is_sound;
}

struct line_index *
line_index_new (const struct line_index_request *request,
                struct debug_info *debug)
{
  struct line_index *index = XCNEW (struct line_index);
  index->request = *request;
  index->decoder = worker_new ();
  dwarf_file_open (&index->lines, request->sections, NULL);
  list_tables (request->sections, debug);
  bool is_sound = outline_tables (index, debug);
  if (is_sound && debug->units.count > 0)
    return index;
  line_index_free (index);
  free (debug->units.items);
  memset (&debug->units, 0, sizeof debug->units);
  return NULL;
}

static void
fetch_units (struct line_index *index)
{
  struct dwarf_sections sections, supplement;
  index->has_units = true;
  index->request.fetch_units (index->request.context, &sections, &supplement);
  dwarf_file_open (&index->supplement, supplement, NULL);
  dwarf_file_open (&index->file, sections, &index->supplement);
  struct dwarf_root *roots = dwarf_read_roots (&index->file);
  for (size_t i = 0; i < index->file.unit_offsets.count; i++)
    if (roots[i].has_code)
      id_map_intern (&index->owners, roots[i].lines_offset, 0, i);
    else if (roots[i].fault)
      index->has_bad_roots = true;
  free (roots);
}

/* Open the first unit that names the table at OFFSET, if there is one.  */
static bool
open_owner (struct line_index *index, uint64_t offset)
{
  if (!index->has_units)
    fetch_units (index);
  uint32_t owner = id_map_find (&index->owners, offset, 0);
  return owner != NO_ID
         && !dwarf_unit_open_root (&index->unit, &index->file,
                                   index->file.unit_offsets.items[owner]);
}

static void
make_room_for_files (struct open_table *open)
{
  /* One more may stand for those that are unknown.  */
  size_t most = open->fault ? 0 : open->table.files.count + 1;
  open->files = (source_paths){
    arena_alloc (open->table.arena, most * sizeof *open->files.items), 0, most
  };
}

static void
open_with_owner (struct line_index *index, struct open_table *open)
{
  open->fault = line_table_open (&open->table, &index->unit);
  make_room_for_files (open);
}

/* Once the units are at hand, finding out whether an old table needs its own
   is not worth a second run.  */
static struct open_table *
open_table (struct line_index *index, uint64_t offset)
{
  uint32_t id = id_map_intern (&index->opened, offset, 0, index->tables.count);
  if (id < index->tables.count)
    return &index->tables.items[id];
  VECTOR_APPEND (
      &index->tables,
      (struct open_table){ .table = { .builder = &index->decoder->builder,
                                      .arena = &index->decoder->arena } });
  struct open_table *open = &VECTOR_LAST (&index->tables);
  open->fault = line_table_open_alone (&open->table, &index->lines, offset);
  if (open->fault)
    return open;
  if (index->has_units && open->table.version < 5
      && open_owner (index, offset))
    open_with_owner (index, open);
  else
    {
      open->fault = line_table_read_paths (&open->table);
      make_room_for_files (open);
    }
  return open;
}

/* Leave the rows in the decoder's builder.  */
static void
run_sequence (struct worker *decoder, struct open_table *open,
              const struct line_sequence *outline)
{
  builder_reset (&decoder->builder);
  if (open->fault)
    return;
  decoder->builder.files = open->files;
  open->table.automaton = decoder->table.automaton;
  line_table_run_one (&open->table, outline);
  decoder->table.automaton = open->table.automaton;
  open->table.automaton = NULL;
  open->files = decoder->builder.files;
  decoder->builder.files = (source_paths){ 0 };
}

/* Whether the unit is needed shows only as the rows name their files.  */
const char *
line_index_decode (struct line_index *index, uint64_t offset,
                   const struct line_sequence *outline,
                   struct sequence_rows *rows)
{
  struct worker *decoder = index->decoder;
  struct open_table *open = open_table (index, offset);
  run_sequence (decoder, open, outline);
  if (!open->fault && open->table.lacks_unit && open_owner (index, offset))
    {
      open_with_owner (index, open);
      run_sequence (decoder, open, outline);
    }
  const char *fault = open->fault;
  if (!fault && open->table.lacks_unit && index->has_bad_roots)
    fault = "the unit that names its folder is damaged";
  if (!dwarf_spend (&index->lines, 0)
      || (index->has_units && !dwarf_spend (&index->file, 0)))
    fault = open->fault = DWARF_OVERSPENT;
  if (fault)
    builder_reset (&decoder->builder);
  *rows = (struct sequence_rows){
    ARENA_COPY_VECTOR (&decoder->arena, &decoder->builder.rows),
    open->files.items, (uint32_t)decoder->builder.rows.count
  };
  return fault;
}

void
line_index_free (struct line_index *index)
{
  if (!index)
    return;
  for (size_t i = 0; i < index->tables.count; i++)
    line_table_free (&index->tables.items[i].table);
  free (index->tables.items);
  id_map_free (&index->opened);
  arena_free (&index->decoder->arena);
  worker_free (index->decoder);
  dwarf_file_close (&index->lines);
  dwarf_file_close (&index->file);
  dwarf_file_close (&index->supplement);
  dwarf_unit_close (&index->unit);
  id_map_free (&index->owners);
  free (index);
}
