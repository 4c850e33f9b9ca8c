"""What every service runs on. Private.

`writer.py` owns a partition and runs the service's handler for it. The handler adds records through `lease.py`, and
`committer.py` makes them durable. `projector.py` derives tables from the log.
"""
