// The browser's own copy of a visitor's work, in IndexedDB. One record holds all but the files' bytes,
// which lie beside it under their digests. Only this site can read them, and only in this browser.
(() => {
  const P = window.Paretoscope;
  const RECORD = "record";
  const STORE = "work";
  const OPEN_MS = 5000;
  /** @type {Promise<IDBDatabase> | undefined} */
  let database;

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const resultOf = (request) => new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

  /** @returns {Promise<IDBDatabase>} */
  const open = () => new Promise((resolve, reject) => {
    const request = indexedDB.open("paretoscope");
    request.addEventListener("upgradeneeded", () => request.result.createObjectStore(STORE));
    resultOf(request).then(resolve, reject);
    setTimeout(() => reject(new Error("The storage does not answer.")), OPEN_MS);
  });

  /** @type {<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Promise<T>) => Promise<T>} */
  const transact = async (mode, work) => {
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      const begun = (transaction = (await (database ??= open())).transaction(STORE, mode));
      const ended = new Promise((resolve, reject) => {
        begun.addEventListener("complete", resolve);
        begun.addEventListener("abort", () => reject(begun.error));
      });
      return (await Promise.all([work(begun.objectStore(STORE)), ended]))[0];
    } catch (error) {
      database = undefined; // Clearing a site's data closes it, so the next try opens it anew.
      try { transaction?.abort(); } catch { /* It has ended already. */ }
      throw error;
    }
  };

  /** @param {unknown} parts */
  const digestsIn = (parts) => [...new Set(JSON.stringify(parts ?? null).match(/(?<="sha256":")[0-9a-f]{64}/g))];

  /** @type {(store: IDBObjectStore) => Promise<Paretoscope.Stored>} */
  const recordIn = async (store) => (await resultOf(store.get(RECORD))) ?? { parts: {} };

  P.storage = {
    digestsIn,

    read: () => transact("readonly", recordIn),

    fill: (contents, parts) => transact("readonly", async (store) => {
      const lacking = digestsIn(parts).filter((digest) => !contents.has(digest));
      const found = await Promise.all(lacking.map((digest) => resultOf(store.get(digest))));
      lacking.forEach((digest, at) => found[at] && contents.set(digest, found[at]));
    }),

    // No other tab can come between the reading and the writing, and a failure changes nothing.
    update: (contents, change) => transact("readwrite", async (store) => {
      const record = await recordIn(store);
      const before = JSON.stringify(record);
      change(record);
      if (JSON.stringify(record) === before) return false;
      const needed = digestsIn(record);
      const present = (await resultOf(store.getAllKeys())).map(String);
      for (const key of present.filter((one) => !needed.includes(one))) store.delete(key);
      for (const digest of needed.filter((one) => !present.includes(one))) store.put(contents.get(digest), digest);
      store.put(record, RECORD);
      return true;
    }),
  };
})();
