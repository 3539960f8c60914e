"""Input that few users have, and the limits on profiles."""

import json

from fixtures.compiled import Compiled
from fixtures.small import CALLS, SAMPLES, SECONDS, SmallCase
from support import gmon, tools
from support.case import Case


class Profiles(SmallCase):
    def test_blocks_of_version_0(self):
        address = self.program["hot"].at(1)
        self.write("gmon.out", gmon.LITTLE_64.pack("4sI12xBI", b"gmon", 0, gmon.BLOCKS_TAG, 1)
                   + b"unit\0" + gmon.LITTLE_64.pack("PP", 7, address) + b"file\0name\0line")
        self.gprof("-s prog")
        self.assertEqual(gmon.read_tagged((self.dir / "gmon.sum").read_bytes()),
                         [gmon.Blocks({address: 7})])

    def test_library_profile_cut_anywhere(self):
        whole = gmon.ld_profile([gmon.Histogram(0, 8, [1, 2]), gmon.Arc(0, 4, 1)])
        for size in range(21, len(whole), 3):
            with self.subTest(size):
                self.write("cut", whole[:size])
                self.assert_refused("prog cut", "cut: ")

    def test_format_other_than_the_one_named(self):
        self.write("old", gmon.old_bsd(self.records))
        self.assert_refused("-O magic prog old", "old: .*leave out -O")
        self.assert_refused("-O 4.4bsd prog old", "old: .*leave out -O")
        self.assert_refused("-O bsd prog", "gmon.out: .*leave out -O")

    def test_shift_found_from_samples_alone(self):
        self.write("gmon.out", gmon.tagged(gmon.shifted(self.records[:1], 0x7F0000000000)))
        self.assertEqual(self.gprof("-bp prog").flat.seconds, SECONDS)

    def test_blocks_are_shifted_too(self):
        bias, address = 0x7F0000000000, self.program["hot"].at(1)
        self.write("near", gmon.tagged([*self.records, gmon.Blocks({address: 77})]))
        self.write("far", gmon.tagged([*gmon.shifted(self.records, bias),
                                       gmon.Blocks({address + bias: 77})]))
        expected = self.gprof("-l -C prog near").stdout
        self.assertIn("77", expected)
        self.assertEqual(self.gprof("-l -C prog far").stdout, expected)

    def test_limit_on_a_summed_count(self):
        self.write("huge", gmon.bsd44(self.program.records(SAMPLES, dict.fromkeys(CALLS, 2**48))))
        self.assert_refused("-s prog huge", r"2\^48")
        self.assertFalse((self.dir / "gmon.sum").exists())

    def test_limit_on_dimensions(self):
        records = [self.program.histogram(SAMPLES, dimension=f"d{n}") for n in range(65)]
        self.write("most", gmon.tagged(records[:64]))
        self.write("more", gmon.tagged(records))
        self.assertEqual(len(json.loads(self.gprof("--report=json prog most").stdout)
                             ["dimensions"]), 64)
        self.assert_refused("--report=json prog more", "more: .*limit of 64")


class OptionFiles(SmallCase):
    def test_utf_16(self):
        self.write("table", "1000 T main\n".encode("utf-16"))
        self.assert_refused("-S table prog", "table: .*UTF-16")

    def test_link_map_with_precise_functions(self):
        self.write("map", "a.o:0 T main\nb.o:0 T hot\nb.o:0 T warm\n")
        self.assertEqual(self.gprof("--precise -R map prog").stdout.split()[:2], ["a.o", "b.o"])


class Programs(Case):
    def test_debug_file_of_another_build(self):
        Compiled(self.dir, "gcc -g -Wl,--build-id", "sites.c").write_even_profile()
        tools.compile_program(self.dir, "gcc -g -Wl,--build-id", "discarded.c", output="other")
        self.assert_refused("--debug-file=other prog", "other: .*another build")

    def test_moved_and_missing_dwo_files(self):
        Compiled(self.dir, f"gcc -O2 -g -gsplit-dwarf -fdebug-prefix-map={self.dir}=/moved",
                 "calls.c", "other.c").write_even_profile()
        self.assertIn("scramble", self.gprof("--report=json prog").stdout)
        for split in self.dir.glob("*.dwo"):
            split.unlink()
        result = self.gprof("--report=json prog")
        self.assertNotIn('"scramble"', result.stdout)
        self.assert_mentions(result.stderr, r"2 of its \.dwo files")
