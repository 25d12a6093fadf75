import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactElement, ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { rememberedZone } from "@/components/shell/zone-cookie";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Motorpool", template: "%s · Motorpool" },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const nonce = (await headers()).get("x-nonce") ?? undefined;
  return (
    // The theme's class is set before React starts.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers nonce={nonce} zone={rememberedZone(await cookies())}>
          {children}
        </Providers>
      </body>
    </html>
  );
}
