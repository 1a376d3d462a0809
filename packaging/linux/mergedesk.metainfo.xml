<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The project has no domain, and the format demands one, here and for the home page. -->
  <id>invalid.mergedesk.MergeDesk</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>MergeDesk</name>
  <summary>Make a database table match a file, a table or a query</summary>
  <summary xml:lang="de">Eine Datenbanktabelle mit einer Datei, Tabelle oder Abfrage abgleichen</summary>
  <description>
    <p>
      MergeDesk merges a CSV, Excel or JSON file, a table or a query into a database table. It shows the SQL and each
      row's outcome first, names every bad row before it writes, and can undo a run.
    </p>
    <p xml:lang="de">
      MergeDesk gleicht eine Datenbanktabelle mit einer CSV-, Excel- oder JSON-Datei, einer Tabelle oder einer Abfrage
      ab. Es zeigt vorab das SQL und das Ergebnis jeder Zeile, nennt vor dem Schreiben jede fehlerhafte Zeile und kann
      einen Lauf rückgängig machen.
    </p>
  </description>
  <url type="homepage">https://mergedesk.invalid/</url>
  <launchable type="desktop-id">mergedesk.desktop</launchable>
  <provides>
    <binary>mergedesk</binary>
    <mediatype>application/x-mergedesk</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
