// The text editor inside a cell.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, startCompletion } from "@codemirror/autocomplete";
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, showTooltip, tooltips, type Tooltip } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { element } from "./dom";
import type { CellData } from "./format";
import type { Kernel } from "./kernel";

export interface EditorHooks {
  kernel: Kernel;
  changed(source: string): void;
  /** The cursor ran off the top (-1) or the bottom (1). */
  leave(direction: -1 | 1): void;
}

export function createEditor(cell: CellData, hooks: EditorHooks): EditorView {
  const leave = (direction: -1 | 1) => (view: EditorView): boolean => {
    const { main } = view.state.selection;
    const atEdge = main.empty && main.head === (direction < 0 ? 0 : view.state.doc.length);
    if (atEdge) hooks.leave(direction);
    return atEdge;
  };
  return new EditorView({
    doc: cell.source,
    extensions: [
      cell.cell_type === "code" ? codeExtensions(hooks.kernel) : EditorView.lineWrapping,
      keymap.of([
        { key: "ArrowUp", run: leave(-1) },
        { key: "ArrowDown", run: leave(1) },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      history(),
      indentUnit.of("    "),
      EditorState.readOnly.of(cell.metadata.editable === false),
      EditorView.contentAttributes.of({ "aria-label": `${cell.cell_type} cell` }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) hooks.changed(update.state.doc.toString());
      }),
    ],
  });
}

function codeExtensions(kernel: Kernel): Extension {
  return [
    pythonLanguage,
    syntaxHighlighting(classHighlighter),
    lineNumbers(), // errors and reports speak in line numbers
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    tooltips({ parent: document.body }),
    help,
    autocompletion({ activateOnTyping: false, icons: false, override: [(context) => complete(kernel, context)] }),
    keymap.of([
      ...closeBracketsKeymap,
      { key: "Tab", run: (view) => acceptCompletion(view) || (followsCode(view) && startCompletion(view)) },
      { key: "Shift-Tab", run: (view) => followsCode(view) && Boolean(inspect(kernel, view)) },
    ]),
  ];
}

/** Tab indents at the start of a line, and completes anywhere else. */
function followsCode({ state }: EditorView): boolean {
  const { empty, head } = state.selection.main;
  return empty && /\S/.test(state.sliceDoc(state.doc.lineAt(head).from, head));
}

async function complete(kernel: Kernel, { state, pos }: CompletionContext): Promise<CompletionResult | null> {
  const code = state.doc.toString();
  const { matches, cursor_start, cursor_end } = await kernel.ask("complete_request", code, pos);
  const offset = (codePoints = 0): number => [...code].slice(0, codePoints).join("").length;
  if (!matches) return null;
  return { from: offset(cursor_start), to: offset(cursor_end), options: matches.map((label) => ({ label })), validFor: /^\w*$/ };
}

const showHelp = StateEffect.define<Tooltip>();

/** The help on show, until the next edit or move. */
const help = StateField.define<Tooltip | null>({
  create: () => null,
  update: (shown, change) =>
    change.effects.find((effect) => effect.is(showHelp))?.value ?? (change.docChanged || change.selection ? null : shown),
  provide: (field) => [
    showTooltip.from(field),
    EditorView.domEventHandlers({ blur: (_, view) => void (view.state.field(field) && view.dispatch({ selection: view.state.selection })) }),
  ],
});

async function inspect(kernel: Kernel, view: EditorView): Promise<void> {
  const { doc, selection } = view.state;
  const text = (await kernel.ask("inspect_request", doc.toString(), selection.main.head)).data?.["text/plain"];
  if (typeof text !== "string" || view.state.doc !== doc) return;
  const create = (): { dom: HTMLElement } => ({ dom: element("pre", { className: "help" }, text) });
  view.dispatch({ effects: showHelp.of({ pos: selection.main.head, create }) });
}
