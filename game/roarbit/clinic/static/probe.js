// One item at a time. A recording waits in its item's file field until the probe is saved.
import { Deck } from "./deck.js";
import { tell } from "./forms.js";
import "./keys.js";
import { Microphone } from "./microphone.js";
import { play } from "./requests.js";

const form = document.getElementById("probe");
const deck = new Deck(() => {
  const judged = [...form.querySelectorAll("[type=radio]:checked")];
  const good = judged.filter((each) => each.value === "good").length;
  document.getElementById("total").textContent = `${good} of ${judged.length} correct`;
  document.getElementById("unjudged").hidden = judged.length === deck.cards.length;
});

async function record(card, button) {
  button.ariaBusy = "true";
  let microphone;
  try {
    microphone = await Microphone.open();
    tell(card, "Listening. It stops when the child pauses.");
    const sound = await microphone.take(() => deck.card === card, form.dataset.longest);
    card.querySelector(".told")?.remove();
    if (!sound) return;
    const files = new DataTransfer();
    files.items.add(new File([sound], "take"));
    card.querySelector("[type=file]").files = files.files;
    card.querySelector("[data-listen]").hidden = false;
  } catch (error) {
    tell(card, error.message, { isError: true });
  } finally {
    microphone?.close();
    button.ariaBusy = "false";
  }
}

form.addEventListener("click", (event) => {
  const { target, detail } = event;
  const [card, button] = [target.closest(".item"), target.closest("button")];
  // The second click of a double click would land on the next item.
  if (card && detail > 1) return event.preventDefault();
  if (target.type === "radio" || button?.matches("[data-next]")) deck.show(deck.at + 1);
  else if (button?.matches("[data-record]") && button.ariaBusy !== "true") record(card, button);
  else if (button?.matches("[data-listen]")) play(URL.createObjectURL(card.querySelector("[type=file]").files[0]));
  else if (button?.id === "unjudged") deck.show(deck.cards.findIndex((each) => !each.querySelector("[type=radio]:checked")));
});

addEventListener("beforeunload", (event) => {
  const hasWork = form.querySelector("[type=radio]:checked, [data-listen]:not([hidden])");
  if (hasWork && form.ariaBusy !== "true") event.preventDefault();
});

deck.show(0);
