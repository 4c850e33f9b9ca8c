import json
import sys

if __name__ == "__main__" and (line := sys.stdin.buffer.readline()):
    orders = json.loads(line)
    sys.path[:] = orders.pop("import_path")  # the host's, wherever it has found rentier
    from rentier.runner.watchdog.running import Orders, keep

    keep(Orders(**orders))
