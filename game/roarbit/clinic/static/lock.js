// Clears this page as soon as the pages are locked: by the button in any tab, by the idle limit, or by Quit.

const EVERY_MS = 3000;
const address = document.body.dataset.lock;
const tabs = new BroadcastChannel("lock");
/** When the pages lock unless they are used. It lets a page clear itself even if Roarbit has stopped. */
let openUntil = Infinity;

function wipe(...text) {
  document.title = "Roarbit";
  document.body.replaceChildren(...text);
}

/** Nothing stays in view while the PIN page loads, or if it never does. */
export function clear() {
  if (!address || !document.querySelector("main")) return;
  wipe();
  tabs.postMessage("look");
  location.reload();
}

async function look() {
  try {
    const { open_for_s: left } = await (await fetch(address)).json();
    if (left !== undefined) openUntil = left === null ? Infinity : Date.now() + 1000 * left;
  } catch {
    // Roarbit has been closed, so the time that it last gave stands.
  }
  if (Date.now() >= openUntil) clear();
}

if (address) {
  look();
  setInterval(look, EVERY_MS);
  document.addEventListener("visibilitychange", look);
  tabs.onmessage = ({ data }) => (data === "quit" && openUntil < Infinity ? wipe("The clinic's pages are closed.") : look());
  document.getElementById("quit").addEventListener("submit", () => tabs.postMessage("quit"));
} else {
  tabs.postMessage("look");
}
