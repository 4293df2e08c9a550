#!/bin/sh
# No command overwrites a file that it reads, or one in a folder that is not its own.
. "$(dirname "$0")/../lib.sh"

# Makes the inputs afresh, in the folder `in`.
make_inputs() {
    rm -rf in && mkdir -p in/class
    printf 'async fn main(): print("A")\n// expect: A\n' >in/w.aw
    cp in/w.aw in/class/a.aw
    cp in/w.aw in/class/z.aw
    echo 'base = js' >in/p.ini
    echo 'v1:js' >in/schedule
    echo 'expect: A' >in/expected
    "$AWAITLAB" run in/w.aw -p js --real-time --record in/run.rec >/dev/null </dev/null
    ln -s w.aw in/soft.aw
    ln in/w.aw in/hard.aw
    rm -rf before && cp -R in before
}

# spares MESSAGE ARGUMENT...: run in `in`, the command is refused, and no file there has changed.
spares() {
    message=$1
    shift
    make_inputs
    run sh -c "cd in && \"\$AWAITLAB\" $*"
    expect_status 2
    expect_stdout ""
    expect_stderr "awaitlab: $message"
    expect diff -r before in
}

# reads OUTPUT INPUT ARGUMENT...
reads() {
    output=$1 input=$2
    shift 2
    spares "will not overwrite $output: this command reads it as $input" "$@"
}

readers='run FILE -p js
diff FILE
why FILE js trio
explore FILE -p js
trace FILE
verify FILE -p js
test FILE
space FILE
identify FILE --output A
check FILE'

test_case "-o spares the program, by any name"
while read -r line; do
    for name in w.aw ../in/./w.aw soft.aw hard.aw; do
        reads "$name" w.aw "$(echo "$line" | sed 's/FILE/w.aw/') -o $name"
    done
    reads w.aw soft.aw "$(echo "$line" | sed 's/FILE/soft.aw/') -o w.aw"
    reads w.aw "standard input" "$(echo "$line" | sed 's/FILE/-/') -o w.aw <w.aw"
done <<END
$readers
END

test_case "-o spares every other input"
for line in "diff w.aw -p js,p.ini" "run w.aw -p p.ini" "why w.aw js p.ini" "profiles p.ini" \
    "distinguish trio p.ini" "space w.aw -p p.ini" "check w.aw -p p.ini"; do
    reads p.ini p.ini "$line -o p.ini"
done
for command in run trace; do
    reads schedule schedule "$command w.aw -p js --schedule @schedule -o schedule"
    reads run.rec run.rec "$command w.aw -p js --replay run.rec -o run.rec"
done
reads expected expected "test w.aw --expect expected -o expected"
reads class/z.aw class/z.aw "test class -o class/z.aw"
reads expected "standard input" "run w.aw -p js --real-time -o expected <expected"

test_case "--record spares the inputs, and the file of -o"
reads run.rec "standard input" "run w.aw -p js --real-time --record run.rec <run.rec"
reads hard.aw w.aw "run w.aw -p js --real-time --record hard.aw"
for name in run.rec new.rec; do
    spares "cannot write both $name and ./$name: they are one file" \
        "run w.aw -p js --real-time --record ./$name -o $name"
done

test_case "an input is spared where a command would choose its name"
mkdir chosen
cp in/w.aw chosen/main.py
cp in/p.ini chosen/1.aw
cp -R chosen chosen-before
run "$AWAITLAB" emit chosen/main.py --language aw -p asyncio -o chosen
expect_status 2
expect_stderr_has "will not overwrite chosen/main.py: this command reads it as chosen/main.py"
run "$AWAITLAB" distinguish chosen/1.aw trio smol -o chosen
expect_status 2
expect_stderr_has "will not overwrite chosen/1.aw: this command reads it as chosen/1.aw"
expect diff -r chosen-before chosen

test_case "a file that is named and not read is replaced, and a device is never a clash"
make_inputs
run "$AWAITLAB" run in/w.aw -p js -o in/class/a.aw
expect_status 0
expect_equal "$(cat in/class/a.aw)" A
run "$AWAITLAB" run in/w.aw -p js --real-time --record /dev/null -o /dev/null </dev/null
expect_status 0

test_case "-o /dev/stdout adds to a log that the shell has opened"
echo earlier >log
"$AWAITLAB" profiles js -o /dev/stdout >>log
expect_equal "$(cat log)" "$(echo earlier && "$AWAITLAB" profiles js)"

test_case "a failure with no output keeps the file, but a run that prints nothing empties it"
echo old >result
run "$AWAITLAB" run absent.aw -p js -o result
run "$AWAITLAB" distinguish rust tokio -o result
expect_status 1
expect_equal "$(cat result)" old
echo 'fn main(): throw "boom"' >boom.aw
run "$AWAITLAB" run boom.aw -p js -o result
expect_status 1
expect cmp result /dev/null

test_case "a file that cannot be written is reported before the work"
run "$AWAITLAB" run boom.aw -p js -o absent/result
expect_status 2
expect_stderr "awaitlab: cannot write absent/result: No such file or directory"

test_case "emit writes nothing if one of its names is someone's own file"
while read -r profile name; do
    rm -rf own && mkdir own && echo mine >"own/$name"
    run "$AWAITLAB" emit in/w.aw -p "$profile" -o own
    expect_status 2
    expect_stderr_has "will not overwrite own/$name, which awaitlab did not write"
    expect_equal "$(ls -A own) $(cat "own/$name")" "$name mine"
done <<'END'
tokio Cargo.toml
smol main.rs
trio main.py
js main.cjs
csharp program.csproj
swift Program.swift
END

test_case "emit replaces its own files, until they are edited"
"$AWAITLAB" emit in/w.aw -p tokio -o project 2>/dev/null
run "$AWAITLAB" emit boom.aw -p smol -o project
expect_status 0
expect_has project/Cargo.toml smol
expect_has project/main.rs boom
echo '// my note' >>project/main.rs
cp -R project edited
run "$AWAITLAB" emit in/w.aw -p tokio -o project
expect_status 2
expect diff -r edited project

test_case "emit adopts a file that it would write the same"
mkdir adopted
"$AWAITLAB" emit in/w.aw -p trio >adopted/main.py
expect "$AWAITLAB" emit in/w.aw -p trio -o adopted
expect "$AWAITLAB" emit boom.aw -p trio -o adopted
expect_has adopted/main.py boom

test_case "distinguish replaces its own programs, and no others"
expect "$AWAITLAB" distinguish js trio smol --max-lines 6 --max-sketches 500 -o found
expect "$AWAITLAB" distinguish js trio tokio --max-lines 6 --max-sketches 500 -o found
expect_has found/1.aw "expect tokio"
echo mine >found/1.aw
run "$AWAITLAB" distinguish js trio tokio --max-lines 6 --max-sketches 500 -o found
expect_status 2
expect_equal "$(cat found/1.aw)" mine

mkdir fake
cat >fake/node <<'END'
#!/bin/sh
[ "$1" != --print ] || exec echo Node 26
printf 'B 0 0 \nP 0 5 wrong\nO 0 0 \n'
END
chmod +x fake/node
fuzz() {
    run env PATH="$PWD/fake:$PATH" "$AWAITLAB" fuzz --programs 1 --size 2 --shrink 0 "$@"
}

test_case "fuzz saves a mismatch beside one that has been edited"
fuzz -p js -o campaign
fuzz -p js -o campaign --runs 3
expect_equal "$(echo campaign/*.aw)" campaign/js-1.aw
echo mine >campaign/js-1.aw
fuzz -p js -o campaign
expect_status 1
expect_stderr_has "saved in campaign/js-1.2.aw"
expect_has campaign/js-1.2.aw MISMATCH
expect_equal "$(cat campaign/js-1.aw)" mine

test_case "fuzz does not add its journal to an input"
mkdir linked && ln -s ../in/p.ini linked/js.1-of-1.jsonl
fuzz -p in/p.ini -o linked
expect_status 2
expect_equal "$(cat in/p.ini)" "base = js"
