// Attaching files. What is pasted into a form or dropped on it goes to its file field, and the field
// lists what it holds.

const PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** What each field held before the person last chose from their disk. @type {WeakMap<Element, File[]>} */
const held = new WeakMap();

/** @param {File} file @returns {Promise<{ name: string, data: string }>} */
export function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: `${reader.result}`.split(",").pop() ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {HTMLInputElement} field @param {File[]} files */
function hold(field, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  field.files = transfer.files;
  held.set(field, files);
  const list = document.createElement("div");
  list.className = "uploads";
  list.append(...files.map((file) => entry(file, () => hold(field, files.filter((it) => it !== file)))));
  field.form?.querySelector(".uploads")?.remove();
  (field.closest("[data-uploads]") ?? field.closest("label") ?? field).after(list);
}

/** @param {File} file @param {() => void} remove */
function entry(file, remove) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("upload"));
  const item = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  const picture = /** @type {HTMLImageElement} */ (item.querySelector("img"));
  item.querySelector("span")?.append(file.name);
  item.querySelector("button")?.addEventListener("click", remove);
  if (PICTURES.includes(file.type)) {
    picture.src = URL.createObjectURL(file);
    picture.onload = () => URL.revokeObjectURL(picture.src);
  } else {
    picture.remove();
  }
  return item;
}

/** @param {Event} event */
function fieldFor({ target }) {
  const field = target instanceof Element ? target.closest("form")?.querySelector("[type=file]") : null;
  return field instanceof HTMLInputElement ? field : null;
}

/** @param {Event} event @param {FileList | null | undefined} files */
function add(event, files) {
  const field = fieldFor(event);
  if (!field || !files) return;
  if (files.length > 0) event.preventDefault();
  hold(field, [...(held.get(field) ?? []), ...files]);
}

document.addEventListener("paste", (event) => {
  // An office program puts a picture of the copied text beside the text.
  if (!event.clipboardData?.types.includes("text/rtf")) add(event, event.clipboardData?.files);
});
document.addEventListener("drop", (event) => add(event, event.dataTransfer?.files));
document.addEventListener("dragover", (event) => {
  if (fieldFor(event) && event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("change", (event) => {
  if (event.target === fieldFor(event)) add(event, fieldFor(event)?.files);
});
