-- CreateTable
CREATE TABLE "BackupJob" (
    "name" TEXT NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "succeededAt" TIMESTAMPTZ(3),
    "file" TEXT,
    "failedAt" TIMESTAMPTZ(3),
    "failure" TEXT,
    "written" TEXT[],

    CONSTRAINT "BackupJob_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Instance" (
    "machine" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "publicUrl" TEXT,
    "version" TEXT NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,
    "stopped" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("machine","url")
);
