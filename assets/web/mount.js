// Streamlit sends this file with every frame, so it only loads the other scripts, once, and passes
// each reply on to link.js or work.js.
const load = (url) => ((window.paretoscopeLoaded ??= {})[url] ??= new Promise((resolve, reject) => {
  const isStyle = url.includes(".css");
  const tag = document.createElement(isStyle ? "link" : "script");
  Object.assign(tag, isStyle ? { rel: "stylesheet", href: url } : { src: url, async: false });
  Object.assign(tag, { onload: resolve, onerror: reject });
  document.head.append(tag);
}));

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const reply = JSON.parse(new TextDecoder().decode(data));
  const host = { send: (request) => setStateValue("request", request), sendOnce: (request) => setTriggerValue("request", request), load };
  Promise.all(reply.files.map(load)).then(
    () => window.Paretoscope.receivers[reply.receiver](parentElement, reply, host),
    () => { parentElement.textContent = "The page's scripts could not be loaded. Reload the page."; },
  );
}
