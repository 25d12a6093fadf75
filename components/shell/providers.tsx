"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { useEffect, useState, type ReactElement, type ReactNode } from "react";
import { ZoneCookieContext } from "@/components/ui/zone";
import { getQueryClient } from "./query-client";
import { Toaster } from "./toaster";
import { rememberZone } from "./zone-cookie";

interface ProvidersProps {
  nonce: string | undefined;
  zone: string;
  children: ReactNode;
}

export function Providers({ nonce, zone, children }: ProvidersProps): ReactElement {
  const [client] = useState(getQueryClient);
  useEffect(rememberZone, []);
  return (
    <ThemeProvider attribute="class" nonce={nonce}>
      <QueryClientProvider client={client}>
        <NuqsAdapter>
          <ZoneCookieContext value={zone}>
            {children}
            <Toaster />
          </ZoneCookieContext>
        </NuqsAdapter>
      </QueryClientProvider>
    </ThemeProvider>
  );
}
