-- AlterTable
ALTER TABLE "Character" ADD COLUMN     "undoneIn" INTEGER;

-- AlterTable
ALTER TABLE "Vehicle" ADD COLUMN     "undoneIn" INTEGER;

-- CreateTable
CREATE TABLE "ImportedRow" (
    "change" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "before" JSONB,
    "after" JSONB,

    CONSTRAINT "ImportedRow_pkey" PRIMARY KEY ("change","id")
);
