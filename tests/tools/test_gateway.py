"""Real nginx with the shipped configuration, before two replicas."""

import json
import re
import socket
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from conftest import ROOT, Replica, await_port, free_port

CLIENTS = 8
MOST_REQUESTS_EACH = 20_000
MOST_SECONDS = 60


@pytest.fixture
def replicas(tmp_path: Path) -> Iterator[list[Replica]]:
    both = [Replica(tmp_path / f"log-{number}") for number in (1, 2)]
    yield both
    for replica in both:
        replica.stop()


@pytest.fixture
def gateway(tmp_path: Path, replicas: list[Replica]) -> Iterator[str]:
    """Only the addresses and the log's path differ from deploy/nginx.conf."""
    port = free_port()
    site = (ROOT / "deploy/nginx.conf").read_text()
    addresses = {f"knight-{at + 1}:8080": f"127.0.0.1:{replica.port}" for at, replica in enumerate(replicas)}
    addresses |= {"listen 8080": f"listen 127.0.0.1:{port}", "/var/log/nginx/access.log": "access.log"}
    for shipped, local in addresses.items():
        assert shipped in site
        site = site.replace(shipped, local)
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; pid pid; events {{}} http {{ access_log off; {folders} {site} }}"
    (tmp_path / "nginx.conf").write_text(main)
    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "errors"]) as nginx:
        try:
            await_port(port)
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.terminate()


def load(url: str, done: threading.Event) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    deadline = time.monotonic() + MOST_SECONDS
    with httpx.Client(trust_env=False) as client:
        while not done.is_set() and time.monotonic() < deadline and outcomes.total() < MOST_REQUESTS_EACH:
            reply = client.post(f"{url}/knight/shortest", json={"source": "a1", "destination": "h8"})
            outcomes["right" if reply.is_success and reply.json()["distance"] == 6 else reply.text] += 1
    return outcomes


def await_traffic(replica: Replica) -> None:
    for _ in range(200):
        if replica.log.read_text().count("/knight/shortest") >= 100:
            return
        time.sleep(0.05)
    raise TimeoutError("the gateway sends this replica nothing")


def test_a_rolling_restart_fails_no_request(gateway: str, replicas: list[Replica]) -> None:
    done = threading.Event()
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(load, gateway, done) for _ in range(CLIENTS)]
        try:
            for replica in replicas * 3:
                await_traffic(replica)
                replica.stop()
                time.sleep(0.2)
                replica.start()
                await_traffic(replica)
        finally:
            done.set()
    assert set(sum((client.result() for client in clients), Counter())) == {"right"}


def test_the_request_id_passes_and_metrics_stay_inside(gateway: str) -> None:
    with httpx.Client(base_url=gateway, trust_env=False) as client:
        assert client.get("/health", headers={"X-Request-Id": "mine"}).headers["X-Request-Id"] == "mine"
        assert client.get("/metrics").status_code == 404


def test_large_answers_are_compressed(gateway: str) -> None:
    with httpx.Client(base_url=gateway, trust_env=False) as client:
        reply = client.post("/knight/map", json={"board": {"width": 99, "height": 99}, "source": [0, 0]})
    assert (reply.headers["Content-Encoding"], sum(reply.json()["counts"])) == ("gzip", 99 * 99)


@pytest.mark.parametrize("request_id", ["mine", 'a"b\\'])
def test_a_body_that_nginx_refuses_gets_a_problem(gateway: str, request_id: str) -> None:
    headers, body = {"X-Request-Id": request_id}, b" " * (18 << 20)
    reply = httpx.post(f"{gateway}/knight/shortest", headers=headers, content=body, trust_env=False)
    assert (reply.status_code, reply.headers["Content-Type"]) == (413, "application/problem+json")
    assert (reply.json()["code"], reply.json()["request_id"]) == (
        "body_too_large",
        reply.headers["X-Request-Id"],
    )
    assert (reply.json()["request_id"] == request_id) == (request_id == "mine")
    assert reply.headers["Access-Control-Allow-Origin"] == "*"


def test_a_long_cookie_passes_and_a_head_past_the_limit_gets_a_problem(gateway: str) -> None:
    with httpx.Client(base_url=gateway, trust_env=False) as client:
        assert client.get("/health", headers={"Cookie": "a=" + "b" * 9000}).is_success
        reply = client.get("/health", headers={"Cookie": "a=" + "b" * 70_000})
    assert (reply.status_code, reply.json()["code"]) == (431, "head_too_large")


def test_a_request_that_is_not_ascii_or_not_http_leaves_json(gateway: str, tmp_path: Path) -> None:
    replies = []
    for line in (b"GET /caf%E9?a HTTP/1.0", b"GET /caf\xe9 HTTP/1.0", b"GET /%zz HTTP/1.0", b"\xe9 /"):
        with socket.create_connection(("127.0.0.1", httpx.URL(gateway).port or 0)) as connection:
            connection.sendall(line + b"\r\n\r\n")
            replies.append(connection.makefile("rb").read())
    assert json.loads(replies[2].split(b"\r\n\r\n")[1])["code"] == "bad_request"
    httpx.get(f"{gateway}/health", trust_env=False)
    paths = [json.loads(line)["path"] for line in (tmp_path / "access.log").read_text().splitlines()]
    assert paths[:2] == ["/caf%E9", "/caf"]


def test_a_silent_replica_is_soon_passed_over(gateway: str, replicas: list[Replica], tmp_path: Path) -> None:
    replicas[0].stop()
    # A port whose backlog is full ignores new connections, as a stopped container's address does.
    silent = socket.create_server(("127.0.0.1", replicas[0].port), backlog=0)
    with silent, socket.create_connection(silent.getsockname()):
        assert all(httpx.get(f"{gateway}/health", trust_env=False).is_success for _ in range(4))
    replicas[0].start()
    assert re.search("timed out .* while connecting", (tmp_path / "errors").read_text())
    assert "proxy_connect_timeout 100ms;" in (tmp_path / "nginx.conf").read_text()


@pytest.mark.parametrize(("status", "code"), [(502, "bad_gateway"), (504, "gateway_timeout")])
def test_with_every_replica_down_the_caller_gets_a_problem(
    gateway: str, replicas: list[Replica], status: int, code: str
) -> None:
    with ExitStack() as ports:
        for replica in replicas:
            replica.stop()
            ports.callback(replica.start)
            if status == 504:
                silent = ports.enter_context(socket.create_server(("127.0.0.1", replica.port), backlog=0))
                ports.enter_context(socket.create_connection(silent.getsockname()))
        headers = {"X-Request-Id": "mine"}
        reply = httpx.post(f"{gateway}/knight/shortest", headers=headers, json={}, trust_env=False)
    assert (reply.status_code, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert [reply.json()[field] for field in ("status", "code", "request_id")] == [status, code, "mine"]
    assert (reply.headers["X-Request-Id"], reply.headers["Access-Control-Allow-Origin"]) == ("mine", "*")


def test_the_access_log_has_the_id_and_no_query_string(gateway: str, tmp_path: Path) -> None:
    headers = {"X-Request-Id": "mine", "Referer": "http://a.example/?secret"}
    with httpx.Client(base_url=gateway, headers=headers, trust_env=False) as client:
        # The second answer shows that the first request has been logged.
        for path in ('/a"%0A?key=secret', "/health"):
            client.get(path)
    line = (tmp_path / "access.log").read_text().splitlines()[0]
    assert "secret" not in line
    assert [json.loads(line)[field] for field in ("request_id", "path", "status")] == ["mine", '/a"\n', "404"]
