// @ts-check
// The forms work without this script. It sends them without leaving the page, and adds the keys.
{
  /** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

  /** @type {(selector: string, within?: ParentNode) => any} */
  const one = (selector, within = document) => within.querySelector(selector);
  /** @type {(selector: string, within?: ParentNode) => any[]} */
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const typable = "textarea, input:not([type=hidden], [name=line])";
  /** @type {HTMLFormElement | null} */
  const compose = one("#compose");
  /** What the server last sent for each part that it may send again. */
  const sent = new Map(all("[data-live]").map((part) => [part.id, part.innerHTML]));
  /** Edits are sent one after another, and leaving the page waits for them. */
  let queue = Promise.resolve(true);
  let unsent = 0;
  let fading = 0;

  /** @type {(within: ParentNode) => Field | undefined} */
  const draftIn = (within) =>
    all(`form:not(#try) :is(${typable})`, within).find((field) => field.value !== field.defaultValue);

  /** @type {(words: string, stays?: boolean) => void} */
  const tell = (words, stays) => {
    clearTimeout(fading);
    const status = one("#status");
    if (status) status.textContent = words;
    if (status && !stays) fading = setTimeout(() => (status.textContent = ""), 1500);
  };

  const offerComments = () => {
    for (const select of all(".reuse")) {
      select.replaceChildren(select.options[0], ...all("#bank option").map((option) => option.cloneNode(true)));
      select.hidden = select.options.length === 1;
    }
  };

  /** @type {(page: Document, form: HTMLFormElement) => void} Shows what an edit has changed, and spares all drafts. */
  const takeOver = (page, form) => {
    for (const part of all(form.id === "try" ? "#tried" : "[data-live]", page)) {
      const old = document.getElementById(part.id);
      if (!old || sent.get(part.id) === part.innerHTML || draftIn(old)) continue;
      if (old.contains(compose)) one("#home").append(compose);
      sent.set(part.id, part.innerHTML);
      old.replaceChildren(...part.childNodes);
    }
    offerComments();
    if (form.id === "try") return;
    for (const old of all("form.field")) {
      const [field, now] = [old.elements.value, one(`#${old.id}`, page).elements];
      if (field.value !== field.defaultValue && old !== form) continue;
      // Going on typing while the save is under way must lose nothing.
      if (field.value === field.defaultValue && field.value !== now.value.value) {
        field.value = field.defaultValue = now.value.value;
      }
      old.elements.was.value = now.was.value;
    }
    const grid = one("#grid");
    for (const [i, row] of all("#grid tbody tr", page).entries()) {
      const old = grid && rows[i];
      if (old?.dataset.search !== row.dataset.search || old.innerHTML === row.innerHTML) continue;
      old.dataset.facets = row.dataset.facets;
      old.replaceChildren(...row.childNodes);
    }
  };

  /** @type {WeakMap<Element, Element>} Each form's refusal, and for the form inside that, the form that was refused. */
  const linked = new WeakMap();

  /** @type {(form: HTMLFormElement, button?: HTMLElement | null) => Promise<boolean>} */
  const send = async (form, button) => {
    const origin = /** @type {HTMLFormElement} */ (form.closest(".refusal") ? linked.get(form) : form);
    /** @type {Field | null} */
    const field = origin.matches(".field") ? one(typable, origin) : null;
    if (field && form === origin && field.value === field.defaultValue) return true;
    const body = new URLSearchParams(/** @type {any} */ (new FormData(form, button)));
    let page = new Document();
    tell(form.id === "try" ? "Running…" : "Saving…", true);
    try {
      const response = await fetch(location.pathname, { method: "POST", body });
      page = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      // It is told below.
    }
    linked.get(origin)?.remove();
    field?.removeAttribute("aria-invalid");
    if (one("#notices", page)) {
      if (field) field.defaultValue = (body.get("value") ?? "").replaceAll("\r\n", "\n");
      else if (origin.id !== "try") origin.reset();
      // The page may now be of newer work than it shows.
      if (form !== origin && body.get("work") !== one("[name=work]", origin)?.value) queue.then(() => location.reload());
      takeOver(page, origin);
      tell(form.id === "try" ? "" : "✓ Saved");
      return true;
    }
    const refusal = one("#refusal", page) ?? Object.assign(document.createElement("p"), {
      className: "card alert refusal",
      role: "alert",
      textContent: "! Not saved: umpire review does not answer here any more. Start it again, and open its new address.",
    });
    for (const again of all("form", refusal)) linked.set(again, origin);
    linked.set(origin, refusal);
    (origin.closest("#bar") ?? origin).after(refusal);
    field?.setAttribute("aria-invalid", "true");
    // What is typed next is meant for the form, and must not be taken for keys.
    if (!one(":focus")) one(typable, origin)?.focus();
    tell("");
    return false;
  };

  /** @type {(form: HTMLFormElement, button?: HTMLElement | null) => Promise<boolean>} */
  const enqueue = (form, button) => {
    if (form.id === "try") return send(form);
    unsent++;
    return (queue = queue.then(() => send(form, button).finally(() => unsent--)).catch(() => false));
  };

  /** @type {(link: HTMLAnchorElement | null) => Promise<void>} Stays if the last edit was refused, so that it is seen. */
  const leave = async (link) => {
    const wasBusy = unsent > 0;
    if (((await queue) || !wasBusy) && link?.href) location.href = link.href;
  };

  /** @type {(line: HTMLElement) => void} */
  const commentOn = (line) => {
    if (!compose) return;
    one("[name=about]", compose).value = `file ${one(`#${line.id.replace(/-\d+$/, "")}`).dataset.path}`;
    one("[name=line]", compose).value = one(".n", line).textContent;
    line.after(compose);
    one("textarea", compose).focus();
  };

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    // Enter after a line's number leads on to the words.
    const words = one("[name=text]", form);
    if (words?.value.trim() === "" && !event.submitter?.matches("[name=delete]")) return words.focus();
    // Keys work again once a comment is sent.
    if (!form.matches(".field, #try")) one(":focus")?.blur();
    enqueue(form, event.submitter);
  });
  document.addEventListener("change", (event) => {
    const control = /** @type {any} */ (event.target);
    if (control.form?.matches(".field")) enqueue(control.form);
    if (!control.matches(".reuse") || !control.value) return;
    control.form.elements.text.value = control.value;
    control.form.elements.points.value = control.selectedOptions[0].dataset.points;
  });
  compose?.addEventListener("reset", () => one("#home").append(compose));
  document.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const link = target.closest("a");
    if (target.matches(".review .lines .n")) commentOn(/** @type {HTMLElement} */ (target.parentElement));
    if (link && one("#grid")) rememberList(link);
    if (link && unsent > 0 && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      leave(link);
    }
  });
  window.addEventListener("beforeunload", (event) => {
    if (unsent > 0 || draftIn(document)) event.preventDefault();
  });
  // Back must show the marks as they are now.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());

  /** @type {Record<string, () => unknown>} */
  const keys = {
    c: () => compose && one("textarea", compose).focus(),
    l: () => {
      const line = one(".lines > .at") ?? one(".listing[open] .lines > [id]");
      if (!line) return;
      commentOn(line);
      one("[name=line]", compose ?? document).select();
    },
    r: async () => {
      await queue;
      const draft = draftIn(document);
      if (draft) {
        draft.focus();
        tell("Save this or take it back first");
      } else if (one("#tick .done") || (await enqueue(one("#tick")))) leave(one("#next[href]") ?? one("#up"));
    },
  };
  document.addEventListener("keydown", (event) => {
    const target = /** @type {any} */ (event.target);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && target.form) {
      event.preventDefault();
      target.form.requestSubmit();
    }
    if (event.key === "Escape") target.blur();
    if (!compose || event.ctrlKey || event.metaKey || event.altKey || target.matches("input, textarea, select")) return;
    // On a keyboard without Latin letters, the place of a key counts.
    const key = /^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "").toLowerCase();
    const control = all("[data-key]").find((element) => element.dataset.key === key);
    if (!control && !Object.hasOwn(keys, key)) return;
    event.preventDefault();
    if (!control) keys[key]();
    else if (control.matches("a")) leave(control);
    else control.focus();
  });

  // Next and Previous follow the list that the student was picked from.
  const listKey = "list " + location.pathname.split("/")[1];
  /** @type {(link: HTMLAnchorElement) => void} */
  const rememberList = (link) => {
    const pages = all("#grid tbody tr:not([hidden]) a", link.closest("#grid") ? document : new Document());
    sessionStorage.setItem(listKey, JSON.stringify({ query: location.search, pages: pages.map((a) => a.pathname) }));
  };
  if (compose) {
    const { query = "", pages = [] } = JSON.parse(sessionStorage.getItem(listKey) ?? "{}");
    const at = pages.indexOf(location.pathname);
    one("#up").search = query;
    for (const [link, page] of at < 0 ? [] : [[one("#previous"), pages[at - 1]], [one("#next"), pages[at + 1]]]) {
      if (page) link.href = page;
      else link.removeAttribute("href");
    }
    if (at >= 0) one("#position").textContent = `${at + 1} of ${pages.length}`;
    const [pane, first] = [one(".beside"), one(".lines > .at")];
    if (first) pane.scrollTop = first.getBoundingClientRect().top - pane.clientHeight / 2;
  }
  offerComments();
}
