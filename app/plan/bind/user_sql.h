#pragma once

#include "job/parameters.h"
#include "sql/dialect.h"

#include <functional>

namespace mergedesk {

/// SQL that a job holds, made safe to put inside other SQL: it has no comments and no semicolon, its brackets pair up,
/// and its parameters are quoted values.
class UserSql {
public:
    /// A mention of source.name, $name or target.name.
    struct Reference {
        bool target = false;
        QString name;
        /// Its tokens, from `first` up to `end`.
        std::size_t first = 0;
        std::size_t end = 0;
    };
    /// What stands beside a reference, and so tells what type it must have.
    struct Usage {
        /// It is compared with, or added to, something.
        bool operand = false;
        bool numeric = false;
        /// The target column on the other side of the operator.
        QString column;
    };
    enum class Form : std::uint8_t {
        Fragment,
        /// A whole statement, which may hold semicolons, as a procedure's body does.
        Statement,
    };

    /// Throws InvalidError.
    UserSql(const QString& text, const Dialect& dialect, const Parameters& parameters, Form form = Form::Fragment);
    explicit UserSql(std::vector<Token> tokens);

    const std::vector<Token>& tokens() const { return m_tokens; }
    const std::vector<Reference>& references() const { return m_references; }
    bool readsTarget() const;
    /// Its value changes by itself, as the time or a random number does.
    bool readsClock() const;
    bool drawsSequence() const;
    Usage usageOf(const Reference& reference) const;

    QString text() const;
    /// The text with each reference replaced, in brackets unless it is a single name, value or call.
    QString operand(const std::function<QString(const Reference&)>& replace) const;

private:
    void findReferences();
    bool hasWord(std::initializer_list<QStringView> words) const;

    std::vector<Token> m_tokens;
    std::vector<Reference> m_references;
};

QString constantSql(const Constant& constant, const Dialect& dialect);

/// The SELECT behind a table or query source. For a query, `definition` is empty.
QString sourceSelect(const SourceSpec& source, const Table& definition, const Dialect& dialect,
                     const Parameters& parameters);

} // namespace mergedesk
