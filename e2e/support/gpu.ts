import type { Page } from "@playwright/test";

/** Counts draw calls, and the contexts, buffers and textures that are alive. Call it before the page loads. */
export async function watchGpu(page: Page) {
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const held = new Map<WebGL2RenderingContext, Set<unknown>>();
    let draws = 0;

    function after(method: string, note: (objects: Set<unknown>, result: unknown, first: unknown) => void) {
      const original = gl[method];
      gl[method] = function (...args) {
        const result = original.apply(this, args);
        if (!held.has(this)) held.set(this, new Set());
        note(held.get(this), result, args[0]);
        return result;
      };
    }

    for (const method of ["drawArrays", "drawElements"]) after(method, () => draws++);
    for (const kind of ["Buffer", "Texture"]) {
      after(`create${kind}`, (objects, made) => objects.add(made));
      after(`delete${kind}`, (objects, _, deleted) => objects.delete(deleted));
    }
    window.gpuUse = () => {
      const alive = [...held].filter(([context]) => !context.isContextLost());
      return { draws, contexts: alive.length, objects: alive.reduce((sum, [, objects]) => sum + objects.size, 0) };
    };
  });
  return (): Promise<{ draws: number; contexts: number; objects: number }> => page.evaluate(() => window.gpuUse());
}

/** Lets the browser run this many animation frames. */
export function passFrames(page: Page, frames: number) {
  return page.evaluate(async (frames) => {
    while (frames-- > 0) await new Promise(requestAnimationFrame);
  }, frames);
}
