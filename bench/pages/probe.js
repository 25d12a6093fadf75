// Runs in every page of the benchmark, so that no figure includes the time that Playwright takes to ask.
{
  const nextFrame = () => new Promise(requestAnimationFrame);
  const painted = () => new Promise((resolve) => setTimeout(resolve));
  const holds = ([selector, text]) =>
    [...document.querySelectorAll(selector)].some((element) => (element.value ?? element.textContent).includes(text));
  let stopWatching;

  let draws = 0;
  const pen = window.CanvasRenderingContext2D.prototype;
  const { reset } = pen;
  pen.reset = function () {
    draws++;
    reset.call(this);
  };

  window.probe = {
    async timeNextPress(signs) {
      const press = await new Promise((resolve) => {
        for (const type of ["keydown", "pointerdown"])
          window.addEventListener(type, resolve, { once: true, capture: true });
      });
      do {
        if (performance.now() - press.timeStamp > 30_000) throw new Error(`Never shown: ${JSON.stringify(signs)}`);
        await nextFrame();
      } while (!signs.every(holds));
      await painted();
      return performance.now() - press.timeStamp;
    },

    watchFrames() {
      if (!PerformanceObserver.supportedEntryTypes.includes("long-animation-frame"))
        throw new Error("This browser does not report long frames.");
      const startTime = performance.now();
      const [long, times] = [[], []];
      draws = 0;
      const observer = new PerformanceObserver((list) => long.push(...list.getEntries()));
      observer.observe({ type: "long-animation-frame" });
      let request = requestAnimationFrame(function note(time) {
        times.push(time);
        request = requestAnimationFrame(note);
      });
      stopWatching = () => {
        window.cancelAnimationFrame(request);
        long.push(...observer.takeRecords());
        observer.disconnect();
        return {
          long: long.filter((frame) => frame.startTime >= startTime).map(({ duration }) => duration),
          gaps: times.slice(1).map((time, index) => time - times[index]),
          draws,
        };
      };
    },

    frames: () => stopWatching(),
  };
}
