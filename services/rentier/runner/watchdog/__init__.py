"""A small process that runs one program for the host, enforces its limits, and cleans up even if the host is killed.

It is run as a script, and imports only the standard library and psutil. Its input is one line of instructions as JSON,
and the end of its input tells it to stop the program. Its error output is the program's log. On its output, an empty
line says that the program has finished starting, and any other line is a `Report` as JSON.
"""
