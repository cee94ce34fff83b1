// This module takes files that are dropped anywhere on the page, or chosen.

/** The limit is that of archive/dropped.py. It is checked here too, to spare the upload. */
const MAX_UPLOAD = 32 * 1024 * 1024;

const chooser = Object.assign(document.createElement("input"), {
  type: "file",
  multiple: true,
  hidden: true,
});

export function chooseFiles() {
  chooser.value = "";
  chooser.click();
}

/** @param {(files: File[]) => void} take */
export function takeFilesWith(take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
  // Safari may never fire `change` on an input that is outside the document. It stays clear of the
  // body, all of which is drawn by `patch`.
  document.documentElement.append(chooser);
  chooser.onchange = () => take([...(chooser.files ?? [])]);
}

/**
 * Lay the files end to end, and give each one's size or why it is left out.
 * @param {File[]} files
 */
export async function packed(files) {
  const sizes = [];
  const contents = [];
  let room = MAX_UPLOAD;
  for (const file of files) {
    if (file.size > room) {
      sizes.push("large");
      continue;
    }
    try {
      const content = await file.arrayBuffer();
      contents.push(content);
      sizes.push(content.byteLength);
      room -= content.byteLength;
    } catch {
      sizes.push("unreadable");
    }
  }
  return { sizes, body: new Blob(contents) };
}
