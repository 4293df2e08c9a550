#include "translate/target.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

extern const EmbeddedFile target_files[];

static const Toolchain PYTHON = {
    .tool = "python3",
    .how_to_get = "install Python 3.13 or later, and `pip install trio` for Trio",
    .source_path = "main.py",
    .run = {"python3", "main.py"},
    .extension = ".py",
    .runs_per_process = 8, /* it forks for each, which is far cheaper than starting again */
};

static const Toolchain NODE = {
    .tool = "node",
    .how_to_get = "install Node.js 18 or later",
    .source_path = "main.cjs",
    .run = {"node", "main.cjs"},
    .extension = ".js",
    .runs_per_process = 1,
};

static const Toolchain DOTNET = {
    .tool = "dotnet",
    .how_to_get = "install the .NET SDK, 8 or later",
    .source_path = "Program.cs",
    .project_path = "program.csproj",
    .build = {"dotnet", "build", "--disable-build-servers", "-v:q", "-o", "out"},
    .run = {"dotnet", "out/program.dll"},
    .extension = ".cs",
    .runs_per_process = 1,
};

static const Toolchain SWIFT = {
    .tool = "swiftc",
    .how_to_get = "install Swift 6 or later",
    .source_path = "Program.swift",
    .build = {"swiftc", "-parse-as-library", "-suppress-warnings", "Program.swift", "-o",
              "program"},
    .run = {"./program"},
    .extension = ".swift",
    .runs_per_process = 1,
};

static const Toolchain CARGO = {
    .tool = "cargo",
    .how_to_get = "install Rust 1.80 or later, with rustup or your system's packages",
    .source_path = "main.rs",
    .project_path = "Cargo.toml",
    .build = {"cargo", "build", "--quiet", "--target-dir", "target"},
    .run = {"target/debug/program"},
    .extension = ".rs",
    .runs_per_process = 1,
};

#define PYTHON_VERSION .version = {"python3", "--version"}
#define NODE_VERSION .version = {"node", "--print", "'Node ' + process.versions.node"}
#define CSHARP \
    .project_file = "csharp.csproj", .version = {"dotnet", "--version"}, \
    .version_prefix = ".NET SDK "
#define TOKIO .project_file = "tokio.toml", .version = {"rustc", "--version"}, .library = "tokio"

static const Target TARGETS[] = {
    {"asyncio", &PYTHON, {"python", "asyncio"}, PYTHON_VERSION},
    {"trio",
     &PYTHON,
     {"python", "trio"},
     .version = {"python3", "-c",
                 "import platform, trio;"
                 "print(f'Trio {trio.__version__}, Python {platform.python_version()}')"}},
    {"js", &NODE, {"braces", "js"}, NODE_VERSION},
    {"csharp", &DOTNET, {"braces", "csharp"}, CSHARP},
    {"swift", &SWIFT, {"braces", "swift"}, .version = {"swiftc", "--version"}},
    {"tokio", &CARGO, {"braces", "rust", "tokio"}, TOKIO},
    {"smol",
     &CARGO,
     {"braces", "rust", "smol"},
     "smol.toml",
     {"rustc", "--version"},
     .library = "smol"},
    {"asyncio-eager", &PYTHON, {"python", "asyncio", "asyncio-eager"}, PYTHON_VERSION},
    {"asyncio-taskgroup", &PYTHON, {"python", "asyncio", "asyncio-taskgroup"}, PYTHON_VERSION},
    {"csharp-ui", &DOTNET, {"braces", "csharp", "csharp-ui"}, CSHARP},
    {"node", &NODE, {"braces", "js", "node"}, NODE_VERSION},
    {"tokio-current-thread", &CARGO, {"braces", "rust", "tokio", "tokio-current-thread"}, TOKIO},
};

size_t target_count(void) {
    return COUNT_OF(TARGETS);
}

const Target *target_at(size_t index) {
    return &TARGETS[index];
}

const Target *target_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            return &TARGETS[i];
    return NULL;
}

const EmbeddedFile *target_file(const char *format, ...) {
    Text name = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&name, format, arguments);
    va_end(arguments);
    const EmbeddedFile *file = embedded_find(target_files, name.bytes);
    text_free(&name);
    return file;
}
