import json
import sys

if __name__ == "__main__" and (line := sys.stdin.buffer.readline()):
    instructions = json.loads(line)
    sys.path[:] = instructions.pop("import_path")  # the host's, wherever it has found rentier
    from rentier.runner.watchdog.messages import Instructions
    from rentier.runner.watchdog.running import supervise

    supervise(Instructions(**instructions))
