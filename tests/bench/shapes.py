"""The tables that the benchmark merges into. Each has a foreign key, a CHECK and a secondary index."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

TABLE = "customer"
REGIONS = 200
WORDS = ("amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath", "islet", "juniper", "knoll", "møller")

Value = str | int | None


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    make: Callable[[int, Random], Value]
    rules: str = "NOT NULL"

    @property
    def is_text(self) -> bool:
        return self.type.startswith(("varchar", "text"))


@dataclass(frozen=True)
class Shape:
    name: str
    key: tuple[Column, ...]
    others: tuple[Column, ...]
    # With {} for the key's columns.
    constraints: str = "PRIMARY KEY ({})"

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.key + self.others


def listed(columns: tuple[Column, ...], pattern: str = "{0}", between: str = ", ") -> str:
    return between.join(pattern.format(column.name) for column in columns)


def words(chance: Random, count: int, between: str = " ") -> str:
    return between.join(chance.choices(WORDS, k=count))


def moment(chance: Random) -> datetime:
    return datetime(1980, 1, 1) + timedelta(seconds=chance.randrange(1_400_000_000))


ID = (Column("id", "bigint", lambda number, _: number),)
GUID = (Column("id", "varchar(36)", lambda _, chance: str(uuid.UUID(int=chance.getrandbits(128)))),)
FIELDS = (
    Column("region_id", "int", lambda _, chance: chance.randint(1, REGIONS)),
    Column("name", "varchar(40)", lambda _, chance: words(chance, 2).title()),
    Column("email", "varchar(60)", lambda number, chance: f"{words(chance, 1)}{number}@example.org"),
    Column("balance", "decimal(12,2)", lambda _, chance: f"{chance.randrange(100_000)}.{chance.randrange(100):02}"),
    Column("visits", "int", lambda _, chance: chance.randrange(1000), "NOT NULL CHECK (visits >= 0)"),
    Column("active", "boolean", lambda _, chance: chance.randrange(2)),
    Column("born", "date", lambda _, chance: str(moment(chance).date())),
    Column("seen", "timestamp", lambda _, chance: str(moment(chance))),
    Column("note", "text", lambda _, chance: words(chance, chance.randint(0, 6), ", ") or None, ""),
)
EXTRAS = tuple(Column(f"n{i}", "int", lambda _, chance: chance.randrange(100_000)) if i % 2
               else Column(f"t{i}", "varchar(12)", lambda _, chance: words(chance, 1)) for i in range(190))

MIXED = Shape("mixed", ID, FIELDS)
TEXT_KEY = Shape("text-key", GUID, FIELDS)
COMPOSITE_KEY = Shape("composite-key", (Column("shop", "varchar(12)", lambda number, _: f"shop-{number // 1000}"),
                                        Column("id", "int", lambda number, _: number % 1000)), FIELDS)
SECOND_UNIQUE = Shape("second-unique", ID, FIELDS, "PRIMARY KEY ({}), UNIQUE (email)")
NULLABLE_KEY = Shape("nullable-key", (Column("id", "varchar(12)", lambda number, _: f"c{number:08}", ""),), FIELDS,
                     "UNIQUE ({})")
UNINDEXED_KEY = Shape("unindexed-key", ID, FIELDS, "CHECK ({} > 0)")
WIDE = Shape("wide", ID, FIELDS + EXTRAS)
LONG_TEXT = Shape("long-text", ID, (*FIELDS, Column("body", "text", lambda _, chance: words(chance, 1500))))
