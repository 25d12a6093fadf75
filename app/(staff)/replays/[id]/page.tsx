import type { ReactElement } from "react";
import { ReplayPage } from "@/components/occupancy/replay/replay-page";
import { idOf, type PageProps } from "@/components/shell/page-props";

export const metadata = { title: "Replay" };

export default async function Page(props: PageProps): Promise<ReactElement> {
  return <ReplayPage id={await idOf(props)} />;
}
