#include "source/tidy_source.h"

#include "values/ascii.h"
#include "values/error.h"
#include "values/failed_rows.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// The label of a row that has a word such as "Total" first, and then nothing but numbers. Empty for any other row.
QString totalLabel(const Batch& rows, std::size_t row)
{
    static const QRegularExpression label(
        uR"(\A((grand|sub|column)[ -]?)?(totals?|sum|summe|gesamt(summe|ergebnis)?|(eind)?totaal|totale|somme|suma|soma))"
        uR"(( (général|general|geral|generale|complessivo))?\s*(\(.*\))?\s*:?\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression number(uR"(\A\PL*\d(E[-+]\d+)?\PL*\z)"_s);
    QStringList cells;
    for (std::size_t column = 0; column < rows.width(); ++column) {
        if (const std::string_view text = trimmed(rows.at(row, column).text); !text.empty())
            cells << toQString(text.substr(0, 100));
    }
    const bool isTotal =
        cells.size() > 1 && cells.front().contains(label) && cells.mid(1).filter(number).size() == cells.size() - 1;
    return isTotal ? cells.front() : QString();
}

class TidySource : public Source {
public:
    explicit TidySource(std::unique_ptr<Source> reader)
        : m_reader(std::move(reader)), m_settings(m_reader->recognised())
    {
        // Only the CSV reader knows which values had quotes, so it finds the NULLs itself.
        if (m_settings.null && (m_settings.format != u"csv" || m_settings.null->isEmpty()))
            m_null = m_settings.null->toStdString();
        const std::vector<Field>& fields = m_reader->fields();
        for (std::size_t index = 0; index < fields.size(); ++index) {
            if (fields[index].name == toQString(reasonField)) {
                m_failedRows = true;
            } else if (fields[index].name == toQString(formatsField)) {
                m_formatsField = index;
            } else {
                m_kept.push_back(index);
                m_fields.push_back(fields[index]);
            }
        }
        m_apostrophes = m_failedRows && m_settings.format == u"csv";
        for (Field& field : m_fields) {
            if (hasApostrophe(field.name.toStdString()))
                field.name.remove(0, 1);
        }
    }

    const std::vector<Field>& fields() const override { return m_fields; }
    double progress() const override { return m_reader->progress(); }
    FileSettings recognised() const override { return m_settings; }
    std::unique_ptr<Source> reopen() const override { return tidied(m_reader->reopen()); }
    bool isFailedRows() const override { return m_failedRows; }
    QStringList notices() const override { return m_reader->notices() + m_notices; }

    QMap<QString, FieldFormat> fieldFormats() const override
    {
        if (!m_formatsField || !m_reader->fieldFormats().isEmpty())
            return m_reader->fieldFormats();
        const std::unique_ptr<Source> ahead = m_reader->reopen();
        for (SourceBatch batch; ahead->read(batch);) {
            for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
                if (const Cell cell = batch.rows.at(row, *m_formatsField); !cell.text.empty())
                    return readFormats(cell.text);
            }
        }
        return {};
    }

    bool read(SourceBatch& batch) override
    {
        if (m_ahead.rows.empty()) {
            readTidied(batch);
        } else {
            std::swap(batch, m_ahead);
            m_ahead.clear(0);
        }
        if (m_settings.totalRow != FileSettings::TotalRow::Keep && !m_failedRows && !batch.rows.empty() &&
            !m_settings.format.startsWith(u"json"))
            judgeLastRow(batch);
        return !batch.rows.empty();
    }

private:
    void judgeLastRow(SourceBatch& batch)
    {
        const std::size_t last = batch.rows.rows() - 1;
        const QString label = totalLabel(batch.rows, last);
        if (label.isEmpty() || readTidied(m_ahead))
            return;
        std::erase_if(batch.faults, [&](const Fault& fault) { return fault.row == last; });
        if (m_settings.totalRow == FileSettings::TotalRow::Fail) {
            batch.faults.push_back({last,
                                    -1,
                                    {ErrorCode::TotalRow,
                                     Tr::tr("The last row, %1, looks like a total.").arg(quotedValue(label)),
                                     {},
                                     Remedy::TotalRow}});
            return;
        }
        m_notices << Tr::tr("The total in line %1 is excluded.").arg(batch.lines.back());
        batch.rows.truncate(last);
        batch.lines.pop_back();
    }

    bool readTidied(SourceBatch& batch)
    {
        if (!m_settings.null && !m_settings.trim && m_kept.size() == m_reader->fields().size())
            return m_reader->read(batch);
        const bool more =
            !m_kept.empty() && m_reader->read(m_raw); // A failed-rows file with only its reason fields has no rows.
        batch.clear(m_kept.size());
        for (std::size_t row = 0; row < m_raw.rows.rows(); ++row) {
            if (const Cell first = m_raw.rows.at(row, 0); isBrokenLine(first)) {
                addBrokenLine(first.text, batch.rows);
                continue;
            }
            for (const std::size_t column : m_kept)
                batch.rows.add(tidy(m_raw.rows.at(row, column)));
        }
        batch.lines.swap(m_raw.lines);
        for (Fault& fault : m_raw.faults) {
            const auto kept = std::ranges::find(m_kept, std::size_t(fault.field));
            fault.field = kept == m_kept.end() ? -1 : int(kept - m_kept.begin());
            batch.faults.push_back(std::move(fault));
        }
        return more;
    }

    bool hasApostrophe(std::string_view text) const
    {
        return m_apostrophes && text.starts_with('\'') && needsApostrophe(text);
    }

    Cell tidy(Cell cell) const
    {
        if (cell.state != Cell::Given)
            return cell.given() ? cell : Cell{{}, cell.state};
        if (hasApostrophe(cell.text))
            cell.text.remove_prefix(1);
        const std::string_view text = m_settings.trim ? trimmed(cell.text) : cell.text;
        if (text == m_null || (text.empty() && !cell.text.empty()))
            return {{}, Cell::Null};
        return {text};
    }

    std::unique_ptr<Source> m_reader;
    FileSettings m_settings;
    std::optional<std::string> m_null;
    std::vector<Field> m_fields;
    /// The reader's index of each of the fields.
    std::vector<std::size_t> m_kept;
    std::optional<std::size_t> m_formatsField;
    bool m_failedRows = false;
    bool m_apostrophes = false;
    SourceBatch m_raw;
    /// Rows that were read only to see that the file goes on.
    SourceBatch m_ahead;
    QStringList m_notices;
};

} // namespace

std::unique_ptr<Source> tidied(std::unique_ptr<Source> reader)
{
    return std::make_unique<TidySource>(std::move(reader));
}

} // namespace mergedesk
