import { expect, test } from "vitest";
import { readShape } from "@/lib/formats/model/read-shape";
import { validateShape } from "@/lib/formats/model/validate-shape";
import { demoModels } from "@/lib/server/demo/models";
import { sizeOf } from "@/lib/space/box";
import { sizeWarning } from "./calibrate";
import { checkLayout } from "./checks";
import { openGeometry, prepareGeometry } from "./geometry";
import { suggestLayout } from "./suggest";

test.each(await demoModels())(
  "the demo $name passes every check, with its own layout and with a suggested one",
  async ({ glb, calibration, offsets }) => {
    const geometry = openGeometry(prepareGeometry(await readShape(glb), calibration));
    const faults = (layout: typeof offsets) =>
      checkLayout(geometry, layout).filter(({ verdict }) => verdict !== "pass");
    expect(validateShape(glb).parts).toBeGreaterThan(5);
    expect(sizeWarning(sizeOf(geometry.bounds))).toBeNull();
    expect(faults(offsets)).toEqual([]);
    expect(suggestLayout(geometry, "left").offsets).toEqual(offsets);

    const unmarked = suggestLayout({ ...geometry, markers: [] }, "left").offsets;
    expect(faults(unmarked)).toEqual([]);
    expect(Math.abs(unmarked.driverSeatOffset[0] - offsets.driverSeatOffset[0])).toBeLessThan(12);
  },
);
