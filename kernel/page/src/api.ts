// Calls to the server.

import type { CellData, Entry } from "./format";

// Storage, unlike a cookie, belongs to this port alone.
const tokenKey = "warplab-token";

export const token = (): string => localStorage.getItem(tokenKey) ?? "";
export const setToken = (value: string): void => localStorage.setItem(tokenKey, value);

/** Takes the token, or a one-time code for it, out of the address bar. */
export async function signIn(): Promise<void> {
  const address = new URL(location.href);
  const given = address.searchParams.get("token");
  const code = address.searchParams.get("launch");
  address.searchParams.delete("token");
  address.searchParams.delete("launch");
  history.replaceState(null, "", address);
  if (given) setToken(given);
  if (code) setToken((await call<{ token: string }>("POST", "api/launch", { code })).token);
}

export class Refusal extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

export async function request(method: string, url: string, body?: unknown, headers: HeadersInit = {}): Promise<Response> {
  const response = await fetch(url, {
    method,
    headers: { Authorization: `token ${token()}`, ...headers },
    body: body === undefined ? null : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Is warplab serve still running?");
  });
  if (response.ok) return response;
  const answer: { message?: string } = await response.json().catch(() => ({}));
  throw new Refusal(response.status, answer.message ?? response.statusText);
}

export async function call<Answer>(method: string, url: string, body?: unknown, headers?: HeadersInit): Promise<Answer> {
  return JSON.parse(await (await request(method, url, body, headers)).text(), keepDigits);
}

/** Keeps numbers such as 1.0 and 64-bit ids as they were written, for the next save. */
function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
  const source = context?.source;
  return rawJSON && source && typeof value === "number" && String(value) !== source ? rawJSON(source) : value;
}

export const escapePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
export const contentsUrl = (path: string): string => `api/contents/${escapePath(path)}`;
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string => path.slice(folderOf(path).length).replace(/\.ipynb$/i, "");
export const pageFor = (path: string): string => `?open=${escapePath(path)}`;

export async function list(folder: string): Promise<Entry[]> {
  return (await call<Entry<Entry[]>>("GET", contentsUrl(folder))).content;
}

export function renderMarkdown(path: string, cells: CellData[]): Promise<string[]> {
  return call("POST", `api/markdown/${escapePath(path)}`, cells.map(({ source, attachments }) => ({ source, attachments })));
}
