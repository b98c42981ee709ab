// One cell: its editor, and its outputs or its rendered text.

import type { EditorView } from "@codemirror/view";
import { element, inert, randomId } from "./dom";
import { createEditor } from "./editor";
import type { CellData, CellType, Message } from "./format";
import type { Kernel } from "./kernel";
import { Outputs } from "./outputs";

/** What a cell needs from its notebook. */
export interface Owner {
  readonly kernel: Kernel;
  changed(): void;
  select(cell: Cell): void;
  editNeighbour(direction: -1 | 1): void;
  renderText(cells: Cell[]): Promise<void>;
}

export class Cell {
  readonly id: string;
  readonly node: HTMLElement;
  private readonly editor: EditorView;
  private readonly prompt = element("div", { className: "prompt" });
  private readonly prose = element("div", { className: "prose" });
  private readonly outputs = new Outputs();
  private request: string | undefined; // the latest, if this page sent one
  private running = false;

  constructor(private readonly data: CellData, private readonly owner: Owner) {
    // The server leaves ids out of the file if its format is too old for them.
    this.id = data.id ??= randomId();
    this.editor = createEditor(data, {
      kernel: owner.kernel,
      leave: (direction) => owner.editNeighbour(direction),
      changed: (source) => {
        data.source = source;
        owner.changed();
      },
    });
    const source = element("div", { className: "source" }, this.editor.dom);
    const body = element("div", { className: "body" }, source, this.prose, this.outputs.node);
    this.node = element("section", { className: `cell ${data.cell_type}`, tabIndex: -1 }, this.prompt, body);
    this.node.addEventListener("focusin", () => owner.select(this));
    this.prose.ondblclick = () => this.edit();
    this.outputs.set(data.outputs ?? []);
    this.showPrompt();
  }

  get type(): CellType {
    return this.data.cell_type;
  }

  get deletable(): boolean {
    return this.data.metadata.deletable !== false;
  }

  toJSON(): CellData {
    return this.type === "code" ? { ...this.data, outputs: this.outputs.saved() } : this.data;
  }

  /** The same cell as another type, less the keys that the type may not have. */
  as(cell_type: CellType): CellData {
    const { outputs: _outputs, execution_count: _count, attachments, ...common } = this.data;
    return { ...common, cell_type, ...(cell_type !== "code" && { attachments }) };
  }

  edit(): void {
    this.node.classList.remove("rendered");
    this.editor.focus();
  }

  showText(html: string): void {
    this.prose.replaceChildren(inert(html));
    for (const link of this.prose.querySelectorAll("a")) {
      if (link.origin !== location.origin) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    }
    if (!this.editor.hasFocus) this.node.classList.add("rendered");
  }

  async run(): Promise<void> {
    if (this.type === "markdown") return this.owner.renderText([this]);
    if (this.type !== "code") return;
    this.clear();
    if (this.data.source.trim() === "") return;
    this.request = this.owner.kernel.execute(this.id, this.data.source);
    this.setRunning(true);
  }

  clear(): void {
    if (this.type !== "code") return;
    this.outputs.set([]);
    this.data.execution_count = null;
    this.showPrompt();
    this.owner.changed();
  }

  receive(message: Message): void {
    // A run that a newer one has replaced has nothing more to say.
    if (this.type !== "code" || (this.request && this.request !== message.parent_header.msg_id)) return;
    const count = message.content.execution_count;
    if (count) this.data.execution_count = count;
    if (this.outputs.receive(message) || count) this.owner.changed();
    this.setRunning(message.content.execution_state !== "idle");
  }

  setRunning(running: boolean): void {
    this.running = running;
    this.showPrompt();
  }

  private showPrompt(): void {
    if (this.type === "code") this.prompt.textContent = `[${this.running ? "*" : (this.data.execution_count ?? " ")}]`;
  }
}
