// Saves the notebook soon after each change, and never over someone else's.

import { call, contentsUrl, pageFor, Refusal, stemOf } from "./api";
import { button, download, hideBanner, showBanner } from "./dom";
import type { Entry, NotebookData } from "./format";

const saveDelay = 1000;
const retryDelay = 5000;
const preconditionFailed = 412;

export class Saver {
  onState: (state: string) => void = () => {};

  private version = 0;
  private savedVersion = 0;
  private timer: number | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private failed = false;

  constructor(public path: string, private hash: string, private readonly content: () => NotebookData) {
    addEventListener("beforeunload", (event) => {
      if (!this.dirty) return;
      void this.save();
      event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => void this.save());
  }

  private get dirty(): boolean {
    return this.version !== this.savedVersion;
  }

  changed(): void {
    this.version++;
    if (!this.failed) this.onState("Unsaved");
    this.saveAfter(saveDelay);
  }

  private saveAfter(delay: number): void {
    this.timer ??= window.setTimeout(() => void this.save(), delay);
  }

  /** Runs one file operation at a time, since each needs the hash from the one before. */
  private inTurn<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(operation);
    this.queue = result.catch(() => {});
    return result;
  }

  /** Reports whether the file now holds everything. If not, the banner says why. */
  save(overwrite = false): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      if (!this.dirty) return true;
      const version = this.version;
      try {
        this.hash = (await this.put(this.path, overwrite ? {} : { "If-Match": this.hash })).hash;
      } catch (error) {
        this.explain(error as Error);
        return false;
      }
      this.savedVersion = version;
      if (this.failed) hideBanner();
      this.failed = false;
      this.onState(this.dirty ? "Unsaved" : "Saved");
      return true;
    });
  }

  private put(path: string, condition: HeadersInit): Promise<Entry> {
    return call("PUT", contentsUrl(path), { type: "notebook", format: "json", content: this.content() }, condition);
  }

  private explain(error: Error): void {
    this.failed = true;
    this.onState("Not saved");
    if (error instanceof Refusal && error.status === preconditionFailed) {
      showBanner(
        "Not saved: this file has changed on disk or in another tab.",
        button("Save mine as a copy", () => this.saveCopy()),
        button("Load theirs", () => this.leaveFor(this.path)),
        button("Overwrite theirs", () => this.save(true)),
      );
    } else {
      showBanner(`Not saved. ${error.message}`, button("Download my work", () => this.download()));
      this.saveAfter(retryDelay);
    }
  }

  private async saveCopy(): Promise<void> {
    for (let copy = 1; ; copy++) {
      try {
        const path = this.path.replace(/\.ipynb$/i, "") + `-copy${copy}.ipynb`;
        return this.leaveFor((await this.put(path, { "If-None-Match": "*" })).path);
      } catch (error) {
        if (!(error instanceof Refusal && error.status === preconditionFailed)) throw error;
      }
    }
  }

  private leaveFor(path: string): void {
    this.savedVersion = this.version;
    location.assign(pageFor(path));
  }

  download(): void {
    download(`${stemOf(this.path)}.ipynb`, new Blob([JSON.stringify(this.content(), null, 1)], { type: "application/x-ipynb+json" }));
  }

  rename(path: string): Promise<void> {
    return this.inTurn(async () => {
      this.path = (await call<Entry>("PATCH", contentsUrl(this.path), { path })).path;
    });
  }
}
