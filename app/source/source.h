#pragma once

#include "job/job.h"
#include "values/batch.h"
#include "values/diagnostic.h"
#include "values/field_format.h"

#include <QDir>

#include <functional>
#include <memory>

namespace mergedesk {

/// Why a row, or one of its values, cannot be used.
struct Fault {
    /// Within its batch.
    std::size_t row = 0;
    /// The field at fault. -1 for the whole row, none of whose values can then be trusted.
    int field = -1;
    Diagnostic diagnostic;
};

struct SourceBatch {
    /// One cell per field, as the source has it. A malformed row is padded or packed to this width
    /// (values/failed_rows.h).
    Batch rows;
    /// The line where each row starts; empty where the source has no lines.
    std::vector<std::int64_t> lines;
    /// In row order.
    std::vector<Fault> faults;

    /// Empties it for rows of this width, and keeps its memory.
    void clear(std::size_t width);
};

/// Rows from a file, table or query. Reading throws Error where the source as a whole cannot be trusted.
class Source {
public:
    virtual ~Source() = default;

    virtual const std::vector<Field>& fields() const = 0;
    /// Replaces the batch's contents with the next rows. False, with no rows, at the end.
    virtual bool read(SourceBatch& batch) = 0;
    /// From 0 to 1, or negative where it is not known.
    virtual double progress() const { return -1; }
    /// A file's settings, with what was recognised filled in.
    virtual FileSettings recognised() const { return {}; }
    /// A second reader at the first row, to look ahead with. Null where values need no interpreting.
    virtual std::unique_ptr<Source> reopen() const { return nullptr; }
    /// It holds only the failed rows of an earlier run, so nothing can be known to be missing from it.
    virtual bool isFailedRows() const { return false; }
    /// Each field's decimal mark and date order in the source of that earlier run, by name.
    virtual QMap<QString, FieldFormat> fieldFormats() const { return {}; }
    /// Complete once every row is read.
    virtual QStringList notices() const { return {}; }
};

/// What the step knows that helps to read its file.
struct FileHints {
    /// Names that the header is likely to hold.
    QStringList names;
    /// Paths into documents, such as "$.address.city". Each becomes a field of that name.
    QStringList paths;
    /// Called often while the file is read or waited for. It may throw Cancelled.
    std::function<void()> checkCancelled;
};

/// Opens `spec.file`, relative to `folder`; "-" is standard input, which can be opened again and again.
std::unique_ptr<Source> openFile(const SourceSpec& spec, const QDir& folder, const FileHints& hints = {});

/// The format that openFile() would read, found from no more than the file's first bytes: csv, json, jsonl or xlsx.
QString formatOfFile(const SourceSpec& spec, const QDir& folder);
/// The names that `sheet` can take. Empty where the file is not a workbook.
QStringList sheetNames(const SourceSpec& spec, const QDir& folder);
/// The usual names for `encoding`, which takes many more.
QStringList encodingNames();

} // namespace mergedesk
