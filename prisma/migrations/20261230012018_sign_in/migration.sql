-- AlterTable
ALTER TABLE "Account" ADD COLUMN     "label" TEXT;

-- AlterTable
ALTER TABLE "ApiToken" ADD COLUMN     "expiresAt" TIMESTAMPTZ(3),
ADD COLUMN     "lastUsedAt" TIMESTAMPTZ(3),
ADD COLUMN     "readOnly" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Authenticator" (
    "userId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "recoveryHashes" TEXT[],
    "lastStep" INTEGER NOT NULL,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "lockedUntil" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Authenticator_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "SignInPolicy" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "requiresTwoStep" BOOLEAN NOT NULL,

    CONSTRAINT "SignInPolicy_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- AddForeignKey
ALTER TABLE "Authenticator" ADD CONSTRAINT "Authenticator_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

DROP TRIGGER versioned ON "User";
CREATE TRIGGER versioned BEFORE UPDATE ON "User" FOR EACH ROW
  WHEN ((OLD."name", OLD."email", OLD."roles", OLD."disabledAt") IS DISTINCT FROM (NEW."name", NEW."email", NEW."roles", NEW."disabledAt"))
  EXECUTE FUNCTION motorpool_version('name', 'email', 'roles', 'disabledAt');
