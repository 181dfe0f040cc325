"""`knight-service ask` on a terminal, and as a container's first process."""

import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest

from conftest import BINARY


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_on_a_terminal_it_gives_a_hint_and_as_the_first_process_it_obeys_a_signal(
    stop: signal.Signals,
) -> None:
    if subprocess.run(["unshare", "--user", "--pid", "--fork", "true"], check=False).returncode != 0:
        pytest.skip("this machine allows no process namespace")
    keyboard, terminal = pty.openpty()
    command = ["unshare", "--user", "--pid", "--fork", "--kill-child", BINARY, "ask", "shortest"]
    with subprocess.Popen(command, stdin=terminal, stderr=subprocess.PIPE, text=True) as wrapper:
        try:
            assert wrapper.stderr is not None
            assert "Ctrl-D" in wrapper.stderr.readline()
            os.kill(int(Path(f"/proc/{wrapper.pid}/task/{wrapper.pid}/children").read_text()), stop)
            assert wrapper.wait(timeout=10) == 128 + stop
        finally:
            wrapper.kill()
            os.close(keyboard)
            os.close(terminal)
