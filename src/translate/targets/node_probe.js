// Support code for Node.

/* global began:writable, record, show */

//: override serve
function serve(programs) {
    let ending = ["D"];
    const fail = (error) => {
        ending = ["E", show(error)];
        process.exit(0);
    };
    process.on("unhandledRejection", fail).on("uncaughtException", fail);
    process.on("exit", () => record(...ending));
    began = performance.now();
    record("B");
    programs[process.argv[3]]().then(() => (ending = ["O"]));
}
