"""How much text the engine needs, and how much it uses. All are in words."""

SHORTEST_QUESTIONED = 40
SHORTEST_KNOWN = 200
LONGEST_KNOWN = 10_000
FEWEST_WRITERS = 10
SMALLEST_WRITER = 300
# No one writer may dominate a population.
LARGEST_WRITER = 6_000
