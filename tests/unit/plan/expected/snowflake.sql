-- ==== Session ====

-- Start
ALTER SESSION SET
    AUTOCOMMIT = TRUE,
    TRANSACTION_ABORT_ON_ERROR = FALSE,
    ABORT_DETACHED_QUERY = TRUE,
    ERROR_ON_NONDETERMINISTIC_MERGE = TRUE,
    ERROR_ON_NONDETERMINISTIC_UPDATE = TRUE,
    OPT_OUT_ERROR_LOGGING = TRUE,
    QUOTED_IDENTIFIERS_IGNORE_CASE = FALSE,
    ODBC_USE_CUSTOM_SQL_DATA_TYPES = TRUE,
    DATE_INPUT_FORMAT = 'AUTO',
    TIME_INPUT_FORMAT = 'AUTO',
    TIMESTAMP_INPUT_FORMAT = 'AUTO',
    LOCK_TIMEOUT = 30;

-- Begin to read
BEGIN TRANSACTION;

-- Begin to compare
BEGIN TRANSACTION;

-- Begin to write
BEGIN TRANSACTION;

-- Begin to write rows
BEGIN TRANSACTION;

-- Savepoints
SAVEPOINT s;
RELEASE SAVEPOINT s;
ROLLBACK TO SAVEPOINT s;
RELEASE SAVEPOINT s;

-- End
COMMIT;
ROLLBACK;

-- ==== Lookup ====

-- All rows
SELECT target."code", target."name" FROM "species" AS target;

-- Some keys
SELECT wanted."k0", target."name"
    FROM (SELECT 1 AS "k0", 'fern' AS "k1") AS wanted, "species" AS target
    WHERE target."code" = COLLATE(wanted."k1", 'en-ci') AND NOT (CASE WHEN NOT EQUAL_NULL(COLLATE(target."code", 'utf8'), COLLATE(COLLATE(wanted."k1", 'en-ci'), 'utf8')) THEN CASE WHEN COLLATE(TRIM(target."code"), 'en-ci-ai') <> COLLATE(TRIM(COLLATE(wanted."k1", 'en-ci')), 'en-ci-ai') THEN 1 ELSE 0 END ELSE 0 END = 1) AND NOT (NOT EQUAL_NULL(COLLATE(COLLATE(wanted."k1", 'en-ci'), 'utf8'), COLLATE(wanted."k1", 'utf8')));

-- ==== upsert ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Create MERGEDESK_REJECTED
CREATE TEMPORARY TABLE MERGEDESK_REJECTED (
    "mergedesk_row" NUMBER(19,0)
);

-- Lock
UPDATE "plant" SET "id" = "id" WHERE 1 = 0;

-- Load
INSERT INTO MERGEDESK_SOURCE VALUES (?, ?, ?, ?);

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES AS source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" VARCHAR(40)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "plant" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- ==== separate statements ====

-- Write ('update')
UPDATE "plant" AS target
SET
    "name" = source."name"
FROM MERGEDESK_CHANGES AS source
WHERE target."id" = source."id"
    AND source."mergedesk_action" = 'update'
    AND NOT EQUAL_NULL(target."name", source."name");

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."id",
    source."name"
FROM MERGEDESK_CHANGES AS source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Lock; Load; Classify; Reject: duplicate-key; Reject: multiple-matches; Record; Reject: not-null; Count; Create MERGEDESK_UNDO; Record the undo, before the writes; Record the undo, after the writes

-- ==== insert only ====

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'skip' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'skip' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Keep writes
DELETE FROM MERGEDESK_CHANGES WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Lock; Load; Reject: duplicate-key; Reject: multiple-matches; Record; Reject: not-null; Count

-- ==== composite nullable key ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "shop" NUMBER(9,0),
    "bin" NUMBER(9,0),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "shop" NUMBER(9,0),
    "bin" NUMBER(9,0),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0),
    "mergedesk_key_2" NUMBER(9,0)
);

-- Lock
UPDATE "stock" SET "shop" = "shop" WHERE 1 = 0;

-- Load
INSERT INTO MERGEDESK_SOURCE VALUES (?, ?, ?, ?, ?);

-- Classify
INSERT INTO MERGEDESK_CHANGES ("shop", "bin", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_key_2")
SELECT source."shop", source."bin", source."name", source."mergedesk_row",
    CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."shop", target."bin"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "stock" AS target ON target."shop" = source."shop" AND EQUAL_NULL(target."bin", source."bin")
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."shop" IS NOT NULL
    GROUP BY source."shop", source."bin" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."shop", source."bin") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."shop", source."bin") AS "n3", source."shop" AS "k4", source."bin" AS "k5"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."shop" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1", source."k2"
    FROM (SELECT source."mergedesk_row", source."shop" AS "k1", source."bin" AS "k2"
    FROM MERGEDESK_SOURCE AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND EQUAL_NULL(target."bin", source."bin")
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."shop", target."bin", target."name", source."shop", source."bin", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "stock" AS target ON target."shop" = source."shop" AND EQUAL_NULL(target."bin", source."bin");

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END, source."shop",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END IS NOT NULL;

-- Write ('update', 'insert')
MERGE INTO "stock" AS target
USING MERGEDESK_CHANGES AS source
    ON target."shop" = source."shop"
    AND EQUAL_NULL(target."bin", source."bin")
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("shop", "bin", "name")
    VALUES (source."shop", source."bin", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" NUMBER(9,0),
    "old_3" VARCHAR(40)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND EQUAL_NULL(target."bin", source."bin")
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."shop", target."bin", target."name", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO AS source
    JOIN "stock" AS target ON target."shop" = source."old_1" AND EQUAL_NULL(target."bin", source."old_2");
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "stock" AS target ON target."shop" = source."shop" AND EQUAL_NULL(target."bin", source."bin")
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Count

-- ==== text key with a collation ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "code" VARCHAR(40) COLLATE 'en-ci',
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "code" VARCHAR(40) COLLATE 'en-ci',
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" VARCHAR(40) COLLATE 'en-ci'
);

-- Lock
UPDATE "species" SET "code" = "code" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("code", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."code", source."name", source."mergedesk_row",
    CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."code"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "species" AS target ON target."code" = source."code"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: key-collation
SELECT source."mergedesk_row", 0, source."code"
    FROM MERGEDESK_SOURCE AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_state" < 4 AND CASE WHEN NOT EQUAL_NULL(COLLATE(target."code", 'utf8'), COLLATE(source."code", 'utf8')) THEN CASE WHEN COLLATE(TRIM(target."code"), 'en-ci-ai') <> COLLATE(TRIM(source."code"), 'en-ci-ai') THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."code" IS NOT NULL
    GROUP BY source."code" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."code") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."code") AS "n3", source."code" AS "k4"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."code" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."code" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."code", target."name", source."code", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "species" AS target ON target."code" = source."code";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 0 END, source."code",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 0 END IS NOT NULL;

-- Write ('update', 'insert')
MERGE INTO "species" AS target
USING MERGEDESK_CHANGES AS source
    ON target."code" = source."code"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("code", "name")
    VALUES (source."code", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" VARCHAR(40) COLLATE 'en-ci',
    "old_2" VARCHAR(40)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."code", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."code", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "species" AS target ON target."code" = source."old_1";
SELECT source."mergedesk_row", target."code", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "species" AS target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Count

-- ==== timestamp key ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "taken" TIMESTAMP_NTZ(6),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "taken" TIMESTAMP_NTZ(6),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" TIMESTAMP_NTZ(6)
);

-- Lock
UPDATE "reading" SET "taken" = "taken" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("taken", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."taken", source."name", source."mergedesk_row",
    CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."taken"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."taken" IS NOT NULL
    GROUP BY source."taken" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."taken") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."taken") AS "n3", source."taken" AS "k4"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."taken" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."taken" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."taken", target."name", source."taken", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "reading" AS target ON target."taken" = source."taken";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 0 END, source."taken",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 0 END IS NOT NULL;

-- Write ('update', 'insert')
MERGE INTO "reading" AS target
USING MERGEDESK_CHANGES AS source
    ON target."taken" = source."taken"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("taken", "name")
    VALUES (source."taken", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" TIMESTAMP_NTZ(6),
    "old_2" VARCHAR(40)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."taken", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."taken", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "reading" AS target ON target."taken" = source."old_1";
SELECT source."mergedesk_row", target."taken", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "reading" AS target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Count

-- ==== range key ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "low" NUMBER(38,12),
    "high" NUMBER(38,12),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "low" NUMBER(38,12),
    "high" NUMBER(38,12),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Classify
INSERT INTO MERGEDESK_CHANGES ("low", "high", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."low", source."high", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5)
    GROUP BY source."low", source."high" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", RTRIM(RTRIM(CAST(CAST(found."k4" AS NUMBER(38,12)) AS VARCHAR), '0'), '.'), RTRIM(RTRIM(CAST(CAST(found."k5" AS NUMBER(38,12)) AS VARCHAR), '0'), '.')
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."low", source."high") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."low", source."high") AS "n3", source."low" AS "k4", source."high" AS "k5"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5)) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), RTRIM(RTRIM(CAST(CAST(source."k1" AS NUMBER(38,12)) AS VARCHAR), '0'), '.'), RTRIM(RTRIM(CAST(CAST(source."k2" AS NUMBER(38,12)) AS VARCHAR), '0'), '.')
    FROM (SELECT source."mergedesk_row", source."low" AS "k1", source."high" AS "k2"
    FROM MERGEDESK_SOURCE AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Reject: duplicate-key
SELECT found."n0", found."n1", found."n2", found."n3", RTRIM(RTRIM(CAST(CAST(found."k4" AS NUMBER(38,12)) AS VARCHAR), '0'), '.'), RTRIM(RTRIM(CAST(CAST(found."k5" AS NUMBER(38,12)) AS VARCHAR), '0'), '.')
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY target."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY target."id") AS "n3", source."low" AS "k4", source."high" AS "k5"
    FROM MERGEDESK_SOURCE AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_state" < 4 AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_REJECTED AS rejected
    WHERE rejected."mergedesk_row" = source."mergedesk_row")) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high";

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" BETWEEN source."low" AND source."high"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND NOT EQUAL_NULL(target."name", source."name")
THEN
    UPDATE SET
        "name" = source."name";

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "plant" AS target ON target."id" = source."old_1";

-- As in an earlier job: Create MERGEDESK_REJECTED; Lock; Load; Keep writes; Count; Create MERGEDESK_UNDO

-- ==== delete ====

-- Create MERGEDESK_MISSING
CREATE TEMPORARY TABLE MERGEDESK_MISSING (
    "mergedesk_row" NUMBER(19,0),
    "missing_id" NUMBER(9,0),
    "missing_name" VARCHAR(40)
);

-- Create MERGEDESK_UNSEEN
CREATE TEMPORARY TABLE MERGEDESK_UNSEEN (
    "missing_id" NUMBER(9,0),
    "mergedesk_row" NUMBER(19,0)
);

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM "plant" AS target
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Record
SELECT source."mergedesk_row", source."missing_id", source."missing_name"
    FROM MERGEDESK_MISSING AS source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "plant" AS target
    WHERE (target."id" < 100));
SELECT COUNT(*) FROM "plant" AS target WHERE (target."id" < 100);

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "plant" AS target ON target."id" = candidate."missing_id"
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "plant" AS target
USING (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id"
    AND (target."id" < 100);

-- Explain a short count
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    JOIN "plant" AS target ON target."id" = source."missing_id"
    WHERE (source."mergedesk_row" > 0
    OR (target."id" < 100));

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "plant" AS target ON target."id" = source."missing_id"
    WHERE (target."id" < 100);

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Lock; Load; Classify; Reject: duplicate-key; Reject: multiple-matches; Record; Reject: not-null; Count; Write ('update', 'insert'); Create MERGEDESK_UNDO; Record the undo, after the writes

-- ==== soft delete ====

-- Lock
UPDATE "retired" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM "retired" AS target
    WHERE (NOT EQUAL_NULL(target."gone", 1)) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Abort: precision-loss
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source, "retired" AS target
    WHERE target."id" = source."missing_id" AND (CASE WHEN 1 = 1 THEN 1 ELSE NULL END <> ROUND(CASE WHEN 1 = 1 THEN 1 ELSE NULL END, 0) OR CASE WHEN 1 = 1 THEN 1 ELSE NULL END NOT BETWEEN -999999999 AND 999999999);

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "retired" AS target
    WHERE (NOT EQUAL_NULL(target."gone", 1)));
SELECT COUNT(*) FROM "retired" AS target WHERE (NOT EQUAL_NULL(target."gone", 1));

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "retired" AS target ON target."id" = candidate."missing_id"
    WHERE (NOT EQUAL_NULL(target."gone", 1)) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Write ('delete')
UPDATE "retired" AS target
SET
    "gone" = 1
FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id"
    AND (NOT EQUAL_NULL(target."gone", 1));

-- Explain a short count
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    JOIN "retired" AS target ON target."id" = source."missing_id"
    WHERE (NOT EQUAL_NULL(target."gone", 1));

-- Write ('update', 'insert')
MERGE INTO "retired" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" VARCHAR(40),
    "old_3" NUMBER(9,0)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "retired" AS target ON target."id" = source."missing_id"
    WHERE (NOT EQUAL_NULL(target."gone", 1));

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."gone", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO AS source
    JOIN "retired" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Create MERGEDESK_UNSEEN; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== filters ====

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND (target."name" <> 'fixed')
    AND NOT EQUAL_NULL(target."name", source."name")
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND (source."id" > 0) THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" <> 'fixed') AND NOT EQUAL_NULL(target."name", source."name");

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Lock; Load; Reject: duplicate-key; Reject: multiple-matches; Record; Keep writes; Reject: not-null; Count; Create MERGEDESK_UNDO; Record the undo, after the writes

-- ==== expression and constant ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "name" VARCHAR,
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "name" VARCHAR,
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0),
    "mergedesk_new_2" VARCHAR,
    "mergedesk_new_3" NUMBER(9,0)
);

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2", "mergedesk_new_3")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT EQUAL_NULL(target."name", UPPER(source."name"))
    OR NOT EQUAL_NULL(target."gone", 0)) THEN 'update' ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN UPPER(source."name") ELSE UPPER(source."name") END,
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN 0 ELSE 0 END
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT EQUAL_NULL(target."name", UPPER(source."name"))
    OR NOT EQUAL_NULL(target."gone", 0)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."gone", source."id", source."mergedesk_new_2", source."mergedesk_new_3"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "retired" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (LENGTH(source."mergedesk_new_2") > 40) THEN 1 END, source."id", source."mergedesk_new_2",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN 1 = 1 AND (LENGTH(source."mergedesk_new_2") > 40) THEN 2 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (LENGTH(source."mergedesk_new_2") > 40) THEN 1 END IS NOT NULL;

-- Write ('update', 'insert')
MERGE INTO "retired" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND (NOT EQUAL_NULL(target."name", UPPER(source."name"))
    OR NOT EQUAL_NULL(target."gone", 0)) THEN
    UPDATE SET
        "name" = UPPER(source."name"),
        "gone" = 0
WHEN NOT MATCHED THEN
    INSERT ("id", "name", "gone")
    VALUES (source."id", UPPER(source."name"), 0);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES AS source
    JOIN "retired" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT EQUAL_NULL(target."name", UPPER(source."name"))
    OR NOT EQUAL_NULL(target."gone", 0));

-- As in an earlier job: Create MERGEDESK_REJECTED; Lock; Load; Reject: duplicate-key; Reject: multiple-matches; Count; Create MERGEDESK_UNDO; Record the undo, after the writes

-- ==== keep on NULL, expected value ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "was" VARCHAR(40),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "was" VARCHAR(40),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0),
    "mergedesk_new_2" VARCHAR(40)
);

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "was", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2")
SELECT source."id", source."was", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND NOT EQUAL_NULL(target."name", source."name")) THEN CASE WHEN (NOT EQUAL_NULL(target."name", source."was")) THEN 'conflict' ELSE 'update' END ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN source."name" ELSE CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END END
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND NOT EQUAL_NULL(target."name", source."name")) THEN CASE WHEN (NOT EQUAL_NULL(target."name", source."was")) THEN 'conflict' ELSE 'update' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."mergedesk_new_2"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (NOT EQUAL_NULL(target."name", source."was")) THEN 1 ELSE 0 END, source."id"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."id"
    FROM MERGEDESK_CHANGES AS source
    WHERE source."mergedesk_action" = 'conflict';

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND (NOT (source."name" IS NULL) AND NOT EQUAL_NULL(target."name", source."name")) THEN
    UPDATE SET
        "name" = CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT (source."name" IS NULL) AND NOT EQUAL_NULL(target."name", source."name"));

-- As in an earlier job: Create MERGEDESK_REJECTED; Lock; Load; Reject: duplicate-key; Reject: multiple-matches; Keep writes; Reject: not-null; Count; Create MERGEDESK_UNDO; Record the undo, after the writes

-- ==== identity ====

-- Lock
UPDATE "numbered" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "numbered" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "numbered" AS target ON target."id" = source."id";

-- Write ('update', 'insert')
MERGE INTO "numbered" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Write ('generate')
INSERT INTO "numbered" ("name")
SELECT
    source."name"
FROM MERGEDESK_CHANGES AS source
WHERE source."mergedesk_action" = 'generate'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT MAX(target."id") FROM "numbered" AS target;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "numbered" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "numbered" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Count; Create MERGEDESK_UNDO

-- ==== operation flags ====

-- Combine rows
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5", found."k6", found."k7"
    FROM (SELECT source."mergedesk_row" AS "n0", DENSE_RANK() OVER (PARTITION BY source."id" ORDER BY source."mergedesk_row" DESC) AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4", source."name" AS "k5", source."mergedesk_row" AS "k6", source."mergedesk_state" AS "k7"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL ORDER BY 3, 2 DESC;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row", CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Reject: row-exists
SELECT source."mergedesk_row", 0, source."id"
    FROM MERGEDESK_CHANGES AS source
    WHERE source."mergedesk_action" = 'exists';

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'delete';

-- Write ('delete')
DELETE FROM "plant" AS target
USING (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING AS source JOIN "plant" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND NOT EQUAL_NULL(target."name", source."name")
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "plant" AS target ON target."id" = source."missing_id";

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Lock; Load; Reject: multiple-matches; Record; Keep writes; Reject: not-null; Record; Count; Create MERGEDESK_UNDO; Record the undo, after the writes

-- ==== last duplicate wins ====

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0",
    CASE WHEN DENSE_RANK() OVER (PARTITION BY source."id" ORDER BY CASE WHEN source."name" IS NULL THEN 0 ELSE 1 END DESC, source."name" DESC, source."mergedesk_row" DESC) > 1 THEN 0 END AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Lock; Load; Classify; Reject: multiple-matches; Record; Reject: not-null; Count; Write ('update', 'insert'); Create MERGEDESK_UNDO; Record the undo, before the writes; Record the undo, after the writes

-- ==== multiple matches ====

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_copy" NUMBER(19,0),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Lock
UPDATE "heap" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_copy", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, ROW_NUMBER() OVER (PARTITION BY source."mergedesk_row" ORDER BY CASE WHEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END = 'skip' THEN 1 ELSE 0 END), target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_copy" = 1;

-- Count
SELECT source."mergedesk_action", SUM(CASE WHEN source."mergedesk_copy" = 1 THEN 1 ELSE 0 END), COUNT(*)
    FROM MERGEDESK_CHANGES AS source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "heap" AS target
USING (SELECT chosen.* FROM MERGEDESK_CHANGES AS chosen WHERE chosen."mergedesk_copy" = 1) AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Reject: not-null

-- ==== no index on the key ====

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "heap" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM "heap" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "heap" AS target);
SELECT COUNT(*) FROM "heap" AS target;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "heap" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "heap" AS target
USING (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING AS source JOIN "heap" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "heap" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "heap" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "heap" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "heap" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Create MERGEDESK_UNSEEN; Lock; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create MERGEDESK_UNDO

-- ==== no index on a long key ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "title" VARCHAR(1000),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "title" VARCHAR(1000),
    "name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" VARCHAR(1000)
);

-- Create MERGEDESK_MISSING
CREATE TEMPORARY TABLE MERGEDESK_MISSING (
    "mergedesk_row" NUMBER(19,0),
    "missing_title" VARCHAR(1000),
    "missing_name" VARCHAR(40)
);

-- Create MERGEDESK_UNSEEN
CREATE TEMPORARY TABLE MERGEDESK_UNSEEN (
    "missing_title" VARCHAR(1000),
    "mergedesk_row" NUMBER(19,0)
);

-- Lock
UPDATE "note" SET "title" = "title" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."title"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "note" AS target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."title" IS NOT NULL
    GROUP BY source."title" HAVING COUNT(*) > 1) AS first_rows LIMIT 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."title") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."title") AS "n3", source."title" AS "k4"
    FROM MERGEDESK_SOURCE AS source
    WHERE NOT (source."mergedesk_state" = 5) AND source."title" IS NOT NULL) AS found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."title" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."title", target."name", source."title", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "note" AS target ON target."title" = source."title";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 0 END, source."title",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 0 END IS NOT NULL;

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."title", target."name"
    FROM "note" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."title" = source."title");

-- Record
SELECT source."mergedesk_row", source."missing_title", source."missing_name"
    FROM MERGEDESK_MISSING AS source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "note" AS target);
SELECT COUNT(*) FROM "note" AS target;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."title", target."name"
    FROM (SELECT DISTINCT "missing_title"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "note" AS target ON target."title" = candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "note" AS target
USING (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_title") AS source
WHERE target."title" = source."missing_title";

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING AS source JOIN "note" AS target ON target."title" = source."missing_title";

-- Write ('update', 'insert')
MERGE INTO "note" AS target
USING MERGEDESK_CHANGES AS source
    ON target."title" = source."title"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("title", "name")
    VALUES (source."title", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" VARCHAR(1000),
    "old_2" VARCHAR(40)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT source."mergedesk_row", target."title", target."name"
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_title") AS source
    JOIN "note" AS target ON target."title" = source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "note" AS target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "note" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Count

-- ==== long primary key ====

-- Lock
UPDATE "page" SET "title" = "title" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."title"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "page" AS target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."title" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."title", target."name", source."title", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "page" AS target ON target."title" = source."title";

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."title", target."name"
    FROM "page" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."title" = source."title");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "page" AS target);
SELECT COUNT(*) FROM "page" AS target;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."title", target."name"
    FROM (SELECT DISTINCT "missing_title"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "page" AS target ON target."title" = candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "page" AS target
USING (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_title") AS source
WHERE target."title" = source."missing_title";

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING AS source JOIN "page" AS target ON target."title" = source."missing_title";

-- Write ('update', 'insert')
MERGE INTO "page" AS target
USING MERGEDESK_CHANGES AS source
    ON target."title" = source."title"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("title", "name")
    VALUES (source."title", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT source."mergedesk_row", target."title", target."name"
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_title") AS source
    JOIN "page" AS target ON target."title" = source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "page" AS target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "page" AS target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Create MERGEDESK_UNSEEN; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create MERGEDESK_UNDO

-- ==== unique index ====

-- Lock
UPDATE "labelled" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "labelled" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "labelled" AS target ON target."id" = source."id";

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    JOIN (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target ON target."mergedesk_part_1" = incoming."mergedesk_part_1"
    WHERE CASE WHEN target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS "n"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming
    GROUP BY incoming."mergedesk_part_1" HAVING COUNT(*) > 1) AS repeated;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "labelled".*, COUNT(*) OVER (PARTITION BY "name") AS "mergedesk_copy", "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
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
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "labelled"
    WHERE ("name") IS NOT NULL) AS incoming, (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") AS target, MERGEDESK_CHANGES AS source
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = source."id" AND incoming."mergedesk_action" = 'update' AND source."mergedesk_action" = 'update' AND source."mergedesk_row" <> incoming."mergedesk_row";

-- Write ('update', 'insert')
MERGE INTO "labelled" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "labelled" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "labelled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Reject: not-null; Count; Create MERGEDESK_UNDO

-- ==== unique index on long text ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "name" VARCHAR(1000),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "name" VARCHAR(1000),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Lock
UPDATE "titled" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "titled" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "titled" AS target ON target."id" = source."id";

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    JOIN (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target ON target."mergedesk_part_1" = incoming."mergedesk_part_1"
    WHERE CASE WHEN target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS "n"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming
    GROUP BY incoming."mergedesk_part_1" HAVING COUNT(*) > 1) AS repeated;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "titled".*, COUNT(*) OVER (PARTITION BY "name") AS "mergedesk_copy", "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES AS source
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
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "titled"
    WHERE ("name") IS NOT NULL) AS incoming, (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") AS target, MERGEDESK_CHANGES AS source
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = source."id" AND incoming."mergedesk_action" = 'update' AND source."mergedesk_action" = 'update' AND source."mergedesk_row" <> incoming."mergedesk_row";

-- Write ('update', 'insert')
MERGE INTO "titled" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" VARCHAR(1000)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "titled" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "titled" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== NOT NULL and CHECK ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "name" VARCHAR(40),
    "price" NUMBER(8,2),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "name" VARCHAR(40),
    "price" NUMBER(8,2),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Lock
UPDATE "priced" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "price", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."price", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT EQUAL_NULL(target."name", source."name")
    OR NOT EQUAL_NULL(target."price", source."price")) THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "priced" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT EQUAL_NULL(target."name", source."name")
    OR NOT EQUAL_NULL(target."price", source."price")) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."price", source."id", source."name", source."price"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "priced" AS target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 1 WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 2 END, source."id", source."name",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 2 ELSE 0 END + CASE WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 4 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 1 WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 2 END IS NOT NULL;

-- Reject: check-violation
SELECT "priced"."mergedesk_row",
    CASE WHEN 1 = 1 AND NOT ("price" > 0) THEN 0 END, "priced"."price"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."price" AS "price"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS "priced"
    WHERE CASE WHEN 1 = 1 AND NOT ("price" > 0) THEN 0 END IS NOT NULL;

-- Write ('update', 'insert')
MERGE INTO "priced" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND (NOT EQUAL_NULL(target."name", source."name")
    OR NOT EQUAL_NULL(target."price", source."price")) THEN
    UPDATE SET
        "name" = source."name",
        "price" = source."price"
WHEN NOT MATCHED THEN
    INSERT ("id", "name", "price")
    VALUES (source."id", source."name", source."price");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" VARCHAR(40),
    "old_3" NUMBER(8,2)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM MERGEDESK_CHANGES AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT EQUAL_NULL(target."name", source."name")
    OR NOT EQUAL_NULL(target."price", source."price"));

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."price", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO AS source
    JOIN "priced" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM MERGEDESK_CHANGES AS source
    JOIN "priced" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Count

-- ==== foreign key to a parent ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "bed" NUMBER(9,0),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "bed" NUMBER(9,0),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Lock
UPDATE "planting" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "bed", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."bed", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."bed", source."bed") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "planting" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."bed", source."bed") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."bed", source."id", source."bed"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "planting" AS target ON target."id" = source."id";

-- Reject: foreign-key-violation
SELECT incoming."mergedesk_row", 0, incoming."bed"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."bed" AS "bed"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS incoming
    WHERE incoming."bed" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "bed" AS target
    WHERE target."id" = incoming."bed") AND NOT EXISTS (SELECT 1
    FROM "planting" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."bed" = incoming."bed" AND incoming."mergedesk_action" = 'update');

-- Write ('update', 'insert')
MERGE INTO "planting" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."bed", source."bed") THEN
    UPDATE SET
        "bed" = source."bed"
WHEN NOT MATCHED THEN
    INSERT ("id", "bed")
    VALUES (source."id", source."bed");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" NUMBER(9,0)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."bed"
    FROM MERGEDESK_CHANGES AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."bed", source."bed");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."bed", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "planting" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."bed"
    FROM MERGEDESK_CHANGES AS source
    JOIN "planting" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== delete that would cascade ====

-- Lock
UPDATE "bed" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "bed" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."name") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "bed" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM "bed" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "bed" AS target);
SELECT COUNT(*) FROM "bed" AS target;

-- Abort: cascade
SELECT COUNT(*) FROM MERGEDESK_MISSING AS parent, "planting" AS target WHERE parent."missing_id" = target."bed";

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "bed" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "bed" AS target
USING (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING AS source JOIN "bed" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "bed" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."name", source."name") THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."name");
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "bed" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "bed" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "bed" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Create MERGEDESK_UNSEEN; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create MERGEDESK_UNDO

-- ==== self reference ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "parent" NUMBER(9,0),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "parent" NUMBER(9,0),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Create MERGEDESK_MISSING
CREATE TEMPORARY TABLE MERGEDESK_MISSING (
    "mergedesk_row" NUMBER(19,0),
    "missing_id" NUMBER(9,0),
    "missing_parent" NUMBER(9,0)
);

-- Lock
UPDATE "taxon" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "parent", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."parent", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."parent", source."parent") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "taxon" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."parent", source."parent") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."parent", source."id", source."parent"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "taxon" AS target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."parent"
    FROM "taxon" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Record
SELECT source."mergedesk_row", source."missing_id", source."missing_parent"
    FROM MERGEDESK_MISSING AS source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "taxon" AS target);
SELECT COUNT(*) FROM "taxon" AS target;

-- Reject: foreign-key-violation
SELECT incoming."mergedesk_row", 0, incoming."parent"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."parent" AS "parent"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS incoming
    LEFT JOIN (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."id" AS "id"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS parent_1 ON parent_1."id" = incoming."parent"
    WHERE incoming."parent" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING AS gone
    WHERE target."id" = gone."missing_id")) AND parent_1."id" IS NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');
SELECT incoming."mergedesk_row", parent."mergedesk_row", incoming."parent"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."parent" AS "parent"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS incoming
    JOIN (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."id" AS "id"
    FROM MERGEDESK_CHANGES AS source
    WHERE 1 = 1) AS parent ON parent."id" = incoming."parent"
    WHERE incoming."parent" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING AS gone
    WHERE target."id" = gone."missing_id")) AND NOT EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');

-- Reject: foreign-key-violation
SELECT parent."mergedesk_row", 0, parent."missing_id"
    FROM MERGEDESK_MISSING AS parent
    WHERE EXISTS (SELECT 1
    FROM "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING AS gone
    WHERE target."id" = gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."parent", source."parent")));

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."parent"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "taxon" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS parent, "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING AS gone
    WHERE target."id" = gone."missing_id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS parent, "taxon" AS target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING AS gone
    WHERE target."id" = gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES AS source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."parent", source."parent"));

-- Write ('delete')
DELETE FROM "taxon" AS target
USING (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
WHERE target."id" = source."missing_id";

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING AS source JOIN "taxon" AS target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "taxon" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."parent", source."parent") THEN
    UPDATE SET
        "parent" = source."parent"
WHEN NOT MATCHED THEN
    INSERT ("id", "parent")
    VALUES (source."id", source."parent");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."parent"
    FROM MERGEDESK_CHANGES AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."parent", source."parent");
SELECT source."mergedesk_row", target."id", target."parent"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "taxon" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."parent", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "taxon" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."parent"
    FROM MERGEDESK_CHANGES AS source
    JOIN "taxon" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Create MERGEDESK_UNSEEN; Load; Reject: duplicate-key; Reject: not-null; Count; Create MERGEDESK_UNDO

-- ==== source on the same server ====

-- Stage in the server
INSERT INTO MERGEDESK_SOURCE ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id",
    CASE WHEN LENGTH(source."name") > 40 THEN NULL ELSE source."name" END, ROW_NUMBER() OVER (ORDER BY NULL),
    CASE WHEN (source."id" IS NULL
    OR LENGTH(source."name") > 40) THEN 4 ELSE 0 END
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") AS source) AS source;

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM "plant" AS target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING AS source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "plant" AS target);
SELECT COUNT(*) FROM "plant" AS target;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROW_NUMBER() OVER (ORDER BY NULL), target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN) AS candidate
    JOIN "plant" AS target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE AS source
    WHERE target."id" = source."id");

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Create MERGEDESK_UNSEEN; Lock; Load; Classify; Reject: duplicate-key; Reject: multiple-matches; Record; Reject: not-null; Record; Count; Write ('delete'); Explain a short count; Write ('update', 'insert'); Create MERGEDESK_UNDO; Record the undo, before the writes; Record the undo, after the writes

-- ==== commitSize ====

-- Create MERGEDESK_STALE
CREATE TEMPORARY TABLE MERGEDESK_STALE (
    "mergedesk_row" NUMBER(19,0)
);

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1";

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1";

-- Compare again
DELETE FROM MERGEDESK_SOURCE WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES AS source
    WHERE source."mergedesk_row" IN (7);

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING (SELECT chosen.* FROM MERGEDESK_CHANGES AS chosen WHERE chosen."mergedesk_row" BETWEEN 1 AND 1000) AS source
    ON target."id" = source."id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND NOT EQUAL_NULL(target."name", source."name")
THEN
    UPDATE SET
        "name" = source."name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name");

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Load; Classify; Reject: duplicate-key; Reject: multiple-matches; Record; Reject: not-null; Count; Create MERGEDESK_UNDO; Record the undo, before the writes; Record the undo, after the writes

-- ==== template ====

-- Write ('update', 'insert', 'generate')
INSERT INTO "plant" ("id", "name")
    SELECT source."id", source."name"
    FROM MERGEDESK_CHANGES source
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE; Create MERGEDESK_CHANGES; Create MERGEDESK_REJECTED; Lock; Load; Classify; Reject: duplicate-key; Reject: multiple-matches; Record; Reject: not-null; Count; Write ('update')

-- ==== undo ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "1 id" NUMBER(9,0),
    "2 name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "1 id" NUMBER(9,0),
    "2 name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Create MERGEDESK_EXPECTED
CREATE TEMPORARY TABLE MERGEDESK_EXPECTED (
    "now 2 name" VARCHAR(40),
    "mergedesk_row" NUMBER(19,0)
);

-- Classify
INSERT INTO MERGEDESK_CHANGES ("1 id", "2 name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."1 id", source."2 name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (NOT EQUAL_NULL(target."name", expected."now 2 name")) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."2 name") THEN CASE WHEN (NOT EQUAL_NULL(target."name", expected."now 2 name")) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "plant" AS target ON target."id" = source."1 id"
    LEFT JOIN MERGEDESK_EXPECTED AS expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (NOT EQUAL_NULL(target."name", expected."now 2 name")) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN NOT EQUAL_NULL(target."name", source."2 name") THEN CASE WHEN (NOT EQUAL_NULL(target."name", expected."now 2 name")) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."1 id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."1 id", source."2 name"
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "plant" AS target ON target."id" = source."1 id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (NOT EQUAL_NULL(target."name", expected."now 2 name")) THEN 1 ELSE 0 END, source."1 id"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    LEFT JOIN MERGEDESK_EXPECTED AS expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."1 id"
    FROM MERGEDESK_CHANGES AS source
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: row-exists
SELECT source."mergedesk_row", 0, source."1 id"
    FROM MERGEDESK_CHANGES AS source
    WHERE source."mergedesk_action" = 'exists';

-- Reject: row-not-found
SELECT source."mergedesk_row", 0, source."1 id"
    FROM MERGEDESK_CHANGES AS source
    WHERE source."mergedesk_action" = 'absent';

-- Find deletes
INSERT INTO MERGEDESK_MISSING ("mergedesk_row", "missing_id", "missing_name")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'delete';

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 0 END, source."1 id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES AS source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 0 END IS NOT NULL;

-- Write ('update', 'insert')
MERGE INTO "plant" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."1 id"
WHEN MATCHED
    AND source."mergedesk_action" = 'update'
    AND NOT EQUAL_NULL(target."name", source."2 name")
THEN
    UPDATE SET
        "name" = source."2 name"
WHEN NOT MATCHED AND source."mergedesk_action" = 'insert' THEN
    INSERT ("id", "name")
    VALUES (source."1 id", source."2 name");

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."name", source."2 name");
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING AS chosen
    GROUP BY chosen."missing_id") AS source
    JOIN "plant" AS target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO AS source
    JOIN "plant" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES AS source
    JOIN "plant" AS target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Create MERGEDESK_MISSING; Lock; Load; Keep writes; Record; Count; Write ('delete'); Explain a short count; Create MERGEDESK_UNDO

-- ==== zoned column ====

-- Create MERGEDESK_SOURCE
CREATE TEMPORARY TABLE MERGEDESK_SOURCE (
    "id" NUMBER(9,0),
    "due" TIMESTAMP_LTZ(6),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_state" NUMBER(19,0)
);

-- Create MERGEDESK_CHANGES
CREATE TEMPORARY TABLE MERGEDESK_CHANGES (
    "id" NUMBER(9,0),
    "due" TIMESTAMP_LTZ(6),
    "mergedesk_row" NUMBER(19,0),
    "mergedesk_action" VARCHAR(8),
    "mergedesk_key_1" NUMBER(9,0)
);

-- Lock
UPDATE "watering" SET "id" = "id" WHERE 1 = 0;

-- Classify
INSERT INTO MERGEDESK_CHANGES ("id", "due", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."due", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."due", source."due") THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE AS source
    LEFT JOIN "watering" AS target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN NOT EQUAL_NULL(target."due", source."due") THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) AS source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", RTRIM(RTRIM(TO_CHAR(CONVERT_TIMEZONE('UTC', target."due"), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00', source."id", RTRIM(RTRIM(TO_CHAR(CONVERT_TIMEZONE('UTC', source."due"), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM MERGEDESK_CHANGES AS source
    LEFT JOIN "watering" AS target ON target."id" = source."id";

-- Write ('update', 'insert')
MERGE INTO "watering" AS target
USING MERGEDESK_CHANGES AS source
    ON target."id" = source."id"
WHEN MATCHED AND NOT EQUAL_NULL(target."due", source."due") THEN
    UPDATE SET
        "due" = source."due"
WHEN NOT MATCHED THEN
    INSERT ("id", "due")
    VALUES (source."id", source."due");

-- Create MERGEDESK_UNDO
CREATE TEMPORARY TABLE MERGEDESK_UNDO (
    "mergedesk_row" NUMBER(19,0),
    "old_1" NUMBER(9,0),
    "old_2" TIMESTAMP_LTZ(6)
);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."due"
    FROM MERGEDESK_CHANGES AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND NOT EQUAL_NULL(target."due", source."due");

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", RTRIM(RTRIM(TO_CHAR(CONVERT_TIMEZONE('UTC', target."due"), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00', source."old_1", RTRIM(RTRIM(TO_CHAR(CONVERT_TIMEZONE('UTC', source."old_2"), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM MERGEDESK_UNDO AS source
    JOIN "watering" AS target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", RTRIM(RTRIM(TO_CHAR(CONVERT_TIMEZONE('UTC', target."due"), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM MERGEDESK_CHANGES AS source
    JOIN "watering" AS target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED; Load; Reject: duplicate-key; Reject: not-null; Count
