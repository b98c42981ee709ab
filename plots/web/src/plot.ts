// Line charts, bar charts and heat maps. Their options come from go-echarts; this adds the functions.
import type { EChartsType } from "echarts/core";
import type { Live } from "./data";
import { element } from "./dom";
import { grouped, type Theme } from "./stage";

interface Axis {
  type: string;
  name?: string;
  data?: string[];
  inverse?: boolean;
}

interface Hovered<Value> {
  seriesName: string;
  name: string;
  color: string;
  value: Value;
}

function axesOf(live: Live): [Axis, Axis] {
  const { xAxis, yAxis } = live.option as { xAxis: Axis[]; yAxis: Axis[] };
  return [xAxis[0], yAxis[0]];
}

function start(chart: EChartsType, theme: Theme, live: Live, extra: object): void {
  const [x, y] = axesOf(live);
  const labels = (axis: Axis): object => (axis.type === "category" ? {} : { axisLabel: { formatter: grouped } });
  chart.setOption({ ...live.option, animation: false }, { lazyUpdate: true });
  chart.setOption({
    xAxis: { ...labels(x), nameLocation: "middle", nameGap: 28, axisLine: { show: true, onZero: false, lineStyle: { color: theme.rule } } },
    yAxis: { ...labels(y), nameLocation: y.inverse ? "start" : "end", nameGap: 18, nameTextStyle: { align: "left" } },
    ...extra,
  });
}

function reading(name: string | undefined, value: string): string {
  return name ? `${name}: ${value}` : value;
}

function precise(value: number): string {
  return grouped(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
}

export function swatch(color: string): HTMLElement {
  const mark = element("span", "wl-swatch");
  mark.style.color = color;
  return mark;
}

export function startPlot(chart: EChartsType, theme: Theme, live: Live): void {
  const [x, y] = axesOf(live);
  const [along, measured] = y.type === "category" ? [y, x] : [x, y];
  const formatter = (points: Hovered<number | [number, number]>[]): HTMLElement => {
    const [{ value: first, name }] = points;
    const lines = points.map(({ seriesName, color, value }) => {
      const amount = Array.isArray(value) ? value[1] : value;
      const named = seriesName.includes("\0") ? "" : seriesName; // ECharts makes up names that hold a NUL
      return element("div", "", swatch(color), " ", reading(named || measured.name, typeof amount === "number" ? precise(amount) : "none"));
    });
    return element("div", "", element("b", "", reading(along.name, Array.isArray(first) ? precise(first[0]) : name)), ...lines);
  };
  start(chart, theme, live, { tooltip: { formatter } });
}

type HeatCell = [column: number, row: number, value: number, share: number, label: string, labelColor: string];

export function startHeat(chart: EChartsType, theme: Theme, live: Live): void {
  const [x, y] = axesOf(live);
  const [series] = live.option?.series as { data?: { value: HeatCell }[] }[];
  const data = (series.data ?? []).map(({ value }) => ({ value, label: { color: value[5] } }));
  const formatter = ({ value: [column, row, value] }: Hovered<HeatCell>): HTMLElement =>
    element(
      "div",
      "",
      element("div", "", reading(x.name, x.data?.[column] ?? "")),
      element("div", "", reading(y.name, y.data?.[row] ?? "")),
      element("b", "", precise(value)),
    );
  start(chart, theme, live, {
    tooltip: { formatter },
    visualMap: { min: 0, dimension: 3, hoverLink: false, itemWidth: 14, itemHeight: live.height - 124 },
    series: { data, progressive: 0, label: { fontSize: 11, formatter: ({ value }: Hovered<HeatCell>): string => value[4] } },
  });
}
