from tests.peer.simulation import simulate
from tests.peer.simulation.faults import main

main(simulate)
