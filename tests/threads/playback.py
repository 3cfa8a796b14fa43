"""Clients of both protocols use simview while its frames are still coming. A race ends simview with status 66."""

import json
import subprocess

from harness import SOURCE
from viewer import BINARY, Simview

with Simview("--fps", 1000, stdin=subprocess.PIPE) as simview:
    stream = simview.process.stdin
    stream.write((SOURCE / "tests/samples/first.frames").read_bytes())
    stream.flush()
    plain, page = simview.connect(), simview.connect("/?encoding=compact")
    for seconds in range(30_000, 30_300):
        people = [{"id": str(i), "x": i, "y": seconds % 40} for i in range(50)]
        frame = json.dumps({"seconds": seconds, "passengers": people, "flights": [], "gates": []})
        stream.write(f"{frame}\n{'not a frame' if seconds % 50 == 0 else ''}\n".encode())
        stream.flush()
        plain.receive()
        page.send(json.dumps({"at": seconds}).encode())
        while page.receive()[0] != BINARY:
            pass
    stream.close()
    assert simview.page().timeline["frames"] == 302
    simview.interrupt()
    assert "ThreadSanitizer" not in simview.err, simview.err
