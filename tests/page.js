// Usage: node tests/page.js PAGE <COMMANDS
//
// Opens a page in headless Chromium, obeys a command on each line, and prints the answers and
// anything that the page logs, throws or fetches:
//
//     key KEY           presses it; a capital letter is pressed with Shift
//     click SELECTOR    clicks the middle of an element
//     text SELECTOR     prints the text of each element that matches
//     open FRAGMENT     loads the page afresh at that fragment
//     print EXPRESSION  prints its value
//     shot FILE         saves a screenshot
"use strict";

const { spawn } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const { pathToFileURL } = require("url");

const address = pathToFileURL(process.argv[2]).href;
const profile = fs.mkdtempSync(path.join(os.tmpdir(), "awaitlab-page-"));
const browser = spawn(process.env.CHROMIUM || "chromium", [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
  "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
  "--window-size=1440,900", `--user-data-dir=${profile}`,
  ...process.getuid() === 0 ? ["--no-sandbox"] : [],
], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"], timeout: 240000, killSignal: "SIGKILL" });

const awaited = new Map(); // by the number of a request, or the name of an event
const answerTo = (key) => new Promise((resolve) => awaited.set(key, resolve));
let requests = 0;
let sessionId;
let unread = "";

function receive({ id, method, params, result, error }) {
  if (error || /^(Runtime.(consoleAPICalled|exceptionThrown)|Log.entryAdded)$/.test(method)) {
    console.log(`console: ${JSON.stringify(error || params)}`);
  }
  if (method === "Network.requestWillBeSent" && params.request.url !== address) console.log(`fetch: ${params.request.url}`);
  if (awaited.has(id || method)) awaited.get(id || method)(result);
}

browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
  const messages = (unread + chunk).split("\0");
  unread = messages.pop();
  messages.map((message) => JSON.parse(message)).forEach(receive);
});
browser.on("close", () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));

function send(method, params = {}) {
  browser.stdio[3].write(`${JSON.stringify({ id: ++requests, method, params, sessionId })}\0`);
  return answerTo(requests);
}

async function evaluate(expression) {
  const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, returnByValue: true });
  return exceptionDetails ? `threw: ${result.description}` : result.value;
}

async function load(url) {
  await Promise.all([answerTo("Page.loadEventFired"), send("Page.navigate", { url })]);
}

const commands = {
  async key(key) {
    const SHIFT = 8;
    await send("Input.dispatchKeyEvent", { type: "keyDown", key, modifiers: /^[A-Z]$/.test(key) ? SHIFT : 0 });
    await send("Input.dispatchKeyEvent", { type: "keyUp", key });
  },
  async click(selector) {
    const box = await evaluate(`document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`);
    const mouse = { x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1 };
    await send("Input.dispatchMouseEvent", { type: "mousePressed", ...mouse });
    await send("Input.dispatchMouseEvent", { type: "mouseReleased", ...mouse });
  },
  text: (selector) => commands.print(`[...document.querySelectorAll(${JSON.stringify(selector)})].map((e) => e.textContent).join(" | ")`),
  async open(fragment) {
    await load("about:blank");
    await load(address + fragment);
  },
  print: async (expression) => console.log(String(await evaluate(expression))),
  shot: async (file) => fs.writeFileSync(file, (await send("Page.captureScreenshot")).data, "base64"),
};

async function main() {
  process.exitCode = 1; // until the last command is done
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Runtime", "Log", "Network"]) await send(`${domain}.enable`);
  await load(address);
  for (const line of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    const [name, ...operand] = line.split(" ");
    await commands[name](operand.join(" "));
  }
  process.exitCode = 0;
}

main().finally(() => {
  sessionId = undefined;
  send("Browser.close");
});
