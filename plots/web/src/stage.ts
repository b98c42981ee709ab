import { type EChartsType, init } from "echarts/core";
import { themeEvent } from "./data";
import { element } from "./dom";

export interface Theme {
  dark: boolean;
  ink: string;
  muted: string;
  rule: string;
  faint: string;
  paper: string;
  font: string;
}

function themeOf(root: HTMLElement): Theme {
  const dark = root.classList.contains("wl-dark");
  const [ink, muted, paper] = dark ? ["#e6e9ed", "#a5adb7", "#16181c"] : ["#1f2328", "#59636e", "#ffffff"];
  return { dark, ink, muted, paper, rule: "#8c959f66", faint: "#8c959f22", font: getComputedStyle(root).fontFamily };
}

function echartsTheme(theme: Theme): object {
  const axis = {
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: theme.muted, fontSize: 11, hideOverlap: true },
    nameTextStyle: { color: theme.muted, fontSize: 12 },
    splitLine: { lineStyle: { color: [theme.faint] } },
  };
  return {
    textStyle: { fontFamily: theme.font },
    // The margins are worked out with the still picture's, and linked timelines must line up.
    grid: { outerBoundsMode: "none" },
    valueAxis: axis,
    logAxis: axis,
    categoryAxis: axis,
    bar: { barMaxWidth: 96, label: { color: theme.muted, fontSize: 11 } },
    visualMap: { textStyle: { color: theme.muted, fontSize: 11 } },
    tooltip: { confine: true, backgroundColor: theme.paper, borderColor: theme.rule, textStyle: { color: theme.ink, fontSize: 12 } },
  };
}

/**
 * Replaces a still picture with a chart that exists only while it has a size. So a hidden tab
 * costs nothing, and an output that is cleared frees its charts.
 */
export function keepAlive(
  root: HTMLElement,
  host: HTMLElement,
  height: number,
  start: (chart: EChartsType, theme: Theme) => void,
): void {
  const stage = element("div", "wl-stage");
  stage.style.height = `${height}px`;
  const picture = host.querySelector("img");
  stage.setAttribute("role", "img");
  stage.ariaLabel = picture?.alt ?? "";
  picture?.replaceWith(stage);

  let chart: EChartsType | undefined;
  const stop = (): void => {
    chart?.dispose();
    chart = undefined;
  };
  const fit = (): void => {
    if (stage.clientWidth === 0) return stop();
    if (chart) return chart.resize();
    const theme = themeOf(root);
    chart = init(stage, echartsTheme(theme));
    start(chart, theme);
  };
  new ResizeObserver(fit).observe(stage);
  root.addEventListener(themeEvent, () => {
    stop();
    fit();
  });
}

const formatter = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 13 });

/** Groups the thousands, as the still pictures do. */
export function grouped(value: number): string {
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-4 || size >= 1e15) ? String(Number(value.toPrecision(13))) : formatter.format(value);
}
