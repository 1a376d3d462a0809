"""What the benchmark times."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import peers
import shapes
from workload import Mix

SERVERS = ("sqlite", "postgresql", "mariadb")


@dataclass(frozen=True)
class Case:
    about: str
    mix: Mix = Mix()
    shape: shapes.Shape = shapes.MIXED
    # Times the rows asked for.
    scale: float = 1
    # A file of sources.py, or "same table" or "remote table".
    source: str = "source.csv"
    step: Mapping[str, object] = field(default_factory=dict)
    flags: tuple[str, ...] = ()
    against: tuple[peers.Peer, ...] = (peers.EXPERT,)
    # MergeDesk is also timed on the same rows from CSV, with no setting and no flag.
    against_plain: bool = False
    servers: tuple[str, ...] = SERVERS
    odbc: bool = False
    # Seconds added to each round trip.
    delay: float = 0


SMALL = Mix(table=1, source_rows=1000)
ROUTE = {"onError": "route"}
LOOKUPS = {"lookups": [
    {"connection": "db", "table": "region", "on": [{"column": "name", "field": "region"}],
     "output": {"region_id": "id"}},
    {"connection": "db", "table": "status", "on": [{"column": "name", "field": "status"}],
     "output": {"active": "active"}}]}
NETWORKED = ("postgresql", "mariadb")

CASES = {
    "refresh": Case("94% equal, 5% changed, 1% new, in key order",
                    against=(peers.EXPERT, replace(peers.REWRITE, slow=True), peers.JDBC, peers.PGLOADER,
                             peers.SQLITE_UTILS)),
    "shuffled": Case("refresh in no order", Mix(shuffled=True), against=(peers.EXPERT, peers.JDBC)),
    "dirty": Case("refresh with 0.1% bad rows, routed", Mix(bad=0.001), step=ROUTE, against=()),
    "churn": Case("half changed, half new", Mix(changed=0.5, new=0.5, table=1), against=(peers.EXPERT, peers.REWRITE)),
    "first-load": Case("into an empty table", Mix(changed=0, new=1, table=0), against=(peers.EXPERT, peers.BULK_LOAD)),
    "two-servers": Case("refresh from a table on another server", source="remote table",
                        against=(peers.PIPE, peers.PT_TABLE_SYNC)),
    "one-connection": Case("refresh from a table beside the target", source="same table",
                           against=(peers.ONE_STATEMENT,)),
    "small": Case("1,000 rows into the big table", SMALL),
    "tenfold": Case("refresh with ten times the rows", scale=10, against=()),
    "documents": Case("JSON documents of 20 shapes, with two lookups", scale=0.1, source="documents.jsonl",
                      step=LOOKUPS, against=(), against_plain=True),
    "text-key": Case("refresh with a UUID in text as the key", shape=shapes.TEXT_KEY),
    "composite-key": Case("refresh with a key of text and a number", shape=shapes.COMPOSITE_KEY),
    "second-unique": Case("refresh with a second unique index", shape=shapes.SECOND_UNIQUE),
    "nullable-key": Case("refresh by a unique text that may be NULL", shape=shapes.NULLABLE_KEY, step={"key": ["id"]}),
    "unindexed-key": Case("refresh by a key with no index", shape=shapes.UNINDEXED_KEY, step={"key": ["id"]},
                          against=()),
    "wide": Case("refresh with 200 columns", shape=shapes.WIDE, scale=0.1),
    "long-text": Case("refresh with 9 kB of text in each row", shape=shapes.LONG_TEXT, scale=0.02),
    "json": Case("refresh from JSON Lines", source="source.jsonl", against=(), against_plain=True),
    "xlsx": Case("refresh from a workbook", scale=0.2, source="source.xlsx", against=(), against_plain=True),
    "lookups": Case("refresh with two lookups", source="names.csv", step=LOOKUPS, against=(), against_plain=True),
    "deletes": Case("refresh that deletes the 1% missing", Mix(table=1, deletes=True), step={"delete": True},
                    against=()),
    "flags": Case("the same, decided by each row's flag", Mix(table=1, deletes=True, flagged=True),
                  step={"operation": {}}, against=()),
    "undo": Case("refresh with an undo file", flags=("--undo-file", "undo.zip"), against=(), against_plain=True),
    "rows": Case("refresh that lists every row", flags=("--rows", "rows.jsonl"), against=(), against_plain=True),
    "dry-run": Case("refresh, only compared", flags=("--dry-run",), against=(), against_plain=True),
    "half-bad": Case("refresh with half the rows bad, routed", Mix(bad=0.5), step=ROUTE, against=()),
    "odbc": Case("refresh through ODBC", servers=("postgresql",), odbc=True),
    "delay": Case("refresh over a link with 20 ms of delay", servers=NETWORKED, delay=0.02),
    "delay-small": Case("1,000 rows over that link", SMALL, servers=NETWORKED, delay=0.02),
}
