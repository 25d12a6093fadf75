-- DropIndex
DROP INDEX "Grant_characterId_idx";

-- CreateIndex
CREATE INDEX "Grant_characterId_id_endedAt_expiresAt_idx" ON "Grant"("characterId", "id", "endedAt", "expiresAt");
