#pragma once

#include "job/job.h"

namespace mergedesk {

using Parameters = QMap<QString, Constant>;

/// The job's own values under those given for this run. A query's value is not among them unless it was given.
Parameters knownParameters(const Job& job, const QMap<QString, QString>& given);
QStringList parametersUsed(const Step& step);
/// Names that the job uses or declares and that nothing gives a value.
QStringList unsetParameters(const Job& job, const QMap<QString, QString>& given);

/// Throws InvalidError, naming the parameter, where it has no value.
const Constant& parameterValue(const Parameters& parameters, const QString& name);
QString substitute(const QString& text, const Parameters& parameters);
/// Escapes the text for a setting, so that no ${…} in it is taken for a parameter.
QString literalSetting(QString text);
/// Fills in every setting but those that hold SQL, where the dialect quotes each value instead.
Step resolved(const Step& step, const Parameters& parameters);
/// Fills in the job's own settings, and leaves its steps and connections as they are.
Job resolvedSettings(const Job& job, const Parameters& parameters);

} // namespace mergedesk
