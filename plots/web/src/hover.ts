// What a timeline's tooltip says.
import { type Band, sum } from "./bands";
import type { LaneMap, Note, PackedRow, Timeline } from "./data";
import { element } from "./dom";
import { colorOf } from "./paint";
import { swatch } from "./plot";
import type { Row } from "./rows";
import { grouped, type Theme } from "./stage";

export function cyclesText(from: number, to: number): string {
  return to - from === 1 ? `cycle ${grouped(from)}` : `cycles ${grouped(from)} to ${grouped(to - 1)}`;
}

function noteElement({ text, code = [] }: Note): HTMLElement[] {
  return text ? [element("div", "", text, ...code.map((line) => element("code", "", line)))] : [];
}

/** Draws the lanes above the banks, and under each bank the passes that use it. */
function laneMapElement({ banks, bank, pass }: LaneMap): SVGElement {
  const [left, width] = [40, 416];
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `0 0 ${left + width} 86`);
  svg.setAttribute("width", String(left + width));
  const add = (tag: string, attributes: Record<string, string | number>, text = ""): void => {
    const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    shape.textContent = text;
  };
  const label = (x: number, y: number, text: string | number, anchor = "middle", size = 8): void =>
    add("text", { x, y, fill: "currentColor", "font-size": size, "text-anchor": anchor }, String(text));
  const laneX = (lane: number): number => left + ((lane + 0.5) * width) / 32;
  const bankX = (index: number): number => left + ((index + 0.5) * width) / banks;
  const passesOf = (index: number): number => new Set(pass.filter((p, lane) => p > 0 && bank[lane] === index)).size;
  ["lane", "bank", "passes"].forEach((name, i) => label(0, [10, 68, 82][i], name, "start", 10));
  pass.forEach((p, lane) => {
    if (p === 0) return;
    label(laneX(lane), 10, lane);
    add("line", { x1: laneX(lane), y1: 14, x2: bankX(bank[lane]), y2: 58, stroke: passesOf(bank[lane]) > 1 ? "#d55e00" : "#2b8fd0" });
  });
  for (let index = 0; index < banks; index++) {
    if (banks <= 32 || index % 2 === 0) label(bankX(index), 68, index);
    if (passesOf(index) > 0) label(bankX(index), 82, passesOf(index), "middle", 9);
  }
  return svg;
}

export class Hover {
  constructor(
    private readonly timeline: Timeline,
    private readonly theme: Theme,
  ) {}

  /** Describes a band in the whole cycles of one column. It is empty where the band is. */
  describe(band: Band, from: number, to: number): Node[] {
    const { detailTo, binWidth, end } = this.timeline;
    if (from >= detailTo && binWidth > 0 && from < end && to - from < binWidth) {
      const start = from - ((from - this.timeline.from) % binWidth);
      return this.shares(band, Math.max(start, detailTo), Math.min(start + binWidth, end));
    }
    return band.info.sum || band.rows.length > 1 || from >= detailTo ? this.shares(band, from, to) : this.spans(band.rows[0], from, to);
  }

  private heading({ label, group, tenants }: PackedRow, from: number, to: number): HTMLElement {
    const tenant = tenants.find(({ start, end }) => start <= from && to <= end);
    const parts = [label || group, tenant?.name, cyclesText(from, to)];
    return element("div", "wl-muted", parts.filter(Boolean).join(" · "));
  }

  private category(index: number, ...after: string[]): HTMLElement {
    const category = this.timeline.categories[index];
    return element("div", "", swatch(colorOf(category, this.theme)), " ", element("b", "", category.name), ...after);
  }

  private shares({ info, rows }: Band, from: number, to: number): Node[] {
    const weights = sum(rows.map((row) => row.weigh(from, to, 1)));
    const amount = (weight: number): string =>
      info.unit ? `${Number(weight.toFixed(2))} ${info.unit}` : `${Math.round((100 * weight) / info.full)}%`;
    const lines = [...weights.entries()]
      .filter(([, weight]) => weight >= 0.005)
      .sort((a, b) => b[1] - a[1])
      .map(([category, weight]) => this.category(category, `: ${amount(weight)}`));
    const average = to - from > 1 ? [element("div", "wl-muted", "on average")] : [];
    return lines.length > 0 ? [this.heading(info, from, to), ...lines, ...average] : [];
  }

  /** Describes the span that covers most of the column, with any that are stacked on it. */
  private spans(row: Row, from: number, to: number): Node[] {
    let [best, most] = [-1, 0];
    row.each(from, to, (span) => {
      const overlap = Math.min(row.end(span), to) - Math.max(row.start[span], from);
      if (overlap > most) [best, most] = [span, overlap];
    });
    if (best < 0) return [];
    const { notes, maps } = this.timeline;
    const parts: Node[] = [this.heading(row.info, row.start[best], row.end(best))];
    row.each(row.start[best], row.start[best] + 1, (span) => {
      const amount = row.info.unit ? [`: ${grouped(row.weight[span])} of ${grouped(row.info.full)} ${row.info.unit}`] : [];
      parts.push(this.category(row.category[span], ...amount), ...noteElement(notes[row.what[span]]), ...noteElement(notes[row.why[span]]));
      if (row.map[span] > 0) parts.push(laneMapElement(maps[row.map[span]]));
    });
    return parts;
  }
}
