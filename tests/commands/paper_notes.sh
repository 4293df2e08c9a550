#!/bin/sh
# The links of paper-notes/, and its Swift programs if REAL_RUNTIMES names swift. Its other programs
# are checked by programs.sh, and their recordings by unit/observed.
. "$(dirname "$0")/../lib.sh"

notes=$ROOT/paper-notes

for page in "$notes"/*.md; do
    test_case "the links of ${page##*/}"
    grep -o ']([^)#]*' "$page" | cut -c3- | sort -u >links
    while read -r link; do expect test -e "$notes/$link"; done <links
done

test_case "every program has a recording, and a page that cites it"
for program in "$notes"/programs/*.aw; do
    expect test -s "${program%.aw}.json"
    expect grep -qF "(programs/${program##*/})" "$notes/traits.md" "$notes/differences.md"
done

for source in "$notes"/native/*.swift; do
    test_case "${source##*/}"
    case " ${REAL_RUNTIMES:-} " in
    *" swift "*)
        expect swiftc -o native "$source"
        run ./native
        expect_equal "$(xargs <"$STDOUT")" "$(sed -n 's|^// prints: ||p' "$source")"
        ;;
    *) skip "swift is not in REAL_RUNTIMES" ;;
    esac
done
