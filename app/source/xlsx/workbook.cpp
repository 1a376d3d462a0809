#include "source/xlsx/workbook.h"

#include "source/xlsx/workbook_part.h"
#include "values/error.h"

#include <QDir>

namespace mergedesk {
namespace {

struct PartLink {
    QString id;
    /// The last word of its type, such as "worksheet".
    QString type;
    QString part;
};

/// The parts that a part refers to. An empty one stands for the whole package.
std::vector<PartLink> linksOf(const InputFile& file, const QString& from)
{
    const QString folder = from.left(from.lastIndexOf(u'/') + 1);
    std::vector<PartLink> links;
    WorkbookPart part(file, folder + QStringLiteral("_rels/") + from.mid(folder.size()) + QStringLiteral(".rels"));
    while (part.nextElement()) {
        if (!part.is("Relationship"))
            continue;
        const QString target = part.attribute("Target").replace(u'\\', u'/');
        links.push_back({part.attribute("Id"), part.attribute("Type").section(u'/', -1),
                         QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : folder + target)});
    }
    return links;
}

QString partOfType(const std::vector<PartLink>& links, const QString& type)
{
    const auto link = std::ranges::find(links, type, &PartLink::type);
    return link == links.end() ? QString() : link->part;
}

} // namespace

Workbook readWorkbook(const InputFile& file)
{
    const QString path = partOfType(linksOf(file, {}), QStringLiteral("officeDocument"));
    Workbook workbook;
    if (path.endsWith(u".xml", Qt::CaseInsensitive)) {
        const std::vector<PartLink> links = linksOf(file, path);
        workbook.stringsPart = partOfType(links, QStringLiteral("sharedStrings"));
        workbook.stylesPart = partOfType(links, QStringLiteral("styles"));
        for (WorkbookPart part(file, path); part.nextElement();) {
            // An extension has an element of the same name, without this attribute.
            if (const QString from1904 = part.attribute("date1904"); part.is("workbookPr") && !from1904.isEmpty())
                workbook.from1904 = from1904 == u"1" || from1904 == u"true";
            const auto link = std::ranges::find(links, part.attribute("id"), &PartLink::id);
            if (part.is("sheet") && link != links.end() && link->type == u"worksheet")
                workbook.sheets.push_back(
                    {part.attribute("name"), link->part, part.attribute("state").endsWith(u"idden")});
        }
    }
    if (workbook.sheets.empty())
        file.refuse(
            {ErrorCode::MalformedFile,
             Tr::tr("This is not an .xlsx workbook. Unpack a .zip file first; save .ods or .xlsb as .xlsx or CSV.")});
    return workbook;
}

} // namespace mergedesk
