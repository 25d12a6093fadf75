-- AlterTable
ALTER TABLE "Host" ADD COLUMN     "simulated" BOOLEAN;
