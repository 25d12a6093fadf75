-- AlterTable
ALTER TABLE "Instance" ADD COLUMN     "backupCopies" TEXT,
ADD COLUMN     "dailyBackup" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "dataFolder" TEXT NOT NULL DEFAULT '';
