# The work of tests/doc-examples. It runs in a scratch folder, and may use the folder above.

{ page[++lines] = $0 }

# Leaves the output in got[1..got_count].
function execute(command,    line) {
    print "(exit " status + 0 ")\n" command >"../command"
    close("../command")
    status = system("sh ../command </dev/null >../output 2>&1")
    got_count = 0
    while ((getline line <"../output") > 0) {
        sub(/\r$/, "", line)
        got[++got_count] = line
    }
    close("../output")
}

# Whether got[from..] reads as the page's lines from `at` up to `end`.
function matches(from, at, end) {
    for (; at < end && page[at] != "..."; at++)
        if (from > got_count || got[from++] "" != page[at] "")
            return 0
    if (at == end)
        return from > got_count
    for (; from <= got_count + 1; from++)
        if (matches(from, at + 1, end))
            return 1
    return 0
}

function next_line_like(pattern, at) {
    while (at <= lines && page[at] !~ pattern)
        at++
    return at
}

function copy(at, end, file) {
    for (; at < end; at++)
        if (file == "") print page[at]; else print page[at] >file
    if (file != "")
        close(file)
}

# Runs the command of line `at`, whose output stands before `end`.
function example(command, at, end,    i) {
    print page[at]
    execute(command)
    if (matches(1, at + 1, end))
        copy(at + 1, end, "")
    else
        for (i = 1; i <= got_count; i++) print got[i]
}

function console(at, end,    stop) {
    for (; at < end; at = stop) {
        stop = next_line_like("^([$] |```$)", at + 1)
        example(substr(page[at], 3), at, stop)
    }
}

function program(at, end,    verb, i) {
    copy(at, end, "../example.aw")
    verb = next_line_like("// expect", at) < end ? "test" : "check"
    execute("awaitlab " verb " ../example.aw")
    if (status == 0)
        return
    for (i = 1; i <= got_count; i++) print "line " at ": " got[i] >"/dev/stderr"
    failed = 1
}

function block(at, end,    info) {
    print page[at]
    split(substr(page[at], 4), info, " ")
    if (info[1] == "console")
        console(at + 1, end)
    else
        copy(at + 1, end, "")
    print page[end]
    if (info[2] ~ /\//)
        system("mkdir -p \"$(dirname '" info[2] "')\"")
    if (info[2] != "")
        copy(at + 1, end, info[2])
    else if (info[1] == "aw" && page[next_line_like("^```", end + 1)] != "```errors")
        program(at + 1, end)
}

END {
    for (at = 1; at <= lines; at = end) {
        end = at + 1
        if (page[at] ~ /^```/) {
            end = next_line_like("^```$", at + 1)
            block(at, end++)
        } else if (page[at] ~ /^<!-- [$] .* -->$/) {
            end = next_line_like("^$", at + 1)
            example(substr(page[at], 8, length(page[at]) - 11), at, end)
        } else {
            print page[at]
        }
    }
    exit failed
}
