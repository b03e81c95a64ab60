// The ways in which a game comes to the study board: typed, pasted, chosen or dropped.

import { fields, toast } from "./controls.js";
import { byId, element } from "./shared/dom.js";

/** @import { Source } from "./types.js" */

const LARGEST_FILE = 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ file: { name: file.name, base64: String(reader.result).split(",").pop() ?? "" } });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** @param {(source: Source) => void} open */
export function onSource(open) {
  const [dialog, form] = [element("source", HTMLDialogElement), element("source-form", HTMLFormElement)];
  const [typed, chosen] = [element("text", HTMLTextAreaElement), element("file", HTMLInputElement)];

  /** @type {(text: string, file?: File) => Promise<void>} */
  async function read(text, file) {
    if ((file ?? new Blob([text])).size > LARGEST_FILE) return toast("that is larger than the limit of 1 MiB");
    const source = file ? await encoded(file).catch(() => toast(`${file.name} cannot be read`)) : { text };
    if (source) open({ ...source, ...fields(form) });
  }

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function receive(event, data) {
    const [text, file] = [data?.getData("text") ?? "", data?.files[0]];
    if (!file && (!text || document.querySelector("dialog[open], #library :focus"))) return;
    event.preventDefault();
    dialog.close();
    read(text, file);
  }

  byId("open").onclick = () => {
    chosen.value = "";
    dialog.showModal();
  };
  byId("cancel").onclick = () => dialog.close();
  form.onsubmit = () => read(typed.value, chosen.files?.[0]);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
