"""Makes a maze: carve, weave, braid, choose the ends, solve and measure."""

from typing import NamedTuple

from gridwright.engine.errors import GridwrightError
from gridwright.engine.maze.algorithms.catalogue import ALGORITHMS, spanning_tree
from gridwright.engine.maze.board import MAX_CELLS, Region, lay_region
from gridwright.engine.maze.graph import Cells, Table, passages_of
from gridwright.engine.maze.measures import Measures, measure
from gridwright.engine.maze.options import MazeOptions
from gridwright.engine.maze.pairs import Pairs
from gridwright.engine.maze.puzzle import Maze
from gridwright.engine.maze.routes import Search, farthest_across, search_from
from gridwright.engine.maze.variations import braid, woven
from gridwright.engine.rng import Rng, seeded_rng
from gridwright.engine.watch import Watch

__all__ = ["make_maze", "warm_up"]

# A level picks the middle candidate of its fifth, when they are ranked by difficulty.
CANDIDATES = 25
FEWEST_CANDIDATES = 5
LARGE_MAZE = 50_000


class _Candidate(NamedTuple):
    links: Table
    route: Cells
    measures: Measures


def make_maze(
    options: MazeOptions, seed: int, watch: Watch | None = None, *, max_cells: int = MAX_CELLS
) -> Maze:
    """The same options and seed give the same maze.

    Raises InvalidInput for wrong options, and `timeout` if a random walk outlasts the watch. If
    time runs out among the candidates for a difficulty, it picks from those that are finished.
    """
    watch = watch or Watch()
    region = lay_region(options, max_cells)
    candidates = sorted(
        _candidates(region, options, seeded_rng(seed), watch),
        key=lambda candidate: candidate.measures.difficulty,
    )
    rank = (2 * (options.difficulty or 1) - 1) * len(candidates) // 10
    links, route, measures = candidates[rank]
    return Maze(
        seed=seed,
        tiling=options.tiling,
        **region.size._asdict(),
        algorithm=options.algorithm,
        cells=len(links),
        positions=Pairs(region.tiling.positions),
        passages=Pairs(passages_of(links)),
        start=int(route[0]),
        end=int(route[-1]),
        solution=route.tolist(),
        measures=measures,
        wall_width=options.wall_width,
    )


def _candidates(region: Region, options: MazeOptions, rng: Rng, watch: Watch) -> list[_Candidate]:
    wanted = 1
    if options.difficulty is not None:
        wanted = CANDIDATES if len(region.tiling) < LARGE_MAZE else FEWEST_CANDIDATES
    made = [_candidate(region, options, rng, watch)]
    while not watch.out_of_time() and len(made) < wanted:
        watch.report(len(made), wanted)
        try:
            made.append(_candidate(region, options, rng, watch))
        except GridwrightError as error:
            if error.code != "timeout":
                raise
    return made


def _candidate(region: Region, options: MazeOptions, rng: Rng, watch: Watch) -> _Candidate:
    tiling = region.tiling
    links = spanning_tree(tiling, options, rng, watch)
    if options.weave:
        links = woven(tiling.neighbours, links, options.weave, rng)
    if options.braid:
        braid(tiling.neighbours, links, options.braid, rng)
    from_start, end = _ends(region, links)
    route = from_start.route_to(end)
    return _Candidate(links, route, measure(tiling, links, from_start, route))


def _ends(region: Region, links: Table) -> tuple[Search, int]:
    """The search from the start, and the end."""
    start, end, border = region.start, region.end, region.possible_ends
    if start is None and end is None:
        return farthest_across(links, region.opposite_sides)
    if start is None:
        start = search_from(links, end or 0).farthest(border)
    from_start = search_from(links, start)
    return from_start, from_start.farthest(border) if end is None else end


def warm_up() -> None:
    """Compiles every kernel, or loads it from the cache, so that no job has to wait for that."""
    for algorithm in ALGORITHMS:
        make_maze(MazeOptions(width=4, height=4, algorithm=algorithm), seed=0)
    make_maze(MazeOptions(width=4, height=4, weave=1, braid=1), seed=0)
