// The connection to a notebook's kernel.

import { call, Refusal, request, token } from "./api";
import { attempt, button, hideBanner, randomId, showBanner } from "./dom";
import type { Message } from "./format";

const reconnectDelay = 1000;

// A request's id is "tab:cell:random". The tab's part survives a reload, so the
// rest of a running cell's output still finds its cell, and no other tab's does.
const tab = sessionStorage.getItem("warplab-tab") ?? randomId();
sessionStorage.setItem("warplab-tab", tab);

interface Session {
  id: string;
  kernel: { id: string; execution_state: string };
}

export class Kernel {
  /** Called with each message that a cell's execution causes. */
  onCellMessage: (cellId: string, message: Message) => void = () => {};
  /** Called when requests that were sent will never be answered. */
  onLost: () => void = () => {};
  onState: (state: string) => void = () => {};

  private session: Promise<Session> | undefined;
  private socket: WebSocket | undefined;
  private clientId = "";
  private received = 0;
  private unsent: string[] = [];
  private readonly replies = new Map<string, (reply: Message["content"]) => void>();

  constructor(private path: string) {}

  /** Finds the notebook's kernel, or starts one. */
  start(): Promise<Session> {
    return (this.session ??= call<Session>("POST", "api/sessions", { path: this.path, type: "notebook" }).then(
      (session) => {
        this.clientId = randomId();
        this.received = 0;
        this.connect(session.kernel);
        return session;
      },
      (error: unknown) => {
        this.forget();
        throw error;
      },
    ));
  }

  private connect({ id, execution_state }: Session["kernel"]): void {
    const address = new URL(`api/kernels/${id}/channels`, location.href.replace(/^http/, "ws"));
    address.search = new URLSearchParams({ session_id: this.clientId, received: String(this.received), token: token() }).toString();
    const socket = (this.socket = new WebSocket(address));
    socket.onopen = () => {
      this.onState(execution_state);
      for (const text of this.unsent.splice(0)) socket.send(text);
    };
    socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      this.socket = undefined;
      if (event.code === 1009) {
        this.onLost();
        showBanner("That cell is too large to run: the limit is 10 MiB.", button("Dismiss", hideBanner));
      }
      void this.reconnect(id);
    };
  }

  private async reconnect(id: string): Promise<void> {
    this.onState("connecting");
    for (;;) {
      await new Promise((resume) => setTimeout(resume, reconnectDelay));
      try {
        return this.connect(await call("GET", `api/kernels/${id}`));
      } catch (error) {
        if (error instanceof Refusal) break;
      }
    }
    this.forget();
    showBanner("The kernel has shut down, and its variables are gone. Running a cell starts a new one.", button("Dismiss", hideBanner));
  }

  private forget(): void {
    this.session = undefined;
    this.unsent = [];
    for (const resolve of this.replies.values()) resolve({});
    this.replies.clear();
    this.onLost();
    this.onState("off");
  }

  private receive(message: Message): void {
    this.received++;
    const parent = message.parent_header.msg_id ?? "";
    const state = message.content.execution_state;
    const [owner, cellId] = parent.split(":");
    if (state === "restarting") showBanner("The kernel died and was restarted. Its variables are gone.", button("Dismiss", hideBanner));
    if (state && cellId) this.onState(state);
    if (owner !== tab) return;
    if (cellId) {
      this.onCellMessage(cellId, message);
    } else if (message.channel === "shell") {
      this.replies.get(parent)?.(message.content);
      this.replies.delete(parent);
    }
  }

  private send(kind: string, content: object, cellId = ""): string {
    const id = `${tab}:${cellId}:${randomId()}`;
    const header = { msg_id: id, msg_type: kind, session: tab, username: "", date: new Date().toISOString(), version: "5.5" };
    const text = JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content });
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(text);
    } else {
      this.unsent.push(text);
      void attempt(() => this.start());
    }
    return id;
  }

  /** Returns the request's id. */
  execute(cellId: string, code: string): string {
    return this.send("execute_request", { code, stop_on_error: true }, cellId);
  }

  /** Asks about the code at a cursor, which Jupyter counts in code points. */
  ask(kind: "complete_request" | "inspect_request", code: string, cursor: number): Promise<Message["content"]> {
    const id = this.send(kind, { code, cursor_pos: [...code.slice(0, cursor)].length, detail_level: 0 });
    return new Promise((resolve) => this.replies.set(id, resolve));
  }

  async interrupt(): Promise<void> {
    await request("POST", `api/kernels/${(await this.start()).kernel.id}/interrupt`);
  }

  async restart(): Promise<void> {
    await request("POST", `api/kernels/${(await this.start()).kernel.id}/restart`);
  }

  /** Keeps the kernel with a notebook that was renamed. */
  async follow(path: string): Promise<void> {
    this.path = path;
    if (this.session) await request("PATCH", `api/sessions/${(await this.session).id}`, { path });
  }
}
