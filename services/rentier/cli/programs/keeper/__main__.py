import json
import sys
from pathlib import Path

if __name__ == "__main__" and (orders := sys.stdin.buffer.readline()):
    # The packages on the way here need only the standard library.
    sys.path[:] = [*sys.path[1:], str(Path(__file__).parents[4])]
    from rentier.cli.programs.keeper.keeping import Orders, keep

    keep(Orders(**json.loads(orders)))
