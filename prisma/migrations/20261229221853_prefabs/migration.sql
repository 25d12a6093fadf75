-- AlterTable
ALTER TABLE "LayoutRevision" ADD COLUMN     "scale" JSONB;

-- AlterTable
ALTER TABLE "VehicleModel" ADD COLUMN     "prefabContents" JSONB,
ADD COLUMN     "prefabPath" TEXT;
