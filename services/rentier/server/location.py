"""Where a command finds the services: in a data folder, or in a cluster."""

import os
from pathlib import Path

from rentier.errors import InputError
from rentier.server.backend import Backend, data_folder
from rentier.server.service_registry import ServiceSet


class Location:
    """The options --data and --server. Nothing is imported or opened until `backend` is called."""

    def __init__(self, data: Path | None, server: str | None) -> None:
        if data and server:
            raise InputError("Give --data or --server, not both.")
        self.server = server or (None if data else os.environ.get("RENTIER_SERVER"))
        self.data = data_folder(data)

    def backend(self) -> Backend[ServiceSet]:
        if self.server:
            from rentier.server.cluster import Cluster

            return Cluster(self.server)
        from rentier.server.data_folder import DataFolder

        return DataFolder(self.data)
