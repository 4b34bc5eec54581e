// What htmx and CSS leave over. Behaviour is attached by data attributes, so it survives any swap.
export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-XSRF-TOKEN"] = one("meta[name=csrf-token]")?.content;
  // What a page fetches by itself must not keep its session from idling out.
  if (event.detail.elt.matches("[hx-trigger*='every '], [data-waits-while-open]")) event.detail.headers["X-Poll"] = "true";
});

// Notices

const notice = one("#notice");
const say = (textContent) =>
  notice.replaceChildren(Object.assign(document.createElement("p"), { className: "callout danger", role: "alert", textContent }));
document.addEventListener("htmx:sendError", async (event) => {
  // A browser refuses to send a file that was saved again after it was chosen, and reports that like a lost connection.
  const input = one("input[type=file]", event.target);
  const changed = await input?.files[0]?.arrayBuffer().then(() => false, () => true);
  if (changed) input.value = "";
  say(changed ? "The file has changed since you chose it. Choose it again." : "The console did not answer. What you typed is still here: try again.");
});
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.xhr.status < 400) notice.replaceChildren();
});
notice.addEventListener("click", () => notice.replaceChildren());

// Keyboard and menus

const closeMenus = (except) => all("details.menu[open]").forEach((menu) => (menu.open = menu === except));
document.addEventListener("click", (event) => closeMenus(event.target.closest("details.menu")));
document.addEventListener("keydown", (event) => {
  const search = one("[role=search] input[type=search]");
  if (event.key === "/" && search && !event.target.matches("input:not([type=checkbox]), textarea, select")) {
    event.preventDefault();
    search.select();
    search.focus();
  } else if (event.key === "Escape") {
    one("details.menu[open] summary")?.focus();
    closeMenus();
    notice.replaceChildren();
  }
});

on("click", "[data-theme-switch]", () => {
  const root = document.documentElement;
  const dark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
});

// The clipboard API exists only on HTTPS and localhost. Elsewhere the text is selected, ready for Ctrl-C.
on("click", "[data-copy]", async (button) => {
  const text = button.previousElementSibling;
  if (!navigator.clipboard) return getSelection().selectAllChildren(text);
  await navigator.clipboard.writeText(text.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

// A refresh that nobody asked for would close what the reader has opened.
on("htmx:beforeRequest", "[data-waits-while-open]", (_, event) => {
  if (one("main details[open]")) event.preventDefault();
});

// Forms

on("input", "[data-narrows] > input[type=search]", (box) => {
  const wanted = box.value.trim().toLowerCase();
  all("[data-option]", box.parentElement).forEach((option) => {
    option.hidden = !option.textContent.toLowerCase().includes(wanted) && !one(":checked", option);
  });
});

on("click", "[data-fills]", (button) => {
  const input = document.getElementById(button.dataset.fills);
  input.value = button.value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A preview is of the form as it was, so it goes when the form changes. Errors stay, to be worked through.
on("input", "form[data-previews]", (form, event) => {
  if (event.target.matches("[data-keeps-preview], [type=search]")) return;
  htmx.trigger(form, "htmx:abort");
  if (!one("#preview-result > .problem")) one("#preview-result").replaceChildren();
});
document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id === "preview-result") event.target.parentElement.scrollIntoView({ block: "nearest" });
});

// Going to the sign-in page would lose what has been typed.
let typed = false;
on("input", "main form:not([role=search], [data-selection])", () => (typed = true));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (typed && event.detail.xhr.getResponseHeader("HX-Redirect")?.includes("/login?")) {
    event.preventDefault();
    say("You have been signed out. Sign in again in another tab, then go on here.");
  }
});

on("submit", "form[data-announces]", (form) => htmx.trigger(document.body, form.dataset.announces));

// Selecting rows

function showSelection(form, changed) {
  const rows = all("[name=accessor]", form);
  const page = one("[data-select-page]", form);
  const everything = one("[name=all]", form);
  if (!page) return;
  if (changed === page || changed === everything) rows.forEach((row) => (row.checked = changed.checked));
  const count = rows.filter((row) => row.checked).length;
  page.checked = count === rows.length;
  page.indeterminate = count > 0 && !page.checked;
  if (everything && !page.checked) everything.checked = false;
  const label = one("[data-selected-count]", form);
  label.textContent = `${everything?.checked ? label.dataset.all : count} selected`;
}
on("change", "form[data-selection]", (form, event) => showSelection(form, event.target));
addEventListener("pageshow", () => all("form[data-selection]").forEach((form) => showSelection(form)));

// A sign-in link carries its one-time token in the fragment, which no server or proxy sees.

function signInFromLink() {
  const form = one("form[data-login]");
  const oneTime = new URLSearchParams(location.hash.slice(1)).get("ott");
  if (!form || !oneTime) return;
  history.replaceState(null, "", location.pathname + location.search);
  form.token.value = oneTime;
  form.oneTime.value = "true";
  form.submit();
}
signInFromLink();
addEventListener("hashchange", signInFromLink);
