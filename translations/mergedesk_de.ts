<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<extra-note>Translated by a language model. No native speaker has reviewed it.</extra-note>
<context>
    <name>mergedesk</name>
    <message>
        <source> (%1 s)</source>
        <translation> (%1 s)</translation>
    </message>
    <message>
        <source> MiB</source>
        <translation> MiB</translation>
    </message>
    <message>
        <source> days</source>
        <translation> Tage</translation>
    </message>
    <message>
        <source> rows</source>
        <translation> Zeilen</translation>
    </message>
    <message>
        <source> s</source>
        <translation> s</translation>
    </message>
    <message>
        <source> · PROD</source>
        <translation> · PROD</translation>
    </message>
    <message>
        <source>&quot;auto&quot; or a whole number from 0 up</source>
        <translation>&quot;auto&quot; oder eine ganze Zahl ab 0</translation>
    </message>
    <message>
        <source>&quot;lockTimeout&quot; limits each wait for a lock, and &quot;retries&quot; tries again.</source>
        <translation>&quot;lockTimeout&quot; begrenzt jedes Warten auf eine Sperre, und &quot;retries&quot; versucht es erneut.</translation>
    </message>
    <message>
        <source>${name} works in any setting. One without a value or a query is asked for.</source>
        <translation>${name} gilt in jeder Einstellung. Parameter ohne Wert und Abfrage werden erfragt.</translation>
    </message>
    <message>
        <source>%1 (default: %2)</source>
        <translation>%1 (Standard: %2)</translation>
    </message>
    <message>
        <source>%1 (key)</source>
        <translation>%1 (Schlüssel)</translation>
    </message>
    <message>
        <source>%1 (one of %2 target rows is shown)</source>
        <translation>%1 (eine von %2 Zielzeilen wird gezeigt)</translation>
    </message>
    <message>
        <source>%1 (recognised)</source>
        <translation>%1 (erkannt)</translation>
    </message>
    <message>
        <source>%1 (source)</source>
        <translation>%1 (Quelle)</translation>
    </message>
    <message>
        <source>%1 (the %2 commonest)</source>
        <translation>%1 (die %2 häufigsten)</translation>
    </message>
    <message>
        <source>%1 = %2 (from %3)</source>
        <translation>%1 = %2 (aus %3)</translation>
    </message>
    <message>
        <source>%1 = NULL is not allowed: the column is NOT NULL and part of the key</source>
        <translation>%1 = NULL ist nicht erlaubt: Die Spalte ist NOT NULL und gehört zum Schlüssel</translation>
    </message>
    <message>
        <source>%1 UTC, MergeDesk %2</source>
        <translation>%1 UTC, MergeDesk %2</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>%1 appears twice in one object.</source>
        <translation>%1 steht zweimal im selben Objekt.</translation>
    </message>
    <message>
        <source>%1 becomes text, since %2 has no type for all times with a zone. With a time zone it would be a column of local times.</source>
        <translation>%1 wird Text, da %2 keinen Typ für alle Zeiten mit Zone hat. Mit einer Zeitzone würde es eine Spalte mit Ortszeiten.</translation>
    </message>
    <message>
        <source>%1 cannot be compared, as that would use up its sequence.</source>
        <translation>%1 lässt sich nicht vergleichen, weil das Werte der Sequenz verbrauchen würde.</translation>
    </message>
    <message>
        <source>%1 cannot be rolled back, so some rows may be in: %2</source>
        <translation>%1 lässt sich nicht zurückrollen, daher können einige Zeilen geschrieben sein: %2</translation>
    </message>
    <message>
        <source>%1 cannot move the counter of %2 past the source&apos;s values, so it may give them out again.</source>
        <translation>%1 kann den Zähler von %2 nicht hinter die Werte der Quelle setzen und vergibt sie daher vielleicht erneut.</translation>
    </message>
    <message>
        <source>%1 comes from an expression, so its type is only a guess: text.</source>
        <translation>%1 stammt aus einem Ausdruck, daher ist der Typ nur geraten: Text.</translation>
    </message>
    <message>
        <source>%1 could mean %2 or %3.</source>
        <translation>%1 kann %2 oder %3 bedeuten.</translation>
    </message>
    <message>
        <source>%1 deleted</source>
        <translation>%1 gelöscht</translation>
    </message>
    <message>
        <source>%1 does not go with %2.</source>
        <translation>%1 passt nicht zu %2.</translation>
    </message>
    <message>
        <source>%1 does not report replica lag, so the throttle needs a query.</source>
        <translation>%1 meldet keinen Rückstand von Replikaten, daher braucht die Drosselung eine Abfrage.</translation>
    </message>
    <message>
        <source>%1 does not take %2.</source>
        <translation>%1 nimmt %2 nicht an.</translation>
    </message>
    <message>
        <source>%1 done</source>
        <translation>%1 erledigt</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 abgewiesen</translation>
    </message>
    <message>
        <source>%1 gives its name. Rename it in Job settings, and change the parameter.</source>
        <translation>%1 liefert ihren Namen. Benennen Sie sie in den Jobeinstellungen um, und ändern Sie den Parameter.</translation>
    </message>
    <message>
        <source>%1 h %2 min left</source>
        <translation>noch %1 h %2 min</translation>
    </message>
    <message>
        <source>%1 has changed on disk.</source>
        <translation>%1 wurde auf dem Datenträger geändert.</translation>
    </message>
    <message>
        <source>%1 has no MERGE for %2.</source>
        <translation>%1 hat kein MERGE für %2.</translation>
    </message>
    <message>
        <source>%1 has no flag %2.</source>
        <translation>%1 hat keine Option %2.</translation>
    </message>
    <message>
        <source>%1 has no primary or unique key that tells the changed rows apart.</source>
        <translation>%1 hat keinen Primär- oder eindeutigen Schlüssel, der die geänderten Zeilen unterscheidet.</translation>
    </message>
    <message>
        <source>%1 has no sheet %2. Its sheets: %3.</source>
        <translation>%1 hat kein Blatt %2. Vorhandene Blätter: %3.</translation>
    </message>
    <message>
        <source>%1 holds a file that would land outside its folder: %2</source>
        <translation>%1 enthält eine Datei, die außerhalb des eigenen Ordners landen würde: %2</translation>
    </message>
    <message>
        <source>%1 holds no SQL.</source>
        <translation>%1 enthält kein SQL.</translation>
    </message>
    <message>
        <source>%1 inserted</source>
        <translation>%1 eingefügt</translation>
    </message>
    <message>
        <source>%1 is a duplicate key</source>
        <translation>%1 ist ein doppelter Schlüssel</translation>
    </message>
    <message>
        <source>%1 is a duplicate key, and none of its rows is first in the order</source>
        <translation>%1 ist ein doppelter Schlüssel, und keine seiner Zeilen ist in der Reihenfolge die erste</translation>
    </message>
    <message>
        <source>%1 is a duplicate key: source row %2 has it too</source>
        <translation>%1 ist ein doppelter Schlüssel: Quellzeile %2 hat ihn auch</translation>
    </message>
    <message>
        <source>%1 is being executed.</source>
        <translation>%1 wird gerade ausgeführt.</translation>
    </message>
    <message>
        <source>%1 is damaged.</source>
        <translation>%1 ist beschädigt.</translation>
    </message>
    <message>
        <source>%1 is damaged: it cannot be unpacked.</source>
        <translation>%1 ist beschädigt und lässt sich nicht entpacken.</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of 64 MB. Is it the correct file?</source>
        <translation>%1 überschreitet die Grenze von 64 MB. Ist es die richtige Datei?</translation>
    </message>
    <message>
        <source>%1 is marked read-only.</source>
        <translation>%1 ist schreibgeschützt.</translation>
    </message>
    <message>
        <source>%1 is needed.</source>
        <translation>%1 fehlt.</translation>
    </message>
    <message>
        <source>%1 is neither a job nor a bundle: it holds no %2.</source>
        <translation>%1 ist weder ein Job noch ein Jobarchiv: %2 fehlt darin.</translation>
    </message>
    <message>
        <source>%1 is not a JSON object.</source>
        <translation>%1 ist kein JSON-Objekt.</translation>
    </message>
    <message>
        <source>%1 is not a path to one value, such as $.address.city or $.tags[0].</source>
        <translation>%1 ist kein Pfad zu einem einzelnen Wert wie $.address.city oder $.tags[0].</translation>
    </message>
    <message>
        <source>%1 is not a schedule, such as &quot;0 2 * * *&quot; or @hourly.</source>
        <translation>%1 ist kein Zeitplan wie &quot;0 2 * * *&quot; oder @hourly.</translation>
    </message>
    <message>
        <source>%1 is not an undo file.</source>
        <translation>%1 ist keine Rücknahmedatei.</translation>
    </message>
    <message>
        <source>%1 is not valid JSON, or nests deeper than the limit of %2.</source>
        <translation>%1 ist kein gültiges JSON oder tiefer verschachtelt als die erlaubten %2 Ebenen.</translation>
    </message>
    <message>
        <source>%1 is not valid JSON.</source>
        <translation>%1 ist kein gültiges JSON.</translation>
    </message>
    <message>
        <source>%1 is one argument too many.</source>
        <translation>%1 ist ein Argument zu viel.</translation>
    </message>
    <message>
        <source>%1 is published for replication and has no replica identity, so the server refuses to update or delete its rows. Give it a primary key, or set its REPLICA IDENTITY.</source>
        <translation>%1 wird für die Replikation veröffentlicht und hat keine Replica Identity, daher lehnt der Server Änderungen und Löschungen ab. Geben Sie der Tabelle einen Primärschlüssel, oder setzen Sie REPLICA IDENTITY.</translation>
    </message>
    <message>
        <source>%1 is there already, and an undo file never replaces another file.</source>
        <translation>%1 ist schon vorhanden, und eine Rücknahmedatei ersetzt nie eine andere Datei.</translation>
    </message>
    <message>
        <source>%1 is there already. Choose an empty folder for the demo.</source>
        <translation>%1 ist schon vorhanden. Wählen Sie für die Demo einen leeren Ordner.</translation>
    </message>
    <message>
        <source>%1 is too wide for the temporary tables of an undo: %2</source>
        <translation>%1 ist zu breit für die temporären Tabellen einer Rücknahme: %2</translation>
    </message>
    <message>
        <source>%1 may be given only once.</source>
        <translation>%1 darf nur einmal angegeben werden.</translation>
    </message>
    <message>
        <source>%1 min left</source>
        <translation>noch %1 min</translation>
    </message>
    <message>
        <source>%1 must be a JSON object.</source>
        <translation>%1 muss ein JSON-Objekt sein.</translation>
    </message>
    <message>
        <source>%1 must be text, a number, true, false or null.</source>
        <translation>%1 muss Text, eine Zahl, true, false oder null sein.</translation>
    </message>
    <message>
        <source>%1 needs a swap with source row %2, and the server checks the %3 after each row. Move one of them to a free value first</source>
        <translation>%1 müsste mit Quellzeile %2 tauschen, aber der Server prüft nach jeder Zeile (%3). Setzen Sie zuerst eine der beiden auf einen freien Wert</translation>
    </message>
    <message>
        <source>%1 needs a value.</source>
        <translation>%1 braucht einen Wert.</translation>
    </message>
    <message>
        <source>%1 not written</source>
        <translation>%1 nicht geschrieben</translation>
    </message>
    <message>
        <source>%1 read</source>
        <translation>%1 gelesen</translation>
    </message>
    <message>
        <source>%1 rows/s</source>
        <translation>%1 Zeilen/s</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 s left</source>
        <translation>noch %1 s</translation>
    </message>
    <message>
        <source>%1 shows rows of other tables, so a deleted row could not be put back whole.</source>
        <translation>%1 zeigt Zeilen anderer Tabellen, daher ließe sich eine gelöschte Zeile nicht vollständig wiederherstellen.</translation>
    </message>
    <message>
        <source>%1 skipped</source>
        <translation>%1 übersprungen</translation>
    </message>
    <message>
        <source>%1 takes name=value.</source>
        <translation>%1 erwartet Name=Wert.</translation>
    </message>
    <message>
        <source>%1 takes one of %3, but was given %2.</source>
        <translation>%1 nimmt eines von %3 an, erhielt aber %2.</translation>
    </message>
    <message>
        <source>%1 unchanged</source>
        <translation>%1 unverändert</translation>
    </message>
    <message>
        <source>%1 unknown</source>
        <translation>%1 ungewiss</translation>
    </message>
    <message>
        <source>%1 unpacks to more than the limit of %2 times its size.</source>
        <translation>%1 wächst beim Entpacken über die Grenze des %2-Fachen seiner Größe.</translation>
    </message>
    <message>
        <source>%1 updated</source>
        <translation>%1 geändert</translation>
    </message>
    <message>
        <source>%1 · %2 s</source>
        <translation>%1 · %2 s</translation>
    </message>
    <message>
        <source>%1 · built in</source>
        <translation>%1 · eingebaut</translation>
    </message>
    <message>
        <source>%1 · pausing before the next batch</source>
        <translation>%1 · hält vor dem nächsten Stapel an</translation>
    </message>
    <message>
        <source>%1 · working, or waiting for a lock, for %2 s</source>
        <translation>%1 · arbeitet oder wartet auf eine Sperre, seit %2 s</translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1, Dateizeile %2: %3</translation>
    </message>
    <message>
        <source>%1, or waiting for a lock (%2 s)</source>
        <translation>%1 oder Warten auf eine Sperre (%2 s)</translation>
    </message>
    <message>
        <source>%1: %2 can be read in two ways, as the column has both %3 and %4.</source>
        <translation>%1: %2 lässt sich auf zwei Arten lesen, da die Spalte sowohl %3 als auch %4 enthält.</translation>
    </message>
    <message>
        <source>%1: %2 could have a decimal mark or a thousands separator, and no value in the column tells which.</source>
        <translation>%1: %2 kann ein Dezimal- oder ein Tausenderzeichen enthalten, und kein Wert der Spalte entscheidet das.</translation>
    </message>
    <message>
        <source>%1: %2 could have the day or the month first, and no value in the column tells which. Its format could be %3 or %4.</source>
        <translation>%1: In %2 kann der Tag oder der Monat vorn stehen, und kein Wert der Spalte entscheidet das. Ihr Format könnte %3 oder %4 sein.</translation>
    </message>
    <message>
        <source>%1: %2 fails for this row: %3</source>
        <translation>%1: %2 scheitert bei dieser Zeile: %3</translation>
    </message>
    <message>
        <source>%1: %2 falls in the hour that the clocks repeat in %3, which SQL for %4 cannot state. Give it as a field of the source.</source>
        <translation>%1: %2 liegt in der Stunde, die sich in %3 wiederholt, und das lässt sich in SQL für %4 nicht angeben. Liefern Sie den Wert als Feld der Quelle.</translation>
    </message>
    <message>
        <source>%1: %2 has a decimal comma, so %3 can be read in two ways.</source>
        <translation>%1: %2 hat ein Dezimalkomma, daher lässt sich %3 auf zwei Arten lesen.</translation>
    </message>
    <message>
        <source>%1: %2 has the day first, but %3 has the month first. Its format could be %4 or %5.</source>
        <translation>%1: In %2 steht der Tag vorn, in %3 aber der Monat. Das Format könnte %4 oder %5 sein.</translation>
    </message>
    <message>
        <source>%1: %2 is none of the flags %3</source>
        <translation>%1: %2 ist keines der Kennzeichen %3</translation>
    </message>
    <message>
        <source>%1: %2 rows</source>
        <translation>%1: %2 Zeilen</translation>
    </message>
    <message>
        <source>%1: %2 would not be stored exactly in %3</source>
        <translation>%1: %2 würde in %3 nicht exakt gespeichert</translation>
    </message>
    <message>
        <source>%1: %2%</source>
        <translation>%1: %2 %</translation>
    </message>
    <message>
        <source>%1: A cell holds no more than %2 characters. Write .csv or .jsonl instead.</source>
        <translation>%1: Eine Zelle fasst höchstens %2 Zeichen. Schreiben Sie stattdessen .csv oder .jsonl.</translation>
    </message>
    <message>
        <source>%1: Cells beside the table are ignored, first in row %2.</source>
        <translation>%1: Zellen neben der Tabelle werden ignoriert, zuerst in Zeile %2.</translation>
    </message>
    <message>
        <source>%1: No document has anything at %2.</source>
        <translation>%1: In keinem Dokument steht etwas unter %2.</translation>
    </message>
    <message>
        <source>%1: Of its sheets, only %2 is read.</source>
        <translation>%1: Von den Blättern wird nur %2 gelesen.</translation>
    </message>
    <message>
        <source>%1: Of merged cells, such as %2, only the first holds the value. The others are NULL.</source>
        <translation>%1: Von verbundenen Zellen wie %2 enthält nur die erste den Wert. Die übrigen sind NULL.</translation>
    </message>
    <message>
        <source>%1: Row %2 is taken as the header, and the rows above it are ignored.</source>
        <translation>%1: Zeile %2 gilt als Kopfzeile; die Zeilen darüber werden ignoriert.</translation>
    </message>
    <message>
        <source>%1: Row %2, taken as the header, has none of the wanted names.</source>
        <translation>%1: Zeile %2 gilt als Kopfzeile, enthält aber keinen der gesuchten Namen.</translation>
    </message>
    <message>
        <source>%1: The documents have %2 different fields. Those that the job does not use are kept together as %3.</source>
        <translation>%1: Die Dokumente haben %2 verschiedene Felder. Die vom Job nicht verwendeten werden als %3 zusammengefasst.</translation>
    </message>
    <message>
        <source>%1: The last line has no line end, though the others have one. If the file was cut off, the last value is incomplete and rows are missing.</source>
        <translation>%1: Nur die letzte Dateizeile hat kein Zeilenende. Falls die Datei abgeschnitten wurde, ist der letzte Wert unvollständig, und es fehlen Zeilen.</translation>
    </message>
    <message>
        <source>%1: The records are taken from %2.</source>
        <translation>%1: Die Datensätze werden aus %2 gelesen.</translation>
    </message>
    <message>
        <source>%1: disabled</source>
        <translation>%1: deaktiviert</translation>
    </message>
    <message>
        <source>%1: format applies to dates and times, and %2 holds neither.</source>
        <translation>%1: format gilt für Datum und Uhrzeit, und %2 enthält keines von beiden.</translation>
    </message>
    <message>
        <source>%1: the document lacks this field</source>
        <translation>%1: Dieses Feld fehlt im Dokument</translation>
    </message>
    <message>
        <source>%1: the document lacks this field, which is part of the key</source>
        <translation>%1: Dieses Feld gehört zum Schlüssel und fehlt im Dokument</translation>
    </message>
    <message>
        <source>%1: the format %2 is not a layout of dates or times, such as dd/MM/yyyy HH:mm:ss.</source>
        <translation>%1: Das Format %2 beschreibt keine Datums- oder Zeitangaben wie etwa dd.MM.yyyy HH:mm:ss.</translation>
    </message>
    <message>
        <source>%1: the row takes %2 bytes to send, and the server&apos;s max_allowed_packet is %3. With local_infile off, binary values take twice their size.</source>
        <translation>%1: Die Zeile braucht beim Senden %2 Bytes, und max_allowed_packet des Servers ist %3. Ohne local_infile brauchen Binärwerte das Doppelte ihrer Größe.</translation>
    </message>
    <message>
        <source>%1: there is no such setting.</source>
        <translation>%1: Diese Einstellung gibt es nicht.</translation>
    </message>
    <message>
        <source>%1: there is no table %2</source>
        <translation>%1: Es gibt keine Tabelle %2</translation>
    </message>
    <message>
        <source>&amp;About MergeDesk</source>
        <translation>Über &amp;MergeDesk</translation>
    </message>
    <message>
        <source>&amp;Add a connection…</source>
        <translation>Verbindung &amp;hinzufügen …</translation>
    </message>
    <message>
        <source>&amp;Add a step</source>
        <translation>Schritt &amp;hinzufügen</translation>
    </message>
    <message>
        <source>&amp;Bundle of the job and its files…</source>
        <translation>Job&amp;archiv mit allen Dateien …</translation>
    </message>
    <message>
        <source>&amp;Close tab</source>
        <translation>Reiter s&amp;chließen</translation>
    </message>
    <message>
        <source>&amp;Command for a shell, PowerShell or cron…</source>
        <translation>&amp;Befehl für Shell, PowerShell oder cron …</translation>
    </message>
    <message>
        <source>&amp;Compare</source>
        <translation>&amp;Vergleichen</translation>
    </message>
    <message>
        <source>&amp;Compare two sources</source>
        <translation>Zwei Quellen &amp;vergleichen</translation>
    </message>
    <message>
        <source>&amp;Connections</source>
        <translation>&amp;Verbindungen</translation>
    </message>
    <message>
        <source>&amp;Copy for a spreadsheet	Ctrl+C</source>
        <translation>Für eine Tabellenkalkulation &amp;kopieren	Strg+C</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>&amp;Dunkel</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>&amp;Edit connection…</source>
        <translation>Verbindung &amp;bearbeiten …</translation>
    </message>
    <message>
        <source>&amp;Edit the value	F2</source>
        <translation>Wert &amp;bearbeiten	F2</translation>
    </message>
    <message>
        <source>&amp;Execute…</source>
        <translation>&amp;Ausführen …</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>&amp;Exportieren</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;HTML report…</source>
        <translation>&amp;HTML-Bericht …</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>&amp;History and undo…</source>
        <translation>Ver&amp;lauf und Rücknahme …</translation>
    </message>
    <message>
        <source>&amp;Include the selected rows</source>
        <translation>Gewählte Zeilen &amp;einschließen</translation>
    </message>
    <message>
        <source>&amp;Job</source>
        <translation>&amp;Job</translation>
    </message>
    <message>
        <source>&amp;Job file for another machine…</source>
        <translation>&amp;Jobdatei für einen anderen Rechner …</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>&amp;Hell</translation>
    </message>
    <message>
        <source>&amp;Look up fields</source>
        <translation>Felder per &amp;Lookup holen</translation>
    </message>
    <message>
        <source>&amp;Merge into a table</source>
        <translation>Tabelle &amp;abgleichen</translation>
    </message>
    <message>
        <source>&amp;New job</source>
        <translation>&amp;Neuer Job</translation>
    </message>
    <message>
        <source>&amp;Next tab</source>
        <translation>&amp;Nächster Reiter</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>Ö&amp;ffnen …</translation>
    </message>
    <message>
        <source>&amp;Pause or resume the run</source>
        <translation>Lauf an&amp;halten oder fortsetzen</translation>
    </message>
    <message>
        <source>&amp;Preview data</source>
        <translation>&amp;Daten ansehen</translation>
    </message>
    <message>
        <source>&amp;Previous tab</source>
        <translation>V&amp;origer Reiter</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>&amp;Read the source and target again</source>
        <translation>Quelle und Ziel &amp;neu lesen</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>&amp;Wiederholen</translation>
    </message>
    <message>
        <source>&amp;Refresh</source>
        <translation>&amp;Neu laden</translation>
    </message>
    <message>
        <source>&amp;Results</source>
        <translation>E&amp;rgebnisse</translation>
    </message>
    <message>
        <source>&amp;Rows…</source>
        <translation>&amp;Zeilen …</translation>
    </message>
    <message>
        <source>&amp;SQL script…</source>
        <translation>&amp;SQL-Skript …</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Speichern</translation>
    </message>
    <message>
        <source>&amp;Sort by this column</source>
        <translation>Nach dieser Spalte &amp;sortieren</translation>
    </message>
    <message>
        <source>&amp;Steps</source>
        <translation>&amp;Schritte</translation>
    </message>
    <message>
        <source>&amp;Templates…</source>
        <translation>V&amp;orlagen …</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>&amp;Rückgängig</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>(constant…)</source>
        <translation>(Konstante …)</translation>
    </message>
    <message>
        <source>(default)</source>
        <translation>(Standard)</translation>
    </message>
    <message>
        <source>(expression…)</source>
        <translation>(Ausdruck …)</translation>
    </message>
    <message>
        <source>(not mapped)</source>
        <translation>(nicht zugeordnet)</translation>
    </message>
    <message>
        <source>0 writes all rows in one transaction</source>
        <translation>0 schreibt alle Zeilen in einer Transaktion</translation>
    </message>
    <message>
        <source>A %1 URL has no option %2. Its options are: %3.</source>
        <translation>Eine %1-URL hat keine Option %2. Ihre Optionen sind: %3.</translation>
    </message>
    <message>
        <source>A .csv or .jsonl file to write</source>
        <translation>Eine zu schreibende .csv- oder .jsonl-Datei</translation>
    </message>
    <message>
        <source>A MySQL option file has switched off the TLS that this connection needs.</source>
        <translation>Eine MySQL-Optionsdatei hat TLS abgeschaltet, das diese Verbindung braucht.</translation>
    </message>
    <message>
        <source>A PostgreSQL connection reaches one database, and this one reaches %1, not %2.</source>
        <translation>Eine PostgreSQL-Verbindung erreicht nur eine Datenbank, und diese erreicht %1, nicht %2.</translation>
    </message>
    <message>
        <source>A SELECT of one number, in place of the replica lag</source>
        <translation>Ein SELECT einer einzigen Zahl, statt des Rückstands des Replikats</translation>
    </message>
    <message>
        <source>A Snowflake URL needs an account: snowflake://user@account/database.</source>
        <translation>Eine Snowflake-URL braucht ein Konto: snowflake://Benutzer@Konto/Datenbank.</translation>
    </message>
    <message>
        <source>A URL stands where the name of a connection belongs.</source>
        <translation>Wo der Name einer Verbindung hingehört, steht eine URL.</translation>
    </message>
    <message>
        <source>A bad row, a guard, an error or a cancel. Nothing was written.</source>
        <translation>Eine fehlerhafte Zeile, eine Schutzprüfung, ein Fehler oder ein Abbruch. Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>A built-in template cannot be changed. Press + for a copy that can.</source>
        <translation>Eine eingebaute Vorlage lässt sich nicht ändern. Mit + erhalten Sie eine änderbare Kopie.</translation>
    </message>
    <message>
        <source>A bundle may write only inside its own folder, and the output %1 could lead outside it.</source>
        <translation>Ein Jobarchiv darf nur in seinem eigenen Ordner schreiben, und die Ausgabe %1 könnte aus ihm herausführen.</translation>
    </message>
    <message>
        <source>A bundle&apos;s job needs its files. Unpack the bundle with any zip program.</source>
        <translation>Der Job eines Jobarchivs braucht seine Dateien. Entpacken Sie das Archiv mit einem beliebigen ZIP-Programm.</translation>
    </message>
    <message>
        <source>A closing total</source>
        <translation>Summenzeile am Ende</translation>
    </message>
    <message>
        <source>A column&apos;s date format, such as dd/MM/yyyy</source>
        <translation>Das Datumsformat einer Spalte, etwa dd.MM.yyyy</translation>
    </message>
    <message>
        <source>A command cannot hold the NUL character of %1.</source>
        <translation>Ein Befehl kann das NUL-Zeichen in %1 nicht enthalten.</translation>
    </message>
    <message>
        <source>A command is needed.</source>
        <translation>Ein Befehl fehlt.</translation>
    </message>
    <message>
        <source>A compare step matches its key with = only.</source>
        <translation>Ein compare-Schritt vergleicht seinen Schlüssel nur mit =.</translation>
    </message>
    <message>
        <source>A compare step needs a key and an output file.</source>
        <translation>Ein compare-Schritt braucht einen Schlüssel und eine Ausgabedatei.</translation>
    </message>
    <message>
        <source>A comparison cannot check step %1, which may depend on earlier statements: %2</source>
        <translation>Ein Vergleich kann Schritt %1 nicht prüfen, der vielleicht von früheren Anweisungen abhängt: %2</translation>
    </message>
    <message>
        <source>A comparison cannot predict these for %1, so more rows may fail: %2.</source>
        <translation>Ein Vergleich kann für %1 Folgendes nicht vorhersagen, sodass weitere Zeilen abgewiesen werden können: %2.</translation>
    </message>
    <message>
        <source>A comparison follows a cascade from %1 for one step only. A delete that would reach a source&apos;s row by more steps fails in the real run.</source>
        <translation>Ein Vergleich folgt einer Kaskade von %1 nur eine Stufe weit. Ein Löschen, das über mehr Stufen die Zeile einer Quelle erreichen würde, scheitert im echten Lauf.</translation>
    </message>
    <message>
        <source>A connection URL starts with one of these, and a colon: %1.</source>
        <translation>Die URL einer Verbindung beginnt mit einem dieser Wörter und einem Doppelpunkt: %1.</translation>
    </message>
    <message>
        <source>A connection needs a name.</source>
        <translation>Eine Verbindung braucht einen Namen.</translation>
    </message>
    <message>
        <source>A constant</source>
        <translation>Einer Konstanten</translation>
    </message>
    <message>
        <source>A copy holds up to %1 cells. Export the rows instead.</source>
        <translation>Kopieren lassen sich bis zu %1 Zellen. Exportieren Sie die Zeilen stattdessen.</translation>
    </message>
    <message>
        <source>A custom template writes %1, so what it changes is not known.</source>
        <translation>Eine eigene Vorlage schreibt %1, daher ist unbekannt, was sich ändert.</translation>
    </message>
    <message>
        <source>A custom template writes %1. Its rows&apos; outcomes are what the built-in statements would do, not what it did, and the run cannot be undone.</source>
        <translation>Eine eigene Vorlage schreibt %1. Die Ergebnisse der Zeilen zeigen, was die eingebauten Anweisungen täten, nicht was sie getan hat, und der Lauf lässt sich nicht zurücknehmen.</translation>
    </message>
    <message>
        <source>A database&apos;s URL or a saved connection</source>
        <translation>Die URL einer Datenbank oder eine gespeicherte Verbindung</translation>
    </message>
    <message>
        <source>A difference here</source>
        <translation>Eine Abweichung hier</translation>
    </message>
    <message>
        <source>A dry run does not run the statements of step %1, so it cannot tell what they would do.</source>
        <translation>Ein Probelauf führt die Anweisungen von Schritt %1 nicht aus und kann daher nicht sagen, was sie täten.</translation>
    </message>
    <message>
        <source>A dry run lists them all.</source>
        <translation>Ein Probelauf nennt alle.</translation>
    </message>
    <message>
        <source>A field of each row says what to do with it</source>
        <translation>Ein Feld jeder Zeile sagt, was mit ihr geschieht</translation>
    </message>
    <message>
        <source>A field with the value to expect in the target</source>
        <translation>Ein Feld mit dem im Ziel erwarteten Wert</translation>
    </message>
    <message>
        <source>A file has no &quot;where&quot;. Filter its rows in &quot;insert&quot; and &quot;update&quot;.</source>
        <translation>Eine Datei hat kein &quot;where&quot;. Filtern Sie ihre Zeilen in &quot;insert&quot; und &quot;update&quot;.</translation>
    </message>
    <message>
        <source>A folder of files, a database&apos;s URL or a saved connection</source>
        <translation>Ein Ordner mit Dateien, die URL einer Datenbank oder eine gespeicherte Verbindung</translation>
    </message>
    <message>
        <source>A job</source>
        <translation>Ein Job</translation>
    </message>
    <message>
        <source>A job file can give the key an &quot;expression&quot; that produces the table&apos;s format.</source>
        <translation>Eine Jobdatei kann dem Schlüssel eine &quot;expression&quot; geben, die das Format der Tabelle erzeugt.</translation>
    </message>
    <message>
        <source>A job file can keep them with &quot;identityInsert&quot;.</source>
        <translation>Mit &quot;identityInsert&quot; in einer Jobdatei bleiben sie erhalten.</translation>
    </message>
    <message>
        <source>A job file can put the rows in order with &quot;orderBy&quot;.</source>
        <translation>Mit &quot;orderBy&quot; kann eine Jobdatei die Zeilen in eine Reihenfolge bringen.</translation>
    </message>
    <message>
        <source>A job file can update them all with &quot;multipleMatches&quot;.</source>
        <translation>Mit &quot;multipleMatches&quot; kann eine Jobdatei alle ändern.</translation>
    </message>
    <message>
        <source>A job file to open.</source>
        <translation>Eine zu öffnende Jobdatei.</translation>
    </message>
    <message>
        <source>A key pair needs both options: auth=key, and privateKey with the key&apos;s file.</source>
        <translation>Ein Schlüsselpaar braucht beide Optionen: auth=key und privateKey mit der Schlüsseldatei.</translation>
    </message>
    <message>
        <source>A lookup adds fields from another table to each row, such as the id that belongs to a code.</source>
        <translation>Ein Lookup ergänzt jede Zeile um Felder aus einer anderen Tabelle, etwa um die ID zu einem Code.</translation>
    </message>
    <message>
        <source>A lookup step needs a lookup and an output file.</source>
        <translation>Ein lookup-Schritt braucht einen Lookup und eine Ausgabedatei.</translation>
    </message>
    <message>
        <source>A missing row has no source, so a delete cannot read one: %1</source>
        <translation>Eine fehlende Zeile hat keine Quelle, daher kann das Löschen keine lesen: %1</translation>
    </message>
    <message>
        <source>A query instead of a table</source>
        <translation>Eine Abfrage statt einer Tabelle</translation>
    </message>
    <message>
        <source>A query must be one SELECT that writes nothing: %1</source>
        <translation>Eine Abfrage muss ein einzelnes SELECT sein, das nichts schreibt: %1</translation>
    </message>
    <message>
        <source>A quote is never closed. The file may have been cut off.</source>
        <translation>Ein Anführungszeichen wird nie geschlossen. Vielleicht ist die Datei abgeschnitten.</translation>
    </message>
    <message>
        <source>A quote opens here and is not closed, yet this line and the next each look like a whole row. If the quote is text, put its value in quotes and double the quote.</source>
        <translation>Hier beginnt ein Anführungszeichen, das nicht geschlossen wird, doch diese und die nächste Dateizeile sehen je wie eine ganze Zeile aus. Ist es Text, setzen Sie den Wert in Anführungszeichen, und verdoppeln Sie es.</translation>
    </message>
    <message>
        <source>A quote opens here, and text follows the next one on line %1, so the rows cannot be told apart. Close the quote, and double any quote inside a field.</source>
        <translation>Hier öffnet ein Anführungszeichen, und auf das nächste in Dateizeile %1 folgt Text, sodass sich die Zeilen nicht trennen lassen. Schließen Sie es, und verdoppeln Sie jedes Anführungszeichen innerhalb eines Felds.</translation>
    </message>
    <message>
        <source>A review is not saved with its job.</source>
        <translation>Eine Durchsicht wird nicht mit dem Job gespeichert.</translation>
    </message>
    <message>
        <source>A row is larger than the limit of 1 GB.</source>
        <translation>Eine Zeile überschreitet die Grenze von 1 GB.</translation>
    </message>
    <message>
        <source>A row of %1 that would change holds a value in %2 that could not be put back exactly as it is stored.</source>
        <translation>Eine betroffene Zeile von %1 hat in %2 einen Wert, der sich nicht exakt so wiederherstellen ließe, wie er gespeichert ist.</translation>
    </message>
    <message>
        <source>A row of %1 that would change holds text that is not valid UTF-8.</source>
        <translation>Eine betroffene Zeile von %1 enthält Text, der kein gültiges UTF-8 ist.</translation>
    </message>
    <message>
        <source>A row of the workbook is longer than the limit of %1 MB.</source>
        <translation>Eine Zeile der Arbeitsmappe überschreitet die Grenze von %1 MB.</translation>
    </message>
    <message>
        <source>A run needs --set for: %1.</source>
        <translation>Ein Lauf braucht --set für: %1.</translation>
    </message>
    <message>
        <source>A script cannot hold %1, which %2 would misread.</source>
        <translation>Ein Skript kann %1 nicht enthalten, weil %2 das falsch lesen würde.</translation>
    </message>
    <message>
        <source>A script for %1 can hold %2 bytes of statements besides a merge&apos;s rows, and this one needs %3. Use &quot;run&quot;, or split the source.</source>
        <translation>Ein Skript für %1 fasst neben den Zeilen eines Abgleichs %2 Byte an Anweisungen, und dieses braucht %3. Verwenden Sie &quot;run&quot;, oder teilen Sie die Quelle auf.</translation>
    </message>
    <message>
        <source>A sheet holds no more than %1 columns. Write .csv or .jsonl instead.</source>
        <translation>Ein Blatt fasst höchstens %1 Spalten. Schreiben Sie stattdessen .csv oder .jsonl.</translation>
    </message>
    <message>
        <source>A source field</source>
        <translation>Einem Feld der Quelle</translation>
    </message>
    <message>
        <source>A source row has no key, so no row of %1 can be known to be missing.</source>
        <translation>Eine Quellzeile hat keinen Schlüssel, daher kann keine Zeile von %1 sicher als fehlend gelten.</translation>
    </message>
    <message>
        <source>A standby must be streaming, and on the primary the user needs the role pg_monitor.</source>
        <translation>Ein Standby muss per Streaming replizieren, und auf dem Primärserver braucht der Benutzer die Rolle pg_monitor.</translation>
    </message>
    <message>
        <source>A statement cannot carry the NUL character over ODBC.</source>
        <translation>Über ODBC kann eine Anweisung kein NUL-Zeichen enthalten.</translation>
    </message>
    <message>
        <source>A statement of step %1 ended the job&apos;s transaction, so it is not known which writes up to it are committed. Compare again to find out. %2</source>
        <translation>Eine Anweisung von Schritt %1 hat die Transaktion des Jobs beendet, daher ist unbekannt, was bis dahin festgeschrieben ist. Vergleichen Sie erneut, um es herauszufinden. %2</translation>
    </message>
    <message>
        <source>A statement of step %1 that can commit by itself was broken off, so it is not known whether it did. %2</source>
        <translation>Eine Anweisung von Schritt %1, die selbst festschreiben kann, wurde abgebrochen; ob sie es getan hat, ist unbekannt. %2</translation>
    </message>
    <message>
        <source>A step that commits in batches cannot keep its table locked.</source>
        <translation>Ein Schritt, der in Stapeln festschreibt, kann seine Tabelle nicht gesperrt halten.</translation>
    </message>
    <message>
        <source>A step&apos;s source or table changed its columns while the job ran.</source>
        <translation>Die Spalten der Quelle oder Tabelle eines Schritts haben sich während des Jobs geändert.</translation>
    </message>
    <message>
        <source>A table or query has no order, so no duplicate is the first or the last.</source>
        <translation>Eine Tabelle oder Abfrage hat keine Reihenfolge, daher ist kein Duplikat das erste oder das letzte.</translation>
    </message>
    <message>
        <source>A table or query takes none of the settings for reading a file.</source>
        <translation>Für eine Tabelle oder Abfrage gelten die Einstellungen zum Lesen einer Datei nicht.</translation>
    </message>
    <message>
        <source>A trigger of %1 has given some updated rows other values than the source&apos;s, so the next run will find that they differ.</source>
        <translation>Ein Trigger von %1 hat einigen geänderten Zeilen andere Werte als die der Quelle gegeben, daher weichen sie beim nächsten Lauf wieder ab.</translation>
    </message>
    <message>
        <source>A value in the source may not fit %1. A dry run names its row.</source>
        <translation>Ein Wert der Quelle passt vielleicht nicht in %1. Ein Probelauf nennt seine Zeile.</translation>
    </message>
    <message>
        <source>A value of %1 holds half a character.</source>
        <translation>Ein Wert von %1 enthält ein halbes Zeichen.</translation>
    </message>
    <message>
        <source>A value of %1 is longer than the driver said it could be.</source>
        <translation>Ein Wert von %1 ist länger, als der Treiber angekündigt hat.</translation>
    </message>
    <message>
        <source>A value that marks missing rows would not be stored exactly in its column of %1.</source>
        <translation>Ein Wert, der fehlende Zeilen markiert, würde in seiner Spalte von %1 nicht exakt gespeichert.</translation>
    </message>
    <message>
        <source>A write to %1 cannot be rolled back, so a run that fails would leave it half merged.</source>
        <translation>Schreiben in %1 lässt sich nicht zurückrollen, sodass ein gescheiterter Lauf die Tabelle halb abgeglichen hinterließe.</translation>
    </message>
    <message>
        <source>Accept a table that cannot roll back</source>
        <translation>Tabelle ohne Rollback zulassen</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Konto</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>Add --cascade to allow that.</source>
        <translation>Geben Sie --cascade an, um das zu erlauben.</translation>
    </message>
    <message>
        <source>Add --commit-size auto, or give it a number of rows.</source>
        <translation>Ergänzen Sie --commit-size auto, oder geben Sie dort eine Zeilenzahl an.</translation>
    </message>
    <message>
        <source>Add --trim to remove those spaces.</source>
        <translation>Mit --trim werden diese entfernt.</translation>
    </message>
    <message>
        <source>Add a connec&amp;tion…</source>
        <translation>&amp;Verbindung hinzufügen …</translation>
    </message>
    <message>
        <source>Add a connection</source>
        <translation>Verbindung hinzufügen</translation>
    </message>
    <message>
        <source>Add a connection…</source>
        <translation>Verbindung hinzufügen …</translation>
    </message>
    <message>
        <source>Add a line under Find the row where.</source>
        <translation>Ergänzen Sie eine Bedingung unter „Zeile suchen, in der“.</translation>
    </message>
    <message>
        <source>Add a lookup</source>
        <translation>Lookup hinzufügen</translation>
    </message>
    <message>
        <source>Add a row</source>
        <translation>Zeile hinzufügen</translation>
    </message>
    <message>
        <source>Add a statement</source>
        <translation>Anweisung hinzufügen</translation>
    </message>
    <message>
        <source>Add a step</source>
        <translation>Schritt hinzufügen</translation>
    </message>
    <message>
        <source>Add one to &quot;on&quot;.</source>
        <translation>Ergänzen Sie eine in &quot;on&quot;.</translation>
    </message>
    <message>
        <source>Add one.</source>
        <translation>Fügen Sie eine hinzu.</translation>
    </message>
    <message>
        <source>Add the database that you want to merge into.</source>
        <translation>Fügen Sie die Datenbank hinzu, in die Sie schreiben möchten.</translation>
    </message>
    <message>
        <source>Add the steps</source>
        <translation>Schritte hinzufügen</translation>
    </message>
    <message>
        <source>Add to each row (every column while this is empty)</source>
        <translation>Jeder Zeile hinzufügen (leer: alle Spalten)</translation>
    </message>
    <message>
        <source>After a lost connection, a deadlock or a lock timeout</source>
        <translation>Nach Verbindungsabbruch, Deadlock oder vergeblichem Warten auf eine Sperre</translation>
    </message>
    <message>
        <source>After:</source>
        <translation>Nachher:</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Alle Dateien (*)</translation>
    </message>
    <message>
        <source>All of them fail</source>
        <translation>Alle werden abgewiesen</translation>
    </message>
    <message>
        <source>All rows go to the one table</source>
        <translation>Alle Zeilen gehen in dieselbe Tabelle</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>Alle Schritte</translation>
    </message>
    <message>
        <source>Also undo rows that have changed since, and lose those changes</source>
        <translation>Auch seither geänderte Zeilen zurücknehmen; diese Änderungen gehen verloren</translation>
    </message>
    <message>
        <source>Always verify the server</source>
        <translation>Server immer prüfen</translation>
    </message>
    <message>
        <source>An AND in the condition has nothing beside it.</source>
        <translation>Neben einem AND in der Bedingung steht nichts.</translation>
    </message>
    <message>
        <source>An ODBC connection string is KEY=value;KEY=value. Put a value that holds a semicolon in braces, and double each closing brace in it.</source>
        <translation>Eine ODBC-Verbindungszeichenfolge hat die Form NAME=Wert;NAME=Wert. Setzen Sie einen Wert mit Semikolon in geschweifte Klammern, und verdoppeln Sie darin jede schließende.</translation>
    </message>
    <message>
        <source>An Oracle URL needs a service name: oracle://user@host:1521/service.</source>
        <translation>Eine Oracle-URL braucht einen Dienstnamen: oracle://Benutzer@Host:1521/Dienst.</translation>
    </message>
    <message>
        <source>An Oracle address cannot hold %1.</source>
        <translation>Eine Oracle-Adresse kann %1 nicht enthalten.</translation>
    </message>
    <message>
        <source>An Oracle connection reaches one database, so a job names a schema and no database.</source>
        <translation>Eine Oracle-Verbindung erreicht nur eine Datenbank, daher nennt ein Job ein Schema und keine Datenbank.</translation>
    </message>
    <message>
        <source>An SQL expression</source>
        <translation>Einem SQL-Ausdruck</translation>
    </message>
    <message>
        <source>An empty field</source>
        <translation>Ein leeres Feld</translation>
    </message>
    <message>
        <source>An execute step does not run a SELECT; make it a step&apos;s source instead: %1</source>
        <translation>Ein execute-Schritt führt kein SELECT aus; machen Sie es zur Quelle eines Schritts: %1</translation>
    </message>
    <message>
        <source>An execute step needs statements.</source>
        <translation>Ein execute-Schritt braucht Anweisungen.</translation>
    </message>
    <message>
        <source>An undo can skip conflicts, or overwrite them.</source>
        <translation>Eine Rücknahme kann Konflikte überspringen oder überschreiben.</translation>
    </message>
    <message>
        <source>An undo does not bring back what deleting from %1 cascades to in %2.</source>
        <translation>Eine Rücknahme stellt nicht wieder her, worauf das Löschen aus %1 in %2 kaskadiert.</translation>
    </message>
    <message>
        <source>An undo does not reverse the statements of step %1.</source>
        <translation>Eine Rücknahme macht die Anweisungen von Schritt %1 nicht rückgängig.</translation>
    </message>
    <message>
        <source>An undo does not reverse what the triggers of %1 did elsewhere, and fires them again.</source>
        <translation>Eine Rücknahme macht nicht rückgängig, was die Trigger von %1 anderswo getan haben, und löst sie erneut aus.</translation>
    </message>
    <message>
        <source>An update of %1 in %2 also changes the rows of %3 that refer to it. An undo does not restore them where it sets them to NULL or their default.</source>
        <translation>Eine Änderung von %1 in %2 ändert auch die darauf verweisenden Zeilen in %3. Werden sie dabei auf NULL oder ihren Standardwert gesetzt, stellt eine Rücknahme sie nicht wieder her.</translation>
    </message>
    <message>
        <source>An update or delete that finds no row fails</source>
        <translation>Ändern oder Löschen ohne Treffer wird abgewiesen</translation>
    </message>
    <message>
        <source>Another program has changed the connection %1 meanwhile, so nothing was saved. Edit it again to see that change.</source>
        <translation>Ein anderes Programm hat die Verbindung %1 inzwischen geändert, daher wurde nichts gespeichert. Bearbeiten Sie sie erneut, um die Änderung zu sehen.</translation>
    </message>
    <message>
        <source>Another session was in the way. The lock timeout is %1 s.</source>
        <translation>Eine andere Sitzung war im Weg. Die Wartezeit für Sperren beträgt %1 s.</translation>
    </message>
    <message>
        <source>Append what happens to a file</source>
        <translation>Das Protokoll an eine Datei anhängen</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Übernehmen</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Argumente</translation>
    </message>
    <message>
        <source>As before</source>
        <translation>Wie bisher</translation>
    </message>
    <message>
        <source>As listed</source>
        <translation>Wie aufgeführt</translation>
    </message>
    <message>
        <source>As the des&amp;ktop</source>
        <translation>Wie das S&amp;ystem</translation>
    </message>
    <message>
        <source>As the field</source>
        <translation>Als Feld</translation>
    </message>
    <message>
        <source>As they are</source>
        <translation>Unverändert</translation>
    </message>
    <message>
        <source>Authentication</source>
        <translation>Anmeldeverfahren</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automatisch</translation>
    </message>
    <message>
        <source>Automatic batch size</source>
        <translation>Automatische Stapelgröße</translation>
    </message>
    <message>
        <source>BETWEEN on %1 needs its upper bound in source2.</source>
        <translation>BETWEEN für %1 braucht seine Obergrenze in source2.</translation>
    </message>
    <message>
        <source>Bad rows</source>
        <translation>Fehlerhafte Zeilen</translation>
    </message>
    <message>
        <source>Bad rows in step %1: %2.</source>
        <translation>Fehlerhafte Zeilen in Schritt %1: %2.</translation>
    </message>
    <message>
        <source>Bad rows of step %1 that the script excludes: %2.</source>
        <translation>Fehlerhafte Zeilen in Schritt %1, die das Skript ausschließt: %2.</translation>
    </message>
    <message>
        <source>Before:</source>
        <translation>Vorher:</translation>
    </message>
    <message>
        <source>Before: %1
After: %2</source>
        <translation>Vorher: %1
Nachher: %2</translation>
    </message>
    <message>
        <source>Between batches, wait while a replica lags</source>
        <translation>Zwischen den Stapeln warten, solange ein Replikat zurückliegt</translation>
    </message>
    <message>
        <source>Between batches, wait while a replica lags or a query&apos;s number is high</source>
        <translation>Zwischen Stapeln auf ein Replikat oder eine Abfrage warten</translation>
    </message>
    <message>
        <source>Blocked by session %1, whose last statement is: %2</source>
        <translation>Blockiert durch Sitzung %1, deren letzte Anweisung lautet: %2</translation>
    </message>
    <message>
        <source>Blocked by session %1.</source>
        <translation>Blockiert durch Sitzung %1.</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>Durchsuchen</translation>
    </message>
    <message>
        <source>Browser</source>
        <translation>Browser</translation>
    </message>
    <message>
        <source>Bundle (*.zip)</source>
        <translation>Jobarchiv (*.zip)</translation>
    </message>
    <message>
        <source>Busy tables</source>
        <translation>Stark genutzte Tabellen</translation>
    </message>
    <message>
        <source>By foreign keys: parents are written first, children deleted first</source>
        <translation>Nach Fremdschlüsseln: Eltern zuerst schreiben, Kinder zuerst löschen</translation>
    </message>
    <message>
        <source>CA certificate</source>
        <translation>CA-Zertifikat</translation>
    </message>
    <message>
        <source>COMMAND</source>
        <translation>BEFEHL</translation>
    </message>
    <message>
        <source>COPY from or to the client cannot run here.</source>
        <translation>COPY vom oder zum Client ist hier nicht möglich.</translation>
    </message>
    <message>
        <source>CSV (*.csv);;Excel workbook (*.xlsx);;JSON Lines (*.jsonl)</source>
        <translation>CSV (*.csv);;Excel-Arbeitsmappe (*.xlsx);;JSON Lines (*.jsonl)</translation>
    </message>
    <message>
        <source>Ca&amp;ncel the run</source>
        <translation>Lauf a&amp;bbrechen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>Abgebrochen.</translation>
    </message>
    <message>
        <source>Cancelled. Nothing was written.</source>
        <translation>Abgebrochen. Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>Cancelling</source>
        <translation>Wird abgebrochen</translation>
    </message>
    <message>
        <source>Cancelling…</source>
        <translation>Wird abgebrochen …</translation>
    </message>
    <message>
        <source>Cannot copy it to a temporary file: %1</source>
        <translation>Das Kopieren in eine temporäre Datei ist gescheitert: %1</translation>
    </message>
    <message>
        <source>Cannot gather the rows in %1.</source>
        <translation>Die Zeilen in %1 lassen sich nicht zusammentragen.</translation>
    </message>
    <message>
        <source>Cannot keep rows in the temporary folder %1: %2</source>
        <translation>Im temporären Ordner %1 lassen sich keine Zeilen ablegen: %2</translation>
    </message>
    <message>
        <source>Cannot keep the workbook&apos;s texts in a temporary file: %1</source>
        <translation>Die Texte der Arbeitsmappe lassen sich nicht in einer temporären Datei ablegen: %1</translation>
    </message>
    <message>
        <source>Cannot make a temporary folder: %1</source>
        <translation>Ein temporärer Ordner lässt sich nicht anlegen: %1</translation>
    </message>
    <message>
        <source>Cannot make the folder %1.</source>
        <translation>Der Ordner %1 lässt sich nicht anlegen.</translation>
    </message>
    <message>
        <source>Cannot read %1: %2</source>
        <translation>%1 kann nicht gelesen werden: %2</translation>
    </message>
    <message>
        <source>Cannot use a temporary file: %1</source>
        <translation>Eine temporäre Datei lässt sich nicht verwenden: %1</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 kann nicht geschrieben werden: %2</translation>
    </message>
    <message>
        <source>Cannot write %1: its disk is full, or another run is writing it.</source>
        <translation>%1 kann nicht geschrieben werden: Der Datenträger ist voll, oder ein anderer Lauf schreibt die Datei gerade.</translation>
    </message>
    <message>
        <source>Cannot write %1: its name must end in .csv, .jsonl, .json or .xlsx.</source>
        <translation>%1 kann nicht geschrieben werden: Der Name muss auf .csv, .jsonl, .json oder .xlsx enden.</translation>
    </message>
    <message>
        <source>Cannot write in the temporary folder %1. Its disk may be full.</source>
        <translation>In den temporären Ordner %1 kann nicht geschrieben werden. Vielleicht ist der Datenträger voll.</translation>
    </message>
    <message>
        <source>Cannot write the workbook in the temporary folder %1: %2</source>
        <translation>Die Arbeitsmappe kann im temporären Ordner %1 nicht geschrieben werden: %2</translation>
    </message>
    <message>
        <source>Cannot write the workbook: %1</source>
        <translation>Die Arbeitsmappe kann nicht geschrieben werden: %1</translation>
    </message>
    <message>
        <source>Cannot write to standard output.</source>
        <translation>Auf die Standardausgabe kann nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>Certificates (*.pem *.crt *.cer);;All files (*)</source>
        <translation>Zertifikate (*.pem *.crt *.cer);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Change the target of all %1 steps that write to %2?</source>
        <translation>Das Ziel aller %1 Schritte ändern, die in %2 schreiben?</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Änderungen</translation>
    </message>
    <message>
        <source>Changes by column</source>
        <translation>Änderungen nach Spalte</translation>
    </message>
    <message>
        <source>Check &quot;connection&quot; and &quot;query&quot; in &quot;throttle&quot;.</source>
        <translation>Prüfen Sie &quot;connection&quot; und &quot;query&quot; in &quot;throttle&quot;.</translation>
    </message>
    <message>
        <source>Check --throttle-connection and --throttle-query.</source>
        <translation>Prüfen Sie --throttle-connection und --throttle-query.</translation>
    </message>
    <message>
        <source>Check Options &gt; Throttle connection and Throttle query.</source>
        <translation>Prüfen Sie Optionen &gt; „Drosselverbindung“ und „Drosselabfrage“.</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>Erneut prüfen</translation>
    </message>
    <message>
        <source>Check again first, to see the effect of your changes to the rows.</source>
        <translation>Prüfen Sie zuerst erneut, was Ihre Änderungen an den Zeilen bewirken.</translation>
    </message>
    <message>
        <source>Check again to apply your edits.</source>
        <translation>Prüfen Sie erneut, um Ihre Korrekturen anzuwenden.</translation>
    </message>
    <message>
        <source>Check the source, or raise &quot;maxPercent&quot;.</source>
        <translation>Prüfen Sie die Quelle, oder erhöhen Sie &quot;maxPercent&quot;.</translation>
    </message>
    <message>
        <source>Check the source, or raise --max-percent.</source>
        <translation>Prüfen Sie die Quelle, oder erhöhen Sie --max-percent.</translation>
    </message>
    <message>
        <source>Check the source, or raise Actions &gt; Stop above.</source>
        <translation>Prüfen Sie die Quelle, oder erhöhen Sie Aktionen &gt; „Abbrechen über“.</translation>
    </message>
    <message>
        <source>Check the table&apos;s rules</source>
        <translation>Die Regeln der Tabelle prüfen</translation>
    </message>
    <message>
        <source>Check the values in &quot;set&quot;.</source>
        <translation>Prüfen Sie die Werte in &quot;set&quot;.</translation>
    </message>
    <message>
        <source>Check the values under Actions &gt; Mark them instead.</source>
        <translation>Prüfen Sie die Werte unter Aktionen &gt; „Stattdessen markieren“.</translation>
    </message>
    <message>
        <source>Check unique indexes and foreign keys</source>
        <translation>Eindeutige Indizes und Fremdschlüssel prüfen</translation>
    </message>
    <message>
        <source>Checked, and nothing written yet.</source>
        <translation>Geprüft; noch ist nichts geschrieben.</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>Prüfen</translation>
    </message>
    <message>
        <source>Choose a cell to see all of it.</source>
        <translation>Wählen Sie eine Zelle, um sie ganz zu sehen.</translation>
    </message>
    <message>
        <source>Choose a connection.</source>
        <translation>Wählen Sie eine Verbindung.</translation>
    </message>
    <message>
        <source>Choose a file or a table above, or write a query.</source>
        <translation>Wählen Sie oben eine Datei oder Tabelle, oder schreiben Sie eine Abfrage.</translation>
    </message>
    <message>
        <source>Choose a file, a table or a query.</source>
        <translation>Wählen Sie eine Datei, eine Tabelle oder eine Abfrage.</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>Datei wählen …</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Ordner wählen …</translation>
    </message>
    <message>
        <source>Choose a table, or else Options &gt; Table from field.</source>
        <translation>Wählen Sie eine Tabelle oder Optionen &gt; „Tabelle aus Feld“.</translation>
    </message>
    <message>
        <source>Choose a target</source>
        <translation>Wählen Sie ein Ziel</translation>
    </message>
    <message>
        <source>Choose another under Options &gt; Method.</source>
        <translation>Wählen Sie unter Optionen &gt; Verfahren ein anderes.</translation>
    </message>
    <message>
        <source>Choose where the rows come from and where they go. Tables are paired by name.</source>
        <translation>Wählen Sie, woher die Zeilen kommen und wohin sie gehen. Die Tabellen werden nach Namen gepaart.</translation>
    </message>
    <message>
        <source>Clear Insert for it; the column may be listed a second time for new rows.</source>
        <translation>Deaktivieren Sie dafür „Einfügen“; für neue Zeilen darf die Spalte ein zweites Mal vorkommen.</translation>
    </message>
    <message>
        <source>Clear Options &gt; Automatic batch size and Commit every.</source>
        <translation>Schalten Sie Optionen &gt; „Automatische Stapelgröße“ aus, und leeren Sie „Festschreiben alle“.</translation>
    </message>
    <message>
        <source>Clear Options &gt; If this step fails, undo it alone and go on.</source>
        <translation>Deaktivieren Sie Optionen &gt; „Scheitert dieser Schritt, nur ihn zurückrollen und fortfahren“.</translation>
    </message>
    <message>
        <source>Client certificate</source>
        <translation>Client-Zertifikat</translation>
    </message>
    <message>
        <source>Client key</source>
        <translation>Client-Schlüssel</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Closing it cancels the run, and rolls back what is not committed.</source>
        <translation>Das Schließen bricht den Lauf ab und rollt zurück, was nicht festgeschrieben ist.</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Column &amp;settings…</source>
        <translation>&amp;Einstellungen der Spalte …</translation>
    </message>
    <message>
        <source>Column actions</source>
        <translation>Spaltenaktionen</translation>
    </message>
    <message>
        <source>Columns are paired by name with each table.</source>
        <translation>Die Spalten werden für jede Tabelle nach Namen zugeordnet.</translation>
    </message>
    <message>
        <source>Columns of %1 that nothing fills: %2.</source>
        <translation>Spalten von %1, die nicht gefüllt werden: %2.</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>Komma</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>Befehle</translation>
    </message>
    <message>
        <source>Commit after each statement</source>
        <translation>Nach jeder Anweisung festschreiben</translation>
    </message>
    <message>
        <source>Commit every</source>
        <translation>Festschreiben alle</translation>
    </message>
    <message>
        <source>Commit in batches of N rows, or of about half a second</source>
        <translation>In Stapeln von N Zeilen oder von etwa einer halben Sekunde festschreiben</translation>
    </message>
    <message>
        <source>Commit in batches of about half a second</source>
        <translation>In Stapeln von etwa einer halben Sekunde festschreiben</translation>
    </message>
    <message>
        <source>Committed, without the failed rows.</source>
        <translation>Festgeschrieben, ohne die abgewiesenen Zeilen.</translation>
    </message>
    <message>
        <source>Committed.</source>
        <translation>Festgeschrieben.</translation>
    </message>
    <message>
        <source>Committed: %1 inserted, %2 updated, %3 deleted.</source>
        <translation>Festgeschrieben: %1 eingefügt, %2 geändert, %3 gelöscht.</translation>
    </message>
    <message>
        <source>Committing</source>
        <translation>Festschreiben</translation>
    </message>
    <message>
        <source>Comparator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Compare (F5) lists what would be inserted, updated and deleted, and what would fail.</source>
        <translation>Vergleichen (F5) zeigt, was eingefügt, geändert, gelöscht oder abgewiesen würde.</translation>
    </message>
    <message>
        <source>Compare first, to see what would change.</source>
        <translation>Vergleichen Sie zuerst, um zu sehen, was sich ändern würde.</translation>
    </message>
    <message>
        <source>Compare shows each table&apos;s SQL under Messages.</source>
        <translation>Der Vergleich zeigt das SQL jeder Tabelle unter „Meldungen“.</translation>
    </message>
    <message>
        <source>Compare the undo</source>
        <translation>Rücknahme vergleichen</translation>
    </message>
    <message>
        <source>Compare the undo in %1?</source>
        <translation>Die Rücknahme in %1 vergleichen?</translation>
    </message>
    <message>
        <source>Compared: no row needs to change.</source>
        <translation>Verglichen: Keine Zeile muss geändert werden.</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>Wird verglichen …</translation>
    </message>
    <message>
        <source>Conflict: the target row has changed since the comparison</source>
        <translation>Konflikt: Die Zielzeile hat sich seit dem Vergleich geändert</translation>
    </message>
    <message>
        <source>Connect and read</source>
        <translation>Verbinden und lesen</translation>
    </message>
    <message>
        <source>Connect timeout</source>
        <translation>Wartezeit beim Verbinden</translation>
    </message>
    <message>
        <source>Connect, and print the server&apos;s version</source>
        <translation>Verbinden und die Version des Servers ausgeben</translation>
    </message>
    <message>
        <source>Connected to %1.</source>
        <translation>Verbunden mit %1.</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>Verbinden</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Wird verbunden …</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>Verbindung</translation>
    </message>
    <message>
        <source>Connection %1</source>
        <translation>Verbindung %1</translation>
    </message>
    <message>
        <source>Connection %1 has lost a mark. To keep it, repeat --production or --read-only.</source>
        <translation>Die Verbindung %1 hat eine Markierung verloren. Um sie zu behalten, wiederholen Sie --production oder --read-only.</translation>
    </message>
    <message>
        <source>Connection %1 uses the job&apos;s URL, %2, but the saved connection of that name has %3. To choose, correct the job or pass --connection.</source>
        <translation>Die Verbindung %1 verwendet die URL des Jobs, %2, aber die gespeicherte Verbindung dieses Namens hat %3. Korrigieren Sie den Job, oder geben Sie --connection an.</translation>
    </message>
    <message>
        <source>Connection string</source>
        <translation>Verbindungszeichenfolge</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>Verbindungen</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Copy as CS&amp;V</source>
        <translation>Als CS&amp;V kopieren</translation>
    </message>
    <message>
        <source>Copy as Mar&amp;kdown</source>
        <translation>Als &amp;Markdown kopieren</translation>
    </message>
    <message>
        <source>Copy or exclude rows</source>
        <translation>Zeilen kopieren oder ausschließen</translation>
    </message>
    <message>
        <source>Copy the SQL</source>
        <translation>SQL kopieren</translation>
    </message>
    <message>
        <source>Counts if the column is updated</source>
        <translation>Zählt, wenn die Spalte geändert wird</translation>
    </message>
    <message>
        <source>Counts of each step</source>
        <translation>Zahlen je Schritt</translation>
    </message>
    <message>
        <source>Create it from the source…</source>
        <translation>Aus der Quelle anlegen …</translation>
    </message>
    <message>
        <source>Create what the target &amp;lacks…</source>
        <translation>Im Ziel &amp;Fehlendes anlegen …</translation>
    </message>
    <message>
        <source>Create what the target lacks</source>
        <translation>Im Ziel Fehlendes anlegen</translation>
    </message>
    <message>
        <source>Cron cannot open the keychain. Where a server wants a password, use MERGEDESK_PASSWORD_&lt;NAME&gt; or the driver&apos;s own file.</source>
        <translation>Cron kann den Schlüsselbund nicht öffnen. Verlangt ein Server ein Passwort, verwenden Sie MERGEDESK_PASSWORD_&lt;NAME&gt; oder die Passwortdatei des Treibers.</translation>
    </message>
    <message>
        <source>Cron takes a command of up to %1 bytes. Put the values into the job instead.</source>
        <translation>Cron nimmt Befehle bis zu %1 Byte an. Schreiben Sie die Werte stattdessen in den Job.</translation>
    </message>
    <message>
        <source>Ctrl+Enter shows the rows. Ctrl+Space completes.</source>
        <translation>Strg+Eingabe zeigt die Zeilen. Strg+Leertaste vervollständigt.</translation>
    </message>
    <message>
        <source>DELETE on %1</source>
        <translation>DELETE auf %1</translation>
    </message>
    <message>
        <source>Data files (*.csv *.tsv *.txt *.json *.jsonl *.ndjson *.xlsx);;All files (*)</source>
        <translation>Datendateien (*.csv *.tsv *.txt *.json *.jsonl *.ndjson *.xlsx);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>Datenbank</translation>
    </message>
    <message>
        <source>Database file</source>
        <translation>Datenbankdatei</translation>
    </message>
    <message>
        <source>Date format</source>
        <translation>Datumsformat</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>Dezimalzeichen</translation>
    </message>
    <message>
        <source>Delete from %1</source>
        <translation>Aus %1 löschen</translation>
    </message>
    <message>
        <source>Delete missing</source>
        <translation>Fehlende löschen</translation>
    </message>
    <message>
        <source>Delete on</source>
        <translation>Löschen bei</translation>
    </message>
    <message>
        <source>Delete rows that the source lacks</source>
        <translation>Zeilen löschen, die in der Quelle fehlen</translation>
    </message>
    <message>
        <source>Delete the rows that the file lacks</source>
        <translation>Zeilen löschen, die in der Datei fehlen</translation>
    </message>
    <message>
        <source>Delete the rows that the source lacks</source>
        <translation>Zeilen löschen, die in der Quelle fehlen</translation>
    </message>
    <message>
        <source>Delete the target&apos;s rows that the source lacks</source>
        <translation>Zeilen des Ziels löschen, die in der Quelle fehlen</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>Gelöscht</translation>
    </message>
    <message>
        <source>Deletes go first, unless an update must first point a row elsewhere</source>
        <translation>Gelöscht wird zuerst, außer wenn eine Änderung erst einen Verweis umlenken muss</translation>
    </message>
    <message>
        <source>Deleting from %1 has cascaded to a row that a source has.</source>
        <translation>Das Löschen aus %1 hat auf eine Zeile kaskadiert, die in einer Quelle steht.</translation>
    </message>
    <message>
        <source>Deleting from %1 may cascade to tables that the server hides from a user without the privilege %2.</source>
        <translation>Das Löschen aus %1 kann auf Tabellen kaskadieren, die der Server vor Benutzern ohne die Berechtigung %2 verbirgt.</translation>
    </message>
    <message>
        <source>Deleting from %1 may delete or change rows of %2 that cannot be counted.</source>
        <translation>Das Löschen aus %1 kann Zeilen in %2 löschen oder ändern, die sich nicht zählen lassen.</translation>
    </message>
    <message>
        <source>Deleting from %1 would also delete or change rows of %2 that are not listed (%3 of them), through the foreign key on %4.</source>
        <translation>Das Löschen aus %1 würde über den Fremdschlüssel auf %4 auch nicht aufgeführte Zeilen in %2 löschen oder ändern (Anzahl: %3).</translation>
    </message>
    <message>
        <source>Deleting from %1 would cascade to rows of %2 that are not listed.</source>
        <translation>Das Löschen aus %1 würde auf nicht aufgeführte Zeilen in %2 kaskadieren.</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>Beschreibung</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Did you mean %1?</source>
        <translation>Meinten Sie %1?</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>Deaktiviert</translation>
    </message>
    <message>
        <source>Disabled.</source>
        <translation>Deaktiviert.</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Discard and close</source>
        <translation>Verwerfen und schließen</translation>
    </message>
    <message>
        <source>Discard and compare</source>
        <translation>Verwerfen und vergleichen</translation>
    </message>
    <message>
        <source>Discard and quit</source>
        <translation>Verwerfen und beenden</translation>
    </message>
    <message>
        <source>Discard your exclusions and edits, and read the source again</source>
        <translation>Ausschlüsse und Bearbeitungen verwerfen und die Quelle neu lesen</translation>
    </message>
    <message>
        <source>Discard your review of %1?</source>
        <translation>Ihre Durchsicht von %1 verwerfen?</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Erledigt</translation>
    </message>
    <message>
        <source>Drop a CSV, Excel or JSON file on a table in the tree, or start a job and pick a source. You see the SQL and each row&apos;s outcome before anything is written.</source>
        <translation>Ziehen Sie eine CSV-, Excel- oder JSON-Datei auf eine Tabelle im Baum, oder beginnen Sie einen Job und wählen Sie eine Quelle. Bevor etwas geschrieben wird, sehen Sie das SQL und was aus jeder Zeile wird.</translation>
    </message>
    <message>
        <source>Dry run: nothing was written.</source>
        <translation>Probelauf: Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>Dry run: the real run would stop. Nothing was written.</source>
        <translation>Probelauf: Der echte Lauf würde abbrechen. Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>Duplizieren</translation>
    </message>
    <message>
        <source>E&amp;xclude the selected rows	Delete</source>
        <translation>Gewählte Zeilen &amp;ausschließen	Entf</translation>
    </message>
    <message>
        <source>E&amp;xclude this column</source>
        <translation>Diese Spalte &amp;ausschließen</translation>
    </message>
    <message>
        <source>Each Execute is listed here, with its counts, SQL, results and undo.</source>
        <translation>Jede Ausführung steht hier mit Zahlen, SQL, Ergebnissen und Rücknahme.</translation>
    </message>
    <message>
        <source>Each bad row of %1 that is excluded makes another bad. Use &quot;run&quot; for this source.</source>
        <translation>Jede ausgeschlossene fehlerhafte Zeile von %1 macht eine weitere fehlerhaft. Verwenden Sie für diese Quelle &quot;run&quot;.</translation>
    </message>
    <message>
        <source>Each keeps its table&apos;s name. Sources and lookups stay as they are.</source>
        <translation>Jeder behält seinen Tabellennamen. Quellen und Nachschlagetabellen bleiben unverändert.</translation>
    </message>
    <message>
        <source>Each operation needs a flag of its own.</source>
        <translation>Jede Operation braucht ihr eigenes Kennzeichen.</translation>
    </message>
    <message>
        <source>Each row is flagged as identical, changed, new or deleted against the reference.</source>
        <translation>Jede Zeile wird gegenüber der Referenz als identical, changed, new oder deleted gekennzeichnet.</translation>
    </message>
    <message>
        <source>Each row names its table</source>
        <translation>Jede Zeile nennt ihre Tabelle</translation>
    </message>
    <message>
        <source>Each template needs a name of its own.</source>
        <translation>Jede Vorlage braucht einen eigenen Namen.</translation>
    </message>
    <message>
        <source>Earlier work on %1 is committed. Rows written: %2; rows not written: %3.</source>
        <translation>Die bisherige Arbeit an %1 ist festgeschrieben. Geschriebene Zeilen: %2; nicht geschriebene: %3.</translation>
    </message>
    <message>
        <source>Edit the connection</source>
        <translation>Verbindung bearbeiten</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>Kodierung</translation>
    </message>
    <message>
        <source>Encrypt, but trust whoever answers</source>
        <translation>Verschlüsseln, aber jedem Server vertrauen</translation>
    </message>
    <message>
        <source>Encryption</source>
        <translation>Verschlüsselung</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebungsvariablen</translation>
    </message>
    <message>
        <source>Equals the field</source>
        <translation>Gleich dem Feld</translation>
    </message>
    <message>
        <source>Error: %1</source>
        <translation>Fehler: %1</translation>
    </message>
    <message>
        <source>Even a comparison needs the privilege to create temporary tables, on a server that accepts them. The connection %1 answers: %2</source>
        <translation>Schon ein Vergleich braucht die Berechtigung, temporäre Tabellen anzulegen, und einen Server, der sie annimmt. Die Verbindung %1 antwortet: %2</translation>
    </message>
    <message>
        <source>Every source row is staged and joined, since %1.</source>
        <translation>Jede Quellzeile wird in die Staging-Tabelle geladen und per Join verglichen, da %1.</translation>
    </message>
    <message>
        <source>Every source row is staged inside the server, since %1.</source>
        <translation>Jede Quellzeile wird innerhalb des Servers in die Staging-Tabelle geladen, da %1.</translation>
    </message>
    <message>
        <source>Exactly one of these is needed: %1.</source>
        <translation>Genau eines davon ist nötig: %1.</translation>
    </message>
    <message>
        <source>Excel workbook</source>
        <translation>Excel-Arbeitsmappe</translation>
    </message>
    <message>
        <source>Exclude &amp;all shown rows</source>
        <translation>A&amp;lle gezeigten Zeilen ausschließen</translation>
    </message>
    <message>
        <source>Exclude failed rows</source>
        <translation>Abgewiesene Zeilen ausschließen</translation>
    </message>
    <message>
        <source>Exclude the rows of the tables that inherit from it</source>
        <translation>Die Zeilen der Tabellen ausschließen, die von ihr erben</translation>
    </message>
    <message>
        <source>Exclude them, or choose in History to overwrite them.</source>
        <translation>Schließen Sie sie aus, oder wählen Sie im Verlauf, sie zu überschreiben.</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>Ausgeschlossen</translation>
    </message>
    <message>
        <source>Excluded in the review</source>
        <translation>Bei der Durchsicht ausgeschlossen</translation>
    </message>
    <message>
        <source>Execute</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>Execute in production</source>
        <translation>In der Produktion ausführen</translation>
    </message>
    <message>
        <source>Execute only</source>
        <translation>Nur ausführen</translation>
    </message>
    <message>
        <source>Execute…</source>
        <translation>Ausführen …</translation>
    </message>
    <message>
        <source>Executing…</source>
        <translation>Wird ausgeführt …</translation>
    </message>
    <message>
        <source>Exit status</source>
        <translation>Exit-Status</translation>
    </message>
    <message>
        <source>Export a SQL script</source>
        <translation>SQL-Skript exportieren</translation>
    </message>
    <message>
        <source>Export a bundle</source>
        <translation>Jobarchiv exportieren</translation>
    </message>
    <message>
        <source>Export a job as a bundle, a job file or a command to paste</source>
        <translation>Einen Job als Jobarchiv, Jobdatei oder fertigen Befehl exportieren</translation>
    </message>
    <message>
        <source>Export a report</source>
        <translation>Bericht exportieren</translation>
    </message>
    <message>
        <source>Export all rows</source>
        <translation>Alle Zeilen exportieren</translation>
    </message>
    <message>
        <source>Export the command</source>
        <translation>Befehl exportieren</translation>
    </message>
    <message>
        <source>Export the job</source>
        <translation>Job exportieren</translation>
    </message>
    <message>
        <source>Export the job without your review?</source>
        <translation>Den Job ohne Ihre Durchsicht exportieren?</translation>
    </message>
    <message>
        <source>Export the rows that are shown</source>
        <translation>Die gezeigten Zeilen exportieren</translation>
    </message>
    <message>
        <source>Export these rows</source>
        <translation>Diese Zeilen exportieren</translation>
    </message>
    <message>
        <source>Exported.</source>
        <translation>Exportiert.</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>Ausdruck</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Abgewiesen</translation>
    </message>
    <message>
        <source>Failed rows</source>
        <translation>Abgewiesene Zeilen</translation>
    </message>
    <message>
        <source>Failed rows keep their source&apos;s format, so the name of %1 must end in .%2.</source>
        <translation>Abgewiesene Zeilen behalten das Format ihrer Quelle, daher muss der Name von %1 auf .%2 enden.</translation>
    </message>
    <message>
        <source>Failed rows: %1.</source>
        <translation>Abgewiesene Zeilen: %1.</translation>
    </message>
    <message>
        <source>Fails</source>
        <translation>Wird abgewiesen</translation>
    </message>
    <message>
        <source>Failures by cause</source>
        <translation>Abweisungen nach Ursache</translation>
    </message>
    <message>
        <source>Failures by cause and changes by column</source>
        <translation>Abweisungen nach Ursache und Änderungen nach Spalte</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>Feld</translation>
    </message>
    <message>
        <source>Field, if another</source>
        <translation>Anderes Feld</translation>
    </message>
    <message>
        <source>Fields in the row: %1; expected: %2. Is a separator missing, or inside a value that has no quotes?</source>
        <translation>Felder in der Zeile: %1; erwartet: %2. Fehlt ein Trennzeichen, oder steht eines in einem Wert ohne Anführungszeichen?</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>Fill a column from a field of another name</source>
        <translation>Eine Spalte aus einem Feld anderen Namens füllen</translation>
    </message>
    <message>
        <source>Fill in “%1”.</source>
        <translation>Füllen Sie „%1“ aus.</translation>
    </message>
    <message>
        <source>Fill it in new rows</source>
        <translation>In neuen Zeilen füllen</translation>
    </message>
    <message>
        <source>Filled from</source>
        <translation>Gefüllt aus</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Filter tables</source>
        <translation>Tabellen filtern</translation>
    </message>
    <message>
        <source>Filter ✓</source>
        <translation>Filter ✓</translation>
    </message>
    <message>
        <source>Find a column</source>
        <translation>Spalte suchen</translation>
    </message>
    <message>
        <source>Find out what would change, without writing (F5)</source>
        <translation>Ohne zu schreiben ermitteln, was sich ändern würde (F5)</translation>
    </message>
    <message>
        <source>Find the row where</source>
        <translation>Zeile suchen, in der</translation>
    </message>
    <message>
        <source>Find the rows that are new or differ</source>
        <translation>Neue und abweichende Zeilen finden</translation>
    </message>
    <message>
        <source>Find the rows that the source lacks</source>
        <translation>Zeilen finden, die in der Quelle fehlen</translation>
    </message>
    <message>
        <source>First rows</source>
        <translation>Erste Zeilen</translation>
    </message>
    <message>
        <source>Fix the row, or clear Delete missing.</source>
        <translation>Korrigieren Sie die Zeile, oder deaktivieren Sie „Fehlende löschen“.</translation>
    </message>
    <message>
        <source>Fix the row, or omit --delete.</source>
        <translation>Korrigieren Sie die Zeile, oder lassen Sie --delete weg.</translation>
    </message>
    <message>
        <source>Fix the row, or switch &quot;delete&quot; off.</source>
        <translation>Korrigieren Sie die Zeile, oder schalten Sie &quot;delete&quot; ab.</translation>
    </message>
    <message>
        <source>Fix them, or add --on-error route to write the valid rows.</source>
        <translation>Korrigieren Sie sie, oder geben Sie --on-error route an, um die gültigen Zeilen zu schreiben.</translation>
    </message>
    <message>
        <source>Fix them, or exclude them to write the valid rows.</source>
        <translation>Korrigieren Sie sie, oder schließen Sie sie aus, um die gültigen Zeilen zu schreiben.</translation>
    </message>
    <message>
        <source>Fix them, or set &quot;onError&quot; to &quot;route&quot; to write the valid rows.</source>
        <translation>Korrigieren Sie sie, oder setzen Sie &quot;onError&quot; auf &quot;route&quot;, um die gültigen Zeilen zu schreiben.</translation>
    </message>
    <message>
        <source>Flag field</source>
        <translation>Kennzeichenfeld</translation>
    </message>
    <message>
        <source>Flagged rows</source>
        <translation>Gekennzeichnete Zeilen</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Folder of source files</source>
        <translation>Ordner mit Quelldateien</translation>
    </message>
    <message>
        <source>Forget a connection and its password</source>
        <translation>Eine Verbindung samt Passwort entfernen</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>FreeTDS cannot take a password in which a semicolon follows a closing brace. Install Microsoft&apos;s ODBC Driver 18 for SQL Server.</source>
        <translation>FreeTDS nimmt kein Passwort an, in dem ein Semikolon auf eine schließende geschweifte Klammer folgt. Installieren Sie Microsofts ODBC Driver 18 for SQL Server.</translation>
    </message>
    <message>
        <source>FreeTDS cannot verify the server&apos;s certificate. Install Microsoft&apos;s ODBC Driver 18 for SQL Server, or add %1 to encrypt without that proof.</source>
        <translation>FreeTDS kann das Zertifikat des Servers nicht prüfen. Installieren Sie Microsofts ODBC Driver 18 for SQL Server, oder ergänzen Sie %1, um ohne diesen Nachweis zu verschlüsseln.</translation>
    </message>
    <message>
        <source>FreeTDS has no Entra authentication. Install Microsoft&apos;s ODBC Driver 18 for SQL Server.</source>
        <translation>FreeTDS unterstützt keine Entra-Authentifizierung. Installieren Sie Microsofts ODBC Driver 18 for SQL Server.</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>From its query</source>
        <translation>Aus seiner Abfrage</translation>
    </message>
    <message>
        <source>From the server</source>
        <translation>Vom Server</translation>
    </message>
    <message>
        <source>From the source</source>
        <translation>Aus der Quelle</translation>
    </message>
    <message>
        <source>From the source if in the key</source>
        <translation>Aus der Quelle, wenn im Schlüssel</translation>
    </message>
    <message>
        <source>GUIDs</source>
        <translation>GUIDs</translation>
    </message>
    <message>
        <source>General</source>
        <translation>Allgemein</translation>
    </message>
    <message>
        <source>Give &quot;delete&quot; its own &quot;where&quot; to say which rows the slice covers.</source>
        <translation>Geben Sie &quot;delete&quot; ein eigenes &quot;where&quot;, das den Ausschnitt beschreibt.</translation>
    </message>
    <message>
        <source>Give %1 only one of source, value and expression.</source>
        <translation>Geben Sie für %1 nur eines von source, value und expression an.</translation>
    </message>
    <message>
        <source>Give a parameter its value</source>
        <translation>Einem Parameter seinen Wert geben</translation>
    </message>
    <message>
        <source>Give either a key or a condition, not both.</source>
        <translation>Geben Sie entweder einen Schlüssel oder eine Bedingung an, nicht beides.</translation>
    </message>
    <message>
        <source>Give exactly one of &quot;file&quot;, &quot;table&quot; and &quot;query&quot;.</source>
        <translation>Machen Sie genau eine der Angaben &quot;file&quot;, &quot;table&quot; und &quot;query&quot;.</translation>
    </message>
    <message>
        <source>Give exactly one of &quot;table&quot; and &quot;tableFrom&quot;.</source>
        <translation>Geben Sie entweder &quot;table&quot; oder &quot;tableFrom&quot; an.</translation>
    </message>
    <message>
        <source>Give insert and update &amp;different values</source>
        <translation>&amp;Verschiedene Werte für Einfügen und Ändern</translation>
    </message>
    <message>
        <source>Give it a &quot;default&quot; for that case.</source>
        <translation>Geben Sie ihm für diesen Fall ein &quot;default&quot;.</translation>
    </message>
    <message>
        <source>Give it a default under Job settings for that case.</source>
        <translation>Geben Sie ihm für diesen Fall in den Jobeinstellungen einen Standardwert.</translation>
    </message>
    <message>
        <source>Give it one with --map, or choose another key with --key.</source>
        <translation>Geben Sie ihr mit --map eine, oder wählen Sie mit --key einen anderen Schlüssel.</translation>
    </message>
    <message>
        <source>Give the key an &quot;expression&quot; that produces the table&apos;s format.</source>
        <translation>Geben Sie dem Schlüssel eine &quot;expression&quot;, die das Format der Tabelle erzeugt.</translation>
    </message>
    <message>
        <source>Give the key an SQL expression that produces the table&apos;s format.</source>
        <translation>Geben Sie dem Schlüssel einen SQL-Ausdruck, der das Format der Tabelle erzeugt.</translation>
    </message>
    <message>
        <source>Give the results the whole tab (Ctrl+M)</source>
        <translation>Die Ergebnisse im ganzen Reiter zeigen (Strg+M)</translation>
    </message>
    <message>
        <source>Give values…</source>
        <translation>Werte angeben …</translation>
    </message>
    <message>
        <source>Gives the job&apos;s connection another name</source>
        <translation>Gibt der Verbindung des Jobs einen anderen Namen</translation>
    </message>
    <message>
        <source>Goes to the system keychain</source>
        <translation>Wird im Schlüsselbund abgelegt</translation>
    </message>
    <message>
        <source>Have each step delete the rows that its source lacks</source>
        <translation>Jeder Schritt löscht die Zeilen, die in seiner Quelle fehlen</translation>
    </message>
    <message>
        <source>Have the command keep each run&apos;s results and undo in the history</source>
        <translation>Der Befehl soll Ergebnisse und Rücknahme jedes Laufs im Verlauf aufbewahren</translation>
    </message>
    <message>
        <source>Header row</source>
        <translation>Kopfzeile</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>History keeps no unchanged rows.</source>
        <translation>Der Verlauf bewahrt keine unveränderten Zeilen auf.</translation>
    </message>
    <message>
        <source>History keeps the first %1 rows of each outcome.</source>
        <translation>Der Verlauf bewahrt von jedem Ergebnis die ersten %1 Zeilen auf.</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>How much to log; debug adds the SQL</source>
        <translation>Wie ausführlich das Protokoll ist; debug nennt auch das SQL</translation>
    </message>
    <message>
        <source>INSERT on %1 (%2)</source>
        <translation>INSERT auf %1 (%2)</translation>
    </message>
    <message>
        <source>Identity values</source>
        <translation>Identitätswerte</translation>
    </message>
    <message>
        <source>If it does not fit</source>
        <translation>Wenn er nicht passt</translation>
    </message>
    <message>
        <source>If it is NULL</source>
        <translation>Wenn er NULL ist</translation>
    </message>
    <message>
        <source>If there is none</source>
        <translation>Ohne Treffer</translation>
    </message>
    <message>
        <source>If this step fails, undo it alone and go on</source>
        <translation>Scheitert dieser Schritt, nur ihn zurückrollen und fortfahren</translation>
    </message>
    <message>
        <source>In a job file, &quot;lockTimeout&quot; limits each wait for a lock, and &quot;retries&quot; tries again.</source>
        <translation>In einer Jobdatei begrenzt &quot;lockTimeout&quot; jedes Warten auf eine Sperre, und &quot;retries&quot; versucht es erneut.</translation>
    </message>
    <message>
        <source>In lower case</source>
        <translation>In Kleinbuchstaben</translation>
    </message>
    <message>
        <source>In the bundle, %1 is always %2.</source>
        <translation>Im Jobarchiv ist %1 immer %2.</translation>
    </message>
    <message>
        <source>In the order of</source>
        <translation>Reihenfolge</translation>
    </message>
    <message>
        <source>In upper case</source>
        <translation>In Großbuchstaben</translation>
    </message>
    <message>
        <source>Include a&amp;ll shown rows</source>
        <translation>Alle gezeigten &amp;Zeilen einschließen</translation>
    </message>
    <message>
        <source>Included</source>
        <translation>Eingeschlossen</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>Einfügen</translation>
    </message>
    <message>
        <source>Insert a new row</source>
        <translation>Eine neue Zeile einfügen</translation>
    </message>
    <message>
        <source>Insert new rows</source>
        <translation>Neue Zeilen einfügen</translation>
    </message>
    <message>
        <source>Insert on</source>
        <translation>Einfügen bei</translation>
    </message>
    <message>
        <source>Insert the rows that the target lacks</source>
        <translation>Zeilen einfügen, die im Ziel fehlen</translation>
    </message>
    <message>
        <source>Inserted</source>
        <translation>Eingefügt</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s ODBC Driver 18 for SQL Server (the package msodbcsql18, from Microsoft), or FreeTDS (the Debian package tdsodbc).</source>
        <translation>Installieren Sie Microsofts ODBC Driver 18 for SQL Server (Paket msodbcsql18 von Microsoft) oder FreeTDS (Debian-Paket tdsodbc).</translation>
    </message>
    <message>
        <source>Install Snowflake&apos;s ODBC driver (the package snowflake-odbc, from Snowflake).</source>
        <translation>Installieren Sie den ODBC-Treiber von Snowflake (Paket snowflake-odbc von Snowflake).</translation>
    </message>
    <message>
        <source>Install the Basic and ODBC packages of Oracle Instant Client, and run its odbc_update_ini.sh.</source>
        <translation>Installieren Sie die Pakete Basic und ODBC des Oracle Instant Client, und führen Sie dessen odbc_update_ini.sh aus.</translation>
    </message>
    <message>
        <source>Install the Debian package odbc-postgresql.</source>
        <translation>Installieren Sie das Debian-Paket odbc-postgresql.</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>Instanz</translation>
    </message>
    <message>
        <source>Instead of a host</source>
        <translation>Statt eines Hosts</translation>
    </message>
    <message>
        <source>Internal error: %1.</source>
        <translation>Interner Fehler: %1.</translation>
    </message>
    <message>
        <source>Into</source>
        <translation>Nach</translation>
    </message>
    <message>
        <source>Is data</source>
        <translation>Gehört zu den Daten</translation>
    </message>
    <message>
        <source>Is excluded</source>
        <translation>Wird ausgeschlossen</translation>
    </message>
    <message>
        <source>Is ignored</source>
        <translation>Wird ignoriert</translation>
    </message>
    <message>
        <source>It cannot be read</source>
        <translation>Lesen nicht möglich</translation>
    </message>
    <message>
        <source>It exits with 0 when done, with 3 where the good rows were written and failed ones excluded, with 1 or 2 where nothing was written, and with 4 where a part may have been.</source>
        <translation>Er endet mit 0, wenn alles erledigt ist, mit 3, wenn die guten Zeilen geschrieben und abgewiesene ausgeschlossen wurden, mit 1 oder 2, wenn nichts geschrieben wurde, und mit 4, wenn ein Teil geschrieben sein kann.</translation>
    </message>
    <message>
        <source>It is kept in memory until MergeDesk closes.</source>
        <translation>Es bleibt im Arbeitsspeicher, bis MergeDesk beendet wird.</translation>
    </message>
    <message>
        <source>It is not known whether the changes were committed. %1</source>
        <translation>Es ist unbekannt, ob die Änderungen festgeschrieben wurden. %1</translation>
    </message>
    <message>
        <source>It is not known whether the commit went through.</source>
        <translation>Es ist unbekannt, ob das Festschreiben gelungen ist.</translation>
    </message>
    <message>
        <source>It is saved with the job. Compare cannot predict what your own SQL does, and it cannot be undone.</source>
        <translation>Sie wird mit dem Job gespeichert. Der Vergleich kann nicht vorhersagen, was Ihr eigenes SQL tut, und es lässt sich nicht zurücknehmen.</translation>
    </message>
    <message>
        <source>Its column</source>
        <translation>Ihre Spalte</translation>
    </message>
    <message>
        <source>Its job and files go into a new folder, %1.</source>
        <translation>Sein Job und seine Dateien kommen in einen neuen Ordner: %1.</translation>
    </message>
    <message>
        <source>Its name or address; empty for this machine&apos;s socket</source>
        <translation>Name oder Adresse; leer für den Socket dieses Rechners</translation>
    </message>
    <message>
        <source>Its query gave %1, which is not a number.</source>
        <translation>Ihre Abfrage ergab %1, und das ist keine Zahl.</translation>
    </message>
    <message>
        <source>Its query must give one row of one column.</source>
        <translation>Ihre Abfrage muss eine Zeile mit einer Spalte ergeben.</translation>
    </message>
    <message>
        <source>Its rows are fetched only when you ask.</source>
        <translation>Die Zeilen werden erst auf Ihren Wunsch geholt.</translation>
    </message>
    <message>
        <source>Its saved password is removed too. The database is not touched.</source>
        <translation>Ihr gespeichertes Passwort wird ebenfalls entfernt. Die Datenbank bleibt unberührt.</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Job &amp;settings…</source>
        <translation>Job&amp;einstellungen …</translation>
    </message>
    <message>
        <source>Job settings</source>
        <translation>Jobeinstellungen</translation>
    </message>
    <message>
        <source>Job settings &gt; Wait for locks limits each wait, and Options &gt; Retries tries again.</source>
        <translation>Jobeinstellungen &gt; „Auf Sperren warten“ begrenzt jedes Warten, und Optionen &gt; Wiederholungen versucht es erneut.</translation>
    </message>
    <message>
        <source>Jobs may read and compare, but never write</source>
        <translation>Jobs dürfen lesen und vergleichen, aber nie schreiben</translation>
    </message>
    <message>
        <source>Jobs, bundles and undo files (*.mergedesk *.zip *.undo);;All files (*)</source>
        <translation>Jobs, Jobarchive und Rücknahmedateien (*.mergedesk *.zip *.undo);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Keep a password in the keychain, read from the terminal or standard input</source>
        <translation>Ein Passwort vom Terminal oder der Standardeingabe lesen und im Schlüsselbund ablegen</translation>
    </message>
    <message>
        <source>Keep each run in History, with its failed rows and its undo</source>
        <translation>Jeden Lauf mit abgewiesenen Zeilen und Rücknahme im Verlauf aufbewahren</translation>
    </message>
    <message>
        <source>Keep only the rows to write</source>
        <translation>Nur die zu schreibenden Zeilen behalten</translation>
    </message>
    <message>
        <source>Keep runs for</source>
        <translation>Läufe aufbewahren für</translation>
    </message>
    <message>
        <source>Keep the folder %1 beside the undo file, which needs it. %2</source>
        <translation>Lassen Sie den Ordner %1 neben der Rücknahmedatei; sie braucht ihn. %2</translation>
    </message>
    <message>
        <source>Keep the job&apos;s URL</source>
        <translation>URL des Jobs behalten</translation>
    </message>
    <message>
        <source>Keep the run&apos;s results and undo in the history</source>
        <translation>Ergebnisse und Rücknahme des Laufs im Verlauf aufbewahren</translation>
    </message>
    <message>
        <source>Keep the target&apos;s value</source>
        <translation>Den Wert des Ziels behalten</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>Aufbewahrt</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Key (the primary key while this is empty)</source>
        <translation>Schlüssel (leer: der Primärschlüssel)</translation>
    </message>
    <message>
        <source>Key pair, with its passphrase as the password</source>
        <translation>Schlüsselpaar, mit der Passphrase als Passwort</translation>
    </message>
    <message>
        <source>LIKE needs a text column, and %1 is %2.</source>
        <translation>LIKE braucht eine Textspalte, und %1 ist %2.</translation>
    </message>
    <message>
        <source>Leave the rows that have changed since, and undo the others</source>
        <translation>Seither geänderte Zeilen belassen und die übrigen zurücknehmen</translation>
    </message>
    <message>
        <source>Let foreign keys delete or change further rows</source>
        <translation>Fremdschlüssel dürfen weitere Zeilen löschen oder ändern</translation>
    </message>
    <message>
        <source>Limits of the history</source>
        <translation>Grenzen des Verlaufs</translation>
    </message>
    <message>
        <source>Limits…</source>
        <translation>Grenzen …</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>Dateizeile %1</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>Dateizeile %1: %2</translation>
    </message>
    <message>
        <source>List the bad rows, which are excluded</source>
        <translation>Die fehlerhaften Zeilen auflisten, die ausgeschlossen werden</translation>
    </message>
    <message>
        <source>List them in &quot;statements&quot;.</source>
        <translation>Führen Sie sie in &quot;statements&quot; auf.</translation>
    </message>
    <message>
        <source>List, add, test and remove saved connections</source>
        <translation>Gespeicherte Verbindungen auflisten, hinzufügen, testen und entfernen</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>Wird geladen …</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>Sperre</translation>
    </message>
    <message>
        <source>Lock the rows that are written, or the table from the first read</source>
        <translation>Die geschriebenen Zeilen sperren, oder die Tabelle ab dem ersten Lesen</translation>
    </message>
    <message>
        <source>Lock timeout: another run is still writing to the table.</source>
        <translation>Die Wartezeit auf die Sperre ist abgelaufen: Ein anderer Lauf schreibt noch in die Tabelle.</translation>
    </message>
    <message>
        <source>Locks: the rows that are compared and the gaps between them, until the commit.</source>
        <translation>Sperren: die verglichenen Zeilen und die Lücken dazwischen, bis zum Commit.</translation>
    </message>
    <message>
        <source>Locks: the rows that are written, until the commit.</source>
        <translation>Sperren: die geschriebenen Zeilen, bis zum Commit.</translation>
    </message>
    <message>
        <source>Locks: the rows that are written, until the commit. The table as a whole cannot be locked.</source>
        <translation>Sperren: die geschriebenen Zeilen, bis zum Commit. Die Tabelle als Ganzes lässt sich nicht sperren.</translation>
    </message>
    <message>
        <source>Locks: the rows that each batch writes, until that batch commits.</source>
        <translation>Sperren: die Zeilen, die ein Stapel schreibt, bis zu dessen Commit.</translation>
    </message>
    <message>
        <source>Locks: the whole file against other writers, until the commit.</source>
        <translation>Sperren: die ganze Datei gegen andere Schreibzugriffe, bis zum Commit.</translation>
    </message>
    <message>
        <source>Locks: the whole file against other writers, while comparing and then during each batch.</source>
        <translation>Sperren: die ganze Datei gegen andere Schreibzugriffe, beim Vergleichen und dann während jedes Stapels.</translation>
    </message>
    <message>
        <source>Locks: the whole table against other writers, during each batch.</source>
        <translation>Sperren: die ganze Tabelle gegen andere Schreibzugriffe, während jedes Stapels.</translation>
    </message>
    <message>
        <source>Locks: the whole table against other writers, until the commit.</source>
        <translation>Sperren: die ganze Tabelle gegen andere Schreibzugriffe, bis zum Commit.</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>Anmelden</translation>
    </message>
    <message>
        <source>Login</source>
        <translation>Anmeldename</translation>
    </message>
    <message>
        <source>Lookup table</source>
        <translation>Lookup-Tabelle</translation>
    </message>
    <message>
        <source>Lookups</source>
        <translation>Lookups</translation>
    </message>
    <message>
        <source>Lookups (%1)</source>
        <translation>Lookups (%1)</translation>
    </message>
    <message>
        <source>MERGE where the server has it</source>
        <translation>MERGE, wo der Server es hat</translation>
    </message>
    <message>
        <source>Made from the table&apos;s definition as the job saved it</source>
        <translation>Aus der im Job gespeicherten Definition der Tabelle erzeugt</translation>
    </message>
    <message>
        <source>Make a copy that can be edited</source>
        <translation>Eine bearbeitbare Kopie anlegen</translation>
    </message>
    <message>
        <source>Make a table match its source</source>
        <translation>Eine Tabelle mit ihrer Quelle abgleichen</translation>
    </message>
    <message>
        <source>Make the value &amp;NULL</source>
        <translation>Wert auf &amp;NULL setzen</translation>
    </message>
    <message>
        <source>Makes a database table match a source, and names every bad row before it writes.</source>
        <translation>Gleicht eine Datenbanktabelle mit einer Quelle ab und nennt vor dem Schreiben jede fehlerhafte Zeile. Die deutsche Übersetzung stammt von einem Sprachmodell.</translation>
    </message>
    <message>
        <source>Makes a database table match a source, and shows each row&apos;s outcome first.</source>
        <translation>Gleicht eine Datenbanktabelle mit einer Quelle ab und zeigt vorab, was aus jeder Zeile wird. Die deutsche Übersetzung stammt von einem Sprachmodell.</translation>
    </message>
    <message>
        <source>Makes a database table match a source.</source>
        <translation>Gleicht eine Datenbanktabelle mit einer Quelle ab.</translation>
    </message>
    <message>
        <source>Makes the row count as changed</source>
        <translation>Macht die Zeile zu einer geänderten</translation>
    </message>
    <message>
        <source>Map %1 to a column, or its type and so its order are not known.</source>
        <translation>Ordnen Sie %1 einer Spalte zu, sonst sind Typ und damit Reihenfolge unbekannt.</translation>
    </message>
    <message>
        <source>Map a field onto it, or choose another key.</source>
        <translation>Ordnen Sie ihr ein Feld zu, oder wählen Sie einen anderen Schlüssel.</translation>
    </message>
    <message>
        <source>Map all by &amp;name again</source>
        <translation>Alle wieder nach &amp;Namen zuordnen</translation>
    </message>
    <message>
        <source>Map its fields by hand. If it is no header, set Source &gt; Header row to None and map column1, column2 and so on.</source>
        <translation>Ordnen Sie die Felder von Hand zu. Ist es keine Kopfzeile, setzen Sie Quelle &gt; Kopfzeile auf „Keine“ und ordnen Sie column1, column2 usw. zu.</translation>
    </message>
    <message>
        <source>Map its fields by hand. If it is no header, set headerRow to 0 and map column1, column2 and so on.</source>
        <translation>Ordnen Sie die Felder von Hand zu. Ist es keine Kopfzeile, setzen Sie headerRow auf 0 und ordnen Sie column1, column2 usw. zu.</translation>
    </message>
    <message>
        <source>Map its fields with --map. If it is no header, set --header-row to 0 and map column1, column2 and so on.</source>
        <translation>Ordnen Sie die Felder mit --map zu. Ist es keine Kopfzeile, setzen Sie --header-row auf 0 und ordnen Sie column1, column2 usw. zu.</translation>
    </message>
    <message>
        <source>Map one with --map.</source>
        <translation>Ordnen Sie eine mit --map zu.</translation>
    </message>
    <message>
        <source>Map one, or clear Insert.</source>
        <translation>Ordnen Sie eine zu, oder deaktivieren Sie „Einfügen“.</translation>
    </message>
    <message>
        <source>Map one, or switch &quot;insert&quot; off.</source>
        <translation>Ordnen Sie eine zu, oder schalten Sie &quot;insert&quot; ab.</translation>
    </message>
    <message>
        <source>Mapping</source>
        <translation>Zuordnung</translation>
    </message>
    <message>
        <source>Mark it as production</source>
        <translation>Als Produktion kennzeichnen</translation>
    </message>
    <message>
        <source>Mark them instead, by setting</source>
        <translation>Stattdessen markieren, durch Setzen von</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>Markierungen</translation>
    </message>
    <message>
        <source>Match the target row whose key is NULL</source>
        <translation>Der Zielzeile zuordnen, deren Schlüssel NULL ist</translation>
    </message>
    <message>
        <source>Matched</source>
        <translation>Mit Treffer</translation>
    </message>
    <message>
        <source>Matching</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>Abgleichen</translation>
    </message>
    <message>
        <source>Merge a file into a table, with no job file</source>
        <translation>Eine Tabelle ohne Jobdatei mit einer Datei abgleichen</translation>
    </message>
    <message>
        <source>Merge into this table</source>
        <translation>Diese Tabelle abgleichen</translation>
    </message>
    <message>
        <source>Merge many &amp;tables…</source>
        <translation>Viele &amp;Tabellen abgleichen …</translation>
    </message>
    <message>
        <source>Merge many tables</source>
        <translation>Viele Tabellen abgleichen</translation>
    </message>
    <message>
        <source>MergeDesk cannot make the ODBC driver %1 encrypt, since its library %2 is not one that it knows for this server.</source>
        <translation>MergeDesk kann den ODBC-Treiber %1 nicht zum Verschlüsseln veranlassen, da seine Bibliothek %2 für diesen Server unbekannt ist.</translation>
    </message>
    <message>
        <source>MergeDesk jobs (*.mergedesk);;All files (*)</source>
        <translation>MergeDesk-Jobs (*.mergedesk);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>MergeDesk needs %1 or later, and this server has version %2.</source>
        <translation>MergeDesk braucht mindestens %1, und dieser Server hat Version %2.</translation>
    </message>
    <message>
        <source>MergeDesk needs MySQL 8.0.23 or MariaDB 10.6, or later, and this is %1.</source>
        <translation>MergeDesk braucht mindestens MySQL 8.0.23 oder MariaDB 10.6, und dies ist %1.</translation>
    </message>
    <message>
        <source>MergeDesk needs PostgreSQL 13 or later, and this server has version %1.</source>
        <translation>MergeDesk braucht mindestens PostgreSQL 13, und dieser Server hat Version %1.</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>Meldungen</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>Verfahren</translation>
    </message>
    <message>
        <source>Microsoft Entra access token, as the password</source>
        <translation>Microsoft Entra, Zugriffstoken als Passwort</translation>
    </message>
    <message>
        <source>Microsoft Entra integrated</source>
        <translation>Microsoft Entra, integriert</translation>
    </message>
    <message>
        <source>Microsoft Entra managed identity</source>
        <translation>Microsoft Entra, verwaltete Identität</translation>
    </message>
    <message>
        <source>Microsoft Entra password</source>
        <translation>Microsoft Entra, Passwort</translation>
    </message>
    <message>
        <source>Microsoft Entra service principal</source>
        <translation>Microsoft Entra, Dienstprinzipal</translation>
    </message>
    <message>
        <source>Microsoft&apos;s driver takes no tlsCa. Add the authority to this machine&apos;s, with update-ca-certificates, or name its file in the variable SSL_CERT_FILE.</source>
        <translation>Microsofts Treiber nimmt kein tlsCa an. Fügen Sie die Zertifizierungsstelle mit update-ca-certificates denen dieses Rechners hinzu, oder nennen Sie ihre Datei in der Variablen SSL_CERT_FILE.</translation>
    </message>
    <message>
        <source>Minute, hour, day of the month, month, day of the week</source>
        <translation>Minute, Stunde, Tag des Monats, Monat, Wochentag</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>Modus</translation>
    </message>
    <message>
        <source>Move a step</source>
        <translation>Schritt verschieben</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>Nach unten</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>Nach oben</translation>
    </message>
    <message>
        <source>MySQL or MariaDB</source>
        <translation>MySQL oder MariaDB</translation>
    </message>
    <message>
        <source>NULL is</source>
        <translation>NULL ist</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Name a database in the connection&apos;s URL. MergeDesk keeps its temporary tables there.</source>
        <translation>Nennen Sie in der URL der Verbindung eine Datenbank. Dort legt MergeDesk seine temporären Tabellen an.</translation>
    </message>
    <message>
        <source>Name one in &quot;connection&quot;.</source>
        <translation>Nennen Sie eine in &quot;connection&quot;.</translation>
    </message>
    <message>
        <source>Name the columns to match rows on in &quot;key&quot;.</source>
        <translation>Nennen Sie in &quot;key&quot; die Spalten, an denen Zeilen erkannt werden.</translation>
    </message>
    <message>
        <source>Name the columns to match rows on with --key.</source>
        <translation>Nennen Sie mit --key die Spalten, an denen Zeilen erkannt werden.</translation>
    </message>
    <message>
        <source>Name the target table first.</source>
        <translation>Nennen Sie zuerst die Zieltabelle.</translation>
    </message>
    <message>
        <source>Name to verify</source>
        <translation>Zu prüfender Name</translation>
    </message>
    <message>
        <source>Names to run instead, with commas between</source>
        <translation>Stattdessen diese ausführen, mit Kommas getrennt</translation>
    </message>
    <message>
        <source>New job</source>
        <translation>Neuer Job</translation>
    </message>
    <message>
        <source>New job for &amp;many tables…</source>
        <translation>Neuer Job für viele &amp;Tabellen …</translation>
    </message>
    <message>
        <source>New job that &amp;merges into it</source>
        <translation>Neuer &amp;Job mit diesem Ziel</translation>
    </message>
    <message>
        <source>New lookup</source>
        <translation>Neuer Lookup</translation>
    </message>
    <message>
        <source>New statement</source>
        <translation>Neue Anweisung</translation>
    </message>
    <message>
        <source>No ODBC driver for this server is installed.</source>
        <translation>Für diesen Server ist kein ODBC-Treiber installiert.</translation>
    </message>
    <message>
        <source>No column is mapped for new rows.</source>
        <translation>Für neue Zeilen ist keine Spalte zugeordnet.</translation>
    </message>
    <message>
        <source>No column of %1 is compared, so no row will differ and none will be updated.</source>
        <translation>Keine Spalte von %1 wird verglichen, daher weicht keine Zeile ab und keine wird geändert.</translation>
    </message>
    <message>
        <source>No connections</source>
        <translation>Keine Verbindungen</translation>
    </message>
    <message>
        <source>No connections are saved. Add one with: mergedesk-cli connections add NAME URL</source>
        <translation>Es sind keine Verbindungen gespeichert. So fügen Sie eine hinzu: mergedesk-cli connections add NAME URL</translation>
    </message>
    <message>
        <source>No index of %1 serves the key, so every run reads the whole table.</source>
        <translation>Kein Index von %1 passt zum Schlüssel, daher liest jeder Lauf die ganze Tabelle.</translation>
    </message>
    <message>
        <source>No index serves the key, so writing can lock every row of the table.</source>
        <translation>Kein Index passt zum Schlüssel, daher kann das Schreiben jede Zeile der Tabelle sperren.</translation>
    </message>
    <message>
        <source>No password was given, so nothing was saved.</source>
        <translation>Ohne Passwort wurde nichts gespeichert.</translation>
    </message>
    <message>
        <source>No row failed.</source>
        <translation>Keine Zeile wurde abgewiesen.</translation>
    </message>
    <message>
        <source>No runs yet</source>
        <translation>Noch keine Läufe</translation>
    </message>
    <message>
        <source>No source has a table of its name.</source>
        <translation>Zu keiner Quelle gibt es eine gleichnamige Tabelle.</translation>
    </message>
    <message>
        <source>No such row holds “%1”.</source>
        <translation>Keine dieser Zeilen enthält „%1“.</translation>
    </message>
    <message>
        <source>No such rows.</source>
        <translation>Keine solchen Zeilen.</translation>
    </message>
    <message>
        <source>No system keychain is available. You will be asked for it each time that MergeDesk starts.</source>
        <translation>Es ist kein Schlüsselbund verfügbar. MergeDesk fragt nach jedem Start danach.</translation>
    </message>
    <message>
        <source>No tables</source>
        <translation>Keine Tabellen</translation>
    </message>
    <message>
        <source>No unique index protects the key, and the table cannot be locked, so another session could insert the same key.</source>
        <translation>Kein eindeutiger Index schützt den Schlüssel, und die Tabelle lässt sich nicht sperren. Eine andere Sitzung könnte daher denselben Schlüssel einfügen.</translation>
    </message>
    <message>
        <source>No unique index protects the key, so inserting locks the gaps that the new keys go into.</source>
        <translation>Kein eindeutiger Index schützt den Schlüssel, daher sperrt das Einfügen die Lücken, in die die neuen Schlüssel kommen.</translation>
    </message>
    <message>
        <source>No unique index protects the key, so inserting locks the whole table against other writers.</source>
        <translation>Kein eindeutiger Index schützt den Schlüssel, daher sperrt das Einfügen die ganze Tabelle gegen andere Schreibzugriffe.</translation>
    </message>
    <message>
        <source>No updated or failed rows.</source>
        <translation>Keine geänderten oder abgewiesenen Zeilen.</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Not all of the source rows for %1 were loaded.</source>
        <translation>Nicht alle Quellzeilen für %1 wurden geladen.</translation>
    </message>
    <message>
        <source>Not carried over to %1: %2.</source>
        <translation>Nicht nach %1 übernommen: %2.</translation>
    </message>
    <message>
        <source>Not compared yet</source>
        <translation>Noch nicht verglichen</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>Nicht verbunden</translation>
    </message>
    <message>
        <source>Not in the source</source>
        <translation>Nicht in der Quelle</translation>
    </message>
    <message>
        <source>Not read yet</source>
        <translation>Noch nicht gelesen</translation>
    </message>
    <message>
        <source>Not written</source>
        <translation>Nicht geschrieben</translation>
    </message>
    <message>
        <source>Nothing has run yet. Edit the SQL as you need.</source>
        <translation>Noch wurde nichts ausgeführt. Passen Sie das SQL nach Bedarf an.</translation>
    </message>
    <message>
        <source>Nothing is written yet: %1 to insert, %2 to update, %3 to delete.</source>
        <translation>Noch ist nichts geschrieben: %1 einzufügen, %2 zu ändern, %3 zu löschen.</translation>
    </message>
    <message>
        <source>Nothing to read yet</source>
        <translation>Noch nichts zu lesen</translation>
    </message>
    <message>
        <source>Nothing was copied.</source>
        <translation>Es wurde nichts kopiert.</translation>
    </message>
    <message>
        <source>Nothing was exported.</source>
        <translation>Es wurde nichts exportiert.</translation>
    </message>
    <message>
        <source>Nothing was saved. Overwrite loses the changes in the file. Reload replaces yours, which Edit &gt; Undo brings back.</source>
        <translation>Es wurde nichts gespeichert. Überschreiben verwirft die Änderungen in der Datei. Neu laden ersetzt Ihre, die Bearbeiten &gt; Rückgängig wiederherstellt.</translation>
    </message>
    <message>
        <source>Nothing was written.</source>
        <translation>Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>Nothing was written. %1</source>
        <translation>Es wurde nichts geschrieben. %1</translation>
    </message>
    <message>
        <source>Notice: %1</source>
        <translation>Hinweis: %1</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>Zahl</translation>
    </message>
    <message>
        <source>Numbers, switches and choices that a parameter gives</source>
        <translation>Zahlen, Schalter und Auswahlen, die ein Parameter vorgibt</translation>
    </message>
    <message>
        <source>OAuth token, as the password</source>
        <translation>OAuth-Token als Passwort</translation>
    </message>
    <message>
        <source>ODBC driver</source>
        <translation>ODBC-Treiber</translation>
    </message>
    <message>
        <source>Off: plain text</source>
        <translation>Aus: Klartext</translation>
    </message>
    <message>
        <source>On %1 a temporary table cannot be created in mid-transaction, so this step&apos;s table and source must exist when the job starts.</source>
        <translation>Auf %1 lässt sich mitten in einer Transaktion keine temporäre Tabelle anlegen, daher müssen Tabelle und Quelle dieses Schritts beim Start des Jobs vorhanden sein.</translation>
    </message>
    <message>
        <source>On %1 this statement commits everything before it, which a later error cannot undo: %2</source>
        <translation>Auf %1 schreibt diese Anweisung alles Vorangegangene fest, was ein späterer Fehler nicht zurücknehmen kann: %2</translation>
    </message>
    <message>
        <source>One of them: %1</source>
        <translation>Eine davon: %1</translation>
    </message>
    <message>
        <source>Only a part was committed, or the commit&apos;s result is not known.</source>
        <translation>Nur ein Teil wurde festgeschrieben, oder der Ausgang des Festschreibens ist unbekannt.</translation>
    </message>
    <message>
        <source>Only a part was committed. %1</source>
        <translation>Nur ein Teil wurde festgeschrieben. %1</translation>
    </message>
    <message>
        <source>Only a user with the privilege %1 can undo inserts into %2, since deleting them may cascade to hidden tables.</source>
        <translation>Nur ein Benutzer mit der Berechtigung %1 kann das Einfügen in %2 zurücknehmen, da das Löschen auf verborgene Tabellen kaskadieren kann.</translation>
    </message>
    <message>
        <source>Only if it still holds</source>
        <translation>Nur wenn dort noch steht</translation>
    </message>
    <message>
        <source>Only one statement can run at a time: %1</source>
        <translation>Es kann jeweils nur eine Anweisung laufen: %1</translation>
    </message>
    <message>
        <source>Only the rows that are written</source>
        <translation>Nur die geschriebenen Zeilen</translation>
    </message>
    <message>
        <source>Only the rows where</source>
        <translation>Nur Zeilen mit</translation>
    </message>
    <message>
        <source>Only this step</source>
        <translation>Nur dieser Schritt</translation>
    </message>
    <message>
        <source>Only this table</source>
        <translation>Nur diese Tabelle</translation>
    </message>
    <message>
        <source>Only where</source>
        <translation>Nur wenn</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Open a job</source>
        <translation>Job öffnen</translation>
    </message>
    <message>
        <source>Open a job…</source>
        <translation>Job öffnen …</translation>
    </message>
    <message>
        <source>Open that job with mergedesk, or try: mergedesk-cli run JOB --dry-run</source>
        <translation>Öffnen Sie diesen Job mit mergedesk, oder probieren Sie: mergedesk-cli run JOB --dry-run</translation>
    </message>
    <message>
        <source>Open the &amp;demo</source>
        <translation>&amp;Demo öffnen</translation>
    </message>
    <message>
        <source>Open the HTML report</source>
        <translation>HTML-Bericht öffnen</translation>
    </message>
    <message>
        <source>Open the results</source>
        <translation>Ergebnisse öffnen</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>Optionen</translation>
    </message>
    <message>
        <source>Or a condition</source>
        <translation>Oder eine Bedingung</translation>
    </message>
    <message>
        <source>Order of steps</source>
        <translation>Reihenfolge der Schritte</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Output file</source>
        <translation>Ausgabedatei</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>Überschreiben</translation>
    </message>
    <message>
        <source>PROD</source>
        <translation>PROD</translation>
    </message>
    <message>
        <source>PROD in other steps</source>
        <translation>PROD in anderen Schritten</translation>
    </message>
    <message>
        <source>Pairing…</source>
        <translation>Paare werden gesucht …</translation>
    </message>
    <message>
        <source>Pairs</source>
        <translation>Paare</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Parameter %1</source>
        <translation>Parameter %1</translation>
    </message>
    <message>
        <source>Parameter &amp;values…</source>
        <translation>&amp;Parameterwerte …</translation>
    </message>
    <message>
        <source>Parameter values</source>
        <translation>Parameterwerte</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Parameters without a value: %1</source>
        <translation>Parameter ohne Wert: %1</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Passwort</translation>
    </message>
    <message>
        <source>Password for %1</source>
        <translation>Passwort für %1</translation>
    </message>
    <message>
        <source>Password for %1: </source>
        <translation>Passwort für %1: </translation>
    </message>
    <message>
        <source>Past runs</source>
        <translation>Frühere Läufe</translation>
    </message>
    <message>
        <source>Paste one here to fill the form</source>
        <translation>Hier einfügen, um das Formular zu füllen</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>Pause between</source>
        <translation>Pause dazwischen</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>Pick a connection and a table above, or drop a file on a table in the tree.</source>
        <translation>Wählen Sie oben eine Verbindung und eine Tabelle, oder ziehen Sie eine Datei auf eine Tabelle im Baum.</translation>
    </message>
    <message>
        <source>Pipe</source>
        <translation>Senkrechter Strich</translation>
    </message>
    <message>
        <source>Point</source>
        <translation>Punkt</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Port</translation>
    </message>
    <message>
        <source>PostgreSQL cannot take the NUL character.</source>
        <translation>PostgreSQL nimmt kein NUL-Zeichen an.</translation>
    </message>
    <message>
        <source>PowerShell</source>
        <translation>PowerShell</translation>
    </message>
    <message>
        <source>Print a job that merges many tables, paired by name</source>
        <translation>Einen Job ausgeben, der viele Tabellen abgleicht, nach Namen gepaart</translation>
    </message>
    <message>
        <source>Print a job&apos;s SQL, and write nothing</source>
        <translation>Das SQL eines Jobs ausgeben und nichts schreiben</translation>
    </message>
    <message>
        <source>Print a script for the server&apos;s own client, with the data and the job&apos;s guards</source>
        <translation>Ein Skript für den Client des Servers ausgeben, mit den Daten und den Schutzprüfungen des Jobs</translation>
    </message>
    <message>
        <source>Print the command that runs the job</source>
        <translation>Den Befehl ausgeben, der den Job ausführt</translation>
    </message>
    <message>
        <source>Print the man page, or a shell&apos;s completions</source>
        <translation>Die Handbuchseite oder die Vervollständigung für eine Shell ausgeben</translation>
    </message>
    <message>
        <source>Print the summary as JSON, alone on standard output</source>
        <translation>Auf der Standardausgabe nur die Zusammenfassung als JSON ausgeben</translation>
    </message>
    <message>
        <source>Print the tables, columns and indexes that the job&apos;s targets lack</source>
        <translation>Die Tabellen, Spalten und Indizes ausgeben, die den Zielen des Jobs fehlen</translation>
    </message>
    <message>
        <source>Print the version</source>
        <translation>Die Version ausgeben</translation>
    </message>
    <message>
        <source>Print them as JSON</source>
        <translation>Als JSON ausgeben</translation>
    </message>
    <message>
        <source>Print this help</source>
        <translation>Diese Hilfe ausgeben</translation>
    </message>
    <message>
        <source>Private key</source>
        <translation>Privater Schlüssel</translation>
    </message>
    <message>
        <source>Production</source>
        <translation>Produktion</translation>
    </message>
    <message>
        <source>Production, read-only</source>
        <translation>Produktion, schreibgeschützt</translation>
    </message>
    <message>
        <source>Qt&apos;s %1 driver is missing. Install the package %2.</source>
        <translation>Der Qt-Treiber %1 fehlt. Installieren Sie das Paket %2.</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>Abfrage</translation>
    </message>
    <message>
        <source>Query ✓</source>
        <translation>Abfrage ✓</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Bereich</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>Gelesen</translation>
    </message>
    <message>
        <source>Read parameters&apos; values from a JSON object</source>
        <translation>Die Werte der Parameter aus einem JSON-Objekt lesen</translation>
    </message>
    <message>
        <source>Read the first rows</source>
        <translation>Erste Zeilen lesen</translation>
    </message>
    <message>
        <source>Read, copy or edit templates…</source>
        <translation>Vorlagen lesen, kopieren oder bearbeiten …</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>Schreibgeschützt</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>Lesen</translation>
    </message>
    <message>
        <source>Reading the source, to find its types…</source>
        <translation>Die Quelle wird gelesen, um ihre Typen zu ermitteln …</translation>
    </message>
    <message>
        <source>Reading the table&apos;s definition…</source>
        <translation>Die Definition der Tabelle wird gelesen …</translation>
    </message>
    <message>
        <source>Reading the tables&apos; definitions…</source>
        <translation>Die Definitionen der Tabellen werden gelesen …</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen …</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Recent jobs</source>
        <translation>Letzte Jobs</translation>
    </message>
    <message>
        <source>Recognised from the values, or such as dd/MM/yyyy</source>
        <translation>An den Werten erkannt, oder etwa dd.MM.yyyy</translation>
    </message>
    <message>
        <source>Recording an undo of rows that the server numbers locks the whole table against other writers.</source>
        <translation>Damit sich Zeilen, die der Server nummeriert, rückgängig machen lassen, wird die ganze Tabelle gegen andere Schreibzugriffe gesperrt.</translation>
    </message>
    <message>
        <source>Records at</source>
        <translation>Datensätze unter</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>Referenz</translation>
    </message>
    <message>
        <source>Reference field</source>
        <translation>Referenzfeld</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>Refresh the selected item</source>
        <translation>Den gewählten Eintrag neu laden</translation>
    </message>
    <message>
        <source>Refuse every write through it</source>
        <translation>Jedes Schreiben über sie verweigern</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>Rem&amp;ove connection…</source>
        <translation>Verbindung &amp;entfernen …</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Remove &quot;commitSize&quot;.</source>
        <translation>Entfernen Sie &quot;commitSize&quot;.</translation>
    </message>
    <message>
        <source>Remove &quot;continueOnError&quot;.</source>
        <translation>Entfernen Sie &quot;continueOnError&quot;.</translation>
    </message>
    <message>
        <source>Remove a step</source>
        <translation>Schritt entfernen</translation>
    </message>
    <message>
        <source>Remove the connection %1?</source>
        <translation>Die Verbindung %1 entfernen?</translation>
    </message>
    <message>
        <source>Remove the row</source>
        <translation>Zeile entfernen</translation>
    </message>
    <message>
        <source>Replace a connection of that name</source>
        <translation>Eine gleichnamige Verbindung ersetzen</translation>
    </message>
    <message>
        <source>Report what the run would do, and write nothing</source>
        <translation>Berichten, was der Lauf täte, und nichts schreiben</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>Erforderlich</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
    <message>
        <source>Results in the &amp;whole tab</source>
        <translation>Ergebnisse im &amp;ganzen Reiter</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Resume writes the remaining rows. Cancel keeps the batches that are committed.</source>
        <translation>„Fortsetzen“ schreibt die übrigen Zeilen. „Abbrechen“ behält die festgeschriebenen Stapel.</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>Wiederholungen</translation>
    </message>
    <message>
        <source>Reverse the run that wrote an undo file</source>
        <translation>Den Lauf zurücknehmen, der eine Rücknahmedatei geschrieben hat</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>Rolle</translation>
    </message>
    <message>
        <source>Round it</source>
        <translation>Runden</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Row %1 is to be the header, but it is empty or outside the range.</source>
        <translation>Zeile %1 soll die Kopfzeile sein, ist aber leer oder liegt außerhalb des Bereichs.</translation>
    </message>
    <message>
        <source>Row %1 of the reference cannot be read: %2</source>
        <translation>Zeile %1 der Referenz ist nicht lesbar: %2</translation>
    </message>
    <message>
        <source>Rows excluded: %1. Values edited: %2.</source>
        <translation>Ausgeschlossene Zeilen: %1. Bearbeitete Werte: %2.</translation>
    </message>
    <message>
        <source>Rows inserted into %1: %2; found again afterwards: %3. A trigger may have changed their keys.</source>
        <translation>In %1 eingefügte Zeilen: %2; danach wiedergefunden: %3. Vielleicht hat ein Trigger ihre Schlüssel geändert.</translation>
    </message>
    <message>
        <source>Rows of %1 that a trigger altered as they were put back: %2. The undo file has their old values. %3</source>
        <translation>Zeilen von %1, die ein Trigger beim Wiederherstellen verändert hat: %2. Die Rücknahmedatei enthält ihre alten Werte. %3</translation>
    </message>
    <message>
        <source>Rows of %1 that cannot be undone: %2.</source>
        <translation>Zeilen von %1, die sich nicht zurücknehmen lassen: %2.</translation>
    </message>
    <message>
        <source>Rows of statement %1</source>
        <translation>Zeilen der Anweisung %1</translation>
    </message>
    <message>
        <source>Rows sent: %1. Rows that the server took: %2.</source>
        <translation>Gesendete Zeilen: %1. Vom Server angenommen: %2.</translation>
    </message>
    <message>
        <source>Rows shown: %1</source>
        <translation>Gezeigte Zeilen: %1</translation>
    </message>
    <message>
        <source>Rows that share a key or a target row</source>
        <translation>Zeilen mit gleichem Schlüssel oder gleicher Zielzeile</translation>
    </message>
    <message>
        <source>Rows updated in %1: %2; found again afterwards: %3. They may have left the view, or a trigger may have changed their keys.</source>
        <translation>In %1 geänderte Zeilen: %2; danach wiedergefunden: %3. Vielleicht haben sie die Sicht verlassen, oder ein Trigger hat ihre Schlüssel geändert.</translation>
    </message>
    <message>
        <source>Rows whose hashes are equal on both sides are not staged, since %1.</source>
        <translation>Zeilen mit gleichem Hash auf beiden Seiten werden nicht in die Staging-Tabelle geladen, da %1.</translation>
    </message>
    <message>
        <source>Rows will be deleted from %1.</source>
        <translation>Aus %1 werden Zeilen gelöscht.</translation>
    </message>
    <message>
        <source>Rows will be deleted in production. Type “%1” to go on.</source>
        <translation>In der Produktion werden Zeilen gelöscht. Geben Sie „%1“ ein, um fortzufahren.</translation>
    </message>
    <message>
        <source>Rows: %1</source>
        <translation>Zeilen: %1</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Dabei</translation>
    </message>
    <message>
        <source>Run &amp;SQL statements</source>
        <translation>&amp;SQL-Anweisungen ausführen</translation>
    </message>
    <message>
        <source>Run a job file or a bundle</source>
        <translation>Eine Jobdatei oder ein Jobarchiv ausführen</translation>
    </message>
    <message>
        <source>Run it from</source>
        <translation>Ausführen mit</translation>
    </message>
    <message>
        <source>Run this SQL</source>
        <translation>Dieses SQL ausführen</translation>
    </message>
    <message>
        <source>Run this script with sqlcmd, or in SQLCMD mode.</source>
        <translation>Führen Sie dieses Skript mit sqlcmd oder im SQLCMD-Modus aus.</translation>
    </message>
    <message>
        <source>Run with --help to see the commands and flags.</source>
        <translation>--help zeigt die Befehle und Optionen.</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>Läuft …</translation>
    </message>
    <message>
        <source>Runs and their undo files are kept for %1 days and up to %2 in all, and only you can read them. In use: %3.</source>
        <translation>Läufe und ihre Rücknahmedateien werden %1 Tage und bis insgesamt %2 aufbewahrt; nur Sie können sie lesen. Belegt: %3.</translation>
    </message>
    <message>
        <source>Runs on</source>
        <translation>Läuft auf</translation>
    </message>
    <message>
        <source>Runs past these limits are removed at once, and can no longer be undone. The latest undo is kept whatever its size.</source>
        <translation>Läufe jenseits dieser Grenzen werden sofort entfernt und lassen sich nicht mehr zurücknehmen. Die neueste Rücknahme bleibt unabhängig von ihrer Größe erhalten.</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>SQL Server authentication</source>
        <translation>SQL Server-Authentifizierung</translation>
    </message>
    <message>
        <source>SQL script (*.sql)</source>
        <translation>SQL-Skript (*.sql)</translation>
    </message>
    <message>
        <source>SQLite cannot store NaN.</source>
        <translation>SQLite kann NaN nicht speichern.</translation>
    </message>
    <message>
        <source>SQLite databases (*.db *.sqlite *.sqlite3);;All files (*)</source>
        <translation>SQLite-Datenbanken (*.db *.sqlite *.sqlite3);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>SQLite would not store %1 exactly in a column of type %2.</source>
        <translation>SQLite würde %1 in einer Spalte vom Typ %2 nicht exakt speichern.</translation>
    </message>
    <message>
        <source>SQL…</source>
        <translation>SQL …</translation>
    </message>
    <message>
        <source>Sa&amp;ve connection…</source>
        <translation>Verbindung &amp;speichern …</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Beispiel</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>Speichern &amp;unter …</translation>
    </message>
    <message>
        <source>Save a connection</source>
        <translation>Eine Verbindung speichern</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>Speichern unter…</translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation>Die Änderungen an %1 speichern?</translation>
    </message>
    <message>
        <source>Save the job</source>
        <translation>Job speichern</translation>
    </message>
    <message>
        <source>Save the job first?</source>
        <translation>Den Job zuerst speichern?</translation>
    </message>
    <message>
        <source>Save what undo needs, in a new file</source>
        <translation>In einer neuen Datei speichern, was undo braucht</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>Wird gespeichert …</translation>
    </message>
    <message>
        <source>Say what it is under Source &gt; A closing total.</source>
        <translation>Geben Sie unter Quelle &gt; „Summenzeile am Ende“ an, was sie ist.</translation>
    </message>
    <message>
        <source>Say where a connection leads</source>
        <translation>Angeben, wohin eine Verbindung führt</translation>
    </message>
    <message>
        <source>Say which rows the slice covers under Actions &gt; Only where.</source>
        <translation>Beschreiben Sie den Ausschnitt unter Aktionen &gt; „Nur wenn“.</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Zeitplan</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>Se&amp;arch the rows</source>
        <translation>&amp;Zeilen durchsuchen</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Search the rows</source>
        <translation>Zeilen durchsuchen</translation>
    </message>
    <message>
        <source>Second field</source>
        <translation>Zweites Feld</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>Sekunden</translation>
    </message>
    <message>
        <source>Seconds to wait between batches</source>
        <translation>Sekunden Wartezeit zwischen den Stapeln</translation>
    </message>
    <message>
        <source>See also</source>
        <translation>Siehe auch</translation>
    </message>
    <message>
        <source>See each row&apos;s outcome before anything is written</source>
        <translation>Sehen Sie vor dem Schreiben, was aus jeder Zeile wird</translation>
    </message>
    <message>
        <source>Select Options &gt; Accept a table that cannot roll back.</source>
        <translation>Aktivieren Sie Optionen &gt; „Tabelle ohne Rollback zulassen“.</translation>
    </message>
    <message>
        <source>Select Options &gt; Commit after each statement on that step.</source>
        <translation>Aktivieren Sie bei diesem Schritt Optionen &gt; „Nach jeder Anweisung festschreiben“.</translation>
    </message>
    <message>
        <source>Select Source &gt; Trim spaces around values to remove those spaces.</source>
        <translation>Mit Quelle &gt; „Leerzeichen am Rand entfernen“ werden diese entfernt.</translation>
    </message>
    <message>
        <source>Select the columns to match rows on under Key in the mapping.</source>
        <translation>Markieren Sie in der Zuordnung unter „Schlüssel“ die Spalten, an denen Zeilen erkannt werden.</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>Semikolon</translation>
    </message>
    <message>
        <source>Separate statements</source>
        <translation>Getrennte Anweisungen</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>Trennzeichen</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>Server name</source>
        <translation>Servername</translation>
    </message>
    <message>
        <source>Service name</source>
        <translation>Dienstname</translation>
    </message>
    <message>
        <source>Set &quot;allowNoRollback&quot; on the target to accept that.</source>
        <translation>Setzen Sie beim Ziel &quot;allowNoRollback&quot;, um das hinzunehmen.</translation>
    </message>
    <message>
        <source>Set &quot;autoCommit&quot; on that step.</source>
        <translation>Setzen Sie bei diesem Schritt &quot;autoCommit&quot;.</translation>
    </message>
    <message>
        <source>Set &quot;cascade&quot; to true in &quot;delete&quot; to allow that.</source>
        <translation>Setzen Sie in &quot;delete&quot; &quot;cascade&quot; auf true, um das zu erlauben.</translation>
    </message>
    <message>
        <source>Set &quot;commitSize&quot; to &quot;auto&quot; or to a number of rows.</source>
        <translation>Setzen Sie &quot;commitSize&quot; auf &quot;auto&quot; oder auf eine Zeilenzahl.</translation>
    </message>
    <message>
        <source>Set &quot;identityInsert&quot; to keep them.</source>
        <translation>Mit &quot;identityInsert&quot; bleiben sie erhalten.</translation>
    </message>
    <message>
        <source>Set &quot;insert&quot; to false for it; the column may be listed a second time for new rows.</source>
        <translation>Setzen Sie &quot;insert&quot; dafür auf false; für neue Zeilen darf die Spalte ein zweites Mal vorkommen.</translation>
    </message>
    <message>
        <source>Set &quot;key&quot; and &quot;output&quot;.</source>
        <translation>Setzen Sie &quot;key&quot; und &quot;output&quot;.</translation>
    </message>
    <message>
        <source>Set &quot;lookups&quot; and &quot;output&quot;.</source>
        <translation>Setzen Sie &quot;lookups&quot; und &quot;output&quot;.</translation>
    </message>
    <message>
        <source>Set &quot;method&quot; to &quot;statements&quot;, or remove it.</source>
        <translation>Setzen Sie &quot;method&quot; auf &quot;statements&quot;, oder entfernen Sie es.</translation>
    </message>
    <message>
        <source>Set &quot;multipleMatches&quot; to &quot;all&quot; to update them all.</source>
        <translation>Setzen Sie &quot;multipleMatches&quot; auf &quot;all&quot;, um alle zu ändern.</translation>
    </message>
    <message>
        <source>Set &quot;orderBy&quot; to fields that put the rows in order.</source>
        <translation>Setzen Sie &quot;orderBy&quot; auf Felder, die die Zeilen in eine Reihenfolge bringen.</translation>
    </message>
    <message>
        <source>Set --decimal to &quot;.&quot; or &quot;,&quot;.</source>
        <translation>Setzen Sie --decimal auf &quot;.&quot; oder &quot;,&quot;.</translation>
    </message>
    <message>
        <source>Set --encoding to the one that it was saved in, such as windows-1252 or UTF-16LE.</source>
        <translation>Setzen Sie --encoding auf die Kodierung, in der er gespeichert wurde, etwa windows-1252 oder UTF-16LE.</translation>
    </message>
    <message>
        <source>Set --header-row to choose another.</source>
        <translation>Mit --header-row wählen Sie eine andere.</translation>
    </message>
    <message>
        <source>Set --path to say where the records are.</source>
        <translation>Geben Sie mit --path an, wo die Datensätze stehen.</translation>
    </message>
    <message>
        <source>Set --sheet to choose another.</source>
        <translation>Mit --sheet wählen Sie ein anderes.</translation>
    </message>
    <message>
        <source>Set --time-zone to the zone of its times.</source>
        <translation>Setzen Sie --time-zone auf die Zone der dortigen Zeiten.</translation>
    </message>
    <message>
        <source>Set --total-row to &quot;skip&quot; to exclude it, or to &quot;keep&quot; if it is data.</source>
        <translation>Setzen Sie --total-row auf &quot;skip&quot;, um sie auszuschließen, oder auf &quot;keep&quot;, wenn sie zu den Daten gehört.</translation>
    </message>
    <message>
        <source>Set Job settings &gt; Time zone to the zone of its times.</source>
        <translation>Setzen Sie Jobeinstellungen &gt; Zeitzone auf die Zone der dortigen Zeiten.</translation>
    </message>
    <message>
        <source>Set Matching &gt; In the order of to fields that put the rows in order.</source>
        <translation>Setzen Sie Treffer &gt; Reihenfolge auf Felder, die die Zeilen in eine Reihenfolge bringen.</translation>
    </message>
    <message>
        <source>Set Options &gt; Commit every, or select Options &gt; Automatic batch size.</source>
        <translation>Setzen Sie Optionen &gt; „Festschreiben alle“, oder wählen Sie Optionen &gt; „Automatische Stapelgröße“.</translation>
    </message>
    <message>
        <source>Set Source &gt; Decimal mark to &quot;.&quot; or &quot;,&quot;.</source>
        <translation>Setzen Sie Quelle &gt; Dezimalzeichen auf &quot;.&quot; oder &quot;,&quot;.</translation>
    </message>
    <message>
        <source>Set Source &gt; Encoding to the one that it was saved in, such as windows-1252 or UTF-16LE.</source>
        <translation>Setzen Sie Quelle &gt; Kodierung auf die, in der er gespeichert wurde, etwa windows-1252 oder UTF-16LE.</translation>
    </message>
    <message>
        <source>Set Source &gt; Header row to choose another.</source>
        <translation>Unter Quelle &gt; Kopfzeile wählen Sie eine andere.</translation>
    </message>
    <message>
        <source>Set Source &gt; Records at to say where the records are.</source>
        <translation>Geben Sie mit Quelle &gt; „Datensätze unter“ an, wo die Datensätze stehen.</translation>
    </message>
    <message>
        <source>Set Source &gt; Sheet to choose another.</source>
        <translation>Unter Quelle &gt; Blatt wählen Sie ein anderes.</translation>
    </message>
    <message>
        <source>Set by %1</source>
        <translation>Durch %1 gesetzt</translation>
    </message>
    <message>
        <source>Set headerRow to choose another.</source>
        <translation>Mit headerRow wählen Sie eine andere.</translation>
    </message>
    <message>
        <source>Set sheet to choose another.</source>
        <translation>Mit sheet wählen Sie ein anderes.</translation>
    </message>
    <message>
        <source>Set sslmode, Encrypt or Encryption in the connection string, or use a DSN.</source>
        <translation>Setzen Sie sslmode, Encrypt oder Encryption in der Verbindungszeichenfolge, oder verwenden Sie einen DSN.</translation>
    </message>
    <message>
        <source>Set the column&apos;s --date-format.</source>
        <translation>Setzen Sie --date-format der Spalte.</translation>
    </message>
    <message>
        <source>Set the column&apos;s format.</source>
        <translation>Setzen Sie format der Spalte.</translation>
    </message>
    <message>
        <source>Set the date format in the column&apos;s settings.</source>
        <translation>Setzen Sie das Datumsformat in den Einstellungen der Spalte.</translation>
    </message>
    <message>
        <source>Set the job&apos;s timeZone to the zone of its times.</source>
        <translation>Setzen Sie timeZone des Jobs auf die Zone der dortigen Zeiten.</translation>
    </message>
    <message>
        <source>Set the source&apos;s decimal to &quot;.&quot; or &quot;,&quot;.</source>
        <translation>Setzen Sie decimal der Quelle auf &quot;.&quot; oder &quot;,&quot;.</translation>
    </message>
    <message>
        <source>Set the source&apos;s encoding to the one that it was saved in, such as windows-1252 or UTF-16LE.</source>
        <translation>Setzen Sie encoding der Quelle auf die Kodierung, in der er gespeichert wurde, etwa windows-1252 oder UTF-16LE.</translation>
    </message>
    <message>
        <source>Set the source&apos;s path to say where the records are.</source>
        <translation>Geben Sie mit path der Quelle an, wo die Datensätze stehen.</translation>
    </message>
    <message>
        <source>Set the source&apos;s trim to remove those spaces.</source>
        <translation>Mit trim in der Quelle werden diese entfernt.</translation>
    </message>
    <message>
        <source>Set totalRow to &quot;skip&quot; to exclude it, or to &quot;keep&quot; if it is data.</source>
        <translation>Setzen Sie totalRow auf &quot;skip&quot;, um sie auszuschließen, oder auf &quot;keep&quot;, wenn sie zu den Daten gehört.</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>Einstellung</translation>
    </message>
    <message>
        <source>Several columns of the file are called %1. Rename them, or name one of %2 as the source.</source>
        <translation>Mehrere Spalten der Datei heißen %1. Benennen Sie sie um, oder geben Sie eine von %2 als Quelle an.</translation>
    </message>
    <message>
        <source>Several target rows match</source>
        <translation>Mehrere Zielzeilen passen</translation>
    </message>
    <message>
        <source>Share of each outcome</source>
        <translation>Anteil jedes Ergebnisses</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>Blatt</translation>
    </message>
    <message>
        <source>Shell</source>
        <translation>Shell</translation>
    </message>
    <message>
        <source>Show or hide the summary and the value</source>
        <translation>Übersicht und Wert ein- oder ausblenden</translation>
    </message>
    <message>
        <source>Show the &amp;whole value	Enter</source>
        <translation>&amp;Ganzen Wert anzeigen	Eingabe</translation>
    </message>
    <message>
        <source>Show the saved connections</source>
        <translation>Die gespeicherten Verbindungen anzeigen</translation>
    </message>
    <message>
        <source>Show the source</source>
        <translation>Quelle anzeigen</translation>
    </message>
    <message>
        <source>Showing the table as the job last saw it.
%1</source>
        <translation>Die Tabelle wird gezeigt, wie der Job sie zuletzt gesehen hat.
%1</translation>
    </message>
    <message>
        <source>Since the job was saved, %1 has gained the column %2 (%3).</source>
        <translation>Seit dem Speichern des Jobs hat %1 die Spalte %2 (%3) dazubekommen.</translation>
    </message>
    <message>
        <source>Since the job was saved, %1 has lost the column %2.</source>
        <translation>Seit dem Speichern des Jobs hat %1 die Spalte %2 verloren.</translation>
    </message>
    <message>
        <source>Since the job was saved, %1.%2 has changed from %3 to %4.</source>
        <translation>Seit dem Speichern des Jobs hat sich %1.%2 von %3 in %4 geändert.</translation>
    </message>
    <message>
        <source>Since the job was saved, the primary key of %1 has changed from (%2) to (%3).</source>
        <translation>Seit dem Speichern des Jobs hat sich der Primärschlüssel von %1 von (%2) in (%3) geändert.</translation>
    </message>
    <message>
        <source>Single rows cannot be locked, so writing locks the whole table against other writers.</source>
        <translation>Einzelne Zeilen lassen sich nicht sperren, daher sperrt das Schreiben die ganze Tabelle gegen andere Schreibzugriffe.</translation>
    </message>
    <message>
        <source>Skip on</source>
        <translation>Überspringen bei</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>Übersprungen</translation>
    </message>
    <message>
        <source>Snowflake&apos;s driver always verifies the server, with its own list of authorities, so the URL takes none of tls, tlsHost and tlsCa.</source>
        <translation>Der Treiber von Snowflake prüft den Server immer, anhand eigener Zertifizierungsstellen. Die URL nimmt daher weder tls noch tlsHost noch tlsCa an.</translation>
    </message>
    <message>
        <source>Socket</source>
        <translation>Socket</translation>
    </message>
    <message>
        <source>Socket folder</source>
        <translation>Socket-Ordner</translation>
    </message>
    <message>
        <source>Some of it may have taken effect. %1</source>
        <translation>Ein Teil davon kann wirksam geworden sein. %1</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Source field, if another</source>
        <translation>Anderes Quellfeld</translation>
    </message>
    <message>
        <source>Source fields that %1 does not use: %2.</source>
        <translation>Felder der Quelle, die %1 nicht verwendet: %2.</translation>
    </message>
    <message>
        <source>Source fields that the reference lacks, and that are not compared: %1.</source>
        <translation>Felder der Quelle, die der Referenz fehlen und nicht verglichen werden: %1.</translation>
    </message>
    <message>
        <source>Source row %1 has the same key, and has failed: %2</source>
        <translation>Quellzeile %1 hat denselben Schlüssel und wurde abgewiesen: %2</translation>
    </message>
    <message>
        <source>Source rows with one key</source>
        <translation>Quellzeilen mit gleichem Schlüssel</translation>
    </message>
    <message>
        <source>Sources with no key, whose rows are matched whole: %1</source>
        <translation>Quellen ohne Schlüssel, deren Zeilen als Ganzes verglichen werden: %1</translation>
    </message>
    <message>
        <source>Sources with no table of their name, which --new would take: %1</source>
        <translation>Quellen ohne gleichnamige Tabelle, die --new aufnehmen würde: %1</translation>
    </message>
    <message>
        <source>Standard input</source>
        <translation>Standardeingabe</translation>
    </message>
    <message>
        <source>Start over</source>
        <translation>Von vorn</translation>
    </message>
    <message>
        <source>Starting over reads the source again.</source>
        <translation>Ein Neubeginn liest die Quelle erneut.</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>Anweisung</translation>
    </message>
    <message>
        <source>Statement %1 of step %2 failed: %3</source>
        <translation>Anweisung %1 von Schritt %2 ist gescheitert: %3</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>Anweisungen</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>Step %1 cannot be put in a script: %2</source>
        <translation>Schritt %1 lässt sich nicht in ein Skript fassen: %2</translation>
    </message>
    <message>
        <source>Step %1 commits as it goes, so a later error undoes only what follows it.</source>
        <translation>Schritt %1 schreibt laufend fest, daher nimmt ein späterer Fehler nur zurück, was auf ihn folgt.</translation>
    </message>
    <message>
        <source>Step %1 depends on earlier steps, so its rows are not held to the comparison.</source>
        <translation>Schritt %1 hängt von früheren Schritten ab, daher sind seine Zeilen nicht an den Vergleich gebunden.</translation>
    </message>
    <message>
        <source>Step %1 failed after it had committed some of its work: %2</source>
        <translation>Schritt %1 ist gescheitert, nachdem er einen Teil seiner Arbeit festgeschrieben hatte: %2</translation>
    </message>
    <message>
        <source>Step %1 failed and was undone: %2</source>
        <translation>Schritt %1 ist gescheitert und wurde zurückgerollt: %2</translation>
    </message>
    <message>
        <source>Step %1 has a throttle, which waits between batches, but it writes in one transaction.</source>
        <translation>Schritt %1 hat eine Drosselung, die zwischen Stapeln wartet, schreibt aber in einer einzigen Transaktion.</translation>
    </message>
    <message>
        <source>Step %1 has its rows as they were reviewed. Rows excluded: %2.</source>
        <translation>Schritt %1 enthält seine Zeilen wie nach der Durchsicht. Ausgeschlossene Zeilen: %2.</translation>
    </message>
    <message>
        <source>Step %1 reads standard input, so its rows are not in the bundle.</source>
        <translation>Schritt %1 liest die Standardeingabe, daher sind seine Zeilen nicht im Jobarchiv.</translation>
    </message>
    <message>
        <source>Step %1 reads what an earlier step writes. A comparison shows it the tables as they are now, so the real run&apos;s outcomes may differ.</source>
        <translation>Schritt %1 liest, was ein früherer Schritt schreibt. Beim Vergleich sieht er die Tabellen im jetzigen Stand, daher kann der echte Lauf anders ausgehen.</translation>
    </message>
    <message>
        <source>Step %1 uses the results of &quot;%2&quot;, which does not come before it.</source>
        <translation>Schritt %1 verwendet die Ergebnisse von &quot;%2&quot;, aber dieser Schritt kommt nicht vor ihm.</translation>
    </message>
    <message>
        <source>Step %1: %2</source>
        <translation>Schritt %1: %2</translation>
    </message>
    <message>
        <source>Step &amp;editor</source>
        <translation>Schritt&amp;editor</translation>
    </message>
    <message>
        <source>Step name</source>
        <translation>Name des Schritts</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Stop above</source>
        <translation>Abbrechen über</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>Abbrechen und schließen</translation>
    </message>
    <message>
        <source>Stop for any bad row</source>
        <translation>Bei jeder fehlerhaften Zeile abbrechen</translation>
    </message>
    <message>
        <source>Stop if more than this share would be deleted</source>
        <translation>Abbrechen, wenn mehr als dieser Anteil gelöscht würde</translation>
    </message>
    <message>
        <source>Stop, and write nothing</source>
        <translation>Abbrechen und nichts schreiben</translation>
    </message>
    <message>
        <source>Stopped part way: some rows are committed.</source>
        <translation>Mittendrin abgebrochen: Einige Zeilen sind festgeschrieben.</translation>
    </message>
    <message>
        <source>Strip the spaces around text</source>
        <translation>Leerzeichen vor und nach Text entfernen</translation>
    </message>
    <message>
        <source>Success.</source>
        <translation>Erfolg.</translation>
    </message>
    <message>
        <source>Such as: %1</source>
        <translation>Zum Beispiel: %1</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Summary and &amp;value</source>
        <translation>Übersicht und &amp;Wert</translation>
    </message>
    <message>
        <source>Synopsis</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>TLS and more</source>
        <translation>TLS und mehr</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>Tabulator</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Table from field</source>
        <translation>Tabelle aus Feld</translation>
    </message>
    <message>
        <source>Table hints</source>
        <translation>Tabellenhinweise</translation>
    </message>
    <message>
        <source>Tables to merge: %1</source>
        <translation>Abzugleichende Tabellen: %1</translation>
    </message>
    <message>
        <source>Tables to merge: %1, of which new: %2. You see their SQL next.</source>
        <translation>Abzugleichende Tabellen: %1, davon neu: %2. Deren SQL sehen Sie als Nächstes.</translation>
    </message>
    <message>
        <source>Tables with no changes: %1</source>
        <translation>Tabellen ohne Änderungen: %1</translation>
    </message>
    <message>
        <source>Tables with no source: %1</source>
        <translation>Tabellen ohne Quelle: %1</translation>
    </message>
    <message>
        <source>Take the sources that have no table too; sql --create prints their tables</source>
        <translation>Auch Quellen ohne Tabelle aufnehmen; sql --create gibt ihre Tabellen aus</translation>
    </message>
    <message>
        <source>Taking new rows out of %1 again may cascade to rows of %2 that cannot be counted.</source>
        <translation>Neue Zeilen wieder aus %1 zu entfernen kann auf Zeilen in %2 kaskadieren, die sich nicht zählen lassen.</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Target column</source>
        <translation>Zielspalte</translation>
    </message>
    <message>
        <source>Target: %1, %2</source>
        <translation>Ziel: %1, %2</translation>
    </message>
    <message>
        <source>Template</source>
        <translation>Vorlage</translation>
    </message>
    <message>
        <source>Templates</source>
        <translation>Vorlagen</translation>
    </message>
    <message>
        <source>Temporary tables</source>
        <translation>Temporäre Tabellen</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Testen</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>Text follows a closing quote. A quote inside a field must be doubled.</source>
        <translation>Auf ein schließendes Anführungszeichen folgt Text. Innerhalb eines Felds muss es verdoppelt werden.</translation>
    </message>
    <message>
        <source>That can be the whole table. Writers and other runs wait; plain readers do not.</source>
        <translation>Das kann die ganze Tabelle sein. Schreibzugriffe und andere Läufe warten, einfache Lesezugriffe nicht.</translation>
    </message>
    <message>
        <source>That writes nothing, but connects to: %1</source>
        <translation>Das schreibt nichts, verbindet sich aber mit: %1</translation>
    </message>
    <message>
        <source>The Compare found that the run would stop.</source>
        <translation>Laut Vergleich würde der Lauf abbrechen.</translation>
    </message>
    <message>
        <source>The JSON ends too early. The file may have been cut off.</source>
        <translation>Das JSON endet zu früh. Vielleicht ist die Datei abgeschnitten.</translation>
    </message>
    <message>
        <source>The JSON is nested more than %1 levels deep.</source>
        <translation>Das JSON ist mehr als %1 Ebenen tief verschachtelt.</translation>
    </message>
    <message>
        <source>The JSON is not valid at %1.</source>
        <translation>Das JSON ist bei %1 ungültig.</translation>
    </message>
    <message>
        <source>The JSON nests deeper than the limit of %1.</source>
        <translation>Das JSON ist tiefer verschachtelt als die erlaubten %1 Ebenen.</translation>
    </message>
    <message>
        <source>The ODBC driver failed and gave no reason.</source>
        <translation>Der ODBC-Treiber ist ohne Angabe eines Grundes gescheitert.</translation>
    </message>
    <message>
        <source>The ODBC driver manager cannot start.</source>
        <translation>Der ODBC-Treibermanager lässt sich nicht starten.</translation>
    </message>
    <message>
        <source>The SQL appears here once the step has a source and a target.</source>
        <translation>Das SQL erscheint hier, sobald der Schritt Quelle und Ziel hat.</translation>
    </message>
    <message>
        <source>The SQL of step %1 is not known until an earlier step has written its source.</source>
        <translation>Das SQL von Schritt %1 ist erst bekannt, wenn ein früherer Schritt seine Quelle geschrieben hat.</translation>
    </message>
    <message>
        <source>The URL has nothing after &quot;%1:&quot;.</source>
        <translation>In der URL steht nichts nach &quot;%1:&quot;.</translation>
    </message>
    <message>
        <source>The URL is not of the form %1://user@host:port/database?option=value. Inside a name, a password or a value, write @ as %2, / as %3 and ? as %4.</source>
        <translation>Die URL hat nicht die Form %1://Benutzer@Host:Port/Datenbank?Option=Wert. Schreiben Sie in Namen, Passwörtern und Werten @ als %2, / als %3 und ? als %4.</translation>
    </message>
    <message>
        <source>The URL of connection %1 holds a password, which a job must not. Keep it in the keychain or in the variable MERGEDESK_PASSWORD_&lt;NAME&gt;.</source>
        <translation>Die URL der Verbindung %1 enthält ein Passwort, was in einem Job nicht erlaubt ist. Legen Sie es im Schlüsselbund oder in der Variablen MERGEDESK_PASSWORD_&lt;NAME&gt; ab.</translation>
    </message>
    <message>
        <source>The URL or saved connection that the throttle asks; by default the target&apos;s</source>
        <translation>Die URL oder gespeicherte Verbindung, die die Drosselung abfragt; sonst die des Ziels</translation>
    </message>
    <message>
        <source>The best one installed</source>
        <translation>Der beste installierte</translation>
    </message>
    <message>
        <source>The brackets in %1 do not pair up.</source>
        <translation>Die Klammern in %1 gehen nicht auf.</translation>
    </message>
    <message>
        <source>The bundle cannot be unpacked.</source>
        <translation>Das Jobarchiv lässt sich nicht entpacken.</translation>
    </message>
    <message>
        <source>The call or the job is wrong. Nothing was written.</source>
        <translation>Der Aufruf oder der Job ist falsch. Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>The catalog names a column %1 that %2 does not have.</source>
        <translation>Der Katalog nennt eine Spalte %1, die %2 nicht hat.</translation>
    </message>
    <message>
        <source>The cell holds the error %1.</source>
        <translation>Die Zelle enthält den Fehler %1.</translation>
    </message>
    <message>
        <source>The cell&apos;s formula has no saved result. Open the workbook in a spreadsheet and save it again.</source>
        <translation>Zur Formel der Zelle ist kein Ergebnis gespeichert. Öffnen Sie die Arbeitsmappe in einer Tabellenkalkulation, und speichern Sie sie neu.</translation>
    </message>
    <message>
        <source>The column %1 is mapped twice. It may stand once to insert and once to update.</source>
        <translation>Die Spalte %1 ist doppelt zugeordnet. Sie darf einmal zum Einfügen und einmal zum Ändern vorkommen.</translation>
    </message>
    <message>
        <source>The column %1 of %2 is masked for this user, so its values cannot be saved.</source>
        <translation>Die Spalte %1 von %2 ist für diesen Benutzer maskiert, daher können ihre Werte nicht gesichert werden.</translation>
    </message>
    <message>
        <source>The columns that identify a row, with commas between</source>
        <translation>Die Spalten, die eine Zeile bestimmen, mit Kommas getrennt</translation>
    </message>
    <message>
        <source>The columns to match on; by default the primary key</source>
        <translation>Die Schlüsselspalten; sonst gilt der Primärschlüssel</translation>
    </message>
    <message>
        <source>The command runs the job&apos;s file.</source>
        <translation>Der Befehl führt die Datei des Jobs aus.</translation>
    </message>
    <message>
        <source>The connection %1 is marked read-only.</source>
        <translation>Die Verbindung %1 ist schreibgeschützt.</translation>
    </message>
    <message>
        <source>The connection %1 leads to a pooler in transaction mode, and MergeDesk needs a session of its own. Connect to the server itself, or to a pool in session mode.</source>
        <translation>Die Verbindung %1 führt zu einem Pooler im Transaktionsmodus, und MergeDesk braucht eine eigene Sitzung. Verbinden Sie sich mit dem Server selbst oder mit einem Pool im Sitzungsmodus.</translation>
    </message>
    <message>
        <source>The connection %1 leads to a replica that would log a comparison&apos;s temporary tables as its own writes, which can stop replication. Set read_only there, or grant this user BINLOG ADMIN.</source>
        <translation>Die Verbindung %1 führt zu einem Replikat, das die temporären Tabellen eines Vergleichs als eigene Schreibvorgänge protokollieren würde, was die Replikation anhalten kann. Setzen Sie dort read_only, oder gewähren Sie diesem Benutzer BINLOG ADMIN.</translation>
    </message>
    <message>
        <source>The connection %1 reports a replica without its lag.</source>
        <translation>Die Verbindung %1 meldet ein Replikat ohne seinen Rückstand.</translation>
    </message>
    <message>
        <source>The connection %1 reports no replica.</source>
        <translation>Die Verbindung %1 meldet kein Replikat.</translation>
    </message>
    <message>
        <source>The connection %1 was lost during a commit, and the server has confirmed that it went through.</source>
        <translation>Die Verbindung %1 brach beim Festschreiben ab; der Server hat bestätigt, dass es gelungen ist.</translation>
    </message>
    <message>
        <source>The connection %1 was lost during the commit, and the server has confirmed that it rolled back. %2</source>
        <translation>Die Verbindung %1 brach beim Festschreiben ab; der Server hat bestätigt, dass zurückgerollt wurde. %2</translation>
    </message>
    <message>
        <source>The connection %1 was lost during the commit, so it is not known whether the rows are committed. Compare again to find out. %2</source>
        <translation>Die Verbindung %1 brach beim Festschreiben ab, daher ist unbekannt, ob die Zeilen festgeschrieben sind. Vergleichen Sie erneut, um es herauszufinden. %2</translation>
    </message>
    <message>
        <source>The connection cannot be renamed here.</source>
        <translation>Die Verbindung kann hier nicht umbenannt werden.</translation>
    </message>
    <message>
        <source>The connection is saved, but not its password.</source>
        <translation>Die Verbindung ist gespeichert, ihr Passwort aber nicht.</translation>
    </message>
    <message>
        <source>The connection must lead to the primary of an availability group, and data movement must not be suspended.</source>
        <translation>Die Verbindung muss zum primären Replikat einer Verfügbarkeitsgruppe führen, und die Datenverschiebung darf nicht angehalten sein.</translation>
    </message>
    <message>
        <source>The connection must lead to the replica, and replication must be running.</source>
        <translation>Die Verbindung muss zum Replikat führen, und die Replikation muss laufen.</translation>
    </message>
    <message>
        <source>The connection was saved without its password, which no keychain took. Give it in the variable %1, or when asked.</source>
        <translation>Die Verbindung wurde ohne ihr Passwort gespeichert, da kein Schlüsselbund es angenommen hat. Geben Sie es in der Variablen %1 oder auf Nachfrage an.</translation>
    </message>
    <message>
        <source>The database %1 is not in the bundle. A run looks for it at that path.</source>
        <translation>Die Datenbank %1 ist nicht im Jobarchiv. Ein Lauf sucht sie unter diesem Pfad.</translation>
    </message>
    <message>
        <source>The database %1 is not in the bundle. A run looks for it from the bundle&apos;s folder.</source>
        <translation>Die Datenbank %1 ist nicht im Jobarchiv. Ein Lauf sucht sie vom Ordner des Archivs aus.</translation>
    </message>
    <message>
        <source>The database&apos;s URL, or the name of a saved connection</source>
        <translation>Die URL der Datenbank oder der Name einer gespeicherten Verbindung</translation>
    </message>
    <message>
        <source>The default instance</source>
        <translation>Die Standardinstanz</translation>
    </message>
    <message>
        <source>The definition&apos;s primary key names a column %1 that it does not have.</source>
        <translation>Der Primärschlüssel der Definition nennt eine Spalte %1, die sie nicht hat.</translation>
    </message>
    <message>
        <source>The demo cannot be written.</source>
        <translation>Die Demo kann nicht angelegt werden.</translation>
    </message>
    <message>
        <source>The disk is full, or cannot be written.</source>
        <translation>Der Datenträger ist voll oder nicht beschreibbar.</translation>
    </message>
    <message>
        <source>The document has %1 twice.</source>
        <translation>Das Dokument enthält %1 zweimal.</translation>
    </message>
    <message>
        <source>The document is longer than the limit of %1 MB, and may be a wrapper around the records.</source>
        <translation>Das Dokument überschreitet die Grenze von %1 MB und umschließt vielleicht die Datensätze.</translation>
    </message>
    <message>
        <source>The documents have more than the limit of %1 fields.</source>
        <translation>Die Dokumente überschreiten die Grenze von %1 Feldern.</translation>
    </message>
    <message>
        <source>The driver always encrypts, and verifies the server.</source>
        <translation>Der Treiber verschlüsselt immer und prüft den Server.</translation>
    </message>
    <message>
        <source>The export takes the source as it is: it will write the rows that you excluded, and lacks the values that you edited. Only Execute and the SQL script follow a review.</source>
        <translation>Der Export nimmt die Quelle, wie sie ist: Er schreibt auch die ausgeschlossenen Zeilen und kennt Ihre bearbeiteten Werte nicht. Nur „Ausführen“ und das SQL-Skript folgen einer Durchsicht.</translation>
    </message>
    <message>
        <source>The expression for %1 reads the target, and a new row has none.</source>
        <translation>Der Ausdruck für %1 liest das Ziel, und eine neue Zeile hat keines.</translation>
    </message>
    <message>
        <source>The failed rows are excluded.</source>
        <translation>Die abgewiesenen Zeilen werden ausgeschlossen.</translation>
    </message>
    <message>
        <source>The failed rows of step %1 are in %2.</source>
        <translation>Die abgewiesenen Zeilen von Schritt %1 stehen in %2.</translation>
    </message>
    <message>
        <source>The failed rows&apos; %1 has been changed. Restore it or empty it.</source>
        <translation>Das Feld %1 der abgewiesenen Zeilen wurde verändert. Stellen Sie es wieder her, oder leeren Sie es.</translation>
    </message>
    <message>
        <source>The field of the same name</source>
        <translation>Das gleichnamige Feld</translation>
    </message>
    <message>
        <source>The file changed while it was being read.</source>
        <translation>Die Datei hat sich während des Lesens geändert.</translation>
    </message>
    <message>
        <source>The file has format %1, from a newer MergeDesk; this one reads format %2.</source>
        <translation>Die Datei hat Format %1 und stammt von einem neueren MergeDesk; dieses liest Format %2.</translation>
    </message>
    <message>
        <source>The file is compressed. Unpack it first.</source>
        <translation>Die Datei ist komprimiert. Entpacken Sie sie zuerst.</translation>
    </message>
    <message>
        <source>The file is damaged.</source>
        <translation>Die Datei ist beschädigt.</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>Die Datei ist leer.</translation>
    </message>
    <message>
        <source>The file is in use, or its folder cannot be written.</source>
        <translation>Die Datei wird gerade verwendet, oder ihr Ordner ist nicht beschreibbar.</translation>
    </message>
    <message>
        <source>The file&apos;s decimal mark</source>
        <translation>Das Dezimalzeichen der Datei</translation>
    </message>
    <message>
        <source>The file&apos;s encoding, if not UTF-8</source>
        <translation>Die Kodierung der Datei, falls nicht UTF-8</translation>
    </message>
    <message>
        <source>The file&apos;s separator</source>
        <translation>Das Trennzeichen der Datei</translation>
    </message>
    <message>
        <source>The file, or fields such as: changed DESC, id</source>
        <translation>Die der Datei, oder Felder wie: geaendert DESC, id</translation>
    </message>
    <message>
        <source>The filter for inserts reads the target, and a new row has none.</source>
        <translation>Der Filter für das Einfügen liest das Ziel, und eine neue Zeile hat keines.</translation>
    </message>
    <message>
        <source>The first wins</source>
        <translation>Die erste gilt</translation>
    </message>
    <message>
        <source>The folder to write them to</source>
        <translation>Der Ordner dafür</translation>
    </message>
    <message>
        <source>The hash pre-filter, which skips staging equal rows; no result changes</source>
        <translation>Der Hash-Vorfilter, der gleiche Zeilen nicht erst zum Server schickt; am Ergebnis ändert das nichts</translation>
    </message>
    <message>
        <source>The header row counts from 1, and 0 means that there is no header.</source>
        <translation>Die Kopfzeile zählt ab 1; 0 bedeutet, dass es keine gibt.</translation>
    </message>
    <message>
        <source>The header&apos;s row, or 0 for none</source>
        <translation>Die Nummer der Kopfzeile oder 0, wenn es keine gibt</translation>
    </message>
    <message>
        <source>The history cannot be read</source>
        <translation>Der Verlauf kann nicht gelesen werden</translation>
    </message>
    <message>
        <source>The history in %1 cannot be used: %2</source>
        <translation>Der Verlauf in %1 ist nicht verwendbar: %2</translation>
    </message>
    <message>
        <source>The history of this run is not complete. %1</source>
        <translation>Dieser Lauf steht nicht vollständig im Verlauf. %1</translation>
    </message>
    <message>
        <source>The host&apos;s; another behind a tunnel</source>
        <translation>Der des Hosts; hinter einem Tunnel ein anderer</translation>
    </message>
    <message>
        <source>The job cannot be opened.</source>
        <translation>Der Job kann nicht geöffnet werden.</translation>
    </message>
    <message>
        <source>The job file</source>
        <translation>Die Jobdatei</translation>
    </message>
    <message>
        <source>The job file or bundle</source>
        <translation>Die Jobdatei oder das Jobarchiv</translation>
    </message>
    <message>
        <source>The job has changed since the review, so the script takes the source as it is.</source>
        <translation>Der Job wurde seit der Durchsicht geändert, daher übernimmt das Skript die Quelle, wie sie ist.</translation>
    </message>
    <message>
        <source>The job has changed since these results. Compare again.</source>
        <translation>Der Job wurde seit diesen Ergebnissen geändert. Vergleichen Sie erneut.</translation>
    </message>
    <message>
        <source>The job has changed, so Compare must read the source again. To keep the review, cancel and undo that change.</source>
        <translation>Der Job wurde geändert, daher muss der Vergleich die Quelle erneut lesen. Um die Durchsicht zu behalten, brechen Sie ab, und machen Sie die Änderung rückgängig.</translation>
    </message>
    <message>
        <source>The job has changed. Compare again first.</source>
        <translation>Der Job wurde geändert. Vergleichen Sie zuerst erneut.</translation>
    </message>
    <message>
        <source>The job has no step that writes to a database, so it has no script.</source>
        <translation>Kein Schritt des Jobs schreibt in eine Datenbank, daher gibt es kein Skript.</translation>
    </message>
    <message>
        <source>The job has no steps.</source>
        <translation>Der Job hat keine Schritte.</translation>
    </message>
    <message>
        <source>The job manages the transaction, so a statement cannot start or end one: %1</source>
        <translation>Der Job verwaltet die Transaktion, daher darf eine Anweisung keine beginnen oder beenden: %1</translation>
    </message>
    <message>
        <source>The job reads from the connection %1, so its script cannot be written offline.</source>
        <translation>Der Job liest über die Verbindung %1, daher lässt sich sein Skript nicht offline schreiben.</translation>
    </message>
    <message>
        <source>The job was not saved.</source>
        <translation>Der Job wurde nicht gespeichert.</translation>
    </message>
    <message>
        <source>The job&apos;s connection %1 differs from your saved connection of that name.
Job: %2
Saved: %3</source>
        <translation>Die Verbindung %1 des Jobs weicht von Ihrer gespeicherten Verbindung dieses Namens ab.
Job: %2
Gespeichert: %3</translation>
    </message>
    <message>
        <source>The job&apos;s own SQL statements run too. Compare cannot predict what they do.</source>
        <translation>Auch die eigenen SQL-Anweisungen des Jobs laufen. Der Vergleich kann nicht vorhersagen, was sie tun.</translation>
    </message>
    <message>
        <source>The job&apos;s own connections</source>
        <translation>Eigene Verbindungen des Jobs</translation>
    </message>
    <message>
        <source>The key column %1 has no source.</source>
        <translation>Die Schlüsselspalte %1 hat keine Quelle.</translation>
    </message>
    <message>
        <source>The key column %1 must come from the source row alone.</source>
        <translation>Die Schlüsselspalte %1 muss sich allein aus der Quellzeile ergeben.</translation>
    </message>
    <message>
        <source>The key column %1 of %2 holds values in another format than MergeDesk writes, and no source row would match them.</source>
        <translation>Die Schlüsselspalte %1 von %2 enthält Werte in einem anderen Format als dem von MergeDesk, und keine Quellzeile würde zu ihnen passen.</translation>
    </message>
    <message>
        <source>The key of source row %1 cannot be read, so no row can be known to be deleted: %2</source>
        <translation>Der Schlüssel der Quellzeile %1 ist nicht lesbar, daher kann keine Zeile sicher als gelöscht gelten: %2</translation>
    </message>
    <message>
        <source>The key of source row %1 cannot be read, so no row of %2 can be known to be missing.</source>
        <translation>Der Schlüssel der Quellzeile %1 ist nicht lesbar, daher kann keine Zeile von %2 sicher als fehlend gelten.</translation>
    </message>
    <message>
        <source>The last row, %1, looks like a total.</source>
        <translation>Die letzte Zeile, %1, sieht wie eine Summe aus.</translation>
    </message>
    <message>
        <source>The last wins</source>
        <translation>Die letzte gilt</translation>
    </message>
    <message>
        <source>The limits were not changed.</source>
        <translation>Die Grenzen wurden nicht geändert.</translation>
    </message>
    <message>
        <source>The line is longer than the limit of %1 MB.</source>
        <translation>Die Dateizeile überschreitet die Grenze von %1 MB.</translation>
    </message>
    <message>
        <source>The login&apos;s default</source>
        <translation>Standard des Anmeldenamens</translation>
    </message>
    <message>
        <source>The lookup finds %1 rows of %2 with %3, and needs one</source>
        <translation>Der Lookup findet in %2 %1 Zeilen mit %3, braucht aber genau eine</translation>
    </message>
    <message>
        <source>The lookup finds no row of %1 with %2</source>
        <translation>Der Lookup findet in %1 keine Zeile mit %2</translation>
    </message>
    <message>
        <source>The lookup in %1 needs at least one condition.</source>
        <translation>Der Lookup in %1 braucht mindestens eine Bedingung.</translation>
    </message>
    <message>
        <source>The lookups of step %1 were made at the time of the export.</source>
        <translation>Die Lookups von Schritt %1 wurden beim Export ausgeführt.</translation>
    </message>
    <message>
        <source>The name that jobs use</source>
        <translation>Der Name, den Jobs verwenden</translation>
    </message>
    <message>
        <source>The option %1 has no value.</source>
        <translation>Die Option %1 hat keinen Wert.</translation>
    </message>
    <message>
        <source>The option auth is omitted for a password, or is one of these, not %1: %2.</source>
        <translation>Die Option auth entfällt bei einem Passwort oder hat einen dieser Werte, nicht %1: %2.</translation>
    </message>
    <message>
        <source>The option connectTimeout is a whole number of seconds.</source>
        <translation>Die Option connectTimeout ist eine ganze Zahl von Sekunden.</translation>
    </message>
    <message>
        <source>The option tls is verify, encrypt or off, not %1.</source>
        <translation>Die Option tls ist verify, encrypt oder off, nicht %1.</translation>
    </message>
    <message>
        <source>The options tlsHost and tlsCa verify the server, which tls=%1 does not.</source>
        <translation>Die Optionen tlsHost und tlsCa dienen der Prüfung des Servers, die bei tls=%1 entfällt.</translation>
    </message>
    <message>
        <source>The parameter %1 has no value.</source>
        <translation>Der Parameter %1 hat keinen Wert.</translation>
    </message>
    <message>
        <source>The parameter %1 stands inside quotes in %2. In SQL a parameter is a whole value and is quoted for you, so write it without them.</source>
        <translation>Der Parameter %1 steht in %2 in Anführungszeichen. In SQL ist ein Parameter ein ganzer Wert und erhält sie von selbst; lassen Sie sie weg.</translation>
    </message>
    <message>
        <source>The parameter %1 was read at the time of the export.</source>
        <translation>Der Parameter %1 wurde beim Export gelesen.</translation>
    </message>
    <message>
        <source>The password goes to the keychain.</source>
        <translation>Das Passwort wird im Schlüsselbund abgelegt.</translation>
    </message>
    <message>
        <source>The password of connection %1 is omitted.</source>
        <translation>Das Passwort der Verbindung %1 wird weggelassen.</translation>
    </message>
    <message>
        <source>The password of the connection of that name.</source>
        <translation>Das Passwort der Verbindung dieses Namens.</translation>
    </message>
    <message>
        <source>The path %1 leads to neither an array nor an object.</source>
        <translation>Der Pfad %1 führt weder zu einem Array noch zu einem Objekt.</translation>
    </message>
    <message>
        <source>The path %1 names no field.</source>
        <translation>Der Pfad %1 nennt kein Feld.</translation>
    </message>
    <message>
        <source>The query of parameter %1 gave NULL.</source>
        <translation>Die Abfrage des Parameters %1 ergab NULL.</translation>
    </message>
    <message>
        <source>The query of parameter %1 must give one value, and gives more.</source>
        <translation>Die Abfrage des Parameters %1 muss einen einzigen Wert liefern, liefert aber mehr.</translation>
    </message>
    <message>
        <source>The records could be at any of %1, or at $ if the whole object is the one record.</source>
        <translation>Die Datensätze könnten an jeder dieser Stellen stehen: %1, oder unter $, wenn das ganze Objekt der einzige Datensatz ist.</translation>
    </message>
    <message>
        <source>The reference has a duplicate key: %1.</source>
        <translation>Die Referenz hat einen doppelten Schlüssel: %1.</translation>
    </message>
    <message>
        <source>The replica lag, in seconds</source>
        <translation>Der Rückstand des Replikats, in Sekunden</translation>
    </message>
    <message>
        <source>The results cannot be read</source>
        <translation>Die Ergebnisse können nicht gelesen werden</translation>
    </message>
    <message>
        <source>The row</source>
        <translation>Die Zeile</translation>
    </message>
    <message>
        <source>The row cannot be deleted: the cascade would delete or change a row that a source has</source>
        <translation>Die Zeile lässt sich nicht löschen: Die Kaskade würde eine Zeile löschen oder ändern, die in einer Quelle steht</translation>
    </message>
    <message>
        <source>The row fails</source>
        <translation>Die Zeile wird abgewiesen</translation>
    </message>
    <message>
        <source>The row has come to match several rows of the table</source>
        <translation>Die Zeile passt inzwischen zu mehreren Zeilen der Tabelle</translation>
    </message>
    <message>
        <source>The row has more than the limit of %1 fields.</source>
        <translation>Die Zeile überschreitet die Grenze von %1 Feldern.</translation>
    </message>
    <message>
        <source>The row is flagged as changed, but an earlier row deletes its key</source>
        <translation>Die Zeile ist als geändert gekennzeichnet, aber eine frühere Zeile löscht ihren Schlüssel</translation>
    </message>
    <message>
        <source>The row is longer than the limit of %1 MB. Is a closing quote missing?</source>
        <translation>Die Zeile überschreitet die Grenze von %1 MB. Fehlt ein schließendes Anführungszeichen?</translation>
    </message>
    <message>
        <source>The row passes</source>
        <translation>Die Zeile bleibt dabei</translation>
    </message>
    <message>
        <source>The row repeats the header.</source>
        <translation>Die Zeile wiederholt die Kopfzeile.</translation>
    </message>
    <message>
        <source>The rows are written as you reviewed them. One whose target has changed since fails as a conflict. Where a run can be undone, History keeps its undo.</source>
        <translation>Die Zeilen werden so geschrieben, wie Sie sie durchgesehen haben. Hat sich das Ziel einer Zeile seither geändert, wird sie als Konflikt abgewiesen. Lässt sich ein Lauf zurücknehmen, bewahrt der Verlauf die Rücknahme auf.</translation>
    </message>
    <message>
        <source>The rows cannot be read</source>
        <translation>Die Zeilen können nicht gelesen werden</translation>
    </message>
    <message>
        <source>The rows inserted into %1 could not be found again: the source does not give their key.</source>
        <translation>Die in %1 eingefügten Zeilen wären nicht wiederzufinden: Die Quelle liefert ihren Schlüssel nicht.</translation>
    </message>
    <message>
        <source>The rows to delete cannot be found: %1</source>
        <translation>Die zu löschenden Zeilen lassen sich nicht ermitteln: %1</translation>
    </message>
    <message>
        <source>The rows were exported.</source>
        <translation>Die Zeilen wurden exportiert.</translation>
    </message>
    <message>
        <source>The rows were not exported.</source>
        <translation>Die Zeilen wurden nicht exportiert.</translation>
    </message>
    <message>
        <source>The run cannot be undone.</source>
        <translation>Der Lauf lässt sich nicht zurücknehmen.</translation>
    </message>
    <message>
        <source>The run did not end, so its undo needs the folder %1 too.</source>
        <translation>Der Lauf kam nicht zum Ende, daher braucht seine Rücknahme auch den Ordner %1.</translation>
    </message>
    <message>
        <source>The run did not end. If its last batch was not committed, the rows that it would have inserted count as conflicts, and can be skipped.</source>
        <translation>Der Lauf kam nicht zum Ende. Wurde sein letzter Stapel nicht festgeschrieben, gelten die Zeilen, die er eingefügt hätte, als Konflikte und können übersprungen werden.</translation>
    </message>
    <message>
        <source>The run merged no table, so there is nothing to undo.</source>
        <translation>Der Lauf hat keine Tabelle abgeglichen, daher gibt es nichts zurückzunehmen.</translation>
    </message>
    <message>
        <source>The run uses %1 already, so it cannot also be this output.</source>
        <translation>Der Lauf verwendet %1 bereits, daher kann die Datei nicht zugleich diese Ausgabe sein.</translation>
    </message>
    <message>
        <source>The run&apos;s SQL</source>
        <translation>Das SQL des Laufs</translation>
    </message>
    <message>
        <source>The saved connections are not available.</source>
        <translation>Die gespeicherten Verbindungen sind nicht verfügbar.</translation>
    </message>
    <message>
        <source>The saved connections in %1 cannot be used. %2</source>
        <translation>Die gespeicherten Verbindungen in %1 sind nicht verwendbar. %2</translation>
    </message>
    <message>
        <source>The saved connections.</source>
        <translation>Die gespeicherten Verbindungen.</translation>
    </message>
    <message>
        <source>The script does not write the file %1.</source>
        <translation>Das Skript schreibt die Datei %1 nicht.</translation>
    </message>
    <message>
        <source>The server computes %1, so it cannot be written.</source>
        <translation>Der Server berechnet %1, daher lässt sich die Spalte nicht schreiben.</translation>
    </message>
    <message>
        <source>The server did not answer the cancel, so the connection was closed.</source>
        <translation>Der Server hat auf den Abbruch nicht geantwortet, daher wurde die Verbindung geschlossen.</translation>
    </message>
    <message>
        <source>The server did not write the rows of %1 that were due. A trigger, rule or row policy may have swallowed the write.</source>
        <translation>Der Server hat nicht die erwarteten Zeilen von %1 geschrieben. Vielleicht hat ein Trigger, eine Regel oder eine Zeilenrichtlinie das Schreiben unterdrückt.</translation>
    </message>
    <message>
        <source>The server does not support TLS. To connect without it, add tls=off to the URL.</source>
        <translation>Der Server unterstützt kein TLS. Um sich ohne TLS zu verbinden, ergänzen Sie die URL um tls=off.</translation>
    </message>
    <message>
        <source>The server must prove its name with a certificate. In the URL, tlsCa names the file of the authority that signed it, and tlsHost the name that it was issued for. tls=encrypt and tls=off do without that proof.</source>
        <translation>Der Server muss seinen Namen mit einem Zertifikat belegen. In der URL nennt tlsCa die Datei der Zertifizierungsstelle, die es signiert hat, und tlsHost den Namen, für den es ausgestellt ist. tls=encrypt und tls=off verzichten auf diesen Nachweis.</translation>
    </message>
    <message>
        <source>The server numbers %1 itself, so the source&apos;s values are dropped.</source>
        <translation>Der Server nummeriert %1 selbst, daher entfallen die Werte der Quelle.</translation>
    </message>
    <message>
        <source>The server refuses the statement for %1, whatever its rows: %2</source>
        <translation>Der Server lehnt die Anweisung für %1 unabhängig von ihren Zeilen ab: %2</translation>
    </message>
    <message>
        <source>The server says that it is %1. Over ODBC, MergeDesk supports only %2. Other servers have URLs of their own.</source>
        <translation>Der Server gibt sich als %1 aus. Über ODBC unterstützt MergeDesk nur %2. Andere Server haben eigene URLs.</translation>
    </message>
    <message>
        <source>The server skipped some rows, and gave no reason.</source>
        <translation>Der Server hat einige Zeilen ohne Angabe eines Grundes übersprungen.</translation>
    </message>
    <message numerus="yes">
        <source>The server wrote %1 rows where %2 were due. A trigger, rule or row policy may have swallowed the write, or the row has just been changed by someone else</source>
        <translation>
            <numerusform>Der Server hat %1 Zeilen statt %2 geschrieben. Vielleicht hat ein Trigger, eine Regel oder eine Zeilenrichtlinie das Schreiben unterdrückt, oder jemand hat die Zeile soeben geändert</numerusform>
            <numerusform>Der Server hat %1 statt %2 Zeilen geschrieben. Vielleicht hat ein Trigger, eine Regel oder eine Zeilenrichtlinie das Schreiben unterdrückt, oder jemand hat die Zeile soeben geändert</numerusform>
        </translation>
    </message>
    <message>
        <source>The server&apos;s own, or such as Europe/Berlin, for values that have none</source>
        <translation>Die des Servers, oder etwa Europe/Berlin, für Werte ohne Zone</translation>
    </message>
    <message>
        <source>The share of the rows in scope that may go</source>
        <translation>Der Anteil der erfassten Zeilen, der wegfallen darf</translation>
    </message>
    <message>
        <source>The sheet %1 is empty.</source>
        <translation>Das Blatt %1 ist leer.</translation>
    </message>
    <message>
        <source>The source already has a field %1, so the lookup in %2 needs another name for its output.</source>
        <translation>Die Quelle hat bereits ein Feld %1, daher braucht der Lookup in %2 einen anderen Namen für seine Ausgabe.</translation>
    </message>
    <message>
        <source>The source and the target are the same.</source>
        <translation>Quelle und Ziel sind gleich.</translation>
    </message>
    <message>
        <source>The source file, or - for standard input</source>
        <translation>Die Quelldatei oder - für die Standardeingabe</translation>
    </message>
    <message>
        <source>The source has a field %1 already.</source>
        <translation>Die Quelle hat bereits ein Feld %1.</translation>
    </message>
    <message>
        <source>The source has no field %1.</source>
        <translation>Die Quelle hat kein Feld %1.</translation>
    </message>
    <message>
        <source>The source holds only the failed rows of an earlier run, so no row is flagged as deleted.</source>
        <translation>Die Quelle enthält nur die abgewiesenen Zeilen eines früheren Laufs, daher wird keine Zeile als gelöscht gekennzeichnet.</translation>
    </message>
    <message>
        <source>The source holds only the failed rows of an earlier run, so no row of %1 is deleted as missing.</source>
        <translation>Die Quelle enthält nur die abgewiesenen Zeilen eines früheren Laufs, daher wird keine Zeile von %1 als fehlend gelöscht.</translation>
    </message>
    <message>
        <source>The source is only a slice of the table, so every other row would be deleted as missing.</source>
        <translation>Die Quelle ist nur ein Ausschnitt der Tabelle, daher würde jede andere Zeile als fehlend gelöscht.</translation>
    </message>
    <message numerus="yes">
        <source>The source lacks %1 of the %2 rows in scope of %3, which is more than the limit of %4%.</source>
        <translation>
            <numerusform>In der Quelle fehlt %1 von %2 erfassten Zeile von %3, mehr als die Grenze von %4 %.</numerusform>
            <numerusform>In der Quelle fehlen %1 der %2 erfassten Zeilen von %3, mehr als die Grenze von %4 %.</numerusform>
        </translation>
    </message>
    <message>
        <source>The source lacks more of the rows in scope of %1 than the limit of %2%.</source>
        <translation>In der Quelle fehlen mehr der erfassten Zeilen von %1 als die Grenze von %2 %.</translation>
    </message>
    <message>
        <source>The source of step %1 depends on earlier steps, so its rows cannot be excluded or edited.</source>
        <translation>Die Quelle von Schritt %1 hängt von früheren Schritten ab, daher lassen sich seine Zeilen weder ausschließen noch bearbeiten.</translation>
    </message>
    <message>
        <source>The source of step %1 was read at the time of the export.</source>
        <translation>Die Quelle von Schritt %1 wurde beim Export gelesen.</translation>
    </message>
    <message>
        <source>The source row fails</source>
        <translation>Die Quellzeile wird abgewiesen</translation>
    </message>
    <message>
        <source>The source rows, as the target&apos;s types hold them</source>
        <translation>Die Quellzeilen in den Typen des Ziels</translation>
    </message>
    <message>
        <source>The source&apos;s fields have changed since the comparison. Compare again.</source>
        <translation>Die Felder der Quelle haben sich seit dem Vergleich geändert. Vergleichen Sie erneut.</translation>
    </message>
    <message>
        <source>The sources&apos; schema</source>
        <translation>Das Schema der Quellen</translation>
    </message>
    <message>
        <source>The statement has a placeholder with no value: %1</source>
        <translation>Die Anweisung hat einen Platzhalter ohne Wert: %1</translation>
    </message>
    <message>
        <source>The statements run in order: once, or once for each source row with $field as its value. Compare does not run them. Ctrl+Space completes.</source>
        <translation>Die Anweisungen laufen der Reihe nach: einmal, oder einmal je Quellzeile mit $Feld als deren Wert. Der Vergleich führt sie nicht aus. Strg+Leertaste vervollständigt.</translation>
    </message>
    <message>
        <source>The step cannot run yet</source>
        <translation>Der Schritt kann noch nicht laufen</translation>
    </message>
    <message>
        <source>The step names no key, so %1 gets none. A merge needs one.</source>
        <translation>Der Schritt nennt keinen Schlüssel, daher bekommt %1 keinen. Ein Abgleich braucht einen.</translation>
    </message>
    <message>
        <source>The step needs a connection.</source>
        <translation>Der Schritt braucht eine Verbindung.</translation>
    </message>
    <message>
        <source>The step needs one source.</source>
        <translation>Der Schritt braucht genau eine Quelle.</translation>
    </message>
    <message>
        <source>The step needs one target.</source>
        <translation>Der Schritt braucht genau ein Ziel.</translation>
    </message>
    <message>
        <source>The step reads columns of %1 that are masked for this user: %2. Ask for the UNMASK permission, or exclude them.</source>
        <translation>Der Schritt liest Spalten von %1, die für diesen Benutzer maskiert sind: %2. Beantragen Sie die Berechtigung UNMASK, oder schließen Sie sie aus.</translation>
    </message>
    <message>
        <source>The system&apos;s own</source>
        <translation>Die des Systems</translation>
    </message>
    <message>
        <source>The table %1 has no column %2.</source>
        <translation>Die Tabelle %1 hat keine Spalte %2.</translation>
    </message>
    <message>
        <source>The table %1 has no primary key.</source>
        <translation>Die Tabelle %1 hat keinen Primärschlüssel.</translation>
    </message>
    <message>
        <source>The table cannot be read</source>
        <translation>Die Tabelle kann nicht gelesen werden</translation>
    </message>
    <message>
        <source>The table does not show what was written. An INSTEAD OF trigger has swallowed the write, or altered a value that is compared</source>
        <translation>Die Tabelle zeigt nicht, was geschrieben wurde. Ein INSTEAD-OF-Trigger hat das Schreiben unterdrückt oder einen verglichenen Wert verändert</translation>
    </message>
    <message>
        <source>The table refers to itself: level %1</source>
        <translation>Die Tabelle verweist auf sich selbst: Ebene %1</translation>
    </message>
    <message>
        <source>The table&apos;s name</source>
        <translation>Name der Tabelle</translation>
    </message>
    <message>
        <source>The table, as table or schema.table</source>
        <translation>Die Tabelle, als Tabelle oder Schema.Tabelle</translation>
    </message>
    <message>
        <source>The tables are joined inside the server, since %1.</source>
        <translation>Die Tabellen werden innerhalb des Servers per Join verglichen, da %1.</translation>
    </message>
    <message>
        <source>The tables are written in the order of their foreign keys, in one transaction.</source>
        <translation>Die Tabellen werden in der Reihenfolge ihrer Fremdschlüssel in einer Transaktion geschrieben.</translation>
    </message>
    <message>
        <source>The target cannot be read</source>
        <translation>Das Ziel kann nicht gelesen werden</translation>
    </message>
    <message>
        <source>The target lacks nothing.</source>
        <translation>Dem Ziel fehlt nichts.</translation>
    </message>
    <message>
        <source>The target&apos;s</source>
        <translation>Die des Ziels</translation>
    </message>
    <message>
        <source>The target&apos;s columns show once the job is loaded.</source>
        <translation>Die Spalten des Ziels erscheinen, sobald der Job geladen ist.</translation>
    </message>
    <message>
        <source>The targets have all that the job needs.</source>
        <translation>Die Ziele haben alles, was der Job braucht.</translation>
    </message>
    <message>
        <source>The targets&apos; schema</source>
        <translation>Das Schema der Ziele</translation>
    </message>
    <message>
        <source>The template %1 has an unknown placeholder %2.</source>
        <translation>Die Vorlage %1 hat einen unbekannten Platzhalter %2.</translation>
    </message>
    <message>
        <source>The text is not valid %1.</source>
        <translation>Der Text ist kein gültiges %1.</translation>
    </message>
    <message>
        <source>The throttle cannot be read. %1</source>
        <translation>Die Drosselung lässt sich nicht abfragen. %1</translation>
    </message>
    <message>
        <source>The total in line %1 is excluded.</source>
        <translation>Die Summe in Dateizeile %1 wird ausgeschlossen.</translation>
    </message>
    <message>
        <source>The transaction cannot commit after an error.</source>
        <translation>Nach einem Fehler lässt sich die Transaktion nicht festschreiben.</translation>
    </message>
    <message>
        <source>The undo file</source>
        <translation>Die Rücknahmedatei</translation>
    </message>
    <message>
        <source>The user&apos;s default</source>
        <translation>Standard des Benutzers</translation>
    </message>
    <message>
        <source>The whole key is NULL</source>
        <translation>Der ganze Schlüssel ist NULL</translation>
    </message>
    <message>
        <source>The whole table, from the first read</source>
        <translation>Die ganze Tabelle, ab dem ersten Lesen</translation>
    </message>
    <message>
        <source>The whole value</source>
        <translation>Der ganze Wert</translation>
    </message>
    <message>
        <source>The workbook is damaged in %1. Open it in a spreadsheet and save it again.</source>
        <translation>Die Arbeitsmappe ist in %1 beschädigt. Öffnen Sie sie in einer Tabellenkalkulation, und speichern Sie sie neu.</translation>
    </message>
    <message>
        <source>The workbook is protected by a password. Save a copy without one.</source>
        <translation>Die Arbeitsmappe ist mit einem Passwort geschützt. Speichern Sie eine Kopie ohne Passwort.</translation>
    </message>
    <message>
        <source>The workbook&apos;s %1 unpacks to more than the limit of %2 GB, or of %3 times its packed size.</source>
        <translation>Der Teil %1 der Arbeitsmappe wächst beim Entpacken über die Grenze von %2 GB oder des %3-Fachen seiner gepackten Größe.</translation>
    </message>
    <message>
        <source>The workbook&apos;s sheet</source>
        <translation>Das Blatt der Arbeitsmappe</translation>
    </message>
    <message>
        <source>The zone of times that state none</source>
        <translation>Die Zeitzone für Zeiten, die keine angeben</translation>
    </message>
    <message>
        <source>There are bad rows for %1, which are listed above.</source>
        <translation>Für %1 gibt es fehlerhafte Zeilen; sie sind oben aufgeführt.</translation>
    </message>
    <message>
        <source>There is already a connection called %1.</source>
        <translation>Es gibt bereits eine Verbindung namens %1.</translation>
    </message>
    <message>
        <source>There is already a connection called %1. Add --replace to replace it.</source>
        <translation>Es gibt bereits eine Verbindung namens %1. Mit --replace wird sie ersetzt.</translation>
    </message>
    <message>
        <source>There is no SQL dialect for %1.</source>
        <translation>Es gibt keinen SQL-Dialekt für %1.</translation>
    </message>
    <message>
        <source>There is no SQLite file &quot;%1&quot;.</source>
        <translation>Es gibt keine SQLite-Datei &quot;%1&quot;.</translation>
    </message>
    <message>
        <source>There is no command %1.</source>
        <translation>Den Befehl %1 gibt es nicht.</translation>
    </message>
    <message>
        <source>There is no connection called %1.</source>
        <translation>Es gibt keine Verbindung namens %1.</translation>
    </message>
    <message>
        <source>There is no database %1.</source>
        <translation>Es gibt keine Datenbank %1.</translation>
    </message>
    <message>
        <source>There is no file %1 to put in the bundle.</source>
        <translation>Es gibt keine Datei %1 für das Jobarchiv.</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>Es gibt keinen Ordner %1.</translation>
    </message>
    <message>
        <source>There is no such table</source>
        <translation>Diese Tabelle gibt es nicht</translation>
    </message>
    <message>
        <source>There is no table %1.</source>
        <translation>Es gibt keine Tabelle %1.</translation>
    </message>
    <message>
        <source>There is no template %1 for %2.</source>
        <translation>Es gibt keine Vorlage %1 für %2.</translation>
    </message>
    <message>
        <source>There is not enough memory for this document, which may be a wrapper around the records.</source>
        <translation>Der Speicher reicht für dieses Dokument nicht, das vielleicht die Datensätze umschließt.</translation>
    </message>
    <message>
        <source>There is nothing at the path %1.</source>
        <translation>Unter dem Pfad %1 steht nichts.</translation>
    </message>
    <message>
        <source>There must be no semicolon inside %1.</source>
        <translation>In %1 darf kein Semikolon stehen.</translation>
    </message>
    <message>
        <source>These ODBC drivers are installed: %1.</source>
        <translation>Diese ODBC-Treiber sind installiert: %1.</translation>
    </message>
    <message>
        <source>These are several statements. List each by itself.</source>
        <translation>Das sind mehrere Anweisungen. Führen Sie jede einzeln auf.</translation>
    </message>
    <message>
        <source>These results have format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.</source>
        <translation>Diese Ergebnisse haben Format %1, dieses MergeDesk liest Format %2. Verwenden Sie ein neueres MergeDesk.</translation>
    </message>
    <message>
        <source>These templates would write some rows twice: %1.</source>
        <translation>Diese Vorlagen würden manche Zeilen zweimal schreiben: %1.</translation>
    </message>
    <message>
        <source>These values hold while the job is open, and are not saved with it.</source>
        <translation>Diese Werte gelten, solange der Job geöffnet ist, und werden nicht mit ihm gespeichert.</translation>
    </message>
    <message>
        <source>They are lost otherwise.</source>
        <translation>Sonst gehen sie verloren.</translation>
    </message>
    <message>
        <source>This .xls file is a web page or XML. Open it in a spreadsheet and save it as .xlsx or CSV.</source>
        <translation>Diese .xls-Datei ist eine Webseite oder XML. Öffnen Sie sie in einer Tabellenkalkulation, und speichern Sie sie als .xlsx oder CSV.</translation>
    </message>
    <message>
        <source>This is an old .xls workbook, or one protected by a password. Save it as .xlsx or CSV.</source>
        <translation>Dies ist eine alte .xls-Arbeitsmappe oder eine mit Passwort. Speichern Sie sie als .xlsx oder CSV.</translation>
    </message>
    <message>
        <source>This is not %1 text.</source>
        <translation>Dies ist kein Text in %1.</translation>
    </message>
    <message>
        <source>This is not an .xlsx workbook, or it has been cut off.</source>
        <translation>Dies ist keine .xlsx-Arbeitsmappe, oder sie ist abgeschnitten.</translation>
    </message>
    <message>
        <source>This is not an .xlsx workbook. Unpack a .zip file first; save .ods or .xlsb as .xlsx or CSV.</source>
        <translation>Dies ist keine .xlsx-Arbeitsmappe. Entpacken Sie eine .zip-Datei zuerst; speichern Sie .ods oder .xlsb als .xlsx oder CSV.</translation>
    </message>
    <message>
        <source>This is not valid JSON: %1</source>
        <translation>Das ist kein gültiges JSON: %1</translation>
    </message>
    <message>
        <source>This job excludes such rows (Options &gt; Bad rows).</source>
        <translation>Dieser Job schließt solche Zeilen aus (Optionen &gt; Fehlerhafte Zeilen).</translation>
    </message>
    <message>
        <source>This job has format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.</source>
        <translation>Dieser Job hat Format %1, dieses MergeDesk liest Format %2. Verwenden Sie ein neueres MergeDesk.</translation>
    </message>
    <message>
        <source>This job has no parameters. Write ${name} in any setting to make one.</source>
        <translation>Dieser Job hat keine Parameter. Schreiben Sie ${name} in eine beliebige Einstellung, um einen anzulegen.</translation>
    </message>
    <message>
        <source>This job names servers that you have not saved, and none was contacted: %1.</source>
        <translation>Dieser Job nennt Server, die Sie nicht gespeichert haben; keiner wurde kontaktiert: %1.</translation>
    </message>
    <message>
        <source>This job reads through SQL of its own, which has not been run.</source>
        <translation>Dieser Job liest mit eigenem SQL, das noch nicht ausgeführt wurde.</translation>
    </message>
    <message>
        <source>This line is to be the header, but it is empty.</source>
        <translation>Diese Zeile soll die Kopfzeile sein, ist aber leer.</translation>
    </message>
    <message>
        <source>This list is cut. Rows shown: %1 of %2. Export the rows to see them all.</source>
        <translation>Diese Liste ist gekürzt. Gezeigte Zeilen: %1 von %2. Exportieren Sie die Zeilen, um alle zu sehen.</translation>
    </message>
    <message>
        <source>This part of the condition names no column of %1: %2</source>
        <translation>Dieser Teil der Bedingung nennt keine Spalte von %1: %2</translation>
    </message>
    <message>
        <source>This quote or comment never ends: %1</source>
        <translation>Dieses Anführungszeichen oder dieser Kommentar wird nie geschlossen: %1</translation>
    </message>
    <message>
        <source>This run cannot be undone. %1</source>
        <translation>Dieser Lauf lässt sich nicht zurücknehmen. %1</translation>
    </message>
    <message>
        <source>This script is in UTF-8. Run it so: %1</source>
        <translation>Dieses Skript ist in UTF-8 kodiert. Aufruf: %1</translation>
    </message>
    <message>
        <source>This script is in UTF-8. Set NLS_LANG to .AL32UTF8 to run it.</source>
        <translation>Dieses Skript ist in UTF-8 kodiert. Setzen Sie NLS_LANG auf .AL32UTF8, um es auszuführen.</translation>
    </message>
    <message>
        <source>This step is disabled, so runs skip it.</source>
        <translation>Dieser Schritt ist deaktiviert und wird bei Läufen übersprungen.</translation>
    </message>
    <message>
        <source>This step reads standard input, which only the command line has.</source>
        <translation>Dieser Schritt liest die Standardeingabe, die es nur auf der Kommandozeile gibt.</translation>
    </message>
    <message>
        <source>This step runs SQL of your own, such as a clean-up before a merge or a procedure after it.</source>
        <translation>Dieser Schritt führt Ihr eigenes SQL aus, etwa eine Bereinigung vor einem Abgleich oder eine Prozedur danach.</translation>
    </message>
    <message>
        <source>This step runs it</source>
        <translation>Dieser Schritt führt sie aus</translation>
    </message>
    <message>
        <source>This undo file has format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.</source>
        <translation>Diese Rücknahmedatei hat Format %1, dieses MergeDesk liest Format %2. Verwenden Sie ein neueres MergeDesk.</translation>
    </message>
    <message>
        <source>This user lacks privileges that the step needs: %1.</source>
        <translation>Diesem Benutzer fehlen Berechtigungen, die der Schritt braucht: %1.</translation>
    </message>
    <message>
        <source>Throttle connection</source>
        <translation>Drosselverbindung</translation>
    </message>
    <message>
        <source>Throttle query</source>
        <translation>Drosselabfrage</translation>
    </message>
    <message>
        <source>Throttled</source>
        <translation>Gedrosselt</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>Zeitzone</translation>
    </message>
    <message>
        <source>Tinted red wherever it appears</source>
        <translation>Überall rot hinterlegt</translation>
    </message>
    <message>
        <source>To accept a NULL key, add --null-key insert or --null-key match.</source>
        <translation>Um einen NULL-Schlüssel zuzulassen, ergänzen Sie --null-key insert oder --null-key match.</translation>
    </message>
    <message>
        <source>To accept a NULL key, change Matching &gt; The whole key is NULL.</source>
        <translation>Um einen NULL-Schlüssel zuzulassen, ändern Sie Treffer &gt; „Der ganze Schlüssel ist NULL“.</translation>
    </message>
    <message>
        <source>To accept a NULL key, set &quot;nullKey&quot; to &quot;insert&quot; or &quot;match&quot;.</source>
        <translation>Um einen NULL-Schlüssel zuzulassen, setzen Sie &quot;nullKey&quot; auf &quot;insert&quot; oder &quot;match&quot;.</translation>
    </message>
    <message>
        <source>To allow that, select Actions &gt; Let foreign keys delete or change further rows.</source>
        <translation>Um das zu erlauben, aktivieren Sie Aktionen &gt; „Fremdschlüssel dürfen weitere Zeilen löschen oder ändern“.</translation>
    </message>
    <message>
        <source>To delete</source>
        <translation>Zu löschen</translation>
    </message>
    <message>
        <source>To insert</source>
        <translation>Einzufügen</translation>
    </message>
    <message>
        <source>To keep them, change Options &gt; Identity values.</source>
        <translation>Um sie zu behalten, ändern Sie Optionen &gt; Identitätswerte.</translation>
    </message>
    <message>
        <source>To run it: %1</source>
        <translation>Aufruf: %1</translation>
    </message>
    <message>
        <source>To undo this run: %1</source>
        <translation>So nehmen Sie diesen Lauf zurück: %1</translation>
    </message>
    <message>
        <source>To update</source>
        <translation>Zu ändern</translation>
    </message>
    <message>
        <source>To update them all, change Matching &gt; Several target rows match.</source>
        <translation>Um alle zu ändern, stellen Sie Treffer &gt; „Mehrere Zielzeilen passen“ um.</translation>
    </message>
    <message>
        <source>Too many rows end the transaction when they are written. The last: %1</source>
        <translation>Zu viele Zeilen beenden beim Schreiben die Transaktion. Die letzte: %1</translation>
    </message>
    <message>
        <source>Trim spaces around values</source>
        <translation>Leerzeichen am Rand entfernen</translation>
    </message>
    <message>
        <source>True or false</source>
        <translation>Wahr oder falsch</translation>
    </message>
    <message>
        <source>Truncate it</source>
        <translation>Abschneiden</translation>
    </message>
    <message>
        <source>Try %1 was rolled back and the job started again: %2</source>
        <translation>Versuch %1 wurde zurückgerollt und der Job neu begonnen: %2</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>Demo ausprobieren</translation>
    </message>
    <message>
        <source>Two columns of the source&apos;s query have one name. Give each its own with AS.</source>
        <translation>Zwei Spalten der Quellabfrage heißen gleich. Geben Sie jeder mit AS einen eigenen Namen.</translation>
    </message>
    <message>
        <source>Two sources are named like the table %1; one is %2.</source>
        <translation>Zwei Quellen heißen wie die Tabelle %1; eine davon ist %2.</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Type of value</source>
        <translation>Art des Werts</translation>
    </message>
    <message>
        <source>UPDATE on %1 (%2)</source>
        <translation>UPDATE auf %1 (%2)</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>Unverändert</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rücknahme</translation>
    </message>
    <message>
        <source>Undo of %1</source>
        <translation>Rücknahme von %1</translation>
    </message>
    <message>
        <source>Undo the rows that have changed since as well</source>
        <translation>Auch seither geänderte Zeilen zurücknehmen</translation>
    </message>
    <message>
        <source>Undo this run…</source>
        <translation>Diesen Lauf zurücknehmen …</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>Ungewiss</translation>
    </message>
    <message>
        <source>Unless it is in WAL mode, readers also wait while it is written.</source>
        <translation>Außer im WAL-Modus warten auch Lesezugriffe, während sie geschrieben wird.</translation>
    </message>
    <message>
        <source>Unpack and open</source>
        <translation>Entpacken und öffnen</translation>
    </message>
    <message>
        <source>Unpack the bundle %1?</source>
        <translation>Das Jobarchiv %1 entpacken?</translation>
    </message>
    <message>
        <source>Unsaved edits</source>
        <translation>Ungespeicherte Änderungen</translation>
    </message>
    <message>
        <source>Up to</source>
        <translation>Bis zu</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>Ändern</translation>
    </message>
    <message>
        <source>Update all of them</source>
        <translation>Alle ändern</translation>
    </message>
    <message>
        <source>Update it in matched rows</source>
        <translation>In vorhandenen Zeilen ändern</translation>
    </message>
    <message>
        <source>Update on</source>
        <translation>Ändern bei</translation>
    </message>
    <message>
        <source>Update rows that differ</source>
        <translation>Abweichende Zeilen ändern</translation>
    </message>
    <message>
        <source>Update the rows that differ</source>
        <translation>Zeilen ändern, die abweichen</translation>
    </message>
    <message>
        <source>Updated</source>
        <translation>Geändert</translation>
    </message>
    <message>
        <source>Usage: %1</source>
        <translation>Aufruf: %1</translation>
    </message>
    <message>
        <source>Use a job file with &quot;allowNoRollback&quot; to accept that.</source>
        <translation>Nehmen Sie eine Jobdatei mit &quot;allowNoRollback&quot;, um das hinzunehmen.</translation>
    </message>
    <message>
        <source>Use as this step&apos;s &amp;source</source>
        <translation>Als &amp;Quelle dieses Schritts verwenden</translation>
    </message>
    <message>
        <source>Use the job&apos;s saved table definitions, and no connection</source>
        <translation>Ohne Verbindung mit den im Job gespeicherten Tabellendefinitionen arbeiten</translation>
    </message>
    <message>
        <source>Use the saved connection</source>
        <translation>Gespeicherte Verbindung verwenden</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Validate and execute</source>
        <translation>Prüfen und ausführen</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Value or default</source>
        <translation>Wert oder Standard</translation>
    </message>
    <message>
        <source>Values that keep the spaces around them: %1.</source>
        <translation>Werte, die Leerzeichen am Rand behalten: %1.</translation>
    </message>
    <message>
        <source>Verify the server, unless it is this machine</source>
        <translation>Server prüfen, außer auf diesem Rechner</translation>
    </message>
    <message>
        <source>Wait between</source>
        <translation>Wartezeit dazwischen</translation>
    </message>
    <message>
        <source>Wait between two batches, when no row of the table is locked (F6)</source>
        <translation>Zwischen zwei Stapeln warten, wenn keine Zeile der Tabelle gesperrt ist (F6)</translation>
    </message>
    <message>
        <source>Wait for locks</source>
        <translation>Auf Sperren warten</translation>
    </message>
    <message>
        <source>Wait while above</source>
        <translation>Warten, solange über</translation>
    </message>
    <message>
        <source>Wait while the lag in seconds, or the number, is above this</source>
        <translation>Warten, solange der Rückstand in Sekunden oder die Zahl darüber liegt</translation>
    </message>
    <message>
        <source>Waiting for a lock (%1 s)</source>
        <translation>Warten auf eine Sperre (%1 s)</translation>
    </message>
    <message>
        <source>Waiting for a lock that another session holds.</source>
        <translation>Es wird auf eine Sperre gewartet, die eine andere Sitzung hält.</translation>
    </message>
    <message>
        <source>Waiting for a lock: %1</source>
        <translation>Warten auf eine Sperre: %1</translation>
    </message>
    <message>
        <source>Waiting for the lock</source>
        <translation>Warten auf die Sperre</translation>
    </message>
    <message>
        <source>Waiting for the replica: lag %1 s</source>
        <translation>Warten auf das Replikat: %1 s Rückstand</translation>
    </message>
    <message>
        <source>Waiting for the replica: lag unknown. %1</source>
        <translation>Warten auf das Replikat: Rückstand unbekannt. %1</translation>
    </message>
    <message>
        <source>Waiting for the throttle: %1</source>
        <translation>Warten auf die Drosselung: %1</translation>
    </message>
    <message>
        <source>Waiting for the throttle: %1 is above %2</source>
        <translation>Warten auf die Drosselung: %1 liegt über %2</translation>
    </message>
    <message>
        <source>Warehouse</source>
        <translation>Warehouse</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>Webseite (*.html)</translation>
    </message>
    <message>
        <source>What it works on</source>
        <translation>Woran er arbeitet</translation>
    </message>
    <message>
        <source>What jobs call it</source>
        <translation>So heißt sie in Jobs</translation>
    </message>
    <message>
        <source>What to do with a last row that looks like a total</source>
        <translation>Was mit einer letzten Zeile geschieht, die wie eine Summe aussieht</translation>
    </message>
    <message>
        <source>What to do with a row whose whole key is NULL</source>
        <translation>Was mit einer Zeile geschieht, deren ganzer Schlüssel NULL ist</translation>
    </message>
    <message>
        <source>What to do with duplicate keys</source>
        <translation>Was mit doppelten Schlüsseln geschieht</translation>
    </message>
    <message>
        <source>What to do with failed rows</source>
        <translation>Was mit abgewiesenen Zeilen geschieht</translation>
    </message>
    <message>
        <source>When</source>
        <translation>Zeitpunkt</translation>
    </message>
    <message>
        <source>When cron is to run it</source>
        <translation>Wann cron ihn ausführen soll</translation>
    </message>
    <message>
        <source>When something fails</source>
        <translation>Wenn etwas scheitert</translation>
    </message>
    <message>
        <source>Where a JSON file&apos;s records are</source>
        <translation>Wo die Datensätze in einer JSON-Datei stehen</translation>
    </message>
    <message>
        <source>Where it is to run</source>
        <translation>Wo er laufen soll</translation>
    </message>
    <message>
        <source>Where it leads</source>
        <translation>Wohin sie führt</translation>
    </message>
    <message>
        <source>Windows or Kerberos</source>
        <translation>Windows oder Kerberos</translation>
    </message>
    <message>
        <source>With any command</source>
        <translation>Bei jedem Befehl</translation>
    </message>
    <message>
        <source>With auth=entra-token, the password is the access token.</source>
        <translation>Bei auth=entra-token ist das Passwort das Zugriffstoken.</translation>
    </message>
    <message>
        <source>With no command</source>
        <translation>Ohne Befehl</translation>
    </message>
    <message>
        <source>Without a URL, the saved connection of that name is used. A URL never holds a password.</source>
        <translation>Ohne URL wird die gespeicherte Verbindung dieses Namens verwendet. Eine URL enthält nie ein Passwort.</translation>
    </message>
    <message>
        <source>Without a connection, only columns, types and the primary key are known. Other rules are left to the server, steps run as listed, and text keys are compared without their columns&apos; collations where those differ from the default.</source>
        <translation>Ohne Verbindung sind nur Spalten, Typen und der Primärschlüssel bekannt. Andere Regeln bleiben dem Server überlassen, die Schritte laufen wie aufgeführt, und Textschlüssel werden ohne die Sortierfolge ihrer Spalten verglichen, wo diese vom Standard abweicht.</translation>
    </message>
    <message>
        <source>Without a connection, step %1 needs its target&apos;s &quot;definition&quot;. The window saves it with the job.</source>
        <translation>Ohne Verbindung braucht Schritt %1 die &quot;definition&quot; seines Ziels. Das Fenster speichert sie mit dem Job.</translation>
    </message>
    <message>
        <source>Without a connection, the ODBC driver&apos;s name must tell which server it is for, and %1 does not.</source>
        <translation>Ohne Verbindung muss der Name des ODBC-Treibers erkennen lassen, für welchen Server er ist. Bei %1 ist das nicht so.</translation>
    </message>
    <message>
        <source>Without a connection, the target %1 needs its &quot;definition&quot;. The window saves it with the job.</source>
        <translation>Ohne Verbindung braucht das Ziel %1 seine &quot;definition&quot;. Das Fenster speichert sie mit dem Job.</translation>
    </message>
    <message>
        <source>Write NULL</source>
        <translation>NULL schreiben</translation>
    </message>
    <message>
        <source>Write a report as one HTML page</source>
        <translation>Einen Bericht als einzelne HTML-Seite schreiben</translation>
    </message>
    <message>
        <source>Write a sample database, source file and job</source>
        <translation>Ein Beispiel aus Datenbank, Quelldatei und Job anlegen</translation>
    </message>
    <message>
        <source>Write a zip file with the job and its source files</source>
        <translation>Eine ZIP-Datei mit dem Job und seinen Quelldateien schreiben</translation>
    </message>
    <message>
        <source>Write every row&apos;s outcome as .jsonl, .csv or .xlsx</source>
        <translation>Das Ergebnis jeder Zeile als .jsonl, .csv oder .xlsx schreiben</translation>
    </message>
    <message>
        <source>Write the changes, after a confirmation (F9)</source>
        <translation>Die Änderungen nach einer Bestätigung schreiben (F9)</translation>
    </message>
    <message>
        <source>Write the failed rows, to fix and run again</source>
        <translation>Die abgewiesenen Zeilen schreiben, um sie zu korrigieren und erneut zu laden</translation>
    </message>
    <message>
        <source>Write the good rows, and discard the bad</source>
        <translation>Gute Zeilen schreiben, fehlerhafte verwerfen</translation>
    </message>
    <message>
        <source>Write the good rows, and report the bad</source>
        <translation>Gute Zeilen schreiben, fehlerhafte melden</translation>
    </message>
    <message>
        <source>Write the job with its values and connections written in</source>
        <translation>Den Job mit eingesetzten Werten und Verbindungen schreiben</translation>
    </message>
    <message>
        <source>Write these changes?</source>
        <translation>Diese Änderungen schreiben?</translation>
    </message>
    <message>
        <source>Write to %1</source>
        <translation>In %1 schreiben</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>Schreiben</translation>
    </message>
    <message>
        <source>Written by MergeDesk for %1. It stops at the first error, and then commits nothing.</source>
        <translation>Von MergeDesk für %1 geschrieben. Beim ersten Fehler bricht es ab und schreibt nichts fest.</translation>
    </message>
    <message>
        <source>[OPTIONS]</source>
        <translation>[OPTIONEN]</translation>
    </message>
    <message>
        <source>a key of the source is repeated or NULL</source>
        <translation>ein Schlüssel der Quelle doppelt oder NULL ist</translation>
    </message>
    <message>
        <source>a name in its table holds a carriage return, which clients drop.</source>
        <translation>Ein Name in seiner Tabelle enthält einen Wagenrücklauf, den Clients verwerfen.</translation>
    </message>
    <message>
        <source>a number from 0 to %1</source>
        <translation>eine Zahl von 0 bis %1</translation>
    </message>
    <message>
        <source>a row may lack a value for %1, and without a connection that column&apos;s default is not known.</source>
        <translation>Einer Zeile kann der Wert für %1 fehlen, und ohne Verbindung ist der Standardwert dieser Spalte unbekannt.</translation>
    </message>
    <message>
        <source>a whole number from 0 up</source>
        <translation>eine ganze Zahl ab 0</translation>
    </message>
    <message>
        <source>a write came before its locks</source>
        <translation>ein Schreibzugriff kam vor seinen Sperren</translation>
    </message>
    <message>
        <source>an earlier statement changes its tables.</source>
        <translation>Eine frühere Anweisung ändert seine Tabellen.</translation>
    </message>
    <message>
        <source>and %1 more; --rows FILE lists them all</source>
        <translation>und noch %1; --rows DATEI nennt alle</translation>
    </message>
    <message>
        <source>another source row</source>
        <translation>eine andere Quellzeile</translation>
    </message>
    <message>
        <source>both sides are small</source>
        <translation>beide Seiten klein sind</translation>
    </message>
    <message>
        <source>breaks the check %1</source>
        <translation>verletzt die Prüfbedingung %1</translation>
    </message>
    <message>
        <source>breaks the check %1: %2</source>
        <translation>verletzt die Prüfbedingung %1: %2</translation>
    </message>
    <message>
        <source>cannot be deleted while rows of %1 refer to it: %2</source>
        <translation>lässt sich nicht löschen, solange Zeilen in %1 darauf verweisen: %2</translation>
    </message>
    <message>
        <source>checks on the whole row</source>
        <translation>Prüfbedingungen für die ganze Zeile</translation>
    </message>
    <message>
        <source>checks that older rows may break</source>
        <translation>Prüfbedingungen, die ältere Zeilen verletzen können</translation>
    </message>
    <message>
        <source>checks that the catalog does not show exactly</source>
        <translation>Prüfbedingungen, die der Katalog nicht exakt zeigt</translation>
    </message>
    <message>
        <source>computed</source>
        <translation>berechnet</translation>
    </message>
    <message>
        <source>connection</source>
        <translation>Verbindung</translation>
    </message>
    <message>
        <source>cron</source>
        <translation>cron</translation>
    </message>
    <message>
        <source>csv, json, jsonl or xlsx, where the file&apos;s name does not say</source>
        <translation>csv, json, jsonl oder xlsx, falls der Dateiname es nicht verrät</translation>
    </message>
    <message>
        <source>database</source>
        <translation>Datenbank</translation>
    </message>
    <message>
        <source>decimal: %1 is neither &quot;.&quot; nor &quot;,&quot;.</source>
        <translation>decimal: %1 ist weder &quot;.&quot; noch &quot;,&quot;.</translation>
    </message>
    <message>
        <source>differs from a key of the table by more than case, accents and padding, but the column&apos;s collation calls them equal</source>
        <translation>unterscheidet sich von einem Schlüssel der Tabelle um mehr als Groß- und Kleinschreibung, Akzente und Leerzeichen am Ende, aber die Sortierfolge der Spalte hält beide für gleich</translation>
    </message>
    <message>
        <source>differs from another source row&apos;s key by more than case, accents and padding, but the column&apos;s collation calls them equal</source>
        <translation>unterscheidet sich vom Schlüssel einer anderen Quellzeile um mehr als Groß- und Kleinschreibung, Akzente und Leerzeichen am Ende, aber die Sortierfolge der Spalte hält beide für gleich</translation>
    </message>
    <message>
        <source>disabled</source>
        <translation>deaktiviert</translation>
    </message>
    <message>
        <source>does not exist in %1, where the clocks go forward</source>
        <translation>gibt es in %1 nicht, weil die Uhren vorgestellt werden</translation>
    </message>
    <message>
        <source>e.g. %1</source>
        <translation>z. B. %1</translation>
    </message>
    <message>
        <source>e.g. upper(source.name)</source>
        <translation>z. B. upper(source.name)</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>leer</translation>
    </message>
    <message>
        <source>en</source>
        <comment>The code of this language</comment>
        <translation>de</translation>
    </message>
    <message>
        <source>encoding: %1 is not a known encoding, such as UTF-8 or windows-1252.</source>
        <translation>encoding: %1 ist keine bekannte Kodierung wie UTF-8 oder windows-1252.</translation>
    </message>
    <message>
        <source>exclusion constraints</source>
        <translation>Ausschlussbedingungen</translation>
    </message>
    <message>
        <source>foreign key</source>
        <translation>Fremdschlüssel</translation>
    </message>
    <message>
        <source>foreign key %1</source>
        <translation>Fremdschlüssel %1</translation>
    </message>
    <message>
        <source>foreign keys to tables that you cannot read</source>
        <translation>Fremdschlüssel auf Tabellen, die Sie nicht lesen dürfen</translation>
    </message>
    <message>
        <source>foreign keys with a period</source>
        <translation>Fremdschlüssel mit Zeitraum</translation>
    </message>
    <message>
        <source>format: %1 is not csv, json, jsonl or xlsx.</source>
        <translation>format: %1 ist nicht csv, json, jsonl oder xlsx.</translation>
    </message>
    <message>
        <source>from the server</source>
        <translation>vom Server</translation>
    </message>
    <message numerus="yes">
        <source>has %n bytes; %1 holds %2</source>
        <translation>
            <numerusform>hat %n Byte; %1 fasst %2</numerusform>
            <numerusform>hat %n Byte; %1 fasst %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n characters; %1 holds %2</source>
        <translation>
            <numerusform>hat %n Zeichen; %1 fasst %2</numerusform>
            <numerusform>hat %n Zeichen; %1 fasst %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n decimals; %1 holds %2</source>
        <translation>
            <numerusform>hat %n Nachkommastelle; %1 fasst %2</numerusform>
            <numerusform>hat %n Nachkommastellen; %1 fasst %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n digits; %1 holds %2</source>
        <translation>
            <numerusform>hat %n Ziffer; %1 fasst %2</numerusform>
            <numerusform>hat %n Ziffern; %1 fasst %2</numerusform>
        </translation>
    </message>
    <message>
        <source>has a NUL character, which %1 cannot hold</source>
        <translation>enthält ein NUL-Zeichen, das %1 nicht speichern kann</translation>
    </message>
    <message>
        <source>has a character that %1 cannot hold in %2</source>
        <translation>enthält ein Zeichen, das %1 in %2 nicht speichern kann</translation>
    </message>
    <message>
        <source>has a date, which %1 does not hold</source>
        <translation>hat ein Datum, das %1 nicht speichert</translation>
    </message>
    <message>
        <source>has a time of day, which %1 does not hold</source>
        <translation>hat eine Uhrzeit, die %1 nicht speichert</translation>
    </message>
    <message>
        <source>has an offset, which %1 does not hold</source>
        <translation>hat einen Zeitzonenversatz, den %1 nicht speichert</translation>
    </message>
    <message>
        <source>has its day and month in another order than the column</source>
        <translation>hat Tag und Monat in anderer Reihenfolge als die Spalte</translation>
    </message>
    <message>
        <source>has no century; a format such as %1 reads it as 1969 to 2068</source>
        <translation>hat kein Jahrhundert; ein Format wie %1 liest das Jahr als 1969 bis 2068</translation>
    </message>
    <message>
        <source>has no date, which %1 needs</source>
        <translation>hat kein Datum, aber %1 braucht eines</translation>
    </message>
    <message>
        <source>has no match in %1 (%2): %3</source>
        <translation>hat kein Gegenstück in %1 (%2): %3</translation>
    </message>
    <message>
        <source>has no offset, and without a connection the server&apos;s zone is not known</source>
        <translation>hat keinen Offset, und ohne Verbindung ist die Zone des Servers unbekannt</translation>
    </message>
    <message>
        <source>holds %1, to which the chosen time zone cannot apply; give it an offset</source>
        <translation>enthält %1, worauf die gewählte Zeitzone nicht anwendbar ist; geben Sie einen Offset an</translation>
    </message>
    <message>
        <source>holds %1, which is finer than %2 can hold</source>
        <translation>enthält %1, was feiner ist, als %2 aufnehmen kann</translation>
    </message>
    <message>
        <source>holds a value that does not fit</source>
        <translation>enthält einen Wert, der nicht passt</translation>
    </message>
    <message>
        <source>how the server computes %1</source>
        <translation>wie der Server %1 berechnet</translation>
    </message>
    <message>
        <source>identifies no row</source>
        <translation>bezeichnet keine Zeile</translation>
    </message>
    <message>
        <source>identity</source>
        <translation>Identität</translation>
    </message>
    <message>
        <source>in the job</source>
        <translation>im Job</translation>
    </message>
    <message>
        <source>is a duplicate key, and none of its rows is first in the order</source>
        <translation>ist ein doppelter Schlüssel, und keine seiner Zeilen ist in der Reihenfolge die erste</translation>
    </message>
    <message>
        <source>is a duplicate key: %1 has it too</source>
        <translation>ist ein doppelter Schlüssel: %1 hat ihn auch</translation>
    </message>
    <message>
        <source>is a duplicate: %1 matches the same target row</source>
        <translation>ist ein Duplikat: %1 passt zur selben Zielzeile</translation>
    </message>
    <message>
        <source>is after %1, the latest that %2 holds</source>
        <translation>liegt nach %1, dem spätesten Wert, den %2 fasst</translation>
    </message>
    <message>
        <source>is already in another row of the table: %1</source>
        <translation>steht schon in einer anderen Zeile der Tabelle: %1</translation>
    </message>
    <message>
        <source>is also in another row of the source: %1</source>
        <translation>steht auch in einer anderen Zeile der Quelle: %1</translation>
    </message>
    <message>
        <source>is before %1, the earliest that %2 holds</source>
        <translation>liegt vor %1, dem frühesten Wert, den %2 fasst</translation>
    </message>
    <message>
        <source>is flagged as changed or deleted, but the table has no row with its key</source>
        <translation>ist als geändert oder gelöscht gekennzeichnet, aber die Tabelle hat keine Zeile mit diesem Schlüssel</translation>
    </message>
    <message>
        <source>is flagged as new, but the table has its key already</source>
        <translation>ist als neu gekennzeichnet, aber die Tabelle hat diesen Schlüssel schon</translation>
    </message>
    <message>
        <source>is in another currency than the column&apos;s earlier values, which are in %1</source>
        <translation>hat eine andere Währung als die vorigen Werte der Spalte, die auf %1 lauten</translation>
    </message>
    <message>
        <source>is in conflict: its target row has changed in %1, and no longer holds the values that were expected</source>
        <translation>steht im Konflikt: Die Zielzeile wurde in %1 geändert und enthält nicht mehr die erwarteten Werte</translation>
    </message>
    <message>
        <source>is in conflict: its target row no longer holds the values that were expected</source>
        <translation>steht im Konflikt: Die Zielzeile enthält nicht mehr die erwarteten Werte</translation>
    </message>
    <message>
        <source>is more precise than %1 holds</source>
        <translation>ist genauer, als %1 es speichert</translation>
    </message>
    <message>
        <source>is neither true nor false</source>
        <translation>ist weder wahr noch falsch</translation>
    </message>
    <message>
        <source>is not a UUID</source>
        <translation>ist keine UUID</translation>
    </message>
    <message>
        <source>is not a number</source>
        <translation>ist keine Zahl</translation>
    </message>
    <message>
        <source>is not a number that %1 holds</source>
        <translation>ist keine Zahl, die %1 fasst</translation>
    </message>
    <message>
        <source>is not a number with &quot;%1&quot; as its decimal mark</source>
        <translation>ist keine Zahl mit &quot;%1&quot; als Dezimalzeichen</translation>
    </message>
    <message>
        <source>is not a valid date or time</source>
        <translation>ist keine gültige Datums- oder Zeitangabe</translation>
    </message>
    <message>
        <source>is not a valid date or time in ISO form</source>
        <translation>ist keine gültige Datums- oder Zeitangabe in ISO-Form</translation>
    </message>
    <message>
        <source>is not a valid date or time in the format %1</source>
        <translation>ist keine gültige Datums- oder Zeitangabe im Format %1</translation>
    </message>
    <message>
        <source>is not a whole number; %1 holds no decimals</source>
        <translation>ist keine ganze Zahl; %1 fasst keine Nachkommastellen</translation>
    </message>
    <message>
        <source>is not allowed: the column is NOT NULL</source>
        <translation>ist nicht erlaubt: Die Spalte ist NOT NULL</translation>
    </message>
    <message>
        <source>is not allowed: the column is NOT NULL, and nothing fills it in a new row</source>
        <translation>ist nicht erlaubt: Die Spalte ist NOT NULL, und nichts füllt sie in einer neuen Zeile</translation>
    </message>
    <message>
        <source>is not bytes in hexadecimal, such as \x0a1f or 0x0a1f</source>
        <translation>ist keine hexadezimale Bytefolge wie \x0a1f oder 0x0a1f</translation>
    </message>
    <message>
        <source>is not one of the allowed values: %1</source>
        <translation>ist keiner der erlaubten Werte: %1</translation>
    </message>
    <message>
        <source>is not valid JSON</source>
        <translation>ist kein gültiges JSON</translation>
    </message>
    <message>
        <source>is not valid UTF-8 text</source>
        <translation>ist kein gültiger UTF-8-Text</translation>
    </message>
    <message>
        <source>is outside the range of %1</source>
        <translation>liegt außerhalb dessen, was %1 fasst</translation>
    </message>
    <message>
        <source>is outside the range of %1, %2 to %3</source>
        <translation>liegt außerhalb dessen, was %1 fasst: %2 bis %3</translation>
    </message>
    <message>
        <source>it commits in batches, and a script writes in one transaction.</source>
        <translation>Er schreibt in Stapeln fest, und ein Skript schreibt in einer einzigen Transaktion.</translation>
    </message>
    <message>
        <source>it continues after an error, and a script stops at the first one.</source>
        <translation>Er fährt nach einem Fehler fort, und ein Skript bricht beim ersten ab.</translation>
    </message>
    <message>
        <source>it reads the row counts of statements that have not run yet.</source>
        <translation>Er liest die Zeilenzahlen von Anweisungen, die noch nicht gelaufen sind.</translation>
    </message>
    <message>
        <source>it uses another step&apos;s results, which are not known until the script runs.</source>
        <translation>Er verwendet Ergebnisse eines anderen Schritts, die erst bekannt sind, wenn das Skript läuft.</translation>
    </message>
    <message>
        <source>it writes to a second connection, %1, and a script has one.</source>
        <translation>Er schreibt über eine zweite Verbindung, %1, und ein Skript hat nur eine.</translation>
    </message>
    <message>
        <source>its lookup in %1 is made at the time of the export, and an earlier step may change that table.</source>
        <translation>Sein Lookup in %1 erfolgt beim Export, und ein früherer Schritt könnte diese Tabelle ändern.</translation>
    </message>
    <message>
        <source>its rows with one key are applied in order, and without a connection it is not known which keys the server calls equal.</source>
        <translation>seine Zeilen mit gleichem Schlüssel werden der Reihe nach angewendet, und ohne Verbindung ist unbekannt, welche Schlüssel der Server für gleich hält.</translation>
    </message>
    <message>
        <source>its source must be read at the time of the export, and an earlier step may change it.</source>
        <translation>Seine Quelle muss beim Export gelesen werden, und ein früherer Schritt könnte sie ändern.</translation>
    </message>
    <message>
        <source>its tables must be there at the time of the export. %1</source>
        <translation>Seine Tabellen müssen beim Export vorhanden sein. %1</translation>
    </message>
    <message>
        <source>its triggers</source>
        <translation>ihre Trigger</translation>
    </message>
    <message>
        <source>kept on NULL</source>
        <translation>bleibt bei NULL</translation>
    </message>
    <message>
        <source>leaves nothing to insert</source>
        <translation>lässt nichts zum Einfügen übrig</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>Dateizeile %1</translation>
    </message>
    <message>
        <source>looks like a long number that a spreadsheet has shortened; save it with all its digits, or set the column&apos;s fit to take it as it is</source>
        <translation>sieht aus wie eine lange Zahl, die eine Tabellenkalkulation gekürzt hat; speichern Sie sie mit allen Ziffern, oder setzen Sie fit der Spalte, um sie so zu übernehmen</translation>
    </message>
    <message>
        <source>matches %1 rows of the table</source>
        <translation>passt zu %1 Zeilen der Tabelle</translation>
    </message>
    <message>
        <source>matches several rows of the table</source>
        <translation>passt zu mehreren Zeilen der Tabelle</translation>
    </message>
    <message>
        <source>merge a file or a table into a database table</source>
        <translation>eine Datenbanktabelle mit einer Datei oder Tabelle abgleichen</translation>
    </message>
    <message>
        <source>most rows may be equal</source>
        <translation>die meisten Zeilen gleich sein können</translation>
    </message>
    <message>
        <source>new</source>
        <translation>neu</translation>
    </message>
    <message>
        <source>new; no key, so rows match whole</source>
        <translation>neu; ohne Schlüssel, daher zählt die ganze Zeile</translation>
    </message>
    <message>
        <source>no key, so rows match whole</source>
        <translation>kein Schlüssel, daher zählt die ganze Zeile</translation>
    </message>
    <message>
        <source>no shortcut can prove this step&apos;s rows equal</source>
        <translation>keine Abkürzung die Zeilen dieses Schritts als gleich nachweisen kann</translation>
    </message>
    <message>
        <source>no such column</source>
        <translation>keine solche Spalte</translation>
    </message>
    <message>
        <source>none of this name</source>
        <translation>keine dieses Namens</translation>
    </message>
    <message>
        <source>not compared</source>
        <translation>nicht verglichen</translation>
    </message>
    <message>
        <source>not in the source</source>
        <translation>nicht in der Quelle</translation>
    </message>
    <message>
        <source>not mapped</source>
        <translation>nicht zugeordnet</translation>
    </message>
    <message>
        <source>not null</source>
        <translation>not null</translation>
    </message>
    <message>
        <source>occurs twice in %1, where the clocks go back; give it an offset</source>
        <translation>kommt in %1 zweimal vor, weil die Uhren zurückgestellt werden; geben Sie einen Versatz an</translation>
    </message>
    <message>
        <source>offline</source>
        <translation>offline</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>einer der Werte %1</translation>
    </message>
    <message>
        <source>organization-account</source>
        <translation>organisation-konto</translation>
    </message>
    <message>
        <source>other tables</source>
        <translation>anderen Tabellen</translation>
    </message>
    <message>
        <source>partition bounds</source>
        <translation>Partitionsgrenzen</translation>
    </message>
    <message>
        <source>production</source>
        <translation>Produktion</translation>
    </message>
    <message>
        <source>range: %1 is not a range of cells, such as B3:F100 or B3:F.</source>
        <translation>range: %1 ist kein Zellbereich wie B3:F100 oder B3:F.</translation>
    </message>
    <message>
        <source>read-only</source>
        <translation>schreibgeschützt</translation>
    </message>
    <message>
        <source>reading and setting the sequence %1, to move it past the source&apos;s values of %2</source>
        <translation>Lesen und Setzen der Sequenz %1, um sie hinter die Quellwerte von %2 zu stellen</translation>
    </message>
    <message>
        <source>rounded</source>
        <translation>gerundet</translation>
    </message>
    <message>
        <source>row %1</source>
        <translation>Zeile %1</translation>
    </message>
    <message>
        <source>row %1 (line %2)</source>
        <translation>Zeile %1 (Dateizeile %2)</translation>
    </message>
    <message>
        <source>row %1: %2</source>
        <translation>Zeile %1: %2</translation>
    </message>
    <message>
        <source>row policies</source>
        <translation>Zeilenrichtlinien</translation>
    </message>
    <message>
        <source>rules</source>
        <translation>Regeln</translation>
    </message>
    <message>
        <source>rules on computed columns</source>
        <translation>Regeln für berechnete Spalten</translation>
    </message>
    <message>
        <source>schema</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>separator: %1 is not one ASCII character, such as &quot;;&quot;, or the word tab.</source>
        <translation>separator: %1 ist weder ein einzelnes ASCII-Zeichen wie &quot;;&quot; noch das Wort tab.</translation>
    </message>
    <message>
        <source>some options of the foreign key to %1</source>
        <translation>einige Optionen des Fremdschlüssels auf %1</translation>
    </message>
    <message>
        <source>some value needs converting, or does not fit</source>
        <translation>ein Wert umgewandelt werden muss oder nicht passt</translation>
    </message>
    <message>
        <source>source row %1</source>
        <translation>Quellzeile %1</translation>
    </message>
    <message>
        <source>sql01, or name.database.windows.net</source>
        <translation>sql01 oder name.database.windows.net</translation>
    </message>
    <message>
        <source>stands for the column&apos;s default, which the catalog does not show in a usable form. Give a value, or exclude the column from inserts</source>
        <translation>steht für den Standardwert der Spalte, den der Katalog nicht in brauchbarer Form zeigt. Geben Sie einen Wert an, oder schließen Sie die Spalte vom Einfügen aus</translation>
    </message>
    <message>
        <source>statement %1, rows: %2</source>
        <translation>Anweisung %1, Zeilen: %2</translation>
    </message>
    <message>
        <source>table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>target row</source>
        <translation>Zielzeile</translation>
    </message>
    <message>
        <source>the check %1</source>
        <translation>die Prüfung %1</translation>
    </message>
    <message>
        <source>the column</source>
        <translation>die Spalte</translation>
    </message>
    <message>
        <source>the default of %1</source>
        <translation>der Standardwert von %1</translation>
    </message>
    <message>
        <source>the foreign key to %1</source>
        <translation>der Fremdschlüssel auf %1</translation>
    </message>
    <message>
        <source>the hash pre-filter is switched off</source>
        <translation>der Hash-Vorfilter abgeschaltet ist</translation>
    </message>
    <message>
        <source>the index %1</source>
        <translation>der Index %1</translation>
    </message>
    <message>
        <source>the remote table</source>
        <translation>die entfernte Tabelle</translation>
    </message>
    <message>
        <source>the review excludes a delete, and a script finds the missing rows by itself.</source>
        <translation>Die Durchsicht schließt ein Löschen aus, und ein Skript ermittelt die fehlenden Zeilen selbst.</translation>
    </message>
    <message>
        <source>the rules of the tables under the view</source>
        <translation>die Regeln der Tabellen hinter der Sicht</translation>
    </message>
    <message>
        <source>the server gave a row the unknown action %1</source>
        <translation>der Server hat einer Zeile die unbekannte Aktion %1 gegeben</translation>
    </message>
    <message>
        <source>the source is much smaller than the target</source>
        <translation>die Quelle viel kleiner als das Ziel ist</translation>
    </message>
    <message>
        <source>the tables behind the view</source>
        <translation>Tabellen hinter der Sicht</translation>
    </message>
    <message>
        <source>the target&apos;s hashes would not fit in memory</source>
        <translation>die Hashes des Ziels nicht in den Speicher passen würden</translation>
    </message>
    <message>
        <source>this must be %1, not %2.</source>
        <translation>Hier muss %1 stehen, nicht %2.</translation>
    </message>
    <message>
        <source>this must be a JSON object.</source>
        <translation>Hier muss ein JSON-Objekt stehen.</translation>
    </message>
    <message>
        <source>this must be a list.</source>
        <translation>Hier muss eine Liste stehen.</translation>
    </message>
    <message>
        <source>this must be text.</source>
        <translation>Hier muss Text stehen.</translation>
    </message>
    <message>
        <source>this must be true or false.</source>
        <translation>dies muss true oder false sein.</translation>
    </message>
    <message>
        <source>timeZone: &quot;%1&quot; is not a known zone, such as Europe/Oslo or UTC.</source>
        <translation>timeZone: &quot;%1&quot; ist keine bekannte Zeitzone wie Europe/Berlin oder UTC.</translation>
    </message>
    <message>
        <source>triggers</source>
        <translation>Trigger</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>truncated</source>
        <translation>abgeschnitten</translation>
    </message>
    <message>
        <source>unique index</source>
        <translation>eindeutiger Index</translation>
    </message>
    <message>
        <source>unique index %1</source>
        <translation>eindeutiger Index %1</translation>
    </message>
    <message>
        <source>unique indexes and the tables that inherit from it</source>
        <translation>eindeutige Indizes und die erbenden Tabellen</translation>
    </message>
    <message>
        <source>view</source>
        <translation>Sicht</translation>
    </message>
    <message>
        <source>without a connection it is not known whether its deletes would cascade. Export it with one, unless they may.</source>
        <translation>Ohne Verbindung ist unbekannt, ob sein Löschen kaskadiert. Exportieren Sie mit Verbindung, sofern es das nicht darf.</translation>
    </message>
    <message>
        <source>would be rounded by %1</source>
        <translation>müsste gerundet werden, damit %1 den Wert fasst</translation>
    </message>
    <message>
        <source>would not be stored exactly in %1</source>
        <translation>würde in %1 nicht exakt gespeichert</translation>
    </message>
    <message>
        <source>would replace a value that rows of %1 refer to: %2</source>
        <translation>würde einen Wert ersetzen, auf den Zeilen in %1 verweisen: %2</translation>
    </message>
    <message>
        <source>… Copy the cell to get the rest.</source>
        <translation>… Kopieren Sie die Zelle, um den Rest zu erhalten.</translation>
    </message>
    <message>
        <source>… cut: %1 characters in all</source>
        <translation>… gekürzt: insgesamt %1 Zeichen</translation>
    </message>
    <message>
        <source>⚠ End not known</source>
        <translation>⚠ Ausgang unbekannt</translation>
    </message>
    <message>
        <source>⚠ Partly committed</source>
        <translation>⚠ Teilweise festgeschrieben</translation>
    </message>
    <message>
        <source>✓ Committed</source>
        <translation>✓ Festgeschrieben</translation>
    </message>
    <message>
        <source>✕ Nothing written</source>
        <translation>✕ Nichts geschrieben</translation>
    </message>
</context>
</TS>
