# Turns the Markdown of docs/ into the body of a manual page: headings, lists, tables and code.
function plain(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}
function styled(text) {
    text = plain(text)
    gsub(/\]\([^)]*\)/, "]", text)
    while (match(text, /`[^`]*`/))
        text = substr(text, 1, RSTART - 1) "\\fB" substr(text, RSTART + 1, RLENGTH - 2) "\\fP" substr(text, RSTART + RLENGTH)
    gsub(/\*\*/, "", text)
    return text
}
/^```/ { code = !code; print code ? ".PP\n.nf" : ".fi"; next }
code { print plain($0); next }
/^!\[/ || /^\|[-| ]*$/ { next }
/^\|/ {
    if (!rows++) next
    count = split($0, cells, / *\| */)
    print ".TP\n" styled(cells[2])
    for (i = 3; i < count; i++) if (cells[i] != "") print (i > 3 ? ".br\n" : "") styled(cells[i])
    next
}
{ rows = 0 }
/^# / { print ".SH DESCRIPTION"; next }
/^#/ { sub(/^#* /, ""); print ".SS " plain($0); next }
/^- / { print ".IP \\(bu 2\n" styled(substr($0, 3)); next }
/^$/ { print ".PP"; next }
{ sub(/^ */, ""); print styled($0) }
