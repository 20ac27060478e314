// The browser's half of buttons.py. A press and the typed text travel in one message.

function draw(model, form) {
  const hadFocus = form.contains(document.activeElement);
  const { label, placeholder, text, locked, buttons } = model.get("row");
  form.replaceChildren();
  const add = (tag, properties) => form.appendChild(Object.assign(document.createElement(tag), properties));

  if (label) add("span", { textContent: label });
  if (placeholder) {
    add("input", { placeholder, ariaLabel: placeholder, value: text, disabled: locked, maxLength: 200 });
  }
  for (const { name, look, enabled } of buttons) {
    add("button", { textContent: name, value: name, className: look, disabled: !enabled });
  }
  if (hadFocus) (form.querySelector(":enabled") ?? form).focus({ preventScroll: true });
}

function reportComingIntoView(model, el) {
  let wasHidden = false;
  const observer = new IntersectionObserver((entries) => {
    const isVisible = entries.at(-1).isIntersecting;
    if (isVisible && wasHidden) model.send({ seen: true });
    wasHidden = !isVisible;
  });
  // The row is put into its panel only after it has been drawn.
  const placed = new ResizeObserver(() => {
    const panel = el.closest(".dlhelpers-panel");
    if (panel) observer.observe(panel);
  });
  if (model.get("watched")) placed.observe(el);
  return () => [observer, placed].forEach((each) => each.disconnect());
}

export default {
  render({ model, el }) {
    const form = Object.assign(document.createElement("form"), { className: "dlhelpers-buttons", tabIndex: -1 });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = form.querySelector("input")?.value ?? "";
      model.send({ turn: model.get("row").turn, name: event.submitter.value, text });
    });
    // JupyterLab takes plain keys for its own commands: "a" would add a cell. It keeps the others.
    form.addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey, shiftKey, target } = event;
      const isCommand = key === "Escape" || ctrlKey || metaKey || (shiftKey && key === "Enter");
      form.toggleAttribute("data-lm-suppress-shortcuts", !isCommand);
      if (key === "Enter" && !isCommand) {
        event.preventDefault();
        event.stopPropagation();
        (target.closest("button") ?? form.querySelector("button:enabled"))?.click();
      }
    });
    const redraw = () => draw(model, form);
    model.on("change:row", redraw);
    el.append(form);
    redraw();
    const stopReporting = reportComingIntoView(model, el);
    return () => {
      model.off("change:row", redraw);
      stopReporting();
    };
  },
};
