"""Servers of a benchmark's own, which flush to disk."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from databases import DATABASES, Database

ROOT = Path(__file__).resolve().parents[2]


def install(*packages: str) -> None:
    subprocess.run(["bash", "-ec", 'source "$0"; install_packages "$@"', ROOT / "packaging/packages.sh", *packages],
                   check=True)


@contextmanager
def running_server(server: str) -> Iterator[Database]:
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "servers")
        environment = os.environ | {"MERGEDESK_SERVERS_LINK": str(link), "MERGEDESK_SERVERS_DURABLE": "1"}
        try:
            subprocess.run([ROOT / "tests/servers", "start", server], env=environment, check=True)
            url = (link / server / "url").read_text().strip().partition("=")[2]
            yield DATABASES[server](urlsplit(url).port or 0, Path(folder))
        finally:
            subprocess.run([ROOT / "tests/servers", "stop"], env=environment, check=True)
