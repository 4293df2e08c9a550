console.log(/(?<=a)b/.test("ab"));
