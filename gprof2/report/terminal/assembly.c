/* Decode functions, and find the line and the cost of each instruction.  */

#include "gprof2/report/terminal/assembly.h"

#include "gprof2/model/totals.h"
#include "gprof2/report/terminal/names.h"
#include "lib/sort.h"

#define CALLEE_COLUMNS 60

/* An indirect call has several callees, which may be on one stack.  */
static void
total_sites (struct assembly *assembly)
{
  const struct model *model = assembly->folding->model;
  const struct model_call *calls = model->calls.items;
  assembly->sites = ids_in_order (model->calls.count);
  for (size_t i = 1; i < model->calls.count; i++)
    if (calls[i].frame == calls[i - 1].frame
        && calls[i].address == calls[i - 1].address)
      assembly->sites[i] = assembly->sites[i - 1];
  assembly->call_totals = totals_of_calls (
      model, (struct grouping){ assembly->sites, model->calls.count },
      &assembly->arena);
}

static bool
can_show (const struct code_reader *reader)
{
  return reader->decoder && decoder_has_text (reader->decoder);
}

bool
assembly_open (struct assembly *assembly, const struct document *document,
               const struct folding *folding)
{
  const struct model *model = folding->model;
  *assembly
      = (struct assembly){ .folding = folding,
                           .demangling = document->subject.labels.style };
  assembly->readers = XCNEWVEC (struct code_reader, model->modules.count);
  total_sites (assembly);
  bool has_code = false, has_text = false;
  for (size_t i = 0; i < model->modules.count; i++)
    {
      const struct module *module = model->modules.items[i].module;
      if (!module->has_code || !module->image)
        continue;
      code_reader_open (&assembly->readers[i], &module->code);
      has_code = true;
      has_text |= can_show (&assembly->readers[i]);
    }
  return has_text || !has_code
         || error_set (document->error,
                       "%s: the libopcodes in this gprof2 cannot disassemble "
                       "its machine; leave out --asm, or build gprof2 with a "
                       "libopcodes for that target",
                       model->title);
}

/* A file that the model does not know has no line to stand under.  */
static void
load_part (struct assembly *assembly, const struct model_function *part)
{
  const struct folding *folding = assembly->folding;
  struct code_reader *reader = &assembly->readers[part->module];
  if (!can_show (reader))
    return;
  uint64_t end = part->address + part->size;
  struct code_span span = { 0 };
  uint32_t file = NO_ID;
  for (bool more = code_reader_first (reader, part->address, end); more;
       more = code_reader_next (reader, end))
    {
      if (reader->address >= span.high)
        {
          span = code_span_at (reader->code, reader->address, GRAIN_LINE);
          file = folding_file_of_span (folding, span);
        }
      if (file == NO_ID && span.file && span.line)
        continue;
      VECTOR_APPEND (
          &assembly->instructions,
          (struct placed_instruction){
              file == NO_ID ? id_pair (NO_ID, 0) : id_pair (file, span.line),
              reader->address,
              reader->instruction.kind == INSTRUCTION_DIRECT_CALL
                  ? reader->instruction.target
                  : 0,
              part->module, reader->instruction.length });
    }
}

void
assembly_load (struct assembly *assembly, const uint32_t *functions,
               size_t count)
{
  assembly->instructions.count = 0;
  for (size_t i = 0; i < count; i++)
    for (uint32_t part
         = assembly->folding->functions.items[functions[i]].first_part;
         part != NO_ID; part = assembly->folding->next_part[part])
      load_part (assembly, &assembly->folding->model->functions.items[part]);
  SORT_KEYED (&assembly->instructions);
}

static const char *
callee_text (const struct assembly *assembly, struct screen *screen,
             struct placed_instruction at)
{
  const struct code *code = assembly->readers[at.module].code;
  uint32_t callee
      = at.target ? functions_at (code->functions, at.target) : NO_ID;
  if (callee == NO_ID)
    return "";
  const char *raw = code->functions->list.items[callee].symbol->name;
  char *demangled = label_of (code->image, raw, assembly->demangling);
  const char *name = screen_clean (screen, demangled ? demangled : raw);
  free (demangled);
  return SCREEN_FORMAT (screen, " <%s>",
                        name_shorten (screen, name, CALLEE_COLUMNS));
}

struct shown_instruction
assembly_show (struct assembly *assembly, struct screen *screen, size_t index)
{
  const struct model *model = assembly->folding->model;
  struct placed_instruction at = assembly->instructions.items[index];
  const char *text
      = decoder_text (assembly->readers[at.module].decoder, at.address);
  struct shown_instruction shown
      = { .text = SCREEN_FORMAT (screen, "%" PRIx64 ": %s%s", at.address,
                                 screen_clean (screen, text ? text : "(bad)"),
                                 callee_text (assembly, screen, at)) };
  const struct model_module *module = &model->modules.items[at.module];
  const struct model_spot *spots
      = VECTOR_FROM (&model->spots, module->first_spot);
  const struct model_call *calls
      = VECTOR_FROM (&model->calls, module->first_call);
  uint64_t last = at.address + at.length - 1;
  shown.self = amount_new (model, &screen->texts);
  shown.total = amount_new (model, &screen->texts);
  for (size_t i = COUNT_UPTO (spots, module->spot_count, last);
       i-- > 0 && spots[i].address >= at.address;)
    amount_add (model, shown.self, spots[i].self);
  amount_add (model, shown.total, shown.self);
  size_t upto = COUNT_UPTO (calls, module->call_count, last);
  if (upto > 0 && calls[upto - 1].address >= at.address)
    amount_add (model, shown.total,
                amounts_at (assembly->call_totals,
                            assembly->sites[module->first_call + upto - 1]));
  while (upto-- > 0 && calls[upto].address >= at.address)
    shown.calls += calls[upto].count;
  return shown;
}

void
assembly_close (struct assembly *assembly)
{
  for (size_t i = 0;
       assembly->readers && i < assembly->folding->model->modules.count; i++)
    code_reader_close (&assembly->readers[i]);
  free (assembly->readers);
  free (assembly->sites);
  arena_free (&assembly->arena);
  free (assembly->instructions.items);
}
