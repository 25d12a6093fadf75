-- AlterTable
ALTER TABLE "Host" ADD COLUMN     "notedAt" TIMESTAMPTZ(3),
ADD COLUMN     "notes" JSONB,
ADD COLUMN     "refusal" TEXT,
ADD COLUMN     "refusedAt" TIMESTAMPTZ(3);
