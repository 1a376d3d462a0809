#pragma once

#include "document/step_inspector.h"
#include "widgets/dialogs.h"

namespace mergedesk {

/// Every setting of one mapped column.
class ColumnDialog : public Dialog {
    Q_OBJECT
public:
    enum Origin : std::uint8_t { FromField, FromConstant, FromExpression };

    /// `origin` preselects a kind of value other than the mapping's current one.
    ColumnDialog(QWidget* parent, const StepInspector& inspector, const ColumnMapping& mapping,
                 std::optional<Origin> origin);

    ColumnMapping mapping() const;

private:
    ColumnMapping m_mapping;
    Constant m_constant;
    Origin m_origin;
};

} // namespace mergedesk
