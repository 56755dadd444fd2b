// Keeps unfinished pages fresh and follows a running log. Every page works without it.
"use strict";

const PAUSE_MILLIS = 2000;
const MOST_LINES = 2000;
// A log is stored in the background, so its last lines may come after the attempt's end.
const LOOKS_AFTER_END = 3;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MILLIS));

// The header keeps polling from prolonging the session. Gives null when asking again later may help.
async function poll(url) {
  const response = await fetch(url, { headers: { "X-Background": "true" }, redirect: "manual" }).catch(() => null);
  const passing = !response || response.status >= 500;
  const text = response?.ok ? await response.text().catch(() => null) : null;
  const notice = document.getElementById("stale");
  notice.hidden = text !== null;
  if (!passing && !response.ok) {
    throw new DOMException("The session has ended, or the page is gone.", "AbortError");
  }
  return text;
}

function replace(part, fresh) {
  if (!fresh || part.isEqualNode(fresh) || (!getSelection().isCollapsed && getSelection().containsNode(part, true))) {
    return;
  }
  const controls = (root) => [...root.querySelectorAll("a, button")];
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const offsets = [...part.querySelectorAll(".scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
  part.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((box, i) => box.scrollTo(...(offsets[i] ?? [0, 0])));
  controls(fresh).find((control) => control.isEqualNode(focused) && control.parentNode.isEqualNode(focused.parentNode))
    ?.focus({ preventScroll: true });
}

async function refresh() {
  const html = await poll(location.href);
  if (html !== null) {
    const page = new DOMParser().parseFromString(html, "text/html");
    document.querySelectorAll("[data-part]").forEach((part) => replace(part, page.getElementById(part.id)));
  }
}

async function keepFresh() {
  while (document.querySelector("[data-live]")) {
    await pause();
    if (!document.hidden) {
      await refresh();
    }
  }
}

function append(log, lines) {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  for (const line of lines) {
    const row = log.appendChild(document.createElement("div"));
    row.className = line.level;
    row.dataset.position = log.dataset.after = line.position;
    for (const text of [line.time, line.level, line.text]) {
      row.appendChild(document.createElement("span")).textContent = text;
    }
  }
  if (log.childElementCount > MOST_LINES) {
    [...log.children].slice(0, -MOST_LINES).forEach((row) => row.remove());
    document.querySelectorAll("[data-earlier]").forEach((link) => (link.hidden = false));
    document.querySelector("[data-earlier][rel=prev]").search = `before=${log.firstElementChild.dataset.position}`;
  }
  if (atEnd) {
    log.scrollTop = log.scrollHeight;
  }
}

async function follow(log) {
  for (let looks = LOOKS_AFTER_END; looks > 0; ) {
    const json = await poll(`${log.dataset.follow}?after=${log.dataset.after}`);
    const news = json === null ? { lines: [], running: true } : JSON.parse(json);
    append(log, news.lines);
    if (!news.more) {
      looks -= news.running ? 0 : 1;
      await pause();
    }
  }
  await refresh();
}

function unlessEnded(error) {
  if (error.name !== "AbortError") {
    throw error;
  }
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  }
});
document.querySelectorAll("[data-end]").forEach((box) => (box.scrollLeft = box.scrollWidth));
document.querySelectorAll(".log").forEach((log) => (log.scrollTop = location.search.includes("after=") ? 0 : log.scrollHeight));
document.querySelectorAll("[data-follow]").forEach((log) => follow(log).catch(unlessEnded));
keepFresh().catch(unlessEnded);
