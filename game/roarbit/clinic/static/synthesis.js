// Has each word that lacks a model synthesised, one at a time, as soon as the list's page opens.
import { refresh } from "./forms.js";
import { ask } from "./requests.js";

const state = document.getElementById("synthesis");
const words = [...state.querySelectorAll("data")];
const failed = [];

try {
  for (const [at, word] of words.entries()) {
    state.textContent = `Making model ${at + 1} of ${words.length}. Keep this page open.`;
    const { is_good: isGood } = await (await ask(word.value, new FormData())).json();
    if (!isGood) failed.push(word.textContent);
  }
  await refresh();
  state.textContent = failed.length
    ? `The voice could not say these well enough, so please record them: ${failed.join(", ")}.`
    : "Every word has a model now. Listen to each before you send it home.";
} catch (error) {
  state.textContent = error.message;
}
