"use client";

import type { ReactElement } from "react";
import { useMay } from "@/components/shell/staff";
import { Button, type ButtonProps } from "@/components/ui/button";

/** A button for something that only an admin may do. Others do not see it. */
export function AdminButton(props: ButtonProps): ReactElement | null {
  return useMay("administer") ? <Button {...props} /> : null;
}
