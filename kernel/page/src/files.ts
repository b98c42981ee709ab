// The list of notebooks at the side.

import { call, contentsUrl, folderOf, list, pageFor, request, stemOf } from "./api";
import { attempt, button, element, part } from "./dom";
import type { Entry } from "./format";

export type Navigate = (path: string) => Promise<void>;

export function showFiles(top: Entry[], open: string, navigate: Navigate): void {
  const create = async (): Promise<void> => navigate((await call<Entry>("POST", contentsUrl(folderOf(open)), { type: "notebook" })).path);
  const addCourse = async (): Promise<void> => {
    await request("POST", "api/course");
    await navigate(open);
  };
  part("files").replaceChildren(
    element("h1", {}, element("img", { src: "static/logo.svg", alt: "", width: 26, height: 26 }), "warplab"),
    tree(top, open),
    button("New notebook", create),
    button("Add the course", addCourse, "Copy the course's notebooks here. Files that exist are left as they are."),
  );
}

function tree(entries: Entry[], open: string): HTMLElement {
  const items = [
    ...entries.filter(({ type }) => type === "notebook").map(({ path }) => link(path, open)),
    ...entries.filter(({ type }) => type === "directory").map((entry) => folder(entry, open)),
  ];
  return element("ul", {}, ...items.map((item) => element("li", {}, item)));
}

function link(path: string, open: string): HTMLElement {
  return element("a", { href: pageFor(path), ariaCurrent: path === open ? "page" : null }, stemOf(path));
}

function folder({ name, path }: Entry, open: string): HTMLElement {
  const summary = element("summary", {}, name);
  const details = element("details", { open: open.startsWith(`${path}/`) }, summary);
  details.ontoggle = () => attempt(async () => details.open && details.replaceChildren(summary, tree(await list(path), open)));
  return details;
}
