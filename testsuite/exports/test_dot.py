"""--report=dot, as Graphviz draws it."""

from xml.etree import ElementTree

from exports import known
from support.program import Function, Program

SVG = "{http://www.w3.org/2000/svg}"


def lines_of(group, path=f".//{SVG}text"):
    return [text.text.strip() for text in group.iterfind(path)]


class Picture:
    """The caption; the lines of each node, by its first; and the arrows between those."""

    def __init__(self, svg):
        graph = ElementTree.fromstring(svg).find(f"{SVG}g")
        nodes, edges = ({group.findtext(f"{SVG}title"): group
                         for group in graph.iterfind(f"{SVG}g[@class='{kind}']")}
                        for kind in ("node", "edge"))
        ends = {key: tuple(lines_of(nodes[end])[0] for end in key.split("->")) for key in edges}
        self.caption = "\n".join(lines_of(graph, f"{SVG}text"))
        self.nodes = {lines_of(node)[0]: lines_of(node)[1:] for node in nodes.values()}
        self.arrows = {ends[key]: lines_of(edge) for key, edge in edges.items()}
        self.dashed = {ends[key] for key, edge in edges.items()
                       if edge.find(f"{SVG}path[@stroke-dasharray]") is not None}


class Dot(known.KnownCase):
    def draw(self, arguments="prog gmon.out"):
        return Picture(self.tool(["dot", "-Tsvg", self.export("dot", arguments)]))

    def test_small_graph_is_whole(self):
        picture = self.draw()
        self.assert_mentions(picture.caption, "prog: 2 seconds", "nothing was pruned")
        self.assertEqual(picture.nodes["hot"], ["50.0% self, 72.5% total", "10 calls"])
        self.assertEqual(picture.nodes["ping"], ["12.5% self, 12.5% total", "50 calls, cycle 1"])
        self.assertEqual(picture.arrows["hot", known.SHIFT], ["22.5%", "300 calls"])
        self.assertEqual((len(picture.arrows), picture.dashed), (len(known.CALLS), set()))

    def test_every_dimension(self):
        self.assertEqual(self.draw("prog gmon.out misses.out").nodes[known.SHIFT][:2], [
            "30.0% self, 30.0% total of seconds", "99.3% self, 99.3% total of cache misses"])

    def test_pruning_keeps_the_hot_function_connected(self):
        """The way from main to hot leads through a cycle whose members cost nothing."""
        ring = [f"ring{n}" for n in range(100)]
        calls = {"main": ring[:1], **{a: [b] for a, b in zip(ring, ring[1:] + ring)}, "hot": []}
        calls["ring50"].append("hot")
        program = Program([Function(*item) for item in calls.items()]).build(self.dir)
        self.write("gmon.out", program.profile(
            {"hot": 999, "ring7": 1}, {(a, b): 1 for a in calls for b in calls[a]}))
        picture = self.draw()
        self.assertEqual(set(picture.arrows), {("main", "ring50"), ("ring50", "hot")})
        self.assertEqual(picture.dashed, {("main", "ring50")})
        self.assert_mentions(picture.caption, "99 of 102 functions and 101 of 102 arcs",
                             r"pruned functions: 0\.1%")

    def test_a_name_longer_than_graphviz_takes_in_one_string(self):
        for name in "x" * 20000, "é" * 10000, "<&>" * 6000:
            with self.subTest(name[0]):
                program = Program([Function("main", [name]), Function(name)], None).build(self.dir)
                self.write("gmon.out", program.profile({name: 100}, {("main", name): 1}))
                self.assertEqual(len(self.draw().arrows), 1)

    def test_hostile_text(self):
        picture = self.draw(self.make_hostile())
        self.assertIn(known.HOSTILE_LINE, picture.caption)
        self.assertEqual(len(picture.nodes), 6)
        self.assertTrue(any(name.startswith("a</script>") for name in picture.nodes), picture.nodes)

    def test_sparse_inputs(self):
        for arguments, seconds in self.sparse_inputs():
            with self.subTest(arguments):
                picture = self.draw(arguments)
                self.assertIn(f": {seconds} seconds", picture.caption)
                self.assertEqual("hot" in picture.nodes, "blank" not in arguments)
