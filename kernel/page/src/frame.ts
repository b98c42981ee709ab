// Runs inside the sandbox that shows one output with scripts: it takes the HTML
// from the page, and reports its height.

addEventListener("message", (event: MessageEvent<unknown>): void => {
  if (event.source !== parent || typeof event.data !== "string") return;
  // Unlike innerHTML, a contextual fragment runs its scripts.
  document.body.replaceChildren(document.createRange().createContextualFragment(event.data));
});

new ResizeObserver((): void => {
  const scrollbar = innerHeight - document.documentElement.clientHeight;
  parent.postMessage({ height: Math.ceil(document.body.getBoundingClientRect().height) + scrollbar }, "*");
}).observe(document.body);
