console.log("a".replace(/a/, "b"));
