"use client";

import { CircleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";

export default function PageError({ error }: { error: Error }): ReactElement {
  const reload = <Button onClick={() => location.reload()}>Reload the page</Button>;
  return (
    <>
      <PageHeader title="Something went wrong" />
      <Empty icon={CircleAlert} title="This page stopped working" action={reload}>
        {error.message}
      </Empty>
    </>
  );
}
