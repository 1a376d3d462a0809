<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>mergedesk</name>
    <message numerus="yes">
        <source>The server wrote %1 rows where %2 were due. A trigger, rule or row policy may have swallowed the write, or the row has just been changed by someone else</source>
        <translation>
            <numerusform>The server wrote %1 rows where %2 was due. A trigger, rule or row policy may have swallowed the write, or the row has just been changed by someone else</numerusform>
            <numerusform>The server wrote %1 rows where %2 were due. A trigger, rule or row policy may have swallowed the write, or the row has just been changed by someone else</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The source lacks %1 of the %2 rows in scope of %3, which is more than the limit of %4%.</source>
        <translation>
            <numerusform>The source lacks %1 of %2 row in scope of %3, which is more than the limit of %4%.</numerusform>
            <numerusform>The source lacks %1 of the %2 rows in scope of %3, which is more than the limit of %4%.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n bytes; %1 holds %2</source>
        <translation>
            <numerusform>has %n byte; %1 holds %2</numerusform>
            <numerusform>has %n bytes; %1 holds %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n characters; %1 holds %2</source>
        <translation>
            <numerusform>has %n character; %1 holds %2</numerusform>
            <numerusform>has %n characters; %1 holds %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n decimals; %1 holds %2</source>
        <translation>
            <numerusform>has %n decimal; %1 holds %2</numerusform>
            <numerusform>has %n decimals; %1 holds %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>has %n digits; %1 holds %2</source>
        <translation>
            <numerusform>has %n digit; %1 holds %2</numerusform>
            <numerusform>has %n digits; %1 holds %2</numerusform>
        </translation>
    </message>
</context>
</TS>
