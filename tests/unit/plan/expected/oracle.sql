-- ==== Session ====

-- Start
ALTER SESSION SET TIME_ZONE = DBTIMEZONE;
ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,';
ALTER SESSION SET NLS_CALENDAR = 'GREGORIAN';
ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS';
ALTER SESSION SET NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF';
ALTER SESSION SET NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FFTZH:TZM';
ALTER SESSION SET NLS_COMP = 'BINARY';
ALTER SESSION SET NLS_NCHAR_CONV_EXCP = 'TRUE';

-- Begin to read
SET TRANSACTION READ ONLY;

-- Begin to compare
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;

-- Begin to write
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;

-- Begin to write rows
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;

-- Name a blocker
SELECT TO_NUMBER(SYS_CONTEXT('USERENV', 'SID')) FROM dual;
SELECT holder.sid, holder.username, holder.status, latest.sql_text
    FROM v$session waiter
    JOIN v$session holder ON holder.sid = waiter.blocking_session
    LEFT JOIN v$sqlarea latest ON latest.sql_id = COALESCE(holder.sql_id, holder.prev_sql_id)
    WHERE waiter.sid = 7;

-- Savepoints
SAVEPOINT s;
ROLLBACK TO SAVEPOINT s;

-- Index and drop a temporary table
TRUNCATE TABLE MERGEDESK_SOURCE_8B53EC7E;
BEGIN
    EXECUTE IMMEDIATE 'DROP TABLE MERGEDESK_SOURCE_8B53EC7E';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -942, -14452) THEN RAISE; END IF;
END;

-- End
COMMIT;
ROLLBACK;

-- ==== Lookup ====

-- All rows
SELECT target."code", target."name" FROM "species" target;

-- Some keys
SELECT wanted."k0", target."name"
    FROM (SELECT 1 AS "k0", 'fern' AS "k1"
    FROM dual) wanted, "species" target
    WHERE target."code" = (wanted."k1" COLLATE BINARY_CI) AND NOT (CASE WHEN CASE WHEN (target."code" COLLATE BINARY = (wanted."k1" COLLATE BINARY_CI) OR target."code" IS NULL AND (wanted."k1" COLLATE BINARY_CI) IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN NLSSORT(RTRIM(target."code"), 'NLS_SORT=BINARY_AI') <> NLSSORT(RTRIM((wanted."k1" COLLATE BINARY_CI)), 'NLS_SORT=BINARY_AI') THEN 1 ELSE 0 END ELSE 0 END = 1) AND NOT (CASE WHEN ((wanted."k1" COLLATE BINARY_CI) COLLATE BINARY = wanted."k1" OR (wanted."k1" COLLATE BINARY_CI) IS NULL AND wanted."k1" IS NULL) THEN 0 ELSE 1 END = 1);

-- ==== upsert ====

-- Create MERGEDESK_SOURCE_8B53EC7E
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_8B53EC7E (
        "id" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_8B53EC7E_I ON MERGEDESK_SOURCE_8B53EC7E ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_8B53EC7E;

-- Create MERGEDESK_CHANGES_5A6F4EF0
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_5A6F4EF0 (
        "id" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_5A6F4EF0_I ON MERGEDESK_CHANGES_5A6F4EF0 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_5A6F4EF0;

-- Create MERGEDESK_REJECTED_B7FBC587
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_REJECTED_B7FBC587 (
        "mergedesk_row" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_REJECTED_B7FBC587_I ON MERGEDESK_REJECTED_B7FBC587 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_REJECTED_B7FBC587 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_REJECTED_B7FBC587;

-- Create MERGEDESK_STALE_B7FBC587
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_STALE_B7FBC587 (
        "mergedesk_row" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_STALE_B7FBC587_I ON MERGEDESK_STALE_B7FBC587 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_STALE_B7FBC587 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_STALE_B7FBC587;

-- Lock
LOCK TABLE "plant" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_8B53EC7E VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."id", target."name" FROM "plant" target;
SELECT target."id" FROM MERGEDESK_SOURCE_8B53EC7E source JOIN "plant" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    LEFT JOIN "plant" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_7B342DA3
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_7B342DA3 (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_7B342DA3_I ON MERGEDESK_UNDO_7B342DA3 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_7B342DA3;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "plant" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- ==== separate statements ====

-- Write ('update')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Write ('insert')
INSERT INTO "plant" ("id", "name")
SELECT
    source."id",
    source."name"
FROM MERGEDESK_CHANGES_5A6F4EF0 source
WHERE source."mergedesk_action" = 'insert'
ORDER BY source."mergedesk_row";

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create MERGEDESK_UNDO_7B342DA3; Record the undo, before the writes; Record the undo, after the writes

-- ==== insert only ====

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'skip' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'skip' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Keep writes
DELETE FROM MERGEDESK_CHANGES_5A6F4EF0 WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Load; Sieve; Reject: duplicate-key; Record; Reject: not-null; Lock the new keys; Compare again; Count

-- ==== composite nullable key ====

-- Create MERGEDESK_SOURCE_1D7F3751
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_1D7F3751 (
        "shop" NUMBER(9,0),
        "bin" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_1D7F3751_I ON MERGEDESK_SOURCE_1D7F3751 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_1D7F3751 ("shop") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_1D7F3751;

-- Create MERGEDESK_CHANGES_F7604DB4
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_F7604DB4 (
        "shop" NUMBER(9,0),
        "bin" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0),
        "mergedesk_key_2" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_F7604DB4_I ON MERGEDESK_CHANGES_F7604DB4 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_F7604DB4 ("shop") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_F7604DB4;

-- Lock
LOCK TABLE "stock" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_1D7F3751 VALUES (?, ?, ?, ?, ?);

-- Sieve
SELECT target."shop", target."bin", target."name" FROM "stock" target;
SELECT target."shop", target."bin"
    FROM MERGEDESK_SOURCE_1D7F3751 source
    JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0');

-- Classify
INSERT INTO MERGEDESK_CHANGES_F7604DB4 ("shop", "bin", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_key_2")
SELECT source."shop", source."bin", source."name", source."mergedesk_row",
    CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."shop", target."bin"
    FROM MERGEDESK_SOURCE_1D7F3751 source
    LEFT JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0')
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."shop" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_1D7F3751 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."shop" IS NOT NULL
    GROUP BY source."shop", source."bin" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."shop", source."bin") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."shop", source."bin") AS "n3", source."shop" AS "k4", source."bin" AS "k5"
    FROM MERGEDESK_SOURCE_1D7F3751 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."shop" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1", source."k2"
    FROM (SELECT source."mergedesk_row", source."shop" AS "k1", source."bin" AS "k2"
    FROM MERGEDESK_SOURCE_1D7F3751 source
    JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0')
    WHERE source."mergedesk_state" < 4 AND source."bin" IS NULL) source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."shop", target."bin", target."name", source."shop", source."bin", source."name"
    FROM MERGEDESK_CHANGES_F7604DB4 source
    LEFT JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0');

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END, source."shop",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_F7604DB4 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."shop" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_F7604DB4 source
    JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0')
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1", source."mergedesk_key_2"
FOR UPDATE OF target."shop" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_F7604DB4 source
    JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0')
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1", source."mergedesk_key_2"
FOR UPDATE OF target."shop" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_1D7F3751 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_1D7F3751 ("shop", "bin", "name", "mergedesk_row", "mergedesk_state")
SELECT source."shop", source."bin", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_F7604DB4 source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_F7604DB4 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "stock" target
USING MERGEDESK_CHANGES_F7604DB4 source
    ON (target."shop" = source."shop"
    AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0'))
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("shop", "bin", "name")
    VALUES (source."shop", source."bin", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_F5CE214E
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_F5CE214E (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" NUMBER(9,0),
        "old_3" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_F5CE214E_I ON MERGEDESK_UNDO_F5CE214E ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_F5CE214E ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_F5CE214E;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_F5CE214E ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM MERGEDESK_CHANGES_F7604DB4 source
    JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0')
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."shop", target."bin", target."name", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO_F5CE214E source
    JOIN "stock" target ON target."shop" = source."old_1" AND (target."bin" = source."old_2" OR target."bin" IS NULL AND source."old_2" IS NULL) AND NVL(target."bin", '0') = NVL(source."old_2", '0');
SELECT source."mergedesk_row", target."shop", target."bin", target."name"
    FROM MERGEDESK_CHANGES_F7604DB4 source
    JOIN "stock" target ON target."shop" = source."shop" AND (target."bin" = source."bin" OR target."bin" IS NULL AND source."bin" IS NULL) AND NVL(target."bin", '0') = NVL(source."bin", '0')
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== text key with a collation ====

-- Create MERGEDESK_SOURCE_C666483A
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_C666483A (
        "code" VARCHAR2(40 CHAR) COLLATE BINARY_CI,
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_C666483A_I ON MERGEDESK_SOURCE_C666483A ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_C666483A ("code") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_C666483A;

-- Create MERGEDESK_CHANGES_A925F73C
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_A925F73C (
        "code" VARCHAR2(40 CHAR) COLLATE BINARY_CI,
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" VARCHAR2(40 CHAR) COLLATE BINARY_CI
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_A925F73C_I ON MERGEDESK_CHANGES_A925F73C ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_A925F73C ("code") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_A925F73C;

-- Lock
LOCK TABLE "species" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_C666483A VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."code", target."name" FROM "species" target;
SELECT target."code" FROM MERGEDESK_SOURCE_C666483A source JOIN "species" target ON target."code" = source."code";

-- Classify
INSERT INTO MERGEDESK_CHANGES_A925F73C ("code", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."code", source."name", source."mergedesk_row",
    CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."code"
    FROM MERGEDESK_SOURCE_C666483A source
    LEFT JOIN "species" target ON target."code" = source."code"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."code" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: key-collation
SELECT source."mergedesk_row", 0, source."code"
    FROM MERGEDESK_SOURCE_C666483A source
    JOIN "species" target ON target."code" = source."code"
    WHERE source."mergedesk_state" < 4 AND CASE WHEN CASE WHEN (target."code" COLLATE BINARY = source."code" OR target."code" IS NULL AND source."code" IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN NLSSORT(RTRIM(target."code"), 'NLS_SORT=BINARY_AI') <> NLSSORT(RTRIM(source."code"), 'NLS_SORT=BINARY_AI') THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_C666483A source
    WHERE NOT (source."mergedesk_state" = 5) AND source."code" IS NOT NULL
    GROUP BY source."code" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."code") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."code") AS "n3", source."code" AS "k4"
    FROM MERGEDESK_SOURCE_C666483A source
    WHERE NOT (source."mergedesk_state" = 5) AND source."code" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."code", target."name", source."code", source."name"
    FROM MERGEDESK_CHANGES_A925F73C source
    LEFT JOIN "species" target ON target."code" = source."code";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 0 END, source."code",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_A925F73C source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."code" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_A925F73C source
    JOIN "species" target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."code" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_A925F73C source
    JOIN "species" target ON target."code" = source."code"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."code" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_C666483A WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_C666483A ("code", "name", "mergedesk_row", "mergedesk_state")
SELECT source."code", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_A925F73C source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_A925F73C source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "species" target
USING MERGEDESK_CHANGES_A925F73C source
    ON (target."code" = source."code")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("code", "name")
    VALUES (source."code", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_06E7A54E
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_06E7A54E (
        "mergedesk_row" NUMBER(19,0),
        "old_1" VARCHAR2(40 CHAR) COLLATE BINARY_CI,
        "old_2" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_06E7A54E_I ON MERGEDESK_UNDO_06E7A54E ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_06E7A54E ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_06E7A54E;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_06E7A54E ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."code", target."name"
    FROM MERGEDESK_CHANGES_A925F73C source
    JOIN "species" target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."code", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_06E7A54E source
    JOIN "species" target ON target."code" = source."old_1";
SELECT source."mergedesk_row", target."code", target."name"
    FROM MERGEDESK_CHANGES_A925F73C source
    JOIN "species" target ON target."code" = source."code"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== timestamp key ====

-- Create MERGEDESK_SOURCE_48F3E43F
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_48F3E43F (
        "taken" TIMESTAMP(6),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_48F3E43F_I ON MERGEDESK_SOURCE_48F3E43F ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_48F3E43F ("taken") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_48F3E43F;

-- Create MERGEDESK_CHANGES_49BDCEAD
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_49BDCEAD (
        "taken" TIMESTAMP(6),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" TIMESTAMP(6)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_49BDCEAD_I ON MERGEDESK_CHANGES_49BDCEAD ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_49BDCEAD ("taken") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_49BDCEAD;

-- Lock
LOCK TABLE "reading" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_48F3E43F VALUES (TO_TIMESTAMP(?, 'YYYY-MM-DD HH24:MI:SS.FF'), ?, ?, ?);

-- Sieve
SELECT target."taken", target."name" FROM "reading" target;
SELECT target."taken" FROM MERGEDESK_SOURCE_48F3E43F source JOIN "reading" target ON target."taken" = source."taken";

-- Classify
INSERT INTO MERGEDESK_CHANGES_49BDCEAD ("taken", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."taken", source."name", source."mergedesk_row",
    CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."taken"
    FROM MERGEDESK_SOURCE_48F3E43F source
    LEFT JOIN "reading" target ON target."taken" = source."taken"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."taken" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_48F3E43F source
    WHERE NOT (source."mergedesk_state" = 5) AND source."taken" IS NOT NULL
    GROUP BY source."taken" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."taken") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."taken") AS "n3", source."taken" AS "k4"
    FROM MERGEDESK_SOURCE_48F3E43F source
    WHERE NOT (source."mergedesk_state" = 5) AND source."taken" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."taken", target."name", source."taken", source."name"
    FROM MERGEDESK_CHANGES_49BDCEAD source
    LEFT JOIN "reading" target ON target."taken" = source."taken";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 0 END, source."taken",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_49BDCEAD source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."taken" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_49BDCEAD source
    JOIN "reading" target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."taken" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_49BDCEAD source
    JOIN "reading" target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."taken" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_48F3E43F WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_48F3E43F ("taken", "name", "mergedesk_row", "mergedesk_state")
SELECT source."taken", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_49BDCEAD source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_49BDCEAD source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "reading" target
USING MERGEDESK_CHANGES_49BDCEAD source
    ON (target."taken" = source."taken")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("taken", "name")
    VALUES (source."taken", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_65BE5C86
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_65BE5C86 (
        "mergedesk_row" NUMBER(19,0),
        "old_1" TIMESTAMP(6),
        "old_2" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_65BE5C86_I ON MERGEDESK_UNDO_65BE5C86 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_65BE5C86 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_65BE5C86;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_65BE5C86 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."taken", target."name"
    FROM MERGEDESK_CHANGES_49BDCEAD source
    JOIN "reading" target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."taken", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_65BE5C86 source
    JOIN "reading" target ON target."taken" = source."old_1";
SELECT source."mergedesk_row", target."taken", target."name"
    FROM MERGEDESK_CHANGES_49BDCEAD source
    JOIN "reading" target ON target."taken" = source."taken"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== range key ====

-- Create MERGEDESK_SOURCE_D61B74A4
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_D61B74A4 (
        "low" NUMBER,
        "high" NUMBER,
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_D61B74A4_I ON MERGEDESK_SOURCE_D61B74A4 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_D61B74A4 ("low") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_D61B74A4;

-- Create MERGEDESK_CHANGES_66734D88
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_66734D88 (
        "low" NUMBER,
        "high" NUMBER,
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_66734D88_I ON MERGEDESK_CHANGES_66734D88 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_66734D88 ("low") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_66734D88;

-- Load
INSERT INTO MERGEDESK_SOURCE_D61B74A4 VALUES (?, ?, ?, ?, ?);

-- Classify
INSERT INTO MERGEDESK_CHANGES_66734D88 ("low", "high", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."low", source."high", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_D61B74A4 source
    LEFT JOIN "plant" target ON target."id" BETWEEN source."low" AND source."high"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'pass' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_D61B74A4 source
    WHERE NOT (source."mergedesk_state" = 5)
    GROUP BY source."low", source."high" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."low", source."high") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."low", source."high") AS "n3", source."low" AS "k4", source."high" AS "k5"
    FROM MERGEDESK_SOURCE_D61B74A4 source
    WHERE NOT (source."mergedesk_state" = 5)) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1", source."k2"
    FROM (SELECT source."mergedesk_row", source."low" AS "k1", source."high" AS "k2"
    FROM MERGEDESK_SOURCE_D61B74A4 source
    JOIN "plant" target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_state" < 4) source
    GROUP BY source."mergedesk_row", source."k1", source."k2" HAVING COUNT(*) > 1;

-- Reject: duplicate-key
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY target."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY target."id") AS "n3", source."low" AS "k4", source."high" AS "k5"
    FROM MERGEDESK_SOURCE_D61B74A4 source
    JOIN "plant" target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_state" < 4 AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_REJECTED_B7FBC587 rejected
    WHERE rejected."mergedesk_row" = source."mergedesk_row")) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."id", source."name"
    FROM MERGEDESK_CHANGES_66734D88 source
    LEFT JOIN "plant" target ON target."id" BETWEEN source."low" AND source."high";

-- Keep writes
DELETE FROM MERGEDESK_CHANGES_66734D88 WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_66734D88 source
    JOIN "plant" target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_D61B74A4 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_D61B74A4 ("low", "high", "name", "mergedesk_row", "mergedesk_state")
SELECT source."low", source."high", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_66734D88 source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_66734D88 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_66734D88 source
    ON (target."id" BETWEEN source."low" AND source."high")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_66734D88 source
    JOIN "plant" target ON target."id" BETWEEN source."low" AND source."high"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "plant" target ON target."id" = source."old_1";

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Create MERGEDESK_UNDO_7B342DA3

-- ==== delete ====

-- Create MERGEDESK_MISSING_5A112C48
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_MISSING_5A112C48 (
        "mergedesk_row" NUMBER(19,0),
        "missing_id" NUMBER(9,0),
        "missing_name" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_MISSING_5A112C48_I ON MERGEDESK_MISSING_5A112C48 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_MISSING_5A112C48;

-- Create MERGEDESK_UNSEEN_98FAF05D
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNSEEN_98FAF05D (
        "missing_id" NUMBER(9,0),
        "mergedesk_row" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNSEEN_98FAF05D_I ON MERGEDESK_UNSEEN_98FAF05D ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id") VALUES (NULL);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM "plant" target
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Record
SELECT source."mergedesk_row", source."missing_id", source."missing_name"
    FROM MERGEDESK_MISSING_5A112C48 source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "plant" target
    WHERE (target."id" < 100));
SELECT COUNT(*) FROM "plant" target WHERE (target."id" < 100);

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN (target."id" < 100) AND CASE WHEN (CASE WHEN (target."id" = source."missing_id" OR target."id" IS NULL AND source."missing_id" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."name" = source."missing_name" OR target."name" IS NULL AND source."missing_name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*)
    FROM (SELECT *
    FROM (SELECT 1 AS "n"
    FROM "plant" target
    WHERE (target."id" < 100)) first_rows
    WHERE ROWNUM <= 100) scoped;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM MERGEDESK_UNSEEN_98FAF05D candidate
    JOIN "plant" target ON target."id" = candidate."missing_id"
    WHERE (target."id" < 100) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "plant" target
WHERE EXISTS (
    SELECT 1 FROM MERGEDESK_MISSING_5A112C48 source
    WHERE target."id" = source."missing_id"
        AND (target."id" < 100)
);

-- Explain a short count
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id"
    WHERE (source."mergedesk_row" > 0
    OR (target."id" < 100));

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id"
    WHERE (target."id" < 100);

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Write ('update', 'insert'); Create MERGEDESK_UNDO_7B342DA3; Record the undo, after the writes

-- ==== soft delete ====

-- Lock
LOCK TABLE "retired" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Sieve
SELECT target."id", target."name" FROM "retired" target;
SELECT target."id" FROM MERGEDESK_SOURCE_8B53EC7E source JOIN "retired" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "retired" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    LEFT JOIN "retired" target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM "retired" target
    WHERE (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Abort: precision-loss
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source, "retired" target
    WHERE target."id" = source."missing_id" AND (CASE WHEN 1 = 1 THEN 1 ELSE NULL END <> ROUND(CASE WHEN 1 = 1 THEN 1 ELSE NULL END, 0) OR CASE WHEN 1 = 1 THEN 1 ELSE NULL END NOT BETWEEN -999999999 AND 999999999);

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "retired" target
    WHERE (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1));
SELECT COUNT(*)
    FROM "retired" target
    WHERE (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1);

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1) AND CASE WHEN (CASE WHEN (target."id" = source."missing_id" OR target."id" IS NULL AND source."missing_id" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."name" = source."missing_name" OR target."name" IS NULL AND source."missing_name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "retired" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*)
    FROM (SELECT *
    FROM (SELECT 1 AS "n"
    FROM "retired" target
    WHERE (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1)) first_rows
    WHERE ROWNUM <= 100) scoped;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM MERGEDESK_UNSEEN_98FAF05D candidate
    JOIN "retired" target ON target."id" = candidate."missing_id"
    WHERE (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1) AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Write ('delete')
MERGE INTO "retired" target
USING MERGEDESK_MISSING_5A112C48 source
    ON (target."id" = source."missing_id")
WHEN MATCHED THEN
    UPDATE SET
        "gone" = 1;

-- Explain a short count
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "retired" target ON target."id" = source."missing_id"
    WHERE (CASE WHEN (target."gone" = 1 OR target."gone" IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1);

-- Write ('update', 'insert')
MERGE INTO "retired" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_F140CD04
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_F140CD04 (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" VARCHAR2(40 CHAR),
        "old_3" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_F140CD04_I ON MERGEDESK_UNDO_F140CD04 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_F140CD04 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_F140CD04;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_F140CD04 ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
INSERT INTO MERGEDESK_UNDO_F140CD04 ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "retired" target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."gone", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO_F140CD04 source
    JOIN "retired" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_5A112C48; Create MERGEDESK_UNSEEN_98FAF05D; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== filters ====

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN (source."id" > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (target."name" <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND (target."name" <> 'fixed')
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert'
        AND (source."id" > 0);

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (target."name" <> 'fixed') AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Load; Sieve; Reject: duplicate-key; Record; Keep writes; Reject: not-null; Lock the new keys; Compare again; Count; Create MERGEDESK_UNDO_7B342DA3; Record the undo, after the writes

-- ==== expression and constant ====

-- Create MERGEDESK_SOURCE_88E2C490
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_88E2C490 (
        "id" NUMBER(9,0),
        "name" VARCHAR2(4000),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_88E2C490_I ON MERGEDESK_SOURCE_88E2C490 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_88E2C490 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_88E2C490;

-- Create MERGEDESK_CHANGES_B717503B
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_B717503B (
        "id" NUMBER(9,0),
        "name" VARCHAR2(4000),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0),
        "mergedesk_new_2" VARCHAR2(4000),
        "mergedesk_new_3" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_B717503B_I ON MERGEDESK_CHANGES_B717503B ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_B717503B ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_B717503B;

-- Load
INSERT INTO MERGEDESK_SOURCE_88E2C490 VALUES (?, ?, ?, ?);

-- Classify
INSERT INTO MERGEDESK_CHANGES_B717503B ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2", "mergedesk_new_3")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (target."name" = UPPER(source."name") OR target."name" IS NULL AND UPPER(source."name") IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."gone" = 0 OR target."gone" IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN UPPER(source."name") ELSE UPPER(source."name") END,
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN 0 ELSE 0 END
    FROM MERGEDESK_SOURCE_88E2C490 source
    LEFT JOIN "retired" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (target."name" = UPPER(source."name") OR target."name" IS NULL AND UPPER(source."name") IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."gone" = 0 OR target."gone" IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_88E2C490 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_88E2C490 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."gone", source."id", source."mergedesk_new_2", source."mergedesk_new_3"
    FROM MERGEDESK_CHANGES_B717503B source
    LEFT JOIN "retired" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (LENGTH(source."mergedesk_new_2") > 40) THEN 1 END, source."id", source."mergedesk_new_2",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN 1 = 1 AND (LENGTH(source."mergedesk_new_2") > 40) THEN 2 ELSE 0 END
    FROM MERGEDESK_CHANGES_B717503B source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN 1 = 1 AND (LENGTH(source."mergedesk_new_2") > 40) THEN 1 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_B717503B source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_B717503B source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_88E2C490 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_88E2C490 ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_B717503B source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_B717503B source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "retired" target
USING MERGEDESK_CHANGES_B717503B source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = UPPER(source."name"),
        "gone" = 0
    WHERE source."mergedesk_action" = 'update'
        AND (CASE WHEN (target."name" = UPPER(source."name") OR target."name" IS NULL AND UPPER(source."name") IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."gone" = 0 OR target."gone" IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1)
WHEN NOT MATCHED THEN
    INSERT ("id", "name", "gone")
    VALUES (source."id", UPPER(source."name"), 0)
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_F140CD04 ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES_B717503B source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (CASE WHEN (target."name" = UPPER(source."name") OR target."name" IS NULL AND UPPER(source."name") IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."gone" = 0 OR target."gone" IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1);

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."gone", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO_F140CD04 source
    JOIN "retired" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."gone"
    FROM MERGEDESK_CHANGES_B717503B source
    JOIN "retired" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Create MERGEDESK_UNDO_F140CD04

-- ==== keep on NULL, expected value ====

-- Create MERGEDESK_SOURCE_A9B9A64C
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_A9B9A64C (
        "id" NUMBER(9,0),
        "was" VARCHAR2(40 CHAR),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_A9B9A64C_I ON MERGEDESK_SOURCE_A9B9A64C ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_A9B9A64C ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_A9B9A64C;

-- Create MERGEDESK_CHANGES_80FA90E8
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_80FA90E8 (
        "id" NUMBER(9,0),
        "was" VARCHAR2(40 CHAR),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0),
        "mergedesk_new_2" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_80FA90E8_I ON MERGEDESK_CHANGES_80FA90E8 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_80FA90E8 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_80FA90E8;

-- Load
INSERT INTO MERGEDESK_SOURCE_A9B9A64C VALUES (?, ?, ?, ?, ?);

-- Classify
INSERT INTO MERGEDESK_CHANGES_80FA90E8 ("id", "was", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1", "mergedesk_new_2")
SELECT source."id", source."was", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1) THEN CASE WHEN (CASE WHEN (target."name" = source."was" OR target."name" IS NULL AND source."was" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END, target."id",
    CASE WHEN 1 = 0 THEN NULL WHEN target."id" IS NULL THEN source."name" ELSE CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END END
    FROM MERGEDESK_SOURCE_A9B9A64C source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source."name" IS NULL) AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1) THEN CASE WHEN (CASE WHEN (target."name" = source."was" OR target."name" IS NULL AND source."was" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_A9B9A64C source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_A9B9A64C source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."mergedesk_new_2"
    FROM MERGEDESK_CHANGES_80FA90E8 source
    LEFT JOIN "plant" target ON target."id" = source."id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (CASE WHEN (target."name" = source."was" OR target."name" IS NULL AND source."was" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END, source."id"
    FROM MERGEDESK_CHANGES_80FA90E8 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."id"
    FROM MERGEDESK_CHANGES_80FA90E8 source
    WHERE source."mergedesk_action" = 'conflict';

-- Keep writes
DELETE FROM MERGEDESK_CHANGES_80FA90E8 WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_80FA90E8 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_80FA90E8 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_80FA90E8 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_A9B9A64C WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_A9B9A64C ("id", "was", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."was", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_80FA90E8 source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_80FA90E8 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_80FA90E8 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = CASE WHEN source."name" IS NULL THEN target."name" ELSE source."name" END
    WHERE source."mergedesk_action" = 'update'
        AND (NOT (source."name" IS NULL) AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1)
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_80FA90E8 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (NOT (source."name" IS NULL) AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1);

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "plant" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_80FA90E8 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Create MERGEDESK_UNDO_7B342DA3

-- ==== identity ====

-- Lock
LOCK TABLE "numbered" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Sieve
SELECT target."id", target."name" FROM "numbered" target;
SELECT target."id" FROM MERGEDESK_SOURCE_8B53EC7E source JOIN "numbered" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "numbered" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."id" IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    LEFT JOIN "numbered" target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "numbered" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "numbered" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Write ('update', 'insert')
MERGE INTO "numbered" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';
DECLARE
    highest NUMBER;
    drawn NUMBER;
BEGIN
    SELECT MAX("id") INTO highest FROM "numbered";
    drawn := id_sequence.NEXTVAL;
    IF highest - drawn > 10000000 THEN
        RAISE_APPLICATION_ERROR(-20999, 'The identity is too far behind. Restart it with ALTER TABLE, at ' || highest);
    END IF;
    WHILE drawn < highest LOOP
        drawn := id_sequence.NEXTVAL;
    END LOOP;
END;

-- Write ('generate')
INSERT INTO "numbered" ("name")
SELECT
    source."name"
FROM MERGEDESK_CHANGES_5A6F4EF0 source
WHERE source."mergedesk_action" = 'generate'
ORDER BY source."mergedesk_row";

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "numbered" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT MAX(target."id") FROM "numbered" target;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "numbered" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "numbered" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Load; Reject: duplicate-key; Compare again; Count; Create MERGEDESK_UNDO_7B342DA3

-- ==== operation flags ====

-- Combine rows
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4", found."k5", found."k6", found."k7"
    FROM (SELECT source."mergedesk_row" AS "n0", DENSE_RANK() OVER (PARTITION BY source."id" ORDER BY source."mergedesk_row" DESC) AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4", source."name" AS "k5", source."mergedesk_row" AS "k6", source."mergedesk_state" AS "k7"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL ORDER BY 3, 2 DESC;

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row", CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN (target."id" IS NULL
    OR source."mergedesk_state" = -1) THEN CASE WHEN source."mergedesk_state" = -2 THEN 'pass' ELSE CASE WHEN source."mergedesk_state" <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source."mergedesk_state" = 1 THEN 'exists' ELSE CASE WHEN (source."mergedesk_state" = 3
    OR source."mergedesk_state" = -2) THEN 'delete' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Reject: row-exists
SELECT source."mergedesk_row", 0, source."id"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_action" = 'exists';

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'delete';

-- Lock the rows to delete
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Write ('delete')
DELETE FROM "plant" target
WHERE EXISTS (
    SELECT 1 FROM MERGEDESK_MISSING_5A112C48 source
    WHERE target."id" = source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING_5A112C48 source JOIN "plant" target ON target."id" = source."missing_id";

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "plant" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id";

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_5A112C48; Lock; Load; Record; Keep writes; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update', 'insert'); Create MERGEDESK_UNDO_7B342DA3; Record the undo, after the writes

-- ==== last duplicate wins ====

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0",
    CASE WHEN DENSE_RANK() OVER (PARTITION BY source."id" ORDER BY CASE WHEN source."name" IS NULL THEN 0 ELSE 1 END DESC, source."name" DESC, source."mergedesk_row" DESC) > 1 THEN 0 END AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Load; Classify; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update', 'insert'); Create MERGEDESK_UNDO_7B342DA3; Record the undo, before the writes; Record the undo, after the writes

-- ==== multiple matches ====

-- Create MERGEDESK_CHANGES_88C6DCB2
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_88C6DCB2 (
        "id" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_copy" NUMBER(19,0),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_88C6DCB2_I ON MERGEDESK_CHANGES_88C6DCB2 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_88C6DCB2 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_88C6DCB2;

-- Lock
LOCK TABLE "heap" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Sieve
SELECT target."id", target."name" FROM "heap" target;
SELECT target."id" FROM MERGEDESK_SOURCE_8B53EC7E source JOIN "heap" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_88C6DCB2 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_copy", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, ROW_NUMBER() OVER (PARTITION BY source."mergedesk_row" ORDER BY CASE WHEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END = 'skip' THEN 1 ELSE 0 END), target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "heap" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_88C6DCB2 source
    LEFT JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_copy" = 1;

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_88C6DCB2 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen.*
    FROM MERGEDESK_CHANGES_88C6DCB2 chosen
    WHERE chosen."mergedesk_copy" = 1) source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen.*
    FROM MERGEDESK_CHANGES_88C6DCB2 chosen
    WHERE chosen."mergedesk_copy" = 1) source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_88C6DCB2 source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", SUM(CASE WHEN source."mergedesk_copy" = 1 THEN 1 ELSE 0 END), COUNT(*)
    FROM MERGEDESK_CHANGES_88C6DCB2 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "heap" target
USING (SELECT chosen.* FROM MERGEDESK_CHANGES_88C6DCB2 chosen WHERE chosen."mergedesk_copy" = 1) source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Load; Reject: duplicate-key

-- ==== no index on the key ====

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "heap" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."id" AS "k1"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_state" < 4) source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    LEFT JOIN "heap" target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM "heap" target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "heap" target);
SELECT COUNT(*) FROM "heap" target;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 chosen
    GROUP BY chosen."missing_id") source
    JOIN "heap" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "heap" target) first_rows WHERE ROWNUM <= 100) scoped;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM (SELECT DISTINCT "missing_id"
    FROM MERGEDESK_UNSEEN_98FAF05D) candidate
    JOIN "heap" target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "heap" target
WHERE EXISTS (
   
    SELECT 1
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 chosen
    GROUP BY chosen."missing_id") source
    WHERE target."id" = source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING_5A112C48 source JOIN "heap" target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "heap" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."id", target."name"
    FROM (SELECT chosen."missing_id", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 chosen
    GROUP BY chosen."missing_id") source
    JOIN "heap" target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "heap" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "heap" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_5A112C48; Create MERGEDESK_UNSEEN_98FAF05D; Lock; Load; Sieve; Reject: duplicate-key; Reject: not-null; Record; Count; Create MERGEDESK_UNDO_7B342DA3

-- ==== no index on a long key ====

-- Create MERGEDESK_SOURCE_39A7AB0C
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_39A7AB0C (
        "title" VARCHAR2(1000 CHAR),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_39A7AB0C_I ON MERGEDESK_SOURCE_39A7AB0C ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_39A7AB0C ("title") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_39A7AB0C;

-- Create MERGEDESK_CHANGES_0D5C02DD
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_0D5C02DD (
        "title" VARCHAR2(1000 CHAR),
        "name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" VARCHAR2(1000 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_0D5C02DD_I ON MERGEDESK_CHANGES_0D5C02DD ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_0D5C02DD ("title") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_0D5C02DD;

-- Create MERGEDESK_MISSING_EC88FBB2
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_MISSING_EC88FBB2 (
        "mergedesk_row" NUMBER(19,0),
        "missing_title" VARCHAR2(1000 CHAR),
        "missing_name" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_MISSING_EC88FBB2_I ON MERGEDESK_MISSING_EC88FBB2 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_MISSING_EC88FBB2 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_MISSING_EC88FBB2;

-- Create MERGEDESK_UNSEEN_2A63D696
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNSEEN_2A63D696 (
        "missing_title" VARCHAR2(1000 CHAR),
        "mergedesk_row" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNSEEN_2A63D696_I ON MERGEDESK_UNSEEN_2A63D696 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNSEEN_2A63D696 ("missing_title") VALUES (NULL);
DELETE FROM MERGEDESK_UNSEEN_2A63D696;

-- Lock
LOCK TABLE "note" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_39A7AB0C VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."title", target."name" FROM "note" target;
SELECT target."title" FROM MERGEDESK_SOURCE_39A7AB0C source JOIN "note" target ON target."title" = source."title";

-- Classify
INSERT INTO MERGEDESK_CHANGES_0D5C02DD ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."title"
    FROM MERGEDESK_SOURCE_39A7AB0C source
    LEFT JOIN "note" target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_39A7AB0C source
    WHERE NOT (source."mergedesk_state" = 5) AND source."title" IS NOT NULL
    GROUP BY source."title" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."title") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."title") AS "n3", source."title" AS "k4"
    FROM MERGEDESK_SOURCE_39A7AB0C source
    WHERE NOT (source."mergedesk_state" = 5) AND source."title" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Reject: multiple-matches
SELECT source."mergedesk_row", 0, COUNT(*), source."k1"
    FROM (SELECT source."mergedesk_row", source."title" AS "k1"
    FROM MERGEDESK_SOURCE_39A7AB0C source
    JOIN "note" target ON target."title" = source."title"
    WHERE source."mergedesk_state" < 4) source
    GROUP BY source."mergedesk_row", source."k1" HAVING COUNT(*) > 1;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."title", target."name", source."title", source."name"
    FROM MERGEDESK_CHANGES_0D5C02DD source
    LEFT JOIN "note" target ON target."title" = source."title";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 0 END, source."title",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_0D5C02DD source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."title" IS NULL THEN 0 END IS NOT NULL;

-- Find deletes
INSERT INTO MERGEDESK_MISSING_EC88FBB2 ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROWNUM, target."title", target."name"
    FROM "note" target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_39A7AB0C source
    WHERE target."title" = source."title");

-- Record
SELECT source."mergedesk_row", source."missing_title", source."missing_name"
    FROM MERGEDESK_MISSING_EC88FBB2 source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_EC88FBB2 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "note" target);
SELECT COUNT(*) FROM "note" target;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "note" target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."title" SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row", 1
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING_EC88FBB2 chosen
    GROUP BY chosen."missing_title") source
    JOIN "note" target ON target."title" = source."missing_title" ORDER BY source."missing_title"
FOR UPDATE OF target."title" WAIT 1;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "note" target ON target."title" = source."title"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."title" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_39A7AB0C WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_39A7AB0C ("title", "name", "mergedesk_row", "mergedesk_state")
SELECT source."title", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_0D5C02DD source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_2A63D696;
INSERT INTO MERGEDESK_UNSEEN_2A63D696 ("missing_title", "mergedesk_row")
SELECT source."missing_title", source."mergedesk_row"
    FROM MERGEDESK_MISSING_EC88FBB2 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "note" target) first_rows WHERE ROWNUM <= 100) scoped;

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_0D5C02DD source
    GROUP BY source."mergedesk_action";

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_EC88FBB2 ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROWNUM, target."title", target."name"
    FROM (SELECT DISTINCT "missing_title"
    FROM MERGEDESK_UNSEEN_2A63D696) candidate
    JOIN "note" target ON target."title" = candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_39A7AB0C source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "note" target
WHERE EXISTS (
   
    SELECT 1
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING_EC88FBB2 chosen
    GROUP BY chosen."missing_title") source
    WHERE target."title" = source."missing_title"
);

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING_EC88FBB2 source JOIN "note" target ON target."title" = source."missing_title";

-- Write ('update', 'insert')
MERGE INTO "note" target
USING MERGEDESK_CHANGES_0D5C02DD source
    ON (target."title" = source."title")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("title", "name")
    VALUES (source."title", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_13B8675F
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_13B8675F (
        "mergedesk_row" NUMBER(19,0),
        "old_1" VARCHAR2(1000 CHAR),
        "old_2" VARCHAR2(40 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_13B8675F_I ON MERGEDESK_UNDO_13B8675F ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_13B8675F ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_13B8675F;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_13B8675F ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "note" target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."title", target."name"
    FROM (SELECT chosen."missing_title", MAX(chosen."mergedesk_row") AS "mergedesk_row"
    FROM MERGEDESK_MISSING_EC88FBB2 chosen
    GROUP BY chosen."missing_title") source
    JOIN "note" target ON target."title" = source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_13B8675F source
    JOIN "note" target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "note" target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== long primary key ====

-- Lock
LOCK TABLE "page" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Sieve
SELECT target."title", target."name" FROM "page" target;
SELECT target."title" FROM MERGEDESK_SOURCE_39A7AB0C source JOIN "page" target ON target."title" = source."title";

-- Classify
INSERT INTO MERGEDESK_CHANGES_0D5C02DD ("title", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."title", source."name", source."mergedesk_row",
    CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."title"
    FROM MERGEDESK_SOURCE_39A7AB0C source
    LEFT JOIN "page" target ON target."title" = source."title"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."title" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."title", target."name", source."title", source."name"
    FROM MERGEDESK_CHANGES_0D5C02DD source
    LEFT JOIN "page" target ON target."title" = source."title";

-- Find deletes
INSERT INTO MERGEDESK_MISSING_EC88FBB2 ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROWNUM, target."title", target."name"
    FROM "page" target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_39A7AB0C source
    WHERE target."title" = source."title");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_EC88FBB2 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "page" target);
SELECT COUNT(*) FROM "page" target;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "page" target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."title" SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (CASE WHEN (target."title" = source."missing_title" OR target."title" IS NULL AND source."missing_title" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."name" = source."missing_name" OR target."name" IS NULL AND source."missing_name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM MERGEDESK_MISSING_EC88FBB2 source
    JOIN "page" target ON target."title" = source."missing_title" ORDER BY source."missing_title"
FOR UPDATE OF target."title" WAIT 1;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "page" target ON target."title" = source."title"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."title" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_39A7AB0C WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_39A7AB0C ("title", "name", "mergedesk_row", "mergedesk_state")
SELECT source."title", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_0D5C02DD source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_2A63D696;
INSERT INTO MERGEDESK_UNSEEN_2A63D696 ("missing_title", "mergedesk_row")
SELECT source."missing_title", source."mergedesk_row"
    FROM MERGEDESK_MISSING_EC88FBB2 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "page" target) first_rows WHERE ROWNUM <= 100) scoped;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_EC88FBB2 ("mergedesk_row", "missing_title", "missing_name")
SELECT -1 * ROWNUM, target."title", target."name"
    FROM MERGEDESK_UNSEEN_2A63D696 candidate
    JOIN "page" target ON target."title" = candidate."missing_title"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_39A7AB0C source
    WHERE target."title" = source."title");

-- Write ('delete')
DELETE FROM "page" target
WHERE EXISTS (
    SELECT 1 FROM MERGEDESK_MISSING_EC88FBB2 source
    WHERE target."title" = source."missing_title"
);

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING_EC88FBB2 source JOIN "page" target ON target."title" = source."missing_title";

-- Write ('update', 'insert')
MERGE INTO "page" target
USING MERGEDESK_CHANGES_0D5C02DD source
    ON (target."title" = source."title")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("title", "name")
    VALUES (source."title", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_13B8675F ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "page" target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_MISSING_EC88FBB2 source
    JOIN "page" target ON target."title" = source."missing_title";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."title", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_13B8675F source
    JOIN "page" target ON target."title" = source."old_1";
SELECT source."mergedesk_row", target."title", target."name"
    FROM MERGEDESK_CHANGES_0D5C02DD source
    JOIN "page" target ON target."title" = source."title"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_39A7AB0C; Create MERGEDESK_CHANGES_0D5C02DD; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_EC88FBB2; Create MERGEDESK_UNSEEN_2A63D696; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create MERGEDESK_UNDO_13B8675F

-- ==== unique index ====

-- Lock
LOCK TABLE "labelled" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Sieve
SELECT target."id", target."name" FROM "labelled" target;
SELECT target."id" FROM MERGEDESK_SOURCE_8B53EC7E source JOIN "labelled" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "labelled" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    LEFT JOIN "labelled" target ON target."id" = source."id";

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "labelled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "labelled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE 1 = 1) "labelled"
    WHERE ("name") IS NOT NULL) incoming
    JOIN (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") target ON target."mergedesk_part_1" = incoming."mergedesk_part_1"
    WHERE CASE WHEN target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE 1 = 1) "labelled"
    WHERE ("name") IS NOT NULL) incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS "n"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE 1 = 1) "labelled"
    WHERE ("name") IS NOT NULL) incoming
    GROUP BY incoming."mergedesk_part_1" HAVING COUNT(*) > 1) repeated;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "labelled".*, COUNT(*) OVER (PARTITION BY "name") AS "mergedesk_copy", "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE 1 = 1) "labelled"
    WHERE ("name") IS NOT NULL) incoming
    WHERE incoming."mergedesk_copy" > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update');

-- Reject swaps
SELECT incoming."mergedesk_row", source."mergedesk_row", incoming."name"
    FROM (SELECT "labelled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE 1 = 1) "labelled"
    WHERE ("name") IS NOT NULL) incoming, (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "labelled") target, MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = source."id" AND incoming."mergedesk_action" = 'update' AND source."mergedesk_action" = 'update' AND source."mergedesk_row" <> incoming."mergedesk_row";

-- Write ('update', 'insert')
MERGE INTO "labelled" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "labelled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "labelled" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "labelled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count; Create MERGEDESK_UNDO_7B342DA3

-- ==== unique index on long text ====

-- Create MERGEDESK_SOURCE_29664906
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_29664906 (
        "id" NUMBER(9,0),
        "name" VARCHAR2(1000 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_29664906_I ON MERGEDESK_SOURCE_29664906 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_29664906 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_29664906;

-- Create MERGEDESK_CHANGES_AAE6F3B2
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_AAE6F3B2 (
        "id" NUMBER(9,0),
        "name" VARCHAR2(1000 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_AAE6F3B2_I ON MERGEDESK_CHANGES_AAE6F3B2 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_AAE6F3B2 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_AAE6F3B2;

-- Lock
LOCK TABLE "titled" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_29664906 VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."id", target."name" FROM "titled" target;
SELECT target."id" FROM MERGEDESK_SOURCE_29664906 source JOIN "titled" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_AAE6F3B2 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_29664906 source
    LEFT JOIN "titled" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_29664906 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_29664906 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    LEFT JOIN "titled" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    JOIN "titled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    JOIN "titled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_29664906 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_29664906 ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE source."mergedesk_row" IN (7);

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE 1 = 1) "titled"
    WHERE ("name") IS NOT NULL) incoming
    JOIN (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") target ON target."mergedesk_part_1" = incoming."mergedesk_part_1"
    WHERE CASE WHEN target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE 1 = 1) "titled"
    WHERE ("name") IS NOT NULL) incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS "n"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE 1 = 1) "titled"
    WHERE ("name") IS NOT NULL) incoming
    GROUP BY incoming."mergedesk_part_1" HAVING COUNT(*) > 1) repeated;
SELECT incoming."mergedesk_row", 0, incoming."name"
    FROM (SELECT "titled".*, COUNT(*) OVER (PARTITION BY "name") AS "mergedesk_copy", "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE 1 = 1) "titled"
    WHERE ("name") IS NOT NULL) incoming
    WHERE incoming."mergedesk_copy" > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") target
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = incoming."mergedesk_key_1" AND incoming."mergedesk_action" = 'update');

-- Reject swaps
SELECT incoming."mergedesk_row", source."mergedesk_row", incoming."name"
    FROM (SELECT "titled".*, "name" AS "mergedesk_part_1"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."name" AS "name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE 1 = 1) "titled"
    WHERE ("name") IS NOT NULL) incoming, (SELECT "id", "name" AS "mergedesk_part_1"
    FROM "titled") target, MERGEDESK_CHANGES_AAE6F3B2 source
    WHERE target."mergedesk_part_1" = incoming."mergedesk_part_1" AND target."id" = source."id" AND incoming."mergedesk_action" = 'update' AND source."mergedesk_action" = 'update' AND source."mergedesk_row" <> incoming."mergedesk_row";

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "titled" target
USING MERGEDESK_CHANGES_AAE6F3B2 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_2BA87D41
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_2BA87D41 (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" VARCHAR2(1000 CHAR)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_2BA87D41_I ON MERGEDESK_UNDO_2BA87D41 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_2BA87D41 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_2BA87D41;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_2BA87D41 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    JOIN "titled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_2BA87D41 source
    JOIN "titled" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_AAE6F3B2 source
    JOIN "titled" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== NOT NULL and CHECK ====

-- Create MERGEDESK_SOURCE_9C85FB31
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_9C85FB31 (
        "id" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "price" NUMBER(8,2),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_9C85FB31_I ON MERGEDESK_SOURCE_9C85FB31 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_9C85FB31 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_9C85FB31;

-- Create MERGEDESK_CHANGES_F7893E7B
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_F7893E7B (
        "id" NUMBER(9,0),
        "name" VARCHAR2(40 CHAR),
        "price" NUMBER(8,2),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_F7893E7B_I ON MERGEDESK_CHANGES_F7893E7B ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_F7893E7B ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_F7893E7B;

-- Lock
LOCK TABLE "priced" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_9C85FB31 VALUES (?, ?, ?, ?, ?);

-- Sieve
SELECT target."id", target."name", target."price" FROM "priced" target;
SELECT target."id" FROM MERGEDESK_SOURCE_9C85FB31 source JOIN "priced" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_F7893E7B ("id", "name", "price", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."price", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."price" = source."price" OR target."price" IS NULL AND source."price" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_9C85FB31 source
    LEFT JOIN "priced" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."price" = source."price" OR target."price" IS NULL AND source."price" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_9C85FB31 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_9C85FB31 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", target."price", source."id", source."name", source."price"
    FROM MERGEDESK_CHANGES_F7893E7B source
    LEFT JOIN "priced" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 1 WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 2 END, source."id", source."name",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END + CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 2 ELSE 0 END + CASE WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 4 ELSE 0 END
    FROM MERGEDESK_CHANGES_F7893E7B source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."name" IS NULL THEN 1 WHEN source."mergedesk_action" = 'update' AND source."name" IS NULL THEN 2 END IS NOT NULL;

-- Reject: check-violation
SELECT "priced"."mergedesk_row",
    CASE WHEN 1 = 1 AND NOT ("price" > 0) THEN 0 END, "priced"."price"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."price" AS "price"
    FROM MERGEDESK_CHANGES_F7893E7B source
    WHERE 1 = 1) "priced"
    WHERE CASE WHEN 1 = 1 AND NOT ("price" > 0) THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN (CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."price" = source."price" OR target."price" IS NULL AND source."price" IS NULL) THEN 0 ELSE 1 END = 1) THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_F7893E7B source
    JOIN "priced" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_F7893E7B source
    JOIN "priced" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_9C85FB31 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_9C85FB31 ("id", "name", "price", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."price", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_F7893E7B source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_F7893E7B source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "priced" target
USING MERGEDESK_CHANGES_F7893E7B source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name",
        "price" = source."price"
    WHERE source."mergedesk_action" = 'update'
        AND (CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."price" = source."price" OR target."price" IS NULL AND source."price" IS NULL) THEN 0 ELSE 1 END = 1)
WHEN NOT MATCHED THEN
    INSERT ("id", "name", "price")
    VALUES (source."id", source."name", source."price")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_D2CB260D
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_D2CB260D (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" VARCHAR2(40 CHAR),
        "old_3" NUMBER(8,2)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_D2CB260D_I ON MERGEDESK_UNDO_D2CB260D ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_D2CB260D ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_D2CB260D;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_D2CB260D ("mergedesk_row", "old_1", "old_2", "old_3")
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM MERGEDESK_CHANGES_F7893E7B source
    JOIN "priced" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND (CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."price" = source."price" OR target."price" IS NULL AND source."price" IS NULL) THEN 0 ELSE 1 END = 1);

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", target."price", source."old_1", source."old_2", source."old_3"
    FROM MERGEDESK_UNDO_D2CB260D source
    JOIN "priced" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name", target."price"
    FROM MERGEDESK_CHANGES_F7893E7B source
    JOIN "priced" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== foreign key to a parent ====

-- Create MERGEDESK_SOURCE_DC6E277E
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_DC6E277E (
        "id" NUMBER(9,0),
        "bed" NUMBER(9,0),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_DC6E277E_I ON MERGEDESK_SOURCE_DC6E277E ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_DC6E277E ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_DC6E277E;

-- Create MERGEDESK_CHANGES_46C240E9
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_46C240E9 (
        "id" NUMBER(9,0),
        "bed" NUMBER(9,0),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_46C240E9_I ON MERGEDESK_CHANGES_46C240E9 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_46C240E9 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_46C240E9;

-- Lock
LOCK TABLE "planting" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_DC6E277E VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."id", target."bed" FROM "planting" target;
SELECT target."id" FROM MERGEDESK_SOURCE_DC6E277E source JOIN "planting" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_46C240E9 ("id", "bed", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."bed", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."bed" = source."bed" OR target."bed" IS NULL AND source."bed" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_DC6E277E source
    LEFT JOIN "planting" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."bed" = source."bed" OR target."bed" IS NULL AND source."bed" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_DC6E277E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_DC6E277E source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."bed", source."id", source."bed"
    FROM MERGEDESK_CHANGES_46C240E9 source
    LEFT JOIN "planting" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_46C240E9 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."bed" = source."bed" OR target."bed" IS NULL AND source."bed" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_46C240E9 source
    JOIN "planting" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_46C240E9 source
    JOIN "planting" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_DC6E277E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_DC6E277E ("id", "bed", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."bed", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_46C240E9 source
    WHERE source."mergedesk_row" IN (7);

-- Reject: foreign-key-violation
SELECT incoming."mergedesk_row", 0, incoming."bed"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."bed" AS "bed"
    FROM MERGEDESK_CHANGES_46C240E9 source
    WHERE 1 = 1) incoming
    WHERE incoming."bed" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "bed" target
    WHERE target."id" = incoming."bed") AND NOT EXISTS (SELECT 1
    FROM "planting" target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."bed" = incoming."bed" AND incoming."mergedesk_action" = 'update');

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_46C240E9 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "planting" target
USING MERGEDESK_CHANGES_46C240E9 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "bed" = source."bed"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."bed" = source."bed" OR target."bed" IS NULL AND source."bed" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "bed")
    VALUES (source."id", source."bed")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_C193C6BE
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_C193C6BE (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_C193C6BE_I ON MERGEDESK_UNDO_C193C6BE ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_C193C6BE ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_C193C6BE;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_C193C6BE ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."bed"
    FROM MERGEDESK_CHANGES_46C240E9 source
    JOIN "planting" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."bed" = source."bed" OR target."bed" IS NULL AND source."bed" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."bed", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_C193C6BE source
    JOIN "planting" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."bed"
    FROM MERGEDESK_CHANGES_46C240E9 source
    JOIN "planting" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587

-- ==== delete that would cascade ====

-- Lock
LOCK TABLE "bed" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Sieve
SELECT target."id", target."name" FROM "bed" target;
SELECT target."id" FROM MERGEDESK_SOURCE_8B53EC7E source JOIN "bed" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_8B53EC7E source
    LEFT JOIN "bed" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    LEFT JOIN "bed" target ON target."id" = source."id";

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM "bed" target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "bed" target);
SELECT COUNT(*) FROM "bed" target;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "bed" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (CASE WHEN (target."id" = source."missing_id" OR target."id" IS NULL AND source."missing_id" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."name" = source."missing_name" OR target."name" IS NULL AND source."missing_name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "bed" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "bed" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "bed" target) first_rows WHERE ROWNUM <= 100) scoped;

-- Abort: cascade
SELECT COUNT(*) FROM MERGEDESK_MISSING_5A112C48 parent, "planting" target WHERE parent."missing_id" = target."bed";

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM MERGEDESK_UNSEEN_98FAF05D candidate
    JOIN "bed" target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Write ('delete')
DELETE FROM "bed" target
WHERE EXISTS (
    SELECT 1 FROM MERGEDESK_MISSING_5A112C48 source
    WHERE target."id" = source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING_5A112C48 source JOIN "bed" target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "bed" target
USING MERGEDESK_CHANGES_5A6F4EF0 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "bed" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "bed" target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "bed" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    JOIN "bed" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_5A112C48; Create MERGEDESK_UNSEEN_98FAF05D; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create MERGEDESK_UNDO_7B342DA3

-- ==== self reference ====

-- Create MERGEDESK_SOURCE_9D172AC3
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_9D172AC3 (
        "id" NUMBER(9,0),
        "parent" NUMBER(9,0),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_9D172AC3_I ON MERGEDESK_SOURCE_9D172AC3 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_9D172AC3 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_9D172AC3;

-- Create MERGEDESK_CHANGES_33CBC179
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_33CBC179 (
        "id" NUMBER(9,0),
        "parent" NUMBER(9,0),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_33CBC179_I ON MERGEDESK_CHANGES_33CBC179 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_33CBC179 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_33CBC179;

-- Create MERGEDESK_MISSING_6ED16D03
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_MISSING_6ED16D03 (
        "mergedesk_row" NUMBER(19,0),
        "missing_id" NUMBER(9,0),
        "missing_parent" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_MISSING_6ED16D03_I ON MERGEDESK_MISSING_6ED16D03 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_MISSING_6ED16D03 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_MISSING_6ED16D03;

-- Lock
LOCK TABLE "taxon" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_9D172AC3 VALUES (?, ?, ?, ?);

-- Sieve
SELECT target."id", target."parent" FROM "taxon" target;
SELECT target."id" FROM MERGEDESK_SOURCE_9D172AC3 source JOIN "taxon" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_33CBC179 ("id", "parent", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."parent", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_9D172AC3 source
    LEFT JOIN "taxon" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_9D172AC3 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_9D172AC3 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."parent", source."id", source."parent"
    FROM MERGEDESK_CHANGES_33CBC179 source
    LEFT JOIN "taxon" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Find deletes
INSERT INTO MERGEDESK_MISSING_6ED16D03 ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * ROWNUM, target."id", target."parent"
    FROM "taxon" target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_9D172AC3 source
    WHERE target."id" = source."id");

-- Record
SELECT source."mergedesk_row", source."missing_id", source."missing_parent"
    FROM MERGEDESK_MISSING_6ED16D03 source ORDER BY source."mergedesk_row" DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_6ED16D03 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "taxon" target);
SELECT COUNT(*) FROM "taxon" target;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_33CBC179 source
    JOIN "taxon" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (CASE WHEN (target."id" = source."missing_id" OR target."id" IS NULL AND source."missing_id" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."parent" = source."missing_parent" OR target."parent" IS NULL AND source."missing_parent" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM MERGEDESK_MISSING_6ED16D03 source
    JOIN "taxon" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_33CBC179 source
    JOIN "taxon" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_9D172AC3 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_9D172AC3 ("id", "parent", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."parent", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM MERGEDESK_MISSING_6ED16D03 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "taxon" target) first_rows WHERE ROWNUM <= 100) scoped;

-- Reject: foreign-key-violation
SELECT incoming."mergedesk_row", 0, incoming."parent"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."parent" AS "parent"
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE 1 = 1) incoming
    LEFT JOIN (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."id" AS "id"
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE 1 = 1) parent_1 ON parent_1."id" = incoming."parent"
    WHERE incoming."parent" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" target
    WHERE target."id" = incoming."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING_6ED16D03 gone
    WHERE target."id" = gone."missing_id")) AND parent_1."id" IS NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');
SELECT incoming."mergedesk_row", parent."mergedesk_row", incoming."parent"
    FROM (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."parent" AS "parent"
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE 1 = 1) incoming
    JOIN (SELECT source."mergedesk_row", source."mergedesk_action", source."mergedesk_key_1", source."id" AS "id"
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE 1 = 1) parent ON parent."id" = incoming."parent"
    WHERE incoming."parent" IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM "taxon" target
    WHERE target."id" = incoming."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING_6ED16D03 gone
    WHERE target."id" = gone."missing_id")) AND NOT EXISTS (SELECT 1
    FROM "taxon" target
    WHERE target."id" = incoming."mergedesk_key_1" AND target."parent" = incoming."parent" AND incoming."mergedesk_action" = 'update');

-- Reject: foreign-key-violation
SELECT parent."mergedesk_row", 0, parent."missing_id"
    FROM MERGEDESK_MISSING_6ED16D03 parent
    WHERE EXISTS (SELECT 1
    FROM "taxon" target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING_6ED16D03 gone
    WHERE target."id" = gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1));

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_33CBC179 source
    GROUP BY source."mergedesk_action";

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_6ED16D03 ("mergedesk_row", "missing_id", "missing_parent")
SELECT -1 * ROWNUM, target."id", target."parent"
    FROM MERGEDESK_UNSEEN_98FAF05D candidate
    JOIN "taxon" target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_9D172AC3 source
    WHERE target."id" = source."id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_6ED16D03 parent, "taxon" target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING_6ED16D03 gone
    WHERE target."id" = gone."missing_id");

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_6ED16D03 parent, "taxon" target
    WHERE parent."missing_id" = target."parent" AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_MISSING_6ED16D03 gone
    WHERE target."id" = gone."missing_id") AND NOT EXISTS (SELECT 1
    FROM MERGEDESK_CHANGES_33CBC179 source
    WHERE target."id" = source."id" AND source."mergedesk_action" = 'update' AND CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1);

-- Write ('delete')
DELETE FROM "taxon" target
WHERE EXISTS (
    SELECT 1 FROM MERGEDESK_MISSING_6ED16D03 source
    WHERE target."id" = source."missing_id"
);

-- Explain a short count
SELECT COUNT(*) FROM MERGEDESK_MISSING_6ED16D03 source JOIN "taxon" target ON target."id" = source."missing_id";

-- Write ('update', 'insert')
MERGE INTO "taxon" target
USING MERGEDESK_CHANGES_33CBC179 source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "parent" = source."parent"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "parent")
    VALUES (source."id", source."parent")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_C193C6BE ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."parent"
    FROM MERGEDESK_CHANGES_33CBC179 source
    JOIN "taxon" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."parent" = source."parent" OR target."parent" IS NULL AND source."parent" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."id", target."parent"
    FROM MERGEDESK_MISSING_6ED16D03 source
    JOIN "taxon" target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."parent", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_C193C6BE source
    JOIN "taxon" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."parent"
    FROM MERGEDESK_CHANGES_33CBC179 source
    JOIN "taxon" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_UNSEEN_98FAF05D; Create MERGEDESK_UNDO_C193C6BE

-- ==== source on the same server ====

-- Stage in the server
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id",
    CASE WHEN LENGTH(source."name") > 40 THEN NULL ELSE source."name" END, ROWNUM,
    CASE WHEN (source."id" IS NULL
    OR LENGTH(source."name") > 40) THEN 4 ELSE 0 END
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") source) source;

-- Sieve in the server
SELECT COUNT(*), 1
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") source) source;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT target."id", ROWNUM
    FROM "plant" target
    WHERE NOT EXISTS (SELECT 1
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") source) source
    WHERE target."id" = source."id");
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id",
    CASE WHEN LENGTH(source."name") > 40 THEN NULL ELSE source."name" END, ROWNUM,
    CASE WHEN (source."id" IS NULL
    OR LENGTH(source."name") > 40) THEN 4 ELSE 0 END
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") source) source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE (target."id" IS NULL
    OR CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR source."id" IS NULL);
INSERT INTO MERGEDESK_CHANGES_5A6F4EF0 ("id", "name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id",
    CASE WHEN LENGTH(source."name") > 40 THEN NULL ELSE source."name" END, ROWNUM,
    CASE WHEN (source."id" IS NULL
    OR LENGTH(source."name") > 40) THEN 'doubtful' ELSE CASE WHEN target."id" IS NULL THEN 'insert' ELSE 'update' END END, target."id"
    FROM (SELECT source."id" AS "id", source."name" AS "name"
    FROM (SELECT *
    FROM "delivery") source) source
    LEFT JOIN "plant" target ON target."id" = source."id"
    WHERE (target."id" IS NULL
    OR CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
    OR source."id" IS NULL);

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM "plant" target
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- Abort: max-percent
SELECT COUNT(*)
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM "plant" target);
SELECT COUNT(*) FROM "plant" target;

-- Lock the rows to delete
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (CASE WHEN (target."id" = source."missing_id" OR target."id" IS NULL AND source."missing_id" IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target."name" = source."missing_name" OR target."name" IS NULL AND source."missing_name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id" ORDER BY source."missing_id"
FOR UPDATE OF target."id" WAIT 1;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_8B53EC7E WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_8B53EC7E ("id", "name", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_row" IN (7);
DELETE FROM MERGEDESK_UNSEEN_98FAF05D;
INSERT INTO MERGEDESK_UNSEEN_98FAF05D ("missing_id", "mergedesk_row")
SELECT source."missing_id", source."mergedesk_row"
    FROM MERGEDESK_MISSING_5A112C48 source
    WHERE source."mergedesk_row" IN (-7);
SELECT COUNT(*) FROM (SELECT * FROM (SELECT 1 AS "n" FROM "plant" target) first_rows WHERE ROWNUM <= 100) scoped;

-- Find deletes among the sieve's candidates
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT -1 * ROWNUM, target."id", target."name"
    FROM MERGEDESK_UNSEEN_98FAF05D candidate
    JOIN "plant" target ON target."id" = candidate."missing_id"
    WHERE NOT EXISTS (SELECT 1
    FROM MERGEDESK_SOURCE_8B53EC7E source
    WHERE target."id" = source."id");

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_5A112C48; Create MERGEDESK_UNSEEN_98FAF05D; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Count; Write ('delete'); Explain a short count; Write ('update', 'insert'); Create MERGEDESK_UNDO_7B342DA3; Record the undo, before the writes; Record the undo, after the writes

-- ==== commitSize ====

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING (SELECT chosen.* FROM MERGEDESK_CHANGES_5A6F4EF0 chosen WHERE chosen."mergedesk_row" BETWEEN 1 AND 1000) source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."name" OR target."name" IS NULL AND source."name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."id", source."name")
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create MERGEDESK_UNDO_7B342DA3; Record the undo, before the writes; Record the undo, after the writes

-- ==== template ====

-- Write ('update', 'insert', 'generate')
INSERT INTO "plant" ("id", "name")
    SELECT source."id", source."name"
    FROM MERGEDESK_CHANGES_5A6F4EF0 source
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_SOURCE_8B53EC7E; Create MERGEDESK_CHANGES_5A6F4EF0; Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update')

-- ==== undo ====

-- Create MERGEDESK_SOURCE_4D91F7A4
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_4D91F7A4 (
        "1 id" NUMBER(9,0),
        "2 name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_4D91F7A4_I ON MERGEDESK_SOURCE_4D91F7A4 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_4D91F7A4 ("1 id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_4D91F7A4;

-- Create MERGEDESK_CHANGES_24BA2156
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_24BA2156 (
        "1 id" NUMBER(9,0),
        "2 name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_24BA2156_I ON MERGEDESK_CHANGES_24BA2156 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_24BA2156 ("1 id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_24BA2156;

-- Create MERGEDESK_EXPECTED_EB36B951
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_EXPECTED_EB36B951 (
        "now 2 name" VARCHAR2(40 CHAR),
        "mergedesk_row" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_EXPECTED_EB36B951_I ON MERGEDESK_EXPECTED_EB36B951 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_EXPECTED_EB36B951 ("now 2 name") VALUES (NULL);
DELETE FROM MERGEDESK_EXPECTED_EB36B951;

-- Load
INSERT INTO MERGEDESK_SOURCE_4D91F7A4 VALUES (?, ?, ?, ?);

-- Classify
INSERT INTO MERGEDESK_CHANGES_24BA2156 ("1 id", "2 name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."1 id", source."2 name", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN CASE WHEN CASE WHEN (target."name" = source."2 name" OR target."name" IS NULL AND source."2 name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'exists' ELSE 'same' END ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (CASE WHEN (target."name" = expected."now 2 name" OR target."name" IS NULL AND expected."now 2 name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN CASE WHEN (target."name" = source."2 name" OR target."name" IS NULL AND source."2 name" IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (CASE WHEN (target."name" = expected."now 2 name" OR target."name" IS NULL AND expected."now 2 name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END, target."id"
    FROM MERGEDESK_SOURCE_4D91F7A4 source
    LEFT JOIN "plant" target ON target."id" = source."1 id"
    LEFT JOIN MERGEDESK_EXPECTED_EB36B951 expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source."mergedesk_state" = 1 THEN CASE WHEN CASE WHEN (target."name" = source."2 name" OR target."name" IS NULL AND source."2 name" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'exists' ELSE 'same' END ELSE CASE WHEN source."mergedesk_state" = 3 THEN CASE WHEN (CASE WHEN (target."name" = expected."now 2 name" OR target."name" IS NULL AND expected."now 2 name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN CASE WHEN (target."name" = source."2 name" OR target."name" IS NULL AND source."2 name" IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (CASE WHEN (target."name" = expected."now 2 name" OR target."name" IS NULL AND expected."now 2 name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Classify
SELECT MAX(CASE WHEN source."mergedesk_state" = 1 THEN source."mergedesk_row" ELSE 0 END)
    FROM MERGEDESK_SOURCE_4D91F7A4 source
    WHERE (source."mergedesk_state" = 1
    OR source."mergedesk_row" IN (SELECT going."mergedesk_row"
    FROM MERGEDESK_CHANGES_24BA2156 going
    WHERE going."mergedesk_action" = 'delete'))
    GROUP BY source."1 id" HAVING MIN(source."mergedesk_state") < MAX(source."mergedesk_state");
INSERT INTO MERGEDESK_CHANGES_24BA2156 ("1 id", "2 name", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."1 id", source."2 name", source."mergedesk_row",
    CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END, target."id"
    FROM MERGEDESK_SOURCE_4D91F7A4 source
    LEFT JOIN "plant" target ON target."id" = source."1 id"
    LEFT JOIN MERGEDESK_EXPECTED_EB36B951 expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN source."mergedesk_state" = 1 THEN 'insert' ELSE 'absent' END ELSE 'same' END <> 'same';

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", target."name", source."1 id", source."2 name"
    FROM MERGEDESK_CHANGES_24BA2156 source
    LEFT JOIN "plant" target ON target."id" = source."1 id";

-- Reject: conflict
SELECT source."mergedesk_row", 0,
    CASE WHEN (CASE WHEN (target."name" = expected."now 2 name" OR target."name" IS NULL AND expected."now 2 name" IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END, source."1 id"
    FROM MERGEDESK_CHANGES_24BA2156 source
    JOIN "plant" target ON target."id" = source."1 id"
    LEFT JOIN MERGEDESK_EXPECTED_EB36B951 expected ON expected."mergedesk_row" = source."mergedesk_row"
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: conflict
SELECT source."mergedesk_row", 0, source."1 id"
    FROM MERGEDESK_CHANGES_24BA2156 source
    WHERE source."mergedesk_action" = 'conflict';

-- Reject: row-exists
SELECT source."mergedesk_row", 0, source."1 id"
    FROM MERGEDESK_CHANGES_24BA2156 source
    WHERE source."mergedesk_action" = 'exists';

-- Reject: row-not-found
SELECT source."mergedesk_row", 0, source."1 id"
    FROM MERGEDESK_CHANGES_24BA2156 source
    WHERE source."mergedesk_action" = 'absent';

-- Find deletes
INSERT INTO MERGEDESK_MISSING_5A112C48 ("mergedesk_row", "missing_id", "missing_name")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_24BA2156 source
    JOIN "plant" target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'delete';

-- Keep writes
DELETE FROM MERGEDESK_CHANGES_24BA2156 WHERE "mergedesk_action" NOT IN ('insert', 'generate', 'update');

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 0 END, source."1 id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_24BA2156 source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."1 id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_24BA2156 source
    JOIN "plant" target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_24BA2156 source
    JOIN "plant" target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_4D91F7A4 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_4D91F7A4 ("1 id", "2 name", "mergedesk_row", "mergedesk_state")
SELECT source."1 id", source."2 name", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_24BA2156 source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_24BA2156 source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "plant" target
USING MERGEDESK_CHANGES_24BA2156 source
    ON (target."id" = source."1 id")
WHEN MATCHED THEN
    UPDATE SET
        "name" = source."2 name"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."name" = source."2 name" OR target."name" IS NULL AND source."2 name" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "name")
    VALUES (source."1 id", source."2 name")
    WHERE source."mergedesk_action" = 'insert';

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_7B342DA3 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_24BA2156 source
    JOIN "plant" target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."name" = source."2 name" OR target."name" IS NULL AND source."2 name" IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_MISSING_5A112C48 source
    JOIN "plant" target ON target."id" = source."missing_id";

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", target."name", source."old_1", source."old_2"
    FROM MERGEDESK_UNDO_7B342DA3 source
    JOIN "plant" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", target."name"
    FROM MERGEDESK_CHANGES_24BA2156 source
    JOIN "plant" target ON target."id" = source."1 id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587; Create MERGEDESK_MISSING_5A112C48; Lock; Record; Lock the rows to delete; Write ('delete'); Explain a short count; Create MERGEDESK_UNDO_7B342DA3

-- ==== zoned column ====

-- Create MERGEDESK_SOURCE_87A32A62
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_SOURCE_87A32A62 (
        "id" NUMBER(9,0),
        "due" TIMESTAMP(6) WITH LOCAL TIME ZONE,
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_state" NUMBER(19,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_SOURCE_87A32A62_I ON MERGEDESK_SOURCE_87A32A62 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_SOURCE_87A32A62 ("id") VALUES (NULL);
DELETE FROM MERGEDESK_SOURCE_87A32A62;

-- Create MERGEDESK_CHANGES_043C0FCF
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_CHANGES_043C0FCF (
        "id" NUMBER(9,0),
        "due" TIMESTAMP(6) WITH LOCAL TIME ZONE,
        "mergedesk_row" NUMBER(19,0),
        "mergedesk_action" VARCHAR2(8 CHAR),
        "mergedesk_key_1" NUMBER(9,0)
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_CHANGES_043C0FCF_I ON MERGEDESK_CHANGES_043C0FCF ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_CHANGES_043C0FCF ("id") VALUES (NULL);
DELETE FROM MERGEDESK_CHANGES_043C0FCF;

-- Lock
LOCK TABLE "watering" IN SHARE ROW EXCLUSIVE MODE WAIT 30;

-- Load
INSERT INTO MERGEDESK_SOURCE_87A32A62 VALUES (?, TO_TIMESTAMP_TZ(REGEXP_REPLACE(?, '(:[0-9]{2})([-+])', '\1.0\2'), 'YYYY-MM-DD HH24:MI:SS.FFTZH:TZM'), ?, ?);

-- Sieve
SELECT target."id", RTRIM(RTRIM(TO_CHAR((CAST(target."due" AS TIMESTAMP(9) WITH TIME ZONE) AT TIME ZONE '+00:00'), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM "watering" target;
SELECT target."id" FROM MERGEDESK_SOURCE_87A32A62 source JOIN "watering" target ON target."id" = source."id";

-- Classify
INSERT INTO MERGEDESK_CHANGES_043C0FCF ("id", "due", "mergedesk_row", "mergedesk_action", "mergedesk_key_1")
SELECT source."id", source."due", source."mergedesk_row",
    CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."due" = source."due" OR target."due" IS NULL AND source."due" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target."id"
    FROM MERGEDESK_SOURCE_87A32A62 source
    LEFT JOIN "watering" target ON target."id" = source."id"
    WHERE CASE WHEN source."mergedesk_state" < 4 THEN CASE WHEN target."id" IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target."due" = source."due" OR target."due" IS NULL AND source."due" IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT *
    FROM (SELECT COUNT(*) AS "n"
    FROM MERGEDESK_SOURCE_87A32A62 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL
    GROUP BY source."id" HAVING COUNT(*) > 1) first_rows
    WHERE ROWNUM <= 1;
SELECT found."n0", found."n1", found."n2", found."n3", found."k4"
    FROM (SELECT source."mergedesk_row" AS "n0", 0 AS "n1", MIN(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n2", MAX(source."mergedesk_row") OVER (PARTITION BY source."id") AS "n3", source."id" AS "k4"
    FROM MERGEDESK_SOURCE_87A32A62 source
    WHERE NOT (source."mergedesk_state" = 5) AND source."id" IS NOT NULL) found
    WHERE found."n2" < found."n3" AND found."n1" IS NOT NULL;

-- Record
SELECT source."mergedesk_row", source."mergedesk_action", target."id", RTRIM(RTRIM(TO_CHAR((CAST(target."due" AS TIMESTAMP(9) WITH TIME ZONE) AT TIME ZONE '+00:00'), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00', source."id", RTRIM(RTRIM(TO_CHAR((CAST(source."due" AS TIMESTAMP(9) WITH TIME ZONE) AT TIME ZONE '+00:00'), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM MERGEDESK_CHANGES_043C0FCF source
    LEFT JOIN "watering" target ON target."id" = source."id";

-- Reject: not-null
SELECT source."mergedesk_row",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END, source."id",
    CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 1 ELSE 0 END
    FROM MERGEDESK_CHANGES_043C0FCF source
    WHERE CASE WHEN source."mergedesk_action" IN ('insert', 'generate') AND source."id" IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source."mergedesk_row",
    CASE WHEN CASE WHEN (target."due" = source."due" OR target."due" IS NULL AND source."due" IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM MERGEDESK_CHANGES_043C0FCF source
    JOIN "watering" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" SKIP LOCKED;

-- Lock the new keys
SELECT source."mergedesk_row", 1
    FROM MERGEDESK_CHANGES_043C0FCF source
    JOIN "watering" target ON target."id" = source."id"
    WHERE source."mergedesk_action" IN ('insert', 'generate') ORDER BY source."mergedesk_key_1"
FOR UPDATE OF target."id" NOWAIT;

-- Compare again
DELETE FROM MERGEDESK_SOURCE_87A32A62 WHERE "mergedesk_row" IN (7);
INSERT INTO MERGEDESK_SOURCE_87A32A62 ("id", "due", "mergedesk_row", "mergedesk_state")
SELECT source."id", source."due", source."mergedesk_row", 0
    FROM MERGEDESK_CHANGES_043C0FCF source
    WHERE source."mergedesk_row" IN (7);

-- Count
SELECT source."mergedesk_action", COUNT(*), COUNT(*)
    FROM MERGEDESK_CHANGES_043C0FCF source
    GROUP BY source."mergedesk_action";

-- Write ('update', 'insert')
MERGE INTO "watering" target
USING MERGEDESK_CHANGES_043C0FCF source
    ON (target."id" = source."id")
WHEN MATCHED THEN
    UPDATE SET
        "due" = source."due"
    WHERE source."mergedesk_action" = 'update'
        AND CASE WHEN (target."due" = source."due" OR target."due" IS NULL AND source."due" IS NULL) THEN 0 ELSE 1 END = 1
WHEN NOT MATCHED THEN
    INSERT ("id", "due")
    VALUES (source."id", source."due")
    WHERE source."mergedesk_action" = 'insert';

-- Create MERGEDESK_UNDO_895519C0
BEGIN
    EXECUTE IMMEDIATE 'CREATE GLOBAL TEMPORARY TABLE MERGEDESK_UNDO_895519C0 (
        "mergedesk_row" NUMBER(19,0),
        "old_1" NUMBER(9,0),
        "old_2" TIMESTAMP(6) WITH LOCAL TIME ZONE
    ) ON COMMIT PRESERVE ROWS';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-955) THEN RAISE; END IF;
END;
BEGIN
    EXECUTE IMMEDIATE 'CREATE INDEX MERGEDESK_UNDO_895519C0_I ON MERGEDESK_UNDO_895519C0 ("mergedesk_row")';
EXCEPTION WHEN OTHERS THEN
    IF SQLCODE NOT IN (-54, -955, -1408, -14452) THEN RAISE; END IF;
END;
INSERT INTO MERGEDESK_UNDO_895519C0 ("mergedesk_row") VALUES (NULL);
DELETE FROM MERGEDESK_UNDO_895519C0;

-- Record the undo, before the writes
INSERT INTO MERGEDESK_UNDO_895519C0 ("mergedesk_row", "old_1", "old_2")
SELECT source."mergedesk_row", target."id", target."due"
    FROM MERGEDESK_CHANGES_043C0FCF source
    JOIN "watering" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'update' AND CASE WHEN (target."due" = source."due" OR target."due" IS NULL AND source."due" IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source."mergedesk_row", target."id", RTRIM(RTRIM(TO_CHAR((CAST(target."due" AS TIMESTAMP(9) WITH TIME ZONE) AT TIME ZONE '+00:00'), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00', source."old_1", RTRIM(RTRIM(TO_CHAR((CAST(source."old_2" AS TIMESTAMP(9) WITH TIME ZONE) AT TIME ZONE '+00:00'), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM MERGEDESK_UNDO_895519C0 source
    JOIN "watering" target ON target."id" = source."old_1";
SELECT source."mergedesk_row", target."id", RTRIM(RTRIM(TO_CHAR((CAST(target."due" AS TIMESTAMP(9) WITH TIME ZONE) AT TIME ZONE '+00:00'), 'YYYY-MM-DD HH24:MI:SS.FF9'), '0'), '.') || '+00:00'
    FROM MERGEDESK_CHANGES_043C0FCF source
    JOIN "watering" target ON target."id" = source."id"
    WHERE source."mergedesk_action" = 'insert';

-- As in an earlier job: Create MERGEDESK_REJECTED_B7FBC587; Create MERGEDESK_STALE_B7FBC587
