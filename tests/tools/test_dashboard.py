"""Each query of the Grafana dashboard, against a real Prometheus that has scraped the service."""

import json
import math
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
import pytest

from conftest import ROOT, Replica, await_port, free_port

DASHBOARD = json.loads((ROOT / "deploy/dashboard.json").read_text())
# As Grafana fills them in.
VARIABLES = {"$job": "knight", "$instance": ".*"}


@pytest.fixture
def prometheus(tmp_path: Path, service: Replica) -> Iterator[httpx.Client]:
    port = free_port()
    targets = [{"targets": [f"127.0.0.1:{service.port}"]}]
    job = {"job_name": "knight", "scrape_interval": "1s", "static_configs": targets}
    (tmp_path / "prometheus.yaml").write_text(json.dumps({"scrape_configs": [job]}))
    flags = ["--config.file=prometheus.yaml", "--storage.tsdb.path=data"]
    command = ["prometheus", *flags, f"--web.listen-address=127.0.0.1:{port}"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        try:
            await_port(port)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1/", trust_env=False) as client:
                yield client
        finally:
            process.terminate()


def filled(query: str) -> str:
    return re.sub(r"\$\w+", lambda variable: VARIABLES[variable[0]], query)


def has_number(prometheus: httpx.Client, query: str) -> bool:
    reply = prometheus.get("query", params={"query": filled(query)})
    # It is not ready at first.
    assert reply.status_code in (200, 503), reply.text
    series = reply.json()["data"]["result"] if reply.is_success else []
    return any(math.isfinite(float(it["value"][1])) for it in series)


def test_every_rate_spans_four_scrapes_at_the_default_of_one_a_minute() -> None:
    queries = " ".join(target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"])
    assert set(re.findall(r"\[(.*?)\]", queries)) == {"5m"}


def test_every_query_finds_its_series(prometheus: httpx.Client, service: Replica) -> None:
    empty = [target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"]]
    assert len(empty) > 10
    deadline = time.monotonic() + 60
    while empty and time.monotonic() < deadline:
        for square in ("h8", "z9"):
            request = {"source": "a1", "destination": square}
            httpx.post(f"{service.url}/knight/shortest", json=request, trust_env=False)
        time.sleep(0.5)
        empty = [query for query in empty if not has_number(prometheus, query)]
    assert empty == []

    for variable in DASHBOARD["templating"]["list"][1:]:
        selector, label = re.findall(r"label_values\((.*), (\w+)\)", variable["query"])[0]
        assert prometheus.get(f"label/{label}/values", params={"match[]": filled(selector)}).json()["data"]
