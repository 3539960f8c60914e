"""What the Python tests share.

case        the base class: a scratch folder, and running gprof2 in it
gmon        writing and reading profiles
perf        writing perf's recordings
report      parsing the flat profile and the call graph
tools       compilers and binutils
program     x86 programs whose every address is known
rust        mangling as rustc does
graphs      random call graphs and profiles
transcript  commands with their expected output
tap         the adapter between unittest and "make check"
"""
