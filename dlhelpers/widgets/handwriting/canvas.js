// The browser's half of canvas.py. Ink appears at once, and the kernel hears of it soon after.

const PIXELS = 600; // each way: enough for a sharp screen
const PEN = 0.05; // of the pad, as in drawing.py
const LEAST_MOVE = 0.008;
const BETWEEN_REPORTS = 80; // milliseconds
const [PAPER, INK, PROMPT] = ["#fffdf6", "#222", "#767676"];

function paint(canvas, strokes) {
  const pen = canvas.getContext("2d");
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, PIXELS, PIXELS);
  if (strokes.length === 0) {
    Object.assign(pen, { fillStyle: PROMPT, font: "46px sans-serif", textAlign: "center" });
    pen.fillText("Draw a digit here", PIXELS / 2, PIXELS / 2 + 14);
  }
  const round = { lineCap: "round", lineJoin: "round" };
  Object.assign(pen, { strokeStyle: INK, lineWidth: PEN * PIXELS, ...round });
  for (const stroke of strokes) {
    pen.beginPath();
    pen.moveTo(stroke[0][0] * PIXELS - 0.1, stroke[0][1] * PIXELS); // so that a dot shows
    for (const [x, y] of stroke) pen.lineTo(x * PIXELS, y * PIXELS);
    pen.stroke();
  }
}

function place(canvas, event) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
  return shares.map((share) => Math.round(1000 * Math.min(Math.max(share, 0), 1)) / 1000);
}

export default {
  render({ model, el }) {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: PIXELS,
      height: PIXELS,
      role: "img",
      ariaLabel: "A pad to draw a digit on. With a keyboard, use the button: show an example.",
    });
    canvas.style.cssText = `display:block;width:100%;box-sizing:border-box;cursor:crosshair;
      position:relative;touch-action:none;border:1px solid var(--jp-border-color1,#bbb)`;
    el.append(canvas);

    let strokes = [];
    let pointer = null; // the one that is drawing: a second finger is ignored
    let reported = 0;
    const report = () => {
      reported = performance.now();
      model.set("strokes", structuredClone(strokes));
      model.save_changes();
    };
    const follow = () => {
      if (pointer !== null) return;
      strokes = structuredClone(model.get("strokes"));
      paint(canvas, strokes);
    };

    canvas.onpointerdown = (event) => {
      if (pointer !== null || event.button !== 0) return;
      pointer = event.pointerId;
      canvas.setPointerCapture(pointer);
      strokes.push([place(canvas, event)]);
      paint(canvas, strokes);
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId !== pointer) return;
      const stroke = strokes.at(-1);
      const [[x, y], [lastX, lastY]] = [place(canvas, event), stroke.at(-1)];
      if (Math.hypot(x - lastX, y - lastY) < LEAST_MOVE) return;
      stroke.push([x, y]);
      paint(canvas, strokes);
      if (performance.now() - reported > BETWEEN_REPORTS) report();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (event.pointerId !== pointer) return;
      report();
      pointer = null;
    };

    follow();
    model.on("change:strokes", follow);
    return () => model.off("change:strokes", follow);
  },
};
