# The files of bfd-shim/.
