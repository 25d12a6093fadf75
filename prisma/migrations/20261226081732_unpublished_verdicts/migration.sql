-- AlterTable
ALTER TABLE "LayoutDraft" ADD COLUMN     "verdict" "Verdict";

-- AlterTable
ALTER TABLE "VehicleModel" ADD COLUMN     "startingVerdict" "Verdict";
