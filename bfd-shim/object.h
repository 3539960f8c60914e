/* One file opened through BFD.  Private to bfd-shim.  */

#ifndef BFD_SHIM_OBJECT_H
#define BFD_SHIM_OBJECT_H

#include "bfd-shim/elf.h"
#include "bfd-shim/image.h"
#include "bfd-shim/packed.h"
#include "lib/file.h"

#include <bfd.h>

/* Zeroed when closed.  */
struct object
{
  bfd *bfd;
  char *path;
  struct file file;
  struct bytes *borrowed; /* What BFD reads in place of a file, or NULL.  */
  struct elf elf;         /* Zeroed unless the file is ELF.  */
  asymbol **symbols;      /* NULL until object_read_symbols.  */
  size_t symbol_count;
  VECTOR (void *) buffers;         /* Owned copies of section contents...  */
  VECTOR (struct packed) unpacked; /* ...and those that were compressed.  */
};

struct image_files
{
  bool has_symbols; /* They have been read.  */
  struct object program;
  struct object debug; /* Open only if there is a separate debug file.  */
  struct arena names;  /* Of made-up symbols.  */
  asymbol *stubs;
};

bool object_open (struct object *object, const char *path,
                  struct error *error);

/* The same, where a file that cannot be used counts as none.  */
bool object_try_open (struct object *object, const char *path);

/* Open BYTES, which must outlive OBJECT, and call them PATH.  */
bool object_open_bytes (struct object *object, const char *path,
                        struct bytes bytes);

void object_close (struct object *object);

bool object_read_symbols (struct object *object, struct error *error);

/* The contents of SECTION, decompressed, for as long as OBJECT is open.
   Empty if SECTION is NULL or cannot be read.  */
struct bytes object_contents (struct object *object, asection *section);

/* The same for the section called NAME.  */
struct bytes object_named_contents (struct object *object, const char *name);

/* SECTION, which may be NULL, still compressed if it is so in the file.  The
   result borrows OBJECT; release it with packed_free.  */
struct packed object_packed (struct object *object, asection *section);

/* Empty if it has none.  */
struct bytes object_build_id (const struct object *object);

/* Whether its sections may need its symbols, to be relocated.  */
bool object_is_relocatable (const struct object *object);

/* The section .debug_NAME or its older, compressed form; or NULL.  */
asection *object_debug_section (const struct object *object, const char *name);

/* VALUE without the sign extension that some back ends apply.  */
static inline uint64_t
image_address (const struct image *image, bfd_vma value)
{
  return image->address_bytes < 8 ? (uint32_t)value : value;
}

/* Add a symbol for each PLT entry to IMAGE's dynamic table.  DYNAMIC holds
   BFD's COUNT dynamic symbols.  */
void plt_add_stubs (struct image *image, asymbol **dynamic, long count);

#endif
