"""Runs the examples in the README and the manual, and compares what they print with what is shown."""

import os
import re
import subprocess
import sys

import httpx
import pytest

from conftest import BINARY, ROOT, Replica

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"], "js": ["node", "--input-type=module", "-e"]}
# A comment at the end of a block, at the start of its line, is output.
SHOWN = re.compile(r"(?:^(?:#|//) .*\n)*\Z", re.MULTILINE)
EXAMPLES = [
    pytest.param(language, code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, (language, code) in enumerate(re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.DOTALL))
    if "localhost:8080" in code or "--draw" in code
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_an_example_prints_what_is_shown(service: Replica, language: str, code: str) -> None:
    shown = [line.split(" ", 1)[1] for line in SHOWN.findall(code)[0].splitlines()]
    command = [*RUNNERS[language], code.replace("localhost:8080", f"127.0.0.1:{service.port}")]
    run = subprocess.run(
        command,
        env={"PATH": f"{BINARY.parent}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert shown
    assert run.stdout.splitlines() == shown


def test_no_curl_command_is_missed() -> None:
    commands = sum(len(re.findall(r"^\s*curl ", page.read_text(), re.MULTILINE)) for page in PAGES)
    assert commands == sum("curl " in str(example.values[1]) for example in EXAMPLES) > 0


def test_every_link_of_the_served_manual_leads_somewhere(service: Replica) -> None:
    waiting, seen = [httpx.URL(f"{service.url}/docs/api")], set()
    with httpx.Client(trust_env=False) as client:
        while waiting:
            page = client.get(url := waiting.pop())
            assert page.is_success, url
            # The playground's fragment is its state, and names no element.
            if url.fragment and url.path != "/":
                assert f'id="{url.fragment}"' in page.text, url
            if url.path.startswith("/docs/") and url.path not in seen:
                seen.add(url.path)
                waiting += [url.join(link) for link in re.findall(r'<a href="(?!http)([^"]+)"', page.text)]
    assert len(seen) == 10
