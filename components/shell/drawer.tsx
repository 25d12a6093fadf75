"use client";

import { Title } from "radix-ui/dialog";
import type { ReactElement } from "react";
import { Modal } from "@/components/ui/dialog";
import { Sidebar } from "./sidebar";

/** The sidebar, on a phone. */
export function Drawer({ onSearch, onClose }: { onSearch: () => void; onClose: () => void }): ReactElement {
  return (
    <Modal
      onClose={onClose}
      aria-describedby={undefined}
      className="inset-y-0 left-0 w-64 border-r bg-canvas shadow-float"
    >
      <Title className="sr-only">Menu</Title>
      <Sidebar onSearch={onSearch} onNavigate={onClose} />
    </Modal>
  );
}
