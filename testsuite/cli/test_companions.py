"""Files that hold part of a program's debug data are found, and checked to be of its build."""

import json
import lzma
import shutil

from fixtures.compiled import Compiled
from support.case import Case

SOURCE = """\
volatile int sink;
struct big { int alpha, beta, gamma; long delta; } global;
static inline void STEP (int k) { sink += k; sink *= k; sink ^= k + 1; }
void other (int);
__attribute__ ((noinline)) static void hidden (int k) { other (k); sink -= k; }
int main (int count, char **words)
{
  for (int i = 0; i < count; i++) STEP (i);
  hidden (count);
  return global.beta;
}
"""
OTHER = """\
extern volatile int sink;
static inline void twist (int k) { sink |= k; sink -= k; }
void other (int k) { for (int i = 0; i < k; i++) twist (i); }
"""
INLINED = ["step", "twist"]


class Companions(Case):
    def compile(self, command, step="step"):
        self.write("one.c", SOURCE)
        self.write("two.c", OTHER)
        self.tool(f"{command} -O2 -pg -DSTEP={step} -c one.c two.c")

    def build(self, command, link="gcc"):
        self.compile(command)
        Compiled(self.dir, link, "one.o", "two.o").write_even_profile()

    def report(self, program="prog"):
        """The inlined functions, and the notes."""
        result = self.gprof(f"--report=json {program} gmon.out")
        names = (entry["name"] for entry in json.loads(result.stdout)["inlined_functions"])
        return sorted(name.partition("(")[0] for name in names), result.stderr

    def assert_complete(self, program="prog"):
        names, notes = self.report(program)
        self.assertEqual(names, INLINED)
        self.assertNotRegex(notes, "dw[ozp]|debug")

    def move_behind_a_link(self, *names):
        (self.dir / "real").mkdir()
        for name in "prog", *names:
            (self.dir / name).rename(self.dir / "real" / name)
        (self.dir / "alias").symlink_to("real/prog")


class SplitUnits(Companions):
    def package(self, tool):
        self.tool(f"{tool} one.dwo two.dwo -o prog.dwp")
        for name in "one.dwo", "two.dwo":
            (self.dir / name).unlink()

    def test_gnu_package(self):
        self.build("gcc -gdwarf-4 -gsplit-dwarf")
        self.package("dwp")
        self.assert_complete()

    def test_standard_package(self):
        self.build("clang -gdwarf-5 -gsplit-dwarf")
        self.package("llvm-dwp")
        self.assert_complete()

    def test_package_behind_a_symbolic_link(self):
        self.build("gcc -gdwarf-4 -gsplit-dwarf")
        self.package("dwp")
        self.move_behind_a_link("prog.dwp")
        self.assert_complete("alias")

    def test_stale_package(self):
        self.build("gcc -gdwarf-4 -gsplit-dwarf")
        self.compile("gcc -gdwarf-4 -gsplit-dwarf", step="renamed")
        self.package("dwp")
        names, notes = self.report()
        self.assertNotIn("renamed", names)
        self.assertIn("prog.dwp is from another build", notes)

    def test_damaged_package_keeps_the_report(self):
        self.build("gcc -gdwarf-4 -gsplit-dwarf")
        self.package("dwp")
        self.tool("objcopy --dump-section .debug_cu_index=index prog.dwp unused")
        index, whole = (self.dir / "index").read_bytes(), (self.dir / "prog.dwp").read_bytes()
        for offset in range(0, len(index), 4):
            at = whole.index(index) + offset
            self.write("prog.dwp", whole[:at] + b"\xff\xff\xff\x7f" + whole[at + 4:])
            self.assertLessEqual(set(self.report()[0]), {*INLINED, "<unknown>"})

    def test_stale_dwo_file(self):
        self.build("gcc -g -gsplit-dwarf")
        shutil.copy(self.dir / "two.dwo", self.dir / "kept")
        self.compile("gcc -g -gsplit-dwarf", step="renamed")
        (self.dir / "kept").rename(self.dir / "two.dwo")
        names, notes = self.report()
        self.assertEqual(names, ["twist"])
        self.assertIn("one.dwo is from another build", notes)

    def test_missing_dwo_file(self):
        self.build("gcc -g -gsplit-dwarf")
        (self.dir / "one.dwo").unlink()
        names, notes = self.report()
        self.assertEqual(names, ["twist"])
        self.assertIn("cannot find 1 of its .dwo files", notes)

    def test_dwo_files_that_moved_with_the_program_beat_rebuilt_ones(self):
        self.build("gcc -g -gsplit-dwarf")
        self.move_behind_a_link("one.dwo", "two.dwo")
        self.compile("gcc -g -gsplit-dwarf", step="renamed")
        self.assert_complete("alias")

    def test_type_units_in_dwo_files(self):
        self.build("g++ -gdwarf-5 -gsplit-dwarf -fdebug-types-section")
        self.assert_complete()

    def test_compressed_type_units_in_dwo_files(self):
        self.build("g++ -gdwarf-5 -gsplit-dwarf -fdebug-types-section -gz")
        self.assert_complete()

    def test_split_units_kept_in_the_objects(self):
        self.build("clang -gdwarf-5 -gsplit-dwarf=single")
        self.assert_complete()


class Supplements(Companions):
    def share(self, options):
        shutil.copy(self.dir / "prog", self.dir / "twin")
        self.tool(f"dwz {options} -m common.debug -M common.debug prog twin")

    def test_standard_supplement(self):
        self.build("gcc -g")
        self.share("-5")
        self.assert_complete()

    def test_relative_path_behind_a_symbolic_link(self):
        self.build("gcc -g")
        self.share("")
        self.move_behind_a_link("common.debug")
        self.assert_complete("alias")

    def check_stale(self, options):
        self.build("gcc -g")
        self.share(options)
        (self.dir / "prog").rename(self.dir / "old")
        self.compile("gcc -g", step="stop")
        self.tool("gcc -pg one.o two.o -o prog")
        self.share(options)
        names, notes = self.report("old")
        self.assertNotIn("stop", names)
        self.assertIn("common.debug is from another build", notes)

    def test_stale_gnu_supplement(self):
        self.check_stale("")

    def test_stale_standard_supplement(self):
        self.check_stale("-5")

    def test_missing_standard_supplement(self):
        self.build("gcc -g")
        self.share("-5")
        (self.dir / "common.debug").unlink()
        self.assertIn("cannot find its dwz file common.debug", self.report()[1])


class DebugFiles(Companions):
    def test_debuglink_behind_a_symbolic_link(self):
        self.build("gcc -g")
        self.tool("objcopy --only-keep-debug prog prog.debug")
        self.tool("objcopy --strip-all --add-gnu-debuglink=prog.debug prog")
        self.move_behind_a_link("prog.debug")
        self.assert_complete("alias")

    def test_named_file_of_another_build_without_build_ids(self):
        self.build("gcc -g", link="gcc -Wl,--build-id=none")
        self.tool("objcopy --only-keep-debug prog prog.debug")
        self.tool("strip prog")
        self.assert_complete("--debug-file=prog.debug prog")
        self.compile("gcc -g -funroll-all-loops")
        self.tool("gcc -pg -Wl,--build-id=none one.o two.o -o rebuilt")
        self.assert_refused("--debug-file=rebuilt prog", "another build", "code differs")

    def embed(self, change=bytes):
        """As Fedora does, keep only the symbols that are not exported."""
        self.build("gcc -g", link="gcc -rdynamic")
        whole = self.gprof("--precise -b -p prog").flat
        self.tool("objcopy --only-keep-debug prog mini")
        self.tool("objcopy -S --keep-symbol=hidden mini")
        self.write("mini.xz", change(lzma.compress((self.dir / "mini").read_bytes())))
        self.tool("objcopy -S --add-section .gnu_debugdata=mini.xz prog")
        return whole

    def test_embedded_symbols_join_the_exported_ones(self):
        whole = self.embed()
        for options in "--precise", "":
            found = self.gprof(f"{options} -b -p prog").flat
            for name in "hidden", "other", "main":
                self.assertEqual(found.seconds[name], whole.seconds[name])

    def test_embedded_symbols_of_another_build(self):
        self.build("gcc -g -funroll-all-loops")
        stale = lzma.compress((self.dir / "prog").read_bytes())
        self.embed(lambda _: stale)
        self.assert_refused("prog", "gnu_debugdata", "another build")

    def test_embedded_symbols_that_are_cut_short_count_as_none(self):
        self.embed(lambda packed: packed[:-40])
        self.assert_refused("prog", "no symbols")


class MixedFormats(Companions):
    def test_stabs_beside_dwarf(self):
        self.compile("gcc -g")
        self.write("bare.s", """
            .stabs "old.c", 100, 0, 0, other
            .stabs "other:F1", 36, 0, 0, other
            .globl other
            .type other, @function
            other: .stabn 68, 0, 7, 0
            .fill 15, 1, 0x90
            ret
            .size other, . - other
            .section .note.GNU-stack, "", @progbits
            """)
        Compiled(self.dir, "gcc", "bare.s", "one.o").write_profile({"other": 100, "hidden": 200})
        self.assertEqual(self.gprof("--precise -b -p -l prog").flat.line_seconds,
                         {("other", 7): 1, ("hidden", 5): 2})

    def test_damaged_compressed_entries_leave_the_lines(self):
        self.assert_entries_are_unread("gcc -gdwarf-5")

    def test_samples_in_padding_without_lines_need_no_entries(self):
        self.assert_entries_are_unread("gcc -gdwarf-5 -ffunction-sections -falign-functions=64")

    def assert_entries_are_unread(self, command):
        self.build(command)
        lines = self.gprof("--precise -b -p -l prog").stdout
        self.tool("objcopy --compress-debug-sections=zlib prog")
        fields = self.tool("readelf -SW prog").partition(".debug_info")[2].split()
        image = bytearray((self.dir / "prog").read_bytes())
        image[int(fields[2], 16) + int(fields[3], 16) // 2] ^= 0xFF
        self.write("prog", image)
        result = self.gprof("--precise -b -p -l prog")
        self.assertEqual(result.stdout, lines)
        self.assertNotIn(".debug_info", result.stderr)
        self.assertIn(".debug_info cannot be read", self.report()[1])
