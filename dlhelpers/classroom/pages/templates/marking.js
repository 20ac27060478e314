// The marking page. A group is the answers that are identical, and they share one mark.
// Each change goes to the browser's storage at once, under a key of its own, so that neither a
// closed window nor a second tab loses any.
"use strict";

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const { questions, groups, header, file, storeKey, noComment } = JSON.parse($("data").textContent);
const typesetAnswers = all("template");

const COMMENT_KEYS = "ABDEGHIJKLNOQTUWXYZ"; // the letters that no command has
const NO_MARK = { points: null, ticks: [], comments: [], note: "" };

// Storage

const remembered = new Map();
let storageWorks = true;

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    storageWorks = false;
    return null;
  }
}

function load(key) {
  if (!remembered.has(key)) {
    remembered.set(key, withStorage((storage) => JSON.parse(storage.getItem(storeKey + key))));
  }
  return remembered.get(key);
}

function store(key, value) {
  remembered.set(key, value);
  withStorage((storage) => storage.setItem(storeKey + key, JSON.stringify(value)));
}

// Marks

const markOf = (group) => load(group.key) ?? { ...NO_MARK, points: group.points, note: group.comment };
const isMarked = (group) => markOf(group).points !== null;
const isDone = (group) => isMarked(group) && Boolean(load(group.key) || load(`seen ${group.key}`));
const rounded = (points) => Math.round(points * 1e4) / 1e4;
const toggled = (list, item) => (list.includes(item) ? list.filter((x) => x !== item) : [...list, item]);

let place = groups.findIndex((group) => !isDone(group)); // -1 is the closing screen
let lastMarked = null;
let asTyped = false;

const current = () => groups[place];
const question = () => questions[current().question];
const bankKey = () => `comments ${question().name}`;

function change(changes) {
  store(current().key, { ...markOf(current()), ...changes });
  complain("");
  show();
}

function givePoints(points) {
  const isFull = points === question().maximum;
  change({ points, ticks: isFull ? question().rubric.map((_, line) => line) : [] });
}

function tick(line) {
  const { rubric, maximum } = question();
  const ticks = toggled(markOf(current()).ticks, line).filter((each) => each < rubric.length);
  const earned = ticks.reduce((sum, each) => sum + rubric[each], 0);
  change({ ticks, points: Math.min(rounded(earned), maximum) });
}

function pressDigit(digit) {
  const { rubric, maximum } = question();
  if (digit === 0 || (!rubric.length && digit <= maximum)) givePoints(digit);
  else if (digit <= rubric.length) tick(digit - 1);
}

function typePoints() {
  const text = $("points").value.trim().replace(",", ".");
  const isValid = /^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= question().maximum;
  givePoints(isValid ? Number(text) : null);
  if (text && text !== "." && !isValid) complain(`Give a number from 0 to ${question().maximum}.`);
}

function repeatLast() {
  if (lastMarked?.question === current().question) change(markOf(lastMarked));
  else complain("No answer to this question was marked just before.");
}

// Reusable comments

function bank() {
  const used = groups.filter((g) => g.question === current().question).flatMap((g) => markOf(g).comments);
  return [...new Set([...(load(bankKey()) ?? []), ...used])];
}

function toggleComment(text) {
  if (text !== undefined) change({ comments: toggled(markOf(current()).comments, text) });
}

function keepNote() {
  const { note, comments } = markOf(current());
  if (!note.trim()) return;
  store(bankKey(), [...new Set([...bank(), note.trim()])]);
  change({ note: "", comments: [...new Set([...comments, note.trim()])] });
}

function editComment(old) {
  const text = prompt("Change it in every answer that has it. Empty the box to remove it.", old);
  if (text === null) return;
  const edited = (list) => [...new Set(list.map((c) => (c === old ? text.trim() : c)))].filter(Boolean);
  store(bankKey(), edited(bank()));
  for (const group of groups.filter((g) => g.question === current().question)) {
    const mark = markOf(group);
    if (mark.comments.includes(old)) store(group.key, { ...mark, comments: edited(mark.comments) });
  }
  show();
}

// Moving

function goTo(index) {
  if (current() && isMarked(current())) lastMarked = current();
  document.activeElement.blur();
  place = index;
  complain("");
  showAnswer();
  show();
  scrollTo(0, 0);
}

function step(by) {
  if (place < 0) goTo(by > 0 && groups.length ? 0 : groups.length - 1);
  else if (groups[place + by]) goTo(place + by);
}

// A mark that came with the page stands once Enter has been pressed on it.
function goToUnmarked() {
  if (isMarked(current()) && !isDone(current())) store(`seen ${current().key}`, true);
  const later = groups.findIndex((group, index) => index > place && !isDone(group));
  const next = later >= 0 ? later : groups.findIndex((group) => !isDone(group));
  if (next === place) complain("This is the last one, and it has no points yet.");
  else goTo(next);
}

// The file

const asText = (cell) => cell.replace(/(^|[;\t])(?=\s*[=+@-])/g, "$1'"); // never a formula
const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;

function filledIn(group) {
  if (!load(group.key)) return { points: "", comment: "" }; // what the course has is left alone
  const { points, comments, note } = markOf(group);
  const comment = [...comments, note.trim()].filter(Boolean).join("\n");
  return { points: points ?? "", comment: asText(comment) || (group.comment ? noComment : "") };
}

const allMarks = () => JSON.stringify(groups.map(filledIn));
const isSaved = () => load(`saved ${file}`) === allMarks();

function save() {
  const rows = groups.flatMap((group) => group.rows.map((row) => ({ ...row, ...filledIn(group) })));
  const lines = [header, ...rows.map((row) => header.map((name) => quoted(row[name])))];
  const text = `\ufeff${lines.map((cells) => `${cells.join(",")}\r\n`).join("")}`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: file }).click();
  store(`saved ${file}`, allMarks());
  show();
}

// Drawing

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function complain(text) {
  $("problem").textContent = text;
  $("problem").hidden = !text;
}

function showAnswer() {
  if (!current()) return;
  const shared = current().rows.length > 1 ? ` · the same from ${current().rows.length} students` : "";
  const label = questions.length > 1 ? `${question().label} · ` : "";
  $("place").textContent = `${label}${place + 1} of ${groups.length}${shared}`;
  $("answer").replaceChildren(typesetAnswers[place].content.cloneNode(true));
  $("typed").textContent = current().text;
  $("maximum").textContent = question().maximum;
  for (const selector of [".question", ".rubric"]) {
    all(selector).forEach((part, index) => (part.hidden = index !== current().question));
  }
}

function showMark() {
  const mark = markOf(current());
  if (document.activeElement !== $("points")) $("points").value = mark.points ?? "";
  if ($("note").value !== mark.note) $("note").value = mark.note;
  all(".rubric:not([hidden]) button").forEach((button, line) => {
    button.setAttribute("aria-pressed", mark.ticks.includes(line));
  });
  $("bank").replaceChildren(...bank().map((text, index) => commentRow(text, index, mark)));
  $("view").setAttribute("aria-pressed", asTyped);
  $("answer").hidden = asTyped;
  $("typed").hidden = !asTyped;
}

function commentRow(text, index, mark) {
  const choice = element("button", { className: "choice", onclick: () => toggleComment(text) });
  choice.append(element("kbd", {}, COMMENT_KEYS[index] ?? ""), element("span", {}, text));
  choice.setAttribute("aria-pressed", mark.comments.includes(text));
  const edit = element("button", { className: "plain", onclick: () => editComment(text) }, "Edit");
  return element("div", {}, choice, edit);
}

function show() {
  const count = (some) => some.reduce((sum, group) => sum + group.rows.length, 0);
  $("progress").textContent = `${count(groups.filter(isDone))} of ${count(groups)} answers marked`;
  groups.forEach((group, index) => {
    $("strip").children[index].className = `${isDone(group) ? "marked" : ""} ${index === place ? "here" : ""}`;
  });
  const kept = storageWorks && groups.some((group) => load(group.key));
  $("kept").textContent = isSaved() ? "Downloaded, with no change since" : kept ? "Kept in this browser" : "";
  $("no-storage").hidden = storageWorks;
  $("work").hidden = !current();
  $("end").hidden = Boolean(current());
  if (current()) showMark();
}

// Keys and buttons

const ANYWHERE = { S: save, ARROWLEFT: () => step(-1), ARROWRIGHT: () => step(1) };
const ON_AN_ANSWER = {
  ENTER: goToUnmarked,
  BACKSPACE: () => change({ points: null, ticks: [], comments: [] }), // never what was typed
  F: () => givePoints(question().maximum),
  R: repeatLast,
  C: () => $("note").focus(),
  P: () => $("points").select(),
  M: () => all(".question:not([hidden]) .model").forEach((model) => (model.open = !model.open)),
  V: () => {
    asTyped = !asTyped;
    show();
  },
};

function actionInBox(event) {
  const leave = () => event.target.blur();
  if (event.key === "Escape") return leave;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return null;
  if (event.target === $("points")) return () => isMarked(current()) && goToUnmarked();
  return () => {
    leave();
    keepNote();
  };
}

function actionFor(event) {
  const key = event.key.toUpperCase();
  if (event.target.matches("input, textarea")) return actionInBox(event);
  if (key === "ENTER" && event.target.matches("button, summary")) return null;
  if (event.repeat && !key.startsWith("ARROW")) return null;
  if (key in ANYWHERE || !current()) return ANYWHERE[key];
  const digit = /^\d$/.test(key) ? key : event.code.match(/^Digit(\d)$/)?.[1]; // AZERTY has & for 1
  if (digit) return () => pressDigit(Number(digit));
  if (key.length === 1 && COMMENT_KEYS.includes(key)) return () => toggleComment(bank()[COMMENT_KEYS.indexOf(key)]);
  return ON_AN_ANSWER[key];
}

addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

// What was clicked must not take the focus, or Enter would click it again.
addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, summary")) return;
  event.preventDefault();
  document.activeElement.blur();
});

addEventListener("storage", () => {
  remembered.clear();
  show();
});

addEventListener("beforeunload", (event) => {
  if (!storageWorks && groups.some((group) => load(group.key)) && !isSaved()) event.preventDefault();
});

$("save").onclick = save;
$("none").onclick = () => givePoints(0);
$("full").onclick = ON_AN_ANSWER.F;
$("view").onclick = ON_AN_ANSWER.V;
$("back").onclick = ANYWHERE.ARROWLEFT;
$("repeat").onclick = repeatLast;
$("clear").onclick = ON_AN_ANSWER.BACKSPACE;
$("next").onclick = goToUnmarked;
$("points").oninput = typePoints;
$("points").onblur = () => ($("points").value = markOf(current()).points ?? "");
$("note").oninput = () => change({ note: $("note").value });
for (const rubric of all(".rubric")) {
  all("button", rubric).forEach((button, line) => (button.onclick = () => tick(line)));
}
$("strip").append(...groups.map((_, index) => element("span", { onclick: () => goTo(index) })));
$("strip").classList.toggle("crowded", groups.length > 200);
showAnswer();
show();
