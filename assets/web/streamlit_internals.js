// The only script that relies on how Streamlit builds its page. tests/browser/test_internals.py fails
// if that changes.
(() => {
  const P = window.Paretoscope;

  P.streamlitInternals = {
    // Whether the page's script is running, or about to.
    isRunning: () => Boolean(
      document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])")),
    isConnected: () => Boolean(document.querySelector("[data-test-connection-state=CONNECTED]")),
  };

  // The second half of a double click would land on the button that has taken the first one's place.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest?.("[class*=st-key-single-]")) event.stopPropagation();
  }, { capture: true });

  // On a phone the sidebar covers the page, and Streamlit leaves it open after a tap on one of its links.
  document.addEventListener("click", ({ target }) => {
    if (!matchMedia("(max-width: 740px)").matches || !target.closest?.("[data-testid=stSidebarNavLink]")) return;
    setTimeout(() => document.querySelector("[data-collapsed=false] [data-testid=stSidebarCollapseButton] button")?.click());
  });
})();
