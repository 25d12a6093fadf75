-- CreateTable
CREATE TABLE "SavedScenario" (
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "search" TEXT NOT NULL,
    "seconds" DOUBLE PRECISION NOT NULL,
    "file" BYTEA NOT NULL,
    "shapeIds" TEXT[],
    "authorId" TEXT,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "SavedScenario_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "SavedScenario_createdAt_id_idx" ON "SavedScenario"("createdAt", "id");
