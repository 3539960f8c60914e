# The files of testsuite/.
