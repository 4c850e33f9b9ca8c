"""A small process that stands between the host and one program, and outlives both just long enough to clear up.

It is run as a script, with only the standard library. Its input is a line of orders, and ends when the program is to.
Its error output is the program's log. On its output, an empty line says that the start is over, and any other tells of
a failure.
"""
