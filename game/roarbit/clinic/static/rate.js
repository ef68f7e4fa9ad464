// A round of blind ratings.
import { ask, play } from "./requests.js";

const RATINGS = { 1: 1, 2: 0.5, 3: 0 };
const MARKS = { n: "not_child", s: "spoiled" };
/** A press that comes sooner after a recording starts was meant for the one before. */
const HEARD_AFTER_MS = 400;
const part = (id) => document.getElementById(id);
const { root, queue: listed } = part("rating")?.dataset ?? {};
const queue = JSON.parse(listed ?? "[]");
let at = -1;
let saving = false;

function say(text, isError = false) {
  part("last").textContent = text;
  part("last").className = isError ? "notice warning" : "hint";
  if (isError) part("last").scrollIntoView({ block: "nearest" });
}

const markReadiness = () => (part("bullseye").ariaBusy = String(!queue[at]?.isHeard));

async function listen(entry) {
  try {
    if (!(await play(`${root}/tries/${entry.id}/sound.wav`))) return;
  } catch (error) {
    entry.hasFailed = true;
    return say(`${error.message} Press Again, or Next to pass it by.`, true);
  }
  if (part("last").matches(".warning")) say("");
  setTimeout(() => {
    entry.isHeard ||= entry === queue[at];
    markReadiness();
  }, HEARD_AFTER_MS);
}

/** `news` is of the try that has just been rated. */
function show(place, news = "") {
  at = place;
  const entry = queue[at];
  say(entry?.said ? `You said ${entry.said}. Next keeps that; a new rating is no longer blind.` : news);
  part("before").hidden = true;
  part("during").hidden = !entry;
  part("after").hidden = Boolean(entry);
  if (!entry) {
    const rated = queue.filter((each) => each.said).length;
    part("total").textContent = rated === queue.length ? "All rated" : `${rated} of ${queue.length} rated`;
    return part("after").querySelector("a").focus();
  }
  part("done").value = at;
  part("place").textContent = `${at + 1} of ${queue.length}`;
  part("word").textContent = entry.word;
  part("context").textContent = entry.context;
  markReadiness();
  listen(entry);
}

async function send(fields) {
  const entry = queue[at];
  if (!entry.isHeard && !(entry.hasFailed && fields.action === "spoiled")) return;
  saving = true;
  try {
    const { yours, its } = await (await ask(`${root}/tries/${entry.id}/blind`, new URLSearchParams(fields))).json();
    entry.said = yours;
    show(at + 1, `${entry.word}: you said ${yours}; the scorer said ${its}.`);
  } catch (error) {
    say(`That rating was not saved. ${error.message}`, true);
  } finally {
    saving = false;
  }
}

function actionOf(key) {
  if (key === "backspace" || key === "arrowleft") return at > 0 && (() => show(at - 1));
  if (!queue[at]) return undefined;
  if (key in RATINGS) return () => send({ rating: RATINGS[key] });
  if (key in MARKS) return () => send({ action: MARKS[key] });
  return { " ": () => listen(queue[at]), arrowright: () => show(at + 1) }[key];
}

/** Whether the key means anything. */
function press(key) {
  const action = actionOf(key);
  if (action && !saving) action();
  return Boolean(action);
}

if (queue.length) {
  part("start").onclick = () => show(0);
  for (const button of document.querySelectorAll("[data-key]")) {
    button.onclick = ({ detail }) => (detail > 1 && button.dataset.key in MARKS) || press(button.dataset.key);
  }
  part("bullseye").onclick = ({ clientX, clientY, detail }) => {
    const { x, y, width } = part("bullseye").getBoundingClientRect();
    const distance = Math.hypot(clientX - x - width / 2, clientY - y - width / 2) / (width / 2);
    if (distance <= 1 && detail < 2 && !saving) send({ rating: 1 - distance });
  };
  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest("dialog"));
    if (isPlain && press(event.key.toLowerCase())) event.preventDefault();
  });
}
