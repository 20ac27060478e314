// The browser's half of upload.py.

const PIECE = 1_000_000; // bytes

async function send(model, file) {
  const { name, size } = file;
  const content = size > model.get("most_bytes") ? new ArrayBuffer(0) : await file.arrayBuffer();
  for (let start = 0, last = false; !last; start += PIECE) {
    last = start + PIECE >= content.byteLength;
    model.send({ name, size, start, last }, undefined, [content.slice(start, start + PIECE)]);
  }
}

export default {
  render({ model, el }) {
    el.innerHTML = `<input type="file" accept="image/*" hidden>
      <button class="jupyter-widgets jupyter-button widget-button">your own picture</button>`;
    const [input, button] = el.children;
    button.title = `Up to ${model.get("most_bytes") / 1e6} MB. The square in its middle is painted.`;
    button.onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      if (file) await send(model, file);
      input.value = ""; // so that the same file can be chosen again
    };
  },
};
