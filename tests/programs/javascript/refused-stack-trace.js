console.log(new Error("with a stack"));
