// The policy editor and its builder.
import { all, on, one } from "./console.js";
import { highlight, mark } from "./highlight.js";

const form = one("#proposal");
const rules = one("#rules");
const layer = one(".editor .rules");
const builder = one("#builder");

// Highlighting and lint

const repaint = () => highlight(layer, rules.value);
rules.addEventListener("input", repaint);
repaint();
one("#lint-result").addEventListener("htmx:afterSwap", (event) => mark(layer, event.currentTarget));

on("click", "[data-jumps]", (button) => {
  const { line, column } = button.parentElement.dataset;
  const start = rules.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
  rules.focus();
  rules.setSelectionRange(start + (column - 1), start + (column - 1));
  layer.children[line - 1]?.scrollIntoView({ block: "nearest" });
});

// A starting point fills a field that is empty or that another one filled, and never what was typed.
function suggest(field, text) {
  if (field.value === "" || field.value === field.dataset.suggested) field.value = field.dataset.suggested = text;
}

// Written as if typed, which is the one way to keep Ctrl-Z working.
on("click", "[data-writes]", (button) => {
  const appends = button.dataset.writes === "append" && rules.value.trim() !== "";
  rules.focus();
  rules.setSelectionRange(appends ? rules.value.length : 0, rules.value.length);
  document.execCommand("insertText", false, (appends ? "\n" : "") + button.value);
  if (button.dataset.name) {
    suggest(form.elements.name, button.dataset.name);
    suggest(form.elements.description, button.title);
  }
});

// The builder

const add = (template, within) => one("[data-list]", within).append(document.getElementById(template).content.cloneNode(true));
const typed = (part, field) => one(`[data-field=${field}]`, part).value;
const ticked = (part) => all(":checked", one("[data-capabilities]", part)).map((box) => box.value);

add("row-template", builder);
on("click", "[data-adds]", (button) => {
  add(button.dataset.adds, button.parentElement);
  one("input", button.previousElementSibling.lastElementChild).focus();
});
on("click", "[data-removes]", (button) => {
  const part = button.closest("fieldset");
  part.parentElement.nextElementSibling.focus();
  part.remove();
  builder.requestSubmit();
});
builder.addEventListener("htmx:configRequest", (event) => {
  event.detail.parameters.rows = JSON.stringify(
    all("[data-row]", builder).map((row) => ({
      namespace: typed(row, "namespace"),
      level: typed(row, "level"),
      capabilities: ticked(row),
      variables: all("[data-path]", row).map((path) => ({ path: typed(path, "path"), capabilities: ticked(path) })),
    })),
  );
});

// Rows that were filled in and never added would otherwise make a policy without rules. Captured, to come before htmx.
document.addEventListener("submit", (event) => {
  if (event.target === form && rules.value.trim() === "") one("#build-result [data-writes]")?.click();
}, true);

// A draft is lost neither to a stray click nor to a session that has ended.

let unsaved = false;
form.addEventListener("input", () => (unsaved = true));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.getResponseHeader("HX-Redirect") && !event.defaultPrevented) unsaved = false;
});
