// The browser's half of browser.py.

const LONGEST_PAINT = 250; // milliseconds; a page that goes out of sight paints no more frames

function reportWidth(model, el) {
  const observer = new ResizeObserver(() => {
    const room = Math.min(model.get("widest"), el.clientWidth - 8);
    const width = 20 * Math.floor(room / 20);
    if (width > 0 && width !== model.get("width")) {
      model.set("width", width);
      model.save_changes();
    }
  });
  if (model.get("widest")) observer.observe(el);
  return () => observer.disconnect();
}

function acknowledgeFrames(model) {
  const acknowledge = async (message) => {
    if (!document.hidden) {
      await new Promise((painted) => {
        requestAnimationFrame(painted);
        setTimeout(painted, LONGEST_PAINT);
      });
    }
    model.send(message);
  };
  model.on("msg:custom", acknowledge);
  return () => model.off("msg:custom", acknowledge);
}

// A page that was loaded after the cell ran ignores the kernel's updates to the cell's outputs.
function keepStillAfterReload(model) {
  const keep = () => {
    const { id, data } = model.get("still");
    if (!id) return;
    for (const { outputs } of model.widget_manager.context?.model?.cells ?? []) {
      for (let index = 0; index < (outputs?.length ?? 0); index++) {
        const { metadata, data: shown } = outputs.get(index);
        if (metadata.dlhelpers_still !== id) continue;
        if (Object.keys(data).some((type) => data[type] !== shown[type])) {
          outputs.set(index, { output_type: "display_data", data, metadata });
        }
      }
    }
  };
  keep();
  model.on("change:still", keep);
  return () => model.off("change:still", keep);
}

// Jupyter marks a widget as disconnected after a restart, but not after a shutdown.
function noticeShutdown(model, el) {
  const ended = model.widget_manager.kernel?.disposed;
  const mark = () => el.closest(".dlhelpers-live")?.classList.add("jupyter-widgets-disconnected");
  ended?.connect(mark);
  return () => ended?.disconnect(mark);
}

export default {
  render({ model, el }) {
    const jobs = [reportWidth, acknowledgeFrames, keepStillAfterReload, noticeShutdown];
    const endings = jobs.map((job) => job(model, el));
    return () => endings.forEach((end) => end());
  },
};
