// A die and a coin are choices, and a search tries each result.
console.log(Math.floor(Math.random() * 3) + 1, Math.random() >= 0.25);

// expect: "1 true" | "2 true" | "3 true" | "1 false" | "2 false" | "3 false"
