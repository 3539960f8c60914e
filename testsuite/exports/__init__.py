"""The tests of the JSON, callgrind, pprof, dot and HTML reports."""
