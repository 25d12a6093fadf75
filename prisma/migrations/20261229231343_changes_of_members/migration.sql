-- AlterTable
ALTER TABLE "VehicleChange" ADD COLUMN     "onlyMembers" BOOLEAN NOT NULL DEFAULT false;
