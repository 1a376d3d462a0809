"""Oracle's SQL on H2 in its Oracle mode."""

import importlib
import re
import select
import socket
import subprocess
from typing import Any

from rewriting import Rules, apply, replace_calls, rewritten
from stand_in_server import Answer, Row, Server, WireServer

RULES: Rules = [
    (r"^CREATE GLOBAL TEMPORARY (.*) ON COMMIT PRESERVE ROWS", r"CREATE LOCAL TEMPORARY \1"),
    # H2 takes an update's WHERE, but not an insert's.
    (r"WHEN NOT MATCHED THEN(.*)\n    WHERE (.*)", r"WHEN NOT MATCHED AND \2 THEN \1"),
    (r"\nFOR UPDATE OF .*", ""),
    (r"\.ROWID\b", "._ROWID_"),
    (r"\?", "\1"),
    # It counts a four-byte character twice.
    (r"\bVARCHAR2\(\d+( CHAR)?\)|\bCLOB\b", "VARCHAR"),
    (r"\bBLOB\b", "VARBINARY"),
    (r"\bLENGTHB\(", "OCTET_LENGTH("),
]

CALLS = {
    "DBMS_LOB.COMPARE": "CASE WHEN {0} = {1} THEN 0 END",
    "TO_[BC]LOB": "({0})",
    "TO_BINARY_DOUBLE": "CAST({0} AS DOUBLE PRECISION)",
    "TO_(DATE|TIMESTAMP)": "CAST({0} AS TIMESTAMP(9))",
}


def requote(text: str) -> str:
    """Through this protocol H2 folds bare names to lower case, where Oracle folds them to upper."""
    return text.swapcase() if text.startswith('"') and text.isascii() else text


def edit(sql: str) -> str:
    for function, template in CALLS.items():
        sql = replace_calls(sql, function, template)
    return apply(sql, RULES)


def wait_with_quick_acknowledgements(connection: Any) -> None:
    """H2 answers in small pieces, and sends none until the last is acknowledged: 40 ms for every statement."""
    while state := connection.poll():
        with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as peer:
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            select.select([peer] if state == 1 else [], [] if state == 1 else [peer], [])


class Oracle(WireServer):
    types = {17: "BLOB", 20: "NUMBER", 21: "NUMBER", 23: "NUMBER", 25: "VARCHAR2", 701: "BINARY_DOUBLE",
             705: "VARCHAR2", 1042: "CHAR(2000)", 1043: "VARCHAR2", 1114: "TIMESTAMP(9)", 1700: "NUMBER"}

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            ["java", "-XX:TieredStopAtLevel=1", "-Dh2.bindAddress=127.0.0.1", "-cp", "/usr/share/java/h2.jar",
             "org.h2.tools.Server", "-pg", "-pgPort", "0", "-ifNotExists", "-key", "test", "mem:test"],
            stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        port = re.findall(r":(\d+)", self.process.stdout.readline())[0]
        importlib.import_module("psycopg2.extensions").set_wait_callback(wait_with_quick_acknowledgements)
        super().__init__(f"host=127.0.0.1 port={port} dbname=test user=sa password=sa sslmode=disable")
        self.send("SET MODE Oracle")
        self.temporary: list[str] = []

    def stop(self) -> None:
        self.process.kill()

    def field(self, column: Any) -> tuple[str, str]:
        return column.name.swapcase(), super().field(column)[1]

    def parameters(self, row: list[Any], kinds: list[str]) -> list[Any]:
        raw = self.client.extensions.AsIs
        return [raw(f"X'{each.hex()}'") if isinstance(each, bytes) else each for each in super().parameters(row, kinds)]

    def restart(self, clear: bool) -> None:
        self.run("ROLLBACK")
        while self.temporary:
            self.send("DROP TABLE IF EXISTS " + self.temporary.pop())
        if clear:
            self.send("DROP SCHEMA IF EXISTS tester CASCADE; CREATE SCHEMA tester; SET SCHEMA tester")

    def advance(self, block: str) -> Answer:
        """H2 has no PL/SQL, so the block that uses up an identity's numbers is acted out."""
        column, table, sequence = re.findall(r"MAX\((.*)\) INTO highest FROM (.*);\s+drawn := (.*);", block)[0]
        while self.run(f"SELECT 1 FROM dual WHERE {sequence} < (SELECT MAX({column}) FROM {table})")["rows"]:
            pass
        return {}

    def run(self, sql: str, row: Row = None) -> Answer:
        if dynamic := re.search("EXECUTE IMMEDIATE '((?:[^']|'')*)'", sql):
            sql = dynamic[1].replace("''", "'")
            self.temporary += re.findall(r"TEMPORARY TABLE (\w+)", sql)
        if sql.startswith("DECLARE"):
            return self.advance(sql)
        if sql.startswith("SET TRANSACTION"):
            self.in_transaction = True
            return self.send("SET AUTOCOMMIT OFF")
        if sql in ("COMMIT", "ROLLBACK"):
            self.in_transaction = False
            return self.send(sql + "; SET AUTOCOMMIT ON")
        if re.match("ALTER SESSION|SET CONSTRAINTS|LOCK TABLE", sql):
            return {}
        return self.send(rewritten(sql, r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|--[^\n]*""", requote, edit), row)


def start() -> Server:
    return Oracle()
