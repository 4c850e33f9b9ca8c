"""Remote bots: what their moves cost the server, how long each waits, and what their games hold in memory."""

import os

os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # or it reports each of hundreds of connections as it closes
