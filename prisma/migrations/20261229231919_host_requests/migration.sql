-- AlterTable
ALTER TABLE "AuditEntry" ADD COLUMN     "actorCharacterId" TEXT;

-- AlterTable
ALTER TABLE "Grant" ADD COLUMN     "hostId" TEXT;

-- CreateTable
CREATE TABLE "HostRequest" (
    "hostId" TEXT NOT NULL,
    "requestId" TEXT NOT NULL,
    "termsHash" TEXT NOT NULL,
    "change" INTEGER,
    "notes" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "HostRequest_pkey" PRIMARY KEY ("hostId","requestId")
);

-- CreateIndex
CREATE INDEX "HostRequest_createdAt_idx" ON "HostRequest"("createdAt");

-- AddForeignKey
ALTER TABLE "HostRequest" ADD CONSTRAINT "HostRequest_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- CreateIndex
CREATE INDEX "AuditEntry_actorCharacterId_number_idx" ON "AuditEntry"("actorCharacterId", "number");

-- A sale is a request. It was stored at the time of its change, and the owner that it expected is the one that it ended.
INSERT INTO "HostRequest" ("hostId", "requestId", "termsHash", "change", "notes", "createdAt")
SELECT sale."hostId", sale."saleId",
  encode(sha256(convert_to(jsonb_strip_nulls(jsonb_build_object('kind', 'sale', 'terms', jsonb_build_object(
    'id', sale."vehicleId", 'buyerId', sale."buyerId", 'expectedOwnerId', seller."characterId")))::text, 'UTF8')), 'hex'),
  entry."number", '[]', sale."createdAt"
FROM "HostSale" sale
LEFT JOIN "AuditEntry" entry ON entry."at" = sale."createdAt" AND entry."actorId" = sale."hostId"
LEFT JOIN "Ownership" seller ON seller."vehicleId" = sale."vehicleId" AND seller."endedIn" = entry."number";

DROP TABLE "HostSale";
