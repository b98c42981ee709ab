// Everything the user can ask for, with Jupyter's keys for it.

import { escapePath, folderOf, pageFor, request, stemOf } from "./api";
import { attempt, button, download, element, part, type Action } from "./dom";
import type { CellType } from "./format";
import type { Notebook } from "./notebook";

interface Command {
  title: string;
  run: Action;
  /** Its label in the toolbar. */
  label?: string;
  /** A space separates two presses. Keys with no modifier work only outside an editor. */
  keys?: string[];
}

function commandsFor(notebook: Notebook): Command[] {
  const { kernel, saver } = notebook;
  const restart = async (): Promise<void> => {
    if (confirm("Restart the kernel? All variables will be lost.")) await kernel.restart();
  };
  return [
    { label: "Run", title: "Run the cell and go to the next", keys: ["Shift+Enter"], run: () => notebook.run("advance") },
    { title: "Run the cell", keys: ["Ctrl+Enter"], run: () => notebook.run("stay") },
    { title: "Run the cell and add one below", keys: ["Alt+Enter"], run: () => notebook.run("insert") },
    { label: "Run all", title: "Run every cell", run: () => notebook.runAll() },
    { label: "Interrupt", title: "Stop the running cell", keys: ["I I"], run: () => kernel.interrupt() },
    { label: "Restart", title: "Restart the kernel", keys: ["0 0"], run: restart },
    { title: "Edit the cell (Esc leaves it)", keys: ["Enter"], run: () => notebook.current.edit() },
    { title: "Select the cell above", keys: ["ArrowUp", "K"], run: () => notebook.step(-1) },
    { title: "Select the cell below", keys: ["ArrowDown", "J"], run: () => notebook.step(1) },
    { title: "Add a cell above", keys: ["A"], run: () => notebook.insert("above") },
    { label: "+ Cell", title: "Add a cell below", keys: ["B"], run: () => notebook.insert("below") },
    { label: "− Cell", title: "Delete the cell", keys: ["D D"], run: () => notebook.remove() },
    { title: "Bring back a deleted cell", keys: ["Z"], run: () => notebook.undoRemove() },
    { title: "Cut the cell", keys: ["X"], run: () => (notebook.copy(), notebook.remove()) },
    { title: "Copy the cell", keys: ["C"], run: () => notebook.copy() },
    { title: "Paste a cell below", keys: ["V"], run: () => notebook.paste() },
    { label: "↑", title: "Move the cell up", keys: ["Ctrl+Shift+ArrowUp"], run: () => notebook.move(-1) },
    { label: "↓", title: "Move the cell down", keys: ["Ctrl+Shift+ArrowDown"], run: () => notebook.move(1) },
    { title: "Make it a code cell", keys: ["Y"], run: () => notebook.changeType("code") },
    { title: "Make it a Markdown cell", keys: ["M"], run: () => notebook.changeType("markdown") },
    { title: "Make it a raw cell", keys: ["R"], run: () => notebook.changeType("raw") },
    { label: "Clear", title: "Clear all outputs", run: () => notebook.clearOutputs() },
    { label: "Save", title: "Save now (saving is automatic)", keys: ["Ctrl+S"], run: () => saver.save() },
    { label: "Rename", title: "Rename the notebook", run: () => rename(notebook) },
    { label: "Export", title: "Download as one HTML file", run: () => exportHtml(notebook) },
    { label: "Download", title: "Download as a notebook file", run: () => saver.download() },
  ];
}

async function rename({ kernel, saver }: Notebook): Promise<void> {
  const stem = prompt("New name", stemOf(saver.path))?.trim().replace(/\.ipynb$/i, "");
  if (!stem || !(await saver.save())) return;
  await saver.rename(`${folderOf(saver.path)}${stem}.ipynb`);
  await kernel.follow(saver.path);
  location.replace(pageFor(saver.path));
}

async function exportHtml({ saver }: Notebook): Promise<void> {
  if (!(await saver.save())) return;
  const page = await request("GET", `nbconvert/html/${escapePath(saver.path)}`);
  // As text/html, the blob could be opened with this page's rights.
  download(`${stemOf(saver.path)}.html`, new Blob([await page.arrayBuffer()], { type: "application/octet-stream" }));
}

/** Builds the toolbar and listens for keys. */
export function addControls(notebook: Notebook): void {
  const commands = commandsFor(notebook);
  commands.push({ label: "Keys", title: "List the keys", keys: ["H"], run: () => showKeys(commands) });
  const buttons = commands.flatMap(({ label, run, title, keys }) => (label ? button(label, run, keys ? `${title} (${keys[0]})` : title) : []));
  buttons[0]?.classList.add("primary");

  const type = element("select", { ariaLabel: "Cell type" }, new Option("Code", "code"), new Option("Markdown", "markdown"), new Option("Raw", "raw"));
  type.onchange = () => notebook.changeType(type.value as CellType);
  notebook.onSelect = (cell) => (type.value = cell.type);

  const saveState = element("span", { id: "save-state" }, "Saved");
  const kernelState = element("span", { id: "kernel-state" }, "starting");
  notebook.saver.onState = (state) => (saveState.textContent = state);
  notebook.kernel.onState = (state) => (kernelState.textContent = kernelState.dataset.state = state);

  part("toolbar").append(...buttons.slice(0, 4), type, ...buttons.slice(4), element("span", { className: "states" }, saveState, kernelState));
  listen(notebook, commands);
}

function listen(notebook: Notebook, commands: Command[]): void {
  const byKey = new Map(commands.flatMap((command) => (command.keys ?? []).map((key) => [key, command] as const)));
  let previous = { key: "", time: 0 };
  // Capturing puts these ahead of the editor's own meanings for Ctrl+Enter and Shift+Enter.
  addEventListener("keydown", (event) => {
    const key = keyName(event);
    const target = event.target as HTMLElement;
    const editing = target.isContentEditable;
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    if (editing && key === "Escape" && !document.querySelector(".cm-tooltip-autocomplete")) return notebook.focus(notebook.current);
    const inControl = target.matches("input, select") || (key === "Enter" && target.matches("a, button, summary"));
    const sequence = event.timeStamp - previous.time < 1000 && !event.repeat ? `${previous.key} ${key}` : "";
    const command = byKey.get(sequence) ?? byKey.get(key);
    previous = { key: command || editing ? "" : key, time: event.timeStamp };
    if (!command || ((editing || inControl) && !/\+(Enter|S)$/.test(key))) return;
    event.preventDefault();
    event.stopPropagation();
    void attempt(command.run);
  }, { capture: true });
}

function keyName({ key = "", ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const modifiers = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"].filter(Boolean);
  return [...modifiers, key.length === 1 ? key.toUpperCase() : key].join("+");
}

function showKeys(commands: Command[]): void {
  const editorKeys = [{ keys: ["Tab"], title: "Complete a name" }, { keys: ["Shift+Tab"], title: "Show help on a name" }];
  const rows = [...commands, ...editorKeys].flatMap(({ keys, title }) =>
    keys ? element("tr", {}, element("td", {}, element("kbd", {}, keys.join(", "))), element("td", {}, title)) : [],
  );
  const dialog: HTMLDialogElement = element("dialog", { onclose: () => dialog.remove() }, element("table", {}, ...rows), button("Close", () => dialog.close()));
  document.body.append(dialog);
  dialog.showModal();
}
