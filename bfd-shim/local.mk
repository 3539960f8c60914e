noinst_LIBRARIES += bfd-shim/libshim.a
bfd_shim_libshim_a_SOURCES = \
  bfd-shim/builder.c bfd-shim/builder.h \
  bfd-shim/call_frames.c bfd-shim/call_frames.h \
  bfd-shim/coff.c bfd-shim/coff.h \
  bfd-shim/companions.c bfd-shim/companions.h \
  bfd-shim/debug_data.h \
  bfd-shim/debug_file.c bfd-shim/debug_file.h \
  bfd-shim/debug_info.c bfd-shim/debug_info.h \
  bfd-shim/debug_paths.c bfd-shim/debug_paths.h \
  bfd-shim/demangle.c \
  bfd-shim/dwarf/abbrevs.c bfd-shim/dwarf/abbrevs.h \
  bfd-shim/dwarf/constants.h \
  bfd-shim/dwarf/dwarf.c bfd-shim/dwarf/dwarf.h \
  bfd-shim/dwarf/extents.c bfd-shim/dwarf/extents.h \
  bfd-shim/dwarf/forms.c bfd-shim/dwarf/forms.h \
  bfd-shim/dwarf/line_automaton.c bfd-shim/dwarf/line_automaton.h \
  bfd-shim/dwarf/line_header.c \
  bfd-shim/dwarf/line_index.c bfd-shim/dwarf/line_index.h \
  bfd-shim/dwarf/line_program.c \
  bfd-shim/dwarf/lines.h \
  bfd-shim/dwarf/names.c bfd-shim/dwarf/names.h \
  bfd-shim/dwarf/package.c bfd-shim/dwarf/package.h \
  bfd-shim/dwarf/ranges.c bfd-shim/dwarf/ranges.h \
  bfd-shim/dwarf/roots.c bfd-shim/dwarf/roots.h \
  bfd-shim/dwarf/scopes.c bfd-shim/dwarf/scopes.h \
  bfd-shim/dwarf/sections.h \
  bfd-shim/dwarf/strides.h \
  bfd-shim/dwarf/unit.c bfd-shim/dwarf/unit.h \
  bfd-shim/dwarf_source.c bfd-shim/dwarf_source.h \
  bfd-shim/elf.c bfd-shim/elf.h \
  bfd-shim/frame_rule.c bfd-shim/frame_rule.h \
  bfd-shim/image.c bfd-shim/image.h \
  bfd-shim/image_lookup.c \
  bfd-shim/instructions.c bfd-shim/instructions.h \
  bfd-shim/leftovers.c bfd-shim/leftovers.h \
  bfd-shim/line_map.c bfd-shim/line_map.h \
  bfd-shim/loading.c bfd-shim/loading.h \
  bfd-shim/machines.c bfd-shim/machines.h \
  bfd-shim/nearest_line.c bfd-shim/nearest_line.h \
  bfd-shim/object.c bfd-shim/object.h \
  bfd-shim/packed.c bfd-shim/packed.h \
  bfd-shim/plt.c \
  bfd-shim/plt_code.c bfd-shim/plt_code.h \
  bfd-shim/section_set.c bfd-shim/section_set.h \
  bfd-shim/stabs.c bfd-shim/stabs.h \
  bfd-shim/stabs_check.c \
  bfd-shim/symbols.c
