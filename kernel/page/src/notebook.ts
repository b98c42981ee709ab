// The open notebook: its cells, the selection, and what can be done to them.

import { renderMarkdown } from "./api";
import { Cell, type Owner } from "./cell";
import { attempt, part } from "./dom";
import type { CellData, CellType, Entry, NotebookData } from "./format";
import { Kernel } from "./kernel";
import { Saver } from "./saver";

export class Notebook implements Owner {
  readonly kernel: Kernel;
  readonly saver: Saver;
  onSelect: (cell: Cell) => void = () => {};

  private readonly cells: Cell[] = [];
  private readonly deleted: { at: number; data: CellData }[] = [];
  private clipboard: CellData | undefined;
  private selected: Cell;

  constructor({ path, hash, content }: Entry<NotebookData>) {
    this.saver = new Saver(path, hash, () => ({ ...content, cells: this.cells.map((cell) => cell.toJSON()) }));
    this.kernel = new Kernel(path);
    this.kernel.onCellMessage = (id, message) => this.cells.find((cell) => cell.id === id)?.receive(message);
    this.kernel.onLost = () => this.cells.forEach((cell) => cell.setRunning(false));
    for (const data of content.cells.length > 0 ? content.cells : [emptyCell()]) this.cells.push(new Cell(data, this));
    this.selected = this.cells[0]!;
  }

  async show(): Promise<void> {
    await attempt(() => this.renderText(this.cells));
    part("notebook").replaceChildren(...this.cells.map((cell) => cell.node));
    this.focus(this.selected);
  }

  get current(): Cell {
    return this.selected;
  }

  private get position(): number {
    return this.cells.indexOf(this.selected);
  }

  changed(): void {
    this.saver.changed();
  }

  select(cell: Cell): void {
    this.selected.node.classList.remove("selected");
    this.selected = cell;
    cell.node.classList.add("selected");
    this.onSelect(cell);
  }

  /** Selects a cell in command mode. */
  focus(cell: Cell): void {
    this.select(cell);
    cell.node.focus({ preventScroll: true });
    cell.node.scrollIntoView({ block: "nearest" });
  }

  step(direction: -1 | 1): void {
    this.focus(this.cells[this.position + direction] ?? this.selected);
  }

  editNeighbour(direction: -1 | 1): void {
    const next = this.cells[this.position + direction];
    if (next) this.focus(next);
    if (next?.type === "code") next.edit();
  }

  async renderText(cells: Cell[]): Promise<void> {
    const texts = cells.filter((cell) => cell.type === "markdown");
    if (texts.length === 0) return;
    const rendered = await renderMarkdown(this.saver.path, texts.map((cell) => cell.toJSON()));
    texts.forEach((cell, index) => cell.showText(rendered[index] ?? ""));
  }

  private insertAt(at: number, data: CellData): Cell {
    const cell = new Cell(data, this);
    part("notebook").insertBefore(cell.node, this.cells[at]?.node ?? null);
    this.cells.splice(at, 0, cell);
    this.focus(cell);
    this.changed();
    void attempt(() => this.renderText([cell]));
    return cell;
  }

  insert(where: "above" | "below"): Cell {
    return this.insertAt(this.position + Number(where === "below"), emptyCell());
  }

  private removeAt(at: number): void {
    this.cells.splice(at, 1)[0]?.node.remove();
    this.changed();
  }

  remove(): void {
    if (!this.selected.deletable) throw new Error("The notebook's author has locked this cell.");
    const at = this.position;
    this.deleted.push({ at, data: this.selected.toJSON() });
    this.removeAt(at);
    this.focus(this.cells[at] ?? this.cells.at(-1) ?? this.insertAt(0, emptyCell()));
  }

  undoRemove(): void {
    const last = this.deleted.pop();
    if (last) this.insertAt(Math.min(last.at, this.cells.length), last.data);
  }

  copy(): void {
    this.clipboard = { ...this.selected.toJSON(), id: undefined };
  }

  paste(): void {
    if (this.clipboard) this.insertAt(this.position + 1, { ...this.clipboard });
  }

  move(direction: -1 | 1): void {
    const at = this.position;
    const other = this.cells[at + direction];
    if (!other) return;
    this.selected.node[direction < 0 ? "after" : "before"](other.node);
    [this.cells[at], this.cells[at + direction]] = [other, this.selected];
    this.focus(this.selected);
    this.changed();
  }

  changeType(type: CellType): void {
    if (type === this.selected.type) return;
    const at = this.position;
    this.insertAt(at + 1, this.selected.as(type));
    this.removeAt(at);
  }

  /** Runs the selected cell, then stays on it, moves on, or adds a cell to type in. */
  run(then: "stay" | "advance" | "insert"): Promise<void> {
    const cell = this.selected;
    const next = this.cells[this.position + 1];
    if (then === "stay") this.focus(cell);
    else if (then === "advance" && next) this.focus(next);
    else this.insert("below").edit();
    return cell.run();
  }

  async runAll(): Promise<void> {
    await Promise.all([this.renderText(this.cells), ...this.cells.filter((cell) => cell.type === "code").map((cell) => cell.run())]);
  }

  clearOutputs(): void {
    for (const cell of this.cells) cell.clear();
  }
}

function emptyCell(): CellData {
  return { cell_type: "code", source: "", metadata: {} };
}
