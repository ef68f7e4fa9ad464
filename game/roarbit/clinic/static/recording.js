// Records a list's words one after another.
import { Microphone } from "./microphone.js";
import { ask } from "./requests.js";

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
  const microphone = await Microphone.open();
  try {
    while (isOn && waiting.length) {
      const [row] = waiting;
      show("Listening. Say it now.");
      const sound = await microphone.take(() => isOn && waiting[0] === row, booth.dataset.longest);
      if (sound) await save(row, sound);
    }
  } finally {
    microphone.close();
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
