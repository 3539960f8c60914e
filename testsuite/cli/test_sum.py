"""-s loses nothing: no count wraps, and gmon.sum is replaced whole or not at all."""

import resource
import shutil

from fixtures import small
from support import gmon
from support.case import FIXTURES, Case


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))


class Sums(small.SmallCase):
    def summed(self):
        return gmon.read_tagged((self.dir / "gmon.sum").read_bytes())

    def test_records_add_up_and_keep_their_addresses(self):
        self.assertEqual(self.gprof("-s prog gmon.out gmon.out gmon.out").stdout, "")
        self.assertCountEqual(self.summed(), self.program.records(
            {"hot": 225, "warm": 75}, {("main", "hot"): 30, ("main", "warm"): 9}))

    def test_a_report_that_fails_leaves_the_sum(self):
        self.gprof("-s prog")
        before = self.summed()
        self.gprof("-s -p -o missing/report prog gmon.sum gmon.out", status=1)
        self.assertEqual(self.summed(), before)

    def test_large_counts_become_repeated_records(self):
        self.write("gmon.out", self.program.profile({"hot": 40000, "warm": 10000},
                                                    {("main", "hot"): 3000000000}))
        self.gprof("-s prog gmon.out gmon.out")
        self.gprof("-s prog gmon.sum gmon.sum")
        records = self.summed()
        self.assertEqual(sum(sum(r.bins) for r in records if isinstance(r, gmon.Histogram)), 200000)
        self.assertEqual(sum(r.count for r in records if isinstance(r, gmon.Arc)), 12000000000)
        flat = self.gprof("-b -p prog gmon.sum").flat
        self.assertEqual(flat.seconds, {"hot": 1600, "warm": 400})
        self.assertEqual(flat.calls, {"hot": 12000000000})

    def test_large_block_counts_in_32_bits(self):
        self.build(bits=32)
        blocks = gmon.Blocks({self.program["hot"].at(1): 3000000000})
        self.write("gmon.out", gmon.tagged([blocks], gmon.LITTLE_32))
        self.gprof("-s prog gmon.out gmon.out")
        self.assertIn(" 6000000000 executions", self.gprof("-l -C prog gmon.sum").stdout)

    def test_every_block_is_kept(self):
        counts = {self.program["hot"].at(1) + i: 1 + i for i in range(12)}
        self.write("gmon.out", gmon.tagged([gmon.Blocks(counts)]))
        self.gprof("-s prog")
        self.assertEqual(self.summed(), [gmon.Blocks(counts)])

    def test_sampling_rates_that_differ(self):
        self.write("fast.out", self.program.profile({"hot": 250}, rate=1000))
        self.gprof("-s prog gmon.out fast.out")
        self.assertEqual(self.gprof("--precise -b -p prog gmon.sum").flat.seconds,
                         {"hot": 1, "warm": 0.25})


class Replacement(small.SmallCase):
    def setUp(self):
        super().setUp()
        self.gprof("-s prog")
        self.before = self.files()

    def files(self):
        return {path.name: path.read_bytes() for path in self.dir.iterdir()}

    def test_success_leaves_no_other_file(self):
        self.gprof("-s prog gmon.sum gmon.out")
        after = self.files()
        self.assertEqual(after.keys(), self.before.keys())
        self.assertNotEqual(after["gmon.sum"], self.before["gmon.sum"])

    def test_failed_write_keeps_the_old_sum(self):
        self.assert_refused("-s prog gmon.sum gmon.out", r"gmon\.sum", "too large",
                            preexec_fn=limit_file_size)
        self.assertEqual(self.files(), self.before)

    def test_bad_input_keeps_the_old_sum(self):
        self.assert_refused("-s prog gmon.sum gmon.out prog.c", r"prog\.c")
        self.assertEqual(self.files(), self.before)

    def test_the_sum_has_ordinary_permissions(self):
        self.assertEqual((self.dir / "gmon.sum").stat().st_mode,
                         (self.dir / "gmon.out").stat().st_mode)


class OldSum(Case):
    def test_a_sum_written_by_version_1_0_still_opens(self):
        """It holds 600 runs of the i386 fixture, which overflow one bin."""
        shutil.copy(FIXTURES / "targets/i386/prog", self.dir)
        flat = self.gprof(["-b", "-p", "prog", FIXTURES / "targets/i386/gmon.sum"]).flat
        self.assertEqual(flat.seconds,
                         {"leaf": 720, "ping": 240, "pong": 180, "main": 36, "hidden": 24})
        self.assertEqual(flat.calls,
                         {"leaf": 181200, "ping": 186000, "pong": 180000, "hidden": 1200})
