/* The command line of a helper that is asked about one program.  */

#ifndef TESTSUITE_ORACLE_ARGUMENT_H
#define TESTSUITE_ORACLE_ARGUMENT_H

#include "bfd-shim/image.h"

#include <stdio.h>

/* Open the program that ARGV names, or exit.  */
static inline struct image *
open_argument (int argc, char **argv)
{
  struct error error = { 0 };
  struct image *image = argc == 2 ? image_open (argv[1], NULL, &error) : NULL;
  if (image)
    return image;
  fprintf (stderr, "%s\n", argc == 2 ? error.message : "name one program");
  exit (EXIT_FAILURE);
}

#endif
