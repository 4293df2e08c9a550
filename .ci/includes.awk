# Checks that includes point one way: a folder may include only those that come before it here.
BEGIN {
    count = split("base lang models heap os compile state scheduler tasks toolkit interpreter " \
                  "machine inspect explore compare expect designs generate lint render " \
                  "translate results library verify cli tests", folders)
    for (i = 1; i <= count; i++)
        rank[folders[i]] = i
}

function refuse(message) {
    printf "%s:%d: %s; see .ci/includes.awk\n", FILENAME, FNR, message
    failed = 1
}

FNR == 1 {
    folder = FILENAME
    sub(/^(\.\/)?(src\/)?/, "", folder)
    sub(/\/.*/, "", folder)
    if (!(folder in rank))
        refuse(folder " has no place in the order of includes")
}

/^#include "/ {
    header = $2
    gsub(/"/, "", header)
    other = header
    sub(/\/.*/, "", other)
    if (!(other in rank) || rank[other] > rank[folder])
        refuse(folder " may not include " header)
    if (other == "scheduler" && folder != other && header !~ /\/(scheduler|timing)\.h$/)
        refuse("the scheduler's interface is scheduler/scheduler.h")
}

END { exit failed }
