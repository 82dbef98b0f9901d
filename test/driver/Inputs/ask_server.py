"""Starts a server that prints its URL, prints its answer to one request, and stops it."""

import subprocess
import sys
import urllib.request

with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as server:
    try:
        assert server.stdout
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        print(direct.open(server.stdout.readline().strip() + "test", timeout=60).read().decode())
    finally:
        server.kill()
