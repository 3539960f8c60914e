"""Every shape of a perf.data gives the same stacks, and damage gives a note or an error."""

import random
import struct

from recordings import known
from support import perf

STACKS = {"main;cheap;helper": 3, "main;costly;helper": 500, "main;sort;checksum": 40}


class Shapes(known.RecordingCase):
    def test_file_and_pipe_in_either_byte_order(self):
        for order in "<>":
            made = self.sampled(STACKS, order=order)
            for data in made.file(), made.pipe():
                with self.subTest(order=order, size=len(data)):
                    self.assert_folded(data, STACKS)
                    self.assert_folded(None, STACKS, "-", stdin=data)
                    self.assert_folded(None, STACKS, "prog -", stdin=data)

    def test_features_of_a_32_bit_big_endian_host(self):
        made = self.sampled(STACKS, perf.Event("own-name"), order=">", long_size=4)
        self.assert_folded(made, STACKS, "--event=own-name perf.data")

    def test_attrs_of_any_size(self):
        for size in 64, 80, 136, 200:
            self.assert_folded(self.sampled(STACKS, attr_size=size), STACKS)

    def test_records_straddle_compressed_ones(self):
        for kind, chunk in (81, 1), (81, 77), (83, 50), (83, 60000):
            made = self.sampled(STACKS)
            made.compress(chunk, kind)
            self.assert_folded(made, STACKS)
            self.assert_folded(made.pipe(), STACKS)

    def test_unknown_and_unaligned_records_are_passed(self):
        made = self.recording()
        made.add(200, b"odd")
        made.add(71, made.words(24) + bytes(32))
        made.records.append(b"\x09" * 24)
        made.add(66, made.pack("II", 13, 0))
        made.records.append(b"\x09" * 16)
        made.sample(*self.stack("main;cheap"))
        self.assert_folded(made, {"main;cheap": 1})

    def test_messages_of_perf_in_its_stream(self):
        made = self.sampled(STACKS)
        made.records.insert(-1, b"[ perf record: Woken up 1 times to write data ]\n")
        made.records.append(b"[ perf record: Captured and wrote 0.000 MB - ]\n")
        self.assert_folded(made.pipe(), STACKS)

    def test_folder_of_threads(self):
        made = self.recording()
        self.write("folder/data", made.file(is_folder=True))
        made.take()
        for time in range(1000, 5000, 2):
            made.sample(*self.stack("main;cheap"), pid=7, time=time)
        self.write("folder/data.0", made.take())
        made.load(self.dir / "prog", pid=7, time=999)
        made.sample(*self.stack("main;costly"), pid=7, time=3001)
        made.compress()
        self.write("folder/data.1", made.take())
        for name in "folder", "folder/data":
            self.assert_folded(None, {"main;cheap": 2000, "main;costly": 1}, name)
        self.write("alone", (self.dir / "folder/data").read_bytes())
        self.assert_refused("alone", "alone: .*--threads")

    def test_several_add_up(self):
        self.write("other", self.sampled({"main;cheap;helper": 4}).pipe())
        self.assert_folded(self.sampled(STACKS), {**STACKS, "main;cheap;helper": 7},
                           "perf.data other")

    def test_a_sum_with_and_without_stacks_gets_a_warning(self):
        flat = self.sampled({"helper": 4}, perf.Event(fields=perf.USUAL))
        self.write("flat", flat.file())
        for arguments in "perf.data flat", "flat perf.data":
            self.assertEqual(self.folded(self.sampled(STACKS), arguments), {**STACKS, "helper": 4})
            self.assertIn("Only some of the recordings of cpu-clock have stacks", self.notes)
        self.assert_folded(None, {"helper": 8}, "flat flat")


class Order(known.RecordingCase):
    def test_a_sample_before_its_mapping(self):
        for rounds in 0, 1:
            made = self.recording()
            made.end_round()
            made.sample(*self.stack("main;cheap"), pid=7, time=2000)
            for _ in range(rounds):
                made.end_round()
            made.load(self.dir / "prog", pid=7, time=1000)
            self.assert_folded(made, {"main;cheap": 1})

    def test_without_times_the_order_is_the_files(self):
        made = self.recording(perf.Event(flags=()))
        made.sample(*self.stack("main;cheap"))
        made.comm("other", is_exec=True)
        self.assert_folded(made, {"main;cheap": 1})


class Damage(known.RecordingCase):
    def test_killed(self):
        data = self.sampled(STACKS).file(killed=True)
        self.assertEqual(self.folded(data + bytes(100)), STACKS)
        self.assertEqual(sum(self.folded(data[:-3]).values()), 503)
        self.assert_mentions(self.notes, "perf.data: was never finished.*last whole record")

    def test_cut_at_every_length(self):
        made = self.sampled(STACKS)
        for data in made.file(), made.pipe():
            end = data.index(made.records[-1]) + len(made.records[-1])
            for length in (*range(8, len(data), 37), end - 1):
                self.write("cut", data[:length])
                result = self.gprof("--report=folded cut", status=None)
                if result.status:
                    self.assertEqual(result.status, 1)
                    self.assertRegex(result.stderr, r"cut: .*at offset \d+")
                    self.assertLess(length, data.index(made.records[0]))
                else:
                    self.assertRegex(result.stderr, "cut: (is cut short|has no samples)")
            self.assertEqual(result.stdout.count("\n"), 2)

    def test_a_cut_in_the_compressed_stream(self):
        made = self.sampled(STACKS)
        made.compress(20)
        self.assertEqual(sum(self.folded(made.pipe()[:-len(made.records[-1])]).values()), 503)
        self.assertIn("is cut short", self.notes)

    def test_errors_give_the_offset(self):
        for record, cause in ((struct.pack("<IHH", 9, 2, 4), "shorter than its header"),
                              (struct.pack("<IHHQ", 9, 2, 16, 1), "too short for its fields"),
                              (struct.pack("<IHHQ", 10, 2, 16, 1), "too short for its fields"),
                              (struct.pack("<IHH", 9, 2, 800), "past the end of the data"),
                              (struct.pack("<IHHQ", 81, 0, 16, 1), "zstd"),
                              (struct.pack("<IHHQ", 83, 0, 16, 99), "shorter than it says")):
            made = self.sampled(STACKS)
            made.records.append(record)
            data = self.write("bad", made.file()).read_bytes()
            self.assert_refused("bad", f"bad: is damaged: .*{cause}.*offset {data.index(record)}$")

    def test_old_format(self):
        self.write("old", b"PERFFILE" + bytes(200))
        self.assert_refused("old", "old: .*perf 3.3")

    def test_limit_on_events(self):
        self.write("many", perf.Recording([perf.Event(None)] * 16385, attr_size=64).pipe())
        self.assert_refused("many", "many: .*limit of 16384 events")

    def test_changed_bytes_never_crash(self):
        data, rng = self.sampled(STACKS).file(), random.Random(1)
        for _ in range(60):
            changed = bytearray(data)
            for _ in range(3):
                changed[rng.randrange(8, len(data))] = rng.choice([0, 1, 128, 255])
            self.write("bad", bytes(changed))
            result = self.gprof("--report=summary bad", status=None)
            self.assertEqual(result.status, 0 if result.stdout else 1, result.stderr)

    def test_losses_are_counted_once(self):
        made = self.sampled(STACKS)
        made.lost(30)
        made.lost(12)
        made.add(13, made.words(42))
        self.assertEqual(self.folded(made), STACKS)
        self.assert_mentions(self.notes, "42 samples were lost")
        self.assertIn("42 samples were lost",
                      " ".join(self.gprof("--report=summary perf.data").stdout.split()))
