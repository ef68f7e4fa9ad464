// Talking to Roarbit, and playing its sounds.
import { clear } from "./lock.js";

const LOCKED = 423;

/** The response, if it is not a refusal. A refusal is thrown, in words for the user. */
export async function ask(address, body) {
  let response;
  try {
    const headers = { "X-Requested-With": "fetch" };
    response = await fetch(address, { method: body ? "POST" : "GET", body, headers });
  } catch {
    throw new Error("Roarbit did not answer. If it has been closed, start it again; nothing was saved.");
  }
  if (response.ok) return response;
  if (response.status === LOCKED) clear();
  const refusal = await response.json().catch(() => ({}));
  const said = refusal.error ?? "Roarbit refused that. Open the address that it printed at its start.";
  throw new Error(said, { cause: refusal });
}

const player = new Audio();

/** True once it sounds, and false if another sound took its place first. A failure is thrown. */
export async function play(address) {
  player.src = address;
  try {
    await player.play();
    return true;
  } catch (error) {
    if (error.name === "AbortError") return false;
    throw new Error("The recording could not be played. It may be damaged, or Roarbit may have been closed.");
  }
}
