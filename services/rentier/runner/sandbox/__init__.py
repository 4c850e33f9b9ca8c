"""Running a command that nobody trusts, with bubblewrap. It knows nothing of games. Private.

`view` says which files a command sees, `system` and `runtimes` find those that any command needs, `launch` starts it,
and `check` finds out whether this machine can. Only the standard library is used, so that a small process can load it.
"""
