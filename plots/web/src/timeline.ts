// One timeline on the page: its chart, its zoom controls and its tooltip.
import type { EChartsType } from "echarts/core";
import type { Band } from "./bands";
import type { Live, Timeline } from "./data";
import { button, element } from "./dom";
import { cyclesText, Hover } from "./hover";
import { type Box, Painter } from "./paint";
import { type Row, unpack } from "./rows";
import { grouped, type Theme } from "./stage";
import { closest, type Zoom } from "./zoom";

interface Percentages {
  start: number;
  end: number;
}

export class TimelineView {
  private readonly rows: Row[];
  private readonly tip = element("div", "wl-tip");
  private readonly cursor = element("div", "wl-cursor");
  private readonly range = element("span", "wl-range wl-muted");
  private readonly averaged = element("div", "wl-averaged wl-muted");
  private readonly summed = element("div", "wl-summed wl-muted", "Each band sums a scheduler's warps. Zoom in to see them one by one.");
  private bands: Band[] = [];
  private plot: Box = { x: 0, y: 0, width: 0, height: 0 };
  private chart?: EChartsType;
  private hover?: Hover;

  constructor(
    private readonly host: HTMLElement,
    private readonly live: Live,
    private readonly timeline: Timeline,
    private readonly zoom: Zoom,
  ) {
    this.rows = unpack(timeline);
    this.tip.hidden = this.cursor.hidden = true;
    host.append(this.cursor, this.tip);
    host.after(this.summed, this.averaged);
    this.addTools();
    this.listen();
    zoom.watch(
      () => this.show(),
      (share) => this.point(share),
    );
  }

  start(chart: EChartsType, theme: Theme): void {
    this.chart = chart;
    this.hover = new Hover(this.timeline, theme);
    const renderItem = ({ coordSys }: { coordSys: Box }): object => {
      const painter = new Painter(this.timeline, this.rows, this.zoom, coordSys, theme);
      [this.plot, this.bands] = [coordSys, painter.bands];
      this.summed.hidden = this.bands.length === this.rows.length;
      return { type: "group", $mergeChildren: false, children: painter.paint() };
    };
    const option = this.live.option as Record<"series" | "xAxis" | "dataZoom", object[]>;
    const window = { ...this.percentages(), minValueSpan: Math.min(closest, this.zoom.last - this.zoom.first) };
    const formatter = (cycle: number): string => grouped(Math.round(cycle));
    chart.setOption({
      ...option,
      animation: false,
      series: { ...option.series[0], renderItem },
      xAxis: { ...option.xAxis[0], axisLabel: { formatter, showMaxLabel: false }, axisLine: { show: true, lineStyle: { color: theme.rule } } },
      dataZoom: [
        { ...option.dataZoom[0], ...window, throttle: 30 },
        { ...option.dataZoom[1], ...window, ...sliderStyle(theme) },
      ],
    });
    chart.on("datazoom", (event) => {
      const moved = event as Percentages & { batch?: Percentages[] };
      const { start, end } = moved.batch?.[0] ?? moved;
      const { first, last } = this.zoom;
      this.zoom.set(first + ((last - first) * start) / 100, first + ((last - first) * end) / 100);
    });
    this.describeWindow();
  }

  private percentages(): Percentages {
    const { first, last, from, to } = this.zoom;
    return { start: (100 * (from - first)) / (last - first), end: (100 * (to - first)) / (last - first) };
  }

  private show(): void {
    this.tip.hidden = true;
    this.describeWindow();
    if (this.chart && !this.chart.isDisposed()) this.chart.dispatchAction({ type: "dataZoom", ...this.percentages() }, { silent: true });
  }

  private describeWindow(): void {
    const { from, to, first, last } = this.zoom;
    const { detailTo, end, request } = this.timeline;
    const whole = from === first && to === last;
    this.range.textContent = whole ? "Double-click or Ctrl + scroll to zoom, drag to move" : `Showing ${cyclesText(from, to)}`;
    this.averaged.hidden = whole || Math.min(to, end) <= Math.max(from, detailTo);
    this.averaged.replaceChildren("For every cycle of this window: ", element("code", "", `${request}cycles=(${from}, ${Math.min(to, end)}))`));
  }

  private addTools(): void {
    const { zoom } = this;
    const tools = element(
      "div",
      "wl-tools",
      this.range,
      button("+", "Zoom in", () => zoom.scale(1 / 3)),
      button("−", "Zoom out", () => zoom.scale(3)),
      button("Reset", "Show every cycle", () => zoom.set(zoom.first, zoom.last)),
    );
    this.host.parentElement?.querySelector(".wl-title")?.append(tools);
  }

  private listen(): void {
    const { host, zoom } = this;
    host.tabIndex = 0;
    // A plain wheel scrolls the page, until the reader clicks on the chart.
    const guardWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey && document.activeElement !== host) event.stopPropagation();
    };
    for (const type of ["wheel", "mousewheel"]) host.addEventListener(type, guardWheel as EventListener, { capture: true, passive: true });
    host.addEventListener("click", () => host.focus({ preventScroll: true }));
    host.addEventListener("dblclick", (event) => zoom.scale(event.shiftKey ? 4 : 1 / 4, this.place(event).share));
    host.addEventListener("mousemove", (event) => this.explain(event));
    host.addEventListener("mouseleave", () => {
      this.tip.hidden = true;
      zoom.point();
      host.blur();
    });
    const keys: Record<string, (() => void) | undefined> = {
      "+": () => zoom.scale(1 / 2),
      "=": () => zoom.scale(1 / 2),
      "-": () => zoom.scale(2),
      "0": () => zoom.set(zoom.first, zoom.last),
      ArrowLeft: () => zoom.slide(-1 / 4),
      ArrowRight: () => zoom.slide(1 / 4),
    };
    host.dataset.lmSuppressShortcuts = "true"; // JupyterLab restarts the kernel on 0, 0
    host.addEventListener("keydown", (event) => {
      const act = keys[event.key];
      if (!act || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      act();
    });
  }

  private place(event: MouseEvent): { x: number; y: number; share: number } {
    const corner = this.host.getBoundingClientRect();
    const x = event.clientX - corner.left;
    return { x, y: event.clientY - corner.top, share: (x - this.plot.x) / this.plot.width };
  }

  private point(share?: number): void {
    this.cursor.hidden = share === undefined;
    this.cursor.style.left = `${this.plot.x + (share ?? 0) * this.plot.width}px`;
    this.cursor.style.height = `${this.plot.height}px`;
  }

  private explain(event: MouseEvent): void {
    const { x, y, share } = this.place(event);
    const { tip, zoom, host } = this;
    const inside = share >= 0 && share < 1 && y < this.plot.height;
    zoom.point(inside ? share : undefined);
    const band = this.bands.find(({ top, info }) => y >= top && y < top + info.height);
    const columns = (band?.weights.length ?? 0) / this.timeline.categories.length;
    const edge = (column: number): number => zoom.from + Math.floor((column * zoom.cycles) / columns);
    const [from, to] = [edge(Math.floor(share * columns)), edge(Math.floor(share * columns) + 1)];
    tip.replaceChildren(...((inside && band && event.buttons === 0 && this.hover?.describe(band, from, to)) || []));
    tip.hidden = !tip.hasChildNodes();
    if (tip.hidden) return;
    // Keep clear of the pointer, and inside the output, which clips what sticks out.
    const [width, height] = [tip.offsetWidth, tip.offsetHeight];
    const bounds = (host.closest(".warplab") ?? host).getBoundingClientRect();
    const below = Math.min(bounds.bottom, innerHeight) - event.clientY;
    tip.style.left = `${Math.max(0, x + 16 + width <= host.clientWidth ? x + 16 : x - 16 - width)}px`;
    tip.style.top = `${below > height + 16 ? y + 14 : y - Math.min(height + 14, event.clientY - bounds.top)}px`;
  }
}

function sliderStyle(theme: Theme): object {
  const handleStyle = { color: theme.muted, borderWidth: 0 };
  return {
    height: 8,
    bottom: 8,
    showDetail: false,
    showDataShadow: false,
    brushSelect: false,
    borderColor: "transparent",
    backgroundColor: theme.faint,
    fillerColor: theme.rule,
    handleIcon: "circle",
    handleSize: 11,
    handleStyle,
    emphasis: { handleStyle, handleLabel: { show: false } },
  };
}
