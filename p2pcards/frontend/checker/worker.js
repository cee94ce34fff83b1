// This worker runs browser/checker.py, in the Python that a phone plays with. Each message gets one
// answer.

import { loadPython } from "../phone/engine/python.js";

const started = loadPython((progress) => postMessage({ progress })).then((python) => {
  const checker = python.pyimport("p2pcards.browser.checker").Checker();
  postMessage({ progress: 1 });
  return { python, checker };
});
started.catch(() => postMessage({ failed: true }));

onmessage = async (event) => {
  const { number, sizes, upload, place, language } = event.data;
  try {
    const { python, checker } = await started;
    const answer = upload
      ? JSON.parse(checker.judge(sizes, python.toPy(upload), language))
      : checker.report(place, language);
    postMessage({ number, answer });
  } catch {
    postMessage({ failed: true });
  }
};
