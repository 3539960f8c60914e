/* Decode functions, and find the line and the cost of each instruction.  */

#include "gprof2/report/terminal/assembly.h"

#include "gprof2/report/terminal/names.h"
#include "lib/sort.h"

#define CALLEE_COLUMNS 60

bool
assembly_open (struct assembly *assembly, const struct document *document,
               const struct folding *folding)
{
  const struct model *model = folding->model;
  *assembly
      = (struct assembly){ .folding = folding,
                           .demangling = document->subject.labels.style };
  code_reader_open (&assembly->reader, model->code);
  return (assembly->reader.decoder
          && decoder_has_text (assembly->reader.decoder))
         || error_set (document->error,
                       "%s: the libopcodes in this gprof2 cannot disassemble "
                       "its machine; leave out --asm, or build gprof2 with a "
                       "libopcodes for that target",
                       model->code->image->path);
}

/* A file that the model does not know has no line to stand under.  */
static void
load_part (struct assembly *assembly, const struct model_function *part)
{
  const struct folding *folding = assembly->folding;
  struct code_reader *reader = &assembly->reader;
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
                  : 0 });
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
             uint64_t target)
{
  const struct code *code = assembly->reader.code;
  uint32_t callee = target ? functions_at (code->functions, target) : NO_ID;
  if (callee == NO_ID)
    return "";
  const char *raw = code->functions->list.items[callee].symbol->name;
  char *demangled
      = assembly->demangling == NO_DEMANGLING
            ? NULL
            : image_demangle (code->image, raw, assembly->demangling);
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
  const char *text = decoder_text (assembly->reader.decoder, at.address);
  struct shown_instruction shown
      = { .text = SCREEN_FORMAT (screen, "%" PRIx64 ": %s%s", at.address,
                                 screen_clean (screen, text ? text : "(bad)"),
                                 callee_text (assembly, screen, at.target)) };
  size_t spots
      = COUNT_UPTO (model->spots.items, model->spots.count, at.address);
  if (spots > 0 && model->spots.items[spots - 1].address == at.address)
    shown.total = shown.self = model->spots.items[spots - 1].self;
  for (size_t i
       = COUNT_UPTO (model->calls.items, model->calls.count, at.address);
       i-- > 0 && model->calls.items[i].address == at.address;)
    {
      shown.calls += model->calls.items[i].count;
      amount_add (&shown.total, model->calls.items[i].total);
    }
  return shown;
}

void
assembly_close (struct assembly *assembly)
{
  code_reader_close (&assembly->reader);
  free (assembly->instructions.items);
}
