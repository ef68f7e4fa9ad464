// A round of blind ratings.
import { ask, play } from "./requests.js";

const RATINGS = { 1: 1, 2: 0.5, 3: 0 };
const MARKS = { n: "not_child", s: "spoiled" };
const part = (id) => document.getElementById(id);
const { root, queue: listed } = part("rating")?.dataset ?? {};
const queue = JSON.parse(listed ?? "[]");
let at = -1;
let saving = false;

function show(place) {
  at = place;
  part("before").hidden = true;
  part("during").hidden = at === queue.length;
  part("after").hidden = at < queue.length;
  if (at === queue.length) return part("after").querySelector("a").focus();
  part("done").value = at;
  part("place").textContent = `${at + 1} of ${queue.length}`;
  part("word").textContent = queue[at].word;
  part("context").textContent = queue[at].context;
  play(`${root}/tries/${queue[at].id}/sound.wav`);
}

async function send(fields, yours) {
  if (saving) return;
  saving = true;
  try {
    const { id, word } = queue[at];
    const its = await (await ask(`${root}/tries/${id}/blind`, new URLSearchParams(fields))).json();
    part("last").textContent = `${word}: you said ${yours}; the scorer said ${its.label.toLowerCase()} (${Math.floor(its.score)}).`;
    show(at + 1);
  } catch (error) {
    part("last").textContent = error.message;
  } finally {
    saving = false;
  }
}

function rate(rating) {
  send({ rating }, rating >= 2 / 3 ? "correct" : rating >= 1 / 3 ? "close" : "not yet");
}

/** Whether the key means anything. */
function press(key) {
  if (key === "backspace" && at > 0) show(at - 1);
  else if (at < 0 || at === queue.length) return false;
  else if (key in RATINGS) rate(RATINGS[key]);
  else if (key in MARKS) send({ action: MARKS[key] }, MARKS[key].replace("_", " the "));
  else if (key === " ") show(at);
  else return false;
  return true;
}

if (queue.length) {
  part("start").onclick = () => show(0);
  for (const button of document.querySelectorAll("[data-key]")) button.onclick = () => press(button.dataset.key);
  part("bullseye").onclick = ({ clientX, clientY }) => {
    const { x, y, width } = part("bullseye").getBoundingClientRect();
    const distance = Math.hypot(clientX - x - width / 2, clientY - y - width / 2) / (width / 2);
    if (distance <= 1) rate(1 - distance);
  };
  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest("dialog"));
    if (isPlain && press(event.key.toLowerCase())) event.preventDefault();
  });
}
