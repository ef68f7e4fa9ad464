// The browser's microphone. A pause ends each saying, so that no key's click gets into it.

const STEP_MS = 40;
const LEAST_SPEECH_MS = 160;
const PATIENCE_MS = 15_000;
const QUIETEST_SPEECH = 0.008;
const OVER_THE_ROOM = 4;

export class Microphone {
  static async open() {
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(() => {
      throw new Error("No microphone was found, or the browser may not use it.");
    });
    return new Microphone(stream);
  }

  constructor(stream) {
    this.stream = stream;
    this.context = new AudioContext();
    this.analyser = this.context.createMediaStreamSource(stream).connect(this.context.createAnalyser());
    this.samples = new Float32Array(this.analyser.fftSize);
  }

  get level() {
    this.analyser.getFloatTimeDomainData(this.samples);
    return Math.hypot(...this.samples) / Math.sqrt(this.samples.length);
  }

  /** One saying, or false once it is no longer wanted. It throws if nothing is said. */
  async take(isWanted, longestS, pauseMs = 900) {
    const recorder = new MediaRecorder(this.stream);
    const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
    recorder.start();
    const began = performance.now();
    let [room, speechMs, spokeAt, isWhole] = [Infinity, 0, began, false];
    try {
      while (isWanted() && !isWhole) {
        await new Promise((resolve) => setTimeout(resolve, STEP_MS));
        const [now, loudness] = [performance.now(), this.level];
        room = Math.min(room, loudness || room);
        if (loudness > Math.max(QUIETEST_SPEECH, OVER_THE_ROOM * room)) [speechMs, spokeAt] = [speechMs + STEP_MS, now];
        if (now - spokeAt > pauseMs && speechMs < LEAST_SPEECH_MS) speechMs = 0; // a click or a bump
        isWhole = speechMs > 0 && (now - spokeAt > pauseMs || speechMs > longestS * 1000);
        if (!speechMs && now - began > PATIENCE_MS) throw new Error("Nothing was heard. Check the microphone.");
      }
    } finally {
      if (recorder.state !== "inactive") recorder.stop();
    }
    return isWhole && (await recorded).data;
  }

  close() {
    for (const track of this.stream.getTracks()) track.stop();
    this.context.close();
  }
}
