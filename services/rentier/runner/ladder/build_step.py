"""Copies a submission into the working folder, builds it there, and writes the folder as a zip archive to an open file.

Its arguments are the submission's folder, the line for the shell, and the number of the open file.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from rentier.domain.submissions.archive import zip_of_a_build
from rentier.errors import InputError


def _build(source: str, line: str, result: int) -> int | str:
    shutil.copytree(source, ".", dirs_exist_ok=True)
    if status := subprocess.call(["/bin/sh", "-c", line]):
        return status if status > 0 else 128 - status
    try:
        with open(result, "wb") as file:
            file.write(zip_of_a_build(Path.cwd()))
    except (InputError, OSError) as error:
        return f"What the build has left cannot be used. {error}"
    return 0


if __name__ == "__main__":
    sys.exit(_build(sys.argv[1], sys.argv[2], int(sys.argv[3])))
