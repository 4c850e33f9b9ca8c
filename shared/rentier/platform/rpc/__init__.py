"""Calls between processes, over gRPC. The .proto files say what the calls are. Private."""
