"""The fields of samples: their events, weights, threads and call chains."""

from recordings import known
from recordings.known import KERNEL_TEXT, LIBRARY_BIAS
from support import perf


class Events(known.RecordingCase):
    def test_every_field_is_found(self):
        fields = (perf.USUAL | perf.CALLCHAIN | perf.ADDR | perf.ID | perf.STREAM_ID | perf.CPU
                  | perf.RAW | perf.BRANCHES | perf.REGISTERS | perf.STACK)
        made = self.recording(perf.counter("cycles", 0, 5, fields, branch_type=perf.HW_INDEX),
                              perf.counter("instructions", 1, 6, fields))
        made.sample(*self.stack("main;cheap"), period=9, branches=(1, 2))
        made.sample(*self.stack("main;costly"), period=4, event=1)
        self.assert_folded(made, {"main;cheap": 9}, "--event=cycles perf.data")
        self.assert_folded(None, {"main;costly": 4}, "--event=instructions perf.data")

    def test_layouts_differ_by_event(self):
        bare = perf.IP | perf.TID | perf.TIME | perf.IDENTIFIER
        made = self.recording(perf.counter("cycles:u", 0, 5),
                              perf.counter("branches:u", 4, 6, bare, period=1000))
        made.sample(self.inside("walk"), event=1)
        self.assert_folded(made, {"walk": 1000})
        self.assert_refused("--event=misses perf.data", "no event misses.*cycles:u, branches:u")

    def test_a_clock_without_periods(self):
        event = perf.Event(fields=perf.IP | perf.TID | perf.TIME, period=250,
                           flags=(perf.SAMPLE_ID_ALL, perf.FREQUENCY))
        self.assert_folded(self.sampled({"walk": 0}, event), {"walk": 4 * 10**6})

    def test_names_are_made_up_where_none_are_given(self):
        user = (perf.SAMPLE_ID_ALL, perf.EXCLUDE_KERNEL)
        events = [perf.counter(None, 3, 1, flags=user), perf.counter(None, 4 << 32, 2),
                  perf.Event(None, 3, 0x10002, ids=(3,)), perf.Event(None, 4, 0x1C2, ids=(4,)),
                  perf.Event(None, 1, 9, ids=(5,)), perf.counter(None, 3, 6, flags=user)]
        self.write("perf.data", self.recording(*events).file())
        self.assert_refused("--event=x perf.data", "it has cache-misses:u, pmu4/cycles/, "
                            "LLC-load-misses, r1c2, cache-misses:u#6$")

    def test_six_events_side_by_side(self):
        made = self.recording(*(perf.counter(f"e{n}", n, n + 1) for n in range(6)))
        for number in range(6):
            made.sample(*self.stack("main;cheap"), event=number, period=100 + number)
        self.write("perf.data", made.file())
        self.assertRegex(self.gprof("--report=source -w250 perf.data").stdout,
                         "".join(rf"{100 + n} +100.0% +{100 + n} +" for n in range(6)) + "9 +>")

    def test_modifiers_part_recordings_only_if_they_choose_what_counts(self):
        for first, second, agree in (("cycles:ppp", "cycles:P", True),
                                     ("cycles:pH", "cycles", True),
                                     ("cpu/cycles/uP", "cpu/cycles/u", True),
                                     ("cycles:u", "cycles", False), ("sched:ab", "sched:a", False)):
            for name, event in ("a", first), ("b", second):
                self.write(name, self.sampled({"main;cheap": 5}, perf.Event(event, 0)).file())
            self.assertEqual(self.folded(None, "a b"), {"main;cheap": 10 if agree else 5})
            self.gprof("--report=diff --base-profile=a b", 0 if agree else 1)

    def test_hybrid_cores(self):
        made = self.recording(perf.counter("cpu_atom/cycles/", 8 << 32, 1),
                              perf.counter("cpu_core/cycles/", 4 << 32, 2))
        made.sample(*self.stack("main;cheap"), event=1, period=7)
        for choice in "", "--event=cycles", "--event=cpu_core/cycles/":
            self.assert_folded(made, {"main;cheap": 7}, f"{choice} perf.data")

    def test_a_leader_reads_its_group(self):
        layout = perf.READ_TIMES | perf.READ_ID | perf.READ_GROUP | perf.READ_LOST
        fields = perf.USUAL | perf.IDENTIFIER | perf.READ
        for flags, expected in ((), 30), ((perf.INHERIT,), 50):
            made = self.recording(
                perf.counter("cycles", 0, 1, fields | perf.CALLCHAIN, read_format=layout,
                             flags=(perf.SAMPLE_ID_ALL, *flags)),
                perf.counter("cache-misses", 3, 2, fields, read_format=layout))
            made.sample(*self.stack("main;cheap"), counters=[(1, 100), (2, 20)])
            made.sample(*self.stack("main;walk"), counters=[(1, 200), (2, 20)])
            made.sample(*self.stack("main;costly"), counters=[(1, 300), (2, 50)], tid=9)
            self.assert_folded(made, {"main;cheap": 20, "main;costly": expected},
                               "--event=cache-misses perf.data")

    def test_an_unknown_id_is_counted(self):
        made = self.recording(perf.counter("cycles", 0, 1), perf.counter("branches", 4, 2))
        made.sample(*self.stack("main;cheap"))
        made.sample(*self.stack("main;walk"), ident=99)
        self.assertEqual(self.folded(made), {"main;cheap": 1})
        self.assert_mentions(self.notes, "no known event.*: 1")


class Processes(known.RecordingCase):
    def flat_recording(self):
        return self.recording(perf.Event(fields=perf.USUAL))

    def test_threads_share_and_forks_copy(self):
        made = self.flat_recording()
        made.fork(perf.PID, 11)
        made.fork(12)
        made.load(self.dir / "libsum.so")
        made.sample(self.library["checksum"].at(1), tid=11, period=2)
        made.sample(self.library["checksum"].at(1), pid=12, period=3)
        self.assert_folded(made, {"checksum": 2, "main": 3})

    def test_an_exec_clears_the_mappings_and_pids_recur(self):
        made = self.flat_recording()
        made.fork(12)
        made.comm("sh", 12, is_exec=True)
        made.sample(self.inside("main"), pid=12, period=2)
        made.fork(12)
        made.sample(self.inside("main"), pid=12, period=3)
        made.fork(12, misc=1 << 13)
        made.sample(self.inside("main"), pid=12, period=4)
        self.assert_folded(made, {"[unknown]": 6, "main": 3})
        self.assert_folded(None, {"[unknown]": 2}, "--thread=sh perf.data")

    def test_a_mapping_splits_the_one_beneath(self):
        made = self.flat_recording()
        made.mmap("//anon", self.program["cheap"].address, 32)
        made.mmap("/data", self.program["costly"].address, 32, misc=perf.USER | 1 << 13)
        for name in "main", "cheap", "costly", "walk":
            made.sample(self.inside(name))
        self.assert_folded(made, {"main": 1, "[anonymous]": 1, "[unknown]": 1, "walk": 1})

    def test_choosing_threads(self):
        made = self.sampled({"main;cheap": 1})
        made.fork(perf.PID, 11)
        made.comm("worker", tid=11)
        made.sample(*self.stack("main;costly"), tid=11, period=2)
        made.fork(12)
        made.sample(*self.stack("main;walk"), pid=12, period=4)
        for choice, total in ("worker", 2), ("11", 2), (perf.PID, 3), ("prog", 5), ("12", 4):
            self.assertEqual(sum(self.folded(made, f"--thread={choice} perf.data").values()), total)
        self.assert_refused("--thread=idle perf.data", rf"no thread idle.*worker \({perf.PID}/11\)")


class Chains(known.RecordingCase):
    def test_callers_have_the_line_of_the_call(self):
        made, main = self.recording(), self.program["main"]
        # This call ends its line.
        made.sample(self.program["cheap"].address, main.at(3))
        self.assert_folded(made, {"main (prog.c:3);cheap (prog.c:8)": 1}, "-l perf.data")

    def test_the_first_user_address_is_exact(self):
        made = self.recording()
        made.sample(KERNEL_TEXT, mode=perf.KERNEL,
                    chain=[perf.IN_KERNEL, KERNEL_TEXT, KERNEL_TEXT + 64, perf.IN_USER,
                           self.program["cheap"].address, self.stack("main;cheap")[1]])
        self.assertEqual(self.folded(made), {"main;cheap;[kernel]": 1})

    def test_a_precise_address_replaces_the_chains(self):
        made = self.recording()
        made.sample(self.inside("walk"), chain=[perf.IN_USER, *self.stack("main;cheap")])
        self.assert_folded(made, {"main;walk": 1})

    def test_a_chain_without_the_kernels_part(self):
        made = self.recording()
        made.sample(KERNEL_TEXT, mode=perf.KERNEL, chain=[perf.IN_USER, *self.stack("main;cheap")])
        self.assertEqual(self.folded(made), {"main;cheap;[kernel]": 1})

    def test_a_stray_word_ends_the_chain(self):
        made = self.recording()
        made.sample(*self.stack("main;cheap"), LIBRARY_BIAS // 2, self.inside("walk"))
        self.assert_folded(made, {"main;cheap": 1})

    def test_guests(self):
        made = self.recording(perf.Event(fields=perf.USUAL))
        made.sample(self.inside("main"), mode=perf.GUEST)
        self.assert_folded(made, {"[guest]": 1})

    def test_deferred_user_frames(self):
        made = self.recording()
        for cookie, period in (5, 1), (6, 2), (6, 4):
            made.sample(KERNEL_TEXT, mode=perf.KERNEL, period=period,
                        chain=[perf.IN_KERNEL, KERNEL_TEXT, perf.DEFERRED, cookie])
        made.deferred(6, self.stack("main;cheap"))
        self.assertEqual(self.folded(made), {"[kernel]": 1, "main;cheap;[kernel]": 6})

    def test_calls_from_the_branch_stack(self):
        made = self.recording(perf.Event(fields=perf.USUAL | perf.CALLCHAIN | perf.BRANCHES,
                                         branch_type=perf.CALL_STACK))
        leaf, *returns = self.stack("main;cheap;helper")
        made.sample(leaf, self.inside("walk"), branches=[address - 5 for address in returns])
        self.assert_folded(made, {"main;cheap;helper": 1})

    def test_chains_that_mostly_fail_name_the_flag(self):
        self.folded(self.sampled({"helper": 1, "walk": 1, "main;cheap": 1}))
        self.assert_mentions(self.notes, "2 of 3 stacks have no callers.*-fno-omit-frame-pointer")
        self.assert_folded(self.sampled({"walk": 1, "main;cheap": 1}), {"walk": 1, "main;cheap": 1})

    def test_chains_at_the_limit_are_counted(self):
        self.folded(self.sampled({"main;cheap": 1, ";".join(["walk"] * 127): 1}))
        self.assert_mentions(self.notes, "1 of 2 stacks reached the kernel's limit")
