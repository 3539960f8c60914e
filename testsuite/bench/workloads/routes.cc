// A workload in C++: shortest routes and a spanning tree of a random road
// map, on the standard containers and algorithms.

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <unordered_map>
#include <vector>

struct Road
{
  unsigned from, to;
  long length;
};

constexpr unsigned towns = 100000;

static std::vector<Road>
random_roads (unsigned seed)
{
  std::mt19937 random (seed);
  std::uniform_int_distribution<unsigned> town (0, towns - 1);
  std::uniform_int_distribution<long> length (1, 1000000);
  std::vector<Road> roads (5 * towns);
  for (Road &road : roads)
    road = { town (random), town (random), length (random) };
  return roads;
}

static long
farthest_town (std::vector<Road> roads)
{
  auto by_start
      = [] (const Road &a, const Road &b) { return a.from < b.from; };
  std::stable_sort (roads.begin (), roads.end (), by_start);

  using Visit = std::pair<long, unsigned>;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<Visit>> queue;
  std::unordered_map<unsigned, long> distances;
  long farthest = 0;
  for (queue.push ({ 0, roads[0].from }); !queue.empty ();)
    {
      auto [distance, town] = queue.top ();
      queue.pop ();
      if (!distances.emplace (town, distance).second)
        continue;
      farthest = distance;
      auto [road, end] = std::equal_range (roads.begin (), roads.end (),
                                           Road{ town, 0, 0 }, by_start);
      for (; road != end; ++road)
        queue.push ({ distance + road->length, road->to });
    }
  return farthest;
}

static std::size_t
lengths_in_spanning_tree (std::vector<Road> roads)
{
  std::sort (roads.begin (), roads.end (), [] (const Road &a, const Road &b) {
    return a.length < b.length;
  });
  std::vector<unsigned> parent (towns);
  std::iota (parent.begin (), parent.end (), 0);
  auto root = [&] (unsigned town) {
    while (parent[town] != town)
      town = parent[town] = parent[parent[town]];
    return town;
  };
  std::set<long> lengths;
  for (const Road &road : roads)
    if (root (road.from) != root (road.to))
      {
        parent[root (road.from)] = root (road.to);
        lengths.insert (road.length);
      }
  return lengths.size ();
}

int
main ()
{
  for (unsigned seed = 1; seed <= 12; seed++)
    {
      std::vector<Road> roads = random_roads (seed);
      std::printf ("%ld %zu\n", farthest_town (roads),
                   lengths_in_spanning_tree (roads));
    }
}
