-- CreateEnum
CREATE TYPE "DisagreementKind" AS ENUM ('owner', 'plate', 'removed');

-- AlterTable
ALTER TABLE "Host" ADD COLUMN     "readOnly" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Disagreement" (
    "id" SERIAL NOT NULL,
    "vehicleId" TEXT NOT NULL,
    "kind" "DisagreementKind" NOT NULL,
    "hostId" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "recorded" TEXT NOT NULL,
    "reported" BOOLEAN NOT NULL DEFAULT false,
    "kept" BOOLEAN NOT NULL DEFAULT false,
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Disagreement_pkey" PRIMARY KEY ("vehicleId","kind","hostId")
);

-- CreateIndex
CREATE UNIQUE INDEX "Disagreement_id_key" ON "Disagreement"("id");

-- AddForeignKey
ALTER TABLE "Disagreement" ADD CONSTRAINT "Disagreement_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;
