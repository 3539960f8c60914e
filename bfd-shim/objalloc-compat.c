/* Let a newer libbfd work with an older libiberty.

   libbfd 2.46 passes a null pointer to objalloc_free whenever it discards a
   bfd.  The libiberty of binutils 2.40 dereferences it.  Where configure
   sees that crash, it links this file with --wrap=objalloc_free.  */

struct objalloc;

/* The linker dictates these names.  */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __real_objalloc_free (struct objalloc *pool);
void __wrap_objalloc_free (struct objalloc *pool);
/* NOLINTEND(bugprone-reserved-identifier) */

void
__wrap_objalloc_free (struct objalloc *pool)
{
  if (pool)
    __real_objalloc_free (pool);
}
