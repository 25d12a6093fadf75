-- AlterTable
ALTER TABLE "HostCommand" ADD COLUMN     "rule" TEXT;

-- CreateTable
CREATE TABLE "HelpCall" (
    "id" TEXT NOT NULL,
    "hostId" TEXT NOT NULL,
    "bootId" TEXT NOT NULL,
    "reportedId" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "characterId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'received',
    "calledAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "closedBy" TEXT,

    CONSTRAINT "HelpCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RescueRule" (
    "id" TEXT NOT NULL,
    "hostId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "mode" TEXT NOT NULL DEFAULT 'staff',
    "seconds" INTEGER,
    "version" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "RescueRule_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "HelpCall_characterId_calledAt_idx" ON "HelpCall"("characterId", "calledAt");

-- CreateIndex
CREATE INDEX "HelpCall_endedAt_idx" ON "HelpCall"("endedAt");

-- CreateIndex
CREATE UNIQUE INDEX "HelpCall_hostId_bootId_reportedId_key" ON "HelpCall"("hostId", "bootId", "reportedId");

-- CreateIndex
CREATE UNIQUE INDEX "RescueRule_hostId_code_key" ON "RescueRule"("hostId", "code");

-- AddForeignKey
ALTER TABLE "HelpCall" ADD CONSTRAINT "HelpCall_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RescueRule" ADD CONSTRAINT "RescueRule_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TRIGGER versioned BEFORE UPDATE ON "RescueRule" FOR EACH ROW
  WHEN ((OLD."mode", OLD."seconds") IS DISTINCT FROM (NEW."mode", NEW."seconds"))
  EXECUTE FUNCTION motorpool_version('mode', 'seconds');
