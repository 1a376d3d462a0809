-- ==== Session ====

-- Start
PRAGMA busy_timeout = 30000;
PRAGMA foreign_keys = ON;
PRAGMA analysis_limit = 1000;
PRAGMA cache_size = -98304;
PRAGMA temp.cache_size = -32768;

-- Begin to read
BEGIN;

-- Begin to compare
BEGIN;

-- Begin to write
BEGIN IMMEDIATE;

-- Begin to write rows
BEGIN;

-- Savepoints
SAVEPOINT s;
RELEASE SAVEPOINT s;
ROLLBACK TO SAVEPOINT s;
RELEASE SAVEPOINT s;

-- Index and drop a temporary table
DROP TABLE IF EXISTS temp."mergedesk_source";

-- End
COMMIT;
ROLLBACK;

-- ==== Lookup ====

-- All rows
SELECT target."code", target."name"
    FROM "species" AS target
    WHERE CASE WHEN (typeof(target."code") = 'blob') THEN 1 ELSE 0 END = 0;

-- Some keys
SELECT wanted."k0", target."name"
    FROM (SELECT 1 AS "k0", 'fern' AS "k1" LIMIT -1) AS wanted, "species" AS target
    WHERE target."code" = (wanted."k1" COLLATE NOCASE) AND NOT ((wanted."k1" COLLATE NOCASE) COLLATE BINARY IS NOT wanted."k1");

-- ==== upsert ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
ANALYZE temp."mergedesk_changes";

-- Create "mergedesk_rejected"
CREATE TEMP TABLE "mergedesk_rejected" (
    "mergedesk_row" INTEGER PRIMARY KEY
);
ANALYZE temp."mergedesk_rejected";

-- Load
INSERT INTO "mergedesk_source" VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."id", target."name" FROM "plant" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "plant" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "plant" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM "mergedesk_changes" AS source
    GROUP BY source."mergedesk_action";

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" varchar(40)
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "plant" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- ==== separate statements ====

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Count; Write ('update'); Write ('insert'); Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== insert only ====

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'skip' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'skip' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Keep writes
DELETE FROM "mergedesk_changes" WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Sieve; Reject: duplicate-key; Record; Reject: not-null; Count; Write ('insert')

-- ==== composite nullable key ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "shop" INTEGER,
    "bin" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "shop" INTEGER,
    "bin" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER,
    "mergedesk_key_2" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("shop", "bin");
ANALYZE temp."mergedesk_changes";

-- Load
INSERT INTO "mergedesk_source" VALUES (?, ?, ?, ?, ?);

-- Sieve
SELECT target."shop", target."bin", target."name" FROM "stock" AS target;
INSERT INTO "mergedesk_unseen" ("missing_shop", "missing_bin", "mergedesk_row")
SELECT target."shop", target."bin", -1 * row_number() OVER ()
    FROM "stock" AS target
    WHERE (((typeof(target."shop") = 'blob') OR (typeof(target."shop") = 'real' AND abs(target."shop") = 9e999))
    OR ((typeof(target."bin") = 'blob') OR (typeof(target."bin") = 'real' AND abs(target."bin") = 9e999)));
SELECT target."shop", target."bin"
    FROM "mergedesk_source" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin";

-- Classify
INSERT INTO "mergedesk_changes" ("shop", "bin", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_key_2")
SELECT source."shop", source."bin", source."name", source."mergedesk_row",
    CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."shop", target."bin"
    FROM "mergedesk_source" AS source
    LEFT JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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
    JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin"
    WHERE source."mergedesk_state" < 4 AND source."bin" IS NULL) AS source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."shop", target."bin", target."name", source."shop", source."bin", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END, source."shop",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 1 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END IS NOT NULL;

-- Write ('update')
UPDATE "stock" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."shop" = source."shop"
    AND target."bin" IS source."bin"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "stock" ("shop", "bin", "name")
SELECT
    source."shop",
    source."bin",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" INTEGER,
    "old_3" varchar(40)
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."shop") = 'blob') OR (typeof(target."shop") = 'real' AND abs(target."shop") = 9e999)) THEN 0 WHEN ((typeof(target."bin") = 'blob') OR (typeof(target."bin") = 'real' AND abs(target."bin") = 9e999)) THEN 1 WHEN (typeof(target."name") = 'blob') THEN 2 END
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."shop") = 'blob') OR (typeof(target."shop") = 'real' AND abs(target."shop") = 9e999)) THEN 0 WHEN ((typeof(target."bin") = 'blob') OR (typeof(target."bin") = 'real' AND abs(target."bin") = 9e999)) THEN 1 WHEN (typeof(target."name") = 'blob') THEN 2 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."shop", target."bin", target."name", source."old_1", source."old_2", source."old_3"
    FROM "mergedesk_undo" AS source
    JOIN "stock" AS target ON target."shop" = source."old_1" AND target."bin" IS source."old_2";
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND target."bin" IS source."bin"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Count

-- ==== text key with a collation ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "code" varchar(40) COLLATE NOCASE,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "code" varchar(40) COLLATE NOCASE,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" varchar(40) COLLATE NOCASE
);
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."code", target."name" FROM "species" AS target;
INSERT INTO "mergedesk_unseen" ("missing_code", "mergedesk_row")
SELECT target."code", -1 * row_number() OVER () FROM "species" AS target WHERE (typeof(target."code") = 'blob');
SELECT target."code" FROM "mergedesk_source" AS source JOIN "species" AS target ON target."code" = source."code";

-- Classify
INSERT INTO "mergedesk_changes" ("code", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."code", source."name", source."mergedesk_row",
    CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."code"
    FROM "mergedesk_source" AS source
    LEFT JOIN "species" AS target ON target."code" = source."code"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Write ('update')
UPDATE "species" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."code" = source."code"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "species" ("code", "name")
SELECT
    source."code",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" varchar(40) COLLATE NOCASE,
    "old_2" varchar(40)
);

-- Record the undo, before the writes
SELECT CASE WHEN (typeof(target."code") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN (typeof(target."code") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."code", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."code", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "species" AS target ON target."code" = source."old_1";
SELECT source."mergedesk_row", target."code", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Count

-- ==== timestamp key ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "taken" timestamp,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "taken" timestamp,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" timestamp
);
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."taken", target."name" FROM "reading" AS target;
INSERT INTO "mergedesk_unseen" ("missing_taken", "mergedesk_row")
SELECT target."taken", -1 * row_number() OVER ()
    FROM "reading" AS target
    WHERE ((typeof(target."taken") = 'blob') OR (typeof(target."taken") = 'real'));
SELECT target."taken" FROM "mergedesk_source" AS source JOIN "reading" AS target ON target."taken" = source."taken";

-- Abort: key-format
SELECT *
    FROM (SELECT 1
    FROM "reading" AS target
    WHERE (target."taken" NOT GLOB '????-??-?? ??:??:??' AND target."taken" NOT GLOB '????-??-?? ??:??:??.*[1-9]' OR target."taken" GLOB '*:*[-+]*')) AS first_rows LIMIT 1;
SELECT *
    FROM (SELECT target."taken"
    FROM "reading" AS target
    WHERE (target."taken" NOT GLOB '????-??-?? ??:??:??' AND target."taken" NOT GLOB '????-??-?? ??:??:??.*[1-9]' OR target."taken" GLOB '*:*[-+]*')) AS first_rows LIMIT 1;

-- Classify
INSERT INTO "mergedesk_changes" ("taken", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."taken", source."name", source."mergedesk_row",
    CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."taken"
    FROM "mergedesk_source" AS source
    LEFT JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Write ('update')
UPDATE "reading" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."taken" = source."taken"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "reading" ("taken", "name")
SELECT
    source."taken",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" timestamp,
    "old_2" varchar(40)
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."taken") = 'blob') OR (typeof(target."taken") = 'real')) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."taken") = 'blob') OR (typeof(target."taken") = 'real')) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."taken", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."taken", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "reading" AS target ON target."taken" = source."old_1";
SELECT source."mergedesk_row", target."taken", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Count

-- ==== range key ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "low" NUMERIC,
    "high" NUMERIC,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "low" NUMERIC,
    "high" NUMERIC,
    "name" varchar(40),
    "mergedesk_row" INTEGER,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("low", "high");
ANALYZE temp."mergedesk_changes";

-- Classify
INSERT INTO "mergedesk_changes" ("low", "high", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."low", source."high", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" BETWEEN source."low" AND source."high"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "plant" AS target ON target."id" = source."old_1";

-- As in an earlier job: Create "mergedesk_rejected"; Load; Keep writes; Count; Create "mergedesk_undo"

-- ==== delete ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_source_key" ON "mergedesk_source" ("id");
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_missing"
CREATE TEMP TABLE "mergedesk_missing" (
    "mergedesk_row" INTEGER PRIMARY KEY,
    "missing_id" INTEGER,
    "missing_name" varchar(40)
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_missing_key" ON "mergedesk_missing" ("missing_id");
ANALYZE temp."mergedesk_missing";

-- Create "mergedesk_unseen"
CREATE TEMP TABLE "mergedesk_unseen" (
    "missing_id" INTEGER,
    "mergedesk_row" INTEGER PRIMARY KEY
);
ANALYZE temp."mergedesk_unseen";

-- Sieve
SELECT target."id", target."name",
    CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 2 ELSE 0 END
    FROM "plant" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "plant" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "plant" AS target ON target."id" = source."id";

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

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "plant" AS target ON target."id" IS candidate."missing_id"
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "plant"
WHERE "id" IN (
    SELECT target."id"
    FROM "mergedesk_missing" AS source, "plant" AS target
    WHERE target."id" IS source."missing_id"
        AND (target."id" < 100)
);

-- Explain a short count
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id"
    WHERE (source."mergedesk_row" > 0
    OR (target."id" < 100));

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id"
    WHERE (target."id" < 100) AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id"
    WHERE (target."id" < 100);

-- As in an earlier job: Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Classify; Reject: duplicate-key; Record; Reject: not-null; Count; Write ('update'); Write ('insert'); Create "mergedesk_undo"; Record the undo, after the writes

-- ==== soft delete ====

-- Sieve
SELECT target."id", target."name",
    CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 2 ELSE 0 END
    FROM "retired" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "retired" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "retired" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "retired" AS target
    WHERE (target."gone" IS NOT 1) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Abort: precision-loss
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source, "retired" AS target
    WHERE target."id" IS source."missing_id" AND (CASE WHEN 1 = 1 THEN 1 ELSE NULL END <> CAST(CASE WHEN 1 = 1 THEN 1 ELSE NULL END AS INTEGER) OR CAST(CASE WHEN 1 = 1 THEN 1 ELSE NULL END AS NUMERIC) NOT BETWEEN -9223372036854775808 AND 9223372036854775807);

-- Abort: max-percent
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "retired" AS target
    WHERE (target."gone" IS NOT 1));
SELECT COUNT(*) FROM "retired" AS target WHERE (target."gone" IS NOT 1);

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "retired" AS target ON target."id" IS candidate."missing_id"
    WHERE (target."gone" IS NOT 1) AND NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
UPDATE "retired" AS target
SET
    "gone" = 1
FROM "mergedesk_missing" AS source
WHERE target."id" IS source."missing_id";

-- Explain a short count
SELECT COUNT(*)
    FROM "mergedesk_missing" AS source
    JOIN "retired" AS target ON target."id" IS source."missing_id"
    WHERE (target."gone" IS NOT 1);

-- Write ('update')
UPDATE "retired" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "retired" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" varchar(40),
    "old_3" INTEGER
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."gone") = 'blob') OR (typeof(target."gone") = 'real' AND abs(target."gone") = 9e999)) THEN 2 END
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."gone") = 'blob') OR (typeof(target."gone") = 'real' AND abs(target."gone") = 9e999)) THEN 2 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."gone") = 'blob') OR (typeof(target."gone") = 'real' AND abs(target."gone") = 9e999)) THEN 2 END
    FROM "mergedesk_missing" AS source
    JOIN "retired" AS target ON target."id" IS source."missing_id"
    WHERE CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."gone") = 'blob') OR (typeof(target."gone") = 'real' AND abs(target."gone") = 9e999)) THEN 2 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_missing" AS source
    JOIN "retired" AS target ON target."id" IS source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."gone", source."old_1", source."old_2", source."old_3"
    FROM "mergedesk_undo" AS source
    JOIN "retired" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== filters ====

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN target."name" IS NOT source."name" THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN target."name" IS NOT source."name" THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND (target."name" <> 'fixed')
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
    AND (source."id" > 0)
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" <> 'fixed') AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" <> 'fixed') AND target."name" IS NOT source."name";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Sieve; Reject: duplicate-key; Record; Keep writes; Reject: not-null; Count; Create "mergedesk_undo"; Record the undo, after the writes

-- ==== expression and constant ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "name" TEXT,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" TEXT,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER,
    "mergedesk_new_2" varchar,
    "mergedesk_new_3" INTEGER
);
ANALYZE temp."mergedesk_changes";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2", "mergedesk_new_3")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS NOT UPPER(source."name")
    OR target."gone" IS NOT 0) THEN 'update' ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN UPPER(source."name") ELSE UPPER(source."name") END,
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN 0 ELSE 0 END
    FROM "mergedesk_source" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS NOT UPPER(source."name")
    OR target."gone" IS NOT 0) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."gone", source."id", source."mergedesk_new_2", source."mergedesk_new_3"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (length(source."mergedesk_new_2") > 40) THEN 1 END, source."id", source."mergedesk_new_2",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN 1 = 1 AND (length(source."mergedesk_new_2") > 40) THEN 2 ELSE 0 END
    FROM "mergedesk_changes" AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (length(source."mergedesk_new_2") > 40) THEN 1 END IS NOT NULL;

-- Write ('update')
UPDATE "retired" AS target
SET
    "name" = UPPER(source."name"),
    "gone" = 0
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND (target."name" IS NOT UPPER(source."name")
    OR target."gone" IS NOT 0);

-- Write ('insert')
INSERT INTO "retired" ("id", "name", "gone")
SELECT
    source."id",
    UPPER(source."name"),
    0
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."gone") = 'blob') OR (typeof(target."gone") = 'real' AND abs(target."gone") = 9e999)) THEN 2 END
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" IS NOT UPPER(source."name")
    OR target."gone" IS NOT 0) AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."gone") = 'blob') OR (typeof(target."gone") = 'real' AND abs(target."gone") = 9e999)) THEN 2 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM "mergedesk_changes" AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" IS NOT UPPER(source."name")
    OR target."gone" IS NOT 0);

-- As in an earlier job: Create "mergedesk_rejected"; Load; Reject: duplicate-key; Count; Create "mergedesk_undo"; Record the undo, after the writes

-- ==== keep on NULL, expected value ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "was" varchar(40),
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "was" varchar(40),
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER,
    "mergedesk_new_2" varchar(40)
);
ANALYZE temp."mergedesk_changes";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "was", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2")
SELECT source."id", source."was", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND target."name" IS NOT source."name") THEN CASE WHEN (target."name" IS NOT source."was") THEN 'conflict' ELSE 'update' END ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN source."name" ELSE CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END END
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND target."name" IS NOT source."name") THEN CASE WHEN (target."name" IS NOT source."was") THEN 'conflict' ELSE 'update' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."mergedesk_new_2"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (target."name" IS NOT source."was") THEN 1 ELSE 0 END, source."id"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."id"
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_action" = 'conflict';

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND (NOT (source."name" IS NULL) AND target."name" IS NOT source."name");

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT (source."name" IS NULL) AND target."name" IS NOT source."name") AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT (source."name" IS NULL) AND target."name" IS NOT source."name");

-- As in an earlier job: Create "mergedesk_rejected"; Load; Reject: duplicate-key; Keep writes; Reject: not-null; Count; Write ('insert'); Create "mergedesk_undo"; Record the undo, after the writes

-- ==== identity ====

-- Sieve
SELECT target."id", target."name" FROM "numbered" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "numbered" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "numbered" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "numbered" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "numbered" AS target ON target."id" = source."id";

-- Write ('update')
UPDATE "numbered" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "numbered" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Write ('generate')
INSERT INTO "numbered" ("name")
SELECT
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'generate'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT MAX(target."id") FROM "numbered" AS target;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "numbered" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Reject: duplicate-key; Count; Create "mergedesk_undo"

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
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END END END ELSE 'same' END <> 'same';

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

-- Write ('delete')
DELETE FROM "plant"
WHERE "id" IN (
    SELECT target."id"
    FROM "mergedesk_missing" AS source, "plant" AS target
    WHERE target."id" IS source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "plant" AS target ON target."id" IS source."missing_id";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id"
    WHERE CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_missing"; Load; Record; Keep writes; Reject: not-null; Record; Count; Write ('update'); Write ('insert'); Create "mergedesk_undo"; Record the undo, after the writes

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

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Classify; Record; Reject: not-null; Count; Write ('update'); Write ('insert'); Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== multiple matches ====

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER,
    "mergedesk_action" TEXT,
    "mergedesk_copy" INTEGER,
    "mergedesk_key_1" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("id");
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."name" FROM "heap" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "heap" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "heap" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_copy", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, ROW_NUMBER() OVER (PARTITION BY source."mergedesk_row" ORDER BY CASE WHEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END = 'skip' THEN 1 ELSE 0 END), target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_copy" = 1;

-- Count
SELECT source."mergedesk_action", SUM(CASE WHEN source."mergedesk_copy" = 1 THEN 1 ELSE 0 END), COUNT(*)
    FROM "mergedesk_changes" AS source
    GROUP BY source."mergedesk_action";

-- Write ('update')
UPDATE "heap" AS target
SET
    "name" = source."name"
FROM (SELECT chosen.* FROM "mergedesk_changes" AS chosen WHERE chosen."mergedesk_copy" = 1) AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "heap" ("id", "name")
SELECT
    source."id",
    source."name"
FROM (SELECT chosen.* FROM "mergedesk_changes" AS chosen WHERE chosen."mergedesk_copy" = 1) AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_rejected"; Load; Reject: duplicate-key; Reject: not-null

-- ==== no index on the key ====

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("id");
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."name",
    CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 2 ELSE 0 END
    FROM "heap" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "heap" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "heap" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM "mergedesk_unseen") AS candidate
    JOIN "heap" AS target ON target."id" IS candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "heap"
WHERE rowid IN (
    SELECT target.rowid
   
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_id") AS source, "heap" AS target
    WHERE target."id" IS source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "heap" AS target ON target."id" IS source."missing_id";

-- Write ('update')
UPDATE "heap" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "heap" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "heap" AS target ON target."id" IS source."missing_id"
    WHERE CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "heap" AS target ON target."id" IS source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "heap" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_rejected"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create "mergedesk_undo"

-- ==== no index on a long key ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "title" varchar(1000),
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_source_key" ON "mergedesk_source" ("title");
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "title" varchar(1000),
    "name" varchar(40),
    "mergedesk_row" INTEGER,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" varchar(1000)
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("title");
ANALYZE temp."mergedesk_changes";

-- Create "mergedesk_missing"
CREATE TEMP TABLE "mergedesk_missing" (
    "mergedesk_row" INTEGER PRIMARY KEY,
    "missing_title" varchar(1000),
    "missing_name" varchar(40)
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_missing_key" ON "mergedesk_missing" ("missing_title");
ANALYZE temp."mergedesk_missing";

-- Create "mergedesk_unseen"
CREATE TEMP TABLE "mergedesk_unseen" (
    "missing_title" varchar(1000),
    "mergedesk_row" INTEGER PRIMARY KEY
);
ANALYZE temp."mergedesk_unseen";

-- Sieve
SELECT target."title", target."name",
    CASE WHEN (typeof(target."title") = 'blob') THEN 2 ELSE 0 END
    FROM "note" AS target;
INSERT INTO "mergedesk_unseen" ("missing_title", "mergedesk_row")
SELECT target."title", -1 * row_number() OVER () FROM "note" AS target WHERE (typeof(target."title") = 'blob');
SELECT target."title" FROM "mergedesk_source" AS source JOIN "note" AS target ON target."title" = source."title";

-- Classify
INSERT INTO "mergedesk_changes" ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."title"
    FROM "mergedesk_source" AS source
    LEFT JOIN "note" AS target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * row_number() OVER (), target."title", target."name"
    FROM (SELECT DISTINCT "missing_title"
    FROM "mergedesk_unseen") AS candidate
    JOIN "note" AS target ON target."title" IS candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "note"
WHERE rowid IN (
    SELECT target.rowid
   
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_title") AS source, "note" AS target
    WHERE target."title" IS source."missing_title"
);

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "note" AS target ON target."title" IS source."missing_title";

-- Write ('update')
UPDATE "note" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."title" = source."title"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "note" ("title", "name")
SELECT
    source."title",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" varchar(1000),
    "old_2" varchar(40)
);

-- Record the undo, before the writes
SELECT CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_title") AS source
    JOIN "note" AS target ON target."title" IS source."missing_title"
    WHERE CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT source."mergedesk_row", target."title", target."name"
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM "mergedesk_missing" AS chosen
    GROUP BY chosen."missing_title") AS source
    JOIN "note" AS target ON target."title" IS source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "note" AS target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Count

-- ==== long primary key ====

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "title" varchar(1000),
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" varchar(1000)
);
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."title", target."name",
    CASE WHEN (typeof(target."title") = 'blob') THEN 2 ELSE 0 END
    FROM "page" AS target;
INSERT INTO "mergedesk_unseen" ("missing_title", "mergedesk_row")
SELECT target."title", -1 * row_number() OVER () FROM "page" AS target WHERE (typeof(target."title") = 'blob');
SELECT target."title" FROM "mergedesk_source" AS source JOIN "page" AS target ON target."title" = source."title";

-- Classify
INSERT INTO "mergedesk_changes" ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."title"
    FROM "mergedesk_source" AS source
    LEFT JOIN "page" AS target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * row_number() OVER (), target."title", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "page" AS target ON target."title" IS candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "page"
WHERE "title" IN (
    SELECT target."title"
    FROM "mergedesk_missing" AS source, "page" AS target
    WHERE target."title" IS source."missing_title"
);

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "page" AS target ON target."title" IS source."missing_title";

-- Write ('update')
UPDATE "page" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."title" = source."title"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "page" ("title", "name")
SELECT
    source."title",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_missing" AS source
    JOIN "page" AS target ON target."title" IS source."missing_title"
    WHERE CASE WHEN (typeof(target."title") = 'blob') THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "page" AS target ON target."title" IS source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "page" AS target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_rejected"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create "mergedesk_undo"

-- ==== unique index ====

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("id");
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."name" FROM "labelled" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "labelled" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "labelled" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "labelled" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "labelled" AS target ON target."id" = source."id";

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

-- Write ('update')
UPDATE "labelled" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "labelled" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "labelled" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_rejected"; Load; Reject: duplicate-key; Reject: not-null; Count; Create "mergedesk_undo"

-- ==== unique index on long text ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "name" varchar(1000),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" varchar(1000),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("id");
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."name" FROM "titled" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "titled" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "titled" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "titled" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "titled" AS target ON target."id" = source."id";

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

-- Write ('update')
UPDATE "titled" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "titled" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" varchar(1000)
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "titled" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== NOT NULL and CHECK ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "name" varchar(40),
    "price" decimal(8,2),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "name" varchar(40),
    "price" decimal(8,2),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."name", target."price" FROM "priced" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "priced" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "priced" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "price", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."price", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS NOT source."name"
    OR target."price" IS NOT source."price") THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "priced" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."name" IS NOT source."name"
    OR target."price" IS NOT source."price") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Write ('update')
UPDATE "priced" AS target
SET
    "name" = source."name",
    "price" = source."price"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND (target."name" IS NOT source."name"
    OR target."price" IS NOT source."price");

-- Write ('insert')
INSERT INTO "priced" ("id", "name", "price")
SELECT
    source."id",
    source."name",
    source."price"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" varchar(40),
    "old_3" decimal(8,2)
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."price") = 'blob') OR (typeof(target."price") = 'real' AND abs(target."price") = 9e999)) THEN 2 END
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" IS NOT source."name"
    OR target."price" IS NOT source."price") AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 WHEN ((typeof(target."price") = 'blob') OR (typeof(target."price") = 'real' AND abs(target."price") = 9e999)) THEN 2 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" IS NOT source."name"
    OR target."price" IS NOT source."price");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."price", source."old_1", source."old_2", source."old_3"
    FROM "mergedesk_undo" AS source
    JOIN "priced" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM "mergedesk_changes" AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Reject: duplicate-key; Count

-- ==== foreign key to a parent ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "bed" INTEGER,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "bed" INTEGER,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."bed" FROM "planting" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "planting" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "planting" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "bed", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."bed", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."bed" IS NOT source."bed" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "planting" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."bed" IS NOT source."bed" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."bed", source."id", source."bed"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "planting" AS target ON target."id" = source."id";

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

-- Write ('update')
UPDATE "planting" AS target
SET
    "bed" = source."bed"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."bed" IS NOT source."bed";

-- Write ('insert')
INSERT INTO "planting" ("id", "bed")
SELECT
    source."id",
    source."bed"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" INTEGER
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."bed") = 'blob') OR (typeof(target."bed") = 'real' AND abs(target."bed") = 9e999)) THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."bed" IS NOT source."bed" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."bed") = 'blob') OR (typeof(target."bed") = 'real' AND abs(target."bed") = 9e999)) THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."bed"
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."bed" IS NOT source."bed";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."bed", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "planting" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."bed"
    FROM "mergedesk_changes" AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== delete that would cascade ====

-- Sieve
SELECT target."id", target."name",
    CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 2 ELSE 0 END
    FROM "bed" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "bed" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "bed" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "bed" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."name" IS NOT source."name" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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

-- Abort: cascade
SELECT COUNT(*) FROM "mergedesk_missing" AS parent, "planting" AS target WHERE parent."missing_id" = target."bed";

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "bed" AS target ON target."id" IS candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "bed"
WHERE "id" IN (
    SELECT target."id"
    FROM "mergedesk_missing" AS source, "bed" AS target
    WHERE target."id" IS source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "bed" AS target ON target."id" IS source."missing_id";

-- Write ('update')
UPDATE "bed" AS target
SET
    "name" = source."name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "bed" ("id", "name")
SELECT
    source."id",
    source."name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_missing" AS source
    JOIN "bed" AS target ON target."id" IS source."missing_id"
    WHERE CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "bed" AS target ON target."id" IS source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "bed" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create "mergedesk_undo"

-- ==== self reference ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "parent" INTEGER,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_source_key" ON "mergedesk_source" ("id");
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "parent" INTEGER,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_changes_key" ON "mergedesk_changes" ("id");
ANALYZE temp."mergedesk_changes";

-- Create "mergedesk_missing"
CREATE TEMP TABLE "mergedesk_missing" (
    "mergedesk_row" INTEGER PRIMARY KEY,
    "missing_id" INTEGER,
    "missing_parent" INTEGER
);
CREATE INDEX IF NOT EXISTS temp."mergedesk_missing_key" ON "mergedesk_missing" ("missing_id");
ANALYZE temp."mergedesk_missing";

-- Sieve
SELECT target."id", target."parent",
    CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 2 ELSE 0 END
    FROM "taxon" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "taxon" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "taxon" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "parent", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."parent", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."parent" IS NOT source."parent" THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "taxon" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN target."parent" IS NOT source."parent" THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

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
    WHERE target."id" IS gone."missing_id")) AND parent_1."id" IS NULL AND NOT EXISTS (SELECT 1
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
    WHERE target."id" IS gone."missing_id")) AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');

-- Reject: foreign-key-violation
SELECT parent."mergedesk_row", 0, parent."missing_id"
    FROM "mergedesk_missing" AS parent
    WHERE EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" IS gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM "mergedesk_changes" AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND target."parent" IS NOT source."parent"));

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * row_number() OVER (), target."id", target."parent"
    FROM "mergedesk_unseen" AS candidate
    JOIN "taxon" AS target ON target."id" IS candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM "mergedesk_missing" AS parent, "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" IS gone."missing_id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM "mergedesk_missing" AS parent, "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM "mergedesk_missing" AS gone
    WHERE target."id" IS gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM "mergedesk_changes" AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND target."parent" IS NOT source."parent");

-- Write ('delete')
DELETE FROM "taxon"
WHERE "id" IN (
    SELECT target."id"
    FROM "mergedesk_missing" AS source, "taxon" AS target
    WHERE target."id" IS source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM "mergedesk_missing" AS source JOIN "taxon" AS target ON target."id" IS source."missing_id";

-- Write ('insert')
INSERT INTO "taxon" ("id", "parent")
SELECT
    source."id",
    source."parent"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Write ('update')
UPDATE "taxon" AS target
SET
    "parent" = source."parent"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."parent" IS NOT source."parent";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."parent") = 'blob') OR (typeof(target."parent") = 'real' AND abs(target."parent") = 9e999)) THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."parent" IS NOT source."parent" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."parent") = 'blob') OR (typeof(target."parent") = 'real' AND abs(target."parent") = 9e999)) THEN 1 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."parent") = 'blob') OR (typeof(target."parent") = 'real' AND abs(target."parent") = 9e999)) THEN 1 END
    FROM "mergedesk_missing" AS source
    JOIN "taxon" AS target ON target."id" IS source."missing_id"
    WHERE CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."parent") = 'blob') OR (typeof(target."parent") = 'real' AND abs(target."parent") = 9e999)) THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."parent"
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND target."parent" IS NOT source."parent";
SELECT source."mergedesk_row", target."id", target."parent"
    FROM "mergedesk_missing" AS source
    JOIN "taxon" AS target ON target."id" IS source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."parent", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "taxon" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."parent"
    FROM "mergedesk_changes" AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_unseen"; Load; Reject: duplicate-key; Reject: not-null; Count; Create "mergedesk_undo"

-- ==== source on the same server ====

-- Stage in the server
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id",
    CASE WHEN length(source."name") > 40 THEN NULL ELSE source."name" END, row_number() OVER (),
    CASE WHEN (source."id" IS NULL
    OR length(source."name") > 40) THEN 4 ELSE 0 END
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
    CASE WHEN length(source."name") > 40 THEN NULL ELSE source."name" END, row_number() OVER (),
    CASE WHEN (source."id" IS NULL
    OR length(source."name") > 40) THEN 4 ELSE 0 END
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE (target."id" IS NULL
    OR target."name" IS NOT source."name"
    OR source."id" IS NULL);
INSERT INTO "mergedesk_changes" ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id",
    CASE WHEN length(source."name") > 40 THEN NULL ELSE source."name" END, row_number() OVER (),
    CASE WHEN (source."id" IS NULL
    OR length(source."name") > 40) THEN 'doubtful' ELSE CASE WHEN target."id" IS NULL THEN 'insert' ELSE 'update' END END, target."id"
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE (target."id" IS NULL
    OR target."name" IS NOT source."name"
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

-- Find deletes among the sieve's candidates
INSERT INTO "mergedesk_missing" ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * row_number() OVER (), target."id", target."name"
    FROM "mergedesk_unseen" AS candidate
    JOIN "plant" AS target ON target."id" IS candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM "mergedesk_source" AS source
    WHERE target."id" = source."id");

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Create "mergedesk_missing"; Create "mergedesk_unseen"; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Record; Count; Write ('delete'); Explain a short count; Write ('update'); Write ('insert'); Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== commitSize ====

-- Create "mergedesk_stale"
CREATE TEMP TABLE "mergedesk_stale" (
    "mergedesk_row" INTEGER PRIMARY KEY
);
ANALYZE temp."mergedesk_stale";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN target."name" IS NOT source."name" THEN 0 ELSE 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1";

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1";

-- Compare again
DELETE FROM "mergedesk_source" WHERE "mergedesk_row" IN (7);
INSERT INTO "mergedesk_source" ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM "mergedesk_changes" AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."name"
FROM (SELECT chosen.* FROM "mergedesk_changes" AS chosen WHERE chosen."mergedesk_row" BETWEEN 1 AND 1000) AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."name";

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."id",
    source."name"
FROM (SELECT chosen.* FROM "mergedesk_changes" AS chosen WHERE chosen."mergedesk_row" BETWEEN 1 AND 1000) AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Count; Create "mergedesk_undo"; Record the undo, before the writes; Record the undo, after the writes

-- ==== template ====

-- Write ('update', 'insert', 'generate')
INSERT INTO "plant" ("id", "name")
    SELECT source."id", source."name"
    FROM "mergedesk_changes" source
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_source"; Create "mergedesk_changes"; Create "mergedesk_rejected"; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Count; Write ('update')

-- ==== undo ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "1 id" INTEGER,
    "2 name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "1 id" INTEGER,
    "2 name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
ANALYZE temp."mergedesk_changes";

-- Create "mergedesk_expected"
CREATE TEMP TABLE "mergedesk_expected" (
    "now 2 name" varchar(40),
    "mergedesk_row" INTEGER PRIMARY KEY
);
ANALYZE temp."mergedesk_expected";

-- Classify
INSERT INTO "mergedesk_changes" ("1 id", "2 name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."1 id", source."2 name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN CASE WHEN target."name" IS NOT source."2 name" THEN 'exists' ELSE 'same' END ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (target."name" IS NOT expected."now 2 name") THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN target."name" IS NOT source."2 name" THEN CASE WHEN (target."name" IS NOT expected."now 2 name") THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "plant" AS target ON target."id" = source."1 id"
    LEFT JOIN "mergedesk_expected" AS expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN CASE WHEN target."name" IS NOT source."2 name" THEN 'exists' ELSE 'same' END ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (target."name" IS NOT expected."now 2 name") THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN target."name" IS NOT source."2 name" THEN CASE WHEN (target."name" IS NOT expected."now 2 name") THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END ELSE 'same' END <> 'same';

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
    CASE WHEN (target."name" IS NOT expected."now 2 name") THEN 1 ELSE 0 END, source."1 id"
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

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."2 name"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."1 id"
    AND source."mergedesk_action" = 'update'
    AND target."name" IS NOT source."2 name";

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."1 id",
    source."2 name"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."2 name" AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id"
    WHERE CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN (typeof(target."name") = 'blob') THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' AND target."name" IS NOT source."2 name";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_missing" AS source
    JOIN "plant" AS target ON target."id" IS source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "plant" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM "mergedesk_changes" AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Create "mergedesk_missing"; Load; Keep writes; Record; Count; Write ('delete'); Explain a short count; Create "mergedesk_undo"

-- ==== zoned column ====

-- Create "mergedesk_source"
CREATE TEMP TABLE "mergedesk_source" (
    "id" INTEGER,
    "due" timestamptz,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_state" INTEGER
);
ANALYZE temp."mergedesk_source";

-- Create "mergedesk_changes"
CREATE TEMP TABLE "mergedesk_changes" (
    "id" INTEGER,
    "due" timestamptz,
    "mergedesk_row" INTEGER PRIMARY KEY,
    "mergedesk_action" TEXT,
    "mergedesk_key_1" INTEGER
);
ANALYZE temp."mergedesk_changes";

-- Sieve
SELECT target."id", target."due" FROM "watering" AS target;
INSERT INTO "mergedesk_unseen" ("missing_id", "mergedesk_row")
SELECT target."id", -1 * row_number() OVER ()
    FROM "watering" AS target
    WHERE ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999));
SELECT target."id" FROM "mergedesk_source" AS source JOIN "watering" AS target ON target."id" = source."id";

-- Classify
INSERT INTO "mergedesk_changes" ("id", "due", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."due", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."due" IS NOT source."due" AND coalesce(CASE WHEN target."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(target."due") || '/' || CAST(substr(target."due", instr(target."due" || '.', '.')) AS REAL) END, target."due") IS NOT coalesce(CASE WHEN source."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(source."due") || '/' || CAST(substr(source."due", instr(source."due" || '.', '.')) AS REAL) END, source."due")) THEN 'update' ELSE 'same' END END, target."id"
    FROM "mergedesk_source" AS source
    LEFT JOIN "watering" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (target."due" IS NOT source."due" AND coalesce(CASE WHEN target."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(target."due") || '/' || CAST(substr(target."due", instr(target."due" || '.', '.')) AS REAL) END, target."due") IS NOT coalesce(CASE WHEN source."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(source."due") || '/' || CAST(substr(source."due", instr(source."due" || '.', '.')) AS REAL) END, source."due")) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."due", source."id", source."due"
    FROM "mergedesk_changes" AS source
    LEFT JOIN "watering" AS target ON target."id" = source."id";

-- Write ('update')
UPDATE "watering" AS target
SET
    "due" = source."due"
FROM "mergedesk_changes" AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND (target."due" IS NOT source."due" AND coalesce(CASE WHEN target."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(target."due") || '/' || CAST(substr(target."due", instr(target."due" || '.', '.')) AS REAL) END, target."due") IS NOT coalesce(CASE WHEN source."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(source."due") || '/' || CAST(substr(source."due", instr(source."due" || '.', '.')) AS REAL) END, source."due"));

-- Write ('insert')
INSERT INTO "watering" ("id", "due")
SELECT
    source."id",
    source."due"
FROM "mergedesk_changes" AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- Create "mergedesk_undo"
CREATE TEMP TABLE "mergedesk_undo" (
    "mergedesk_row" INTEGER,
    "old_1" INTEGER,
    "old_2" timestamptz
);

-- Record the undo, before the writes
SELECT CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."due") = 'blob') OR (typeof(target."due") = 'real')) THEN 1 END
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."due" IS NOT source."due" AND coalesce(CASE WHEN target."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(target."due") || '/' || CAST(substr(target."due", instr(target."due" || '.', '.')) AS REAL) END, target."due") IS NOT coalesce(CASE WHEN source."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(source."due") || '/' || CAST(substr(source."due", instr(source."due" || '.', '.')) AS REAL) END, source."due")) AND CASE WHEN ((typeof(target."id") = 'blob') OR (typeof(target."id") = 'real' AND abs(target."id") = 9e999)) THEN 0 WHEN ((typeof(target."due") = 'blob') OR (typeof(target."due") = 'real')) THEN 1 END IS NOT NULL;
INSERT INTO "mergedesk_undo" ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."due"
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."due" IS NOT source."due" AND coalesce(CASE WHEN target."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(target."due") || '/' || CAST(substr(target."due", instr(target."due" || '.', '.')) AS REAL) END, target."due") IS NOT coalesce(CASE WHEN source."due" GLOB '[0-9][0-9][0-9][0-9]-*' THEN datetime(source."due") || '/' || CAST(substr(source."due", instr(source."due" || '.', '.')) AS REAL) END, source."due"));

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."due", source."old_1", source."old_2"
    FROM "mergedesk_undo" AS source
    JOIN "watering" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."due"
    FROM "mergedesk_changes" AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create "mergedesk_rejected"; Load; Reject: duplicate-key; Reject: not-null; Count
