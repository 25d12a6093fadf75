import type { Receipt } from "@/lib/api/contract/base";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Desk } from "./desk";
import { recordedCharacter } from "./past-players";
import { rememberPlayers } from "./reported-players";
import { identityIn } from "./views";

export async function addNote(
  writer: Writer,
  desk: Desk,
  note: { characterId: string; text: string },
): Promise<Receipt> {
  const { characterId } = note;
  const { name: recordedName } = await recordedCharacter(desk, characterId);
  const hosts = desk.liveHosts.all().filter(([, live]) => identityIn(live, characterId));
  return write(writer, async ({ tx, at, actor }) => {
    await tx.staffNote.create({ data: { ...note, author: actor.name, createdAt: at } });
    await tx.reportedPlayer.updateMany({ where: { characterId }, data: { seenAt: at } });
    const sightings = hosts.map(([hostId, { header }]) => ({
      hostId,
      characterId,
      simulated: header.simulated,
      seenAt: at,
    }));
    await rememberPlayers(tx, desk.liveHosts, sightings);

    const reportedName = hosts.map(([, live]) => identityIn(live, characterId)?.name).find(Boolean);
    const { name } = desk.fleet.character(characterId, reportedName ?? recordedName);
    // The text stays out of the audit log, which would keep it for ever.
    return { action: "note.add", subjectId: characterId, summary: `Wrote a note about ${name}.` };
  });
}
