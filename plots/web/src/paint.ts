// Paints the window of a timeline as one path for each colour, by the rules of chart/timeline_paint.go.
import { graphic } from "echarts/core";
import { type Band, bandsOf, heaviest, stackedHeight } from "./bands";
import type { Category, Timeline } from "./data";
import type { Row } from "./rows";
import type { Theme } from "./stage";
import type { Zoom } from "./zoom";

const tickedWidth = 5;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Rectangles, as x, y, width and height in turn. */
type Boxes = number[];

graphic.registerShape(
  "boxes",
  graphic.extendShape({
    buildPath(path, shape): void {
      const { boxes } = shape as unknown as { boxes: Boxes };
      for (let i = 0; i < boxes.length; i += 4) path.rect(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    },
  }),
);

export function colorOf(category: Category, theme: Theme): string {
  return (theme.dark && category.dark) || category.color;
}

export class Painter {
  readonly bands: Band[];
  private readonly density = devicePixelRatio; // reading it is slow
  private readonly columns: number;
  private readonly boxes: Boxes[];
  private readonly edges: Boxes = [];
  private readonly texts: object[] = [];

  constructor(
    private readonly timeline: Timeline,
    rows: Row[],
    private readonly zoom: Zoom,
    private readonly plot: Box,
    private readonly theme: Theme,
  ) {
    this.bands = bandsOf(rows, zoom.from, zoom.to, Math.max(1, Math.min(Math.floor(plot.width), zoom.cycles)));
    this.columns = this.bands[0].weights.length / timeline.categories.length;
    this.boxes = timeline.categories.map(() => []);
  }

  /** The elements of an ECharts custom series. */
  paint(): object[] {
    const { timeline, bands, zoom, plot, theme } = this;
    bands.forEach((band, i) => {
      this.fill(band);
      if (band.rows.length === 1) this.divide(band.rows[0]);
      this.label(i);
    });
    this.text("cycle", 0, plot.height + 14, "left", theme.muted);
    const path = (boxes: Boxes, fill: string, z2: number): object => ({ type: "boxes", shape: { boxes }, style: { fill }, z2, silent: true });
    const end = ({ info }: Band): number => (info.sum || info.bins ? timeline.end : timeline.detailTo);
    const strips = bands.flatMap((band) => [plot.x, band.top, this.x(end(band)) - plot.x, band.info.height - 1]);
    const limit: Boxes = [];
    if (timeline.detailTo < timeline.end && timeline.detailTo > zoom.from && timeline.detailTo < zoom.to) {
      for (let y = 0; y < plot.height - 5; y += 10) limit.push(this.x(timeline.detailTo), y, 1, 5);
    }
    return [
      path(strips, theme.faint, 0),
      ...timeline.categories.map((category, i) => path(this.boxes[i], colorOf(category, theme), category.accent ? 2 : 1)),
      path(this.edges, theme.paper, 3),
      path(limit, theme.ink, 4),
      ...this.texts,
    ];
  }

  /** Rounds to a pixel of the screen, so that neighbours leave no seam. */
  private snap(length: number): number {
    return Math.round(length * this.density) / this.density;
  }

  private x(cycle: number): number {
    const share = (cycle - this.zoom.from) / this.zoom.cycles;
    return this.snap(this.plot.x + this.plot.width * Math.min(Math.max(share, 0), 1));
  }

  private fill(row: Band): void {
    const { weights } = row;
    const { categories, binWidth, detailTo } = this.timeline;
    const kinds = categories.length;
    const pitch = this.plot.width / this.columns;
    const height = row.info.height - 1;
    const last = new Int32Array(kinds).fill(-1); // the column in which each category's last box ends
    // A wide bin in one colour would pass for a single long stall, so it shows its shares.
    const wideBins = binWidth * this.plot.width > 4 * tickedWidth * this.zoom.cycles;
    const firstAverage = wideBins ? ((detailTo - this.zoom.from) / this.zoom.cycles) * this.columns : Infinity;
    let column = 0;
    const put = (category: number, from: number, to: number): void => {
      const top = this.snap(row.top + height * (1 - Math.min(to, 1)));
      const tall = this.snap(row.top + height * (1 - from)) - top;
      if (tall <= 0) return;
      const left = this.snap(this.plot.x + column * pitch);
      const right = this.snap(this.plot.x + (column + 1) * pitch);
      const list = this.boxes[category];
      const n = list.length - 4;
      if (last[category] === column && list[n + 1] === top && list[n + 3] === tall) list[n + 2] = right - list[n];
      else list.push(left, top, right - left, tall);
      last[category] = column + 1;
    };
    for (; column < this.columns; column++) {
      const stacked = row.info.height >= stackedHeight || column >= firstAverage;
      const at = column * kinds;
      let filled = 0;
      for (let category = 0; category < kinds; category++) {
        let share = weights[at + category] / row.info.full;
        if (filled === 0 && share > 0 && row.info.visible) share = Math.max(share, 1 / row.info.height);
        if (share > 0 && stacked) put(category, filled, filled + share);
        filled += share;
      }
      if (stacked) continue;
      const largest = heaviest(weights, at, kinds);
      if (filled >= 0.5) put(largest, 0, 1);
      for (let category = 0; category < kinds; category++) {
        const share = weights[at + category] / row.info.full;
        if (share > 0 && categories[category].accent && (category !== largest || filled < 0.5)) put(category, 0, share);
      }
    }
  }

  /** Draws the edges between passes and between tenants. */
  private divide(row: Row): void {
    const { from, to, cycles } = this.zoom;
    const { grain, categories } = this.timeline;
    const edge = (cycle: number): void => {
      if (cycle > from && cycle < to) this.edges.push(this.x(cycle), row.top, 1, row.info.height - 1);
    };
    for (const tenant of row.info.tenants) {
      if (this.x(tenant.end) - this.x(tenant.start) >= 2 * tickedWidth) edge(tenant.start);
    }
    if (this.plot.width * grain < tickedWidth * cycles) return;
    row.each(from, to, (span) => {
      if (!categories[row.category[span]].ticked) return;
      for (let cycle = row.start[span]; cycle <= row.end(span); cycle += grain) edge(cycle);
    });
  }

  private label(index: number): void {
    const { info, top } = this.bands[index];
    if (info.group) {
      let last = index;
      while (this.bands[last + 1]?.info.gap === 0) last++;
      this.text(info.group, 0, (top + this.bands[last].top + this.bands[last].info.height) / 2, "left", this.theme.ink);
    }
    if (info.height >= stackedHeight - 1) this.text(info.label, this.plot.x - 8, top + info.height / 2, "right", this.theme.muted);
  }

  private text(text: string, x: number, y: number, align: string, fill: string): void {
    const style = { text, x, y, align, fill, verticalAlign: "middle", fontSize: 11, fontFamily: this.theme.font };
    this.texts.push({ type: "text", silent: true, style: { ...style, width: this.plot.x - 10, overflow: "truncate", ellipsis: "…" } });
  }
}
