"""The alert rules under promtool, and what the deployment files must and must not say."""

import json
import re
import subprocess
from ipaddress import ip_network
from pathlib import Path

import httpx
import pytest

from conftest import ROOT, Replica

RULES = ROOT / "deploy/alerts.yaml"
OK, FAILED, UNAVAILABLE = (
    f'knight_requests_total{{route="/knight/map",status="{status}"}}' for status in (200, 500, 503)
)
BUILD, UP = 'knight_build_info{job="a",instance="b"}', 'up{job="a",instance="b"}'
WAITING = 'knight_work_waiting{lane="large"}'
Series = dict[str, str]
# For each rule, 20 minutes of samples on which it fires, and 20 on which it does not.
CASES: dict[str, tuple[Series, Series]] = {
    "KnightInternalErrors": ({FAILED: "0x15 1x4"}, {FAILED: "0x20"}),
    "KnightDown": ({BUILD: "1x10 stale"}, {BUILD: "1x20"}),
    "KnightUnavailable": ({OK: "0+50x20", UNAVAILABLE: "0+50x20"}, {OK: "0+99x20", UNAVAILABLE: "0+1x20"}),
    "KnightReplicaDown": ({BUILD: "1x10 stale", UP: "1x10 0x9"}, {'up{job="other"}': "0x20", BUILD: "1x20"}),
    "KnightConnections": (
        {"knight_connections_open": "1999x20", "knight_connections_max": "2000x20"},
        {"knight_connections_open": "10x18 1999x1", "knight_connections_max": "2000x20"},
    ),
    "KnightShedding": (
        {OK: "0+95x20", "knight_requests_shed_total": "0+5x20"},
        {OK: "0+1000x20", "knight_requests_shed_total": "0+1x20"},
    ),
    "KnightQueueing": ({WAITING: "3x20"}, {WAITING: "_x20 3"}),
    "KnightDescriptors": (
        {"knight_process_max_fds": "2015x20", "knight_connections_max": "2000x20"},
        {"knight_process_max_fds": "2016x20", "knight_connections_max": "2000x20"},
    ),
    "KnightLogLinesDropped": (
        {"knight_log_lines_dropped_total": "0x15 7x4"},
        {"knight_log_lines_dropped_total": "7x20"},
    ),
}


@pytest.mark.parametrize("alert", re.findall(r"alert: (\w+)", RULES.read_text()))
def test_an_alert_fires_when_it_should_and_not_otherwise(alert: str, tmp_path: Path) -> None:
    firing = f'count(ALERTS{{alertname="{alert}",alertstate="firing"}}) or vector(0)'
    tests = [
        {
            "interval": "1m",
            "input_series": [{"series": name, "values": values} for name, values in series.items()],
            "promql_expr_test": [
                {"expr": firing, "eval_time": "20m", "exp_samples": [{"labels": "{}", "value": count}]}
            ],
        }
        for series, count in zip(CASES[alert], [1, 0], strict=True)
    ]
    (tmp_path / "tests.yaml").write_text(json.dumps({"rule_files": [str(RULES)], "tests": tests}))
    assert subprocess.run(["promtool", "test", "rules", tmp_path / "tests.yaml"], check=False).returncode == 0


def test_the_rules_name_metrics_that_a_new_replica_exports(service: Replica) -> None:
    scrape = httpx.get(f"{service.url}/metrics", trust_env=False).text
    assert set(re.findall(r"knight_\w+", RULES.read_text())) <= set(re.findall(r"knight_\w+", scrape))
    assert f"{FAILED} 0" in scrape


def test_pods_spread_only_by_a_label_that_every_node_has() -> None:
    keys = re.findall(r"topologyKey: (\S+)", (ROOT / "deploy/kubernetes/deployment.yaml").read_text())
    assert keys == ["kubernetes.io/hostname"]


def test_the_compose_subnet_lies_outside_dockers_own_pools() -> None:
    (subnet,) = re.findall(r"subnet: ([\d./]+)", (ROOT / "deploy/compose.yaml").read_text())
    pools = [*(f"172.{second}.0.0/16" for second in range(17, 32)), "192.168.0.0/16", "10.0.0.0/8"]
    assert not any(ip_network(subnet).overlaps(ip_network(pool)) for pool in pools)
