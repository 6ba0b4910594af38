// First in the page, so that it works even when the rest does not arrive.
window.pyrules = {
  // All of one owner's sites share an origin, so names carry the site's path.
  name: `pyrules:${new URL(".", location).pathname}`,
  settings: {},
  fail(cause) {
    if (!document.getElementById("failure").hidden) return;
    if (document.documentElement.hasAttribute("data-ready")) return;
    document.documentElement.dataset.failed = "";
    document.getElementById("cause").textContent = cause;
    document.getElementById("failure").hidden = false;
    dispatchEvent(new Event("pyrules:failed"));
  },
};

try {
  // The first line of the saved document holds the settings.
  const saved = localStorage.getItem(pyrules.name);
  pyrules.settings = { ...JSON.parse(`${saved.slice(0, saved.indexOf(",\n"))}}`).settings.app };
  document.documentElement.dataset.theme = pyrules.settings.theme ?? "auto";
} catch {
  // Nothing is saved, or it cannot be read. Python says which.
}

addEventListener("DOMContentLoaded", () => {
  const hasShellRun = "connect" in pyrules;
  if (hasShellRun) return;
  pyrules.fail("The page could not be downloaded in full, or this browser is too old for it.");
});

addEventListener("click", async ({ target }) => {
  if (target.id !== "retry") return;
  try {
    // A build that cannot start must not stand in the way of the one that mends it.
    const { waiting } = await navigator.serviceWorker.getRegistration();
    waiting.addEventListener("statechange", () => location.reload(), { once: true });
    waiting.postMessage("activate");
  } catch {
    location.reload();
  }
});
