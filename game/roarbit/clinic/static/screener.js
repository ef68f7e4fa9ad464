// One picture at a time. The judge's guess fills in the choices, and each word is saved as she confirms it.
import { Deck } from "./deck.js";
import { tell } from "./forms.js";
import "./keys.js";
import { Microphone } from "./microphone.js";
import { ask } from "./requests.js";

const LONGEST_S = 3;
const PAUSE_MS = 500;
const listens = document.getElementById("listens");
let microphone;
let turn = 0;

function choose(slot, said) {
  const own = [...slot.querySelectorAll("[type=radio]")];
  const radio = own.find((each) => each.value === said) ?? Object.assign(own.at(-1), { value: said });
  radio.checked = true;
}

/** A choice that she has made herself is never replaced. */
async function listen(card) {
  const mine = ++turn;
  if (!card || !microphone || "settled" in card.dataset) return;
  const isWanted = () => mine === turn && !("settled" in card.dataset);
  const state = card.querySelector(".state");
  try {
    state.textContent = "Listening…";
    const sound = await microphone.take(isWanted, LONGEST_S, PAUSE_MS);
    const body = new FormData(card);
    if (sound) body.append("sound", sound, "take");
    const { said } = sound ? await (await ask(listens.dataset.address, body)).json() : {};
    if (!isWanted()) return void (state.textContent = "");
    card.querySelectorAll(".slot").forEach((slot, at) => said && choose(slot, said[at]));
    state.textContent = said ? "This is the judge's guess. Trust your own ears." : "No word was heard.";
  } catch (error) {
    state.textContent = error.message;
  }
}

const deck = new Deck(listen);

for (const card of deck.cards) {
  card.onchange = ({ target }) => {
    card.dataset.settled = "";
    if (target.matches("select")) choose(target.closest(".slot"), target.value);
  };
  card.querySelector("[data-again]").onclick = () => {
    delete card.dataset.settled;
    listen(card);
  };
  card.onsubmit = async (event) => {
    event.preventDefault();
    if (card.ariaBusy === "true") return;
    card.ariaBusy = "true";
    card.dataset.settled = "";
    try {
      await ask(location.href, new FormData(card, event.submitter));
      card.querySelector(".told")?.remove();
      deck.show(deck.cards.indexOf(card) + 1);
    } catch (error) {
      tell(card, error.message, { isError: true });
    }
    card.ariaBusy = "false";
  };
}

listens.onchange = async () => {
  microphone?.close();
  microphone = undefined;
  try {
    if (listens.checked) microphone = await Microphone.open();
  } catch (error) {
    listens.checked = false;
    tell(listens.closest("div"), error.message, { isError: true });
  }
  for (const button of document.querySelectorAll("[data-again]")) button.hidden = !microphone;
  listen(deck.card);
};

deck.show(deck.cards.findLastIndex((card) => "settled" in card.dataset) + 1);
