#include "cli/merge_advice.h"
#include "cli/running_command.h"

namespace mergedesk {
namespace {

class MergeCommand final : public RunningCommand {
public:
    explicit MergeCommand(CLI::App& program)
        : RunningCommand(program, "merge", Tr::tr("Merge a file into a table, with no job file"))
    {
        app().add_option("FILE", m_file, help(Tr::tr("The source file, or - for standard input")))->required();
        app()
            .add_option("URL", m_url, help(Tr::tr("The database's URL, or the name of a saved connection")))
            ->required();
        app().add_option("TABLE", m_table, help(Tr::tr("The table, as table or schema.table")))->required();
        app()
            .add_option("--key", m_key, help(Tr::tr("The columns to match on; by default the primary key")))
            ->type_name("A,B")
            ->delimiter(',')
            ->allow_extra_args(false);
        addForColumns("--map", m_sources, "COLUMN=FIELD", Tr::tr("Fill a column from a field of another name"));
        addForColumns("--date-format", m_formats, "COLUMN=FORMAT",
                      Tr::tr("A column's date format, such as dd/MM/yyyy"));
        app().add_flag("--delete", m_step.remove.enabled, help(Tr::tr("Delete the rows that the file lacks")));
        app().add_flag("--cascade", m_step.remove.cascade,
                       help(Tr::tr("Let foreign keys delete or change further rows")));
        app()
            .add_option("--max-percent", m_step.remove.maxPercent,
                        help(Tr::tr("Stop if more than this share would be deleted")))
            ->check(CLI::Range(0.0, 100.0))
            ->capture_default_str();
        addChoice("--on-error", m_step.onError, {"stop", "route", "discard"}, Tr::tr("What to do with failed rows"));
        addChoice("--duplicates", m_step.duplicates, {"fail", "first", "last"},
                  Tr::tr("What to do with duplicate keys"));
        addChoice("--null-key", m_step.nullKey, {"fail", "match", "insert"},
                  Tr::tr("What to do with a row whose whole key is NULL"));
        FileSettings& file = m_step.source.settings;
        addText("--format", file.format, Tr::tr("csv, json, jsonl or xlsx, where the file's name does not say"));
        addText("--encoding", file.encoding, Tr::tr("The file's encoding, if not UTF-8"));
        addText("--separator", file.separator, Tr::tr("The file's separator"));
        addText("--decimal", file.decimal, Tr::tr("The file's decimal mark"));
        addText("--sheet", file.sheet, Tr::tr("The workbook's sheet"));
        addText("--path", file.path, Tr::tr("Where a JSON file's records are"));
        app()
            .add_option("--header-row", file.headerRow, help(Tr::tr("The header's row, or 0 for none")))
            ->check(CLI::NonNegativeNumber);
        addChoice("--total-row", file.totalRow, {"fail", "skip", "keep"},
                  Tr::tr("What to do with a last row that looks like a total"));
        app().add_flag("--trim", file.trim, help(Tr::tr("Strip the spaces around text")));
        addText("--time-zone", m_timeZone, Tr::tr("The zone of times that state none"));
        addChoice("--lock", m_step.lock, {"rows", "table"},
                  Tr::tr("Lock the rows that are written, or the table from the first read"));
        addBatchFlags();
    }

private:
    void addBatchFlags()
    {
        const auto setSize = [this](const std::string& size) {
            m_step.commitSize = size == "auto" ? Step::autoCommitSize : QString::fromStdString(size).toInt();
        };
        const auto checkSize = [](const std::string& size) {
            bool isNumber = false;
            const bool fits = (QString::fromStdString(size).toInt(&isNumber) >= 0 && isNumber) || size == "auto";
            return fits ? std::string() : "invalid"; // complaintAbout() words it.
        };

        app()
            .add_option_function<std::string>("--commit-size", setSize,
                                              help(Tr::tr("Commit in batches of N rows, or of about half a second")))
            ->type_name("N|auto")
            ->check(checkSize);
        app()
            .add_option("--pause", m_step.pause, help(Tr::tr("Seconds to wait between batches")))
            ->check(CLI::Range(0.0, 86400.0));
        const auto addThrottle = [this](const char* flag, auto& member, const QString& text) {
            return m_throttleFlags.emplace_back(app().add_option(flag, member, help(text)));
        };
        m_throttleFlags = {
            app().add_flag("--throttle")->description(help(Tr::tr("Between batches, wait while a replica lags")))};
        addThrottle("--throttle-connection", m_throttleUrl,
                    Tr::tr("The URL or saved connection that the throttle asks; by default the target's"))
            ->type_name("URL");
        addThrottle("--throttle-query", m_throttleQuery, Tr::tr("A SELECT of one number, in place of the replica lag"))
            ->type_name("SQL");
        addThrottle("--throttle-max", m_throttleMax,
                    Tr::tr("Wait while the lag in seconds, or the number, is above this"))
            ->check(CLI::Range(0.0, Throttle::highestMax))
            ->capture_default_str();
    }

    template <typename Choice>
    void addChoice(const char* flag, Choice& member, const std::vector<std::string>& names, const QString& text)
    {
        const auto choose = [&member, names](const std::string& name) {
            member = Choice(std::ranges::find(names, name) - names.begin());
        };
        app()
            .add_option_function<std::string>(flag, choose, help(text))
            ->check(CLI::IsMember(names))
            ->default_str(names[0]);
    }

    void addText(const char* flag, QString& member, const QString& text)
    {
        app().add_option_function<std::string>(
            flag, [&member](const std::string& value) { member = QString::fromStdString(value); }, help(text));
    }

    void addForColumns(const char* flag, std::vector<std::string>& values, const char* form, const QString& text)
    {
        app().add_option(flag, values, help(text))->type_name(form)->allow_extra_args(false);
    }

    std::vector<ColumnMapping> columns() const
    {
        const QMap<QString, QString> sources = namedArguments(m_sources, u"--map"_s);
        const QMap<QString, QString> formats = namedArguments(m_formats, u"--date-format"_s);
        QStringList names = sources.keys() + formats.keys();
        names.removeDuplicates();
        std::vector<ColumnMapping> entries;
        for (const QString& name : names)
            entries.push_back({.target = name, .source = sources.value(name), .format = formats.value(name)});
        if (!entries.empty())
            entries.push_back({.target = u"*"_s});
        return entries;
    }

    Loaded load() override
    {
        useAdviser(mergeAdvice);
        Loaded loaded;
        Step step = m_step;
        step.columns = columns();
        step.source.file = QString::fromStdString(m_file);
        QStringList parts = QString::fromStdString(m_table).split(u'.');
        step.target.table.name = parts.takeLast();
        step.target.table.schema = parts.isEmpty() ? QString() : parts.takeLast();
        step.target.table.database = parts.join(u'.');
        for (const std::string& column : m_key)
            step.key.push_back({QString::fromStdString(column).trimmed(), Comparator::Equal, {}, {}});

        step.target.connection = addConnection(loaded.job, u"target"_s, m_url);
        if (std::ranges::any_of(m_throttleFlags, [](const CLI::Option* flag) { return flag->count() > 0; }))
            step.throttle = Throttle{.connection = addConnection(loaded.job, u"throttle"_s, m_throttleUrl),
                                     .query = QString::fromStdString(m_throttleQuery),
                                     .max = m_throttleMax};
        loaded.job.timeZone = m_timeZone;
        loaded.job.steps = {step};
        return loaded;
    }

    std::string m_file;
    std::string m_url;
    std::string m_table;
    std::vector<std::string> m_key;
    std::vector<std::string> m_sources;
    std::vector<std::string> m_formats;
    QString m_timeZone;
    /// Any of them asks for a throttle.
    std::vector<CLI::Option*> m_throttleFlags;
    std::string m_throttleUrl;
    std::string m_throttleQuery;
    double m_throttleMax = Throttle().max;
    Step m_step;
};

} // namespace

std::unique_ptr<Command> makeMergeCommand(CLI::App& program)
{
    return std::make_unique<MergeCommand>(program);
}

} // namespace mergedesk
