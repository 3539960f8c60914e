/* Decode instructions, through libopcodes where their length varies freely. */

#include "bfd-shim/instructions.h"

#include "bfd-shim/machines.h"
#include "bfd-shim/object.h"
#include "lib/text.h"

#include <dis-asm.h>
#include <stdarg.h>

struct decoder
{
  const struct image *image;
  machine_decoder *decode;        /* NULL where libopcodes gives lengths.  */
  disassembler_ftype disassemble; /* NULL if libopcodes lacks the machine.  */
  disassemble_info info;
  bool wants_text;
  char_vector text;
};

static void
append (struct decoder *decoder, const char *format, va_list arguments)
{
  char *piece = text_vformat (format, arguments);
  VECTOR_EXTEND (&decoder->text, piece, strlen (piece));
  free (piece);
}

static int
print_plain (void *stream, const char *format, ...)
{
  struct decoder *decoder = stream;
  va_list arguments;
  va_start (arguments, format);
  if (decoder->wants_text)
    append (decoder, format, arguments);
  va_end (arguments);
  return 0;
}

static int
print_styled (void *stream, enum disassembler_style style, const char *format,
              ...)
{
  struct decoder *decoder = stream;
  va_list arguments;
  va_start (arguments, format);
  if (decoder->wants_text)
    append (decoder, format, arguments);
  va_end (arguments);
  (void)style;
  return 0;
}

static void
print_address (bfd_vma address, disassemble_info *info)
{
  print_plain (info->stream, "0x%" PRIx64, (uint64_t)address);
}

struct decoder *
decoder_new (const struct image *image)
{
  bfd *program = image->files->program.bfd;
  struct decoder *decoder = XCNEW (struct decoder);
  decoder->image = image;
  decoder->decode = machine_decoder_for (image->machine);
  disassemble_info *info = &decoder->info;
  init_disassemble_info (info, decoder, print_plain, print_styled);
  info->arch = bfd_get_arch (program);
  info->mach = bfd_get_mach (program);
  info->endian = info->endian_code
      = image->big_endian ? BFD_ENDIAN_BIG : BFD_ENDIAN_LITTLE;
  info->print_address_func = print_address;
  decoder->disassemble
      = disassembler (info->arch, image->big_endian, info->mach, program);
  disassemble_init_for_target (info);
  if (decoder->decode || decoder->disassemble)
    return decoder;
  decoder_free (decoder);
  return NULL;
}

/* Return the instruction's length, or zero.  */
static size_t
disassemble (struct decoder *decoder, uint64_t address, struct bytes code)
{
  decoder->info.buffer = (bfd_byte *)code.data;
  decoder->info.buffer_length = code.size;
  decoder->info.buffer_vma = address;
  int length = decoder->disassemble (address, &decoder->info);
  return length > 0 && (size_t)length <= code.size ? (size_t)length : 0;
}

struct instruction
decoder_read (struct decoder *decoder, uint64_t address, bool thumb)
{
  const struct image *image = decoder->image;
  struct machine_code code
      = { image_code_at (image, address), address, image->address_bytes,
          image->big_endian, thumb };
  struct instruction instruction = { 0 };
  if (code.bytes.size == 0)
    return instruction;
  if (decoder->decode)
    instruction = decoder->decode (&code);
  else
    {
      code.bytes.size = instruction.length
          = (uint8_t)disassemble (decoder, address, code.bytes);
      if (image->machine == MACHINE_X86)
        instruction = machine_classify_x86 (&code);
    }
  instruction.target = image_address (image, instruction.target);
  return instruction;
}

bool
decoder_has_text (const struct decoder *decoder)
{
  return decoder->disassemble != NULL;
}

const char *
decoder_text (struct decoder *decoder, uint64_t address)
{
  struct bytes code = image_code_at (decoder->image, address);
  if (!decoder->disassemble || code.size == 0)
    return NULL;
  decoder->text.count = 0;
  decoder->wants_text = true;
  size_t length = disassemble (decoder, address, code);
  decoder->wants_text = false;
  VECTOR_APPEND (&decoder->text, '\0');
  return length > 0 ? decoder->text.items : NULL;
}

void
decoder_free (struct decoder *decoder)
{
  if (!decoder)
    return;
  disassemble_free_target (&decoder->info);
  free (decoder->text.items);
  free (decoder);
}
