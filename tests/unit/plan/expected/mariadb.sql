-- ==== Session ====

-- Start
SET NAMES utf8mb4;
SET SESSION
    sql_mode = CONCAT_WS(',', 'STRICT_ALL_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION', REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', 'STRICT_ALL_TABLES')),
    autocommit = 1,
    completion_type = 0,
    foreign_key_checks = 1,
    unique_checks = 1,
    sql_notes = 1,
    sql_safe_updates = 0,
    sql_auto_is_null = 0,
    sql_big_selects = 1,
    sql_select_limit = 18446744073709551615,
    innodb_lock_wait_timeout = 30,
    lock_wait_timeout = 30,
    net_write_timeout = 3600,
    max_sort_length = 16384,
    sort_buffer_size = 16777216,
    join_buffer_size = 134217728,
    tmp_table_size = 268435456,
    max_heap_table_size = 268435456,
    join_cache_level = LEAST(@@join_cache_level, 2);

-- Read only
SET SESSION TRANSACTION READ ONLY;
SET SESSION TRANSACTION READ WRITE;

-- Begin to read
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT;

-- Begin to compare
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
START TRANSACTION READ ONLY;

-- Begin to write
SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
START TRANSACTION;

-- Begin to write rows
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
START TRANSACTION;
SET SESSION innodb_lock_wait_timeout = 1, lock_wait_timeout = 1;

-- Take turns
SELECT GET_LOCK('mergedesk plant', 1);
DO RELEASE_LOCK('mergedesk plant');

-- Name a blocker
SELECT CONNECTION_ID();
SELECT id, user, command, info
    FROM information_schema.processlist
    WHERE id IN (SELECT holder.trx_mysql_thread_id
    FROM information_schema.innodb_lock_waits AS waits
    JOIN information_schema.innodb_trx AS holder ON holder.trx_id = waits.blocking_trx_id
    JOIN information_schema.innodb_trx AS waiter ON waiter.trx_id = waits.requesting_trx_id
    WHERE waiter.trx_mysql_thread_id = 7) ORDER BY time DESC;

-- Savepoints
SAVEPOINT s;
RELEASE SAVEPOINT s;
ROLLBACK TO SAVEPOINT s;
RELEASE SAVEPOINT s;

-- Index and drop a temporary table
DROP TEMPORARY TABLE IF EXISTS `mergedesk_source`;

-- End
COMMIT;
DO RELEASE_ALL_LOCKS();
ROLLBACK;
DO RELEASE_ALL_LOCKS();

-- ==== Lookup ====

-- All rows
SELECT target.`code`, target.`name` FROM `species` AS target;

-- Some keys
SELECT wanted.`k0`, target.`name`
    FROM (SELECT wanted.*, (CONVERT(wanted.`k1` USING utf8mb4) COLLATE utf8mb4_general_ci) AS `c1`
    FROM (SELECT 1 AS `k0`, 'fern' AS `k1`) AS wanted LIMIT 18446744073709551615) AS wanted, `species` AS target
    WHERE target.`code` = wanted.`c1` AND NOT (CASE WHEN NOT (target.`code` <=> CAST(wanted.`c1` AS BINARY)) THEN CASE WHEN (REGEXP_REPLACE(REPLACE(CONVERT(target.`code` USING utf8mb4), _utf8mb4 X'C39F', 'ss'), '(\\P{Mn})\\p{Mn}+', '\\1') COLLATE utf8mb4_general_ci <> REGEXP_REPLACE(REPLACE(CONVERT(wanted.`c1` USING utf8mb4), _utf8mb4 X'C39F', 'ss'), '(\\P{Mn})\\p{Mn}+', '\\1') COLLATE utf8mb4_general_ci
    OR REPLACE(CONVERT(target.`code` USING utf8mb4), _utf8mb4 X'C39F', 'ss') COLLATE utf8mb4_unicode_520_ci <> REPLACE(CONVERT(wanted.`c1` USING utf8mb4), _utf8mb4 X'C39F', 'ss') COLLATE utf8mb4_unicode_520_ci) THEN 1 ELSE 0 END ELSE 0 END = 1) AND NOT (NOT ((CONVERT(wanted.`k1` USING utf8mb4) COLLATE utf8mb4_general_ci) <=> CAST(wanted.`k1` AS BINARY)));

-- ==== upsert ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_rejected`
CREATE TEMPORARY TABLE `mergedesk_rejected` (
    `mergedesk_row` bigint NOT NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_stale`
CREATE TEMPORARY TABLE `mergedesk_stale` (
    `mergedesk_row` bigint NOT NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk plant', @@innodb_lock_wait_timeout);

-- Load
INSERT INTO `mergedesk_source` VALUES (?, ?, ?, ?);

-- Sieve
SELECT target.`id`, target.`name` FROM `plant` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `plant` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`id` IS NOT NULL
    GROUP BY source.`id` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`id` AS `k4`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`id` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 0 END, source.`id`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 1 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Count
SELECT source.`mergedesk_action`, COUNT(*), COUNT(*)
    FROM `mergedesk_changes` AS source
    GROUP BY source.`mergedesk_action`;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `plant` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `plant` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- ==== separate statements ====

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update'); Write ('insert'); Create `mergedesk_undo`; Record the undo, before the writes; Record the undo, after the writes

-- ==== insert only ====

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'skip' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'skip' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Keep writes
DELETE FROM `mergedesk_changes` WHERE `mergedesk_action` NOT IN ('insert', 'generate', 'update');

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Sieve; Reject: duplicate-key; Record; Reject: not-null; Lock the new keys; Compare again; Count; Write ('insert')

-- ==== composite nullable key ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `shop` int(11) NULL,
    `bin` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `shop` int(11) NULL,
    `bin` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    `mergedesk_key_2` int(11) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`shop`, `bin`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk stock', @@innodb_lock_wait_timeout);

-- Load
INSERT INTO `mergedesk_source` VALUES (?, ?, ?, ?, ?);

-- Sieve
SELECT target.`shop`, target.`bin`, target.`name` FROM `stock` AS target
FOR UPDATE;
SELECT target.`shop`, target.`bin`
    FROM `mergedesk_source` AS source
    JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`;

-- Classify
INSERT INTO `mergedesk_changes` (`shop`, `bin`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`, `mergedesk_key_2`)
SELECT source.`shop`, source.`bin`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`shop` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`shop`, target.`bin`
    FROM `mergedesk_source` AS source
    LEFT JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`shop` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`shop` IS NOT NULL
    GROUP BY source.`shop`, source.`bin` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`, found.`k5`
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`shop`, source.`bin` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`shop`, source.`bin` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`shop` AS `k4`, source.`bin` AS `k5`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`shop` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Reject: multiple-matches
SELECT SQL_BIG_RESULT source.`mergedesk_row`, 0, COUNT(*), source.`k1`, source.`k2`
    FROM (SELECT source.`mergedesk_row`, source.`shop` AS `k1`, source.`bin` AS `k2`
    FROM `mergedesk_source` AS source
    JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
    WHERE source.`mergedesk_state` < 4 AND source.`bin` IS NULL) AS source
    GROUP BY source.`mergedesk_row`, source.`k1`, source.`k2` HAVING COUNT(*) > 1;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`shop`, target.`bin`, target.`name`, source.`shop`, source.`bin`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`shop` IS NULL THEN 0 END, source.`shop`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`shop` IS NULL THEN 1 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`shop` IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`, source.`mergedesk_key_2`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`, source.`mergedesk_key_2`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`shop`, `bin`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`shop`, source.`bin`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `stock` AS target
    ON target.`shop` = source.`shop`
    AND target.`bin` <=> source.`bin`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `stock` (`shop`, `bin`, `name`)
SELECT
    source.`shop`,
    source.`bin`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` int(11) NULL,
    `old_3` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`, `old_3`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`shop`, target.`bin`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`shop`, target.`bin`, target.`name`, source.`old_1`, source.`old_2`, source.`old_3`
    FROM `mergedesk_undo` AS source
    JOIN `stock` AS target ON target.`shop` = source.`old_1` AND target.`bin` <=> source.`old_2`;
SELECT source.`mergedesk_row`, target.`shop`, target.`bin`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `stock` AS target ON target.`shop` = source.`shop` AND target.`bin` <=> source.`bin`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Count

-- ==== text key with a collation ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `code` varchar(40) COLLATE utf8mb4_general_ci NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `code` varchar(40) COLLATE utf8mb4_general_ci NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` varchar(40) COLLATE utf8mb4_general_ci NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk species', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`code`, target.`name` FROM `species` AS target
FOR UPDATE;
SELECT target.`code` FROM `mergedesk_source` AS source JOIN `species` AS target ON target.`code` = source.`code`;

-- Classify
INSERT INTO `mergedesk_changes` (`code`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`code`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`code` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`code`
    FROM `mergedesk_source` AS source
    LEFT JOIN `species` AS target ON target.`code` = source.`code`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`code` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: key-collation
SELECT source.`mergedesk_row`, 0, source.`code`
    FROM `mergedesk_source` AS source
    JOIN `species` AS target ON target.`code` = source.`code`
    WHERE source.`mergedesk_state` < 4 AND CASE WHEN NOT (target.`code` <=> CAST(source.`code` AS BINARY)) THEN CASE WHEN (REGEXP_REPLACE(REPLACE(CONVERT(target.`code` USING utf8mb4), _utf8mb4 X'C39F', 'ss'), '(\\P{Mn})\\p{Mn}+', '\\1') COLLATE utf8mb4_general_ci <> REGEXP_REPLACE(REPLACE(CONVERT(source.`code` USING utf8mb4), _utf8mb4 X'C39F', 'ss'), '(\\P{Mn})\\p{Mn}+', '\\1') COLLATE utf8mb4_general_ci
    OR REPLACE(CONVERT(target.`code` USING utf8mb4), _utf8mb4 X'C39F', 'ss') COLLATE utf8mb4_unicode_520_ci <> REPLACE(CONVERT(source.`code` USING utf8mb4), _utf8mb4 X'C39F', 'ss') COLLATE utf8mb4_unicode_520_ci) THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`code` IS NOT NULL
    GROUP BY source.`code` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`code` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`code` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`code` AS `k4`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`code` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`code`, target.`name`, source.`code`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `species` AS target ON target.`code` = source.`code`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`code` IS NULL THEN 0 END, source.`code`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`code` IS NULL THEN 1 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`code` IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `species` AS target FORCE INDEX (PRIMARY) ON target.`code` = source.`code`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `species` AS target FORCE INDEX (PRIMARY) ON target.`code` = source.`code`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`code`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`code`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `species` AS target FORCE INDEX (PRIMARY)
    ON target.`code` = source.`code`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `species` (`code`, `name`)
SELECT
    source.`code`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` varchar(40) COLLATE utf8mb4_general_ci NULL,
    `old_2` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`code`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `species` AS target FORCE INDEX (PRIMARY) ON target.`code` = source.`code`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`code`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `species` AS target ON target.`code` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`code`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `species` AS target ON target.`code` = source.`code`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Count

-- ==== timestamp key ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `taken` datetime(6) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `taken` datetime(6) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` datetime(6) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk reading', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`taken`, target.`name` FROM `reading` AS target
FOR UPDATE;
SELECT target.`taken` FROM `mergedesk_source` AS source JOIN `reading` AS target ON target.`taken` = source.`taken`;

-- Classify
INSERT INTO `mergedesk_changes` (`taken`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`taken`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`taken` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`taken`
    FROM `mergedesk_source` AS source
    LEFT JOIN `reading` AS target ON target.`taken` = source.`taken`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`taken` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`taken` IS NOT NULL
    GROUP BY source.`taken` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`taken` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`taken` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`taken` AS `k4`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`taken` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`taken`, target.`name`, source.`taken`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `reading` AS target ON target.`taken` = source.`taken`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`taken` IS NULL THEN 0 END, source.`taken`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`taken` IS NULL THEN 1 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`taken` IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `reading` AS target FORCE INDEX (PRIMARY) ON target.`taken` = source.`taken`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `reading` AS target FORCE INDEX (PRIMARY) ON target.`taken` = source.`taken`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`taken`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`taken`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `reading` AS target FORCE INDEX (PRIMARY)
    ON target.`taken` = source.`taken`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `reading` (`taken`, `name`)
SELECT
    source.`taken`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` datetime(6) NULL,
    `old_2` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`taken`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `reading` AS target FORCE INDEX (PRIMARY) ON target.`taken` = source.`taken`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`taken`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `reading` AS target ON target.`taken` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`taken`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `reading` AS target ON target.`taken` = source.`taken`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Count

-- ==== range key ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `low` decimal(65,30) NULL,
    `high` decimal(65,30) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `low` decimal(65,30) NULL,
    `high` decimal(65,30) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`low`, `high`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Classify
INSERT INTO `mergedesk_changes` (`low`, `high`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`low`, source.`high`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'pass' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` BETWEEN source.`low` AND source.`high`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'pass' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5)
    GROUP BY source.`low`, source.`high` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM CAST(found.`k4` AS decimal(65,30)))), TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM CAST(found.`k5` AS decimal(65,30))))
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`low`, source.`high` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`low`, source.`high` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`low` AS `k4`, source.`high` AS `k5`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5)) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Reject: multiple-matches
SELECT SQL_BIG_RESULT source.`mergedesk_row`, 0, COUNT(*), TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM CAST(source.`k1` AS decimal(65,30)))), TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM CAST(source.`k2` AS decimal(65,30))))
    FROM (SELECT source.`mergedesk_row`, source.`low` AS `k1`, source.`high` AS `k2`
    FROM `mergedesk_source` AS source
    JOIN `plant` AS target ON target.`id` BETWEEN source.`low` AND source.`high`
    WHERE source.`mergedesk_state` < 4) AS source
    GROUP BY source.`mergedesk_row`, source.`k1`, source.`k2` HAVING COUNT(*) > 1;

-- Reject: duplicate-key
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM CAST(found.`k4` AS decimal(65,30)))), TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM CAST(found.`k5` AS decimal(65,30))))
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY target.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY target.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`low` AS `k4`, source.`high` AS `k5`
    FROM `mergedesk_source` AS source
    JOIN `plant` AS target ON target.`id` BETWEEN source.`low` AND source.`high`
    WHERE source.`mergedesk_state` < 4 AND NOT EXISTS (SELECT 1
    FROM `mergedesk_rejected` AS rejected
    WHERE rejected.`mergedesk_row` = source.`mergedesk_row`)) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, target.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `plant` AS target ON target.`id` BETWEEN source.`low` AND source.`high`
FOR UPDATE;

-- Lock the rows to update
SELECT source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` BETWEEN source.`low` AND source.`high`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`low`, `high`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`low`, source.`high`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `plant` AS target
JOIN `mergedesk_changes` AS source
    ON target.`id` BETWEEN source.`low` AND source.`high`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` BETWEEN source.`low` AND source.`high`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `plant` AS target ON target.`id` = source.`old_1`;

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Keep writes; Count; Create `mergedesk_undo`

-- ==== delete ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_missing`
CREATE TEMPORARY TABLE `mergedesk_missing` (
    `mergedesk_row` bigint NOT NULL,
    `missing_id` int(11) NULL,
    `missing_name` varchar(40) NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`missing_id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_unseen`
CREATE TEMPORARY TABLE `mergedesk_unseen` (
    `missing_id` int(11) NULL,
    `mergedesk_row` bigint NOT NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `plant` AS target
    WHERE (target.`id` < 100) AND NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`missing_id`, source.`missing_name`
    FROM `mergedesk_missing` AS source ORDER BY source.`mergedesk_row` DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `plant` AS target
    WHERE (target.`id` < 100));
SELECT COUNT(*) FROM `plant` AS target WHERE (target.`id` < 100);

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN (target.`id` < 100) AND CASE WHEN (NOT (target.`id` <=> source.`missing_id`)
    OR NOT (target.`name` <=> CAST(source.`missing_name` AS BINARY))) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT source.`missing_id`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `plant` AS target WHERE (target.`id` < 100)) LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `mergedesk_unseen` AS candidate
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = candidate.`missing_id`
    WHERE (target.`id` < 100) AND NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Write ('delete')
DELETE target
FROM `mergedesk_missing` AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`missing_id`
WHERE (target.`id` < 100);

-- Explain a short count
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target ON target.`id` = source.`missing_id`
    WHERE (source.`mergedesk_row` > 0
    OR (target.`id` < 100));

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id`
    WHERE (target.`id` < 100)
FOR UPDATE;

-- As in an earlier job: Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Write ('update'); Write ('insert'); Create `mergedesk_undo`; Record the undo, after the writes

-- ==== soft delete ====

-- Lock
SELECT GET_LOCK('mergedesk retired', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name` FROM `retired` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `retired` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `retired` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `retired` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `retired` AS target
    WHERE (NOT (target.`gone` <=> 1)) AND NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Abort: precision-loss
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source, `retired` AS target
    WHERE target.`id` = source.`missing_id` AND (CASE WHEN 1 = 1 THEN 1 ELSE NULL END <> round(CASE WHEN 1 = 1 THEN 1 ELSE NULL END, 0) OR CASE WHEN 1 = 1 THEN 1 ELSE NULL END NOT BETWEEN -2147483648 AND 2147483647);

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `retired` AS target
    WHERE (NOT (target.`gone` <=> 1)));
SELECT COUNT(*) FROM `retired` AS target WHERE (NOT (target.`gone` <=> 1));

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN (NOT (target.`gone` <=> 1)) AND CASE WHEN (NOT (target.`id` <=> source.`missing_id`)
    OR NOT (target.`name` <=> CAST(source.`missing_name` AS BINARY))) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM `mergedesk_missing` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT source.`missing_id`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `retired` AS target WHERE (NOT (target.`gone` <=> 1))) LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `mergedesk_unseen` AS candidate
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = candidate.`missing_id`
    WHERE (NOT (target.`gone` <=> 1)) AND NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Write ('delete')
UPDATE `mergedesk_missing` AS source
STRAIGHT_JOIN `retired` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`missing_id`
SET
    target.`gone` = 1;

-- Explain a short count
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    JOIN `retired` AS target ON target.`id` = source.`missing_id`
    WHERE (NOT (target.`gone` <=> 1));

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `retired` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `retired` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` varchar(40) NULL,
    `old_3` int(11) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`, `old_3`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`, target.`gone`
    FROM `mergedesk_changes` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`, `old_3`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`, target.`gone`
    FROM `mergedesk_missing` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id`
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, target.`gone`, source.`old_1`, source.`old_2`, source.`old_3`
    FROM `mergedesk_undo` AS source
    JOIN `retired` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`, target.`gone`
    FROM `mergedesk_changes` AS source
    JOIN `retired` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Create `mergedesk_unseen`; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== filters ====

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN CASE WHEN (source.`id` > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN CASE WHEN (target.`name` <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN CASE WHEN (source.`id` > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN CASE WHEN (target.`name` <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND (target.`name` <> 'fixed')
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `plant` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
    AND (source.`id` > 0)
ORDER BY source.`mergedesk_row`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND (target.`name` <> 'fixed') AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Sieve; Reject: duplicate-key; Record; Keep writes; Reject: not-null; Lock the new keys; Compare again; Count; Create `mergedesk_undo`; Record the undo, after the writes

-- ==== expression and constant ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `name` longtext NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` longtext NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    `mergedesk_new_2` longtext NULL,
    `mergedesk_new_3` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`, `mergedesk_new_2`, `mergedesk_new_3`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN (NOT (target.`name` <=> CAST(UPPER(source.`name`) AS BINARY))
    OR NOT (target.`gone` <=> 0)) THEN 'update' ELSE 'same' END END, target.`id`,
    CASE WHEN 1 = 0 THEN NULL WHEN target.`id` IS NULL THEN UPPER(source.`name`) ELSE UPPER(source.`name`) END,
    CASE WHEN 1 = 0 THEN NULL WHEN target.`id` IS NULL THEN 0 ELSE 0 END
    FROM `mergedesk_source` AS source
    LEFT JOIN `retired` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN (NOT (target.`name` <=> CAST(UPPER(source.`name`) AS BINARY))
    OR NOT (target.`gone` <=> 0)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, target.`gone`, source.`id`, source.`mergedesk_new_2`, source.`mergedesk_new_3`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `retired` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 0 WHEN 1 = 1 AND (char_length(source.`mergedesk_new_2`) > 40) THEN 1 END, source.`id`, source.`mergedesk_new_2`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 1 ELSE 0 END + CASE WHEN 1 = 1 AND (char_length(source.`mergedesk_new_2`) > 40) THEN 2 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 0 WHEN 1 = 1 AND (char_length(source.`mergedesk_new_2`) > 40) THEN 1 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `retired` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = UPPER(source.`name`),
    target.`gone` = 0
WHERE source.`mergedesk_action` = 'update'
    AND (NOT (target.`name` <=> CAST(UPPER(source.`name`) AS BINARY))
    OR NOT (target.`gone` <=> 0));

-- Write ('insert')
INSERT INTO `retired` (`id`, `name`, `gone`)
SELECT
    source.`id`,
    UPPER(source.`name`),
    0
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`, `old_3`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`, target.`gone`
    FROM `mergedesk_changes` AS source
    JOIN `retired` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND (NOT (target.`name` <=> CAST(UPPER(source.`name`) AS BINARY))
    OR NOT (target.`gone` <=> 0))
FOR UPDATE;

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Reject: duplicate-key; Lock the new keys; Compare again; Count; Create `mergedesk_undo`; Record the undo, after the writes

-- ==== keep on NULL, expected value ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `was` varchar(40) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `was` varchar(40) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    `mergedesk_new_2` varchar(40) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `was`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`, `mergedesk_new_2`)
SELECT source.`id`, source.`was`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source.`name` IS NULL) AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))) THEN CASE WHEN (NOT (target.`name` <=> CAST(source.`was` AS BINARY))) THEN 'conflict' ELSE 'update' END ELSE 'same' END END, target.`id`,
    CASE WHEN 1 = 0 THEN NULL WHEN target.`id` IS NULL THEN source.`name` ELSE CASE WHEN source.`name` IS NULL THEN target.`name` ELSE source.`name` END END
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source.`name` IS NULL) AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))) THEN CASE WHEN (NOT (target.`name` <=> CAST(source.`was` AS BINARY))) THEN 'conflict' ELSE 'update' END ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`mergedesk_new_2`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Reject: conflict
SELECT source.`mergedesk_row`, 0,
    CASE WHEN (NOT (target.`name` <=> CAST(source.`was` AS BINARY))) THEN 1 ELSE 0 END, source.`id`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'conflict';

-- Reject: conflict
SELECT source.`mergedesk_row`, 0, source.`id`
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_action` = 'conflict';

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `was`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`was`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = CASE WHEN source.`name` IS NULL THEN target.`name` ELSE source.`name` END
WHERE source.`mergedesk_action` = 'update'
    AND (NOT (source.`name` IS NULL) AND NOT (target.`name` <=> CAST(source.`name` AS BINARY)));

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND (NOT (source.`name` IS NULL) AND NOT (target.`name` <=> CAST(source.`name` AS BINARY)))
FOR UPDATE;

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Reject: duplicate-key; Keep writes; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Write ('insert'); Create `mergedesk_undo`; Record the undo, after the writes

-- ==== identity ====

-- Lock
SELECT GET_LOCK('mergedesk numbered', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name` FROM `numbered` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `numbered` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN CASE WHEN source.`id` IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `numbered` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN CASE WHEN source.`id` IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `numbered` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `numbered` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `numbered` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `numbered` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
SET @mergedesk_own_modes = @@sql_mode, sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO');
INSERT INTO `numbered` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;
SET sql_mode = @mergedesk_own_modes;
SET @mergedesk_used = (
   
    SELECT next_not_cached_value + FLOOR((CAST(LEAST(GREATEST(IF(increment < 0, (SELECT MIN(`id`)
    FROM `numbered`), (SELECT MAX(`id`)
    FROM `numbered`)), minimum_value), maximum_value) AS DECIMAL(30))
        - next_not_cached_value) * 1.00000000000000000000 / IF(increment = 0, 1, increment)) * IF(increment = 0, 1, increment)
    FROM id_sequence);
EXECUTE IMMEDIATE IF(@mergedesk_used IS NULL, 'DO 0', CONCAT('DO SETVAL(id_sequence, ', @mergedesk_used, ')'));

-- Write ('generate')
INSERT INTO `numbered` (`name`)
SELECT
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'generate'
ORDER BY source.`mergedesk_row`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `numbered` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `numbered` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `numbered` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- Return new rows' numbers for the undo
INSERT INTO `numbered` (`name`)
SELECT
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'generate'
ORDER BY source.`mergedesk_row`
RETURNING `id`;
SELECT 0, target.`id`, target.`name`
    FROM `mergedesk_numbers` AS source
    JOIN `numbered` AS target ON target.`id` = source.`mergedesk_row`;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Compare again; Count; Create `mergedesk_undo`

-- ==== operation flags ====

-- Combine rows
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`id` IS NOT NULL
    GROUP BY source.`id` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`, found.`k5`, found.`k6`, found.`k7`
    FROM (SELECT source.`mergedesk_row` AS `n0`, DENSE_RANK() OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` DESC) AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`id` AS `k4`, source.`name` AS `k5`, source.`mergedesk_row` AS `k6`, source.`mergedesk_state` AS `k7`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`id` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL ORDER BY 3, 2 DESC;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, CASE WHEN (target.`id` IS NULL
    OR source.`mergedesk_state` = -1) THEN CASE WHEN source.`mergedesk_state` = -2 THEN 'pass' ELSE CASE WHEN source.`mergedesk_state` <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source.`mergedesk_state` = 1 THEN 'exists' ELSE CASE WHEN (source.`mergedesk_state` = 3
    OR source.`mergedesk_state` = -2) THEN 'delete' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN (target.`id` IS NULL
    OR source.`mergedesk_state` = -1) THEN CASE WHEN source.`mergedesk_state` = -2 THEN 'pass' ELSE CASE WHEN source.`mergedesk_state` <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source.`mergedesk_state` = 1 THEN 'exists' ELSE CASE WHEN (source.`mergedesk_state` = 3
    OR source.`mergedesk_state` = -2) THEN 'delete' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: row-exists
SELECT source.`mergedesk_row`, 0, source.`id`
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_action` = 'exists';

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'delete'
FOR UPDATE;

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Write ('delete')
DELETE target
FROM `mergedesk_missing` AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`missing_id`;

-- Explain a short count
SELECT COUNT(*) FROM `mergedesk_missing` AS source JOIN `plant` AS target ON target.`id` = source.`missing_id`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id`
FOR UPDATE;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Lock; Load; Record; Keep writes; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update'); Write ('insert'); Create `mergedesk_undo`; Record the undo, after the writes

-- ==== last duplicate wins ====

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`id` IS NOT NULL
    GROUP BY source.`id` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`
    FROM (SELECT source.`mergedesk_row` AS `n0`,
    CASE WHEN DENSE_RANK() OVER (PARTITION BY source.`id` ORDER BY CASE WHEN source.`name` IS NULL THEN 0 ELSE 1 END DESC, source.`name` DESC, source.`mergedesk_row` DESC) > 1 THEN 0 END AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`id` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`id` AS `k4`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`id` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Classify; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update'); Write ('insert'); Create `mergedesk_undo`; Record the undo, before the writes; Record the undo, after the writes

-- ==== multiple matches ====

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_copy` bigint NULL,
    `mergedesk_key_1` int(11) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk heap', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name` FROM `heap` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `heap` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_copy`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, ROW_NUMBER() OVER (PARTITION BY source.`mergedesk_row` ORDER BY CASE WHEN CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END = 'skip' THEN 1 ELSE 0 END), target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN (SELECT source.`mergedesk_row` AS `mergedesk_finder`, target.`id`, target.`name`
    FROM `mergedesk_source` AS source
    JOIN `heap` AS target ON target.`id` = source.`id` LIMIT 18446744073709551615
FOR UPDATE) AS target ON target.`mergedesk_finder` = source.`mergedesk_row`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN (SELECT source.`mergedesk_row` AS `mergedesk_finder`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_copy` = 1 LIMIT 18446744073709551615
FOR UPDATE) AS target ON target.`mergedesk_finder` = source.`mergedesk_row` WHERE source.`mergedesk_copy` = 1
FOR UPDATE;

-- Lock the rows to update
SELECT source.`mergedesk_row`, 1
    FROM (SELECT chosen.*
    FROM `mergedesk_changes` AS chosen
    WHERE chosen.`mergedesk_copy` = 1) AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT source.`mergedesk_row`, 1
    FROM (SELECT chosen.*
    FROM `mergedesk_changes` AS chosen
    WHERE chosen.`mergedesk_copy` = 1) AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Count
SELECT source.`mergedesk_action`, SUM(CASE WHEN source.`mergedesk_copy` = 1 THEN 1 ELSE 0 END), COUNT(*)
    FROM `mergedesk_changes` AS source
    GROUP BY source.`mergedesk_action`;

-- Write ('update')
UPDATE `heap` AS target
JOIN (SELECT chosen.* FROM `mergedesk_changes` AS chosen WHERE chosen.`mergedesk_copy` = 1) AS source
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `heap` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM (SELECT chosen.* FROM `mergedesk_changes` AS chosen WHERE chosen.`mergedesk_copy` = 1) AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Reject: not-null; Compare again

-- ==== no index on the key ====

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN (SELECT source.`mergedesk_row` AS `mergedesk_finder`, target.`id`, target.`name`
    FROM `mergedesk_source` AS source
    JOIN `heap` AS target ON target.`id` = source.`id` LIMIT 18446744073709551615
FOR UPDATE) AS target ON target.`mergedesk_finder` = source.`mergedesk_row`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: multiple-matches
SELECT SQL_BIG_RESULT source.`mergedesk_row`, 0, COUNT(*), source.`k1`
    FROM (SELECT source.`mergedesk_row`, source.`id` AS `k1`
    FROM `mergedesk_source` AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_state` < 4) AS source
    GROUP BY source.`mergedesk_row`, source.`k1` HAVING COUNT(*) > 1;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN (SELECT source.`mergedesk_row` AS `mergedesk_finder`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `heap` AS target ON target.`id` = source.`id` LIMIT 18446744073709551615
FOR UPDATE) AS target ON target.`mergedesk_finder` = source.`mergedesk_row`
FOR UPDATE;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `heap` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `heap` AS target);
SELECT COUNT(*) FROM `heap` AS target;

-- Lock the rows to update
SELECT source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the rows to delete
SELECT source.`mergedesk_row`, 1
    FROM (SELECT SQL_BIG_RESULT chosen.`missing_id`, MAX(chosen.`mergedesk_row`) AS `mergedesk_row`
    FROM `mergedesk_missing` AS chosen
    GROUP BY chosen.`missing_id`) AS source
    JOIN `heap` AS target ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Lock the new keys
SELECT source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT source.`missing_id`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `heap` AS target) LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM (SELECT DISTINCT `missing_id`
    FROM `mergedesk_unseen`) AS candidate
    JOIN `heap` AS target ON target.`id` = candidate.`missing_id`
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Write ('delete')
DELETE target
FROM `heap` AS target
JOIN (SELECT SQL_BIG_RESULT chosen.`missing_id`, MAX(chosen.`mergedesk_row`) AS `mergedesk_row`
    FROM `mergedesk_missing` AS chosen
    GROUP BY chosen.`missing_id`) AS source
    ON target.`id` = source.`missing_id`;

-- Explain a short count
SELECT COUNT(*) FROM `mergedesk_missing` AS source JOIN `heap` AS target ON target.`id` = source.`missing_id`;

-- Write ('update')
UPDATE `heap` AS target
JOIN `mergedesk_changes` AS source
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `heap` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`old_1`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM (SELECT SQL_BIG_RESULT chosen.`missing_id`, MAX(chosen.`mergedesk_row`) AS `mergedesk_row`
    FROM `mergedesk_missing` AS chosen
    GROUP BY chosen.`missing_id`) AS source
    JOIN `heap` AS target ON target.`id` = source.`missing_id`
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `heap` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `heap` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Create `mergedesk_unseen`; Lock; Load; Sieve; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== no index on a long key ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `title` varchar(1000) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`title`(233))
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `title` varchar(1000) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` varchar(1000) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`title`(233))
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_missing`
CREATE TEMPORARY TABLE `mergedesk_missing` (
    `mergedesk_row` bigint NOT NULL,
    `missing_title` varchar(1000) NULL,
    `missing_name` varchar(40) NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`missing_title`(233))
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_unseen`
CREATE TEMPORARY TABLE `mergedesk_unseen` (
    `missing_title` varchar(1000) NULL,
    `mergedesk_row` bigint NOT NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`missing_title`(233))
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk note', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`title`, target.`name` FROM `note` AS target
FOR UPDATE;
SELECT target.`title` FROM `mergedesk_source` AS source JOIN `note` AS target ON target.`title` = source.`title`;

-- Classify
INSERT INTO `mergedesk_changes` (`title`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`title`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`title`
    FROM `mergedesk_source` AS source
    LEFT JOIN (SELECT source.`mergedesk_row` AS `mergedesk_finder`, target.`title`, target.`name`
    FROM `mergedesk_source` AS source
    JOIN `note` AS target ON target.`title` = source.`title` LIMIT 18446744073709551615
FOR UPDATE) AS target ON target.`mergedesk_finder` = source.`mergedesk_row`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`mergedesk_finder` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Reject: duplicate-key
(SELECT SQL_BIG_RESULT COUNT(*) AS `n`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`title` IS NOT NULL
    GROUP BY source.`title` HAVING COUNT(*) > 1) LIMIT 1;
SELECT found.`n0`, found.`n1`, found.`n2`, found.`n3`, found.`k4`
    FROM (SELECT source.`mergedesk_row` AS `n0`, 0 AS `n1`, FIRST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`title` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n2`, LAST_VALUE(source.`mergedesk_row`) OVER (PARTITION BY source.`title` ORDER BY source.`mergedesk_row` ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS `n3`, source.`title` AS `k4`
    FROM `mergedesk_source` AS source
    WHERE NOT (source.`mergedesk_state` = 5) AND source.`title` IS NOT NULL) AS found
    WHERE found.`n2` < found.`n3` AND found.`n1` IS NOT NULL;

-- Reject: multiple-matches
SELECT SQL_BIG_RESULT source.`mergedesk_row`, 0, COUNT(*), source.`k1`
    FROM (SELECT source.`mergedesk_row`, source.`title` AS `k1`
    FROM `mergedesk_source` AS source
    JOIN `note` AS target ON target.`title` = source.`title`
    WHERE source.`mergedesk_state` < 4) AS source
    GROUP BY source.`mergedesk_row`, source.`k1` HAVING COUNT(*) > 1;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`title`, target.`name`, source.`title`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN (SELECT source.`mergedesk_row` AS `mergedesk_finder`, target.`title`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `note` AS target ON target.`title` = source.`title` LIMIT 18446744073709551615
FOR UPDATE) AS target ON target.`mergedesk_finder` = source.`mergedesk_row`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`title` IS NULL THEN 0 END, source.`title`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`title` IS NULL THEN 1 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`title` IS NULL THEN 0 END IS NOT NULL;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_title`, `missing_name`)
SELECT -1 * CAST(row_number() OVER () AS SIGNED), target.`title`, target.`name`
    FROM `note` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`title` = source.`title`)
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`missing_title`, source.`missing_name`
    FROM `mergedesk_missing` AS source ORDER BY source.`mergedesk_row` DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `note` AS target);
SELECT COUNT(*) FROM `note` AS target;

-- Lock the rows to update
SELECT source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `note` AS target ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the rows to delete
SELECT source.`mergedesk_row`, 1
    FROM `mergedesk_missing` AS source
    JOIN `note` AS target ON target.`title` = source.`missing_title` AND source.`mergedesk_row` IN (SELECT SQL_BIG_RESULT MAX(chosen.`mergedesk_row`)
    FROM `mergedesk_missing` AS chosen
    GROUP BY chosen.`missing_title`) ORDER BY source.`missing_title`
FOR UPDATE;

-- Lock the new keys
SELECT source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `note` AS target ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`title`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`title`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_title`, `mergedesk_row`)
SELECT source.`missing_title`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `note` AS target) LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_title`, `missing_name`)
SELECT -1 * CAST(row_number() OVER () AS SIGNED), target.`title`, target.`name`
    FROM `mergedesk_unseen` AS candidate
    JOIN `note` AS target ON target.`title` = candidate.`missing_title` AND candidate.`mergedesk_row` IN (SELECT SQL_BIG_RESULT MAX(chosen.`mergedesk_row`)
    FROM `mergedesk_unseen` AS chosen
    GROUP BY chosen.`missing_title`)
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`title` = source.`title`)
FOR UPDATE;

-- Write ('delete')
DELETE target
FROM `note` AS target
JOIN `mergedesk_missing` AS source
    ON target.`title` = source.`missing_title`
    AND source.`mergedesk_row` IN (SELECT SQL_BIG_RESULT MAX(chosen.`mergedesk_row`)
    FROM `mergedesk_missing` AS chosen
    GROUP BY chosen.`missing_title`);

-- Explain a short count
SELECT COUNT(*) FROM `mergedesk_missing` AS source JOIN `note` AS target ON target.`title` = source.`missing_title`;

-- Write ('update')
UPDATE `note` AS target
JOIN `mergedesk_changes` AS source
    ON target.`title` = source.`title`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `note` (`title`, `name`)
SELECT
    source.`title`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` varchar(1000) NULL,
    `old_2` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY,
    KEY (`old_1`(233))
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT source.`mergedesk_row`, target.`title`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `note` AS target ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
SELECT source.`mergedesk_row`, target.`title`, target.`name`
    FROM `mergedesk_missing` AS source
    JOIN `note` AS target ON target.`title` = source.`missing_title` AND source.`mergedesk_row` IN (SELECT SQL_BIG_RESULT MAX(chosen.`mergedesk_row`)
    FROM `mergedesk_missing` AS chosen
    GROUP BY chosen.`missing_title`)
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`title`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `note` AS target ON target.`title` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`title`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `note` AS target ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Count

-- ==== long primary key ====

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `title` varchar(1000) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` varchar(1000) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_unseen`
CREATE TEMPORARY TABLE `mergedesk_unseen` (
    `missing_title` varchar(1000) NULL,
    `mergedesk_row` bigint NOT NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk page', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`title`, target.`name` FROM `page` AS target
FOR UPDATE;
SELECT target.`title` FROM `mergedesk_source` AS source JOIN `page` AS target ON target.`title` = source.`title`;

-- Classify
INSERT INTO `mergedesk_changes` (`title`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`title`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`title` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`title`
    FROM `mergedesk_source` AS source
    LEFT JOIN `page` AS target ON target.`title` = source.`title`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`title` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`title`, target.`name`, source.`title`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `page` AS target ON target.`title` = source.`title`
FOR UPDATE;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_title`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`title`, target.`name`
    FROM `page` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`title` = source.`title`)
FOR UPDATE;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `page` AS target);
SELECT COUNT(*) FROM `page` AS target;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `page` AS target FORCE INDEX (PRIMARY) ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN CASE WHEN (NOT (target.`title` <=> CAST(source.`missing_title` AS BINARY))
    OR NOT (target.`name` <=> CAST(source.`missing_name` AS BINARY))) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM `mergedesk_missing` AS source
    JOIN `page` AS target FORCE INDEX (PRIMARY) ON target.`title` = source.`missing_title` ORDER BY source.`missing_title`
FOR UPDATE;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `page` AS target FORCE INDEX (PRIMARY) ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`title`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`title`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_title`, `mergedesk_row`)
SELECT source.`missing_title`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `page` AS target) LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_title`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`title`, target.`name`
    FROM `mergedesk_unseen` AS candidate
    JOIN `page` AS target FORCE INDEX (PRIMARY) ON target.`title` = candidate.`missing_title`
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`title` = source.`title`)
FOR UPDATE;

-- Write ('delete')
DELETE target
FROM `mergedesk_missing` AS source
STRAIGHT_JOIN `page` AS target FORCE INDEX (PRIMARY)
    ON target.`title` = source.`missing_title`;

-- Explain a short count
SELECT COUNT(*) FROM `mergedesk_missing` AS source JOIN `page` AS target ON target.`title` = source.`missing_title`;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `page` AS target FORCE INDEX (PRIMARY)
    ON target.`title` = source.`title`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `page` (`title`, `name`)
SELECT
    source.`title`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` varchar(1000) NULL,
    `old_2` varchar(40) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`title`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `page` AS target FORCE INDEX (PRIMARY) ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`title`, target.`name`
    FROM `mergedesk_missing` AS source
    JOIN `page` AS target FORCE INDEX (PRIMARY) ON target.`title` = source.`missing_title`
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`title`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `page` AS target ON target.`title` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`title`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `page` AS target ON target.`title` = source.`title`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== unique index ====

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk labelled', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name` FROM `labelled` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `labelled` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `labelled` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `labelled` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `labelled` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `labelled` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT `labelled`.*, `name` AS `mergedesk_part_1`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `labelled`
    WHERE (`name`) IS NOT NULL) AS incoming
    JOIN (SELECT `id`, `name` AS `mergedesk_part_1`
    FROM `labelled`) AS target ON target.`mergedesk_part_1` = incoming.`mergedesk_part_1`
    WHERE CASE WHEN target.`id` = incoming.`mergedesk_key_1` AND incoming.`mergedesk_action` = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming.`mergedesk_row`, 0, incoming.`name`
    FROM (SELECT `labelled`.*, `name` AS `mergedesk_part_1`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `labelled`
    WHERE (`name`) IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT `id`, `name` AS `mergedesk_part_1`
    FROM `labelled`) AS target
    WHERE target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_changes` AS source
    WHERE target.`id` = source.`id` AND source.`mergedesk_action` = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT SQL_BIG_RESULT 1 AS `n`
    FROM (SELECT `labelled`.*, `name` AS `mergedesk_part_1`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `labelled`
    WHERE (`name`) IS NOT NULL) AS incoming
    GROUP BY incoming.`mergedesk_part_1` HAVING COUNT(*) > 1) AS repeated;
SELECT incoming.`mergedesk_row`, 0, incoming.`name`
    FROM (SELECT `labelled`.*, COUNT(*) OVER (PARTITION BY `name`) AS `mergedesk_copy`, `name` AS `mergedesk_part_1`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `labelled`
    WHERE (`name`) IS NOT NULL) AS incoming
    WHERE incoming.`mergedesk_copy` > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT `id`, `name` AS `mergedesk_part_1`
    FROM `labelled`) AS target
    WHERE target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND target.`id` = incoming.`mergedesk_key_1` AND incoming.`mergedesk_action` = 'update');

-- Reject swaps
SELECT incoming.`mergedesk_row`, source.`mergedesk_row`, incoming.`name`
    FROM (SELECT `labelled`.*, `name` AS `mergedesk_part_1`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `labelled`
    WHERE (`name`) IS NOT NULL) AS incoming, (SELECT `id`, `name` AS `mergedesk_part_1`
    FROM `labelled`) AS target, `mergedesk_changes` AS source
    WHERE target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND target.`id` = source.`id` AND incoming.`mergedesk_action` = 'update' AND source.`mergedesk_action` = 'update' AND source.`mergedesk_row` <> incoming.`mergedesk_row`;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `labelled` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `labelled` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `labelled` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `labelled` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `labelled` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count; Create `mergedesk_undo`

-- ==== unique index on long text ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `name` varchar(1000) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` varchar(1000) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk titled', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name` FROM `titled` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `titled` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `titled` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `titled` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `titled` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `titled` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT `titled`.*, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `titled`
    WHERE (`name`) IS NOT NULL LIMIT 18446744073709551615) AS incoming
    JOIN (SELECT `id`, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM `titled`) AS target ON target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND target.`mergedesk_part_2` = incoming.`mergedesk_part_2`
    WHERE CASE WHEN target.`id` = incoming.`mergedesk_key_1` AND incoming.`mergedesk_action` = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming.`mergedesk_row`, 0, incoming.`name`
    FROM (SELECT `titled`.*, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `titled`
    WHERE (`name`) IS NOT NULL LIMIT 18446744073709551615) AS incoming, (SELECT `id`, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM `titled`) AS target
    WHERE target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND target.`mergedesk_part_2` = incoming.`mergedesk_part_2` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_changes` AS source
    WHERE target.`id` = source.`id` AND source.`mergedesk_action` = 'update');

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT SQL_BIG_RESULT 1 AS `n`
    FROM (SELECT `titled`.*, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `titled`
    WHERE (`name`) IS NOT NULL LIMIT 18446744073709551615) AS incoming
    GROUP BY incoming.`mergedesk_part_1` HAVING COUNT(*) > 1) AS repeated;
SELECT incoming.`mergedesk_row`, 0, incoming.`name`
    FROM (SELECT `titled`.*, COUNT(*) OVER (PARTITION BY `name`) AS `mergedesk_copy`, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `titled`
    WHERE (`name`) IS NOT NULL LIMIT 18446744073709551615) AS incoming
    WHERE incoming.`mergedesk_copy` > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT `id`, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM `titled`) AS target
    WHERE target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND target.`mergedesk_part_2` = incoming.`mergedesk_part_2` AND target.`id` = incoming.`mergedesk_key_1` AND incoming.`mergedesk_action` = 'update');

-- Reject swaps
SELECT incoming.`mergedesk_row`, source.`mergedesk_row`, incoming.`name`
    FROM (SELECT `titled`.*, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`name` AS `name`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `titled`
    WHERE (`name`) IS NOT NULL LIMIT 18446744073709551615) AS incoming, (SELECT `id`, `name` AS `mergedesk_part_1`, left(`name`, 100) AS `mergedesk_part_2`
    FROM `titled`) AS target, `mergedesk_changes` AS source
    WHERE target.`mergedesk_part_1` = incoming.`mergedesk_part_1` AND target.`mergedesk_part_2` = incoming.`mergedesk_part_2` AND target.`id` = source.`id` AND incoming.`mergedesk_action` = 'update' AND source.`mergedesk_action` = 'update' AND source.`mergedesk_row` <> incoming.`mergedesk_row`;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `titled` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `titled` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` varchar(1000) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `titled` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `titled` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `titled` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count

-- ==== NOT NULL and CHECK ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `price` decimal(8,2) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `name` varchar(40) NULL,
    `price` decimal(8,2) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk priced', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name`, target.`price` FROM `priced` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `priced` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `price`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`price`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN (NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR NOT (target.`price` <=> source.`price`)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `priced` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN (NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR NOT (target.`price` <=> source.`price`)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, target.`price`, source.`id`, source.`name`, source.`price`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `priced` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 0 WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`name` IS NULL THEN 1 WHEN source.`mergedesk_action` = 'update' AND source.`name` IS NULL THEN 2 END, source.`id`, source.`name`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 1 ELSE 0 END + CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`name` IS NULL THEN 2 ELSE 0 END + CASE WHEN source.`mergedesk_action` = 'update' AND source.`name` IS NULL THEN 4 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`id` IS NULL THEN 0 WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`name` IS NULL THEN 1 WHEN source.`mergedesk_action` = 'update' AND source.`name` IS NULL THEN 2 END IS NOT NULL;

-- Reject: check-violation
SELECT `priced`.`mergedesk_row`,
    CASE WHEN 1 = 1 AND NOT (`price` > 0) THEN 0 END, `priced`.`price`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`price` AS `price`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS `priced`
    WHERE CASE WHEN 1 = 1 AND NOT (`price` > 0) THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`, CASE WHEN (NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR NOT (target.`price` <=> source.`price`)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `priced` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `priced` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `price`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`price`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `priced` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`,
    target.`price` = source.`price`
WHERE source.`mergedesk_action` = 'update'
    AND (NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR NOT (target.`price` <=> source.`price`));

-- Write ('insert')
INSERT INTO `priced` (`id`, `name`, `price`)
SELECT
    source.`id`,
    source.`name`,
    source.`price`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` varchar(40) NULL,
    `old_3` decimal(8,2) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`, `old_3`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`, target.`price`
    FROM `mergedesk_changes` AS source
    JOIN `priced` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND (NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR NOT (target.`price` <=> source.`price`))
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, target.`price`, source.`old_1`, source.`old_2`, source.`old_3`
    FROM `mergedesk_undo` AS source
    JOIN `priced` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`, target.`price`
    FROM `mergedesk_changes` AS source
    JOIN `priced` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Count

-- ==== foreign key to a parent ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `bed` int(11) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `bed` int(11) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk planting', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`bed` FROM `planting` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `planting` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `bed`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`bed`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`bed` <=> source.`bed`) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `planting` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`bed` <=> source.`bed`) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`bed`, source.`id`, source.`bed`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `planting` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`bed` <=> source.`bed`) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `planting` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `planting` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `bed`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`bed`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Reject: foreign-key-violation
SELECT incoming.`mergedesk_row`, 0, incoming.`bed`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`bed` AS `bed`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS incoming
    WHERE incoming.`bed` IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM `bed` AS target
    WHERE target.`id` = incoming.`bed`) AND NOT EXISTS (SELECT 1
    FROM `planting` AS target
    WHERE target.`id` = incoming.`mergedesk_key_1` AND target.`bed` = incoming.`bed` AND incoming.`mergedesk_action` = 'update');

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `planting` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`bed` = source.`bed`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`bed` <=> source.`bed`);

-- Write ('insert')
INSERT INTO `planting` (`id`, `bed`)
SELECT
    source.`id`,
    source.`bed`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` int(11) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`bed`
    FROM `mergedesk_changes` AS source
    JOIN `planting` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`bed` <=> source.`bed`)
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`bed`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `planting` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`bed`
    FROM `mergedesk_changes` AS source
    JOIN `planting` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== delete that would cascade ====

-- Lock
SELECT GET_LOCK('mergedesk bed', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`name` FROM `bed` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `bed` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `bed` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`id`, source.`name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `bed` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `bed` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `bed` AS target);
SELECT COUNT(*) FROM `bed` AS target;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`name` <=> CAST(source.`name` AS BINARY)) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `bed` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`, CASE WHEN CASE WHEN (NOT (target.`id` <=> source.`missing_id`)
    OR NOT (target.`name` <=> CAST(source.`missing_name` AS BINARY))) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM `mergedesk_missing` AS source
    JOIN `bed` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `bed` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT source.`missing_id`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `bed` AS target) LIMIT 100) AS scoped;

-- Abort: cascade
SELECT STRAIGHT_JOIN COUNT(*)
    FROM `mergedesk_missing` AS parent, `planting` AS target
    WHERE parent.`missing_id` = target.`bed`
FOR UPDATE;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `mergedesk_unseen` AS candidate
    JOIN `bed` AS target FORCE INDEX (PRIMARY) ON target.`id` = candidate.`missing_id`
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Write ('delete')
DELETE target
FROM `mergedesk_missing` AS source
STRAIGHT_JOIN `bed` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`missing_id`;

-- Explain a short count
SELECT COUNT(*) FROM `mergedesk_missing` AS source JOIN `bed` AS target ON target.`id` = source.`missing_id`;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `bed` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `bed` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `bed` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`name` AS BINARY))
FOR UPDATE;
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_missing` AS source
    JOIN `bed` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id`
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `bed` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `bed` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Create `mergedesk_unseen`; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create `mergedesk_undo`

-- ==== self reference ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `parent` int(11) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `parent` int(11) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_missing`
CREATE TEMPORARY TABLE `mergedesk_missing` (
    `mergedesk_row` bigint NOT NULL,
    `missing_id` int(11) NULL,
    `missing_parent` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`),
    KEY (`missing_id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk taxon', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`, target.`parent` FROM `taxon` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `taxon` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `parent`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`parent`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`parent` <=> source.`parent`) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `taxon` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`parent` <=> source.`parent`) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`parent`, source.`id`, source.`parent`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `taxon` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_parent`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`parent`
    FROM `taxon` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`missing_id`, source.`missing_parent`
    FROM `mergedesk_missing` AS source ORDER BY source.`mergedesk_row` DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `taxon` AS target);
SELECT COUNT(*) FROM `taxon` AS target;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`parent` <=> source.`parent`) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `taxon` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`, CASE WHEN CASE WHEN (NOT (target.`id` <=> source.`missing_id`)
    OR NOT (target.`parent` <=> source.`missing_parent`)) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM `mergedesk_missing` AS source
    JOIN `taxon` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `taxon` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `parent`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`parent`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT source.`missing_id`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `taxon` AS target) LIMIT 100) AS scoped;

-- Reject: foreign-key-violation
SELECT incoming.`mergedesk_row`, 0, incoming.`parent`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`parent` AS `parent`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS incoming
    LEFT JOIN (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`id` AS `id`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS parent_1 ON parent_1.`id` = incoming.`parent`
    WHERE incoming.`parent` IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM `taxon` AS target
    WHERE target.`id` = incoming.`parent` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_missing` AS gone
    WHERE target.`id` = gone.`missing_id`)) AND parent_1.`id` IS NULL AND NOT EXISTS (SELECT 1
    FROM `taxon` AS target
    WHERE target.`id` = incoming.`mergedesk_key_1` AND target.`parent` = incoming.`parent` AND incoming.`mergedesk_action` = 'update');
SELECT incoming.`mergedesk_row`, parent.`mergedesk_row`, incoming.`parent`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`parent` AS `parent`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS incoming
    JOIN (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`id` AS `id`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS parent ON parent.`id` = incoming.`parent`
    WHERE incoming.`parent` IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM `taxon` AS target
    WHERE target.`id` = incoming.`parent` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_missing` AS gone
    WHERE target.`id` = gone.`missing_id`)) AND NOT EXISTS (SELECT 1
    FROM `taxon` AS target
    WHERE target.`id` = incoming.`mergedesk_key_1` AND target.`parent` = incoming.`parent` AND incoming.`mergedesk_action` = 'update');

-- Reject: foreign-key-violation
SELECT parent.`mergedesk_row`, 0, parent.`missing_id`
    FROM `mergedesk_missing` AS parent
    WHERE EXISTS (SELECT 1
    FROM `taxon` AS target
    WHERE parent.`missing_id` = target.`parent` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_missing` AS gone
    WHERE target.`id` = gone.`missing_id`) AND NOT EXISTS (SELECT 1
    FROM `mergedesk_changes` AS source
    WHERE target.`id` = source.`id` AND source.`mergedesk_action` = 'update' AND NOT (target.`parent` <=> source.`parent`)));

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_parent`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`parent`
    FROM `mergedesk_unseen` AS candidate
    JOIN `taxon` AS target FORCE INDEX (PRIMARY) ON target.`id` = candidate.`missing_id`
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM `mergedesk_missing` AS parent, `taxon` AS target
    WHERE parent.`missing_id` = target.`parent` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_missing` AS gone
    WHERE target.`id` = gone.`missing_id`);

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM `mergedesk_missing` AS parent, `taxon` AS target
    WHERE parent.`missing_id` = target.`parent` AND NOT EXISTS (SELECT 1
    FROM `mergedesk_missing` AS gone
    WHERE target.`id` = gone.`missing_id`) AND NOT EXISTS (SELECT 1
    FROM `mergedesk_changes` AS source
    WHERE target.`id` = source.`id` AND source.`mergedesk_action` = 'update' AND NOT (target.`parent` <=> source.`parent`));

-- Order parents and children
SELECT child.`mergedesk_row`, parent.`mergedesk_row`
    FROM `mergedesk_missing` AS child, (SELECT *
    FROM `mergedesk_missing` AS parent LIMIT 18446744073709551615) AS parent
    WHERE parent.`missing_id` = child.`missing_parent`;

-- Write ('delete')
DELETE target
FROM `mergedesk_missing` AS source
STRAIGHT_JOIN `taxon` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`missing_id`;

-- Explain a short count
SELECT COUNT(*) FROM `mergedesk_missing` AS source JOIN `taxon` AS target ON target.`id` = source.`missing_id`;

-- Order parents and children
SELECT child.`mergedesk_row`, parent.`mergedesk_row`
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`parent` AS `parent`
    FROM `mergedesk_changes` AS source
    WHERE 1 = 1) AS child, (SELECT *
    FROM (SELECT source.`mergedesk_row`, source.`mergedesk_action`, source.`mergedesk_key_1`, source.`id` AS `id`
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_action` = 'insert') AS parent LIMIT 18446744073709551615) AS parent
    WHERE parent.`id` = child.`parent`;

-- Write ('insert')
INSERT INTO `taxon` (`id`, `parent`)
SELECT
    source.`id`,
    source.`parent`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `taxon` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`parent` = source.`parent`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`parent` <=> source.`parent`);

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`parent`
    FROM `mergedesk_changes` AS source
    JOIN `taxon` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`parent` <=> source.`parent`)
FOR UPDATE;
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`parent`
    FROM `mergedesk_missing` AS source
    JOIN `taxon` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id`
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`parent`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `taxon` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`parent`
    FROM `mergedesk_changes` AS source
    JOIN `taxon` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_unseen`; Load; Reject: duplicate-key; Reject: not-null; Count; Create `mergedesk_undo`

-- ==== source on the same server ====

-- Stage in the server
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`,
    CASE WHEN char_length(source.`name`) > 40 THEN NULL ELSE source.`name` END, CAST(row_number() OVER () AS SIGNED),
    CASE WHEN (source.`id` IS NULL
    OR char_length(source.`name`) > 40) THEN 4 ELSE 0 END
    FROM (SELECT source.`id` AS `id`, source.`name` AS `name`
    FROM (SELECT *
    FROM `delivery`) AS source) AS source;

-- Sieve in the server
SELECT COUNT(*), 1
    FROM (SELECT source.`id` AS `id`, source.`name` AS `name`
    FROM (SELECT *
    FROM `delivery`) AS source) AS source;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT target.`id`, CAST(row_number() OVER () AS SIGNED)
    FROM `plant` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM (SELECT source.`id` AS `id`, source.`name` AS `name`
    FROM (SELECT *
    FROM `delivery`) AS source) AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`,
    CASE WHEN char_length(source.`name`) > 40 THEN NULL ELSE source.`name` END, CAST(row_number() OVER () AS SIGNED),
    CASE WHEN (source.`id` IS NULL
    OR char_length(source.`name`) > 40) THEN 4 ELSE 0 END
    FROM (SELECT source.`id` AS `id`, source.`name` AS `name`
    FROM (SELECT *
    FROM `delivery`) AS source) AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE (target.`id` IS NULL
    OR NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR source.`id` IS NULL)
FOR UPDATE;
INSERT INTO `mergedesk_changes` (`id`, `name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`,
    CASE WHEN char_length(source.`name`) > 40 THEN NULL ELSE source.`name` END, CAST(row_number() OVER () AS SIGNED),
    CASE WHEN (source.`id` IS NULL
    OR char_length(source.`name`) > 40) THEN 'doubtful' ELSE CASE WHEN target.`id` IS NULL THEN 'insert' ELSE 'update' END END, target.`id`
    FROM (SELECT source.`id` AS `id`, source.`name` AS `name`
    FROM (SELECT *
    FROM `delivery`) AS source) AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`id`
    WHERE (target.`id` IS NULL
    OR NOT (target.`name` <=> CAST(source.`name` AS BINARY))
    OR source.`id` IS NULL)
FOR UPDATE;

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `plant` AS target
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- Abort: max-percent
SELECT COUNT(*)
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM `plant` AS target);
SELECT COUNT(*) FROM `plant` AS target;

-- Lock the rows to delete
SELECT STRAIGHT_JOIN source.`mergedesk_row`, CASE WHEN CASE WHEN (NOT (target.`id` <=> source.`missing_id`)
    OR NOT (target.`name` <=> CAST(source.`missing_name` AS BINARY))) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id` ORDER BY source.`missing_id`
FOR UPDATE;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);
DELETE FROM `mergedesk_unseen`;
INSERT INTO `mergedesk_unseen` (`missing_id`, `mergedesk_row`)
SELECT source.`missing_id`, source.`mergedesk_row`
    FROM `mergedesk_missing` AS source
    WHERE source.`mergedesk_row` IN (-7);
SELECT COUNT(*) FROM ((SELECT 1 AS `n` FROM `plant` AS target) LIMIT 100) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN -1 * CAST(row_number() OVER () AS SIGNED), target.`id`, target.`name`
    FROM `mergedesk_unseen` AS candidate
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = candidate.`missing_id`
    WHERE NOT EXISTS (SELECT 1
    FROM `mergedesk_source` AS source
    WHERE target.`id` = source.`id`)
FOR UPDATE;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Create `mergedesk_unseen`; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Count; Write ('delete'); Explain a short count; Write ('update'); Write ('insert'); Create `mergedesk_undo`; Record the undo, before the writes; Record the undo, after the writes

-- ==== commitSize ====

-- Write ('update')
UPDATE (SELECT chosen.* FROM `mergedesk_changes` AS chosen WHERE chosen.`mergedesk_row` BETWEEN 1 AND 1000) AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`name` = source.`name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`name` AS BINARY));

-- Write ('insert')
INSERT INTO `plant` (`id`, `name`)
SELECT
    source.`id`,
    source.`name`
FROM (SELECT chosen.* FROM `mergedesk_changes` AS chosen WHERE chosen.`mergedesk_row` BETWEEN 1 AND 1000) AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create `mergedesk_undo`; Record the undo, before the writes; Record the undo, after the writes

-- ==== template ====

-- Write ('update', 'insert', 'generate')
INSERT INTO `plant` (`id`, `name`)
    SELECT source.`id`, source.`name`
    FROM `mergedesk_changes` source
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_source`; Create `mergedesk_changes`; Create `mergedesk_rejected`; Create `mergedesk_stale`; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update')

-- ==== undo ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `1 id` int(11) NULL,
    `2 name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `1 id` int(11) NULL,
    `2 name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_expected`
CREATE TEMPORARY TABLE `mergedesk_expected` (
    `now 2 name` varchar(40) NULL,
    `mergedesk_row` bigint NOT NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Classify
INSERT INTO `mergedesk_changes` (`1 id`, `2 name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`1 id`, source.`2 name`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN CASE WHEN source.`mergedesk_state` = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source.`mergedesk_state` = 1 THEN CASE WHEN NOT (target.`name` <=> CAST(source.`2 name` AS BINARY)) THEN 'exists' ELSE 'same' END ELSE CASE WHEN source.`mergedesk_state` = 3 THEN CASE WHEN (NOT (target.`name` <=> CAST(expected.`now 2 name` AS BINARY))) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`2 name` AS BINARY)) THEN CASE WHEN (NOT (target.`name` <=> CAST(expected.`now 2 name` AS BINARY))) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`1 id`
    LEFT JOIN `mergedesk_expected` AS expected ON expected.`mergedesk_row` = source.`mergedesk_row`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN CASE WHEN source.`mergedesk_state` = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source.`mergedesk_state` = 1 THEN CASE WHEN NOT (target.`name` <=> CAST(source.`2 name` AS BINARY)) THEN 'exists' ELSE 'same' END ELSE CASE WHEN source.`mergedesk_state` = 3 THEN CASE WHEN (NOT (target.`name` <=> CAST(expected.`now 2 name` AS BINARY))) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN NOT (target.`name` <=> CAST(source.`2 name` AS BINARY)) THEN CASE WHEN (NOT (target.`name` <=> CAST(expected.`now 2 name` AS BINARY))) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Classify
SELECT MAX(CASE WHEN source.`mergedesk_state` = 1 THEN source.`mergedesk_row` ELSE 0 END)
    FROM `mergedesk_source` AS source
    WHERE (source.`mergedesk_state` = 1
    OR source.`mergedesk_row` IN (SELECT going.`mergedesk_row`
    FROM `mergedesk_changes` AS going
    WHERE going.`mergedesk_action` = 'delete'))
    GROUP BY source.`1 id` HAVING MIN(source.`mergedesk_state`) < MAX(source.`mergedesk_state`);
INSERT INTO `mergedesk_changes` (`1 id`, `2 name`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`1 id`, source.`2 name`, source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_state` = 1 THEN 'insert' ELSE 'absent' END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`1 id`
    LEFT JOIN `mergedesk_expected` AS expected ON expected.`mergedesk_row` = source.`mergedesk_row`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN source.`mergedesk_state` = 1 THEN 'insert' ELSE 'absent' END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`, target.`name`, source.`1 id`, source.`2 name`
    FROM `mergedesk_changes` AS source
    LEFT JOIN `plant` AS target ON target.`id` = source.`1 id`
FOR UPDATE;

-- Reject: conflict
SELECT source.`mergedesk_row`, 0,
    CASE WHEN (NOT (target.`name` <=> CAST(expected.`now 2 name` AS BINARY))) THEN 1 ELSE 0 END, source.`1 id`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` = source.`1 id`
    LEFT JOIN `mergedesk_expected` AS expected ON expected.`mergedesk_row` = source.`mergedesk_row`
    WHERE source.`mergedesk_action` = 'conflict';

-- Reject: conflict
SELECT source.`mergedesk_row`, 0, source.`1 id`
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_action` = 'conflict';

-- Reject: row-exists
SELECT source.`mergedesk_row`, 0, source.`1 id`
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_action` = 'exists';

-- Reject: row-not-found
SELECT source.`mergedesk_row`, 0, source.`1 id`
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_action` = 'absent';

-- Find deletes
INSERT INTO `mergedesk_missing` (`mergedesk_row`, `missing_id`, `missing_name`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`1 id`
    WHERE source.`mergedesk_action` = 'delete'
FOR UPDATE;

-- Reject: not-null
SELECT source.`mergedesk_row`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`1 id` IS NULL THEN 0 END, source.`1 id`,
    CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`1 id` IS NULL THEN 1 ELSE 0 END
    FROM `mergedesk_changes` AS source
    WHERE CASE WHEN source.`mergedesk_action` IN ('insert', 'generate') AND source.`1 id` IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`1 id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`1 id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`1 id`, `2 name`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`1 id`, source.`2 name`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `plant` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`1 id`
SET
    target.`name` = source.`2 name`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`name` <=> CAST(source.`2 name` AS BINARY));

-- Write ('insert')
INSERT INTO `plant` (`id`, `name`)
SELECT
    source.`1 id`,
    source.`2 name`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`1 id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`name` <=> CAST(source.`2 name` AS BINARY))
FOR UPDATE;
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_missing` AS source
    JOIN `plant` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`missing_id`
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`, target.`name`, source.`old_1`, source.`old_2`
    FROM `mergedesk_undo` AS source
    JOIN `plant` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`, target.`name`
    FROM `mergedesk_changes` AS source
    JOIN `plant` AS target ON target.`id` = source.`1 id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Create `mergedesk_missing`; Lock; Load; Keep writes; Record; Lock the rows to delete; Count; Write ('delete'); Explain a short count; Create `mergedesk_undo`

-- ==== zoned column ====

-- Create `mergedesk_source`
CREATE TEMPORARY TABLE `mergedesk_source` (
    `id` int(11) NULL,
    `due` timestamp(6) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_state` bigint NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Create `mergedesk_changes`
CREATE TEMPORARY TABLE `mergedesk_changes` (
    `id` int(11) NULL,
    `due` timestamp(6) NULL,
    `mergedesk_row` bigint NOT NULL,
    `mergedesk_action` varchar(8) NULL,
    `mergedesk_key_1` int(11) NULL,
    PRIMARY KEY (`mergedesk_row`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Lock
SELECT GET_LOCK('mergedesk watering', @@innodb_lock_wait_timeout);

-- Sieve
SELECT target.`id`,
    CASE WHEN UNIX_TIMESTAMP(target.`due`) > 0 THEN CASE WHEN target.`due` IS NOT NULL THEN CONCAT(TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(target.`due`) SECOND)), '+00:00') END WHEN target.`due` IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END
    FROM `watering` AS target
FOR UPDATE;
SELECT target.`id` FROM `mergedesk_source` AS source JOIN `watering` AS target ON target.`id` = source.`id`;

-- Classify
INSERT INTO `mergedesk_changes` (`id`, `due`, `mergedesk_row`, `mergedesk_action`, `mergedesk_key_1`)
SELECT source.`id`, source.`due`, source.`mergedesk_row`,
    CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`due` <=> source.`due`) THEN 'update' ELSE 'same' END END, target.`id`
    FROM `mergedesk_source` AS source
    LEFT JOIN `watering` AS target ON target.`id` = source.`id`
    WHERE CASE WHEN source.`mergedesk_state` < 4 THEN CASE WHEN target.`id` IS NULL THEN 'insert' ELSE CASE WHEN NOT (target.`due` <=> source.`due`) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same'
FOR UPDATE;

-- Record
SELECT source.`mergedesk_row`, source.`mergedesk_action`, target.`id`,
    CASE WHEN UNIX_TIMESTAMP(target.`due`) > 0 THEN CASE WHEN target.`due` IS NOT NULL THEN CONCAT(TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(target.`due`) SECOND)), '+00:00') END WHEN target.`due` IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END, source.`id`,
    CASE WHEN UNIX_TIMESTAMP(source.`due`) > 0 THEN CASE WHEN source.`due` IS NOT NULL THEN CONCAT(TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(source.`due`) SECOND)), '+00:00') END WHEN source.`due` IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END
    FROM `mergedesk_changes` AS source
    LEFT JOIN `watering` AS target ON target.`id` = source.`id`
FOR UPDATE;

-- Lock the rows to update
SELECT STRAIGHT_JOIN source.`mergedesk_row`,
    CASE WHEN NOT (target.`due` <=> source.`due`) THEN 0 ELSE 1 END
    FROM `mergedesk_changes` AS source
    JOIN `watering` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' ORDER BY source.`mergedesk_key_1`
FOR UPDATE SKIP LOCKED;

-- Lock the new keys
SELECT STRAIGHT_JOIN source.`mergedesk_row`, 1
    FROM `mergedesk_changes` AS source
    JOIN `watering` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` IN ('insert', 'generate') ORDER BY source.`mergedesk_key_1`
FOR UPDATE NOWAIT;

-- Compare again
DELETE FROM `mergedesk_source` WHERE `mergedesk_row` IN (7);
INSERT INTO `mergedesk_source` (`id`, `due`, `mergedesk_row`, `mergedesk_state`)
SELECT source.`id`, source.`due`, source.`mergedesk_row`, 0
    FROM `mergedesk_changes` AS source
    WHERE source.`mergedesk_row` IN (7);

-- Write ('update')
UPDATE `mergedesk_changes` AS source
STRAIGHT_JOIN `watering` AS target FORCE INDEX (PRIMARY)
    ON target.`id` = source.`id`
SET
    target.`due` = source.`due`
WHERE source.`mergedesk_action` = 'update'
    AND NOT (target.`due` <=> source.`due`);

-- Write ('insert')
INSERT INTO `watering` (`id`, `due`)
SELECT
    source.`id`,
    source.`due`
FROM `mergedesk_changes` AS source
WHERE source.`mergedesk_action` = 'insert'
ORDER BY source.`mergedesk_row`;

-- Create `mergedesk_undo`
CREATE TEMPORARY TABLE `mergedesk_undo` (
    `mergedesk_row` bigint NULL,
    `old_1` int(11) NULL,
    `old_2` timestamp(6) NULL,
    KEY (`mergedesk_row`),
    `mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Record the undo, before the writes
INSERT INTO `mergedesk_undo` (`mergedesk_row`, `old_1`, `old_2`)
SELECT STRAIGHT_JOIN source.`mergedesk_row`, target.`id`, target.`due`
    FROM `mergedesk_changes` AS source
    JOIN `watering` AS target FORCE INDEX (PRIMARY) ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'update' AND NOT (target.`due` <=> source.`due`)
FOR UPDATE;

-- Record the undo, after the writes
SELECT source.`mergedesk_row`, target.`id`,
    CASE WHEN UNIX_TIMESTAMP(target.`due`) > 0 THEN CASE WHEN target.`due` IS NOT NULL THEN CONCAT(TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(target.`due`) SECOND)), '+00:00') END WHEN target.`due` IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END, source.`old_1`,
    CASE WHEN UNIX_TIMESTAMP(source.`old_2`) > 0 THEN CASE WHEN source.`old_2` IS NOT NULL THEN CONCAT(TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(source.`old_2`) SECOND)), '+00:00') END WHEN source.`old_2` IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END
    FROM `mergedesk_undo` AS source
    JOIN `watering` AS target ON target.`id` = source.`old_1`;
SELECT source.`mergedesk_row`, target.`id`,
    CASE WHEN UNIX_TIMESTAMP(target.`due`) > 0 THEN CASE WHEN target.`due` IS NOT NULL THEN CONCAT(TRIM(TRAILING '.'
    FROM TRIM(TRAILING '0'
    FROM TIMESTAMP '1970-01-01 00:00:00.000000' + INTERVAL UNIX_TIMESTAMP(target.`due`) SECOND)), '+00:00') END WHEN target.`due` IS NOT NULL THEN '0000-00-00 00:00:00+00:00' END
    FROM `mergedesk_changes` AS source
    JOIN `watering` AS target ON target.`id` = source.`id`
    WHERE source.`mergedesk_action` = 'insert';

-- As in an earlier job: Create `mergedesk_rejected`; Create `mergedesk_stale`; Load; Reject: duplicate-key; Reject: not-null; Count
