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

/** The fields that say what a goal asks for. */
const CRITERION = /-(sound|level|support|percent|sessions|contexts-.*)$/;

function isEdited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return field.value !== (field.querySelector("[selected]") ?? field.options[0]).value;
  return field.value !== field.defaultValue;
}

/** A goal that is under way asks whether an edit is a correction or a new goal. */
function askAboutEdits() {
  for (const question of goals.querySelectorAll(".edit")) {
    const fields = [...question.closest(".goal").querySelectorAll("[name]")];
    question.hidden = question.disabled = !fields.some((field) => CRITERION.test(field.name) && isEdited(field));
  }
}

function addGoal(key) {
  goals.insertAdjacentHTML("beforeend", document.getElementById("new-goal").innerHTML.replaceAll("newkey", key));
}

const announce = () => form.dispatchEvent(new Event("change"));

form.addEventListener("input", askAboutEdits);
form.addEventListener("change", () => {
  askAboutEdits();
  preview();
});

form.addEventListener("draft", ({ detail: entries }) => {
  const wanted = entries.filter(([name]) => name === "goal").map(([, key]) => key);
  for (const field of goals.querySelectorAll("[name=goal]")) {
    if (!wanted.includes(field.value)) field.closest(".goal").remove();
  }
  for (const key of wanted) if (!form.elements[`${key}-sound`]) addGoal(key);
  keys = Math.max(keys, ...wanted.map((key) => Number(key.slice(1))));
});

add.onclick = ({ detail }) => {
  if (detail > 1) return;
  addGoal(`g${++keys}`);
  goals.lastElementChild.querySelector("select").focus();
  announce();
};

goals.onclick = ({ target, detail }) => {
  if (!("remove" in target.dataset) || detail > 1) return;
  target.closest(".goal").remove();
  add.focus();
  announce();
};
