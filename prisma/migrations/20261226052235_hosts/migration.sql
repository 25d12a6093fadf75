-- CreateEnum
CREATE TYPE "Seat" AS ENUM ('Driver', 'Passenger');

-- CreateEnum
CREATE TYPE "CommandStatus" AS ENUM ('sent', 'acknowledged', 'confirmed', 'failed', 'expired');

-- CreateTable
CREATE TABLE "Host" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "keyHash" TEXT,
    "keyHint" TEXT,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "fetchedChange" INTEGER,
    "fetchedEpoch" TEXT,
    "lastSeenAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Host_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HostSale" (
    "hostId" TEXT NOT NULL,
    "saleId" TEXT NOT NULL,
    "vehicleId" TEXT NOT NULL,
    "buyerId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "HostSale_pkey" PRIMARY KEY ("hostId","saleId")
);

-- CreateTable
CREATE TABLE "HostCommand" (
    "id" TEXT NOT NULL,
    "hostId" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "kind" TEXT NOT NULL,
    "characterId" TEXT NOT NULL,
    "vehicleId" TEXT,
    "seat" "Seat",
    "assumes" JSONB NOT NULL,
    "reason" TEXT NOT NULL,
    "sentBy" TEXT NOT NULL,
    "status" "CommandStatus" NOT NULL DEFAULT 'sent',
    "open" BOOLEAN DEFAULT true,
    "detail" TEXT,
    "sentAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "acknowledgedAt" TIMESTAMPTZ(3),
    "acknowledgedIn" DOUBLE PRECISION,

    CONSTRAINT "HostCommand_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FindingRecord" (
    "hostId" TEXT NOT NULL,
    "bootId" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "characterId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "cause" TEXT,
    "vehicleId" TEXT,
    "modelId" TEXT,
    "seat" "Seat",
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "FindingRecord_pkey" PRIMARY KEY ("characterId","startedAt","hostId","code")
);

-- CreateTable
CREATE TABLE "StaffNote" (
    "id" TEXT NOT NULL,
    "characterId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "scenarioId" TEXT,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "StaffNote_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Host_keyHash_key" ON "Host"("keyHash");

-- CreateIndex
CREATE INDEX "HostCommand_characterId_sentAt_idx" ON "HostCommand"("characterId", "sentAt");

-- CreateIndex
CREATE UNIQUE INDEX "HostCommand_open_hostId_characterId_key" ON "HostCommand"("open", "hostId", "characterId");

-- CreateIndex
CREATE INDEX "FindingRecord_endedAt_idx" ON "FindingRecord"("endedAt");

-- CreateIndex
CREATE INDEX "FindingRecord_modelId_idx" ON "FindingRecord"("modelId");

-- CreateIndex
CREATE INDEX "StaffNote_characterId_createdAt_idx" ON "StaffNote"("characterId", "createdAt");

-- AddForeignKey
ALTER TABLE "HostSale" ADD CONSTRAINT "HostSale_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HostCommand" ADD CONSTRAINT "HostCommand_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FindingRecord" ADD CONSTRAINT "FindingRecord_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;
