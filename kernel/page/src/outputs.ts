// Shows a cell's outputs. None is trusted, whether stored or fresh.

import { element, inert } from "./dom";
import type { Bundle, Message, Output } from "./format";

const pictureTypes = ["image/png", "image/jpeg", "image/gif"];

/** A code cell's outputs and their elements, kept in step. */
export class Outputs {
  readonly node = element("div");
  private items: Output[] = [];
  private readonly displays = new Map<string, number>();

  set(outputs: Output[]): void {
    this.items = [];
    this.displays.clear();
    this.node.replaceChildren();
    for (const output of outputs) this.add(output);
  }

  /** The outputs to save: all but progress bars. */
  saved(): Output[] {
    const transient = new Set(this.displays.values());
    return this.items.filter((_, index) => !transient.has(index));
  }

  /** Takes in a message, and reports whether it was an output. */
  receive({ header: { msg_type: kind }, content: { transient, ...content } }: Message): boolean {
    const last = this.items.at(-1);
    const display = transient?.display_id;
    if (kind === "stream" && last?.output_type === "stream" && last.name === content.name) {
      this.replace(this.items.length - 1, { ...last, text: `${last.text}${content.text}` });
    } else if (display && this.displays.has(display)) {
      this.replace(this.displays.get(display)!, { output_type: "display_data", ...content });
    } else if (["stream", "display_data", "update_display_data", "execute_result", "error"].includes(kind)) {
      if (display) this.displays.set(display, this.items.length);
      this.add({ output_type: kind.replace("update_", ""), ...content });
    } else if (content.payload?.[0]) {
      this.add({ output_type: "display_data", data: content.payload[0].data, metadata: {} });
    } else {
      return false;
    }
    return true;
  }

  private add(output: Output): void {
    this.items.push(output);
    this.node.append(render(output));
  }

  private replace(index: number, output: Output): void {
    this.items[index] = output;
    this.node.children[index]?.replaceWith(render(output));
  }
}

function render(output: Output): HTMLElement {
  if (output.output_type === "stream") return text(output.name === "stderr" ? "stderr" : "stdout", output.text);
  if (output.output_type === "error") return text("error", [output.traceback].flat().join("\n"));
  return renderBundle(output.data ?? {});
}

function renderBundle(data: Bundle): HTMLElement {
  const html = data["text/html"];
  if (typeof html === "string") return /<script/i.test(html) ? sandboxed(html) : sanitised(html);
  const svg = data["image/svg+xml"];
  if (typeof svg === "string") return picture(`data:image/svg+xml,${encodeURIComponent(svg)}`);
  const type = pictureTypes.find((candidate) => candidate in data);
  return type ? picture(`data:${type};base64,${data[type]}`) : text("result", data["text/plain"]);
}

function text(kind: string, content: unknown): HTMLElement {
  // Other kernels colour their tracebacks, and redraw lines after a carriage return.
  const plain = String(content ?? "").replace(/\x1b\[[0-9;]*[A-Za-z]/g, "");
  const lines = plain.split(/\r?\n/).map((line) => line.split("\r").findLast(Boolean) ?? "");
  return element("pre", { className: `output ${kind}`, hidden: !plain }, lines.join("\n"));
}

function picture(src: string): HTMLElement {
  return element("div", { className: "output" }, element("img", { src, alt: "output" }));
}

/** The shadow root keeps the output's style sheets off the page. */
function sanitised(html: string): HTMLElement {
  const host = element("div");
  host.attachShadow({ mode: "open" }).append(inert(html));
  return element("div", { className: "output" }, host);
}

function sandboxed(html: string): HTMLElement {
  const frame = element("iframe", { className: "output", title: "Output", src: "static/dist/frame.html" });
  frame.sandbox.add("allow-scripts", "allow-downloads");
  // This fires again whenever the cell is moved.
  frame.onload = () => frame.contentWindow?.postMessage(html, "*");
  return frame;
}

addEventListener("message", ({ source, data }: MessageEvent<{ height?: unknown } | null>): void => {
  const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source);
  if (frame && typeof data?.height === "number") frame.style.height = `${Math.min(data.height, 30_000)}px`;
});
