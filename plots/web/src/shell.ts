// Runs at the end of every scripted display, and starts each one that is not yet started.
import { type Live, type Mount, themeEvent } from "./data";
import { button, bytesOf, element } from "./dom";

function inflate(holder: Element): Promise<string> {
  const packed = new Blob([bytesOf(holder.textContent ?? "")]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text();
}

function loadLibrary(holder: HTMLElement): Promise<Mount> {
  const libraries = (window.warplabLibraries ??= {});
  return (libraries[holder.dataset.version ?? ""] ??= inflate(holder).then((code) => {
    document.head.appendChild(element("script", "", code)).remove();
    return window.warplabMount as Mount;
  }));
}

/** A page is dark if its text is light. That holds in every notebook program. */
function followTheme(root: HTMLElement): void {
  const [red, green, blue] = (getComputedStyle(root).color.match(/[\d.]+/g) ?? []).map(Number);
  const dark = red + green + blue > 384;
  if (dark === root.classList.contains("wl-dark")) return;
  root.classList.toggle("wl-dark", dark);
  for (const swatch of root.querySelectorAll<HTMLElement>(".wl-swatch[data-dark^='#']")) {
    swatch.dataset.light ??= swatch.style.color;
    swatch.style.color = (dark && swatch.dataset.dark) || swatch.dataset.light;
  }
  root.dispatchEvent(new Event(themeEvent));
}

function watchTheme(): void {
  if (window.warplabWatchesTheme) return;
  window.warplabWatchesTheme = true;
  const update = (): void => document.querySelectorAll<HTMLElement>(".warplab.wl-started").forEach(followTheme);
  for (const node of [document.documentElement, document.body]) {
    new MutationObserver(update).observe(node, { attributes: true });
  }
  document.addEventListener("load", update, true); // a theme's style sheet arrives after its attributes
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
}

function startTabs(tabs: HTMLElement): void {
  const panels = [...tabs.children] as HTMLElement[];
  const choose = (chosen: number): void =>
    panels.forEach((panel, i) => {
      panel.hidden = i !== chosen;
      buttons[i].setAttribute("aria-selected", String(i === chosen));
    });
  const buttons = panels.map((panel, i) => {
    const name = panel.dataset.name ?? "";
    const tab = button(name, name, () => choose(i));
    tab.setAttribute("role", "tab");
    panel.setAttribute("role", "tabpanel");
    return tab;
  });
  const list = element("div", "", ...buttons);
  list.setAttribute("role", "tablist");
  tabs.prepend(list);
  choose(0);
}

function startDiagram(host: HTMLElement, { svg = "", steps = [] }: Live): void {
  host.innerHTML = svg; // written by package draw, which escapes all text
  if (steps.length < 2) return;
  const caption = element("span", "");
  caption.ariaLive = "polite";
  let step = 0; // 0 shows them all
  const show = (next: number): void => {
    step = (next + steps.length + 1) % (steps.length + 1);
    caption.textContent = step === 0 ? `All ${steps.length} at once. Step through them one by one.` : steps[step - 1];
    for (const shape of host.querySelectorAll<SVGElement>("[data-step]:not([data-step='0'])")) {
      shape.classList.toggle("wl-dim", step > 0 && Number(shape.dataset.step) !== step);
    }
  };
  const buttons = [
    button("‹", "Previous step", () => show(step - 1)),
    button("›", "Next step", () => show(step + 1)),
    button("All", "Show all steps", () => show(0)),
  ];
  host.before(element("div", "wl-tools", ...buttons, caption));
  show(0);
}

async function start(root: HTMLElement, data: Element): Promise<void> {
  root.classList.add("wl-started");
  new ResizeObserver(() => followTheme(root)).observe(root); // it may be out of the page when the theme changes
  followTheme(root);
  root.querySelectorAll<HTMLElement>(".wl-tabs").forEach(startTabs);
  const holder = root.querySelector<HTMLElement>("script[data-warplab=echarts]");
  const library = holder && loadLibrary(holder);
  const hosts = root.querySelectorAll<HTMLElement>(".wl-chart");
  const charts = (JSON.parse(await inflate(data)) as Live[]).map((live, i) => ({ host: hosts[i], live }));
  for (const { host, live } of charts) {
    if (live.kind === "diagram") startDiagram(host, live);
  }
  (await library)?.(root, charts.filter(({ live }) => live.kind !== "diagram"));
}

watchTheme();
// An untrusted output has lost its script elements, so it is never started.
for (const data of document.querySelectorAll(".warplab:not(.wl-started) > script[data-warplab=data]")) {
  void start(data.parentElement as HTMLElement, data);
}
