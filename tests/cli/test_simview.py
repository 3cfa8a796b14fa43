import json
import re
import socket
import subprocess
import time
from pathlib import Path

import jsonschema
import pytest
from harness import SOURCE, data, environment, refused, run, shell
from viewer import BINARY, Simview

SAMPLE = SOURCE / "tests/samples/first.frames"
HEADER, *FRAMES = SAMPLE.read_text().splitlines()


def frame_line(index, people=1):
    person = '{"id":"%d","x":1.5,"y":2.5,"state":"walking"}'
    return f'{{"seconds":{10 * index},"passengers":[{",".join(person % i for i in range(people))}]}}'


def recording(frames, people=1):
    template = frame_line(0, people)[len('{"seconds":0'):]
    Path("day.frames").write_text("\n".join([HEADER, *(f'{{"seconds":{10 * i}{template}' for i in range(frames)), ""]))
    return "day.frames"


def times(client, count):
    return [client.json()["seconds"] for _ in range(count)]


def test_a_silent_client_gets_the_frames_and_no_header():
    with Simview(SAMPLE) as server:
        client = server.connect()
        assert [client.json(), client.json()] == [json.loads(line) for line in FRAMES]


def test_the_real_pipeline_speaks_the_originals_protocol():
    shell("layoutgen --generate linear --gate-count 3 | pathfield | gatesim --flights 3 --length 60 --format frames >f")
    with Simview("f", "--fps", 2000) as server:
        client = server.connect()
        while not ((frame := client.json())["passengers"] and any(gate["flightId"] for gate in frame["gates"])):
            pass
    schema = json.loads((SOURCE / "formats/schemas/frames.schema.json").read_text())
    for line in (frame, *map(json.loads, [Path("f").read_text().partition("\n")[0], HEADER, *FRAMES])):
        jsonschema.validate(line, schema)
    time_pattern = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d"
    assert re.fullmatch(time_pattern, frame["timestamp"])
    assert all(isinstance(person["id"], str) and person["x"] > 0 and person["y"] > 0 for person in frame["passengers"])
    for flight in frame["flights"]:
        assert all(isinstance(flight[key], str) for key in ("id", "flightNum", "from", "dest", "gateNum"))
        assert flight["status"] in ("On Time", "Delayed") and re.fullmatch(time_pattern, flight["departure"])
    gates = {flight["id"]: flight["gateNum"] for flight in frame["flights"]}
    assert len(frame["gates"]) == 3
    assert all(gates[gate["flightId"]] == gate["gateId"] for gate in frame["gates"] if gate["flightId"] is not None)


@pytest.mark.parametrize(
    "arguments, env, step",
    [
        (["--fps", 20], {}, 10),
        (["--fps", 20, "--speed", 600], {}, 30),
        ([], {"FPS": "20", "FRAMESKIP": "40"}, 40),
        (["--fps", 20, "--speed", 400], {"FPS": "1000", "FRAMESKIP": "70"}, 20),
    ],
)
def test_pacing(arguments, env, step):
    with Simview(recording(100), *arguments, env=env) as server:
        server.page()
        began = time.monotonic()
        assert times(server.connect(), 6) == [step * i for i in range(6)]
        assert time.monotonic() - began >= 5 / 20


def test_ws_port_is_honoured_and_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"cannot listen on port {port}" in refused("simview", SAMPLE, "--port", port)
    with Simview(SAMPLE, port=(), env={"WS_PORT": str(port)}) as server:
        assert server.port == port


def test_loop():
    with Simview(recording(3), "--loop") as server:
        server.page()
        assert times(server.connect(), 7) == [0, 10, 20, 0, 10, 20, 0]


def test_a_live_pipe_is_played_as_it_comes_and_ctrl_c_stops_it_cleanly():
    with Simview(stdin=subprocess.PIPE) as server:
        client = server.connect()
        for index in range(3):
            server.process.stdin.write(f"{HEADER if index == 0 else ''}\n{frame_line(index)}\n".encode())
            server.process.stdin.flush()
            assert times(client, 1) == [10 * index]
        assert server.interrupt() == 0
        assert client.close_code() == 1001
        assert len(server.err.splitlines()) == 1


def test_the_compact_protocol():
    with Simview(SAMPLE, "--speed", 5) as server:
        page = server.page()
        assert (page.hello["speed"], page.hello["header"]["layout"]["gates"]["ids"]) == (5, ["A1"])
        assert page.timeline["samples"] == [[28800, 1, 0], [28810, 2, 2.5]]
        assert [page.ask(at=at)["seconds"] for at in (0, 28809, 28810, 1e9)] == [28800, 28800, 28810, 28810]
        assert [page.ask(after=after)["seconds"] for after in (0, 28800, 28810)] == [28800, 28810, 28810]
        frame = page.ask(at=28810)
    board = frame.pop("board")
    assert frame == dict(seconds=28810, key=[7, 9], x=[36.5, 4], y=[20, 18], flight=[0, 0xFFFF], state=[2, 3])
    expected = {key: value for key, value in json.loads(FRAMES[1]).items() if key != "passengers"}
    assert board == {**expected, "passengerFlights": ["W3"]}


def test_it_listens_on_loopback_only():
    with Simview(SAMPLE) as server:
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        ours = [row[1] for row in sockets if row[1].endswith(f":{server.port:04X}") and row[3] == "0A"]
        assert ours == [f"0100007F:{server.port:04X}"]


def test_it_serves_only_its_own_files():
    Path("secret.txt").write_text("secret")
    run("simview", "--save-page", "page")
    assert sorted(path.name for path in Path("page").iterdir()) == ["app.js", "icon.svg", "index.html", "style.css"]
    with Simview(SAMPLE) as server:
        for path in Path("page").iterdir():
            assert server.get(f"/{path.name}").body == path.read_bytes()
        assert server.get("/?ws=x").getheader("Content-Type").startswith("text/html")
        assert server.get("/", "HEAD").body == b""
        for path in ("/secret.txt", "/page/../secret.txt", "/%2e%2e/secret.txt", f"/{Path.cwd()}/secret.txt"):
            assert server.get(path).status == 404
        assert server.get("/", "POST").status == 405
        assert server.connect("/app.js").status == 404


def test_foreign_hosts_and_origins_are_refused_unless_allowed():
    with Simview(SAMPLE, "--allow-host", "Lab.Example", "--allow-origin", "https://pages.example/") as server:
        for host, status in {"localhost:1": 200, "[::1]": 200, "lab.example:80": 200, "other.example": 403}.items():
            assert server.get("/", Host=host).status == status
        assert b"--allow-host" in server.get("/", Host="localhost.other.example").body
        assert server.connect(Host="other.example").status == 403
        for origin in ("http://localhost:3000", "https://pages.example"):
            assert server.connect(Origin=origin).status == 101
        for origin in ("https://other.example", "http://pages.example", "null", "http://127.0.0.1.other.example"):
            assert server.connect(Origin=origin).status == 403
        assert server.connect(Host="lab.example:81", Origin="http://lab.example:81").status == 101


def test_a_stalled_client_loses_frames_and_holds_no_one_up():
    with Simview(recording(60, people=8000), "--fps", 40) as server:
        server.page()
        stalled, lively = server.connect(), server.connect()
        while times(lively, 1) != [590]:
            pass
        seen = times(stalled, 1)
        while seen[-1] != 590:
            seen += times(stalled, 1)
        assert len(seen) < 30


def test_a_hundred_clients_are_served():
    with Simview(recording(20, people=50), "--loop") as server:
        for client in [server.connect() for _ in range(100)]:
            assert len(set(times(client, 3))) == 3


@pytest.mark.parametrize("path", ["/", "/?encoding=compact"])
def test_a_bad_message_closes_only_its_own_connection(path):
    with Simview(recording(5), "--loop") as server:
        bystander = server.connect()
        messages = [(b"x" * 5000,), (b"{",), (b'{"at":"noon"}',), (b"[" * 4000,), (b'{"at":1}', BINARY), (b"\xff",)]
        for message, code in zip(messages, [1009, 1008, 1008, 1008, 1008, 1007]):
            client = server.connect(path)
            client.send(*message)
            assert client.close_code() == code
        client = server.connect(path)
        client.socket.sendall(b"\x81\x01x")
        assert client.close_code() == 1002
        assert len(set(times(bystander, 3))) == 3
        assert server.page().ask(at=20)["seconds"] == 20


def test_bad_lines_are_reported_by_number_and_the_rest_is_played():
    lines = [HEADER, frame_line(0), "", '{"seconds":5,oops}', frame_line(1), frame_line(1), frame_line(2)[:-9]]
    Path("cut.frames").write_text("\n".join(lines))
    with Simview("cut.frames") as server:
        timeline = server.page().timeline
        assert (timeline["frames"], timeline["faults"]) == (2, 3)
        assert timeline["firstFault"] == "line 4: this frame is not valid JSON"
        assert times(server.connect(), 2) == [0, 10]
        assert server.interrupt() == 1
    assert "cut.frames:4:14: error: this frame is not valid JSON" in server.err
    assert "cut.frames:6: error: this frame is no later" in server.err
    assert "cut.frames:7: error: this frame is cut short" in server.err


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "the input is empty"),
        (HEADER, "no frame to show"),
        (FRAMES[0], "<stdin>:1: error: this is not a stream of frames"),
        ('{\n  "metrics": {}\n}', "the format frames"),
        (HEADER.replace('"format-version":1', '"format-version":2'), "format-version 2 is newer"),
        (HEADER.replace('"contour"', '"outline"'), "contour"),
        (HEADER.replace('"frame-seconds":10', '"frame-seconds":0'), "frame-seconds is '0'"),
        (HEADER + "\n{}" * 50, "50 lines in all were left out"),
    ],
    ids=range(8),
)
def test_a_stream_with_nothing_to_show_ends_the_server(text, message):
    assert message in refused("simview", "--port", 0, stdin=text, timeout=60)


def test_check_takes_a_mark_other_line_ends_and_frames_without_seconds():
    frames = [json.dumps({"timestamp": f"2021-01-12T08:0{i}:00", "passengers": []}) for i in range(4)]
    for end in ("\n", "\r\n", "\r", "\n\n"):
        assert "4 frames over 180 " in run("simview", "--check", stdin="\ufeff" + end.join([HEADER, *frames])).err
    assert "3 frames over 20 " in run("simview", "--check", stdin=HEADER + '\n{"passengers":[]}' * 3).err


@pytest.mark.parametrize(
    "arguments, env, message",
    [
        (["--host", "somewhere"], {}, "not an IP address"),
        (["--allow-origin", "pages.example"], {}, "not an origin"),
        (["--allow-host", "http://lab.example"], {}, "not a host name"),
        (["--fps", 0], {}, "--fps"),
        (["-o", "out"], {}, "tee"),
        ([], {"FRAMESKIP": "ten"}, "FRAMESKIP"),
    ],
)
def test_bad_command_lines(arguments, env, message):
    assert message in refused("simview", SAMPLE, "--port", 0, *arguments, env=env, status=2, timeout=60)


def test_a_whole_luton_day_fits_in_200_mb_and_keeps_its_start():
    points = "--scale 0.076 --entrance 12482,6260 --exit 12006,6260"
    script = f"pathfield '{data('airport/luton-layout.json')}' {points} | gatesim --model walk --format frames"
    with subprocess.Popen(script, shell=True, stdout=subprocess.PIPE, env=environment()) as pipeline:
        with Simview(stdin=pipeline.stdout) as server:
            pipeline.stdout.close()
            page = server.page()
            (start, *_), *_, (end, *_) = page.timeline["samples"]
            assert end - start > 22 * 3600 and page.timeline["faults"] == 0
            assert len(page.ask(at=start + 12 * 3600)["key"]) > 0
            assert page.ask(at=-1e9)["seconds"] == start < 3600
            assert server.peak_megabytes() < 200
    assert pipeline.returncode == 0
