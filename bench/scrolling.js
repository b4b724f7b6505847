// The part of the scrolling figure that runs in the page. Frames are in milliseconds.
(() => {
  const STEP = 400; // px a frame, which is a hard fling
  const nextFrame = () => new Promise(requestAnimationFrame);
  const frames = [];
  let before;

  requestAnimationFrame(function count(now) {
    if (before) frames.push(now - before);
    before = now;
    requestAnimationFrame(count);
  });

  /** The frames since it was last called. */
  const record = () => frames.splice(0);

  /** The time from asking for the page to the frame after the element was drawn. */
  async function shown(selector) {
    while (!document.querySelector(selector)) await nextFrame();
    await nextFrame();
    return performance.now();
  }

  async function scroll(direction) {
    const box = document.querySelector("section[aria-label=Messages]");
    const atStart = () => box.scrollTop === 0 && !box.querySelector(":scope > * > * > button");
    const atEnd = () => box.scrollHeight - box.scrollTop - box.clientHeight < 2;
    await new Promise((resolve) => setTimeout(resolve, 500)); // code is coloured a moment late
    record();
    while (!(direction < 0 ? atStart() : atEnd())) {
      box.scrollTop += direction * STEP;
      await nextFrame();
    }
    return record();
  }

  async function answered() {
    const composer = document.getElementById("message-box").parentElement;
    const isRunning = () => composer.querySelector("[aria-label=Stop]");
    while (!isRunning()) await nextFrame();
    while (isRunning()) await nextFrame();
    return record();
  }

  globalThis.bench = { record, shown, scroll, answered };
})();
