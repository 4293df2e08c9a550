# Reads one TAP log a suite, each ending in "exit status N". A suite that crashes, runs nothing or
# stops short of its plan counts as one more failure.

FNR == 1 { cases = failures = 0; plan = -1; detail = "" }

/^ok .* # SKIP/ { cases++; skipped++; next }
/^ok /          { cases++; passed++; next }
/^1\.\.[0-9]+$/ { plan = substr($0, 4) + 0; next }
/^not ok /      { cases++; failures++ }

# The shell goes on after a misspelt assertion, and says only this.
/^[^#].*: (command )?not found$/ { failures++ }

/^exit status [0-9]+$/ {
    if (failures == 0 && ($3 != 0 || cases == 0 || plan != cases)) {
        failures = 1
        detail = detail "    ended with status " $3 " after " cases " cases\n"
    }
    suite = FILENAME
    sub(/\.log$/, "", suite)
    printf "%s %s (%d)\n%s", failures ? "FAIL" : "pass", suite, cases, failures ? detail : ""
    failed += failures
    next
}

NF > 0 { detail = detail "    " $0 "\n" }

END {
    printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
    exit failed > 0
}
