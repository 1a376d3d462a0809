#pragma once

#include "job/parameters.h"
#include "run/run.h"
#include "source/source.h"

// Looking at what a job works on, without running it. These do I/O, and throw Error.
namespace mergedesk {

/// A source's fields and first rows.
struct Sample {
    std::vector<Field> fields;
    SourceBatch batch;
    FileSettings recognised;
    /// What its reader has to say so far.
    QStringList notices;
};

/// The step's source as its mapping sees it, with paths and looked-up fields. `target` helps to find a file's header.
Sample sampleSource(const Job& job, std::size_t step, const Table* target, int rows, const Environment& environment,
                    Canceller& canceller);

/// The first rows of a table.
Sample sampleTable(Connection& connection, const Table& table, int rows);

/// The values of the job's parameters, with their queries run. Steps' results have stand-ins.
Parameters jobParameters(const Job& job, const Environment& environment, Canceller& canceller);

struct SqlOptions {
    /// Use each step's saved definition instead of a connection.
    bool offline = false;
};

struct JobSql {
    QString sql;
    QStringList notices;
};

/// The SQL of every step.
JobSql jobSql(const Job& job, const Environment& environment, const SqlOptions& options, Canceller& canceller);

} // namespace mergedesk
