"""A long load on a real cluster whose processes are killed: nothing may be lost, and memory must stay flat."""
