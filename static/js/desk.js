// What every page does: the phone's navigation drawer, menus, and failed htmx requests.

const sidebar = document.querySelector("#sidebar");
const drawerButton = document.querySelector("[data-drawer-open]");

function setDrawer(open) {
  sidebar.classList.toggle("open", open);
  drawerButton.setAttribute("aria-expanded", open);
  (open ? sidebar.querySelector("[data-drawer-close]") : drawerButton).focus();
}

const openMenus = () => document.querySelectorAll("details.menu[open]");
const drawerIsOpen = () => sidebar?.classList.contains("open");

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) if (!menu.contains(target)) menu.open = false;
  if (target.closest("[data-drawer-open]")) setDrawer(true);
  else if (drawerIsOpen() && (target.closest("[data-drawer-close]") || !sidebar.contains(target))) {
    setDrawer(false);
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  if (drawerIsOpen()) setDrawer(false);
});

document.addEventListener("click", ({ target }) => target.closest(".item > [data-dismiss]")?.parentElement.remove());

// A plain form that destroys something asks first.
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// An error shows in the [data-error] of the nearest [data-error-scope], or else atop the page.
// An element marked data-own-errors deals with its failures itself.
const pageError = document.querySelector("#page-error");

function errorPlace(element) {
  if (element.closest("[data-own-errors]")) return null;
  return element.closest("[data-error-scope]")?.querySelector("[data-error]") ?? pageError;
}

function showError({ detail }, message) {
  const place = errorPlace(detail.elt);
  if (place) place.textContent = message;
}

document.addEventListener("htmx:beforeRequest", (event) => showError(event, ""));
document.addEventListener("htmx:sendError", (event) => showError(event, pageError.dataset.offline));
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showError(event, explained ? xhr.responseText : pageError.dataset.broken);
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  // Without HTTPS there is no clipboard, and the selection is the next best thing.
  field.select();
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  button.lastElementChild.textContent = button.dataset.copied;
});
