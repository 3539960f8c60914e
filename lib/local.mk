# The files of lib/.
