// Adds and removes goals, and shows what the plan would ask each time that the form changes.
import { ask } from "./requests.js";

const [asked, goals, add] = ["asked", "goals", "add-goal"].map((id) => document.getElementById(id));
const form = asked.closest("form");
let latest = 0;
let keys = goals.children.length;

async function preview() {
  const mine = ++latest;
  add.disabled = goals.children.length >= goals.dataset.most;
  try {
    const html = await (await ask(asked.dataset.from, new FormData(form))).text();
    if (mine === latest) asked.innerHTML = html;
  } catch (error) {
    const problem = Object.assign(document.createElement("p"), { className: "hint", textContent: error.message });
    if (mine === latest) asked.replaceChildren(problem);
  }
}

form.addEventListener("change", preview);

add.onclick = ({ detail }) => {
  if (detail > 1) return;
  goals.insertAdjacentHTML("beforeend", document.getElementById("new-goal").innerHTML.replaceAll("newkey", `g${++keys}`));
  goals.lastElementChild.querySelector("select").focus();
  preview();
};

goals.onclick = ({ target, detail }) => {
  if (!("remove" in target.dataset) || detail > 1) return;
  target.closest(".goal").remove();
  add.focus();
  preview();
};
