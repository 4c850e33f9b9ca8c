"""A container's health check, for an image that has no curl: `python ready.py HOST:PORT`, with the metrics' port."""

import sys
from http.client import HTTPConnection

if __name__ == "__main__":
    connection = HTTPConnection(sys.argv[1])
    connection.request("GET", "/readyz")
    sys.exit(0 if connection.getresponse().status == 200 else 1)
