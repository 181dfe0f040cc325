"""The binary that the command line names, as a running service, and a stopwatch."""

import http.client
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any


class Client:
    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address)

    def ask(self, route: str, request: Mapping[str, object]) -> dict[str, Any]:
        self.connection.request("POST", f"/knight/{route}", json.dumps(request).encode())
        answer: dict[str, Any] = json.loads(self.connection.getresponse().read())
        return answer


@contextmanager
def service() -> Iterator[Client]:
    with subprocess.Popen([sys.argv[1], "--port=0"], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Client(json.loads(process.stdout.readline())["address"])
        finally:
            process.terminate()


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000
