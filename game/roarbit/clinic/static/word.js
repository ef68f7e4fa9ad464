// Editing one word: the IPA keys, and a model from the microphone or a file.

const RATE_HZ = 16000;
const { elements } = document.getElementById("word");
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

/** The browser decodes and resamples, so that a phone's m4a serves as well as a WAV. */
async function take(sound) {
  try {
    const decoded = await new OfflineAudioContext(1, 1, RATE_HZ).decodeAudioData(await sound.arrayBuffer());
    if (decoded.duration > 3 * longest) return (state.textContent = `A model is at most ${longest} seconds long.`);
    const channels = Array.from({ length: decoded.numberOfChannels }, (_, at) => decoded.getChannelData(at));
    const energy = (channel) => channel.reduce((sum, sample) => sum + sample * sample, 0);
    const files = new DataTransfer();
    files.items.add(new File([channels.sort((a, b) => energy(b) - energy(a))[0]], "model"));
    elements.model.files = files.files;
    Object.assign(elements.listen, { hidden: false }).dataset.play = URL.createObjectURL(sound);
    state.textContent = "The new model is ready. Listen to it, then save.";
  } catch {
    state.textContent = "That is not a sound that this browser can read.";
  }
}

let recorder;
record.onclick = async () => {
  if (recorder?.state === "recording") return recorder.stop();
  let stream;
  try {
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    stream = await navigator.mediaDevices.getUserMedia({ audio });
  } catch {
    return (state.textContent = "No microphone was found, or the browser may not use it.");
  }
  const current = (recorder = new MediaRecorder(stream));
  current.ondataavailable = ({ data }) => {
    for (const track of stream.getTracks()) track.stop();
    record.textContent = "Record again";
    take(data);
  };
  current.start();
  setTimeout(() => current.stop(), longest * 1000);
  record.textContent = "Stop";
  state.textContent = "Recording. Say it once, clearly, then press Stop.";
};
document.getElementById("sound-file").onchange = ({ target }) => target.files[0] && take(target.files[0]);
