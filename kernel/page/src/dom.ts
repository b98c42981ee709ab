// Small helpers for building the page.

import DOMPurify from "dompurify";

/** Parses HTML, less whatever could run. */
export function inert(html: string): DocumentFragment {
  return DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORCE_BODY: true }) ?? new DocumentFragment();
}

/** Makes an element. Strings among its children are text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export type Action = () => unknown;

/** Runs an action, and shows its failure in the banner. */
export async function attempt(action: Action): Promise<void> {
  try {
    await action();
  } catch (error) {
    showBanner(error instanceof Error ? error.message : String(error), button("Dismiss", hideBanner));
  }
}

export function button(label: string, action: Action, title = ""): HTMLButtonElement {
  return element("button", { type: "button", title, onclick: () => attempt(action) }, label);
}

export function part(id: "files" | "toolbar" | "banner" | "notebook"): HTMLElement {
  return document.getElementById(id)!;
}

export function showBanner(text: string, ...controls: Node[]): void {
  part("banner").replaceChildren(text, ...controls);
  part("banner").hidden = false;
}

export function hideBanner(): void {
  part("banner").hidden = true;
}

/** crypto.randomUUID exists only on https and localhost. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
