"""Objects are found where they are, and never lend the names of another build."""

import os
import re
import shutil
from pathlib import Path

from recordings import known
from recordings.known import KERNEL_ID, KERNEL_TEXT, PROGRAM_ID
from support import perf
from support.program import Function

STACKS = {"main;cheap;helper": 3, "main;sort;checksum": 40}
NAMELESS = {"[prog]": 3, "[prog];checksum": 40}


class Files(known.RecordingCase):
    def move(self, name, place):
        (self.dir / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(self.dir / name, self.dir / place)

    def cached(self, build_id, name):
        return f".debug/.build-id/{build_id.hex()[:2]}/{build_id.hex()[2:]}/{name}"

    def rebuild(self, padding=16):
        self.build("prog", known.functions(padding), b"q" * 20)

    def test_a_missing_object_is_one_row(self):
        made = self.sampled(STACKS)
        (self.dir / "prog").unlink()
        self.assertEqual(self.folded(made), NAMELESS)
        self.assertRegex(self.notes, r"\A[^\n]*/prog: was not found[^\n]*\n\Z")

    def test_an_unreadable_object_is_not_called_missing(self):
        made = self.sampled(STACKS)
        self.write("prog", "No longer a program.")
        self.assertEqual(self.folded(made), NAMELESS)
        self.assertRegex(self.notes, r"/prog: is not .*; so .* one row\n\Z")

    def test_only_much_nameless_code_gets_a_warning(self):
        def warns(stacks):
            self.write("perf.data", self.sampled(stacks).file())
            return "prog has no symbols" in self.gprof("--report=summary perf.data").stdout

        self.assertFalse(warns({"sort": 9, "main": 1}))
        self.tool("strip --strip-debug --strip-symbol=sort prog")
        self.assertTrue(warns({"sort": 3, "main": 7}))
        self.assertFalse(warns({"sort": 2, "main": 8}))

    def test_another_build_is_one_row(self):
        made = self.sampled(STACKS)
        self.rebuild()
        for arguments in "perf.data", "prog perf.data", "-":
            self.assertEqual(self.folded(made, arguments, stdin=made.file()), NAMELESS)
            self.assertIn("/prog: is not the build that was recorded", self.notes)

    def test_build_ids_in_mappings_and_in_a_pipe(self):
        in_mapping, in_pipe = perf.Recording(), perf.Recording()
        in_mapping.load(self.dir / "prog", build_id=PROGRAM_ID)
        in_pipe.load(self.dir / "prog")
        in_pipe.records.append(in_pipe.build_id_record(self.dir / "prog", PROGRAM_ID))
        for made in in_mapping, in_pipe:
            made.sample(*self.stack("main;cheap"))
            self.assert_folded(made.pipe(), {"main;cheap": 1})
        self.rebuild()
        for made in in_mapping, in_pipe:
            self.assertEqual(self.folded(made.pipe()), {"[prog]": 1})

    def test_without_a_build_id_the_size_must_fit(self):
        data = self.sampled(STACKS).pipe()
        self.rebuild(padding=8192)
        self.assertEqual(self.folded(data), NAMELESS)

    def test_without_a_build_id_a_newer_file_is_in_doubt(self):
        os.utime(self.write("perf.data", self.sampled({"main;cheap": 1}).pipe()), (1000, 1000))
        self.assertEqual(self.folded(), {"main;cheap": 1})
        self.assertIn("/prog: is newer than perf.data", self.notes)

    def test_a_moved_program_and_the_library_beside_it(self):
        made = self.sampled(STACKS)
        self.move("prog", "new/renamed")
        self.move("libsum.so", "new/libsum.so")
        self.assert_folded(made, STACKS, "new/renamed perf.data")

    def test_a_program_that_did_not_run(self):
        self.build("other", [Function("main")], b"o" * 20)
        self.assertEqual(self.folded(self.sampled(STACKS), "other perf.data"), STACKS)
        self.assertIn("other: is in no sample", self.notes)

    def test_the_cache_serves_both_sides_of_a_diff(self):
        self.write("before", self.sampled({"main;cheap": 10**9}).file())
        self.tool("objcopy --only-keep-debug prog debug")
        self.tool("strip prog")
        self.move("prog", self.cached(PROGRAM_ID, "elf"))
        self.move("debug", self.cached(PROGRAM_ID, "debug"))
        self.program = self.build("prog", known.functions(16), b"q" * 20)
        after = self.sampled({"main;cheap": 2 * 10**9})
        after.build_ids[str(self.dir / "prog")] = b"q" * 20
        self.write("after", after.file())
        result = self.gprof("--report=diff --base-profile=before after")
        self.assertRegex(result.stdout, r"\+1 +\S+ +1 +2 +cheap\n")
        self.assertNotIn("build", result.stderr)

    def test_a_deleted_file_needs_its_build_id(self):
        for build_id, expected in (PROGRAM_ID, "main;cheap"), (None, "[prog]"):
            made = perf.Recording()
            made.load(self.dir / "prog", name=f"{self.dir}/prog (deleted)", build_id=build_id)
            made.sample(*self.stack("main;cheap"))
            self.assertEqual(self.folded(made), {expected: 1})
        self.assertIn("/prog: was deleted or replaced while it ran", self.notes)

    def test_a_path_that_is_a_pipe_is_not_opened(self):
        made = self.sampled(STACKS)
        (self.dir / "prog").unlink()
        os.mkfifo(self.dir / "prog")
        self.assertEqual(self.folded(made), NAMELESS)

    def test_notes_stop_at_a_screenful(self):
        made = perf.Recording([perf.Event(fields=perf.USUAL)])
        for number in range(1, 31):
            made.mmap(f"/absent/lib{number}.so", number << 20, 4096)
            made.sample(number << 20)
        self.assertEqual(len(self.folded(made)), 30)
        self.assertEqual(self.notes.count("\n"), 9)
        self.assertIn("beside those: 22", self.notes)

    def kernel_recording(self, text):
        made = self.recording()
        made.build_ids["[kernel.kallsyms]"] = KERNEL_ID
        made.load_kernel(text)
        for address in text + 0x41, text + 0x5000, 0xFFFFFFFFC0000010:
            made.sample(address, text + 0x20, mode=perf.KERNEL)
        return made

    def test_kallsyms_is_moved_to_the_boot_that_ran(self):
        self.write(self.cached(KERNEL_ID, "kallsyms"), "".join(
            f"{KERNEL_TEXT + offset:x} {entry}\n" for offset, entry in (
                (0, "T _text"), (0, "T do_call"), (0x40, "t copy"), (0x80, "T _etext"),
                (0x3F000000, "t read_disk\t[disk]"))))
        self.assert_folded(self.kernel_recording(KERNEL_TEXT),
                           {"do_call;copy": 1, "do_call;[kernel]": 1, "do_call;read_disk": 1})
        self.assert_folded(self.kernel_recording(KERNEL_TEXT + (2 << 20)),
                           {"do_call;copy": 1, "do_call;[kernel]": 2})

    def test_a_kernel_without_names_is_one_row(self):
        self.write(self.cached(KERNEL_ID, "kallsyms"), "0000 T _text\n0000 T do_call\n")
        self.assertEqual(self.folded(self.kernel_recording(KERNEL_TEXT)), {"[kernel]": 3})
        self.assertIn("no kallsyms or vmlinux fits", self.notes)

    def test_the_running_kernel_is_one_with_and_without_its_build_id(self):
        symbols = [line.split() for line in Path("/proc/kallsyms").read_text().splitlines()]
        addresses = {name: int(address, 16) for address, _, name, *_ in symbols}
        notes = Path("/sys/kernel/notes")
        found = notes.exists() and re.search(b"\3\0\0\0GNU\0(.{20})", notes.read_bytes(), re.S)
        is_visible = bool(addresses.get("_text"))
        for name in "with", "without":
            made = self.recording(release=os.uname().release)
            if name == "with" and found:
                made.build_ids["[kernel.kallsyms]"] = found[1]
            made.load_kernel(addresses.get("_text", 0))
            made.sample(addresses.get("schedule", 0) + 1, mode=perf.KERNEL, period=10**9)
            self.write(name, made.file())
        self.assertRegex(self.gprof("-b -p with without").stdout,
                         r"100\.00 +2\.00 +2\.00 +" + ("schedule" if is_visible else r"\[kernel]"))

    def test_namesakes_of_several_recordings_add_up(self):
        for number in 1, 2, 3:
            build_id, pid = bytes([number]) * 20, perf.PID + number
            self.write(self.cached(build_id, "kallsyms"), f"{KERNEL_TEXT:x} T _text\n"
                       f"{KERNEL_TEXT + 64:x} T copy\n{KERNEL_TEXT + 128:x} T _etext\n")
            self.write(f"perf-{pid}.map", f"{0x9000 + number:x} 100 script\n")
            self.program = self.build("prog", known.functions(16 * number), build_id[:8])
            made = perf.Recording(build_ids={"[kernel.kallsyms]": build_id,
                                             str(self.dir / "prog"): build_id[:8]})
            made.load(self.dir / "prog", pid=pid)
            self.move("prog", self.cached(build_id[:8].ljust(20, b"\0"), "elf"))
            made.load_kernel(KERNEL_TEXT)
            made.mmap("//anon", 0x9000, 4096, pid=pid)
            made.sample(0x9010, pid=pid, period=10**9)
            made.sample(self.inside("cheap"), pid=pid, period=10**9)
            made.sample(KERNEL_TEXT + 65, pid=pid, mode=perf.KERNEL, period=10**9)
            self.write(f"run{number}", made.file())
        summary = self.gprof("--report=summary run1 run2 run3").stdout
        diff = self.gprof("--report=diff --per-run --base-profile=run1 --base-profile=run2 run3")
        for name, part in ("script", r"\[jit]"), ("copy", "the kernel"), ("cheap", "prog"):
            self.assertRegex(summary, rf"\n +3\S* .*% .* {name}\n")
            self.assertRegex(summary, rf"\n +3\S* +33\.3% +{part}\n")
            self.assertRegex(diff.stdout, rf" 1\S* +1\S* +{name}\n")

    def test_vmlinux_gives_lines(self):
        self.build("vmlinux", [Function("_text", work=0, file="k.c"), Function("copy", file="k.c")],
                   KERNEL_ID)
        self.assertIn("_text (k.c:2);copy (k.c:5)",
                      self.folded(self.kernel_recording(KERNEL_TEXT), "-l perf.data"))

    def test_jit_maps(self):
        self.write(f"perf-{perf.PID}.map", "9000 100 old\r\n0x9000 0x20 js:run a.js:1\r\nbroken\n")
        made = self.recording()
        made.mmap("//anon", 0x9000, 4096)
        for address in 0x9004, 0x9010, 0x9080, 0x9800:
            made.sample(address, self.inside("main"))
        self.assert_folded(made, {"main;js:run a.js:1": 2, "main;old": 1, "main;[jit]": 1})
