"""The runner of ladders: it takes matches as jobs, and builds and starts the entrants' programs for them.

`play_bot` and `build_step` run inside a sandbox. Nothing else here runs or imports an entrant's code.
"""
