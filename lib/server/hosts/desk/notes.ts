import type { Receipt } from "@/lib/api/contract/base";
import { write, type Writer } from "@/lib/server/core/changes/write";

export function addNote(writer: Writer, note: { characterId: string; text: string }): Promise<Receipt> {
  return write(writer, async ({ tx, at, actor }) => {
    const id = note.characterId;
    await tx.staffNote.create({ data: { ...note, author: actor.name, createdAt: at } });
    const character = await tx.character.findUnique({ where: { id } });
    // The text stays out of the audit log, which would keep it for ever.
    return { action: "note.add", subjectId: id, summary: `Wrote a note about ${character?.name ?? id}.` };
  });
}
