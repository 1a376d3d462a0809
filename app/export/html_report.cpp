#include "export/html_report.h"

#include "results/row_search.h"
#include "system/language.h"
#include "values/error.h"
#include "values/names.h"

#include <QLocale>

#include <array>

namespace mergedesk {
namespace {

constexpr std::int64_t rowsPerList = 500;
constexpr qsizetype longestValue = 300;
constexpr qsizetype longestText = 50'000;
/// In characters. What comes later gets its counts, and neither rows nor SQL.
constexpr qsizetype longestPage = 4'000'000;

constexpr auto pageStyle = R"(
:root{color-scheme:light dark;--ink:#1d2330;--soft:#5d6675;--line:#d9dde4;--panel:#f5f6f8;--paper:#fff;
--good:#17703a;--good-bg:#e2f5e8;--bad:#b3261e;--bad-bg:#fce9e7;--warn:#855400;--warn-bg:#fdf2d9;--info:#1a56b0;--info-bg:#e6effc}
@media screen and (prefers-color-scheme:dark){:root{--ink:#e3e6ec;--soft:#9aa3b2;--line:#363c48;--panel:#22262e;--paper:#181b21;
--good:#7bd79a;--good-bg:#183524;--bad:#ff9c93;--bad-bg:#44201d;--warn:#f0c267;--warn-bg:#3a2e12;--info:#8fb8ff;--info-bg:#1a2c4a}}
body{font:14px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:76rem;margin:2rem auto;padding:0 1.5rem}
h1{font-size:1.6rem;margin:0}h2{font-size:1.2rem;margin:2.2rem 0 0;padding-top:1rem;border-top:1px solid var(--line)}
h3{font-size:1rem;margin:1.4rem 0 .4rem}h1,h2,p,li{overflow-wrap:anywhere}ul{margin:0;padding-left:1.2rem}
.soft,i{color:var(--soft)}p{margin:.3rem 0}.banner{padding:.7rem 1rem;border-radius:6px;margin:1rem 0;white-space:pre-wrap}
.good{color:var(--good);background:var(--good-bg)}.bad{color:var(--bad);background:var(--bad-bg)}
.warn{color:var(--warn);background:var(--warn-bg)}.info{color:var(--info);background:var(--info-bg)}
dl{display:flex;flex-wrap:wrap;gap:.5rem;margin:.8rem 0}dl div{min-width:6rem;padding:.4rem .8rem;border-radius:6px}
.plain{background:var(--panel)}dt{font-size:.85rem}dd{margin:0;font-size:1.3rem;font-weight:600}
.scroll{overflow-x:auto}table{border-collapse:collapse;min-width:100%;font-variant-numeric:tabular-nums}
th,td{text-align:left;vertical-align:top;padding:.3rem .7rem;border-bottom:1px solid var(--line)}
th{background:var(--panel);white-space:nowrap}td{white-space:pre-wrap;unicode-bidi:plaintext;max-width:32rem;overflow-wrap:break-word}
td:first-child,.tag{white-space:nowrap}.short{white-space:pre}
.failed td:nth-child(2){min-width:20rem}del,ins,.tag{padding:.05rem .3rem;border-radius:4px;unicode-bidi:isolate}ins{text-decoration:none}
pre{background:var(--panel);padding:1rem;border-radius:6px;white-space:pre-wrap;overflow-wrap:anywhere;font-size:.85rem;margin:0}
)";

QString element(const char* name, const QString& html, const char* style = nullptr)
{
    const QString attribute = style == nullptr ? QString() : u" class=\""_s + style + u'"';
    return u"<"_s + name + attribute + u'>' + html + "</" + name + u'>';
}

/// Any text as HTML, with control characters made visible.
QString shown(const QString& text, qsizetype limit = longestText)
{
    QString kept = text.left(text.size() > limit && text[limit].isLowSurrogate() ? limit - 1 : limit);
    for (QChar& letter : kept) {
        if (letter < u' ' && letter != u'\n' && letter != u'\t')
            letter = QChar(0x2400 + letter.unicode());
    }
    const QString rest = Tr::tr("… cut: %1 characters in all").arg(numberText(text.size()));
    return kept.toHtmlEscaped() + (text.size() > limit ? element("i", rest.toHtmlEscaped()) : QString());
}

QString valueHtml(const Cell& cell)
{
    if (cell.state == Cell::Absent)
        return {};
    if (!cell.given() || cell.text.empty())
        return element("i", cell.given() ? shown(Tr::tr("empty")) : u"NULL"_s);
    constexpr std::size_t longestUnbroken = 30;
    const QString html = shown(toQString(cell.text), longestValue);
    return cell.text.size() <= longestUnbroken ? element("span", html, "short") : html;
}

const char* styleOf(Outcome outcome)
{
    static constexpr std::array<const char*, outcomeCount> styles{"good", "info", "plain", "warn", "plain",
                                                                  "bad",  "warn", "plain", "warn"};
    return styles.at(std::size_t(outcome));
}

QString rowNumberHtml(const ResultRow& row)
{
    const QString line = row.line > 0 ? u' ' + element("i", shown(Tr::tr("line %1").arg(row.line))) : QString();
    return row.row > 0 ? QString::number(row.row) + line : element("i", shown(Tr::tr("not in the source")));
}

QString changeHtml(const ResultRow& row, std::size_t column)
{
    const Cell before = cellIn(row.before, int(column));
    const Cell after = cellIn(row.after, int(column));
    if (before.state == Cell::Absent || after.state == Cell::Absent)
        return valueHtml(after.state == Cell::Absent ? before : after);
    if (before.value() == after.value())
        return valueHtml(after);
    return element("del", valueHtml(before), "bad") + " → " + element("ins", valueHtml(after), "good");
}

class Page {
public:
    explicit Page(const Report& report) : m_report(report) {}

    QString build(const QString& title, const QDateTime& time, const QStringList& connections)
    {
        m_html =
            "<!DOCTYPE html>\n<html lang=\"" + Tr::tr("en", "The code of this language") +
            "\"><head><meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n" +
            element("title", title.toHtmlEscaped()) + element("style", pageStyle) + "</head><body>\n";
        add(element("h1", shown(title)));
        note(Tr::tr("%1 UTC, MergeDesk %2").arg(time.toUTC().toString(u"yyyy-MM-dd HH:mm:ss"), MERGEDESK_VERSION));
        for (const QString& connection : connections)
            note(Tr::tr("Connection %1").arg(connection));
        const char* style = !m_report.error.isEmpty()     ? "banner bad"
                            : m_report.total().failed > 0 ? "banner warn"
                            : m_report.dryRun             ? "banner info"
                                                          : "banner good";
        const QString error = m_report.error.isEmpty() ? QString() : u'\n' + shown(m_report.error);
        add(element("p", element("b", shown(statusLine(m_report))) + error, style));
        addNotices();
        for (std::size_t index = 0; index < m_report.steps.size() && m_report.status != Status::Invalid; ++index)
            addStep(m_report.steps[index], index);
        return m_html + "</body></html>\n";
    }

private:
    void add(const QString& html) { m_html += html + u'\n'; }
    void note(const QString& text) { add(element("p", shown(text), "soft")); }
    bool isFull() const { return m_html.size() > longestPage; }

    void addNotices()
    {
        QString items;
        for (const QString& notice : m_report.notices)
            items += element("li", shown(notice, 10 * longestValue));
        if (!items.isEmpty())
            add(element("h3", shown(Tr::tr("Notices"))) + element("ul", items));
    }

    void addStep(const StepReport& step, std::size_t index)
    {
        add(element("h2", shown(Tr::tr("Step %1: %2").arg(QString::number(index + 1), step.name))));
        if (step.disabled) {
            note(Tr::tr("Disabled."));
            return;
        }
        const QString seconds = Tr::tr("%1 s").arg(QLocale().toString(step.seconds, 'f', 2));
        note(step.target.isEmpty() ? seconds : Tr::tr("Target: %1, %2").arg(step.target, seconds));
        if (!step.error.isEmpty() && step.error != m_report.error)
            add(element("p", shown(step.error), "banner bad"));
        addCounts(step);
        if (step.rows) {
            addFailures(step);
            addChanges(step);
        }
        if (!step.sql.isEmpty())
            add(element("h3", u"SQL"_s) + element("pre", shown(step.sql, isFull() ? 0 : longestText)));
    }

    void addCounts(const StepReport& step)
    {
        QString tiles;
        const auto tile = [&](const QString& label, std::int64_t count, const char* style = "plain") {
            tiles += element("div", element("dt", shown(label)) + element("dd", numberText(count)),
                             count > 0 ? style : "plain soft");
        };
        if (step.rows)
            tile(Tr::tr("Read"), step.counts.read);
        for (std::size_t i = 0; i < outcomeCount && step.rows; ++i) {
            const auto outcome = Outcome(i);
            if (step.counts.of(outcome) > 0 || (!step.rows->columns().empty() && outcome <= Outcome::Failed))
                tile(outcomeName(outcome, m_report.dryRun), step.counts.of(outcome), styleOf(outcome));
        }
        for (const auto& [flag, rows] : step.flags)
            tile(flag, rows);
        for (std::size_t i = 0; i < step.statements.size() && !m_report.dryRun; ++i)
            tile(Tr::tr("Rows of statement %1").arg(i + 1), step.statements[i].rows);
        add(element("dl", tiles));
    }

    /// A table of the first rows of each outcome, so that many inserts do not hide the few deletes.
    void addRows(const StepReport& step, const QString& heading, std::initializer_list<Outcome> outcomes,
                 const QStringList& columns, const std::function<QStringList(const ResultRow&)>& cellsOf)
    {
        std::int64_t total = 0;
        for (const Outcome outcome : outcomes)
            total += step.counts.of(outcome);
        if (total == 0)
            return;
        add(element("h3", shown(heading)));
        QString table;
        for (const QString& column : columns)
            table += element("th", shown(column, longestValue));
        table = element("tr", table);
        const qsizetype share = (longestPage - m_html.size()) / std::ssize(outcomes) / 2;
        std::int64_t listed = 0;
        for (const Outcome outcome : outcomes) {
            const qsizetype end = table.size() + share;
            for (const ResultRow& row : step.rows->page({outcome}, 0, rowsPerList)) {
                if (table.size() >= end)
                    break;
                table += "\n<tr><td>" + cellsOf(row).join(u"</td><td>") + "</td></tr>";
                ++listed;
            }
        }
        if (listed < total)
            add(element("p",
                        shown(Tr::tr("This list is cut. Rows shown: %1 of %2. Export the rows to see them all.")
                                  .arg(numberText(listed), numberText(total))),
                        "banner warn"));
        if (listed > 0)
            add(element("div", element("table", table, *outcomes.begin() == Outcome::Failed ? "failed" : nullptr),
                        "scroll"));
    }

    void addFailures(const StepReport& step)
    {
        const std::vector<Field>& fields = step.rows->fields();
        const QStringList columns = QStringList{Tr::tr("Row"), Tr::tr("Reason")} + namesOf(fields);
        addRows(step, Tr::tr("Failed rows"), {Outcome::Failed}, columns, [&](const ResultRow& row) {
            QStringList cells{rowNumberHtml(row), shown(row.reason(), 3 * longestValue)};
            for (std::size_t field = 0; field < fields.size(); ++field)
                cells << valueHtml(cellIn(row.original, int(field)));
            return cells;
        });
    }

    void addChanges(const StepReport& step)
    {
        const std::vector<ResultColumn>& shownColumns = step.rows->columns();
        if (shownColumns.empty())
            return;
        QStringList columns{Tr::tr("Row"), Tr::tr("Outcome")};
        for (const ResultColumn& column : shownColumns)
            columns << (column.key ? Tr::tr("%1 (key)").arg(column.name) : column.name);
        addRows(step, Tr::tr("Changes"),
                {Outcome::Deleted, Outcome::Updated, Outcome::Inserted, Outcome::NotWritten, Outcome::Unknown}, columns,
                [&](const ResultRow& row) {
                    const QString tag = element("b", shown(outcomeName(row.outcome, m_report.dryRun)), "tag");
                    QStringList cells{rowNumberHtml(row), element("span", tag, styleOf(row.outcome))};
                    for (std::size_t column = 0; column < shownColumns.size(); ++column)
                        cells << changeHtml(row, column);
                    return cells;
                });
    }

    const Report& m_report;
    QString m_html;
};

} // namespace

QByteArray htmlReport(const Report& report, const QString& title, const QDateTime& time, const QStringList& connections)
{
    return Page(report).build(title, time, connections).toUtf8();
}

} // namespace mergedesk
