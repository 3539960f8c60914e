"""In the precise reports, a function has the name that its author gave it."""

from support.case import Case
from support.program import Function, Program


class NamesCase(Case):
    def seconds(self, options="--precise"):
        return self.gprof(f"{options} -b -p prog").flat.seconds

    def build(self, samples, **options):
        """A function for each name in SAMPLES."""
        program = Program([Function(name) for name in samples], **options).build(self.dir)
        self.write("gmon.out", program.profile(samples))


class LongNames(NamesCase):
    def test_only_gnu_leaves_them_mangled(self):
        for count in (50, 900):
            tags = [f"boundary_condition_{number:04}" for number in range(count)]
            mangled = "_Z5solveI" + "".join(f"{len(tag)}{tag}" for tag in tags) + "Evv"
            self.build({mangled: 100})
            self.assertEqual(self.seconds(), {f"void solve<{', '.join(tags)}>()": 1})
            self.assertEqual(self.seconds(""), {mangled: 1})
            self.assertEqual(self.seconds("--precise --no-demangle"), {mangled: 1})

    def test_one_too_deep_or_too_large_to_print_stays_mangled(self):
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        doubling = "_Z2000" + "f" * 2000 + "1a1pIS_S_E" + "".join(
            f"S0_IS{digit}_S{digit}_E" for digit in digits[1:])
        for mangled in ("_Z1f" + "P" * 200000 + "i", doubling):
            self.build({mangled: 100})
            self.assertEqual(self.seconds(), {mangled: 1})
