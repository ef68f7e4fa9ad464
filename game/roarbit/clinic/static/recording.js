// Records a list's words one after another. A pause ends each, so that no key's click gets into a model.
import { ask } from "./requests.js";

const STEP_MS = 40;
const LEAST_SPEECH_MS = 160;
const PAUSE_MS = 900;
const PATIENCE_MS = 15_000;
const QUIETEST_SPEECH = 0.008;
const OVER_THE_ROOM = 4;

const [booth, showing, state, start, skip, takes] = ["booth", "showing", "state", "start", "skip", "takes"].map((id) =>
  document.getElementById(id),
);
let waiting = [...takes.rows];
let isOn = false;
let isMicrophoneOpen = false;

function show(message) {
  const [row] = waiting;
  showing.replaceChildren(row?.querySelector("template").content.cloneNode(true) ?? "");
  for (const each of takes.rows) each.ariaCurrent = each === row;
  start.textContent = isOn ? "Pause" : "Start";
  start.hidden = skip.hidden = !row;
  if (!row) state.textContent = "That is all of them. Listen to each, and record it again if you like.";
  else if (message) state.textContent = message;
}

function stop(message) {
  isOn = false;
  show(message);
}

/** What was said for this row, or nothing if she moved on or kept silent. */
async function take(row, stream, level) {
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
  recorder.start();
  show("Listening. Say it now.");
  const began = performance.now();
  let [room, speechMs, spokeAt, isWhole] = [Infinity, 0, began, false];
  while (isOn && waiting[0] === row && !isWhole) {
    await new Promise((resolve) => setTimeout(resolve, STEP_MS));
    const [now, loudness] = [performance.now(), level()];
    room = Math.min(room, loudness || room);
    if (loudness > Math.max(QUIETEST_SPEECH, OVER_THE_ROOM * room)) [speechMs, spokeAt] = [speechMs + STEP_MS, now];
    if (now - spokeAt > PAUSE_MS && speechMs < LEAST_SPEECH_MS) speechMs = 0; // a click or a bump
    isWhole = speechMs > 0 && (now - spokeAt > PAUSE_MS || speechMs > booth.dataset.longest * 1000);
    if (!speechMs && now - began > PATIENCE_MS) stop("Nothing was heard. Check the microphone, and press Start.");
  }
  if (recorder.state !== "inactive") recorder.stop();
  return isWhole && (await recorded).data;
}

async function save(row, sound) {
  state.textContent = "Saving.";
  const body = new FormData();
  body.append("model", sound, "take");
  const { is_good: isGood } = await (await ask(row.dataset.address, body)).json();
  row.querySelector(".outcome").textContent = isGood ? "Saved" : "Saved, but the scorer doubts it. Listen.";
  row.querySelector("[data-play]").dataset.play = `${row.dataset.address}?${Date.now()}`;
  row.querySelector("td > span").hidden = false;
  waiting = waiting.filter((each) => each !== row);
}

async function recordAll() {
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(() => {
    throw new Error("No microphone was found, or the browser may not use it.");
  });
  const context = new AudioContext();
  const analyser = context.createMediaStreamSource(stream).connect(context.createAnalyser());
  const samples = new Float32Array(analyser.fftSize);
  const level = () => (analyser.getFloatTimeDomainData(samples), Math.hypot(...samples) / Math.sqrt(samples.length));
  try {
    while (isOn && waiting.length) {
      const [row] = waiting;
      const sound = await take(row, stream, level);
      if (sound) await save(row, sound);
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
    context.close();
  }
}

async function begin() {
  isOn = true;
  show("Opening the microphone.");
  if (isMicrophoneOpen) return;
  isMicrophoneOpen = true;
  await recordAll().then(stop, (error) => stop(error.message));
  isMicrophoneOpen = false;
}

start.onclick = ({ detail }) => detail > 1 || (isOn ? stop("Paused.") : begin());

skip.onclick = ({ detail }) => {
  if (detail > 1) return;
  waiting.shift().querySelector("td > span").hidden = false;
  show();
};

takes.onclick = ({ target }) => {
  const row = target.closest("tr");
  if ("play" in target.dataset && isOn) stop("Paused, so that the playback is not recorded.");
  if (!("again" in target.dataset)) return;
  waiting = [row, ...waiting.filter((each) => each !== row)];
  begin();
};

show();
