/* Any bytes as a schedule and as a recording. Each is read, and then steers a program. */
#include <string.h>

#include "os/record.h"
#include "tests/fuzz/harness.h"

static const char PROGRAM[] = "async fn echo(stream):\n"
                              "  await stream.write(await stream.read(8))\n"
                              "async fn serve(server):\n"
                              "  await echo(await server.accept())\n"
                              "async fn main():\n"
                              "  a, b = pipe()\n"
                              "  task = spawn echo(b)\n"
                              "  await a.write('ab\\n')\n"
                              "  print(await timeout(1, a.read_line()))\n"
                              "  server = listen(0)\n"
                              "  other = spawn serve(server)\n"
                              "  client = await connect('127.0.0.1', server.port())\n"
                              "  await client.write('c')\n"
                              "  print(await race(client.read(1), stdin.read(1), sleep(1)))\n";

static void replay(const char *profile_name, Chooser *chooser, Os *os) {
    Profile profile = {0};
    if (!profile_find(&profile, profile_name))
        return;
    Subject subject = harness_compile("input.aw", PROGRAM, strlen(PROGRAM));
    harness_require(subject.bytecode, "the program does not compile");
    Outcome outcome = harness_run(&subject, &profile.settings, chooser, os);
    outcome_free(&outcome);
    harness_free(&subject);
    profile_free(&profile);
}

static void read_schedule(const Text *input) {
    Schedule schedule = {0};
    Text profile = {0};
    Text error = {0};
    if (schedule_parse(&schedule, text_string(input), &profile, &error))
        replay(text_string(&profile), &(Chooser){.schedule = &schedule}, NULL);
    else
        harness_require(error.length > 0, "a schedule is refused without a cause");
    schedule_free(&schedule);
    text_free(&profile);
    text_free(&error);
}

/* The input is what follows the header, so that the fuzzer need not guess that. */
static void read_recording(const Text *input) {
    Text whole = {0};
    Text problem = {0};
    if (strncmp(text_string(input), RECORD_MAGIC, strlen(RECORD_MAGIC)) != 0)
        text_add(&whole, RECORD_MAGIC " 1\nprogram 1 \"\"\n");
    text_append(&whole, text_string(input), input->length);
    FILE *file = fmemopen(whole.bytes, whole.length, "r");
    Os *os = os_replayer(file, (RecordLabel){.program = 1, .options = ""}, &problem);
    if (problem.length == 0)
        replay("asyncio", &(Chooser){0}, os);
    os->destroy(os);
    fclose(file);
    text_free(&problem);
    text_free(&whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = {0};
    text_append(&input, (const char *)data, size);
    read_schedule(&input);
    read_recording(&input);
    text_free(&input);
    return 0;
}
