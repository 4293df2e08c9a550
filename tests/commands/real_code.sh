#!/bin/sh
# How the commands take Python and JavaScript files. readers.sh tests what such programs print.
. "$(dirname "$0")/../lib.sh"

if lacks_readers; then
    test_case "a build without the readers says so"
    echo 'print(1)' >one.py
    run "$AWAITLAB" run one.py
    expect_status 2
    expect_stderr_has "one.py: error: this build cannot read Python"
    exit 0
fi

cat >app.py <<'END'
import asyncio

async def greet(name):
    print("hello", name)

async def main():
    greeting = greet("world")
    print("made")
    await greeting

asyncio.run(main())
END
cat >app.js <<'END'
setTimeout(() => console.log("timer"));
Promise.resolve().then(() => console.log("job"));
console.log("script");
END
printf 'import trio\nasync def main(): print("hi")\ntrio.run(main)\n' >nursery.py
echo 'console.log(await Promise.resolve(1));' >module.mjs

test_case "a file runs under its own runtime's profile"
for pair in app.py:asyncio nursery.py:trio app.js:node module.mjs:node; do
    for command in run explore; do
        run "$AWAITLAB" $command "${pair%:*}" --json
        expect_status 0
        expect_stdout_has "\"profile\": \"${pair#*:}\""
    done
done

test_case "another profile gives the program its own meaning, at the user's line"
run "$AWAITLAB" run app.py -p js
expect_stdout "$(printf 'hello world\nmade')"
run "$AWAITLAB" why app.py asyncio js
expect_stdout_has "eagerness"
expect_stdout_has 'greeting = greet("world")'

test_case "diff explains against the file's own runtime"
run "$AWAITLAB" diff app.py
expect_stdout_has "AGAINST asyncio"
run "$AWAITLAB" diff app.js --json
expect_stdout_has '"node": {'

test_case "--language names the language of standard input, and overrides a file's name"
run sh -c '"$AWAITLAB" run - --language py <app.py'
expect_stdout "$(printf 'made\nhello world')"
cp app.js app.txt
run "$AWAITLAB" run app.txt --language js
expect_stdout "$(printf 'script\njob\ntimer')"
run "$AWAITLAB" run app.txt --language ruby
expect_status 2
expect_stderr_has "ruby"

test_case "a file as an editor on Windows saves it gives the same result"
for file in app.py app.js; do
    (printf '\357\273\277' && sed 's/$/\r/' $file) >saved-$file
    run "$AWAITLAB" run saved-$file
    expect_stdout "$("$AWAITLAB" run $file)"
done

test_case "a syntax error has its file, line and column"
printf 'x = 1\nprint(x +* 2)\n' >bad.py
printf 'let x = 1;\nconsole.log(x +* 2);\n' >bad.js
for file in bad.py bad.js; do
    run "$AWAITLAB" run $file
    expect_status 2
    expect_stdout ""
    expect grep -q "^$file:2:[0-9]*: error: " "$STDERR"
done

test_case "a program can reach no file or process, and is refused before it prints"
printf 'print("start")\nopen("made", "w")\n' >file.py
printf 'print("start")\nimport subprocess; subprocess.run(["touch", "made"])\n' >process.py
printf 'console.log("start");\nrequire("fs").writeFileSync("made", "");\n' >file.js
for pair in file.py:open process.py:subprocess file.js:fs; do
    run "$AWAITLAB" run "${pair%:*}"
    expect_status 2
    expect_stdout ""
    expect_stderr_has "${pair%:*}:2:"
    expect_stderr_has "${pair#*:}"
done
expect test ! -e made

test_case "a value that the machine cannot hold ends the run, and no handler hides that"
printf 'print("start")\ntry:\n    print(2 ** 70)\nexcept BaseException:\n    print("caught")\n' >big.py
run "$AWAITLAB" run big.py --json
expect_status 3
expect_stdout_has '"output": ["start"], "ending": "unsupported"'
expect_stdout_has '"line": 3'

test_case "a search that reaches such a value is not called complete"
for command in explore diff; do
    run "$AWAITLAB" $command big.py --json
    expect_status 3
    expect_stdout_has '"complete": false'
    expect_stdout_has '"subset"'
done

test_case "nesting past the limit is refused"
awk 'BEGIN { for (i = 0; i < 5000; i++) { l = l "["; r = r "]" } print "x = " l r }' >deep.py
cp deep.py deep.js
for file in deep.py deep.js; do
    run "$AWAITLAB" run $file
    expect_status 2
    expect_stderr_has "$file:1:"
done

test_case "a search that samples random numbers says so, and one that tries them all does not"
printf 'import random\nprint(random.random() * 10)\n' >float.py
run "$AWAITLAB" explore float.py --json
expect_status 3
expect_stdout_has '"complete": false'
expect_stdout_has '"samples"'
printf 'import random\nprint(random.randint(1, 6))\n' >die.py
run "$AWAITLAB" explore die.py
expect_status 0
expect_stdout_has "6 outcomes under asyncio."

test_case "a trace has the user's names, and none of the library's helpers"
run "$AWAITLAB" trace app.py
expect_stdout_has "main"
expect_stdout_lacks "py_"
expect_stdout_lacks "__"

test_case "step and check leave out the library's own variables and spellings"
run sh -c 'printf "break 4\nc\nv\n" | "$AWAITLAB" step app.py'
expect_stdout_has 'name = "world"'
expect_stdout_lacks "   = "
printf 'import asyncio\nasync def main():\n    asyncio.sleep(1)\nasyncio.run(main())\n' >slip.py
run "$AWAITLAB" check slip.py
expect_stderr_has "the coroutine asyncio.sleep is never awaited"

test_case "a figure has no word of awaitlab's own language"
run "$AWAITLAB" trace app.py -p asyncio,js --format dot
expect_stdout_has "greeting"
expect_stdout_lacks "block_on"

test_case "emit refuses a file that is real code already"
run "$AWAITLAB" emit app.py -p tokio
expect_status 2
expect_stderr_has "awaitlab diff app.py"

test_case "verify runs the file itself, and notices a wrong profile"
if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    run "$AWAITLAB" verify app.py --runs 2
    expect_status 0
    expect_stdout_has 'predicted  made "hello world"'
    run "$AWAITLAB" verify app.py --runs 2 --set eagerness=eager --against asyncio
    expect_status 1
    expect_stdout_has "MISMATCH"
    printf 'raise ExceptionGroup("all", [ValueError("boom")])\n' >group.py
    run "$AWAITLAB" verify group.py app.js --runs 1
    expect_stdout_has "[error: ValueError: boom]"
    expect_stdout_lacks "no translation"
else
    skip "python3 is missing or too old"
fi
