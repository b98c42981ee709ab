// One page load shows one notebook: the one in the address, or else the first.

import { call, contentsUrl, escapePath, folderOf, list, pageFor, Refusal, setToken, signIn, stemOf } from "./api";
import { addControls } from "./commands";
import { attempt, button, element, part, showBanner } from "./dom";
import { showFiles, type Navigate } from "./files";
import type { Entry, NotebookData } from "./format";
import { Notebook } from "./notebook";

async function main(): Promise<void> {
  let top: Entry[];
  try {
    await signIn();
    top = await list("");
  } catch (error) {
    if (error instanceof Refusal && error.status === 403) return askForToken();
    throw error;
  }
  const path = new URLSearchParams(location.search).get("open") || (top.find(({ type }) => type === "notebook")?.path ?? "");
  let notebook: Notebook | undefined;
  const navigate: Navigate = async (target) => {
    if (!notebook || (await notebook.saver.save())) location.assign(pageFor(target));
  };
  showFiles(top, path, navigate);
  followLinks(path, navigate);
  if (!path) return part("notebook").append(element("p", {}, "This folder has no notebook yet. Start a new one, or add the course."));

  history.replaceState(null, "", pageFor(path));
  document.title = `${stemOf(path)} · warplab`;
  notebook = new Notebook(await call<Entry<NotebookData>>("GET", `${contentsUrl(path)}?type=notebook`));
  addControls(notebook);
  await Promise.all([notebook.show(), notebook.kernel.start()]);
}

/** Saves before following a link to a notebook, from the list or from a text cell. */
function followLinks(open: string, navigate: Navigate): void {
  document.addEventListener("click", (event) => {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = new URL(href, `${location.origin}/${escapePath(folderOf(open))}`);
    const path = target.searchParams.get("open") ?? decodeURIComponent(target.pathname.slice(1));
    if (target.origin !== location.origin || !/\.ipynb$/i.test(path)) return;
    event.preventDefault();
    void attempt(() => navigate(path));
  });
}

function askForToken(): void {
  const input = element("input", { type: "password", ariaLabel: "Token" });
  const submit = (): void => {
    setToken(input.value.trim().replace(/^.*[?&]token=/, ""));
    location.reload();
  };
  input.onkeydown = ({ key }) => key === "Enter" ? submit() : undefined;
  showBanner("Paste the address or the token that warplab serve printed:", input, button("Open", submit));
  input.focus();
}

void attempt(main);
