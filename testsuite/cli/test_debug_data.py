"""Debug data is found wherever it is kept, and damage to it stays local."""

import re
import shutil
import struct

from fixtures.compiled import Compiled
from support import gmon, tools
from support.case import Case
from support.program import Function, Program

REPORTS = ("-b", "-b -l", "-b -l --precise")


class SeparateFiles(Case):
    def setUp(self):
        super().setUp()
        Compiled(self.dir, "gcc -O1 -g -Wl,--build-id", "calls.c", "other.c").write_even_profile()
        self.whole = self.reports("prog")
        self.assertIn("scramble (shared.h:", self.whole[1])
        self.tool("objcopy --only-keep-debug prog prog.debug")

    def reports(self, arguments):
        return [self.gprof(f"{report} {arguments}").stdout for report in REPORTS]

    def assert_whole(self, arguments="prog"):
        for whole, found in zip(self.whole, self.reports(arguments)):
            self.assertEqual(whole, found)

    def move(self, name, destination):
        (self.dir / destination).parent.mkdir(parents=True, exist_ok=True)
        (self.dir / name).rename(self.dir / destination)

    def test_debuglink(self):
        self.tool("objcopy --strip-debug --add-gnu-debuglink=prog.debug prog")
        self.assert_whole()

    def test_debuglink_of_a_fully_stripped_program(self):
        self.tool("objcopy --strip-all --add-gnu-debuglink=prog.debug prog")
        self.assert_whole()

    def test_debuglink_in_a_debug_folder_beside_the_program(self):
        self.tool("objcopy --strip-all --add-gnu-debuglink=prog.debug prog")
        self.move("prog", "bin/prog")
        self.move("prog.debug", "bin/.debug/prog.debug")
        self.assert_whole("bin/prog")

    def test_debuglink_with_a_wrong_checksum_is_not_followed(self):
        self.tool("objcopy --strip-all --add-gnu-debuglink=prog.debug prog")
        self.write("prog.debug", (self.dir / "prog.debug").read_bytes() + b"changed")
        self.assert_refused("prog", "prog", "symbols")

    def test_build_id(self):
        identifier = re.search(r"Build ID: (\w+)", self.tool("readelf -n prog"))[1]
        self.tool("strip prog")
        self.move("prog.debug", f".build-id/{identifier[:2]}/{identifier[2:]}.debug")
        self.assert_whole()

    def test_debug_file_option(self):
        self.tool("strip prog")
        self.move("prog.debug", "elsewhere/symbols")
        self.assert_whole("--debug-file=elsewhere/symbols prog")

    def test_debug_file_option_with_the_unstripped_program(self):
        self.tool("strip -o bare prog")
        self.assert_whole("--debug-file=prog bare")

    def assert_whole_after_dwz(self):
        """Plain -l can change, as in GNU gprof: the shared unit states no language."""
        functions, lines, precise = self.reports("prog")
        self.assertEqual((functions, precise), (self.whole[0], self.whole[2]))
        self.assertIn("scramble (shared.h:", lines)

    def share_with_dwz(self, name):
        shutil.copy(self.dir / name, self.dir / "twin")
        self.tool(f"dwz -m common.debug {name} twin")
        self.assertIn(".gnu_debugaltlink", self.tool(f"readelf -SW {name}"))

    def test_dwz(self):
        self.share_with_dwz("prog")
        self.assert_whole_after_dwz()

    def test_dwz_named_by_an_absolute_path(self):
        shutil.copy(self.dir / "prog", self.dir / "twin")
        self.tool(["dwz", "-m", self.dir / "common.debug", "prog", "twin"])
        result = self.gprof(["-b", "-p", "-l", self.dir / "prog"])
        self.assertIn("scramble (shared.h:", result.stdout)
        self.assertNotIn("dwz", result.stderr)

    def test_dwz_behind_a_debuglink(self):
        self.share_with_dwz("prog.debug")
        self.tool("objcopy --strip-all --add-gnu-debuglink=prog.debug prog")
        self.assert_whole_after_dwz()

    def test_missing_dwz_file_keeps_the_functions(self):
        before = self.gprof("-b -p prog").flat
        self.share_with_dwz("prog")
        (self.dir / "common.debug").unlink()
        self.assertEqual(self.gprof("-b -p prog").flat, before)
        self.assertAlmostEqual(self.gprof("-b -p -l prog").flat.total, before.total, delta=0.011)

    def test_a_program_without_symbols_gets_no_note_on_its_debug_data(self):
        self.share_with_dwz("prog")
        (self.dir / "common.debug").unlink()
        self.assertIn("dwz", self.gprof("-b -l prog").stderr)
        self.tool("objcopy --strip-all --keep-section=.debug_* "
                  "--keep-section=.gnu_debugaltlink prog")
        self.assertNotIn("note", self.assert_refused("-b -l prog", "has no symbols").stderr)

    def check_compressed(self, method):
        if method not in self.tool("objcopy --help"):
            self.skipTest(f"objcopy has no {method}")
        self.tool(f"objcopy --compress-debug-sections={method} prog packed")
        self.assertLess((self.dir / "packed").stat().st_size, (self.dir / "prog").stat().st_size)
        self.assert_whole("packed")

    def test_zlib_sections(self):
        self.check_compressed("zlib-gabi")

    def test_zdebug_sections(self):
        self.check_compressed("zlib-gnu")

    def test_zstd_sections(self):
        self.check_compressed("zstd")


class Damage(Case):
    """The second of three units is damaged."""

    def build(self, debug="dwarf4"):
        program = Program([*(Function(name, file=f"{name}.c") for name in "abc"),
                           Function("last", file="c.c")], debug)
        self.write("gmon.out", program.build(self.dir).profile({"a": 100, "b": 200, "c": 300}))

    def section(self, name):
        self.tool(f"objcopy --dump-section {name}=section.bin prog unused")
        return (self.dir / "section.bin").read_bytes()

    def write_patched(self, section, offset, replacement):
        image = bytearray((self.dir / "prog").read_bytes())
        start = image.index(section) + offset
        image[start:start + len(replacement)] = replacement
        self.write("damaged", image)

    def check(self, name, offset, replacement):
        self.build()
        section = self.section(name)
        self.write_patched(section, 4 + struct.unpack_from("<I", section)[0] + offset, replacement)
        for options in ("", "--precise"):
            result = self.gprof(f"-b -l {options} damaged")
            self.assertEqual(result.flat.line_seconds, {("a", 2): 1, ("b", None): 2, ("c", 2): 3})
            self.assertRegex(result.stderr, r"\A.*damaged.*\n\Z")

    def test_line_table_version(self):
        self.check(".debug_line", 4, b"\x63\0")

    def test_line_table_header_length(self):
        self.check(".debug_line", 6, b"\xff\xff\xff\x7f")

    def test_line_range_of_zero(self):
        self.build()
        version, = struct.unpack_from("<H", self.section(".debug_line"), 4)
        self.check(".debug_line", 13 if version < 4 else 14, b"\0")

    def test_unit_version(self):
        self.check(".debug_info", 4, b"\x63\0")

    def test_abbreviation_offset(self):
        self.check(".debug_info", 6, b"\xff\xff\xff\x7f")

    def test_abbreviation_code(self):
        self.check(".debug_info", 11, b"\x63")

    def test_only_lines_in_relative_folders_need_their_unit_whatever_else_ran(self):
        (self.dir / "inc").mkdir()
        self.write("inc/h.h", "int first (int x) { return x + 3; }\n")
        self.write("a.c", '#include "h.h"\nint main (int x, char **v) { return first (x); }\n'
                          '#line 1 "inc/h.h"\nint last (int x) { return x * 3; }\n')
        program = tools.compile_program(self.dir, "gcc -gdwarf-4 -ffunction-sections -Iinc",
                                        str(self.dir / "a.c"))
        self.write_patched(self.section(".debug_info"), 4, b"\x63\0")
        at = {name: symbol.address + 6 for name, symbol in tools.read_symbols(program).items()}
        low = at["first"] // 4 * 4
        for others in [], ["first"], ["last"], ["first", "last"]:
            self.write("gmon.out", gmon.tagged([gmon.histogram(
                low, low + 256, {at[name]: 100 for name in ["main", *others]})]))
            self.assertEqual(self.gprof("-b -p -l --precise damaged").flat.line_seconds,
                             {("main", 2): 1, **{(name, None): 1 for name in others}})

    def test_any_damaged_byte_keeps_every_sample(self):
        for debug, name in (("dwarf5", ".debug_info"), ("dwarf5", ".debug_line"),
                            ("dwarf5", ".debug_abbrev"), ("stabs", ".stab")):
            self.build(debug)
            section = self.section(name)
            for offset in range(len(section) // 3, 2 * len(section) // 3):
                with self.subTest(section=name, offset=offset):
                    self.write_patched(section, offset, bytes([section[offset] ^ 0xFF]))
                    self.assertEqual(self.gprof("-b -l damaged").flat.total, 6)

    def test_stabs_that_lose_their_lines_cause_a_note(self):
        self.build("stabs")
        section = self.section(".stab")
        types = section[4::12]
        source, function = (12 * types.index(kind) for kind in (0x64, 0x24))
        self.assertEqual(self.gprof("-b -l prog").stderr, "")
        for offset, replacement in ((source + 4, b"\x80"), (source, bytes(4)),
                                    (function + 11, b"\x7f"),
                                    (function, bytes(len(section) - function))):
            self.write_patched(section, offset, replacement)
            for options in ("", "--precise"):
                result = self.gprof(f"-b -l {options} damaged")
                self.assertNotIn(("a", 2), result.flat.line_seconds)
                self.assertIn("damaged: damaged debug data", result.stderr)

    def test_stabs_whose_strings_the_linker_dropped(self):
        self.build("stabs")
        self.tool("objcopy --rename-section .stabstr=.other prog")
        self.assert_mentions(self.gprof("-b -l prog").stderr, r"no \.stabstr.*lld")
