"""What other people's tools make of openapi.yaml and /metrics."""

import os
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from conftest import ROOT, Replica

DOCUMENT = ROOT / "openapi.yaml"
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "unsupported_method",
]


def test_schemathesis_finds_no_fault(service: Replica, tmp_path: Path) -> None:
    options = ["--url", service.url, "--checks", ",".join(CHECKS), "--seed=1", "--max-examples=200"]
    run = subprocess.run(["schemathesis", "run", DOCUMENT, *options], cwd=tmp_path, check=False)
    assert run.returncode == 0


def test_a_generated_client_calls_and_reads_an_error(
    service: Replica, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    options = ["--meta=none", "--fail-on-warning", "--output-path", str(tmp_path / "generated")]
    subprocess.run(["openapi-python-client", "generate", "--path", DOCUMENT, *options], check=True)
    monkeypatch.syspath_prepend(tmp_path)
    from generated import Client, models
    from generated.api.knight import find_shortest_path, map_distances

    client = Client(service.url, httpx_args={"trust_env": False})
    request = models.ShortestRequest(board=models.Board(blocked=None), source="a1", destination=[7, 7])
    answer = find_shortest_path.sync(client=client, body=request)
    assert isinstance(answer, models.Answer)
    assert (answer.distance, answer.path[-1]) == (6, [7, 7])

    request = models.MapRequest(source="a1", include_steps=True, packed=True)
    steps = map_distances.sync(client=client, body=request).packed.steps
    assert (steps.dtype, steps.shape) == ("i1", [8, 8])

    problem = find_shortest_path.sync(client=client, body=models.ShortestRequest([8, 8], "a1"))
    assert isinstance(problem, models.Problem)
    assert (problem.code, problem.pointer) == (models.ErrorCode.OFF_BOARD, "/source")


def test_minimal_requests_type_check_against_generated_typescript(tmp_path: Path) -> None:
    subprocess.run(["openapi-typescript", DOCUMENT, "--output", tmp_path / "api.d.ts"], check=True)
    requests = shutil.copy(ROOT / "tests/tools/minimal-requests.ts", tmp_path)
    assert (
        subprocess.run(["tsc", "--noEmit", "--strict", requests], cwd=tmp_path, check=False).returncode == 0
    )


def test_redocly_finds_no_error() -> None:
    offline = {**os.environ, "REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    assert subprocess.run(["redocly", "lint", DOCUMENT], env=offline, check=False).returncode == 0


def test_promtool_accepts_a_scrape(service: Replica) -> None:
    with httpx.Client(base_url=service.url, trust_env=False) as client:
        client.post("/knight/shortest", json={"source": "a1", "destination": "h8"})
        scrape = client.get("/metrics").text
    assert "knight_request_duration_seconds_bucket" in scrape
    assert (
        subprocess.run(["promtool", "check", "metrics"], input=scrape, text=True, check=False).returncode == 0
    )
