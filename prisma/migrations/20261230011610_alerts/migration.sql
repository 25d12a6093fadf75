-- CreateEnum
CREATE TYPE "WebhookKind" AS ENUM ('discord', 'json');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('pending', 'delivered', 'failed');

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "WebhookKind" NOT NULL,
    "events" TEXT[],
    "waitingSeconds" INTEGER NOT NULL,
    "silentMinutes" INTEGER NOT NULL,
    "trappedPeople" INTEGER NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "version" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookAddress" (
    "webhookId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT,
    "origin" TEXT,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "notBefore" TIMESTAMPTZ(3),
    "isGone" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "WebhookAddress_pkey" PRIMARY KEY ("webhookId")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" SERIAL NOT NULL,
    "webhookId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "content" JSONB NOT NULL,
    "raisedAt" TIMESTAMPTZ(3) NOT NULL,
    "deliveryId" TEXT,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "status" "DeliveryStatus" NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "detail" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FirstStep" (
    "name" TEXT NOT NULL,

    CONSTRAINT "FirstStep_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "Alert_webhookId_subject_idx" ON "Alert"("webhookId", "subject");

-- CreateIndex
CREATE INDEX "Alert_deliveryId_idx" ON "Alert"("deliveryId");

-- CreateIndex
CREATE INDEX "Delivery_webhookId_status_idx" ON "Delivery"("webhookId", "status");

-- CreateIndex
CREATE INDEX "Delivery_createdAt_idx" ON "Delivery"("createdAt");

-- AddForeignKey
ALTER TABLE "WebhookAddress" ADD CONSTRAINT "WebhookAddress_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alert" ADD CONSTRAINT "Alert_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alert" ADD CONSTRAINT "Alert_deliveryId_fkey" FOREIGN KEY ("deliveryId") REFERENCES "Delivery"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TRIGGER versioned BEFORE UPDATE ON "Webhook" FOR EACH ROW
  WHEN (OLD IS DISTINCT FROM NEW)
  EXECUTE FUNCTION motorpool_version('name', 'events', 'waitingSeconds', 'silentMinutes', 'trappedPeople', 'simulated', 'paused');
