// Shows rules with colours and line numbers. The text only ever goes into text nodes.
const TOKEN = /(#.*|\/\/.*|\/\*[^]*?(?:\*\/|$))|("deny")|("(?:[^"\\\n]|\\.)*"?)|([A-Za-z_][\w.-]*)/g;
const KINDS = ["comment", "deny", "string", "word"];
const LONGEST_COLOURED = 50_000;

const span = (className, textContent = "") => Object.assign(document.createElement("span"), { className, textContent });

export function highlight(pre, text) {
  if (text.length > LONGEST_COLOURED) return pre.replaceChildren(text + "\n");
  const lines = document.createDocumentFragment();
  lines.append(span("line"));
  const write = (piece, kind) =>
    piece.split("\n").forEach((part, index) => {
      if (index > 0) lines.append(span("line"));
      if (part) lines.lastChild.append(kind ? span(kind, part) : part);
    });
  let at = 0;
  for (const match of text.matchAll(TOKEN)) {
    write(text.slice(at, match.index));
    write(match[0], KINDS[match.slice(1).findIndex(Boolean)]);
    at = match.index + match[0].length;
  }
  write(text.slice(at));
  pre.replaceChildren(lines);
}

// Tints each line for which the lint list has a problem. An error outweighs a warning.
export function mark(pre, list) {
  for (const line of pre.children) delete line.dataset.severity;
  for (const { dataset } of list.querySelectorAll("[data-line]")) {
    const line = pre.children[dataset.line - 1];
    if (line && line.dataset.severity !== "error") line.dataset.severity = dataset.severity;
  }
}

function highlightAll(within) {
  for (const pre of within.querySelectorAll("pre[data-rules]:not(:has(.line))")) {
    highlight(pre, pre.textContent.replace(/\n$/, ""));
    mark(pre, pre.parentElement);
  }
}
highlightAll(document);
document.addEventListener("htmx:afterSwap", (event) => highlightAll(event.target));
