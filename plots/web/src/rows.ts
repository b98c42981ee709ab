import type { PackedRow, Timeline } from "./data";
import { bytesOf } from "./dom";

/** A row of a timeline, unpacked. Spans stay in columns, since there may be very many. */
export class Row {
  readonly start: Float64Array;
  readonly cycles: number[];
  readonly weight: number[];
  readonly category: number[];
  readonly what: number[];
  readonly why: number[];
  readonly map: number[];
  private readonly bins: Uint8Array;

  constructor(
    private readonly timeline: Timeline,
    readonly info: PackedRow,
    readonly top: number,
  ) {
    let gaps: number[];
    [gaps, this.cycles, this.weight, this.category, this.what, this.why, this.map] = info.spans;
    this.start = new Float64Array(gaps.length);
    for (let i = 0, end = 0; i < gaps.length; i++) {
      this.start[i] = end + gaps[i];
      end = this.end(i);
    }
    this.bins = bytesOf(info.bins ?? "");
  }

  end(span: number): number {
    return this.start[span] + this.cycles[span];
  }

  /** Visits the spans that overlap a stretch of cycles. */
  each(from: number, to: number, visit: (span: number) => void): void {
    let low = 0;
    for (let high = this.start.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.end(middle) <= from) low = middle + 1;
      else high = middle;
    }
    for (let span = low; span < this.start.length && this.start[span] < to; span++) visit(span);
  }

  /** Splits a stretch into columns, and gives each category's mean weight in each. */
  weigh(from: number, to: number, columns: number): Float32Array {
    const { categories, binWidth, detailTo } = this.timeline;
    const kinds = categories.length;
    const weights = new Float32Array(columns * kinds);
    const perCycle = columns / (to - from);
    const add = (start: number, end: number, category: number, weight: number): void => {
      const left = (Math.max(start, from) - from) * perCycle;
      const right = Math.min((end - from) * perCycle, columns);
      for (let column = Math.floor(left); column < right && left < right; column++) {
        weights[column * kinds + category] += weight * (Math.min(right, column + 1) - Math.max(left, column));
      }
    };
    this.each(from, to, (span) => add(this.start[span], this.end(span), this.category[span], this.weight[span]));
    const firstBin = Math.floor((Math.max(from, detailTo) - this.timeline.from) / binWidth);
    for (let i = firstBin * kinds; i < this.bins.length && to > detailTo; i++) {
      const start = this.timeline.from + Math.floor(i / kinds) * binWidth;
      if (start >= to) break;
      if (this.bins[i] > 0) add(Math.max(start, detailTo), Math.min(start + binWidth, this.timeline.end), i % kinds, this.bins[i] / 255);
    }
    return weights;
  }
}

export function unpack(timeline: Timeline): Row[] {
  let bottom = 0;
  return timeline.rows.map((info) => {
    bottom += info.gap + info.height;
    return new Row(timeline, info, bottom - info.height);
  });
}
