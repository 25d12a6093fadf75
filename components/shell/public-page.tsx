import type { ReactElement, ReactNode } from "react";
import { Logo } from "./logo";

interface PublicPageProps {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

/** The frame of a page that is seen without signing in. */
export function PublicPage({ title, description, children }: PublicPageProps): ReactElement {
  return (
    <main className="mx-auto flex min-h-dvh max-w-104 flex-col items-center gap-6 px-4 pt-[12dvh] pb-8">
      <Logo />
      <div className="flex w-full flex-col gap-5 rounded-xl border bg-surface p-6 shadow-control sm:p-7">
        <div>
          <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}
