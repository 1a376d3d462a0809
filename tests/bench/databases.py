"""Each server through its own client: the benchmark's tables, and the SQL that an expert would write there."""

import hashlib
import shutil
import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from shapes import REGIONS, TABLE, Shape, listed


def quoted(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


@dataclass(frozen=True)
class Database(ABC):
    port: int
    folder: Path
    name: str = "bench"

    types: ClassVar[dict[str, str]] = {}
    # What an expert sets first.
    tuning: ClassVar[str] = ""
    # For setting up, where the rows are known to be good.
    unchecked: ClassVar[str] = ""
    analyze: ClassVar[str] = "ANALYZE {}"

    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def jdbc_url(self) -> str: ...

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def client(self, script: Path) -> list[str]:
        """Runs a script, and leaves standard input to it."""

    @abstractmethod
    def recreate(self) -> None: ...

    @abstractmethod
    def restore(self, start: Self, shape: Shape) -> None:
        """Makes this a warm copy of `start`, with nothing left to flush."""

    @abstractmethod
    def load(self, table: str, shape: Shape, file: Path) -> str:
        """The quickest way in for a CSV file."""

    @abstractmethod
    def export(self, table: str, shape: Shape) -> str:
        """Prints what load() reads."""

    @abstractmethod
    def merge(self, source: str, shape: Shape, guarded: bool) -> str:
        """With `guarded`, only the rows that differ are written."""

    def stage(self, shape: Shape, file: Path) -> str:
        return f"CREATE TEMPORARY TABLE staged ({self.columns(shape)});\n{self.load('staged', shape, file)}"

    def on_conflict(self, shape: Shape) -> str:
        return f"ON CONFLICT ({listed(shape.key)}) DO UPDATE SET {listed(shape.others, '{0} = excluded.{0}')}"

    def columns(self, shape: Shape, with_rules: bool = False) -> str:
        return ", ".join(f"{column.name} {self.types.get(column.type, column.type)} {column.rules * with_rules}"
                         for column in shape.columns)

    def command(self, script: str) -> list[str]:
        file = self.folder / f"{hashlib.sha256(script.encode()).hexdigest()[:12]}.sql"
        file.write_text(script + "\n", encoding="utf-8")
        return self.client(file)

    def run(self, script: str) -> str:
        return subprocess.check_output(self.command(script), stdin=subprocess.DEVNULL, encoding="utf-8").strip()

    def create_tables(self, shape: Shape) -> None:
        self.recreate()
        regions = ", ".join(f"({number}, 'Region {number}')" for number in range(1, REGIONS + 1))
        self.run(f"""
            CREATE TABLE region (id int PRIMARY KEY, name varchar(20) UNIQUE);
            INSERT INTO region VALUES {regions};
            CREATE TABLE status (name varchar(20) PRIMARY KEY, active boolean);
            INSERT INTO status VALUES ('open', true), ('closed', false);
            CREATE TABLE {TABLE} ({self.columns(shape, with_rules=True)},
                                  {shape.constraints.format(listed(shape.key))},
                                  FOREIGN KEY (region_id) REFERENCES region (id));
            CREATE INDEX by_region ON {TABLE} (region_id);""")

    def fill(self, shape: Shape, file: Path) -> None:
        """Starts afresh, with the file's rows in the table."""
        self.create_tables(shape)
        self.run(f"{self.unchecked}\n{self.load(TABLE, shape, file)}\n{self.analyze.format(TABLE)};")

    def add_copy(self, table: str, shape: Shape, file: Path) -> None:
        self.run(f"CREATE TABLE {table} ({self.columns(shape)}, PRIMARY KEY ({listed(shape.key)}));\n"
                 f"{self.load(table, shape, file)}\n{self.analyze.format(table)};")

    def digest(self, shape: Shape, where: str = "true") -> str:
        command = self.command(f"SELECT {listed(shape.columns)} FROM {TABLE} WHERE {where} "
                               f"ORDER BY {listed(shape.key)};")
        digest = hashlib.sha256()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
            while process.stdout and (chunk := process.stdout.read(1 << 20)):
                digest.update(chunk)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return digest.hexdigest()


class PostgreSql(Database):
    tuning = "SET jit = off; SET work_mem = '256MB'; SET temp_buffers = '512MB';"
    unchecked = "SET session_replication_role = replica;"
    analyze = "VACUUM (FREEZE, ANALYZE) {}"

    def url(self) -> str:
        return f"postgresql://tester@127.0.0.1:{self.port}/{self.name}"

    def odbc_url(self) -> str:
        return f"odbc:DRIVER={{PostgreSQL Unicode}};SERVER=127.0.0.1;PORT={self.port};DATABASE={self.name};UID=tester"

    def jdbc_url(self) -> str:
        return f"jdbc:postgresql://127.0.0.1:{self.port}/{self.name}?user=tester&stringtype=unspecified"

    def version(self) -> str:
        return replace(self, name="postgres").run("SELECT 'PostgreSQL ' || current_setting('server_version');")

    def client(self, script: Path) -> list[str]:
        return ["psql", "-XqAt", "-vON_ERROR_STOP=1", "-vFETCH_COUNT=10000", "-Pnull=NULL", "-f", str(script),
                f"{self.url()}?client_encoding=UTF8"]

    def recreate(self, template: str = "template0") -> None:
        replace(self, name="postgres").run(f"""
            SET client_min_messages = warning;
            DROP DATABASE IF EXISTS {self.name};
            CREATE DATABASE {self.name} TEMPLATE {template} STRATEGY file_copy;""")

    def restore(self, start: Self, shape: Shape) -> None:
        self.recreate(start.name)
        self.run(f"SELECT count(note) FROM {TABLE}; CHECKPOINT;")

    def load(self, table: str, shape: Shape, file: Path) -> str:
        return f"\\copy {table} FROM {quoted(file)} (FORMAT csv, HEADER)"

    def export(self, table: str, shape: Shape) -> str:
        return f"COPY {table} TO STDOUT (FORMAT csv, HEADER);"

    def stage(self, shape: Shape, file: Path) -> str:
        return f"{super().stage(shape, file)}\nANALYZE staged ({listed(shape.key)});"

    def merge(self, source: str, shape: Shape, guarded: bool) -> str:
        guard = f"AND ({listed(shape.others, 't.{0}')}) IS DISTINCT FROM ({listed(shape.others, 's.{0}')})"
        return f"""MERGE INTO {TABLE} t USING {source} s ON {listed(shape.key, "t.{0} = s.{0}", " AND ")}
            WHEN MATCHED {guard * guarded} THEN UPDATE SET {listed(shape.others, "{0} = s.{0}")}
            WHEN NOT MATCHED THEN INSERT VALUES ({listed(shape.columns, "s.{0}")});"""


class MariaDb(Database):
    types = {"timestamp": "datetime"}
    tuning = "SET default_tmp_storage_engine = MyISAM;"
    unchecked = "SET foreign_key_checks = 0, unique_checks = 0;"
    analyze = "ANALYZE TABLE {}"

    def url(self) -> str:
        return f"mysql://root@127.0.0.1:{self.port}/{self.name}"

    def jdbc_url(self) -> str:
        return f"jdbc:mariadb://127.0.0.1:{self.port}/{self.name}?user=root"

    def version(self) -> str:
        return replace(self, name="mysql").run("SELECT version();")

    def client(self, script: Path) -> list[str]:
        return ["mariadb", "--no-defaults", "-h127.0.0.1", f"-P{self.port}", "-uroot", "--local-infile", "--quick",
                "--default-character-set=utf8mb4", "-BN", "--abort-source-on-error", "-e", f"source {script}",
                self.name]

    def recreate(self) -> None:
        replace(self, name="mysql").run(f"CREATE OR REPLACE DATABASE {self.name};")

    def restore(self, start: Self, shape: Shape) -> None:
        self.create_tables(shape)
        self.run(f"""
            {self.unchecked}
            INSERT INTO {TABLE} SELECT * FROM {start.name}.{TABLE};
            ANALYZE TABLE {TABLE};
            FLUSH TABLES {TABLE} FOR EXPORT;
            UNLOCK TABLES;
            SELECT count(note) FROM {TABLE};""")

    def load(self, table: str, shape: Shape, file: Path) -> str:
        fields = ", ".join("@note" if column.name == "note" else column.name for column in shape.columns)
        return f"""LOAD DATA LOCAL INFILE {quoted(file)} INTO TABLE {table} CHARACTER SET utf8mb4
            FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES
            ({fields}) SET note = NULLIF(@note, '');"""

    def export(self, table: str, shape: Shape) -> str:
        fields = ", ".join(f"""'"', IFNULL({column.name}, ''), '",'""" if column.is_text else f"{column.name}, ','"
                           for column in shape.columns)
        return f"SELECT '{listed(shape.columns)}'; SELECT CONCAT({fields}) FROM {table};"

    def on_conflict(self, shape: Shape) -> str:
        return f"ON DUPLICATE KEY UPDATE {listed(shape.others, TABLE + '.{0} = VALUES(' + TABLE + '.{0})')}"

    def merge(self, source: str, shape: Shape, guarded: bool) -> str:
        same = " AND ".join(f"t.{column.name} <=> {'BINARY ' * column.is_text}s.{column.name}"
                            for column in shape.others)
        guard = f"LEFT JOIN {TABLE} t USING ({listed(shape.key)}) WHERE NOT ({same})"
        return (f"INSERT INTO {TABLE} ({listed(shape.columns)}) "
                f"SELECT s.* FROM {source} s {guard * guarded} {self.on_conflict(shape)};")


class MySql(MariaDb):
    def recreate(self) -> None:
        replace(self, name="mysql").run(
            f"SET GLOBAL local_infile = ON; DROP DATABASE IF EXISTS {self.name}; CREATE DATABASE {self.name};")


class Sqlite(Database):
    types = {"bigint": "integer"}
    tuning = "PRAGMA foreign_keys = ON; PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY;"
    unchecked = "PRAGMA cache_size = -500000;"

    @property
    def path(self) -> Path:
        return self.folder / f"{self.name}.sqlite"

    def url(self) -> str:
        return f"sqlite:{self.path}"

    def jdbc_url(self) -> str:
        return f"jdbc:sqlite:{self.path}?foreign_keys=on"

    def version(self) -> str:
        return self.run("SELECT 'SQLite ' || sqlite_version();")

    def client(self, script: Path) -> list[str]:
        return ["sqlite3", "-bail", "-nullvalue", "NULL", str(self.path), f".read {quoted(script)}"]

    def recreate(self) -> None:
        self.path.unlink(missing_ok=True)

    def restore(self, start: Self, shape: Shape) -> None:
        shutil.copyfile(start.path, self.path)
        subprocess.run(["sync", self.path], check=True)

    def imported(self, table: str, file: Path) -> str:
        """Empty fields arrive as empty text."""
        return f".import --csv --skip 1 {quoted(file)} {table}"

    def load(self, table: str, shape: Shape, file: Path) -> str:
        return f"{self.imported(table, file)}\nUPDATE {table} SET note = NULL WHERE note = '';"

    def export(self, table: str, shape: Shape) -> str:
        return f".mode csv\n.nullvalue ''\n.headers on\nSELECT * FROM {table};"

    def stage(self, shape: Shape, file: Path) -> str:
        return f"CREATE TEMP TABLE staged ({self.columns(shape)});\n{self.imported('--schema temp staged', file)}"

    def merge(self, source: str, shape: Shape, guarded: bool) -> str:
        fields = ", ".join("NULLIF(note, '')" if column.name == "note" else column.name for column in shape.columns)
        guard = f"WHERE ({listed(shape.others)}) IS NOT ({listed(shape.others, 'excluded.{0}')})"
        return (f"INSERT INTO {TABLE} SELECT {fields} FROM {source} WHERE true "
                f"{self.on_conflict(shape)} {guard * guarded};")


# By the names that tests/servers gives them.
DATABASES: dict[str, type[Database]] = {"sqlite": Sqlite, "postgresql": PostgreSql, "mariadb": MariaDb,
                                        "mysql-8.4": MySql}
