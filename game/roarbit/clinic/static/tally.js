// Each mark is saved before it shows, and the marks go in the order that they were made.
import { tell } from "./forms.js";
import "./keys.js";
import { ask } from "./requests.js";

const [session, undo] = ["session", "undo"].map((id) => document.getElementById(id));
const rows = [...document.querySelectorAll(".tally")];
const made = [];
let queue = Promise.resolve();

const fieldsOf = (row) => new URLSearchParams([...new FormData(row), ...new FormData(session)]);

async function send(row, fields, tap) {
  const body = new URLSearchParams([...fields, ["tap", tap]]);
  const { good, trials } = await (await ask(row.action, body)).json();
  row.querySelector(".told")?.remove();
  if (["level", "support", "source"].some((name) => fields.get(name) !== fieldsOf(row).get(name))) return;
  const percent = trials ? ` · ${Math.round((100 * good) / trials)}%` : "";
  row.querySelector("output").value = `${good} of ${trials}${percent}`;
}

function inTurn(work) {
  queue = queue.then(work).then(() => (undo.disabled = !made.length));
}

const refusal = (row) => (error) => tell(row, `That was not counted. ${error.message}`, { isError: true });
const look = (row) => inTurn(() => send(row, fieldsOf(row), "look").catch(refusal(row)));

for (const row of rows) {
  row.onclick = ({ target }) => {
    const [tap, fields] = [target.closest("[data-tap]")?.dataset.tap, fieldsOf(row)];
    if (tap) inTurn(() => send(row, fields, tap).then(() => made.push([row, fields, tap]), refusal(row)));
  };
  row.onchange = () => look(row);
  look(row);
}

session.onchange = () => rows.forEach(look);
session.onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
};
undo.onclick = () =>
  inTurn(() => {
    const [row, fields, tap] = made.at(-1) ?? [];
    return row && send(row, fields, `undo ${tap}`).then(() => made.pop(), refusal(row));
  });
