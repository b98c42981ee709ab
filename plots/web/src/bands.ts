// Chooses the strips to draw, by the rules of chart/timeline_bands.go.
import type { PackedRow } from "./data";
import type { Row } from "./rows";

/** The least row that shows each category's share. A thinner one shows the largest. */
export const stackedHeight = 12;
/** How often thin rows may change colour, for each pixel, and still be read. */
const blurred = 0.15;
/** The pixels over which a sum of rows is averaged, so that it is no blur itself. */
const summedWidth = 12;

/** A strip as it is drawn: a row, or the sum of several. */
export interface Band {
  info: PackedRow;
  top: number;
  rows: Row[];
  /** By column, then category. */
  weights: Float32Array;
}

export function sum(all: Float32Array[]): Float32Array {
  const total = new Float32Array(all[0].length);
  for (const weights of all) {
    for (let i = 0; i < weights.length; i++) total[i] += weights[i];
  }
  return total;
}

/** The category with the most weight in the column that starts at an index. */
export function heaviest(weights: Float32Array, at: number, kinds: number): number {
  let best = 0;
  for (let category = 1; category < kinds; category++) {
    if (weights[at + category] > weights[at + best]) best = category;
  }
  return best;
}

function changeRate(bands: Band[], kinds: number): number {
  let [changes, filled] = [0, 1];
  for (const { info, weights } of bands) {
    for (let at = 0, previous = 0; at < weights.length && info.height < stackedHeight; at += kinds) {
      const category = heaviest(weights, at, kinds);
      if (weights[at + category] === 0) continue;
      filled++;
      if (category !== previous) changes++;
      previous = category;
    }
  }
  return changes / filled;
}

function weighRows(rows: Row[], from: number, to: number, columns: number): Band[] {
  const own = rows.map((row) => row.weigh(from, to, columns));
  return rows.map((row, i): Band => {
    const { info, top } = row;
    return info.sum ? { info, top, rows, weights: sum(own) } : { info, top, rows: [row], weights: own[i] };
  });
}

/** Weighs the rows in so many columns. If the thin ones would be a blur, it sums each group of them, in fewer columns. */
export function bandsOf(rows: Row[], from: number, to: number, columns: number): Band[] {
  const bands = weighRows(rows, from, to, columns);
  if (to - from <= 2 * columns || changeRate(bands, bands[0].weights.length / columns) <= blurred) return bands;
  return sumGroups(weighRows(rows, from, to, Math.floor(columns / summedWidth) + 1));
}

function sumGroups(bands: Band[]): Band[] {
  const groups: Band[][] = [];
  for (const band of bands) {
    if (band.info.height >= stackedHeight || band.info.gap > 0 || groups.length === 0) groups.push([]);
    groups[groups.length - 1].push(band);
  }
  return groups.map((group) => {
    const [first] = group;
    if (group.length === 1) return first;
    const info = { ...first.info, label: "", tenants: [], unit: "warps", height: first.info.height * group.length, full: group.length };
    return { info, top: first.top, rows: group.flatMap((band) => band.rows), weights: sum(group.map((band) => band.weights)) };
  });
}
