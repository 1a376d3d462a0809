#pragma once

#include <QComboBox>

namespace mergedesk {

/// Picks a name from a list that typing narrows down, or takes another, such as ${table}.
class NameBox : public QComboBox {
    Q_OBJECT
public:
    explicit NameBox(const QString& hint = {});

    /// Replaces the list, and keeps the typed text.
    void setNames(const QStringList& names);
    void setName(const QString& name);

signals:
    /// A name other than the last was picked or entered.
    void chosen(const QString& name);

private:
    void commit();

    QStringList m_names;
    QString m_name;
};

} // namespace mergedesk
