"""How long a bystander's move waits during each job of a very large tournament, and the memory that the jobs take."""
