// Editing one word: the IPA keys, and a model from the microphone or a file.

const form = document.getElementById("word");
const { elements } = form;
const record = document.getElementById("record");
const state = document.getElementById("model-state");
const longest = Number(record.dataset.longest);

for (const button of document.querySelectorAll("[data-sets]")) {
  button.onclick = () => (elements[button.dataset.sets].value = button.textContent);
}
for (const button of document.querySelectorAll("[data-types]")) {
  button.onclick = () => {
    const field = elements.pronunciation;
    field.setRangeText(button.dataset.types, field.selectionStart, field.selectionEnd, "end");
    field.focus();
  };
}

function offer(file) {
  Object.assign(elements.listen, { hidden: false }).dataset.play = URL.createObjectURL(file);
  state.textContent = "The new model is ready. Listen to it, then save.";
}

/** Records until `stopped` settles, and puts the take in the form's file field. */
async function take(stopped) {
  let stream;
  try {
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    stream = await navigator.mediaDevices.getUserMedia({ audio });
  } catch {
    return (state.textContent = "No microphone was found, or the browser may not use it.");
  }
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
  recorder.start();
  record.textContent = "Stop";
  state.textContent = "Recording. Say it once, clearly, then press Stop.";
  await Promise.race([stopped, recorded, new Promise((resolve) => setTimeout(resolve, longest * 1000))]);
  recorder.stop();
  const { data } = await recorded;
  for (const track of stream.getTracks()) track.stop();
  const files = new DataTransfer();
  files.items.add(new File([data], "Your recording", { type: data.type }));
  elements.model.files = files.files;
  record.textContent = "Record again";
  offer(data);
}

let stop; // set while a take is under way
let isSaveWaiting = false;

record.onclick = async ({ detail }) => {
  if (detail > 1) return; // a double click would start and stop at once
  if (stop) return stop();
  await take(new Promise((resolve) => (stop = resolve)));
  stop = undefined;
  if (isSaveWaiting) form.requestSubmit(form.querySelector("button.main"));
  isSaveWaiting = false;
};

// Save ends a take that is under way, and waits for it.
form.addEventListener("submit", (event) => {
  if (!stop) return;
  event.preventDefault();
  isSaveWaiting = true;
  stop();
});

elements.model.onchange = ({ target }) => target.files[0] && offer(target.files[0]);
