# Checks that includes point one way. Each part may include itself, base, and what is listed here:
# a whole part, or one header of it.
BEGIN {
    machine = "lang compile heap models os machine toolkit"
    may["base"] = ""
    may["lang"] = ""
    may["heap"] = ""
    may["models"] = "lang/diagnostics.h lang/plain_text.h lang/source.h machine/event.h"
    may["os"] = "machine/event.h"
    may["compile"] = "lang"
    may["machine"] = machine
    may["toolkit"] = machine
    may["explore"] = "lang compile models os machine"
    may["analyse"] = may["explore"] " explore"
    may["render"] = "lang compile models explore analyse machine/event.h machine/inspect.h machine/machine.h"
    may["translate"] = may["analyse"] " analyse"
    may["verify"] = may["translate"] " translate render/json.h"
    may["cli"] = may["translate"] " render translate verify"
}

function refuse(message) {
    printf "%s:%d: %s; see .ci/includes.awk\n", FILENAME, FNR, message
    failed = 1
}

function allows(name) {
    return index(" " part " base " may[part] " ", " " name " ")
}

FNR == 1 {
    part = FILENAME
    sub(/^(\.\/)?(src\/)?/, "", part)
    sub(/\/.*/, "", part)
    if (part != "tests" && !(part in may))
        refuse(part " has no place in the order of includes")
}

/^#include "/ && part in may {
    header = $2
    gsub(/"/, "", header)
    other = header
    sub(/\/.*/, "", other)
    if (!allows(other) && !allows(header))
        refuse(part " may not include " header)
}

END { exit failed }
