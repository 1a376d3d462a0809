"""An application that keeps writing to the benchmark's table, and notes how long it waits."""

import importlib
import itertools
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any

from databases import Database, PostgreSql
from shapes import TABLE

PACKAGES = ("python3-psycopg2", "python3-mysqldb")
# The application's own column, which no refresh maps.
COUNTER = "hits"
# Seconds between a writer's transactions, on average, and between the two statements of one.
THINK_TIME = 0.05
GAP = 0.005


@dataclass
class Waits:
    """What the application met, with each run's longest transaction in seconds."""

    bystanders: list[float] = field(default_factory=list)
    contenders: list[float] = field(default_factory=list)
    transactions: int = 0
    deadlocks: int = 0


def connect(database: Database) -> Any:
    # The drivers are installed only once the benchmark has started.
    if isinstance(database, PostgreSql):
        return importlib.import_module("psycopg2").connect(database.url())
    return importlib.import_module("MySQLdb").connect(host="127.0.0.1", port=database.port, user="root",
                                                      database=database.name)


def is_deadlock(error: Exception) -> bool:
    return getattr(error, "pgcode", None) == "40P01" or error.args[:1] == (1213,)


class Writer:
    """One session. Each row that it updates comes from one of `pools`."""

    def __init__(self, database: Database, pools: Sequence[Sequence[int]], new_ids: Iterator[int], seed: int) -> None:
        self.connection = connect(database)
        self.cursor = self.connection.cursor()
        self.pools, self.new_ids, self.chance = pools, new_ids, Random(seed)
        self.increments: Counter[int] = Counter()
        self.waited = 0.0

    def execute(self, sql: str) -> None:
        started = time.perf_counter()
        try:
            self.connection.commit() if sql == "COMMIT" else self.cursor.execute(sql)
        finally:
            self.waited += time.perf_counter() - started

    def any_row(self) -> int:
        return self.chance.choice(self.chance.choice(self.pools))

    # Each kind of transaction returns the rows whose counter it has raised.

    def update_one(self) -> list[int]:
        row = self.any_row()
        self.execute(f"UPDATE {TABLE} SET {COUNTER} = {COUNTER} + 1 WHERE id = {row}")
        return [row]

    def update_two(self) -> list[int]:
        first = self.update_one()
        time.sleep(GAP)
        return first + self.update_one()

    def read_then_update(self) -> list[int]:
        row = self.any_row()
        self.execute(f"SELECT {COUNTER} FROM {TABLE} WHERE id = {row} FOR UPDATE")
        count = self.cursor.fetchone()[0]
        time.sleep(GAP)
        self.execute(f"UPDATE {TABLE} SET {COUNTER} = {count + 1} WHERE id = {row}")
        return [row]

    def insert(self) -> list[int]:
        row = next(self.new_ids)
        self.execute(f"INSERT INTO {TABLE} VALUES ({row}, 1, 'New', 'new@example.org', 0, 0, true, '2000-01-01', "
                     "'2000-01-01', NULL, 1)")
        return [row]

    def work(self, stop: Event) -> tuple[list[float], int]:
        """Returns the seconds of each transaction, without its gaps, and the number that ended in a deadlock."""
        seconds: list[float] = []
        deadlocks = 0
        while not stop.wait(self.chance.uniform(0, 2 * THINK_TIME)):
            self.waited = 0
            try:
                rows = self.chance.choice((self.update_one, self.update_two, self.read_then_update, self.insert))()
                self.execute("COMMIT")
                self.increments.update(rows)
            except Exception as error:
                self.connection.rollback()
                if not is_deadlock(error):
                    raise
                deadlocks += 1
            seconds.append(self.waited)
        return seconds, deadlocks


class Application:
    """Half of the writers are bystanders, which touch no row that a refresh changes. The others contend for those."""

    def __init__(self, database: Database, rows: int, changed: list[int], writers: int) -> None:
        self.database = database
        unchanged = sorted(set(range(1, rows + 1)) - set(changed))
        # The two kinds share no row, or a bystander could queue behind a contender that waits for the refresh.
        apart, shared = [unchanged[::2]], [unchanged[1::2], changed]
        new_ids = itertools.count(rows + 1)
        self.writers = [Writer(database, shared if number % 2 else apart, new_ids, number) for number in range(writers)]

    @contextmanager
    def writing(self, waits: Waits) -> Iterator[None]:
        stop = Event()
        with ThreadPoolExecutor(len(self.writers)) as pool:
            working = [pool.submit(writer.work, stop) for writer in self.writers]
            try:
                time.sleep(2 * THINK_TIME)
                yield
            finally:
                stop.set()
        results = [each.result() for each in working]
        for longest, group in ((waits.bystanders, results[::2]), (waits.contenders, results[1::2])):
            longest.append(max((wait for seconds, _ in group for wait in seconds), default=0))
        waits.transactions += sum(len(seconds) for seconds, _ in results)
        waits.deadlocks += sum(deadlocks for _, deadlocks in results)

    def wrong_counters(self) -> int:
        """The rows whose counter is not the number of increments that were committed."""
        committed = sum((writer.increments for writer in self.writers), Counter[int]())
        lines = self.database.run(f"SELECT concat(id, ' ', {COUNTER}) FROM {TABLE} WHERE {COUNTER} <> 0;").splitlines()
        stored = {int(row): int(count) for row, count in map(str.split, lines)}
        return sum(committed[row] != stored.get(row, 0) for row in committed.keys() | stored.keys())
