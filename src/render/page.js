// Shows what the machine computed, and computes nothing of a program's meaning itself.
// The data is written by page.c. A step is [shared step, shared state, seconds], and steps count
// from 1: step 0 is before the first. A picture's `data-steps` lists RUN:STEP pairs.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const sourceLines = data.source.replace(/\n$/, "").split("\n");
const groupCount = 1 + Math.max(...data.runs.map((run) => run.group));
const MOST_PRINTED = 8;
const MOST_STATES = 8;
const MOST_STEPS_BACK = 200;
const MOST_SOURCE_LINES = 400;

// All that the URL holds. `picks` has the run that each profile shows.
let place;

const byId = (id) => document.getElementById(id);
const focused = () => data.runs[place.run];
const stepOf = (run, number) => number > 0 ? data.shared[run.steps[number - 1][0]] : null;
const stateOf = (run, number) => number > 0 ? data.shared[run.steps[number - 1][1]] : null;
const clamp = (number, most) => Math.max(0, Math.min(most, Math.trunc(number) || 0));

// element("span.tag", "text", child): strings become text, never markup.
function element(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const made = document.createElement(name);
  made.className = classes.join(" ");
  made.append(...children.flat(Infinity).filter((child) => child));
  return made;
}

const section = (title, ...children) => element("section", element("h2", title), children);
const faint = (text) => element("p.faint", text);

// The URL.

function readPlace() {
  const query = new URLSearchParams(location.hash.slice(1));
  const run = clamp(Number(query.get("run")), data.runs.length - 1);
  const picks = Array.from({ length: groupCount }, (_, group) => group);
  for (const pick of [...(query.get("picks") || "").split("-").map(Number), run]) {
    if (data.runs[pick]) picks[data.runs[pick].group] = pick;
  }
  place = {
    run,
    picks,
    step: clamp(Number(query.get("step")), data.runs[run].steps.length),
    view: views.has(query.get("view")) ? query.get("view") : "machine",
    hidden: query.get("output") === "hidden",
  };
}

function writePlace() {
  const query = new URLSearchParams({ run: place.run, step: place.step });
  const picks = place.picks.filter((pick) => pick >= groupCount);
  if (picks.length > 0) query.set("picks", picks.join("-"));
  if (place.view !== "machine") query.set("view", place.view);
  if (place.hidden) query.set("output", "hidden");
  history.replaceState(null, "", `#${query}`);
}

// Moving.

function go(changes) {
  Object.assign(place, changes);
  place.picks[focused().group] = place.run;
  place.step = clamp(place.step, focused().steps.length);
  show();
  writePlace();
}

// The step that another run has got to, beside the one in focus.
function stepIn(run) {
  return run === place.run ? place.step : focused().against[run].steps[place.step] || 0;
}

function focusOn(run) {
  go({ run, step: stepIn(run) });
}

function focusOnNext(offset) {
  focusOn(place.picks[(focused().group + offset + groupCount) % groupCount]);
}

// The nearest step, forwards or backwards, at which some run begins to differ from this one.
function findDifference(direction) {
  let nearest;
  for (const pick of place.picks) {
    for (const step of focused().against[pick].differences) {
      const isAhead = (step - place.step) * direction > 0;
      if (isAhead && (nearest === undefined || (nearest - step) * direction > 0)) nearest = step;
    }
  }
  return nearest;
}

function jump(direction) {
  const step = findDifference(direction);
  if (step !== undefined) go({ step });
}

function toggleTheme() {
  const root = document.documentElement.dataset;
  root.theme = root.theme === "dark" ? "light" : "dark";
}

// The step, the source and the runs.

function describeDecision(decision) {
  const others = decision.otherwise.map((other) => {
    const value = other.setting === decision.setting ? other.value : `${other.setting} = ${other.value}`;
    return `Under ${value}, ${other.sentence}. `;
  });
  return [
    element("p", element("b", `${decision.setting} = ${decision.value}: `), `${decision.sentence}.`),
    element("p.faint", others),
  ];
}

function showNarration() {
  const run = focused();
  const step = stepOf(run, place.step);
  const box = byId("narration");
  box.className = step && step.inserted ? "inserted" : "";
  if (!step) {
    box.replaceChildren(element("h2", run.title), faint("Press → to take the first step."));
    return;
  }
  const differing = place.picks.filter((pick) => run.against[pick].differences.includes(place.step));
  const phrase = step.rule === "Print" && place.hidden ? "print …" : step.phrase;
  box.replaceChildren(element("div",
    element("h2",
      `${step.rule} · ${step.who}: ${phrase} `,
      element("small", `${run.label}, time ${run.steps[place.step - 1][2]} s`),
      step.inserted && element("span.tag.inserted", "» inserted by the runtime"),
      differing.length > 0 && element("span.tag", `≠ ${differing.map((pick) => data.runs[pick].label).join(", ")}`)),
    step.decision ? describeDecision(step.decision) : step.column > 0 && element("code", sourceLines[step.line - 1].trim()),
    step.rule === "Warning" && element("p", step.text)));
}

function lineOf(run, number) {
  while (number > 0 && !stepOf(run, number).line) number--;
  return number > 0 ? stepOf(run, number).line : 0;
}

const isComment = (text) => /^\s*(\/\/|#|$)/.test(text);

// Comments after the last statement hold the expected outcomes, and would give the answer away.
const lastCodeLine = sourceLines.map(isComment).lastIndexOf(false) + 1;

function keepInView(box, target) {
  const outer = box.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
  if (inner.left < outer.left || inner.right > outer.right) box.scrollLeft += inner.left - outer.left - outer.width / 3;
}

function showSource() {
  const lines = place.picks.map((pick) => lineOf(data.runs[pick], stepIn(pick)));
  const current = lines[focused().group];
  const first = 1 + clamp(current - MOST_SOURCE_LINES / 2, lastCodeLine - MOST_SOURCE_LINES);
  const rows = sourceLines.slice(first - 1, Math.min(lastCodeLine, first - 1 + MOST_SOURCE_LINES)).map((text, index) => {
    const number = first + index;
    const cursors = place.picks.filter((_, group) => lines[group] === number).map((pick) =>
      element(pick === place.run ? "span.tag.strong" : "span.tag", `${pick === place.run ? "◀ " : ""}${data.runs[pick].label}`));
    return element(`div.line${number === current ? ".current" : isComment(text) ? ".comment" : ""}`,
      element("span.number", String(number)), element("code", text), cursors.length > 0 && element("span.cursors", cursors));
  });
  byId("source").replaceChildren(...rows);
  if (rows[current - first]) keepInView(byId("source"), rows[current - first]);
}

// The lines so far stand out, and those still to come are faint.
function describeOutput(run, number) {
  if (place.hidden) return [element("span.faint", "What will it print?")];
  const linesOf = (steps) => steps.map(([step]) => data.shared[step]).filter((step) => step.rule === "Print");
  const printed = linesOf(run.steps.slice(0, number));
  const coming = linesOf(run.steps.slice(number));
  const ending = run.cut ? "goes on" : `ends: ${run.ending}`;
  return [
    printed.length > MOST_PRINTED && element("small", `${printed.length - MOST_PRINTED} earlier … `),
    printed.slice(-MOST_PRINTED).map((step) => element("code.printed", step.text)),
    coming.slice(0, MOST_PRINTED).map((step) => element("code.coming", step.text)),
    coming.length > MOST_PRINTED && element("small", `… ${coming.length - MOST_PRINTED} later `),
    (run.ending !== "ok" || number === run.steps.length) && element("small", ending),
  ];
}

function outcomeChooser(pick) {
  const others = [...data.runs.keys()].filter((run) => data.runs[run].group === data.runs[pick].group);
  if (others.length === 1 || place.hidden) return null;
  const chooser = element("select", others.map((run) => new Option(data.runs[run].outcome, run, false, run === pick)));
  chooser.setAttribute("aria-label", `Outcome of ${data.runs[pick].label}`);
  chooser.addEventListener("change", () => go({ run: Number(chooser.value), step: 0 }));
  return element("label.faint", "outcome ", chooser);
}

function showRuns() {
  byId("runs").replaceChildren(...place.picks.map((pick) => {
    const run = data.runs[pick];
    const button = element("button", run.label);
    button.setAttribute("aria-pressed", pick === place.run);
    button.addEventListener("click", () => focusOn(pick));
    return element("div.run", button, element("div.output", describeOutput(run, stepIn(pick))), outcomeChooser(pick));
  }), faint(data.runs[focused().group].note));
}

// The views. Each returns an element.

const tasksOf = (state) => state ? state.tasks.map((task) => data.shared[task]) : [];

function describeVariables(variables) {
  return variables.map(([name, value]) => element("code.variable", `${name} = ${value}`));
}

function describeTask(task, tasks) {
  return element(`div.task.${task.status}`,
    element("h3", task.label,
      element(task.status === "running" ? "span.tag.strong" : "span.tag", task.status),
      task.inline && element("span.tag", "inside its owner"),
      task.cancelled && element("span.tag.inserted", "cancelled"),
      task.waits && element("small", ` for ${task.waits}`)),
    task.frames.map((frame) => element("p", frame.name, element("small", ` line ${frame.line}`), describeVariables(frame.variables))),
    task.more && faint("… and the frames that called these"),
    tasks.filter((other) => other.owner === task.id).map((child) => describeTask(child, tasks)));
}

function describeSlots(list, describe) {
  const { slots, more } = data.shared[list];
  return [slots.length === 0 && faint("empty"), slots.map(describe), more && faint("… and more")];
}

function viewMachine() {
  const state = stateOf(focused(), place.step);
  if (!state) return faint("The run has not begun.");
  const tasks = tasksOf(state);
  const globals = data.shared[state.globals];
  return element("div.panels",
    element("div",
      section("Tasks and their frames",
        tasks.filter((task) => task.owner === null).map((task) => describeTask(task, tasks)),
        tasks.length === 0 && faint("none left"),
        state.more && faint("… and more")),
      globals.length > 0 && section("Globals", describeVariables(globals))),
    element("div",
      section("Ready queue", describeSlots(state.queue, ([name], index) => element("p", `${index + 1}. ${name || "a callback"}`))),
      section("Timers", describeSlots(state.timers, ([name, deadline]) => element("p", `at ${deadline} s: ${name || "a callback"}`))),
      section("Workers", describeSlots(state.workers, ([name], index) => element(name ? "p" : "p.faint", `${index}: ${name || "idle"}`)))));
}

function countPolls() {
  const polls = new Map();
  for (let number = 1; number <= place.step; number++) {
    const step = stepOf(focused(), number);
    if (step.rule === "Schedule") polls.set(step.actor.id, (polls.get(step.actor.id) || 0) + 1);
  }
  return polls;
}

const nameOfState = (state) => ({ start: "Unstarted", running: "Running", end: "Ending" })[state] || `Await ${state + 1}`;

// The states that a call has lately been in, oldest first.
function pastStates({ task, frame, depth }) {
  const states = [];
  for (let number = place.step; number > Math.max(0, place.step - MOST_STEPS_BACK); number--) {
    const then = tasksOf(stateOf(focused(), number)).find((other) => other.id === task.id);
    const old = then && then.frames[depth + then.frames.length - task.frames.length];
    if (!old || old.function !== frame.function) break;
    if (old.state !== states[0]) states.unshift(old.state);
  }
  const names = states.slice(-MOST_STATES).map(nameOfState);
  return (states.length > MOST_STATES ? ["…", ...names] : names).join(" → ");
}

function describeCall(call, polls) {
  const { task, frame, depth } = call;
  const count = polls.get(task.id) || 0;
  let status = "queued for its next poll";
  if (task.status === "running") status = "being polled";
  if (task.status === "waiting") {
    status = `pending${depth > 0 ? ` on ${task.frames[depth - 1].name}` : ""}; the waker is with ${task.waits}`;
  }
  return element("div", element("b", task.label), `, polled ${count === 1 ? "once" : `${count} times`}: ${status}`,
    describeVariables(frame.variables), element("div.faint", pastStates(call)));
}

// `holders` are the variables that have a coroutine of this function which has not started.
function describeFunction(routine, calls, holders, polls) {
  const states = [
    ["start", "holds its arguments"],
    ...routine.awaits.map(([line, column], index) =>
      [index, element("code", [...sourceLines[line - 1]].slice(column - 1, column + 31).join(""))]),
    ["running", "inside a poll"],
    ["end", "leaves its scope"],
  ];
  return element("div.function",
    element("h3", element("code", `async fn ${routine.name}`), element("small", ` line ${routine.line}`)),
    element("div.states", states.map(([state, detail]) => {
      const count = calls.filter(({ frame }) => frame.state === state).length + (state === "start" ? holders.length : 0);
      return element(count > 0 ? "div.state.occupied" : "div.state",
        element("b", `${count > 0 ? "● " : ""}${nameOfState(state)}${count > 1 ? ` ×${count}` : ""}`), element("div.faint", detail));
    })),
    holders.map(([name]) => element("p", "A coroutine in ", element("code", name), ", never polled: it runs only when awaited or spawned.")),
    calls.map((call) => describeCall(call, polls)),
    calls.length + holders.length === 0 && faint("No call of it is under way."));
}

function viewFunctions() {
  const state = stateOf(focused(), place.step);
  const calls = tasksOf(state).flatMap((task) => task.frames.map((frame, depth) => ({ task, frame, depth })));
  const variables = [...state ? data.shared[state.globals] : [], ...calls.flatMap(({ frame }) => frame.variables)];
  const polls = countPolls();
  return element("div", data.functions.map((routine) =>
    describeFunction(routine, calls.filter(({ frame }) => frame.function === routine.index),
      variables.filter(([, , unstarted]) => unstarted === routine.index), polls)));
}

const targetsOf = (link) => link.dataset.steps.split(" ").map((pair) => pair.split(":").map(Number));
const pictures = new Map();

function makePicture(kind, svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const width = Number(drawing.getAttribute("width"));
  drawing.style.width = `clamp(${0.8 * width}px, 100%, ${1.5 * width}px)`;
  const picture = element(`div.picture.${kind}`, element("p.beyond"), drawing);
  picture.addEventListener("click", (event) => {
    const link = event.target.closest("[data-steps]");
    if (!link) return;
    const targets = targetsOf(link);
    const [run, step] = targets.find(([own]) => own === place.run) || targets[0];
    go({ run, step });
  });
  return picture;
}

// Marks the last part of the picture that the run has reached.
function viewPicture(kind, svg) {
  if (place.hidden) return faint("This picture shows the output. Reveal the output to see it.");
  if (!pictures.has(svg)) pictures.set(svg, makePicture(kind, svg));
  let reached = { step: 0 };
  for (const link of pictures.get(svg).querySelectorAll("[data-steps]")) {
    link.classList.remove("here");
    for (const [run, step] of targetsOf(link)) {
      if (run === place.run && step <= place.step && step >= reached.step) reached = { link, step };
    }
  }
  const isBeyond = kind === "lanes" && reached.step < place.step;
  if (reached.link && !isBeyond) reached.link.classList.add("here");
  pictures.get(svg).firstChild.textContent = isBeyond ? `The swimlanes end at step ${reached.step}.` : "";
  return pictures.get(svg);
}

function viewForks() {
  if (data.figure) return viewPicture("forks", data.figure);
  return faint(groupCount > 1 ? "The fork figure needs Graphviz when the page is made." : "The fork figure needs several profiles.");
}

const views = new Map([
  ["machine", viewMachine],
  ["functions", viewFunctions],
  ["lanes", () => viewPicture("lanes", focused().timeline)],
  ["forks", viewForks],
]);

function showControls() {
  const count = focused().steps.length;
  byId("slider").max = count;
  byId("slider").value = place.step;
  byId("position").value = `${place.step} of ${count}`;
  byId("back").disabled = place.step === 0;
  byId("forward").disabled = place.step === count;
  byId("difference").disabled = findDifference(1) === undefined;
  byId("hide").firstChild.textContent = place.hidden ? "Reveal output " : "Hide output ";
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.dataset.view === place.view);

  const cut = place.picks.map((pick) => data.runs[pick]).filter((run) => run.cut);
  byId("notice").hidden = cut.length === 0;
  byId("notice").textContent = cut.length === 0 ? "" :
    `Only the first ${cut[0].steps.length.toLocaleString("en")} steps are here. The rest is left out for ${cut.map((run) => run.label).join(", ")}.`;
}

function show() {
  document.querySelector("main").className = place.view === "forks" && data.figure && !place.hidden ? "wide" : "";
  showControls();
  showNarration();
  showRuns();
  showSource();
  const view = views.get(place.view)();
  if (view !== byId("view").firstChild) byId("view").replaceChildren(view);
  if (view.querySelector(".here")) keepInView(byId("view"), view.querySelector(".here"));
}

const keys = new Map([
  ["arrowright", () => go({ step: place.step + 1 })],
  ["arrowleft", () => go({ step: place.step - 1 })],
  ["pagedown", () => go({ step: place.step + 1 })], // a presenter's remote sends these two
  ["pageup", () => go({ step: place.step - 1 })],
  ["home", () => go({ step: 0 })],
  ["end", () => go({ step: focused().steps.length })],
  ["arrowdown", () => focusOnNext(1)],
  ["arrowup", () => focusOnNext(-1)],
  ["d", (event) => jump(event.shiftKey ? -1 : 1)],
  ["o", () => go({ hidden: !place.hidden })],
  ["t", toggleTheme],
  ["m", () => go({ view: "machine" })],
  ["a", () => go({ view: "functions" })],
  ["s", () => go({ view: "lanes" })],
  ["f", () => go({ view: "forks" })],
]);

function onKey(event) {
  const action = keys.get(event.key.toLowerCase());
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  action(event);
}

function start() {
  const buttons = { back: "arrowleft", forward: "arrowright", difference: "d", hide: "o", theme: "t" };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys.get(key));
  for (const button of byId("views").children) button.addEventListener("click", () => go({ view: button.dataset.view }));
  byId("slider").addEventListener("input", (event) => go({ step: Number(event.target.value) }));
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", () => {
    readPlace();
    show();
  });

  document.title = byId("file").textContent = data.file.split("/").pop();
  byId("changes").textContent = data.runs.slice(0, groupCount).map((run) => run.key).filter((key) => key).join("; ");
  byId("changes").hidden = byId("changes").textContent === "";
  document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  readPlace();
  show();
}

start();
