-- ==== Session ====

-- Start
SET ANSI_NULLS, ANSI_PADDING, ANSI_WARNINGS, ARITHABORT, CONCAT_NULL_YIELDS_NULL, QUOTED_IDENTIFIER ON;
SET IMPLICIT_TRANSACTIONS, NOCOUNT, NUMERIC_ROUNDABORT, XACT_ABORT OFF;
SET TEXTSIZE 2147483647;
SET LOCK_TIMEOUT 30000;

-- Begin to read
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
IF NOT EXISTS (SELECT 1 FROM sys.databases WHERE snapshot_isolation_state <> 1
    AND (name = DB_NAME() OR database_id > 4 AND HAS_DBACCESS(name) = 1))
    SET TRANSACTION ISOLATION LEVEL SNAPSHOT;
BEGIN TRANSACTION;

-- Begin to compare
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
BEGIN TRANSACTION;

-- Begin to write
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
SET DEADLOCK_PRIORITY LOW;
BEGIN TRANSACTION;

-- Begin to write rows
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
SET DEADLOCK_PRIORITY LOW;
BEGIN TRANSACTION;
SET LOCK_TIMEOUT 100;

-- Take turns
EXEC sys.sp_getapplock N'MergeDesk plant', 'Exclusive', 'Session', 1000;
IF APPLOCK_MODE('public', N'MergeDesk plant', 'Session') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
EXEC sys.sp_releaseapplock N'MergeDesk plant', 'Session';

-- Name a blocker
SELECT @@SPID;
SELECT holder.session_id, holder.login_name, holder.status, latest.text
    FROM sys.dm_exec_requests AS waiter
    JOIN sys.dm_exec_sessions AS holder ON holder.session_id = waiter.blocking_session_id
    LEFT JOIN sys.dm_exec_connections AS link ON link.session_id = holder.session_id OUTER APPLY sys.dm_exec_sql_text(link.most_recent_sql_handle) AS latest
    WHERE waiter.session_id = 7;

-- Savepoints
SAVE TRANSACTION s;
ROLLBACK TRANSACTION s;

-- Index and drop a temporary table
IF OBJECT_ID(N'tempdb..#mergedesk_source') IS NOT NULL DROP TABLE #mergedesk_source;

-- End
COMMIT TRANSACTION;
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION;

-- ==== Lookup ====

-- All rows
SELECT target.[code], target.[name] FROM [species] AS target;

-- Some keys
SELECT wanted.[k0], target.[name] FROM (SELECT * FROM (VALUES
    (1, N'fern')) AS listed ([k0], [k1])) AS wanted, [species] AS target
    WHERE target.[code] = (wanted.[k1] COLLATE Latin1_General_CI_AS) AND NOT (CASE WHEN CASE WHEN (CAST(CAST(target.[code] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST((wanted.[k1] COLLATE Latin1_General_CI_AS) AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[code] IS NULL AND (wanted.[k1] COLLATE Latin1_General_CI_AS) IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN CAST(target.[code] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS <> CAST((wanted.[k1] COLLATE Latin1_General_CI_AS) AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS THEN 1 ELSE 0 END ELSE 0 END = 1) AND NOT (CASE WHEN (CAST(CAST((wanted.[k1] COLLATE Latin1_General_CI_AS) AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(wanted.[k1] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR (wanted.[k1] COLLATE Latin1_General_CI_AS) IS NULL AND wanted.[k1] IS NULL) THEN 0 ELSE 1 END = 1);

-- ==== upsert ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Create #mergedesk_rejected
CREATE TABLE #mergedesk_rejected (
    [mergedesk_row] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_rejected ([mergedesk_row]);

-- Create #mergedesk_stale
CREATE TABLE #mergedesk_stale (
    [mergedesk_row] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_stale ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk plant', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk plant', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [plant] WITH (TABLOCK, HOLDLOCK);

-- Load
INSERT INTO #mergedesk_source VALUES (?, ?, ?, ?);

-- Sieve
SELECT target.[id], target.[name] FROM [plant] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [plant] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[id] IS NOT NULL
    GROUP BY source.[id] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4]
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[id]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[id]) AS [n3], source.[id] AS [k4]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[id] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 0 END, source.[id],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 1 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Count
SELECT source.[mergedesk_action], COUNT(*), COUNT(*)
    FROM #mergedesk_changes AS source
    GROUP BY source.[mergedesk_action];

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [plant] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- ==== separate statements ====

-- Write ('update')
UPDATE target
SET
    [name] = source.[name]
FROM [plant] AS target
JOIN #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHERE source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Write ('insert')
INSERT INTO [plant] ([id], [name])
SELECT
    source.[id],
    source.[name]
FROM #mergedesk_changes AS source
WHERE source.[mergedesk_action] = 'insert'
ORDER BY source.[mergedesk_row];

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create #mergedesk_undo; Record the undo, before the writes; Record the undo, after the writes

-- ==== insert only ====

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'skip' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'skip' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Keep writes
DELETE FROM #mergedesk_changes WHERE [mergedesk_action] NOT IN ('insert', 'generate', 'update');

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Sieve; Reject: duplicate-key; Record; Reject: not-null; Lock the new keys; Compare again; Count

-- ==== composite nullable key ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [shop] int NULL,
    [bin] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [shop] int NULL,
    [bin] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL,
    [mergedesk_key_2] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk stock', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk stock', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [stock] WITH (TABLOCK, HOLDLOCK);

-- Load
INSERT INTO #mergedesk_source VALUES (?, ?, ?, ?, ?);

-- Sieve
SELECT target.[shop], target.[bin], target.[name] FROM [stock] AS target WITH (HOLDLOCK);
SELECT target.[shop], target.[bin]
    FROM #mergedesk_source AS source
    JOIN [stock] AS target ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL);

-- Classify
INSERT INTO #mergedesk_changes ([shop], [bin], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1], [mergedesk_key_2])
SELECT source.[shop], source.[bin], source.[name], source.[mergedesk_row],
    CASE WHEN target.[shop] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[shop], target.[bin]
    FROM #mergedesk_source AS source
    LEFT JOIN [stock] AS target WITH (HOLDLOCK) ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[shop] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[shop] IS NOT NULL
    GROUP BY source.[shop], source.[bin] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4], found.[k5]
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[shop], source.[bin]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[shop], source.[bin]) AS [n3], source.[shop] AS [k4], source.[bin] AS [k5]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[shop] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Reject: multiple-matches
SELECT source.[mergedesk_row], 0, COUNT(*), source.[k1], source.[k2]
    FROM (SELECT source.[mergedesk_row], source.[shop] AS [k1], source.[bin] AS [k2]
    FROM #mergedesk_source AS source
    JOIN [stock] AS target ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
    WHERE source.[mergedesk_state] < 4 AND source.[bin] IS NULL) AS source
    GROUP BY source.[mergedesk_row], source.[k1], source.[k2] HAVING COUNT(*) > 1;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[shop], target.[bin], target.[name], source.[shop], source.[bin], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [stock] AS target WITH (HOLDLOCK) ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL);

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[shop] IS NULL THEN 0 END, source.[shop],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[shop] IS NULL THEN 1 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[shop] IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [stock] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1], source.[mergedesk_key_2];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [stock] AS target WITH (UPDLOCK, HOLDLOCK, NOWAIT) ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1], source.[mergedesk_key_2];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([shop], [bin], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[shop], source.[bin], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [stock] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[shop] = source.[shop]
    AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([shop], [bin], [name])
    VALUES (source.[shop], source.[bin], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] int NULL,
    [old_3] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2], [old_3])
SELECT source.[mergedesk_row], target.[shop], target.[bin], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [stock] AS target ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[shop], target.[bin], target.[name], source.[old_1], source.[old_2], source.[old_3]
    FROM #mergedesk_undo AS source
    JOIN [stock] AS target ON target.[shop] = source.[old_1] AND (target.[bin] = source.[old_2] OR target.[bin] IS NULL AND source.[old_2] IS NULL);
SELECT source.[mergedesk_row], target.[shop], target.[bin], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [stock] AS target ON target.[shop] = source.[shop] AND (target.[bin] = source.[bin] OR target.[bin] IS NULL AND source.[bin] IS NULL)
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Count

-- ==== text key with a collation ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [code] nvarchar(40) COLLATE Latin1_General_CI_AS NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [code] nvarchar(40) COLLATE Latin1_General_CI_AS NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] nvarchar(40) COLLATE Latin1_General_CI_AS NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk species', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk species', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [species] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[code], target.[name] FROM [species] AS target WITH (HOLDLOCK);
SELECT target.[code] FROM #mergedesk_source AS source JOIN [species] AS target ON target.[code] = source.[code];

-- Classify
INSERT INTO #mergedesk_changes ([code], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[code], source.[name], source.[mergedesk_row],
    CASE WHEN target.[code] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[code]
    FROM #mergedesk_source AS source
    LEFT JOIN [species] AS target WITH (HOLDLOCK) ON target.[code] = source.[code]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[code] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: key-collation
SELECT source.[mergedesk_row], 0, source.[code]
    FROM #mergedesk_source AS source
    JOIN [species] AS target ON target.[code] = source.[code]
    WHERE source.[mergedesk_state] < 4 AND CASE WHEN CASE WHEN (CAST(CAST(target.[code] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[code] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[code] IS NULL AND source.[code] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN CAST(target.[code] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS <> CAST(source.[code] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[code] IS NOT NULL
    GROUP BY source.[code] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4]
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[code]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[code]) AS [n3], source.[code] AS [k4]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[code] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[code], target.[name], source.[code], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [species] AS target WITH (HOLDLOCK) ON target.[code] = source.[code];

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[code] IS NULL THEN 0 END, source.[code],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[code] IS NULL THEN 1 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[code] IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [species] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[code] = source.[code]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [species] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[code] = source.[code]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([code], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[code], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [species] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[code] = source.[code]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([code], [name])
    VALUES (source.[code], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] nvarchar(40) COLLATE Latin1_General_CI_AS NULL,
    [old_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[code], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [species] AS target ON target.[code] = source.[code]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[code], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [species] AS target ON target.[code] = source.[old_1];
SELECT source.[mergedesk_row], target.[code], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [species] AS target ON target.[code] = source.[code]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Count

-- ==== timestamp key ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [taken] datetime2(6) NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [taken] datetime2(6) NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] datetime2(6) NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk reading', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk reading', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [reading] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[taken], target.[name] FROM [reading] AS target WITH (HOLDLOCK);
SELECT target.[taken] FROM #mergedesk_source AS source JOIN [reading] AS target ON target.[taken] = source.[taken];

-- Classify
INSERT INTO #mergedesk_changes ([taken], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[taken], source.[name], source.[mergedesk_row],
    CASE WHEN target.[taken] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[taken]
    FROM #mergedesk_source AS source
    LEFT JOIN [reading] AS target WITH (HOLDLOCK) ON target.[taken] = source.[taken]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[taken] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[taken] IS NOT NULL
    GROUP BY source.[taken] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4]
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[taken]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[taken]) AS [n3], source.[taken] AS [k4]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[taken] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[taken], target.[name], source.[taken], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [reading] AS target WITH (HOLDLOCK) ON target.[taken] = source.[taken];

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[taken] IS NULL THEN 0 END, source.[taken],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[taken] IS NULL THEN 1 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[taken] IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [reading] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[taken] = source.[taken]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [reading] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[taken] = source.[taken]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([taken], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[taken], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [reading] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[taken] = source.[taken]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([taken], [name])
    VALUES (source.[taken], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] datetime2(6) NULL,
    [old_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[taken], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [reading] AS target ON target.[taken] = source.[taken]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[taken], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [reading] AS target ON target.[taken] = source.[old_1];
SELECT source.[mergedesk_row], target.[taken], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [reading] AS target ON target.[taken] = source.[taken]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Count

-- ==== range key ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [low] decimal(38,12) NULL,
    [high] decimal(38,12) NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [low] decimal(38,12) NULL,
    [high] decimal(38,12) NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Classify
INSERT INTO #mergedesk_changes ([low], [high], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[low], source.[high], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'pass' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] BETWEEN source.[low] AND source.[high]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'pass' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5)
    GROUP BY source.[low], source.[high] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(CAST(found.[k4] AS decimal(38,12)) AS varchar(48)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.'), REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(CAST(found.[k5] AS decimal(38,12)) AS varchar(48)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.')
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[low], source.[high]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[low], source.[high]) AS [n3], source.[low] AS [k4], source.[high] AS [k5]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5)) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Reject: multiple-matches
SELECT source.[mergedesk_row], 0, COUNT(*), REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(CAST(source.[k1] AS decimal(38,12)) AS varchar(48)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.'), REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(CAST(source.[k2] AS decimal(38,12)) AS varchar(48)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.')
    FROM (SELECT source.[mergedesk_row], source.[low] AS [k1], source.[high] AS [k2]
    FROM #mergedesk_source AS source
    JOIN [plant] AS target ON target.[id] BETWEEN source.[low] AND source.[high]
    WHERE source.[mergedesk_state] < 4) AS source
    GROUP BY source.[mergedesk_row], source.[k1], source.[k2] HAVING COUNT(*) > 1;

-- Reject: duplicate-key
SELECT found.[n0], found.[n1], found.[n2], found.[n3], REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(CAST(found.[k4] AS decimal(38,12)) AS varchar(48)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.'), REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(CAST(found.[k5] AS decimal(38,12)) AS varchar(48)), '0', ' ')), ' ', '0'), '.', ' ')), ' ', '.')
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY target.[id]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY target.[id]) AS [n3], source.[low] AS [k4], source.[high] AS [k5]
    FROM #mergedesk_source AS source
    JOIN [plant] AS target ON target.[id] BETWEEN source.[low] AND source.[high]
    WHERE source.[mergedesk_state] < 4 AND NOT EXISTS (SELECT 1
    FROM #mergedesk_rejected AS rejected
    WHERE rejected.[mergedesk_row] = source.[mergedesk_row])) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], target.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] BETWEEN source.[low] AND source.[high];

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] BETWEEN source.[low] AND source.[high]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([low], [high], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[low], source.[high], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] BETWEEN source.[low] AND source.[high]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name];

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] BETWEEN source.[low] AND source.[high]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [plant] AS target ON target.[id] = source.[old_1];

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Keep writes; Count; Create #mergedesk_undo

-- ==== delete ====

-- Create #mergedesk_missing
CREATE TABLE #mergedesk_missing (
    [mergedesk_row] bigint NULL,
    [missing_id] int NULL,
    [missing_name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_missing ([mergedesk_row]);

-- Create #mergedesk_unseen
CREATE TABLE #mergedesk_unseen (
    [missing_id] int NULL,
    [mergedesk_row] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_unseen ([mergedesk_row]);

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM [plant] AS target WITH (HOLDLOCK)
    WHERE (target.[id] < 100) AND NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Record
SELECT source.[mergedesk_row], source.[missing_id], source.[missing_name]
    FROM #mergedesk_missing AS source ORDER BY source.[mergedesk_row] DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [plant] AS target
    WHERE (target.[id] < 100));
SELECT COUNT(*) FROM [plant] AS target WHERE (target.[id] < 100);

-- Lock the rows to delete
SELECT source.[mergedesk_row],
    CASE WHEN (target.[id] < 100) AND CASE WHEN (CASE WHEN (target.[id] = source.[missing_id] OR target.[id] IS NULL AND source.[missing_id] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[missing_name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[missing_name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT source.[missing_id], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [plant] AS target WHERE (target.[id] < 100)) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM #mergedesk_unseen AS candidate
    JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = candidate.[missing_id]
    WHERE (target.[id] < 100) AND NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Write ('delete')
DELETE target
FROM [plant] AS target
JOIN #mergedesk_missing AS source
    ON target.[id] = source.[missing_id]
WHERE (target.[id] < 100);

-- Explain a short count
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target ON target.[id] = source.[missing_id]
    WHERE (source.[mergedesk_row] > 0
    OR (target.[id] < 100));

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target ON target.[id] = source.[missing_id]
    WHERE (target.[id] < 100);

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Write ('update', 'insert'); Create #mergedesk_undo; Record the undo, after the writes

-- ==== soft delete ====

-- Lock
EXEC sys.sp_getapplock N'MergeDesk retired', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk retired', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [retired] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name] FROM [retired] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [retired] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [retired] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [retired] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM [retired] AS target WITH (HOLDLOCK)
    WHERE (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1) AND NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Abort: precision-loss
SELECT COUNT(*)
    FROM #mergedesk_missing AS source, [retired] AS target
    WHERE target.[id] = source.[missing_id] AND (CASE WHEN 1 = 1 THEN 1 ELSE CAST(NULL AS decimal(38,12)) END <> ROUND(CASE WHEN 1 = 1 THEN 1 ELSE CAST(NULL AS decimal(38,12)) END, 0) OR CASE WHEN 1 = 1 THEN 1 ELSE CAST(NULL AS decimal(38,12)) END NOT BETWEEN -2147483648 AND 2147483647);

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [retired] AS target
    WHERE (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1));
SELECT COUNT(*)
    FROM [retired] AS target
    WHERE (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1);

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [retired] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the rows to delete
SELECT source.[mergedesk_row],
    CASE WHEN (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1) AND CASE WHEN (CASE WHEN (target.[id] = source.[missing_id] OR target.[id] IS NULL AND source.[missing_id] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[missing_name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[missing_name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM #mergedesk_missing AS source
    JOIN [retired] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [retired] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT source.[missing_id], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*)
    FROM (SELECT TOP (100) 1 AS [n]
    FROM [retired] AS target
    WHERE (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1)) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM #mergedesk_unseen AS candidate
    JOIN [retired] AS target WITH (HOLDLOCK) ON target.[id] = candidate.[missing_id]
    WHERE (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1) AND NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Write ('delete')
UPDATE target
SET
    [gone] = 1
FROM [retired] AS target
JOIN #mergedesk_missing AS source
    ON target.[id] = source.[missing_id];

-- Explain a short count
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    JOIN [retired] AS target ON target.[id] = source.[missing_id]
    WHERE (CASE WHEN (target.[gone] = 1 OR target.[gone] IS NULL AND 1 IS NULL) THEN 0 ELSE 1 END = 1);

-- Write ('update', 'insert')
MERGE INTO [retired] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [old_3] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2], [old_3])
SELECT source.[mergedesk_row], target.[id], target.[name], target.[gone]
    FROM #mergedesk_changes AS source
    JOIN [retired] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2], [old_3])
SELECT source.[mergedesk_row], target.[id], target.[name], target.[gone]
    FROM #mergedesk_missing AS source
    JOIN [retired] AS target ON target.[id] = source.[missing_id];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], target.[gone], source.[old_1], source.[old_2], source.[old_3]
    FROM #mergedesk_undo AS source
    JOIN [retired] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name], target.[gone]
    FROM #mergedesk_changes AS source
    JOIN [retired] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Create #mergedesk_unseen; Load; Reject: duplicate-key; Reject: not-null; Record; Count

-- ==== filters ====

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN CASE WHEN (source.[id] > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (target.[name] <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN CASE WHEN (source.[id] > 0) THEN 'insert' ELSE 'pass' END ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (target.[name] <> 'fixed') THEN 'update' ELSE 'skip' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND (target.[name] <> 'fixed')
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED
    AND source.[mergedesk_action] = 'insert'
    AND (source.[id] > 0)
THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND (target.[name] <> 'fixed') AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Sieve; Reject: duplicate-key; Record; Keep writes; Reject: not-null; Lock the new keys; Compare again; Count; Create #mergedesk_undo; Record the undo, after the writes

-- ==== expression and constant ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [name] nvarchar(max) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [name] nvarchar(max) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL,
    [mergedesk_new_2] nvarchar(max) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_new_3] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1], [mergedesk_new_2], [mergedesk_new_3])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(UPPER(source.[name]) AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND UPPER(source.[name]) IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[gone] = 0 OR target.[gone] IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END, target.[id],
    CASE WHEN 1 = 0 THEN CAST(NULL AS nvarchar(max)) WHEN target.[id] IS NULL THEN UPPER(source.[name]) ELSE UPPER(source.[name]) END,
    CASE WHEN 1 = 0 THEN CAST(NULL AS int) WHEN target.[id] IS NULL THEN 0 ELSE 0 END
    FROM #mergedesk_source AS source
    LEFT JOIN [retired] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(UPPER(source.[name]) AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND UPPER(source.[name]) IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[gone] = 0 OR target.[gone] IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], target.[gone], source.[id], source.[mergedesk_new_2], source.[mergedesk_new_3]
    FROM #mergedesk_changes AS source
    LEFT JOIN [retired] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 0 WHEN 1 = 1 AND (DATALENGTH(CAST(source.[mergedesk_new_2] AS nvarchar(max))) > 80) THEN 1 END, source.[id], source.[mergedesk_new_2],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 1 ELSE 0 END + CASE WHEN 1 = 1 AND (DATALENGTH(CAST(source.[mergedesk_new_2] AS nvarchar(max))) > 80) THEN 2 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 0 WHEN 1 = 1 AND (DATALENGTH(CAST(source.[mergedesk_new_2] AS nvarchar(max))) > 80) THEN 1 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [retired] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Write ('update', 'insert')
MERGE INTO [retired] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(UPPER(source.[name]) AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND UPPER(source.[name]) IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[gone] = 0 OR target.[gone] IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1)
THEN
    UPDATE SET
        [name] = UPPER(source.[name]),
        [gone] = 0
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name], [gone])
    VALUES (source.[id], UPPER(source.[name]), 0);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2], [old_3])
SELECT source.[mergedesk_row], target.[id], target.[name], target.[gone]
    FROM #mergedesk_changes AS source
    JOIN [retired] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(UPPER(source.[name]) AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND UPPER(source.[name]) IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[gone] = 0 OR target.[gone] IS NULL AND 0 IS NULL) THEN 0 ELSE 1 END = 1);

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Reject: duplicate-key; Lock the new keys; Compare again; Count; Create #mergedesk_undo; Record the undo, after the writes

-- ==== keep on NULL, expected value ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [was] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [was] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL,
    [mergedesk_new_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Classify
INSERT INTO #mergedesk_changes ([id], [was], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1], [mergedesk_new_2])
SELECT source.[id], source.[was], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source.[name] IS NULL) AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1) THEN CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[was] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[was] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END, target.[id],
    CASE WHEN 1 = 0 THEN CAST(NULL AS nvarchar(max)) WHEN target.[id] IS NULL THEN source.[name] ELSE CASE WHEN source.[name] IS NULL THEN target.[name] ELSE source.[name] END END
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN (NOT (source.[name] IS NULL) AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1) THEN CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[was] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[was] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[mergedesk_new_2]
    FROM #mergedesk_changes AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Reject: conflict
SELECT source.[mergedesk_row], 0,
    CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[was] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[was] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END, source.[id]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'conflict';

-- Reject: conflict
SELECT source.[mergedesk_row], 0, source.[id]
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_action] = 'conflict';

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [was], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[was], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND (NOT (source.[name] IS NULL) AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1)
THEN
    UPDATE SET
        [name] = CASE WHEN source.[name] IS NULL THEN target.[name] ELSE source.[name] END
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND (NOT (source.[name] IS NULL) AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1);

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Reject: duplicate-key; Keep writes; Reject: not-null; Lock the rows to update; Lock the new keys; Count; Create #mergedesk_undo; Record the undo, after the writes

-- ==== identity ====

-- Lock
EXEC sys.sp_getapplock N'MergeDesk numbered', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk numbered', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [numbered] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name] FROM [numbered] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [numbered] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN CASE WHEN source.[id] IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [numbered] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN CASE WHEN source.[id] IS NULL THEN 'generate' ELSE 'insert' END ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [numbered] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [numbered] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [numbered] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Write ('update', 'insert')
SET IDENTITY_INSERT [numbered] ON;
MERGE INTO [numbered] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);
SET IDENTITY_INSERT [numbered] OFF;

-- Write ('generate')
INSERT INTO [numbered] ([name])
SELECT
    source.[name]
FROM #mergedesk_changes AS source
WHERE source.[mergedesk_action] = 'generate'
ORDER BY source.[mergedesk_row];

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [numbered] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [numbered] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [numbered] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- Return new rows' numbers for the undo
INSERT INTO [numbered] ([name])
OUTPUT inserted.[id]
SELECT
    source.[name]
FROM #mergedesk_changes AS source
WHERE source.[mergedesk_action] = 'generate'
ORDER BY source.[mergedesk_row];
SELECT 0, target.[id], target.[name]
    FROM #mergedesk_numbers AS source
    JOIN [numbered] AS target ON target.[id] = source.[mergedesk_row];

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Compare again; Count; Create #mergedesk_undo

-- ==== operation flags ====

-- Combine rows
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[id] IS NOT NULL
    GROUP BY source.[id] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4], found.[k5], found.[k6], found.[k7]
    FROM (SELECT source.[mergedesk_row] AS [n0], DENSE_RANK() OVER (PARTITION BY source.[id] ORDER BY source.[mergedesk_row] DESC) AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[id]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[id]) AS [n3], source.[id] AS [k4], source.[name] AS [k5], source.[mergedesk_row] AS [k6], source.[mergedesk_state] AS [k7]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[id] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL ORDER BY 3, 2 DESC;

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row], CASE WHEN (target.[id] IS NULL
    OR source.[mergedesk_state] = -1) THEN CASE WHEN source.[mergedesk_state] = -2 THEN 'pass' ELSE CASE WHEN source.[mergedesk_state] <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source.[mergedesk_state] = 1 THEN 'exists' ELSE CASE WHEN (source.[mergedesk_state] = 3
    OR source.[mergedesk_state] = -2) THEN 'delete' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN (target.[id] IS NULL
    OR source.[mergedesk_state] = -1) THEN CASE WHEN source.[mergedesk_state] = -2 THEN 'pass' ELSE CASE WHEN source.[mergedesk_state] <= 1 THEN 'insert' ELSE 'absent' END END ELSE CASE WHEN source.[mergedesk_state] = 1 THEN 'exists' ELSE CASE WHEN (source.[mergedesk_state] = 3
    OR source.[mergedesk_state] = -2) THEN 'delete' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Reject: row-exists
SELECT source.[mergedesk_row], 0, source.[id]
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_action] = 'exists';

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'delete';

-- Lock the rows to delete
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Write ('delete')
DELETE target
FROM [plant] AS target
JOIN #mergedesk_missing AS source
    ON target.[id] = source.[missing_id];

-- Explain a short count
SELECT COUNT(*) FROM #mergedesk_missing AS source JOIN [plant] AS target ON target.[id] = source.[missing_id];

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target ON target.[id] = source.[missing_id];

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Lock; Load; Record; Keep writes; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update', 'insert'); Create #mergedesk_undo; Record the undo, after the writes

-- ==== last duplicate wins ====

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[id] IS NOT NULL
    GROUP BY source.[id] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4]
    FROM (SELECT source.[mergedesk_row] AS [n0],
    CASE WHEN DENSE_RANK() OVER (PARTITION BY source.[id] ORDER BY CASE WHEN source.[name] IS NULL THEN 0 ELSE 1 END DESC, source.[name] DESC, source.[mergedesk_row] DESC) > 1 THEN 0 END AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[id]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[id]) AS [n3], source.[id] AS [k4]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[id] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Classify; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update', 'insert'); Create #mergedesk_undo; Record the undo, before the writes; Record the undo, after the writes

-- ==== multiple matches ====

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_copy] bigint NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk heap', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk heap', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [heap] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name] FROM [heap] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [heap] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_copy], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, ROW_NUMBER() OVER (PARTITION BY source.[mergedesk_row] ORDER BY CASE WHEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END = 'skip' THEN 1 ELSE 0 END), target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [heap] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [heap] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE source.[mergedesk_copy] = 1;

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM (SELECT chosen.*
    FROM #mergedesk_changes AS chosen
    WHERE chosen.[mergedesk_copy] = 1) AS source
    JOIN [heap] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM (SELECT chosen.*
    FROM #mergedesk_changes AS chosen
    WHERE chosen.[mergedesk_copy] = 1) AS source
    JOIN [heap] AS target WITH (UPDLOCK, HOLDLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Count
SELECT source.[mergedesk_action], SUM(CASE WHEN source.[mergedesk_copy] = 1 THEN 1 ELSE 0 END), COUNT(*)
    FROM #mergedesk_changes AS source
    GROUP BY source.[mergedesk_action];

-- Write ('update', 'insert')
MERGE INTO [heap] WITH (HOLDLOCK) AS target
USING (SELECT chosen.* FROM #mergedesk_changes AS chosen WHERE chosen.[mergedesk_copy] = 1) AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Reject: not-null; Compare again

-- ==== no index on the key ====

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [heap] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: multiple-matches
SELECT source.[mergedesk_row], 0, COUNT(*), source.[k1]
    FROM (SELECT source.[mergedesk_row], source.[id] AS [k1]
    FROM #mergedesk_source AS source
    JOIN [heap] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_state] < 4) AS source
    GROUP BY source.[mergedesk_row], source.[k1] HAVING COUNT(*) > 1;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [heap] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM [heap] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [heap] AS target);
SELECT COUNT(*) FROM [heap] AS target;

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [heap] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the rows to delete
SELECT source.[mergedesk_row], 1
    FROM (SELECT chosen.[missing_id], MAX(chosen.[mergedesk_row]) AS [mergedesk_row]
    FROM #mergedesk_missing AS chosen
    GROUP BY chosen.[missing_id]) AS source
    JOIN [heap] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [heap] AS target WITH (UPDLOCK, HOLDLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT source.[missing_id], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [heap] AS target) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM (SELECT DISTINCT [missing_id]
    FROM #mergedesk_unseen) AS candidate
    JOIN [heap] AS target WITH (HOLDLOCK) ON target.[id] = candidate.[missing_id]
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Write ('delete')
DELETE target
FROM [heap] AS target
JOIN (SELECT chosen.[missing_id], MAX(chosen.[mergedesk_row]) AS [mergedesk_row]
    FROM #mergedesk_missing AS chosen
    GROUP BY chosen.[missing_id]) AS source
    ON target.[id] = source.[missing_id];

-- Explain a short count
SELECT COUNT(*) FROM #mergedesk_missing AS source JOIN [heap] AS target ON target.[id] = source.[missing_id];

-- Write ('update', 'insert')
MERGE INTO [heap] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [heap] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM (SELECT chosen.[missing_id], MAX(chosen.[mergedesk_row]) AS [mergedesk_row]
    FROM #mergedesk_missing AS chosen
    GROUP BY chosen.[missing_id]) AS source
    JOIN [heap] AS target ON target.[id] = source.[missing_id];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [heap] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [heap] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Create #mergedesk_unseen; Lock; Load; Sieve; Reject: duplicate-key; Reject: not-null; Record; Count; Create #mergedesk_undo

-- ==== no index on a long key ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [title] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [title] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Create #mergedesk_missing
CREATE TABLE #mergedesk_missing (
    [mergedesk_row] bigint NULL,
    [missing_title] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [missing_name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_missing ([mergedesk_row]);

-- Create #mergedesk_unseen
CREATE TABLE #mergedesk_unseen (
    [missing_title] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_unseen ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk note', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk note', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [note] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[title], target.[name] FROM [note] AS target WITH (HOLDLOCK);
SELECT target.[title] FROM #mergedesk_source AS source JOIN [note] AS target ON target.[title] = source.[title];

-- Classify
INSERT INTO #mergedesk_changes ([title], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[title], source.[name], source.[mergedesk_row],
    CASE WHEN target.[title] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[title]
    FROM #mergedesk_source AS source
    LEFT JOIN [note] AS target WITH (HOLDLOCK) ON target.[title] = source.[title]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[title] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: key-collation
SELECT source.[mergedesk_row], 0, source.[title]
    FROM #mergedesk_source AS source
    JOIN [note] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_state] < 4 AND CASE WHEN CASE WHEN (CAST(CAST(target.[title] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[title] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[title] IS NULL AND source.[title] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN CAST(target.[title] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS <> CAST(source.[title] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Reject: duplicate-key
SELECT TOP (1) COUNT(*) AS [n]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[title] IS NOT NULL
    GROUP BY source.[title] HAVING COUNT(*) > 1;
SELECT found.[n0], found.[n1], found.[n2], found.[n3], found.[k4]
    FROM (SELECT source.[mergedesk_row] AS [n0], 0 AS [n1], MIN(source.[mergedesk_row]) OVER (PARTITION BY source.[title]) AS [n2], MAX(source.[mergedesk_row]) OVER (PARTITION BY source.[title]) AS [n3], source.[title] AS [k4]
    FROM #mergedesk_source AS source
    WHERE NOT (source.[mergedesk_state] = 5) AND source.[title] IS NOT NULL) AS found
    WHERE found.[n2] < found.[n3] AND found.[n1] IS NOT NULL;

-- Reject: multiple-matches
SELECT source.[mergedesk_row], 0, COUNT(*), source.[k1]
    FROM (SELECT source.[mergedesk_row], source.[title] AS [k1]
    FROM #mergedesk_source AS source
    JOIN [note] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_state] < 4) AS source
    GROUP BY source.[mergedesk_row], source.[k1] HAVING COUNT(*) > 1;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[title], target.[name], source.[title], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [note] AS target WITH (HOLDLOCK) ON target.[title] = source.[title];

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[title] IS NULL THEN 0 END, source.[title],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[title] IS NULL THEN 1 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[title] IS NULL THEN 0 END IS NOT NULL;

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_title], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[title], target.[name]
    FROM [note] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[title] = source.[title]);

-- Record
SELECT source.[mergedesk_row], source.[missing_title], source.[missing_name]
    FROM #mergedesk_missing AS source ORDER BY source.[mergedesk_row] DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [note] AS target);
SELECT COUNT(*) FROM [note] AS target;

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [note] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the rows to delete
SELECT source.[mergedesk_row], 1
    FROM (SELECT chosen.[missing_title], MAX(chosen.[mergedesk_row]) AS [mergedesk_row]
    FROM #mergedesk_missing AS chosen
    GROUP BY chosen.[missing_title]) AS source
    JOIN [note] AS target WITH (XLOCK, ROWLOCK) ON target.[title] = source.[missing_title] ORDER BY source.[missing_title];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [note] AS target WITH (UPDLOCK, HOLDLOCK, NOWAIT) ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([title], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[title], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_title], [mergedesk_row])
SELECT source.[missing_title], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [note] AS target) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_title], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[title], target.[name]
    FROM (SELECT DISTINCT [missing_title]
    FROM #mergedesk_unseen) AS candidate
    JOIN [note] AS target WITH (HOLDLOCK) ON target.[title] = candidate.[missing_title]
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[title] = source.[title]);

-- Write ('delete')
DELETE target
FROM [note] AS target
JOIN (SELECT chosen.[missing_title], MAX(chosen.[mergedesk_row]) AS [mergedesk_row]
    FROM #mergedesk_missing AS chosen
    GROUP BY chosen.[missing_title]) AS source
    ON target.[title] = source.[missing_title];

-- Explain a short count
SELECT COUNT(*) FROM #mergedesk_missing AS source JOIN [note] AS target ON target.[title] = source.[missing_title];

-- Write ('update', 'insert')
MERGE INTO [note] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[title] = source.[title]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([title], [name])
    VALUES (source.[title], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [old_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[title], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [note] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[title], target.[name]
    FROM (SELECT chosen.[missing_title], MAX(chosen.[mergedesk_row]) AS [mergedesk_row]
    FROM #mergedesk_missing AS chosen
    GROUP BY chosen.[missing_title]) AS source
    JOIN [note] AS target ON target.[title] = source.[missing_title];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[title], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [note] AS target ON target.[title] = source.[old_1];
SELECT source.[mergedesk_row], target.[title], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [note] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Count

-- ==== long primary key ====

-- Lock
EXEC sys.sp_getapplock N'MergeDesk page', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk page', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [page] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[title], target.[name] FROM [page] AS target WITH (HOLDLOCK);
SELECT target.[title] FROM #mergedesk_source AS source JOIN [page] AS target ON target.[title] = source.[title];

-- Classify
INSERT INTO #mergedesk_changes ([title], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[title], source.[name], source.[mergedesk_row],
    CASE WHEN target.[title] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[title]
    FROM #mergedesk_source AS source
    LEFT JOIN [page] AS target WITH (HOLDLOCK) ON target.[title] = source.[title]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[title] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Reject: key-collation
SELECT source.[mergedesk_row], 0, source.[title]
    FROM #mergedesk_source AS source
    JOIN [page] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_state] < 4 AND CASE WHEN CASE WHEN (CAST(CAST(target.[title] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[title] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[title] IS NULL AND source.[title] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN CAST(target.[title] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS <> CAST(source.[title] AS nvarchar(max)) COLLATE Latin1_General_100_CI_AI_KS_WS THEN 1 ELSE 0 END ELSE 0 END = 1;

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[title], target.[name], source.[title], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [page] AS target WITH (HOLDLOCK) ON target.[title] = source.[title];

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_title], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[title], target.[name]
    FROM [page] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[title] = source.[title]);

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [page] AS target);
SELECT COUNT(*) FROM [page] AS target;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [page] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the rows to delete
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CASE WHEN (CAST(CAST(target.[title] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[missing_title] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[title] IS NULL AND source.[missing_title] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[missing_name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[missing_name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM #mergedesk_missing AS source
    JOIN [page] AS target WITH (XLOCK, ROWLOCK) ON target.[title] = source.[missing_title] ORDER BY source.[missing_title];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [page] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([title], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[title], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_title], [mergedesk_row])
SELECT source.[missing_title], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [page] AS target) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_title], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[title], target.[name]
    FROM #mergedesk_unseen AS candidate
    JOIN [page] AS target WITH (HOLDLOCK) ON target.[title] = candidate.[missing_title]
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[title] = source.[title]);

-- Write ('delete')
DELETE target
FROM [page] AS target
JOIN #mergedesk_missing AS source
    ON target.[title] = source.[missing_title];

-- Explain a short count
SELECT COUNT(*) FROM #mergedesk_missing AS source JOIN [page] AS target ON target.[title] = source.[missing_title];

-- Write ('update', 'insert')
MERGE INTO [page] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[title] = source.[title]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([title], [name])
    VALUES (source.[title], source.[name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[title], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [page] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[title], target.[name]
    FROM #mergedesk_missing AS source
    JOIN [page] AS target ON target.[title] = source.[missing_title];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[title], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [page] AS target ON target.[title] = source.[old_1];
SELECT source.[mergedesk_row], target.[title], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [page] AS target ON target.[title] = source.[title]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Create #mergedesk_unseen; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create #mergedesk_undo

-- ==== unique index ====

-- Lock
EXEC sys.sp_getapplock N'MergeDesk labelled', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk labelled', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [labelled] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name] FROM [labelled] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [labelled] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [labelled] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [labelled] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [labelled] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [labelled] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT [labelled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [labelled]
    WHERE ([name]) IS NOT NULL) AS incoming
    JOIN (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [labelled]) AS target ON target.[mergedesk_part_1] = incoming.[mergedesk_part_1]
    WHERE CASE WHEN target.[id] = incoming.[mergedesk_key_1] AND incoming.[mergedesk_action] = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming.[mergedesk_row], 0, incoming.[name]
    FROM (SELECT [labelled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [labelled]
    WHERE ([name]) IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [labelled]) AS target
    WHERE target.[mergedesk_part_1] = incoming.[mergedesk_part_1] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_changes AS source
    WHERE target.[id] = source.[id] AND source.[mergedesk_action] = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS [n]
    FROM (SELECT [labelled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [labelled]
    WHERE ([name]) IS NOT NULL) AS incoming
    GROUP BY incoming.[mergedesk_part_1] HAVING COUNT(*) > 1) AS repeated;
SELECT incoming.[mergedesk_row], 0, incoming.[name]
    FROM (SELECT [labelled].*, COUNT(*) OVER (PARTITION BY [name]) AS [mergedesk_copy], [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [labelled]
    WHERE ([name]) IS NOT NULL) AS incoming
    WHERE incoming.[mergedesk_copy] > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [labelled]) AS target
    WHERE target.[mergedesk_part_1] = incoming.[mergedesk_part_1] AND target.[id] = incoming.[mergedesk_key_1] AND incoming.[mergedesk_action] = 'update');

-- Reject swaps
SELECT incoming.[mergedesk_row], source.[mergedesk_row], incoming.[name]
    FROM (SELECT [labelled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [labelled]
    WHERE ([name]) IS NOT NULL) AS incoming, (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [labelled]) AS target, #mergedesk_changes AS source
    WHERE target.[mergedesk_part_1] = incoming.[mergedesk_part_1] AND target.[id] = source.[id] AND incoming.[mergedesk_action] = 'update' AND source.[mergedesk_action] = 'update' AND source.[mergedesk_row] <> incoming.[mergedesk_row];

-- Write ('update', 'insert')
MERGE INTO [labelled] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [labelled] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [labelled] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [labelled] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count; Create #mergedesk_undo

-- ==== unique index on long text ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [name] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [name] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk titled', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk titled', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [titled] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name] FROM [titled] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [titled] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [titled] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [titled] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [titled] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [titled] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT [titled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [titled]
    WHERE ([name]) IS NOT NULL) AS incoming
    JOIN (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [titled]) AS target ON target.[mergedesk_part_1] = incoming.[mergedesk_part_1]
    WHERE CASE WHEN target.[id] = incoming.[mergedesk_key_1] AND incoming.[mergedesk_action] = 'update' THEN 0 ELSE 1 END > 0;
SELECT incoming.[mergedesk_row], 0, incoming.[name]
    FROM (SELECT [titled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [titled]
    WHERE ([name]) IS NOT NULL) AS incoming
    WHERE EXISTS (SELECT 1
    FROM (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [titled]) AS target
    WHERE target.[mergedesk_part_1] = incoming.[mergedesk_part_1] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_changes AS source
    WHERE target.[id] = source.[id] AND source.[mergedesk_action] = 'update'));

-- Reject: unique-violation
SELECT COUNT(*)
    FROM (SELECT 1 AS [n]
    FROM (SELECT [titled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [titled]
    WHERE ([name]) IS NOT NULL) AS incoming
    GROUP BY incoming.[mergedesk_part_1] HAVING COUNT(*) > 1) AS repeated;
SELECT incoming.[mergedesk_row], 0, incoming.[name]
    FROM (SELECT [titled].*, COUNT(*) OVER (PARTITION BY [name]) AS [mergedesk_copy], [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [titled]
    WHERE ([name]) IS NOT NULL) AS incoming
    WHERE incoming.[mergedesk_copy] > 1 AND NOT EXISTS (SELECT 1
    FROM (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [titled]) AS target
    WHERE target.[mergedesk_part_1] = incoming.[mergedesk_part_1] AND target.[id] = incoming.[mergedesk_key_1] AND incoming.[mergedesk_action] = 'update');

-- Reject swaps
SELECT incoming.[mergedesk_row], source.[mergedesk_row], incoming.[name]
    FROM (SELECT [titled].*, [name] AS [mergedesk_part_1]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[name] AS [name]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [titled]
    WHERE ([name]) IS NOT NULL) AS incoming, (SELECT [id], [name] AS [mergedesk_part_1]
    FROM [titled]) AS target, #mergedesk_changes AS source
    WHERE target.[mergedesk_part_1] = incoming.[mergedesk_part_1] AND target.[id] = source.[id] AND incoming.[mergedesk_action] = 'update' AND source.[mergedesk_action] = 'update' AND source.[mergedesk_row] <> incoming.[mergedesk_row];

-- Write ('update', 'insert')
MERGE INTO [titled] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] nvarchar(1000) COLLATE DATABASE_DEFAULT NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [titled] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(1001)) AS varbinary(2002)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [titled] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [titled] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Reject: not-null; Compare again; Count

-- ==== NOT NULL and CHECK ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [price] decimal(8,2) NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [price] decimal(8,2) NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk priced', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk priced', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [priced] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name], target.[price] FROM [priced] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [priced] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [price], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[price], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[price] = source.[price] OR target.[price] IS NULL AND source.[price] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [priced] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[price] = source.[price] OR target.[price] IS NULL AND source.[price] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], target.[price], source.[id], source.[name], source.[price]
    FROM #mergedesk_changes AS source
    LEFT JOIN [priced] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 0 WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[name] IS NULL THEN 1 WHEN source.[mergedesk_action] = 'update' AND source.[name] IS NULL THEN 2 END, source.[id], source.[name],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 1 ELSE 0 END + CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[name] IS NULL THEN 2 ELSE 0 END + CASE WHEN source.[mergedesk_action] = 'update' AND source.[name] IS NULL THEN 4 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[id] IS NULL THEN 0 WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[name] IS NULL THEN 1 WHEN source.[mergedesk_action] = 'update' AND source.[name] IS NULL THEN 2 END IS NOT NULL;

-- Reject: check-violation
SELECT [priced].[mergedesk_row],
    CASE WHEN 1 = 1 AND NOT ([price] > 0) THEN 0 END, [priced].[price]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[price] AS [price]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS [priced]
    WHERE CASE WHEN 1 = 1 AND NOT ([price] > 0) THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[price] = source.[price] OR target.[price] IS NULL AND source.[price] IS NULL) THEN 0 ELSE 1 END = 1) THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [priced] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [priced] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [price], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[price], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [priced] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[price] = source.[price] OR target.[price] IS NULL AND source.[price] IS NULL) THEN 0 ELSE 1 END = 1)
THEN
    UPDATE SET
        [name] = source.[name],
        [price] = source.[price]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name], [price])
    VALUES (source.[id], source.[name], source.[price]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [old_3] decimal(8,2) NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2], [old_3])
SELECT source.[mergedesk_row], target.[id], target.[name], target.[price]
    FROM #mergedesk_changes AS source
    JOIN [priced] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[price] = source.[price] OR target.[price] IS NULL AND source.[price] IS NULL) THEN 0 ELSE 1 END = 1);

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], target.[price], source.[old_1], source.[old_2], source.[old_3]
    FROM #mergedesk_undo AS source
    JOIN [priced] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name], target.[price]
    FROM #mergedesk_changes AS source
    JOIN [priced] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Count

-- ==== foreign key to a parent ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [bed] int NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [bed] int NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk planting', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk planting', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [planting] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[bed] FROM [planting] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [planting] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [bed], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[bed], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target.[bed] = source.[bed] OR target.[bed] IS NULL AND source.[bed] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [planting] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target.[bed] = source.[bed] OR target.[bed] IS NULL AND source.[bed] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[bed], source.[id], source.[bed]
    FROM #mergedesk_changes AS source
    LEFT JOIN [planting] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (target.[bed] = source.[bed] OR target.[bed] IS NULL AND source.[bed] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [planting] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [planting] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [bed], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[bed], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Reject: foreign-key-violation
SELECT incoming.[mergedesk_row], 0, incoming.[bed]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[bed] AS [bed]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS incoming
    WHERE incoming.[bed] IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM [bed] AS target
    WHERE target.[id] = incoming.[bed]) AND NOT EXISTS (SELECT 1
    FROM [planting] AS target
    WHERE target.[id] = incoming.[mergedesk_key_1] AND target.[bed] = incoming.[bed] AND incoming.[mergedesk_action] = 'update');

-- Write ('update', 'insert')
MERGE INTO [planting] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (target.[bed] = source.[bed] OR target.[bed] IS NULL AND source.[bed] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [bed] = source.[bed]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [bed])
    VALUES (source.[id], source.[bed]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[bed]
    FROM #mergedesk_changes AS source
    JOIN [planting] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (target.[bed] = source.[bed] OR target.[bed] IS NULL AND source.[bed] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[bed], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [planting] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[bed]
    FROM #mergedesk_changes AS source
    JOIN [planting] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Reject: not-null; Count

-- ==== delete that would cascade ====

-- Lock
EXEC sys.sp_getapplock N'MergeDesk bed', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk bed', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [bed] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[name] FROM [bed] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [bed] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [bed] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[id], source.[name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [bed] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM [bed] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [bed] AS target);
SELECT COUNT(*) FROM [bed] AS target;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [bed] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the rows to delete
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CASE WHEN (target.[id] = source.[missing_id] OR target.[id] IS NULL AND source.[missing_id] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[missing_name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[missing_name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM #mergedesk_missing AS source
    JOIN [bed] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [bed] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT source.[missing_id], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [bed] AS target) AS scoped;

-- Abort: cascade
SELECT COUNT(*)
    FROM #mergedesk_missing AS parent, [planting] AS target WITH (HOLDLOCK)
    WHERE parent.[missing_id] = target.[bed];

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM #mergedesk_unseen AS candidate
    JOIN [bed] AS target WITH (HOLDLOCK) ON target.[id] = candidate.[missing_id]
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Write ('delete')
DELETE target
FROM [bed] AS target
JOIN #mergedesk_missing AS source
    ON target.[id] = source.[missing_id];

-- Explain a short count
SELECT COUNT(*) FROM #mergedesk_missing AS source JOIN [bed] AS target ON target.[id] = source.[missing_id];

-- Write ('update', 'insert')
MERGE INTO [bed] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [bed] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_missing AS source
    JOIN [bed] AS target ON target.[id] = source.[missing_id];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [bed] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [bed] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Create #mergedesk_unseen; Load; Reject: duplicate-key; Reject: not-null; Record; Count; Create #mergedesk_undo

-- ==== self reference ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [parent] int NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [parent] int NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Create #mergedesk_missing
CREATE TABLE #mergedesk_missing (
    [mergedesk_row] bigint NULL,
    [missing_id] int NULL,
    [missing_parent] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_missing ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk taxon', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk taxon', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [taxon] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[parent] FROM [taxon] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [taxon] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [parent], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[parent], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [taxon] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[parent], source.[id], source.[parent]
    FROM #mergedesk_changes AS source
    LEFT JOIN [taxon] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_parent])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[parent]
    FROM [taxon] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Record
SELECT source.[mergedesk_row], source.[missing_id], source.[missing_parent]
    FROM #mergedesk_missing AS source ORDER BY source.[mergedesk_row] DESC;

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [taxon] AS target);
SELECT COUNT(*) FROM [taxon] AS target;

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [taxon] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the rows to delete
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CASE WHEN (target.[id] = source.[missing_id] OR target.[id] IS NULL AND source.[missing_id] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (target.[parent] = source.[missing_parent] OR target.[parent] IS NULL AND source.[missing_parent] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM #mergedesk_missing AS source
    JOIN [taxon] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [taxon] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [parent], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[parent], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT source.[missing_id], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [taxon] AS target) AS scoped;

-- Reject: foreign-key-violation
SELECT incoming.[mergedesk_row], 0, incoming.[parent]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[parent] AS [parent]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS incoming
    LEFT JOIN (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[id] AS [id]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS parent_1 ON parent_1.[id] = incoming.[parent]
    WHERE incoming.[parent] IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM [taxon] AS target
    WHERE target.[id] = incoming.[parent] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_missing AS gone
    WHERE target.[id] = gone.[missing_id])) AND parent_1.[id] IS NULL AND NOT EXISTS (SELECT 1
    FROM [taxon] AS target
    WHERE target.[id] = incoming.[mergedesk_key_1] AND target.[parent] = incoming.[parent] AND incoming.[mergedesk_action] = 'update');
SELECT incoming.[mergedesk_row], parent.[mergedesk_row], incoming.[parent]
    FROM (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[parent] AS [parent]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS incoming
    JOIN (SELECT source.[mergedesk_row], source.[mergedesk_action], source.[mergedesk_key_1], source.[id] AS [id]
    FROM #mergedesk_changes AS source
    WHERE 1 = 1) AS parent ON parent.[id] = incoming.[parent]
    WHERE incoming.[parent] IS NOT NULL AND NOT EXISTS (SELECT 1
    FROM [taxon] AS target
    WHERE target.[id] = incoming.[parent] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_missing AS gone
    WHERE target.[id] = gone.[missing_id])) AND NOT EXISTS (SELECT 1
    FROM [taxon] AS target
    WHERE target.[id] = incoming.[mergedesk_key_1] AND target.[parent] = incoming.[parent] AND incoming.[mergedesk_action] = 'update');

-- Reject: foreign-key-violation
SELECT parent.[mergedesk_row], 0, parent.[missing_id]
    FROM #mergedesk_missing AS parent
    WHERE EXISTS (SELECT 1
    FROM [taxon] AS target
    WHERE parent.[missing_id] = target.[parent] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_missing AS gone
    WHERE target.[id] = gone.[missing_id]) AND NOT EXISTS (SELECT 1
    FROM #mergedesk_changes AS source
    WHERE target.[id] = source.[id] AND source.[mergedesk_action] = 'update' AND CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1));

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_parent])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[parent]
    FROM #mergedesk_unseen AS candidate
    JOIN [taxon] AS target WITH (HOLDLOCK) ON target.[id] = candidate.[missing_id]
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM #mergedesk_missing AS parent, [taxon] AS target
    WHERE parent.[missing_id] = target.[parent] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_missing AS gone
    WHERE target.[id] = gone.[missing_id]);

-- Find out whether deletes wait
SELECT COUNT(*)
    FROM #mergedesk_missing AS parent, [taxon] AS target
    WHERE parent.[missing_id] = target.[parent] AND NOT EXISTS (SELECT 1
    FROM #mergedesk_missing AS gone
    WHERE target.[id] = gone.[missing_id]) AND NOT EXISTS (SELECT 1
    FROM #mergedesk_changes AS source
    WHERE target.[id] = source.[id] AND source.[mergedesk_action] = 'update' AND CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1);

-- Write ('delete')
DELETE target
FROM [taxon] AS target
JOIN #mergedesk_missing AS source
    ON target.[id] = source.[missing_id];

-- Explain a short count
SELECT COUNT(*) FROM #mergedesk_missing AS source JOIN [taxon] AS target ON target.[id] = source.[missing_id];

-- Write ('update', 'insert')
MERGE INTO [taxon] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [parent] = source.[parent]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [parent])
    VALUES (source.[id], source.[parent]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[parent]
    FROM #mergedesk_changes AS source
    JOIN [taxon] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (target.[parent] = source.[parent] OR target.[parent] IS NULL AND source.[parent] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[id], target.[parent]
    FROM #mergedesk_missing AS source
    JOIN [taxon] AS target ON target.[id] = source.[missing_id];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[parent], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [taxon] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[parent]
    FROM #mergedesk_changes AS source
    JOIN [taxon] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_unseen; Load; Reject: duplicate-key; Reject: not-null; Count; Create #mergedesk_undo

-- ==== source on the same server ====

-- Stage in the server
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id],
    CASE WHEN DATALENGTH(CAST(source.[name] AS nvarchar(max))) > 80 THEN NULL ELSE source.[name] END, ROW_NUMBER() OVER (ORDER BY (SELECT NULL)),
    CASE WHEN (source.[id] IS NULL
    OR DATALENGTH(CAST(source.[name] AS nvarchar(max))) > 80) THEN 4 ELSE 0 END
    FROM (SELECT source.[id] AS [id], source.[name] AS [name]
    FROM (SELECT *
    FROM [delivery]) AS source) AS source;

-- Sieve in the server
SELECT COUNT(*), 1
    FROM (SELECT source.[id] AS [id], source.[name] AS [name]
    FROM (SELECT *
    FROM [delivery]) AS source) AS source;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT target.[id], ROW_NUMBER() OVER (ORDER BY (SELECT NULL))
    FROM [plant] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM (SELECT source.[id] AS [id], source.[name] AS [name]
    FROM (SELECT *
    FROM [delivery]) AS source) AS source
    WHERE target.[id] = source.[id]);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id],
    CASE WHEN DATALENGTH(CAST(source.[name] AS nvarchar(max))) > 80 THEN NULL ELSE source.[name] END, ROW_NUMBER() OVER (ORDER BY (SELECT NULL)),
    CASE WHEN (source.[id] IS NULL
    OR DATALENGTH(CAST(source.[name] AS nvarchar(max))) > 80) THEN 4 ELSE 0 END
    FROM (SELECT source.[id] AS [id], source.[name] AS [name]
    FROM (SELECT *
    FROM [delivery]) AS source) AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE (target.[id] IS NULL
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR source.[id] IS NULL);
INSERT INTO #mergedesk_changes ([id], [name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id],
    CASE WHEN DATALENGTH(CAST(source.[name] AS nvarchar(max))) > 80 THEN NULL ELSE source.[name] END, ROW_NUMBER() OVER (ORDER BY (SELECT NULL)),
    CASE WHEN (source.[id] IS NULL
    OR DATALENGTH(CAST(source.[name] AS nvarchar(max))) > 80) THEN 'doubtful' ELSE CASE WHEN target.[id] IS NULL THEN 'insert' ELSE 'update' END END, target.[id]
    FROM (SELECT source.[id] AS [id], source.[name] AS [name]
    FROM (SELECT *
    FROM [delivery]) AS source) AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE (target.[id] IS NULL
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
    OR source.[id] IS NULL);

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM [plant] AS target WITH (HOLDLOCK)
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- Abort: max-percent
SELECT COUNT(*)
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] < 0 HAVING COUNT(*) * 100.0 > 50 * 1.0 * (SELECT COUNT(*)
    FROM [plant] AS target);
SELECT COUNT(*) FROM [plant] AS target;

-- Lock the rows to delete
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (CASE WHEN (target.[id] = source.[missing_id] OR target.[id] IS NULL AND source.[missing_id] IS NULL) THEN 0 ELSE 1 END = 1
    OR CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[missing_name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[missing_name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END = 0 THEN 0 ELSE 1 END
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target WITH (XLOCK, ROWLOCK) ON target.[id] = source.[missing_id] ORDER BY source.[missing_id];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [name], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);
DELETE FROM #mergedesk_unseen;
INSERT INTO #mergedesk_unseen ([missing_id], [mergedesk_row])
SELECT source.[missing_id], source.[mergedesk_row]
    FROM #mergedesk_missing AS source
    WHERE source.[mergedesk_row] IN (-7);
SELECT COUNT(*) FROM (SELECT TOP (100) 1 AS [n] FROM [plant] AS target) AS scoped;

-- Find deletes among the sieve's candidates
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT -1 * ROW_NUMBER() OVER (ORDER BY (SELECT NULL)), target.[id], target.[name]
    FROM #mergedesk_unseen AS candidate
    JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = candidate.[missing_id]
    WHERE NOT EXISTS (SELECT 1
    FROM #mergedesk_source AS source
    WHERE target.[id] = source.[id]);

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Create #mergedesk_unseen; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Record; Lock the rows to update; Lock the new keys; Count; Write ('delete'); Explain a short count; Write ('update', 'insert'); Create #mergedesk_undo; Record the undo, before the writes; Record the undo, after the writes

-- ==== commitSize ====

-- Lock
EXEC sys.sp_getapplock N'MergeDesk plant', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk plant', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING (SELECT chosen.* FROM #mergedesk_changes AS chosen WHERE chosen.[mergedesk_row] BETWEEN 1 AND 1000) AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[id], source.[name]);

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Create #mergedesk_undo; Record the undo, before the writes; Record the undo, after the writes

-- ==== template ====

-- Write ('update', 'insert', 'generate')
INSERT INTO [plant] ([id], [name])
    SELECT source.[id], source.[name]
    FROM #mergedesk_changes source
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_source; Create #mergedesk_changes; Create #mergedesk_rejected; Create #mergedesk_stale; Lock; Load; Sieve; Classify; Reject: duplicate-key; Record; Reject: not-null; Lock the rows to update; Lock the new keys; Compare again; Count; Write ('update')

-- ==== undo ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [1 id] int NULL,
    [2 name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [1 id] int NULL,
    [2 name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Create #mergedesk_expected
CREATE TABLE #mergedesk_expected (
    [now 2 name] nvarchar(40) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_row] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_expected ([mergedesk_row]);

-- Classify
INSERT INTO #mergedesk_changes ([1 id], [2 name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[1 id], source.[2 name], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN CASE WHEN source.[mergedesk_state] = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source.[mergedesk_state] = 1 THEN CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[2 name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'exists' ELSE 'same' END ELSE CASE WHEN source.[mergedesk_state] = 3 THEN CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(expected.[now 2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND expected.[now 2 name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[2 name] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(expected.[now 2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND expected.[now 2 name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[1 id]
    LEFT JOIN #mergedesk_expected AS expected ON expected.[mergedesk_row] = source.[mergedesk_row]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN CASE WHEN source.[mergedesk_state] = 1 THEN 'insert' ELSE 'absent' END ELSE CASE WHEN source.[mergedesk_state] = 1 THEN CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[2 name] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'exists' ELSE 'same' END ELSE CASE WHEN source.[mergedesk_state] = 3 THEN CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(expected.[now 2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND expected.[now 2 name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'delete' END ELSE CASE WHEN CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[2 name] IS NULL) THEN 0 ELSE 1 END = 1 THEN CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(expected.[now 2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND expected.[now 2 name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 'conflict' ELSE 'update' END ELSE 'same' END END END END ELSE 'same' END <> 'same';

-- Classify
SELECT MAX(CASE WHEN source.[mergedesk_state] = 1 THEN source.[mergedesk_row] ELSE 0 END)
    FROM #mergedesk_source AS source
    WHERE (source.[mergedesk_state] = 1
    OR source.[mergedesk_row] IN (SELECT going.[mergedesk_row]
    FROM #mergedesk_changes AS going
    WHERE going.[mergedesk_action] = 'delete'))
    GROUP BY source.[1 id] HAVING MIN(source.[mergedesk_state]) < MAX(source.[mergedesk_state]);
INSERT INTO #mergedesk_changes ([1 id], [2 name], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[1 id], source.[2 name], source.[mergedesk_row],
    CASE WHEN source.[mergedesk_state] = 1 THEN 'insert' ELSE 'absent' END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[1 id]
    LEFT JOIN #mergedesk_expected AS expected ON expected.[mergedesk_row] = source.[mergedesk_row]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN source.[mergedesk_state] = 1 THEN 'insert' ELSE 'absent' END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[name], source.[1 id], source.[2 name]
    FROM #mergedesk_changes AS source
    LEFT JOIN [plant] AS target WITH (HOLDLOCK) ON target.[id] = source.[1 id];

-- Reject: conflict
SELECT source.[mergedesk_row], 0,
    CASE WHEN (CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(expected.[now 2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND expected.[now 2 name] IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END, source.[1 id]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[1 id]
    LEFT JOIN #mergedesk_expected AS expected ON expected.[mergedesk_row] = source.[mergedesk_row]
    WHERE source.[mergedesk_action] = 'conflict';

-- Reject: conflict
SELECT source.[mergedesk_row], 0, source.[1 id]
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_action] = 'conflict';

-- Reject: row-exists
SELECT source.[mergedesk_row], 0, source.[1 id]
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_action] = 'exists';

-- Reject: row-not-found
SELECT source.[mergedesk_row], 0, source.[1 id]
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_action] = 'absent';

-- Find deletes
INSERT INTO #mergedesk_missing ([mergedesk_row], [missing_id], [missing_name])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[1 id]
    WHERE source.[mergedesk_action] = 'delete';

-- Reject: not-null
SELECT source.[mergedesk_row],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[1 id] IS NULL THEN 0 END, source.[1 id],
    CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[1 id] IS NULL THEN 1 ELSE 0 END
    FROM #mergedesk_changes AS source
    WHERE CASE WHEN source.[mergedesk_action] IN ('insert', 'generate') AND source.[1 id] IS NULL THEN 0 END IS NOT NULL;

-- Lock the rows to update
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[1 id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[1 id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([1 id], [2 name], [mergedesk_row], [mergedesk_state])
SELECT source.[1 id], source.[2 name], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [plant] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[1 id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[2 name] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [name] = source.[2 name]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [name])
    VALUES (source.[1 id], source.[2 name]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[1 id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (CAST(CAST(target.[name] AS nvarchar(41)) AS varbinary(82)) + 0x01 = CAST(CAST(source.[2 name] AS nvarchar(41)) AS varbinary(82)) + 0x01 OR target.[name] IS NULL AND source.[2 name] IS NULL) THEN 0 ELSE 1 END = 1;
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_missing AS source
    JOIN [plant] AS target ON target.[id] = source.[missing_id];

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[name], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [plant] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[name]
    FROM #mergedesk_changes AS source
    JOIN [plant] AS target ON target.[id] = source.[1 id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Create #mergedesk_missing; Lock; Load; Keep writes; Record; Lock the rows to delete; Count; Write ('delete'); Explain a short count; Create #mergedesk_undo

-- ==== zoned column ====

-- Create #mergedesk_source
CREATE TABLE #mergedesk_source (
    [id] int NULL,
    [due] datetimeoffset(6) NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_state] bigint NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_source ([mergedesk_row]);

-- Create #mergedesk_changes
CREATE TABLE #mergedesk_changes (
    [id] int NULL,
    [due] datetimeoffset(6) NULL,
    [mergedesk_row] bigint NULL,
    [mergedesk_action] nvarchar(16) COLLATE DATABASE_DEFAULT NULL,
    [mergedesk_key_1] int NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_changes ([mergedesk_row]);

-- Lock
EXEC sys.sp_getapplock N'MergeDesk watering', 'Exclusive';
IF APPLOCK_MODE('public', N'MergeDesk watering', 'Transaction') <> 'Exclusive'
    RAISERROR('Lock request time out period exceeded.', 16, 1);
SELECT TOP (1) 1 AS locked FROM [watering] WITH (TABLOCK, HOLDLOCK);

-- Sieve
SELECT target.[id], target.[due] FROM [watering] AS target WITH (HOLDLOCK);
SELECT target.[id] FROM #mergedesk_source AS source JOIN [watering] AS target ON target.[id] = source.[id];

-- Classify
INSERT INTO #mergedesk_changes ([id], [due], [mergedesk_row], [mergedesk_action], [mergedesk_key_1])
SELECT source.[id], source.[due], source.[mergedesk_row],
    CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target.[due] = source.[due] AND DATEPART(TZOFFSET, CAST(target.[due] AS datetimeoffset)) = DATEPART(TZOFFSET, CAST(source.[due] AS datetimeoffset)) OR target.[due] IS NULL AND source.[due] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END, target.[id]
    FROM #mergedesk_source AS source
    LEFT JOIN [watering] AS target WITH (HOLDLOCK) ON target.[id] = source.[id]
    WHERE CASE WHEN source.[mergedesk_state] < 4 THEN CASE WHEN target.[id] IS NULL THEN 'insert' ELSE CASE WHEN CASE WHEN (target.[due] = source.[due] AND DATEPART(TZOFFSET, CAST(target.[due] AS datetimeoffset)) = DATEPART(TZOFFSET, CAST(source.[due] AS datetimeoffset)) OR target.[due] IS NULL AND source.[due] IS NULL) THEN 0 ELSE 1 END = 1 THEN 'update' ELSE 'same' END END ELSE 'same' END <> 'same';

-- Record
SELECT source.[mergedesk_row], source.[mergedesk_action], target.[id], target.[due], source.[id], source.[due]
    FROM #mergedesk_changes AS source
    LEFT JOIN [watering] AS target WITH (HOLDLOCK) ON target.[id] = source.[id];

-- Lock the rows to update
SELECT source.[mergedesk_row],
    CASE WHEN CASE WHEN (target.[due] = source.[due] AND DATEPART(TZOFFSET, CAST(target.[due] AS datetimeoffset)) = DATEPART(TZOFFSET, CAST(source.[due] AS datetimeoffset)) OR target.[due] IS NULL AND source.[due] IS NULL) THEN 0 ELSE 1 END = 1 THEN 0 ELSE 1 END
    FROM #mergedesk_changes AS source
    JOIN [watering] AS target WITH (UPDLOCK, ROWLOCK, READPAST) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' ORDER BY source.[mergedesk_key_1];

-- Lock the new keys
SELECT source.[mergedesk_row], 1
    FROM #mergedesk_changes AS source
    JOIN [watering] AS target WITH (UPDLOCK, ROWLOCK, NOWAIT) ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] IN ('insert', 'generate') ORDER BY source.[mergedesk_key_1];

-- Compare again
DELETE FROM #mergedesk_source WHERE [mergedesk_row] IN (7);
INSERT INTO #mergedesk_source ([id], [due], [mergedesk_row], [mergedesk_state])
SELECT source.[id], source.[due], source.[mergedesk_row], 0
    FROM #mergedesk_changes AS source
    WHERE source.[mergedesk_row] IN (7);

-- Write ('update', 'insert')
MERGE INTO [watering] WITH (HOLDLOCK) AS target
USING #mergedesk_changes AS source
    ON target.[id] = source.[id]
WHEN MATCHED
    AND source.[mergedesk_action] = 'update'
    AND CASE WHEN (target.[due] = source.[due] AND DATEPART(TZOFFSET, CAST(target.[due] AS datetimeoffset)) = DATEPART(TZOFFSET, CAST(source.[due] AS datetimeoffset)) OR target.[due] IS NULL AND source.[due] IS NULL) THEN 0 ELSE 1 END = 1
THEN
    UPDATE SET
        [due] = source.[due]
WHEN NOT MATCHED AND source.[mergedesk_action] = 'insert' THEN
    INSERT ([id], [due])
    VALUES (source.[id], source.[due]);

-- Create #mergedesk_undo
CREATE TABLE #mergedesk_undo (
    [mergedesk_row] bigint NULL,
    [old_1] int NULL,
    [old_2] datetimeoffset(6) NULL
);
CREATE CLUSTERED INDEX by_row ON #mergedesk_undo ([mergedesk_row]);

-- Record the undo, before the writes
INSERT INTO #mergedesk_undo ([mergedesk_row], [old_1], [old_2])
SELECT source.[mergedesk_row], target.[id], target.[due]
    FROM #mergedesk_changes AS source
    JOIN [watering] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'update' AND CASE WHEN (target.[due] = source.[due] AND DATEPART(TZOFFSET, CAST(target.[due] AS datetimeoffset)) = DATEPART(TZOFFSET, CAST(source.[due] AS datetimeoffset)) OR target.[due] IS NULL AND source.[due] IS NULL) THEN 0 ELSE 1 END = 1;

-- Record the undo, after the writes
SELECT source.[mergedesk_row], target.[id], target.[due], source.[old_1], source.[old_2]
    FROM #mergedesk_undo AS source
    JOIN [watering] AS target ON target.[id] = source.[old_1];
SELECT source.[mergedesk_row], target.[id], target.[due]
    FROM #mergedesk_changes AS source
    JOIN [watering] AS target ON target.[id] = source.[id]
    WHERE source.[mergedesk_action] = 'insert';

-- As in an earlier job: Create #mergedesk_rejected; Create #mergedesk_stale; Load; Reject: duplicate-key; Reject: not-null; Count
