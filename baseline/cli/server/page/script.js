"use strict";

const LEGENDS = {
  all: "Every stage. Choose one to see it alone.",
  detect: "Blue: each instrument that was found.",
  pointer: "Magenta: the pointer that was read. Grey: other candidates. Blue: the pivot.",
  ticks: "Amber: the graduation marks, the major ones larger.",
  ocr: "Green: numerals that fit the scale. Red: rejected ones. Blue: units. Grey: other print.",
  value: "Green: the fitted scale. Magenta: the place on it that was read.",
  none: "The photo alone.",
};
const [form, file, question, result, stages, legend, picture, hint] =
  ["form", "file", "question", "result", "stages", "legend", "picture", "hint"].map(id => document.getElementById(id));
let shown = "all", request;

// Strings become text nodes, so nothing from a photo, its name or a question is ever parsed as HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const failed = failure => make("p", {className: "failed"}, `Failed at ${failure.stage}: ${failure.reason}`);
const aside = text => make("p", {className: "aside"}, text);
const short = number => Number(number.toPrecision(6));

function card(reading, summary) {
  const [low, high] = (reading.interval ?? []).map(short);
  return make("section", {},
    make("h2", {}, reading.failure ? "No reading" : summary),
    ...reading.failure ? [failed(reading.failure)] : [],
    make("p", {}, `${reading.design} · confidence ${Math.floor(100 * reading.confidence)}%`),
    ...low < high ? [make("p", {}, `between ${low} and ${high}`)] : [],
    ...reading.notes.map(aside));
}

function showStage(name) {
  shown = name;
  legend.textContent = LEGENDS[name] ?? "";
  for (const layer of picture.querySelectorAll("[name]")) layer.hidden = name !== "all" && name !== layer.name;
}

function show(reply) {
  const cards = reply.readings.map((reading, index) => card(reading, reply.summaries[index]));
  if (!cards.length) {
    cards.push(make("section", {}, make("h2", {}, "No reading"), ...reply.failure ? [failed(reply.failure)] : []));
  }
  const doubt = reply.failure ? " (not trusted)" : "";
  result.replaceChildren(...cards, ...reply.answer ? [aside(`A benchmark gets “${reply.answer}”${doubt}`)] : []);
  picture.replaceChildren(
    make("img", {src: reply.photo, alt: "The photo"}),
    ...Object.entries(reply.layers).map(([name, src]) => make("img", {name, src, alt: `The ${name} stage`})));
  stages.replaceChildren(...["all", ...Object.keys(reply.layers), "none"].map(name => make("label", {},
    make("input", {type: "radio", name: "stage", value: name, checked: name === shown}), name)));
  stages.hidden = legend.hidden = false;
  showStage(shown);
}

async function read() {
  if (!file.files.length) return;
  request?.abort();
  const {signal} = request = new AbortController();
  document.body.classList.add("busy");
  result.replaceChildren(aside("Reading…"));
  try {
    const url = `read?${new URLSearchParams({question: question.value})}`;
    const response = await fetch(url, {method: "POST", body: file.files[0], signal});
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.error.message);
    show(reply);
  } catch (error) {
    if (signal.aborted) return;  // a later photo or question took its place
    const reason = error instanceof TypeError ? "the server did not answer" : error.message;
    result.replaceChildren(make("p", {className: "failed"}, `${file.files[0].name}: ${reason}`));
    picture.replaceChildren(hint);
    stages.hidden = legend.hidden = true;
  }
  document.body.classList.remove("busy");
}

function take(files) {
  if (!files.length) return;
  const first = new DataTransfer();
  first.items.add(files[0]);
  file.files = first.files;
  read();
}

file.onchange = read;
stages.onchange = event => showStage(event.target.value);
form.onsubmit = event => { event.preventDefault(); file.files.length ? read() : file.click(); };
document.onpaste = event => take(event.clipboardData.files);
document.ondragover = event => { event.preventDefault(); document.body.classList.add("dragging"); };
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = event => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  take(event.dataTransfer.files);
};
