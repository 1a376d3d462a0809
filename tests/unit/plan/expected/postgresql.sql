-- ==== Session ====

-- Start
SET client_encoding = 'UTF8';
SET client_min_messages = error;
SET standard_conforming_strings = on;
SET extra_float_digits = 3;
SET jit = off;
SET work_mem = '256MB';
SET lock_timeout = 30000;
SET temp_buffers = '256MB';

-- Read only
SET default_transaction_read_only = on;
SET default_transaction_read_only = off;

-- Begin to read
BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;

-- Begin to compare
BEGIN ISOLATION LEVEL REPEATABLE READ, READ WRITE;

-- Begin to write
BEGIN ISOLATION LEVEL READ COMMITTED;

-- Begin to write rows
BEGIN ISOLATION LEVEL READ COMMITTED;
SET lock_timeout = 100;

-- Take turns
SELECT set_config('lock_timeout', '1000', true), pg_advisory_lock(hashtext('mergedesk'), hashtext('"plant"'));
SELECT pg_advisory_unlock(hashtext('mergedesk'), hashtext('"plant"'));

-- Name a blocker
SELECT pg_backend_pid();
SELECT pid, usename, state, query FROM pg_stat_activity WHERE pid = ANY (pg_blocking_pids(7)) ORDER BY xact_start;
SELECT pid, usename, state, query, virtualtransaction, (mode = 'ShareUpdateExclusiveLock')::int
    FROM pg_locks
    LEFT JOIN pg_stat_activity USING (pid)
    WHERE granted AND mode NOT IN ('AccessShareLock', 'RowShareLock') AND pid IS DISTINCT
    FROM pg_backend_pid() AND database = (SELECT oid
    FROM pg_database
    WHERE datname = current_database()) AND relation = '"plant"'::regclass ORDER BY xact_start;

-- Savepoints
SAVEPOINT s;
SET LOCAL transaction_read_only = on;
RELEASE SAVEPOINT s;
ROLLBACK TO SAVEPOINT s;
RELEASE SAVEPOINT s;

-- Prefer index lookups
SET LOCAL enable_hashjoin = off;
SET LOCAL enable_mergejoin = off;
SET LOCAL enable_hashjoin TO DEFAULT;
SET LOCAL enable_mergejoin TO DEFAULT;

-- Index and drop a temporary table
CREATE INDEX ON "mergedesk_source" ("mergedesk_row");
DROP TABLE IF EXISTS pg_temp."mergedesk_source";

-- End
COMMIT;
ROLLBACK;

-- ==== Lookup ====

-- All rows
SELECT target."code", target."name" FROM "species" AS target;

-- Some keys
SELECT wanted."k0", target."name" FROM (SELECT * FROM (VALUES
    (1, 'fern')) AS listed ("k0", "k1")) AS wanted, "species" AS target
    WHERE target."code" = (wanted."k1" COLLATE "ignore_case") AND NOT (CASE WHEN CAST(target."code" AS text) COLLATE "C" IS DISTINCT
    FROM CAST((wanted."k1" COLLATE "ignore_case") AS text) THEN CASE WHEN regexp_replace(normalize(upper(rtrim(CAST(target."code" AS text)) COLLATE "und-x-icu"), NFD), '[\u0300-\u036f]', '', 'g') <> regexp_replace(normalize(upper(rtrim(CAST((wanted."k1" COLLATE "ignore_case") AS text)) COLLATE "und-x-icu"), NFD), '[\u0300-\u036f]', '', 'g') THEN 1 ELSE 0 END ELSE 0 END = 1) AND NOT (CAST((wanted."k1" COLLATE "ignore_case") AS text) COLLATE "C" IS DISTINCT
    FROM CAST(wanted."k1" AS text));

-- ==== upsert ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_rejected"
CREATE TEMPORARY TABLE "mergedesk_rejected" (
    "mergedesk_row" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_rejected" ("mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_stale"
CREATE TEMPORARY TABLE "mergedesk_stale" (
    "mergedesk_row" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_stale" ("mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"plant"'));
LOCK TABLE "plant" IN SHARE ROW EXCLUSIVE MODE;

-- Load
INSERT INTO "mergedesk_source" VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."id", target."name" FROM "plant" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "plant" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM "mergedesk_changes" AS source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" character varying(40)
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "plant" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- ==== separate statements ====

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name";

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== insert only ====

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'skip' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'skip' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Keep writes
DELETE FROM "mergedesk_changes" WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Sieve; Reject: duplicate-key; Record; Reject: not-null; Lock the new keys; Compare again; Count

-- ==== composite nullable key ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "shop" integer,
    "bin" integer,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("shop", "bin", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "shop" integer,
    "bin" integer,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer,
    "mergedesk_key_2" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("shop", "bin", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"stock"'));
LOCK TABLE "stock" IN SHARE ROW EXCLUSIVE MODE;

-- Load
INSERT INTO "mergedesk_source" VALUES (?, ?, ?, ?, ?);

-- Sieve
SELECT target."shop", target."bin", target."name" FROM "stock" AS target;
SELECT target."shop", target."bin"
    FROM "mergedesk_source" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0');

-- Classify
INSERT INTO "mergedesk_changes" ("shop", "bin", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_key_2")
SELECT source."shop", source."bin", source."name", source."mergedesk_row",
    CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."shop", target."bin"
    FROM "mergedesk_source" AS source
    LEFT JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."shop" IS NOT NULL
    GROUP BY source."shop", source."bin" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."shop", source."bin") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."shop", source."bin") AS "n3", source."shop" AS "k4", source."bin" AS "k5"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."shop" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1", source."k2"
    FROM (SELECT source."mergedesk_row", source."shop" AS "k1", source."bin" AS "k2"
    FROM "mergedesk_source" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
    WHERE source."mergedesk_state" < 4 AND source."bin" IS NULL) AS source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."shop", target."bin", target."name", source."shop", source."bin", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0');

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END, source."shop",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1", source."mergedesk_key_2"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1", source."mergedesk_key_2"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("shop", "bin", "name", "mergedesk_row", "mergedesk_state")
SELECT source."shop", source."bin", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "stock" AS target
USING "mergedesk_changes" AS source
    ON target."shop" = source."shop"
    AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("shop", "bin", "name")
    VALUES (source."shop", source."bin", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" integer,
    "old_3" character varying(40)
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."shop", target."bin", target."name", source."old_1", source."old_2", source."old_3"
    FROM "mergedesk_undo" AS source
    JOIN "stock" AS target ON target."shop" = source."old_1" AND (target."bin" = source."old_2" OR target."bin" IS NULL AND source."old_2" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."old_2" AS bigint), '0');
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND COALESCE(CAST(target."bin" AS bigint), '0') = COALESCE(CAST(source."bin" AS bigint), '0')
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Count

-- ==== text key with a collation ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "code" character varying(40) COLLATE "ignore_case",
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("code", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "code" character varying(40) COLLATE "ignore_case",
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" character varying(40) COLLATE "ignore_case"
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("code", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"species"'));
LOCK TABLE "species" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."code", target."name" FROM "species" AS target;
SELECT target."code" FROM "mergedesk_source" AS source JOIN "species" AS target ON target."code" = source."code";

-- Classify
INSERT INTO "mergedesk_changes" ("code", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."code", source."name", source."mergedesk_row",
    CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."code"
    FROM "mergedesk_source" AS source
    LEFT JOIN "species" AS target ON target."code" = source."code"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: key-collation
SELECT source."mergedesk_row", 0, source."code"
    FROM "mergedesk_source" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_state" < 4 AND CASE WHEN CAST(target."code" AS text) COLLATE "C" IS DISTINCT
    FROM CAST(source."code" AS text) THEN CASE WHEN regexp_replace(normalize(upper(rtrim(CAST(target."code" AS text)) COLLATE "und-x-icu"), NFD), '[\u0300-\u036f]', '', 'g') <> regexp_replace(normalize(upper(rtrim(CAST(source."code" AS text)) COLLATE "und-x-icu"), NFD), '[\u0300-\u036f]', '', 'g') THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."code" IS NOT NULL
    GROUP BY source."code" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."code") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."code") AS "n3", source."code" AS "k4"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."code" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."code", target."name", source."code", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "species" AS target ON target."code" = source."code";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 0 END, source."code",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("code", "name", "mergedesk_row", "mergedesk_state")
SELECT source."code", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "species" AS target
USING "mergedesk_changes" AS source
    ON target."code" = source."code"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("code", "name")
    VALUES (source."code", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" character varying(40) COLLATE "ignore_case",
    "old_2" character varying(40)
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."code", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."code", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "species" AS target ON target."code" = source."old_1";
SELECT source."mergedesk_row", target."code", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Count

-- ==== timestamp key ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "taken" timestamp(6) without time zone,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("taken", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "taken" timestamp(6) without time zone,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" timestamp(6) without time zone
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("taken", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"reading"'));
LOCK TABLE "reading" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."taken", target."name" FROM "reading" AS target;
SELECT target."taken" FROM "mergedesk_source" AS source JOIN "reading" AS target ON target."taken" = source."taken";

-- Classify
INSERT INTO "mergedesk_changes" ("taken", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."taken", source."name", source."mergedesk_row",
    CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."taken"
    FROM "mergedesk_source" AS source
    LEFT JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."taken" IS NOT NULL
    GROUP BY source."taken" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."taken") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."taken") AS "n3", source."taken" AS "k4"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."taken" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."taken", target."name", source."taken", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "reading" AS target ON target."taken" = source."taken";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 0 END, source."taken",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("taken", "name", "mergedesk_row", "mergedesk_state")
SELECT source."taken", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "reading" AS target
USING "mergedesk_changes" AS source
    ON target."taken" = source."taken"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("taken", "name")
    VALUES (source."taken", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" timestamp(6) without time zone,
    "old_2" character varying(40)
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."taken", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."taken", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "reading" AS target ON target."taken" = source."old_1";
SELECT source."mergedesk_row", target."taken", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Count

-- ==== range key ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "low" numeric,
    "high" numeric,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("low", "high", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "low" numeric,
    "high" numeric,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("low", "high", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Classify
INSERT INTO "mergedesk_changes" ("low", "high", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."low", source."high", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5)
    GROUP BY source."low", source."high" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."low", source."high") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."low", source."high") AS "n3", source."low" AS "k4", source."high" AS "k5"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5)) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1", source."k2"
    FROM (SELECT source."mergedesk_row", source."low" AS "k1", source."high" AS "k2"
    FROM "mergedesk_source" AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Reject: duplicate-key
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY target."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY target."id") AS "n3", source."low" AS "k4", source."high" AS "k5"
    FROM "mergedesk_source" AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_state" < 4 AND NOT EXISTS (SELECT 1
    FROM "mergedesk_rejected" AS rejected
    WHERE rejected."mergedesk_row" = source."mergedesk_row")) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high";

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("low", "high", "name", "mergedesk_row", "mergedesk_state")
SELECT source."low", source."high", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING "mergedesk_changes" AS source
    ON target."id" BETWEEN source."low" AND source."high"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name";

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "plant" AS target ON target."id" = source."old_1";

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Keep writes; Count; Create "mergedesk_undo"

-- ==== delete ====

-- Create "mergedesk_missing"
CREATE TEMPORARY TABLE "mergedesk_missing" (
    "mergedesk_row" bigint,
    "missing_id" integer,
    "missing_name" character varying(40)
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_missing" ("missing_id", "mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_unseen"
CREATE TEMPORARY TABLE "mergedesk_unseen" (
    "missing_id" integer,
    "mergedesk_row" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_unseen" ("missing_id", "mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "plant" AS target
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Record
SELECT source."mergedesk_row", source."missing_id", source."missing_name"
    FROM "mergedesk_missing" AS source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "plant" AS target
    WHERE (target."id" < 100));
SELECT COUNT(*) FROM "plant" AS target WHERE (target."id" < 100);

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN (target."id" < 100) AND CASE WHEN (target."id" IS DISTINCT
    FROM source."missing_id"
    OR target."name" IS DISTINCT
    FROM source."missing_name") THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*)
    FROM (SELECT *
    FROM (SELECT 1 AS "n"
    FROM "plant" AS target
    WHERE (target."id" < 100)) AS first_rows LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "plant" AS target ON target."id" = candidate."missing_id"
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "plant" AS target
USING "mergedesk_missing" AS source
WHERE target."id" = source."missing_id"
    AND (target."id" < 100);

-- Explain a short count
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id"
    WHERE (source."mergedesk_row" > 0
    OR (target."id" < 100));

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id"
    WHERE (target."id" < 100);

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Write ('update', 'insert'); Create "mergedesk_undo"; Record the undo, after the writes

-- ==== soft delete ====

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"retired"'));
LOCK TABLE "retired" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name" FROM "retired" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "retired" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "retired" AS target
    WHERE (target."gone" IS DISTINCT
    FROM 1) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Abort: precision-loss
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source, "retired" AS target
    WHERE target."id" = source."missing_id" AND (CAST(CASE WHEN 1 = 1 THEN 1 ELSE CAST(NULL AS numeric) END AS numeric) <> round(CAST(CASE WHEN 1 = 1 THEN 1 ELSE CAST(NULL AS numeric) END AS numeric), 0) OR CASE WHEN 1 = 1 THEN 1 ELSE CAST(NULL AS numeric) END NOT BETWEEN -2147483648 AND 2147483647);

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "retired" AS target
    WHERE (target."gone" IS DISTINCT
    FROM 1));
SELECT COUNT(*) FROM "retired" AS target WHERE (target."gone" IS DISTINCT FROM 1);

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN (target."gone" IS DISTINCT
    FROM 1) AND CASE WHEN (target."id" IS DISTINCT
    FROM source."missing_id"
    OR target."name" IS DISTINCT
    FROM source."missing_name") THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM "mergedesk_missing" AS source
    JOIN "retired" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*)
    FROM (SELECT *
    FROM (SELECT 1 AS "n"
    FROM "retired" AS target
    WHERE (target."gone" IS DISTINCT
    FROM 1)) AS first_rows LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "retired" AS target ON target."id" = candidate."missing_id"
    WHERE (target."gone" IS DISTINCT
    FROM 1) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
UPDATE "retired" AS target
SET
    "gone" = 1
FROM "mergedesk_missing" AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    JOIN "retired" AS target ON target."id" = source."missing_id"
    WHERE (target."gone" IS DISTINCT
    FROM 1);

-- Write ('update', 'insert')
MERGE INTO "retired" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" character varying(40),
    "old_3" integer
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_missing" AS source
    JOIN "retired" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."gone", source."old_1", source."old_2", source."old_3"
    FROM "mergedesk_undo" AS source
    JOIN "retired" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== filters ====

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND (target."name" <> 'fixed')
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED
    AND source."mergedesk_action" = 'insert'
    AND (source."id" > 0)
THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" <> 'fixed') AND target."name" IS DISTINCT
    FROM source."name";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Sieve; Reject: duplicate-key; Record; Keep writes; Reject: not-null; Lock the new keys; Compare again; Count; Create "mergedesk_undo"; Record the undo, after the writes

-- ==== expression and constant ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "name" text,
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "name" text,
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer,
    "mergedesk_new_2" text,
    "mergedesk_new_3" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2", "mergedesk_new_3")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS DISTINCT
    FROM UPPER(source."name")
    OR target."gone" IS DISTINCT
    FROM 0) THEN 'update' ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN CAST(NULL AS text) WHEN target."id" IS NULL THEN UPPER(source."name") ELSE UPPER(source."name") END,
    CASE WHEN 1 = 0 THEN CAST(NULL AS integer) WHEN target."id" IS NULL THEN 0 ELSE 0 END
    FROM "mergedesk_source" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS DISTINCT
    FROM UPPER(source."name")
    OR target."gone" IS DISTINCT FROM 0) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."gone", source."id", source."mergedesk_new_2", source."mergedesk_new_3"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (char_length(CAST(source."mergedesk_new_2" AS text)) > 40) THEN 1 END, source."id", source."mergedesk_new_2",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN 1 = 1 AND (char_length(CAST(source."mergedesk_new_2" AS text)) > 40) THEN 2 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (char_length(CAST(source."mergedesk_new_2" AS text)) > 40) THEN 1 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Write ('update', 'insert')
MERGE INTO "retired" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND (target."name" IS DISTINCT FROM UPPER(source."name")
    OR target."gone" IS DISTINCT FROM 0)
THEN
    UPDATE SET
        "name" = UPPER(source."name"),
        "gone" = 0
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name", "gone")
    VALUES (source."id", UPPER(source."name"), 0);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" IS DISTINCT
    FROM UPPER(source."name")
    OR target."gone" IS DISTINCT FROM 0);

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Reject: duplicate-key; Lock the new keys; Compare again; Count; Create "mergedesk_undo"; Record the undo, after the writes

-- ==== keep on NULL, expected value ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "was" character varying(40),
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "was" character varying(40),
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer,
    "mergedesk_new_2" character varying(40)
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Classify
INSERT INTO "mergedesk_changes" ("id", "was", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2")
SELECT source."id", source."was", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND target."name" IS DISTINCT
    FROM source."name") THEN CASE WHEN (target."name" IS DISTINCT
    FROM source."was") THEN 'conflict' ELSE 'update' END ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN CAST(NULL AS text) WHEN target."id" IS NULL THEN source."name" ELSE CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END END
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND target."name" IS DISTINCT
    FROM source."name") THEN CASE WHEN (target."name" IS DISTINCT
    FROM source."was") THEN 'conflict' ELSE 'update' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."mergedesk_new_2"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (target."name" IS DISTINCT
    FROM source."was") THEN 1 ELSE 0 END, source."id"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."id"
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_action" = 'conflict';

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "was", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."was", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND (NOT (source."name" IS NULL) AND target."name" IS DISTINCT FROM source."name")
THEN
    UPDATE SET
        "name" = CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT (source."name" IS NULL) AND target."name" IS DISTINCT
    FROM source."name");

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Reject: duplicate-key; Keep writes; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Create "mergedesk_undo"; Record the undo, after the writes

-- ==== identity ====

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"numbered"'));
LOCK TABLE "numbered" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name" FROM "numbered" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "numbered" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "numbered" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "numbered" AS target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Write ('update', 'insert')
MERGE INTO "numbered" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    OVERRIDING SYSTEM VALUE
    VALUES (source."id", source."name");
SELECT setval('id_sequence', (drawn + div(used - drawn, step) * step)::bigint)
FROM (
    SELECT seqincrement AS step, (SELECT last_value FROM id_sequence)::numeric AS drawn,
        CASE WHEN seqincrement > 0 THEN (SELECT max("id")
    FROM "numbered") ELSE (SELECT min("id")
    FROM "numbered") END AS furthest,
        seqmin, seqmax
    FROM pg_sequence WHERE seqrelid = 'id_sequence'::regclass
) AS counter, least(greatest(furthest, seqmin), seqmax) AS used
WHERE sign(furthest - drawn) IN (0, sign(step));

-- Write ('generate')
INSERT INTO "numbered" ("name")
SELECT
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'generate'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "numbered" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- Return new rows' numbers for the undo
INSERT INTO "numbered" ("name")
SELECT
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'generate'
ORDER BY source."mergedesk_row"
RETURNING "id";
SELECT 0, target."id", target."name"
    FROM "mergedesk_numbers" AS source
    JOIN "numbered" AS target ON target."id" = source."mergedesk_row";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Compare again; Count; Create "mergedesk_undo"

-- ==== operation flags ====

-- Combine rows
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5", found."k6", found."k7"
    FROM (SELECT source."mergedesk_row" AS "n0", DENSE_RANK() OVER (PARTITION BY source."id" ORDER BY source."mergedesk_row" DESC) AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4", source."name" AS "k5", source."mergedesk_row" AS "k6", source."mergedesk_state" AS "k7"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL ORDER BY 3, 2 DESC;

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row", CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Reject: row-exists
SELECT source."mergedesk_row", 0, source."id"
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_action" = 'exists';

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'delete';

-- Lock the rows to delete
SELECT source."mergedesk_row", 1
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Write ('delete')
DELETE FROM "plant" AS target
USING "mergedesk_missing" AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "plant" AS target ON target."id" = source."missing_id";

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Lock; Load; Record; Keep writes; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update', 'insert'); Create "mergedesk_undo"; Record the undo, after the writes

-- ==== last duplicate wins ====

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0",
    CASE WHEN DENSE_RANK() OVER (PARTITION BY source."id" ORDER BY CASE WHEN source."name" IS NULL THEN 0 ELSE 1 END DESC, source."name" DESC, source."mergedesk_row" DESC) > 1 THEN 0 END AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Classify; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update', 'insert'); Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== multiple matches ====

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_copy" bigint,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"heap"'));
LOCK TABLE "heap" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name" FROM "heap" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "heap" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_copy", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, ROW_NUMBER() OVER (PARTITION BY source."mergedesk_row" ORDER BY CASE WHEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END = 'skip' THEN 1 ELSE 0 END), target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_copy" = 1;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen.*
    FROM "mergedesk_changes" AS chosen
    WHERE chosen."mergedesk_copy" = 1) AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen.*
    FROM "mergedesk_changes" AS chosen
    WHERE chosen."mergedesk_copy" = 1) AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Count
SELECT source."mergedesk_action", SUM(CASE WHEN source."mergedesk_copy" = 1 THEN 1 ELSE 0 END), COUNT(*)
    FROM "mergedesk_changes" AS source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "heap" AS target
USING (SELECT chosen.* FROM "mergedesk_changes" AS chosen WHERE chosen."mergedesk_copy" = 1) AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Reject: not-null; Compare again

-- ==== no index on the key ====

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM "mergedesk_source" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "heap" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "heap" AS target);
SELECT COUNT(*) FROM "heap" AS target;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "heap" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "heap" AS target) AS first_rows LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM "mergedesk_unseen") AS candidate
    JOIN "heap" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "heap" AS target
USING (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "heap" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "heap" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "heap" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "heap" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Lock; Load; Sieve; Reject: duplicate-key; Reject: not-null; Record; Count; Create "mergedesk_undo"

-- ==== no index on a long key ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "title" text,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("title", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "title" text,
    "name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" text
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("title", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_missing"
CREATE TEMPORARY TABLE "mergedesk_missing" (
    "mergedesk_row" bigint,
    "missing_title" text,
    "missing_name" character varying(40)
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_missing" ("missing_title", "mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_unseen"
CREATE TEMPORARY TABLE "mergedesk_unseen" (
    "missing_title" text,
    "mergedesk_row" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_unseen" ("missing_title", "mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"note"'));
LOCK TABLE "note" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."title", target."name" FROM "note" AS target;
SELECT target."title" FROM "mergedesk_source" AS source JOIN "note" AS target ON target."title" = source."title";

-- Classify
INSERT INTO "mergedesk_changes" ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."title"
    FROM "mergedesk_source" AS source
    LEFT JOIN "note" AS target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."title" IS NOT NULL
    GROUP BY source."title" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."title") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."title") AS "n3", source."title" AS "k4"
    FROM "mergedesk_source" AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."title" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."title" AS "k1"
    FROM "mergedesk_source" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."title", target."name", source."title", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "note" AS target ON target."title" = source."title";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 0 END, source."title",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 0 END IS NOT NULL;

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * row_number() OVER (), target."title", target."name"
    FROM "note" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."title" = source."title");

-- Record
SELECT source."mergedesk_row", source."missing_title", source."missing_name"
    FROM "mergedesk_missing" AS source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "note" AS target);
SELECT COUNT(*) FROM "note" AS target;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update'
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_title") AS source
    JOIN "note" AS target ON target."title" = source."missing_title"
FOR UPDATE OF target;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" IN ('insert', 'generate')
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("title", "name", "mergedesk_row", "mergedesk_state")
SELECT source."title", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_title", "mergedesk_row")
SELECT source."missing_title", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "note" AS target) AS first_rows LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * row_number() OVER (), target."title", target."name"
    FROM (SELECT DISTINCT "missing_title"
    FROM "mergedesk_unseen") AS candidate
    JOIN "note" AS target ON target."title" = candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "note" AS target
USING (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_title") AS source
WHERE target."title" = source."missing_title";

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "note" AS target ON target."title" = source."missing_title";

-- Write ('update', 'insert')
MERGE INTO "note" AS target
USING "mergedesk_changes" AS source
    ON target."title" = source."title"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("title", "name")
    VALUES (source."title", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" text,
    "old_2" character varying(40)
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
SELECT source."mergedesk_row", target."title", target."name"
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_title") AS source
    JOIN "note" AS target ON target."title" = source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "note" AS target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Count

-- ==== long primary key ====

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"page"'));
LOCK TABLE "page" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."title", target."name" FROM "page" AS target;
SELECT target."title" FROM "mergedesk_source" AS source JOIN "page" AS target ON target."title" = source."title";

-- Classify
INSERT INTO "mergedesk_changes" ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."title"
    FROM "mergedesk_source" AS source
    LEFT JOIN "page" AS target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."title", target."name", source."title", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "page" AS target ON target."title" = source."title";

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * row_number() OVER (), target."title", target."name"
    FROM "page" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."title" = source."title");

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "page" AS target);
SELECT COUNT(*) FROM "page" AS target;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", CASE WHEN CASE WHEN (target."title" IS DISTINCT FROM source."missing_title"
    OR target."name" IS DISTINCT
    FROM source."missing_name") THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM "mergedesk_missing" AS source
    JOIN "page" AS target ON target."title" = source."missing_title" ORDER BY source."missing_title"
FOR UPDATE OF target;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("title", "name", "mergedesk_row", "mergedesk_state")
SELECT source."title", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_title", "mergedesk_row")
SELECT source."missing_title", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "page" AS target) AS first_rows LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * row_number() OVER (), target."title", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "page" AS target ON target."title" = candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "page" AS target
USING "mergedesk_missing" AS source
WHERE target."title" = source."missing_title";

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "page" AS target ON target."title" = source."missing_title";

-- Write ('update', 'insert')
MERGE INTO "page" AS target
USING "mergedesk_changes" AS source
    ON target."title" = source."title"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("title", "name")
    VALUES (source."title", source."name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "page" AS target ON target."title" = source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "page" AS target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create "mergedesk_undo"

-- ==== unique index ====

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"labelled"'));
LOCK TABLE "labelled" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name" FROM "labelled" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "labelled" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "labelled" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "labelled" AS target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    JOIN (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target ON target."mergedesk_part_1" = incoming."mergedesk_part_1"
    WHERE CASE WHEN target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_changes" AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS "n"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    GROUP BY incoming."mergedesk_part_1" HAVING COUNT(*) > 1) AS repeated;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "labelled".*, COUNT(*) OVER (PARTITION BY "name") AS "mergedesk_copy", "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    WHERE incoming."mergedesk_copy" > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update');

-- Reject swaps
SELECT incoming."mergedesk_row", source."mergedesk_row", incoming."name"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming, (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target, "mergedesk_changes" AS source
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = source."id" AND incoming."mergedesk_action" = 'update' AND source."mergedesk_action" = 'update' AND source."mergedesk_row" <> incoming."mergedesk_row";

-- Write ('update', 'insert')
MERGE INTO "labelled" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "labelled" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count; Create "mergedesk_undo"

-- ==== unique index on long text ====

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "name" text,
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"titled"'));
LOCK TABLE "titled" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name" FROM "titled" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "titled" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "titled" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "titled" AS target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    JOIN (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target ON target."mergedesk_part_1" = incoming."mergedesk_part_1"
    WHERE CASE WHEN target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_changes" AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS "n"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    GROUP BY incoming."mergedesk_part_1" HAVING COUNT(*) > 1) AS repeated;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "titled".*, COUNT(*) OVER (PARTITION BY "name") AS "mergedesk_copy", "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    WHERE incoming."mergedesk_copy" > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update');

-- Reject swaps
SELECT incoming."mergedesk_row", source."mergedesk_row", incoming."name"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming, (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target, "mergedesk_changes" AS source
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = source."id" AND incoming."mergedesk_action" = 'update' AND source."mergedesk_action" = 'update' AND source."mergedesk_row" <> incoming."mergedesk_row";

-- Write ('update', 'insert')
MERGE INTO "titled" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" text
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "titled" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count

-- ==== NOT NULL and CHECK ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "name" character varying(40),
    "price" numeric(8,2),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "name" character varying(40),
    "price" numeric(8,2),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"priced"'));
LOCK TABLE "priced" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name", target."price" FROM "priced" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "priced" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "price", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."price", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS DISTINCT
    FROM source."name"
    OR target."price" IS DISTINCT
    FROM source."price") THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "priced" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS DISTINCT
    FROM source."name"
    OR target."price" IS DISTINCT FROM source."price") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."price", source."id", source."name", source."price"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "priced" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 1 WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 2 END, source."id", source."name",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 2 ELSE 0 END + CASE WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 4 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 1 WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 2 END IS NOT NULL;

-- Reject: check-violation
SELECT "priced"."mergedesk_row",
    CASE WHEN 1 = 1 AND NOT ("price" > 0) THEN 0 END, "priced"."price"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."price" AS "price"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS "priced"
    WHERE CASE WHEN 1 = 1 AND NOT ("price" > 0) THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", CASE WHEN (target."name" IS DISTINCT FROM source."name"
    OR target."price" IS DISTINCT
    FROM source."price") THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "price", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."price", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "priced" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND (target."name" IS DISTINCT FROM source."name"
    OR target."price" IS DISTINCT FROM source."price")
THEN
    UPDATE SET
        "name" = source."name",
        "price" = source."price"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name", "price")
    VALUES (source."id", source."name", source."price");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" character varying(40),
    "old_3" numeric(8,2)
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" IS DISTINCT
    FROM source."name"
    OR target."price" IS DISTINCT FROM source."price");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."price", source."old_1", source."old_2", source."old_3"
    FROM "mergedesk_undo" AS source
    JOIN "priced" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Count

-- ==== foreign key to a parent ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "bed" integer,
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "bed" integer,
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"planting"'));
LOCK TABLE "planting" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."bed" FROM "planting" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "planting" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "bed", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."bed", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."bed" IS DISTINCT
    FROM source."bed" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "planting" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."bed" IS DISTINCT
    FROM source."bed" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."bed", source."id", source."bed"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "planting" AS target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."bed" IS DISTINCT
    FROM source."bed" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "bed", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."bed", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Reject: foreign-key-violation
SELECT incoming."mergedesk_row", 0, incoming."bed"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."bed" AS "bed"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS incoming
    WHERE incoming."bed" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "bed" AS target
    WHERE target."id" = incoming."bed") AND NOT EXISTS (SELECT 1
    FROM "planting" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."bed" = incoming."bed" AND incoming."mergedesk_action" = 'update');

-- Write ('update', 'insert')
MERGE INTO "planting" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."bed" IS DISTINCT FROM source."bed"
THEN
    UPDATE SET
        "bed" = source."bed"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "bed")
    VALUES (source."id", source."bed");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" integer
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."bed"
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."bed" IS DISTINCT
    FROM source."bed";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."bed", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "planting" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."bed"
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== delete that would cascade ====

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"bed"'));
LOCK TABLE "bed" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."name" FROM "bed" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "bed" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "bed" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "bed" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "bed" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "bed" AS target);
SELECT COUNT(*) FROM "bed" AS target;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS DISTINCT
    FROM source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", CASE WHEN CASE WHEN (target."id" IS DISTINCT FROM source."missing_id"
    OR target."name" IS DISTINCT
    FROM source."missing_name") THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM "mergedesk_missing" AS source
    JOIN "bed" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "bed" AS target) AS first_rows LIMIT 100) AS scoped;

-- Run
SELECT count(*)
    FROM (SELECT 1
    FROM "mergedesk_missing" AS source, "bed" AS target
    WHERE target."id" = source."missing_id" FOR UPDATE OF target) AS locked;

-- Abort: cascade
SELECT COUNT(*) FROM "mergedesk_missing" AS parent, "planting" AS target WHERE parent."missing_id" = target."bed";

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "bed" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "bed" AS target
USING "mergedesk_missing" AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "bed" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "bed" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "bed" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "bed" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create "mergedesk_undo"

-- ==== self reference ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "parent" integer,
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "parent" integer,
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_missing"
CREATE TEMPORARY TABLE "mergedesk_missing" (
    "mergedesk_row" bigint,
    "missing_id" integer,
    "missing_parent" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_missing" ("missing_id", "mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"taxon"'));
LOCK TABLE "taxon" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."parent" FROM "taxon" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "taxon" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "parent", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."parent", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."parent" IS DISTINCT
    FROM source."parent" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "taxon" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."parent" IS DISTINCT
    FROM source."parent" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."parent", source."id", source."parent"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "taxon" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * row_number() OVER (), target."id", target."parent"
    FROM "taxon" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Record
SELECT source."mergedesk_row", source."missing_id", source."missing_parent"
    FROM "mergedesk_missing" AS source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "taxon" AS target);
SELECT COUNT(*) FROM "taxon" AS target;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."parent" IS DISTINCT
    FROM source."parent" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", CASE WHEN CASE WHEN (target."id" IS DISTINCT FROM source."missing_id"
    OR target."parent" IS DISTINCT
    FROM source."missing_parent") THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM "mergedesk_missing" AS source
    JOIN "taxon" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "parent", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."parent", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "taxon" AS target) AS first_rows LIMIT 100) AS scoped;

-- Reject: foreign-key-violation
SELECT incoming."mergedesk_row", 0, incoming."parent"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."parent" AS "parent"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS incoming
    LEFT JOIN (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."id" AS "id"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS parent_1 ON parent_1."id" = incoming."parent"
    WHERE incoming."parent" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" = gone."missing_id")) AND parent_1."id" IS NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');
SELECT incoming."mergedesk_row", parent."mergedesk_row", incoming."parent"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."parent" AS "parent"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS incoming
    JOIN (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."id" AS "id"
    FROM "mergedesk_changes" AS source
    WHERE 1 = 1) AS parent ON parent."id" = incoming."parent"
    WHERE incoming."parent" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" = gone."missing_id")) AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');

-- Reject: foreign-key-violation
SELECT parent."mergedesk_row", 0, parent."missing_id"
    FROM "mergedesk_missing" AS parent
    WHERE EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" = gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM "mergedesk_changes" AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND target."parent" IS DISTINCT
    FROM source."parent"));

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * row_number() OVER (), target."id", target."parent"
    FROM "mergedesk_unseen" AS candidate
    JOIN "taxon" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM "mergedesk_missing" AS parent, "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" = gone."missing_id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM "mergedesk_missing" AS parent, "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" = gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM "mergedesk_changes" AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND target."parent" IS DISTINCT
    FROM source."parent");

-- Write ('delete')
DELETE FROM "taxon" AS target
USING "mergedesk_missing" AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "taxon" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "taxon" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."parent" IS DISTINCT FROM source."parent"
THEN
    UPDATE SET
        "parent" = source."parent"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "parent")
    VALUES (source."id", source."parent");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."parent"
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."parent" IS DISTINCT
    FROM source."parent";
SELECT source."mergedesk_row", target."id", target."parent"
    FROM "mergedesk_missing" AS source
    JOIN "taxon" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."parent", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "taxon" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."parent"
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Count; Create "mergedesk_undo"

-- ==== source on the same server ====

-- Stage in the server
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id",
    CASE WHEN char_length(CAST(source."name" AS text)) > 40 THEN NULL ELSE source."name" END, row_number() OVER (),
    CASE WHEN (source."id" IS NULL
    OR char_length(CAST(source."name" AS text)) > 40) THEN 4 ELSE 0 END
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source;

-- Sieve in the server
SELECT COUNT(*), 1
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", row_number() OVER ()
    FROM "plant" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source
    WHERE target."id" = source."id");
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id",
    CASE WHEN char_length(CAST(source."name" AS text)) > 40 THEN NULL ELSE source."name" END, row_number() OVER (),
    CASE WHEN (source."id" IS NULL
    OR char_length(CAST(source."name" AS text)) > 40) THEN 4 ELSE 0 END
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE (target."id" IS NULL
    OR target."name" IS DISTINCT FROM source."name"
    OR source."id" IS NULL);
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id",
    CASE WHEN char_length(CAST(source."name" AS text)) > 40 THEN NULL ELSE source."name" END, row_number() OVER (),
    CASE WHEN (source."id" IS NULL
    OR char_length(CAST(source."name" AS text)) > 40) THEN 'doubtful' ELSE CASE WHEN target."id" IS NULL THEN 'insert' ELSE 'update' END END, target."id"
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE (target."id" IS NULL
    OR target."name" IS DISTINCT FROM source."name"
    OR source."id" IS NULL);

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "plant" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "plant" AS target);
SELECT COUNT(*) FROM "plant" AS target;

-- Lock the rows to delete
SELECT source."mergedesk_row", CASE WHEN CASE WHEN (target."id" IS DISTINCT FROM source."missing_id"
    OR target."name" IS DISTINCT
    FROM source."missing_name") THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);
TRUNCATE "mergedesk_unseen";
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "plant" AS target) AS first_rows LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "plant" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Count; Write ('delete'); Explain a short count; Write ('update', 'insert'); Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== commitSize ====

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"plant"'));

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING (SELECT chosen.* FROM "mergedesk_changes" AS chosen WHERE chosen."mergedesk_row" BETWEEN 1 AND 1000) AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."name"
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== template ====

-- Write ('update', 'insert', 'generate')
INSERT INTO "plant" ("id", "name")
    SELECT source."id", source."name"
    FROM "mergedesk_changes" source
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_stale"; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update')

-- ==== undo ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "1 id" integer,
    "2 name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("1 id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "1 id" integer,
    "2 name" character varying(40),
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("1 id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_expected"
CREATE TEMPORARY TABLE "mergedesk_expected" (
    "now 2 name" character varying(40),
    "mergedesk_row" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_expected" ("mergedesk_row");
SET LOCAL default_statistics_target TO DEFAULT;

-- Classify
INSERT INTO "mergedesk_changes" ("1 id", "2 name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."1 id", source."2 name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN CASE WHEN target."name" IS DISTINCT
    FROM source."2 name" THEN 'exists' ELSE 'same' END ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (target."name" IS DISTINCT
    FROM expected."now 2 name") THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."2 name" THEN CASE WHEN (target."name" IS DISTINCT
    FROM expected."now 2 name") THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."1 id"
    LEFT JOIN "mergedesk_expected" AS expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN CASE WHEN target."name" IS DISTINCT
    FROM source."2 name" THEN 'exists' ELSE 'same' END ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (target."name" IS DISTINCT
    FROM expected."now 2 name") THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN target."name" IS DISTINCT
    FROM source."2 name" THEN CASE WHEN (target."name" IS DISTINCT
    FROM expected."now 2 name") THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Classify
SELECT MAX(CASE WHEN source."mergedesk_state" = 1 THEN source."mergedesk_row" ELSE 0 END)
    FROM "mergedesk_source" AS source
    WHERE (source."mergedesk_state" = 1
    OR source."mergedesk_row" IN (SELECT going."mergedesk_row"
    FROM "mergedesk_changes" AS going
    WHERE going."mergedesk_action" = 'delete'))
    GROUP BY source."1 id" HAVING MIN(source."mergedesk_state") < MAX(source."mergedesk_state");
INSERT INTO "mergedesk_changes" ("1 id", "2 name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."1 id", source."2 name", source."mergedesk_row",
    CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."1 id"
    LEFT JOIN "mergedesk_expected" AS expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."1 id", source."2 name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."1 id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (target."name" IS DISTINCT
    FROM expected."now 2 name") THEN 1 ELSE 0 END, source."1 id"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    LEFT JOIN "mergedesk_expected" AS expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."1 id"
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: row-exists
SELECT source."mergedesk_row", 0, source."1 id"
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_action" = 'exists';

-- Reject: row-not-found
SELECT source."mergedesk_row", 0, source."1 id"
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_action" = 'absent';

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'delete';

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 0 END, source."1 id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("1 id", "2 name", "mergedesk_row", "mergedesk_state")
SELECT source."1 id", source."2 name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."1 id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."name" IS DISTINCT FROM source."2 name"
THEN
    UPDATE SET
        "name" = source."2 name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."1 id", source."2 name");

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS DISTINCT
    FROM source."2 name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "plant" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Create "mergedesk_missing"; Lock; Load; Keep writes; Record; Lock the rows to delete; Count; Write ('delete'); Explain a short count; Create "mergedesk_undo"

-- ==== zoned column ====

-- Create "mergedesk_source"
CREATE TEMPORARY TABLE "mergedesk_source" (
    "id" integer,
    "due" timestamp(6) with time zone,
    "mergedesk_row" bigint,
    "mergedesk_state" bigint
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_source" ("id", "mergedesk_row", "mergedesk_state");
SET LOCAL default_statistics_target TO DEFAULT;

-- Create "mergedesk_changes"
CREATE TEMPORARY TABLE "mergedesk_changes" (
    "id" integer,
    "due" timestamp(6) with time zone,
    "mergedesk_row" bigint,
    "mergedesk_action" text,
    "mergedesk_key_1" integer
);
SET LOCAL default_statistics_target = 10;
ANALYZE "mergedesk_changes" ("id", "mergedesk_row", "mergedesk_action");
SET LOCAL default_statistics_target TO DEFAULT;

-- Lock
SELECT pg_advisory_xact_lock(hashtext('mergedesk'), hashtext('"watering"'));
LOCK TABLE "watering" IN SHARE ROW EXCLUSIVE MODE;

-- Sieve
SELECT target."id", target."due" FROM "watering" AS target;
SELECT target."id" FROM "mergedesk_source" AS source JOIN "watering" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "due", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."due", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."due" IS DISTINCT
    FROM source."due" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "watering" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."due" IS DISTINCT
    FROM source."due" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."due", source."id", source."due"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "watering" AS target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."due" IS DISTINCT
    FROM source."due" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR NO KEY UPDATE OF target NOWAIT;

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "due", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."due", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "watering" AS target
USING "mergedesk_changes" AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND target."due" IS DISTINCT FROM source."due"
THEN
    UPDATE SET
        "due" = source."due"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "due")
    VALUES (source."id", source."due");

-- Create "mergedesk_undo"
CREATE TEMPORARY TABLE "mergedesk_undo" (
    "mergedesk_row" bigint,
    "old_1" integer,
    "old_2" timestamp(6) with time zone
);

-- Record the undo, before the writes
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."due"
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."due" IS DISTINCT
    FROM source."due";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."due", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "watering" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."due"
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_stale"; Load; Reject: duplicate-key; Reject: not-null; Count
