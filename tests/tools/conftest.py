"""Replicas of the built binary, on the loopback."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/knight-service"
# Root starts the service as the image does. The relative path spares that user the folders above.
USER = 65532 if os.geteuid() == 0 else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def await_port(port: int) -> None:
    for _ in range(500):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError(f"nothing listens on port {port}")


class Replica:
    def __init__(self, log: Path, *flags: str) -> None:
        self.port, self.log, self.flags = free_port(), log, flags
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def start(self) -> None:
        """Starts with an empty log."""
        with self.log.open("w") as log:
            command = [f"./{BINARY.name}", "--host=127.0.0.1", f"--port={self.port}", *self.flags]
            self.process = subprocess.Popen(
                command, stdout=log, env={}, cwd=BINARY.parent, user=USER, group=USER
            )
        await_port(self.port)

    def stop(self) -> None:
        self.process.terminate()
        assert self.process.wait(timeout=30) == 0


@pytest.fixture
def service(tmp_path: Path) -> Iterator[Replica]:
    # Low limits, so that the unoptimised build refuses a huge request long before its deadline.
    replica = Replica(tmp_path / "log", "--max-search-bytes=4000000", "--max-count-bytes=10000000")
    yield replica
    replica.stop()
