"""A cluster on this machine: its speed, and what losing a part of it costs."""
