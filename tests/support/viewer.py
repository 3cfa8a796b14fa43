"""A running simview on a free loopback port, and a websocket client (RFC 6455) that can misbehave."""

import http.client
import json
import re
import signal
import socket
import struct
import subprocess
from pathlib import Path

from harness import environment

TEXT, BINARY, CLOSE = 1, 2, 8


class Simview:
    def __init__(self, *arguments, stdin=subprocess.DEVNULL, env=None, port=("--port", 0)):
        command = [str(word) for word in ("simview", *port, *arguments)]
        self.process = subprocess.Popen(command, stdin=stdin, stderr=subprocess.PIPE, env=environment(**(env or {})))
        self.err = ""
        self.port = int(self.wait_for(r"http://[^/]+:(\d+)/")[1])

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def wait_for(self, pattern):
        while not (found := re.search(pattern, self.err)):
            line = self.process.stderr.readline().decode()
            assert line, f"simview ended without saying {pattern}:\n{self.err}"
            self.err += line
        return found

    def interrupt(self):
        """Presses Ctrl-C, and gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        self.err += self.process.stderr.read().decode()
        return self.process.wait(30)

    def get(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response

    def connect(self, path="/", **headers):
        return Client(self.port, path, headers)

    def page(self):
        """A client of the compact protocol that has heard the whole timeline."""
        client = self.connect("/?encoding=compact")
        client.hello = client.timeline = client.json()
        while not client.timeline.get("complete"):
            client.timeline = client.json()
        return client

    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) * 1024 / 1e6


class Client:
    def __init__(self, port, path, headers):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self.file = self.socket.makefile("rb")
        headers = {
            "Host": f"127.0.0.1:{port}",
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
            "Sec-WebSocket-Version": "13",
            **headers,
        }
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self.socket.sendall("\r\n".join(lines).encode())
        self.status = int(self.file.readline().split()[1])
        while self.file.readline().strip():
            pass

    def close(self):
        self.file.close()
        self.socket.close()

    def send(self, payload, opcode=TEXT):
        """The mask is zero, which leaves the payload as it is."""
        length = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 0xFE, len(payload))
        self.socket.sendall(bytes([0x80 | opcode]) + length + bytes(4) + payload)

    def receive(self):
        first, length = self.file.read(2)
        if length >= 126:
            length = int.from_bytes(self.file.read(2 if length == 126 else 8), "big")
        return first & 0xF, self.file.read(length)

    def json(self):
        opcode, payload = self.receive()
        assert opcode == TEXT
        return json.loads(payload)

    def close_code(self):
        while (message := self.receive())[0] != CLOSE:
            pass
        return int.from_bytes(message[1][:2], "big")

    def ask(self, **request):
        """A compact frame, decoded as frames(5) says."""
        self.send(json.dumps(request).encode())
        opcode, payload = self.receive()
        assert opcode == BINARY
        seconds, count = struct.unpack_from("<dI", payload)
        frame, offset = {"seconds": seconds}, 12
        for name, code in zip(("key", "x", "y", "flight", "state"), "IffHB"):
            frame[name] = list(struct.unpack_from(f"<{count}{code}", payload, offset))
            offset += count * struct.calcsize(code)
        return {**frame, "board": json.loads(payload[offset:])}
