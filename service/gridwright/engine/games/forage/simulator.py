"""Runs a strategy, which is handed plain values and so has no way to the maze."""

from pydantic import BaseModel, ConfigDict, Field

from gridwright.engine.errors import GridwrightError
from gridwright.engine.games.forage.senses import Senses, Strategy
from gridwright.engine.games.forage.terms import Move, Terms
from gridwright.engine.games.forage.terrain import Hamster, Terrain
from gridwright.engine.watch import Watch

__all__ = ["Run"]

MAX_MOVES = 200_000  # Every move is stored with the puzzle.


class RunSummary(BaseModel):
    model_config = ConfigDict(extra="forbid")

    strategy: str
    score: int
    steps: int
    delivered: int
    complete: bool = Field(description=f"False if the run was cut off at {MAX_MOVES:,} moves.")


class Run(RunSummary):
    moves: list[Move] = Field(description="Here `take` picks up all that fits.")


def simulate(name: str, strategy: Strategy, terrain: Terrain, terms: Terms, watch: Watch) -> Run:
    hamster = Hamster(terrain, terms.capacity)
    moves: list[Move] = []
    mind = strategy(terms, _senses_of(hamster))
    move = next(mind, None)
    while move is not None and len(moves) < MAX_MOVES:
        check_time(name, watch)
        if obstacle := hamster.obstacle_to(move):
            message = f"Move {len(moves) + 1} of {name}, {move!r}, is illegal: {obstacle}."
            raise GridwrightError("illegal_move", message, strategy=name, move=len(moves) + 1)
        hamster.make(move)
        moves.append(move)
        try:
            move = mind.send(_senses_of(hamster))
        except StopIteration:
            move = None
    return Run(
        strategy=name,
        score=terms.score(hamster.delivered, hamster.steps),
        steps=hamster.steps,
        delivered=hamster.delivered,
        complete=move is None,
        moves=moves,
    )


def check_time(name: str, watch: Watch) -> None:
    if watch.out_of_time():
        message = f"Time ran out while {name} ran. Raise time_limit, or use a smaller maze."
        raise GridwrightError("timeout", message, strategy=name)


def _senses_of(hamster: Hamster) -> Senses:
    return Senses(tuple(hamster.ways), hamster.corn, hamster.load)
