# Fills in the man page. `program` is asked for its help, so the two cannot differ.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/`/, "\\(ga", text)
    return "\\&" text
}

function print_option(row,    gap) {
    gap = index(row, "  ")
    print ".TP\n.B " roff(substr(row, 1, gap - 1))
    print_text(substr(row, gap))
}

function print_text(text) {
    sub(/^ +/, "", text)
    print roff(text)
}

function print_command(name,    help, line) {
    help = program " " name " --help"
    while ((help | getline line) > 0) {
        if (sub(/^Usage: /, "", line))
            print ".SS " roff(line)
        else if (line ~ /^  -/)
            print_option(substr(line, 3))
        else if (line != "" && line != "Options:")
            print_text(line)
    }
    close(help)
}

function print_commands(    help, line, words, is_listing, count) {
    help = program " --help"
    while ((help | getline line) > 0) {
        if (line == "Commands:" || line == "") {
            is_listing = line != ""
        } else if (is_listing && line ~ /^  [a-z]/) {
            split(line, words)
            print_command(words[1])
            count++
        }
    }
    close(help)
    if (count == 0)
        exit 1
}

$0 == "@COMMANDS@" { print_commands(); next }
{ sub(/@VERSION@/, version); print }
