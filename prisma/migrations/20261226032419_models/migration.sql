-- CreateEnum
CREATE TYPE "Verdict" AS ENUM ('pass', 'warn', 'fail');

-- AlterTable
ALTER TABLE "LayoutRevision" ADD COLUMN     "problems" TEXT[],
ADD COLUMN     "verdict" "Verdict" NOT NULL;

-- AlterTable
ALTER TABLE "VehicleModel" ADD COLUMN     "startingLayout" JSONB;

-- CreateTable
CREATE TABLE "LayoutDraft" (
    "modelId" TEXT NOT NULL,
    "staffId" TEXT NOT NULL,
    "layout" JSONB NOT NULL,
    "baseRevision" INTEGER NOT NULL,

    CONSTRAINT "LayoutDraft_pkey" PRIMARY KEY ("modelId","staffId")
);

-- CreateTable
CREATE TABLE "ModelThumbnail" (
    "modelId" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "png" BYTEA NOT NULL,

    CONSTRAINT "ModelThumbnail_pkey" PRIMARY KEY ("modelId")
);

-- AddForeignKey
ALTER TABLE "LayoutDraft" ADD CONSTRAINT "LayoutDraft_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "VehicleModel"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelThumbnail" ADD CONSTRAINT "ModelThumbnail_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "VehicleModel"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What Prisma's schema cannot say.
CREATE UNIQUE INDEX "VehicleModel_name_once" ON "VehicleModel" (search) WHERE "removedAt" IS NULL;
