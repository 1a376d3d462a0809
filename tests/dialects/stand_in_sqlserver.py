"""T-SQL on PostgreSQL 18, with its brackets, hints and types rewritten."""

import re
from typing import Any

from rewriting import Rules, apply, replace_calls, rewritten
from stand_in_server import Answer, Refusal, Row, Server, WireServer

SHIMS = """
CREATE SCHEMA shim;
SET search_path = shim;
CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE DOMAIN nvarchar AS text;
CREATE FUNCTION bytes(text) RETURNS bytea RETURN convert_to($1, 'UTF8');
CREATE FUNCTION bytes(bytea) RETURNS bytea RETURN $1;
CREATE FUNCTION datalength(bytea) RETURNS int RETURN length($1);
CREATE FUNCTION datalength(nvarchar) RETURNS int
    RETURN 2 * length(regexp_replace($1, '[\\U00010000-\\U0010FFFF]', '..', 'g'));
CREATE FUNCTION round(numeric, int, int) RETURNS numeric
    RETURN CASE $3 WHEN 0 THEN round($1, $2) ELSE trunc($1, $2) END;
CREATE OPERATOR + (LEFTARG = bytea, RIGHTARG = bytea, FUNCTION = byteacat);
CREATE OPERATOR + (LEFTARG = text, RIGHTARG = text, FUNCTION = textcat);
SET search_path = dbo, shim;
"""

RULES: Rules = [
    (r" WITH \((TABLOCK, )?HOLDLOCK(, NOWAIT)?\)| COLLATE DATABASE_DEFAULT", ""),
    (r" WITH \((UPDLOCK|XLOCK), [A-Z, ]*\)", ""),
    (r"\nOUTPUT inserted\.(\S+)(.*)", r"\2 RETURNING \1"),
    (r" COLLATE Latin1_General_100_CI_AI_KS_WS", " COLLATE caseless"),
    (r"^CREATE TABLE #", "CREATE TEMPORARY TABLE "),
    (r"^IF OBJECT_ID.* DROP TABLE", "DROP TABLE IF EXISTS"),
    (r"#", ""),
    (r"\?", "\1"),
    (r"^SAVE TRANSACTION", "SAVEPOINT"),
    (r"^ROLLBACK TRANSACTION ", "ROLLBACK TO "),
    (r"^IF @@TRANCOUNT > 0 ", ""),
    (r"\bTOP \((\d+)\) (.*)", r"\2 LIMIT \1"),
    (r"^UPDATE target(.*?)\nFROM (.*?)\nJOIN (.*?)\n    ON (.*)", r"UPDATE \2\1 FROM \3 WHERE \4"),
    (r"^DELETE target\nFROM (.*?)\nJOIN (.*?)\n    ON (.*)", r"DELETE FROM \1 USING \2 WHERE \3"),
    (r"^((?:UPDATE|DELETE) .* AS source WHERE .*)\nWHERE ", r"\1 AND "),
    (r"\bIDENTITY\(\d+, 1\)", "GENERATED ALWAYS AS IDENTITY"),
    (r"\bUNIQUE \(", "UNIQUE NULLS NOT DISTINCT ("),
    (r"\b0x(\w*)", r"'\\x\1'::bytea"),
    (r"\bvarbinary\(\w+\)", "bytea"),
    (r"\bnvarchar\(max\)", "nvarchar"),
    (r"\bn(varchar|char)\(", r"\1("),
    (r"\bdatetime2\(7?", "timestamp("),
    (r"\btimestamp\(\)", "timestamp"),
    (r"\btime\(7\)", "time"),
    (r"\bbit\b", "smallint"),
]


def requote(text: str) -> str:
    if text.startswith("["):
        return '"' + text[1:-1].replace("]]", "]").replace('"', '""') + '"'
    return re.sub(r"\\\r?\n", "", text.removeprefix("N"))


def edit(sql: str) -> str:
    sql = replace_calls(apply(sql, RULES), "DATEPART", "(1000 * extract(microseconds FROM {1}))")
    # A cast from text to bytea would read escapes.
    return re.sub(r"CAST\(((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*) AS bytea\) \+", r"bytes(\1) +", sql)


class SqlServer(WireServer):
    types = {16: "bit", 17: "varbinary(max)", 20: "bigint", 21: "smallint", 23: "int", 25: "nvarchar(max)",
             701: "float", 1042: "nchar(4000)", 1043: "nvarchar(4000)", 1082: "date", 1083: "time",
             1114: "datetime2", 1700: "decimal(38,0)"}

    def field(self, column: Any) -> tuple[str, str]:
        if column.type_code == 1700 and 0 < (column.precision or 0) <= 38:
            return column.name, f"decimal({column.precision},{column.scale})"
        return super().field(column)

    def restart(self, clear: bool) -> None:
        self.in_transaction = False
        self.send("ROLLBACK; DISCARD TEMP")
        if clear:
            self.send("DROP SCHEMA IF EXISTS dbo CASCADE; CREATE SCHEMA dbo")

    def parameters(self, row: list[Any], kinds: list[str]) -> list[Any]:
        values = super().parameters(row, kinds)
        return [int(value == "true") if value and kind == "boolean" else value for value, kind in zip(values, kinds)]

    def allow_identity(self, table: str, allow: bool) -> None:
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attidentity <> ''",
                           [table])
            column = cursor.fetchone()[0]
        self.send(f"ALTER TABLE {table} ALTER {column} SET GENERATED {'BY DEFAULT' if allow else 'ALWAYS'}")
        sequence = f"pg_get_serial_sequence('{table}', '{column}')"
        self.send(f"SELECT setval({sequence}, max({column}) + 1, false) FROM {table}")

    def run(self, sql: str, row: Row = None) -> Answer:
        sql = rewritten(sql, r"N?'(?:[^']|'')*'|\[(?:[^\]]|\]\])*\]|--[^\n]*", requote, edit)
        if identity := re.match(r"SET IDENTITY_INSERT (.*) (ON|OFF)", sql):
            self.allow_identity(identity[1], identity[2] == "ON")
        if re.match("SET |IF |EXEC sys.sp_(get|release)applock|CREATE CLUSTERED INDEX", sql):
            return {}
        if re.match(r"BEGIN|COMMIT|ROLLBACK TRANSACTION$", sql):
            self.in_transaction = sql.startswith("BEGIN")
        try:
            return self.send(sql, row)
        except Refusal as refusal:
            if refusal.args[0] == "22P02":  # There, text that cannot be converted ends the transaction.
                self.run("ROLLBACK TRANSACTION")
            raise


def start(url: str) -> Server:
    server = SqlServer(url)
    server.send(SHIMS)
    return server
