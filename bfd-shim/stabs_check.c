/* Find the signs of damage in stabs.  They have no lengths or checksums, and
   each means something only after those before it: one bad source record takes
   the file, and so the lines, from every function after it.  */

#include "bfd-shim/stabs.h"

/* What a linker leaves as the address of a function that it discarded.  */
static bool
is_tombstone (uint32_t address)
{
  return address == 0 || address >= UINT32_MAX - 1;
}

size_t
stabs_count_lost_functions (const struct stabs *stabs,
                            const struct image *image)
{
  const struct stab *function = NULL; /* Until its first line.  */
  bool has_file = false;
  size_t orphans = 0, strays = 0, placed = 0;
  for (size_t i = 0; i < stabs->records.count; i++)
    {
      const struct stab *stab = &stabs->records.items[i];
      if (stab->type == STAB_SOURCE || stab->type == STAB_INCLUDE)
        has_file = stab->text[0] != '\0';
      else if (stab->type == STAB_FUNCTION)
        function = stab->text[0] ? stab : NULL;
      else if (function && !is_tombstone (function->value))
        {
          orphans += !has_file;
          if (has_file && image_section_at (image, function->value))
            placed++;
          else if (has_file)
            strays++;
          function = NULL;
        }
    }
  /* If none is in the code, its addresses are too wide for stabs.  */
  return orphans + (placed > 0 ? strays : 0);
}
