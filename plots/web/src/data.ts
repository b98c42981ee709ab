// The data that package chart sends, and what the shell and the chart library know of each other.

export interface Live {
  kind: "plot" | "heat" | "timeline" | "diagram";
  height: number;
  option?: Record<string, unknown>;
  timeline?: Timeline;
  svg?: string;
  steps?: string[];
}

export interface Category {
  name: string;
  color: string;
  dark?: string;
  ticked?: boolean;
  accent?: boolean;
}

export interface Note {
  text: string;
  code?: string[];
}

export interface LaneMap {
  banks: number;
  bank: number[];
  pass: number[];
}

export interface Tenant {
  start: number;
  end: number;
  name: string;
}

export interface PackedRow {
  label: string;
  group: string;
  gap: number;
  height: number;
  full: number;
  unit: string;
  visible: boolean;
  sum: boolean;
  /** By column: start (from the end of the span before), cycles, weight, category, what, why, map. */
  spans: number[][];
  tenants: Tenant[];
  /** Base64. */
  bins: string | null;
}

export interface Timeline {
  from: number;
  to: number;
  detailTo: number;
  binWidth: number;
  end: number;
  grain: number;
  categories: Category[];
  rows: PackedRow[];
  notes: Note[];
  maps: LaneMap[];
  request: string;
}

/** Brings a display's charts to life. Each host holds a chart's still picture. */
export type Mount = (root: HTMLElement, charts: { host: HTMLElement; live: Live }[]) => void;

declare global {
  interface Window {
    /** The chart library, by version. */
    warplabLibraries?: Record<string, Promise<Mount>>;
    /** Where the library leaves itself when its script runs. */
    warplabMount?: Mount;
    warplabWatchesTheme?: boolean;
  }
}

/** The event that a display's root gets when the page turns light or dark. */
export const themeEvent = "warplab-theme";
