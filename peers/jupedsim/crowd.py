"""JuPedSim's collision-free speed model on a text maze. src/peer.rs describes what it reads and prints.

Its argument is the side of a cell in metres. All that the scene does not set is JuPedSim's default.
"""

import sys
import time

import jupedsim
import shapely

STEP_SECONDS = 0.01

metres = float(sys.argv[1])
radius, speed, tick_seconds, _, height = map(float, input().split())
rows = [input() for _ in range(int(height))]


def cells(symbols):
    return [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in symbols]


def area(symbols):
    squares = [shapely.box(*(metres * side for side in (x, y, x + 1, y + 1))) for x, y in cells(symbols)]
    return shapely.union_all(squares).simplify(0)


simulation = jupedsim.Simulation(
    model=jupedsim.CollisionFreeSpeedModel(), geometry=area(".bE"), dt=STEP_SECONDS
)
exit_stage = simulation.add_exit_stage(area("E"))
journey = simulation.add_journey(jupedsim.JourneyDescription([exit_stage]))
for x, y in cells("b"):
    simulation.add_agent(
        jupedsim.CollisionFreeSpeedModelAgentParameters(
            journey_id=journey,
            stage_id=exit_stage,
            position=((x + 0.5) * metres, (y + 0.5) * metres),
            radius=radius * metres,
            desired_speed=speed * metres,
        )
    )

for line in sys.stdin:
    start = time.perf_counter()
    simulation.iterate(round(int(line) * tick_seconds / STEP_SECONDS))
    seconds = time.perf_counter() - start
    agents = [(agent.id, *(value / metres for value in agent.position)) for agent in simulation.agents()]
    print(seconds, *(value for agent in agents for value in agent), flush=True)
