"""A plausible but doubtful report gets a note on standard error, and is otherwise unchanged."""

from fixtures import small
from fixtures.compiled import Compiled
from support.program import Function, Program

MISMATCH = "rebuilt|another"


class NoteCase(small.SmallCase):
    def assert_note(self, arguments, *patterns):
        noted, quiet = self.gprof(f"-b {arguments}"), self.gprof(f"-b --no-notes {arguments}")
        self.assert_mentions(noted.stderr, *patterns)
        self.assertEqual((quiet.stdout, quiet.stderr), (noted.stdout, ""))
        return noted

    def assert_quiet(self, arguments, **options):
        self.assertEqual(self.gprof(f"-b {arguments}", **options).stderr, "", arguments)


class Notes(NoteCase):
    def test_a_right_pair_gets_none(self):
        for options in ("", "-l", "-A", "-C", "-c", "-s", "-a", "-phot", "--precise",
                        "--precise -l"):
            self.assert_quiet(f"{options} prog")

    def test_compiled_programs_get_none(self):
        for flags in ("-O0", "-O0 -no-pie", "-O1 -mfentry -fno-pie -no-pie", "-O0 -static"):
            with self.subTest(flags):
                program = Compiled(self.dir, f"gcc -g {flags}", "calls.c", "other.c")
                program.write_profile({"ping": 50, "pong": 50}, [program.arc("ping", "pong", 400)])
                self.assert_quiet("prog")

    def test_a_real_run_is_not_called_a_mismatch(self):
        self.tool([Compiled(self.dir, "gcc -g -O2", "calls.c", "other.c").path])
        self.assertNotRegex(self.gprof("-b prog").stderr, MISMATCH)

    def test_rebuilt_with_other_flags(self):
        self.tool([Compiled(self.dir, "gcc -g -O0", "calls.c", "other.c").path])
        Compiled(self.dir, "gcc -g -O2", "calls.c", "other.c")
        self.assert_note("prog", r"gmon\.out", MISMATCH)

    def test_rebuilt_to_the_same_size(self):
        old = Compiled(self.dir, "gcc -g -O0", "calls.c", "other.c")
        self.tool([old.path])
        self.assertEqual(Compiled(self.dir, "gcc -g -O0", "other.c", "calls.c").high, old.high)
        self.assert_note("prog", r"gmon\.out", MISMATCH)

    def test_profile_of_another_program(self):
        Compiled(self.dir, "gcc -g", "sites.c").write_profile({"target": 100})
        Compiled(self.dir, "gcc -g", "calls.c", "other.c")
        self.assert_note("prog", r"gmon\.out", MISMATCH)

    def test_no_debug_information(self):
        self.build(debug=None)
        self.assert_quiet("prog")
        self.assertEqual(self.assert_note("-l prog", "prog", "debug", "-g").graph.arcs, small.CALLS)
        self.assert_note("-A prog", "prog", "debug", "-g")

    def test_no_samples(self):
        self.write("gmon.out", self.program.profile({}, small.CALLS))
        self.assertIn("no time accumulated", self.assert_note("prog", "samples").stdout)

    def test_no_notes_from_the_environment(self):
        self.write("gmon.out", self.program.profile({}, small.CALLS))
        self.assert_quiet("prog", env={"GPROF2_OPTIONS": "--no-notes"})

    def test_no_notes_keeps_errors(self):
        self.assert_refused("--no-notes prog lost.out", r"lost\.out")


class Misplacement(NoteCase):
    """GNU's rules credit a clone's samples and calls to the function before it."""

    def profile(self, right, misplaced, right_calls=0, misplaced_calls=0):
        program = Program([Function("main", ["plain", "clone.isra.0"]), Function("plain"),
                           Function("clone.isra.0", binding="local")]).build(self.dir)
        self.write("gmon.out", program.profile(
            {"main": right, "clone.isra.0": misplaced},
            {("main", "plain"): right_calls, ("main", "clone.isra.0"): misplaced_calls}))

    def test_one_line_gives_the_share_and_the_victim(self):
        self.profile(60, 40)
        result = self.assert_note("prog", r"\b40(\.0+)?%", "clone", "--precise")
        self.assertEqual(result.stderr.count("\n"), 1)
        self.assertEqual(result.flat.seconds, {"main": 0.6, "plain": 0.4})
        self.assert_quiet("--precise prog")

    def test_five_percent_of_the_samples(self):
        self.profile(950, 50)
        self.assert_note("prog", "--precise")
        self.profile(951, 49)
        self.assert_quiet("prog")

    def test_ten_samples(self):
        self.profile(10, 10)
        self.assert_note("prog", "--precise")
        self.profile(10, 9)
        self.assert_quiet("prog")

    def test_calls(self):
        self.profile(100, 0, 70, 30)
        self.assert_note("prog", r"\b30(\.0+)?%", "calls", "clone", "--precise")
        self.profile(100, 0, 1, 9)
        self.assert_quiet("prog")
