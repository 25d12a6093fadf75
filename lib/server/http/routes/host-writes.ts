import { changeMembers, recordGroupDeleted, saveGroup } from "@/lib/server/hosts/factions";
import {
  recordCharacterDeleted,
  recordImpound,
  recordPlate,
  recordRelease,
  recordSale,
  recordVehicleDeleted,
} from "@/lib/server/hosts/game-events";
import { uploadGrants } from "@/lib/server/hosts/grant-upload";
import { lendKey, recordLocksChanged, takeKeyBack } from "@/lib/server/hosts/lending";
import { uploadCharacters, uploadVehicles } from "@/lib/server/hosts/uploads";
import { routes } from "@/lib/server/http/context";

const { host } = routes;

export const hostWrites = {
  uploadCharacters: host.uploadCharacters.handler(({ input, context }) => uploadCharacters(context, input)),
  uploadVehicles: host.uploadVehicles.handler(({ input, context }) => uploadVehicles(context, input, context.app.desk)),
  uploadGrants: host.uploadGrants.handler(({ input, context }) => uploadGrants(context, input)),
  removeVehicle: host.removeVehicle.handler(({ input, context }) => recordVehicleDeleted(context, input)),
  removeCharacter: host.removeCharacter.handler(({ input, context }) => recordCharacterDeleted(context, input)),
  changePlate: host.changePlate.handler(({ input, context }) => recordPlate(context, input)),
  sell: host.sell.handler(({ input, context }) => recordSale(context, input)),
  lendKey: host.lendKey.handler(({ input, context }) => lendKey(context, input)),
  takeKeyBack: host.takeKeyBack.handler(({ input, context }) => takeKeyBack(context, input)),
  changeLocks: host.changeLocks.handler(({ input, context }) => recordLocksChanged(context, input)),
  impound: host.impound.handler(({ input, context }) => recordImpound(context, input)),
  releaseImpound: host.releaseImpound.handler(({ input, context }) => recordRelease(context, input)),
  saveGroup: host.saveGroup.handler(({ input, context }) => saveGroup(context, input)),
  changeMembers: host.changeMembers.handler(({ input, context }) => changeMembers(context, input)),
  removeGroup: host.removeGroup.handler(({ input, context }) => recordGroupDeleted(context, input)),
};
