// The only script that relies on how Streamlit builds its page. tests/browser/test_internals.py fails
// if that changes.
(() => {
  const P = window.Paretoscope;

  P.streamlitInternals = {
    // Whether the page's script is running, or about to.
    isRunning: () => Boolean(
      document.querySelector("[data-test-script-state]:not([data-test-script-state=notRunning])")),
  };
})();
