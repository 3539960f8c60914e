"""Each style of nm's output is read under -S, or refused."""

from support.case import Case
from support.program import Function, Program

NAMES = {"_Z4spinIiEvT_": "void spin<int>(int)", "_Z5twirlIiEvT_": "void twirl<int>(int)",
         "add": "add"}
SECONDS = dict(zip(NAMES.values(), (3, 2, 1)))


class Styles(Case):
    def setUp(self):
        super().setUp()
        program = Program([Function("main"), *map(Function, NAMES)]).build(self.dir)
        self.write("gmon.out", program.profile(dict(zip(NAMES, (300, 200, 100)))))

    def arguments(self, command):
        self.write("list", self.tool(f"{command} prog"))
        return "-b -p -S list prog"

    def test_those_that_are_read(self):
        for options in "-n", "-S", "-l", "-C", "-C -l -S", "-t d", "-t o", "-t d -S", "-a":
            with self.subTest(options):
                result = self.gprof("--precise " + self.arguments(f"nm {options}"))
                self.assertEqual((result.flat.seconds, result.stderr), (SECONDS, ""))

    def test_those_that_are_refused(self):
        for command, cause in (("nm -P", "list:[0-9]+: .*nm -P"), ("objdump -t", "objdump"),
                               ("nm -f sysv", "no symbols"), ("nm -A", "nm -A"),
                               ("nm -j", "no symbols"), ("readelf -s", "no symbols")):
            with self.subTest(command):
                self.assert_refused(self.arguments(command), cause, "ADDRESS T NAME")

    def test_sizes_in_the_place_of_addresses(self):
        self.assertIn("list: none of its functions",
                      self.gprof("--precise " + self.arguments("nm --size-sort")).stderr)

    def test_the_classic_layout_cuts_names_and_says_so(self):
        result = self.gprof(self.arguments("nm -C"))
        self.assertEqual([row.name for row in result.flat], ["void", "void", "add"])
        self.assertRegex(result.stderr, "first blank.*--precise")
