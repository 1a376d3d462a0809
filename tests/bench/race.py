"""Times MergeDesk and its peers in turn on one case, and checks the table that each leaves."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from cases import Case
from databases import Database, PostgreSql
from peers import FEED, Peer, Setting
from shapes import TABLE
from slow_link import SlowLink
from sources import source_file
from workload import Workload


class RaceError(Exception):
    pass


@dataclass
class Runner:
    name: str
    command: list[str]
    runs: int
    exit_code: int = 0
    # The workload's file that the table must equal afterwards.
    result: str = "wanted"
    seconds: list[float] = field(default_factory=list)
    megabytes: float = 0
    round_trips: int | None = None


def measure(runner: Runner) -> None:
    """The whole process, from start to exit, in an empty folder."""
    inherited = {name: os.environ[name] for name in ("PATH", "DISPLAY", "XAUTHORITY") if name in os.environ}
    with tempfile.TemporaryDirectory() as home:
        memory = Path(home, "memory")
        started = time.perf_counter()
        done = subprocess.run(["time", "-qf", "%M", "-o", memory, *runner.command], cwd=home,
                              env={"HOME": home, "LC_ALL": "C.UTF-8"} | inherited,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        runner.seconds.append(time.perf_counter() - started)
        if done.returncode != runner.exit_code:
            said = done.stdout[-2000:].decode(errors="replace")
            raise RaceError(f"{runner.name} ended with {done.returncode}: {said}")
        runner.megabytes = max(runner.megabytes, int(memory.read_text()) * 1024 / 1e6)


def mergedesk(name: str, cli: list[str], case: Case, setting: Setting, runs: int) -> Runner:
    target = setting.target
    connections = {"db": target.odbc_url() if case.odbc and isinstance(target, PostgreSql) else target.url()}
    if case.source == "remote table":
        connections["remote"] = setting.remote.url()
        source = {"connection": "remote", "table": TABLE}
    elif case.source == "same table":
        source = {"connection": "db", "table": FEED}
    else:
        source = {"file": str(source_file(setting.workload, case.source))}
    step: dict[str, object] = {"type": "merge", "source": source, "target": {"connection": "db", "table": TABLE}}
    step.update(case.step)
    job = target.folder / f"{name}.mergedesk"
    job.write_text(json.dumps({"format": 1, "connections": connections, "steps": [step]}))
    return Runner(name, [cli[0], "run", str(job), *case.flags, *cli[1:]], runs, 3 if case.mix.bad else 0,
                  "table" if "--dry-run" in case.flags else "wanted")


def digest_of(database: Database, workload: Workload, name: str) -> str:
    """Of the table with one of the workload's files in it, as the server's own client loads it."""
    kept = workload.folder / f"{name}.{type(database).__name__}.digest"
    if not kept.exists():
        database.fill(workload.shape, workload.file(name))
        kept.write_text(database.digest(workload.shape))
    return kept.read_text()


def race(case: Case, setting: Setting, peers: list[Peer], cli: list[str], runs: int,
         window: Path | None = None, baseline: Path | None = None) -> list[Runner]:
    """MergeDesk comes first in the result."""
    target, workload, shape = setting.target, setting.workload, setting.workload.shape
    start = replace(target, name="start")
    start.fill(shape, workload.file("table"))
    if case.source == "remote table":
        setting.remote.fill(shape, workload.file("source"))
    link = SlowLink(target.port, case.delay) if case.delay else None
    if link:
        setting = replace(setting, target=replace(target, port=link.port))

    runners = [mergedesk("MergeDesk", cli, case, setting, runs)]
    if window:
        runners.append(Runner("MergeDesk's window", [str(window), "--job", runners[0].command[2]], runs))
    if baseline:
        runners.append(mergedesk("The baseline", [str(baseline), *cli[1:]], case, setting, runs))
    if case.against_plain:
        runners.append(mergedesk("MergeDesk, plain CSV", cli, Case(case.about), setting, runs))
    runners += [Runner(peer.name, peer.command(setting), 1 if peer.slow else runs, peer.exit_code) for peer in peers]
    try:
        for runner in (runner for turn in range(runs) for runner in runners if turn < runner.runs):
            wanted = digest_of(target, workload, runner.result)
            target.restore(start, shape)
            if case.source == "same table":
                target.add_copy(FEED, shape, workload.file("source"))
            measure(runner)
            if link:
                runner.round_trips, link.round_trips = link.round_trips, 0
            if len(runner.seconds) == 1 and target.digest(shape) != wanted:
                raise RaceError(f"{runner.name} left a table that differs from {workload.file(runner.result)}")
    finally:
        if link:
            link.close()
    return runners
