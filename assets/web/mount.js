// Streamlit sends this file with every frame, so it only loads the other scripts, once, and passes
// each reply on to link.js.
const load = (url) => new Promise((resolve, reject) => {
  const isStyle = url.includes(".css");
  const tag = document.createElement(isStyle ? "link" : "script");
  Object.assign(tag, isStyle ? { rel: "stylesheet", href: url } : { src: url, async: false });
  Object.assign(tag, { onload: resolve, onerror: reject });
  document.head.append(tag);
});

export default function ({ data, parentElement, setStateValue }) {
  const reply = JSON.parse(new TextDecoder().decode(data));
  window.paretoscopeLoaded ??= Promise.all(reply.files.map(load));
  window.paretoscopeLoaded.then(
    () => window.Paretoscope.receive(parentElement, reply, (request) => setStateValue("request", request)),
    () => { parentElement.textContent = "The figures could not be loaded. Reload the page."; },
  );
}
