-- AlterTable
ALTER TABLE "Ownership" ADD COLUMN     "groupId" TEXT,
ALTER COLUMN "characterId" DROP NOT NULL;

-- CreateTable
CREATE TABLE "Impound" (
    "id" SERIAL NOT NULL,
    "vehicleId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "impoundedBy" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "startedIn" INTEGER NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "endedIn" INTEGER,

    CONSTRAINT "Impound_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Impound_vehicleId_idx" ON "Impound"("vehicleId");

-- CreateIndex
CREATE INDEX "Impound_startedIn_idx" ON "Impound"("startedIn");

-- CreateIndex
CREATE INDEX "Ownership_groupId_idx" ON "Ownership"("groupId");

-- AddForeignKey
ALTER TABLE "Ownership" ADD CONSTRAINT "Ownership_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Impound" ADD CONSTRAINT "Impound_vehicleId_fkey" FOREIGN KEY ("vehicleId") REFERENCES "Vehicle"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Ownership" ADD CONSTRAINT "Ownership_character_or_group" CHECK (("characterId" IS NULL) <> ("groupId" IS NULL));

ALTER TABLE "Impound" ADD CONSTRAINT "Impound_interval" CHECK (("endedAt" IS NULL) = ("endedIn" IS NULL) AND "endedAt" >= "startedAt");
CREATE TRIGGER closed_for_good BEFORE UPDATE ON "Impound" FOR EACH ROW WHEN (OLD."endedAt" IS NOT NULL) EXECUTE FUNCTION motorpool_refuse();
CREATE TRIGGER never_deleted BEFORE DELETE ON "Impound" FOR EACH ROW EXECUTE FUNCTION motorpool_refuse();
CREATE INDEX "Impound_ended" ON "Impound" ("endedIn") WHERE "endedIn" IS NOT NULL;
CREATE UNIQUE INDEX "Impound_once" ON "Impound" ("vehicleId") WHERE "endedAt" IS NULL;
