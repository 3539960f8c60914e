/* A program file: its target, its code and its symbols.  */

#ifndef BFD_SHIM_IMAGE_H
#define BFD_SHIM_IMAGE_H

#include "lib/diagnostics.h"

enum container
{
  CONTAINER_OTHER,
  CONTAINER_ELF,
  CONTAINER_COFF,
  CONTAINER_AOUT
};

enum machine
{
  MACHINE_OTHER,
  MACHINE_AARCH64,
  MACHINE_ALPHA,
  MACHINE_ARM,
  MACHINE_MIPS,
  MACHINE_POWERPC,
  MACHINE_RISCV,
  MACHINE_S390,
  MACHINE_SH,
  MACHINE_VAX,
  MACHINE_X86
};

struct section
{
  uint64_t address, size;
  const char *name;
  struct bytes contents; /* Empty if the file holds none.  */
};

struct symbol
{
  uint64_t address;
  uint64_t size; /* Zero if unknown.  */
  const char *name;
  char nm_class; /* The letter that nm prints.  */
  /* PowerPC ELFv2: how many bytes the calls from its own file skip.  */
  uint8_t local_entry;
  bool is_local : 1;
  bool is_weak : 1;
  bool is_function : 1;
  bool is_data : 1;
  bool is_hidden : 1;
  bool is_thumb : 1;
  bool is_stub : 1;        /* Made up for a PLT entry.  */
  bool has_descriptor : 1; /* Made up: a dot, and a descriptor's name.  */
  bool in_code : 1;
  bool in_text : 1; /* In the section named .text.  */
};

/* The symbols that are in code or weak, in the file's order.  */
struct symbol_table
{
  VECTOR (struct symbol) symbols;
  struct bytes strings; /* The table that holds their names, if known.  */
  /* Sorted, and only in a table without sections: where other things start. */
  VECTOR (uint64_t) other_addresses;
};

/* Where the loader puts the address of something in a shared library.  */
struct import_slot
{
  uint64_t address;
  const char *name;
  bool is_for_stub; /* No other code reads it.  */
};

/* Where it puts one of the program's own, as for Rust's calls between crates.
 */
struct own_slot
{
  uint64_t address, target;
};

struct image
{
  const char *path;
  int64_t modified; /* In seconds since the epoch.  */
  enum container container;
  enum machine machine;
  unsigned address_bytes;
  bool big_endian;
  char leading_char;  /* What the compiler puts before C names, or 0.  */
  bool types_symbols; /* Whether the format can mark a function.  */

  VECTOR (struct section) code; /* Sorted by address.  */
  const struct section *text;   /* The one named .text, or NULL.  */
  uint64_t base;                /* The lowest loaded address.  */
  uint64_t etext;               /* The symbol of that name, or zero.  */
  uint64_t sampled_start; /* Where the start-up code of -pg samples from...  */
  bool has_sampled_start; /* ...if a symbol says so.  */
  bool has_gmon_start;    /* That start-up code is glibc's.  */
  uint64_t entry;
  const char *missing_debug_file; /* One that was named in vain, or NULL.  */
  /* Its debug file is .gnu_debugdata, which has only the functions that are
     not exported.  */
  bool has_embedded_symbols;
  VECTOR (struct import_slot) slots;
  VECTOR (struct own_slot) own_slots;

  struct symbol_table own;      /* Empty in a stripped file.  */
  struct symbol_table separate; /* From the separate debug file.  */
  struct symbol_table dynamic;  /* PLT stubs, and exports if stripped.  */

  struct image_files *files; /* Private to bfd-shim.  */
};

/* Open the program at PATH.  If it lacks debug data, look for a separate
   file by build-id and debuglink; DEBUG_PATH, unless NULL, names that file.
   Return NULL on failure.  Both paths must outlive the image.  */
struct image *image_open (const char *path, const char *debug_path,
                          struct error *error);

/* The same in two steps, so that the second can be taken beside other work.
   Until then, the image lacks its symbol tables, slots, entry, etext and the
   fields on start-up code.  Reading the symbols again does nothing.  */
struct image *image_open_bare (const char *path, const char *debug_path,
                               struct error *error);
bool image_read_symbols (struct image *image, struct error *error);

void image_close (struct image *image);

/* The code section that holds ADDRESS, or NULL.  */
const struct section *image_section_at (const struct image *image,
                                        uint64_t address);

/* The bytes from ADDRESS to the end of its code section, if any.  */
struct bytes image_code_at (const struct image *image, uint64_t address);

/* The fuller of the program's own symbols and its debug file's.  */
const struct symbol_table *image_best_symbols (const struct image *image);

/* The demangling style called NAME, or -1 if there is none.  Zero is the
   automatic style.  */
int demangling_style_named (const char *name);

/* STYLE, except that a C++ name of over 1,024 bytes stays mangled.  */
int gnu_leaves_long_names_mangled (int style);

/* NAME as its source spells it, which the caller frees; or NULL if it is
   not mangled.  IMAGE may be NULL.  Any thread may call this.  */
char *image_demangle (const struct image *image, const char *name, int style);

#endif
