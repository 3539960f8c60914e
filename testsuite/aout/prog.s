# A program of two units, to be read and not run.  It has a static function,
# a cycle, a line in two pieces, and lines from a header.
# The profile fills a multiple of eight bytes, or ld would pad it.

	.include "macros.s"

	.data 0
Lheader:	.long _main, Lend, Larcs - Lheader
	.data 1
Larcs:
	.text

	unit main.c
	function main, F
	line 10
	line_calling 11, fill, 1
	line_calling 12, sort, 1, 2
	line 13

	function fill, f
	line 3, 1
	line 4, 7
	line 5, 30
	line 4, 9
	line 6

	unit sort.c
	function sort, F
	line 20, 3
	line_calling 21, split, 400, 5
	line 22, 1

	function split, f
	line 6, 4
	line_calling 8, compare, 9000, 41
	within swap.h
	line 2, 16
	line 3, 25
	within sort.c
	line_calling 10, sort, 799, 6
	line 11, 2

	function compare, F
	line 30, 12
	line 31, 58
	line 32, 8
	line 33

Lend:
