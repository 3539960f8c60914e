# The files of gprof2/.
